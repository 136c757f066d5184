//! The pairs of CPU and bus.

use super::System;
use super::processor::{Bounds, Processor, Stop, Wdc65816};
use crate::bus::cartridge::Cartridge;
use crate::bus::{Board, Snes};
#[cfg(feature = "full")]
use crate::bus::{FlatRam, Nes};
use crate::cpu::State;
#[cfg(feature = "full")]
use crate::cpu::mos6502::Variant;

#[derive(Clone, PartialEq)]
pub enum Hardware {
    Snes(Box<Snes>),
    #[cfg(feature = "full")]
    Nes(Box<Nes>),
    #[cfg(feature = "full")]
    Flat65816(Box<FlatRam<255>>),
    #[cfg(feature = "full")]
    Flat6502(Box<FlatRam<0>>, Variant),
}

impl Hardware {
    pub fn new(system: System, cartridge: Option<&Cartridge>) -> Self {
        match system {
            System::Snes => Self::Snes(Box::new(Snes::new(cartridge))),
            #[cfg(feature = "full")]
            System::Nes => Self::Nes(Box::new(Nes::new(cartridge))),
            #[cfg(feature = "full")]
            System::Wdc65816 => Self::Flat65816(Box::new(FlatRam::new())),
            #[cfg(feature = "full")]
            System::Mos6502 => Self::Flat6502(Box::new(FlatRam::new()), Variant::Nmos),
            #[cfg(feature = "full")]
            System::Ricoh2A03 => Self::Flat6502(Box::new(FlatRam::new()), Variant::Ricoh2A03),
        }
    }

    pub fn board(&self) -> &dyn Board {
        match self {
            Self::Snes(board) => &**board,
            #[cfg(feature = "full")]
            Self::Nes(board) => &**board,
            #[cfg(feature = "full")]
            Self::Flat65816(board) => &**board,
            #[cfg(feature = "full")]
            Self::Flat6502(board, _) => &**board,
        }
    }

    pub fn board_mut(&mut self) -> &mut dyn Board {
        match self {
            Self::Snes(board) => &mut **board,
            #[cfg(feature = "full")]
            Self::Nes(board) => &mut **board,
            #[cfg(feature = "full")]
            Self::Flat65816(board) => &mut **board,
            #[cfg(feature = "full")]
            Self::Flat6502(board, _) => &mut **board,
        }
    }

    #[cfg(feature = "full")]
    pub fn restore(&mut self, saved: &Self) {
        match (self, saved) {
            (Self::Snes(board), Self::Snes(saved)) => board.restore(saved),
            (Self::Nes(board), Self::Nes(saved)) => board.restore(saved),
            (Self::Flat65816(board), Self::Flat65816(saved)) => board.restore(saved),
            (Self::Flat6502(board, own), Self::Flat6502(saved, variant)) if own == variant => {
                board.restore(saved)
            }
            (other, _) => *other = saved.clone(),
        }
    }

    /// See [`Processor::run`].
    pub fn run(&mut self, state: &mut State, bounds: &Bounds, last: u32) -> Stop {
        match self {
            Self::Snes(board) => Wdc65816.run(state, &mut **board, bounds, last),
            #[cfg(feature = "full")]
            Self::Nes(board) => Variant::Ricoh2A03.run(state, &mut **board, bounds, last),
            #[cfg(feature = "full")]
            Self::Flat65816(board) => Wdc65816.run(state, &mut **board, bounds, last),
            #[cfg(feature = "full")]
            Self::Flat6502(board, variant) => variant.run(state, &mut **board, bounds, last),
        }
    }
}
