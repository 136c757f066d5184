//! A field's value as text, in both directions.

use serde::Serialize;
use tsify::Tsify;

use super::field::{Field, RoutineBase, RoutineForm};
use super::syntax::{Literal, Parsed, list_of, quoted, split, words};
use crate::compact::lower_case;

/// Stands for a byte that is no letter of the alphabet.
const NO_LETTER: char = '\u{FFFD}';
const NO_VALUE: &str = "no value";

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum RoutineValue {
    /// NaN for a formula that has no value, as after a division by zero.
    Number(f64),
    Bytes(Vec<f64>),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct RoutineReading {
    pub name: String,
    pub value: RoutineValue,
    /// As a reader sees it. An input reads this back as the same value.
    pub text: String,
}

impl Field {
    /// Its value among all the routine's `slots`.
    pub fn reading(&self, slots: &[f64]) -> RoutineReading {
        let numbers = &slots[self.slots()];
        let text = self.text(numbers);
        let value = match self.form {
            RoutineForm::Text { .. } => RoutineValue::Text(text.clone()),
            RoutineForm::Bytes => RoutineValue::Bytes(numbers.to_vec()),
            _ => RoutineValue::Number(numbers[0]),
        };
        let name = self.name.clone();
        RoutineReading { name, value, text }
    }

    /// `f64::clamp` would bring the formatting of floats with it, for its panic.
    pub(super) fn nearest_to_zero(&self) -> f64 {
        self.min.max(0.0).min(self.max)
    }

    /// Words this field's own `numbers`.
    pub fn text(&self, numbers: &[f64]) -> String {
        let texts = numbers.iter().map(|&number| match &self.form {
            RoutineForm::Text { alphabet } => {
                let letter = alphabet.iter().find(|it| f64::from(it.0) == number);
                letter.map_or(NO_LETTER, |it| it.1).to_string()
            }
            RoutineForm::Choice { options } => match options.iter().find(|it| it.0 == number) {
                Some((_, label)) => label.clone(),
                None => self.digits(number),
            },
            _ => self.digits(number),
        });
        let is_text = matches!(self.form, RoutineForm::Text { .. });
        texts
            .collect::<Vec<_>>()
            .join(if is_text { "" } else { " " })
    }

    fn digits(&self, number: f64) -> String {
        if !number.is_finite() {
            return NO_VALUE.to_owned();
        }
        // A formula's result need not fit the field's width, and is never cut down to it.
        let raw = self.encoding.encode(number);
        let (sign, raw) = match self.encoding.decode(raw) == number {
            true => ("", Some(raw)),
            false if number.fract() != 0.0 => ("", None),
            false => (
                if number < 0.0 { "-" } else { "" },
                Some(number.abs() as u64),
            ),
        };
        let bits = self.encoding.bits() as usize;
        match (self.base, raw) {
            (RoutineBase::Hex, Some(raw)) => format!("{sign}${raw:0width$X}", width = bits / 4),
            (RoutineBase::Binary, Some(raw)) => format!("{sign}%{raw:0bits$b}"),
            _ => {
                let places = match self.encoding.fraction {
                    0 => 3,
                    fraction => (fraction as usize / 3 + 1).max(4),
                };
                decimal(number, places)
            }
        }
    }

    /// Reads a value for this input from cleaned text.
    pub(super) fn read(&self, text: &str) -> Parsed<Vec<f64>> {
        let is = |label: &str| label.eq_ignore_ascii_case(text.trim());
        let number = match &self.form {
            RoutineForm::Text { alphabet } => return self.read_letters(text, alphabet),
            RoutineForm::Bytes => return self.read_bytes(text),
            RoutineForm::Flag if ["on", "set", "true", "yes"].into_iter().any(is) => 1.0,
            RoutineForm::Flag if ["off", "clear", "false", "no"].into_iter().any(is) => 0.0,
            RoutineForm::Choice { options } => {
                let number = Literal::read(text).map(|it| self.encoding.value_of(it));
                let by_number = options.iter().find(|it| Some(it.0) == number);
                let option = by_number.or_else(|| options.iter().find(|it| is(&it.1)));
                let labels = || list_of(options.iter().map(|it| it.1.as_str()));
                option.ok_or_else(|| format!("it must be {}.", labels()))?.0
            }
            RoutineForm::Bits { labels } if Literal::read(text).is_none() => {
                read_bits(text, labels)?
            }
            _ => self.read_number(text)?,
        };
        Ok(vec![number])
    }

    pub(super) fn read_number(&self, text: &str) -> Parsed<f64> {
        let value = self.encoding.value_of(Literal::parse(text.trim())?);
        if (self.min..=self.max).contains(&value) && (value / self.step).fract() == 0.0 {
            return Ok(value);
        }
        let kind = if self.step < 1.0 { "" } else { "whole " };
        let (min, max) = (self.digits(self.min), self.digits(self.max));
        Err(format!("it must be a {kind}number from {min} to {max}."))
    }

    fn read_bytes(&self, text: &str) -> Parsed<Vec<f64>> {
        let words = words(text);
        if words.len() > self.length {
            let (length, given) = (self.length, words.len());
            return Err(format!("it holds {length} numbers, and this is {given}."));
        }
        let numbers = words.iter().map(|word| self.read_number(word));
        let padding = std::iter::repeat(Ok(self.nearest_to_zero()));
        numbers.chain(padding).take(self.length).collect()
    }

    fn read_letters(&self, text: &str, alphabet: &[(u8, char)]) -> Parsed<Vec<f64>> {
        let code_of = |letter: char| {
            let exact = alphabet.iter().find(|it| it.1 == letter);
            let folded = || {
                alphabet
                    .iter()
                    .find(|it| lower_case(it.1) == lower_case(letter))
            };
            exact.or_else(folded).map(|it| f64::from(it.0))
        };
        let space = code_of(' ');
        // Passwords are often written in groups.
        let letters = text
            .chars()
            .filter(|it| space.is_some() || !it.is_whitespace());
        let codes = letters.map(|letter| {
            code_of(letter).ok_or_else(|| {
                let all: String = alphabet.iter().map(|it| it.1).collect();
                format!(
                    "{} is not in its alphabet, which is {all}",
                    quoted(&letter.to_string())
                )
            })
        });
        let mut codes = codes.collect::<Parsed<Vec<f64>>>()?;
        let (length, given) = (self.length, codes.len());
        match space {
            _ if given == length => {}
            Some(space) if given < length => codes.resize(length, space),
            _ => {
                return Err(format!(
                    "it takes {length} characters, and this is {given}."
                ));
            }
        }
        Ok(codes)
    }
}

/// With at most `places` after the point.
pub(super) fn decimal(number: f64, places: usize) -> String {
    if !number.is_finite() {
        return NO_VALUE.to_owned();
    }
    crate::compact::write_decimal(number, places)
}

fn read_bits(text: &str, labels: &[String]) -> Parsed<f64> {
    let mut bits = 0_u32;
    for name in split(text, |it| matches!(it, '+' | ',' | '|')) {
        let bit = labels
            .iter()
            .rev()
            .position(|it| it.eq_ignore_ascii_case(name));
        let known = || {
            list_of(
                labels
                    .iter()
                    .map(String::as_str)
                    .filter(|it| !it.is_empty()),
            )
        };
        bits |= 1
            << bit.ok_or_else(|| {
                format!("it must be a number, or labels joined by +: {}.", known())
            })?;
    }
    Ok(bits.into())
}
