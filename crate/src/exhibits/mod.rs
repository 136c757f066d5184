//! What needs several games.

#[cfg(feature = "conformance")]
pub mod conformance;
#[cfg(feature = "full")]
pub mod walk;
