//! Following a cartridge's code down every branch, into every subroutine and through its jump tables.

use std::collections::BTreeMap;

use super::found::{Found, Instruction, Role, decode, is_plausible};
use super::names::Names;
use super::trace::{Trace, is_indirect_jump, is_return, is_usual, opcode_at, probe};
use super::values::{A, Context, Facts, MAX_STACK, Value};
use super::views::{UNSURE, Views};
use crate::asm::{Disassembled, little_endian};
use crate::cpu::{Mnemonic, Opcode, flag};
use crate::machine::Region;

/// Instructions followed, counting each time that less is known at one. A second or so.
pub const MAX_STEPS: usize = 400_000;
const MAX_DEPTH: usize = 48;
/// Of a table whose index the code does not limit.
pub const MAX_ENTRIES: u32 = 128;

/// A subroutine, as its callers see it.
#[derive(Clone, Default)]
pub struct Summary {
    /// Each way that it returns: the instruction, the context, and the bytes of its caller's that it has pulled.
    pub exits: Vec<(u32, Context, u8)>,
    /// It uses its return address, to find a table or arguments after the call.
    pub takes_return: bool,
    pub switches_banks: bool,
}

/// One subroutine being followed.
#[derive(Default)]
pub struct Frame {
    known: BTreeMap<(u32, Context), Facts>,
    waiting: BTreeMap<(u32, Context), ()>,
    pub summary: Summary,
    /// Where the stack of a saved state is, for the subroutine that it stopped in.
    pub saved_stack: Option<u32>,
}

/// An instruction, and what holds before it.
pub struct Step {
    pub line: Disassembled,
    pub opcode: Opcode,
    pub operand: u32,
    pub context: Context,
    pub facts: Facts,
}

pub struct Walk<'a> {
    pub views: &'a mut Views,
    pub trace: &'a Trace,
    pub names: &'a Names<'a>,
    pub has_state: bool,
    /// By key, what is to be cut off.
    pub cut: &'a [u32],
    pub found: Found,
    /// The values that the code gives to pointers anywhere, with the canonical address of each.
    pub pointers: Vec<(u32, [Value; 3])>,
    pub steps: usize,
    pub summaries: BTreeMap<(u32, Context, [Value; 3]), Summary>,
    pub depth: usize,
}

impl Frame {
    fn go(&mut self, address: u32, context: Context, facts: Facts) {
        let has_changed = match self.known.get_mut(&(address, context)) {
            Some(known) => known.join(&facts),
            None => self.known.insert((address, context), facts).is_none(),
        };
        if has_changed {
            self.waiting.insert((address, context), ());
        }
    }

    fn exit(&mut self, exit: (u32, Context, u8)) {
        if !self.summary.exits.contains(&exit) {
            self.summary.exits.push(exit);
        }
    }
}

impl Walk<'_> {
    pub fn follow(
        &mut self,
        entry: u32,
        context: Context,
        arguments: [Value; 3],
        saved_stack: Option<u32>,
    ) -> Summary {
        let mut frame = Frame {
            saved_stack,
            ..Frame::default()
        };
        frame.go(entry, context, Facts::new(arguments));
        while let Some(((address, context), ())) = frame.waiting.pop_first() {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                break;
            }
            let facts = frame.known[&(address, context)].clone();
            if let Some(step) = self.fetch(&mut frame, address, context, facts) {
                self.step(&mut frame, step);
            }
        }
        frame.summary
    }

    fn subroutine(&mut self, entry: u32, context: Context, arguments: [Value; 3]) -> Summary {
        let key = (entry, context, arguments);
        if let Some(summary) = self.summaries.get(&key) {
            return summary.clone();
        }
        // A subroutine that calls itself is taken to leave the widths as it found them.
        let mut summary = Summary {
            exits: vec![(entry, context, 0)],
            ..Summary::default()
        };
        if self.depth < MAX_DEPTH {
            self.summaries.insert(key, summary);
            self.depth += 1;
            summary = self.follow(entry, context, arguments, None);
            self.depth -= 1;
            self.summaries.insert(key, summary.clone());
        }
        summary
    }

    fn fetch(
        &mut self,
        frame: &mut Frame,
        address: u32,
        mut context: Context,
        facts: Facts,
    ) -> Option<Step> {
        let (ran, key) = (self.trace.ran.get(&address), self.found.key(address));
        if let Some([first, others @ ..]) = ran.map(|it| &it[..]).filter(|_| context.view == UNSURE)
            && others.iter().all(|it| it.view == first.view)
        {
            context.view = first.view;
            self.found.report.add_note("The code picks a bank from memory. It was taken to be the one that the state leads to.".to_owned());
        }
        let machine = self.views.machine(context.view);
        if self.cut.contains(&key) {
            let is_long = self.returns_long(address, context);
            self.found.cut.entry(key).or_insert(is_long);
            self.found.quote(self.views, context.view, address);
            self.found.label(address, Role::Subroutine);
            frame.exit((address, context, facts.underflow));
            return None;
        }
        let (line, opcode) = (
            decode(machine, address, context),
            opcode_at(machine, address),
        );
        let is_there = machine.region(address) == Region::Rom
            || self.has_state && machine.region(address) == Region::Ram;
        if !is_there || !is_usual(opcode) && ran.is_none() {
            let what = if is_there {
                "A path leads here, but the bytes do not read as code."
            } else {
                "A path leads here, outside the cartridge."
            };
            self.found.gap(address, what);
            return None;
        }
        for at in (address..).take(line.bytes.len()) {
            if !self.found.quote(self.views, context.view, at) {
                self.found.refuse(address);
                return None;
            }
        }
        let new = || Instruction {
            line: line.clone(),
            context,
            is_ambiguous: false,
        };
        let known = self.found.instructions.entry(key).or_insert_with(new);
        known.is_ambiguous |= known.line.bytes != line.bytes;
        self.found.graph.set_size(key, line.bytes.len() as u32);
        let operand = little_endian(&line.bytes[1..]);
        Some(Step {
            line,
            opcode,
            operand,
            context,
            facts,
        })
    }

    /// Whether the first return from `address` on is RTL.
    fn returns_long(&self, mut address: u32, context: Context) -> bool {
        let machine = self.views.machine(context.view);
        for _ in 0..500 {
            match opcode_at(machine, address) {
                opcode if is_return(opcode) => return opcode.mnemonic == Mnemonic::Rtl,
                _ => address = decode(machine, address, context).next_address(),
            }
        }
        false
    }

    /// Goes on at `target`, unless the bank there cannot be had.
    fn go(&mut self, frame: &mut Frame, from: u32, target: u32, context: Context, facts: Facts) {
        if self.may_enter(from, target, context) {
            frame.go(target, context, facts);
        }
    }

    fn may_enter(&mut self, from: u32, target: u32, context: Context) -> bool {
        let is_resolved = context.view == UNSURE && self.trace.ran.contains_key(&target);
        let may = !self.views.is_switchable(target)
            || is_resolved
            || self.found.quote(self.views, context.view, target);
        match may {
            true => self.found.link(from, target),
            false => self.found.refuse(from),
        }
        may
    }

    fn step(&mut self, frame: &mut Frame, mut step: Step) {
        use Mnemonic::*;
        let (address, next, mnemonic) = (
            step.line.address,
            step.line.next_address(),
            step.opcode.mnemonic,
        );
        let branches = [
            (Bcc, Bcs, flag::CARRY),
            (Bne, Beq, flag::ZERO),
            (Bpl, Bmi, flag::NEGATIVE),
            (Bvc, Bvs, flag::OVERFLOW),
        ];
        let branch = branches
            .iter()
            .find(|it| it.0 == mnemonic || it.1 == mnemonic);
        match (mnemonic, step.line.target, branch) {
            (_, Some(target), Some(&(_, on_set, mask))) => {
                for (to, is_set) in [(target, mnemonic == on_set), (next, mnemonic != on_set)] {
                    if let Some(facts) = step.facts.given(mask, is_set, step.context) {
                        self.go(frame, address, to, step.context, facts);
                    }
                }
                self.found.label(target, Role::Branch);
            }
            (Jsr | Jsl, Some(target), _) => self.call(frame, &step, target),
            (Jmp | Jml | Bra | Brl, Some(target), _) => {
                self.found.label(target, Role::Branch);
                self.go(frame, address, target, step.context, step.facts);
            }
            _ if is_indirect_jump(step.opcode) => {
                let pointer = self.jump_pointer(&step);
                self.dispatch(frame, step, pointer, 0);
            }
            // An address that the code has pushed itself makes a return into a jump.
            (Rts | Rtl, ..) if step.facts.stack.len() >= 2 + usize::from(mnemonic == Rtl) => {
                let [low, high] = [0, 1].map(|_| step.facts.stack.pop().unwrap_or(Value::Unknown));
                let bank = step
                    .facts
                    .stack
                    .pop_if(|_| mnemonic == Rtl)
                    .unwrap_or(Value::of(address >> 16));
                self.dispatch(frame, step, vec![[low, high, bank]], 1);
            }
            (Rts | Rtl | Rti, ..) => frame.exit((address, step.context, step.facts.underflow)),
            (Brk | Cop | Stp | Jam, ..) => {}
            _ => {
                self.apply(frame, &mut step);
                if step.facts.stack.len() <= MAX_STACK {
                    self.go(frame, address, next, step.context, step.facts);
                }
            }
        }
    }

    fn call(&mut self, frame: &mut Frame, step: &Step, target: u32) {
        let (address, next) = (step.line.address, step.line.next_address());
        if !self.may_enter(address, target, step.context) {
            return;
        }
        self.found.label(target, Role::Subroutine);
        let mut summary = self.subroutine(target, step.context, [Value::Unknown; 3]);
        if summary.switches_banks {
            summary = self.subroutine(target, step.context, step.facts.registers);
        }
        let pushed = 2 + u8::from(step.opcode.mnemonic == Mnemonic::Jsl);
        if let Some(is_long) = self.found.cut.get_mut(&self.found.bare.canonical(target)) {
            *is_long = pushed == 3;
        }
        frame.summary.switches_banks |= summary.switches_banks;
        let mut facts = step.facts.clone();
        facts.registers = [Value::Unknown; 3];
        facts.doubt_flags(0xFF);
        facts.doubt_cells(0..u32::MAX);
        if summary.takes_return && self.follow_inline(frame, step, &facts) {
            return;
        }
        // One that goes where nothing could follow is taken to come back, for the run may show that it does.
        if summary.exits.is_empty() && !summary.takes_return {
            summary.exits.push((target, step.context, 0));
        }
        for (exit, mut context, underflow) in summary.exits {
            // It could not return into a bank that it had not put back.
            if context.view == UNSURE && self.views.is_switchable(next) {
                context.view = step.context.view;
            }
            match underflow.checked_sub(pushed) {
                // It has dropped its return address, and leaves this subroutine too.
                Some(more) => frame.exit((
                    exit,
                    context,
                    (facts.underflow.saturating_add(more)).saturating_sub(facts.stack.len() as u8),
                )),
                None => self.go(frame, address, next, context, facts.clone()),
            }
        }
    }

    /// Follows a call that has a jump table or arguments after it, by trying it with each index.
    fn follow_inline(&mut self, frame: &mut Frame, step: &Step, facts: &Facts) -> bool {
        let (address, context) = (step.line.address, step.context);
        let machine = self.views.machine(context.view).clone();
        let span = step.facts.registers[A].span(1);
        let (mut end, mut tried) = (u32::MAX, Vec::new());
        for index in (span.low..=span.high)
            .step_by(span.step as usize)
            .take(MAX_ENTRIES as usize)
        {
            self.steps += 20;
            let Some(probe) = probe(&machine, address, context, index as u16) else {
                break;
            };
            let is_same = tried.last() == Some(&(probe.target, probe.reads.clone()));
            let (first, last) = (
                probe.reads.iter().min().copied(),
                probe.reads.iter().max().copied(),
            );
            let is_past = last.is_some_and(|it| it & 0xFFFF >= end)
                || !tried.is_empty() && first.is_some_and(|it| self.begins_something(it, context));
            if is_same || is_past || !is_plausible(&machine, probe.target, probe.context) {
                break;
            }
            for &read in &probe.reads {
                self.found
                    .read(self.views, context.view, address, read..read + 1);
            }
            if let [low, high] = probe.reads[..]
                && low + 1 == high
                && machine.peek16(low) == probe.target as u16
            {
                self.found.words.insert(self.found.key(low), probe.target);
            }
            if (address..address | 0xFFFF).contains(&probe.target) {
                end = end.min(probe.target & 0xFFFF);
            }
            self.found.label(probe.target, Role::Subroutine);
            self.go(frame, address, probe.target, probe.context, facts.clone());
            tried.push((probe.target, probe.reads));
        }
        if tried.is_empty() {
            self.found.gap(
                address,
                "This subroutine uses its return address, and where it goes could not be followed.",
            );
        }
        !tried.is_empty()
    }

    /// Whether a name or known code says that a table cannot go on through `address`.
    pub fn begins_something(&self, address: u32, context: Context) -> bool {
        let key = self.found.key(address);
        self.found.instructions.contains_key(&key)
            || self
                .names
                .at(self.views.machine(context.view), address)
                .is_some()
    }

    /// Follows a jump to each address that one of `pointers` can hold, plus `after`.
    fn dispatch(&mut self, frame: &mut Frame, step: Step, pointers: Vec<[Value; 3]>, after: u32) {
        let (address, context) = (step.line.address, step.context);
        let is_known = |it: &[Value; 3]| {
            it.iter()
                .all(|it| matches!(it, Value::Entry { .. }) || it.number().is_some())
        };
        let uses_return = step.facts.underflow > 0 && frame.saved_stack.is_none();
        if uses_return && self.depth > 0 {
            frame.summary.takes_return = true;
            return;
        }
        let mut targets = Vec::new();
        for pointer in pointers.iter().filter(|it| is_known(it)) {
            targets.extend(self.entries(&step, pointer, Some(after)));
        }
        if targets.is_empty() || !pointers.iter().all(is_known) {
            self.found.gap(address, "This jumps to an address that it finds in memory. Other values there may lead to code that was not found.");
        }
        targets.extend(
            self.trace
                .jumps
                .iter()
                .filter(|it| it.0 == address)
                .map(|it| it.1),
        );
        let is_call = step.opcode.mnemonic == Mnemonic::Jsr;
        for &target in &targets {
            self.found.label(target, Role::Subroutine);
            match is_call {
                true => self.call(frame, &step, target),
                false => self.go(frame, address, target, context, step.facts.clone()),
            }
        }
        if is_call && targets.is_empty() {
            self.go(
                frame,
                address,
                step.line.next_address(),
                context,
                Facts::new([Value::Unknown; 3]),
            );
        }
    }
}
