; ----------------------------------------------------------------------------
; The eight actions of rule $02. Seven of them only change a flag.
RunAction:
        LDA (RulePointer),y
        ASL A
        TAY
        LDA Actions+1,y
        PHA
        LDA Actions,y
        PHA
        RTS

Actions:
        dw FaceX-1              ; 0
        dw FlipX-1              ; 1
        dw FaceY-1              ; 2
        dw FlipY-1              ; 3
        dw RandomX-1            ; 4
        dw RandomY-1            ; 5
        dw HeadUp-1             ; 6
        dw Cast-1               ; 7

FaceX:
        LDA PlayerX
        CMP SpriteX,x           ; the carry is set if the player is to the right
        BEQ Unchanged
        LDA #!Right
        JMP CarryToFlag

FaceY:
        LDA PlayerY
        CMP SpriteY,x
        BEQ Unchanged
        LDA #!Down
        JMP CarryToFlag

RandomX:
        JSR CoinToss
        LDA #!Right
        JMP CarryToFlag

RandomY:
        JSR CoinToss
        LDA #!Down

; These three take the flag's bit in A.
CarryToFlag:
        BCC ClearFlag
SetFlag:
        ORA Flags,x
        STA Flags,x
Unchanged:
        RTS

HeadUp:
        LDA #!Down
ClearFlag:
        EOR #$FF
        AND Flags,x
        STA Flags,x
        RTS

FlipX:
        LDA #!Right
        BNE FlipFlag            ; always
FlipY:
        LDA #!Down
FlipFlag:
        EOR Flags,x
        STA Flags,x
        RTS

; The carry = the top bit of the next random byte. The A button is the top bit
; of Buttons, so holding it reverses every choice.
CoinToss:
        LDY RandomIndex
        INC RandomIndex
        LDA RandomTable,y
        EOR Buttons
        ASL A
        RTS

; A shot is a sprite like any other, with a script of its own.
Cast:
        LDY #$07
.search:
        LDA Entity,y
        CMP #$FF
        BEQ .found
        DEY
        BPL .search
        RTS                     ; all eight slots are taken
.found:
        LDA #$54
        STA Entity,y
        LDA SpriteX,x
        STA.w SpriteX,y
        LDA SpriteY,x
        CLC
        ADC #$08
        STA.w SpriteY,y
        LDA Flags,x
        AND #!Right             ; it flies the way that the caster faces
        STA Flags,y
        LDA #$00
        STA Size,y
        STA Phase,y
        LDA #$FF                ; "finished", so that its first rule need not wait
        STA SubRule,y
        LDA ShotScript
        STA PointerLow,y
        LDA ShotScript+1
        STA PointerHigh,y
        RTS

