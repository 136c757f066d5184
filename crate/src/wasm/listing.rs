//! `assemble` and `disassemble`.
