//! Laws that hold for any bytes and any text.

use std::sync::LazyLock;

use framestep::asm::{Options, assemble, disassemble};
use framestep::cpu::Cpu;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const CPUS: [Cpu; 2] = [Cpu::Wdc65816, Cpu::Mos6502];

const INSERTS: &str = "\n|\n|\n| | : |:|;|'|\"|(|)|[|]|{|}|,|.|..|@|#|$|!|%|?|+|-|*|/|/*|*/|<|>|=|\\|é|\u{2014}|0|\
    4294967295|$FFFFFF|**|<<|::|macro m(a)\n|endmacro\n|%m(1)\n|if |else\n|endif\n|.repeat 3,i\n|.endrepeat\n|\
    .macro m a\n|.endmacro\n|.res |.align |.enum |.bank |.dsw |base |skip |pad |fill |pool |namespace |org |db |A:|BC:";

static LISTINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/vectors/listings");
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "txt"));
    paths.sort();
    paths
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
});

/// Disassembles, then assembles the text as bare source, as asar source and as two listings.
fn assert_round_trip(cpu: Cpu, bytes: &[u8], address: u32, m8: bool, x8: bool) {
    let lines = disassemble(cpu, bytes, address, m8, x8);
    let digits = if cpu == Cpu::Mos6502 { 4 } else { 6 };
    let [mut bare, mut addressed, mut with_bytes] = [const { String::new() }; 3];
    for line in &lines {
        let hex: String = line
            .bytes
            .iter()
            .map(|byte| format!("{byte:02X} "))
            .collect();
        bare += &format!("{}\n", line.text);
        addressed += &format!("${:0digits$X}: {}\n", line.address, line.text);
        with_bytes += &format!("${:0digits$X}: {hex} {}\n", line.address, line.text);
    }
    let options = Options {
        origin: Some(address),
        m8,
        x8,
        ..Options::new(cpu)
    };
    for text in [format!("lorom\n{bare}"), bare, addressed, with_bytes] {
        let program = assemble(&text, &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let segments: Vec<_> = program
            .segments
            .iter()
            .map(|it| (it.address, &it.bytes[..]))
            .collect();
        assert_eq!(segments, [(address, bytes)], "\n{text}");
    }
}

#[test]
fn every_opcode_comes_back() {
    for (cpu, narrow) in [
        (Cpu::Wdc65816, true),
        (Cpu::Wdc65816, false),
        (Cpu::Mos6502, true),
    ] {
        for opcode in 0..=u8::MAX {
            for operand in [0x00, 0x80, 0xDB] {
                assert_round_trip(cpu, &[opcode, operand, 0, 0], 0x10, narrow, narrow);
            }
        }
    }
}

#[test]
fn a_run_follows_the_register_widths() {
    let bytes = [
        0x08, 0xC2, 0x20, 0xA9, 1, 0, 0x28, 0xA9, 1, 0xD0, 0xF5, 0xAD, 0,
    ];
    let lines = disassemble(Cpu::Wdc65816, &bytes, 0x01_8000, true, true);
    let texts: Vec<_> = lines.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(
        texts,
        [
            "PHP",
            "REP #$20",
            "LDA #$0001",
            "PLP",
            "LDA #$01",
            "BNE $8000",
            "db $AD,$00"
        ]
    );
    assert_eq!(lines[5].target, Some(0x01_8000));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn disassembling_then_assembling_gives_the_same_bytes(
        cpu in select(&CPUS),
        bytes in vec(any::<u8>(), 1..48),
        address in 0_u32..0xFF_0000,
        m8: bool,
        x8: bool,
    ) {
        let address = (address & cpu.last_address()).min(cpu.last_address() - 48);
        assert_round_trip(cpu, &bytes, address, m8, x8);
    }

    #[test]
    fn a_damaged_listing_gives_bytes_or_an_error_with_a_line(
        cpu in select(&CPUS),
        listing: Index,
        edits in vec((any::<Index>(), 0_usize..6, any::<Index>()), 1..12),
    ) {
        let inserts: Vec<_> = INSERTS.split('|').collect();
        let mut text = listing.get(&LISTINGS).clone();
        for (at, removed, insert) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + removed), inserts[insert.index(inserts.len())]);
            let lines = 1..=1 + text.matches(['\r', '\n']).count() as u32;
            match assemble(&text, &Options { origin: Some(0x8000), ..Options::new(cpu) }) {
                Ok(program) => prop_assert!(program.segments.is_sorted_by(|a, b| a.address + (a.bytes.len() as u32) < b.address)),
                Err(error) => prop_assert!(error.line.is_some_and(|line| lines.contains(&line)), "{error}"),
            }
        }
    }
}
