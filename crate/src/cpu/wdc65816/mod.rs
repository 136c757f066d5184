//! The WDC 65816.

mod opcodes;

pub use opcodes::OPCODES;
