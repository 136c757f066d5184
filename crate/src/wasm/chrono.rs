//! Chrono Trigger's exhibits.

use super::exhibit::Exhibit;
use crate::games::chrono::BattleScene;
#[cfg(feature = "full")]
use crate::games::chrono::{ROM, figures};

pub const EXHIBITS: &[Exhibit] = &[
    Exhibit::scene::<BattleScene>("battle"),
    #[cfg(feature = "full")]
    Exhibit::figure::<figures::DirectionFigure>("battle-direction"),
    #[cfg(feature = "full")]
    Exhibit::figure::<figures::StepFigure>("battle-step"),
    #[cfg(feature = "full")]
    Exhibit::figure::<figures::BoxesFigure>("battle-boxes"),
    #[cfg(feature = "full")]
    Exhibit::Rom(&ROM),
];
