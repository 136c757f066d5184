//! What a text says, in no dialect: `read` writes these and `encode` reads them.

use super::expression::Expression;
use super::fault::{Faults, Place};
use super::symbols::{SymbolId, Symbols};
use crate::cpu::{Mnemonic, Mode};

/// All the texts, read.
pub(super) struct Unit {
    pub statements: Vec<(Place, Statement)>,
    pub symbols: Symbols,
    pub faults: Faults,
    pub notes: Faults,
    /// Bytes that expansions have produced.
    pub expanded: usize,
    /// Reading stopped at a limit, so the statements are incomplete.
    pub halted: bool,
    /// What the texts show beside their code: addresses in comments, bytes, registers.
    pub evidence: super::read::listing::Evidence,
}

impl Unit {
    pub fn new(symbols: Symbols) -> Self {
        Self {
            statements: Vec::new(),
            symbols,
            faults: Faults::default(),
            notes: Faults::default(),
            expanded: 0,
            halted: false,
            evidence: Default::default(),
        }
    }
}

pub(super) enum Statement {
    /// A text begins, at this address or after the text before.
    Begin(Option<u32>),
    Origin(Expression),
    /// The address that a line of a listing states.
    At(u32),
    /// Lines are missing, or the assembler would have chosen the address.
    Unplaced,
    SaveAddress,
    RestoreAddress,
    /// Code that is stored here but runs elsewhere begins, or ends.
    Relocate(Option<Expression>),
    Label(SymbolId),
    Constant(SymbolId, Expression),
    /// Whether the accumulator and the index registers are 8 bits wide, where that is stated.
    Widths(Option<bool>, Option<bool>),
    Instruction(Instruction),
    /// An instruction's bytes as a listing gives them.
    Encoded(Vec<u8>),
    /// An opcode without an operand, so many times.
    Repeated(u8, Expression),
    Data(Data),
    /// Data whose values, of so many bytes each, are plain numbers.
    Bytes(u8, Vec<u8>),
    Fill(Extent, Expression),
    /// A call of a macro that no text defines, by its name as written: asar's has its `%`.
    MissingMacro(String),
    /// A line that includes a source file which is none of the texts, by its directive.
    MissingSource(String),
}

impl Statement {
    /// Those of an instruction's operand, or of data.
    pub fn expressions(&self) -> &[Expression] {
        match self {
            Self::Instruction(instruction) => match &instruction.operand {
                Operand::Immediate(value) | Operand::Address(_, value) => {
                    std::slice::from_ref(value)
                }
                Operand::Banks(banks) => &banks[..],
                Operand::None | Operand::Accumulator => &[],
            },
            Self::Data(data) => &data.values,
            _ => &[],
        }
    }
}

pub(super) struct Data {
    /// Bytes in each value.
    pub width: u8,
    pub values: Vec<Expression>,
    /// The dialect cuts a value that is too large.
    pub cuts: bool,
}

pub(super) enum Extent {
    Count(Expression),
    UpTo(Expression),
    ToMultipleOf(Expression),
}

pub(super) struct Instruction {
    pub mnemonic: Mnemonic,
    pub operand: Operand,
    /// Operand bytes that a suffix or prefix asks for.
    pub forced: Option<u8>,
    /// Operand bytes by the digits of a lone hex number, in the dialects where digits count.
    pub written: Option<u8>,
    /// Otherwise, the fewest bytes that an address may have.
    pub least: u8,
    /// A label in the direct page is a one-byte address.
    pub has_direct_labels: bool,
    /// The address that the listing's next line states.
    pub next_address: Option<u32>,
    /// An immediate that is too large is cut to fit.
    pub cuts: bool,
}

impl Instruction {
    /// One whose width is left to its operand.
    pub fn new(mnemonic: Mnemonic, operand: Operand) -> Self {
        Self {
            mnemonic,
            operand,
            forced: None,
            written: None,
            least: 1,
            has_direct_labels: false,
            next_address: None,
            cuts: false,
        }
    }
}

pub(super) enum Operand {
    None,
    Accumulator,
    Immediate(Expression),
    Address(Form, Expression),
    /// The destination, then the source.
    Banks(Box<[Expression; 2]>),
}

/// The punctuation around an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    X,
    Y,
    Stack,
    Indirect,
    XIndirect,
    IndirectY,
    StackIndirectY,
    IndirectLong,
    IndirectLongY,
}

impl Form {
    pub const ALL: [Self; 10] = [
        Self::Plain,
        Self::X,
        Self::Y,
        Self::Stack,
        Self::Indirect,
        Self::XIndirect,
        Self::IndirectY,
        Self::StackIndirectY,
        Self::IndirectLong,
        Self::IndirectLongY,
    ];

    /// Its modes with an operand of one, two and three bytes, as far as there are any.
    pub fn modes(self) -> &'static [Mode] {
        use Mode::*;
        match self {
            Self::Plain => &[Direct, Absolute, Long],
            Self::X => &[DirectX, AbsoluteX, LongX],
            Self::Y => &[DirectY, AbsoluteY],
            Self::Stack => &[Stack],
            Self::Indirect => &[DirectIndirect, AbsoluteIndirect],
            Self::XIndirect => &[DirectXIndirect, AbsoluteXIndirect],
            Self::IndirectY => &[DirectIndirectY],
            Self::StackIndirectY => &[StackIndirectY],
            Self::IndirectLong => &[DirectIndirectLong, AbsoluteIndirectLong],
            Self::IndirectLongY => &[DirectIndirectLongY],
        }
    }

    /// What stands before the address, and what after.
    pub fn punctuation(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("", ""),
            Self::X => ("", ",X"),
            Self::Y => ("", ",Y"),
            Self::Stack => ("", ",S"),
            Self::Indirect => ("(", ")"),
            Self::XIndirect => ("(", ",X)"),
            Self::IndirectY => ("(", "),Y"),
            Self::StackIndirectY => ("(", ",S),Y"),
            Self::IndirectLong => ("[", "]"),
            Self::IndirectLongY => ("[", "],Y"),
        }
    }

    pub fn of(mode: Mode) -> Option<Self> {
        let mut forms = Self::ALL.into_iter();
        forms.find(|form| form.modes().contains(&mode))
    }
}
