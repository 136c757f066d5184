//! Reading `inputs`, `variables` and `outputs`, whose items are `name: place traits = default or formula`.

#[cfg(target_arch = "wasm32")]
pub(super) mod editing;
mod forms;
mod traits;

use std::cell::RefCell;

pub(super) use self::forms::MAX_LENGTH;
use self::traits::Traits;
use super::error::Checked;
use super::field::{Encoding, Field, RoutineBase, RoutineForm};
use super::formula::{Formula, Scope, Use};
use super::place::{Cell, Places, Register, address_literal};
use super::syntax::{
    Literal, Parsed, both, cut, each, is_name, items, mistake, quoted, tidy, unquote, words,
};
use super::{FIRST_FIELD_SLOT, RoutineSpec};
use crate::cpu::Registers;

const MAX_FIELDS: usize = 64;
const ONLY_INPUTS: &str = "only an input can be frame, held, pressed or each-frame.";

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// An item, taken apart.
struct Parts<'a> {
    name: Option<&'a str>,
    words: Vec<String>,
    value: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(item: &'a str) -> Self {
        let (head, value) = cut(item, &['=']).map_or((item, None), |it| (it.0, Some(it.1)));
        let (name, rest) = cut(head, &[':']).map_or((None, head), |it| (Some(it.0), it.1));
        let words = words(rest);
        Self { name, words, value }
    }
}

/// A field or a place in `memory`, as far as it can be read without the listing.
pub struct Declared {
    pub name: String,
    /// Its own name, if it has no other place.
    pub place: String,
    pub is_input: bool,
    /// In each of its numbers.
    pub bytes: usize,
    pub length: usize,
}

impl Declared {
    /// Its place without any offset.
    pub fn base(&self) -> &str {
        self.place.split('+').next().unwrap_or_default()
    }
}

/// One for each place. What cannot be read is left out.
pub(super) fn declared(spec: &RoutineSpec) -> Vec<Declared> {
    let mut all = Vec::new();
    let (inputs, variables) = spec.inputs_and_variables();
    let outputs = spec.outputs.as_deref().unwrap_or("");
    for (text, is_input) in [(inputs, true), (variables, true), (outputs, false)] {
        let text = tidy("", text).unwrap_or_default();
        for item in items(&text).iter().take(MAX_FIELDS) {
            let Parts { name, words, value } = Parts::of(item);
            let mut traits = Traits::default();
            let mut words = name.into_iter().chain(words.iter().map(String::as_str));
            let Some(name) = words.next().filter(|_| is_input || value.is_none()) else {
                continue;
            };
            let others: Vec<&str> = words.filter(|word| traits.add(word).is_err()).collect();
            let default = value
                .and_then(Literal::read)
                .filter(|_| traits.range.is_none());
            let place = others.first().unwrap_or(&name);
            let is_split = place.contains('/');
            // To the listing, the name of a number in separate bytes means its low byte.
            let is_free = !is_split || place.split('/').all(|it| it != name);
            all.extend(place.split('/').enumerate().map(|(at, place)| Declared {
                name: if at == 0 && is_free { name } else { "" }.to_owned(),
                place: place.trim_start_matches('!').to_owned(),
                is_input,
                bytes: if is_split {
                    1
                } else {
                    traits.encoding(1, default).bytes
                },
                length: traits.length.unwrap_or(1) * traits.stride.unwrap_or(1) as usize,
            }));
        }
    }
    all
}

/// The inputs and the outputs. `at_exit` gives the registers' widths when the outputs are read.
/// `implied` are further inputs, which the author did not write. `counted` gains the labels that
/// `passed` names.
pub(super) fn fields(
    spec: &RoutineSpec,
    implied: &[String],
    places: Places,
    at_exit: &Registers,
    counted: &RefCell<Vec<u32>>,
) -> Checked<(Vec<Field>, Vec<Field>)> {
    let (inputs, variables) = spec.inputs_and_variables();
    let input = |item: &str| field(item, Side::Input, places, places.registers);
    let output = |item: &str| field(item, Side::Output, places, at_exit);
    let outputs = spec.outputs.as_deref().unwrap_or("");
    let ((mut inputs, variables), mut outputs) = both(
        both(
            side("inputs", inputs, implied, &input),
            side("variables", variables, &[], &|item| variable(input(item)?)),
        ),
        side("outputs", outputs, &[], &output),
    )?;
    for variable in variables {
        if inputs
            .iter()
            .chain(&outputs)
            .any(|it| it.name == variable.name)
        {
            let why = "an input or an output has this name already, and a variable is both.";
            return Err(mistake("variables", &variable.name, why));
        }
        // The code cannot change one that has no place.
        outputs.extend((!variable.cells.is_empty()).then(|| variable.clone()));
        inputs.push(variable);
    }
    let mut slot = FIRST_FIELD_SLOT;
    for field in inputs.iter_mut().chain(&mut outputs) {
        field.slot = slot;
        slot += field.length;
    }
    compile_formulas(&inputs, &mut outputs, places, counted)?;
    Ok((inputs, outputs))
}

fn variable(mut field: Field) -> Parsed<Field> {
    if field.each_frame {
        return Err(ONLY_INPUTS.into());
    }
    field.is_variable = true;
    Ok(field)
}

fn side(
    attribute: &'static str,
    text: &str,
    implied: &[String],
    read: &dyn Fn(&str) -> Parsed<Field>,
) -> Checked<Vec<Field>> {
    let mut items = items(&tidy(attribute, text)?);
    if let Some(extra) = items.get(MAX_FIELDS) {
        return Err(mistake(
            attribute,
            extra,
            &format!("there can be at most {MAX_FIELDS}."),
        ));
    }
    items.extend_from_slice(implied);
    let mut taken = Vec::new();
    each(attribute, &items, |item| {
        let field = read(item)?;
        if field.name == "cycles" {
            return Err("cycles is always there. Choose another name.".into());
        }
        if taken.contains(&field.name) {
            return Err(format!("there is already one called {}.", field.name));
        }
        taken.push(field.name.clone());
        Ok(field)
    })
}

fn compile_formulas(
    inputs: &[Field],
    outputs: &mut [Field],
    places: Places,
    counted: &RefCell<Vec<u32>>,
) -> Checked<()> {
    let formulas: Vec<usize> = (0..outputs.len())
        .filter(|&it| outputs[it].is_formula)
        .collect();
    let item = |&it: &usize| format!("{} = {}", outputs[it].name, outputs[it].source);
    let items: Vec<String> = formulas.iter().map(item).collect();
    let mut indices = formulas.iter().copied();
    let compiled = each("outputs", &items, |_| {
        let own = indices.next().unwrap_or(0);
        Formula::parse(
            &outputs[own].source,
            &Scope {
                inputs,
                outputs,
                places,
                counted,
                purpose: Use::Output(own),
            },
        )
    })?;
    for (index, formula) in formulas.into_iter().zip(compiled) {
        outputs[index].formula = Some(formula);
    }
    Ok(())
}

fn field(item: &str, side: Side, places: Places, widths: &Registers) -> Parsed<Field> {
    let Parts {
        name,
        mut words,
        value,
    } = Parts::of(item);
    let formula = value.filter(|_| side == Side::Output);
    let (name, place) = name_and_place(name, &mut words, formula.is_some(), places)?;
    let mut traits = Traits::default();
    words.iter().try_for_each(|word| traits.add(word))?;
    let starts = place
        .iter()
        .flat_map(|it| it.split('/'))
        .map(|it| places.cell(it));
    let starts = starts.collect::<Parsed<Vec<Cell>>>()?;
    let natural_bytes = match starts[..] {
        [Cell::Low(register)] => register.width(widths),
        _ => starts.len().max(1),
    };
    let default = value
        .and_then(Literal::read)
        .filter(|_| side == Side::Input && traits.length.is_none());
    let encoding = traits.encoding(natural_bytes, default.filter(|_| traits.range.is_none()));
    let cells = cells(&starts, encoding.bytes, &traits, places)?;
    let source = formula.map(str::to_owned).or(place).unwrap_or_default();
    let mut field = shape(name, source, cells, encoding, traits)?;
    field.is_formula = formula.is_some();
    match side {
        Side::Input => finish_input(&mut field, value, widths)?,
        Side::Output => check_output(&field, formula)?,
    }
    Ok(field)
}

/// Each number's bytes, low byte first. With several `starts`, each byte has an array of its own.
fn cells(starts: &[Cell], bytes: usize, traits: &Traits, places: Places) -> Parsed<Vec<Cell>> {
    let length = traits.length.unwrap_or(1);
    let run = match starts {
        [] => return Ok(Vec::new()),
        &[first] if traits.stride.is_none() => return places.cells(first, bytes * length),
        [_] => bytes,
        _ if starts.len() == bytes => 1,
        _ => {
            return Err(
                "places joined by / hold one byte each of one number, low byte first.".into(),
            );
        }
    };
    let mut cells = Vec::new();
    for offset in (0..length as u32).map(|it| it * traits.stride.unwrap_or(1)) {
        for &start in starts {
            let first = match start {
                Cell::Memory(address) => Cell::Memory(address + offset),
                _ if offset == 0 => start,
                _ => return Err("an array must be in memory.".into()),
            };
            cells.extend(places.cells(first, run)?);
        }
    }
    Ok(cells)
}

/// Takes the place out of `words`. A name that the listing defines can be its own place.
fn name_and_place(
    name: Option<&str>,
    words: &mut Vec<String>,
    is_formula: bool,
    places: Places,
) -> Parsed<(String, Option<String>)> {
    let is_place = |word: &str| {
        word.split('/')
            .all(|it| Cell::in_cpu(it).is_some() || places.evaluate(it).is_ok())
    };
    let Some(name) = name else {
        if words.is_empty() {
            return Err("it needs a name.".into());
        }
        let first = words.remove(0);
        let name = first.trim_start_matches('!').to_owned();
        let place_follows = words
            .first()
            .is_some_and(|it| address_literal(it).is_some() || Cell::in_cpu(it).is_some());
        if !is_formula && !place_follows && (is_place(&first) || !is_name(&name)) {
            return Ok((name, Some(first)));
        }
        // "speed $10" is as clear as "speed: $10".
        return name_and_place(Some(&name), words, is_formula, places);
    };
    let name = checked_name(name)?;
    let is_trait = |word: &str| {
        word.contains('(') || word.contains("..") || Traits::default().add(word).is_ok()
    };
    let place = match words.first() {
        Some(first) if is_place(first) || !is_trait(first) => Some(words.remove(0)),
        _ if !is_formula && places.has_address(&name) => Some(name.clone()),
        _ => None,
    };
    Ok((name, place))
}

fn checked_name(name: &str) -> Parsed<String> {
    if is_name(name) && name.len() <= 64 {
        return Ok(name.to_owned());
    }
    Err(format!(
        "{} cannot be a name. A name is one word of letters, digits and _, as in max_speed: $10.",
        quoted(name)
    ))
}

fn shape(
    name: String,
    source: String,
    cells: Vec<Cell>,
    encoding: Encoding,
    traits: Traits,
) -> Parsed<Field> {
    let is_flag = matches!(cells[..], [Cell::Flag(_)]);
    let mut form = traits.form.unwrap_or(if is_flag {
        RoutineForm::Flag
    } else {
        RoutineForm::Number
    });
    let (least, greatest) = match &form {
        _ if is_flag => (0.0, 1.0),
        RoutineForm::Flag => (0.0, 1.0),
        RoutineForm::Bits { labels } if labels.len() as u32 <= encoding.bits() => {
            (0.0, ((1_u64 << labels.len()) - 1) as f64)
        }
        RoutineForm::Bits { .. } => return Err("it has more labels than bits.".into()),
        _ => encoding.limits(),
    };
    let within = |literal| match encoding.value_of(literal) {
        value
            if (least..=greatest).contains(&value) && (value / encoding.step()).fract() == 0.0 =>
        {
            Ok(value)
        }
        value => {
            let [value, least, greatest, step] =
                [value, least, greatest, encoding.step()].map(crate::compact::write_exactly);
            Err(format!(
                "{value} does not fit: it holds {least} to {greatest}, in steps of {step}."
            ))
        }
    };
    let (min, max) = match traits.range {
        Some((min, max)) => (within(min)?, within(max)?),
        None => (least, greatest),
    };
    if min > max {
        return Err("its range must go from the lesser number to the greater.".into());
    }
    let mut wiring = traits.wiring;
    match &mut form {
        RoutineForm::Choice { options } => {
            let valued = traits
                .options
                .into_iter()
                .map(|(number, label)| Ok((within(number)?, label)));
            *options = valued.collect::<Parsed<_>>()?;
        }
        RoutineForm::Held { buttons } | RoutineForm::Pressed { buttons } => {
            if wiring.is_empty() {
                wiring = forms::console_buttons(encoding.bytes);
            }
            *buttons = wiring.iter().map(|&it| it as u8).collect();
        }
        _ => {}
    }
    let usual_base = match form {
        RoutineForm::Bytes
        | RoutineForm::Bits { .. }
        | RoutineForm::Held { .. }
        | RoutineForm::Pressed { .. } => RoutineBase::Hex,
        _ => RoutineBase::Decimal,
    };
    Ok(Field {
        name,
        source,
        is_formula: false,
        is_variable: false,
        form,
        wiring,
        base: traits.base.unwrap_or(usual_base),
        unit: traits.unit,
        hidden: traits.hidden,
        min,
        max,
        step: encoding.step(),
        length: traits.length.unwrap_or(1),
        slot: 0,
        cells,
        encoding,
        formula: None,
        initial: Vec::new(),
        has_default: false,
        is_constant: false,
        each_frame: traits.each_frame,
    })
}

fn finish_input(field: &mut Field, default: Option<&str>, widths: &Registers) -> Parsed<()> {
    let is_high_index = |cell: &Cell| matches!(cell, Cell::High(Register::X | Register::Y));
    if widths.x8() && field.cells.iter().any(is_high_index) {
        return Err("X and Y are 8 bits wide at the start. Add widths=\"x16\".".into());
    }
    field.each_frame |= field.is_timed();
    field.has_default = default.is_some();
    field.initial = match (default, &field.form) {
        (Some(text), _) => field.read(unquote(text).unwrap_or(text))?,
        (None, RoutineForm::Choice { options }) => vec![options[0].0],
        (None, RoutineForm::Text { alphabet }) => vec![alphabet[0].0.into(); field.length],
        (None, _) => vec![field.nearest_to_zero(); field.length],
    };
    Ok(())
}

fn check_output(field: &Field, formula: Option<&str>) -> Parsed<()> {
    let name = &field.name;
    Err(match formula {
        _ if field.is_timed() || field.each_frame => ONLY_INPUTS.into(),
        Some(_) if !field.cells.is_empty() => {
            "an output has a place or a formula, not both.".into()
        }
        Some(_) if field.is_array() => "a formula gives one number, not bytes or text.".into(),
        Some(text) if text.starts_with('$') && address_literal(text).is_some() => {
            format!("= begins a formula. For the value at an address, write {name}: {text}.")
        }
        None if field.cells.is_empty() => {
            format!(
                "the listing does not define {name}. Give it a place, as in {name}: $10, or a formula after =."
            )
        }
        _ => return Ok(()),
    })
}
