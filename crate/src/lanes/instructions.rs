//! What each mnemonic does to a group. The clock has counted the instruction's own bytes already.

use super::access::EffectiveAddress;
use super::columns::{A, Condition, DECIMAL, NOTHING, POINTER, SCRATCH, Word, X, Y};
use super::decode::{Instruction, is_immediate};
use super::{Lanes, Step};
use crate::cpu::Mnemonic::{self, *};
use crate::cpu::{Mode, flag};
use crate::machine::System;

pub const WIDTHS: u8 = flag::M8 | flag::X8;

impl Lanes {
    /// In bytes.
    #[inline(always)]
    pub(super) fn memory_width(&self) -> usize {
        2 - usize::from(self.group.context.widths & flag::M8 != 0)
    }

    #[inline(always)]
    pub(super) fn index_width(&self) -> usize {
        2 - usize::from(self.group.context.widths & flag::X8 != 0)
    }

    #[inline(always)]
    pub(super) fn execute(&mut self, it: &Instruction) -> Step {
        let (m, x) = (self.memory_width(), self.index_width());
        match it.mnemonic {
            Bit if is_immediate(it.mode) => {
                // With no memory to copy N and V from, it sets Z alone, as TRB does.
                (0..m).for_each(|part| self.columns.copy(POINTER[part], self.group.mask, A[part]));
                self.consume(it, Trb, POINTER, m)
            }
            Lda | And | Ora | Eor | Cmp | Bit => self.consume(it, it.mnemonic, A, m),
            Adc | Sbc => {
                let heeds_flag = self.may_be_decimal && self.has_decimal_mode();
                self.is_decimal = heeds_flag && self.agree(DECIMAL, 0x80) != 0;
                self.consume(it, it.mnemonic, A, m)
            }
            Ldx => self.consume(it, Lda, X, x),
            Ldy => self.consume(it, Lda, Y, x),
            Cpx => self.consume(it, Cmp, X, x),
            Cpy => self.consume(it, Cmp, Y, x),
            Sta => self.put(it, A, m),
            Stx => self.put(it, X, x),
            Sty => self.put(it, Y, x),
            Stz => self.put(it, [NOTHING; 2], m),
            Asl | Lsr | Rol | Ror | Inc | Dec | Tsb | Trb => match it.mode {
                Mode::Accumulator => self.change(it.mnemonic, A, A, m),
                _ => self.modify(it, A, m),
            },
            Inx => self.change(Inc, X, X, x),
            Iny => self.change(Inc, Y, Y, x),
            Dex => self.change(Dec, X, X, x),
            Dey => self.change(Dec, Y, Y, x),
            Tax => self.change(Lda, X, A, x),
            Tay => self.change(Lda, Y, A, x),
            Txy => self.change(Lda, Y, X, x),
            Tyx => self.change(Lda, X, Y, x),
            Txa => self.change(Lda, A, X, m),
            Tya => self.change(Lda, A, Y, m),
            Clc | Sec => self.change_flag(flag::CARRY, it.mnemonic == Sec),
            Cli | Sei => self.change_flag(flag::IRQ_DISABLE, it.mnemonic == Sei),
            Cld | Sed => self.change_flag(flag::DECIMAL, it.mnemonic == Sed),
            Clv => self.change_flag(flag::OVERFLOW, false),
            Nop => self.change_flag(0, false),
            Rep | Sep => {
                let (bits, widths) = (it.operand as u8, self.group.context.widths);
                self.set_widths(if it.mnemonic == Sep {
                    widths | bits
                } else {
                    widths & !bits
                });
                self.change_flag(bits, it.mnemonic == Sep)
            }
            Bcc | Bcs | Bne | Beq | Bpl | Bmi | Bvc | Bvs | Bra => self.branch(it),
            Brl | Jmp | Jml | Jsr | Jsl | Rts | Rtl | Rti => self.go(it),
            Pha | Phx | Phy | Php | Phb | Phk | Phd | Pea | Pei | Per => self.push_register(it),
            Pla | Plx | Ply | Plp | Plb | Pld => self.pull_register(it.mnemonic),
            Mvn | Mvp => self.move_byte(it),
            _ => self.transfer(it.mnemonic),
        }
    }

    fn has_decimal_mode(&self) -> bool {
        !matches!(self.system, System::Nes | System::Ricoh2A03)
    }

    fn consume(
        &mut self,
        it: &Instruction,
        operation: Mnemonic,
        target: Word,
        width: usize,
    ) -> Step {
        let source = self.operand(it, width)?;
        self.operate(operation, target, source, width);
        Some(())
    }

    fn put(&mut self, it: &Instruction, source: Word, width: usize) -> Step {
        let place = self.locate(it, true)?;
        self.write(&place, source, width)
    }

    /// The one-byte, two-cycle instructions.
    fn change(&mut self, operation: Mnemonic, target: Word, source: Word, width: usize) -> Step {
        self.group.clock += 1;
        self.operate(operation, target, source, width);
        Some(())
    }

    fn change_flag(&mut self, flags: u8, to: bool) -> Step {
        self.group.clock += 1;
        self.set_flags(flags, to);
        Some(())
    }

    /// Emulation mode forces 8-bit registers, and 8-bit index registers lose their high bytes.
    pub(super) fn set_widths(&mut self, status: u8) {
        let context = &mut self.group.context;
        let widths = if context.e { WIDTHS } else { status & WIDTHS };
        if widths & !std::mem::replace(&mut context.widths, widths) & flag::X8 != 0 {
            self.columns.set(X[1], self.group.mask, 0);
            self.columns.set(Y[1], self.group.mask, 0);
        }
    }

    /// Those that reach a register which the whole group shares, and XBA.
    #[inline(never)]
    fn transfer(&mut self, mnemonic: Mnemonic) -> Step {
        let (mask, context) = (self.group.mask, self.group.context);
        match mnemonic {
            Tsx | Tsc | Tdc => {
                let value = if mnemonic == Tdc {
                    context.d
                } else {
                    context.s
                };
                let source = self.constant(value.into(), 2);
                let (target, width) = if mnemonic == Tsx {
                    (X, self.index_width())
                } else {
                    (A, 2)
                };
                self.change(Lda, target, source, width)
            }
            Tcd => {
                self.group.context.d = self.agree_on(A) as u16;
                self.change(Lda, A, A, 2)
            }
            Tcs | Txs => {
                self.group.context.s = self.agree_on(if mnemonic == Tcs { A } else { X }) as u16;
                self.wrap_stack();
                self.change_flag(0, false)
            }
            Xce => {
                self.group.context.e = self.agree(super::columns::CARRY, 0x80) != 0;
                self.set_widths(context.widths);
                self.wrap_stack();
                self.change_flag(flag::CARRY, context.e)
            }
            _ => {
                self.columns.copy(SCRATCH, mask, A[1]);
                self.columns.copy(A[1], mask, A[0]);
                self.group.clock += 1;
                self.change(Lda, A, [SCRATCH; 2], 1)
            }
        }
    }

    /// One byte of a block move. The instruction repeats until A has counted past 0.
    #[inline(never)]
    fn move_byte(&mut self, it: &Instruction) -> Step {
        let [target_bank, source_bank, ..] = it.operand.to_le_bytes();
        self.group.context.dbr = target_bank;
        let source = self.indexed(
            EffectiveAddress::at(u32::from(source_bank) << 16, 0, 0xFFFF),
            X,
        );
        let value = self.read(&source, 1)?;
        let target = self.indexed(
            EffectiveAddress::at(u32::from(target_bank) << 16, 0, 0xFFFF),
            Y,
        );
        self.write(&target, value, 1)?;
        self.group.clock += 2;
        let (mask, width) = (self.group.mask, self.index_width());
        let step = if it.mnemonic == Mvn { 1 } else { u32::MAX };
        self.columns.add(X[0], width, mask, step);
        self.columns.add(Y[0], width, mask, step);
        self.mark_either(A);
        self.columns.add(A[0], 2, mask, u32::MAX);
        let has_more = Condition {
            column: SCRATCH,
            bits: 0xFF,
            value: 0,
            is_equal: false,
        };
        self.divert(has_more, self.before.context.pc, 0)
    }
}
