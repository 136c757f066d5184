//! Labels and constants: what a name means where it is written.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Reader;
use super::dialect::Dialect;
use super::scan::{is_name_byte, is_one_of, take_while, word};
use crate::Result;
use crate::asm::expression::{Expression, Value};
use crate::asm::fault::bad_syntax;
use crate::asm::statement::Statement;
use crate::asm::symbols::{Name, Scope, SymbolId};
use crate::asm::{SymbolKind, limits};

/// Words after which a mnemonic is only a name, so that they are not labels without a colon.
const TAKE_A_NAME: &str = "db dw dl dd org base namespace macro define constant pool autoclean if";

#[derive(Default)]
pub(super) struct Names {
    pub scope: Option<Rc<Scope>>,
    /// The latest label, then its latest sublabel, and so on.
    pub parents: Vec<String>,
    /// How many nameless labels of each spelling there have been.
    nameless: BTreeMap<String, usize>,
    /// Which call of a macro is being read, for its `?labels`.
    pub macro_call: usize,
    /// While variables are being declared: the address of the next.
    pub next_variable: Option<i64>,
}

impl Names {
    /// The key of a name within its scope, and how many parents it has.
    fn key(&self, written: &str) -> Result<(String, usize)> {
        let written = written.strip_prefix('$').unwrap_or(written);
        let (marks, name) = take_while(written, |byte| matches!(byte, b'.' | b'@'));
        if marks.len() > limits::NESTING {
            return Err(limits::too_deep("sublabels"));
        }
        let parent = self
            .parents
            .get(marks.len().wrapping_sub(1))
            .map_or("", String::as_str);
        let key = match written.bytes().next() {
            Some(b'.') => format!("{parent}_{name}"),
            Some(b'@') => format!("{parent}@{name}"),
            Some(b'?') => format!("{written}?{}", self.macro_call),
            _ => written.to_owned(),
        };
        Ok((within_limit(key)?, marks.len()))
    }

    pub fn scoped(&self, key: &str) -> Result<String> {
        let prefix = self.scope.as_ref().map_or("", |scope| &scope.prefix);
        within_limit(format!("{prefix}{key}"))
    }
}

fn within_limit(key: String) -> Result<String> {
    if key.len() <= limits::NAME {
        return Ok(key);
    }
    Err(limits::exceeded(
        "The length of a name",
        limits::NAME,
        "Shorten it.",
    ))
}

impl Reader<'_> {
    pub(super) fn reference(&self, written: &str) -> Result<Expression> {
        if self.dialect.is(Dialect::WlaDx) && is_one_of(written, "_f _b") {
            let steps = i64::from(is_one_of(written, "_f"));
            return Ok(self.numbered("__", steps));
        }
        let global = written.strip_prefix("::");
        Ok(Expression::Name(Box::new(Name {
            key: self.names.key(global.unwrap_or(written))?.0,
            scope: self.names.scope.clone().filter(|_| global.is_none()),
            text: self.place.text,
        })))
    }

    /// ca65 and bass count signs. Elsewhere each run of signs is a name of its own.
    pub(super) fn nameless_reference(&self, signs: &str, has_colon: bool) -> Expression {
        let (spelling, count) = if has_colon {
            (":", signs.len() as i64)
        } else if self.dialect.is(Dialect::Bass) {
            (&signs[..1], signs.len() as i64)
        } else {
            (signs, 1)
        };
        self.numbered(
            spelling,
            if signs.starts_with('+') {
                count
            } else {
                1 - count
            },
        )
    }

    /// The nameless label that is `steps` after the latest one spelled so.
    fn numbered(&self, spelling: &str, steps: i64) -> Expression {
        let latest = self.names.nameless.get(spelling).copied().unwrap_or(0);
        Expression::Name(Box::new(Name {
            key: format!("{spelling} {}", latest as i64 + steps),
            scope: None,
            text: self.place.text,
        }))
    }

    /// Defines the label that `text` starts with, if any, and returns the rest.
    pub(super) fn take_label<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (result, rest) = match text.bytes().next()? {
            sign @ (b'+' | b'-' | b':') => {
                let (signs, rest) = take_while(text, |byte| byte == sign);
                (
                    self.nameless_label(signs),
                    rest.strip_prefix(':').unwrap_or(rest),
                )
            }
            first => {
                let sigil = usize::from(matches!(first, b'#' | b'$' | b'?'));
                let (name, after) = take_while(&text[sigil..], is_name_byte);
                let name = name
                    .starts_with(|it: char| !it.is_ascii_digit())
                    .then(|| &text[..sigil + name.len()])?;
                let rest = match after.strip_prefix(':') {
                    Some(rest) if !rest.starts_with(['=', ':']) => rest,
                    _ => self.without_colon(name, after.trim_ascii_start())?,
                };
                (self.label(name), rest)
            }
        };
        self.report(result);
        Some(rest)
    }

    /// What follows `name`, if that is a label although no colon touches it.
    fn without_colon<'t>(&self, name: &str, rest: &'t str) -> Option<&'t str> {
        let is_dotted = self.dialect.is_dotted();
        if self.is_operation(name) && !name.starts_with('.')
            || is_one_of(name, TAKE_A_NAME)
            || is_dotted && name.starts_with('.')
        {
            return None;
        }
        let may_stand_alone = name.starts_with(['.', '@', '?'])
            || self.dialect.is(Dialect::WlaDx) && !self.is_indented;
        match rest.as_bytes() {
            [] | [b'{' | b'}'] => may_stand_alone.then_some(rest),
            [b':'] | [b':', b' ' | b'\t', ..] => Some(&rest[1..]),
            [b'%', b'A'..=b'z', ..] => Some(rest),
            _ => self.is_operation(word(rest).0).then_some(rest),
        }
    }

    fn nameless_label(&mut self, spelling: &str) -> Result<()> {
        let count = self
            .names
            .nameless
            .get(spelling)
            .map_or(1, |count| count + 1);
        self.names.nameless.insert(spelling.to_owned(), count);
        let id = self
            .unit
            .symbols
            .declare(&format!("{spelling} {count}"), None, self.place)?;
        self.push(Statement::Label(id));
        Ok(())
    }

    pub(super) fn label(&mut self, written: &str) -> Result<()> {
        if self.dialect.is(Dialect::WlaDx) && written == "__" {
            return self.nameless_label(written);
        }
        let name = written.trim_start_matches('#');
        let (key, depth) = self.names.key(name)?;
        let scoped = self.names.scoped(&key)?;
        if !written.starts_with(['#', '?']) {
            self.names.parents.truncate(depth);
            self.names.parents.resize(depth, String::new());
            self.names.parents.push(key);
        }
        if let Some(address) = self.names.next_variable {
            let id = self
                .unit
                .symbols
                .declare(&scoped, Some(SymbolKind::Constant), self.place)?;
            self.unit.symbols.set(id, Some(Value::number(address)));
            return Ok(());
        }
        let kind = (!name.starts_with('?')).then_some(SymbolKind::Label);
        let id = self.unit.symbols.declare(&scoped, kind, self.place)?;
        self.push(Statement::Label(id));
        Ok(())
    }

    pub(super) fn constant(&mut self, name: &str, value: &str) -> Result<()> {
        let id = self.declare_constant(name)?;
        let value = self.parse(value, true)?;
        // Conditions and counts need values while the text is still being read.
        let known = value.evaluate(&self.unit.symbols, None).ok();
        self.unit.symbols.set(id, known);
        self.push(Statement::Constant(id, value));
        Ok(())
    }

    fn declare_constant(&mut self, name: &str) -> Result<SymbolId> {
        if !name.starts_with(|it: char| !it.is_ascii_digit()) {
            return Err(bad_syntax(name, "a name that does not start with a digit"));
        }
        let key = self.names.scoped(&self.names.key(name)?.0)?;
        self.unit
            .symbols
            .declare(&key, Some(SymbolKind::Constant), self.place)
    }

    /// The value of an expression that must be known on the line where it stands.
    pub(super) fn value_now(&self, text: &str) -> Result<i64> {
        let value = self.parse(text, true)?.evaluate(&self.unit.symbols, None);
        match value {
            Err(error) if error.code == crate::asm::fault::VALUELESS => Err(bad_syntax(
                text,
                "a value made of numbers and of constants defined above",
            )),
            _ => Ok(value?.number),
        }
    }
}
