//! What a text shows beside its code, and the names to which that gives values.

use super::address::spelled;
use super::clues::Clues;
use super::placing;
use crate::asm::expression::{Binary, Expression, Value};
use crate::asm::fault::{Place, assumed, quoted};
use crate::asm::instruction_set::InstructionSet;
use crate::asm::little_endian;
use crate::asm::read::Reader;
use crate::asm::statement::{Form, Operand, Statement, Unit};
use crate::asm::symbols::{Name, Symbols};
use crate::asm::{SymbolKind, Trace};
use crate::cpu::{Cpu, Mnemonic, Mode};

#[derive(Default)]
pub(in crate::asm) struct Evidence {
    pub(super) trace: Option<Trace>,
    /// Operands, with the values that their bytes or a trace show them to have.
    revealed: Vec<(Place, Expression, u32)>,
    /// For each text.
    pub(super) clues: Vec<Clues>,
}

/// Acts on the evidence. That waits until every text is read, since any of them may define a name.
pub(in crate::asm) fn conclude(
    unit: &mut Unit,
    set: &InstructionSet,
    origin_is_default: bool,
) -> Option<Trace> {
    let evidence = std::mem::take(&mut unit.evidence);
    for (place, operand, value) in &evidence.revealed {
        define_revealed(unit, *place, operand, *value, set.cpu);
    }
    // A later text must not be put where the first may be by default.
    let mut may_place = true;
    let mut origins = Vec::new();
    for (text, clues) in evidence.clues.iter().enumerate() {
        use_bytes(unit, clues);
        let is_free = match unit.statements[clues.statements.start].1 {
            Statement::Begin(Some(_)) => text == 0 && origin_is_default,
            _ => may_place,
        };
        let is_faithful =
            clues.is_listing || placing::place(unit, set, clues, is_free, &mut origins);
        if is_faithful {
            define_spelled(unit, clues, set.cpu);
        }
        may_place &= is_faithful;
    }
    let mut origins = origins.into_iter().peekable();
    for (index, statement) in std::mem::take(&mut unit.statements).into_iter().enumerate() {
        while let Some((_, place, origin)) = origins.next_if(|it| it.0 <= index) {
            unit.statements.push((place, origin));
        }
        unit.statements.push(statement);
    }
    evidence.trace
}

impl Reader<'_> {
    pub(super) fn reveal(&mut self, mnemonic: Mnemonic, operand: &str, value: u32) {
        if let Ok((Operand::Address(_, expression), _)) = self.operand(mnemonic, operand)
            && expression.hex_digits().is_none()
        {
            let revealed = (self.place, expression, value);
            self.unit.evidence.revealed.push(revealed);
        }
    }

    /// `bytes` are those of one instruction, which is at `address`.
    pub(super) fn reveal_from_bytes(
        &mut self,
        mnemonic: Mnemonic,
        operand: &str,
        bytes: &[u8],
        address: u32,
    ) {
        let mode = self.set.cpu.opcodes()[usize::from(bytes[0])].mode;
        let value = little_endian(&bytes[1..]);
        let next = address + bytes.len() as u32;
        let in_bank = |it: u32| address & 0xFF_0000 | it & 0xFFFF;
        let value = match mode {
            Mode::Relative => in_bank(next.wrapping_add_signed((value as i8).into())),
            Mode::RelativeLong => in_bank(next + value),
            Mode::Absolute if matches!(mnemonic, Mnemonic::Jmp | Mnemonic::Jsr) => in_bank(value),
            _ if Form::of(mode).is_some() => value,
            _ => return,
        };
        self.reveal(mnemonic, operand, value);
    }
}

/// The name in `Name`, `Name+1` or `Name-1`, and what is added to it.
fn name_in<'e>(expression: &'e Expression, symbols: &Symbols) -> Option<(&'e Name, i64)> {
    match expression {
        Expression::Name(name) => Some((name, 0)),
        Expression::Chain(first, rest, _) => {
            let (name, mut offset) = name_in(first, symbols)?;
            for (operator, term) in rest {
                let term = term.evaluate(symbols, None).ok()?.number;
                offset = match operator {
                    Binary::Add => offset.checked_add(term)?,
                    Binary::Subtract => offset.checked_sub(term)?,
                    _ => return None,
                };
            }
            Some((name, offset))
        }
        _ => None,
    }
}

fn define(unit: &mut Unit, name: &Name, place: Place, value: Value) {
    // The key of a nameless label has a space.
    let kind = (!name.key.contains(' ')).then_some(SymbolKind::Constant);
    if let Ok(id) = unit.symbols.declare(&name.key, kind, place) {
        unit.symbols.set(id, Some(value));
    }
}

fn define_revealed(unit: &mut Unit, place: Place, operand: &Expression, value: u32, cpu: Cpu) {
    let Some((name, offset)) = name_in(operand, &unit.symbols) else {
        return;
    };
    let Some(value @ 0..) = i64::from(value).checked_sub(offset) else {
        return;
    };
    if unit.symbols.find(name).is_err() {
        // An operand of two bytes lacks the bank, which the name may have.
        let long = spelled(&name.key, cpu).filter(|it| it.is_made_up);
        let long = long.map(|it| i64::from(it.value));
        let value = match long.filter(|it| it & 0xFFFF == value && value >= 0x2000) {
            Some(long) => Value::label(long as u32),
            None => Value::number(value),
        };
        define(unit, name, place, value);
    }
}

/// Where a line of source still lacks a name, the bytes in its comment take its place.
fn use_bytes(unit: &mut Unit, clues: &Clues) {
    for (index, bytes) in &clues.bytes {
        let statement = &mut unit.statements[*index].1;
        let Statement::Instruction(instruction) = statement else {
            continue;
        };
        let (Operand::Immediate(operand) | Operand::Address(_, operand)) = &instruction.operand
        else {
            continue;
        };
        let width = bytes.len() as u8 - 1;
        let shown = i64::from(little_endian(&bytes[1..]));
        match operand.evaluate(&unit.symbols, Some(0)) {
            Err(error) if error.code == "undefined-symbol" => {
                *statement = Statement::Encoded(bytes.clone());
            }
            Ok(value) if value.number & ((1 << (8 * width)) - 1) == shown && width > 0 => {
                instruction.forced.get_or_insert(width);
            }
            _ => {}
        }
    }
}

/// In a disassembly, a name such as `DATA_07C300` that nothing defines says where it is.
fn define_spelled(unit: &mut Unit, clues: &Clues, cpu: Cpu) {
    let statements = std::mem::take(&mut unit.statements);
    let mut is_told = false;
    for (place, statement) in &statements[clues.statements.clone()] {
        let expressions = match statement {
            Statement::Instruction(instruction) => match &instruction.operand {
                Operand::Immediate(it) | Operand::Address(_, it) => std::slice::from_ref(it),
                _ => &[],
            },
            Statement::Data(data) => &data.values[..],
            _ => &[],
        };
        for expression in expressions {
            // As in `#<L9000`.
            let expression = match expression {
                Expression::Unary(_, term) => term,
                _ => expression,
            };
            if let Some((name, _)) = name_in(expression, &unit.symbols)
                && unit.symbols.find(name).is_err()
                && let Some(address) = spelled(&name.key, cpu).filter(|it| it.is_made_up)
            {
                let value = Value {
                    number: address.value.into(),
                    is_label: address.has_bank,
                };
                define(unit, name, *place, value);
                if !std::mem::replace(&mut is_told, true) {
                    let message = format!(
                        "{} is not defined, so it and names like it stand for the addresses that they spell.",
                        quoted(&name.key)
                    );
                    unit.notes.add(*place, assumed(message));
                }
            }
        }
    }
    unit.statements = statements;
}
