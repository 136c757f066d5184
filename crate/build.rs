//! Sets `cfg(specialised)`, under which each opcode is compiled on its own with everything inlined.
//! That is much faster to run, and much larger and slower to build, so it is only for an
//! optimised build of the full library.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(specialised)");
    let optimised = env::var("OPT_LEVEL").is_ok_and(|level| level != "0" && level != "1");
    if optimised && env::var_os("CARGO_FEATURE_FULL").is_some() {
        println!("cargo::rustc-cfg=specialised");
    }
}
