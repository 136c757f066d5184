//! What a game offers to a reader who has its cartridge.

use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::bus::cartridge::{Cartridge, GameProfile};

pub struct RomSupport {
    /// The game's folder name, which its widgets use to ask for the cartridge.
    pub id: &'static str,
    pub profile: &'static GameProfile,
    /// Runs seeded cases on the cartridge and on the model.
    pub check: fn(&Cartridge, seed: u32) -> Result<RomCheck>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RomCheck {
    pub cases: u32,
    pub first_difference: Option<String>,
    /// Other findings, such as table entries that differ from the assumed ones.
    pub notes: Vec<String>,
}
