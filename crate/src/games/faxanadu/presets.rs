//! The article's sprites, written from their measured behaviour, and a few of our own.

use super::setup::SpritePoint;
use crate::{Error, Result};

pub struct Preset {
    pub name: &'static str,
    pub script: &'static str,
    pub room: &'static str,
    pub size: u8,
    pub start: SpritePoint,
    pub player: SpritePoint,
}

const VAULT: &str = "
    ################
    #..............#
    #..............#
    #..............#
    #..............#
    #####H.........#
    #....H.........#
    #....H.........#
    #....H.........#
    #....H.........#
    #....H.........#
    ################
    ################";

const HALL: &str = "
    ################
    ################
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ################
    ################";

const CAVE: &str = "
    ################
    ################
    ###..........###
    ##.............#
    #..............#
    #..............#
    #..............#
    #...........H###
    #...........H..#
    #...........H..#
    #...........H..#
    ################
    ################";

macro_rules! preset {
    ($name:literal, $room:expr, size $size:literal, at $start:expr, player $player:expr) => {
        Preset {
            name: $name,
            script: include_str!(concat!("presets/", $name, ".basm")),
            room: $room,
            size: $size,
            start: SpritePoint {
                x: $start.0,
                y: $start.1,
            },
            player: SpritePoint {
                x: $player.0,
                y: $player.1,
            },
        }
    };
}

/// The first is the default.
pub static PRESETS: [Preset; 9] = [
    preset!("hopper", VAULT, size 1, at (176, 144), player (40, 144)),
    preset!("king", HALL, size 1, at (128, 144), player (16, 144)),
    preset!("old-man", HALL, size 1, at (128, 144), player (192, 144)),
    preset!("four-parts", VAULT, size 1, at (176, 160), player (40, 144)),
    preset!("table", HALL, size 1, at (144, 144), player (48, 144)),
    preset!("set-phase", CAVE, size 0, at (96, 32), player (32, 144)),
    preset!("y-check", CAVE, size 0, at (160, 64), player (32, 144)),
    preset!("flyer", CAVE, size 0, at (208, 56), player (144, 144)),
    preset!("caster", VAULT, size 1, at (192, 144), player (40, 144)),
];

pub fn preset(name: &str) -> Result<&'static Preset> {
    PRESETS.iter().find(|it| it.name == name).ok_or_else(|| {
        let names = PRESETS.each_ref().map(|it| it.name).join(", ");
        Error::bad_setup("preset", &format!("one of {names}"))
    })
}
