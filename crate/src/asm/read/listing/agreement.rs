//! Checking a line's text against its bytes, to catch an edit that would have no effect.

use crate::asm::disassemble;
use crate::asm::encode::wrong_cpu;
use crate::asm::expression::Expression;
use crate::asm::instruction_set::IMMEDIATES;
use crate::asm::little_endian;
use crate::asm::read::Reader;
use crate::asm::statement::{Form, Operand};
use crate::cpu::{Mnemonic, Mode};
use crate::{Error, Result};

impl Reader<'_> {
    pub(super) fn is_opcode_of(&self, byte: u8, mnemonic: Mnemonic) -> bool {
        use Mnemonic::*;
        let actual = self.set.cpu.opcodes()[usize::from(byte)].mnemonic;
        actual == mnemonic || matches!((mnemonic, actual), (Jmp, Jml) | (Jsr, Jsl) | (Lax, Lxa))
    }

    pub(super) fn is_branch(&self, mnemonic: Mnemonic) -> bool {
        let modes = [Mode::Relative, Mode::RelativeLong];
        self.set.first_of(mnemonic, &modes).is_some()
    }

    /// How many bytes the instruction with this opcode may have.
    pub(super) fn lengths(&self, byte: u8) -> std::ops::RangeInclusive<usize> {
        let opcode = self.set.cpu.opcodes()[usize::from(byte)];
        let length = |narrow| 1 + usize::from(opcode.mode.operand_length(narrow, narrow));
        match opcode.mnemonic {
            Mnemonic::Brk | Mnemonic::Cop | Mnemonic::Wdm => 1..=2,
            _ => length(true)..=length(false),
        }
    }

    /// `bytes` is not empty.
    pub(super) fn check_agreement(
        &self,
        mnemonic: Mnemonic,
        operand: &str,
        bytes: &[u8],
        address: u32,
    ) -> Result<()> {
        if !self.set.has(mnemonic) {
            return Err(wrong_cpu(&mnemonic.to_string()));
        }
        let agrees = self.is_opcode_of(bytes[0], mnemonic)
            && self.lengths(bytes[0]).contains(&bytes.len())
            && self.operand_agrees(mnemonic, operand, bytes, address);
        if agrees {
            Ok(())
        } else {
            Err(self.mismatch(bytes, address))
        }
    }

    /// Only an operand that is one plain `$hex` number, and not a branch's, can disagree.
    fn operand_agrees(&self, mnemonic: Mnemonic, text: &str, bytes: &[u8], address: u32) -> bool {
        let mode = self.set.cpu.opcodes()[usize::from(bytes[0])].mode;
        if !text.contains('$') || matches!(mode, Mode::Relative | Mode::RelativeLong) {
            return true;
        }
        let (number, has_its_form) = match self.operand(mnemonic, text) {
            Ok((Operand::Immediate(Expression::Hex(number, _)), _)) => (
                number,
                IMMEDIATES.contains(&mode) || mnemonic == Mnemonic::Brk,
            ),
            Ok((Operand::Address(form, Expression::Hex(number, _)), _)) => {
                let spelled = self.set.addressing(mnemonic, form, bytes.len() as u8 - 1);
                (
                    number,
                    Form::of(mode) == Some(form) || spelled == Some(bytes[0]),
                )
            }
            _ => return true,
        };
        let actual = i64::from(little_endian(&bytes[1..]));
        let is_jump = matches!(mnemonic, Mnemonic::Jmp | Mnemonic::Jsr) && bytes.len() == 3;
        has_its_form
            && (number == actual || is_jump && number == i64::from(address & 0xFF_0000) | actual)
    }

    pub(super) fn mismatch(&self, bytes: &[u8], address: u32) -> Error {
        let narrow = bytes.len() < 3;
        let lines = disassemble(
            self.set.cpu,
            &bytes[..bytes.len().min(8)],
            address,
            narrow,
            narrow,
        );
        let meaning: Vec<_> = lines.into_iter().map(|line| line.text).collect();
        let message = format!(
            "The bytes on this line mean \"{}\", but its text says otherwise. \
             Make them agree, or delete the bytes to have the text assembled.",
            meaning.join(" : ")
        );
        Error::new("bytes-mismatch", message)
    }
}
