; Builds the box of slot X around its probe.
BuildBox:
    lda.w ProbeX,x
    sec
    sbc.w HalfWidth,x
    bcs .left
    lda.b #0                  ; stop at the screen's left edge
.left:
    sta.w BoxLeft,x
    lda.w ProbeX,x
    clc
    adc.w HalfWidth,x
    bcc .right
    lda.b #$FF                ; and at its right edge
.right:
    sta.w BoxRight,x
    lda.w ProbeY,x
    sec
    sbc.w Height,x
    bcs .top
    lda.b #0                  ; and at the top
.top:
    sta.w BoxTop,x
    lda.w BattleFlags
    and.b #$04
    eor.b #$04
    asl a                     ; 8 below the feet, or 0 with flat boxes
    adc.w ProbeY,x            ; nothing stops this edge: it wraps to the top
    sta.w BoxBottom,x
    rts

; Does the box of Slot touch another? A is 0 if not, $80 for a party member's
; and $81 for an enemy's. Edges are part of a box, so equal edges touch.
BoxesTouch:
    ldy.b Slot
    ldx.w #0
.other:
    cpx.b Slot
    beq .next
    lda.w Present,x
    beq .next
    lda.w Hidden,x
    ora.w NotSolid,x
    bmi .next

    lda.w BoxLeft,y           ; across: whichever box starts first...
    cmp.w BoxLeft,x
    bcc .weAreLeft
    lda.w BoxRight,x          ; ...must reach the start of the other
    cmp.w BoxLeft,y
    bra .across
.weAreLeft:
    lda.w BoxRight,y
    cmp.w BoxLeft,x
.across:
    bcc .next

    lda.w BoxTop,y            ; down: the same again
    cmp.w BoxTop,x
    bcc .weAreAbove
    lda.w BoxBottom,x
    cmp.w BoxTop,y
    bra .down
.weAreAbove:
    lda.w BoxBottom,y
    cmp.w BoxTop,x
.down:
    bcc .next

    cpx.w #3                  ; the carry is set for an enemy's slot
    lda.b #$80
    adc.b #0
    rts
.next:
    inx
    cpx.w #11
    bne .other
    lda.b #0
    rts

; Is any cell under the box of Slot in the way? A is $FF if so, else 0.
HitsTerrain:
    lda.b #$C0                ; walls and obstacles stop us
    sta.b Stoppers
    lda.w Passing
    beq .edges
    lda.b #$40                ; only walls stop a passing move
    sta.b Stoppers
.edges:
    ldy.b Slot
    lda.w BoxTop,y
    and.b #$F0                ; 16 pixels to a cell, and 16 cells to a row
    sta.b Row
    lda.w BoxBottom,y
    and.b #$F0
    sta.b LastRow
    lda.w BoxRight,y
    jsr ToColumn
    sta.b LastColumn
.row:
    lda.w BoxLeft,y
    jsr ToColumn
    sta.b Column
.cell:
    lda.b Row
    ora.b Column
    tax
    lda.w Cells,x
    and.b Stoppers
    bne .hit
    lda.b Column
    inc.b Column
    cmp.b LastColumn
    bcc .cell
    lda.b Row
    cmp.b LastRow
    bcs .clear                ; at once, if the bottom edge has wrapped
    adc.b #$10
    sta.b Row
    bra .row
.clear:
    lda.b #0
    rts
.hit:
    lda.b #$FF
    rts

ToColumn:
    lsr a
    lsr a
    lsr a
    lsr a
    rts
