; Scrambles two tables for ever, with many operations and addressing modes and with branches that
; depend on the data.
    LDA #$00
    STA $20
    LDA #$04
    STA $21
    LDX #$A7
    STX $10
Outer:
    LDY #$3F
Inner:
    JSR Random
    STA ($20),Y
    AND #$1F
    TAX
    LDA $0500,X
    CLC
    ADC ($20),Y
    STA $0500,X
    BIT $10
    BVC Lower
    EOR $0400,Y
    ROR A
    STA $40,X
    INC $0520,X
    JMP Joined
Lower:
    SEC
    SBC $40,X
    ORA $13
    LSR $40,X
    DEC $0540
Joined:
    PHA
    TYA
    PHA
    LDX #$00
    CMP ($20,X)
    BCS Larger
    ROL $13
    INX
Larger:
    STX $14
    PLA
    TAY
    PLA
    STA $0600,Y
    CPY $14
    PHP
    LDX $0600
    DEX
    TXA
    PLP
    STY $15
    DEY
    BPL Inner
    INC $12
    JMP Outer

Random:
    LDA $10
    ASL A
    BCC NoTap
    EOR #$1D
NoTap:
    STA $10
    RTS
