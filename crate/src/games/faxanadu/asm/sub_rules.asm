; ----------------------------------------------------------------------------
; The sub-rule runs once on every frame, whatever its finished bit says.
RunSubRule:
        LDA SubRule,x
        AND #$7F
        CMP #$42
        BCS Idle                ; ids past the table do nothing
        ASL A
        TAY
        LDA SubRules+1,y
        PHA
        LDA SubRules,y
        PHA
Idle:
        RTS

; Only the game has the Missing ones. Put a routine of your own in such a place,
; and a script can use it.
SubRules:
        dw Walk-1, Pause-1, Coin-1, Missing-1               ; $00
        dw Patrol-1, Idle-1, MoveParts-1, Missing-1         ; $04
        dw Missing-1, Hop-1, Missing-1, Idle-1              ; $08
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $0C
        dw Missing-1, Fly-1, Wave-1, RiseAndSink-1          ; $10
        dw Float-1, Stand-1, Climber-1, Bihoruda-1          ; $14
        dw Lilith-1, Yuinaru-1, Missing-1, Shot-1           ; $18
        dw Shot-1, Missing-1, Finish-1, Missing-1           ; $1C
        dw Bees-1, Naga-1, Yareeka-1, Missing-1             ; $20
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $24
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $28
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $2C
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $30
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $34
        dw Missing-1, Missing-1, Missing-1, Missing-1       ; $38
        dw Missing-1, Missing-1, Missing-1, Buzz-1          ; $3C
        dw Missing-1, Missing-1                             ; $40

Missing:
        JMP Missing             ; never returns, so the run stops with a message

; Sets the started flag. The carry tells whether it was set already.
Start:
        LDA Flags,x
        ASL A
        ASL A                   ; bit 6 falls into the carry
        LDA #!Started
        JMP SetFlag

; A = the next operand, and the pointer moves past it.
Operand:
        LDY #$00
        LDA (RulePointer),y
        PHA
        LDA #$01
        JSR Advance
        PLA
        RTS

; $15: how most sprites stand still.
Stand:
        JSR Gravity

; $01: not even gravity.
Pause:
        JSR Start

; Takes a frame off the duration. One of 0 never runs out.
CountDown:
        LDA Duration,x
        BEQ .done
        DEC Duration,x
        BEQ Finish
.done:
        RTS

; $1E, and how every sub-rule ends. The waiting rule will now go ahead.
Finish:
        LDA SubRule,x
        ORA #$80
        STA SubRule,x
        LDA #!Started
        JMP ClearFlag

; $09: speed across (two bytes), mode.
; ScratchB counts along a triangle wave, which is the vertical speed: it
; shrinks to 0 on the way up, then grows on the way down.
Hop:
        JSR Start
        BCS .move
        JSR ReadSpeedX
        JSR Operand
        STA Mode,x
        TAY
        LDA HopPeriods,y        ; start at the crest, at full speed
        STA ScratchB,x
        LDA #$00                ; only landing ends a hop
        STA Duration,x
        JSR HeadUp
.move:
        JSR UseSpeedX
        JSR MoveX
        LDY Mode,x
        LDA HopPeriods,y
        STA Period
        LDA HopShifts,y
        TAY
        LDA ScratchB,x
        JSR Triangle
        JSR MoveY
        BCC .inTheAir
        LDA Flags,x             ; blocked: by the floor, or by a ceiling?
        BMI Finish              ; Down is the top bit
.inTheAir:
        INC ScratchB,x
        LDA Period
        SEC
        SBC #$01
        AND ScratchB,x          ; 0 at the end of each slope of the wave
        BNE .done
        LDA Flags,x
        BMI .falling
        JMP FlipY               ; the top of the jump
.falling:
        LDA Period
        ASL A
        ADC Period              ; three periods: the wave's next crest
        STA Temp
        LDA ScratchB,x
        CMP Temp
        BCC .done
        DEC ScratchB,x          ; a long fall stays at full speed
.done:
        RTS

; Speed = a triangle wave at time A, doubled Y times. Period is the length of
; one slope: the wave counts up from 0 to Period-1, then down again.
Triangle:
        STA Speed
        AND Period              ; odd slopes run downhill
        BEQ .uphill
        LDA #$FF
.uphill:
        EOR Speed
        DEC Period              ; now a mask for the place within the slope
        AND Period
        INC Period
        STA Speed
        LDA #$00
        STA Speed+1
.double:
        ASL Speed
        ROL Speed+1
        DEY
        BNE .double
        RTS

; By mode. A period is the frames to the top; each shift doubles the height.
HopPeriods:
        db 64, 32, 16, 8, 16
HopShifts:
        db 4, 5, 6, 7, 7

; $14 and $00: speed (two bytes). They differ only in the floating flag.
Float:
        JSR Start
        BCS Walk_move
        LDA #!Floating
        JSR SetFlag
        JMP Walk_read
Walk:
        JSR Start
        BCS .move
        LDA #!Floating
        JSR ClearFlag
.read:
        JSR ReadWalkSpeed
.move:
        JSR Gravity
        JSR UseWalkSpeed
        JSR MoveX
        JMP CountDown

; $04: speed (two bytes). Starting to fall turns it round, at a ledge.
Patrol:
        JSR Start
        BCS .move
        JSR ReadWalkSpeed
.move:
        JSR Gravity
        BCC .supported
        JMP FlipX
.supported:
        JSR UseWalkSpeed
        JSR BounceX
        JMP CountDown

; $11: speed across, speed up or down. Blocks mean nothing to it.
Fly:
        JSR Start
        BCS .move
        JSR ReadSpeedX
        JSR ReadSpeedY
.move:
        JSR UseSpeedX
        JSR FlyX
        JSR UseSpeedY
        JSR FlyY
        JMP CountDown

; $13: speed up or down.
RiseAndSink:
        JSR Start
        BCS .move
        JSR ReadSpeedY
.move:
        JSR UseSpeedY
        JSR BounceY
        JMP CountDown

; $1B and $1C: two pixels a frame, to the edge of the screen.
Shot:
        JSR Start
        LDY #$02
        JSR UsePixels
        JSR FlyX
        BCC .flying
        JMP Remove
.flying:
        RTS

; A speed is two operands: the fraction, then whole pixels.
ReadWalkSpeed:
        JSR Operand
        STA ScratchA,x
        JSR Operand
        STA ScratchB,x
        RTS
ReadSpeedX:
        JSR Operand
        STA SpeedXFraction,x
        JSR Operand
        STA SpeedX,x
        RTS
ReadSpeedY:
        JSR Operand
        STA SpeedYFraction,x
        JSR Operand
        STA SpeedY,x
        RTS

UseWalkSpeed:
        LDA ScratchA,x
        LDY ScratchB,x
        JMP UseSpeed
UseSpeedX:
        LDA SpeedXFraction,x
        LDY SpeedX,x
        JMP UseSpeed
UseSpeedY:
        LDA SpeedYFraction,x
        LDY SpeedY,x
        JMP UseSpeed

; Speed = Y whole pixels, and for UseSpeed the fraction A as well.
UsePixels:
        LDA #$00
UseSpeed:
        STA Speed
        STY Speed+1
        RTS

