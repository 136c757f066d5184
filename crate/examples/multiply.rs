//! Assembles a routine, calls it on a SNES, and reads its result and its cost.
//!
//! `cargo run --example multiply`

use framestep::asm::{Options, assemble};
use framestep::cpu::Cpu;
use framestep::machine::{Limits, Machine, System};

const SOURCE: &str = "
org $008000
Multiply:        ; The word at $02 becomes $00 times $01.
    SEP #$20
    LDA $00
    STA $4202
    LDA $01
    STA $4203
    NOP          ; The hardware multiplier needs eight cycles.
    NOP
    NOP
    LDA $4216
    STA $02
    LDA $4217
    STA $03
    RTS
";

fn main() -> framestep::Result<()> {
    let program = assemble(SOURCE, &Options::new(Cpu::Wdc65816))?;
    let mut machine = Machine::new(System::Snes);
    for segment in &program.segments {
        machine.load(segment.address, &segment.bytes)?;
    }

    machine.load(0x00, &[200, 100])?;
    let cost = machine.call(0x00_8000, Limits::default())?;
    println!(
        "200 x 100 = {}, in {} cycles",
        machine.peek16(0x02),
        cost.cycles
    );
    assert_eq!((machine.peek16(0x02), cost.cycles), (20_000, 43));
    Ok(())
}

#[test]
fn runs() -> framestep::Result<()> {
    main()
}
