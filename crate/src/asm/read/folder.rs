//! Reading a whole disassembly: each file where it is included, and past any line that fails.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::dialect::{BRACES, Dialect};
use super::directives::data_width;
use super::scan::{arguments, head, is_one_of, quoted_length, word};
use super::{Reader, assignment, defines, lines, scan};
use crate::asm::fault::Place;
use crate::asm::instruction_set::InstructionSet;
use crate::asm::project::{Files, Progress, Root, limits};
use crate::asm::statement::{Statement, Unit};
use crate::asm::symbols::Symbols;
use crate::asm::{Options, clean};
use crate::cpu::Mnemonic;
use crate::{Error, Result};

/// The dialect is told from about this many lines.
const SURVEYED_LINES: usize = 12_000;
/// A name that a file does not define is sought in this many others. Further ones share a table.
const TABLES: usize = 256;
/// A binary file is cut into statements of this size, so that a part of it can be kept.
const CHUNK: usize = 64;

/// What a reader asks of the folder. It is a trait so that a module without folders links none of this.
pub(super) trait Folder {
    fn include(&self, reader: &mut Reader, directive: &str, rest: &str) -> Result<()>;
    fn enter_segment(&self, reader: &mut Reader, name: &str);
}

/// Statements that go to one place: those of a segment, or of a file that nothing includes.
pub(in crate::asm) struct Stretch {
    /// The index of its first statement.
    pub start: usize,
    pub segment: String,
    pub root: usize,
}

#[derive(Default)]
pub(in crate::asm) struct Findings {
    pub stretches: Vec<Stretch>,
    /// The line and the value of each define that stands for one number.
    pub defines: BTreeMap<String, (u32, Option<i64>)>,
    /// The lines with a condition that could not be decided, or that a missing name decided.
    pub guesses: Vec<(u32, String)>,
    pub is_hirom: bool,
}

struct Session<'a> {
    files: &'a Files,
    progress: Progress<'a>,
    findings: RefCell<Findings>,
    /// The files that are being read, outermost first.
    open: RefCell<Vec<usize>>,
    /// For each file, the root under which it was read.
    read_by: RefCell<Vec<Option<usize>>>,
    /// Bytes of source and of expansions, and bytes of source that were read for the first time.
    work: Cell<usize>,
    done: Cell<usize>,
}

/// The text as it is read.
pub(in crate::asm) fn prepared(bytes: &[u8]) -> String {
    let text = clean(&String::from_utf8_lossy(bytes));
    match text.contains("/*") {
        true => lines::without_wrapping(&text),
        false => text,
    }
}

/// The code of a line, and its comment without the mark.
pub(in crate::asm) fn code_and_comment(line: &str) -> (&str, &str) {
    let (code, comment) = scan::split_comment(line, true);
    let comment = comment.strip_prefix("//").or(comment.strip_prefix(';'));
    (code, comment.unwrap_or("").trim_ascii_end())
}

/// The path that the arguments of an include begin with, and what follows it.
pub(in crate::asm) fn included_path(rest: &str) -> (&str, &str) {
    match quoted_length(rest.as_bytes()) {
        Some(length) => (&rest[1..length - 1], &rest[length..]),
        None => rest.split_at(rest.find([' ', '\t', ',', ':', ';']).unwrap_or(rest.len())),
    }
}

/// Each group of roots is in one dialect.
pub(in crate::asm) fn read(
    files: &Files,
    groups: &[Vec<Root>],
    options: &Options,
    set: &InstructionSet,
    progress: Progress,
) -> Result<(Unit, Findings)> {
    let roots = groups.iter().map(Vec::len).sum::<usize>();
    let mut unit = Unit::new(Symbols::new(roots.clamp(1, TABLES), &options.names));
    let session = Session {
        files,
        progress,
        findings: RefCell::default(),
        open: RefCell::default(),
        read_by: RefCell::new(vec![None; files.count()]),
        work: Cell::new(0),
        done: Cell::new(0),
    };
    let (mut definitions, mut text) = (defines::Definitions::default(), 0);
    for group in groups {
        let is_unread = |file: &usize| session.read_by.borrow()[*file].is_none();
        let members = group.iter().flat_map(|it| &it.members).copied();
        let sample = sample(files, &members.filter(is_unread).collect::<Vec<_>>());
        let mut reader = Reader::new(&mut unit, set, &[], 0, options);
        reader.survey(&sample, true);
        reader.folder = Some(&session);
        reader.definitions = definitions;
        for root in group.iter().filter(|it| is_unread(&it.file)) {
            reader.place = Place { text, line: 0 };
            text = (text + 1).min(TABLES - 1);
            session.root(&mut reader, root.file)?;
        }
        definitions = reader.definitions;
    }
    Ok((unit, session.findings.into_inner()))
}

/// Runs of lines from all over the files, without the tables of plain numbers.
fn sample(files: &Files, members: &[usize]) -> String {
    const RUN: usize = 40;
    let mut is_taken = vec![false; files.count()];
    let members = members
        .iter()
        .filter(|&&it| !std::mem::replace(&mut is_taken[it], true));
    let is_telling = |line: &&str| {
        let code = line.trim_ascii_start();
        !code.is_empty() && !code.starts_with(';')
    };
    let mut lines = Vec::new();
    for &file in members {
        let mut was_data = false;
        for (index, line) in files.lines(file).filter(is_telling).enumerate() {
            let is_data = data_width(word(line).0).is_some();
            if !(std::mem::replace(&mut was_data, is_data) && is_data) {
                lines.push((index, line));
            }
        }
    }
    let stride = lines.len().div_ceil(SURVEYED_LINES);
    let mut sample = String::new();
    for (at, &(index, line)) in lines.iter().enumerate() {
        // What a use of `++` or `-loop` means depends on whether such a label exists.
        let has_sign = line.trim_ascii_start().starts_with(['+', '-']);
        let is_top = index < RUN && at < 4 * SURVEYED_LINES;
        if (at / RUN).is_multiple_of(stride) || is_top || has_sign {
            sample.extend([line, "\n"]);
        }
    }
    sample
}

/// The width and the bytes of a line such as `dw $1234,$5678`, of which a game is mostly made.
fn plain_data(line: &str) -> Option<(u8, Vec<u8>)> {
    let (directive, list) = word(line);
    let (width, mut list) = (data_width(directive)?, list.as_bytes());
    let mut bytes = Vec::with_capacity(16);
    loop {
        let (mut value, mut digits) = (0_u32, 0);
        list = list.strip_prefix(b"$")?;
        while let Some(digit) = list.get(digits).and_then(|&it| char::from(it).to_digit(16)) {
            (value, digits) = (value << 4 | digit, digits + 1);
        }
        if digits == 0 || digits > 2 * usize::from(width) {
            return None;
        }
        bytes.extend_from_slice(&value.to_le_bytes()[..usize::from(width)]);
        match list[digits..].trim_ascii_start() {
            [] | [b';', ..] => return Some((width, bytes)),
            [b',', rest @ ..] => list = rest.trim_ascii_start(),
            _ => return None,
        }
    }
}

impl Reader<'_> {
    /// Reads a line that is one instruction and nothing else, without asking what else it could be.
    /// It may have a label such as `#_07E245:`. Returns its code, unless it is no such line.
    fn plain_instruction<'t>(&mut self, line: &'t str) -> Option<(&'t str, Result<()>)> {
        let code = line
            .split_once(';')
            .map_or(line, |it| it.0)
            .trim_ascii_end();
        let (label, text) = match code.starts_with("#_") {
            true => code
                .split_once(": ")
                .map(|it| (it.0, it.1.trim_ascii_start()))?,
            false => ("", code),
        };
        let (word, operand) = head(text);
        let (mnemonic, forced) = self.mnemonic(word).filter(|_| word.len() < 6)?;
        let is_apart = operand.is_empty() || text.as_bytes()[word.len()].is_ascii_whitespace();
        let is_plain = is_apart
            && !operand.bytes().any(|it| b":={}\\/'\"".contains(&it))
            && !operand.contains([' ', '\t']) | operand.starts_with(['#', '$', '(', '['])
            && (mnemonic != Mnemonic::Rep || operand.starts_with('#'))
            && !operand.eq_ignore_ascii_case(".macro")
            && self.is_reading()
            && self.layout.next.is_none()
            && self.layout.opened.is_none()
            && !self.has(BRACES)
            && !self.is_macro(word);
        let has_marked_defines = self.dialect.is(Dialect::Asar) && !operand.contains(['!', '(']);
        let expanded = match has_marked_defines || operand.is_empty() {
            _ if !is_plain => return None,
            true => None,
            false => Some(self.expand(operand).ok().filter(|it| !it.contains(':'))?),
        };
        self.data.unfinished = None;
        if !label.is_empty() {
            _ = self.label(label);
        }
        let result = self.instruction(mnemonic, forced, expanded.as_deref().unwrap_or(operand));
        Some((code, result))
    }
}

impl Session<'_> {
    fn root(&self, reader: &mut Reader, file: usize) -> Result<()> {
        reader.names = super::Names::default();
        reader.blocks = super::blocks::Blocks::default();
        reader.scopes = super::scopes::Scopes::default();
        (reader.layout.next, reader.layout.opened) = (None, None);
        self.open.borrow_mut().push(file);
        self.enter_segment(reader, "code");
        self.open.borrow_mut().clear();
        reader.push(Statement::Begin(None));
        self.file(reader, file)?;
        if reader.listing.is_some() {
            reader.close_listing(self.files.text(file));
        }
        Ok(())
    }

    fn file(&self, reader: &mut Reader, file: usize) -> Result<()> {
        let outside = (reader.place, reader.indent);
        self.open.borrow_mut().push(file);
        let root = self.open.borrow()[0];
        let is_new = self.read_by.borrow_mut()[file].replace(root).is_none();
        let lines = (self.files.first_line(file)..).zip(self.files.lines(file));
        for (number, line) in lines {
            reader.place.line = number;
            self.line(reader, line);
            self.spend(reader, line.len() + 1)?;
            if is_new {
                self.done.set(self.done.get() + line.len() + 1);
            }
            if number.is_multiple_of(4096) {
                (self.progress)(self.done.get(), self.files.source_bytes());
            }
        }
        self.open.borrow_mut().pop();
        (reader.place, reader.indent) = outside;
        Ok(())
    }

    /// The assembler's limit on expansion holds for each line, and a larger one for the whole.
    fn spend(&self, reader: &mut Reader, bytes: usize) -> Result<()> {
        let work = self.work.get() + bytes + std::mem::take(&mut reader.unit.expanded);
        self.work.set(work);
        reader.unit.halted =
            work > limits::WORK || reader.unit.statements.len() > limits::STATEMENTS;
        match reader.unit.halted {
            true => Err(limits::too_much_work()),
            false => Ok(()),
        }
    }

    fn line(&self, reader: &mut Reader, line: &str) {
        let is_source = reader.listing.is_none();
        let start = line.trim_ascii_start();
        if is_source && reader.continued.is_none() {
            if start.is_empty() || start.starts_with(';') {
                return;
            }
            if let Some((width, bytes)) = plain_data(start)
                && reader.is_reading()
                && reader.layout.next.is_none()
            {
                reader.data.unfinished = None;
                return reader.push(Statement::Bytes(width, bytes));
            }
            if let Some((code, result)) = reader.plain_instruction(start) {
                if result.is_err() {
                    reader.report(result);
                    self.note_faults(reader, code);
                }
                return;
            }
        }
        reader.indent = scan::indent(line);
        let (code, comment) = reader.split_comment(line);
        match is_source {
            true => reader.code(code),
            false => reader.listing_line(code, comment),
        }
        if reader.is_reading() {
            self.note_definition(reader, code);
        }
        self.note_faults(reader, code);
    }

    fn note_definition(&self, reader: &mut Reader, code: &str) {
        let name = match (defines::asar_define(code), word(code)) {
            (Some((name, ..)), _) => &code[..=name.len()],
            (_, (first, rest)) if first.eq_ignore_ascii_case(".define") => word(rest).0,
            _ => {
                self.findings.borrow_mut().is_hirom |= code.ends_with("hirom");
                return;
            }
        };
        let value = reader.expanded_value(name).ok();
        let defines = &mut self.findings.borrow_mut().defines;
        let earlier = defines
            .entry(name.to_owned())
            .or_insert((reader.place.line, value));
        earlier.1 = earlier.1.filter(|_| earlier.1 == value);
    }

    /// A line that fails leaves a hole, unless it would have emitted nothing.
    fn note_faults(&self, reader: &mut Reader, code: &str) {
        let faults = std::mem::take(&mut reader.unit.faults).into_list();
        let notes = std::mem::take(&mut reader.unit.notes).into_list();
        let guesses = &mut self.findings.borrow_mut().guesses;
        let notes = notes.into_iter().map(|it| it.error.message);
        guesses.extend(
            notes
                .filter(|it| it.contains("condition"))
                .map(|it| (reader.place.line, it)),
        );
        for Error {
            code: cause,
            message,
            ..
        } in faults.into_iter().map(|it| it.error)
        {
            let meaning = reader.parts(code).meaning;
            let defines = assignment(code).is_some()
                || defines::asar_define(code).is_some()
                || is_one_of(
                    meaning,
                    "define equate set function macro endmacro charmap arch",
                );
            if is_one_of(meaning, "if elseif") || cause == "undefined-symbol" {
                let reason = message
                    .split_inclusive(". ")
                    .next()
                    .unwrap_or_default()
                    .trim_ascii();
                guesses.push((
                    reader.place.line,
                    format!("{reason} A condition that needs it was taken to hold."),
                ));
            }
            let emits =
                !defines && !is_one_of(meaning, "if elseif error") && cause != "duplicate-label";
            let is_macro = meaning.is_empty() && cause == "undefined-symbol";
            if emits && !is_macro {
                reader.push(Statement::MissingSource(format!(
                    "The line cannot be read. {message}"
                )));
                break;
            }
        }
    }

    /// `rest` may pick a part: `, offset, length`, or asar's `:start-end` or `:start..end`.
    fn binary(&self, reader: &mut Reader, bytes: &[u8], rest: &str) -> Option<()> {
        let number = |text: &str| usize::try_from(reader.value_now(text).ok()?).ok();
        let part = match (rest.strip_prefix(':'), &arguments(rest)[..]) {
            (Some(range), _) => {
                let hex = |text| {
                    usize::from_str_radix(text, 16)
                        .ok()
                        .or_else(|| number(text))
                };
                let (start, end) = match range.split_once("..") {
                    Some((start, end)) => (number(start)?, number(end)?),
                    None => range
                        .split_once('-')
                        .and_then(|it| hex(it.0).zip(hex(it.1)))?,
                };
                bytes.get(start..if end == 0 { bytes.len() } else { end })?
            }
            (_, [""]) => bytes,
            (_, ["", start]) => bytes.get(number(start)?..)?,
            (_, ["", start, length]) => bytes.get(number(start)?..)?.get(..number(length)?)?,
            _ => return None,
        };
        self.spend(reader, part.len()).ok()?;
        for chunk in part.chunks(CHUNK) {
            reader.push(Statement::Bytes(1, chunk.to_vec()));
        }
        Some(())
    }
}

impl Folder for Session<'_> {
    fn include(&self, reader: &mut Reader, directive: &str, rest: &str) -> Result<()> {
        let (path, rest) = included_path(rest);
        let (open, bare) = (
            self.open.borrow().clone(),
            directive.trim_start_matches(['.', '!']),
        );
        let found = self.files.find(path, &open);
        let is_read = match (reader.meaning(directive), found) {
            // A table of characters, or a picture for the other ROM.
            _ if is_one_of(bare, "table incchr background") => true,
            ("include", Some(file)) => {
                // What another root has read is in view already, but ca65's units each have their own constants.
                let is_elsewhere = self.read_by.borrow()[file].is_some_and(|it| it != open[0])
                    && !(reader.dialect.is(Dialect::Ca65) && self.files.rank(file) == 0);
                let is_open = open.contains(&file) || open.len() >= crate::asm::limits::NESTING;
                if !is_elsewhere && !is_open {
                    self.file(reader, file)?;
                }
                true
            }
            (_, Some(file)) => self
                .binary(reader, self.files.bytes(file), rest.trim_ascii())
                .is_some(),
            (_, None) => false,
        };
        if !is_read {
            reader.push(Statement::MissingSource(format!(
                "The file {path} is absent."
            )));
        }
        Ok(())
    }

    fn enter_segment(&self, reader: &mut Reader, name: &str) {
        reader.layout.segment = name.to_ascii_lowercase();
        self.findings.borrow_mut().stretches.push(Stretch {
            start: reader.unit.statements.len(),
            segment: reader.layout.segment.clone(),
            root: self.open.borrow()[0],
        });
    }
}
