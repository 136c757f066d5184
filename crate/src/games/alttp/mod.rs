//! A Link to the Past.
//!
//! x grows to the right and y downwards. Positions are 16-bit pixels that wrap, and a speed is a
//! signed byte in sixteenths of a pixel a frame.

#[cfg(feature = "full")]
pub mod arena;
#[cfg(feature = "full")]
pub mod ball;
#[cfg(feature = "full")]
pub mod guard;
pub mod motion;
pub mod project_speed;
#[cfg(feature = "full")]
pub mod sprite;
#[cfg(feature = "full")]
pub mod sword;
#[cfg(feature = "full")]
pub mod tiles;
#[cfg(feature = "full")]
pub mod wizard;

pub use motion::{Body, Facing, Hitbox, Point, Velocity};
