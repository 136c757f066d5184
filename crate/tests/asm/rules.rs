//! The rules in docs/listings.md that hold for every dialect.

use framestep::asm::{Options, assemble};
use framestep::cpu::Cpu;

use super::support::{check, nes, snes};

#[test]
fn pasted_text_is_cleaned() {
    check(
        snes(),
        &[
            (
                "\u{FEFF}l\u{200B}da\u{2003}#\u{2018};\u{2019}\u{3000};\u{201C}",
                "A93B",
            ),
            (
                "\u{2014} nop\r\u{2013} bne \u{2014}\r\nbne \u{2212}",
                "EAD0FDD0FC",
            ),
            ("nop\rnop\r\n\r\nlad", "4 unknown-mnemonic"),
            ("```asm\nnop /* a\nb */ inx // c\n```", "EAE8"),
            ("Loop: bra loop", "1 undefined-symbol"),
            ("\u{1B}[1;32mnop\u{1B}[0m", "EA"),
            ("", ""),
        ],
    );
}

#[test]
fn an_address_gets_its_width_in_the_stated_order() {
    check(
        snes(),
        &[
            ("lda.b $1234\nlda.w $7E0012\nlda.l 18", "A534AD1200AF120000"),
            (
                "lda $1\nlda $012\nlda $00012\nlda 0x0012",
                "A501AD1200AF120000AD1200",
            ),
            (
                "lda 18\nlda 256\nlda 65536\nlda $0010+2",
                "A512AD0001AF000001A512",
            ),
            ("lda v\nlda w\nv = $0012\nw = v+$100", "A512AD1201"),
            (
                "lda far\njsr far\njmp far\njsl far\npea far\norg $019000\nfar:",
                "AF0090012000904C009022009001F40090",
            ),
            ("a1: lda a2-a1\na2: lda a1+1", "A502AD0180"),
            (
                "lda $12,y\njmp $12\njsl $1234\nlda.b $12,y",
                "B912004C120022341200B91200",
            ),
            (
                "jmp $018000\njmp [$12]\npei $12\npea #$1234",
                "5C008001DC1200D412F43412",
            ),
            ("lda (1+2)*3\nlda (1+2),x", "A509B503"),
            (
                "stx $1234,y\nlda ($1234),y\nstz $7E0000",
                "1 no-such-mode, 2 no-such-mode, 3 no-such-mode",
            ),
            (
                "lda ($12),x\nsta #1\nlda\nrts 1",
                "1 no-such-mode, 2 no-such-mode, 3 no-such-mode, 4 no-such-mode",
            ),
            (
                "lda $1000000\nlda -1",
                "1 operand-too-large, 2 operand-too-large",
            ),
        ],
    );
}

#[test]
fn an_immediate_gets_its_width_in_the_stated_order() {
    check(
        snes(),
        &[
            (
                "lda.w #1\nlda.b #$1234\nlda #$0012\nlda #1",
                "A90100A934A91200A901",
            ),
            (
                "rep #$10\nlda #1\nldx #-1\nsep #$10\nldy #-128",
                "C210A901A2FFFFE210A080",
            ),
            (
                "php\nrep #$20\nphp\nsep #$20\nplp\nlda #1\nplp\nlda #1",
                "08C22008E22028A9010028A901",
            ),
            (
                "lda #256\nlda #-129\nrep #$130\nlda #$123456",
                "1 operand-too-large, 2 operand-too-large, 3 operand-too-large, 4 operand-too-large",
            ),
        ],
    );
    check(
        Options { m8: false, ..nes() },
        &[("lda #1\nplp\nlda #2", "A90128A902")],
    );
}

#[test]
fn nothing_is_guessed() {
    check(
        snes(),
        &[
            ("sep #$10\nbne +\nldx #$0001\n+", "3 width-conflict"),
            ("rep #$20\nx1: lda #$12", "C220A912"),
            ("rep #$20\njsr $9000\nlda #$12", "C220200090A912"),
            ("rep #$20\nrts\nlda #$12", "C22060A912"),
            ("rep #$20\nplp\nlda #$12", "C22028A912"),
            ("rep #$20\nldx #$12\nlda.b #$12", "C220A212A912"),
            ("plp\nrep #$20\nlda #1\nldx #1", "4 width-unknown"),
            ("mvn $7E,$7e\nmvp $7F=$7E", "547E7E447F7E"),
            ("mvp $7E,$7F", "1 ambiguous-block-move"),
            ("lda #2*3+4\nlda #2+(3*4)", "A90AA90E"),
            ("v = 1<<2+1\nlda v", "1 ambiguous-expression"),
        ],
    );
}

#[test]
fn a_branch_takes_two_digits_as_its_offset() {
    check(
        Options {
            origin: Some(0xC2_8000),
            ..snes()
        },
        &[
            (
                "bra $05\nbra $8005\nbra $C28005\nbra *",
                "C28000:8005800180FF80FE",
            ),
            ("bra $8081\nbra $7F84", "C28000:807F8080"),
            (
                "bra $8082\nbra $7F83",
                "1 branch-out-of-range, 2 branch-out-of-range",
            ),
            ("bra $C38000", "1 branch-out-of-range"),
            ("brl $0000\nper $8000", "C28000:82FD7F62FAFF"),
        ],
    );
}

#[test]
fn the_6502_says_what_only_the_65816_has() {
    check(
        nes(),
        &[
            (
                "bra *\nlda ($12)\ninc a\nbit #1",
                "1 wrong-cpu, 2 wrong-cpu, 3 wrong-cpu, 4 wrong-cpu",
            ),
            (
                "lda $7E0000\nlda 1,s\njmp ($1234,x)",
                "1 wrong-cpu, 2 wrong-cpu, 3 wrong-cpu",
            ),
            ("C24410 SEC\nC24411 RTS", "1 wrong-cpu"),
            (
                "lax $12\nisb $12\nbrk\nbrk #1\nnop #$12",
                "A712E7120000018012",
            ),
        ],
    );
}

#[test]
fn every_error_is_reported_and_none_twice() {
    check(
        snes(),
        &[
            (
                "lda x1\nlad 1\nlda x1\nx2: lda 1 2\nbra x2",
                "1 undefined-symbol, 2 unknown-mnemonic, 4 bad-syntax",
            ),
            ("v = nowhere\nw = v\nlda w", "1 undefined-symbol"),
            ("v = w\nw = v\nlda w", "1 undefined-symbol"),
            (
                "org $8000\nnop\nnop\nnop\norg $8000\ninx\ninx\ninx",
                "6 address-overlap",
            ),
            ("nop\n...\nnop", "3 no-origin"),
            ("org $FFFFFF\nlda $10\nnop", "2 address-out-of-range"),
            ("lda #1/0", "1 bad-expression"),
        ],
    );
    check(
        Options::new(Cpu::Wdc65816),
        &[
            (
                "a1: nop\nbra $C000\njmp a1\nlad",
                "1 no-origin, 4 unknown-mnemonic",
            ),
            ("org $80 00\nnop", "1 bad-syntax"),
        ],
    );
}

#[test]
fn a_message_names_the_cause_and_the_fix() {
    let message = |text| assemble(text, &snes()).unwrap_err().to_string();
    assert!(message("stx $1234,x").contains("Give it one of: $12; $1234; $12,Y."));
    assert!(message("lda #2+3*4").contains("20 in asar, which works left to right, but 14"));
    assert!(
        message("8000 69 04 ADC #$08")
            .starts_with("Line 1: The bytes on this line mean \"ADC #$04\"")
    );
}
