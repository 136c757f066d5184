; ----------------------------------------------------------------------------
; Moving among blocks. A move steps first, and backs out to the grid if that
; put the sprite inside something. It returns the carry set if it was blocked.
MoveX:
        JSR StepX
        JSR AtWall
        BCS SnapX
        RTS

MoveY:
        JSR StepY
        LDA Flags,x
        ASL A                   ; the carry = Down
        JSR AtBarrier
        BCS SnapY
        RTS

BounceX:
        JSR MoveX
        BCC .clear
        JMP FlipX
.clear:
        RTS

BounceY:
        JSR MoveY
        BCC .clear
        JMP FlipY
.clear:
        RTS

; Flying ignores blocks, and turns round at the edges of the screen.
FlyX:
        JSR StepX
        LDA SpriteX,x
        CMP #$F0
        BCS .turn
        RTS
.turn:
        JSR SnapX
        JMP FlipX

FlyY:
        JSR StepY
        LDA SpriteY,x
        CMP #$E0
        BCS .turn
        RTS
.turn:
        JSR SnapY
        JMP FlipY

SnapX:
        LDA Flags,x
        LSR A                   ; the carry = Right
        LDA SpriteX,x
        JSR Snap
        STA SpriteX,x
        RTS

SnapY:
        LDA Flags,x
        ASL A
        LDA SpriteY,x
        JSR Snap
        STA SpriteY,x
        RTS

; Rounds A down to a block if the carry is set, and otherwise to the next one.
Snap:
        AND #$F0
        BCS .done
        ADC #$10
        SEC
.done:
        RTS

; A position is 16 bits, pixel and fraction, and so is Speed.
StepX:
        LDA Flags,x
        LSR A
        LDA SpriteXFraction,x
        BCC .left
        CLC
        ADC Speed
        STA SpriteXFraction,x
        LDA SpriteX,x
        ADC Speed+1
        STA SpriteX,x
        RTS
.left:
        SEC
        SBC Speed
        STA SpriteXFraction,x
        LDA SpriteX,x
        SBC Speed+1
        STA SpriteX,x
        RTS

StepY:
        LDA Flags,x
        ASL A
        LDA SpriteYFraction,x
        BCC .up
        CLC
        ADC Speed
        STA SpriteYFraction,x
        LDA SpriteY,x
        ADC Speed+1
        STA SpriteY,x
        RTS
.up:
        SEC
        SBC Speed
        STA SpriteYFraction,x
        LDA SpriteY,x
        SBC Speed+1
        STA SpriteY,x
        RTS

; Drops 8 pixels, unless something is under the leading foot. There is no
; acceleration. It returns the carry set if the sprite fell.
Gravity:
        LDA Flags,x
        AND #!Floating
        BNE .supported
        LDY Size,x
        LDA SpriteY,x
        SEC                     ; plus 1: the row just below its feet
        ADC Heights,y
        TAY
        LDA Flags,x
        LSR A
        LDA SpriteX,x
        BCC .foot
        ADC #$0E                ; 15 with the carry, however wide the sprite is
.foot:
        JSR FindCell
        JSR BlockKind
        BEQ .fall               ; a ladder holds it up too
.supported:
        LDA #!Airborne
        JSR ClearFlag
        CLC
        RTS
.fall:
        LDA #!Airborne
        JSR SetFlag
        LDA SpriteY,x
        CLC
        ADC #$08
        STA SpriteY,x
        CMP #$C0
        BCS Remove              ; down a pit
        SEC
        JSR AtBarrier
        BCC .fell
        LDA SpriteY,x
        AND #$F0
        STA SpriteY,x
.fell:
        SEC
        RTS

Remove:
        LDA #$FF
        STA Entity,x
        RTS

; The carry = whether the sprite's leading side is in a wall or off the screen.
AtWall:
        LDY Size,x
        LDA Flags,x
        LSR A
        LDA SpriteX,x
        BCC .left
        CLC
        ADC Widths,y
        BCC .probe
        RTS
.left:
        CMP #$F1
        BCC .probe
        RTS
.probe:
        LDY SpriteY,x
        JSR FindCell
        LDA #$10                ; down the side, a row at a time
        STA Stride
        LDY Size,x
        LDA Heights,y
        LDY SpriteY,x
        JMP TestEdge

; The same for its feet if the carry is set, and otherwise for its head.
AtBarrier:
        LDY Size,x
        LDA SpriteY,x
        BCC .edge
        CLC
        ADC Heights,y
.edge:
        CMP #$F0
        BCC .probe
        RTS
.probe:
        TAY
        LDA SpriteX,x
        JSR FindCell
        LDA #$01                ; along the row
        STA Stride
        LDY Size,x
        LDA Widths,y
        LDY SpriteX,x

; The carry = whether any cell is solid along an edge that starts in Cell.
; A is the edge's length less one, and Y the pixel where it starts.
TestEdge:
        LSR A
        LSR A
        LSR A
        LSR A
        STA Count
        TYA
        AND #$0F
        BEQ .next
        INC Count               ; off the grid, it touches one cell more
.next:
        JSR BlockKind
        CMP #$01
        BEQ .done               ; equal also sets the carry
        LDA Cell
        CLC
        ADC Stride
        STA Cell
        DEC Count
        BPL .next
        CLC
.done:
        RTS

; Cell = the cell under the pixel (A, Y): the row in its top four bits, and
; the column in the others.
FindCell:
        LSR A
        LSR A
        LSR A
        LSR A
        STA Cell
        TYA
        AND #$F0
        ORA Cell
        STA Cell
        RTS

; A = 0 if Cell is open, 1 if it is solid, 2 if it is a ladder.
BlockKind:
        LDY Cell
        LDA BlockMap,y
        LSR A                   ; two blocks share a byte of properties
        TAY
        LDA BlockProperties,y
        BCC .even
        LSR A
        LSR A
        LSR A
        LSR A
.even:
        AND #$0F
        TAY
        LDA BlockKinds,y
        RTS

BlockKinds:
        db 0, 1, 2, 0, 0, 1, 1, 1, 1, 0, 0, 1, 0, 0, 0, 0

; By Size, in pixels less one.
Widths:
        db 15, 15, 31, 31, 31, 63, 47
Heights:
        db 15, 31, 47, 63, 31, 31, 79

