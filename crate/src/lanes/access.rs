//! From an addressing mode to an operand's columns, with the cycles on the way.
//!
//! The 6502 finds its operands as the 65816 does in emulation mode, so one set of rules serves both.

use super::columns::{
    Column, Condition, Mask, NOTHING, OPERAND, POINTER, SCRATCH, Word, X, Y, each_lane,
};
use super::decode::{Instruction, is_immediate};
use super::memory::{Byte, Kind};
use super::{Fate, Lanes, Step};
use crate::cpu::Mode::*;

const NO_WORD: Word = [NOTHING; 2];
/// What finding a byte for each lane of a vector costs, beside one pass over it.
const SCATTERED_WORK: u32 = 12;

/// A lane's operand starts at `fixed | (base + pointer + index) & wrap`.
#[derive(Clone, Copy)]
pub struct EffectiveAddress {
    fixed: u32,
    base: u32,
    pointer: Word,
    index: Word,
    wrap: u32,
}

impl EffectiveAddress {
    pub fn at(fixed: u32, base: u32, wrap: u32) -> Self {
        Self {
            fixed,
            base,
            pointer: NO_WORD,
            index: NO_WORD,
            wrap,
        }
    }

    /// Whether all the lanes mean the same address.
    #[inline(always)]
    fn is_shared(&self) -> bool {
        self.pointer[0] | self.pointer[1] | self.index[0] == NOTHING
    }

    #[inline(always)]
    pub fn address(&self, offset: u32) -> u32 {
        self.fixed | (self.base + offset) & self.wrap
    }
}

impl Lanes {
    /// A read can skip the cycle that carries an index into the high byte; a write never does.
    pub(super) fn locate(&mut self, it: &Instruction, is_write: bool) -> Option<EffectiveAddress> {
        let (context, operand) = (self.group.context, it.operand);
        let (bank, whole) = (u32::from(context.dbr) << 16, self.last_address);
        let index = if matches!(it.mode, DirectX | AbsoluteX | LongX) {
            X
        } else {
            Y
        };
        let place = match it.mode {
            Direct => return Some(self.direct(operand, false)),
            Absolute => return Some(EffectiveAddress::at(0, bank + operand, whole)),
            Long => return Some(EffectiveAddress::at(0, operand, whole)),
            Stack => return Some(self.stack_relative(operand)),
            DirectX | DirectY => {
                self.group.clock += 1;
                self.direct(operand, true)
            }
            AbsoluteX | AbsoluteY => EffectiveAddress::at(0, bank + operand, whole),
            LongX => EffectiveAddress::at(0, operand, whole),
            DirectXIndirect => {
                self.group.clock += 1;
                let offset = operand + self.agree_on(X);
                let low = self.direct(offset, true).address(0);
                // In emulation mode this pointer stays in its page even when D is not page-aligned.
                let wrap = if context.e { 0xFF } else { 0xFFFF };
                return self.follow(EffectiveAddress::at(low & !wrap, low, wrap), bank);
            }
            DirectIndirect | DirectIndirectY => {
                let pointer = self.direct(operand, true);
                self.follow(pointer, bank)?
            }
            DirectIndirectLong | DirectIndirectLongY => {
                let pointer = self.direct(operand, false);
                let bank = self.read_agreed(pointer.address(2))?;
                self.follow(pointer, bank << 16)?
            }
            _ => {
                self.group.clock += 1;
                let pointer = self.stack_relative(operand);
                self.follow(pointer, bank)?
            }
        };
        if matches!(it.mode, DirectIndirect | DirectIndirectLong) {
            return Some(place);
        }
        let indexed = self.indexed(place, index);
        if matches!(it.mode, AbsoluteX | AbsoluteY | DirectIndirectY) {
            if is_write || self.index_width() == 2 {
                self.group.clock += 1;
            } else if indexed.is_shared() {
                self.group.clock += u32::from((place.base ^ indexed.base) > 0xFF);
            } else {
                self.delay_at_new_page(&place, index)?;
            }
        }
        Some(indexed)
    }

    /// A direct page that is not page-aligned costs a cycle. In emulation mode one that is aligned
    /// wraps like the 6502's zero page, in the modes that the 6502 has.
    pub(super) fn direct(&mut self, offset: u32, may_wrap: bool) -> EffectiveAddress {
        let d = u32::from(self.group.context.d);
        if d & 0xFF != 0 {
            self.group.clock += 1;
        } else if may_wrap && self.group.context.e {
            return EffectiveAddress::at(d, offset, 0xFF);
        }
        EffectiveAddress::at(0, d + offset, 0xFFFF)
    }

    fn stack_relative(&mut self, offset: u32) -> EffectiveAddress {
        self.group.clock += 1;
        EffectiveAddress::at(0, u32::from(self.group.context.s) + offset, 0xFFFF)
    }

    /// Where the two bytes at `pointer` lead, counted from `bank`.
    fn follow(&mut self, pointer: EffectiveAddress, bank: u32) -> Option<EffectiveAddress> {
        let mut place = EffectiveAddress::at(0, bank, self.last_address);
        for (part, copy) in POINTER.into_iter().enumerate() {
            let byte = self.read_plain(pointer.address(part as u32))?;
            let value = match usize::from(byte.column) {
                NOTHING => Some(byte.value),
                column => self.common(column),
            };
            if let Some(value) = value {
                place.base += u32::from(value) << (8 * part);
            } else {
                self.columns.copy(copy, self.group.mask, byte.column.into());
                place.pointer[part] = copy;
            }
        }
        Some(place)
    }

    pub(super) fn indexed(&mut self, place: EffectiveAddress, index: Word) -> EffectiveAddress {
        let is_wide = self.index_width() == 2;
        if let Some(low) = self.common(index[0])
            && let Some(high) = if is_wide {
                self.common(index[1])
            } else {
                Some(0)
            }
        {
            let base = place.base + u32::from(u16::from_le_bytes([low, high]));
            return EffectiveAddress { base, ..place };
        }
        EffectiveAddress { index, ..place }
    }

    fn delay_at_new_page(&mut self, place: &EffectiveAddress, index: Word) -> Step {
        let Mask { vectors, .. } = self.group.mask;
        let low = match place.pointer[0] {
            NOTHING if place.base as u8 == 0 => return Some(()),
            NOTHING => self.columns.fill(SCRATCH, vectors, place.base as u8),
            column => column,
        };
        self.mark_carries(low, index[0]);
        let crossing = Condition {
            column: SCRATCH,
            bits: 0xFF,
            value: 0,
            is_equal: false,
        };
        match self.columns.poll(self.group.mask, crossing) {
            (false, _) => Some(()),
            (true, _) => self.delay(Mask {
                column: SCRATCH,
                vectors,
            }),
        }
    }

    /// The number that a register holds in the lanes that go on.
    pub(super) fn agree_on(&mut self, [low, high]: Word) -> u32 {
        u32::from(self.agree(low, 0xFF)) | u32::from(self.agree(high, 0xFF)) << 8
    }

    /// Reads a byte of a pointer or of the stack.
    pub(super) fn read_plain(&mut self, address: u32) -> Option<Byte> {
        self.group.clock += 1;
        let byte = self.memory.get(address);
        if byte.is_readable() {
            Some(byte)
        } else {
            self.stop(Fate::Leaves)
        }
    }

    /// Reads a byte that decides where the lanes go on.
    pub(super) fn read_agreed(&mut self, address: u32) -> Option<u32> {
        let byte = self.read_plain(address)?;
        Some(u32::from(match usize::from(byte.column) {
            NOTHING => byte.value,
            column => self.agree(column, 0xFF),
        }))
    }

    /// The column of a readable byte, or else `spare` filled with its value.
    #[inline(always)]
    pub(super) fn column_of(&mut self, byte: Byte, spare: Column) -> Column {
        match usize::from(byte.column) {
            NOTHING => self
                .columns
                .fill(spare, self.group.mask.vectors, byte.value),
            column => column,
        }
    }

    /// `width` bytes of a number that is the same in every lane.
    pub(super) fn constant(&mut self, value: u32, width: usize) -> Word {
        let vectors = self.group.mask.vectors;
        self.columns.fill(OPERAND[0], vectors, value as u8);
        if width == 2 {
            self.columns.fill(OPERAND[1], vectors, (value >> 8) as u8);
        }
        OPERAND
    }

    pub(super) fn operand(&mut self, it: &Instruction, width: usize) -> Option<Word> {
        let place = if !is_immediate(it.mode) {
            self.locate(it, false)?
        } else if it.has_live_operand {
            // These cycles were counted as fetches.
            self.group.clock -= width as u32;
            let address = self.before.address();
            EffectiveAddress::at(address & 0xFF_0000, address + 1, 0xFFFF)
        } else {
            return Some(self.constant(it.operand, width));
        };
        self.read(&place, width)
    }

    pub(super) fn read(&mut self, place: &EffectiveAddress, width: usize) -> Option<Word> {
        let low = self.read_byte(place, 0)?;
        Some([
            low,
            if width == 2 {
                self.read_byte(place, 1)?
            } else {
                NOTHING
            },
        ])
    }

    fn read_byte(&mut self, place: &EffectiveAddress, part: usize) -> Option<Column> {
        let (address, spare) = (place.address(part as u32), OPERAND[part % 2]);
        let mut column = spare;
        if place.is_shared() {
            let byte = self.memory.get(address);
            if byte.is_readable() {
                column = self.column_of(byte, spare);
            } else if byte.kind == Kind::Unit {
                let result = self.read_unit(address)?;
                self.columns.copy(spare, self.group.mask, result);
            } else {
                return self.stop(byte.fate());
            }
        } else {
            self.gather(place, part as u32, spare)?;
        }
        self.group.clock += 1;
        Some(column)
    }

    pub(super) fn write(&mut self, place: &EffectiveAddress, source: Word, width: usize) -> Step {
        self.write_byte(place, 0, source[0])?;
        if width == 2 {
            self.write_byte(place, 1, source[1])?;
        }
        Some(())
    }

    fn write_byte(&mut self, place: &EffectiveAddress, part: u32, source: Column) -> Step {
        let address = place.address(part);
        if !place.is_shared() {
            self.scatter(place, part, source)?;
        } else if self.memory.get(address).kind == Kind::Unit {
            self.write_unit(address, source)?;
        } else {
            let target = self.writable(address)?;
            self.columns.copy(target, self.group.mask, source);
        }
        self.group.clock += 1;
        Some(())
    }

    pub(super) fn writable(&mut self, address: u32) -> Option<Column> {
        let byte = self.memory.get(address);
        if byte.kind == Kind::Ram
            && let Some(column) = self.memory.column(address, byte, &mut self.columns)
        {
            return Some(column);
        }
        self.stop(Fate::Leaves)
    }

    /// Reads, changes and writes back. `source` is what TSB and TRB take their bits from.
    pub(super) fn modify(&mut self, it: &Instruction, source: Word, width: usize) -> Step {
        let place = self.locate(it, true)?;
        self.group.clock += 1;
        if !place.is_shared() {
            let value = self.read(&place, width)?;
            self.operate(it.mnemonic, value, source, width);
            return self.write(&place, value, width);
        }
        let low = self.writable(place.address(0))?;
        let high = if width == 2 {
            self.writable(place.address(1))?
        } else {
            NOTHING
        };
        self.operate(it.mnemonic, [low, high], source, width);
        self.group.clock += 2 * width as u32;
        Some(())
    }

    #[inline(always)]
    fn address_in(&self, place: &EffectiveAddress, part: u32, lane: usize) -> u32 {
        place.address(
            part + self.columns.word(place.pointer, lane) + self.columns.word(place.index, lane),
        )
    }

    fn gather(&mut self, place: &EffectiveAddress, part: u32, target: Column) -> Step {
        self.work += SCATTERED_WORK * self.group.mask.vectors.count_ones();
        let (place, mut has_stopped) = (*place, false);
        each_lane!(lane in self.columns, self.group.mask => {
            let byte = self.memory.get(self.address_in(&place, part, lane));
            if !byte.is_readable() {
                self.stop_lane(lane, byte.fate());
                has_stopped = true;
            }
            self.columns.bytes_mut(target)[lane] = match usize::from(byte.column) {
                NOTHING => byte.value,
                column => self.columns.bytes(column)[lane],
            };
        });
        if has_stopped {
            self.recount()
        } else {
            Some(())
        }
    }

    fn scatter(&mut self, place: &EffectiveAddress, part: u32, source: Column) -> Step {
        self.work += SCATTERED_WORK * self.group.mask.vectors.count_ones();
        each_lane!(lane in self.columns, self.group.mask => {
            let address = self.address_in(place, part, lane);
            let byte = self.memory.get(address);
            if byte.kind == Kind::Ram
                && let Some(column) = self.memory.column(address, byte, &mut self.columns)
            {
                self.columns.bytes_mut(column)[lane] = self.columns.bytes(source)[lane];
            } else {
                self.stop_lane(lane, Fate::Leaves);
            }
        });
        self.recount()
    }
}
