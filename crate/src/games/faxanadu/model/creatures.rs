//! Sub-rules written for one kind of sprite. They take no operands and never finish, and most use
//! the phase as a state of their own.

use super::Sprite;
use super::movement::triangle;
use crate::games::faxanadu::ram::*;
use crate::games::faxanadu::room::{SpriteBlock, cell};

impl Sprite<'_> {
    /// Counts `B` up, and turns between up and down every `frames` frames.
    fn bob(&mut self, frames: u8) {
        if self.add(B, 1).is_multiple_of(frames) {
            self.flip(DOWN);
        }
    }

    fn distance_y(&self) -> u8 {
        self[Y].abs_diff(self.ram[PLAYER_Y])
    }

    /// A dropped coin, which lasts 256 frames.
    pub(super) fn bounce_and_expire(&mut self) {
        if self.starts() {
            (self[PHASE], self[MODE], self[FLAGS]) = (0, 0, DOWN | STARTED);
        }
        if self.add(MODE, 1) == 0 {
            self.remove();
        } else if self[PHASE] != 0 {
            self.move_y(triangle(self[B], 3) << 4);
            self.bob(32);
        } else if self.move_y(1024) {
            (self[PHASE], self[B]) = (1, 32);
            self.set(DOWN, false);
        }
    }

    /// Climbs a ladder, until a weapon sets the top bit of its phase and it takes to walking.
    pub(super) fn necron_aides(&mut self) {
        if self.starts() {
            (self[A], self[B]) = (0, 0);
        }
        let clock = self.ram[FRAME_COUNTER];
        if self[PHASE] < 128 {
            let ahead = self[Y].wrapping_add_signed(if self.is(DOWN) { 32 } else { -1 });
            if self.ram.block(cell(self[X], ahead)) != SpriteBlock::Ladder {
                self.flip(DOWN);
            }
            if matches!(clock, 23 | 117) {
                self.flip(DOWN);
            }
            self.step_y(32 << (clock / 4 % 4));
        } else if !self.gravity() {
            if matches!(clock, 38 | 72 | 147) {
                self.flip(RIGHT);
            }
            self.move_x(256);
        }
    }

    pub(super) fn bihoruda(&mut self) {
        if self.starts() {
            (self[A], self[B]) = (0, 64);
        }
        self.bounce_x(triangle(self[A], 2) << 3);
        self.bounce_y(triangle(self[B], 2) << 3);
        self.add(A, 1);
        self.add(B, 1);
    }

    /// Bobs along for a second, then chases.
    pub(super) fn lilith(&mut self) {
        if self.starts() {
            (self[A], self[B], self[PHASE], self[MODE]) = (0, 0, 0, 60);
            self.set(DOWN, true);
            self.choose(RIGHT);
        }
        if self[PHASE] == 0 {
            self.move_x(256);
            self.step_y(triangle(self[B], 5) << 5);
            self.bob(16);
            if self.add(MODE, -1) == 0 {
                (self[PHASE], self[A], self[B]) = (1, 0, 0);
                self.face_x();
                self.face_y();
            }
            return;
        }
        self.fly_x(triangle(self[A], 3) << 4);
        if self.add(A, 1).is_multiple_of(64) {
            self.face_x();
        }
        // The test is the wrong way round for a timer, so it aims on every frame.
        if self.add(B, 1) != 39 {
            self[B] = 0;
            self.face_y();
        }
        self.fly_y(256);
    }

    pub(super) fn yuinaru(&mut self) {
        if self.starts() {
            (self[A], self[B]) = (0, 128);
        }
        self.fly_x(triangle(self[A], 1) << 3);
        self.fly_y(triangle(self[B], 2) << 3);
        self.add(A, 1);
        self.add(B, 1);
    }

    /// Rises, dives at the player, hovers.
    pub(super) fn giant_bees(&mut self) {
        if self.starts() {
            self[PHASE] = 0;
        }
        match self[PHASE] {
            0 => {
                self.fly_y(1024);
                if self[Y] < 32 {
                    (self[PHASE], self[A], self[B]) = (1, 255, 255);
                    self.face_x();
                    self.face_y();
                }
            }
            1 if self[B] == 0 || self.distance_y() < 8 => {
                (self[PHASE], self[A], self[B]) = (2, 64, 0);
            }
            1 => {
                self.fly_x(256);
                self.fly_y(u16::from(self[B]) * 4);
                self[B] = self[B].saturating_sub(4);
            }
            _ => {
                self.face_x();
                self.fly_x(192);
                self.fly_y(triangle(self[B], 4) << 4);
                self.bob(16);
                if self[B].is_multiple_of(128) {
                    self[PHASE] = 0;
                    self.set(DOWN, false);
                }
            }
        }
    }

    /// Bobs, while drifting to the player's height.
    pub(super) fn naga(&mut self) {
        if self.starts() {
            (self[B], self[PHASE]) = (0, 0);
        }
        self.face_x();
        self.move_y(triangle(self[B], 4) << 5);
        self.bob(32);
        if self.distance_y() >= 16 {
            let down = self.is(DOWN);
            self.face_y();
            self.move_y(192);
            self.set(DOWN, down);
        }
    }

    /// Speeds up, dashes, slows down.
    pub(super) fn yareeka(&mut self) {
        if self.starts() {
            (self[A], self[PHASE]) = (0, 0);
        }
        if self[PHASE] == 1 {
            self.bounce_x(512);
            if self.add(A, -1) == 0 {
                (self[PHASE], self[A]) = (2, 64);
            }
            return;
        }
        self.bounce_x(triangle(self[A], 2) << 3);
        match (self[PHASE], self.add(A, 1)) {
            (2, 128..) => (self[PHASE], self[A]) = (0, 0),
            (2, _) | (_, ..64) => {}
            _ => {
                self.add(PHASE, 1);
                self[A] = 64;
            }
        }
    }

    pub(super) fn buzz(&mut self) {
        const SPEEDS: [u16; 8] = [512, 256, 128, 64, 0, 64, 128, 256];
        if self.starts() {
            (self[A], self[PHASE]) = (0, 0);
        }
        self.bounce_x(512);
        self.bounce_y(SPEEDS[usize::from(self[A] / 8 % 8)]);
        self.add(A, 1);
    }
}
