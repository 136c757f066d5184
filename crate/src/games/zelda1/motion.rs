//! Directions, positions and the quarter-steps that everything walks by.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::scene::Pad;

/// Each is its bit on the pad, which is also how the game stores a facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Walk")]
#[repr(u8)]
pub enum Direction {
    Right = Pad::RIGHT,
    Left = Pad::LEFT,
    Down = Pad::DOWN,
    Up = Pad::UP,
}

impl Direction {
    /// Lowest bit first.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    pub fn from_bit(bit: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&way| way as u8 == bit)
    }

    /// The directions held, in the order right, left, down, up.
    pub fn held(pad: Pad) -> impl DoubleEndedIterator<Item = Self> {
        let ways = Self::ALL.into_iter();
        ways.filter(move |&way| pad.holds(way as u8))
    }

    pub fn along(vertical: bool, positive: bool) -> Self {
        Self::ALL[usize::from(vertical) * 2 + usize::from(!positive)]
    }

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        (self as u8).trailing_zeros() as usize
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// 1 for right and down, -1 for left and up.
    pub fn sign(self) -> i8 {
        match self {
            Self::Right | Self::Down => 1,
            Self::Left | Self::Up => -1,
        }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self::along(self.is_vertical(), self.sign() < 0)
    }

    /// An offset of `pixels` this way.
    pub fn by(self, pixels: i8) -> (i8, i8) {
        let signed = pixels * self.sign();
        if self.is_vertical() {
            (0, signed)
        } else {
            (signed, 0)
        }
    }
}

/// Opposite directions, which a real pad cannot send, cancel out.
pub fn without_opposites(pad: Pad) -> Pad {
    let axes = [Pad::LEFT | Pad::RIGHT, Pad::UP | Pad::DOWN].into_iter();
    let clashes: u8 = axes.filter(|&axis| pad.0 & axis == axis).sum();
    Pad(pad.0 & !clashes)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub x: u8,
    pub y: u8,
}

impl Position {
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    #[must_use]
    pub const fn offset(self, (dx, dy): (i8, i8)) -> Self {
        Self::new(
            self.x.wrapping_add_signed(dx),
            self.y.wrapping_add_signed(dy),
        )
    }

    /// The offset that leads to `other`, in signed bytes.
    pub const fn to(self, other: Self) -> (i8, i8) {
        (
            other.x.wrapping_sub(self.x) as i8,
            other.y.wrapping_sub(self.y) as i8,
        )
    }

    /// Pixels past the last of Link's grid lines on one axis. His rows are at y mod 8 = 5.
    pub const fn past_line(self, vertical: bool) -> u8 {
        (if vertical {
            self.y.wrapping_add(3)
        } else {
            self.x
        }) % 8
    }
}

/// What the game keeps for anything that walks a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub position: Position,
    pub facing: Direction,
    /// Signed pixels from a grid point, along the facing axis.
    pub grid_offset: i8,
    /// 256ths of a pixel. Both axes share it, and neither turning nor stopping clears it.
    pub fraction: u8,
}

/// What a frame's quarter-steps came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Travel {
    pub pixels: u8,
    /// A pixel fell due after the next grid point was reached, and was dropped.
    pub lost_pixel: bool,
    /// The offset went through 0 without stopping there, so that grid point's walls went untested.
    pub skipped_grid_point: bool,
}

impl Pose {
    pub const fn on_grid_point(position: Position, facing: Direction) -> Self {
        Self {
            position,
            facing,
            grid_offset: 0,
            fraction: 0,
        }
    }

    /// Link, having walked to `position` along a grid line. Off a grid point he can only face along
    /// that line, so if `facing` is across it he has just left the nearer point.
    pub fn on_grid_line(position: Position, facing: Direction, fraction: u8) -> Self {
        let vertical = position.past_line(true) != 0;
        let past = position.past_line(vertical) as i8;
        let facing = if past == 0 || facing.is_vertical() == vertical {
            facing
        } else {
            Direction::along(vertical, past <= 4)
        };
        let grid_offset = if past == 0 || facing.sign() > 0 {
            past
        } else {
            past - 8
        };
        Self {
            position,
            facing,
            grid_offset,
            fraction,
        }
    }

    /// Four quarter-steps of `speed` 256ths, stopping at an offset of `cell` either way.
    pub(super) fn advance(&mut self, speed: u8, cell: u8) -> Travel {
        let start = self.grid_offset;
        let mut travel = Travel::default();
        for _ in 0..4 {
            let wrapped;
            (self.fraction, wrapped) = if self.facing.sign() > 0 {
                self.fraction.overflowing_add(speed)
            } else {
                self.fraction.overflowing_sub(speed)
            };
            if wrapped && self.grid_offset.unsigned_abs() == cell {
                travel.lost_pixel = true;
            } else if wrapped {
                self.position = self.position.offset(self.facing.by(1));
                self.grid_offset = self.grid_offset.wrapping_add(self.facing.sign());
                travel.pixels += 1;
            }
        }
        travel.skipped_grid_point = start.signum() * self.grid_offset.signum() < 0;
        if self.grid_offset.unsigned_abs() == cell {
            self.grid_offset = 0;
        }
        travel
    }
}
