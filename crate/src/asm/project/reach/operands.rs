//! Where an instruction's operand, or a value in a table, leads.

use super::{Job, LONG, PINNED, Walk};
use crate::asm::expression::Expression;
use crate::asm::project::Kind;
use crate::asm::project::instructions::Use;
use crate::asm::project::names::Style;
use crate::asm::project::references::is_rom;
use crate::asm::statement::{Form, Operand, Statement};
use crate::asm::{disassemble_one, little_endian};
use crate::cpu::{Cpu, Mnemonic};

impl Walk<'_> {
    pub(super) fn instruction(&mut self, item: usize) {
        let project = self.project;
        let here = project.items[item];
        let bank = here.address & 0xFF_0000;
        let (form, expression) = match project.statement(item) {
            Statement::Instruction(instruction) => match &instruction.operand {
                Operand::Address(form, expression) => (*form, expression),
                Operand::Immediate(value) => {
                    // What is added to a table's address is an index, and may reach as far.
                    let is_indexed = instruction.mnemonic == Mnemonic::Adc
                        && project.targets(value, item).len() == 1;
                    let usage = match (is_indexed, here.size) {
                        (false, _) => Use::Pointer,
                        (true, 2) => Use::Read(0x100),
                        (true, _) => Use::Read(0x400),
                    };
                    return self.expression(item, value, usage);
                }
                _ => return,
            },
            Statement::Encoded(bytes) => return self.encoded(item, bytes),
            _ => return,
        };
        let usage = project.usage(item, form);
        if !project.targets(expression, item).is_empty() {
            return self.expression(item, expression, usage);
        }
        let Some(value) = project.value(expression, item) else {
            return;
        };
        if let Some(distance) = project.distance(item, expression) {
            if usage == Use::Jump {
                self.arrive(item, item, distance, usage);
            }
            return;
        }
        let is_near = here.size <= 3 && (usage == Use::Jump || value <= 0xFFFF);
        if here.size > 2 || usage == Use::Jump {
            self.by_number(
                item,
                if is_near {
                    bank | value as u32 & 0xFFFF
                } else {
                    value as u32
                },
                usage,
            );
        } else if usage == Use::Dispatch {
            self.by_number(item, 0, usage);
        }
    }

    /// An instruction of a listing that gives its bytes, so that its operand is only a number.
    fn encoded(&mut self, item: usize, bytes: &[u8]) {
        let (cpu, address) = (self.project.cpu(), self.project.items[item].address);
        let peek = |at: u32| {
            bytes
                .get(at.wrapping_sub(address) as usize)
                .copied()
                .unwrap_or(0)
        };
        let operand = little_endian(bytes.get(1..).unwrap_or_default());
        let form = Form::of(cpu.opcodes()[usize::from(peek(address))].mode);
        match (disassemble_one(cpu, address, true, true, peek).target, form) {
            (Some(target), _) => self.by_number(item, target, Use::Jump),
            (_, Some(form)) if bytes.len() > 2 => {
                let bank = if bytes.len() == 3 {
                    address & 0xFF_0000
                } else {
                    0
                };
                self.by_number(item, bank | operand, self.project.usage(item, form));
            }
            _ => {}
        }
        self.mark(item, PINNED);
    }

    pub(super) fn by_number(&mut self, item: usize, address: u32, usage: Use) {
        let project = self.project;
        let is_in_bank =
            address & 0x8000 != 0 || project.items[item].size == 4 || usage == Use::Jump;
        match usage {
            Use::Dispatch if !is_rom(address) && !project.has_table_above(item) => {
                return self.gap(item, "This jumps to an address that it finds in RAM.");
            }
            Use::Write if is_rom(address) && is_in_bank => {
                return self.reached.rom_writers.push(item);
            }
            Use::Jump => {}
            Use::Read(_) | Use::Dispatch if is_rom(address) && is_in_bank => {}
            _ => return,
        }
        let found = project.at_address(address, item, &self.runs);
        match found.or_else(|| self.in_first_bank(address)) {
            Some((target, offset)) => {
                self.mark(target, PINNED);
                let labels = project
                    .before(target)
                    .take_while(|&it| project.items[it].size == 0);
                self.arrive(item, labels.last().unwrap_or(target), offset, usage);
            }
            // With another data bank, it may as well be RAM.
            None if usage != Use::Jump
                && project.cpu() == Cpu::Wdc65816
                && project.items[item].size < 4 =>
            {
                self.reached.strays.push(address);
            }
            None => {
                self.reached.unknown.push(address);
                self.gap(
                    item,
                    &format!("The source does not say what is at ${address:04X}."),
                );
            }
        }
    }

    /// Of the banks that share an address, the routine's own is in view when it is called.
    fn in_first_bank(&mut self, address: u32) -> Option<(usize, i64)> {
        let found = self
            .project
            .at_address(address, self.reached.start, &self.runs)?;
        self.reached.report.add_note(format!(
            "Several banks have ${address:04X}. It was taken to be in the one that the routine starts in."
        ));
        Some(found)
    }

    pub(super) fn expression(&mut self, item: usize, expression: &Expression, usage: Use) {
        let project = self.project;
        match project.targets(expression, item)[..] {
            [] => {}
            [target] => self.arrive(
                item,
                target,
                project.offset(expression, item, target),
                usage,
            ),
            ref targets => {
                // An operand such as `#End-Start` is a length, and leads nowhere.
                let is_length = project.kind(item) == Kind::Code && usage == Use::Pointer;
                for &target in targets.iter().filter(|_| !is_length) {
                    self.arrive(item, target, 0, usage);
                }
                // The distance holds only if what lies between stays in place.
                let (first, last) = (targets.iter().min(), targets.iter().max());
                if let Some((&first, &last)) = first.zip(last) {
                    let length = project.items[last]
                        .position
                        .wrapping_sub(project.items[first].position);
                    self.overrun(item, first, 0..i64::from(length.min(0x1000)));
                }
            }
        }
    }

    /// `from` uses the address that lies `offset` after `target`.
    fn arrive(&mut self, from: usize, target: usize, offset: i64, usage: Use) {
        let project = self.project;
        let Some(content) = project.content(target) else {
            return self.keep(from, target);
        };
        let kind = project.kind(content);
        if usage == Use::Write && is_rom(project.items[content].address) {
            self.reached.rom_writers.push(from);
        }
        let is_code = kind == Kind::Code
            || usage == Use::Jump
            || kind == Kind::Data && project.is_skip(target);
        let is_part = project.style(target) == Style::Global && !project.branches(from);
        if is_part && !self.cuts.contains_key(&(content as u32)) && (is_code || kind == Kind::Data)
        {
            self.reached
                .graph
                .offer(content as u32, project.key(target), is_code, false);
        }
        if project.mnemonic(from) == Some(Mnemonic::Jsl)
            && self.cuts.contains_key(&(content as u32))
        {
            self.mark(content, LONG);
        }
        if is_code {
            // A table for RTS holds each address less one.
            let exact = project
                .beside(target, offset)
                .filter(|_| offset > 0 || offset < 0 && usage == Use::Jump);
            match exact {
                Some(exact) => {
                    self.keep(from, target);
                    self.go(from, exact, Job::Run);
                }
                None => self.go(from, target, Job::Run),
            }
            return;
        }
        self.go(
            from,
            target,
            Job::Read {
                jumps: usage == Use::Dispatch,
            },
        );
        if kind == Kind::Data && !self.cuts.contains_key(&(content as u32)) {
            let length = if let Use::Read(length) = usage {
                length
            } else {
                1
            };
            self.overrun(content, target, offset..offset + i64::from(length));
        }
    }
}
