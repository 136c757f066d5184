//! The battle in readable Rust. All state is bytes, and all arithmetic wraps as the game's does.

mod battle;
mod decision;
mod geometry;
mod movers;
mod tables;
mod terrain;

pub use battle::{Activity, Battle, Battler, ENEMIES, Enemy, PARTY, SLOTS};
pub use decision::{BattleBlocker, BattleDecision, BattleOutcome, BattleProbe, BattleRange};
pub use geometry::{BattleAim, BattleBox, BattlePoint, BattleStep, FULL_STEP, QUARTER_TURN};
pub use movers::{BattleMover, SCREEN_CENTRE, loop_radii, reach};
pub use tables::{ASSUMED_TABLES, Tables};
pub use terrain::{BattleCell, Cells};
