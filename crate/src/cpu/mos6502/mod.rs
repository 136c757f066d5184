//! The NMOS 6502.

mod opcodes;

pub use opcodes::OPCODES;
