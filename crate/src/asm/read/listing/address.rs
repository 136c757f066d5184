//! The address that a line of a listing starts with.

use crate::asm::read::scan::{strip_start, take_while};
use crate::cpu::Cpu;

#[derive(Clone, Copy)]
pub(in crate::asm::read) struct Address<'t> {
    pub value: u32,
    /// What other lines may call it, if it is written like a label.
    pub name: Option<&'t str>,
    pub digits: usize,
    /// It cannot be a name, as `FACE` or `add1` could.
    pub is_certain: bool,
    pub has_bank_column: bool,
}

fn hex_run(text: &str) -> (&str, &str) {
    take_while(text, |byte| byte.is_ascii_hexdigit())
}

pub(super) fn token(text: &str) -> (&str, &str) {
    take_while(text.trim_ascii_start(), |byte| !byte.is_ascii_whitespace())
}

impl<'t> Address<'t> {
    /// The address, the columns that FCEUX puts before it, and what follows it.
    pub fn find(code: &'t str, cpu: Cpu) -> Option<(Self, &'t str, &'t str)> {
        let code = code.trim_start_matches(['>', ' ', '\t']);
        let mut rest = code;
        while is_leading_column(token(rest).0) {
            rest = token(rest).1.trim_ascii_start();
        }
        let has_columns = rest.len() < code.len() && token(rest).0.contains(':');
        let after_columns = has_columns.then(|| Self::read(rest, cpu)).flatten();
        match after_columns.filter(|(address, _)| address.is_certain || rest.starts_with('$')) {
            Some((address, after)) => Some((address, &code[..code.len() - rest.len()], after)),
            None => Self::read(code, cpu).map(|(address, after)| (address, "", after)),
        }
    }

    /// `#_05B210:`
    pub fn is_hash_label(&self) -> bool {
        self.name.is_some_and(|name| name.starts_with('_'))
    }

    fn read(text: &'t str, cpu: Cpu) -> Option<(Self, &'t str)> {
        let marks = ["#_", "$", "0x", "ram:", "rom:", ":"];
        let mark = marks
            .into_iter()
            .find(|mark| strip_start(text, mark).is_some())
            .unwrap_or("");
        let (first, after) = hex_run(&text[mark.len()..]);
        let (bank, (digits, after)) = match after.strip_prefix([':', '/']) {
            Some(rest) if first.len() == 2 => {
                (Some(first), hex_run(rest.strip_prefix('$').unwrap_or(rest)))
            }
            _ => (None, (first, after)),
        };
        let is_padded = digits.len() == 8 && digits.starts_with("00");
        let is_sized = digits.len() == 4 || bank.is_none() && (digits.len() == 6 || is_padded);
        let has = |class: fn(&u8) -> bool| digits.as_bytes().iter().any(class);
        let is_word = mark.is_empty() && has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase);
        let has_colon = after.starts_with(':');
        let rest = after[usize::from(has_colon)..].trim_ascii_start();
        let is_delimited = has_colon || after.is_empty() || rest.len() < after.len();
        if !is_sized || is_word || !is_delimited || rest.starts_with(['=', ':']) {
            return None;
        }
        let number = |digits| u32::from_str_radix(digits, 16).ok();
        let value = number(bank.unwrap_or("0"))? << 16 | number(digits)?;
        // On the NES a bank belongs to the mapper, and the CPU's addresses repeat in each.
        let is_mapper_bank = cpu == Cpu::Mos6502 && (bank.is_some() || mark == "#_");
        let starts_with_digit = digits.starts_with(|it: char| it.is_ascii_digit());
        let address = Self {
            value: if is_mapper_bank {
                value & 0xFFFF
            } else {
                value
            },
            name: match mark {
                "#_" => Some(&text[1..2 + first.len()]),
                _ => (has_colon && bank.is_none()).then_some(digits),
            },
            digits: digits.len() + bank.map_or(0, str::len),
            is_certain: bank.is_some()
                || mark == "#_"
                || starts_with_digit
                || !mark.is_empty() && has(u8::is_ascii_digit),
            has_bank_column: bank.is_some(),
        };
        Some((address, rest))
    }
}

/// A counter (`f311`), a register (`A:00`) or the flags (`nvUbdIzc`).
fn is_leading_column(token: &str) -> bool {
    let is_counter = token
        .strip_prefix(['f', 'c', 'i'])
        .is_some_and(|count| !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()));
    is_counter || is_register(token) || token.eq_ignore_ascii_case("nvubdizc")
}

/// Whether `token` starts a column of a trace, such as `A:0000` or `V:`.
pub(super) fn is_register(token: &str) -> bool {
    let names = [
        "A", "X", "Y", "S", "SP", "P", "D", "DB", "B", "V", "H", "BC", "CYC", "Cycle", "Fr",
    ];
    token
        .split_once(':')
        .is_some_and(|(name, value)| names.contains(&name) && !value.contains(':'))
}
