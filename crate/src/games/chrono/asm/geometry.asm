; The direction from (SourceX, SourceY) to (TargetX, TargetY), in A and Angle.
; A table holds one quadrant's angles, and mirroring gives the other three.
Aim:
    lda.b TargetX
    sec
    sbc.b SourceX
    jsr Magnitude
    lsr a                     ; the column is the distance across, over 8
    lsr a
    lsr a
    sta.b Scratch
    stz.b Scratch+1
    lda.b TargetY
    sec
    sbc.b SourceY
    jsr Magnitude
    and.b #$F8                ; the row is the distance down, over 8...
    rep #$20
    asl a                     ; ...and a row has 32 entries
    asl a
    ora.b Scratch
    tax
    tdc
    sep #$20
    lda.l AngleTable,x        ; $00 to $40: right for a target right and below
    sta.b Angle

    lda.b SourceX
    cmp.b TargetX
    bcc .vertical
    lda.b #$80                ; not to the right: mirror left and right
    sec
    sbc.b Angle
    sta.b Angle
.vertical:
    lda.b SourceY
    cmp.b TargetY
    bcc .done
    lda.b #0                  ; not below: mirror up and down
    sec
    sbc.b Angle
    sta.b Angle
.done:
    lda.b Angle
    rts

; After a subtraction, drops the sign of A. A clear carry means it was negative.
Magnitude:
    bcs .done
    eor.b #$FF
    inc a
.done:
    rts

; A step of length A in enemy X's direction, in StepX and StepY.
Offset:
    sta.b Scale
    lda.w Direction,x
    jsr Along
    sta.b StepY
    lda.w Direction,x
    clc
    adc.b #$40                ; the cosine is the sine a quarter turn later
    jsr Along
    sta.b StepX
    rts

; Scale times the sine of the direction in A, as a signed byte in A.
Along:
    phx
    sta.b Scratch
    rep #$20
    asl a                     ; the table has four entries for each direction
    asl a
    tax
    sep #$20
    lda.l SineTable,x         ; in 256ths, but at most 255: never quite 1
    sta.l FactorA
    lda.b Scale
    sta.l FactorB             ; the multiplier now needs 8 cycles
    asl.b Scratch             ; carry set for $80 and up: a negative sine
    rep #$20
    lda.l Product
    bcc .positive
    eor.w #$FFFF
    inc a
.positive:
    xba                       ; keeping the high byte divides by 256 and rounds
    and.w #$00FF              ; down: 7.97 becomes 7, but -7.97 becomes -8
    sep #$20
    plx
    rts

; Are the probes of slots X and Y near enough? TooFar is 0 if so, else $FF.
; Comparing squares saves a square root.
Within32:
    pea.w 32*32
    bra Within
Within64:
    pea.w 64*64
    bra Within
Within4:
    pea.w 4*4
Within:
    jsr Measure
    rep #$20
    pla
    cmp.b DistanceSquared     ; the limit itself counts as within
    tdc
    sep #$20
    sbc.b #0                  ; $FF if the comparison borrowed
    sta.w TooFar
    rts

; DistanceSquared between the probes of slots X and Y.
Measure:
    stz.b DistanceSquared
    stz.b DistanceSquared+1
    lda.w ProbeX,x
    sec
    sbc.w ProbeX,y
    jsr AddSquare
    lda.w ProbeY,x
    sec
    sbc.w ProbeY,y
AddSquare:
    jsr Magnitude
    sta.l FactorA
    sta.l FactorB
    rep #$21                  ; 16-bit A, and a clear carry
    lda.b DistanceSquared
    adc.l Product             ; this can wrap, making far points seem near
    sta.b DistanceSquared
    tdc
    sep #$20
    rts

