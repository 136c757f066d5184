//! The machine, and the state that its CPU starts in.

use super::listing::{instructions, is_return};
use crate::Result;
use crate::asm::Program;
use crate::bus::cartridge::{Cartridge, Console};
use crate::cpu::{Cpu, Mnemonic, Mode, Registers, flag};
use crate::machine::{Machine, System};
use crate::routine::RoutineSpec;
use crate::routine::syntax::{both, mistake, single, whole_number, words};

/// A cartridge is used only if it suits the CPU that the author named.
pub fn machine(spec: &RoutineSpec, cartridge: Option<&Cartridge>) -> Result<(Machine, bool)> {
    let named = single("cpu", &spec.cpu, |text| {
        match text.to_ascii_lowercase().as_str() {
            "snes" => Ok(System::Snes),
            "nes" => Ok(System::Nes),
            "65816" | "65c816" => Ok(System::Wdc65816),
            "6502" => Ok(System::Mos6502),
            "2a03" => Ok(System::Ricoh2A03),
            _ => Err("it must be snes, nes, 65816, 6502 or 2a03.".into()),
        }
    })?;
    let has_listing = !spec.listing.trim().is_empty();
    let wanted = named.or(has_listing.then_some(System::Snes));
    let suits = |it: &&Cartridge| {
        wanted
            .is_none_or(|system| (system.cpu() == Cpu::Wdc65816) == (it.console() == Console::Snes))
    };
    let cartridge = cartridge.filter(suits);
    let mut machine = match cartridge {
        Some(cartridge) => Machine::with_cartridge(cartridge),
        None => Machine::new(wanted.unwrap_or(System::Snes)),
    };
    // A game's own stray accesses are harmless. In a listing they mean that something is missing.
    machine.set_strict(cartridge.is_none());
    if let Some(bank) = single("bank", &spec.bank, |text| whole_number(text, 0, 31))? {
        machine.select_bank(bank as u8);
    }
    Ok((machine, cartridge.is_some()))
}

/// What the author said of the registers' widths.
#[derive(Clone, Copy, Default)]
pub struct Widths {
    pub m8: Option<bool>,
    pub x8: Option<bool>,
    emulation: bool,
}

impl Widths {
    pub fn read(text: &str, cpu: Cpu) -> Result<Self> {
        let widths = single("widths", text, |text| {
            let mut widths = Self::default();
            for word in words(&text.to_ascii_lowercase().replace(['=', ':', '.'], "")) {
                let (registers, bits) = word.split_at(word.find(['1', '8']).unwrap_or(0));
                let narrow = Some(bits == "8");
                match (registers, bits) {
                    (_, "emulation") => widths.emulation = true,
                    ("a" | "m", "8" | "16") => widths.m8 = narrow,
                    ("x" | "y" | "xy" | "i", "8" | "16") => widths.x8 = narrow,
                    ("", "8" | "16") => (widths.m8, widths.x8) = (narrow, narrow),
                    _ => {
                        return Err(
                            "it must be a8 or a16, x8 or x16, or emulation, as in \"a16 x8\"."
                                .into(),
                        );
                    }
                }
            }
            let wide = widths.m8 == Some(false) || widths.x8 == Some(false);
            if wide && (widths.emulation || cpu == Cpu::Mos6502) {
                return Err("16-bit registers need a 65816 in native mode.".into());
            }
            Ok(widths)
        });
        widths.map(Option::unwrap_or_default)
    }
}

/// The registers at `start`. What the author did not say is taken from the listing.
pub fn registers(
    spec: &RoutineSpec,
    program: &Program,
    cpu: Cpu,
    widths: Widths,
    start: u32,
) -> Result<Registers> {
    let (direct_page, data_bank) = both(
        single("direct-page", &spec.direct_page, |text| {
            whole_number(text, 0, 0xFFFF)
        }),
        single("data-bank", &spec.data_bank, |text| {
            whole_number(text, 0, 0xFF)
        }),
    )?;
    let mut registers = Registers::default();
    registers.set_program_address(start);
    if cpu == Cpu::Mos6502 {
        let why = "only the 65816 has one.";
        return match (direct_page, data_bank) {
            (Some(1..), _) => Err(mistake("direct-page", &spec.direct_page, why)),
            (_, Some(1..)) => Err(mistake("data-bank", &spec.data_bank, why)),
            _ => Ok(Registers {
                s: 0xFF,
                ..registers
            }),
        };
    }
    let direct_page = direct_page.or_else(|| traced(program, start, &["D:"]));
    let data_bank = data_bank.or_else(|| traced(program, start, &["DB:", "B:"]));
    registers.e = widths.emulation;
    registers.d = direct_page.unwrap_or(0) as u16;
    registers.dbr = data_bank.unwrap_or_else(|| likely_data_bank(program, start >> 16)) as u8;
    for (stated, mask) in [(widths.m8, flag::M8), (widths.x8, flag::X8)] {
        if !stated.unwrap_or_else(|| widths.emulation || starts_narrow(program, start, mask)) {
            registers.p &= !mask;
        }
    }
    Ok(registers)
}

/// A register's column, if the line at `start` is from a trace log.
fn traced(program: &Program, start: u32, labels: &[&str]) -> Option<u32> {
    let span = program.span_at(start)?;
    let mut lines = program.sources.get(span.text)?.text.lines();
    let line = lines.nth(span.line.checked_sub(1)? as usize)?;
    let column = |label: &&str| {
        line.split_whitespace()
            .find_map(|it| it.strip_prefix(label))
    };
    column(&"X:")?;
    u32::from_str_radix(labels.iter().find_map(column)?, 16).ok()
}

/// The first immediate operand gives the width away, unless the code has set it by then.
fn starts_narrow(program: &Program, start: u32, mask: u8) -> bool {
    let telling = if mask == flag::M8 {
        Mode::ImmediateM
    } else {
        Mode::ImmediateX
    };
    let from_start = instructions(program, Cpu::Wdc65816).skip_while(|it| it.span.address != start);
    let mut unchanged = from_start.take_while(|it| match it.opcode.mnemonic {
        Mnemonic::Rep | Mnemonic::Sep => it.operand as u8 & mask == 0,
        other => other != Mnemonic::Plp,
    });
    match (
        unchanged.find(|it| it.opcode.mode == telling),
        program.span_at(start),
    ) {
        (Some(immediate), _) => immediate.span.length == 2,
        (None, Some(first)) => {
            if mask == flag::M8 {
                first.m8
            } else {
                first.x8
            }
        }
        (None, None) => true,
    }
}

/// The code's own bank, if RAM can be reached from there or the code reads its own tables that way.
fn likely_data_bank(program: &Program, bank: u32) -> u32 {
    let reads_own_table = instructions(program, Cpu::Wdc65816).any(|it| {
        let table = program.span_at(bank << 16 | it.operand);
        matches!(
            it.opcode.mode,
            Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY
        ) && table.is_some_and(|span| !span.is_code)
    });
    if bank & 0x40 == 0 || bank == 0x7E || reads_own_table {
        bank
    } else {
        0
    }
}

/// `entry` with the widths that the listing has where the routine ends.
pub fn at_exit(program: &Program, cpu: Cpu, entry: Registers, stop: Option<u32>) -> Registers {
    let (mut registers, mut saved) = (entry, Vec::new());
    let from_start =
        instructions(program, cpu).skip_while(|it| it.span.address != entry.program_address());
    for it in
        from_start.take_while(|it| !is_return(it.opcode.mnemonic) && Some(it.span.address) != stop)
    {
        match it.opcode.mnemonic {
            Mnemonic::Rep => registers.p &= !(it.operand as u8),
            Mnemonic::Sep => registers.p |= it.operand as u8,
            Mnemonic::Php => saved.push(registers.p),
            Mnemonic::Plp => registers.p = saved.pop().unwrap_or(entry.p),
            _ => {}
        }
    }
    registers
}
