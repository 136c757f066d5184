//! Bytes to text that assembles back to the same bytes.

use serde::Serialize;
use tsify::Tsify;

use super::encode::Widths;
use super::statement::Form;
use crate::cpu::{Cpu, Mnemonic, Mode, Opcode};

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(rename = "DisassembledInstruction")]
pub struct Disassembled {
    pub address: u32,
    pub bytes: Vec<u8>,
    /// Such as `LDA $12,X`. An opcode that no text selects reads `db $1A ; NOP`.
    pub text: String,
    /// Where a branch, or a jump or call to a fixed address, goes.
    pub target: Option<u32>,
    /// Whether the accumulator was taken to be 8 bits wide.
    pub m8: bool,
    /// The same for X and Y.
    pub x8: bool,
}

impl Disassembled {
    /// The address of the next instruction. Like the program counter, it stays in its bank.
    pub fn next_address(&self) -> u32 {
        in_bank(self.address, self.bytes.len() as u32)
    }
}

/// The first four bytes at most, low byte first.
pub(crate) fn little_endian(bytes: &[u8]) -> u32 {
    let bytes = bytes.iter().take(4).rev();
    bytes.fold(0, |all, &it| all << 8 | u32::from(it))
}

/// Reads the instruction at `address`.
pub fn disassemble_one(
    cpu: Cpu,
    address: u32,
    m8: bool,
    x8: bool,
    peek: impl Fn(u32) -> u8,
) -> Disassembled {
    let opcode = cpu.opcodes()[usize::from(peek(address))];
    let length = 1 + u32::from(opcode.mode.operand_length(m8, x8));
    let bytes: Vec<u8> = (0..length).map(|at| peek(in_bank(address, at))).collect();
    let operand = little_endian(&bytes[1..]);
    let target = target(opcode, address, operand);
    let mut text = spell(opcode, operand, bytes.len() - 1, target);
    if !is_selectable(cpu, bytes[0]) {
        text = format!("{} ; {text}", as_data(&bytes));
    }
    Disassembled {
        address,
        bytes,
        text,
        target,
        m8,
        x8,
    }
}

/// Reads a run of code that starts at `address`, following REP, SEP, PHP and PLP in order.
/// An instruction that the end of `bytes` cuts short is given as data.
pub fn disassemble(cpu: Cpu, bytes: &[u8], address: u32, m8: bool, x8: bool) -> Vec<Disassembled> {
    let mut widths = Widths::new(cpu, m8, x8);
    let mut lines = Vec::new();
    let mut rest = bytes;
    while !rest.is_empty() {
        let here = address.wrapping_add((bytes.len() - rest.len()) as u32) & cpu.last_address();
        let peek = |at: u32| {
            let offset = usize::from(at.wrapping_sub(here) as u16);
            rest.get(offset).copied().unwrap_or(0)
        };
        let (m8, x8) = widths.assumed();
        let mut line = disassemble_one(cpu, here, m8, x8, peek);
        if line.bytes.len() > rest.len() {
            (line.bytes, line.text, line.target) = (rest.to_vec(), as_data(rest), None);
        }
        widths.follow(&line.bytes, 0);
        rest = &rest[line.bytes.len()..];
        lines.push(line);
    }
    lines
}

fn in_bank(address: u32, offset: u32) -> u32 {
    address & 0xFF_0000 | address.wrapping_add(offset) & 0xFFFF
}

fn target(opcode: Opcode, address: u32, operand: u32) -> Option<u32> {
    use Mnemonic::*;
    match (opcode.mnemonic, opcode.mode) {
        (_, Mode::Relative) => Some(in_bank(address, (i32::from(operand as i8) + 2) as u32)),
        (_, Mode::RelativeLong) => Some(in_bank(address, operand + 3)),
        (Jmp | Jsr, Mode::Absolute) => Some(address & 0xFF_0000 | operand),
        (Jml | Jsl, Mode::Long) => Some(operand),
        _ => None,
    }
}

fn spell(
    Opcode { mnemonic, mode, .. }: Opcode,
    operand: u32,
    width: usize,
    target: Option<u32>,
) -> String {
    let digits = 2 * width;
    match (mode, Form::of(mode).map(Form::punctuation)) {
        (_, Some((before, after))) => format!("{mnemonic} {before}${operand:0digits$X}{after}"),
        (Mode::Implied, _) => mnemonic.to_string(),
        (Mode::Accumulator, _) => format!("{mnemonic} A"),
        // Assemblers disagree on the order of two banks with a comma. This form has one meaning.
        (Mode::BlockMove, _) => format!("{mnemonic} ${:02X}=${:02X}", operand & 0xFF, operand >> 8),
        (Mode::Relative | Mode::RelativeLong, _) => {
            format!("{mnemonic} ${:04X}", target.unwrap_or(0) & 0xFFFF)
        }
        _ => format!("{mnemonic} #${operand:0digits$X}"),
    }
}

/// Whether assembling this opcode's text gives this opcode and not a twin.
fn is_selectable(cpu: Cpu, byte: u8) -> bool {
    let opcodes = cpu.opcodes();
    let opcode = opcodes[usize::from(byte)];
    let is_preferred = |(other, twin): (u8, &Opcode)| {
        (twin.mnemonic, twin.mode) == (opcode.mnemonic, opcode.mode)
            && (other < byte || !twin.undocumented)
    };
    // To asar, `NOP #2` is two NOPs.
    let reads_as_repeat = (opcode.mnemonic, opcode.mode) == (Mnemonic::Nop, Mode::Immediate8);
    !opcode.undocumented || !(reads_as_repeat || (0..=u8::MAX).zip(opcodes).any(is_preferred))
}

fn as_data(bytes: &[u8]) -> String {
    let bytes: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
    format!("db {}", bytes.join(","))
}
