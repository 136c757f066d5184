//! What an enemy decided and why, as data for the page to put into words.

use serde::Serialize;
use tsify::Tsify;

use super::{BattleAim, BattleBox, BattleMover, BattlePoint, BattleStep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleDecision {
    pub mover: BattleMover,
    pub r#move: u8,
    pub from: BattlePoint,
    /// The target's slot.
    pub target: u8,
    /// The aim behind the heading. Absent if the mover needs none, or retries.
    pub aim: Option<BattleAim>,
    /// The last try was blocked, so the enemy keeps the direction that it turned to.
    pub retry: bool,
    /// The direction that it tried.
    pub heading: u8,
    /// The point on a ring or a loop that it makes for.
    pub goal: Option<BattlePoint>,
    /// Whether it is inside its ring, if that chose the heading.
    pub inside: Option<bool>,
    pub range: Option<BattleRange>,
    pub probe: Option<BattleProbe>,
    pub outcome: BattleOutcome,
    /// Its direction afterwards, which differs from `heading` after a turn.
    pub direction: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum BattleOutcome {
    /// Starts a step.
    Walks,
    /// Is blocked, and turns for its next try.
    Turns,
    /// Is blocked, and will go round the other way.
    Reverses,
    Arrives,
    /// Stays where it is.
    Waits,
    /// Sees that its target has moved, and asks for its earlier move again.
    Wakes,
}

/// A test of distance, which the game makes on squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BattleRange {
    pub radius: u8,
    pub distance_squared: u16,
    pub limit: u16,
    pub within: bool,
}

impl BattleRange {
    pub fn between(a: BattlePoint, b: BattlePoint, radius: u8) -> Self {
        let (distance_squared, limit) = (a.distance_squared(b), u16::from(radius).pow(2));
        Self {
            radius,
            distance_squared,
            limit,
            within: distance_squared <= limit,
        }
    }
}

/// The enemy's box, tried out one full step ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleProbe {
    pub step: BattleStep,
    pub point: BattlePoint,
    pub bounds: BattleBox,
    /// Only walls count.
    pub passing: bool,
    pub blocker: Option<BattleBlocker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BattleBlocker {
    Wall { column: u8, row: u8 },
    Obstacle { column: u8, row: u8 },
    Battler { slot: u8, bounds: BattleBox },
}
