//! A CPU on a bus: load it, then `step`, `run` or `call`. `docs/rust.md` has an example.

mod call;
pub mod debug;
mod errors;
mod hardware;
mod hot_loop;
mod ports;
mod run;

use std::fmt;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::call::{Call, Cost, Limits};
use self::hardware::Hardware;
pub(crate) use self::hardware::leaves_frame;
use crate::Result;
use crate::bus::cartridge::{Cartridge, Console};
pub use crate::bus::{Access, AccessKind, Region, Video};
use crate::bus::{MulDiv, Nes, Snes};
use crate::cpu::{Cpu, Halt, Registers, State};

/// The most cycles that one `run` or `call` may take: a few seconds of work.
pub const MAX_CYCLES: u64 = 1_000_000_000;

/// A CPU on flat RAM, or a console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub enum System {
    #[serde(rename = "65816")]
    Wdc65816,
    #[serde(rename = "6502")]
    Mos6502,
    #[serde(rename = "2a03")]
    Ricoh2A03,
    #[serde(rename = "snes")]
    Snes,
    #[serde(rename = "nes")]
    Nes,
}

impl System {
    pub const fn cpu(self) -> Cpu {
        match self {
            Self::Snes => Cpu::Wdc65816,
            Self::Wdc65816 => Cpu::Wdc65816,
            Self::Mos6502 | Self::Ricoh2A03 | Self::Nes => Cpu::Mos6502,
        }
    }
}

/// Cloning is cheap: a clone shares each 1 KiB page of memory until one of the two writes to it.
#[derive(Clone, PartialEq)]
pub struct Machine {
    system: System,
    state: State,
    hardware: Hardware,
    halt: Option<Halt>,
    last_instruction: u32,
}

impl Machine {
    /// A machine at power-on (see [`Registers::default`]), with its RAM zeroed. A console has no
    /// cartridge: `load` and `poke` fill that space.
    #[inline(always)]
    pub fn new(system: System) -> Self {
        let hardware = Hardware::new(system, None).with_ports(system);
        Self::with_hardware(system, hardware.with_hot_loop(system))
    }

    /// Slower, and much less to download.
    #[cfg(target_arch = "wasm32")]
    #[inline(always)]
    pub(crate) fn without_hot_loop(system: System) -> Self {
        Self::with_hardware(system, Hardware::new(system, None).with_ports(system))
    }

    /// Without the hot loop or the ports.
    #[inline(always)]
    pub(crate) fn compact(system: System) -> Self {
        Self::with_hardware(system, Hardware::new(system, None))
    }

    /// The cartridge's console at power-on. Nothing has run, not even a `reset`.
    pub fn with_cartridge(cartridge: &Cartridge) -> Self {
        let system = match cartridge.console() {
            Console::Snes => System::Snes,
            Console::Nes => System::Nes,
        };
        let hardware = Hardware::new(system, Some(cartridge)).with_ports(system);
        Self::with_hardware(system, hardware.with_hot_loop(system))
    }

    fn with_hardware(system: System, hardware: Hardware) -> Self {
        let state = State::new(system.cpu(), Registers::default());
        Self {
            system,
            state,
            hardware,
            halt: None,
            last_instruction: 0,
        }
    }

    /// Goes back to `checkpoint`, an earlier clone. It gives the same as assigning another clone,
    /// but reuses this machine's pages, so a sweep can afford it for every case.
    pub fn restore(&mut self, checkpoint: &Self) {
        self.hardware.restore(&checkpoint.hardware);
        (self.system, self.state) = (checkpoint.system, checkpoint.state);
        (self.halt, self.last_instruction) = (checkpoint.halt, checkpoint.last_instruction);
    }

    /// The bytes of RAM that this machine does not share with `earlier`, an earlier clone.
    pub(crate) fn own_bytes(&self, earlier: &Self) -> usize {
        self.hardware.board.own_bytes(&*earlier.hardware.board)
    }

    pub fn system(&self) -> System {
        self.system
    }

    pub fn registers(&self) -> Registers {
        self.state.registers()
    }

    /// Also ends a halt. Bits that the CPU lacks, or that its mode forces, are put right.
    pub fn set_registers(&mut self, registers: Registers) {
        self.state = State::new(self.system.cpu(), registers);
        self.halt = None;
    }

    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    /// The address of the instruction that ran last. After an error it is the one responsible: for
    /// missing code, the one that led there.
    pub fn last_instruction(&self) -> u32 {
        self.last_instruction
    }

    /// All the time that has passed since power-on.
    pub fn elapsed(&self) -> Cost {
        let board = &self.hardware.board;
        Cost {
            cycles: board.cycles(),
            master_clocks: board.master_clocks(),
        }
    }

    /// Pokes each byte, or none if any would land where nothing can be stored.
    pub fn load(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.check_address(address)?;
        for (address, _) in (address..).zip(bytes) {
            self.check_address(address)?;
            if matches!(
                self.region(address),
                Region::Hardware | Region::Port | Region::Open
            ) {
                return Err(errors::no_memory(self.system.cpu(), address));
            }
        }
        for (address, &byte) in (address..).zip(bytes) {
            self.poke(address, byte);
        }
        Ok(())
    }

    /// Sets a byte of RAM, of cartridge space (in this machine only) or of a working register.
    /// Elsewhere it does nothing. Addresses wrap at the end of the CPU's range.
    pub fn poke(&mut self, address: u32, value: u8) {
        let address = self.wrap(address);
        self.hardware.board.poke(address, value);
    }

    /// Lets code use `address`, where the console has nothing that works here. `poke` sets what it
    /// reads.
    pub(crate) fn stand_in(&mut self, address: u32) {
        let address = self.wrap(address);
        self.hardware.board.stand_in(address);
    }

    /// What a read would give, disturbing nothing; 0 where a read would be an error.
    pub fn peek(&self, address: u32) -> u8 {
        self.hardware.board.peek(self.wrap(address))
    }

    /// Peeks at every address from 0. For a NES's RAM it is far quicker than a `peek` for each.
    pub(crate) fn peek_start(&self, buffer: &mut [u8]) {
        match self.hardware.board.downcast::<Nes>() {
            Some(nes) if buffer.len() <= 0x800 => nes.copy_ram(buffer),
            _ => (0..)
                .zip(buffer)
                .for_each(|(at, byte)| *byte = self.peek(at)),
        }
    }

    pub fn poke16(&mut self, address: u32, value: u16) {
        self.poke(address, value as u8);
        self.poke(address.wrapping_add(1), (value >> 8) as u8);
    }

    pub fn peek16(&self, address: u32) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn region(&self, address: u32) -> Region {
        self.hardware.board.region(self.wrap(address))
    }

    /// The one address that stands for `address` and all its mirrors: `$7E0010` for the SNES's
    /// `$000010`, `$0010` for the NES's `$0810`.
    pub fn canonical(&self, address: u32) -> u32 {
        self.hardware.board.canonical(self.wrap(address))
    }

    /// Whether a mapper makes the RAM at `address` ignore writes.
    pub(crate) fn is_write_protected(&self, address: u32) -> bool {
        let nes = self.hardware.board.downcast::<Nes>();
        nes.is_some_and(|it| it.is_write_protected(address))
    }

    pub(crate) fn muldiv(&self) -> Option<MulDiv> {
        self.hardware.board.downcast().map(Snes::muldiv)
    }

    /// Does what a SNES game's start-up code does with `$420D`. Other systems ignore it.
    pub fn set_fast_rom(&mut self, fast: bool) {
        if self.system == System::Snes {
            self.poke(0x420D, fast.into());
        }
    }

    /// On a strict console, using an address with nothing behind it fails with `open-bus`, and a
    /// write that ROM ignores with `rom-write`. Real games do both; in a pasted listing they
    /// nearly always mean a wrong bank.
    pub fn set_strict(&mut self, strict: bool) {
        self.hardware.board.set_strict(strict);
    }

    /// The 16 KiB bank of a NES program that is mapped at `address`.
    pub fn bank_at(&self, address: u32) -> Option<u8> {
        let offset = self
            .rom_offset(address)
            .filter(|_| self.system == System::Nes)?;
        Some((offset / 0x4000) as u8)
    }

    /// Where in the cartridge's program ROM `address` leads now.
    pub(crate) fn rom_offset(&self, address: u32) -> Option<u32> {
        let (board, address) = (&self.hardware.board, self.wrap(address));
        match board.downcast::<Nes>() {
            Some(nes) => nes.rom_offset(address),
            None => board.downcast::<Snes>()?.rom_offset(address),
        }
    }

    /// Fails with `bad-address` if the CPU cannot name `address`.
    pub fn check_address(&self, address: u32) -> Result<()> {
        if address == self.wrap(address) {
            Ok(())
        } else {
            Err(errors::out_of_range(self.system.cpu(), address))
        }
    }

    fn wrap(&self, address: u32) -> u32 {
        address & self.system.cpu().last_address()
    }
}

/// Leaves memory out.
impl fmt::Debug for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Machine")
            .field(&self.system)
            .field(&self.registers())
            .field(&self.elapsed())
            .finish()
    }
}

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
