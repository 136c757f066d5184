; Adds $11 to a total, and counts in $13 how often the total passes $12. For either CPU.
    LDA #37
    STA $11
    LDA #101
    STA $12
Loop:
    LDA $10
    CLC
    ADC $11
    CMP $12
    BCC Keep
    SBC $12
    INC $13
Keep:
    STA $10
    JMP Loop
