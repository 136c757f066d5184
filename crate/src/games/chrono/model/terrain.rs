//! The screen as 16 by 16 cells of 16 pixels.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{BattleBlocker, BattleBox};

const WALL: u8 = 0x40;
const OBSTACLE: u8 = 0x80;
/// A cell as text, by its top two bits.
const SYMBOLS: [u8; 4] = *b".#oX";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum BattleCell {
    Free,
    /// Stops every mover that tests its step.
    Wall,
    /// Stops all but the passing moves.
    Obstacle,
}

/// The game's bytes, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(pub [u8; 256]);

impl Default for Cells {
    /// An open field inside the assumed border.
    fn default() -> Self {
        Self(std::array::from_fn(|index| {
            let inside = (2..13).contains(&(index / 16)) && (1..15).contains(&(index % 16));
            if inside { 0 } else { WALL }
        }))
    }
}

impl Cells {
    /// Reads 16 rows of 16 symbols: `.` free, `#` wall, `o` obstacle, `X` both.
    pub fn from_rows(rows: &[String]) -> Option<Self> {
        if rows.len() != 16 || rows.iter().any(|row| row.len() != 16) {
            return None;
        }
        let mut cells = [0; 256];
        for (cell, symbol) in cells
            .iter_mut()
            .zip(rows.iter().flat_map(|row| row.bytes()))
        {
            *cell = (SYMBOLS.iter().position(|&known| known == symbol)? as u8) << 6;
        }
        Some(Self(cells))
    }

    pub fn rows(&self) -> Vec<String> {
        let symbol = |cell: &u8| char::from(SYMBOLS[usize::from(cell >> 6)]);
        (self.0.chunks(16))
            .map(|row| row.iter().map(symbol).collect())
            .collect()
    }

    /// Returns `None` for a cell off the screen.
    pub fn paint(&mut self, column: u8, row: u8, cell: BattleCell) -> Option<()> {
        (column < 16 && row < 16).then(|| {
            self.0[usize::from(row * 16 + column)] = match cell {
                BattleCell::Free => 0,
                BattleCell::Wall => WALL,
                BattleCell::Obstacle => OBSTACLE,
            };
        })
    }

    /// The first cell under the box that stops it.
    pub fn blocker(&self, bounds: BattleBox, passing: bool) -> Option<BattleBlocker> {
        let top = bounds.top >> 4;
        // A bottom edge that has wrapped leaves only the top row.
        for row in top..=top.max(bounds.bottom >> 4) {
            for column in bounds.left >> 4..=bounds.right >> 4 {
                let cell = self.0[usize::from(row * 16 + column)];
                if cell & WALL != 0 {
                    return Some(BattleBlocker::Wall { column, row });
                }
                if cell & OBSTACLE != 0 && !passing {
                    return Some(BattleBlocker::Obstacle { column, row });
                }
            }
        }
        None
    }
}
