//! What an instruction does, as far as it and the lines above it tell.

use super::names::Style;
use super::reach::{KEPT, Reached};
use super::{Kind, Project};
use crate::asm::expression::Expression;
use crate::asm::statement::{Form, Operand, Statement};
use crate::cpu::{Cpu, Mnemonic, Mode};

/// What an instruction does with an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Jump,
    /// It reads so many bytes from there on.
    Read(u32),
    /// It reads an address there, and jumps to that.
    Dispatch,
    Write,
    /// It only takes the address.
    Pointer,
}

impl Project {
    /// A jump is a call too, if PER has just pushed where to come back to.
    pub(super) fn calls(&self, item: usize) -> bool {
        use Mnemonic::*;
        match self.mnemonic(item) {
            Some(Jsr | Jsl) => true,
            Some(Jmp | Jml | Brl) => self
                .before(item)
                .find(|&it| self.items[it].size > 0)
                .is_some_and(|it| self.mnemonic(it) == Some(Per)),
            _ => false,
        }
    }

    pub(super) fn branches(&self, item: usize) -> bool {
        self.mnemonic(item)
            .is_some_and(|it| self.set.opcode(it, Mode::Relative).is_some())
    }

    /// How far from a relative instruction its operand leads, if that is an offset and no address.
    /// asar takes `PER $0003` so, and from the top of a bank it could be nothing else.
    pub(super) fn distance(&self, item: usize, operand: &Expression) -> Option<i64> {
        let (here, value) = (self.items[item], self.value(operand, item)?);
        let is_long = matches!(self.mnemonic(item), Some(Mnemonic::Per | Mnemonic::Brl));
        let is_lorom = !self.findings.is_hirom && here.address & 0x40_8000 == 0x8000;
        let offset = match operand.hex_digits()? {
            2 if self.branches(item) => i64::from(value as i8),
            2 | 4 if is_long && is_lorom && value < 0x8000 => value,
            _ => return None,
        };
        Some(i64::from(here.size) + offset)
    }

    /// Whether a lone BIT opcode is here, which skips the instruction after it.
    pub(super) fn is_skip(&self, item: usize) -> bool {
        self.content(item).is_some_and(|content| {
            let is_bit = match self.statement(content) {
                Statement::Bytes(1, bytes) => matches!(bytes[..], [0x24 | 0x2C]),
                Statement::Data(data) => {
                    data.values.len() == 1
                        && matches!(self.value(&data.values[0], content), Some(0x24 | 0x2C))
                }
                _ => false,
            };
            let next = self.from(content).nth(1).and_then(|it| self.content(it));
            is_bit && next.is_some_and(|it| self.kind(it) == Kind::Code)
        })
    }

    fn immediate(&self, item: usize) -> Option<i64> {
        match self.statement(item) {
            Statement::Instruction(instruction) => match &instruction.operand {
                Operand::Immediate(value) if self.targets(value, item).is_empty() => {
                    self.value(value, item)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// `last` is the instruction before, if that is the only way here.
    pub(super) fn never_goes_on(&self, item: usize, last: Option<usize>) -> bool {
        use Mnemonic::*;
        let is_skipped = |item| {
            self.before(item)
                .find(|&it| self.items[it].size > 0)
                .is_some_and(|it| self.is_skip(it))
        };
        // An author may make an input of the value that is loaded, or of its name.
        let number = last.filter(|&it| {
            !is_skipped(it)
                && self
                    .statement(it)
                    .expressions()
                    .iter()
                    .all(|it| it.literal().is_some())
        });
        let loaded = number.and_then(|it| {
            Some(self.immediate(it)? << (64 - 8 * (self.items[it].size - 1).clamp(1, 2)))
        });
        match (
            last.and_then(|it| self.mnemonic(it)),
            self.mnemonic(item),
            loaded,
        ) {
            (_, Some(Rts | Rtl | Rti | Jmp | Jml | Bra | Brl | Stp | Jam | Brk), _) => {
                !is_skipped(item)
            }
            (Some(Beq), Some(Bne), _) | (Some(Bne), Some(Beq), _) => true,
            (Some(Bcc | Sec), Some(Bcs), _) | (Some(Bcs | Clc), Some(Bcc), _) => true,
            (Some(Bpl), Some(Bmi), _) | (Some(Bmi), Some(Bpl), _) => true,
            (Some(Bvs | Clv), Some(Bvc), _) | (Some(Bvc), Some(Bvs), _) => true,
            (Some(Lda | Ldx | Ldy), Some(branch), Some(value)) => [
                (Beq, value == 0),
                (Bne, value != 0),
                (Bmi, value < 0),
                (Bpl, value >= 0),
            ]
            .contains(&(branch, true)),
            _ => false,
        }
    }

    pub(super) fn usage(&self, item: usize, form: Form) -> Use {
        use Mnemonic::*;
        let word = 1 + u32::from(self.cpu() == Cpu::Wdc65816);
        match (self.mnemonic(item), form) {
            _ if self.branches(item) => Use::Jump,
            (Some(Jmp | Jml | Jsr | Jsl | Brl), Form::Plain) => Use::Jump,
            (Some(Jmp | Jml | Jsr), _) => Use::Dispatch,
            (Some(Pea | Per), _) => Use::Pointer,
            (Some(Sta | Stx | Sty | Stz | Inc | Dec | Asl | Lsr | Rol | Ror | Trb | Tsb), _) => {
                Use::Write
            }
            (_, Form::X | Form::Y) => {
                Use::Read(self.largest_index(item, form).unwrap_or(0xFF) + word)
            }
            _ => Use::Read(word),
        }
    }

    /// The most that the index can be, if the lines just above mask it or load it.
    fn largest_index(&self, item: usize, form: Form) -> Option<u32> {
        use Mnemonic::*;
        let (transfer, load) = if form == Form::X {
            (Tax, Ldx)
        } else {
            (Tay, Ldy)
        };
        let is_unlabelled =
            |&it: &usize| self.label_id(it).is_none() || self.style(it) == Style::Address;
        let above = self.before(item).take(48).take_while(is_unlabelled);
        let (mut is_in_a, mut shifts) = (false, 0);
        for item in above.filter(|&it| self.items[it].size > 0) {
            let (mnemonic, size) = (self.mnemonic(item)?, self.items[item].size);
            match (is_in_a, mnemonic) {
                (false, _) if mnemonic == transfer => is_in_a = true,
                (false, _) if mnemonic == load => return Some(self.immediate(item)? as u16 as u32),
                (true, And) => {
                    return Some(((self.immediate(item)? as u16 as u32) << shifts).min(0x4000));
                }
                (true, Asl)
                    if size == 1
                        && shifts < 8
                        && matches!(self.statement(item), Statement::Instruction(_)) =>
                {
                    shifts += 1
                }
                (_, Sta | Stx | Sty | Stz | Clc | Sec | Cmp | Pha) => {}
                (false, Lda | Adc | Sbc | And | Ora | Eor | Asl | Lsr | Rol | Ror) => {}
                _ => return None,
            }
        }
        None
    }

    /// The bank of the tables that a routine reads by short addresses, if they are all in one other
    /// bank than its own and it leaves the data bank to its caller.
    pub(super) fn data_bank(&self, reached: &Reached) -> Option<u8> {
        let bank_of = |item: usize| (self.items[item].address >> 16) as u8;
        let own = bank_of(reached.start);
        let mut found = None;
        for item in (0..self.items.len()).filter(|&it| reached.marks[it] & KEPT != 0) {
            let Statement::Instruction(instruction) = self.statement(item) else {
                continue;
            };
            match &instruction.operand {
                _ if bank_of(item) != own => {}
                _ if instruction.mnemonic == Mnemonic::Plb => return None,
                Operand::Address(form, address)
                    if self.items[item].size == 3
                        && matches!(self.usage(item, *form), Use::Read(_)) =>
                {
                    for table in self.targets(address, item) {
                        if *found.get_or_insert(bank_of(table)) != bank_of(table) {
                            return None;
                        }
                    }
                }
                _ => {}
            }
        }
        found.filter(|&it| it != own)
    }

    /// Whether the lines above an indirect jump pull a return address or read a table.
    pub(super) fn has_table_above(&self, item: usize) -> bool {
        self.before(item)
            .filter(|&it| self.items[it].size > 0)
            .take(24)
            .any(|above| {
                let is_table = |it: &Expression| {
                    !self.branches(above)
                        && !self.calls(above)
                        && !self.targets(it, above).is_empty()
                };
                matches!(self.mnemonic(above), Some(Mnemonic::Pla | Mnemonic::Ply))
                    || self.statement(above).expressions().iter().any(is_table)
            })
    }
}
