//! The MMC1 mapper, as far as it concerns the CPU.

pub const BANK_SIZE: u32 = 0x4000;
/// Control bits 2 and 3: the last bank is fixed at `$C000`.
const FIX_LAST_BANK: u8 = 0x0C;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mmc1 {
    control: u8,
    /// Bits 0-3 choose a bank; bit 4 turns the cartridge's RAM off.
    program: u8,
    /// On a 512 KiB board, bit 4 of this character register chooses a half of the ROM.
    character: u8,
    collected: u8,
    bits_collected: u8,
    last_write: Option<u64>,
}

impl Mmc1 {
    pub const POWER_ON: Self = Self {
        control: FIX_LAST_BANK,
        program: 0,
        character: 0,
        collected: 0,
        bits_collected: 0,
        last_write: None,
    };

    /// The state that a game's start-up code leaves, with `bank` at `$8000`.
    pub fn with_bank(bank: u8) -> Self {
        Self {
            program: bank & 0x0F,
            character: bank & 0x10,
            ..Self::POWER_ON
        }
    }

    /// Takes one bit; the fifth sets the register that its address chooses.
    pub fn write(&mut self, address: u32, value: u8, cycle: u64) {
        let follows_a_write = self
            .last_write
            .replace(cycle)
            .is_some_and(|last| last + 1 == cycle);
        if value & 0x80 != 0 {
            self.control |= FIX_LAST_BANK;
            (self.collected, self.bits_collected) = (0, 0);
        } else if !follows_a_write {
            self.collected |= (value & 1) << self.bits_collected;
            self.bits_collected += 1;
        }
        if self.bits_collected == 5 {
            match address {
                ..0xA000 => self.control = self.collected,
                0xA000..0xC000 => self.character = self.collected,
                0xC000..0xE000 => {}
                _ => self.program = self.collected,
            }
            (self.collected, self.bits_collected) = (0, 0);
        }
    }

    pub fn ram_enabled(&self) -> bool {
        self.program & 0x10 == 0
    }

    /// Where `address` is in a ROM of `size` bytes.
    pub fn rom_offset(&self, address: u32, size: u32) -> u32 {
        let chosen = u32::from(self.program & 0x0F);
        let upper = address >= 0xC000;
        let bank = match (self.control >> 2 & 3, upper) {
            (0 | 1, _) => chosen & !1 | u32::from(upper),
            (2, false) => 0,
            (3, true) => size.div_ceil(BANK_SIZE).min(16) - 1,
            _ => chosen,
        };
        let half = if size > 16 * BANK_SIZE {
            self.character & 0x10
        } else {
            0
        };
        ((bank + u32::from(half)) * BANK_SIZE + address % BANK_SIZE) % size
    }
}
