//! What lies beyond instructions, data and `org`: passing it to the dialect that has it.

use super::dialect::Dialect;
use super::scan::{arguments, word};
use super::{Reader, bass};
use crate::Result;
use crate::asm::expression::Expression;
use crate::asm::fault::bad_syntax;
use crate::asm::statement::{Extent, Statement};

impl Reader<'_> {
    /// Reads a statement that defines text, and so must not be expanded first. Returns whether
    /// `text` was one.
    pub(super) fn other_define(&mut self, text: &str) -> Result<bool> {
        let (first, rest) = word(text);
        if self.dialect.is_dotted() {
            return self.dotted_define(text);
        }
        if !self.dialect.is(Dialect::Bass) || !matches!(first, "define" | "evaluate") {
            return Ok(false);
        }
        let (name, value) = bass::definition(rest)?;
        let mut value = self.expand(value)?;
        if first == "evaluate" {
            value = self.value_now(&value)?.to_string();
        }
        self.define(name, value).map(|()| true)
    }

    /// Returns whether `text` is a macro call or one of the dialect's own directives.
    pub(super) fn rare_operation(&mut self, text: &str) -> Result<bool> {
        if self.macro_call(text)? {
            return Ok(true);
        }
        let (first, rest) = word(text);
        let directive = first.to_ascii_lowercase();
        if self.dialect.is_dotted() {
            self.dotted_directive(&directive, rest)
        } else if self.dialect.is(Dialect::Bass) {
            self.bass_directive(&directive, rest)
        } else {
            self.asar_directive(&directive, rest)
        }
    }

    /// Reads `extent` or `extent, byte`.
    pub(super) fn fill(
        &mut self,
        extent: fn(Expression) -> Extent,
        text: &str,
        default: Expression,
    ) -> Result<()> {
        let (size, byte) = match arguments(text)[..] {
            [size] => (size, default),
            [size, byte] => (size, self.expression(byte)?),
            _ => {
                return Err(bad_syntax(
                    text,
                    "a size, then a byte to fill with if it is not 0",
                ));
            }
        };
        self.push(Statement::Fill(extent(self.expression(size)?), byte));
        Ok(())
    }
}
