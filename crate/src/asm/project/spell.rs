//! Writing an expression so that it means the same in any dialect, with the author's names.

use std::collections::BTreeMap;

use super::linker::Segment;
use super::names::{Names, words};
use super::{Kind, Project};
use crate::asm::excerpt::{Report, plain_name};
use crate::asm::expression::{Binary, Expression, Unary, Value};
use crate::asm::order::Terms;
use crate::asm::read::folder::code_and_comment;
use crate::asm::statement::Statement;
use crate::asm::symbols::{Name, SymbolId};
use crate::cpu::Cpu;

/// A name that the listing defines at its end.
pub struct Constant {
    pub name: String,
    pub value: i64,
    /// The line that defines it in the source.
    pub line: u32,
}

pub struct Speller<'a> {
    pub project: &'a Project,
    /// How far each kept item has moved, by index.
    pub shifts: &'a BTreeMap<u32, i64>,
    pub names: Names,
    pub constants: Vec<Constant>,
    pub report: Report,
    /// The names given to defines, and to what the source does not define.
    pub others: BTreeMap<String, String>,
    /// The item that is being written.
    pub item: usize,
}

/// Text, and its value unless it uses something that is not defined.
struct Term {
    text: String,
    value: Option<i64>,
    /// It needs brackets inside another term.
    is_compound: bool,
}

impl Term {
    fn atom(text: String, value: Option<i64>) -> Self {
        Self {
            text,
            value,
            is_compound: false,
        }
    }

    fn inner(&self) -> String {
        match self.is_compound {
            true => format!("({})", self.text),
            false => self.text.clone(),
        }
    }

    /// `is_sum` says that this term only adds and subtracts.
    fn then(self, operator: Binary, right: &Self, is_sum: bool) -> Option<Self> {
        use Binary::*;
        let signs = [
            (Add, "+"),
            (Subtract, "-"),
            (Multiply, "*"),
            (Divide, "/"),
            (ShiftLeft, "<<"),
            (ShiftRight, ">>"),
            (And, "&"),
            (Xor, "^"),
            (Or, "|"),
        ];
        let sign = signs.iter().find(|it| it.0 == operator)?.1;
        let left = if is_sum && matches!(operator, Add | Subtract) {
            self.text.clone()
        } else {
            self.inner()
        };
        let both = self.value.zip(right.value);
        let value = both.and_then(|(left, right)| {
            operator
                .apply(Value::number(left), Value::number(right))
                .ok()
        });
        Some(Self {
            text: format!("{left}{sign}{}", right.inner()),
            value: value.map(|it| it.number),
            is_compound: true,
        })
    }
}

pub fn hex(value: i64, bytes: u32) -> String {
    let digits = 2 * bytes.clamp(1, 4) as usize;
    format!("${:0digits$X}", value & ((1 << (4 * digits)) - 1))
}

pub fn number(value: i64) -> String {
    match value {
        ..0 => value.max(i64::from(i32::MIN)).to_string(),
        _ => hex(value, (71 - value.leading_zeros()) / 8),
    }
}

impl Speller<'_> {
    fn shift(&self, item: usize) -> i64 {
        self.shifts.get(&(item as u32)).copied().unwrap_or(0)
    }

    /// The value of an expression of `item`, once the labels in it have moved.
    pub fn value(&self, expression: &Expression, item: usize) -> Option<i64> {
        self.moved(expression, item, 0).map(|it| it.number)
    }

    fn moved(&self, expression: &Expression, item: usize, depth: usize) -> Option<Value> {
        let project = self.project;
        let original = expression
            .evaluate(&project.unit.symbols, Some(project.items[item].address))
            .ok()?;
        // A distance between labels is the game's, wherever they go.
        let [target] = project.targets(expression, item)[..] else {
            return Some(original);
        };
        let moved = |term| self.moved(term, item, depth + 1);
        match expression {
            _ if self.shift(target) == 0 || depth > 64 => Some(original),
            _ if original.is_label => Some(Value {
                number: original.number + self.shift(target),
                ..original
            }),
            Expression::Unary(operator, term) => Some(operator.apply(moved(term)?)),
            Expression::Chain(first, rest, order) => {
                let (prefix, first) = match &**first {
                    Expression::Unary(prefix, term) if order.has_prefix => (Some(*prefix), &**term),
                    first => (None, first),
                };
                let rest = rest
                    .iter()
                    .map(|it| Some((it.0, moved(&it.1)?)))
                    .collect::<Option<_>>()?;
                order
                    .apply(&Terms {
                        prefix,
                        first: moved(first)?,
                        rest,
                    })
                    .ok()
            }
            Expression::Name(name) => {
                let item = project.definition(name)? as usize;
                match project.statement(item) {
                    Statement::Constant(_, value) => self.moved(value, item, depth + 1),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// An operand or a value of so many `bytes`, and its value. It is a number where names cannot say it.
    pub fn spell(
        &mut self,
        expression: &Expression,
        bytes: u32,
        may_pick: bool,
    ) -> (String, Option<i64>) {
        let wanted = self.value(expression, self.item);
        // Labels move by whole pages, so the low byte of their distance is right even when it is not.
        let is_distance = self.project.targets(expression, self.item).len() > 1;
        let is_same = |term: &Term| match wanted.zip(term.value) {
            Some((wanted, value)) if is_distance => wanted == value,
            Some((wanted, value)) => (wanted ^ value) & ((1 << (8 * bytes)) - 1) == 0,
            None => term.value.is_none(),
        };
        let term = match expression {
            Expression::Unary(Unary::Part(shift @ (0 | 8), 0xFF), whole)
                if may_pick && self.project.cpu() == Cpu::Mos6502 =>
            {
                self.term(whole).map(|it| {
                    let text = format!("{}{}", if *shift == 0 { '<' } else { '>' }, it.inner());
                    Term::atom(text, it.value.map(|it| it >> shift & 0xFF))
                })
            }
            Expression::Unary(Unary::Part(0, 0xFFFF), whole) if bytes == 2 => self.term(whole),
            _ => self.term(expression),
        };
        match (term.filter(is_same), wanted) {
            (Some(term), _) => (term.text, term.value),
            (None, Some(value)) => (hex(value, bytes), Some(value & ((1 << (8 * bytes)) - 1))),
            (None, None) => {
                self.gap("This value cannot be worked out.");
                (self.undefined(&format!("Value_{}", self.line())), None)
            }
        }
    }

    fn line(&self) -> u32 {
        self.project.line(self.item)
    }

    fn term(&mut self, expression: &Expression) -> Option<Term> {
        if let Some(define) = self.define(expression) {
            return Some(define);
        }
        Some(match expression {
            Expression::Number(value @ 0..=0xFFFF_FFFF) => {
                Term::atom(value.to_string(), Some(*value))
            }
            Expression::Hex(value, digits) => {
                Term::atom(format!("${value:0digits$X}"), Some(*value))
            }
            Expression::Bits(value, digits) => {
                Term::atom(format!("%{value:0digits$b}"), Some(*value))
            }
            Expression::Number(_) => return None,
            Expression::Here => Term::atom("*".to_owned(), self.value(expression, self.item)),
            Expression::Name(name) => self.name(name, expression),
            Expression::Unary(operator, inside) => {
                let inside = self.term(inside)?;
                let value = inside
                    .value
                    .map(|it| operator.apply(Value::number(it)).number);
                let constant = |value: i64| {
                    Term::atom(
                        if value < 0x20 {
                            value.to_string()
                        } else {
                            number(value)
                        },
                        Some(value),
                    )
                };
                match *operator {
                    Unary::Group => inside,
                    Unary::Negate => Term {
                        text: format!("-{}", inside.inner()),
                        value,
                        is_compound: true,
                    },
                    Unary::Invert => Term {
                        text: format!("~{}", inside.inner()),
                        value,
                        is_compound: true,
                    },
                    Unary::Not => return None,
                    Unary::Part(0, mask) => {
                        inside.then(Binary::And, &constant(mask.into()), false)?
                    }
                    Unary::Part(shift, mask) => {
                        let shifted =
                            inside.then(Binary::ShiftRight, &constant(shift.into()), false)?;
                        shifted.then(Binary::And, &constant(mask.into()), false)?
                    }
                }
            }
            Expression::Chain(first, rest, _) => {
                // A define such as `$10+1` has become the first terms of the sum that it stood in.
                let known = (1..rest.len().min(4)).rev().find_map(|count| {
                    let sum = rest[..count]
                        .iter()
                        .try_fold(self.plain(first)?, |left, (operator, right)| {
                            operator.apply(left, self.plain(right)?).ok()
                        });
                    Some((count, self.define_with(sum?.number)?))
                });
                let (skipped, mut whole) = match known {
                    Some(known) => known,
                    None => (0, self.term(first)?),
                };
                let mut is_sum = !whole.is_compound;
                for (operator, term) in &rest[skipped..] {
                    whole = whole.then(*operator, &self.term(term)?, is_sum)?;
                    is_sum = matches!(operator, Binary::Add | Binary::Subtract);
                }
                whole
            }
        })
    }

    /// The value of an expression that has no names in it.
    fn plain(&self, expression: &Expression) -> Option<Value> {
        fn is_plain(expression: &Expression) -> bool {
            match expression {
                Expression::Unary(_, term) => is_plain(term),
                Expression::Chain(first, rest, _) => {
                    is_plain(first) && rest.iter().all(|it| is_plain(&it.1))
                }
                _ => expression.literal().is_some(),
            }
        }
        is_plain(expression).then(|| expression.evaluate(&self.project.unit.symbols, None).ok())?
    }

    /// Defines are replaced before a line is read. One is put back if its line names it and the value is its own.
    fn define(&mut self, expression: &Expression) -> Option<Term> {
        self.define_with(self.plain(expression)?.number)
    }

    fn define_with(&mut self, value: i64) -> Option<Term> {
        let defines = &self.project.findings.defines;
        let code = code_and_comment(self.project.files.line(self.line())).0;
        let mut named = words(code).filter_map(|it| defines.get_key_value(it));
        let (key, &(line, _)) = named.find(|it| it.1.1 == Some(value))?;
        if !self.others.contains_key(key) {
            let name = self.names.fresh(key);
            self.others.insert(key.clone(), name.clone());
            self.constants.push(Constant { name, value, line });
        }
        Some(Term::atom(self.others[key].clone(), Some(value)))
    }

    fn name(&mut self, name: &Name, expression: &Expression) -> Term {
        let project = self.project;
        let (id, value) = (
            project.unit.symbols.find(name).ok(),
            self.value(expression, self.item),
        );
        let (Some(id), Some(value)) = (id, value) else {
            if !self.others.contains_key(&name.key) {
                self.gap(&format!("{} is not defined.", plain_name(&name.key)));
            }
            return Term::atom(self.undefined(&name.key), None);
        };
        if self.names.whole(id).is_none() {
            let (key, _, place) = project.unit.symbols.describe(id);
            let content = project.definitions[id]
                .filter(|&it| project.label_id(it as usize).is_some())
                .and_then(|it| project.content(it as usize));
            if content.is_some_and(|it| project.kind(it) == Kind::Hole) {
                return Term::atom(self.undefined(key), None);
            }
            self.define_constant(id, key, value, place.line);
        }
        Term::atom(
            self.names.here(id).unwrap_or_default().to_owned(),
            Some(value),
        )
    }

    fn define_constant(&mut self, id: SymbolId, key: &str, value: i64, line: u32) {
        self.names.give(id, key);
        let name = self.names.whole(id).unwrap_or_default().to_owned();
        self.constants.push(Constant { name, value, line });
        let statement = self.project.definitions[id]
            .map(|it| self.project.items[it as usize].statement as usize);
        let is_variable = self.project.definitions[id]
            .is_some_and(|it| self.project.label_id(it as usize).is_some());
        let holds = |it: &&Segment| {
            is_variable
                && it
                    .statements
                    .iter()
                    .any(|it| statement.is_some_and(|at| it.contains(&at)))
        };
        if let Some(segment) = self.project.guessed.iter().find(holds) {
            let name = segment.name.to_ascii_uppercase();
            self.report.add_note(format!("No linker configuration places {name}, so its variables were given addresses of their own."));
        }
    }

    /// The listing leaves the name undefined, so that the routine treats it as any other gap.
    pub fn undefined(&mut self, key: &str) -> String {
        let name = self.others.entry(key.to_owned());
        name.or_insert_with(|| self.names.fresh(key)).clone()
    }

    fn gap(&mut self, what: &str) {
        let place = self.project.place_of(self.line());
        self.report.add_gap(format!("{place}: {what}"));
    }
}
