//! Running either CPU on any board.

use crate::bus::{Bus, Shortcuts};
#[cfg(feature = "full")]
use crate::cpu::mos6502::{self, Variant};
use crate::cpu::{Flow, Mnemonic, Mode, Opcode, State, wdc65816};

/// When to stop, besides a fault or a halt.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// Once the board has counted this many cycles.
    pub deadline: u64,
    /// On reaching this address.
    pub until: u32,
    /// After a return that starts with the stack pointer here or a little above.
    pub frame: Option<u16>,
}

impl Bounds {
    /// An `until` that is never reached.
    pub const NOWHERE: u32 = u32::MAX;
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
    /// The address of the last instruction that ran without a fault.
    pub last: u32,
}

/// Chooses a CPU at compile time.
pub trait Processor: Copy {
    const OPCODES: &[Opcode; 256];

    fn step(self, state: &mut State, bus: &mut impl Bus) -> Flow;
    fn execute(self, state: &mut State, bus: &mut impl Bus, mnemonic: Mnemonic, mode: Mode)
    -> Flow;

    /// Runs until `bounds`, a halt or a fault. After a fault, the program counter is on the
    /// instruction that made it. `last` is the address of the instruction before these.
    fn run(
        self,
        state: &mut State,
        board: &mut impl Shortcuts,
        bounds: &Bounds,
        last: u32,
    ) -> Stop {
        let mut stop = Stop {
            flow: Flow::Next,
            last,
        };
        loop {
            if cfg!(feature = "full") {
                super::sprint::sprint(self, state, board, bounds, &mut stop);
            }
            let address = state.program_address();
            if board.has_fault()
                || bounds.stops_at(stop.flow)
                || board.cycles() >= bounds.deadline
                || address == bounds.until
            {
                return stop;
            }
            stop.flow = self.step(state, board);
            if board.has_fault() {
                state.jump(address);
                return stop;
            }
            stop.last = address;
            if bounds.stops_at(stop.flow) {
                return stop;
            }
            stop.flow = Flow::Next;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Wdc65816;

impl Processor for Wdc65816 {
    const OPCODES: &[Opcode; 256] = &wdc65816::OPCODES;

    fn step(self, state: &mut State, bus: &mut impl Bus) -> Flow {
        wdc65816::step(state, bus)
    }

    #[cfg_attr(specialised, inline(always))]
    fn execute(
        self,
        state: &mut State,
        bus: &mut impl Bus,
        mnemonic: Mnemonic,
        mode: Mode,
    ) -> Flow {
        wdc65816::execute(state, bus, mnemonic, mode)
    }
}

#[cfg(feature = "full")]
impl Processor for Variant {
    const OPCODES: &[Opcode; 256] = &mos6502::OPCODES;

    fn step(self, state: &mut State, bus: &mut impl Bus) -> Flow {
        mos6502::step(state, bus, self)
    }

    #[cfg_attr(specialised, inline(always))]
    fn execute(
        self,
        state: &mut State,
        bus: &mut impl Bus,
        mnemonic: Mnemonic,
        mode: Mode,
    ) -> Flow {
        mos6502::execute(state, bus, self, mnemonic, mode)
    }
}
