//! Which code an exhibit runs.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[cfg(feature = "full")]
use crate::bus::cartridge::Cartridge;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Model,
    Assembly,
    Rom,
}

/// An engine, with what it needs.
#[derive(Clone)]
pub enum Code {
    /// Readable Rust, free of any emulator.
    Model,
    /// This project's assembly, or the reader's edited version of it.
    Assembly(Option<String>),
    /// The game's own bytes.
    #[cfg(feature = "full")]
    Rom(Cartridge),
}

impl Code {
    pub fn engine(&self) -> Engine {
        match self {
            Self::Model => Engine::Model,
            Self::Assembly(_) => Engine::Assembly,
            #[cfg(feature = "full")]
            Self::Rom(_) => Engine::Rom,
        }
    }
}
