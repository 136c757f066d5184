//! Writing what was found as a listing, and the memory that it reads.

use std::collections::BTreeMap;

use super::addressing::base;
use super::found::{Found, Instruction, Role, hex};
use super::names::Names;
use crate::asm::excerpt::{commented, data_lines, plain_name};
use crate::asm::{Form, little_endian};
use crate::cpu::{Cpu, Mode};
use crate::machine::{Machine, Region, Video};

/// Equal bytes that are worth writing as `value*times`.
const LONG_RUN: usize = 4;

pub struct Writer<'a> {
    found: &'a Found,
    names: &'a Names<'a>,
    /// As the routine starts.
    machine: &'a Machine,
    cpu: Cpu,
    /// By key.
    pub labels: BTreeMap<u32, String>,
    /// The variables that have been named, by canonical address: the name and its comment.
    variables: BTreeMap<u32, (String, String)>,
    taken: BTreeMap<String, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(found: &'a Found, names: &'a Names, machine: &'a Machine, start: u32) -> Self {
        let cpu = machine.system().cpu();
        let mut writer = Self {
            found,
            names,
            machine,
            cpu,
            labels: BTreeMap::new(),
            variables: BTreeMap::new(),
            taken: BTreeMap::new(),
        };
        for (&key, byte) in &found.bytes {
            let symbol = names
                .of_quoted(byte.offset, machine.canonical(byte.address))
                .filter(|it| !it.name.is_empty());
            let digits = &hex(cpu, byte.address)[1..];
            // The names of code that is quoted only because a table's index can reach it would mislead.
            let is_meant = found.instructions.contains_key(&key) || found.labels.contains_key(&key);
            let name = match (symbol.filter(|_| is_meant), found.labels.get(&key)) {
                _ if found.refused.contains(&key) || writer.is_inside_instruction(key) => continue,
                (Some(symbol), _) => symbol.name.clone(),
                _ if key == found.key(start) => "Start".to_owned(),
                (_, Some(Role::Subroutine)) => format!("SUB_{digits}"),
                (_, Some(Role::Branch)) => format!("CODE_{digits}"),
                (_, Some(Role::Table)) => format!("DATA_{digits}"),
                (_, None) => continue,
            };
            let name = writer.fresh(&name);
            writer.labels.insert(key, name);
        }
        writer
    }

    /// Whether this byte is an operand, and nothing runs from it.
    fn is_inside_instruction(&self, key: u32) -> bool {
        let before = self.found.instructions.range(..=key).next_back();
        before.is_some_and(|(&first, it)| first < key && key < first + it.line.bytes.len() as u32)
    }

    fn fresh(&mut self, wanted: &str) -> String {
        let mut name = plain_name(wanted);
        while self.taken.insert(name.clone(), 0).is_some() {
            name.push('_');
        }
        name
    }

    /// The code from `start` on comes first.
    pub fn listing(&mut self, start: u32) -> String {
        let found = self.found;
        let keys = found
            .bytes
            .range(start..)
            .chain(found.bytes.range(..start))
            .map(|it| *it.0);
        let (mut listing, mut next, mut data) = (String::new(), None, Vec::new());
        let mut written = 0..0;
        for key in keys {
            if written.contains(&key) {
                continue;
            }
            let byte = found.bytes[&key];
            let instruction = found.instructions.get(&key);
            if found.refused.contains(&key) {
                written = key..key + instruction.map_or(1, |it| it.line.bytes.len() as u32);
                continue;
            }
            // Bytes of one bank stay in the mirror in which the first of them was found.
            let address = next
                .filter(|&it| {
                    found.key(it) == key && instruction.is_none() && !self.labels.contains_key(&key)
                })
                .unwrap_or(byte.address);
            let (label, line) = (self.labels.get(&key).cloned(), self.line(key, instruction));
            if next != Some(address) || label.is_some() || line.is_some() {
                listing.extend(data_lines(1, &std::mem::take(&mut data)).map(|it| it + "\n"));
            }
            let is_new_part = label.is_some()
                && found.labels.get(&key) != Some(&Role::Branch)
                && found.labels.contains_key(&key);
            if !listing.is_empty() && (next != Some(address) || is_new_part) {
                listing.push('\n');
            }
            if next != Some(address) {
                listing += &format!("org {}\n", hex(self.cpu, address));
            }
            let symbol = self
                .names
                .of_quoted(byte.offset, self.machine.canonical(byte.address));
            for remark in symbol
                .iter()
                .filter(|_| label.is_some() || instruction.is_some())
                .flat_map(|it| it.comment.lines())
            {
                listing += &format!("; {remark}\n");
            }
            listing.extend(label.map(|it| it + ":\n"));
            let length = line.as_ref().map_or(1, |it| it.1);
            match line {
                Some((text, _)) => listing += &text,
                None => data.push(byte.value),
            }
            (written, next) = (key..key + length, Some(address + length));
        }
        listing.extend(data_lines(1, &data).map(|it| it + "\n"));
        listing
    }

    /// The line that begins at `key` and its length, unless the byte there is plain data.
    fn line(&mut self, key: u32, instruction: Option<&Instruction>) -> Option<(String, u32)> {
        let found = self.found;
        let is_whole = |length: u32| {
            (key + 1..key + length).all(|it| {
                found.bytes.contains_key(&it)
                    && !found.instructions.contains_key(&it)
                    && !found.cut.contains_key(&it)
            })
        };
        if let Some(&is_long) = found.cut.get(&key) {
            return Some((
                commented(if is_long { "    RTL" } else { "    RTS" }, " Cut off here"),
                1,
            ));
        }
        if let Some(instruction) = instruction {
            let length = instruction.line.bytes.len() as u32;
            return Some(match is_whole(length) && !instruction.is_ambiguous {
                true => (self.instruction(instruction), length),
                false => (
                    commented(
                        &format!("    db ${:02X}", instruction.line.bytes[0]),
                        &format!(" {}", instruction.line.text),
                    ),
                    1,
                ),
            });
        }
        let target = found
            .words
            .get(&key)
            .filter(|_| is_whole(2) && !self.labels.contains_key(&(key + 1)))?;
        let word = u16::from_le_bytes([key, key + 1].map(|it| found.bytes[&it].value));
        let less = ["", "-1"].get(usize::from((*target as u16).wrapping_sub(word)))?;
        Some((
            format!("    dw {}{less}\n", self.labels.get(&found.key(*target))?),
            2,
        ))
    }

    fn instruction(&mut self, Instruction { line, context, .. }: &Instruction) -> String {
        let opcode = self.cpu.opcodes()[usize::from(line.bytes[0])];
        let (width, mnemonic) = (line.bytes.len() - 1, opcode.mnemonic);
        let operand = little_endian(&line.bytes[1..]);
        let place = line
            .target
            .or(base(opcode.mode, operand, line.address, *context));
        let named = place
            .filter(|_| !line.text.starts_with("db") && !line.text.starts_with("PEA"))
            .and_then(|it| self.name_of(it));
        let Some((name, value)) = named else {
            return format!("    {}\n", line.text);
        };
        let is_relative = matches!(opcode.mode, Mode::Relative | Mode::RelativeLong);
        let is_exact = is_relative || value & ((1 << (8 * width)) - 1) == operand;
        let is_natural = match self.cpu {
            Cpu::Mos6502 => (value > 0xFF) == (width == 2),
            Cpu::Wdc65816 => line.target == Some(value),
        };
        let suffix = if is_relative || is_natural {
            ""
        } else {
            [".b", ".w", ".l"][width - 1]
        };
        let (before, after) = Form::of(opcode.mode).map_or(("", ""), Form::punctuation);
        match is_exact {
            true => format!("    {mnemonic}{suffix} {before}{name}{after}\n"),
            false => commented(&format!("    {}", line.text), &format!(" {name}")),
        }
    }

    /// A label or a variable for an address, and the value that it has in the listing.
    fn name_of(&mut self, address: u32) -> Option<(String, u32)> {
        let key = self.found.key(address);
        if let Some(label) = self.labels.get(&key) {
            return Some((label.clone(), self.found.bytes[&key].address));
        }
        let canonical = self.machine.canonical(address);
        let (symbol, offset) = self
            .names
            .holding(canonical)
            .filter(|_| self.machine.region(address) != Region::Rom)?;
        if !self.variables.contains_key(&(canonical - offset)) {
            let (name, comment) = (
                self.fresh(symbol.name.trim_end_matches("[0]")),
                symbol
                    .comment
                    .lines()
                    .next()
                    .map_or(String::new(), |it| format!(" {it}")),
            );
            self.variables.insert(canonical - offset, (name, comment));
        }
        let name = &self.variables[&(canonical - offset)].0;
        Some((
            if offset == 0 {
                name.clone()
            } else {
                format!("{name}+{offset}")
            },
            canonical,
        ))
    }

    /// The definitions of the variables that have been named.
    pub fn variables(&self) -> String {
        let lines = self.variables.iter().map(|(&address, (name, comment))| {
            let value = if address < 0x100 {
                format!("${address:02X}")
            } else if address <= 0xFFFF {
                format!("${address:04X}")
            } else {
                hex(self.cpu, address)
            };
            commented(&format!("{name} = {value}"), comment)
        });
        lines.collect()
    }

    /// Items of `memory` for the RAM that is read, one for each variable or run of bytes.
    pub fn memory(&mut self, video: &[u32]) -> Vec<String> {
        let mut runs: Vec<(String, Vec<u8>)> = Vec::new();
        let mut next = None;
        let places = self
            .found
            .memory
            .iter()
            .filter(|it| !self.found.bytes.contains_key(it.0));
        for (key, address) in places
            .map(|it| (*it.0, *it.1))
            .chain(video.iter().map(|&it| (it, it)))
        {
            let is_named = self
                .names
                .holding(self.machine.canonical(address))
                .is_some_and(|it| it.1 == 0 && !it.0.is_constant);
            if next != Some(key) || is_named && runs.len() < 1000 {
                // A short name would be read in the direct page or the data bank.
                let is_whole = self.cpu == Cpu::Mos6502 || key > 0xFFFF;
                let name = (is_named && is_whole)
                    .then(|| self.name_of(address))
                    .flatten()
                    .map(|it| it.0);
                let in_video = Video::split(key).map(|(video, offset)| {
                    format!(
                        "{}:${offset:04X}",
                        format!("{video:?}").to_ascii_lowercase()
                    )
                });
                runs.push((
                    in_video
                        .or(name)
                        .unwrap_or(hex(self.cpu, if key >> 16 < 0x80 { key } else { address })),
                    Vec::new(),
                ));
            }
            next = Some(key + 1);
            if let Some(run) = runs.last_mut() {
                run.1.push(self.machine.peek_any(address));
            }
        }
        runs.into_iter()
            .map(|(place, bytes)| format!("{place}: {}", contents(&bytes)))
            .collect()
    }
}

fn contents(bytes: &[u8]) -> String {
    if let [byte] = bytes {
        return format!("${byte:02X}");
    }
    let mut text = "hex".to_owned();
    for run in bytes.chunk_by(|one, two| one == two) {
        text += &match run.len() {
            LONG_RUN.. => format!(" {:02X}*{}", run[0], run.len()),
            times => format!(" {:02X}", run[0]).repeat(times),
        };
    }
    text
}
