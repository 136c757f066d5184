//! On random memory and registers, running at full speed and one observed step at a time agree.
#![no_main]

use framestep::cpu::Registers;
use framestep::machine::{Limits, Machine, System};

const SYSTEMS: [System; 5] = [
    System::Wdc65816,
    System::Snes,
    System::Mos6502,
    System::Ricoh2A03,
    System::Nes,
];

libfuzzer_sys::fuzz_target!(|input: (u8, [u16; 5], [u8; 2], bool, &[u8])| {
    let (system, [a, x, y, s, d], [p, dbr], e, memory) = input;
    let mut fast = Machine::new(SYSTEMS[usize::from(system) % SYSTEMS.len()]);
    for base in [0, 0x8000, 0xFF00] {
        for (address, &byte) in (base..).zip(memory) {
            fast.poke(address, byte);
        }
    }
    fast.set_registers(Registers {
        a,
        x,
        y,
        s,
        d,
        p,
        dbr,
        e,
        ..Registers::default()
    });
    let _ = fast.clone().call(
        0x8000,
        Limits {
            max_cycles: 500,
            until: None,
        },
    );
    let mut observed = fast.clone();
    if let Ok(cycles) = fast.run(500) {
        while observed.elapsed().cycles < cycles {
            observed.step_observed(&mut Vec::new()).unwrap();
        }
        assert_eq!(fast, observed);
    }
    let _ = (fast.irq(), fast.nmi(), fast.reset());
});
