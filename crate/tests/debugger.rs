//! The debugger: stepping both ways, breakpoints, counts and names.
#![cfg(not(target_arch = "wasm32"))]

use std::rc::Rc;

use framestep::asm::{Options, assemble};
use framestep::cpu::Registers;
use framestep::machine::debug::{Advance, Breakpoints, Debugger};
use framestep::machine::{Limits, Machine, System};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SOURCE: &str = "\
!total = $10
!table = $0300
org $8000
Sum:  STZ !total
      LDX #$03
.next JSR Add
      DEX
      BNE .next
      RTS
Add:  LDA !table,X
      CLC : ADC !total
      STA !total
      RTS
";

fn open(source: &str, with_source: bool) -> Debugger {
    let program = assemble(source, &Options::new(System::Snes.cpu())).unwrap();
    let mut machine = Machine::new(System::Snes);
    machine.load(0x8000, &program.segments[0].bytes).unwrap();
    machine.load(0x0301, &[1, 20, 100]).unwrap();
    machine.set_registers(Registers {
        e: false,
        ..Registers::default()
    });
    let names = [("Add".to_owned(), 0x800B), ("total".to_owned(), 0x7E_0010)];
    let (program, names) = match with_source {
        true => (Some(Rc::new(program)), &[][..]),
        false => (None, &names[..]),
    };
    Debugger::new(&machine, 0x8000, Limits::default(), program, names).unwrap()
}

fn line(debugger: &Debugger) -> usize {
    debugger.view(&[]).row.unwrap() + 1
}

#[test]
fn steps_over_into_and_out() {
    let (mut debugger, none) = (open(SOURCE, true), Breakpoints::default());
    debugger.seek(2);
    assert_eq!(line(&debugger), 6);
    debugger.advance(Advance::Over, &none);
    assert_eq!((line(&debugger), debugger.machine().peek(0x10)), (7, 100));
    debugger.seek(3);
    assert_eq!(line(&debugger), 10);
    debugger.advance(Advance::Out, &none);
    assert_eq!(line(&debugger), 7);
    debugger.advance(Advance::Run, &none);
    assert_eq!(
        (debugger.position(), debugger.machine().peek(0x10)),
        (debugger.length(), 121)
    );
}

#[test]
fn stops_at_lines_and_at_memory_through_a_mirror() {
    let mut debugger = open(SOURCE, true);
    let store = debugger.rows(11, 1)[0].address.unwrap();
    debugger.advance(
        Advance::Run,
        &Breakpoints {
            lines: vec![store],
            memory: vec![],
        },
    );
    assert_eq!(line(&debugger), 12);
    debugger.advance(
        Advance::Run,
        &Breakpoints {
            lines: vec![],
            memory: vec![0x7E_0301],
        },
    );
    let operand = debugger.view(&[]).last.unwrap().operand.unwrap();
    assert_eq!(
        (operand.name.as_deref(), operand.before),
        (Some("table+1"), 1)
    );
    debugger.run_to(0x8000);
    assert_eq!(debugger.position(), 0);
}

#[test]
fn counts_each_line_and_names_memory() {
    let mut debugger = open(SOURCE, true);
    let rows = debugger.rows(0, 99);
    assert_eq!((rows[7].runs, rows[7].cycles), (3, 3 + 3 + 2));
    assert_eq!((rows[10].runs, rows[10].cycles), (3, 3 * (2 + 3)));
    assert_eq!(
        rows.iter().map(|row| row.cycles).sum::<u32>(),
        debugger.view(&[]).total_cycles
    );
    debugger.seek(7);
    let total = &debugger.view(&[]).cells[0];
    assert_eq!(
        (total.name.as_deref(), total.value, total.changed),
        (Some("total"), 100, true)
    );
}

#[test]
fn disassembles_code_without_source_at_the_widths_that_it_ran_with() {
    let texts = |debugger: Debugger| -> Vec<_> {
        debugger
            .rows(0, 99)
            .into_iter()
            .map(|row| row.text)
            .collect()
    };
    let wide = texts(open(
        "org $8000\nREP #$20 : LDA #$1234 : SEP #$20 : LDA #$56 : RTS",
        false,
    ));
    assert_eq!(
        (&wide[1][..], &wide[3][..]),
        ("  $8002 LDA #$1234", "  $8007 LDA #$56")
    );
    let named = texts(open(SOURCE, false));
    assert_eq!(named[0], "  $8000 STZ $10 ; total");
    assert_eq!(named[6], "Add:");
}

#[test]
fn a_failing_call_is_recorded_up_to_the_line_responsible() {
    let debugger = open("org $8000\nNOP\nJSR $9000\nRTS", true);
    let ending = debugger.ending().unwrap();
    assert_eq!((ending.code, ending.line), ("missing-code", Some(3)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn stepping_back_restores_the_exact_state(
        system in prop::sample::select(vec![System::Wdc65816, System::Mos6502, System::Snes, System::Nes]),
        code in prop::collection::vec(any::<u8>(), 1..200),
        emulation: bool,
        visits in prop::collection::vec(any::<prop::sample::Index>(), 8),
    ) {
        let mut machine = Machine::new(system);
        machine.load(0x0200, &code).unwrap();
        machine.set_registers(Registers { e: emulation, ..Registers::default() });
        let limits = Limits { max_cycles: 6000, until: None };
        let mut debugger = Debugger::new(&machine, 0x0200, limits, None, &[]).unwrap();

        let mut call = machine.begin_call(0x0200, limits).unwrap();
        let mut forwards = vec![machine.clone()];
        for _ in 0..debugger.length() {
            machine.step_call(&mut call, &mut Vec::new()).unwrap();
            forwards.push(machine.clone());
        }
        debugger.advance(Advance::Run, &Breakpoints::default());
        for visit in visits {
            let position = visit.index(forwards.len());
            debugger.seek(position);
            prop_assert_eq!(debugger.machine(), &forwards[position]);
            prop_assert_eq!(debugger.view(&[]).position, position);
        }
    }
}
