//! Cartridge space: a file's bytes, if there is a file, under whatever this machine loaded.

use std::rc::Rc;

use super::Region;
use super::cartridge::Cartridge;
use super::pages::PAGE_SIZE;

/// Each cell is a byte, or `MISSING`.
pub type RomPage = [u16; PAGE_SIZE];
pub const MISSING: u16 = 0x100;

#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    cartridge: Option<Cartridge>,
    /// The pages that were written to, sorted by number.
    overlay: Rc<Vec<(usize, Rc<RomPage>)>>,
}

impl Rom {
    pub fn new(cartridge: Option<&Cartridge>) -> Self {
        Self {
            cartridge: cartridge.cloned(),
            overlay: Rc::default(),
        }
    }

    pub fn cartridge(&self) -> Option<&Cartridge> {
        self.cartridge.as_ref()
    }

    pub fn get(&self, offset: u32) -> Option<u8> {
        self.page(offset)?[offset as usize % PAGE_SIZE]
            .try_into()
            .ok()
    }

    pub fn region(&self, offset: u32) -> Region {
        self.get(offset).map_or(Region::Missing, |_| Region::Rom)
    }

    pub fn set(&mut self, offset: u32, value: u8) {
        let number = offset as usize / PAGE_SIZE;
        let index = self.find(number).unwrap_or_else(|index| {
            let page = self
                .page(offset)
                .cloned()
                .unwrap_or_else(|| Rc::new([MISSING; PAGE_SIZE]));
            Rc::make_mut(&mut self.overlay).insert(index, (number, page));
            index
        });
        let (_, page) = &mut Rc::make_mut(&mut self.overlay)[index];
        Rc::make_mut(page)[offset as usize % PAGE_SIZE] = value.into();
    }

    fn page(&self, offset: u32) -> Option<&Rc<RomPage>> {
        let number = offset as usize / PAGE_SIZE;
        match self.find(number) {
            Ok(index) => Some(&self.overlay[index].1),
            Err(_) => self.cartridge()?.page(number),
        }
    }

    fn find(&self, number: usize) -> Result<usize, usize> {
        self.overlay
            .binary_search_by_key(&number, |(number, _)| *number)
    }
}

/// The ROM page that the CPU is running in, kept at hand so that most fetches skip the memory map.
/// Its owner closes it whenever the map or the ROM changes.
#[derive(Clone)]
pub struct CodeWindow {
    start: u32,
    cells: Rc<RomPage>,
    /// Master clocks per fetch, for a console on which that varies.
    pub clocks: u8,
}

impl CodeWindow {
    /// Beyond any address.
    const CLOSED: u32 = 1 << 31;

    pub fn new() -> Self {
        Self {
            start: Self::CLOSED,
            cells: Rc::new([MISSING; PAGE_SIZE]),
            clocks: 0,
        }
    }

    #[cfg_attr(specialised, inline(always))]
    pub fn get(&self, address: u32) -> Option<u8> {
        let cell = self.cells.get(address.wrapping_sub(self.start) as usize)?;
        (*cell).try_into().ok()
    }

    /// Shows the page in which `address` is mapped to `offset` of `rom`.
    pub fn open(&mut self, address: u32, rom: &Rom, offset: u32) {
        match rom.page(offset) {
            Some(page) => {
                self.start = address - address % PAGE_SIZE as u32;
                self.cells = page.clone();
            }
            None => self.close(),
        }
    }

    pub fn close(&mut self) {
        self.start = Self::CLOSED;
    }
}

/// A cache is no part of a machine's state.
impl PartialEq for CodeWindow {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
