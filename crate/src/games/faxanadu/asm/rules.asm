org $A66B

; ----------------------------------------------------------------------------
; One frame of one sprite. X and CurrentSlot both hold its slot.
Tick:
        LDA Hourglass           ; below $80, the hourglass item is running
        BPL .frozen
        LDA PointerLow,x        ; only a zero-page pointer can be read through
        STA RulePointer
        LDA PointerHigh,x
        STA RulePointer+1
        JSR NextRule            ; comes back when a rule stops
        JSR RunSubRule
        LDX CurrentSlot
        LDA RulePointer         ; keep our place for the next frame
        STA PointerLow,x
        LDA RulePointer+1
        STA PointerHigh,x
.frozen:
        RTS

; The dispatcher. A rule that goes on jumps back here; one that stops does RTS.
NextRule:
        LDY #$00
        LDA (RulePointer),y     ; the rule's first byte says which it is
        CMP #$FF
        BEQ EndMarker
        ASL A                   ; two bytes for each entry of the table
        TAY
        LDA Rules+1,y           ; push the entry as if it were a return address
        PHA
        LDA Rules,y
        PHA
        LDY #$01                ; each rule finds Y at its first operand
        RTS                     ; "return" into the rule

; RTS adds 1 to the address that it pulls, hence the -1.
Rules:
        dw StartSubRule-1       ; $00
        dw JumpKeepingPhase-1   ; $01
        dw DoAction-1           ; $02
        dw TestDistance-1       ; $03
        dw CutShort-1           ; $04
        dw JumpAndRestart-1     ; $05
        dw AddToRam-1           ; $06
        dw SetPhase-1           ; $07

; $FF. The pointer stays here, so the last sub-rule goes on for ever.
EndMarker:
        LDA SubRule,x
        AND #$7F
        STA SubRule,x
        RTS

; Rule $00: id, duration. Any further operands are the sub-rule's to read.
StartSubRule:
        LDA SubRule,x           ; the top bit is the finished bit, so
        BPL Wait                ; "plus" means that the last one still runs
        INC Phase,x
        LDA (RulePointer),y
        STA SubRule,x
        INY
        LDA (RulePointer),y
        STA Duration,x
        LDA #$03
        JSR Advance
        LDA SubRule,x
        CMP #$06                ; only one monster needs more setting up
        BNE Wait
        JMP SetUpParts

; Waiting is just stopping without moving the pointer. The same rule is tried
; again on the next frame.
Wait:
        RTS

; Rule $05: address. It is rule $01, but for the phase.
JumpAndRestart:
        LDA SubRule,x
        BPL Wait
        LDA #$00
        STA Phase,x

; Rule $01: address.
JumpKeepingPhase:
        LDA SubRule,x
        BPL Wait
        JSR GoTo
        JSR Finish
        JMP NextRule

; Rule $02: action.
DoAction:
        LDA SubRule,x
        BPL Wait
        JSR RunAction
        LDA #$02
        JMP GoOn

; Rule $07: phase.
SetPhase:
        LDA SubRule,x
        BPL Wait
        LDA (RulePointer),y
        STA Phase,x
        LDA #$02
        JMP GoOn

; Rule $04. It does not wait, so it can end a sub-rule that has no time limit.
CutShort:
        JSR Finish
        LDA #$01
        JMP GoOn

; Rule $06: address, value. The game's scripts only ever add to SpriteX.
AddToRam:
        LDA (RulePointer),y
        STA Target
        INY
        LDA (RulePointer),y
        STA Target+1
        INY
        LDA (RulePointer),y
        LDY CurrentSlot         ; this sprite's byte of that row
        CLC
        ADC (Target),y
        STA (Target),y
        LDA #$04
        JMP GoOn

; Rule $03: axis, distance, address if near, address if far.
; It tests only while a sub-rule runs. Otherwise it is skipped.
TestDistance:
        LDA SubRule,x
        BPL .test
        LDA #$07
        JMP GoOn
.test:
        LDA (RulePointer),y
        BNE .vertical
        JSR DistanceX
        JMP .compare
.vertical:
        JSR DistanceY
.compare:
        LDY #$02
        CMP (RulePointer),y
        LDY #$03
        BCC GoTo                ; nearer than the distance
        LDY #$05                ; GoTo's RTS stops, so the branch acts next frame

; Moves the pointer to the address that lies Y bytes into the rule.
GoTo:
        LDA (RulePointer),y
        PHA
        INY
        LDA (RulePointer),y
        STA RulePointer+1
        PLA
        STA RulePointer
        RTS

; Steps over A bytes and runs the next rule, in the same frame.
GoOn:
        JSR Advance
        JMP NextRule

; Adds A to the rule pointer.
Advance:
        CLC
        ADC RulePointer
        STA RulePointer
        BCC .done
        INC RulePointer+1
.done:
        RTS

; A = the gap between the player's body and the sprite's, or 0 if they overlap.
DistanceX:
        LDA SpriteX,x
        SEC
        SBC PlayerX
        BCC .playerOnRight
        SBC #$10                ; the player's width
        BCC .touching
        RTS
.playerOnRight:
        JSR Absolute
        LDY Size,x
        SEC
        SBC Widths,y
        BCC .touching
        RTS
.touching:
        LDA #$00
        RTS

; A = the height of the player's top above or below the sprite's.
DistanceY:
        LDA PlayerY
        SEC
        SBC SpriteY,x

; After a subtraction: negates A if it went below 0.
Absolute:
        BCS .done
        EOR #$FF
        ADC #$01
.done:
        RTS

