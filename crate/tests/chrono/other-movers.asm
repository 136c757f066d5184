; The eight movers that the shipped assembly leaves to the model. With them a test cartridge runs
; every move, so the ROM driver is tried on all of the game's battle RAM.

GoalX = $7EA5E4
GoalY = $7EA5EC
OrbitReverse = $7EA5F4
OrbitRadius = $7EA5FC
LoopStarted = $7EA5FD
CentreX = $7EA605
CentreY = $7EA60D
Phase = $7EA615
LoopReverse = $7EA61D
Radius = $90
Outwards = $91
Side = $92

AllMovers:
    dw 0, FreshApproach, FreshApproach, FreshApproach, Idle, FreshApproach, KeepRange, Charge
    dw Axis, Axis, Loop, Loop, Loop, Orbit, Orbit, Orbit
    dw KeepRange, Fixed, Fixed, Fixed, Fixed, Fixed, Fixed, Fixed
    dw Fixed, ToCentre

FreshApproach:
    jsr BeginAfresh
    jmp Approach

; Leaves the enemy in X, its slot in Slot and its target in Y.
BeginAfresh:
    ldx.b Enemy
    stz.w LoopStarted,x
Begin:
    ldx.b Enemy
    inx
    inx
    inx
    stx.b Slot
    ldx.b Enemy
    stz.w Passing
    lda.w ThisMove
    cmp.b #$0C
    beq .passing
    cmp.b #$0F
    bne .target
.passing:
    inc.w Passing
.target:
    lda.w Target,x
    tay
    rts

StartHere:
    lda.w PosX+3,x
    sta.w StartX,x
    lda.w PosY+3,x
    sta.w StartY,x
    rts

; Heads from here for (TargetX, TargetY).
HeadFor:
    jsr StartHere
    sta.b SourceY
    lda.w PosX+3,x
    sta.b SourceX
    jsr Aim
Head:
    tax
    lda.l FacingTable,x
    pha
    txa
    ldx.b Enemy
    sta.w Direction,x
    pla
    sta.w Facing+3,x
    rts

; Clears the zero flag if a step is blocked.
Blocked:
    phy
    lda.b #8
    jsr Offset
    ldx.b Slot
    lda.w PosX,x
    clc
    adc.b StepX
    sta.w ProbeX,x
    lda.w PosY,x
    clc
    adc.b StepY
    sta.w ProbeY,x
    jsr BuildBox
    jsr HitsTerrain
    bne .done
    lda.w Passing
    eor.b #1
    beq .done
    jsr BoxesTouch
.done:
    ply
    ldx.b Enemy
    cmp.b #0
    rts

Idle:
    jsr Begin
    lda.w Arrived,x
    beq .done
    stz.w LoopStarted,x
    lda.w PosX,y
    cmp.w SeenX,x
    bne .wake
    lda.w PosY,y
    cmp.w SeenY,x
    beq .done
.wake:
    lda.w ResumeMove,x
    sta.w RequestedMove,x
    stz.w Arrived,x
.done:
    rts

Charge:
    jsr BeginAfresh
    lda.w PosX,y
    sta.b TargetX
    lda.w PosY,y
    sta.b TargetY
    jsr HeadFor
    jsr Blocked
    beq Go
    jmp Arrive

ToCentre:
    jsr Begin
    lda.b #128
    sta.b TargetX
    lda.b #112
    sta.b TargetY
    jsr HeadFor
Go:
    lda.b #1
    sta.w Moving,x
    rts

Axis:
    jsr BeginAfresh
    jsr StartHere
    lda.w ThisMove
    cmp.b #8
    bne .across
    lda.w PosY,y
    cmp.w PosY+3,x
    eor.w PosY+3,x
    sta.b Side
    lda.b #$40
    bra .head
.across:
    lda.w PosX,y
    cmp.w PosX+3,x
    eor.w PosX+3,x
    sta.b Side
    lda.b #$00
.head:
    bcs .forwards
    eor.b #$80
.forwards:
    jsr Head
    jsr Blocked
    bne .arrive
    lda.b Side
    and.b #$E0
    bne Go
.arrive:
    jmp Arrive

Fixed:
    jsr Begin
    jsr StartHere
    lda.w ThisMove
    tax
    lda.l FixedFacings-$11,x
    pha
    lda.l FixedDirections-$11,x
    jsr Head
    pla
    sta.w Facing+3,x
    jsr Blocked
    beq Go
    stz.w Moving,x
    inc.w Arrived,x
    rts
FixedDirections:
    db $C0, $40, $00, $80, $20, $60, $A0, $E0
FixedFacings:
    db 0, 1, 3, 2, 3, 1, 2, 0

AimOutwards:
    lda.w PosX,y
    sta.b SourceX
    lda.w PosY,y
    sta.b SourceY
    lda.w PosX+3,x
    sta.b TargetX
    lda.w PosY+3,x
    sta.b TargetY
    jsr Aim
    sta.b Outwards
    ldx.b Enemy
    rts

; Puts the point of the ring in direction A into TargetX and TargetY.
RingPoint:
    sta.w Direction,x
    lda.b Radius
    jsr Offset
    clc
    adc.w PosX,y
    sta.b TargetX
    lda.b StepY
    clc
    adc.w PosY,y
    sta.b TargetY
    rts

Ring:
    sta.b Radius
    lda.w Collisions,x
    beq .afresh
    lda.w Direction,x
    jmp Head
.afresh:
    jsr StartHere
    jsr AimOutwards
    jsr RingPoint
    sta.w GoalY,x
    lda.b TargetX
    sta.w GoalX,x
    lda.w PosX+3,x
    cmp.b TargetX
    lda.b #0
    bcc .down
    lda.b #$40
.down:
    sta.b Side
    lda.w PosY+3,x
    sbc.b TargetY
    lda.b Side
    bcc .above
    eor.b #$C0
.above:
    eor.b Outwards
    and.b #$C0
    beq .inside
    lda.b #$80
.inside:
    eor.b Outwards
    jmp Head

; Sets the carry if the probe is within the distance whose square is in X of the goal.
NearGoal:
    phx
    ldx.b Enemy
    stz.b DistanceSquared
    stz.b DistanceSquared+1
    lda.w ProbeX+3,x
    sec
    sbc.w GoalX,x
    jsr AddSquare
    lda.w ProbeY+3,x
    sec
    sbc.w GoalY,x
    jsr AddSquare
    plx
    cpx.b DistanceSquared
    ldx.b Enemy
    rts

KeepRange:
    jsr BeginAfresh
    lda.w ThisMove
    cmp.b #6
    beq .near
    lda.b #128
    jsr Ring
    jmp Walk
.near:
    lda.b #64
    jsr Ring
    ldx.w #4*4
    jsr NearGoal
    bcs .arrive
    jmp Walk
.arrive:
    jmp Arrive

Orbit:
    jsr BeginAfresh
    lda.w Collisions,x
    bne .ring
    lda.w ThisMove
    cmp.b #$0E
    bne .small
    lda.b #64
    bra .radius
.small:
    lda.b #32
.radius:
    sta.w OrbitRadius
.ring:
    lda.w OrbitRadius
    jsr Ring
    ldx.w #16*16
    jsr NearGoal
    bcs .circle
    lda.w ThisMove
    cmp.b #$0D
    beq .hold
    jmp Walk
.hold:
    stz.w Moving,x
    rts
.circle:
    stz.w Collisions,x
    jsr AimOutwards
    lda.w OrbitReverse,x
    jsr Sixteenth
    adc.b Outwards
    jsr RingPoint
    jsr HeadFor
    lda.b Outwards
    eor.b #$80
    cmp.w Direction,x
    bne .test
    pha
    lda.b #32
    cmp.b Radius
    pla
    adc.b #1
    jsr Head
.test:
    jsr Blocked
    bne .reverse
    jmp Go
.reverse:
    lda.w OrbitReverse,x
    eor.b #1
    sta.w OrbitReverse,x
    rts

; $10, or -$10 if the zero flag is clear. Clears the carry.
Sixteenth:
    clc
    bne .back
    lda.b #$10
    rts
.back:
    lda.b #$F0
    rts

Loop:
    jsr Begin
    lda.w LoopStarted,x
    bne .advance
    inc.w LoopStarted,x
    lda.w PosX+3,x
    sta.w CentreX,x
    lda.w PosY+3,x
    clc
    adc.b #16
    sta.w CentreY,x
    lda.b #$C0
    sta.w Phase,x
    stz.w LoopReverse,x
.advance:
    lda.w LoopReverse,x
    jsr Sixteenth
    adc.w Phase,x
    sta.w Phase,x
    sta.w Direction,x
    lda.w ThisMove
    cmp.b #$0B
    lda.b #$30
    sta.b Side
    lda.b #16
    bcc .point
    lda.b #$58
    sta.b Side
    lda.b #32
.point:
    sta.b Radius
    jsr Offset
    lda.b StepY
    clc
    adc.w CentreY,x
    sta.b TargetY
    lda.b Radius
    clc
    adc.b #32
    jsr Offset
    clc
    adc.w CentreX,x
    sta.b TargetX
    jsr HeadFor
    jsr Blocked
    bne .rebound
    jmp Go
.rebound:
    lda.w LoopReverse,x
    eor.b #1
    sta.w LoopReverse,x
    lsr a
    lda.b Side
    bcc .move
    eor.b #$FF
.move:
    adc.w Phase,x
    sta.w Phase,x
    rts
