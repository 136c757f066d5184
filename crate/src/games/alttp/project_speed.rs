//! ProjectSpeed, which turns two points and a speed into a velocity.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Point, Velocity};

/// A way to work out the slower axis's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum Routine {
    /// The game's loop.
    #[default]
    Game,
    /// The article's faster loop, with the same results.
    Tightened,
    /// The article's version for the multiply and divide registers.
    Hardware,
    /// Real geometry, rounded to the nearest speed. It has no assembly and no cost.
    Exact,
}

impl Routine {
    pub const ALL: [Self; 4] = [Self::Game, Self::Tightened, Self::Hardware, Self::Exact];

    pub fn is_loop(self) -> bool {
        matches!(self, Self::Game | Self::Tightened)
    }
}

/// The inputs of the bare loop. Nothing checks that `bigger` is the bigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[tsify(type_prefix = "Alttp")]
pub struct Ratio {
    pub bigger: u8,
    pub smaller: u8,
    pub speed: u8,
}

/// The state after one round of the loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Alttp")]
pub struct Round {
    /// The total plus the smaller distance, before it is cut to a byte.
    pub sum: u16,
    /// And after.
    pub kept: u8,
    /// What is left once the bigger distance has been taken off, if it was reached.
    pub total: u8,
    /// How often the total has reached the bigger distance.
    pub count: u16,
    /// The sum did not fit in a byte, so 256 of it was lost.
    pub overflow: bool,
}

/// The time that code takes. Master clocks are for slow ROM, without memory refresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub cycles: u32,
    pub master_clocks: u32,
}

impl Ratio {
    /// The loop counts down before it tests, so a speed of 0 is 256 rounds.
    pub fn round_count(self) -> u16 {
        u16::from(self.speed.wrapping_sub(1)) + 1
    }

    pub fn rounds(self) -> impl Iterator<Item = Round> {
        (0..self.round_count()).scan(Round::default(), move |round, _| {
            round.sum = u16::from(round.total) + u16::from(self.smaller);
            round.overflow = round.sum > 0xFF;
            round.kept = round.sum as u8;
            round.total = round.kept;
            if round.total >= self.bigger {
                round.total -= self.bigger;
                round.count += 1;
            }
            Some(*round)
        })
    }

    pub fn last_round(self) -> Round {
        self.rounds().last().unwrap_or_default()
    }

    /// The slower axis's speed.
    pub fn result(self, routine: Routine) -> u8 {
        let product = u16::from(self.speed) * u16::from(self.smaller);
        match routine {
            Routine::Game | Routine::Tightened => self.last_round().count as u8,
            Routine::Hardware => product.checked_div(self.bigger.into()).unwrap_or(0xFFFF) as u8,
            Routine::Exact => exact(self.bigger.into(), self.smaller.into(), self.speed).y as u8,
        }
    }

    /// What the bare routine costs, by formula.
    pub fn timing(self, routine: Routine) -> Option<Timing> {
        let (n, q) = (
            u32::from(self.round_count()),
            u32::from(self.last_round().count),
        );
        let (cycles, master_clocks) = match routine {
            Routine::Game => (8 + 22 * n + 7 * q, 66 + 168 * n + 56 * q),
            Routine::Tightened => (8 + 14 * n + 6 * q, 64 + 106 * n + 46 * q),
            Routine::Hardware => (51, 382),
            Routine::Exact => return None,
        };
        Some(Timing {
            cycles,
            master_clocks,
        })
    }
}

/// The game's three copies of the routine, in the order of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum Mode {
    /// A sprite aims at a location.
    #[default]
    Location,
    /// A sprite aims 8 pixels below Link's position, plus its own height.
    Link,
    /// An ancilla (a boomerang, a follower) aims at Link's position.
    Ancilla,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Location, Self::Link, Self::Ancilla];
}

/// The inputs of the whole routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub mode: Mode,
    pub source: Point,
    /// The source's height above the ground, which only `Mode::Link` uses.
    pub height: u8,
    pub target: Point,
    pub speed: u8,
}

impl Aim {
    pub fn at_location(source: Point, target: Point, speed: u8) -> Self {
        Self {
            mode: Mode::Location,
            source,
            height: 0,
            target,
            speed,
        }
    }

    pub fn at_link(source: Point, link: Point, speed: u8) -> Self {
        Self {
            mode: Mode::Link,
            ..Self::at_location(source, link, speed)
        }
    }

    pub fn difference(self) -> (i16, i16) {
        let below = match self.mode {
            Mode::Link => 8 + i16::from(self.height),
            Mode::Location | Mode::Ancilla => 0,
        };
        self.source.to(self.target.offset((0, below)))
    }

    /// The distances as the routine sees them. It reads only a difference's low byte, so they
    /// fold: 129 counts as 127, 200 as 56 and 256 as 0.
    pub fn distances(self) -> (u8, u8) {
        let (dx, dy) = self.difference();
        ((dx as i8).unsigned_abs(), (dy as i8).unsigned_abs())
    }

    /// What reaches the loop, unless the routine returns before it.
    pub fn ratio(self) -> Option<Ratio> {
        let (x, y) = self.distances();
        (self.speed != 0 || self.mode == Mode::Ancilla).then_some(Ratio {
            bigger: x.max(y),
            smaller: x.min(y),
            speed: self.speed,
        })
    }

    pub fn velocity(self, routine: Routine) -> Velocity {
        let (dx, dy) = self.difference();
        if routine == Routine::Exact {
            return exact(dx, dy, self.speed);
        }
        let Some(ratio) = self.ratio() else {
            return Velocity::default();
        };
        let (x, y) = match self.distances() {
            (x, y) if y > x => (ratio.result(routine), self.speed),
            _ => (self.speed, ratio.result(routine)),
        };
        let signed = |speed: u8, difference: i16| match difference {
            0.. => speed as i8,
            _ => speed.wrapping_neg() as i8,
        };
        Velocity::new(signed(x, dx), signed(y, dy))
    }

    /// The cycles that the game's own routine takes, from its entry through its return.
    pub fn original_cycles(self) -> u32 {
        let Some(ratio) = self.ratio() else {
            return 17;
        };
        let fixed = match self.mode {
            Mode::Location => 165,
            Mode::Link => 193,
            Mode::Ancilla => 161,
        };
        let axis = |d: i16| 3 * u32::from((d as i8) < 0) + 7 * u32::from(d < 0);
        let ((dx, dy), (x, y)) = (self.difference(), self.distances());
        let rounds = 22 * u32::from(ratio.round_count()) + 7 * u32::from(ratio.last_round().count);
        fixed + rounds + axis(dx) + axis(dy) + 35 * u32::from(y > x)
    }
}

/// The vector of this length along (dx, dy). With no direction to go in, it is zero.
pub fn true_velocity(dx: f64, dy: f64, speed: f64) -> (f64, f64) {
    let distance = (dx * dx + dy * dy).sqrt();
    if distance == 0.0 {
        return (0.0, 0.0);
    }
    (dx * speed / distance, dy * speed / distance)
}

/// The nearest velocity to the true one that two signed bytes can hold.
fn exact(dx: i16, dy: i16, speed: u8) -> Velocity {
    let (x, y) = true_velocity(dx.into(), dy.into(), speed.into());
    Velocity::new(x.round() as i8, y.round() as i8)
}
