//! Any text assembles or gives an error, for either CPU.
#![no_main]

use framestep::asm::{Options, assemble};
use framestep::cpu::Cpu;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for (cpu, origin) in [(Cpu::Wdc65816, Some(0x8000)), (Cpu::Mos6502, None)] {
        if let Ok(program) = assemble(
            &text,
            &Options {
                origin,
                ..Options::new(cpu)
            },
        ) {
            assert!(program.segments.is_sorted_by_key(|it| it.address));
        }
    }
});
