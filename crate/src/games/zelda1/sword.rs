//! The sword: a straight thrust of 16 frames.

use std::ops::RangeInclusive;

use super::{Direction, Position};
use crate::scene::Pad;

const HITTING_PHASE: u8 = 2;

/// The sword's offset from Link in phases 1 to 4, facing right, left, down and up.
const OFFSETS: [[(i8, i8); 4]; 4] = [
    [(-8, -11), (0, -11), (1, -14), (-1, -9)],
    [(11, 3), (-11, 3), (1, 13), (-1, -10)],
    [(7, 3), (-7, 3), (1, 9), (-1, -9)],
    [(3, 3), (-3, 3), (1, 5), (-1, -1)],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sword {
    /// The frame of the swing, 1 to 15. Its sixteenth and last frame is like no swing, and is 0.
    pub swing: u8,
    /// 0 put away, 1 raised, 2 out, 3 to 5 coming back.
    pub phase: u8,
    pub position: Position,
    /// Whether the button was down on the previous frame, since holding it does not repeat.
    pub button_was_down: bool,
}

impl Sword {
    /// The swing clock, which runs before Link moves.
    pub fn tick(&mut self, pad: Pad, link: Position, facing: Direction) {
        let pressed = pad.holds(Pad::A) && !self.button_was_down;
        self.button_was_down = pad.holds(Pad::A);
        let clear_of_rim = if facing.is_vertical() {
            (69..=213).contains(&link.y)
        } else {
            (7..=232).contains(&link.x)
        };
        self.swing = match self.swing {
            0 => u8::from(pressed && clear_of_rim),
            15.. => 0,
            swing => swing + 1,
        };
    }

    /// Puts the sword in Link's hand, after he has moved.
    pub fn follow(&mut self, link: Position, facing: Direction) {
        self.phase = match self.swing {
            1..=4 => 1,
            5..=12 => 2,
            13..=15 => self.swing - 10,
            _ => 0,
        };
        self.position = position_in(self.phase, link, facing).unwrap_or(self.position);
    }

    pub fn holds_link_still(self) -> bool {
        (1..=13).contains(&self.swing)
    }

    pub fn is_drawn(self) -> bool {
        (2..=4).contains(&self.phase)
    }

    pub fn can_hit(self) -> bool {
        self.phase == HITTING_PHASE
    }

    pub fn hits(self, facing: Direction, monster: Position) -> bool {
        let (dx, dy) = self.position.to(monster);
        let (across, down) = zone(facing);
        self.can_hit() && across.contains(&dx) && down.contains(&dy)
    }
}

fn position_in(phase: u8, link: Position, facing: Direction) -> Option<Position> {
    let offsets = OFFSETS.get(usize::from(phase.checked_sub(1)?))?;
    Some(link.offset(offsets[facing.index()]))
}

/// The monster positions that are hit, relative to the sword's. The game compares the monster's
/// centre, at (8, 8), with the sword's, and allows under 16 pixels along the blade and 12 across it.
fn zone(facing: Direction) -> (RangeInclusive<i8>, RangeInclusive<i8>) {
    let within = |centre: i8, limit: i8| centre - 8 - (limit - 1)..=centre - 8 + (limit - 1);
    let (along, across) = (within(8, 16), within(6, 12));
    if facing.is_vertical() {
        (across, along)
    } else {
        (along, across)
    }
}

/// The monster positions that a whole thrust hits, in x and y relative to Link's.
pub fn reach(facing: Direction) -> (RangeInclusive<i8>, RangeInclusive<i8>) {
    let link = Position::default();
    let (dx, dy) = link.to(position_in(HITTING_PHASE, link, facing).unwrap_or(link));
    let shifted = |range: RangeInclusive<i8>, by| range.start() + by..=range.end() + by;
    let (across, down) = zone(facing);
    (shifted(across, dx), shifted(down, dy))
}
