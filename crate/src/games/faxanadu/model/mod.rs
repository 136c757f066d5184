//! The interpreter in readable Rust.
//!
//! Once a frame, each sprite gets a *tick*: main rules run at its pointer until one stops, and
//! then its sub-rule runs once. Rules decide and take no time; sub-rules move.

mod creatures;
mod movement;
mod parts;
mod rules;
mod sub_rules;

use std::ops::{Index, IndexMut, Range};

pub use rules::{MAX_RULES_PER_TICK, distance};
pub use sub_rules::NOT_MODELLED;

use super::bank::{self, Bank};
use super::event::{SpriteContact, SpriteEvent, SpriteState, SpriteStep};
use super::ram::*;
use crate::{Error, Result};

/// Runs one tick of the sprite in `slot`, noting each rule and the sub-rule in `steps`.
/// An error carries the address of the rule at fault.
pub fn tick(ram: &mut Ram, bank: &Bank, slot: u8, steps: &mut Vec<SpriteStep>) -> Result<()> {
    let pointer = ram.pointer(slot);
    ram[CURRENT_SLOT] = slot;
    let bounds = match ram[ENTITY.of(slot)] {
        SHOT => bank::START..bank::END,
        _ => bank.script.clone(),
    };
    let mut sprite = Sprite {
        ram,
        bank,
        bounds,
        slot,
        rule: pointer.wrapping_sub(1),
        contact: SpriteContact::default(),
        steps,
    };
    sprite.set_pointer(pointer);
    sprite
        .tick()
        .map_err(|error| error.at_address(sprite.rule.into()))
}

/// A sprite during its tick. Indexing it with a field gives its own byte.
struct Sprite<'a> {
    ram: &'a mut Ram,
    bank: &'a Bank,
    /// Where its script lies.
    bounds: Range<u16>,
    slot: u8,
    /// The address of the latest rule, or until there is one, of the last byte used before.
    rule: u16,
    contact: SpriteContact,
    steps: &'a mut Vec<SpriteStep>,
}

impl Sprite<'_> {
    fn tick(&mut self) -> Result<()> {
        self.run_rules()?;
        let (x, y) = (self[X], self[Y]);
        self.run_sub_rule()?;
        self.note(SpriteEvent::Ran {
            dx: self[X].wrapping_sub(x) as i8,
            dy: self[Y].wrapping_sub(y) as i8,
            contact: self.contact,
        });
        [self[POINTER_LOW], self[POINTER_HIGH]] = self.pointer().to_le_bytes();
        Ok(())
    }

    fn note(&mut self, event: SpriteEvent) {
        let sprite = SpriteState {
            pointer: self.pointer(),
            ..SpriteState::read(self.ram, self.slot)
        };
        self.steps.push(SpriteStep {
            address: self.rule,
            event,
            sprite,
        });
    }

    fn pointer(&self) -> u16 {
        u16::from_le_bytes([self.ram[RULE_POINTER], self.ram[RULE_POINTER + 1]])
    }

    fn set_pointer(&mut self, pointer: u16) {
        [self.ram[RULE_POINTER], self.ram[RULE_POINTER + 1]] = pointer.to_le_bytes();
    }

    fn advance(&mut self, bytes: u16) {
        self.set_pointer(self.pointer().wrapping_add(bytes));
    }

    /// The script's byte at `offset` from the pointer.
    fn byte(&self, offset: u16) -> Result<u8> {
        let address = self.pointer().wrapping_add(offset);
        let byte = self.bank.byte(address);
        byte.filter(|_| self.bounds.contains(&address)).ok_or_else(|| {
            let message = format!(
                "The rule pointer has left the script, at ${address:04X}. \
                 A script must close with a jump, or with End after a behaviour that never finishes."
            );
            Error::new("pointer-outside-script", message)
        })
    }

    fn word(&self, offset: u16) -> Result<u16> {
        Ok(u16::from_le_bytes([
            self.byte(offset)?,
            self.byte(offset + 1)?,
        ]))
    }

    fn is(&self, flag: u8) -> bool {
        self[FLAGS] & flag != 0
    }

    fn set(&mut self, flag: u8, on: bool) {
        self[FLAGS] = if on {
            self[FLAGS] | flag
        } else {
            self[FLAGS] & !flag
        };
    }

    fn flip(&mut self, flag: u8) {
        self[FLAGS] ^= flag;
    }

    /// Adds `amount`, wrapping, and gives the sum.
    fn add(&mut self, field: Field, amount: i8) -> u8 {
        self.ram.add(field.of(self.slot), amount)
    }

    fn finish(&mut self) {
        self[SUB_RULE] |= FINISHED;
        self.set(STARTED, false);
    }

    /// A duration of 0 never runs out.
    fn count_down(&mut self) {
        if self[DURATION] != 0 && self.add(DURATION, -1) == 0 {
            self.finish();
        }
    }

    fn remove(&mut self) {
        self[ENTITY] = FREE;
    }

    fn face_x(&mut self) {
        if self.ram[PLAYER_X] != self[X] {
            self.set(RIGHT, self.ram[PLAYER_X] > self[X]);
        }
    }

    fn face_y(&mut self) {
        if self.ram[PLAYER_Y] != self[Y] {
            self.set(DOWN, self.ram[PLAYER_Y] > self[Y]);
        }
    }

    /// Sets `flag` by the top bit of a random byte, which holding the A button inverts.
    fn choose(&mut self, flag: u8) -> u8 {
        let random = self.bank.random(self.ram[RANDOM_INDEX]) ^ self.ram[BUTTONS];
        self.ram.add(RANDOM_INDEX, 1);
        self.set(flag, random >= 128);
        random
    }

    /// Fails where the game would read past the end of one of its tables.
    fn check_range(what: &str, value: u8, count: usize) -> Result<()> {
        if usize::from(value) < count {
            return Ok(());
        }
        let last = count - 1;
        let message = format!("There is no {what} {value}: the game has only 0 to {last}.");
        Err(Error::new("bad-operand", message))
    }
}

impl Index<Field> for Sprite<'_> {
    type Output = u8;

    fn index(&self, field: Field) -> &u8 {
        &self.ram[field.of(self.slot)]
    }
}

impl IndexMut<Field> for Sprite<'_> {
    fn index_mut(&mut self, field: Field) -> &mut u8 {
        &mut self.ram[field.of(self.slot)]
    }
}
