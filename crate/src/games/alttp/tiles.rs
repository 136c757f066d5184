//! A room of solid and open 8 by 8 tiles.

use std::rc::Rc;

use super::Point;
use crate::{Error, Result};

/// The game's own rooms are this many tiles on a side.
pub const MOST_TILES: usize = 64;

/// Anything that can say whether a pixel is solid.
pub trait Terrain {
    fn is_solid(&self, point: Point) -> bool;
}

impl<F: Fn(Point) -> bool> Terrain for F {
    fn is_solid(&self, point: Point) -> bool {
        self(point)
    }
}

/// Tiles from pixel (0, 0), with everything outside them solid. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    /// One bit a column, set where the tile is open.
    open: Rc<[u64]>,
}

impl Tiles {
    /// Reads rows of `#` (solid) and `.` (open).
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let refusal = || Error::bad_setup("tiles", "at most 64 rows of at most 64 # and . each");
        let read_row = |row: &str| {
            row.chars()
                .enumerate()
                .try_fold(0, |open, (column, tile)| match tile {
                    '#' | '.' if column < MOST_TILES => Ok(open | u64::from(tile == '.') << column),
                    _ => Err(refusal()),
                })
        };
        if rows.len() > MOST_TILES {
            return Err(refusal());
        }
        let open = rows.iter().map(|row| read_row(row.as_ref()));
        Ok(Self {
            open: open.collect::<Result<_>>()?,
        })
    }
}

impl Terrain for Tiles {
    fn is_solid(&self, point: Point) -> bool {
        let row = self.open.get(usize::from(point.y / 8));
        let tile = row.and_then(|row| row.checked_shr((point.x / 8).into()));
        tile.is_none_or(|bits| bits & 1 == 0)
    }
}
