//! The entry of each wasm module: the exhibits that it offers.
//!
//! A module is the whole crate linked with one of these and the classes that its tag uses, as
//! `scripts/build/modules.js` lists them. The linker drops all that they do not reach.

use std::cell::Cell;
use std::hint::black_box;

use wasm_bindgen::prelude::*;

use super::exhibit::Exhibit;
use crate::Error;
use crate::exhibits::walk::Walk;
use crate::games::{alttp, chrono, faxanadu, zelda1};
use crate::machine::Machine;
use crate::routine::Machines;
use crate::scene::Code;

type MachinesFor = fn(&Code) -> Machines;

thread_local! {
    static OFFERED: Cell<&[&[Exhibit]]> = const { Cell::new(&[]) };
    /// A routine's own module has no hot loops or cartridges.
    static MACHINES: Cell<Option<MachinesFor>> = const { Cell::new(None) };
}

/// Defines an entry for each exhibit that runs its built-in code, and `ON_ANY_CODE` for them all.
macro_rules! entries {
    ($($entry:ident: $kind:ident $name:literal $type:ty $(, with $figure:literal $figure_type:ty)?;)*) => {
        $(#[wasm_bindgen]
        pub fn $entry() {
            OFFERED.set(const { &[&[Exhibit::$kind::<$type, false>($name) $(, Exhibit::figure::<$figure_type, false>($figure))?]] });
        })*

        const ON_ANY_CODE: &[Exhibit] = &[$(Exhibit::$kind::<$type, true>($name)),*];
    };
}

entries! {
    enter_trajectory: figure "trajectory" alttp::trajectory::Trajectory;
    enter_error_map: sweep "error-map" alttp::error_map::ErrorMap,
        with "trajectory" alttp::trajectory::Trajectory;
    enter_duel: scene "duel" alttp::duel::Duel;
    enter_chase: scene "chase" alttp::chase::Chase;
    enter_battle: scene "battle" chrono::BattleScene;
    enter_battle_direction: figure "battle-direction" chrono::figures::DirectionFigure;
    enter_battle_step: figure "battle-step" chrono::figures::StepFigure;
    enter_battle_boxes: figure "battle-boxes" chrono::figures::BoxesFigure;
    enter_walk: scene "walk" Walk;
    enter_sprite: scene "sprite" faxanadu::SpriteScene;
}

#[wasm_bindgen]
pub fn enter_routine() {
    OFFERED.set(&[]);
}

#[wasm_bindgen]
pub fn enter_routine_tools() {
    OFFERED.set(&[]);
    MACHINES.set(Some(std::hint::black_box(|_| Machines {
        new: Machine::new,
        cartridge: None,
    })));
}

#[wasm_bindgen]
pub fn enter_exhibit_tools() {
    OFFERED.set(&[ON_ANY_CODE]);
}

#[wasm_bindgen]
pub fn enter_full() {
    const NO_TAG: &[Exhibit] = &[
        Exhibit::figure::<alttp::questions::WholeRoutine, true>("project-speed"),
        Exhibit::figure::<alttp::questions::BareLoop, true>("project-loop"),
        Exhibit::Rom(&alttp::rom::ROM),
        Exhibit::Rom(&chrono::ROM),
        Exhibit::Rom(&zelda1::ROM),
        Exhibit::Rom(&faxanadu::ROM),
    ];
    OFFERED.set(&[ON_ANY_CODE, NO_TAG]);
    // The optimiser would call the only function that is ever stored, from every module.
    MACHINES.set(black_box(Some(Machines::of)));
}

pub fn exhibits() -> impl Iterator<Item = &'static Exhibit> {
    OFFERED.get().iter().copied().flatten()
}

pub fn machines(code: &Code) -> Machines {
    let slower = Machines {
        new: Machine::without_hot_loop,
        cartridge: None,
    };
    MACHINES.get().map_or(slower, |of| of(code))
}

pub fn unknown(name: &str) -> Error {
    Error::new(
        "bad-argument",
        format!("This module has no exhibit called {name}."),
    )
}
