//! The directives of ca65 and WLA-DX. Either dialect may use the other's.

use super::Reader;
use super::dialect::Dialect;
use super::directives::data_width;
use super::scan::{arguments, is_one_of, string, word};
use crate::asm::expression::{Expression, Unary};
use crate::asm::fault::bad_syntax;
use crate::asm::statement::{Data, Extent, Statement};
use crate::{Error, Result};

/// Directives that show a text to be for one of the two, without saying which.
pub(super) const SHARED: &str = ".org .include .incbin .macro .if .ifdef .ifndef .endif .repeat .enum \
    .struct .align .global .globalzp .feature .lobytes .hibytes .dbyt .charmap .assert .ds";

const WITHOUT_EFFECT: &str = ".setcpu .p816 .p02 .smart .import .importzp .export .exportzp .global \
    .globalzp .autoimport .debuginfo .feature .list .listbytes .case .assert .out .warning .local \
    .reloc .macpack .section .ends .lorom .hirom .fastrom .slowrom .rombanks .rombanksize \
    .emptyfill .smc .print .printt .8bit .16bit .24bit .end";

/// Where `.res` puts variables when only a linker's configuration would say.
const RAM_SEGMENTS: [(&str, i64); 2] = [("zeropage zp", 0), ("bss ram", 0x300)];

#[derive(Default)]
pub(super) struct Settings {
    /// An index into `RAM_SEGMENTS`.
    segment: Option<usize>,
    /// The next free address of each of them, once it has been used.
    next_free: [Option<i64>; 2],
    /// In a ca65 `.enum`: the next member's value.
    next_member: Option<i64>,
}

/// Whether `word` sets space aside, so that a label before it needs no colon.
pub(super) fn reserves(word: &str) -> bool {
    is_one_of(word, ".res .ds .dsb .dsw ds dsb dsw")
}

impl Reader<'_> {
    /// Reads what must not be expanded or taken for a label. Returns whether `text` was such.
    pub(super) fn dotted_define(&mut self, text: &str) -> Result<bool> {
        let (first, rest) = word(text);
        let (name, value) = word(rest);
        let value = value.trim_start_matches(['=', ',']).trim_ascii();
        if self.within_wla_dx_header(first, rest)? {
            return Ok(true);
        }
        if is_one_of(first, ".define") && self.dialect.is(Dialect::Ca65) {
            self.define(name, value.to_owned())?;
        } else if is_one_of(first, ".define .def .equ") {
            let value = self.expand(if value.is_empty() { "0" } else { value })?;
            self.constant(name, &value)?;
        } else if is_one_of(first, ".redefine .redef") {
            self.variable(name, value)?;
        } else if is_one_of(name, ".set") {
            self.variable(first, value)?;
        } else if let Some(next) = self.dotted.next_member.filter(|_| !first.starts_with('.')) {
            let value = rest
                .strip_prefix('=')
                .map_or(Ok(next), |it| self.value_now(it))?;
            self.dotted.next_member = Some(value.wrapping_add(1));
            self.constant(first, &value.to_string())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// A name whose value changes down the text.
    fn variable(&mut self, name: &str, value: &str) -> Result<()> {
        let value = self.expanded_value(value)?;
        self.defines.set(name, value.to_string());
        Ok(())
    }

    /// Returns whether `directive` is one of these.
    pub(super) fn dotted_directive(&mut self, directive: &str, rest: &str) -> Result<bool> {
        if self.declares_variable(directive, rest)? || self.wla_dx_directive(directive, rest)? {
            return Ok(true);
        }
        let zero = Expression::Number(0);
        match directive {
            ".a8" | ".a16" => self.push(Statement::Widths(Some(directive == ".a8"), None)),
            ".i8" | ".i16" => self.push(Statement::Widths(None, Some(directive == ".i8"))),
            ".accu" => self.push(Statement::Widths(Some(is_8_bits(rest)?), None)),
            ".index" => self.push(Statement::Widths(None, Some(is_8_bits(rest)?))),
            ".proc" => {
                let defined = self.label(word(rest).0);
                self.open_scope(word(rest).0, "::").and(defined)?;
            }
            ".scope" => self.open_scope(rest, "::")?,
            ".enum" if self.dialect.is(Dialect::Ca65) => {
                self.dotted.next_member = Some(0);
                if rest.is_empty() {
                    self.open_block()?
                } else {
                    self.open_scope(rest, "::")?
                }
            }
            ".enum" => self.names.next_variable = Some(self.value_now(first_argument(rest))?),
            ".ende" => self.names.next_variable = None,
            ".endproc" | ".endscope" | ".endenum" => {
                self.dotted.next_member = None;
                self.close_scope();
            }
            ".segment" => self.segment(
                string(rest.split(':').next().unwrap_or(rest).trim_ascii()).unwrap_or(rest),
            ),
            ".code" | ".data" | ".rodata" | ".bss" | ".zeropage" => self.segment(&directive[1..]),
            ".res" | ".ds" | ".dsb" => self.fill(Extent::Count, rest, zero)?,
            ".align" => self.fill(Extent::ToMultipleOf, rest, zero)?,
            ".asciiz" => self.data(1, &format!("{rest},0"))?,
            ".lobytes" => self.parts(rest, &[0])?,
            ".hibytes" => self.parts(rest, &[8])?,
            ".bankbytes" => self.parts(rest, &[16])?,
            ".dbyt" => self.parts(rest, &[8, 0])?,
            _ => return Ok(is_one_of(directive, WITHOUT_EFFECT)),
        }
        Ok(true)
    }

    /// Emits, for each value in `list`, its bytes at the given shifts.
    fn parts(&mut self, list: &str, shifts: &[u8]) -> Result<()> {
        let mut values = Vec::new();
        for item in arguments(list) {
            for &shift in shifts {
                let value = Box::new(self.expression(item)?);
                values.push(Expression::Unary(Unary::Part(shift, 0xFF), value));
            }
        }
        self.push(Statement::Data(Data {
            width: 1,
            values,
            cuts: false,
        }));
        Ok(())
    }

    fn segment(&mut self, name: &str) {
        if let Some(left) = self.dotted.segment {
            self.dotted.next_free[left] = self.names.next_variable;
        }
        self.dotted.segment = RAM_SEGMENTS
            .iter()
            .position(|(names, _)| is_one_of(name, names));
        self.names.next_variable = self.dotted.segment.map(|index| {
            self.dotted.next_free[index].unwrap_or_else(|| {
                let start = RAM_SEGMENTS[index].1;
                self.note(format!(
                    "{name} was put at ${start:04X}. A .org below this line moves it."
                ));
                start
            })
        });
    }

    /// Among variables, space is counted but nothing is emitted.
    fn declares_variable(&mut self, directive: &str, rest: &str) -> Result<bool> {
        let Some(address) = self.names.next_variable else {
            return Ok(false);
        };
        let size = if reserves(directive) {
            let count = self.value_now(arguments(rest)[0])?;
            count.saturating_mul(if directive.ends_with('w') { 2 } else { 1 })
        } else if let Some(width) = data_width(directive) {
            i64::from(width) * arguments(rest).len() as i64
        } else if self.mnemonic(directive).is_some() {
            self.names.next_variable = None;
            let message = "This instruction is among variables. Put .code or .ende above it.";
            return Err(Error::new("bad-syntax", message));
        } else {
            return Ok(false);
        };
        self.names.next_variable = Some(address.saturating_add(size));
        Ok(true)
    }
}

/// The first of several space-separated arguments.
pub(super) fn first_argument(text: &str) -> &str {
    text.split_ascii_whitespace().next().unwrap_or(text)
}

fn is_8_bits(text: &str) -> Result<bool> {
    match text {
        "8" | "16" => Ok(text == "8"),
        _ => Err(bad_syntax(text, "8 or 16")),
    }
}
