//! The NMOS 6502's opcode table, which execution, the assembler and the disassembler share.

use crate::cpu::opcode::{
    Mnemonic::{self, *},
    Mode::{self, *},
    Opcode, op,
};

/// An opcode that the data sheet leaves out.
const fn extra(mnemonic: Mnemonic, mode: Mode) -> Opcode {
    Opcode {
        mnemonic,
        mode,
        undocumented: true,
    }
}

#[rustfmt::skip]
pub const OPCODES: [Opcode; 256] = [
    // $00
    op(Brk, Implied), op(Ora, DirectXIndirect), extra(Jam, Implied), extra(Slo, DirectXIndirect),
    extra(Nop, Direct), op(Ora, Direct), op(Asl, Direct), extra(Slo, Direct),
    op(Php, Implied), op(Ora, Immediate8), op(Asl, Accumulator), extra(Anc, Immediate8),
    extra(Nop, Absolute), op(Ora, Absolute), op(Asl, Absolute), extra(Slo, Absolute),
    // $10
    op(Bpl, Relative), op(Ora, DirectIndirectY), extra(Jam, Implied), extra(Slo, DirectIndirectY),
    extra(Nop, DirectX), op(Ora, DirectX), op(Asl, DirectX), extra(Slo, DirectX),
    op(Clc, Implied), op(Ora, AbsoluteY), extra(Nop, Implied), extra(Slo, AbsoluteY),
    extra(Nop, AbsoluteX), op(Ora, AbsoluteX), op(Asl, AbsoluteX), extra(Slo, AbsoluteX),
    // $20
    op(Jsr, Absolute), op(And, DirectXIndirect), extra(Jam, Implied), extra(Rla, DirectXIndirect),
    op(Bit, Direct), op(And, Direct), op(Rol, Direct), extra(Rla, Direct),
    op(Plp, Implied), op(And, Immediate8), op(Rol, Accumulator), extra(Anc, Immediate8),
    op(Bit, Absolute), op(And, Absolute), op(Rol, Absolute), extra(Rla, Absolute),
    // $30
    op(Bmi, Relative), op(And, DirectIndirectY), extra(Jam, Implied), extra(Rla, DirectIndirectY),
    extra(Nop, DirectX), op(And, DirectX), op(Rol, DirectX), extra(Rla, DirectX),
    op(Sec, Implied), op(And, AbsoluteY), extra(Nop, Implied), extra(Rla, AbsoluteY),
    extra(Nop, AbsoluteX), op(And, AbsoluteX), op(Rol, AbsoluteX), extra(Rla, AbsoluteX),
    // $40
    op(Rti, Implied), op(Eor, DirectXIndirect), extra(Jam, Implied), extra(Sre, DirectXIndirect),
    extra(Nop, Direct), op(Eor, Direct), op(Lsr, Direct), extra(Sre, Direct),
    op(Pha, Implied), op(Eor, Immediate8), op(Lsr, Accumulator), extra(Alr, Immediate8),
    op(Jmp, Absolute), op(Eor, Absolute), op(Lsr, Absolute), extra(Sre, Absolute),
    // $50
    op(Bvc, Relative), op(Eor, DirectIndirectY), extra(Jam, Implied), extra(Sre, DirectIndirectY),
    extra(Nop, DirectX), op(Eor, DirectX), op(Lsr, DirectX), extra(Sre, DirectX),
    op(Cli, Implied), op(Eor, AbsoluteY), extra(Nop, Implied), extra(Sre, AbsoluteY),
    extra(Nop, AbsoluteX), op(Eor, AbsoluteX), op(Lsr, AbsoluteX), extra(Sre, AbsoluteX),
    // $60
    op(Rts, Implied), op(Adc, DirectXIndirect), extra(Jam, Implied), extra(Rra, DirectXIndirect),
    extra(Nop, Direct), op(Adc, Direct), op(Ror, Direct), extra(Rra, Direct),
    op(Pla, Implied), op(Adc, Immediate8), op(Ror, Accumulator), extra(Arr, Immediate8),
    op(Jmp, AbsoluteIndirect), op(Adc, Absolute), op(Ror, Absolute), extra(Rra, Absolute),
    // $70
    op(Bvs, Relative), op(Adc, DirectIndirectY), extra(Jam, Implied), extra(Rra, DirectIndirectY),
    extra(Nop, DirectX), op(Adc, DirectX), op(Ror, DirectX), extra(Rra, DirectX),
    op(Sei, Implied), op(Adc, AbsoluteY), extra(Nop, Implied), extra(Rra, AbsoluteY),
    extra(Nop, AbsoluteX), op(Adc, AbsoluteX), op(Ror, AbsoluteX), extra(Rra, AbsoluteX),
    // $80
    extra(Nop, Immediate8), op(Sta, DirectXIndirect), extra(Nop, Immediate8), extra(Sax, DirectXIndirect),
    op(Sty, Direct), op(Sta, Direct), op(Stx, Direct), extra(Sax, Direct),
    op(Dey, Implied), extra(Nop, Immediate8), op(Txa, Implied), extra(Ane, Immediate8),
    op(Sty, Absolute), op(Sta, Absolute), op(Stx, Absolute), extra(Sax, Absolute),
    // $90
    op(Bcc, Relative), op(Sta, DirectIndirectY), extra(Jam, Implied), extra(Sha, DirectIndirectY),
    op(Sty, DirectX), op(Sta, DirectX), op(Stx, DirectY), extra(Sax, DirectY),
    op(Tya, Implied), op(Sta, AbsoluteY), op(Txs, Implied), extra(Tas, AbsoluteY),
    extra(Shy, AbsoluteX), op(Sta, AbsoluteX), extra(Shx, AbsoluteY), extra(Sha, AbsoluteY),
    // $A0
    op(Ldy, Immediate8), op(Lda, DirectXIndirect), op(Ldx, Immediate8), extra(Lax, DirectXIndirect),
    op(Ldy, Direct), op(Lda, Direct), op(Ldx, Direct), extra(Lax, Direct),
    op(Tay, Implied), op(Lda, Immediate8), op(Tax, Implied), extra(Lxa, Immediate8),
    op(Ldy, Absolute), op(Lda, Absolute), op(Ldx, Absolute), extra(Lax, Absolute),
    // $B0
    op(Bcs, Relative), op(Lda, DirectIndirectY), extra(Jam, Implied), extra(Lax, DirectIndirectY),
    op(Ldy, DirectX), op(Lda, DirectX), op(Ldx, DirectY), extra(Lax, DirectY),
    op(Clv, Implied), op(Lda, AbsoluteY), op(Tsx, Implied), extra(Las, AbsoluteY),
    op(Ldy, AbsoluteX), op(Lda, AbsoluteX), op(Ldx, AbsoluteY), extra(Lax, AbsoluteY),
    // $C0
    op(Cpy, Immediate8), op(Cmp, DirectXIndirect), extra(Nop, Immediate8), extra(Dcp, DirectXIndirect),
    op(Cpy, Direct), op(Cmp, Direct), op(Dec, Direct), extra(Dcp, Direct),
    op(Iny, Implied), op(Cmp, Immediate8), op(Dex, Implied), extra(Sbx, Immediate8),
    op(Cpy, Absolute), op(Cmp, Absolute), op(Dec, Absolute), extra(Dcp, Absolute),
    // $D0
    op(Bne, Relative), op(Cmp, DirectIndirectY), extra(Jam, Implied), extra(Dcp, DirectIndirectY),
    extra(Nop, DirectX), op(Cmp, DirectX), op(Dec, DirectX), extra(Dcp, DirectX),
    op(Cld, Implied), op(Cmp, AbsoluteY), extra(Nop, Implied), extra(Dcp, AbsoluteY),
    extra(Nop, AbsoluteX), op(Cmp, AbsoluteX), op(Dec, AbsoluteX), extra(Dcp, AbsoluteX),
    // $E0
    op(Cpx, Immediate8), op(Sbc, DirectXIndirect), extra(Nop, Immediate8), extra(Isc, DirectXIndirect),
    op(Cpx, Direct), op(Sbc, Direct), op(Inc, Direct), extra(Isc, Direct),
    op(Inx, Implied), op(Sbc, Immediate8), op(Nop, Implied), extra(Sbc, Immediate8),
    op(Cpx, Absolute), op(Sbc, Absolute), op(Inc, Absolute), extra(Isc, Absolute),
    // $F0
    op(Beq, Relative), op(Sbc, DirectIndirectY), extra(Jam, Implied), extra(Isc, DirectIndirectY),
    extra(Nop, DirectX), op(Sbc, DirectX), op(Inc, DirectX), extra(Isc, DirectX),
    op(Sed, Implied), op(Sbc, AbsoluteY), extra(Nop, Implied), extra(Isc, AbsoluteY),
    extra(Nop, AbsoluteX), op(Sbc, AbsoluteX), op(Inc, AbsoluteX), extra(Isc, AbsoluteX),
];
