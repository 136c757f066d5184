//! Mesen 2: a header, then records that each have a name.

use super::bytes::{Cursor, Fields, inflate, truncated};
use super::{MAX_SIZE, Mapper, SaveState, unsupported};
use crate::asm::little_endian;
use crate::bus::cartridge::Console;
use crate::cpu::Registers;
use crate::{Error, Result};

pub fn read(file: &[u8]) -> Result<SaveState> {
    let mut cursor = Cursor(file);
    cursor.take(7)?;
    match cursor.length()? {
        3 => _ = cursor.take(40)?,
        4 => {}
        other => {
            return Err(unsupported(&format!(
                "This Mesen state is in format {other}, and only 3 and 4 are known here."
            )));
        }
    }
    // The console, and a screenshot with its sizes; then the name of the game's file.
    cursor.take(20)?;
    cursor.counted()?;
    cursor.counted()?;
    let unpacked = match cursor.take(1)? {
        [0] => cursor.0.to_vec(),
        _ => {
            let (length, packed) = (cursor.length()?, cursor.counted()?);
            let unpacked = inflate(flate2::bufread::ZlibDecoder::new(packed), MAX_SIZE)?;
            Some(unpacked)
                .filter(|it| it.len() == length)
                .ok_or_else(truncated)?
        }
    };
    let (mut cursor, mut fields) = (Cursor(&unpacked), Fields::default());
    while let Some(end) = cursor.0.iter().position(|&it| it == 0) {
        let name = &cursor.take(end + 1)?[..end];
        fields.add(name, cursor.counted()?)?;
    }
    // The numbers of the consoles have changed between versions, and their records have not.
    match (
        fields.get("cpu.dbr"),
        fields.get("memoryManager.internalRam"),
    ) {
        (Some(_), _) => snes(&fields),
        (_, Some(_)) => nes(&fields),
        _ => Err(Error::new(
            "wrong-console",
            "This Mesen state is not of a NES or SNES game.",
        )),
    }
}

fn registers(fields: &Fields) -> Result<Registers> {
    let word = |name| fields.number(name) as u16;
    fields.needed("cpu.pc", 2)?;
    Ok(Registers {
        pc: word("cpu.pc"),
        s: word("cpu.sp"),
        p: fields.byte("cpu.ps"),
        a: word("cpu.a"),
        x: word("cpu.x"),
        y: word("cpu.y"),
        dbr: fields.byte("cpu.dbr"),
        d: word("cpu.d"),
        pbr: fields.byte("cpu.k"),
        e: fields.get("cpu.emulationMode") != Some(&[0]),
    })
}

fn nes(fields: &Fields) -> Result<SaveState> {
    let byte = |name: &str| fields.byte(&format!("mapper.{name}"));
    let entry = |table, page: usize| {
        Some(little_endian(
            fields.get(table)?.get(4 * page..4 * page + 4)?,
        ))
    };
    let bank = |page| {
        let is_rom = entry("mapper.prgMemoryType", page)? == 0
            && entry("mapper.prgMemoryAccess", page)? != 0;
        entry("mapper.prgMemoryOffset", page).filter(|&it| is_rom && it != u32::MAX)
    };
    let mapper = match (
        fields.array("mapper.registers"),
        fields.get("mapper.reg8000"),
        fields.get("mapper.shiftCount"),
    ) {
        (Some(banks), Some(_), _) => {
            Mapper::Mmc3(banks, ["reg8000", "regA000", "regA001"].map(byte))
        }
        (.., Some(_)) => {
            let mirroring = [3, 2, 0, 1][usize::from(byte("mirroringType") & 3)];
            let control = (byte("chrMode") & 1) << 4
                | (byte("prgMode") & 1) << 3
                | (byte("slotSelect") & 1) << 2
                | mirroring;
            let (program, count) = (
                byte("prgReg") | (byte("wramDisable") & 1) << 4,
                byte("shiftCount").min(4),
            );
            Mapper::Mmc1(
                [control, byte("chrReg0"), byte("chrReg1"), program],
                byte("writeBuffer") >> (5 - count),
                count,
            )
        }
        _ => Mapper::Other,
    };
    let saved = fields.bytes("mapper.saveRam");
    let mut state = SaveState {
        registers: Some(registers(fields)?),
        ram: fields.needed("memoryManager.internalRam", 0x800)?.to_vec(),
        cartridge_ram: if saved.is_empty() {
            fields.bytes("mapper.workRam")
        } else {
            saved
        },
        vram: fields.bytes("mapper.nametableRam"),
        characters: fields.bytes("mapper.chrRam"),
        palette: fields.bytes("ppu.paletteRam"),
        oam: fields.bytes("ppu.spriteRam"),
        mapper,
        banks: [0x80, 0xA0, 0xC0, 0xE0].map(bank),
        ..SaveState::new(Console::Nes, "Mesen 2")
    };
    let control = (fields.byte("ppu.control.verticalWrite") & 1) << 2;
    state.set_nes_ports(
        control,
        fields.byte("ppu.spriteRamAddr"),
        fields.number("ppu.videoRamAddr") as u16,
    );
    Ok(state)
}

fn snes(fields: &Fields) -> Result<SaveState> {
    let unit = |name: &str| fields.number(&format!("internalRegisters.aluMulDiv.{name}")) as u16;
    let (factor, dividend, divisor) = (
        unit("multOperand1") & 0xFF,
        unit("dividend"),
        unit("divisor"),
    );
    // Mesen works a result out only when the game reads it.
    let (quotient, product) = match (unit("multCounter"), unit("divCounter")) {
        (0, 0) => (unit("divResult"), unit("multOrRemainderResult")),
        (_, 0) => (unit("multOperand2"), factor * (unit("multOperand2") & 0xFF)),
        _ => (
            dividend.checked_div(divisor).unwrap_or(0xFFFF),
            dividend.checked_rem(divisor).unwrap_or(dividend),
        ),
    };
    let words = [(0x4204, dividend), (0x4214, quotient), (0x4216, product)].into_iter();
    let words = words.flat_map(|(address, word)| (address..).zip(word.to_le_bytes()));
    let position = (0x2181..0x2184).zip(
        fields
            .number("memoryManager.registerHandlerB.wramPosition")
            .to_le_bytes(),
    );
    let bytes = [
        (0x4202, factor as u8),
        (0x420D, fields.byte("internalRegisters.enableFastRom")),
    ];
    let step = [32, 128]
        .iter()
        .position(|&it| it == fields.byte("ppu.vramIncrementValue"))
        .map_or(0, |it| it as u8 + 1);
    let mode = (fields.byte("ppu.vramAddrIncrementOnSecondReg") & 1) << 7
        | (fields.byte("ppu.vramAddressRemapping") & 3) << 2
        | step;
    let [low, high, ..] = fields.number("ppu.vramAddress").to_le_bytes();
    Ok(SaveState {
        registers: Some(registers(fields)?),
        ram: fields.needed("memoryManager.workRam", 0x2_0000)?.to_vec(),
        cartridge_ram: fields.bytes("cart.saveRam"),
        has_true_ram_size: true,
        vram: fields.bytes("ppu.vram"),
        palette: fields.bytes("ppu.cgram"),
        oam: fields.bytes("ppu.oamRam"),
        ports: vec![
            (0x2115, mode),
            (0x2116, low),
            (0x2117, high),
            (0x2121, fields.byte("ppu.cgramAddress")),
        ],
        working_registers: words.chain(position).chain(bytes).collect(),
        ..SaveState::new(Console::Snes, "Mesen 2")
    })
}
