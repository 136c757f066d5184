//! Choosing the sub-rule, and the general-purpose ones.

use super::Sprite;
use super::movement::triangle;
use crate::games::faxanadu::bscript::SUB_RULE_NAMES;
use crate::games::faxanadu::ram::*;
use crate::{Error, Result};

/// The code of the error for a sub-rule that only the game has.
pub const NOT_MODELLED: &str = "not-modelled";

/// By mode: the wave's shift, which sets the time, and the speed's shift, which sets the height.
const HOPS: [(u8, u8); 5] = [(2, 4), (3, 5), (4, 6), (5, 7), (4, 7)];
const WAVES: [(u8, u8); 4] = [(3, 3), (4, 5), (5, 5), (6, 7)];

/// Where a speed is kept, in the order of its operands: the fraction, then whole pixels.
type Speed = [Field; 2];
const WALK: Speed = [A, B];
const ACROSS: Speed = [SPEED_X_FRACTION, SPEED_X];
const UP_OR_DOWN: Speed = [SPEED_Y_FRACTION, SPEED_Y];

impl Sprite<'_> {
    /// The sub-rule runs whatever its finished bit says.
    pub(super) fn run_sub_rule(&mut self) -> Result<()> {
        match self[SUB_RULE] & !FINISHED {
            0x00 => self.walk(false)?,
            0x01 => {
                self.starts();
                self.count_down();
            }
            0x02 => self.bounce_and_expire(),
            0x04 => self.patrol()?,
            0x05 | 0x0B | 0x42.. => {}
            0x06 => self.move_parts()?,
            0x09 => self.hop()?,
            0x11 => self.fly()?,
            0x12 => self.wave()?,
            0x13 => self.rise_and_sink()?,
            0x14 => self.walk(true)?,
            0x15 => {
                self.starts();
                self.gravity();
                self.count_down();
            }
            0x16 => self.necron_aides(),
            0x17 => self.bihoruda(),
            0x18 => self.lilith(),
            0x19 => self.yuinaru(),
            0x1B | 0x1C => self.shot(),
            0x1E => self.finish(),
            0x20 => self.giant_bees(),
            0x21 => self.naga(),
            0x22 => self.yareeka(),
            0x3F => self.buzz(),
            id => {
                let name = SUB_RULE_NAMES[usize::from(id)];
                let message = format!(
                    "Sub-rule ${id:02X} ({name}) is not modelled. Only the game's own code has it."
                );
                return Err(Error::new(NOT_MODELLED, message));
            }
        }
        Ok(())
    }

    /// Whether this is the sub-rule's first frame.
    pub(super) fn starts(&mut self) -> bool {
        let first = !self.is(STARTED);
        self.set(STARTED, true);
        first
    }

    /// Reads operands into `fields`. It is the sub-rule, not rule $00, that moves the pointer on.
    fn read_operands(&mut self, fields: &[Field]) -> Result<()> {
        for &field in fields {
            self[field] = self.byte(0)?;
            self.advance(1);
        }
        Ok(())
    }

    fn speed(&self, speed: Speed) -> u16 {
        u16::from_le_bytes(speed.map(|field| self[field]))
    }

    fn walk(&mut self, floating: bool) -> Result<()> {
        if self.starts() {
            self.read_operands(&WALK)?;
            self.set(FLOATING, floating);
        }
        self.gravity();
        self.move_x(self.speed(WALK));
        self.count_down();
        Ok(())
    }

    /// Starting to fall turns it round, which is all that keeps it on its ledge.
    fn patrol(&mut self) -> Result<()> {
        if self.starts() {
            self.read_operands(&WALK)?;
        }
        if self.gravity() {
            self.flip(RIGHT);
        } else {
            self.bounce_x(self.speed(WALK));
            self.count_down();
        }
        Ok(())
    }

    /// `B` runs along a triangle wave: the speed falls to 0 on the way up and grows on the way down.
    fn hop(&mut self) -> Result<()> {
        let first = self.starts();
        if first {
            self.read_operands(&[SPEED_X_FRACTION, SPEED_X, MODE])?;
        }
        Self::check_range("hop mode", self[MODE], HOPS.len())?;
        let (shift, scale) = HOPS[usize::from(self[MODE])];
        let period = (256_u16 >> shift) as u8;
        if first {
            self[DURATION] = 0;
            self.set(DOWN, false);
            self[B] = period;
        }
        self.move_x(self.speed(ACROSS));
        if self.move_y(triangle(self[B], shift) << scale) && self.is(DOWN) {
            self.finish();
        } else if self.add(B, 1).is_multiple_of(period) {
            if !self.is(DOWN) {
                self.set(DOWN, true);
            } else if self[B] >= 3 * period {
                // A long fall stays at top speed.
                self.add(B, -1);
            }
        }
        Ok(())
    }

    fn fly(&mut self) -> Result<()> {
        if self.starts() {
            self.read_operands(&ACROSS)?;
            self.read_operands(&UP_OR_DOWN)?;
        }
        self.fly_x(self.speed(ACROSS));
        self.fly_y(self.speed(UP_OR_DOWN));
        self.count_down();
        Ok(())
    }

    fn wave(&mut self) -> Result<()> {
        if self.starts() {
            self.read_operands(&[SPEED_X_FRACTION, SPEED_X, MODE])?;
            self.set(DOWN, true);
        }
        Self::check_range("wave mode", self[MODE], WAVES.len())?;
        let (shift, scale) = WAVES[usize::from(self[MODE])];
        self.bounce_x(self.speed(ACROSS));
        self.move_y(triangle(self[B], shift) << scale);
        if u16::from(self.add(B, 1)).is_multiple_of(512 >> shift) {
            self.flip(DOWN);
        } else {
            self.count_down();
        }
        Ok(())
    }

    fn rise_and_sink(&mut self) -> Result<()> {
        if self.starts() {
            self.read_operands(&UP_OR_DOWN)?;
        }
        self.bounce_y(self.speed(UP_OR_DOWN));
        self.count_down();
        Ok(())
    }

    fn shot(&mut self) {
        self.starts();
        if self.fly_x(512) {
            self.remove();
        }
    }
}
