//! Each game's model, assembly and RAM layout.

pub mod alttp;
pub mod chrono;
#[cfg(feature = "full")]
pub mod faxanadu;
#[cfg(feature = "full")]
pub mod zelda1;
