; Scrambles tables in two banks for ever, in native mode at both widths, with many operations and
; addressing modes and with branches that depend on the data.
    CLC
    XCE
    REP #$30
    LDA #$0400
    STA $20
    STA $24
    LDA #$007F
    STA $26
    LDA #$ACE1
    STA $10
Outer:
    LDY #$003E
Inner:
    JSR Random
    STA ($20),Y
    AND #$001E
    TAX
    LDA $0500,X
    CLC
    ADC [$24],Y
    STA $7F0500,X
    BIT $10
    BVC Lower
    EOR $0400,Y
    ROR A
    STA $40,X
    INC $0500,X
    BRA Joined
Lower:
    SEC
    SBC $40,X
    ORA $7F0502
    LSR $40,X
    DEC $0540
Joined:
    PHA
    PHY
    SEP #$20
    XBA
    CMP ($20)
    BCS Larger
    ROL $13
    TSB $16
    INX
Larger:
    STX $14
    EOR $03,S
    STA $0600,Y
    STZ $17
    REP #$20
    PLY
    PLA
    CPY $14
    LDX $0600
    DEX
    TXA
    STY $18
    DEY
    DEY
    BPL Inner
    INC $1A
    JMP Outer

Random:
    LDA $10
    ASL A
    BCC NoTap
    EOR #$002D
NoTap:
    STA $10
    RTS
