//! The text of one statement, spelt so that it assembles to the same bytes.

use super::Writer;
use crate::asm::disassemble_one;
use crate::asm::excerpt::{data_directive, data_lines};
use crate::asm::expression::Expression;
use crate::asm::project::names::words;
use crate::asm::project::references::is_rom;
use crate::asm::project::spell::hex;
use crate::asm::statement::{Form, Instruction, Operand, Statement};
use crate::cpu::{Cpu, Mnemonic, Mode};

impl Writer<'_> {
    pub(super) fn statement(&mut self, item: usize, code: &str) -> Vec<String> {
        let (project, here) = (self.project, self.project.items[item]);
        let disassembled = |bytes: &[u8]| {
            let peek = |at: u32| {
                bytes
                    .get(usize::from(at.wrapping_sub(here.address) as u16))
                    .copied()
                    .unwrap_or(0)
            };
            let is_narrow = bytes.len() == 2;
            let line = disassemble_one(project.cpu(), here.address, is_narrow, is_narrow, peek);
            match line.bytes == bytes {
                true => vec![format!("    {}", line.text)],
                false => data_lines(1, bytes).collect(),
            }
        };
        match project.statement(item) {
            Statement::Label(id) => {
                let names = &mut self.speller.names;
                if !names.is_local(*id) {
                    names.parent = Some(*id);
                }
                vec![format!("{}:", names.here(*id).unwrap_or_default())]
            }
            Statement::Instruction(instruction) => vec![self.instruction(item, instruction, code)],
            Statement::Encoded(bytes) => {
                if let ([_, low, high], true) =
                    (&bytes[..], self.reached.rom_writers.contains(&item))
                {
                    self.note_write(u16::from_le_bytes([*low, *high]).into(), Form::Plain);
                }
                disassembled(bytes)
            }
            Statement::Repeated(opcode, _) => (0..here.size.min(0x1_0000))
                .flat_map(|_| disassembled(&[*opcode]))
                .collect(),
            Statement::Bytes(width, bytes) => data_lines(usize::from(*width), bytes).collect(),
            Statement::Data(data) => {
                let width = u32::from(data.width);
                let values: Vec<_> = data.values.iter().map(|it| self.datum(it, width)).collect();
                let directive = data_directive(width as usize);
                values
                    .chunks(16)
                    .map(|it| format!("    {directive} {}", it.join(",")))
                    .collect()
            }
            Statement::Fill(_, byte) => {
                let bytes = vec![
                    project.value(byte, item).unwrap_or(0) as u8;
                    here.size.min(0x1_0000) as usize
                ];
                data_lines(1, &bytes).collect()
            }
            // A call to a name that is not defined is a gap of the routine's.
            Statement::MissingMacro(name) => vec![format!(
                "    JSR {}",
                self.speller.undefined(name.trim_start_matches(['%', '+']))
            )],
            _ => vec![format!(
                "    JSR {}",
                self.speller
                    .undefined(&format!("Unread_{}", project.line(item)))
            )],
        }
    }

    fn datum(&mut self, expression: &Expression, width: u32) -> String {
        if self.is_overrun {
            return hex(
                self.project
                    .value(expression, self.speller.item)
                    .unwrap_or(0),
                width,
            );
        }
        let (text, value) = self.speller.spell(expression, width, true);
        let limit = 1 << (8 * width);
        let is_label = self.speller.value(expression, self.speller.item) == value
            && self.is_written_label(expression);
        let is_address = is_label && width > 1;
        match value {
            Some(value) if !is_address && !(-limit / 2..limit).contains(&value) => {
                let is_atom = words(&text).count() == 1 && !text.starts_with(['-', '~']);
                let text = if is_atom { text } else { format!("({text})") };
                format!("{text}&{}", hex(-1, width))
            }
            _ => text,
        }
    }

    /// Whether the listing itself will take this for a label, which has its own rules of width.
    fn is_written_label(&self, expression: &Expression) -> bool {
        let project = self.project;
        match expression {
            Expression::Name(name) => {
                let item = project.definition(name);
                item.is_some_and(|it| {
                    project.label_id(it as usize).is_some() && self.speller.shifts.contains_key(&it)
                })
            }
            _ => false,
        }
    }

    fn instruction(&mut self, item: usize, instruction: &Instruction, code: &str) -> String {
        let (project, mnemonic) = (self.project, instruction.mnemonic);
        let bytes = project.items[item].size - 1;
        let has = |mode| project.set.opcode(mnemonic, mode).is_some();
        let is_6502 = project.cpu() == Cpu::Mos6502;
        let (operand, needs_suffix) = match &instruction.operand {
            Operand::None if bytes > 0 => (" #$00".to_owned(), false),
            Operand::None => (String::new(), false),
            Operand::Accumulator => (" A".to_owned(), false),
            Operand::Banks(banks) => {
                let [to, from] = [0, 1].map(|it| {
                    self.speller
                        .value(&banks[it], item)
                        .map(|it| if it > 0xFF { it >> 16 } else { it })
                });
                let mut spell = |value: Option<i64>, at: usize| {
                    value.map_or_else(
                        || self.speller.spell(&banks[at], 1, false).0,
                        |it| hex(it, 1),
                    )
                };
                (format!(" {}={}", spell(to, 0), spell(from, 1)), false)
            }
            Operand::Immediate(value) => {
                let (text, value) = self.speller.spell(value, bytes, true);
                let has_width = has(Mode::ImmediateM) || has(Mode::ImmediateX);
                let fits = value.is_none_or(|it| (-0x80..0x100).contains(&it));
                let is_settled = value.is_some_and(|it| text == hex(it, bytes));
                let has_long_digits = text.contains('$') && text.len() > 3;
                (
                    format!(" #{text}"),
                    !is_settled
                        && (!is_6502 && has_width
                            || !fits
                            || has_long_digits && text.starts_with('$')),
                )
            }
            Operand::Address(_, target) if has(Mode::Relative) || has(Mode::RelativeLong) => {
                match project.distance(item, target) {
                    Some(offset) => (format!(" *{offset:+}"), false),
                    None => (
                        format!(" {}", self.speller.spell(target, 2, false).0),
                        false,
                    ),
                }
            }
            Operand::Address(form, address) => {
                let (text, value) = self.speller.spell(address, bytes, false);
                if let Some(value) = value.filter(|_| self.reached.rom_writers.contains(&item)) {
                    self.note_write(value as u32, *form);
                }
                let is_number = text.starts_with('$') && words(&text).count() == 1;
                let text = value
                    .filter(|_| is_number)
                    .map_or(text, |it| hex(it, bytes));
                let is_only_width = (1..=3).all(|it| {
                    u32::from(it) == bytes || project.set.addressing(mnemonic, *form, it).is_none()
                });
                let is_natural = value.is_some_and(|it| match self.is_written_label(address) {
                    true => {
                        let is_word = is_6502 || matches!(mnemonic, Mnemonic::Jsr | Mnemonic::Jmp);
                        it > 0xFF && (is_word && bytes == 2 || is_only_width && bytes == 3)
                    }
                    false => {
                        is_6502
                            && (0..=0xFFFF).contains(&it)
                            && 1 + u32::from(it > 0xFF) == bytes
                            && !text.contains('$')
                    }
                });
                let is_open = value.is_none()
                    && matches!(
                        mnemonic,
                        Mnemonic::Jsr | Mnemonic::Jsl | Mnemonic::Jmp | Mnemonic::Jml
                    );
                let (before, after) = form.punctuation();
                (
                    format!(" {before}{text}{after}"),
                    !is_number && !is_natural && !is_open,
                )
            }
        };
        let suffix = [".b", ".w", ".l"]
            .get(bytes.wrapping_sub(1) as usize)
            .filter(|_| needs_suffix);
        let (name, suffix) = (mnemonic.to_string(), suffix.unwrap_or(&""));
        let lower = name.to_ascii_lowercase();
        if !words(code).any(|it| it.starts_with(&lower)) {
            return format!("    {name}{suffix}{operand}");
        }
        let operand = if operand == " A" {
            " a".to_owned()
        } else {
            operand
        };
        let index = operand.rfind(',').unwrap_or(operand.len());
        format!(
            "    {lower}{suffix}{}{}",
            &operand[..index],
            operand[index..].to_ascii_lowercase()
        )
    }

    fn note_write(&mut self, address: u32, form: Form) {
        // A bank's number is often written over the same number in a table.
        let count = if form == Form::Plain { 1 } else { 32 };
        if self.project.cpu() == Cpu::Mos6502 {
            self.mapper_registers.extend(
                (address..address.saturating_add(count)).filter(|&it| it <= 0xFFFF && is_rom(it)),
            );
        }
    }
}
