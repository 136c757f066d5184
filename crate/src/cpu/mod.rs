//! The 65816 and the 6502, each generic over its bus and driven by one opcode table.
