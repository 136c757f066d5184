//! The wasm-bindgen surface. Arguments arrive as `JsValue` and are checked here, so that no value
//! from JavaScript can trap the module.

mod alttp;
mod chrono;
mod convert;
#[cfg(feature = "full")]
mod debugger;
mod exhibit;
#[cfg(feature = "full")]
mod faxanadu;
#[cfg(feature = "full")]
mod listing;
#[cfg(feature = "full")]
mod machine;
mod registry;
#[cfg(feature = "full")]
mod rom;
#[cfg(feature = "full")]
mod routine;
mod scene;
#[cfg(feature = "full")]
mod sweep;
#[cfg(feature = "full")]
mod zelda1;
