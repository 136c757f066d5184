//! Recording each cycle, for debuggers, guards and the CPU vectors.

use serde::Serialize;
use tsify::Tsify;

use super::{Board, Bus};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AccessKind {
    /// An opcode or an operand.
    Fetch,
    Read,
    /// A read whose byte the CPU throws away.
    Dummy,
    /// The 6502's read-modify-write instructions make two: the old value, then the new.
    Write,
    /// An internal cycle; the other fields are 0.
    Idle,
}

/// One CPU cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Access {
    pub kind: AccessKind,
    /// As the CPU gave it.
    pub address: u32,
    /// The one address that stands for `address` and all its mirrors.
    pub canonical: u32,
    pub value: u8,
    /// What was there before a write; otherwise `value`.
    pub old: u8,
}

/// Passes each cycle on to `board` and notes it.
pub struct Observer<'a> {
    pub board: &'a mut dyn Board,
    pub accesses: &'a mut Vec<Access>,
}

impl Observer<'_> {
    fn note(&mut self, kind: AccessKind, address: u32, value: u8, old: u8) -> u8 {
        let canonical = self.board.canonical(address);
        self.accesses.push(Access {
            kind,
            address,
            canonical,
            value,
            old,
        });
        value
    }
}

impl Bus for Observer<'_> {
    fn fetch(&mut self, address: u32) -> u8 {
        let value = self.board.fetch(address);
        self.note(AccessKind::Fetch, address, value, value)
    }

    fn read(&mut self, address: u32) -> u8 {
        let value = self.board.read(address);
        self.note(AccessKind::Read, address, value, value)
    }

    fn dummy_read(&mut self, address: u32) {
        let value = self.peek(address);
        self.board.dummy_read(address);
        self.note(AccessKind::Dummy, address, value, value);
    }

    fn write(&mut self, address: u32, value: u8) {
        self.note(AccessKind::Write, address, value, self.peek(address));
        self.board.write(address, value);
    }

    fn idle(&mut self) {
        self.board.idle();
        self.accesses.push(Access {
            kind: AccessKind::Idle,
            address: 0,
            canonical: 0,
            value: 0,
            old: 0,
        });
    }

    fn peek(&self, address: u32) -> u8 {
        self.board.peek(address)
    }
}
