//! A Link to the Past.
//!
//! x grows to the right and y downwards. Positions are 16-bit pixels that wrap, and a speed is a
//! signed byte in sixteenths of a pixel a frame.

pub mod aimer;
#[cfg(feature = "full")]
pub mod arena;
#[cfg(feature = "full")]
pub mod ball;
#[cfg(feature = "full")]
pub mod chase;
pub mod costs;
#[cfg(feature = "full")]
pub mod duel;
#[cfg(feature = "full")]
pub mod error_map;
#[cfg(feature = "full")]
pub mod fight;
#[cfg(feature = "full")]
pub mod forecast;
#[cfg(feature = "full")]
pub mod guard;
#[cfg(feature = "full")]
pub mod link;
pub mod motion;
pub mod project_speed;
#[cfg(feature = "full")]
pub mod questions;
#[cfg(feature = "full")]
pub mod rom;
pub mod shot;
#[cfg(feature = "full")]
pub mod sprite;
#[cfg(feature = "full")]
pub mod sword;
#[cfg(feature = "full")]
pub mod tiles;
pub mod trajectory;
#[cfg(feature = "full")]
pub mod walk;
#[cfg(feature = "full")]
pub mod wizard;

pub use motion::{Body, Facing, Hitbox, Point, Velocity};
