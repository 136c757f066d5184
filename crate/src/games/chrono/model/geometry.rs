//! Directions, steps, distances and boxes. A direction is in 256ths of a turn, clockwise from right.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Tables;

pub const QUARTER_TURN: u8 = 0x40;
pub const HALF_TURN: u8 = 0x80;
/// The scale of a whole step.
pub const FULL_STEP: u8 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct BattlePoint {
    pub x: u8,
    pub y: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleStep {
    pub x: i8,
    pub y: i8,
}

impl BattlePoint {
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    #[must_use]
    pub fn plus(self, step: BattleStep) -> Self {
        Self::new(
            self.x.wrapping_add_signed(step.x),
            self.y.wrapping_add_signed(step.y),
        )
    }

    /// The sum wraps at 16 bits, so points 200 and 160 apart count as 8 apart.
    pub fn distance_squared(self, other: Self) -> u16 {
        let square = |a: u8, b: u8| u16::from(a.abs_diff(b)).pow(2);
        square(self.x, other.x).wrapping_add(square(self.y, other.y))
    }
}

/// How a direction was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleAim {
    pub source: BattlePoint,
    pub target: BattlePoint,
    pub dx: i16,
    pub dy: i16,
    /// The angle table's cell, and the entry there.
    pub row: u8,
    pub column: u8,
    pub base: u8,
    /// The quadrant. A target level with the source counts as left, or as up.
    pub right: bool,
    pub down: bool,
    pub direction: u8,
}

impl Tables {
    pub fn aim(&self, source: BattlePoint, target: BattlePoint) -> BattleAim {
        let row = target.y.abs_diff(source.y) >> 3;
        let column = target.x.abs_diff(source.x) >> 3;
        let base = self.angle[usize::from(row) * 32 + usize::from(column)];
        let (right, down) = (target.x > source.x, target.y > source.y);
        BattleAim {
            source,
            target,
            dx: i16::from(target.x) - i16::from(source.x),
            dy: i16::from(target.y) - i16::from(source.y),
            row,
            column,
            base,
            right,
            down,
            direction: match (right, down) {
                (true, true) => base,
                (true, false) => base.wrapping_neg(),
                (false, true) => HALF_TURN.wrapping_sub(base),
                (false, false) => HALF_TURN.wrapping_add(base),
            },
        }
    }

    /// The sine in 256ths. It never reaches 256.
    pub fn signed_sine(&self, direction: u8) -> i32 {
        let magnitude = i32::from(self.sine[usize::from(direction) * 4]);
        if direction < HALF_TURN {
            magnitude
        } else {
            -magnitude
        }
    }

    /// `scale` times the sine, rounded towards minus infinity and kept as a byte.
    pub fn along(&self, direction: u8, scale: u8) -> i8 {
        ((self.signed_sine(direction) * i32::from(scale)) >> 8) as i8
    }

    pub fn offset(&self, direction: u8, scale: u8) -> BattleStep {
        BattleStep {
            x: self.along(direction.wrapping_add(QUARTER_TURN), scale),
            y: self.along(direction, scale),
        }
    }

    pub fn facing_of(&self, direction: u8) -> u8 {
        self.facing[usize::from(direction)]
    }
}

/// All four edges belong to the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleBox {
    pub left: u8,
    pub top: u8,
    pub right: u8,
    pub bottom: u8,
}

impl BattleBox {
    /// How far a box reaches below its point, unless the battle has flat boxes.
    pub const DEPTH: u8 = 8;

    /// Three edges stop at the screen's; the bottom wraps round to the top instead.
    pub fn around(point: BattlePoint, half_width: u8, height: u8, flat: bool) -> Self {
        Self {
            left: point.x.saturating_sub(half_width),
            top: point.y.saturating_sub(height),
            right: point.x.saturating_add(half_width),
            bottom: point.y.wrapping_add(if flat { 0 } else { Self::DEPTH }),
        }
    }

    /// Whether the boxes overlap across, and whether they overlap down.
    pub fn overlaps(self, other: Self) -> (bool, bool) {
        let meet = |start: u8, end: u8, other_start: u8, other_end: u8| {
            if start >= other_start {
                start <= other_end
            } else {
                end >= other_start
            }
        };
        (
            meet(self.left, self.right, other.left, other.right),
            meet(self.top, self.bottom, other.top, other.bottom),
        )
    }

    pub fn touches(self, other: Self) -> bool {
        self.overlaps(other) == (true, true)
    }
}
