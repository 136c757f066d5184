; ----------------------------------------------------------------------------
; Sub-rule $06: monster $12, which no room uses. Its base stays put, and three
; more parts are stacked on it.
SetUpParts:
        LDA #$00
        STA Size,x              ; each part is 16 by 16
        STA ScratchA,x
        STA ScratchB,x
        STA Phase,x
        LDA SpriteX,x
        STA PartX
        STA PartX+1
        STA PartX+2
        LDA SpriteY,x
        SEC                     ; only once, so a borrow spills into the next part
        SBC #$10
        STA PartY
        SBC #$10
        STA PartY+1
        SBC #$10
        STA PartY+2
        RTS

; ScratchA is a timer. ScratchB is set if the player was near after a swing.
MoveParts:
        LDA ScratchB,x
        BEQ Sway
        LDA Phase,x
        CMP #$03
        BEQ Strike

; Four swings of 64 frames: out to the right, back, out to the left, back.
Sway:
        LDA Phase,x
        AND #$03
        STA Phase,x
        TAY
        LDA SwingSteps,y
        STA Temp
        LDA ScratchA,x
        LSR A
        LSR A
        LSR A
        AND #$07                ; which eighth of the swing
        BIT Temp
        BPL .chosen
        EOR #$07                ; leftwards, the turns come in reverse
.chosen:
        TAY
        LDA SwingParts,y
        TAY
        LDA PartX,y             ; with Y = $FF this is $0478: the game's bug
        CLC
        ADC Temp
        STA PartX,y
        INC ScratchA,x
        LDA ScratchA,x
        CMP #$40
        BCC .done
        INC Phase,x
        LDA SpriteX,x
        SEC
        SBC PlayerX
        JSR Absolute
        CMP #$40
        LDA #$00
        BCC .near
        STA ScratchB,x
        STA ScratchA,x
.done:
        RTS
.near:
        STA Mode,x
        LDA #$01
        STA ScratchB,x
        LDA #$08
        STA ScratchA,x
        RTS

; The head darts out, rests, comes back and rests. Nothing ever ends this.
Strike:
        LDA Mode,x
        AND #$03
        TAY
        LDA PartX+2
        SEC
        SBC StrikeSteps,y
        STA PartX+2
        LDA PartY+2
        CLC
        ADC StrikeSteps,y
        STA PartY+2
        DEC ScratchA,x
        BNE .done
        INC Mode,x
        LDA StrikeTimes,y
        STA ScratchA,x
.done:
        RTS

SwingSteps:
        db $01, $FF, $FF, $01
; Higher parts get more turns, so they swing 8, 16 and 24 pixels. $FF is none.
SwingParts:
        db $FF, $00, $01, $02, $01, $02, $02, $FF
StrikeSteps:
        db $01, $00, $FF, $00
; How long the following stage lasts.
StrikeTimes:
        db 60, 8, 60, 8

