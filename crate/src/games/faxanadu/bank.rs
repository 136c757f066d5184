//! Bank 14 of the cartridge, as far as the interpreter reads it: scripts and the random table.

use std::ops::Range;

use super::ram::SHOT;
use crate::random::Random;

pub const START: u16 = 0x8000;
pub const END: u16 = 0xC000;
pub const RANDOM_TABLE: u16 = 0x8000;
/// A pointer for each entity.
pub const SCRIPT_TABLE: u16 = 0xAD2D;
pub const ENTITIES: u8 = 101;
/// Where the game keeps its own scripts.
pub const GAME_SCRIPTS: Range<u16> = 0xADF7..0xB273;
/// Unused in the game, so a script fits here without disturbing anything.
pub const FREE_SPACE: Range<u16> = 0xBDB5..END;

/// Sub-rule $1B with no time limit, then the end marker.
const SHOT_SCRIPT: [u8; 4] = [0x00, 0x1B, 0x00, 0xFF];

#[derive(Clone, Debug)]
pub struct Bank {
    bytes: Vec<u8>,
    /// What has been written over the cartridge's bytes, or in their place.
    patches: Vec<Range<u16>>,
    /// The addresses that the script under study may use.
    pub script: Range<u16>,
}

impl Bank {
    /// The game's random table is 256 bytes of its own code, so seeded bytes stand in for it.
    pub fn stand_in(seed: u32) -> Self {
        let mut random = Random::new(seed);
        let mut bank = Self::from_bytes(&[]);
        bank.write(RANDOM_TABLE, &[(); 256].map(|()| random.byte()));
        bank.write_shot_script(RANDOM_TABLE + 256);
        bank
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut bytes = bytes.to_vec();
        bytes.resize(usize::from(END - START), 0xFF);
        Self {
            bytes,
            patches: Vec::new(),
            script: START..END,
        }
    }

    /// The bytes from `address` to the end of the bank; none if it lies outside.
    pub fn tail(&self, address: u16) -> &[u8] {
        let offset = usize::from(address.wrapping_sub(START));
        self.bytes.get(offset..).unwrap_or_default()
    }

    pub fn byte(&self, address: u16) -> Option<u8> {
        self.tail(address).first().copied()
    }

    /// Whatever would lie outside the bank is dropped.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let length = bytes.len().min(self.tail(address).len());
        if length > 0 {
            let offset = usize::from(address - START);
            self.bytes[offset..offset + length].copy_from_slice(&bytes[..length]);
            self.patches.push(address..address + length as u16);
        }
    }

    /// Writes the script under study.
    pub fn write_script(&mut self, address: u16, bytes: &[u8]) {
        self.write(address, bytes);
        self.script = address..address + bytes.len().min(self.tail(address).len()) as u16;
    }

    pub fn write_shot_script(&mut self, address: u16) {
        self.write(address, &SHOT_SCRIPT);
        self.set_script_of(SHOT, address);
    }

    pub fn script_of(&self, entity: u8) -> u16 {
        let pointer = self.tail(SCRIPT_TABLE + 2 * u16::from(entity));
        u16::from_le_bytes([pointer[0], pointer[1]])
    }

    pub fn set_script_of(&mut self, entity: u8, address: u16) {
        self.write(SCRIPT_TABLE + 2 * u16::from(entity), &address.to_le_bytes());
    }

    pub fn random(&self, index: u8) -> u8 {
        self.tail(RANDOM_TABLE)[usize::from(index)]
    }

    pub fn patches(&self) -> impl Iterator<Item = (u16, &[u8])> {
        let bytes = |patch: &Range<u16>| (patch.start, &self.tail(patch.start)[..patch.len()]);
        self.patches.iter().map(bytes)
    }
}
