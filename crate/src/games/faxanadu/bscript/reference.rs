//! What an editor offers: each mnemonic with a line to start from, and the constants.

use serde::Serialize;
use tsify::Tsify;

use super::mnemonic::{CONSTANT_OPERANDS, Mnemonic};

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SpriteMnemonic {
    pub name: String,
    /// The bytes before the operands.
    pub opcode: Vec<u8>,
    /// A whole line that uses it.
    pub example: String,
    /// What it does. The sub-rules that are not modelled have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<&'static str>,
}

pub fn constants() -> impl Iterator<Item = (&'static str, u16)> {
    CONSTANT_OPERANDS
        .into_iter()
        .flat_map(|operand| operand.constants)
        .copied()
}

pub fn reference() -> Vec<SpriteMnemonic> {
    let entry = |mnemonic: Mnemonic| {
        let described = describe(mnemonic);
        let operands = described.map_or("", |it| it.0);
        SpriteMnemonic {
            name: mnemonic.name(),
            opcode: mnemonic.opcode(),
            example: format!("{} {operands}", mnemonic.name())
                .trim_end()
                .to_owned(),
            summary: described.map(|it| it.1),
        }
    };
    Mnemonic::all().map(entry).collect()
}

/// Operands to start from, and a summary.
#[rustfmt::skip]
fn describe(mnemonic: Mnemonic) -> Option<(&'static str, &'static str)> {
    use Mnemonic::{Behavior, Rule};
    const WALK: &str = "ticks=60 pixels=0 blocks=1";
    Some(match mnemonic {
        Rule(0x01) => ("@top", "Waits, then jumps and keeps the phase"),
        Rule(0x02) => ("ACTION_FACE_PLAYER_X", "Waits, then turns or casts"),
        Rule(0x03) => ("direction=DIR_X pixels=48 true=@top false=@top", "While a behaviour runs, branches on the player's distance"),
        Rule(0x04) => ("", "Finishes the running behaviour now"),
        Rule(0x05) => ("@top", "Waits, then jumps and resets the phase to 0"),
        Rule(0x06) => ("ram=RAM_SPRITE_X_POS value=8", "Adds to one of the sprite's bytes"),
        Rule(0x07) => ("1", "Waits, then sets the phase"),
        Rule(_) => ("", "Leaves the last behaviour running for ever"),
        Behavior(0x00) => (WALK, "Walks until a wall stops it, and falls off ledges"),
        Behavior(0x01) => ("30", "Does nothing, even in mid-air"),
        Behavior(0x02) => ("", "Bounces like a coin, and vanishes after 256 frames"),
        Behavior(0x04) => (WALK, "Walks, and turns at walls and ledges"),
        Behavior(0x05 | 0x0B) => ("", "Does nothing, and never finishes"),
        Behavior(0x06) => ("", "Sways three parts over a fixed base"),
        Behavior(0x09) => ("pixels=0 blocks=1 mode=HOPMODE_2", "Jumps, and finishes on landing"),
        Behavior(0x11) => ("ticks=60 pixels=0 blocks=1 pixels_y=128 blocks_y=0", "Flies through blocks, and turns at the screen's edges"),
        Behavior(0x12) => ("ticks=120 pixels=0 blocks=1 byte=1", "Flies along a wave"),
        Behavior(0x13) => (WALK, "Flies up or down, and turns at blocks"),
        Behavior(0x14) => (WALK, "Moves across without gravity, which stays off until a MoveX"),
        Behavior(0x15) => ("30", "Stands still, under gravity"),
        Behavior(0x16) => ("", "Climbs up and down a ladder"),
        Behavior(0x17) => ("", "Swoops, and bounces off blocks"),
        Behavior(0x18) => ("", "Bobs for a second, then chases the player"),
        Behavior(0x19) => ("", "Swoops across the whole screen"),
        Behavior(0x1B | 0x1C) => ("", "Flies straight off the screen, as a shot does"),
        Behavior(0x1E) => ("", "Finishes at once"),
        Behavior(0x20) => ("", "Rises, dives at the player, and hovers"),
        Behavior(0x21) => ("", "Bobs, and drifts to the player's height"),
        Behavior(0x22) => ("", "Dashes and pauses"),
        Behavior(0x3F) => ("", "Buzzes about, and bounces off blocks"),
        Behavior(_) => return None,
    })
}
