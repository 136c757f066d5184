//! What an expression points to.

use super::Project;
use crate::asm::expression::{Binary, Expression, Unary};
use crate::asm::limits::NESTING;
use crate::asm::statement::Statement;
use crate::asm::symbols::Name;
use crate::cpu::Cpu;

/// Constants can be defined by each other, many times over.
const MAX_TERMS: usize = 256;

/// Whether a console would have its ROM at this address.
pub fn is_rom(address: u32) -> bool {
    let is_ram =
        address >> 17 == 0x7E >> 1 || matches!(address >> 16, 0x70..=0x7D) && address & 0x8000 == 0;
    !is_ram && address & 0x40_8000 != 0
}

pub fn mentions_here(expression: &Expression) -> bool {
    match expression {
        Expression::Here => true,
        Expression::Unary(_, term) => mentions_here(term),
        Expression::Chain(first, rest, _) => {
            mentions_here(first) || rest.iter().any(|it| mentions_here(&it.1))
        }
        _ => false,
    }
}

fn picks_a_bank(expression: &Expression) -> bool {
    match expression {
        Expression::Unary(Unary::Part(16, _), _) => true,
        Expression::Chain(_, rest, _) => match &rest[0] {
            (Binary::ShiftRight, bits) => bits.literal() == Some(16),
            step => matches!(step, (Binary::And, Expression::Hex(0xFF_0000, _))),
        },
        _ => false,
    }
}

impl Project {
    /// The item that defines `name`.
    pub(super) fn definition(&self, name: &Name) -> Option<u32> {
        self.definitions[self.unit.symbols.find(name).ok()?]
    }

    /// The items whose addresses go into an expression of `item`. A label's bank alone is no address.
    pub(super) fn targets(&self, expression: &Expression, item: usize) -> Vec<usize> {
        let mut targets = Vec::new();
        self.add_targets(expression, item, 0, &mut (0, &mut targets));
        targets
    }

    fn add_targets(
        &self,
        expression: &Expression,
        item: usize,
        depth: usize,
        found: &mut (usize, &mut Vec<usize>),
    ) {
        found.0 += 1;
        match expression {
            _ if picks_a_bank(expression) || depth > 2 * NESTING || found.0 > MAX_TERMS => {}
            Expression::Here => found.1.extend(self.content(item).map(|_| item)),
            Expression::Unary(_, term) => self.add_targets(term, item, depth + 1, found),
            Expression::Chain(first, rest, _) => {
                for term in [&**first].into_iter().chain(rest.iter().map(|it| &it.1)) {
                    self.add_targets(term, item, depth + 1, found);
                }
            }
            Expression::Name(name) => {
                let definition = self.definition(name);
                match definition.map(|it| (it as usize, self.statement(it as usize))) {
                    Some((item, Statement::Constant(_, value))) => {
                        self.add_targets(value, item, depth + 1, found)
                    }
                    // A label at the very end of the code still ends a table.
                    Some((item, _))
                        if self.content(item).is_some() || is_rom(self.items[item].address) =>
                    {
                        found.1.push(item)
                    }
                    _ => {}
                }
            }
            Expression::Number(_) | Expression::Hex(..) | Expression::Bits(..) => {}
        }
    }

    pub(super) fn value(&self, expression: &Expression, item: usize) -> Option<i64> {
        let value = expression.evaluate(&self.unit.symbols, Some(self.items[item].address));
        Some(value.ok()?.number)
    }

    /// How far from `target` an expression of `item` points, if it is an address near it.
    pub(super) fn offset(&self, expression: &Expression, item: usize, target: usize) -> i64 {
        let value = match expression {
            Expression::Unary(Unary::Part(..), whole) => self.value(whole, item),
            _ => self.value(expression, item),
        };
        let offset = value.map(|it| it.wrapping_sub(self.items[target].address.into()) as i16);
        offset
            .filter(|it| (-0x100..0x4000).contains(it))
            .map_or(0, i64::from)
    }

    /// The item with the byte that lies `offset` from `item`.
    pub(super) fn beside(&self, item: usize, offset: i64) -> Option<usize> {
        let position = i64::from(self.items[item].position) + offset;
        let after = self
            .items
            .partition_point(|it| i64::from(it.position) <= position);
        let found = self.items[..after]
            .last()
            .filter(|it| it.run == self.items[item].run)?;
        (position < i64::from(found.position) + i64::from(found.size)).then_some(after - 1)
    }

    /// The first item of each run that has an exact address, and the run's last address.
    pub(super) fn exact_runs(&self) -> Vec<(usize, u32)> {
        let mut runs: Vec<(usize, u32)> = Vec::new();
        for (index, item) in self
            .items
            .iter()
            .enumerate()
            .filter(|it| it.1.is_exact && it.1.size > 0)
        {
            let last = item.address + item.size - 1;
            match runs
                .last_mut()
                .filter(|it| self.items[it.0].run == item.run)
            {
                Some(run) => run.1 = last,
                None => runs.push((index, last)),
            }
        }
        runs
    }

    /// The item at an address that `user` gives as a number. Where banks share the address, it is
    /// the one in the user's own run, or none.
    pub(super) fn at_address(
        &self,
        address: u32,
        user: usize,
        runs: &[(usize, u32)],
    ) -> Option<(usize, i64)> {
        let mirror = if self.cpu() == Cpu::Wdc65816 {
            0x7F_FFFF
        } else {
            0xFFFF
        };
        let holds = |run: &&(usize, u32)| {
            (self.items[run.0].address & mirror..=run.1 & mirror).contains(&(address & mirror))
        };
        let mut holders = runs.iter().filter(holds);
        let own = holders
            .clone()
            .find(|it| self.items[it.0].run == self.items[user].run);
        let &(first, _) = own.or_else(|| holders.next().filter(|_| holders.next().is_none()))?;
        let from = |item: usize| {
            i64::from(address & mirror) - i64::from(self.items[item].address & mirror)
        };
        let item = self.beside(first, from(first))?;
        Some((item, from(item)))
    }
}
