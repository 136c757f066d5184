//! Sub-rule $06: the unused monster $12, whose three upper parts sway over a fixed base.

use super::Sprite;
use super::sub_rules::NOT_MODELLED;
use crate::games::faxanadu::ram::*;
use crate::{Error, Result};

/// The game indexes with this too, and so changes $478, a byte of the block properties.
const NO_PART: u16 = 0xFF;
/// Which part moves in each eighth of a swing. Higher parts get more turns.
const RIGHTWARDS: [u16; 8] = [NO_PART, 0, 1, 2, 1, 2, 2, NO_PART];
const LEFTWARDS: [u16; 8] = [NO_PART, 2, 2, 1, 2, 1, 0, NO_PART];
const HEAD: u16 = 2;

impl Sprite<'_> {
    pub(super) fn set_up_parts(&mut self) {
        (self[SIZE], self[A], self[B], self[PHASE]) = (0, 0, 0, 0);
        let (mut y, mut borrow) = (self[Y], false);
        for part in 0..=HEAD {
            // The game sets the carry only once, so a borrow spills into the next part.
            (y, borrow) = y.overflowing_sub(16 + u8::from(borrow));
            self.ram[PART_X + part] = self[X];
            self.ram[PART_Y + part] = y;
        }
    }

    pub(super) fn move_parts(&mut self) -> Result<()> {
        match self[PHASE] {
            128.. => {
                let message =
                    "From phase 128, sub-rule $06 runs a death sequence that is not modelled.";
                return Err(Error::new(NOT_MODELLED, message));
            }
            3 if self[B] != 0 => self.strike(),
            _ => self.sway(),
        }
        Ok(())
    }

    /// Out, rest, back, rest. Nothing ever leaves this state.
    fn strike(&mut self) {
        let stage = self[MODE] % 4;
        let reach = [1, 0, -1, 0][usize::from(stage)];
        self.ram.add(PART_X + HEAD, -reach);
        self.ram.add(PART_Y + HEAD, reach);
        if self.add(A, -1) == 0 {
            self.add(MODE, 1);
            self[A] = if reach == 0 { 8 } else { 60 };
        }
    }

    fn sway(&mut self) {
        self[PHASE] %= 4;
        let eighth = usize::from(self[A] / 8 % 8);
        match self[PHASE] {
            0 | 3 => self.ram.add(PART_X + RIGHTWARDS[eighth], 1),
            _ => self.ram.add(PART_X + LEFTWARDS[eighth], -1),
        };
        if self.add(A, 1) >= 64 {
            self.add(PHASE, 1);
            if self[X].abs_diff(self.ram[PLAYER_X]) < 64 {
                (self[B], self[MODE], self[A]) = (1, 0, 8);
            } else {
                (self[B], self[A]) = (0, 0);
            }
        }
    }
}
