//! Cutting a line of a listing into its columns.

use super::address::{Address, is_register, token};
use crate::asm::read::Reader;
use crate::asm::read::scan::{is_one_of, unquoted, word};
use crate::cpu::{Mnemonic, Mode};

pub(in crate::asm::read) struct Line<'t> {
    pub address: Address<'t>,
    pub bytes: Vec<u8>,
    pub code: &'t str,
    /// The columns of a trace, wherever they stood.
    pub registers: &'t str,
}

impl Line<'_> {
    pub fn has_registers(&self) -> bool {
        self.registers.contains("X:") || self.registers.contains("A:") || self.flags().is_some()
    }

    /// The 65816's flags, in which a capital is a set bit.
    pub fn flags(&self) -> Option<&[u8]> {
        let mut windows = self.registers.as_bytes().windows(8);
        windows.find(|letters| letters.eq_ignore_ascii_case(b"nvmxdizc"))
    }
}

fn byte(token: &str) -> Option<u8> {
    let digits = token.strip_prefix('$').unwrap_or(token);
    let is_pair = digits.len() == 2 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u8::from_str_radix(digits, 16).ok().filter(|_| is_pair)
}

/// The hex pairs that `text` starts with, and the rest.
pub(super) fn leading_bytes(mut text: &str) -> (Vec<u8>, &str) {
    let mut bytes = Vec::new();
    while let Some(byte) = byte(token(text).0) {
        bytes.push(byte);
        text = token(text).1;
    }
    (bytes, text.trim_ascii())
}

impl Reader<'_> {
    /// Reads a line that starts with its address.
    pub(super) fn addressed<'t>(&self, code: &'t str) -> Option<Line<'t>> {
        let (address, before, rest) = Address::find(code, self.set.cpu)?;
        let (rest, after) = rest.split_at(registers_start(rest));
        let (mut bytes, code) = self.bytes_column(rest);
        if let Some((_, listed)) = after.split_once("BC:").filter(|_| bytes.is_empty()) {
            bytes = leading_bytes(listed).0;
        }
        let registers = if after.is_empty() { before } else { after };
        Some(Line {
            address,
            bytes,
            code,
            registers,
        })
    }

    fn bytes_column<'t>(&self, mut text: &'t str) -> (Vec<u8>, &'t str) {
        let mut bytes = Vec::new();
        loop {
            let (first, rest) = token(text);
            let next = token(rest).0;
            let precedes_mnemonic = || self.mnemonic(next.trim_start_matches('*')).is_some();
            // `db` is a byte as well as a directive.
            let is_pair = |token: &str| token.len() == 2 && byte(token).is_some();
            let reads_as_bytes = match bytes[..] {
                [] => is_pair(next) && is_pair(token(token(rest).1).0),
                _ => is_pair(next) || next.is_empty(),
            };
            let is_directive = is_one_of(first, "db dd")
                && !(reads_as_bytes || precedes_mnemonic() || is_one_of(next, "?? db .db"));
            match byte(first) {
                Some(byte) if !is_directive => bytes.push(byte),
                None if bytes.is_empty() && precedes_mnemonic() => {
                    return match self.packed_bytes(first, next) {
                        Some(bytes) => (bytes, rest.trim_ascii()),
                        None => (bytes, text.trim_ascii()),
                    };
                }
                _ => return (bytes, text.trim_ascii()),
            }
            text = rest;
        }
    }

    /// Bytes with no spaces between them. As they could be a label, they must fit the mnemonic.
    fn packed_bytes(&self, digits: &str, mnemonic: &str) -> Option<Vec<u8>> {
        let pairs = digits.as_bytes().chunks(2);
        let bytes: Vec<u8> = pairs
            .map(|pair| byte(str::from_utf8(pair).ok()?))
            .collect::<Option<_>>()?;
        let mnemonic = self.mnemonic(mnemonic)?.0;
        self.is_opcode_of(*bytes.first()?, mnemonic)
            .then_some(bytes)
    }

    /// Reads a line of da65's, whose comment has the address, the bytes, then those as characters.
    pub(super) fn commented<'t>(&self, code: &'t str, comment: &'t str) -> Option<Line<'t>> {
        let (address, "", rest) = Address::find(comment.strip_prefix(';')?, self.set.cpu)? else {
            return None;
        };
        let column = rest.split("  ").next()?.split('\t').next()?;
        let mut bytes = leading_bytes(column).0;
        // Where a paste has closed up the spaces, two characters can pass for a third byte.
        if bytes.len() == 3
            && column.as_bytes().ends_with(&bytes[..2])
            && column.len() == rest.trim_ascii().len()
        {
            bytes.pop();
        }
        let has_operation = !self.first_operation(code).0.is_empty();
        (has_operation && !bytes.is_empty()).then_some(Line {
            address,
            bytes,
            code,
            registers: "",
        })
    }

    /// An operand without what a debugger adds to it: the effective address, the value, a rule.
    pub(in crate::asm::read) fn without_notes<'t>(
        &self,
        mnemonic: Mnemonic,
        operand: &'t str,
    ) -> &'t str {
        if self.listing.is_none() {
            return operand;
        }
        let takes_none = self
            .set
            .first_of(mnemonic, &[Mode::Implied, Mode::Accumulator])
            .is_some();
        let is_block_move = matches!(mnemonic, Mnemonic::Mvn | Mnemonic::Mvp);
        let note = unquoted(operand).find(|&(at, byte)| match byte {
            b'[' => at > 0 || takes_none,
            b'=' => !is_block_move,
            b'@' => at > 0 && word(&operand[at..]).0 == "@",
            b'(' => operand[at..].starts_with("(from "),
            b'-' => operand[at..].starts_with("----"),
            _ => false,
        });
        operand[..note.map_or(operand.len(), |(at, _)| at)].trim_ascii()
    }
}

/// Where the register columns of a trace begin, or the end of `text`.
fn registers_start(text: &str) -> usize {
    let mut rest = token(text).1;
    loop {
        let (column, after) = token(rest);
        // ca65 writes `sta A:$12`, and a listing may have a label called `X`.
        let value = column.split_once(':').map_or("", |(_, value)| value);
        let is_filled = !value.is_empty()
            && value
                .bytes()
                .all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let is_padded = value.is_empty()
            && after
                .trim_ascii()
                .starts_with(|it: char| it.is_ascii_digit());
        let is_bytes = column.starts_with("BC:");
        if is_register(column) && (is_filled || is_padded || is_bytes) || column.is_empty() {
            return text.len() - rest.trim_ascii_start().len();
        }
        rest = after;
    }
}

/// The bytes of a bank log's data line, whose hex has no `$`. In `dx` the digits give each width.
pub(super) fn bare_data(code: &str) -> Option<Vec<u8>> {
    let (directive, list) = word(code);
    if !is_one_of(directive, "db dw dl dx") {
        return None;
    }
    let stated = crate::asm::read::directives::data_width(directive).map(usize::from);
    let mut bytes = Vec::new();
    for digits in list.trim_end_matches(',').split(',').map(str::trim_ascii) {
        let width = digits.len() / 2;
        if !matches!(digits.len(), 2 | 4 | 6) || stated.is_some_and(|stated| stated != width) {
            return None;
        }
        bytes.extend_from_slice(&u32::from_str_radix(digits, 16).ok()?.to_le_bytes()[..width]);
    }
    Some(bytes)
}
