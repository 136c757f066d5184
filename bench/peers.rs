//! The `wdc65816` and `robo6502` crates on the quickest bus that each allows: one array, and a
//! cycle counter. A wasm instance runs one program on one of them.

use std::cell::RefCell;

use robo6502::{Cpu, Nmos, Sys};
use wdc65816::{HasAddressBus, Processor};

const SIZE: usize = 1 << 24;

thread_local! {
    static MEMORY: RefCell<Box<[u8; SIZE]>> = RefCell::new(vec![0; SIZE].try_into().unwrap());
}

struct Flat<'a> {
    memory: &'a mut [u8; SIZE],
    cycles: u32,
}

impl HasAddressBus for Flat<'_> {
    fn read(&mut self, address: usize) -> u8 {
        self.cycles += 1;
        self.memory[address % SIZE]
    }

    fn write(&mut self, address: usize, value: u8) {
        self.cycles += 1;
        self.memory[address % SIZE] = value;
    }

    fn io(&mut self) {
        self.cycles += 1;
    }
}

impl Sys for Flat<'_> {
    fn read(&mut self, address: u16) -> Option<u8> {
        Some(HasAddressBus::read(self, address.into()))
    }

    fn write(&mut self, address: u16, value: u8) -> Option<()> {
        HasAddressBus::write(self, address.into(), value);
        Some(())
    }
}

/// Where the emulated memory starts in the instance's own.
#[unsafe(no_mangle)]
pub extern "C" fn memory_start() -> *const u8 {
    MEMORY.with_borrow(|memory| memory.as_ptr())
}

/// Runs from power-on at `pc` for at least `cycles`, and returns the cycles run.
#[unsafe(no_mangle)]
pub extern "C" fn run_65816(pc: u16, cycles: u32) -> u32 {
    MEMORY.with_borrow_mut(|memory| {
        let mut bus = Flat { memory, cycles: 0 };
        let mut cpu = Processor {
            pc,
            ..Processor::new()
        };
        (cpu.p.e, cpu.p.m, cpu.p.xb, cpu.p.d) = (true, true, true, false);
        while bus.cycles < cycles {
            cpu.step(&mut bus);
        }
        bus.cycles
    })
}

/// The same for the 6502.
#[unsafe(no_mangle)]
pub extern "C" fn run_6502(pc: u16, cycles: u32) -> u32 {
    MEMORY.with_borrow_mut(|memory| {
        let mut bus = Flat { memory, cycles: 0 };
        let mut cpu = Nmos::standard();
        cpu.set_pc(pc);
        cpu.set_sp(0xFF);
        while bus.cycles < cycles {
            cpu.run_instruction(&mut bus);
        }
        bus.cycles
    })
}
