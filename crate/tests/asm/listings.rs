//! Text whose lines state their addresses.

use framestep::asm::Options;

use super::support::{check, nes, snes};

#[test]
fn addresses_win() {
    check(
        snes(),
        &[
            (
                "C20000 NOP\n[...]\nC20010 NOP\n\u{2026}\nC20020 NOP",
                "C20000:EA C20010:EA C20020:EA",
            ),
            (
                "C20000 BRA done\ndone:\nC20010 RTS",
                "C20000:800E C20010:60",
            ),
            (
                "C20000 BRA fade\nfade:\nC20002 BRA C20004\nC20004:\nRTS",
                "C20000:8000800060",
            ),
            (
                "v = 1\nC20000 LDA v\nC20004 LDA v\nC20006 LDA $v\n...\nC20009 RTS",
                "C20000:AF010000A501A501 C20009:60",
            ),
            ("C20000 LDA $12\nC20003 RTS", "C20000:A512 C20003:60"),
            ("C20000 JSR $C20010\nC20003 RTS", "C20000:20100060"),
            (
                "C20000 REP #$20\nC20010 LDA #$01",
                "C20000:C220 C20010:A901",
            ),
            ("C20000 REP #$20\nC20002 LDA #$01", "2 width-conflict"),
            (
                "C20000 LDA #$01\nC20000 LDA #$01\nC20002 db 10\nC20003 DB 11, 12",
                "C20000:A9010A0B0C",
            ),
            ("C20000 BIT $01A9\nC20001 LDA #$01", "2 address-overlap"),
            ("C20005 NOP\nC20004 LDA #$01", "2 address-overlap"),
            (
                "go:\nC20000 JSR go\nC20004 JMP go\nC20008 RTS",
                "C20000:200000 C20004:4C0000 C20008:60",
            ),
            ("C20000 JSR $C30010\nC20004 JSR $C20010", "2 no-such-mode"),
            ("C20000 MVN $7E,$7F", "1 ambiguous-block-move"),
            (
                "C20000 NOP\nC20001 LAD $10\nand so it goes",
                "2 unknown-mnemonic, 3 bad-syntax",
            ),
            (
                "#_058000: MVN $7E,$7F\nFACE:\n#_058003: BRA _058000\n#_058005: BRA FACE",
                "58000:547E7F80FB80FC",
            ),
        ],
    );
    check(
        Options {
            origin: None,
            ..nes()
        },
        &[
            (
                "ADC0 ADC #1\nADC2 BCC $ADC0\nADC4 DEC $10",
                "ADC0:690190FCC610",
            ),
            ("FACE RTS", "FACE:60"),
            ("0x9000: rts", "9000:60"),
        ],
    );
}

#[test]
fn bytes_win() {
    check(
        snes(),
        &[
            (
                "Any words\n$80/9000 A5 10 LDA Slot\nINX\n$80/9002 80 05 BRA $9009",
                "809000:A5108005",
            ),
            (
                "$80/9000 A5 10 LDX $10\n$80/9002 A5 10 LAD $10",
                "1 bytes-mismatch, 2 bytes-mismatch",
            ),
            ("$80/9000 B7 20 LDA [$21],y[$7E:3000]", "1 bytes-mismatch"),
            (
                "$80/9000 A5 10 LDA #$10\n$80/9002 AD 10 LDA $10",
                "1 bytes-mismatch, 2 bytes-mismatch",
            ),
            (
                "$80/9000 5C 00 80 80 JMP $808000[$80:8000]\n$80/9004 DC 12 00 JMP [$0012]",
                "809000:5C008080DC1200",
            ),
            (
                "$80/9000 DB STP\n$80/9001 dd 00 db CMP $DB00,x\n$80/9004 A5 DB LDA $DB",
                "809000:DBDD00DBA5DB",
            ),
            (
                "$84:9000 60 RTS\n$84:9001 db 10, 0A\n$84:9003 dw 1234\n$84:9005 dx 01,0203",
                "849000:60100A3412010302",
            ),
            (
                "C2/4411: A530 LDA $30\nC2/4413: 60 RTS (done)",
                "C24411:A53060",
            ),
            (
                "809000 af 00 21 LDA >$0x7e2100\n   7e\n809004 a5 44 LDA <$0x44\n   12\n809006 01 ?? 01h",
                "809000:AF00217EA54401",
            ),
            ("809000 NOP A:0000 X:0000 BC:E8", "1 bytes-mismatch"),
        ],
    );
    check(
        nes(),
        &[
            ("$ADC0:A6 50     LDX $0050 = #$0B", "ADC0:A650"),
            ("8000 64 10 STZ $10", "1 wrong-cpu"),
            (
                "8000 1A NOP\n8001 04 10 *NOP $10\n8003 FF UNDEFINED",
                "1A0410FF",
            ),
            (
                "L8000: rts ; 8000 60    `\n .byte $41,$42 ; 8001 41 42    AB\n .byte \";\" ; 8003 3B  ;",
                "6041423B",
            ),
            ("eor ($42,x) ; 8000 41 42 AB\nL9 := $9000", "4142"),
            ("lda #$01 ; 8000 A9 02   ..", "1 bytes-mismatch"),
            (
                ".org $9000\nlda #1 ; 2000 00 is a register\nnop\nrts",
                "9000:A901EA60",
            ),
        ],
    );
}

#[test]
fn a_trace_gives_the_code_that_ran() {
    check(
        snes(),
        &[
            (
                "Trace started\n008000 lda [$20] [7e3000] A:0000 X:0000 B:00 nvMXdIzc\n008002 jml [$0012] [008000] A:0000 X:0000",
                "A720DC1200",
            ),
            (
                "008000 asl         A:0000 X:0000\n008001 lda ($03,s),y [7e0000] A:0000 X:0000",
                "0AB303",
            ),
            (
                "008000 ASL A  A:0000 X:0000 P:nvmxdIzc V:40\n008001 LDA #1 A:0000 X:0000 P:nvmxdIzc",
                "0AA90100",
            ),
            (
                "008000 rep #$20 A:0000 X:0000\n008002 lda #$01 A:0000 X:0000",
                "C220A901",
            ),
            ("008000 mvp $7e, $7f A:0000 X:0000 V: 12 H:  0", "447F7E"),
            (
                "008000 lad $10 A:0000 X:0000\n008002 nop A:0000 X:0000",
                "1 unknown-mnemonic",
            ),
        ],
    );
    check(
        nes(),
        &[
            ("f1000 c12345 i123 $07:8000: 60 RTS -------", "60"),
            (
                "c1000 A:00 X:00 Y:00 S:FB P:nvUbdIzc $8000: 60 RTS (from $9000) ---",
                "60",
            ),
            (
                "$8000: LDA $10,X @ $0012 = #$00\n$8002: RTS (from $8000) ------",
                "B51060",
            ),
            (
                "  -----sub start-----\n  Go:\n8000  BNE Go\n  ----------",
                "D0FE",
            ),
        ],
    );
}
