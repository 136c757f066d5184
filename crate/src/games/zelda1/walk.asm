; One frame of Link in The Legend of Zelda, written for Framestep.
;
; Link walks along the lines of an 8-pixel grid and can change axis only where
; two lines cross. Press sideways between two crossings and he first walks to
; one of them. That is all the "correction" there is: see TurnSideways.
;
; The RAM addresses and the two entry points are the game's. The code is ours.
; A direction is one bit: 1 right, 2 left, 4 down, 8 up.

InDungeon   = $10       ; 0 outdoors
GameMode    = $12       ; 5 while playing
Turned      = $56       ; a held diagonal has had its one turn (dungeons)
Committed   = $57       ; this stretch began with several directions held
LinkX       = $70
LinkY       = $84
Facing      = $98
SwordPhase  = $B9       ; 0 put away, 1 raised, 2 out, 3 to 5 coming back
Pressed     = $F8       ; buttons that went down on this frame
Bounds      = $0346     ; left, right, top, bottom
FirstSolid  = $034A     ; cell values from this one up are walls
GridOffset  = $0394     ; signed pixels from a grid point; 0 = on one
Fraction    = $03A8     ; 256ths of a pixel
Speed       = $03BC     ; 256ths of a pixel a quarter-step
SwordTimer  = $03DD
Held        = $03F8     ; the directions on the pad
LastProbe   = $049E     ; the cell that was looked at last
Map         = $6530     ; 32 columns of 22 cells

Pointer     = $00       ; scratch, two bytes
ProbeX      = $02
ProbeRow    = $03
Sum         = $04
OpenWays    = $05       ; the held directions that no wall blocks

org $EDA0

UpdateLink:
    JSR StartSwing
    LDA GridOffset
    BNE .between
    JSR SteerOnGridPoint
    JMP .steered
.between:
    JSR SteerBetweenPoints
.steered:
    LDA Held
    BEQ .settle         ; with nothing held he rests, on the grid or off it
    LDA SwordPhase
    BEQ .walk
    CMP #3
    BCC .settle         ; he can turn while he strikes, but not walk
.walk:
    JSR MayMove
    BCS .settle
    JSR Move
.settle:
    LDA GridOffset      ; 8 pixels from one grid point is the next one
    AND #$07
    BNE .done
    STA GridOffset
    LDA LinkX           ; this only matters after a bad start position
    AND #$F8
    STA LinkX
    LDA LinkY
    AND #$F8
    ORA #$05            ; rows are at y = 5, 13, 21...: his feet fill the cells
    STA LinkY
.done:
    RTS

; ---- Steering ---------------------------------------------------------------

; Between grid points only one held direction counts, and no wall is tested.
SteerBetweenPoints:
    LDA Held
    BEQ .done
    JSR WayOf
    LDA WayBit,X
    CMP Facing
    BEQ RefreshSpeed    ; straight on
    LDY Opposite,X
    CPY Facing
    BNE TurnSideways
    STA Facing          ; turning about is always allowed
.done:
    RTS

; The correction. The pad says sideways, but there is no line to walk on here,
; so he goes to a grid point first: back if he has only just left one, else on.
TurnSideways:
    LDA Committed
    BNE RefreshSpeed    ; after a diagonal start he always carries on
    LDA Facing
    AND #$05            ; right or down?
    BEQ .negative
    LDA GridOffset
    JMP .measure
.negative:
    SEC
    SBC GridOffset
.measure:               ; A = pixels walked away from the grid point
    CMP #4              ; try 1 (he never turns back) or 8 (he always does)
    BCS .carryOn        ; heading towards it gives $F9 to $FF: carry on too
    LDA Facing
    JSR WayOf
    LDA Opposite,X
    STA Facing
    LDA GridOffset      ; 3 becomes -5, and -3 becomes 5. The point he left is
    EOR #$F8            ; now at -8 or 8, which is where Move stops
    STA GridOffset
.carryOn:
    RTS

; Outdoors, stairs halve his speed.
RefreshSpeed:
    LDA InDungeon
    BNE .level
    LDA LastProbe
    CMP #116            ; stairs
    BNE .level
    LDA #48
    CMP Speed
    BEQ .done
    STA Speed
    LDA #0
    STA Fraction
.done:
    RTS
.level:
    LDA #96             ; 4 x 96/256 = 1.5 pixels a frame
    STA Speed
    RTS

; On a grid point he may go any way, so each held direction is probed.
SteerOnGridPoint:
    LDA #0
    STA Committed
    STA OpenWays
    LDA Held
    BEQ .done
    LDX #0
.probe:
    LDA WayBit,X
    AND Held
    BEQ .next
    JSR Probe
    BCS .next
    LDA WayBit,X
    ORA OpenWays
    STA OpenWays
.next:
    INX
    CPX #4
    BNE .probe
    LDA Held
    JSR WayOf
    LDA WayBit,X
    CMP Held
    BEQ .face           ; one direction: he faces it, even into a wall
    LDA OpenWays
    BNE .several
    STA Held            ; all blocked: as if nothing were held
.done:
    RTS
.several:
    INC Committed
    LDA InDungeon
    BEQ .highest
    LDA OpenWays
    CMP Held
    BEQ DungeonDiagonal
.highest:               ; the first open way of up, down, left, right
    LDA #$10
.lower:
    LSR A
    BIT OpenWays
    BEQ .lower
.face:
    STA Facing
    LDA #0
    STA Turned
    JMP RefreshSpeed

; In a dungeon a held diagonal turns him once, and again at certain walls.
DungeonDiagonal:
    LDA LinkX
    CMP #32
    BEQ .sideWall
    CMP #208
    BEQ .sideWall
    LDY Turned
    BEQ .turn
    CMP #120            ; under the top door, facing left or right?
    BNE .done
    LDA LinkY
    CMP #93
    BNE .done
    LDA Facing
    AND #$03
    BNE .turn
    BEQ .done
.sideWall:
    LDA LinkY           ; just above a side door, heading down?
    CMP #133
    BNE .turn
    LDA Facing
    CMP #$04
    BNE .turn
    LDA #0
    STA Turned
    BEQ .done
.turn:
    LDA Facing
    JSR WayOf
    LDA OtherAxis,X
    AND Held
    STA Facing
    LDA #1
    STA Turned
.done:
    JMP RefreshSpeed

; ---- Walking ----------------------------------------------------------------

; Out: carry set if he cannot go the way he faces, and X = that way.
MayMove:
    LDA Facing
    JSR WayOf
    LDA InDungeon
    BEQ .walls
    LDY Axis,X
    LDA LinkX,Y
    LDY BoundOf,X
    CMP Bounds,Y
    LDA Step,X
    BPL .limit          ; right and down stop at or past their bound,
    ROL A               ; left and up below theirs, so flip the carry
    EOR #$01
    LSR A
.limit:
    BCS .done
.walls:
    CLC
    LDA GridOffset
    BNE .done           ; walls are tested on grid points, and nowhere else
    JSR Probe
    LDA InDungeon
    BNE .done
    LDY Axis,X
    LDA LinkX,Y
    EOR ScreenEdge,X    ; a comparison that leaves the carry alone
    BNE .done
    INC GameMode        ; off to the next screen
    SEC
.done:
    RTS

; Four quarter-steps. In: X = the way he faces.
Move:
    JSR QuarterStep
    JSR QuarterStep
    JSR QuarterStep     ; and fall into the fourth

QuarterStep:
    LDA Step,X
    BMI .negative
    LDA Fraction
    CLC
    ADC Speed
    STA Fraction
    BCS .pixel          ; the fraction wrapped: a whole pixel is due
    RTS
.negative:
    LDA Fraction
    SEC
    SBC Speed
    STA Fraction
    BCS .done
.pixel:
    LDA GridOffset      ; he stops at 8 and -8, and the pixel is lost. Nothing
    CMP #8              ; stops him at 0, so -1 to 1 misses a test for walls
    BEQ .done
    CMP #$F8
    BEQ .done
    CLC
    ADC Step,X
    STA GridOffset
    LDY Axis,X
    LDA LinkX,Y
    CLC
    ADC Step,X
    STA LinkX,Y
.done:
    RTS

; Looks at the map just ahead of his feet. In: X = a way, which is kept.
; Out: the cell in LastProbe, and carry set if it is a wall.
Probe:
    LDY Axis,X
    LDA LinkX,Y
    CMP Rim,X
    LDA Step,X
    BPL .positive
    BCS .ahead
    BCC .underFoot
.positive:
    BCC .ahead
.underFoot:             ; at the screen's rim there is no "ahead"
    LDA #0
    LDY #11
    BNE .look
.ahead:
    LDA AheadX,X
    LDY AheadY,X
.look:
    CLC
    ADC LinkX
    STA ProbeX
    TYA
    CLC
    ADC LinkY
    SEC
    SBC #64             ; the map starts below the status display
    LSR A
    LSR A
    LSR A
    STA ProbeRow
    LDA ProbeX
    JSR CellAt
    STA LastProbe
    CPX #2
    BCC .judge
    LDA ProbeX          ; his feet are two cells wide, so up and down look twice
    CLC
    ADC #8
    JSR CellAt
    CMP LastProbe
    BCC .judge
    STA LastProbe       ; the worse of the two counts
.judge:
    LDA LastProbe
    CMP FirstSolid
    RTS

; In: A = a pixel's x, and ProbeRow. Out: A = Map[22 * column + row].
; With no multiplier, 22 is 16 + 4 + 2.
CellAt:
    AND #$F8            ; 8 * column
    PHA
    LSR A
    STA Sum             ; 4 * column
    LSR A               ; 2 * column
    ADC Sum
    ADC ProbeRow
    TAY
    LDA.b #Map>>8
    STA Pointer+1
    PLA
    ASL A               ; 16 * column, which may not fit a byte
    BCC +
    INC Pointer+1
+   CLC
    ADC.b #Map&$FF
    STA Pointer
    BCC +
    INC Pointer+1
+   LDA (Pointer),Y
    RTS

; In: A = directions. Out: X = the first of them, as a "way" for the tables.
WayOf:
    LDX #$FF
-   INX
    LSR A
    BCC -
    RTS

;              right left down  up
WayBit:     db $01, $02, $04, $08
Opposite:   db $02, $01, $08, $04
OtherAxis:  db $0C, $0C, $03, $03
Step:       db $01, $FF, $01, $FF
Axis:       db $00, $00, $14, $14   ; from LinkX to the coordinate that changes
AheadX:     db $10, $F8, $00, $00
AheadY:     db  11,  11,  19,   3
Rim:        db 240,  16, 210,   0
ScreenEdge: db 240,   0, 221,  61
BoundOf:    db   1,   0,   3,   2

; ---- The sword --------------------------------------------------------------

; A press of A starts a swing, unless one is under way or he is at the rim.
StartSwing:
    LDA Pressed
    BPL .done
    LDA SwordPhase
    BNE .done
    LDA Facing
    JSR WayOf
    LDY Axis,X
    LDA LinkX,Y
    CMP SwingFrom,X
    BCC .done
    CMP SwingBelow,X
    BCS .done
    INC SwordPhase
    LDA #5
    STA SwordTimer
.done:
    RTS

SwingFrom:  db   7,   7,  69,  69
SwingBelow: db 233, 233, 214, 214

org $F769

; Runs after Link. In: X = 13, the sword's slot in the arrays that he heads.
UpdateSword:
    LDA SwordPhase
    BEQ .done
    DEC SwordTimer
    BNE .place
    LDY SwordPhase
    LDA NextLength-1,Y
    STA SwordTimer
    INC SwordPhase
    CPY #5
    BNE .place
    STA SwordPhase      ; the swing is over
.done:
    RTS
.place:
    LDA SwordPhase
    CMP #5
    BEQ .done
    ASL A               ; four offsets a phase
    ASL A
    TAY
    LDA Facing
-   INY
    LSR A
    BCC -
    LDA SwordDx-5,Y
    CLC
    ADC LinkX
    STA LinkX,X
    LDA SwordDy-5,Y
    CLC
    ADC LinkY
    STA LinkY,X
    RTS

NextLength: db 8, 1, 1, 1, 0        ; frames in phases 2 to 5

;              right left down  up
SwordDx:    db  -8,   0,   1,  -1
            db  11, -11,   1,  -1
            db   7,  -7,   1,  -1
            db   3,  -3,   1,  -1
SwordDy:    db -11, -11, -14,  -9
            db   3,   3,  13, -10
            db   3,   3,   9,  -9
            db   3,   3,   5,  -1
