; Faxanadu's sprite scripts: a tiny computer inside the NES.
;
; This is Framestep's own code, not the game's. It keeps its values where the
; game keeps them and gives the same results.
;
; Once a frame, each sprite gets a tick. Main rules run at the sprite's rule
; pointer until one stops; they decide, and take no time. Then its sub-rule
; runs once, and that is what moves it.

; There are eight sprites, so each of these is a row of eight bytes. X holds
; the slot throughout: "LDA Phase,x" reads this sprite's phase.
SpriteX         = $BA           ; the top left corner, in pixels
SpriteY         = $C2
SpriteXFraction = $02BC         ; and in 1/256 pixel
SpriteYFraction = $02C4
Entity          = $02CC         ; which monster; $FF if the slot is free
SubRule         = $02D4         ; its id, plus $80 once it has finished
Flags           = $02DC
Phase           = $02E4         ; counts sub-rules; the pose is picked from it
ScratchA        = $02EC         ; three bytes for the sub-rule's own use
ScratchB        = $02F4
Mode            = $02FC
Size            = $0304
SpeedX          = $030C
SpeedY          = $0314
SpeedXFraction  = $031C
SpeedYFraction  = $0324
PointerLow      = $0354         ; how far its script has got
PointerHigh     = $035C
Duration        = $0364         ; frames left; 0 means no limit

; The bits of Flags.
!Right    = $01
!Floating = $02
!Airborne = $04
!Started  = $40                 ; the sub-rule has read its operands
!Down     = $80

; Shared by all sprites.
Buttons         = $16
PlayerX         = $9E
PlayerY         = $A1
RulePointer     = $CA           ; two bytes: this sprite's pointer, in its tick
RandomIndex     = $DA
CurrentSlot     = $0378
PartX           = $0379         ; three bytes each, for the four-part monster
PartY           = $037C
FrameCounter    = $0383
Hourglass       = $042A
BlockProperties = $043C         ; four bits for each kind of block
BlockMap        = $0600         ; the room: 16 rows of 16 blocks

; Scratch.
Speed           = $00           ; two bytes: the fraction, then whole pixels
Target          = $02           ; two bytes: an address
Temp            = $04
Cell            = $05
Stride          = $06
Count           = $07
Period          = $08

; In the cartridge.
RandomTable     = $8000
ShotScript      = $ADD5         ; entity $54's entry in the table of scripts

