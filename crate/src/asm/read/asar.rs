//! asar's less common directives. Text with no assembler's marker may use them too.

use super::Reader;
use super::dialect::Dialect;
use super::directives::unsupported;
use super::scan::{is_one_of, word};
use crate::Result;
use crate::asm::expression::{Binary, Expression, Order};
use crate::asm::statement::{Extent, Statement};

const WITHOUT_EFFECT: &str =
    "print warn warnpc warnings assert check prot includeonce cleartable xkas";
const UNSUPPORTED: &str = "struct function spcblock pushbase pullbase pushns pullns error undef";

#[derive(Default)]
pub(super) struct Settings {
    fill_byte: i64,
    pad_byte: i64,
    nests_namespaces: bool,
    parents_before_pool: Vec<String>,
}

impl Reader<'_> {
    /// Returns whether `directive` is one of these.
    pub(super) fn asar_directive(&mut self, directive: &str, rest: &str) -> Result<bool> {
        let is_off = is_one_of(rest, "off");
        match directive {
            "pushpc" => self.push(Statement::SaveAddress),
            "pullpc" => self.push(Statement::RestoreAddress),
            "freecode" | "freedata" | "freespace" => self.push(Statement::Unplaced),
            "base" if is_off => self.push(Statement::Relocate(None)),
            "base" => self.push(Statement::Relocate(Some(self.expression(rest)?))),
            "skip" => {
                let step = vec![(Binary::Add, self.expression(rest)?)];
                let after = Expression::Chain(Box::new(Expression::Here), step, Order::Normal);
                self.push(Statement::Origin(after));
            }
            "fillbyte" => self.asar.fill_byte = self.value_now(rest)?,
            "padbyte" => self.asar.pad_byte = self.value_now(rest)?,
            "fill" => match (word(rest), Expression::Number(self.asar.fill_byte)) {
                (("align", step), byte) => self.fill(Extent::ToMultipleOf, step, byte)?,
                (_, byte) => self.fill(Extent::Count, rest, byte)?,
            },
            "pad" => self.fill(Extent::UpTo, rest, Expression::Number(self.asar.pad_byte))?,
            "rep" if self.dialect.is(Dialect::Asar) && !rest.starts_with(['#', '$']) => {
                self.blocks.repeat_next = Some(self.value_now(rest)?);
            }
            "namespace" => self.namespace(rest)?,
            // A pool holds the sublabels of a routine whose own label comes later.
            "pool" if is_off => self.names.parents = self.asar.parents_before_pool.clone(),
            "pool" => {
                self.names.scoped(rest)?;
                let parents = vec![rest.to_owned()];
                self.asar.parents_before_pool = std::mem::replace(&mut self.names.parents, parents);
            }
            "math" => match word(rest) {
                ("pri", "on") => self.order = Order::Normal,
                ("pri", _) => self.order = Order::LeftToRight,
                _ => {}
            },
            // Asking for 1.9 or later turns the normal order of operations on.
            "asar" if rest >= "1.9" => self.order = Order::Normal,
            "asar" => {}
            "arch" if rest == "65816" => {}
            "arch" => return Err(unsupported(&format!("arch {rest}"))),
            "autoclean" => match self.mnemonic(word(rest).0) {
                Some((mnemonic, forced)) => self.instruction(mnemonic, forced, word(rest).1)?,
                None => _ = self.directive(word(rest).0, word(rest).1)?,
            },
            "optimize" | "dpbase" | "bank" => {
                self.note(format!(
                    "{directive} is ignored: add .b, .w or .l where it would matter."
                ));
            }
            _ if is_one_of(directive, UNSUPPORTED) => return Err(unsupported(directive)),
            _ => return Ok(is_one_of(directive, WITHOUT_EFFECT)),
        }
        Ok(true)
    }

    fn namespace(&mut self, text: &str) -> Result<()> {
        let (name, setting) = word(text);
        if name == "nested" && !setting.is_empty() {
            self.asar.nests_namespaces = setting == "on";
            return Ok(());
        }
        if name == "off" || !self.asar.nests_namespaces {
            self.close_scope();
        }
        if name == "off" {
            Ok(())
        } else {
            self.open_scope(name, "_")
        }
    }
}
