//! Text to bytes and bytes to text.
//!
//! ```
//! use framestep::asm::{Options, assemble};
//! use framestep::cpu::Cpu;
//!
//! let program = assemble("org $8000\nWait: DEX : BNE Wait", &Options::new(Cpu::Wdc65816))?;
//! assert_eq!(program.segments[0].bytes, [0xCA, 0xD0, 0xFD]);
//! assert_eq!(program.symbol("Wait"), Some(0x8000));
//! # Ok::<(), framestep::Error>(())
//! ```
//!
//! `read` turns text of any dialect into statements that belong to none, and `encode` gives those
//! their addresses and bytes.

mod clean;
mod disassemble;
mod draft;
mod encode;
pub(crate) mod excerpt;
mod expression;
mod fault;
mod instruction_set;
pub mod limits;
mod order;
mod program;
pub(crate) mod project;
mod read;
mod statement;
mod symbols;

pub use clean::clean;
pub(crate) use disassemble::little_endian;
pub use disassemble::{Disassembled, disassemble, disassemble_one};
pub(crate) use draft::{Draft, Undefined, Usage};
pub use fault::Fault;
pub(crate) use fault::Guess;
pub use program::{Program, Segment, Source, Span, Symbol, SymbolKind};
pub(crate) use program::{Trace, TraceRegisters};
pub(crate) use read::listing::condense;
pub(crate) use statement::Form;

use crate::cpu::Cpu;
use crate::{Error, Result};

/// What a listing cannot say for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub cpu: Cpu,
    /// The load address of a text that states none.
    pub origin: Option<u32>,
    /// Whether the accumulator is 8 bits wide where a text begins.
    pub m8: bool,
    /// The same for X and Y.
    pub x8: bool,
    /// Names that the text uses without defining. Its own definitions come first.
    pub names: Vec<(String, u32)>,
}

impl Options {
    pub fn new(cpu: Cpu) -> Self {
        Self {
            cpu,
            origin: None,
            m8: true,
            x8: true,
            names: Vec::new(),
        }
    }
}

/// One of several texts that are assembled together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'a> {
    /// What messages call it. May be empty.
    pub name: &'a str,
    pub text: &'a str,
    /// Its load address if it states none. By default the first text goes to `Options::origin`
    /// and each other follows the one before.
    pub origin: Option<u32>,
}

/// Assembles source or a listing, whatever tool it came from. The error carries all the others.
pub fn assemble(text: &str, options: &Options) -> Result<Program> {
    let text = Text {
        text,
        ..Text::default()
    };
    assemble_texts(&[text], options).or_else(|faults| {
        let errors = faults.into_iter().map(|fault| fault.error).collect();
        Error::from_all(errors).map(|()| Program::default())
    })
}

/// Assembles texts into one program, each in its own dialect. A name is sought in the text that
/// uses it, then in the others. On failure there is at least one fault, in text and line order.
pub fn assemble_texts(
    texts: &[Text],
    options: &Options,
) -> std::result::Result<Program, Vec<Fault>> {
    let draft = Draft::strict(texts, options.clone(), false);
    let mut draft = draft.map_err(|error| vec![Fault { text: 0, error }])?;
    match draft.encode([options.m8, options.x8]) {
        (mut program, faults) if faults.is_empty() => {
            for note in &mut program.notes {
                note.error.code = fault::NOTE;
            }
            Ok(program)
        }
        (_, faults) => Err(faults),
    }
}
