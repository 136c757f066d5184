//! Expressions and their values.

use super::fault::VALUELESS;
use super::order::{Order, Terms};
use super::symbols::{Name, Symbols};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Value {
    pub number: i64,
    /// A label, give or take an offset. Its bank matters in choosing an operand's width.
    pub is_label: bool,
}

impl Value {
    pub fn number(number: i64) -> Self {
        Self {
            number,
            is_label: false,
        }
    }

    pub fn label(address: u32) -> Self {
        Self {
            number: address.into(),
            is_label: true,
        }
    }
}

pub(super) enum Expression {
    Number(i64),
    /// A hex number and how many digits it was written with.
    Hex(i64, usize),
    /// The same for a binary number.
    Bits(i64, usize),
    Name(Box<Name>),
    /// The address of the statement.
    Here,
    Unary(Unary, Box<Expression>),
    /// Terms as they were written. The order of operations is applied when they have values.
    Chain(Box<Expression>, Vec<(Binary, Expression)>, Order),
}

#[derive(Clone, Copy)]
pub(super) enum Unary {
    Group,
    Negate,
    Invert,
    Not,
    /// Shifts right, then masks.
    Part(u8, u16),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binary {
    Power,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    /// True for the orderings whose bits are set: 1 less, 2 equal, 4 greater.
    Compare(u8),
    Both,
    Either,
    /// True if one side is, and the other is not.
    OneOf,
}

impl Expression {
    pub fn evaluate(&self, symbols: &Symbols, here: Option<u32>) -> Result<Value> {
        match self {
            Self::Number(number) | Self::Hex(number, _) | Self::Bits(number, _) => {
                Ok(Value::number(*number))
            }
            Self::Name(name) => symbols.value(name),
            Self::Here => here.map(Value::label).ok_or_else(|| {
                Error::new(VALUELESS, "This line has no address. Add an org above it.")
            }),
            Self::Unary(operator, term) => Ok(operator.apply(term.evaluate(symbols, here)?)),
            Self::Chain(first, rest, order) => {
                order.apply(&terms(first, rest, *order, symbols, here)?)
            }
        }
    }

    /// The value of a part that another assembler reads otherwise, and what that one gives.
    pub fn dispute(&self, symbols: &Symbols, here: Option<u32>) -> Option<(i64, i64)> {
        match self {
            Self::Unary(_, term) => term.dispute(symbols, here),
            Self::Chain(first, rest, order) if order.rivals != 0 => {
                let mut parts = [&**first].into_iter().chain(rest.iter().map(|it| &it.1));
                let inner = parts.find_map(|part| part.dispute(symbols, here));
                if inner.is_some() || rest.len() == 1 && !order.has_prefix {
                    return inner;
                }
                order.dispute(&terms(first, rest, *order, symbols, here).ok()?)
            }
            _ => None,
        }
    }

    /// Its value, if it is a lone number in any base.
    pub fn literal(&self) -> Option<i64> {
        match self {
            Self::Number(number) | Self::Hex(number, _) | Self::Bits(number, _) => Some(*number),
            _ => None,
        }
    }

    /// How many digits it has, if it is a lone hex number.
    pub fn hex_digits(&self) -> Option<usize> {
        match self {
            Self::Hex(_, digits) => Some(*digits),
            _ => None,
        }
    }
}

fn terms(
    first: &Expression,
    rest: &[(Binary, Expression)],
    order: Order,
    symbols: &Symbols,
    here: Option<u32>,
) -> Result<Terms> {
    let (prefix, first) = match first {
        Expression::Unary(prefix, term) if order.has_prefix => (Some(*prefix), &**term),
        _ => (None, first),
    };
    let mut terms = Terms {
        prefix,
        first: first.evaluate(symbols, here)?,
        rest: Vec::with_capacity(rest.len()),
    };
    for (operator, term) in rest {
        terms.rest.push((*operator, term.evaluate(symbols, here)?));
    }
    Ok(terms)
}

impl Unary {
    pub fn apply(self, value: Value) -> Value {
        Value::number(match self {
            Self::Group => return value,
            Self::Negate => value.number.wrapping_neg(),
            Self::Invert => !value.number,
            Self::Not => (value.number == 0).into(),
            Self::Part(shift, mask) => (value.number >> shift) & i64::from(mask),
        })
    }
}

impl Binary {
    pub fn apply(self, left: Value, right: Value) -> Result<Value> {
        let (a, b) = (left.number, right.number);
        let count = u32::try_from(b).ok();
        let number = match self {
            Self::Power => count.and_then(|count| a.checked_pow(count)),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::ShiftLeft => count.and_then(|count| a.checked_shl(count)),
            Self::ShiftRight => count.and_then(|count| a.checked_shr(count)),
            Self::And => Some(a & b),
            Self::Xor => Some(a ^ b),
            Self::Or => Some(a | b),
            Self::Compare(orderings) => Some(((orderings >> (a.cmp(&b) as i8 + 1)) & 1).into()),
            Self::Both => Some((a != 0 && b != 0).into()),
            Self::Either => Some((a != 0 || b != 0).into()),
            Self::OneOf => Some(((a != 0) != (b != 0)).into()),
        };
        let message = "This divides by zero, shifts by a bad count or overflows. Check its terms.";
        Ok(Value {
            number: number.ok_or_else(|| Error::new("bad-expression", message))?,
            is_label: matches!(self, Self::Add | Self::Subtract) && left.is_label != right.is_label,
        })
    }
}
