//! Following a trace log, to learn what the machine held before its first line.

use std::collections::BTreeMap;

use super::Listing;
use super::address::hex_run;
use super::condense::stated_trace;
use super::line::{Line, without_remark};
use super::registers;
use crate::asm::expression::Expression;
use crate::asm::little_endian;
use crate::asm::read::Reader;
use crate::asm::read::scan::split_comment;
use crate::asm::statement::{Form, Operand};
use crate::asm::{Trace, TraceRegisters};
use crate::cpu::Cpu;
use crate::cpu::Mnemonic::{self, *};

/// How many lines are looked at to tell whether registers are printed before or after.
pub(super) const SAMPLE: usize = 400;

/// What all the lines of one instruction have in common.
#[derive(Clone, Copy)]
struct Instruction {
    mnemonic: Mnemonic,
    /// `None` if the operand is no address.
    form: Option<Form>,
    /// The operand's value and its width in bytes, unless it is only a name.
    operand: Option<(u32, u8)>,
    is_branch: bool,
}

/// One line of the log.
struct Step {
    /// An index into `Log::instructions`.
    index: usize,
    address: u32,
    before: TraceRegisters,
    /// The address that the log says was used.
    target: Option<u32>,
    /// The value that the log says was there, and its width in bytes.
    value: Option<(u32, u8)>,
}

pub(super) struct Log {
    cpu: Cpu,
    /// Each line has the registers that its instruction leaves, and not those that it finds.
    prints_after: bool,
    trace: Trace,
    /// Each distinct instruction, and its operand's text while that is a name with no value.
    instructions: Vec<(Instruction, String)>,
    indices: BTreeMap<String, usize>,
    key: String,
    /// Operands that are names, with the values that the log shows them to have.
    pub revealed: Vec<(String, u32)>,
    latest: Option<Step>,
    /// Registers that were printed for the next instruction.
    carried: TraceRegisters,
    /// A bit for each address that has been written, or whose value is known.
    settled: Vec<u8>,
    /// An instruction has set the data bank or the direct page.
    has_moved: bool,
}

impl Reader<'_> {
    pub(super) fn follow_trace(&mut self, lines: &[&str]) {
        let listing = self.listing.as_ref().filter(|it| !it.is_in_comments);
        let Some(listing) = listing else { return };
        let (trace, revealed) = if listing.is_condensed {
            (stated_trace(lines), Vec::new())
        } else {
            let mut log = Log::new(self, listing, lines);
            for line in lines {
                log.read(self, listing, line);
            }
            log.finish()
        };
        for (operand, value) in revealed {
            self.reveal(Lda, &operand, value);
        }
        if trace != Trace::default() {
            self.unit.evidence.trace.get_or_insert(trace);
        }
    }

    fn instruction_of(&self, mnemonic: Mnemonic, operand: &str, bytes: &[u8]) -> Instruction {
        let (form, operand) = match (bytes, self.operand(mnemonic, operand)) {
            ([opcode, operand @ ..], _) => (
                Form::of(self.set.cpu.opcodes()[usize::from(*opcode)].mode),
                Some((little_endian(operand), operand.len().min(3) as u8)),
            ),
            (_, Ok((Operand::Address(form, Expression::Hex(value, digits)), _))) => (
                Some(form),
                Some((value as u32, digits.div_ceil(2).min(3) as u8)),
            ),
            (_, Ok((Operand::Address(form, _), _))) => (Some(form), None),
            _ => (None, Some((0, 0))),
        };
        Instruction {
            mnemonic,
            form,
            operand,
            is_branch: self.is_branch(mnemonic),
        }
    }

    /// A load of a constant shows it on its own line only if registers are printed after it.
    fn prints_after(&self, listing: &Listing, lines: &[&str]) -> bool {
        let (mut previous, mut changes) = (TraceRegisters::default(), 0);
        for line in lines.iter().take(SAMPLE) {
            let Some(line) = self.listed(listing, split_comment(line, true).0, "") else {
                continue;
            };
            let (first, operand) = self.first_operation(line.code);
            let own = registers::read(line.registers);
            if let Some((mnemonic, _)) = self.mnemonic(first)
                && let Ok((Operand::Immediate(Expression::Hex(value, _)), _)) =
                    self.operand(mnemonic, operand)
                && let Some(shown) = loaded(mnemonic, &own)
            {
                if shown as u8 != value as u8 {
                    return false;
                }
                changes += usize::from(loaded(mnemonic, &previous).is_some_and(|it| it != shown));
            }
            previous = own;
        }
        changes > 1
    }
}

fn loaded(mnemonic: Mnemonic, registers: &TraceRegisters) -> Option<u16> {
    match mnemonic {
        Lda | Lax => registers.a,
        Ldx => registers.x,
        Ldy => registers.y,
        _ => None,
    }
}

/// The address and the value in notes such as `[$7E:3000] = $1234` or `@ 80 = 0200 = 5A`.
fn read_notes(notes: &str) -> (Option<u32>, Option<(u32, u8)>) {
    let (mut target, mut value) = (None, None::<(u32, u8)>);
    for (at, mark) in notes.bytes().enumerate() {
        if !b"[@=".contains(&mark) {
            continue;
        }
        let (first, rest) = hex_run(notes[at + 1..].trim_start_matches([' ', '#', '$']));
        let (low, rest) = rest.strip_prefix(':').map_or(("", rest), hex_run);
        let is_number =
            first.len() + low.len() <= 6 && (rest.is_empty() || rest.starts_with([' ', '\t', ']']));
        let number = |digits| u32::from_str_radix(digits, 16).ok().filter(|_| is_number);
        let number = number(first).map(|it| it << (4 * low.len()) | number(low).unwrap_or(0));
        if mark == b'=' {
            target = value.map(|it| it.0).or(target);
            value = number.map(|it| (it, first.len().div_ceil(2) as u8));
        } else {
            (target, value) = (number, None);
        }
    }
    (target, value)
}

impl Log {
    pub fn new(reader: &Reader, listing: &Listing, lines: &[&str]) -> Self {
        Self {
            cpu: reader.set.cpu,
            prints_after: listing.has_registers && reader.prints_after(listing, lines),
            trace: Trace::default(),
            instructions: Vec::new(),
            indices: BTreeMap::new(),
            key: String::new(),
            revealed: Vec::new(),
            latest: None,
            carried: TraceRegisters::default(),
            settled: Vec::new(),
            has_moved: false,
        }
    }

    /// If the line is an instruction, returns whether it is the first of its kind.
    pub fn read(&mut self, reader: &Reader, listing: &Listing, text: &str) -> Option<bool> {
        let code = split_comment(text, true).0;
        let Some(line) = reader.listed(listing, code, "") else {
            // The Apple II's monitor prints the registers on a line of their own.
            if code.starts_with("A=") || code.starts_with("A:") {
                self.carried = registers::read(code);
            }
            return None;
        };
        let (first, rest) = reader.first_operation(line.code);
        let mnemonic = reader.mnemonic(first)?.0;
        let operand = reader.without_notes(mnemonic, rest);
        let (target, value) = read_notes(&rest[operand.len()..]);
        let printed = registers::read(line.registers);
        let mut before = std::mem::take(&mut self.carried);
        if self.prints_after {
            self.carried = printed;
        } else if printed != TraceRegisters::default() {
            before = printed;
        }
        if self.latest.is_none() {
            self.trace.registers = before;
            if self.prints_after {
                self.trace.registers = start_of(mnemonic, printed);
            }
        }
        let known = self.instructions.len();
        let step = Step {
            index: self.index_of(reader, &line, mnemonic, without_remark(operand).0),
            address: line.address.value,
            before,
            target,
            value,
        };
        let is_new = step.index == known;
        if let Some(latest) = self.latest.replace(step) {
            self.follow(&latest, Some(line.address.value), &before);
        }
        Some(is_new)
    }

    pub fn finish(mut self) -> (Trace, Vec<(String, u32)>) {
        if let Some(latest) = self.latest.take() {
            let after = self.carried;
            self.follow(&latest, None, &after);
        }
        (self.trace, self.revealed)
    }

    fn index_of(
        &mut self,
        reader: &Reader,
        line: &Line,
        mnemonic: Mnemonic,
        operand: &str,
    ) -> usize {
        let address = line.address.value.to_le_bytes();
        let bytes = address.iter().chain(&line.bytes).copied();
        self.key.clear();
        self.key
            .extend(bytes.chain([mnemonic as u8]).map(char::from));
        self.key.push_str(operand);
        if let Some(&index) = self.indices.get(&self.key) {
            return index;
        }
        let instruction = reader.instruction_of(mnemonic, operand, &line.bytes);
        let name = if instruction.operand.is_none() {
            operand
        } else {
            ""
        };
        self.indices
            .insert(self.key.clone(), self.instructions.len());
        self.instructions.push((instruction, name.to_owned()));
        self.instructions.len() - 1
    }

    /// Learns what `step` shows, now that the address and the registers after it are known.
    fn follow(&mut self, step: &Step, next: Option<u32>, after: &TraceRegisters) {
        let instruction = self.instructions[step.index].0;
        let Instruction { mnemonic, form, .. } = instruction;
        let before = &step.before;
        let is_next = next.is_none_or(|it| matches!(it.wrapping_sub(step.address), 1..=4));
        if instruction.is_branch || matches!(mnemonic, Jmp | Jml | Jsr | Jsl) {
            self.follow_jump(step, instruction, next);
        } else if let Some(form) = form.filter(|_| mnemonic != Pea) {
            self.follow_access(step, instruction, form, is_next.then_some((next, after)));
        } else if let (Mvn | Mvp, Some(bank), Some(y)) = (mnemonic, after.db, before.y) {
            self.settle(u32::from(bank) << 16 | u32::from(y), None, 1);
        }
        if let Some((from, to)) = before.s.zip(after.s)
            && let pushed @ 1..=4 = from.wrapping_sub(to)
        {
            let page = if self.cpu == Cpu::Mos6502 { 0x100 } else { 0 };
            self.settle((u32::from(to) | page) + 1, None, pushed as u8);
        }
        self.has_moved |= matches!(mnemonic, Plb | Pld | Tcd | Mvn | Mvp);
    }

    fn follow_jump(&mut self, step: &Step, instruction: Instruction, next: Option<u32>) {
        let Some(next) = next else { return };
        let x = step.before.x.map(u32::from);
        match (instruction.form, instruction.operand, x) {
            // Without registers, the next line need not be the one that ran next.
            (_, _, None) => {}
            (Some(Form::Plain), None, _) if !instruction.is_branch || next != step.address + 2 => {
                self.reveal(step, next);
            }
            (Some(Form::Indirect), Some((at, _)), _) => self.settle(at, Some(next), 2),
            (Some(Form::IndirectLong), Some((at, _)), _) => self.settle(at, Some(next), 3),
            (Some(Form::XIndirect), Some((at, _)), Some(x)) => {
                let at = step.address & 0xFF_0000 | at.wrapping_add(x) & 0xFFFF;
                self.settle(at, Some(next), 2);
            }
            _ => {}
        }
    }

    fn follow_access(
        &mut self,
        step: &Step,
        Instruction {
            mnemonic, operand, ..
        }: Instruction,
        form: Form,
        next: Option<(Option<u32>, &TraceRegisters)>,
    ) {
        use Form::*;
        let before = &step.before;
        let is_6502 = self.cpu == Cpu::Mos6502;
        let index = match form {
            X | XIndirect => before.x,
            Y | IndirectY | IndirectLongY | StackIndirectY => before.y,
            Stack => before.s,
            _ => Some(0),
        };
        let index = index.map(u32::from);
        let start = if self.has_moved {
            TraceRegisters::default()
        } else {
            self.trace.registers
        };
        let page = u32::from(before.d.or(start.d).unwrap_or(0));
        let bank = before.db.or(start.db).or(is_6502.then_some(0));
        let wrap = if is_6502 { 0xFF } else { 0xFFFF };
        let direct = |offset: u32| page.wrapping_add(offset) & wrap;
        let base = step
            .target
            .zip(index)
            .map(|(it, index)| it.wrapping_sub(index));
        let mut computed = None;
        match (form, operand, index) {
            (Plain | X | Y, Some((at, 1)), Some(index)) => {
                computed = Some(direct(at + index));
                if before.d.is_none() && before.x.is_some() && !is_6502 && !self.has_moved {
                    self.trace.registers.d = start.d.or(base.map(|it| it.wrapping_sub(at) as u16));
                }
            }
            (Plain | X | Y, Some((at, 2)), Some(index)) => {
                computed = bank.map(|bank| (u32::from(bank) << 16) + at + index);
                if before.db.is_none() && before.x.is_some() && !is_6502 && !self.has_moved {
                    self.trace.registers.db = start.db.or(base.map(|it| (it >> 16) as u8));
                }
            }
            (Plain | X | Stack, Some((at, _)), Some(index)) => computed = at.checked_add(index),
            (Plain | X | Y, None, _) => {
                let length = next.and_then(|it| it.0).map(|it| it - step.address);
                match (base, length) {
                    (Some(at), Some(2)) => self.reveal(step, at.wrapping_sub(page) & 0xFF),
                    (Some(at), Some(3)) => self.reveal(step, at & 0xFFFF),
                    (Some(at), Some(4)) => self.reveal(step, at),
                    _ => {}
                }
            }
            (XIndirect, Some((at, 1)), Some(x)) if step.target.is_some() => {
                self.settle(direct(at + x), step.target, 2);
            }
            (Indirect | IndirectY | IndirectLong | IndirectLongY, Some((at, 1)), _)
                if base.is_some() && mnemonic != Pei =>
            {
                let is_long = matches!(form, IndirectLong | IndirectLongY);
                self.settle(direct(at), base, 2 + u8::from(is_long));
            }
            _ => {}
        }
        let Some(target) = step.target.or(computed).filter(|_| mnemonic != Pei) else {
            return;
        };
        let widths = if is_6502 {
            Some((true, true))
        } else {
            before.widths()
        };
        let is_index = matches!(mnemonic, Ldx | Ldy | Stx | Sty | Cpx | Cpy);
        let width = widths.map(|(m8, x8)| 2 - u8::from(if is_index { x8 } else { m8 }));
        if let Some((value, printed)) = step.value {
            self.settle(target, Some(value), printed.min(width.unwrap_or(2)));
        }
        if let Some((width, (_, after))) = width.zip(next)
            && let Some(value) = operand_from_result(mnemonic, before, after)
        {
            self.settle(target, Some(value.into()), width);
        }
        let only_reads = matches!(
            mnemonic,
            Lda | Ldx | Ldy | Lax | Adc | Sbc | And | Ora | Eor | Cmp | Cpx | Cpy | Bit | Nop
        );
        if !only_reads {
            self.settle(target, None, width.unwrap_or(2));
        }
    }

    fn reveal(&mut self, step: &Step, value: u32) {
        let name = std::mem::take(&mut self.instructions[step.index].1);
        if !name.is_empty() {
            self.revealed.push((name, value));
        }
    }

    /// Bytes are shown to hold `value`, or with `None` are written. Only a byte's first use counts.
    fn settle(&mut self, address: u32, value: Option<u32>, width: u8) {
        let last = self.cpu.last_address();
        self.settled.resize(last as usize / 8 + 1, 0);
        for offset in 0..u32::from(width.min(3)) {
            let address = address.wrapping_add(offset) & last;
            // The first 8 KB of the SNES's RAM is also in each system bank.
            let is_mirror = self.cpu == Cpu::Wdc65816 && address & 0x40_E000 == 0;
            let cell = if is_mirror {
                0x7E_0000 | address & 0x1FFF
            } else {
                address
            };
            let (byte, bit) = (&mut self.settled[cell as usize / 8], 1 << (cell % 8));
            if let Some(value) = value.filter(|_| *byte & bit == 0) {
                self.trace
                    .memory
                    .push((address, (value >> (8 * offset)) as u8));
            }
            *byte |= bit;
        }
    }
}

/// What an instruction must have read, to leave the registers as it did.
fn operand_from_result(
    mnemonic: Mnemonic,
    before: &TraceRegisters,
    after: &TraceRegisters,
) -> Option<u16> {
    // A decimal sum does not tell its terms so simply.
    let carry = || before.p.filter(|p| p & 0x08 == 0).map(|p| u16::from(p & 1));
    match mnemonic {
        Eor => Some(after.a? ^ before.a?),
        Adc => Some(after.a?.wrapping_sub(before.a?).wrapping_sub(carry()?)),
        Sbc => Some(before.a?.wrapping_sub(after.a?).wrapping_sub(1 - carry()?)),
        _ => loaded(mnemonic, after),
    }
}

/// The registers to start from, given those that the first instruction left. They will do if
/// running it again changes nothing; otherwise, only those that it cannot have changed are known.
fn start_of(mnemonic: Mnemonic, mut after: TraceRegisters) -> TraceRegisters {
    match mnemonic {
        Adc | Sbc | Eor | Asl | Lsr | Rol | Ror | Inc | Dec | Xba => after.a = None,
        Inx | Dex => after.x = None,
        Iny | Dey => after.y = None,
        Pha | Phx | Phy | Php | Phb | Phd | Phk | Pea | Pei | Per | Jsr | Jsl => after.s = None,
        _ => {}
    }
    after
}
