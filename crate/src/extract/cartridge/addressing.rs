//! Where an instruction's operand can lead, and so which bytes it may read.

use std::ops::Range;

use super::found::{Role, is_plausible};
use super::values::{Context, Span, Value, X, Y};
use super::walk::{Frame, MAX_ENTRIES, Step, Walk};
use crate::cpu::{Cpu, Mode};
use crate::machine::Region;

/// What is kept for a 16-bit index that the code does not limit: as far as the next name, if that
/// is within the larger of these, and otherwise the smaller.
const WIDE_INDEX: Range<u32> = 0x400..0x1000;
const MAX_POINTERS: usize = 1024;

/// An address before its index, and what the index can be.
#[derive(Clone, Copy)]
pub struct IndexedAddress {
    pub base: u32,
    pub index: Span,
}

const NO_INDEX: Span = Span {
    low: 0,
    high: 0,
    step: 1,
};

/// An operand's address before any index or pointer, if the banks are known.
pub fn base(mode: Mode, operand: u32, address: u32, context: Context) -> Option<u32> {
    use Mode::*;
    match mode {
        Direct | DirectX | DirectY | DirectIndirect | DirectXIndirect | DirectIndirectY
        | DirectIndirectLong | DirectIndirectLongY => {
            Some((u32::from(context.direct_page?) + operand) & 0xFFFF)
        }
        // Low RAM and the ports are the same in all the usual banks.
        Absolute | AbsoluteX | AbsoluteY => {
            Some(u32::from(context.data_bank.or((operand < 0x6000).then_some(0))?) << 16 | operand)
        }
        Long | LongX | AbsoluteIndirect | AbsoluteIndirectLong => Some(operand),
        AbsoluteXIndirect => Some(address & 0xFF_0000 | operand),
        _ => None,
    }
}

impl Step {
    fn index(&self, register: usize) -> Span {
        self.facts.registers[register].span(self.context.width(register))
    }

    fn base(&self) -> Option<u32> {
        base(
            self.opcode.mode,
            self.operand,
            self.line.address,
            self.context,
        )
    }

    /// Where it reads or writes, if it has no pointer.
    pub fn place(&self) -> Option<IndexedAddress> {
        use Mode::*;
        let index = match self.opcode.mode {
            Direct | Absolute | Long => NO_INDEX,
            DirectX | AbsoluteX | LongX | AbsoluteXIndirect => self.index(X),
            DirectY | AbsoluteY => self.index(Y),
            _ => return None,
        };
        Some(IndexedAddress {
            base: self.base()?,
            index,
        })
    }
}

impl Walk<'_> {
    /// The bytes that an access of `width` bytes can touch.
    pub fn extent(
        &self,
        step: &Step,
        IndexedAddress { base, index }: IndexedAddress,
        width: u32,
    ) -> Range<u32> {
        let machine = self.views.machine(step.context.view);
        let is_direct = matches!(step.opcode.mode, Mode::DirectX | Mode::DirectY);
        let (first, mut length) = (base + index.low as u32, (index.high - index.low) as u32);
        if length >= WIDE_INDEX.end {
            let next = self.names.distance_to_next(machine, first, WIDE_INDEX.end);
            length = next.map_or(WIDE_INDEX.start, |it| it.max(0x100)) - 1;
        }
        match is_direct && machine.system().cpu() == Cpu::Mos6502 && first + length > 0xFF {
            true => 0..0x100,
            false => first..first + length + width,
        }
    }

    fn keep(&mut self, step: &Step, range: Range<u32>) {
        let (address, view) = (step.line.address, step.context.view);
        if self.found.read(self.views, view, address, range) {
        } else if self.trace.ran.contains_key(&address) {
            self.found.gap(address, "With another index or bank, this would read a bank that is not the one in the listing.");
        } else {
            self.found.refuse(address);
        }
    }

    /// What the operand gives, as `width` bytes.
    pub fn load(&mut self, frame: &mut Frame, step: &Step, width: u32) -> Value {
        use Mode::*;
        match step.opcode.mode {
            Immediate8 | ImmediateM | ImmediateX => return Value::of(step.operand),
            Implied | Accumulator => {}
            Stack | StackIndirectY => {
                let beyond = (step.operand + 1).saturating_sub(step.facts.stack.len() as u32);
                match frame.saved_stack.map(|it| it + u32::from(step.facts.underflow)) {
                    Some(top) => self.keep(step, top..top + beyond),
                    None => frame.summary.takes_return |= beyond > 1 && beyond <= 4,
                }
            }
            DirectIndirect | DirectIndirectY | DirectIndirectLong | DirectIndirectLongY | DirectXIndirect => self.load_through_pointer(frame, step, width),
            _ => match step.place() {
                Some(place) => return self.load_from(step, place, width),
                None => self.found.gap(step.line.address, "The data bank or direct page here is not known, so neither is what this reads."),
            },
        }
        Value::Unknown
    }

    fn load_from(&mut self, step: &Step, place: IndexedAddress, width: u32) -> Value {
        let (machine, range) = (
            self.views.machine(step.context.view),
            self.extent(step, place, width),
        );
        let (region, first) = (machine.region(range.start), range.start);
        let cell = |offset| step.facts.cell(machine.canonical(first + offset));
        let (low, high) = (
            cell(0),
            if width == 2 {
                cell(1)
            } else {
                Some(Value::of(0))
            },
        );
        if let Some((low, high)) = low.zip(high).filter(|_| place.index.count() == 1) {
            return if width == 2 { low.with_high(high) } else { low };
        }
        self.keep(step, range);
        match region {
            Region::Rom => {
                self.found.label(place.base, Role::Table);
                if (place.index.high - place.index.low) as u32 >= WIDE_INDEX.end {
                    let what = "Nothing limits this 16-bit index, so only the start of its table may have been kept.";
                    self.found.gap(step.line.address, what);
                }
                let is_limited =
                    place.index.high < 0x7F || place.index.high - place.index.low < 0x7F;
                let count = Some(place.index.count()).filter(|_| is_limited);
                return Value::Entry {
                    first,
                    step: place.index.step as u32,
                    count,
                };
            }
            Region::Hardware => self.found.gap(
                step.line.address,
                "This reads hardware that is not emulated.",
            ),
            _ => {}
        }
        Value::Unknown
    }

    /// What the pointer at `address` can hold, bank last. If its bytes were not all set on the way
    /// here, those are the state's own, and whatever the code sets it to elsewhere.
    fn pointer(&mut self, step: &Step, address: u32, bank: Option<Value>) -> Vec<[Value; 3]> {
        let machine = self.views.machine(step.context.view);
        let keys = [0, 1, 2].map(|it| machine.canonical(address + it));
        let saved = [0, 1, 2].map(|it| Value::of(machine.peek(address + it).into()));
        let is_rom = machine.region(address) == Region::Rom;
        let mut own = if is_rom {
            saved
        } else {
            keys.map(|it| step.facts.cell(it).unwrap_or(Value::Unknown))
        };
        own[2] = bank.unwrap_or(own[2]);
        let length = 2 + usize::from(bank.is_none());
        if keys[..length]
            .iter()
            .any(|&it| step.facts.cell(it).is_none())
        {
            self.keep(step, address..address + length as u32);
        }
        let is_vague = |it: &Value| !matches!(it, Value::Entry { .. }) && it.number().is_none();
        let mut all = vec![own];
        if own.iter().any(is_vague) {
            let elsewhere = self
                .pointers
                .iter()
                .filter(|it| it.0 == keys[0])
                .map(|it| it.1);
            let others = elsewhere.chain(Some(saved).filter(|_| self.has_state));
            all.extend(
                others.map(|it| {
                    [0, 1, 2].map(|at| if is_vague(&own[at]) { it[at] } else { own[at] })
                }),
            );
        }
        all
    }

    /// Notes the pointers that a write to `address` has completed.
    pub fn note_pointers(&mut self, step: &Step, address: u32) {
        for first in address.saturating_sub(2)..=address {
            let bytes = [0, 1, 2].map(|it| step.facts.cell(first + it).unwrap_or(Value::Unknown));
            let is_whole = bytes[..2]
                .iter()
                .all(|it| matches!(it, Value::Entry { .. }) || it.number().is_some());
            if is_whole
                && self.pointers.len() < MAX_POINTERS
                && !self.pointers.contains(&(first, bytes))
            {
                self.pointers.push((first, bytes));
            }
        }
    }

    pub fn jump_pointer(&mut self, step: &Step) -> Vec<[Value; 3]> {
        let own_bank = Value::of(step.line.address >> 16);
        match (step.opcode.mode, step.place()) {
            (_, Some(IndexedAddress { base, index }))
                if self.views.machine(step.context.view).region(base) == Region::Rom =>
            {
                self.found.label(base, Role::Table);
                let index = Span {
                    step: index.step.max(2),
                    ..index
                };
                let count = Some(index.count()).filter(|_| index.high - index.low < 0xFE);
                let entry = Value::Entry {
                    first: base + index.low as u32,
                    step: index.step as u32,
                    count,
                };
                vec![[entry, entry.byte(1), own_bank]]
            }
            (_, Some(place)) => {
                self.load_from(step, place, 2);
                Vec::new()
            }
            (mode, None) => self.pointer(
                step,
                step.operand,
                Some(own_bank).filter(|_| mode == Mode::AbsoluteIndirect),
            ),
        }
    }

    fn load_through_pointer(&mut self, frame: &Frame, step: &Step, width: u32) {
        use Mode::*;
        // What a subroutine reads through its return address is found at each call.
        if (step.facts.underflow > 0 || frame.summary.takes_return) && self.depth > 0 {
            return;
        }
        let mode = step.opcode.mode;
        let shift = if mode == DirectXIndirect {
            step.facts.registers[X].number()
        } else {
            Some(0)
        };
        let bank = step
            .context
            .data_bank
            .map_or(Value::Unknown, |it| Value::of(it.into()));
        let bank = Some(bank).filter(|_| !matches!(mode, DirectIndirectLong | DirectIndirectLongY));
        let pointers = step
            .base()
            .zip(shift)
            .map_or(Vec::new(), |it| self.pointer(step, it.0 + it.1, bank));
        let index = if matches!(mode, DirectIndirectY | DirectIndirectLongY) {
            step.index(Y)
        } else {
            NO_INDEX
        };
        if pointers.len() != 1 || pointers[0].contains(&Value::Unknown) {
            let what = "This reads through a pointer in memory. Other values there may lead to data that was not kept.";
            self.found.gap(step.line.address, what);
        }
        for base in pointers
            .iter()
            .flat_map(|it| self.entries(step, it, None))
            .collect::<Vec<_>>()
        {
            self.load_from(step, IndexedAddress { base, index }, width);
        }
    }

    /// The addresses that a pointer's bytes make. For one to code, `after` is what a jump adds.
    /// A table without a limit ends where its entries stop making sense, or something else begins.
    pub fn entries(&mut self, step: &Step, bytes: &[Value; 3], after: Option<u32>) -> Vec<u32> {
        let (machine, context) = (self.views.machine(step.context.view).clone(), step.context);
        let tables = bytes.iter().filter_map(|it| match *it {
            Value::Entry { first, step, count } => Some((first, step, count)),
            _ => None,
        });
        let tables: Vec<_> = tables.collect();
        // Bytes that lie side by side are one entry, whatever is known of the index.
        let together = tables
            .windows(2)
            .take_while(|it| it[0].0 + 1 == it[1].0)
            .count() as u32
            + 1;
        let limit = tables
            .iter()
            .map(|it| {
                it.2.map(|count| (count * it.1).div_ceil(it.1.max(together)))
            })
            .min()
            .unwrap_or(Some(1));
        let (mut found, mut ends) = (Vec::new(), tables.iter().map(|it| it.0).collect::<Vec<_>>());
        for index in 0..limit.unwrap_or(MAX_ENTRIES).min(0x100) {
            let source = |first: u32, step: u32| first + index * step.max(together);
            let values = bytes.map(|it| match it {
                Value::Entry { first, step, .. } => Some(machine.peek(source(first, step)).into()),
                _ => it.number(),
            });
            let [Some(low), Some(high), Some(bank)] = values else {
                break;
            };
            let target = bank << 16 | ((high << 8 | low) + after.unwrap_or(0)) & 0xFFFF;
            let mut sources = tables.iter().map(|it| source(it.0, it.1));
            let is_past = index > 0
                && sources.any(|it| ends.contains(&it) || self.begins_something(it, context));
            let is_sound = match after {
                Some(_) => is_plausible(&machine, target, context),
                None => {
                    machine.region(target) == Region::Rom
                        || (index == 0 || limit.is_some()) && machine.region(target) == Region::Ram
                }
            };
            if limit.is_none() && (is_past || !is_sound && index > 0) {
                break;
            }
            for &(first, stride, _) in &tables {
                self.keep(step, source(first, stride)..source(first, stride) + 1);
            }
            if let (Some(&(first, stride, _)), 2, true) = (tables.first(), together, is_sound) {
                self.found
                    .words
                    .insert(self.found.key(source(first, stride)), target);
            }
            ends.push(target);
            found.extend(is_sound.then_some(target));
        }
        found
    }
}
