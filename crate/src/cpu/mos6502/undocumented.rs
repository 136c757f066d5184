//! The opcodes that the data sheet leaves out. Games rarely use them.

use super::Core;
use super::addressing::{Purpose, in_page_of};
use crate::bus::Bus;
use crate::cpu::Mnemonic::{self, *};
use crate::cpu::alu::Width::Byte;
use crate::cpu::{Flow, Halt, Mode, State};

/// ANE and LXA first OR a constant into A. It varies from chip to chip; this is a common one.
const UNSTABLE_BITS: u16 = 0xEE;

impl<B: Bus + ?Sized> Core<'_, B> {
    #[inline(never)]
    pub(super) fn execute_undocumented(&mut self, mnemonic: Mnemonic, mode: Mode) {
        let State { a, x, y, .. } = *self.cpu;
        match mnemonic {
            Slo => self.modify_then(Asl, Ora, mode),
            Rla => self.modify_then(Rol, And, mode),
            Sre => self.modify_then(Lsr, Eor, mode),
            Rra => self.modify_then(Ror, Adc, mode),
            Dcp => self.modify_then(Dec, Cmp, mode),
            Isc => self.modify_then(Inc, Sbc, mode),
            Sha => self.store_masked(a & x, mode),
            Shx => self.store_masked(x, mode),
            Shy => self.store_masked(y, mode),
            Tas => {
                self.cpu.s = a & x;
                self.store_masked(a & x, mode);
            }
            Nop if mode == Mode::Immediate8 => self.skip_byte(),
            Nop => {
                let address = self.locate(mode, Purpose::Read);
                self.dummy_read(address);
            }
            _ => {
                let value = self.read_operand(mode);
                self.consume_undocumented(mnemonic, value.into());
            }
        }
    }

    fn modify_then(&mut self, first: Mnemonic, second: Mnemonic, mode: Mode) {
        let value = self.modify(first, mode);
        self.consume(second, value);
    }

    fn consume_undocumented(&mut self, operation: Mnemonic, value: u16) {
        let State { a, x, s, .. } = *self.cpu;
        let cpu = &mut *self.cpu;
        match operation {
            Anc => {
                cpu.set_a(a & value, Byte);
                cpu.carry = cpu.negative;
            }
            Alr => cpu.a = cpu.modify(Lsr, a & value, Byte),
            Arr => self.and_then_rotate(a & value),
            Ane => cpu.set_a((a | UNSTABLE_BITS) & x & value, Byte),
            Sbx => {
                cpu.compare(a & x, value, Byte);
                cpu.x = (a & x).wrapping_sub(value) & 0xFF;
            }
            Las => {
                cpu.set_a(s & value, Byte);
                (cpu.x, cpu.s) = (cpu.a, cpu.a);
            }
            _ => {
                let mask = if operation == Lxa {
                    a | UNSTABLE_BITS
                } else {
                    0xFF
                };
                cpu.set_a(mask & value, Byte);
                cpu.x = cpu.a;
            }
        }
    }

    /// ARR goes through the adder, which sets C and V and, in decimal mode, corrects each digit.
    fn and_then_rotate(&mut self, value: u16) {
        let mut result = self.cpu.modify(Ror, value, Byte);
        self.cpu.overflow = (result ^ value) & 0x40 != 0;
        self.cpu.carry = result & 0x40 != 0;
        if self.in_decimal_mode() {
            if (value & 0x0F) + (value & 0x01) > 0x05 {
                result = result & 0xF0 | (result + 0x06) & 0x0F;
            }
            self.cpu.carry = (value & 0xF0) + (value & 0x10) > 0x50;
            if self.cpu.carry {
                result = (result + 0x60) & 0xFF;
            }
        }
        self.cpu.a = result;
    }

    /// The value is ANDed with the base's high byte plus one, and replaces that byte on a carry.
    fn store_masked(&mut self, value: u16, mode: Mode) {
        let address = self.locate(mode, Purpose::Write);
        let base = address.wrapping_sub(self.index(mode));
        let value = value & ((base >> 8) + 1);
        let page = if base >> 8 == address >> 8 {
            address
        } else {
            value << 8
        };
        self.write(in_page_of(page, address), value as u8);
    }

    /// The chip goes on reading `$FFFF` for ever; the first eleven cycles are shown.
    pub(super) fn jam(&mut self) -> Flow {
        for address in [self.cpu.pc, 0xFFFF, 0xFFFE, 0xFFFE]
            .into_iter()
            .chain([0xFFFF; 6])
        {
            self.dummy_read(address);
        }
        Flow::Halt(Halt::Stopped)
    }
}
