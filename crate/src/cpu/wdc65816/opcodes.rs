//! The 65816's opcode table, which execution, the assembler and the disassembler share.

use crate::cpu::opcode::{Mnemonic::*, Mode::*, Opcode, op};

#[rustfmt::skip]
pub const OPCODES: [Opcode; 256] = [
    // $00
    op(Brk, Immediate8), op(Ora, DirectXIndirect), op(Cop, Immediate8), op(Ora, Stack),
    op(Tsb, Direct), op(Ora, Direct), op(Asl, Direct), op(Ora, DirectIndirectLong),
    op(Php, Implied), op(Ora, ImmediateM), op(Asl, Accumulator), op(Phd, Implied),
    op(Tsb, Absolute), op(Ora, Absolute), op(Asl, Absolute), op(Ora, Long),
    // $10
    op(Bpl, Relative), op(Ora, DirectIndirectY), op(Ora, DirectIndirect), op(Ora, StackIndirectY),
    op(Trb, Direct), op(Ora, DirectX), op(Asl, DirectX), op(Ora, DirectIndirectLongY),
    op(Clc, Implied), op(Ora, AbsoluteY), op(Inc, Accumulator), op(Tcs, Implied),
    op(Trb, Absolute), op(Ora, AbsoluteX), op(Asl, AbsoluteX), op(Ora, LongX),
    // $20
    op(Jsr, Absolute), op(And, DirectXIndirect), op(Jsl, Long), op(And, Stack),
    op(Bit, Direct), op(And, Direct), op(Rol, Direct), op(And, DirectIndirectLong),
    op(Plp, Implied), op(And, ImmediateM), op(Rol, Accumulator), op(Pld, Implied),
    op(Bit, Absolute), op(And, Absolute), op(Rol, Absolute), op(And, Long),
    // $30
    op(Bmi, Relative), op(And, DirectIndirectY), op(And, DirectIndirect), op(And, StackIndirectY),
    op(Bit, DirectX), op(And, DirectX), op(Rol, DirectX), op(And, DirectIndirectLongY),
    op(Sec, Implied), op(And, AbsoluteY), op(Dec, Accumulator), op(Tsc, Implied),
    op(Bit, AbsoluteX), op(And, AbsoluteX), op(Rol, AbsoluteX), op(And, LongX),
    // $40
    op(Rti, Implied), op(Eor, DirectXIndirect), op(Wdm, Immediate8), op(Eor, Stack),
    op(Mvp, BlockMove), op(Eor, Direct), op(Lsr, Direct), op(Eor, DirectIndirectLong),
    op(Pha, Implied), op(Eor, ImmediateM), op(Lsr, Accumulator), op(Phk, Implied),
    op(Jmp, Absolute), op(Eor, Absolute), op(Lsr, Absolute), op(Eor, Long),
    // $50
    op(Bvc, Relative), op(Eor, DirectIndirectY), op(Eor, DirectIndirect), op(Eor, StackIndirectY),
    op(Mvn, BlockMove), op(Eor, DirectX), op(Lsr, DirectX), op(Eor, DirectIndirectLongY),
    op(Cli, Implied), op(Eor, AbsoluteY), op(Phy, Implied), op(Tcd, Implied),
    op(Jml, Long), op(Eor, AbsoluteX), op(Lsr, AbsoluteX), op(Eor, LongX),
    // $60
    op(Rts, Implied), op(Adc, DirectXIndirect), op(Per, RelativeLong), op(Adc, Stack),
    op(Stz, Direct), op(Adc, Direct), op(Ror, Direct), op(Adc, DirectIndirectLong),
    op(Pla, Implied), op(Adc, ImmediateM), op(Ror, Accumulator), op(Rtl, Implied),
    op(Jmp, AbsoluteIndirect), op(Adc, Absolute), op(Ror, Absolute), op(Adc, Long),
    // $70
    op(Bvs, Relative), op(Adc, DirectIndirectY), op(Adc, DirectIndirect), op(Adc, StackIndirectY),
    op(Stz, DirectX), op(Adc, DirectX), op(Ror, DirectX), op(Adc, DirectIndirectLongY),
    op(Sei, Implied), op(Adc, AbsoluteY), op(Ply, Implied), op(Tdc, Implied),
    op(Jmp, AbsoluteXIndirect), op(Adc, AbsoluteX), op(Ror, AbsoluteX), op(Adc, LongX),
    // $80
    op(Bra, Relative), op(Sta, DirectXIndirect), op(Brl, RelativeLong), op(Sta, Stack),
    op(Sty, Direct), op(Sta, Direct), op(Stx, Direct), op(Sta, DirectIndirectLong),
    op(Dey, Implied), op(Bit, ImmediateM), op(Txa, Implied), op(Phb, Implied),
    op(Sty, Absolute), op(Sta, Absolute), op(Stx, Absolute), op(Sta, Long),
    // $90
    op(Bcc, Relative), op(Sta, DirectIndirectY), op(Sta, DirectIndirect), op(Sta, StackIndirectY),
    op(Sty, DirectX), op(Sta, DirectX), op(Stx, DirectY), op(Sta, DirectIndirectLongY),
    op(Tya, Implied), op(Sta, AbsoluteY), op(Txs, Implied), op(Txy, Implied),
    op(Stz, Absolute), op(Sta, AbsoluteX), op(Stz, AbsoluteX), op(Sta, LongX),
    // $A0
    op(Ldy, ImmediateX), op(Lda, DirectXIndirect), op(Ldx, ImmediateX), op(Lda, Stack),
    op(Ldy, Direct), op(Lda, Direct), op(Ldx, Direct), op(Lda, DirectIndirectLong),
    op(Tay, Implied), op(Lda, ImmediateM), op(Tax, Implied), op(Plb, Implied),
    op(Ldy, Absolute), op(Lda, Absolute), op(Ldx, Absolute), op(Lda, Long),
    // $B0
    op(Bcs, Relative), op(Lda, DirectIndirectY), op(Lda, DirectIndirect), op(Lda, StackIndirectY),
    op(Ldy, DirectX), op(Lda, DirectX), op(Ldx, DirectY), op(Lda, DirectIndirectLongY),
    op(Clv, Implied), op(Lda, AbsoluteY), op(Tsx, Implied), op(Tyx, Implied),
    op(Ldy, AbsoluteX), op(Lda, AbsoluteX), op(Ldx, AbsoluteY), op(Lda, LongX),
    // $C0
    op(Cpy, ImmediateX), op(Cmp, DirectXIndirect), op(Rep, Immediate8), op(Cmp, Stack),
    op(Cpy, Direct), op(Cmp, Direct), op(Dec, Direct), op(Cmp, DirectIndirectLong),
    op(Iny, Implied), op(Cmp, ImmediateM), op(Dex, Implied), op(Wai, Implied),
    op(Cpy, Absolute), op(Cmp, Absolute), op(Dec, Absolute), op(Cmp, Long),
    // $D0
    op(Bne, Relative), op(Cmp, DirectIndirectY), op(Cmp, DirectIndirect), op(Cmp, StackIndirectY),
    op(Pei, DirectIndirect), op(Cmp, DirectX), op(Dec, DirectX), op(Cmp, DirectIndirectLongY),
    op(Cld, Implied), op(Cmp, AbsoluteY), op(Phx, Implied), op(Stp, Implied),
    op(Jml, AbsoluteIndirectLong), op(Cmp, AbsoluteX), op(Dec, AbsoluteX), op(Cmp, LongX),
    // $E0
    op(Cpx, ImmediateX), op(Sbc, DirectXIndirect), op(Sep, Immediate8), op(Sbc, Stack),
    op(Cpx, Direct), op(Sbc, Direct), op(Inc, Direct), op(Sbc, DirectIndirectLong),
    op(Inx, Implied), op(Sbc, ImmediateM), op(Nop, Implied), op(Xba, Implied),
    op(Cpx, Absolute), op(Sbc, Absolute), op(Inc, Absolute), op(Sbc, Long),
    // $F0
    op(Beq, Relative), op(Sbc, DirectIndirectY), op(Sbc, DirectIndirect), op(Sbc, StackIndirectY),
    op(Pea, Absolute), op(Sbc, DirectX), op(Inc, DirectX), op(Sbc, DirectIndirectLongY),
    op(Sed, Implied), op(Sbc, AbsoluteY), op(Plx, Implied), op(Xce, Implied),
    op(Jsr, AbsoluteXIndirect), op(Sbc, AbsoluteX), op(Inc, AbsoluteX), op(Sbc, LongX),
];
