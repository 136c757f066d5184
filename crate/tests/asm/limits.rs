//! Text that would take too long or too much is refused.

use framestep::asm::{assemble, limits};

use super::support::snes;

#[test]
fn text_past_a_limit_is_refused() {
    let doubling: String = (0..30)
        .map(|n| format!("!d{} = !d{n}+!d{n}\n", n + 1))
        .collect();
    let chain: String = (0..40).map(|n| format!("c{n} = c{}\n", n + 1)).collect();
    for text in [
        " ".repeat(limits::TEXT + 1),
        format!("lda #{}1", "(".repeat(100_000)),
        format!("lda #{}1", "~".repeat(100_000)),
        "!a = !a\nlda !a".to_owned(),
        format!("!d0 = 1\n{doubling}db !d30"),
        "macro m()\n%m()\n%m()\nendmacro\n%m()".to_owned(),
        "while 1\nendwhile".to_owned(),
        ".repeat 4000000000\n.endrepeat".to_owned(),
        "lorom\nrep 4000000000 : nop".to_owned(),
        ".res 4000000000".to_owned(),
        ".scope\n".repeat(100) + ".p816",
        "if 1\n".repeat(100),
        "x".repeat(1000) + ":",
        format!("{chain}c40 = 1"),
    ] {
        let error = assemble(&text, &snes()).unwrap_err();
        assert_eq!(error.code, "too-large", "{}", &text[..text.len().min(40)]);
    }
}

#[test]
fn a_large_text_assembles() {
    let text: String = (0..16_000)
        .map(|n| format!("l{n}: bra l{}\n", n + 1))
        .collect();
    let program = assemble(&(text + "l16000:"), &snes()).unwrap();
    assert_eq!(program.segments[0].bytes, [0x80, 0].repeat(16_000));
}

#[test]
fn the_list_of_errors_has_an_end() {
    let error = assemble(&"lad\n".repeat(2000), &snes()).unwrap_err();
    assert_eq!(error.others.len() + 1, limits::ERRORS);
    assert!(error.others.last().unwrap().message.contains("More follow"));
}
