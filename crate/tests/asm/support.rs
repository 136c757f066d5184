use framestep::asm::{Options, assemble};
use framestep::cpu::Cpu;

pub fn snes() -> Options {
    Options {
        origin: Some(0x8000),
        ..Options::new(Cpu::Wdc65816)
    }
}

pub fn nes() -> Options {
    Options {
        cpu: Cpu::Mos6502,
        ..snes()
    }
}

/// Either the segments, as `8000:A512 9000:60`, or every error, as `2 no-such-mode, 5 no-origin`.
/// A lone segment at $8000 has no address.
pub fn outcome(text: &str, options: &Options) -> String {
    match assemble(text, options) {
        Ok(program) => {
            let segments = program.segments.iter().map(|segment| {
                let hex: String = segment.bytes.iter().map(|it| format!("{it:02X}")).collect();
                match (segment.address, program.segments.len()) {
                    (0x8000, 1) => hex,
                    (address, _) => format!("{address:X}:{hex}"),
                }
            });
            segments.collect::<Vec<_>>().join(" ")
        }
        Err(first) => {
            let errors = [&first].into_iter().chain(&first.others);
            let errors = errors.map(|it| format!("{} {}", it.line.unwrap_or(0), it.code));
            errors.collect::<Vec<_>>().join(", ")
        }
    }
}

/// Checks each text against its expected `outcome`, and shows all that differ.
#[track_caller]
pub fn check(options: Options, cases: &[(&str, &str)]) {
    let differences = cases.iter().filter_map(|(text, expected)| {
        let actual = outcome(text, &options);
        (actual != *expected).then(|| format!("{text:?}\n  gives {actual}\n  not   {expected}\n"))
    });
    let differences: String = differences.collect();
    assert!(differences.is_empty(), "\n{differences}");
}
