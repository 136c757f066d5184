//! The three tables that movement reads, computed from their formulas.

use std::f64::consts::PI;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    /// 32 rows of 32 angles within a quadrant, indexed by the distances down and across, over 8.
    pub angle: [u8; 1024],
    /// For each direction: 0 up, 1 down, 2 left or 3 right.
    pub facing: [u8; 256],
    /// Magnitudes over a whole turn, of which movement reads every fourth.
    pub sine: [u8; 1024],
}

/// Our reconstruction. The sine's rounding and angle entry (0, 0) are assumed.
pub static ASSUMED_TABLES: Tables = Tables {
    angle: angles(),
    facing: facings(),
    sine: sines(),
};

/// The angle is rounded down to whole degrees first, and only then scaled to 256ths of a turn.
const fn angles() -> [u8; 1024] {
    let mut tangents = [f64::MAX; 91];
    let mut degrees = 0;
    while degrees < 90 {
        let radians = degrees as f64 * PI / 180.0;
        // The margin keeps the diagonal at exactly 45.
        tangents[degrees] = sine(radians) / sine(PI / 2.0 - radians) - 1e-9;
        degrees += 1;
    }
    let mut table = [0; 1024];
    let mut row = 1;
    while row < 32 {
        let (mut column, mut degrees) = (0, 90);
        while column < 32 {
            while column > 0 && tangents[degrees] > row as f64 / column as f64 {
                degrees -= 1;
            }
            table[row * 32 + column] = ((32 * degrees + 22) / 45) as u8;
            column += 1;
        }
        row += 1;
    }
    table
}

const fn facings() -> [u8; 256] {
    let mut table = [0; 256];
    let mut direction = 0;
    while direction < 256 {
        table[direction] = [3, 1, 2, 0][(direction + 0x20) % 256 / 0x40];
        direction += 1;
    }
    table
}

const fn sines() -> [u8; 1024] {
    let mut table = [0; 1024];
    let mut index = 0;
    while index < 512 {
        // The cast rounds down and stops at 255.
        table[index] = (256.0 * sine(index as f64 * PI / 512.0)) as u8;
        table[index + 512] = table[index];
        index += 1;
    }
    table
}

/// The Taylor series, since `f64::sin` cannot run at compile time.
const fn sine(radians: f64) -> f64 {
    let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
    while power < 31.0 {
        sum += term;
        term *= -radians * radians / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}
