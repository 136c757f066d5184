//! One screen's map, and the probes that read it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Direction, Position};
use crate::{Error, Result};

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 22;
/// The screen row at which the map starts, below the status display.
pub const MAP_TOP: u8 = 64;

/// An 8 by 8 piece of the map. Of two cells, a probe reports the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Open,
    Stairs,
    Solid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Walk")]
pub enum Area {
    #[default]
    Overworld,
    Dungeon,
}

/// The coordinates at which walking each way stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub left: u8,
    pub right: u8,
    pub top: u8,
    pub bottom: u8,
}

impl Bounds {
    /// Outdoors, Link leaves the screen here.
    pub const SCREEN: Self = Self {
        left: 0,
        right: 240,
        top: 61,
        bottom: 221,
    };
    /// Outdoors, monsters keep a tile away from the rim.
    pub const MONSTERS: Self = Self {
        left: 16,
        right: 224,
        top: 77,
        bottom: 205,
    };
    pub const DUNGEON: Self = Self {
        left: 32,
        right: 208,
        top: 93,
        bottom: 189,
    };

    pub fn contains(self, at: Position) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    pub fn stops(self, at: Position, heading: Direction) -> bool {
        match heading {
            Direction::Right => at.x >= self.right,
            Direction::Left => at.x <= self.left,
            Direction::Down => at.y >= self.bottom,
            Direction::Up => at.y <= self.top,
        }
    }
}

/// A pixel that was looked at, and what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub at: Position,
    pub cell: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub area: Area,
    pub cells: [[Cell; COLUMNS]; ROWS],
}

impl Room {
    pub fn filled(area: Area, cell: Cell) -> Self {
        Self {
            area,
            cells: [[cell; COLUMNS]; ROWS],
        }
    }

    /// Reads 22 rows of 32 characters: `.` open, `s` stairs and `#` solid.
    pub fn from_rows(area: Area, rows: &[impl AsRef<str>]) -> Result<Self> {
        let cell = |character| match character {
            '.' => Some(Cell::Open),
            's' => Some(Cell::Stairs),
            '#' => Some(Cell::Solid),
            _ => None,
        };
        let row = |text: &str| -> Option<[Cell; COLUMNS]> {
            let cells: Vec<_> = text.chars().map(cell).collect::<Option<_>>()?;
            cells.try_into().ok()
        };
        let rows: Option<Vec<_>> = rows.iter().map(|text| row(text.as_ref())).collect();
        let cells = rows
            .and_then(|rows| rows.try_into().ok())
            .ok_or_else(|| Error::bad_setup("map", "22 rows of 32 characters, each ., s or #"))?;
        Ok(Self { area, cells })
    }

    /// The cell under a screen pixel. Everything off the map is solid.
    pub fn cell_at(&self, pixel: Position) -> Cell {
        let row = self
            .cells
            .get(usize::from(pixel.y.wrapping_sub(MAP_TOP) / 8));
        row.map_or(Cell::Solid, |row| row[usize::from(pixel.x / 8)])
    }

    /// The two pixels ahead of the feet of someone at `from`, which sideways are the same one.
    /// `reach` is how far it looks up and left: 8 pixels for Link, 16 for a monster.
    pub fn probe(&self, from: Position, heading: Direction, reach: i8) -> [Probe; 2] {
        let first = from.offset(match heading {
            Direction::Up => (0, 11 - reach),
            Direction::Down if from.y < 210 => (0, 19),
            Direction::Left if from.x >= 16 => (-reach, 11),
            Direction::Right if from.x < 240 => (16, 11),
            // At the screen's rim the game looks under the feet instead.
            _ => (0, 11),
        });
        let second = first.offset((if heading.is_vertical() { 8 } else { 0 }, 0));
        [first, second].map(|at| Probe {
            at,
            cell: self.cell_at(at),
        })
    }
}

/// What a probe reports.
pub fn worse([first, second]: [Probe; 2]) -> Cell {
    first.cell.max(second.cell)
}
