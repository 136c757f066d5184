//! What one instruction did, worked out from its bus accesses.

use serde::Serialize;
use tsify::Tsify;

use crate::cpu::{Mnemonic, Mode, Opcode, Registers};
use crate::machine::{Access, AccessKind, Machine};

#[derive(Clone, Copy)]
pub struct Executed {
    pub opcode: Opcode,
    /// The bytes that follow the opcode, as a number.
    pub argument: u32,
    /// The opcode and those bytes, as they were fetched.
    pub bytes: [u8; 4],
    pub before: Registers,
    pub after: Registers,
    pub data: Option<Data>,
}

/// The memory that an instruction works on: its effective address, not its pointers or the stack.
#[derive(Clone, Copy)]
pub struct Data {
    pub address: u32,
    pub canonical: u32,
    pub width: u8,
    pub before: u16,
    pub after: u16,
}

impl Executed {
    pub fn new(machine: &Machine, before: Registers, accesses: &[Access]) -> Self {
        let mut bytes = [0; 4];
        let fetches = accesses.iter().filter(|it| it.kind == AccessKind::Fetch);
        for (byte, access) in bytes.iter_mut().zip(fetches) {
            *byte = access.value;
        }
        let opcode = machine.system().cpu().opcodes()[usize::from(bytes[0])];
        Self {
            opcode,
            argument: u32::from_le_bytes(bytes) >> 8,
            bytes,
            before,
            after: machine.registers(),
            data: data(opcode, before, accesses),
        }
    }

    pub fn length(&self) -> u16 {
        1 + u16::from(
            self.opcode
                .mode
                .operand_length(self.before.m8(), self.before.x8()),
        )
    }

    /// What the instruction added to the address that it names, unless it went through a pointer.
    pub fn index(&self) -> Option<u32> {
        match self.opcode.mode {
            Mode::Direct | Mode::Absolute | Mode::Long => Some(0),
            Mode::DirectX | Mode::AbsoluteX | Mode::LongX => Some(self.before.x.into()),
            Mode::DirectY | Mode::AbsoluteY => Some(self.before.y.into()),
            _ => None,
        }
    }

    pub fn is_immediate(&self) -> bool {
        matches!(
            self.opcode.mode,
            Mode::Immediate8 | Mode::ImmediateM | Mode::ImmediateX
        )
    }
}

fn data(opcode: Opcode, registers: Registers, accesses: &[Access]) -> Option<Data> {
    use Mnemonic::*;
    let narrow = match opcode.mnemonic {
        Jmp | Jml | Jsr | Jsl | Pea | Pei | Per | Mvn | Mvp | Brk | Cop => return None,
        _ if opcode.mode == Mode::Implied => return None,
        Ldx | Ldy | Stx | Sty | Cpx | Cpy => registers.x8(),
        _ => registers.m8(),
    };
    let width = 2 - usize::from(narrow);
    let writes = || accesses.iter().filter(|it| it.kind == AccessKind::Write);
    let reads = accesses.iter().filter(|it| it.kind == AccessKind::Read);
    // Pointers are read first, so the operand is what comes last. A modifying instruction writes
    // its high byte first, so there the reads give the order.
    let stores = matches!(
        opcode.mnemonic,
        Sta | Stx | Sty | Stz | Sax | Sha | Shx | Shy | Tas
    );
    let all: Vec<_> = if stores {
        writes().collect()
    } else {
        reads.collect()
    };
    let bytes = &all[all.len().checked_sub(width)?..];
    let word = |byte: &dyn Fn(&Access) -> u8| {
        bytes
            .iter()
            .rfold(0, |word, it| word << 8 | u16::from(byte(it)))
    };
    let written = |access: &Access| {
        writes()
            .rfind(|it| it.address == access.address)
            .map_or(access.value, |it| it.value)
    };
    Some(Data {
        address: bytes[0].address,
        canonical: bytes[0].canonical,
        width: width as u8,
        before: word(&|access| access.old),
        after: word(&written),
    })
}

/// An instruction as the page words it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Debug")]
pub struct Instruction {
    pub mnemonic: String,
    pub before: RegisterFile,
    pub after: RegisterFile,
    pub operand: Option<Operand>,
    /// Whether it went anywhere but to the next instruction.
    pub branched: bool,
    /// The name or the address of where it went.
    pub target: String,
}

/// A number in the instruction itself has no address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Debug")]
pub struct Operand {
    pub address: Option<u32>,
    pub name: Option<String>,
    pub width: u8,
    pub before: u16,
    pub after: u16,
}

/// The registers, with the widths that they give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Debug")]
pub struct RegisterFile {
    #[serde(flatten)]
    #[tsify(type = "CpuRegisters")]
    pub registers: Registers,
    pub m8: bool,
    pub x8: bool,
}

impl From<Registers> for RegisterFile {
    fn from(registers: Registers) -> Self {
        Self {
            registers,
            m8: registers.m8(),
            x8: registers.x8(),
        }
    }
}
