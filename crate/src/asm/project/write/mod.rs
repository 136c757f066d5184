//! Writing what was reached as one listing, with the author's comments.

mod statements;

use std::collections::BTreeMap;

use super::names::{Names, Style, words};
use super::place::{Piece, size};
use super::reach::{CUT, LONG, OVERRUN, Reached};
use super::spell::{Speller, hex, number};
use super::{Kind, Project};
use crate::Error;
use crate::asm::excerpt::{Excerpt, commented};
use crate::asm::read::folder::code_and_comment;
use crate::cpu::{Cpu, Mnemonic};

/// Lines of comment that are kept above one line of code.
const MAX_REMARKS: u32 = 40;
/// How far above a kept line a condition can stand and be thought to bear on it.
const CONDITION_REACH: u32 = 60;

struct Writer<'a> {
    project: &'a Project,
    reached: &'a Reached,
    speller: Speller<'a>,
    listing: String,
    /// The source line that was written last, and the address after it.
    last_line: u32,
    next_address: Option<u32>,
    is_overrun: bool,
    mapper_registers: Vec<u32>,
}

pub fn write(project: &Project, mut reached: Reached, mut pieces: Vec<Piece>) -> Excerpt {
    let problem = problem(project, &pieces);
    // The routine itself comes first, and what stood above it goes below.
    let own = pieces
        .iter()
        .position(|it| it.items.contains(&reached.start))
        .unwrap_or(0);
    pieces[..=own].rotate_right(1);
    let (mut items, mut shifts) = (Vec::new(), BTreeMap::new());
    for piece in &pieces {
        let first = project.items[piece.items[0]];
        for &item in &piece.items {
            let distance = project.items[item].position.wrapping_sub(first.position);
            let address = piece
                .address
                .unwrap_or(first.address)
                .wrapping_add(distance);
            shifts.insert(
                item as u32,
                i64::from(address) - i64::from(project.items[item].address),
            );
            items.push((item, address));
        }
    }
    let above = pieces[0]
        .items
        .iter()
        .position(|&it| it == reached.start)
        .unwrap_or(0);
    items[..pieces[0].items.len()].rotate_left(above);
    let used = used_labels(project, &reached, &items);
    items.retain(|it| project.kind(it.0) != Kind::Name || used.contains_key(&(it.0 as u32)));
    let labels: Vec<_> = items
        .iter()
        .map(|it| it.0)
        .filter(|&it| project.kind(it) == Kind::Name)
        .collect();
    let (graph, report) = (
        std::mem::take(&mut reached.graph),
        std::mem::take(&mut reached.report),
    );
    let mut writer = Writer {
        project,
        reached: &reached,
        speller: Speller {
            project,
            shifts: &shifts,
            names: Names::new(project, &labels),
            constants: Vec::new(),
            report,
            others: BTreeMap::new(),
            item: reached.start,
        },
        listing: String::new(),
        last_line: 0,
        next_address: None,
        is_overrun: false,
        mapper_registers: Vec::new(),
    };
    for (at, &(item, address)) in items.iter().enumerate() {
        let ends_line = items
            .get(at + 1)
            .is_none_or(|it| project.line(it.0) != project.line(item));
        writer.item(item, address, ends_line);
    }
    writer.constants();
    writer.note_guesses(&items, &pieces);
    let Writer {
        listing,
        speller: Speller {
            names, mut report, ..
        },
        mapper_registers,
        ..
    } = writer;
    report.bytes = items.iter().map(|it| size(project, &reached, it.0)).sum();
    report.parts = graph.into_parts();
    let name = |label| Some(names.whole(project.label_id(label)?)?.to_owned());
    let cut = reached.cut.iter().filter_map(|&label| {
        let content = project
            .content(label)
            .filter(|&it| project.kind(it) != Kind::Data)?;
        Some((name(label)?, reached.marks[content] & LONG != 0))
    });
    Excerpt {
        listing,
        start: name(reached.start).unwrap_or_default(),
        cut: cut.collect(),
        mapper_registers,
        data_bank: project.data_bank(&reached),
        report,
        problem,
    }
}

fn problem(project: &Project, pieces: &[Piece]) -> Option<Error> {
    if pieces.iter().any(|it| it.address.is_none()) {
        return Some(Error::new(
            "too-large",
            "What this routine can reach does not fit in one bank.",
        ));
    }
    let piece = pieces.iter().find(|it| it.is_displaced())?;
    let message = format!(
        "Two banks are needed at the same address, and the source refers to the one at {} by number.",
        project.place_of(project.line(piece.items[0]))
    );
    Some(Error::new("address-overlap", message))
}

/// The labels to write: all that the author named, and the others if something uses them.
fn used_labels(
    project: &Project,
    reached: &Reached,
    items: &[(usize, u32)],
) -> BTreeMap<u32, usize> {
    let mut used = BTreeMap::from([(reached.start as u32, 0)]);
    for &(item, _) in items {
        if matches!(project.style(item), Style::Global | Style::Local) {
            used.insert(item as u32, 0);
        }
        let targets = project
            .statement(item)
            .expressions()
            .iter()
            .flat_map(|it| project.targets(it, item));
        used.extend(
            targets
                .filter(|&it| project.label_id(it).is_some())
                .map(|it| (it as u32, 0)),
        );
    }
    used
}

impl Writer<'_> {
    fn item(&mut self, item: usize, address: u32, ends_line: bool) {
        let (project, marks) = (self.project, self.reached.marks[item]);
        let line = project.line(item);
        let (code, comment) = code_and_comment(project.files.line(line));
        let is_overrun = marks & OVERRUN != 0;
        let begins_line = std::mem::replace(&mut self.last_line, line) != line;
        if self.next_address != Some(address) {
            let bytes = if project.cpu() == Cpu::Mos6502 { 2 } else { 3 };
            let gap = if self.listing.is_empty() { "" } else { "\n" };
            self.listing += &format!("{gap}org {}\n", hex(address.into(), bytes));
        }
        self.next_address = Some(address.wrapping_add(size(project, self.reached, item)));
        if is_overrun && !self.is_overrun {
            self.listing += "; The game's neighbouring bytes, which an index can reach\n";
        } else if begins_line && !is_overrun {
            self.remarks_above(line);
        }
        (self.is_overrun, self.speller.item) = (is_overrun, item);
        let is_expansion = project.mnemonic(item).is_some_and(|mnemonic| {
            !words(code).any(|it| it.get(..3).and_then(Mnemonic::parse) == Some(mnemonic))
        });
        let lines = match marks & CUT {
            0 => self.statement(item, code),
            _ => vec![format!(
                "    {} ; Cut off here",
                if marks & LONG == 0 { "RTS" } else { "RTL" }
            )],
        };
        let comment = match () {
            () if is_overrun || marks & CUT != 0 => String::new(),
            () if project.kind(item) == Kind::Hole || is_expansion && ends_line => {
                format!(
                    " {code}{}{comment}",
                    if comment.is_empty() { "" } else { " ;" }
                )
            }
            () if ends_line => comment.to_owned(),
            () => String::new(),
        };
        for (index, text) in lines.iter().enumerate() {
            self.listing += &commented(text, if index == 0 { &comment } else { "" });
        }
    }

    /// The comments and blank lines between a line and the code before it.
    fn remarks_above(&mut self, line: u32) {
        let files = &self.project.files;
        let in_file = files.locate(line).1.saturating_sub(1);
        let above = (1..=in_file.min(MAX_REMARKS)).map(|it| files.line(line - it));
        let remarks: Vec<_> = above
            .take_while(|it| code_and_comment(it).0.is_empty())
            .collect();
        for remark in remarks.into_iter().rev() {
            let is_after_break = self.listing.ends_with("\n\n")
                || self
                    .listing
                    .lines()
                    .next_back()
                    .is_some_and(|it| it.starts_with("org "));
            let indent = if remark.starts_with([' ', '\t']) {
                "    "
            } else {
                ""
            };
            match remark.trim_ascii() {
                "" if is_after_break => {}
                "" => self.listing.push('\n'),
                _ => self.listing += &format!("{indent};{}\n", code_and_comment(remark).1),
            }
        }
    }

    fn constants(&mut self) {
        let mut constants = std::mem::take(&mut self.speller.constants);
        crate::compact::sort_by_key(&mut constants, |it| it.line);
        if !constants.is_empty() {
            self.listing.push('\n');
        }
        for constant in &constants {
            let comment = code_and_comment(self.project.files.line(constant.line)).1;
            self.listing += &commented(
                &format!("{} = {}", constant.name, number(constant.value)),
                comment,
            );
        }
        self.speller.constants = constants;
    }

    fn note_guesses(&mut self, items: &[(usize, u32)], pieces: &[Piece]) {
        let project = self.project;
        let lines = items
            .iter()
            .map(|it| project.line(it.0))
            .chain(self.speller.constants.iter().map(|it| it.line));
        let lines: BTreeMap<u32, usize> = lines.map(|it| (it, 0)).collect();
        for (line, guess) in &project.findings.guesses {
            let is_near = lines.range(*line..line + CONDITION_REACH).next().is_some();
            if is_near
                && !self
                    .speller
                    .report
                    .notes
                    .iter()
                    .any(|it| it.ends_with(guess))
            {
                self.speller
                    .report
                    .add_note(format!("{}: {guess}", project.place_of(*line)));
            }
        }
        if pieces
            .iter()
            .any(|it| it.has_moved || !project.items[it.items[0]].is_exact)
        {
            let note = "Some code or tables are not at the game's own addresses, because banks share them or the source does not settle them. \
                        Pointers to those differ from the game's, and so may a cycle where a page is crossed.";
            self.speller.report.add_note(note.to_owned());
        }
    }
}
