//! Texts that were cut from a larger whole, and so use names that they do not define.
//!
//! A draft says how each such name is used, and takes a value for it. It is read once, and can be
//! encoded again with other values and other register widths.

mod uses;
mod width_macros;

pub(crate) use self::uses::{Undefined, Usage};
use super::expression::Value;
use super::instruction_set::InstructionSet;
use super::statement::{Statement, Unit};
use super::symbols::SymbolId;
use super::{Fault, Options, Program, Source, Text, Trace, encode, limits, read};
use crate::Result;

/// A condition can hide further conditions, so names that steer the reading are found in rounds.
const READINGS: usize = 8;

pub(crate) struct Draft {
    unit: Unit,
    options: Options,
    set: InstructionSet,
    sources: Vec<Source>,
    trace: Option<Trace>,
    /// In order of first use.
    pub undefined: Vec<Undefined>,
    /// The statements that use an undefined name, each with a symbol that takes its address.
    sites: Vec<(usize, SymbolId)>,
    /// The statements that define a name by an undefined one.
    derived: Vec<usize>,
}

impl Draft {
    /// One in which an undefined name is an error.
    pub(super) fn strict(
        texts: &[Text],
        options: Options,
        origin_is_default: bool,
    ) -> Result<Self> {
        let condensed = limits::condensed(texts);
        let texts = texts.iter().zip(&condensed).map(|(it, short)| Text {
            text: short.as_deref().unwrap_or(it.text),
            ..*it
        });
        let texts = &texts.collect::<Vec<_>>();
        limits::check(texts, &options)?;
        let set = InstructionSet::new(options.cpu);
        let mut unit = read::read(texts, &options, &set);
        Ok(Self {
            trace: read::listing::conclude(&mut unit, &set, origin_is_default),
            unit,
            options,
            set,
            sources: texts.iter().map(Source::new).collect(),
            undefined: Vec::new(),
            sites: Vec::new(),
            derived: Vec::new(),
        })
    }

    /// A default origin yields to the addresses in a text's comments and labels.
    pub fn read(texts: &[Text], options: Options, origin_is_default: bool) -> Result<Self> {
        let mut draft = Self::strict(texts, options, origin_is_default)?;
        let mut undefined = Vec::new();
        for _ in 0..READINGS {
            let steering = uses::needed_for_reading(&draft.unit, &draft.options);
            if steering.is_empty() {
                break;
            }
            let names = steering.iter().map(|it| (it.name.clone(), 0));
            draft.options.names.extend(names);
            undefined.extend(steering);
            draft = Self::strict(texts, draft.options, origin_is_default)?;
        }
        draft.undefined = undefined;
        draft.find_uses();
        Ok(draft)
    }

    /// Gives the name at this index of `undefined` a value. A label's bank is part of it.
    pub fn give(&mut self, index: usize, number: i64, is_label: bool) {
        let value = match is_label {
            true => Value::label(number as u32),
            false => Value::number(number),
        };
        if let Some(id) = self.undefined[index].id {
            self.unit.symbols.set(id, Some(value));
        }
    }

    /// Gives a constant a value for laying the code out. It may be an address that is subtracted
    /// from another, as in `#End-Start`, so such an operand need not fit.
    pub fn stand_in(&mut self, index: usize) {
        self.give(index, 1, false);
        for it in &self.undefined[index].uses {
            if let Some(&(at, _)) = self.sites.get(it.site)
                && let Statement::Instruction(instruction) = &mut self.unit.statements[at].1
            {
                instruction.cuts |= it.has_company;
            }
        }
    }

    /// `narrow` says whether A, and X and Y, are 8 bits wide where a text begins. With errors, the
    /// program lacks the lines at fault.
    pub fn encode(&mut self, narrow: [bool; 2]) -> (Program, Vec<Fault>) {
        [self.options.m8, self.options.x8] = narrow;
        let (mut program, mut faults) = encode::encode(&mut self.unit, &self.options, &self.set);
        for fault in faults.iter_mut().chain(&mut program.notes) {
            fault.name_text(&self.sources);
        }
        program.sources = self.sources.clone();
        program.trace = self.trace.clone();
        (program, faults)
    }

    /// Where the last encoding put the statement of a use.
    pub fn address(&self, site: usize) -> Option<u32> {
        let value = self.unit.symbols.get(self.sites.get(site)?.1)?;
        Some(value.number as u32)
    }

    /// How far the operand of a use is from the name at `index` itself.
    pub fn offset(&self, index: usize, site: usize) -> Option<i64> {
        let own = self.unit.symbols.get(self.undefined[index].id?)?;
        let operand = self.values(site).ok()?.first().copied()?;
        Some(operand.wrapping_sub(own.number))
    }

    /// Brings the names that depend on undefined ones up to date, after `give`.
    pub fn derive(&mut self) {
        let Unit {
            statements,
            symbols,
            ..
        } = &mut self.unit;
        // Twice, since a name may be defined by one below it.
        for &index in self.derived.iter().chain(&self.derived) {
            if let Statement::Constant(id, expression) = &statements[index].1
                && let Ok(value) = expression.evaluate(symbols, None)
            {
                symbols.set(*id, Some(value));
            }
        }
    }

    /// The numbers in the statement of a use, with the values that names have now.
    pub fn values(&self, site: usize) -> Result<Vec<i64>> {
        let expressions = self.unit.statements[self.sites[site].0].1.expressions();
        let here = self.address(site);
        let value = |it: &super::expression::Expression| it.evaluate(&self.unit.symbols, here);
        expressions.iter().map(|it| Ok(value(it)?.number)).collect()
    }
}
