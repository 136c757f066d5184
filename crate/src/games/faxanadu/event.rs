//! What a tick did, rule by rule, as data.

use serde::Serialize;
use tsify::Tsify;

use super::ram::{self, Field, Ram};

/// One sprite's values at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpriteState {
    pub slot: u8,
    /// False once it has been removed.
    pub present: bool,
    pub x: u8,
    pub y: u8,
    /// In 1/256 pixel.
    pub x_fraction: u8,
    pub y_fraction: u8,
    pub width: u8,
    pub height: u8,
    pub flags: u8,
    pub faces_right: bool,
    pub heads_down: bool,
    pub phase: u8,
    /// The id, without the finished bit.
    pub sub_rule: u8,
    pub finished: bool,
    pub duration: u8,
    pub pointer: u16,
    pub a: u8,
    pub b: u8,
    /// The x and y of the three upper parts, while sub-rule $06 runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<[[u8; 2]; 3]>,
}

impl SpriteState {
    pub fn read(memory: &Ram, slot: u8) -> Self {
        let get = |field: Field| memory[field.of(slot)];
        let extents = ram::EXTENTS.get(usize::from(get(ram::SIZE)));
        let (right, bottom) = *extents.unwrap_or(&ram::EXTENTS[0]);
        let sub_rule = get(ram::SUB_RULE) & !ram::FINISHED;
        let part = |k| [memory[ram::PART_X + k], memory[ram::PART_Y + k]];
        Self {
            slot,
            present: memory.is_used(slot),
            x: get(ram::X),
            y: get(ram::Y),
            x_fraction: get(ram::X_FRACTION),
            y_fraction: get(ram::Y_FRACTION),
            width: right + 1,
            height: bottom + 1,
            flags: get(ram::FLAGS),
            faces_right: get(ram::FLAGS) & ram::RIGHT != 0,
            heads_down: get(ram::FLAGS) & ram::DOWN != 0,
            phase: get(ram::PHASE),
            sub_rule,
            finished: get(ram::SUB_RULE) & ram::FINISHED != 0,
            duration: get(ram::DURATION),
            pointer: memory.pointer(slot),
            a: get(ram::A),
            b: get(ram::B),
            parts: (sub_rule == 6).then(|| [0, 1, 2].map(part)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SpriteAxis {
    X,
    Y,
}

/// What a sub-rule met on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpriteContact {
    pub wall: bool,
    pub floor: bool,
    pub ceiling: bool,
    /// Gravity found nothing under it.
    pub fell: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SpriteEvent {
    /// The rule did nothing, because the sub-rule has not finished.
    Waited,
    /// Rule $00.
    Started,
    /// Rules $01 and $05.
    Jumped { target: u16, restarted: bool },
    /// Rule $02.
    Acted {
        action: u8,
        /// The random byte, for the actions that draw one.
        random: Option<u8>,
        /// The slot of the shot, if action 7 found one free.
        shot: Option<u8>,
    },
    /// Rule $03 while a sub-rule runs.
    Tested {
        axis: SpriteAxis,
        distance: u8,
        limit: u8,
        near: bool,
        target: u16,
    },
    /// Rule $03 while none does.
    Skipped,
    /// Rule $04.
    CutShort,
    /// Rule $06. `address` includes the slot.
    Added { address: u16, value: i8, sum: u8 },
    /// Rule $07.
    SetPhase,
    /// The end marker.
    Ended,
    /// The sub-rule, which closes every tick. It moved the sprite by `dx` and `dy` pixels.
    Ran {
        dx: i8,
        dy: i8,
        contact: SpriteContact,
    },
}

/// One rule, or the sub-rule, and the sprite just after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct SpriteStep {
    /// Where the rule is. For the sub-rule, where the last rule was.
    pub address: u16,
    pub event: SpriteEvent,
    pub sprite: SpriteState,
}
