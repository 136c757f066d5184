//! Reading an expression.

use super::Reader;
use super::dialect::{CARET_POWER, DOTTED, Dialect, SQUARE_GROUPS};
use super::numbers::number;
use super::scan::{
    closing_bracket, is_name_byte, is_one_of, name, quoted_length, strip_start, take_while,
};
use super::signs::DEFINED;
use crate::asm::expression::{Binary, Expression, Unary};
use crate::asm::fault::{bad_syntax, quoted};
use crate::asm::limits;
use crate::asm::order::{Order, Ranking};
use crate::cpu::Cpu;
use crate::{Error, Result};

const EXPECTED: &str = "a number such as $12, a name, or a sum of those; start a comment with ;";

const LOW: Unary = Unary::Part(0, 0xFF);
const HIGH: Unary = Unary::Part(8, 0xFF);
const WORD: Unary = Unary::Part(0, 0xFFFF);
pub(super) const BANK: Unary = Unary::Part(16, 0xFF);

/// Longer spellings come before their beginnings.
const OPERATORS: [(&str, Binary); 21] = [
    ("**", Binary::Power),
    ("<<", Binary::ShiftLeft),
    (">>", Binary::ShiftRight),
    ("&&", Binary::Both),
    ("||", Binary::Either),
    ("==", Binary::Compare(2)),
    ("!=", Binary::Compare(5)),
    ("<>", Binary::Compare(5)),
    ("<=", Binary::Compare(3)),
    (">=", Binary::Compare(6)),
    ("<", Binary::Compare(1)),
    (">", Binary::Compare(4)),
    ("=", Binary::Compare(2)),
    ("*", Binary::Multiply),
    ("/", Binary::Divide),
    ("%", Binary::Remainder),
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("&", Binary::And),
    ("^", Binary::Xor),
    ("|", Binary::Or),
];

const PREFIXES: [(&str, Unary); 13] = [
    ("-", Unary::Negate),
    ("+", Unary::Group),
    // A define may hold the sign of an immediate.
    ("#", Unary::Group),
    ("~", Unary::Invert),
    (".bitnot", Unary::Invert),
    (".not ", Unary::Not),
    // Disassemblies for ca65 define this in a file of their own.
    ("near ", WORD),
    ("<:", BANK),
    ("<>", WORD),
    ("<", LOW),
    (">", HIGH),
    ("^", BANK),
    ("`", BANK),
];

const FUNCTIONS: [(&str, Unary); 7] = [
    (".lobyte lobyte low lo", LOW),
    (".hibyte hibyte high hi", HIGH),
    (".bankbyte bankbyte bank", BANK),
    (".loword loword", WORD),
    (".hiword hiword", Unary::Part(16, 0xFFFF)),
    ("not", Unary::Invert),
    (".not", Unary::Not),
];

struct Parser<'a> {
    reader: &'a Reader<'a>,
    rest: &'a str,
    depth: usize,
    /// Only a condition may compare: in an operand, `$10 = $05` is a debugger's note.
    may_compare: bool,
    /// The value is needed on this line.
    is_now: bool,
}

impl Reader<'_> {
    pub(super) fn expression(&self, text: &str) -> Result<Expression> {
        self.parse(text, self.listing.is_none() && self.has(DOTTED))
    }

    pub(super) fn parse(&self, text: &str, may_compare: bool) -> Result<Expression> {
        Parser {
            reader: self,
            rest: text,
            depth: 0,
            may_compare,
            is_now: false,
        }
        .whole()
    }

    pub(super) fn parse_now(&self, text: &str) -> Result<Expression> {
        Parser {
            reader: self,
            rest: text,
            depth: 0,
            may_compare: true,
            is_now: true,
        }
        .whole()
    }
}

impl Parser<'_> {
    fn whole(mut self) -> Result<Expression> {
        let expression = self.chain()?;
        match self.rest.trim_ascii() {
            "" => Ok(expression),
            rest => Err(bad_syntax(rest, EXPECTED)),
        }
    }

    fn is(&self, dialect: Dialect) -> bool {
        self.reader.dialect.is(dialect)
    }

    /// A token that ends with a letter must not run on into a name.
    fn eat(&mut self, token: &str) -> bool {
        let is_word = token.ends_with(|it: char| it.is_ascii_alphabetic());
        let runs_on = |rest: &str| {
            is_word && rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        };
        let rest = strip_start(self.rest.trim_ascii_start(), token).filter(|rest| !runs_on(rest));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Result<Expression>) -> Result<Expression> {
        if self.depth == limits::NESTING {
            return Err(limits::too_deep("brackets and signs"));
        }
        self.depth += 1;
        let expression = read(self);
        self.depth -= 1;
        expression
    }

    fn chain(&mut self) -> Result<Expression> {
        // In ca65 a negation takes in all that follows it.
        if self.is(Dialect::Ca65) && (self.eat("!") || self.eat(".not")) {
            return Ok(Expression::Unary(
                Unary::Not,
                Box::new(self.deeper(Self::chain)?),
            ));
        }
        let mut order = self.reader.order;
        order.has_prefix = self.picks_a_byte();
        let first = self.deeper(Self::term)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.operator() {
            let takes_the_rest = order.has_loose_prefix() && self.picks_a_byte();
            rest.push((
                operator,
                self.deeper(if takes_the_rest {
                    Self::chain
                } else {
                    Self::term
                })?,
            ));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Expression::Chain(Box::new(first), rest, order))
    }

    fn picks_a_byte(&self) -> bool {
        let text = self.rest.trim_ascii_start();
        text.starts_with(['<', '>', '`']) || text.starts_with('^') && !self.is(Dialect::Ophis)
    }

    fn operator(&mut self) -> Option<Binary> {
        if self.rest.is_empty() {
            return None;
        }
        if self.reader.has(CARET_POWER) && self.eat("^") {
            return Some(Binary::Power);
        }
        let may_compare = self.may_compare || self.depth > 0;
        let allowed = |operator: &Binary| may_compare || !matches!(operator, Binary::Compare(_));
        // With no marker, a word between two terms can only be ca65's.
        let own = if self.is(Dialect::Plain) {
            Dialect::Ca65
        } else {
            self.reader.dialect
        };
        let mut operators = OPERATORS.iter().chain(own.row().operators);
        let found = operators.find(|(token, operator)| allowed(operator) && self.eat(token));
        found.map(|&(_, operator)| operator)
    }

    fn term(&mut self) -> Result<Expression> {
        crate::pause::point();
        self.rest = self.rest.trim_ascii_start();
        if matches!(self.rest.as_bytes(), [b'$', b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] | [b'0'..=b'9', ..])
        {
            self.atom()
        } else if let Some(label) = self.nameless_label() {
            Ok(label)
        } else if self.eat("(") {
            self.bracketed(Unary::Group, ")")
        } else if self.reader.has(SQUARE_GROUPS) && self.eat("[") {
            self.bracketed(Unary::Group, "]")
        } else if self.eat("*")
            || self.eat("pc()")
            || self.eat("P%")
            || self.is(Dialect::Ophis) && self.eat("^")
        {
            Ok(Expression::Here)
        } else if self.is(Dialect::WlaDx) && self.eat(":") {
            self.bank()
        } else if let Some(operator) = self.prefix() {
            Ok(Expression::Unary(
                operator,
                Box::new(self.deeper(Self::term)?),
            ))
        } else {
            self.atom()
        }
    }

    /// On the 6502 an address does not hold its bank.
    fn bank(&mut self) -> Result<Expression> {
        if self.reader.set.cpu == Cpu::Wdc65816 {
            return Ok(Expression::Unary(BANK, Box::new(self.deeper(Self::term)?)));
        }
        let label;
        (label, self.rest) = name(self.rest);
        self.reference(&format!("{label}.bank"))
    }

    fn bracketed(&mut self, operator: Unary, closer: &str) -> Result<Expression> {
        let inside = self.chain()?;
        if !self.eat(closer) {
            return Err(bad_syntax(self.rest, "a closing bracket"));
        }
        Ok(Expression::Unary(operator, Box::new(inside)))
    }

    fn prefix(&mut self) -> Option<Unary> {
        let marks_a_define = match self.reader.dialect {
            Dialect::Asar => true,
            // A condition on the 65816 would have marked the text as asar's.
            Dialect::Plain => !self.is_now,
            _ => false,
        };
        if (!marks_a_define || self.rest.starts_with("!(")) && self.eat("!") {
            return Some(if self.is(Dialect::Acme) {
                Unary::Invert
            } else {
                Unary::Not
            });
        }
        let is_name = self.rest.starts_with("near ")
            && name(self.rest[4..].trim_start_matches([' ', '$']))
                .0
                .is_empty();
        let found = PREFIXES
            .iter()
            .find(|(token, _)| !is_name && self.eat(token));
        found.map(|&(_, operator)| operator)
    }

    /// `-`, `++`, ca65's `:+`, asar's `?-`, KickAssembler's `!loop-` or asm6's `-loop`.
    fn nameless_label(&mut self) -> Option<Expression> {
        let is_defined = |label| self.reader.habits.is(label, DEFINED);
        let (mark, text) = self.rest.split_at(match self.rest.bytes().next()? {
            b':' | b'?' => 1,
            b'!' => 1 + name(&self.rest[1..]).0.len(),
            _ => 0,
        });
        let sign = text.bytes().next().filter(|sign| b"+-".contains(sign))?;
        let (signs, rest) = take_while(text, |byte| byte == sign);
        let (own, after) = name(rest);
        let stands_alone = matches!(
            rest.trim_ascii_start().bytes().next(),
            None | Some(b')' | b']')
        );
        let (own, rest) = match mark {
            "" if !own.is_empty() && is_defined(&text[..signs.len() + own.len()]) => (own, after),
            ":" | "?" => ("", rest),
            _ if stands_alone || !mark.is_empty() && is_defined(mark) && self.is(Dialect::Kick) => {
                ("", rest)
            }
            _ => return None,
        };
        self.rest = rest;
        Some(self.reader.nameless_reference(mark, signs, own))
    }

    fn atom(&mut self) -> Result<Expression> {
        let text = self.rest;
        // dasm and Merlin need no closing quote.
        let is_open = matches!(
            text.as_bytes(),
            [b'\'' | b'"', b' '..=b'~'] | [b'\'' | b'"', b' '..=b'~', b'+' | b'-' | b' ', ..]
        );
        if let Some(length) = quoted_length(text.as_bytes()).or(is_open.then_some(2)) {
            self.rest = &text[length..];
            return match self.reader.characters(&text[..length])[..] {
                [character] => Ok(Expression::Number(character)),
                // A condition may ask whether two strings are the same.
                ref string if self.is_now => {
                    let hash = |hash: i64, &it: &i64| (hash ^ it).wrapping_mul(0x100_0000_01B3);
                    Ok(Expression::Number(string.iter().fold(-1, hash)))
                }
                _ => Err(bad_syntax(
                    &text[..length],
                    "one ASCII character, such as 'A'",
                )),
            };
        }
        // bass's `{name}`, which this text does not define.
        if self.is(Dialect::Bass) && self.eat("{") {
            let (name, rest) = take_while(self.rest, is_name_byte);
            self.rest = rest.strip_prefix('}').unwrap_or(text);
            return self.reference(&format!("!{name}"));
        }
        if let Some((number, rest)) = self.reader.odd_number(self.rest) {
            self.rest = rest;
            return Ok(number);
        }
        let sigil = usize::from(
            text.starts_with(['$', '%', '!', '?', ']'])
                || text.starts_with(':') && !text.starts_with("::"),
        );
        let mut rest = name(&text[sigil..]).1;
        while let Some(inner) = rest.strip_prefix("::") {
            rest = name(inner).1;
        }
        let token = &text[..text.len() - rest.len()];
        self.rest = rest;
        if let Some(number) = number(token) {
            return number;
        }
        let is_name = match token.as_bytes() {
            [b'$' | b'.'] => return Ok(Expression::Here),
            [b'!' | b':' | b']', _, ..] | [b'0'..=b'9', .., b'$'] => true,
            [b'$', b'0'..=b'9', ..] => token.contains('_'),
            bytes => !matches!(bytes[sigil..], [] | [b'0'..=b'9', ..]) && bytes[0] != b'%',
        };
        if !is_name {
            return Err(bad_syntax(text, EXPECTED));
        }
        if let Some(register) = [".asize", ".isize"]
            .iter()
            .position(|it| it.eq_ignore_ascii_case(token))
        {
            return Ok(Expression::Number(
                16 >> u8::from(self.reader.are_8_bits[register]),
            ));
        }
        match rest.trim_ascii_start().bytes().next() {
            Some(b'(') => self.function(token),
            Some(b'[') if rest.starts_with('[') && self.reader.listing.is_none() => {
                self.element(token)
            }
            _ => self.reference(token),
        }
    }

    fn reference(&self, token: &str) -> Result<Expression> {
        let reader = self.reader;
        match reader.reference(token)? {
            Expression::Name(name) if self.is_now && reader.unit.symbols.find(&name).is_err() => {
                Ok(reader
                    .foreign_symbol(&name.key)
                    .map_or(Expression::Name(name), Expression::Number))
            }
            expression => Ok(expression),
        }
    }

    fn function(&mut self, function: &str) -> Result<Expression> {
        let call = self.rest.trim_ascii_start();
        let attribute = match function.trim_start_matches('.') {
            bare if is_one_of(bare, "sizeof size") => "sizeof",
            "objectsize" => "objectsize",
            bare if is_one_of(bare, "bank")
                && (self.reader.set.cpu == Cpu::Mos6502 && !self.is(Dialect::Asar)
                    || bare != function) =>
            {
                "bank"
            }
            _ => "",
        };
        if let Some(end) = closing_bracket(call).filter(|_| !attribute.is_empty()) {
            self.rest = &call[end + 1..];
            let owner = call[1..end].trim_ascii().trim_matches('"');
            let width = ["byte", "word", "long", "dword"]
                .iter()
                .position(|it| *it == owner);
            return match width {
                Some(index) => Ok(Expression::Number(index as i64 + 1)),
                None => self.reference(&format!("{owner}.{attribute}")),
            };
        }
        self.rest = &call[1..];
        match FUNCTIONS
            .iter()
            .find(|(names, _)| is_one_of(function, names))
        {
            Some(&(_, operator)) => self.bracketed(operator, ")"),
            None => {
                // Each call of a function that is out of view stands for a value, as a name does.
                let is_simple = |it: u8| is_name_byte(it) || b"$!, ".contains(&it);
                if let Some(end) = closing_bracket(call).filter(|&end| {
                    call[1..end].bytes().all(is_simple) && !function.starts_with('.')
                }) {
                    self.rest = &call[end + 1..];
                    let arguments = call[1..end]
                        .replace([' ', '!'], "")
                        .replace(',', ".")
                        .replace('$', "0x");
                    return self.reference(&format!("{function}.{arguments}"));
                }
                let message = format!(
                    "The function {} is not defined here. Paste its definition, or write its value.",
                    quoted(function)
                );
                Err(Error::new("bad-syntax", message))
            }
        }
    }

    /// `Struct[index].field`
    fn element(&mut self, record: &str) -> Result<Expression> {
        self.rest = &self.rest[1..];
        let index = self.bracketed(Unary::Group, "]")?;
        let field;
        (field, self.rest) = name(self.rest);
        let first = self.reference(&format!("{record}{field}"))?;
        if matches!(&index, Expression::Unary(_, it) if it.literal() == Some(0)) {
            return Ok(first);
        }
        let stride = self.reference(&format!("{record}.objectsize"))?;
        let offset = vec![(Binary::Add, index), (Binary::Multiply, stride)];
        Ok(Expression::Chain(
            Box::new(first),
            offset,
            Order::of(Ranking::Normal),
        ))
    }
}
