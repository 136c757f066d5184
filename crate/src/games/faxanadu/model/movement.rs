//! Moving a sprite among blocks. Speeds are in 1/256 pixel per frame.

use super::Sprite;
use crate::games::faxanadu::ram::*;
use crate::games::faxanadu::room::{SpriteBlock, cell};

/// A triangle wave in `time`, which climbs from 0 for `256 >> shift` frames and then comes back.
pub fn triangle(time: u8, shift: u8) -> u16 {
    let (time, period) = (u16::from(time), 256 >> shift);
    match time / period % 2 {
        0 => time % period,
        _ => period - 1 - time % period,
    }
}

impl Sprite<'_> {
    /// Width and height, less one. The size was checked after the last rule.
    fn extents(&self) -> (u8, u8) {
        EXTENTS[usize::from(self[SIZE])]
    }

    /// Whether any cell along one edge is solid. An edge off the grid touches one cell more.
    fn edge_is_solid(&self, first: u8, stride: u8, position: u8, extent: u8) -> bool {
        let cells = 1 + extent / 16 + u8::from(position & 15 != 0);
        (0..cells).any(|n| self.ram.block(first.wrapping_add(n * stride)) == SpriteBlock::Solid)
    }

    fn at_wall(&self) -> bool {
        let (width, height) = self.extents();
        let edge = match self.is(RIGHT) {
            true => self[X].checked_add(width),
            false => Some(self[X]).filter(|&x| x < 241),
        };
        edge.is_none_or(|x| self.edge_is_solid(cell(x, self[Y]), 16, self[Y], height))
    }

    fn at_barrier(&self, down: bool) -> bool {
        let (width, height) = self.extents();
        let y = self[Y].wrapping_add(if down { height } else { 0 });
        y >= 240 || self.edge_is_solid(cell(self[X], y), 1, self[X], width)
    }

    fn step(&mut self, [whole, fraction]: [Field; 2], forward: u8, speed: u16) {
        let position = u16::from_be_bytes([self[whole], self[fraction]]);
        let change = if self.is(forward) {
            speed
        } else {
            speed.wrapping_neg()
        };
        [self[whole], self[fraction]] = position.wrapping_add(change).to_be_bytes();
    }

    fn step_x(&mut self, speed: u16) {
        self.step([X, X_FRACTION], RIGHT, speed);
    }

    pub(super) fn step_y(&mut self, speed: u16) {
        self.step([Y, Y_FRACTION], DOWN, speed);
    }

    /// Backs out to the grid. The fraction stays as it is.
    fn snap(&mut self, whole: Field, forward: u8) {
        self[whole] = (self[whole] & 0xF0).wrapping_add(if self.is(forward) { 0 } else { 16 });
    }

    fn snap_x(&mut self) {
        self.snap(X, RIGHT);
        self.contact.wall = true;
    }

    fn snap_y(&mut self) {
        self.snap(Y, DOWN);
        match self.is(DOWN) {
            true => self.contact.floor = true,
            false => self.contact.ceiling = true,
        }
    }

    /// Gives whether the move was blocked. The test is made even at speed 0.
    pub(super) fn move_x(&mut self, speed: u16) -> bool {
        self.step_x(speed);
        let blocked = self.at_wall();
        if blocked {
            self.snap_x();
        }
        blocked
    }

    pub(super) fn move_y(&mut self, speed: u16) -> bool {
        self.step_y(speed);
        let blocked = self.at_barrier(self.is(DOWN));
        if blocked {
            self.snap_y();
        }
        blocked
    }

    pub(super) fn bounce_x(&mut self, speed: u16) {
        if self.move_x(speed) {
            self.flip(RIGHT);
        }
    }

    pub(super) fn bounce_y(&mut self, speed: u16) {
        if self.move_y(speed) {
            self.flip(DOWN);
        }
    }

    /// Ignores blocks, and gives whether it turned at the edge of the screen.
    pub(super) fn fly_x(&mut self, speed: u16) -> bool {
        self.step_x(speed);
        let blocked = self[X] >= 240;
        if blocked {
            self.snap_x();
            self.flip(RIGHT);
        }
        blocked
    }

    pub(super) fn fly_y(&mut self, speed: u16) {
        self.step_y(speed);
        if self[Y] >= 224 {
            self.snap_y();
            self.flip(DOWN);
        }
    }

    /// Drops 8 pixels, with no acceleration, unless the leading foot is supported.
    /// Gives whether it fell.
    pub(super) fn gravity(&mut self) -> bool {
        // The game takes every sprite to be 16 wide here.
        let foot = self[X].wrapping_add(if self.is(RIGHT) { 15 } else { 0 });
        let below = self[Y].wrapping_add(self.extents().1 + 1);
        let fell = !self.is(FLOATING) && self.ram.block(cell(foot, below)) == SpriteBlock::Open;
        self.set(AIRBORNE, fell);
        if fell {
            self.contact.fell = true;
            if self.add(Y, 8) >= 192 {
                self.remove();
            } else if self.at_barrier(true) {
                self[Y] &= 0xF0;
                self.contact.floor = true;
            }
        }
        fell
    }
}
