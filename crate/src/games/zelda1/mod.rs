//! The Legend of Zelda.
//!
//! Positions are bytes in screen pixels, with x to the right and y downwards. Link walks along the
//! lines of an 8-pixel grid and changes axis only where two lines cross.

pub mod comparison;
pub mod console;
pub mod link;
pub mod motion;
pub mod octorok;
mod player;
pub mod rom;
pub mod room;
pub mod steering;
pub mod sword;

pub use link::Link;
pub use motion::{Direction, Pose, Position};
pub use player::{Played, Player};
pub use rom::ROM;
pub use room::{Area, Cell, Room};
