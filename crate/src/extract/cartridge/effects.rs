//! What an instruction that goes on to the next does to what is known.

use super::addressing::{IndexedAddress, base};
use super::values::{A, Facts, Span, Test, Value, X, Y};
use super::walk::{Frame, Step, Walk};
use crate::cpu::{Cpu, Mnemonic, Mode, flag};
use crate::machine::Region;

const NZ: u8 = flag::NEGATIVE | flag::ZERO;

impl Facts {
    fn set(&mut self, register: usize, value: Value) {
        self.doubt_flags(NZ);
        (self.registers[register], self.test) = (value, Test::Register(register));
    }

    fn push(&mut self, value: Value, width: u32) {
        match width {
            1 => self.stack.push(value),
            _ => self.stack.extend([value.byte(1), value.byte(0)]),
        }
    }
}

/// The register that a load, a store, a comparison, a push, a pull or a count is about.
fn register_of(mnemonic: Mnemonic) -> usize {
    use Mnemonic::*;
    match mnemonic {
        Ldx | Stx | Cpx | Phx | Plx | Inx | Dex => X,
        Ldy | Sty | Cpy | Phy | Ply | Iny | Dey => Y,
        _ => A,
    }
}

/// A in `width` bytes, after arithmetic with `operand`.
fn arithmetic(mnemonic: Mnemonic, facts: &Facts, operand: Value, width: u32) -> Value {
    use Mnemonic::*;
    let (span, all) = (facts.registers[A].span(width), Span::all(width));
    let Span { low, high, step } = span;
    let carry =
        (facts.flags.0 & flag::CARRY != 0).then_some(i32::from(facts.flags.1 & flag::CARRY));
    let moved = |by: i32| Span {
        low: low + by,
        high: high + by,
        step,
    };
    let result = match (mnemonic, operand.number().map(|it| it as i32), carry) {
        (And, Some(mask), _) if low == high => Span {
            low: low & mask,
            high: low & mask,
            step,
        },
        (And, Some(mask), _) => {
            let step = 1 << (mask | 0x100).trailing_zeros();
            Span {
                low: 0,
                high: mask.min(high) / step * step,
                step,
            }
        }
        (Ora, Some(bits), _) if low == high => Span {
            low: low | bits,
            high: low | bits,
            step,
        },
        (Asl, ..) if 2 * high > all.high => Span {
            low: 0,
            high: all.high + 1 - (2 * step).min(0x80),
            step: (2 * step).min(0x80),
        },
        (Asl, ..) => Span {
            low: 2 * low,
            high: 2 * high,
            step: (2 * step).min(0x100),
        },
        (Lsr, ..) => Span {
            low: low / 2,
            high: high / 2,
            step: (step / 2).max(1),
        },
        (Adc, Some(number), Some(carry)) => moved(number + carry),
        (Sbc, Some(number), Some(carry)) => moved(carry - 1 - number),
        _ => return Value::Unknown,
    };
    if result.low >= 0 && result.high <= all.high {
        Value::Among(result)
    } else {
        Value::Unknown
    }
}

impl Walk<'_> {
    pub fn apply(&mut self, frame: &mut Frame, step: &mut Step) {
        use Mnemonic::*;
        let (mnemonic, register) = (step.opcode.mnemonic, register_of(step.opcode.mnemonic));
        let (width, own) = (step.context.width(register), step.facts.registers[register]);
        let on_register = matches!(step.opcode.mode, Mode::Implied | Mode::Accumulator);
        match mnemonic {
            Lda | Ldx | Ldy => {
                let value = self.load(frame, step, width);
                step.facts.set(register, value);
            }
            Sta | Stx | Sty => self.store(frame, step, own, width),
            Stz => self.store(frame, step, Value::of(0), width),
            Cmp | Cpx | Cpy => {
                let number = self.load(frame, step, width).number();
                step.facts.doubt_flags(NZ | flag::CARRY);
                step.facts.test = number.map_or(Test::None, |it| Test::Compared(register, it));
            }
            Inx | Iny | Dex | Dey | Inc | Dec if on_register => {
                let by = if matches!(mnemonic, Inx | Iny | Inc) {
                    1
                } else {
                    -1
                };
                let counted = match own {
                    Value::Among(span) if span.low >= 0 && span.high < Span::all(width).high => {
                        Value::Among(Span {
                            low: span.low + by,
                            high: span.high + by,
                            ..span
                        })
                    }
                    _ => Value::Unknown,
                };
                step.facts.set(register, counted);
            }
            Asl | Lsr | Rol | Ror | Inc | Dec | Trb | Tsb if !on_register => {
                self.load(frame, step, width);
                self.store(frame, step, Value::Unknown, width);
                step.facts.doubt_flags(NZ | flag::CARRY);
            }
            And | Ora | Eor | Adc | Sbc | Asl | Lsr | Rol | Ror => {
                let operand = self.load(frame, step, width);
                let result = arithmetic(mnemonic, &step.facts, operand, width);
                if !matches!(mnemonic, And | Ora | Eor) {
                    step.facts.doubt_flags(flag::CARRY | flag::OVERFLOW);
                }
                step.facts.set(A, result);
            }
            Tax | Tay | Txa | Tya | Txy | Tyx => {
                let (from, to) = [
                    (Tax, A, X),
                    (Tay, A, Y),
                    (Txa, X, A),
                    (Tya, Y, A),
                    (Txy, X, Y),
                ]
                .iter()
                .find(|it| it.0 == mnemonic)
                .map_or((Y, X), |it| (it.1, it.2));
                let value = step.facts.registers[from];
                let value = match (step.context.width(from), step.context.width(to)) {
                    (2, 1) => value.byte(0),
                    // The hidden half of A comes along.
                    (1, 2) if from == A => Value::Unknown,
                    (1, 2) => Value::Among(value.span(1)),
                    _ => value,
                };
                step.facts.set(to, value);
            }
            Clc | Sec => {
                step.facts.doubt_flags(0);
                step.facts.set_flag(flag::CARRY, mnemonic == Sec);
            }
            Clv => step.facts.set_flag(flag::OVERFLOW, false),
            Nop | Cli | Sei | Cld | Sed | Wai | Txs | Tcs if !step.opcode.undocumented => {}
            Rep | Sep => {
                let context = step.context.after(mnemonic, step.operand as u8);
                step.set_widths(context.m8, context.x8);
                step.facts.doubt_flags(step.operand as u8);
            }
            Mvn | Mvp => {
                self.found.gap(
                    step.line.address,
                    "Only what this block move copies in the state's own run was kept.",
                );
                step.context.data_bank = Some(step.operand as u8);
                step.facts.registers = [Value::Unknown; 3];
                step.facts.doubt_cells(0..u32::MAX);
            }
            Pha | Phx | Phy | Php | Phb | Phk | Phd | Pea | Pei | Per | Pla | Plx | Ply | Plp
            | Plb | Pld | Tcd => self.use_stack(frame, step),
            _ => {
                self.load(frame, step, width);
                frame.summary.takes_return |= mnemonic == Tsx && self.depth > 0;
                if mnemonic != Bit {
                    step.facts.registers = [Value::Unknown; 3];
                }
                step.facts.doubt_flags(0xFF);
            }
        }
    }

    fn pull(&mut self, frame: &Frame, step: &mut Step) -> Value {
        step.facts.stack.pop().unwrap_or_else(|| {
            let address = frame
                .saved_stack
                .map(|it| it + u32::from(step.facts.underflow));
            step.facts.underflow = step.facts.underflow.saturating_add(1);
            address.map_or(Value::Unknown, |address| {
                self.found
                    .read(self.views, 0, step.line.address, address..address + 1);
                Value::Saved(self.views.machine(0).peek(address))
            })
        })
    }

    fn use_stack(&mut self, frame: &Frame, step: &mut Step) {
        use Mnemonic::*;
        let (mnemonic, context) = (step.opcode.mnemonic, step.context);
        let (register, address) = (register_of(mnemonic), step.line.address);
        let known = |number: Option<u32>| number.map_or(Value::Unknown, Value::of);
        let mut pull = |step: &mut Step| match self.pull(frame, step) {
            Value::Saved(byte) if matches!(mnemonic, Plp | Plb | Pld) => Value::of(byte.into()),
            value => value,
        };
        match mnemonic {
            Pha | Phx | Phy => step.facts.push(step.facts.registers[register], context.width(register)),
            Php => step.facts.push(Value::Widths(context.m8, context.x8), 1),
            Phb => step.facts.push(known(context.data_bank.map(u32::from)), 1),
            Phk => step.facts.push(Value::of(address >> 16), 1),
            Phd => step.facts.push(known(context.direct_page.map(u32::from)), 2),
            Pea => step.facts.push(Value::of(step.operand), 2),
            Per => step.facts.push(known(step.line.target.map(|it| it & 0xFFFF)), 2),
            Pei => step.facts.push(Value::Unknown, 2),
            Pla | Plx | Ply => {
                let low = pull(step);
                let value = if context.width(register) == 2 { low.with_high(pull(step)) } else { low };
                step.facts.set(register, value);
                return;
            }
            Plb => step.context.data_bank = pull(step).number().map(|it| it as u8),
            Pld => step.context.direct_page = pull(step).with_high(pull(step)).number().map(|it| it as u16),
            Tcd => step.context.direct_page = step.facts.registers[A].number().filter(|_| !context.m8).map(|it| it as u16),
            _ => match (pull(step), self.found.bare.system().cpu()) {
                (_, Cpu::Mos6502) => {}
                (Value::Widths(m8, x8), _) => step.set_widths(m8, x8),
                (value, _) => match value.number() {
                    Some(flags) => step.set_widths(flags as u8 & flag::M8 != 0, flags as u8 & flag::X8 != 0),
                    None => self.found.gap(address, "The widths after this PLP are not known. They were taken to stay the same."),
                },
            },
        }
        if mnemonic == Pei
            && let Some(page) = context.direct_page
        {
            let first = u32::from(page) + step.operand;
            self.found
                .read(self.views, context.view, address, first..first + 2);
        }
        if matches!(mnemonic, Plp | Plb | Pld | Tcd) {
            step.facts.doubt_flags(0xFF);
        }
    }

    fn store(&mut self, frame: &mut Frame, step: &mut Step, value: Value, width: u32) {
        let Some(place @ IndexedAddress { index, .. }) = step.place() else {
            // The pointer is read, though what it points to is not.
            if let Some(pointer) = base(step.opcode.mode, step.operand, 0, step.context) {
                self.found.read(
                    self.views,
                    step.context.view,
                    step.line.address,
                    pointer..pointer + 3,
                );
            }
            return;
        };
        let range = self.extent(step, place, width);
        if self.views.is_mapper(range.start) {
            frame.summary.switches_banks = true;
            // To agree with the ROM under it, a bank's number is often read from a table.
            let value = match value {
                Value::Entry {
                    first,
                    count: Some(1),
                    ..
                } => Value::of(self.views.machine(step.context.view).peek(first).into()),
                other => other,
            };
            step.context.view = self
                .views
                .after_write(step.context.view, range.start, value);
            for address in range.take(32).filter(|&it| it <= 0xFFFF) {
                if !self.found.mapper_registers.contains(&address) {
                    self.found.mapper_registers.push(address);
                }
            }
            return;
        }
        let machine = self.views.machine(step.context.view);
        let (first, is_ram) = (
            machine.canonical(range.start),
            machine.region(range.start) == Region::Ram,
        );
        // Without its cartridge a console may have no RAM here, until `memory` says so.
        if is_ram && self.found.bare.region(range.start) != Region::Ram {
            self.found.read(
                self.views,
                step.context.view,
                step.line.address,
                range.clone(),
            );
        }
        if index.count() > 1 {
            step.facts.doubt_cells(first..first + range.len() as u32);
        } else if is_ram {
            for offset in 0..width {
                step.facts.set_cell(
                    first + offset,
                    if width == 1 {
                        value
                    } else {
                        value.byte(offset)
                    },
                );
                self.note_pointers(step, first + offset);
            }
        }
    }
}

impl Step {
    fn set_widths(&mut self, m8: bool, x8: bool) {
        let (context, registers) = (&mut self.context, &mut self.facts.registers);
        if m8 != context.m8 {
            registers[A] = if m8 {
                registers[A].byte(0)
            } else {
                Value::Unknown
            };
        }
        for register in registers[X..].iter_mut().filter(|_| x8 != context.x8) {
            *register = if x8 {
                register.byte(0)
            } else {
                Value::Among(register.span(1))
            };
        }
        (context.m8, context.x8) = (m8, x8);
    }
}
