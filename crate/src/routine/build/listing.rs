//! Reading the listing with its included blocks, and what its instructions are.

use super::stated::Stated;
use crate::Error;
use crate::asm::{Draft, Fault, Guess, Options, Program, Span, Text, little_endian};
use crate::cpu::{Cpu, Mnemonic, Mode, Opcode};
use crate::routine::RoutineSpec;
use crate::routine::assumed::{Assumption, AssumptionKind};
use crate::routine::error::Checked;
use crate::routine::place::{Cell, address_literal};
use crate::routine::syntax::{is_name, single, whole_number};

/// Where the texts go that do not say.
#[derive(Clone, Copy)]
pub struct Layout {
    pub origin: u32,
    /// An included block that is put somewhere other than straight after the text before it.
    pub moved: Option<(usize, u32)>,
}

pub fn read(spec: &RoutineSpec, stated: &Stated, cpu: Cpu, layout: Layout) -> Checked<Draft> {
    let last = cpu.last_address();
    let origin = single("origin", &spec.origin, |text| whole_number(text, 0, last))?;
    let mut options = Options {
        origin: origin.or(Some(layout.origin)),
        names: stated.given.clone(),
        ..Options::new(cpu)
    };
    // The listing can use the name of a field that is at a plain address.
    for field in &stated.fields {
        let is_new = options.names.iter().all(|it| it.0 != field.name);
        if let Some((address, _)) = address_literal(&field.place)
            && is_new
            && is_name(&field.name)
            && Cell::in_cpu(&field.name).is_none()
        {
            options.names.push((field.name.clone(), address));
        }
    }
    let blocks = spec.includes.iter().map(|it| (&it.name[..], &it.text[..]));
    let texts = [("", &spec.listing[..])].into_iter().chain(blocks);
    let texts = texts.enumerate().map(|(index, (name, text))| Text {
        name,
        text,
        origin: layout.moved.filter(|it| it.0 == index).map(|it| it.1),
    });
    Ok(Draft::read(
        &texts.collect::<Vec<_>>(),
        options,
        origin.is_none(),
    )?)
}

/// An error's `line` is always one of the listing itself, so a block's line goes in the message.
pub fn located(Fault { text, mut error }: Fault) -> Error {
    if let Some(line) = error.line.take_if(|_| text > 0) {
        error.message = format!("Line {line} of an included block. {}", error.message);
    }
    error
}

/// Takes out the notes that bear on a result.
pub fn take_guesses(program: &mut Program) -> Vec<Assumption> {
    let mut guesses = Vec::new();
    program.notes.retain(|note| {
        let kind = match Guess::of(&note.error) {
            Some(Guess::Constant) => AssumptionKind::Constant,
            Some(Guess::Call) => AssumptionKind::Call,
            Some(Guess::Width) => AssumptionKind::Width,
            None => return true,
        };
        let name = format!("line {}", note.error.line.unwrap_or(0));
        let Error { message, line, .. } = located(note.clone());
        guesses.push(Assumption::new(kind, &name, message, line));
        false
    });
    guesses
}

pub fn own_line(span: &Span) -> Option<u32> {
    Some(span.line).filter(|_| span.text == 0)
}

/// Whether a console would have its cartridge at this address.
pub fn in_cartridge(address: u32) -> bool {
    address >> 17 != 0x7E >> 1 && address & 0x40_8000 != 0
}

fn bytes_from(program: &Program, address: u32) -> &[u8] {
    let after = program.segments.partition_point(|it| it.address <= address);
    let segment = program.segments[..after].last();
    let bytes = segment.and_then(|it| it.bytes.get((address - it.address) as usize..));
    bytes.unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub span: Span,
    pub opcode: Opcode,
    /// Little-endian, and meaningless for a line that repeats an instruction.
    pub operand: u32,
}

impl Instruction {
    fn of(program: &Program, cpu: Cpu, span: Span) -> Option<Self> {
        let bytes = bytes_from(program, span.address).get(..span.length as usize)?;
        let (&opcode, operand) = bytes.split_first()?;
        Some(Self {
            span,
            opcode: cpu.opcodes()[usize::from(opcode)],
            operand: little_endian(operand) & 0xFF_FFFF,
        })
    }

    /// The instruction that begins at `address`, and the index of its span.
    pub fn at(program: &Program, cpu: Cpu, address: u32) -> Option<(usize, Self)> {
        let index = program.span_index_at(address)?;
        let span = Some(program.spans[index]).filter(|it| it.address == address)?;
        // A lone BIT opcode among code is the usual way to skip the next instruction.
        let length = match (span.is_code, span.length, bytes_from(program, address)) {
            (true, length, _) => length,
            (false, 1, [0x24, ..]) => 2,
            (false, 1, [0x2C, ..]) => 3,
            _ => return None,
        };
        Some((index, Self::of(program, cpu, Span { length, ..span })?))
    }

    /// Where it calls, jumps or branches to, if it says so itself.
    pub fn target(&self) -> Option<u32> {
        use Mnemonic::*;
        let (bank, next) = (self.span.address & 0xFF_0000, self.span.end());
        let relative = |offset: i32| bank | next.wrapping_add_signed(offset) & 0xFFFF;
        match (self.opcode.mnemonic, self.opcode.mode) {
            (Jmp | Jsr, Mode::Absolute) => Some(bank | self.operand),
            (Jmp | Jml | Jsl, Mode::Long) => Some(self.operand),
            (_, Mode::Relative) => Some(relative((self.operand as i8).into())),
            (Brl, _) => Some(relative((self.operand as i16).into())),
            _ => None,
        }
    }

    /// How many bytes of address it has, if they lead straight to its data.
    pub fn data_bytes(&self) -> Option<u8> {
        use Mode::*;
        match self.opcode.mode {
            _ if self.target().is_some() || self.opcode.mnemonic == Mnemonic::Pea => None,
            Direct | DirectX | DirectY => Some(1),
            Absolute | AbsoluteX | AbsoluteY => Some(2),
            Long | LongX => Some(3),
            _ => None,
        }
    }

    pub fn is_indexed(&self) -> bool {
        use Mode::*;
        matches!(
            self.opcode.mode,
            DirectX | DirectY | AbsoluteX | AbsoluteY | LongX
        )
    }

    pub fn uses_direct_pointer(&self) -> bool {
        use Mode::*;
        matches!(
            self.opcode.mode,
            DirectIndirect | DirectIndirectY | DirectIndirectLong | DirectIndirectLongY
        )
    }
}

/// In text order.
pub fn instructions(program: &Program, cpu: Cpu) -> impl Iterator<Item = Instruction> + Clone {
    let code = program.spans.iter().filter(|span| span.is_code);
    code.filter_map(move |&span| Instruction::of(program, cpu, span))
}

pub fn is_return(mnemonic: Mnemonic) -> bool {
    matches!(mnemonic, Mnemonic::Rts | Mnemonic::Rtl | Mnemonic::Rti)
}

pub fn is_branch(mnemonic: Mnemonic) -> bool {
    use Mnemonic::*;
    matches!(
        mnemonic,
        Bcc | Bcs | Beq | Bmi | Bne | Bpl | Bra | Brl | Bvc | Bvs
    )
}

pub fn writes_memory(mnemonic: Mnemonic) -> bool {
    use Mnemonic::*;
    matches!(
        mnemonic,
        Sta | Stx
            | Sty
            | Stz
            | Inc
            | Dec
            | Asl
            | Lsr
            | Rol
            | Ror
            | Trb
            | Tsb
            | Sax
            | Dcp
            | Isc
            | Slo
            | Sre
            | Rla
            | Rra
    )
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
