//! Following the 65816's register widths down a text.

use crate::cpu::{Cpu, Mnemonic, Mode};
use crate::{Error, Result};

#[derive(Clone, Copy)]
struct Width {
    /// `None` after a PLP whose PHP is out of view.
    is_8_bits: Option<bool>,
    /// The line of the REP or SEP that set it, while no other path can lead here.
    proven_by: Option<u32>,
}

pub(in crate::asm) struct Widths {
    cpu: Cpu,
    /// The accumulator, then the index registers.
    registers: [Width; 2],
    pushed: Vec<[Option<bool>; 2]>,
}

impl Widths {
    pub fn new(cpu: Cpu, m8: bool, x8: bool) -> Self {
        let mut widths = Self {
            cpu,
            registers: [Width {
                is_8_bits: Some(true),
                proven_by: None,
            }; 2],
            pushed: Vec::new(),
        };
        widths.state(Some(m8), Some(x8));
        widths
    }

    /// Whether the accumulator and the index registers are 8 bits wide, as they are if unknown.
    pub fn assumed(&self) -> (bool, bool) {
        let [m8, x8] = self.registers.map(|width| width.is_8_bits != Some(false));
        (m8, x8)
    }

    /// Takes the text's word for either width.
    pub fn state(&mut self, m8: Option<bool>, x8: Option<bool>) {
        self.doubt();
        if self.cpu == Cpu::Wdc65816 {
            for (width, stated) in self.registers.iter_mut().zip([m8, x8]) {
                width.is_8_bits = stated.or(width.is_8_bits);
            }
        }
    }

    /// Other code may arrive here, with other widths.
    pub fn doubt(&mut self) {
        for width in &mut self.registers {
            width.proven_by = None;
        }
    }

    /// Notes what the instruction in `bytes` does.
    pub fn follow(&mut self, bytes: &[u8], line: u32) {
        use Mnemonic::*;
        let (Cpu::Wdc65816, [opcode, operand @ ..]) = (self.cpu, bytes) else {
            return;
        };
        match (self.cpu.opcodes()[usize::from(*opcode)].mnemonic, operand) {
            (mnemonic @ (Rep | Sep), [bits]) => {
                for (width, bit) in self.registers.iter_mut().zip([0x20, 0x10]) {
                    if bits & bit != 0 {
                        (width.is_8_bits, width.proven_by) = (Some(mnemonic == Sep), Some(line));
                    }
                }
            }
            (Php, _) => self
                .pushed
                .push(self.registers.map(|width| width.is_8_bits)),
            (Plp, _) => {
                self.registers = self
                    .pushed
                    .pop()
                    .unwrap_or_default()
                    .map(|is_8_bits| Width {
                        is_8_bits,
                        proven_by: None,
                    });
            }
            (Jsr | Jsl | Jmp | Jml | Bra | Brl | Rts | Rtl | Rti | Brk | Cop | Xce, _) => {
                self.doubt()
            }
            _ => {}
        }
    }

    /// The bytes in an immediate of `mode`, given how many its hex digits suggest.
    pub fn immediate(&self, mode: Mode, written: Option<u8>) -> Result<u8> {
        let is_index = mode == Mode::ImmediateX;
        let width = self.registers[usize::from(is_index)];
        let register = if is_index {
            "X and Y"
        } else {
            "the accumulator"
        };
        let tracked = width.is_8_bits.map(|is_8_bits| 2 - u8::from(is_8_bits));
        match (written.map(|bytes| bytes.min(2)), tracked, width.proven_by) {
            (Some(written), Some(tracked), Some(line)) if written != tracked => {
                let message = format!(
                    "The digits make this operand {} bits, but line {line} makes {register} {} bits. \
                     Write it with {} digits, or add .b or .w to the instruction.",
                    8 * written,
                    8 * tracked,
                    2 * tracked
                );
                Err(Error::new("width-conflict", message))
            }
            (Some(bytes), ..) | (_, Some(bytes), _) => Ok(bytes),
            _ => {
                let message = format!(
                    "The width of {register} is unknown after a PLP with no PHP above it. \
                     Add .b (8 bits) or .w (16 bits) to the instruction."
                );
                Err(Error::new("width-unknown", message))
            }
        }
    }
}
