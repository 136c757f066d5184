//! Any text assembles or gives an error, and any bytes can be shown as text.
#![no_main]

use framestep::games::faxanadu::bscript::{assemble, disassemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for origin in [0xBDB5, 0xFFF0] {
        let _ = assemble(&String::from_utf8_lossy(bytes), origin);
        let _ = disassemble(bytes, origin);
    }
});
