/** What the element shows when it is given no code. Links rely on it, so it must not change. */
export const DEFAULT_EXAMPLE = {
  listing: `; Aims without dividing: halves both
; distances until each is under 16.
Aim:
    LDA dx
    STA vx
    LDA dy
    STA vy
.check
    LDA vx
    JSR IsSmall
    BCS .halve
    LDA vy
    JSR IsSmall
    BCS .halve
    RTS
.halve
    LDA vx
    ASL A       ; the sign, into carry
    ROR vx
    LDA vy
    ASL A
    ROR vy
    BRA .check

IsSmall:        ; clears carry if so
    CLC
    ADC #16
    CMP #32
    RTS`,
  inputs: "dx: $00 -120..120 = 90; dy: $01 -80..80 = -50",
  outputs: "vx: $02 s8; vy: $03 s8; speed = hypot(vx, vy)",
  point: "Target: dx dy",
  arrow: "vx vy * 4",
  sentence: "Drag the target: the aim is good, but the speed jumps. It is now {speed}.",
} as const;
