//! Extracting from a disassembly.

use framestep::extract::{Disassembly, Extraction, Request, unpack};

use super::*;

pub fn disassembly(files: &[(&str, &str)]) -> framestep::Result<Disassembly> {
    let files = files
        .iter()
        .map(|it| (it.0.to_owned(), it.1.as_bytes().to_vec()));
    Disassembly::read(files.collect(), None, &[], &|_, _| {})
}

pub fn request(start: &str, cut: &[&str]) -> Request {
    let mut request = Request::new(start);
    request.cut = cut.iter().map(|&it| it.to_owned()).collect();
    request
}

fn extract(files: &[(&str, &str)], start: &str) -> Extraction {
    disassembly(files)
        .unwrap()
        .extract(&request(start, &[]))
        .unwrap()
}

pub fn declared(spec: &RoutineSpec, inputs: &str, outputs: &str) -> RoutineSpec {
    RoutineSpec {
        inputs: Some(inputs.into()),
        outputs: Some(outputs.into()),
        ..spec.clone()
    }
}

/// The outputs for each value of the input `n`.
pub fn results(
    spec: &RoutineSpec,
    place: &str,
    outputs: &str,
    cases: impl IntoIterator<Item = u32>,
) -> Vec<String> {
    let spec = declared(spec, &format!("n: {place}"), outputs);
    let routine = Routine::open(&spec, &Code::Assembly(None))
        .unwrap_or_else(|it| panic!("{it}\n{}", spec.listing));
    let result =
        |n: u32| match routine.call(&values(&[("n", &n.to_string())]), &mut Calls::default()) {
            Ok(outcome) => texts(&outcome).join("|"),
            Err(error) => error.code.to_owned(),
        };
    cases.into_iter().map(result).collect()
}

const MAIN: &str = ".include \"inc/defs.inc\"\n.org $8000\n.include \"move.asm\"\n.incbin \"absent.chr\"\n.org $C000\n.include \"fixed.asm\"\n";
const DEFS: &str =
    "TopSpeed = 3 ; pixels\nUnusedName = 9\n.enum $10\nSpeed .dsb 1\nPointer .dsb 2\n.ende
.macro Add value\n clc\n adc value\n.endm\n";
const MOVE: &str = "Unreached:\n lda #UnusedName\n rts
; Picks a speed.
Move:\n lda Speed ; as it was\n and #3\n jsr Dispatch\n .dw Still, Walk, Run, Fly
Still:\n lda #0\n beq +
Dead:\n lda #$EE
+ rts
Walk:\n lda #TopSpeed
Faster:\n Add #1\n rts
Run:\n jsr Sound\n ldx Speed\n lda Speeds,x\n rts
Fly:\n lda #<Speeds\n rts
Speeds:\n .db 10, 11, 12, 13
Neighbour:\n .db 14, 15, 16, 17
Sound:\n ldy #8\n@wait:\n dey\n bne @wait\n rts\n";
const FIXED: &str =
    "Dispatch:\n asl\n tay\n pla\n sta Pointer\n pla\n sta Pointer+1\n iny\n lda (Pointer),y\n tax
 iny\n lda (Pointer),y\n sta Pointer+1\n stx Pointer\n jmp (Pointer)\nReset:\n jmp Reset\n";
pub const PROJECT: [(&str, &str); 4] = [
    ("game/fixed.asm", FIXED),
    ("game/inc/defs.inc", DEFS),
    ("game/main.asm", MAIN),
    ("game/move.asm", MOVE),
];

#[test]
fn gives_what_the_whole_program_gives_with_only_what_it_reaches() {
    let Extraction {
        spec: cut, report, ..
    } = extract(&PROJECT, "Move");
    let whole = format!("{DEFS}.org $8000\n{MOVE}.org $C000\n{FIXED}");
    let whole = spec(&whole, &[("cpu", "nes"), ("start", "Move")]);
    let outputs = "a: A; time = cycles";
    assert_eq!(
        results(&cut, "Speed", outputs, 0..8),
        results(&whole, "Speed", outputs, 0..8)
    );
    for kept in [
        "; Picks a speed.\nMove:",
        "; as it was",
        "TopSpeed = $03",
        "; pixels",
        "@wait:",
        "; Add #1",
        "#<Speeds",
    ] {
        assert!(
            cut.listing.contains(kept),
            "{kept} is not in\n{}",
            cut.listing
        );
    }
    for gone in ["Unreached", "UnusedName", "Reset", "Neighbour", "Dead"] {
        assert!(!cut.listing.contains(gone), "{gone} is in\n{}", cut.listing);
    }
    assert_eq!((report.gaps, &cut.cpu[..]), (vec![], "nes"));
}

#[test]
fn cutting_off_a_subroutine_saves_what_was_promised() {
    let project = disassembly(&PROJECT).unwrap();
    let whole = project.extract(&request("Move", &[])).unwrap().report;
    let sound = whole.parts.iter().find(|it| it.name == "Sound").unwrap();
    let cut = project.extract(&request("Move", &["Sound"])).unwrap();
    assert_eq!((sound.bytes, cut.report.bytes), (6, whole.bytes - 5));
    assert_eq!(cut.spec.calls, "Sound: nothing");
    assert_eq!(results(&cut.spec, "Speed", "a: A", [2]), ["12"]);
}

#[test]
fn what_is_absent_is_a_gap_and_never_a_zero() {
    let source = "org $8000\nGo: LDX $10\n BEQ .tiles\n DEX\n BEQ .away\n DEX\n BEQ .odd\n LDA #7\n RTS
.tiles: LDA Tiles,X\n RTS\n.away: JMP Elsewhere\n.odd: %Missing(1)\n RTS\nTiles: incbin tiles.bin\nAfter: db 1\n";
    let Extraction { spec, report, .. } = extract(&[("a.asm", source)], "Go");
    assert_eq!(
        results(&spec, "$10", "a: A", 0..4),
        ["missing-data", "missing-code", "missing-code", "7"]
    );
    let gaps = report.gaps.join("\n");
    assert!(
        ["a.asm:15: The file tiles.bin", "Elsewhere", "%Missing"]
            .iter()
            .all(|it| gaps.contains(it)),
        "{gaps}"
    );
    let fix = examine(&declared(&spec, "", "a: A"), &[]).unwrap_err().fix;
    assert!(fix.applied_to(&spec).memory.contains("Tiles: ?"));
}

#[test]
fn keeps_the_names_of_defines_and_the_widths_of_the_65816() {
    let bank = "org $C28000\nHit:\n#_C28000: REP #$20\n LDA !Health\n SEC : SBC.w #!Damage+1 ; ouch\n JSL Floor\n STA !Health\n RTL
org $038000\nFloor: BCS .fine\n LDA.l Least\n.fine RTL\nLeast: dw $0102\n";
    let files = [
        ("bank.asm", bank),
        ("ram.asm", "!Base = $20\n!Health = !Base+2\n!Damage = 299\n"),
    ];
    let spec = extract(&files, "Hit").spec;
    assert!(
        spec.listing.contains("SBC.w #Damage+1") && spec.listing.contains("LDA.b Health"),
        "{}",
        spec.listing
    );
    assert_eq!(
        results(&spec, "Health u16", "left: Health u16", [1000, 5]),
        ["700", "258"]
    );
}

#[test]
fn banks_that_share_addresses_are_moved_apart_and_need_no_linker() {
    let files = [
        (
            "one.s",
            ".segment \"BANK1\"\n.import Far, Count\n.proc Near\n lda #2\n sta $8000\n jsr Far\nloop: dec Count\n bmi loop\n rts\n.endproc\n",
        ),
        (
            "two.s",
            ".segment \"ZEROPAGE\"\nCount: .res 1\n.segment \"BANK2\"\n.proc Far\n ldx Count\n.segment \"RODATA\"\nloop: .byte 5, 6\n.segment \"BANK2\"\n lda loop,x\n rts\n.endproc\n",
        ),
    ];
    assert_eq!(
        results(&extract(&files, "Near").spec, "Count", "a: A", [0, 1, 2]),
        ["5", "6", "missing-data"]
    );
}

#[test]
fn a_linker_configuration_gives_the_games_addresses() {
    let source = include_str!("../../../tests/vectors/captures/mmc3.s");
    let config = include_str!("../../../tests/vectors/captures/mmc3.cfg");
    let Extraction { spec, report, .. } =
        extract(&[("mmc3.s", source), ("mmc3.cfg", config)], "Routine");
    for line in ["org $A040", "org $E160", "Go = $30", "SaveData = $6800"] {
        assert!(
            spec.listing.contains(line),
            "{line} is not in\n{}",
            spec.listing
        );
    }
    assert_eq!(report.notes, [""; 0]);
}

#[test]
fn follows_numbers_skips_and_loose_files_that_run_into_each_other() {
    let first = "BLT .macro\n BCC \\1\n .endm\n .inesprg 1\n .org $C000\nGo: CPX #1\n BLT Low\n LDA #1\n .db $2C\nLow: LDA #2\n JSR $C010\n";
    let spec = extract(
        &[
            ("a.asm", first),
            ("b.asm", " RTS\n .org $C010\n ASL A\n RTS\n"),
        ],
        "Go",
    )
    .spec;
    assert_eq!(results(&spec, "X", "a: A", [0, 1]), ["4", "2"]);
}

#[test]
fn reads_a_zip_with_binary_tables_and_searches_its_labels() {
    let source =
        b"org $8000\nMoveEnemy: LDA Table,X\n RTS\nRemove: RTS\nTable: incbin \"data/t.bin\"\n";
    let zip =
        framestep::bus::cartridge::zipped(&[("src/a.asm", source), ("src/data/t.bin", &[0, 9, 8])]);
    let project = Disassembly::read(unpack(&zip).unwrap(), None, &[], &|_, _| {}).unwrap();
    let found: Vec<_> = project
        .labels("MOVE", 9)
        .into_iter()
        .map(|it| (it.name, it.place))
        .collect();
    assert_eq!(
        found,
        [
            ("MoveEnemy".into(), "src/a.asm:2".into()),
            ("Remove".into(), "src/a.asm:4".into())
        ]
    );
    assert_eq!(
        results(
            &project.extract(&request("MoveEnemy", &[])).unwrap().spec,
            "X",
            "a: A",
            [2]
        ),
        ["8"]
    );
    assert_says(
        &project.extract(&request("moveenemy", &[])).unwrap_err(),
        "Did you mean MoveEnemy?",
    );
    assert_eq!(
        project.extract(&request("Table", &[])).unwrap_err().code,
        "no-code"
    );
    assert_eq!(unpack(&zip[..zip.len() - 9]).unwrap_err().code, "bad-zip");
}

#[test]
fn nesasm_macros_take_an_index_and_may_be_named_as_instructions() {
    let source = "; Ours\nBGE .macro\n BCS \\1\n .endm\nPLUS .macro\n CLC\n ADC \\1\n .endm\n .inesprg 1\n .bank 0\n .org $C000
Go: LDA #1\n PLUS Steps,X\n BGE Over\n RTS\nOver\n LDA #0\n RTS\nSteps: .db 10, 20, 255\n";
    let spec = extract(&[("a.asm", source)], "Go").spec;
    assert_eq!(results(&spec, "X", "a: A", 0..3), ["11", "21", "0"]);
}

#[test]
fn asars_conditions_have_nor_nand_and_xor() {
    let source = "lorom\norg $8000\nGo:\n LDA.b #nor(0,0)+(2*nor(0,3))+(4*nand(1,0))+(8*xor(2,1))+(16*xor(0,2))\n RTL\n";
    let spec = extract(&[("a.asm", source)], "Go").spec;
    assert_eq!(results(&spec, "X", "a: A", [0]), ["21"]);
}

#[test]
fn an_include_may_leave_out_its_ending() {
    let main = " .org $C000\nGo: LDA Steps,X\n RTS\nSteps: .include \"data/steps\"\n";
    let spec = extract(&[("a.asm", main), ("data/steps.asm", " .db 4, 5\n")], "Go").spec;
    assert_eq!(results(&spec, "X", "a: A", [1]), ["5"]);
}

#[test]
fn a_length_holds_when_its_table_has_moved_to_make_room() {
    let source = "org $9000\nGo: JSR Count\n RTS\norg $9000\nCount: LDA #End-Table\n RTS\nTable: db 1, 2, 3\nEnd:\n RTS\n";
    let spec = extract(&[("a.asm", source)], "Go").spec;
    assert_eq!(results(&spec, "X", "a: A", [0]), ["3"]);
}

#[test]
fn a_number_that_banks_share_is_in_the_routines_own_or_is_a_gap() {
    let source = "org $8000\n db 1\nOne: JMP Which\norg $8000\nMark: db 2\nTwo: JMP Which
org $C000\nFixed: LDA Mark\nWhich: LDA $8000\n RTS\n";
    for (start, result) in [("One", "1"), ("Two", "2"), ("Fixed", "missing-data")] {
        let Extraction { spec, report, .. } = extract(&[("a.asm", source)], start);
        assert_eq!(results(&spec, "X", "a: A", [0]), [result], "{start}");
        let told = [report.notes, report.gaps].concat();
        assert!(told.iter().any(|it| it.contains("$8000")), "{told:?}");
    }
}

#[test]
fn takes_the_data_bank_from_where_the_tables_are() {
    let source = "org $039000\nSteps: db 4, 5\norg $018000\nGo: LDA.w Steps,X\n RTL
Own: PHK\n PLB\n LDA.w Near,X\n RTL\nNear: db 6, 7\n";
    let Extraction { spec, report, .. } = extract(&[("a.asm", source)], "Go");
    assert_eq!(results(&spec, "X", "a: A", [1]), ["5"]);
    assert!(report.notes[0].contains("data bank $03"));
    assert_eq!(extract(&[("a.asm", source)], "Own").spec.data_bank, "");
}

#[test]
fn a_sum_with_a_tables_address_reaches_the_tables_after_it() {
    let source =
        "org $8000\nGo: REP #$21\n LDA $10\n ADC.w #First\n STA $00\n SEP #$20\n LDA ($00)\n RTL
First: db 1, 2\nSecond: db 3, 4\n";
    let spec = extract(&[("a.asm", source)], "Go").spec;
    assert_eq!(results(&spec, "$10 u16", "a: A u8", [0, 3]), ["1", "4"]);
}

#[test]
fn follows_a_call_that_is_made_of_per_and_a_jump() {
    let source = "lorom\norg $9000\nGo: PER $0002\n JMP Pick\nChoices: dw Low, High
Low: LDA #$04\n RTS\nHigh: LDA #$09\n RTS
Pick: REP #$20\n INY\n LDA ($01,S),Y\n STA $00\n PLA\n SEP #$20\n JMP ($0000)\n";
    let spec = extract(&[("a.asm", source)], "Go").spec;
    assert_eq!(results(&spec, "Y u8", "a: A u8", [0, 2]), ["4", "9"]);
}

#[test]
fn a_mask_stays_in_binary() {
    let source = ".org $8000\nTop:\n lda $10\n and #%01100000\n rts\n";
    let listing = extract(&[("a.asm", source)], "Top").spec.listing;
    assert!(listing.contains("#%01100000"), "{listing}");
}

#[test]
fn a_bank_is_no_reference_to_a_table_in_any_base() {
    for shift in ["16", "$10", "%10000"] {
        let source = format!("org $008000\nTop:\n lda.b #Far>>{shift}\n rts\nFar:\n db $AB,$CD\n");
        let listing = extract(&[("a.asm", &source)], "Top").spec.listing;
        assert!(!listing.contains("$CD"), "{listing}");
    }
}
