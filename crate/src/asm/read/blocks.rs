//! Conditions and loops, and recording the bodies of loops and macros.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Reader;
use super::defines::spend;
use super::dialect::Dialect;
use super::macros::Macro;
use super::scan::{arguments, is_one_of, word};
use crate::asm::expression::Expression;
use crate::asm::fault::{Place, bad_syntax};
use crate::asm::limits;
use crate::{Error, Result};

/// What each statement read again costs beyond its text, so that empty loops end too.
const STATEMENT_COST: usize = 8;

const MACRO_ENDS: &str = "endmacro endmac endm";
const LOOPS: &str = "repeat rept while for";
const LOOP_ENDS: &str = "endrepeat endrep endr endwhile endfor";
const CONDITIONS: &str = "if ifdef ifndef ifblank ifnblank";
const WITHOUT_A_DOT: &str = "if elseif else endif macro endmacro while endwhile for endfor";

/// Statements and their lines.
pub(super) type Body = Vec<(u32, String)>;

#[derive(Default)]
pub(super) struct Blocks {
    conditions: Vec<(Place, Branch)>,
    recording: Option<Recording>,
    depth: usize,
    pub macros: BTreeMap<String, Rc<Macro>>,
    pub calls: usize,
    /// Set by asar's `rep 4 : ASL`.
    pub repeat_next: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Sought,
    Passed,
}

struct Recording {
    place: Place,
    keyword: String,
    header: String,
    /// Blocks of the same kind that are open inside it.
    inner: usize,
    body: Body,
}

impl Reader<'_> {
    /// Returns whether `text` has been dealt with: it opens or closes a block, or is inside one
    /// that is recorded or skipped.
    pub(super) fn block_statement(&mut self, text: &str) -> Result<bool> {
        let (keyword, rest) = self.block_keyword(text);
        if self.blocks.recording.is_some() {
            self.record(&keyword, text)?;
        } else if is_one_of(&keyword, CONDITIONS) {
            self.open_condition(&keyword, rest)?;
        } else if is_one_of(&keyword, "elseif elif else endif") {
            self.continue_condition(&keyword, rest)?;
        } else if self.is_skipping() {
        } else if keyword == "macro" || is_one_of(&keyword, LOOPS) {
            self.blocks.recording = Some(Recording {
                place: self.place,
                keyword,
                header: rest.to_owned(),
                inner: 0,
                body: Vec::new(),
            });
        } else if let Some(count) = self.blocks.repeat_next.take() {
            self.repeat_statement(text, count)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The first word in lower case and without its dot, unless it is a label.
    fn block_keyword<'t>(&self, text: &'t str) -> (String, &'t str) {
        let (first, rest) = word(text);
        let keyword = if rest.starts_with([':', '=']) {
            None
        } else if self.dialect.is_dotted() {
            first.strip_prefix('.')
        } else if self.dialect.is(Dialect::Bass) {
            is_one_of(first, "macro inline").then_some("macro")
        } else {
            let is_label = || !is_one_of(first, "macro") && self.is_operation(word(rest).0);
            Some(first).filter(|first| is_one_of(first, WITHOUT_A_DOT) && !is_label())
        };
        (keyword.unwrap_or("").to_ascii_lowercase(), rest)
    }

    fn is_skipping(&self) -> bool {
        self.blocks
            .conditions
            .last()
            .is_some_and(|(_, branch)| *branch != Branch::Taken)
    }

    fn open_condition(&mut self, keyword: &str, condition: &str) -> Result<()> {
        if self.blocks.conditions.len() == limits::NESTING {
            return Err(limits::too_deep("conditions"));
        }
        let branch = if self.is_skipping() {
            Branch::Passed
        } else {
            self.branch(keyword, condition)
        };
        self.blocks.conditions.push((self.place, branch));
        Ok(())
    }

    fn continue_condition(&mut self, keyword: &str, condition: &str) -> Result<()> {
        let Some((place, branch)) = self.blocks.conditions.pop() else {
            return Err(bad_syntax(
                keyword,
                "the condition that it belongs to above it",
            ));
        };
        let branch = match (keyword, branch) {
            ("endif", _) => return Ok(()),
            ("else", Branch::Sought) => Branch::Taken,
            (_, Branch::Sought) => self.branch("if", condition),
            _ => Branch::Passed,
        };
        self.blocks.conditions.push((place, branch));
        Ok(())
    }

    /// A condition that cannot be read is reported and taken, so that its labels exist.
    fn branch(&mut self, keyword: &str, condition: &str) -> Branch {
        let holds = match keyword {
            "ifdef" | "ifndef" => Ok(self.is_defined(condition) == (keyword == "ifdef")),
            "ifblank" | "ifnblank" => Ok(condition.is_empty() == (keyword == "ifblank")),
            _ => self.expanded_value(condition).map(|value| value != 0),
        };
        let branch = if holds == Ok(false) {
            Branch::Sought
        } else {
            Branch::Taken
        };
        self.report(holds.map(drop));
        branch
    }

    fn is_defined(&self, name: &str) -> bool {
        let is_symbol =
            |it| matches!(it, Expression::Name(name) if self.unit.symbols.find(&name).is_ok());
        self.defines.get(name).is_some() || self.reference(name).is_ok_and(is_symbol)
    }

    fn record(&mut self, keyword: &str, text: &str) -> Result<()> {
        let Some(recording) = &mut self.blocks.recording else {
            return Ok(());
        };
        let (opens, closes) = if self.dialect.is(Dialect::Bass) {
            (text.ends_with('{'), text.starts_with('}'))
        } else if recording.keyword == "macro" {
            (keyword == "macro", is_one_of(keyword, MACRO_ENDS))
        } else {
            (is_one_of(keyword, LOOPS), is_one_of(keyword, LOOP_ENDS))
        };
        if !closes || recording.inner > 0 {
            recording.inner = recording.inner + usize::from(opens) - usize::from(closes);
            recording.body.push((self.place.line, text.to_owned()));
        } else if let Some(Recording {
            place,
            keyword,
            header,
            body,
            ..
        }) = self.blocks.recording.take()
        {
            let end = std::mem::replace(&mut self.place, place);
            let result = match keyword.as_str() {
                "macro" => self.define_macro(&header, body),
                _ => self.run_loop(&keyword, &header, &body),
            };
            self.report(result);
            self.place = end;
        }
        Ok(())
    }

    fn run_loop(&mut self, keyword: &str, header: &str, body: &Body) -> Result<()> {
        if keyword == "while" {
            while !self.unit.halted && self.expanded_value(header)? != 0 {
                spend(&mut self.unit.expanded, header.len())?;
                self.replay(body)?;
            }
            return Ok(());
        }
        let (counter, first, end) = if keyword == "for" {
            let range = header
                .split_once('=')
                .and_then(|(name, range)| Some((name, range.split_once("..")?)));
            let (name, (first, end)) = range.ok_or_else(|| bad_syntax(header, "i = 0..8"))?;
            (name.trim_ascii(), first, end)
        } else {
            let list = arguments(header);
            let wla_dx = list[0]
                .split_once(" INDEX ")
                .or(list[0].split_once(" index "));
            let (count, name) = wla_dx.unwrap_or((list[0], list.get(1).unwrap_or(&"")));
            (name.trim_ascii(), "0", count)
        };
        for value in self.expanded_value(first)?..self.expanded_value(end)? {
            if self.unit.halted {
                break;
            }
            spend(&mut self.unit.expanded, counter.len())?;
            self.defines.set(counter, value.to_string());
            self.replay(body)?;
        }
        self.defines.forget(counter);
        Ok(())
    }

    pub(super) fn repeat_statement(&mut self, text: &str, count: i64) -> Result<()> {
        let body = vec![(self.place.line, text.to_owned())];
        (0..count).try_for_each(|_| self.replay(&body))
    }

    /// Reads recorded statements.
    pub(super) fn replay(&mut self, body: &Body) -> Result<()> {
        if self.blocks.depth == limits::NESTING {
            return Err(limits::too_deep("macros and loops"));
        }
        let cost = body.iter().map(|(_, text)| text.len() + STATEMENT_COST);
        spend(
            &mut self.unit.expanded,
            cost.sum::<usize>() + STATEMENT_COST,
        )?;
        let place = self.place;
        self.blocks.depth += 1;
        for (line, text) in body {
            self.place.line = *line;
            let result = self.statement(text);
            self.report(result);
        }
        self.blocks.depth -= 1;
        self.place = place;
        Ok(())
    }

    /// Reports a block that the text leaves open.
    pub(super) fn close_blocks(&mut self) {
        let recording = self
            .blocks
            .recording
            .as_ref()
            .map(|recording| recording.place);
        let condition = self.blocks.conditions.last().map(|(place, _)| *place);
        let header = self.wla_dx.open_header.map(|(place, _)| place);
        if let Some(place) = recording.or(condition).or(header) {
            self.place = place;
            let message = "This block is never closed. Add the line that ends it.";
            self.report(Err(Error::new("bad-syntax", message)));
            // The labels in it are missing, so errors about them would mislead.
            self.unit.halted = true;
        }
    }
}
