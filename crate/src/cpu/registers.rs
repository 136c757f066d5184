//! The registers, as callers see them.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The bits of the status register, `Registers::p`.
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const IRQ_DISABLE: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    /// The 65816's x: X and Y are 8 bits wide.
    pub const X8: u8 = 0x10;
    /// The 65816's m: A and memory operands are 8 bits wide.
    pub const M8: u8 = 0x20;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

/// The registers of either CPU. On the 6502 `a`, `x`, `y` and `s` are below 256, `e` is true, and
/// `dbr`, `d` and `pbr` are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[tsify(rename = "CpuRegisters")]
pub struct Registers {
    pub pc: u16,
    pub s: u16,
    pub p: u8,
    /// The whole accumulator, whatever the m flag.
    pub a: u16,
    pub x: u16,
    pub y: u16,
    /// Data bank.
    pub dbr: u8,
    /// Direct page.
    pub d: u16,
    /// Program bank.
    pub pbr: u8,
    /// Emulation mode.
    pub e: bool,
}

impl Default for Registers {
    /// Power-on: emulation mode, 8-bit registers, interrupts masked, an empty stack in page 1.
    fn default() -> Self {
        Self {
            pc: 0,
            s: 0x01FF,
            p: flag::M8 | flag::X8 | flag::IRQ_DISABLE,
            a: 0,
            x: 0,
            y: 0,
            dbr: 0,
            d: 0,
            pbr: 0,
            e: true,
        }
    }
}

impl Registers {
    /// The address of the next instruction, bank included.
    pub fn program_address(&self) -> u32 {
        u32::from(self.pbr) << 16 | u32::from(self.pc)
    }

    pub fn set_program_address(&mut self, address: u32) {
        self.pbr = (address >> 16) as u8;
        self.pc = address as u16;
    }

    pub fn m8(&self) -> bool {
        self.e || self.p & flag::M8 != 0
    }

    pub fn x8(&self) -> bool {
        self.e || self.p & flag::X8 != 0
    }
}
