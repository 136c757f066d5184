; ----------------------------------------------------------------------------
; Sub-rules written for one kind of sprite. Most never finish, and use the
; phase as a state of their own.
org $9000

; Speed = the triangle wave of period A at time ScratchA or ScratchB, doubled
; Y times.
TriangleOfA:
        STA Period
        LDA ScratchA,x
        JMP Triangle
TriangleOfB:
        STA Period
        LDA ScratchB,x
        JMP Triangle

; Counts ScratchB up, and turns between up and down when its bits A are all 0.
Bob:
        INC ScratchB,x
        AND ScratchB,x
        BNE .done
        JMP FlipY
.done:
        RTS

SetScratch:
        STA ScratchA,x
        TYA
        STA ScratchB,x
        RTS

; $12: speed across (two bytes), mode.
Wave:
        JSR Start
        BCS .move
        JSR ReadSpeedX
        JSR Operand
        STA Mode,x
        LDA #!Down
        JSR SetFlag
.move:
        JSR UseSpeedX
        JSR BounceX
        LDY Mode,x
        LDA WavePeriods,y
        PHA
        LDA WaveShifts,y
        TAY
        PLA
        JSR TriangleOfB
        JSR MoveY
        INC ScratchB,x
        LDA Period              ; it turns after two slopes
        ASL A
        SEC
        SBC #$01
        AND ScratchB,x
        BEQ .turn
        JMP CountDown
.turn:
        JMP FlipY               ; this frame does not count

WavePeriods:
        db 32, 16, 8, 4
WaveShifts:
        db 3, 5, 5, 7

; $02: drops, then bounces until Mode has counted 256 frames.
Coin:
        JSR Start
        BCS .age
        LDA #$00
        STA Phase,x
        STA Mode,x
        LDA #!Down|!Started
        STA Flags,x
.age:
        INC Mode,x
        BNE .move
        JMP Remove
.move:
        LDA Phase,x
        BNE .bounce
        LDY #$04
        JSR UsePixels
        JSR MoveY
        BCS .landed
        RTS
.landed:
        INC Phase,x
        LDA #32
        STA ScratchB,x
        JMP HeadUp
.bounce:
        LDA #32
        LDY #4
        JSR TriangleOfB
        JSR MoveY
        LDA #31
        JMP Bob

; $16: climbs a ladder, or walks once a weapon has set the phase's top bit.
Climber:
        JSR Start
        BCS .move
        LDA #$00
        TAY
        JSR SetScratch
.move:
        LDA Phase,x
        BMI .walk
        LDY Flags,x
        LDA #$FF                ; look just above its head
        CPY #!Down
        BCC .look
        LDA #32                 ; or just below its feet
.look:
        CLC
        ADC SpriteY,x
        TAY
        LDA SpriteX,x
        JSR FindCell
        JSR BlockKind
        CMP #$02
        BEQ .whim
        JSR FlipY
.whim:
        LDA FrameCounter
        CMP #23
        BEQ .turn
        CMP #117
        BNE .climb
.turn:
        JSR FlipY
.climb:
        LDA FrameCounter        ; the pace doubles every four frames
        LSR A
        LSR A
        AND #$03
        TAY
        LDA ClimbSpeeds,y
        CPY #$03
        LDY #$00
        BCC .step
        INY                     ; the last is a whole pixel
.step:
        JSR UseSpeed
        JMP StepY
.walk:
        JSR Gravity
        BCC .supported
        RTS
.supported:
        LDA FrameCounter
        CMP #38
        BEQ .about
        CMP #72
        BEQ .about
        CMP #147
        BNE .stride
.about:
        JSR FlipX
.stride:
        LDY #$01
        JSR UsePixels
        JMP MoveX

ClimbSpeeds:
        db 32, 64, 128, 0

; $17 and $19: one wave across and another up and down, out of step.
Bihoruda:
        JSR Start
        BCS .move
        LDA #0
        LDY #64
        JSR SetScratch
.move:
        LDA #64
        LDY #3
        JSR TriangleOfA
        JSR BounceX
        LDA #64
        LDY #3
        JSR TriangleOfB
        JSR BounceY
        JMP Yuinaru_count

Yuinaru:
        JSR Start
        BCS .move
        LDA #0
        LDY #128
        JSR SetScratch
.move:
        LDA #128
        LDY #3
        JSR TriangleOfA
        JSR FlyX
        LDA #64
        LDY #3
        JSR TriangleOfB
        JSR FlyY
.count:
        INC ScratchA,x
        INC ScratchB,x
        RTS

; $18: bobs along for 60 frames, then chases the player.
Lilith:
        JSR Start
        BCS .move
        LDA #$00
        STA Phase,x
        TAY
        JSR SetScratch
        LDA #60
        STA Mode,x
        LDA #!Down
        JSR SetFlag
        JSR RandomX
.move:
        LDA Phase,x
        BNE .chase
        LDY #$01
        JSR UsePixels
        JSR MoveX
        LDA #8
        LDY #5
        JSR TriangleOfB
        JSR StepY
        LDA #15
        JSR Bob
        DEC Mode,x
        BEQ .notice
        RTS
.notice:
        INC Phase,x
        LDA #$00
        TAY
        JSR SetScratch
        JSR FaceX
        JMP FaceY
.chase:
        LDA #32
        LDY #4
        JSR TriangleOfA
        JSR FlyX
        INC ScratchA,x
        LDA ScratchA,x
        AND #63
        BNE .height
        JSR FaceX
.height:
        INC ScratchB,x
        LDA ScratchB,x
        CMP #39
        BEQ .fly                ; as in the game, the wrong way round for a timer
        LDA #$00
        STA ScratchB,x
        JSR FaceY
.fly:
        LDY #$01
        JSR UsePixels
        JMP FlyY

; $20: rises, dives at the player, hovers.
Bees:
        JSR Start
        BCS .move
        LDA #$00
        STA Phase,x
.move:
        LDY Phase,x
        BEQ .rise
        DEY
        BNE .hover
        LDA ScratchB,x          ; the dive's speed
        BEQ .level
        JSR DistanceY
        CMP #8
        BCC .level
        LDY #$01
        JSR UsePixels
        JSR FlyX
        LDA ScratchB,x
        STA Speed
        LDA #$00
        STA Speed+1
        LDY #2
        JSR Triangle_double
        JSR FlyY
        LDA ScratchB,x
        SEC
        SBC #4
        BCS .slower
        LDA #$00
.slower:
        STA ScratchB,x
        RTS
.level:
        INC Phase,x
        LDA #64
        LDY #0
        JMP SetScratch
.rise:
        LDY #$04
        JSR UsePixels
        JSR FlyY
        LDA SpriteY,x
        CMP #32
        BCS .done
        INC Phase,x
        LDA #$FF
        TAY
        JSR SetScratch
        JSR FaceX
        JMP FaceY
.hover:
        JSR FaceX
        LDA #192
        LDY #0
        JSR UseSpeed
        JSR FlyX
        LDA #16
        LDY #4
        JSR TriangleOfB
        JSR FlyY
        LDA #15
        JSR Bob
        LDA ScratchB,x
        AND #127
        BNE .done
        STA Phase,x
        JMP HeadUp
.done:
        RTS

; $21: bobs, while drifting to the player's height.
Naga:
        JSR Start
        BCS .move
        LDA #$00
        STA ScratchB,x
        STA Phase,x
.move:
        JSR FaceX
        LDA #16
        LDY #5
        JSR TriangleOfB
        JSR MoveY
        LDA #31
        JSR Bob
        JSR DistanceY
        CMP #16
        BCC .done
        LDA Flags,x             ; the bobbing keeps its own direction
        PHA
        JSR FaceY
        LDA #192
        LDY #0
        JSR UseSpeed
        JSR MoveY
        PLA
        STA Flags,x
.done:
        RTS

; $22: speeds up, dashes, slows down.
Yareeka:
        JSR Start
        BCS .move
        LDA #$00
        STA ScratchA,x
        STA Phase,x
.move:
        LDA Phase,x
        CMP #$01
        BNE .ramp
        LDY #$02
        JSR UsePixels
        JSR BounceX
        DEC ScratchA,x
        BEQ .next
        RTS
.ramp:
        LDA #64
        LDY #3
        JSR TriangleOfA
        JSR BounceX
        INC ScratchA,x
        LDA ScratchA,x
        LDY Phase,x
        CPY #$02
        BEQ .slowing
        CMP #64
        BCC .done
.next:
        INC Phase,x
        LDA #64
        STA ScratchA,x
        RTS
.slowing:
        CMP #128
        BCC .done
        LDA #$00
        STA Phase,x
        STA ScratchA,x
.done:
        RTS

; $3F: steady across, and up or down in surges.
Buzz:
        JSR Start
        BCS .move
        LDA #$00
        STA ScratchA,x
        STA Phase,x
.move:
        LDY #$02
        JSR UsePixels
        JSR BounceX
        LDA ScratchA,x
        LSR A
        LSR A
        AND #$0E                ; a new entry every eight frames
        TAY
        LDA BuzzSpeeds,y
        STA Speed
        LDA BuzzSpeeds+1,y
        STA Speed+1
        JSR BounceY
        INC ScratchA,x
        RTS

BuzzSpeeds:
        dw 512, 256, 128, 64, 0, 64, 128, 256
