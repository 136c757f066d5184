//! A watched call, which stops where the result could not be trusted.
//!
//! A console's bus refuses missing code, missing tables and hardware by itself. Flat RAM refuses
//! nothing, so here it is held to the map of the console that has its CPU.

use super::Session;
use crate::cpu::{Cpu, Mode, Opcode};
use crate::machine::{Access, AccessKind, Cost, Limits, Region, System};
use crate::routine::Routine;
use crate::{Error, Result};

/// One instruction that ran.
pub struct Step<'a> {
    pub address: u32,
    pub opcode: Opcode,
    pub accesses: &'a [Access],
    /// A bit for each access that was the first touch of its byte of RAM.
    pub first_touches: u32,
}

impl Step<'_> {
    /// The accesses of one `kind`.
    pub fn all(&self, kind: AccessKind) -> impl Iterator<Item = &Access> {
        self.accesses.iter().filter(move |it| it.kind == kind)
    }

    /// The accesses that were the first to touch their bytes. A read among them found nothing set.
    pub fn first(&self) -> impl Iterator<Item = &Access> {
        let numbered = self.accesses.iter().enumerate();
        numbered
            .filter(|it| self.first_touches >> it.0 & 1 != 0)
            .map(|it| it.1)
    }
}

pub type Watcher<'a> = &'a mut dyn FnMut(&Step);

fn fault(code: &'static str, address: u32) -> Error {
    Error::new(code, "").at_address(address)
}

impl Routine {
    pub(in crate::routine) fn is_flat(&self) -> bool {
        !matches!(self.machine.system(), System::Snes | System::Nes)
    }

    pub(super) fn watch(
        &self,
        entry: u32,
        limits: Limits,
        session: &mut Session,
        watcher: &mut Watcher,
    ) -> Result<Cost> {
        let opcodes = self.machine.system().cpu().opcodes();
        let mut call = session.machine.begin_call(entry, limits)?;
        let mut previous = entry;
        while !call.is_finished() {
            let outcome = session.machine.step_call(&mut call, &mut session.accesses);
            if let Some(&fetch) = session.accesses.first() {
                let is_supplied = session.known.contains(fetch.canonical)
                    || session.machine.region(fetch.address) == Region::Rom;
                // Zeros in RAM read as BRK, though nobody meant them as code.
                let is_blank = || {
                    session.machine.region(fetch.address) == Region::Ram
                        && self.program.span_at(fetch.address).is_none()
                };
                if !is_supplied || (fetch.value == 0 && is_blank()) {
                    return Err(self.explain(
                        fault("missing-code", fetch.address),
                        previous,
                        &session.machine,
                    ));
                }
                previous = fetch.address;
                let opcode = opcodes[usize::from(fetch.value)];
                let checked = self
                    .check_width(opcode, &session.accesses)
                    .and_then(|()| self.check_data(opcode, session));
                let first_touches =
                    checked.map_err(|error| self.explain(error, previous, &session.machine))?;
                watcher(&Step {
                    address: previous,
                    opcode,
                    accesses: &session.accesses,
                    first_touches,
                });
            }
            outcome.map_err(|error| self.explain(error, previous, &session.machine))?;
        }
        Ok(call.cost(&session.machine))
    }

    /// A CPU that takes the wrong number of bytes for an operand goes on to run nonsense.
    fn check_width(&self, opcode: Opcode, accesses: &[Access]) -> Result<()> {
        let took_one_byte = accesses.len() == 2;
        let is_wrong = matches!(opcode.mode, Mode::ImmediateM | Mode::ImmediateX)
            && self.immediates[usize::from(took_one_byte)].contains(accesses[0].canonical);
        if is_wrong {
            Err(fault("width-mismatch", accesses[0].address))
        } else {
            Ok(())
        }
    }

    /// Returns the step's `first_touches`.
    fn check_data(&self, opcode: Opcode, session: &mut Session) -> Result<u32> {
        let mut first_touches = 0;
        for (index, access) in session.accesses.iter().enumerate().skip(1) {
            let is_write = access.kind == AccessKind::Write;
            if is_write && self.stub_area.contains(&access.canonical) {
                return Err(fault("no-spare-memory", access.address));
            }
            if !(is_write || access.kind == AccessKind::Read)
                || session.known.contains(access.canonical)
            {
                continue;
            }
            let is_return_address = !is_write && crate::routine::build::is_return(opcode.mnemonic);
            if session.machine.region(access.address) != Region::Ram || is_return_address {
                continue;
            }
            if let Some(code) = self
                .is_flat()
                .then(|| flat_fault(self.machine.system().cpu(), access))
                .flatten()
            {
                return Err(fault(code, access.address));
            }
            session.known.insert(access.canonical);
            first_touches |= 1 << index;
        }
        Ok(first_touches)
    }
}

/// What is wrong with the first touch of a byte of flat RAM that nobody supplied.
fn flat_fault(cpu: Cpu, access: &Access) -> Option<&'static str> {
    let (bank, offset) = (access.address >> 16, access.address as u16);
    let is_hardware = match cpu {
        Cpu::Mos6502 => matches!(offset, 0x2000..=0x2007 | 0x4000..=0x4017),
        Cpu::Wdc65816 => {
            bank & 0x40 == 0
                && matches!(offset, 0x2100..=0x2183 | 0x4016 | 0x4017 | 0x4200..=0x421F | 0x4300..=0x437F)
        }
    };
    let is_cartridge = !matches!(bank, 0x7E | 0x7F) && (offset >= 0x8000 || bank & 0x40 != 0);
    match access.kind {
        _ if is_hardware => Some("hardware"),
        AccessKind::Read if is_cartridge => Some("missing-data"),
        _ => None,
    }
}
