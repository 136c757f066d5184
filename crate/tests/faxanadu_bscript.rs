//! Reading and writing bScript.
#![cfg(not(target_arch = "wasm32"))]

use framestep::Error;
use framestep::games::faxanadu::bscript::{
    MAX_BYTES, Mnemonic, assemble, disassemble, hex_as_text, reference,
};
use framestep::games::faxanadu::{PRESETS, preset};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ORIGIN: u16 = 0xBDB5;

fn bytes(text: &str) -> Vec<u8> {
    assemble(text, ORIGIN).unwrap().bytes
}

fn errors(text: &str) -> Vec<(u32, &'static str)> {
    let first = assemble(text, ORIGIN).unwrap_err();
    let summary = |error: &Error| (error.line.unwrap(), error.code);
    [&first]
        .into_iter()
        .chain(&first.others)
        .map(summary)
        .collect()
}

/// Whole rules with any operands. Words point near the script, so that many become labels.
fn rules() -> impl Strategy<Value = Vec<u8>> {
    let mnemonics: Vec<_> = Mnemonic::all()
        .chain([1, 3, 5].repeat(8).into_iter().map(Mnemonic::Rule))
        .collect();
    let rule =
        (prop::sample::select(mnemonics), any::<[u8; 5]>()).prop_map(|(mnemonic, values)| {
            let mut bytes = mnemonic.opcode();
            for (operand, value) in mnemonic.operands().iter().zip(values) {
                match operand.length() {
                    1 => bytes.push(value),
                    _ => bytes.extend((ORIGIN + u16::from(value % 24)).to_le_bytes()),
                }
            }
            bytes
        });
    prop::collection::vec(rule, 1..30).prop_map(|rules| rules.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rules_survive_a_round_trip_in_the_modders_own_syntax(script in rules()) {
        let text = disassemble(&script, ORIGIN).unwrap();
        prop_assert!(!text.contains(".byte"));
        prop_assert_eq!(bytes(&text), script);
    }

    #[test]
    fn any_bytes_survive_a_round_trip(script in prop::collection::vec(prop_oneof![0..8_u8, any::<u8>()], 1..80), origin: u16) {
        prop_assert_eq!(assemble(&disassemble(&script, origin).unwrap(), origin).unwrap().bytes, script);
    }

    #[test]
    fn any_text_gives_bytes_or_an_error_with_a_line(text in "(Jump|Action|Behavior_Hop|define|\\.byte|\\.entrypoint|mode|ADF7|00|[ =@:$%;\n-]|\\PC){0,30}") {
        prop_assert!(assemble(&text, ORIGIN).map_or_else(|error| error.line.is_some(), |script| !script.bytes.is_empty()));
    }
}

#[test]
fn reads_every_form_of_number_and_operand() {
    for number in [
        "200",
        "$c8",
        "0xC8",
        "%11001000",
        "0b11001000",
        "-56",
        "-$38",
        "456",
    ] {
        assert_eq!(bytes(&format!("SetPhase {number}")), [7, 200], "{number}");
    }
    assert_eq!(
        bytes("behavior_hop MODE = HOPMODE_4 blocks= 2\tpixels =1"),
        [0, 9, 0, 1, 2, 4]
    );
    assert_eq!(
        bytes("Behavior_NOP\nBehavior_ExecutionHood 3"),
        [0, 5, 0, 0, 0x41, 3]
    );
}

#[test]
fn reads_a_whole_extracted_file() {
    let text = "[defines]\ndefine DIR_X 0\ndefine SLOW $20\n\n[bscript]\n.entrypoint 0\n.entrypoint 1\n  End\n\
                .ENTRYPOINT 100 ; the last\n@a:\n  Behavior_Wait SLOW\n  Jump addr=@a\n";
    let script = assemble(text, 0xADF7).unwrap();
    assert_eq!(script.bytes, [0xFF, 0, 1, 0x20, 5, 0xF8, 0xAD]);
    assert_eq!(
        [1, 100, 2].map(|it| script.entrypoint(it)),
        [Some(0xADF7), Some(0xADF8), None]
    );
}

#[test]
fn reports_every_faulty_line() {
    let text = "Fall 5\nJump @nowhere\n@a:\n@a:\nBehavior_Hop blocks=1\nSetPhase 1 2\nAction 12x\n\
                .entrypoint 101\n[Bscript]\n@b: End\nAction action_flip_x\nAddValue ram=$10000 value=1\nJump @b";
    let expected = [
        (1, "unknown-mnemonic"),
        (2, "undefined-symbol"),
        (4, "duplicate-label"),
        (5, "bad-operand"),
        (6, "bad-operand"),
        (7, "bad-syntax"),
        (8, "bad-syntax"),
        (9, "unknown-section"),
        (10, "bad-syntax"),
        (11, "undefined-symbol"),
        (12, "operand-too-large"),
    ];
    assert_eq!(errors(text), expected);
    assert!(
        assemble("Fall 5", ORIGIN)
            .unwrap_err()
            .message
            .contains("Behavior_Fall")
    );
}

#[test]
fn refuses_what_is_too_large() {
    assert_eq!(bytes(&"End\n".repeat(MAX_BYTES)).len(), MAX_BYTES);
    assert_eq!(
        errors(&"End\n".repeat(MAX_BYTES + 1)),
        [(4097, "too-large")]
    );
    assert_eq!(errors(&"FF ".repeat(MAX_BYTES + 1)), [(1, "too-large")]);
    assert_eq!(
        assemble(&";".repeat(600_000), ORIGIN).unwrap_err().code,
        "too-large"
    );
}

#[test]
fn text_as_people_paste_it_gives_the_same_bytes() {
    let clean = preset("king").unwrap().script;
    let pasted = format!(
        "\u{FEFF}{}",
        clean
            .replace('\n', "\r\n")
            .replace(' ', "\u{A0}")
            .replace('-', "\u{2013}")
    );
    assert_eq!(bytes(&pasted), bytes(clean));
    assert_eq!(bytes(&clean.replace('\n', "\r")), bytes(clean));
}

#[test]
fn hex_bytes_are_moved_with_their_jumps() {
    let expected = bytes("@top:\nBehavior_Fall 5\nAction 1\nJump @top");
    for hex in [
        "00 15 05 02 01 05 00 B0",
        "$00, $15, $05,\n0x02,0x01,0x05,0x00,0xb0 ; a comment",
        "00150502010500b0",
        "B000: 00 15 05\n$0E:B003: 02 01 05 00 B0",
        "0003B010: 0015 0502 0105 00b0",
    ] {
        assert_eq!(bytes(hex), expected, "{hex}");
        assert_eq!(
            bytes(&hex_as_text(hex).unwrap().unwrap()),
            expected,
            "{hex}"
        );
    }
    assert_eq!(bytes("AFFD: 00 15 05 02 01 05 00 B0")[6..], [0xB8, 0xBD]);
    assert_eq!(hex_as_text("Action 1").unwrap(), None);
    assert_eq!(
        errors("00 15\n5 FF\n00 zz"),
        [(2, "bad-hex"), (3, "bad-hex")]
    );
    assert_eq!(errors("B000: 00 15 05\nB010: FF"), [(2, "bad-hex")]);
}

#[test]
fn every_preset_comes_back_from_its_bytes() {
    for preset in &PRESETS {
        let hex: Vec<_> = bytes(preset.script)
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect();
        assert_eq!(
            bytes(&hex.join(" ")),
            bytes(preset.script),
            "{}",
            preset.name
        );
    }
}

#[test]
fn every_example_in_the_reference_assembles() {
    let entries = reference();
    assert_eq!(entries.len(), 8 + 66);
    assert_eq!(
        entries.iter().filter(|it| it.summary.is_some()).count(),
        8 + 24
    );
    for entry in entries {
        assert!(bytes(&format!("@top:\n{}", entry.example)).starts_with(&entry.opcode));
    }
}
