//! Faxanadu's sprite behaviour scripts: a bytecode interpreter, and the text that modders write for it.
//!
//! [`SpriteScene`] is the exhibit. Under it, a [`World`] is RAM and a [`Bank`] of scripts, which
//! the [`model`], our assembly or a cartridge's own code moves on by a frame.

pub mod bank;
pub mod bscript;
pub mod case;
mod event;
pub mod model;
mod presets;
pub mod ram;
pub mod rom;
pub mod room;
mod scene;
mod setup;
mod world;
mod zone;

pub use bank::Bank;
pub use event::{SpriteAxis, SpriteContact, SpriteEvent, SpriteState, SpriteStep};
pub use presets::{PRESETS, Preset, preset};
pub use rom::ROM;
pub use scene::{SpriteEdit, SpriteMark, SpriteScene, SpriteView};
pub use setup::{ORDINARY_ENTITY, SpritePoint, SpriteSetup};
pub use world::{ASSEMBLY, Tick, World};
pub use zone::SpriteZone;
