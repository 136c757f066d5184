; ProjectSpeed: from two points and a speed, a velocity.
; Written for Framestep. It uses the game's RAM addresses and gives the game's results.
; Registers are 8 bits wide, and a speed is in sixteenths of a pixel a frame.

!result   = $00     ; the loop's answer, and at the end the y speed
!speed    = $01     ; the speed asked for, and at the end the x speed
!y_speed  = $00
!x_speed  = $01
!dy       = $02     ; target minus source, 16 bits
!target_x = $04
!target_y = $06
!total    = $0B
!smaller  = $0C
!bigger   = $0D
!dx       = $0E
!link_y   = $20
!link_x   = $22
!method   = $80     ; ours alone: 0 the game's loop, 2 tightened, 4 hardware

; ---------------------------------------------------------------------------
; Three ways to work out speed * smaller / bigger.
; Each is timed up to its label that ends in "Done".
; ---------------------------------------------------------------------------

org $06E9C6

; The game's way multiplies and divides at once. Add the smaller distance
; `speed` times, and count how often the total passes the bigger one.
GameLoop:
    LDY !speed          ; rounds to go; 0 wraps round and gives 256
    STZ !result
    STZ !total
.round:
    CLC
    LDA !total
    ADC !smaller        ; a sum above 255 loses 256 here: the overflow
    CMP !bigger
    BCC .keep           ; not there yet: this round takes 22 cycles
    SBC !bigger         ; there: this round takes 29
    INC !result
.keep:
    STA !total
    DEY
    BNE .round
GameLoopDone:           ; the answer is in !result
    RTS

org $06F000

; The same arithmetic with everything kept in registers.
TightLoop:
    LDX !speed          ; X: rounds to go
    LDY #$00            ; Y: the count
    LDA #$00            ; A: the total
    CLC
.round:
    ADC !smaller
    CMP !bigger
    BCC .keep           ; 14 cycles, and the carry is already clear for ADC
    SBC !bigger         ; 20 cycles
    INY
    CLC
.keep:
    DEX
    BNE .round
TightLoopDone:          ; the answer is in Y
    STY !result
    RTS

; The console can multiply and divide by itself: 51 cycles at any speed.
Hardware:
    LDA !speed
    STA $4202
    LDA !smaller
    STA $4203           ; starts the multiplication, which needs 8 cycles
    REP #$20            ; useful work fills that wait
    LDX !bigger
    LDA $4216           ; the 16-bit product...
    STA $4204           ; ...is the dividend
    STX $4206           ; starts the division, which needs 16 cycles
    LDA !smaller        ; ten cycles of padding; with fewer the quotient is half made
    NOP
    NOP
    NOP
    SEP #$20
    LDA $4214
HardwareDone:           ; the answer is in A
    STA !result
    RTS

Methods:
    dw GameLoop, TightLoop, Hardware

; ---------------------------------------------------------------------------
; The whole routine. In: A = speed, X = the source's slot. X and Y are kept.
; ---------------------------------------------------------------------------

; A sprite aims at a location.
AimAtLocation:
    STA !speed
    LDA $0D30,X         ; a sprite's position is split into high and low bytes
    XBA
    LDA $0D10,X
    REP #$20
    EOR #$FFFF          ; flipping the bits and adding 1 negates
    SEC
    ADC !target_x
    STA !dx
    SEP #$20
    LDA $0D20,X
    XBA
    LDA $0D00,X
    REP #$20
    EOR #$FFFF
    SEC
    ADC !target_y
    STA !dy
    SEP #$20
    BRA UnlessStill

; A sprite aims at Link: 8 pixels below his position, and lower if it is in the air.
AimAtLink:
    STA !speed
    JSR FromLink
    LDA $0F70,X         ; the sprite's height
    REP #$20
    AND #$00FF
    CLC
    ADC #$0008
    CLC
    ADC !dy
    STA !dy
    SEP #$21            ; also sets the carry, ready to subtract
    LDA !dy
    SBC $0D00,X
    STA !dy
    LDA !dy+1
    SBC $0D20,X
    STA !dy+1
    SEC
    LDA !dx
    SBC $0D10,X
    STA !dx
    LDA !dx+1
    SBC $0D30,X
    STA !dx+1

UnlessStill:
    LDA !speed
    BNE Project
    STZ !y_speed        ; a sprite with no speed gets (0, 0)
    RTS

; A boomerang or a follower aims at Link. Nothing here checks for a speed of 0.
AimAncilla:
    STA !speed
    SEC
    LDA !link_y
    SBC $0BFA,X
    STA !dy
    LDA !link_y+1
    SBC $0C0E,X
    STA !dy+1
    SEC
    LDA !link_x
    SBC $0C04,X
    STA !dx
    LDA !link_x+1
    SBC $0C18,X
    STA !dx+1

; The longer axis gets the whole speed, which is why a diagonal is too fast.
Project:
    PHX
    PHY
    LDA !dy
    JSR Distance
    STA !smaller
    LDA !dx
    JSR Distance
    LDX !method
    CMP !smaller
    BCC .steep
    STA !bigger         ; x is the longer, or they tie
    JSR (Methods,X)     ; !result is the y speed and !speed the x speed, as they lie
    BRA .signs
.steep:
    LDY !smaller        ; y is the longer: swap the distances...
    STY !bigger
    STA !smaller
    JSR (Methods,X)
    LDA !result         ; ...and swap the speeds back
    LDY !speed
    STA !x_speed
    STY !y_speed
.signs:
    BIT !dx+1           ; a sign comes from the high byte, so it is always right
    BPL .rightwards
    LDA !x_speed
    JSR Negate
    STA !x_speed
.rightwards:
    BIT !dy+1
    BPL .downwards
    LDA !y_speed
    JSR Negate
    STA !y_speed
.downwards:
    PLY
    PLX
    RTS

; A distance comes from the low byte alone, read as signed. So it folds:
; 129 counts as 127, 200 as 56, and the loop never sees more than 128.
Distance:
    BMI Negate
    RTS
Negate:
    EOR #$FF
    INC A
    RTS

FromLink:
    REP #$20
    LDA !link_x
    STA !dx
    LDA !link_y
    STA !dy
    SEP #$20
    RTS

AimAncillaFar:
    JSR AimAncilla
    RTL

; Where the US game is entered, so that this code can stand in for a cartridge's.
org $06E991
    JMP AimAtLink
org $06EA2D
    JMP AimAtLocation
org $088EED
    JSL AimAncillaFar
    RTS
