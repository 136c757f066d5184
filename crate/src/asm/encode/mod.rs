//! Giving statements their addresses and bytes.

mod image;
mod instruction;
mod pass;
mod widths;

pub(super) use instruction::wrong_cpu;
pub(super) use widths::Widths;

use super::instruction_set::InstructionSet;
use super::statement::Unit;
use super::{Fault, Options, Program, limits};

/// Goes through the statements until no name changes its value. That pass has the true bytes and
/// the true errors.
pub(super) fn encode(
    mut unit: Unit,
    options: &Options,
    set: &InstructionSet,
) -> Result<Program, Vec<Fault>> {
    if unit.halted {
        return Err(unit.faults.into_list());
    }
    let mut output = pass::run(&mut unit, options, set);
    for _ in 1..limits::PASSES {
        if output.unsettled.is_none() {
            break;
        }
        output = pass::run(&mut unit, options, set);
    }
    if let Some(place) = output.unsettled {
        let what = "The number of passes needed to settle this name";
        let error = limits::exceeded(what, limits::PASSES, "Define names above their use.");
        unit.faults.add(place, error);
        return Err(unit.faults.into_list());
    }
    let mut program = output.image.into_program(&mut output.faults);
    let faults = output.faults.into_list();
    if !faults.is_empty() {
        return Err(faults);
    }
    program.symbols = unit.symbols.into_list();
    program.notes = output.notes.into_list();
    Ok(program)
}
