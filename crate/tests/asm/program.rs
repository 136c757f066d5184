//! What a program tells a debugger, given names, and several texts at once.

use framestep::asm::{Options, SymbolKind, Text, assemble, assemble_texts};

use super::support::{check, snes};

#[test]
fn a_program_maps_lines_and_names() {
    let text = "!speed = $12\r\nlimit = 3\r\nTable: db 1, 2\r\nGo: REP #$20 : LDA #5\r\n.end RTS";
    let program = assemble(text, &snes()).unwrap();
    let symbols: Vec<_> = program
        .symbols
        .iter()
        .map(|it| (it.name.as_str(), it.value, it.kind))
        .collect();
    assert_eq!(
        symbols,
        [
            ("speed", 0x12, SymbolKind::Define),
            ("limit", 3, SymbolKind::Constant),
            ("Table", 0x8000, SymbolKind::Label),
            ("Go", 0x8002, SymbolKind::Label),
            ("Go_end", 0x8007, SymbolKind::Label),
        ]
    );
    let spans: Vec<_> = program
        .spans
        .iter()
        .map(|it| (it.line, it.length, it.is_code, it.m8))
        .collect();
    assert_eq!(
        spans,
        [
            (3, 2, false, true),
            (4, 2, true, true),
            (4, 3, true, false),
            (5, 1, true, false)
        ]
    );
    assert_eq!(
        (program.entry(), program.address_of(0, 5)),
        (Some(0x8002), Some(0x8007))
    );
    assert_eq!(
        [0x7FFF, 0x8006, 0x8008].map(|at| program.line_at(at)),
        [None, Some(4), None]
    );
    assert_eq!(program.source(), text.replace('\r', ""));
}

#[test]
fn what_was_assumed_is_noted() {
    for (text, line) in [
        ("8000 EA NOP\nINX", 2),
        (".zeropage", 1),
        ("lorom\ndb 256", 2),
        ("v = $018000\njsr v", 2),
        (".p816\nmvn 1,2", 2),
    ] {
        let notes = assemble(text, &snes()).unwrap().notes;
        let lines: Vec<_> = notes.iter().map(|note| note.error.line).collect();
        assert_eq!(lines, [Some(line)], "{text}");
    }
}

#[test]
fn names_may_be_given_beside_the_listing() {
    let names = vec![
        ("Door".to_owned(), 0x7E_0012),
        ("$Open".to_owned(), 0xC2_6000),
    ];
    check(
        Options { names, ..snes() },
        &[
            ("C25000 STA $Door\nC25003 JSR Open", "C25000:8D1200200060"),
            ("lda !Door", "AF12007E"),
            ("Door = 1\nlda Door", "A501"),
        ],
    );
}

fn text<'a>(name: &'a str, text: &'a str) -> Text<'a> {
    Text {
        name,
        text,
        origin: None,
    }
}

#[test]
fn texts_share_names_but_not_dialects() {
    let texts = [
        text("main", "loop: jsr Half\nlda !slot\nbra loop"),
        text("half", ".p816\nHalf: lda $0012\nloop: bra loop"),
        text("ram", "!slot = $34"),
    ];
    let program = assemble_texts(&texts, &snes()).unwrap();
    assert_eq!(
        program.segments[0].bytes,
        [
            0x20, 7, 0x80, 0xA5, 0x34, 0x80, 0xF9, 0xA5, 0x12, 0x80, 0xFE
        ]
    );
    assert_eq!(
        program.span_at(0x8009).map(|it| (it.text, it.line)),
        Some((1, 3))
    );
}

#[test]
fn an_error_says_which_text_it_is_in() {
    let texts = [
        text("main", "jsr Go\nbra +"),
        text("one", "+ Go: rts"),
        text("two", "Go: rts\n\nlad"),
    ];
    let faults = assemble_texts(&texts, &snes()).unwrap_err();
    let places: Vec<_> = faults
        .iter()
        .map(|it| (it.text, it.error.line.unwrap(), it.error.code))
        .collect();
    assert_eq!(
        places,
        [
            (0, 1, "duplicate-label"),
            (0, 2, "undefined-symbol"),
            (2, 3, "unknown-mnemonic")
        ]
    );
    assert!(faults[2].error.message.starts_with("In \"two\": "));
}
