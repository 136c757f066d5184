//! The names that a formula can use.

use super::Step;
use crate::routine::field::Field;
use crate::routine::syntax::{Parsed, list_of, quoted};
use crate::routine::{CYCLES_SLOT, FRAME_SLOT};

pub struct Scope<'a> {
    pub inputs: &'a [Field],
    pub outputs: &'a [Field],
    /// The index among the outputs of the formula being read.
    pub own: usize,
}

impl Scope<'_> {
    /// An array gives a `Step::Element`, which still needs its index.
    pub(super) fn find(&self, name: &str) -> Parsed<Step> {
        let bare = |prefix| name.strip_prefix(prefix).unwrap_or(name);
        let input = self.inputs.iter().find(|it| it.name == bare("in."));
        let output = self.outputs.iter().position(|it| it.name == bare("out."));
        let field = match (input, output) {
            (Some(_), Some(index)) if index != self.own => {
                return Err(format!(
                    "{name} is both an input and an output. Write in.{name} or out.{name}."
                ));
            }
            (Some(input), _) => input,
            (None, Some(index)) if index >= self.own && self.outputs[index].is_formula => {
                return Err(format!(
                    "a formula can use only the formulas before it, and {name} is not one."
                ));
            }
            (None, Some(index)) => &self.outputs[index],
            (None, None) => return self.built_in(name),
        };
        let (slot, length) = (field.slot, field.length);
        Ok(if field.is_array() {
            Step::Element { slot, length }
        } else {
            Step::Slot(slot)
        })
    }

    fn built_in(&self, name: &str) -> Parsed<Step> {
        match name.to_ascii_lowercase().as_str() {
            "cycles" => Ok(Step::Slot(CYCLES_SLOT)),
            "frame" => Ok(Step::Slot(FRAME_SLOT)),
            "pi" | "π" => Ok(Step::Number(std::f64::consts::PI)),
            _ => {
                let own = self.outputs[self.own].name.as_str();
                let fields = self
                    .inputs
                    .iter()
                    .chain(self.outputs)
                    .map(|it| it.name.as_str());
                let known = list_of(fields.filter(|&it| it != own).chain(["cycles"]));
                Err(format!(
                    "{} is not an input or an output. This formula can use {known}.",
                    quoted(name)
                ))
            }
        }
    }
}
