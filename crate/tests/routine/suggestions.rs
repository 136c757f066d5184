use crate::{routine, spec};

fn suggested(listing: &str) -> (String, String) {
    let info = routine(&spec(listing, &[])).info();
    (info.declared_inputs, info.declared_outputs)
}

#[test]
fn a_bare_listing_gets_the_inputs_and_outputs_that_a_person_would_pick() {
    let multiply = "LDA #0\nLDX $01\nBEQ +\n- CLC\nADC $00\nDEX\nBNE -\n+ STA $02\nRTS";
    let named = "speed = $10\nlimit = $11\nLDA speed\nCMP limit\nBCC +\nLDA limit\n+ RTS";
    for (listing, inputs, outputs) in [
        (multiply, "$00 = 12; $01 = 9", "$02"),
        (named, "speed = 12; limit = 9", "A"),
        ("ASL A\nASL A", "A = 12", "A"),
        (
            "REP #$20\nLDA $10\nASL A\nSTA $12\nRTS",
            "$10 u16 = 12",
            "$12 u16",
        ),
        (
            "LDA #0\nLDX #2\n- EOR $0300,X\nDEX\nBPL -\nRTS",
            "$0300 bytes(3) = 12 9 7",
            "A",
        ),
        (
            "LDA $0D00,X\nLSR A\nSTA $0D10,X\nRTS",
            "$0D00 = 12",
            "$0D10",
        ),
        (
            "LDY #2\n- LDA ($20),Y\nSTA $0600,Y\nDEY\nBPL -\nRTS",
            "$20 u16 hex = $0400; $0400 bytes(3) = 12 9 7",
            "$0600 bytes(3)",
        ),
        (
            "LDX $44\nLDA $1A00,X\nASL A\nRTS",
            "$44 = 12; $1A0C = 9",
            "A",
        ),
        (
            "LDX #0\nSEC\n- INX\nSBC $01\nBCS -\nSTX $02\nRTS",
            "A = 12; $01 = 9",
            "A; $02",
        ),
        ("LDA Table,X\nRTS\nTable: db 1, 2", "X", "A"),
    ] {
        assert_eq!(
            suggested(listing),
            (inputs.into(), outputs.into()),
            "{listing}"
        );
    }
}

#[test]
fn reads_behind_a_branch_are_found() {
    assert_eq!(
        suggested("LDA $10\nBEQ +\nLDA $11\n+ RTS").0,
        "$10 = 12; $11 = 9"
    );
}

#[test]
fn a_failing_listing_still_suggests_what_it_reached() {
    let suggestions = routine(&spec("LDA $10\nJSR $9000\nRTS", &[("outputs", "")])).suggest();
    assert_eq!(suggestions.inputs[0].place.place, "$10");
}
