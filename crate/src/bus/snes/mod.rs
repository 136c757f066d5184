//! The SNES as its CPU sees it, without picture or sound.

mod map;
mod muldiv;

use std::rc::Rc;

use self::map::{FAST, Place, SLOW};
use self::muldiv::MulDiv;
use super::cartridge::Cartridge;
use super::pages::Pages;
use super::rom::{CodeWindow, Rom};
use super::{Board, Bus, Fault, NOP, Region};

const WORK_RAM_PORT: u16 = 0x2180;

#[derive(Clone, PartialEq)]
pub struct Snes {
    work_ram: Pages<128>,
    save_ram: Rc<Pages<128>>,
    rom: Rom,
    code: CodeWindow,
    state: State,
}

/// All but memory.
#[derive(Clone, Copy, PartialEq)]
struct State {
    cycles: u64,
    master_clocks: u64,
    open_bus: u8,
    fault: Option<Fault>,
    strict: bool,
    fast_rom: bool,
    muldiv: MulDiv,
    /// `$2181-$2183`: where the work RAM port points. The fourth byte is padding.
    port_address: [u8; 4],
    joypads: [u8; 8],
}

impl Snes {
    pub fn new(cartridge: Option<&Cartridge>) -> Self {
        let zeros = Pages::new();
        Self {
            work_ram: zeros.clone(),
            save_ram: Rc::new(zeros),
            rom: Rom::new(cartridge),
            code: CodeWindow::new(),
            state: State {
                cycles: 0,
                master_clocks: 0,
                open_bus: 0,
                fault: None,
                strict: false,
                fast_rom: false,
                muldiv: MulDiv::POWER_ON,
                port_address: [0; 4],
                joypads: [0; 8],
            },
        }
    }

    #[cfg(feature = "full")]
    pub fn restore(&mut self, saved: &Self) {
        self.work_ram.restore(&saved.work_ram);
        self.save_ram = saved.save_ram.clone();
        self.rom = saved.rom.clone();
        self.code.close();
        self.state = saved.state;
    }

    #[cfg(feature = "full")]
    pub fn set_strict(&mut self, strict: bool) {
        self.state.strict = strict;
    }

    fn fault_if_strict(&mut self, fault: Fault) {
        if self.state.strict {
            self.state.fault.get_or_insert(fault);
        }
    }

    fn set_fast_rom(&mut self, fast: bool) {
        self.state.fast_rom = fast;
        self.code.close();
    }

    fn place(&self, address: u32) -> Place {
        map::place(address, self.rom.cartridge())
    }

    #[cfg_attr(specialised, inline(always))]
    fn tick(&mut self, clocks: u8) {
        self.state.cycles += 1;
        self.state.master_clocks += u64::from(clocks);
    }

    #[cold]
    fn fetch_by_map(&mut self, address: u32) -> u8 {
        let place = self.place(address);
        if let Place::Rom(offset) = place {
            self.code.open(address, &self.rom, offset);
            self.code.clocks = map::clocks(address, self.state.fast_rom);
            if self.code.get(address).is_none() {
                self.state.fault.get_or_insert(Fault::MissingCode(address));
                return NOP;
            }
        }
        self.read_by_map(address)
    }

    #[inline(never)]
    fn read_by_map(&mut self, address: u32) -> u8 {
        let place = self.place(address);
        let value = self.value_at(place).unwrap_or_else(|| {
            self.state.fault.get_or_insert(match place {
                Place::Hardware => Fault::Hardware(address),
                _ => Fault::MissingData(address),
            });
            0
        });
        match place {
            Place::Register(WORK_RAM_PORT) => _ = self.advance_port(),
            Place::Open => self.fault_if_strict(Fault::OpenBus(address)),
            _ => {}
        }
        // These registers are inside the CPU's own chip, so reading them leaves the bus alone.
        if !matches!(place, Place::Register(0x4000..)) {
            self.state.open_bus = value;
        }
        self.tick(map::clocks(address, self.state.fast_rom));
        value
    }

    #[inline(never)]
    fn write_by_map(&mut self, address: u32, value: u8) {
        match self.place(address) {
            Place::Hardware => _ = self.state.fault.get_or_insert(Fault::Hardware(address)),
            Place::Rom(_) if self.rom.cartridge().is_some() || !map::may_be_save_ram(address) => {
                self.fault_if_strict(Fault::RomWrite(address));
            }
            Place::Open => self.fault_if_strict(Fault::OpenBus(address)),
            Place::Register(0x4214..) => {}
            _ => self.poke(address, value),
        }
        self.tick(map::clocks(address, self.state.fast_rom));
    }

    fn value_at(&self, place: Place) -> Option<u8> {
        match place {
            Place::WorkRam(offset) => Some(self.work_ram.get(offset)),
            Place::SaveRam(offset) => Some(self.save_ram.get(offset)),
            Place::Rom(offset) => self.rom.get(offset),
            Place::Register(register) => Some(self.register(register)),
            Place::Hardware => None,
            Place::Open => Some(self.state.open_bus),
        }
    }

    fn register(&self, register: u16) -> u8 {
        let state = &self.state;
        let byte = |word: u16| word.to_le_bytes()[usize::from(register & 1)];
        match register {
            WORK_RAM_PORT => self.work_ram.get(u32::from_le_bytes(state.port_address)),
            0x4214 | 0x4215 => byte(state.muldiv.at(state.cycles).quotient),
            0x4216 | 0x4217 => byte(state.muldiv.at(state.cycles).product),
            0x4218..=0x421F => state.joypads[usize::from(register & 7)],
            _ => state.open_bus,
        }
    }

    fn set_register(&mut self, register: u16, value: u8) {
        let state = &mut self.state;
        match register {
            WORK_RAM_PORT => {
                let offset = self.advance_port();
                self.work_ram.set(offset, value);
            }
            0x2181..=0x2183 => state.port_address[usize::from(register - 0x2181)] = value,
            0x4202 => state.muldiv.factor = value,
            0x4203 => state.muldiv.multiply(value, state.cycles),
            0x4204 | 0x4205 => state.muldiv.dividend[usize::from(register & 1)] = value,
            0x4206 => state.muldiv.divide(value, state.cycles),
            0x420D => self.set_fast_rom(value & 1 != 0),
            0x4218..=0x421F => state.joypads[usize::from(register & 7)] = value,
            _ => {}
        }
    }

    /// Moves the work RAM port on, and returns where it was.
    fn advance_port(&mut self) -> u32 {
        let offset = u32::from_le_bytes(self.state.port_address) & 0x1_FFFF;
        self.state.port_address = (offset + 1).to_le_bytes();
        offset
    }
}

impl Bus for Snes {
    #[cfg_attr(specialised, inline(always))]
    fn fetch(&mut self, address: u32) -> u8 {
        let Some(value) = self.code.get(address) else {
            return self.fetch_by_map(address);
        };
        self.tick(self.code.clocks);
        self.state.open_bus = value;
        value
    }

    #[cfg_attr(specialised, inline(always))]
    fn read(&mut self, address: u32) -> u8 {
        let Some(offset) = map::work_ram_offset(address) else {
            return self.read_by_map(address);
        };
        self.tick(SLOW);
        self.state.open_bus = self.work_ram.get(offset);
        self.state.open_bus
    }

    fn dummy_read(&mut self, address: u32) {
        let fault = self.state.fault;
        self.read_by_map(address);
        self.state.fault = fault;
    }

    #[cfg_attr(specialised, inline(always))]
    fn write(&mut self, address: u32, value: u8) {
        self.state.open_bus = value;
        let Some(offset) = map::work_ram_offset(address) else {
            return self.write_by_map(address, value);
        };
        self.tick(SLOW);
        self.work_ram.set(offset, value);
    }

    #[cfg_attr(specialised, inline(always))]
    fn idle(&mut self) {
        self.tick(FAST);
    }

    fn peek(&self, address: u32) -> u8 {
        self.value_at(self.place(address)).unwrap_or(0)
    }
}

impl Board for Snes {
    fn poke(&mut self, address: u32, value: u8) {
        match self.place(address) {
            Place::WorkRam(offset) => self.work_ram.set(offset, value),
            Place::SaveRam(offset) => Rc::make_mut(&mut self.save_ram).set(offset, value),
            Place::Rom(offset) => {
                self.rom.set(offset, value);
                self.code.close();
            }
            Place::Register(register) => self.set_register(register, value),
            Place::Hardware | Place::Open => {}
        }
    }

    fn region(&self, address: u32) -> Region {
        match self.place(address) {
            Place::WorkRam(_) | Place::SaveRam(_) => Region::Ram,
            Place::Rom(offset) => self.rom.region(offset),
            Place::Register(_) => Region::Register,
            Place::Hardware => Region::Hardware,
            Place::Open => Region::Open,
        }
    }

    fn canonical(&self, address: u32) -> u32 {
        map::canonical(address, self.rom.cartridge())
    }

    fn cycles(&self) -> u64 {
        self.state.cycles
    }

    fn master_clocks(&self) -> u64 {
        self.state.master_clocks
    }

    fn fault(&self) -> Option<Fault> {
        self.state.fault
    }

    fn take_fault(&mut self) -> Option<Fault> {
        self.state.fault.take()
    }
}
