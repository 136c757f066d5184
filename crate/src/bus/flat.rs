//! RAM at every address, with no mirrors and no hardware.

use std::rc::Rc;

use super::pages::{Pages, own, restore_each};
use super::{Board, Bus, Fault, Region};

/// `BANKS` times 64 KiB. Untouched banks and pages take no memory.
#[derive(Clone, PartialEq, Eq)]
pub struct FlatRam<const BANKS: usize> {
    banks: [Rc<Pages<64>>; BANKS],
    cycles: u64,
}

impl<const BANKS: usize> FlatRam<BANKS> {
    pub fn new() -> Self {
        let zeros = Rc::new(Pages::new());
        Self {
            banks: std::array::from_fn(|_| zeros.clone()),
            cycles: 0,
        }
    }

    pub fn restore(&mut self, saved: &Self) {
        restore_each(&mut self.banks, &saved.banks, Pages::restore);
        self.cycles = saved.cycles;
    }
}

impl<const BANKS: usize> Bus for FlatRam<BANKS> {
    #[cfg_attr(specialised, inline(always))]
    fn fetch(&mut self, address: u32) -> u8 {
        self.read(address)
    }

    #[cfg_attr(specialised, inline(always))]
    fn read(&mut self, address: u32) -> u8 {
        self.cycles += 1;
        self.peek(address)
    }

    #[cfg_attr(specialised, inline(always))]
    fn dummy_read(&mut self, _address: u32) {
        self.cycles += 1;
    }

    #[cfg_attr(specialised, inline(always))]
    fn write(&mut self, address: u32, value: u8) {
        self.cycles += 1;
        self.poke(address, value);
    }

    #[cfg_attr(specialised, inline(always))]
    fn idle(&mut self) {
        self.cycles += 1;
    }

    #[cfg_attr(specialised, inline(always))]
    fn peek(&self, address: u32) -> u8 {
        self.banks[(address >> 16) as usize % BANKS].get(address)
    }
}

impl<const BANKS: usize> Board for FlatRam<BANKS> {
    #[cfg_attr(specialised, inline(always))]
    fn poke(&mut self, address: u32, value: u8) {
        own(&mut self.banks[(address >> 16) as usize % BANKS], |bank| {
            bank.set(address, value)
        });
    }

    fn region(&self, _address: u32) -> Region {
        Region::Ram
    }

    fn canonical(&self, address: u32) -> u32 {
        address
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn master_clocks(&self) -> u64 {
        0
    }

    fn fault(&self) -> Option<Fault> {
        None
    }

    fn take_fault(&mut self) -> Option<Fault> {
        None
    }
}
