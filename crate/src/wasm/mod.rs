//! The wasm-bindgen surface. Arguments arrive as `JsValue` and are checked here, so that no value
//! from JavaScript can trap the module.

mod convert;
#[cfg(feature = "full")]
mod listing;
#[cfg(feature = "full")]
mod machine;
