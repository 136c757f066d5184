//! The pairs of CPU and bus, and the one loop that runs them.

use super::System;
use crate::bus::cartridge::Cartridge;
use crate::bus::{Board, Snes};
#[cfg(feature = "full")]
use crate::bus::{FlatRam, Nes};
#[cfg(feature = "full")]
use crate::cpu::mos6502::{self, Variant};
use crate::cpu::{Flow, State, wdc65816};

#[derive(Clone, PartialEq)]
pub enum Hardware {
    Snes(Box<Snes>),
    #[cfg(feature = "full")]
    Nes(Box<Nes>),
    #[cfg(feature = "full")]
    Flat65816(Box<FlatRam<256>>),
    #[cfg(feature = "full")]
    Flat6502(Box<FlatRam<1>>, Variant),
}

/// When to stop, besides a fault or a halt.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// Once the board has counted this many cycles.
    pub deadline: u64,
    /// On reaching this address.
    pub until: Option<u32>,
    /// After a return that starts with the stack pointer here or a little above.
    pub frame: Option<u16>,
}

impl Bounds {
    /// A routine may drop return addresses to leave its callers too.
    const MOST_DROPPED_BYTES: u16 = 6;

    #[cfg_attr(specialised, inline(always))]
    pub fn stops_at(&self, flow: Flow) -> bool {
        match flow {
            Flow::Next => false,
            Flow::Return(s) => self
                .frame
                .is_some_and(|frame| s.wrapping_sub(frame) <= Self::MOST_DROPPED_BYTES),
            Flow::Halt(_) => true,
        }
    }
}

/// The end of a stretch of instructions.
pub struct Stop {
    /// What the last instruction reported.
    pub flow: Flow,
    pub last: u32,
    pub before_last: u32,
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

    /// Runs one instruction or more. `last` is the address of the one before them.
    pub fn run(&mut self, state: &mut State, bounds: Bounds, last: u32) -> Stop {
        match self {
            Self::Snes(board) => run(state, &mut **board, Wdc65816, bounds, last),
            #[cfg(feature = "full")]
            Self::Nes(board) => run(state, &mut **board, Variant::Ricoh2A03, bounds, last),
            #[cfg(feature = "full")]
            Self::Flat65816(board) => run(state, &mut **board, Wdc65816, bounds, last),
            #[cfg(feature = "full")]
            Self::Flat6502(board, variant) => run(state, &mut **board, *variant, bounds, last),
        }
    }
}

/// Chooses a CPU at compile time.
trait Processor: Copy {
    fn step(self, state: &mut State, board: &mut impl Board) -> Flow;
}

#[derive(Clone, Copy)]
struct Wdc65816;

impl Processor for Wdc65816 {
    #[cfg_attr(specialised, inline(always))]
    fn step(self, state: &mut State, board: &mut impl Board) -> Flow {
        wdc65816::step_inlined(state, board)
    }
}

#[cfg(feature = "full")]
impl Processor for Variant {
    #[cfg_attr(specialised, inline(always))]
    fn step(self, state: &mut State, board: &mut impl Board) -> Flow {
        mos6502::step_inlined(state, board, self)
    }
}

#[inline(never)]
fn run(
    state: &mut State,
    board: &mut impl Board,
    processor: impl Processor,
    bounds: Bounds,
    mut last: u32,
) -> Stop {
    let until = bounds.until.unwrap_or(u32::MAX);
    loop {
        let before_last = last;
        last = state.program_address();
        let flow = processor.step(state, board);
        if bounds.stops_at(flow)
            || board.cycles() >= bounds.deadline
            || state.program_address() == until
            || board.fault().is_some()
        {
            return Stop {
                flow,
                last,
                before_last,
            };
        }
    }
}
