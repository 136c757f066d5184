//! Reading text of any dialect into statements.

mod banks;
mod blocks;
mod data;
mod defines;
mod dialect;
mod directives;
pub(super) mod folder;
mod functions;
mod labels;
mod layout;
mod lines;
pub(super) mod listing;
mod loops;
mod macros;
mod names;
mod numbers;
mod operand;
mod operation;
mod parse;
mod scan;
mod scopes;
mod signs;
mod survey;
mod vocabulary;

use defines::Definitions;
use dialect::{Dialect, Syntax};
use names::Names;
use operation::assignment;

use super::fault::{Guess, Place, guessed};
use super::instruction_set::InstructionSet;
use super::order::{Order, Ranking};
use super::statement::{Statement, Unit};
use super::symbols::Symbols;
use super::{Options, Text, clean};
use crate::Result;

pub(super) fn read(texts: &[Text], options: &Options, set: &InstructionSet) -> Unit {
    let new_unit = || Unit::new(Symbols::new(texts.len(), &options.names));
    // A text may use the macros, defines and constants of a later one, so each is first read alone.
    let (mut rehearsal, mut own) = (new_unit(), Vec::new());
    for index in (0..texts.len()).filter(|_| texts.len() > 1) {
        own.push(Reader::new(&mut rehearsal, set, texts, index, options).read(options));
    }
    let mut unit = new_unit();
    for index in 0..texts.len() {
        let mut others = own
            .iter()
            .enumerate()
            .filter(|it| it.0 != index)
            .map(|it| it.1);
        let mut reader = Reader::new(&mut unit, set, texts, index, options);
        reader.definitions = Definitions::joined(&mut others);
        reader.rehearsed = Some(&rehearsal.symbols);
        reader.read(options);
    }
    unit
}

/// Reads one text.
struct Reader<'a> {
    unit: &'a mut Unit,
    set: &'a InstructionSet,
    texts: &'a [Text<'a>],
    /// The names of all the texts, as they were when each was read alone.
    rehearsed: Option<&'a Symbols>,
    place: Place,
    dialect: Dialect,
    traits: u32,
    order: Order,
    habits: signs::Habits,
    /// The dialect is not known yet, so the directives of all are recognised.
    is_surveying: bool,
    /// The text has register columns.
    is_trace: bool,
    /// The columns before this line's code.
    indent: usize,
    /// No statement has been read yet.
    is_at_top: bool,
    /// The first line of a statement that a backslash continues, and its text so far.
    continued: Option<(u32, String)>,
    /// The accumulator and the index registers, for a condition that asks.
    are_8_bits: [bool; 2],
    /// An undefined macro may have changed those, so that four hex digits say more than they do.
    may_have_other_widths: bool,
    has_told_of_digits: bool,
    names: Names,
    definitions: Definitions,
    /// The keys of the macros that this text defines.
    own_macros: Vec<String>,
    blocks: blocks::Blocks,
    scopes: scopes::Scopes,
    layout: layout::Layout,
    data: data::Settings,
    banks: banks::Banks,
    listing: Option<listing::Listing>,
    /// The other files, when a whole disassembly is read.
    folder: Option<&'a dyn folder::Folder>,
}

impl<'a> Reader<'a> {
    fn new(
        unit: &'a mut Unit,
        set: &'a InstructionSet,
        texts: &'a [Text],
        text: usize,
        options: &Options,
    ) -> Self {
        Self {
            unit,
            set,
            texts,
            rehearsed: None,
            place: Place { text, line: 1 },
            dialect: Dialect::Plain,
            traits: Dialect::Plain.row().traits,
            order: Order::of(Ranking::Normal),
            habits: signs::Habits::default(),
            is_surveying: false,
            is_trace: false,
            indent: 0,
            is_at_top: true,
            continued: None,
            are_8_bits: [options.m8, options.x8],
            may_have_other_widths: false,
            has_told_of_digits: false,
            names: Names::default(),
            definitions: Definitions::default(),
            own_macros: Vec::new(),
            blocks: blocks::Blocks::default(),
            scopes: scopes::Scopes::default(),
            layout: layout::Layout::default(),
            data: data::Settings::default(),
            banks: banks::Banks::default(),
            listing: None,
            folder: None,
        }
    }

    /// Returns the defines and macros that hold at the end of the text.
    fn read(mut self, options: &Options) -> Definitions {
        let (index, source) = (self.place.text, self.texts[self.place.text]);
        let origin = source.origin.or(options.origin.filter(|_| index == 0));
        self.push(Statement::Begin(origin));
        let start = self.unit.statements.len();
        let text = lines::without_wrapping(&clean(source.text));
        self.survey(&text, origin.is_some() || index > 0);
        for (line, text) in (1..).zip(text.split('\n')) {
            (self.place.line, self.indent) = (line, scan::indent(text));
            let (code, comment) = self.split_comment(text);
            if self.listing.is_some() {
                self.listing_line(code, comment);
            } else if listing::marks_a_gap(code) {
                self.push(Statement::Unplaced);
            } else {
                self.code(code);
            }
        }
        if index == 0 && self.listing.is_none() {
            self.call_lone_macro(start);
        }
        self.close_listing(&text);
        self.close_blocks();
        self.join_segments(start);
        self.definitions
    }

    fn has(&self, a_trait: u32) -> bool {
        self.traits & a_trait != 0
    }

    fn syntax(&self) -> Syntax {
        Syntax {
            dialect: self.dialect,
            traits: self.traits,
            order: self.order,
        }
    }

    fn adopt(&mut self, syntax: Syntax) {
        (self.dialect, self.traits, self.order) = (syntax.dialect, syntax.traits, syntax.order);
    }

    /// The value of a constant that only another text defines.
    fn foreign_symbol(&self, name: &str) -> Option<i64> {
        self.rehearsed?.in_another_text(name, self.place.text)
    }

    fn push(&mut self, statement: Statement) {
        self.unit.statements.push((self.place, statement));
    }

    fn note(&mut self, message: impl Into<String>) {
        self.unit
            .notes
            .add(self.place, super::fault::assumed(message));
    }

    fn guess(&mut self, kind: Guess, message: impl Into<String>) {
        self.unit.notes.add(self.place, guessed(kind, message));
    }

    fn report(&mut self, result: Result<()>) {
        if let (Err(error), false) = (result, self.unit.halted) {
            self.unit.halted = error.code == "too-large";
            self.unit.faults.add(self.place, error);
        }
    }
}
