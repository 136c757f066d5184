//! What the three bare routines cost at each speed.

use serde::Serialize;
use tsify::Tsify;

use super::aimer::Aimer;
use super::project_speed::{Aim, Ratio, Routine, Timing};
use crate::Result;
use crate::scene::{Calls, Engine};

/// An NTSC frame: 262 lines of 1,364 master clocks.
pub const FRAME_CLOCKS: u32 = 357_368;
const LEAST_CHARTED: u16 = 48;

/// Where a cost comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum Basis {
    /// The formula for the game's own code.
    Original,
    /// The formula for one of the article's versions.
    Formula,
    /// Counted on the core, running our assembly or the cartridge.
    Measured,
    /// Counted on the core, running the reader's edit.
    Edited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct Cost {
    pub cycles: u32,
    /// The game's whole routine has no formula for these.
    pub master_clocks: Option<u32>,
    pub basis: Basis,
}

impl Cost {
    fn new(timing: Timing, basis: Basis) -> Self {
        Self {
            cycles: timing.cycles,
            master_clocks: Some(timing.master_clocks),
            basis,
        }
    }

    fn measured(timing: Timing, aimer: &Aimer) -> Self {
        Self::new(
            timing,
            if aimer.is_edited() {
                Basis::Edited
            } else {
                Basis::Measured
            },
        )
    }

    /// The cost of the whole routine, given the time that it took if it ran on a CPU.
    pub fn of_whole(
        aim: Aim,
        routine: Routine,
        measured: Option<Timing>,
        aimer: &Aimer,
    ) -> Option<Self> {
        // Our whole routine is not the game's code, so its time would say nothing about the game.
        if routine == Routine::Game && aimer.engine(routine) != Engine::Rom && !aimer.is_edited() {
            return Some(Self {
                cycles: aim.original_cycles(),
                master_clocks: None,
                basis: Basis::Original,
            });
        }
        measured.map(|timing| Self::measured(timing, aimer))
    }

    /// The cost of the bare routine. Exact geometry has none.
    pub fn of_bare(ratio: Ratio, routine: Routine, aimer: &mut Aimer) -> Result<Option<Self>> {
        let basis = if routine == Routine::Game {
            Basis::Original
        } else {
            Basis::Formula
        };
        Ok(
            match aimer
                .divide(ratio, routine, &mut Calls::default())?
                .measured
            {
                Some(timing) => Some(Self::measured(timing, aimer)),
                None => ratio.timing(routine).map(|timing| Self::new(timing, basis)),
            },
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct CostCurve {
    pub routine: Routine,
    /// At speeds 1, 2, 3 and so on.
    pub cycles: Vec<u32>,
    /// The master clocks of all the calls at the speed asked for.
    pub master_clocks: u32,
    /// The same as a percentage of a frame.
    pub frame_share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct CostChart {
    /// The game's loop, the tightened loop and the hardware version.
    pub curves: Vec<CostCurve>,
    /// The lowest speed at which the hardware version beats the game's loop.
    pub break_even: Option<u16>,
    pub frame_clocks: u32,
}

impl CostChart {
    /// Charts the distances of `ratio` from speed 1 to at least its own.
    pub fn new(ratio: Ratio, calls: u8, aimer: &mut Aimer) -> Result<Self> {
        let last = ratio.round_count().next_multiple_of(16).max(LEAST_CHARTED);
        let mut curves = Vec::new();
        for routine in [Routine::Game, Routine::Tightened, Routine::Hardware] {
            let mut cycles = Vec::new();
            for speed in 1..=last {
                let cost = Cost::of_bare(
                    Ratio {
                        speed: speed as u8,
                        ..ratio
                    },
                    routine,
                    aimer,
                )?;
                cycles.extend(cost.map(|cost| cost.cycles));
            }
            let each = Cost::of_bare(ratio, routine, aimer)?.and_then(|cost| cost.master_clocks);
            let master_clocks = each.unwrap_or(0) * u32::from(calls);
            let frame_share = 100.0 * f64::from(master_clocks) / f64::from(FRAME_CLOCKS);
            curves.push(CostCurve {
                routine,
                cycles,
                master_clocks,
                frame_share,
            });
        }
        let mut speeds = (1..).zip(curves[0].cycles.iter().zip(&curves[2].cycles));
        let break_even = speeds
            .find(|(_, (game, hardware))| hardware < game)
            .map(|(speed, _)| speed);
        Ok(Self {
            curves,
            break_even,
            frame_clocks: FRAME_CLOCKS,
        })
    }
}
