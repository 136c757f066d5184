//! Telling a listing from source, where `FACE` or `add1` would be a label.

use super::Listing;
use super::line::Line;
use crate::asm::read::Reader;

#[derive(Default)]
struct Counts {
    operations: usize,
    addressed: usize,
    commented: usize,
    /// The first operation of the text has an address: whether that has a digit in it.
    opens_with_address: Option<bool>,
    has_certain_address: bool,
    has_matching_comment: bool,
}

impl Reader<'_> {
    /// Looks at the code and comment of every line.
    pub(in crate::asm::read) fn recognise_listing<'t>(
        &self,
        lines: impl Iterator<Item = (&'t str, &'t str)>,
        has_origin: bool,
    ) -> Option<Listing> {
        let (mut listing, mut counts) = (Listing::default(), Counts::default());
        for (code, comment) in lines {
            let line = self.addressed(code);
            let (first, _) = self.first_operation(line.as_ref().map_or(code, |line| line.code));
            let is_operation = self.is_operation(first);
            if let Some(line) = line {
                let is_label = line.code.is_empty() && line.address.name.is_some();
                let is_listed = is_operation || is_label || !line.bytes.is_empty();
                counts.has_certain_address |= line.address.is_certain && is_listed;
                if is_operation {
                    self.count_addressed(&line, &mut listing, &mut counts);
                }
            }
            if let Some(line) = self.commented(code, comment).filter(|_| is_operation) {
                let mnemonic = self.mnemonic(first);
                counts.commented += 1;
                counts.has_matching_comment |=
                    mnemonic.is_some_and(|it| self.is_opcode_of(line.bytes[0], it.0));
            }
            counts.operations += usize::from(is_operation);
        }
        let Counts {
            operations,
            addressed,
            ..
        } = counts;
        let needs_first = !has_origin
            && counts
                .opens_with_address
                .is_some_and(|has_digit| has_digit || operations == 1);
        let is_usual = addressed > 1 && 2 * addressed > operations;
        if counts.has_certain_address
            || listing.has_bytes
            || listing.has_registers
            || is_usual
            || needs_first
        {
            return Some(listing);
        }
        (counts.has_matching_comment && 2 * counts.commented >= operations).then(|| Listing {
            has_bytes: true,
            is_in_comments: true,
            ..Listing::default()
        })
    }

    fn count_addressed(&self, line: &Line, listing: &mut Listing, counts: &mut Counts) {
        if counts.operations == 0 {
            let mut nibbles =
                (0..line.address.digits.min(6)).map(|at| line.address.value >> (4 * at) & 0xF);
            counts.opens_with_address = Some(nibbles.any(|nibble| nibble < 10));
        }
        // A hash label is never mistaken, so nothing in its company need be taken for an address.
        if !line.address.is_hash_label() {
            listing.digits = listing.digits.max(line.address.digits);
        }
        let is_instruction = self.mnemonic(self.first_operation(line.code).0).is_some();
        listing.has_bytes |= is_instruction && !line.bytes.is_empty();
        listing.has_registers |= line.has_registers();
        counts.addressed += 1;
    }

    /// The columns of a line of `listing`, if it has an address.
    pub(in crate::asm::read) fn listed<'t>(
        &self,
        listing: &Listing,
        code: &'t str,
        comment: &'t str,
    ) -> Option<Line<'t>> {
        if listing.is_in_comments {
            return self.commented(code, comment);
        }
        let line = self.addressed(code)?;
        let is_alone = line.code.is_empty() && line.bytes.is_empty();
        let is_word = line
            .address
            .name
            .is_none_or(|name| name.bytes().all(|it| it.is_ascii_alphabetic()));
        let fits = line.address.digits == listing.digits && !(is_alone && is_word);
        (line.address.is_certain || fits).then_some(line)
    }
}
