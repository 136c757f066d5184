//! Assembling the listing with its included blocks and given names, and what the result implies.

use crate::asm::{Fault, Options, Program, Span, Text, assemble_texts};
use crate::cpu::{Cpu, Mnemonic, Opcode};
use crate::routine::place::address_literal;
use crate::routine::syntax::{cut, each, items, quoted, single, tidy, whole_number};
use crate::routine::{RoutineSpec, declare};
use crate::{Error, Result};

const DEFAULT_ORIGIN: u32 = 0x8000;

/// `spare` names count only if nothing else defines them.
pub fn assemble(
    spec: &RoutineSpec,
    mut options: Options,
    spare: Vec<(String, u32)>,
) -> Result<Program> {
    let last = options.cpu.last_address();
    let origin = single("origin", &spec.origin, |text| whole_number(text, 0, last))?;
    options.origin = origin.or(Some(DEFAULT_ORIGIN));
    options.names = given_names(&spec.names)?;
    for (name, value) in declare::names(spec).into_iter().chain(spare) {
        if options.names.iter().all(|it| it.0 != name) {
            options.names.push((name, value));
        }
    }
    let blocks = spec
        .includes
        .iter()
        .map(|it| (it.name.as_str(), it.text.as_str()));
    let texts = [("", spec.listing.as_str())].into_iter().chain(blocks);
    let mut texts: Vec<Text> = texts
        .map(|(name, text)| Text {
            name,
            text,
            origin: None,
        })
        .collect();
    let assemble = |texts: &[Text]| {
        assemble_texts(texts, &options).or_else(|faults| {
            Error::from_all(faults.into_iter().map(located).collect()).map(|()| Program::default())
        })
    };
    let program = assemble(&texts)?;
    // A fragment must end, not run on into a block that merely happens to be placed after it.
    let next = open_end(&program, options.cpu).and_then(|end| program.span_at(end));
    match next.filter(|span| span.text > 0 && span.address < last) {
        Some(span) => {
            texts[span.text].origin = Some(span.address + 1);
            assemble(&texts)
        }
        None => Ok(program),
    }
}

fn given_names(text: &str) -> Result<Vec<(String, u32)>> {
    each("names", &items(&tidy("names", text)?), |item| {
        let parts = cut(item, &['=', ':']).or_else(|| item.split_once(' '));
        let (name, value) = parts.ok_or("write a name and its value, as in speed = $10.")?;
        let (name, value) = (name.trim_start_matches(['!', '$']), value.trim());
        if name.is_empty() || name.contains(' ') || name.starts_with(|it: char| it.is_ascii_digit())
        {
            return Err("the name comes first and is one word, as in speed = $10.".into());
        }
        let not_a_value = || format!("{} must be a number from 0 to $FFFFFF.", quoted(value));
        Ok((
            name.to_owned(),
            address_literal(value).ok_or_else(not_a_value)?.0,
        ))
    })
}

/// An error's `line` is always one of the listing itself, so a block's line goes in the message.
pub fn located(Fault { text, mut error }: Fault) -> Error {
    if let Some(line) = error.line.take_if(|_| text > 0) {
        error.message = format!("Line {line} of an included block. {}", error.message);
    }
    error
}

pub fn bytes_of<'a>(program: &'a Program, span: &Span) -> &'a [u8] {
    let after = program
        .segments
        .partition_point(|it| it.address <= span.address);
    let bytes = program.segments[..after].last().and_then(|segment| {
        let offset = (span.address - segment.address) as usize;
        segment.bytes.get(offset..offset + span.length as usize)
    });
    bytes.unwrap_or_default()
}

pub struct Instruction<'a> {
    pub span: &'a Span,
    pub opcode: Opcode,
    /// Little-endian, and meaningless for a line that repeats an instruction.
    pub operand: u32,
}

/// In text order.
pub fn instructions(program: &Program, cpu: Cpu) -> impl Iterator<Item = Instruction<'_>> {
    program
        .spans
        .iter()
        .filter(|span| span.is_code)
        .filter_map(move |span| {
            let (&opcode, operand) = bytes_of(program, span).split_first()?;
            let operand = operand
                .iter()
                .take(3)
                .rev()
                .fold(0, |all, &it| all << 8 | u32::from(it));
            Some(Instruction {
                span,
                opcode: cpu.opcodes()[usize::from(opcode)],
                operand,
            })
        })
}

pub fn is_return(mnemonic: Mnemonic) -> bool {
    matches!(mnemonic, Mnemonic::Rts | Mnemonic::Rtl | Mnemonic::Rti)
}

/// The address after the listing's last instruction.
pub fn end(program: &Program) -> Option<u32> {
    program
        .spans
        .iter()
        .rfind(|span| span.text == 0 && span.is_code)
        .map(Span::end)
}

/// Where a fragment ends. A listing that returns anywhere is not one: it may have been cut short.
pub fn open_end(program: &Program, cpu: Cpu) -> Option<u32> {
    let mut own = instructions(program, cpu).filter(|it| it.span.text == 0);
    end(program).filter(|_| !own.any(|it| is_return(it.opcode.mnemonic)))
}
