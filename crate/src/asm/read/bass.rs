//! What only bass has.

use super::Reader;
use super::directives::unsupported;
use super::scan::{enclosed, is_one_of, word};
use crate::Result;
use crate::asm::expression::Expression;
use crate::asm::fault::bad_syntax;
use crate::asm::statement::{Extent, Statement};

/// The two sides of `name = value`, or of the older `name(value)`.
pub(super) fn definition(text: &str) -> Result<(&str, &str)> {
    let (name, rest) = word(text);
    let value = rest.strip_prefix('=').or_else(|| enclosed(rest, '(', ')'));
    let value = value.ok_or_else(|| bad_syntax(text, "name = value"))?;
    Ok((name, value.trim_ascii()))
}

impl Reader<'_> {
    pub(super) fn bass_statement(&mut self, mut text: &str) -> Result<()> {
        while let Some(rest) = text.strip_prefix('}') {
            self.close_scope();
            text = rest.trim_ascii_start();
        }
        let mut label = "";
        while let Some(rest) = self.take_label(text) {
            (label, text) = (word(text).0, rest.trim_ascii_start());
        }
        match text {
            "{" if label.is_empty() => self.open_block(),
            "{" => self.open_scope(label, "."),
            _ => self.operation(text),
        }
    }

    /// Returns whether `directive` is one of bass's.
    pub(super) fn bass_directive(&mut self, directive: &str, rest: &str) -> Result<bool> {
        match directive {
            "base" => self.origin(rest)?,
            // An offset in the output file, which says nothing of the address.
            "origin" if matches!(self.unit.statements.last(), Some((_, Statement::Origin(_)))) => {}
            "origin" => self.push(Statement::Unplaced),
            "constant" => {
                let (name, value) = definition(rest)?;
                self.constant(name, value)?;
            }
            "namespace" | "scope" | "function" => {
                let (name, after) = word(rest);
                if directive == "function" || after.starts_with(':') {
                    self.label(name)?;
                }
                self.open_scope(name, ".")?;
            }
            "fill" | "ds" => self.fill(Extent::Count, rest, Expression::Number(0))?,
            _ if is_one_of(directive, "variable if while map enqueue dequeue") => {
                return Err(unsupported(directive));
            }
            _ => {
                return Ok(is_one_of(
                    directive,
                    "architecture arch endian output print notice",
                ));
            }
        }
        Ok(true)
    }
}
