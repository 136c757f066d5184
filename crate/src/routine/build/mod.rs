//! From a spec to a machine that is ready to be called.

mod entry;
mod listing;
mod memory;
mod stubs;

use std::rc::Rc;

use self::entry::Widths;
pub(super) use self::listing::{is_return, located};
use super::byte_set::ByteSet;
use super::field::Field;
use super::place::{Cell, Places, hex};
use super::syntax::{Parsed, both, each, mistake, single, split, tidy, whole_number};
use super::{Entry, Routine, RoutineSpec, declare};
use crate::asm::{Options, Program};
use crate::bus::cartridge::Cartridge;
use crate::cpu::{Mode, Registers};
use crate::machine::{Limits, Machine, Region};
use crate::{Error, Result};

/// A watched call of this many cycles takes well under a second.
const MAX_CYCLES: u32 = 20_000_000;
const DEFAULT_CYCLES: u32 = 1_000_000;
/// A console's whole frame has fewer than 60,000 cycles.
const MAX_FRAME_CYCLES: u32 = 200_000;
const MAX_ENTRIES: usize = 16;

pub(super) fn build(spec: &RoutineSpec, cartridge: Option<&Cartridge>) -> Result<Routine> {
    let (mut machine, on_cartridge) = entry::machine(spec, cartridge)?;
    let cpu = machine.system().cpu();
    let widths = Widths::read(&spec.widths, cpu)?;
    let (m8, x8) = (widths.m8.unwrap_or(true), widths.x8.unwrap_or(true));
    let options = Options {
        m8,
        x8,
        ..Options::new(cpu)
    };
    let program = listing::assemble(spec, options, stubs::spare_names(spec)?)?;
    let mut known = load(&program, &mut machine)?;

    let mut in_listing = Registers::default();
    in_listing.set_program_address(program.entry().unwrap_or(0));
    let plan = Plan::read(
        spec,
        Places {
            program: &program,
            machine: &machine,
            registers: &in_listing,
        },
        on_cartridge,
    )?;
    let mut registers = entry::registers(spec, &program, cpu, widths, plan.entries[0].address)?;
    let at_exit = entry::at_exit(&program, cpu, registers, plan.stop);

    let places = Places {
        program: &program,
        machine: &machine,
        registers: &registers,
    };
    let ((mut inputs, outputs), contents) = both(
        declare::fields(spec, places, &at_exit),
        memory::read(&spec.memory, places),
    )?;
    let mut given: Vec<Cell> = inputs.iter().flat_map(|it| it.cells.clone()).collect();
    given.extend(contents.iter().map(|it| it.0));
    given
        .iter()
        .filter_map(|it| it.address())
        .for_each(|it| _ = known.insert(it));
    given.retain(|it| it.address().is_none());
    let stubs = stubs::read(&spec.calls, places, &mut inputs, &known, on_cartridge)?;
    check_used(&inputs, &outputs)?;

    for (cell, byte) in contents {
        cell.set(&mut machine, &mut registers, byte);
    }
    for &(address, byte) in &stubs.bytes {
        machine.poke(address, byte);
        known.insert(machine.canonical(address));
    }
    // A routine returns to the byte before this, so its return address reads as zeros.
    registers.set_program_address(1);
    let over_time =
        spec.each_frame.is_some() || plan.setup.is_some() || inputs.iter().any(Field::is_timed);
    let max_cycles = single("max-cycles", &spec.max_cycles, |text| {
        whole_number(text, 1, MAX_CYCLES)
    })?;
    let max_cycles = max_cycles.unwrap_or(DEFAULT_CYCLES);
    let limits = |max_cycles: u32| Limits {
        max_cycles: max_cycles.into(),
        until: plan.stop,
    };
    Ok(Routine {
        spec: spec.clone(),
        immediates: immediates(&program, &machine, &stubs.bytes),
        program: Rc::new(program),
        machine,
        on_cartridge,
        registers,
        known,
        given,
        setup: plan.setup,
        entries: plan.entries,
        setup_limits: limits(max_cycles),
        limits: limits(if over_time {
            max_cycles.min(MAX_FRAME_CYCLES)
        } else {
            max_cycles
        }),
        over_time,
        inputs,
        outputs,
        stub_area: stubs.area,
        replaced: stubs.names,
    })
}

fn load(program: &Program, machine: &mut Machine) -> Result<ByteSet> {
    let mut known = ByteSet::default();
    for segment in &program.segments {
        machine
            .load(segment.address, &segment.bytes)
            .map_err(|error| {
                let line = error
                    .address
                    .and_then(|it| program.span_at(it))
                    .filter(|it| it.text == 0);
                let message = format!("{} Check that cpu names the right console.", error.message);
                Error {
                    line: line.map(|it| it.line),
                    message,
                    ..error
                }
            })?;
        for address in (segment.address..).take(segment.bytes.len()) {
            known.insert(machine.canonical(address));
        }
    }
    Ok(known)
}

/// Where the listing has an immediate operand that depends on a width: those of one byte, then two.
fn immediates(program: &Program, machine: &Machine, replaced: &[(u32, u8)]) -> [ByteSet; 2] {
    let mut sets = [ByteSet::default(), ByteSet::default()];
    for it in listing::instructions(program, machine.system().cpu()) {
        if matches!(it.opcode.mode, Mode::ImmediateM | Mode::ImmediateX) {
            sets[usize::from(it.span.length > 2)].insert(machine.canonical(it.span.address));
        }
    }
    for (address, _) in replaced {
        sets.iter_mut()
            .for_each(|set| set.remove(machine.canonical(*address)));
    }
    sets
}

/// An input that reaches neither the code nor a formula is a slip, and would silently do nothing.
fn check_used(inputs: &[Field], outputs: &[Field]) -> Result<()> {
    let formulas = || outputs.iter().filter_map(|it| it.formula.as_ref());
    let unused = inputs
        .iter()
        .filter(|it| it.cells.is_empty() && !formulas().any(|formula| formula.uses(it.slot)));
    let errors = unused.map(|Field { name, .. }| {
        let why = format!("the listing does not define {name}, and no formula or call uses it. Give it a place, as in {name}: $10 or {name}: A.");
        mistake("inputs", name, &why)
    });
    Error::from_all(errors.collect())
}

/// What runs, and how far.
struct Plan {
    setup: Option<Entry>,
    /// At least one.
    entries: Vec<Entry>,
    stop: Option<u32>,
}

impl Plan {
    fn read(spec: &RoutineSpec, places: Places, on_cartridge: bool) -> Result<Self> {
        let Places {
            program, machine, ..
        } = places;
        if program.entry().is_none() && !on_cartridge {
            return Err(nothing_to_run(spec));
        }
        let entry = |text: &str| -> Parsed<Entry> {
            let address = places.code(text)?;
            let in_cartridge = on_cartridge && machine.region(address) == Region::Rom;
            if program.span_at(address).is_none() && !in_cartridge {
                return Err(format!(
                    "there is no code at {}. Give a label, a line as in \"line 3\", or an address with its $.",
                    hex(places.cpu(), address)
                ));
            }
            Ok(Entry {
                name: text.to_owned(),
                address,
            })
        };
        let (start, setup) = both(
            single("start", &spec.start, entry),
            single("setup", &spec.setup, entry),
        )?;
        let each_frame = tidy("each-frame", spec.each_frame.as_deref().unwrap_or(""))?;
        let by_line = each_frame.to_ascii_lowercase().contains("line ");
        let names = split(&each_frame, |it| {
            ",;\n".contains(it) || (it == ' ' && !by_line)
        });
        if let Some(extra) = names.get(MAX_ENTRIES) {
            return Err(mistake(
                "each-frame",
                extra,
                &format!("there can be at most {MAX_ENTRIES}."),
            ));
        }
        let mut entries = each("each-frame", &names, entry)?;
        if entries.is_empty() {
            entries.push(start.or_else(|| first_entry(program)).ok_or_else(|| {
                Error::new(
                    "no-code",
                    "Say where in the cartridge to begin, as in start=\"$8000\".",
                )
            })?);
        }
        let stop = single("stop", &spec.stop, |text| match listing::end(program) {
            Some(end) if text.eq_ignore_ascii_case("end") && program.symbol(text).is_none() => {
                Ok(end)
            }
            _ => places.code(text),
        })?;
        let runs_on = |end: &u32| program.span_at(*end).is_some_and(|it| it.is_code);
        let stop =
            stop.or_else(|| listing::open_end(program, places.cpu()).filter(|end| !runs_on(end)));
        Ok(Self {
            setup,
            entries,
            stop: stop.filter(|&it| it <= places.cpu().last_address()),
        })
    }
}

fn first_entry(program: &Program) -> Option<Entry> {
    let address = program.entry()?;
    let label = program
        .symbols
        .iter()
        .find(|it| it.value == address && it.line > 0);
    let name = label.map_or("Routine", |it| &it.name).to_owned();
    Some(Entry { name, address })
}

fn nothing_to_run(spec: &RoutineSpec) -> Error {
    if spec.start.trim().is_empty() && spec.each_frame.is_none() {
        return Error::new("no-code", "The listing has no instructions to run.");
    }
    let console = if spec.cpu.trim().is_empty() {
        String::new()
    } else {
        format!(" for the {}", spec.cpu.trim().to_uppercase())
    };
    let message = format!(
        "This runs code from a cartridge{console}. Pick your own with \"Use your ROM\" in the menu."
    );
    Error::new("needs-cartridge", message)
}
