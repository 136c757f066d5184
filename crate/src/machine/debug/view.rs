//! All that the page shows of one position.

use serde::Serialize;
use tsify::Tsify;

use super::Debugger;
use super::instruction::{Executed, Instruction, Operand, RegisterFile};
use super::names::Names;
use super::recording::Recording;
use super::rows::{Rows, spell};
use crate::Error;
use crate::cpu::Cpu;
use crate::machine::{Machine, Region};

const MOST_STACK_BYTES: u16 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Debug")]
pub struct View {
    pub position: usize,
    pub length: usize,
    /// Up to this position.
    pub cycles: u32,
    pub total_cycles: u32,
    /// Whether the CPU is a 65816.
    pub wide: bool,
    pub registers: RegisterFile,
    /// The row of the instruction about to run; at the end, of the last one.
    pub row: Option<usize>,
    pub row_count: usize,
    pub last: Option<Instruction>,
    pub next: Option<Instruction>,
    /// The RAM that the call uses at any point, and what is watched.
    pub cells: Vec<Cell>,
    /// From the top.
    pub stack: Vec<Cell>,
    #[tsify(type = "Problem | undefined")]
    pub ending: Option<Error>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Debug")]
pub struct Cell {
    pub address: u32,
    pub name: Option<String>,
    pub width: u8,
    pub value: u16,
    /// By the last instruction.
    pub changed: bool,
}

impl Cell {
    fn byte(address: u32) -> Self {
        Self {
            address,
            width: 1,
            ..Self::default()
        }
    }

    fn read(self, machine: &Machine, earlier: &Machine) -> Self {
        let read = |machine: &Machine| match self.width {
            1 => machine.peek(self.address).into(),
            _ => machine.peek16(self.address),
        };
        Self {
            value: read(machine),
            changed: read(machine) != read(earlier),
            ..self
        }
    }
}

/// The RAM that `recording` uses, named, without values.
pub fn cells(recording: &Recording, rows: &Rows, names: &Names) -> Vec<Cell> {
    let machine = recording.cursor_at(0).machine;
    let in_ram = recording
        .places
        .iter()
        .filter(|(at, _)| machine.region(**at) == Region::Ram);
    in_ram
        .map(|(&address, executed)| Cell {
            address,
            name: operand_name(executed, &machine, rows, names),
            width: executed.data.map_or(1, |data| data.width),
            ..Cell::default()
        })
        .collect()
}

fn operand_name(
    executed: &Executed,
    machine: &Machine,
    rows: &Rows,
    names: &Names,
) -> Option<String> {
    let line = rows.text_of(machine.canonical(executed.before.program_address()));
    names.of_operand(executed, line)
}

impl Debugger {
    /// `watched` lists canonical addresses to show whether or not the call uses them.
    pub fn view(&self, watched: &[u32]) -> View {
        let (machine, position, length) = (self.machine(), self.position(), self.length());
        let earlier = self.recording.cursor_at(position.saturating_sub(1));
        let read = |cell: Cell| cell.read(machine, &earlier.machine);
        let describe = |cursor: &super::Cursor| {
            let executed = cursor.clone().execute(&mut Vec::new()).ok()?;
            Some(self.describe(&executed))
        };
        let unlisted = watched
            .iter()
            .filter(|&&at| self.cells.iter().all(|cell| cell.address != at));
        let cells = unlisted
            .map(|&at| Cell::byte(at))
            .chain(self.cells.iter().cloned());
        let registers = machine.registers();
        let stack_page = if registers.e { 0x0100 } else { 0 };
        let depth = self
            .recording
            .stack_base
            .saturating_sub(registers.s)
            .min(MOST_STACK_BYTES);
        let stack =
            (1..=depth).map(|offset| Cell::byte(u32::from((registers.s + offset) | stack_page)));
        let current = match (self.recording.steps.get(position), &self.recording.failure) {
            (Some(step), _) => Some(step.canonical),
            (None, Some((_, culprit))) => Some(machine.canonical(*culprit)),
            (None, None) => self.recording.steps.last().map(|step| step.canonical),
        };
        View {
            position,
            length,
            cycles: self.cursor.call.cost(machine).cycles as u32,
            total_cycles: self.recording.cycles,
            wide: machine.system().cpu() == Cpu::Wdc65816,
            registers: registers.into(),
            row: current.and_then(|canonical| self.rows.index_of(canonical)),
            row_count: self.rows.count(),
            last: (position > 0).then(|| describe(&earlier)).flatten(),
            next: (position < length)
                .then(|| describe(&self.cursor))
                .flatten(),
            cells: cells.map(read).collect(),
            stack: stack.map(read).collect(),
            ending: self.ending(),
        }
    }

    fn describe(&self, executed: &Executed) -> Instruction {
        let Executed { before, after, .. } = *executed;
        let in_memory = executed.data.map(|data| Operand {
            address: Some(data.address),
            name: operand_name(executed, self.machine(), &self.rows, &self.names),
            width: data.width,
            before: data.before,
            after: data.after,
        });
        let immediate = executed.is_immediate().then(|| Operand {
            address: None,
            name: None,
            width: executed.length() as u8 - 1,
            before: executed.argument as u16,
            after: executed.argument as u16,
        });
        let target = after.program_address();
        let line = self.rows.main_line(self.machine().canonical(target));
        Instruction {
            mnemonic: executed.opcode.mnemonic.to_string(),
            before: before.into(),
            after: after.into(),
            operand: immediate.or(in_memory),
            branched: after.pc != before.pc.wrapping_add(executed.length()),
            target: match (self.names.at(target), line) {
                (Some(name), _) => name.to_owned(),
                (None, Some(line)) => format!("line {line}"),
                (None, None) => spell(target),
            },
        }
    }
}
