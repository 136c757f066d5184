//! The `memory` attribute: `place: values`, as in `Table: 1 2 3; $10: dw $1234; X: 2`.

use crate::Result;
use crate::routine::place::{Cell, Places};
use crate::routine::syntax::{
    Literal, Parsed, cut, each, lines, mistake, quoted, tidy, unquote, whole_number, words,
};

const MAX_BYTES: usize = 1 << 20;
/// Of places and of names used as values, each of which is a search of the listing's symbols.
const MAX_NAMES: usize = 2048;

pub fn read(text: &str, places: Places) -> Result<Vec<(Cell, u8)>> {
    let mut items: Vec<String> = Vec::new();
    for line in lines(&tidy("memory", text)?) {
        // A table may run over several lines.
        match items
            .last_mut()
            .filter(|_| cut(line, &[':', '=']).is_none())
        {
            Some(item) => item.extend([" ", line]),
            None => items.push(line.to_owned()),
        }
    }
    if let Some(extra) = items.get(MAX_NAMES) {
        return Err(mistake(
            "memory",
            extra,
            &format!("there can be at most {MAX_NAMES} items."),
        ));
    }
    let mut names = 0;
    let mut room = MAX_BYTES;
    let contents = each("memory", &items, |item| {
        let (place, values) =
            cut(item, &[':', '=']).ok_or("write a place and its contents, as in $0300: 1 2 3.")?;
        let bytes = bytes(values, places, room, &mut names)?;
        room -= bytes.len();
        let cells = places.cells(places.cell(place)?, bytes.len())?;
        Ok(cells.into_iter().zip(bytes))
    })?;
    Ok(contents.into_iter().flatten().collect())
}

fn bytes(text: &str, places: Places, room: usize, names: &mut usize) -> Parsed<Vec<u8>> {
    let words = words(text);
    let (mut bytes, mut width, mut prefix) = (Vec::new(), None, "");
    for word in &words {
        match word.trim_start_matches('.').to_ascii_lowercase().as_str() {
            "db" | "byte" | "u8" | "s8" if prefix.is_empty() => width = Some(1),
            "dw" | "word" | "u16" | "s16" => width = Some(2),
            "dl" | "long" | "u24" | "s24" => width = Some(3),
            "hex" => prefix = "$",
            _ => {
                *names += usize::from(
                    prefix.is_empty()
                        && !word.starts_with(|it: char| it.is_ascii_digit() || "$%-'".contains(it)),
                );
                if *names > MAX_NAMES {
                    return Err(format!("memory can use at most {MAX_NAMES} names."));
                }
                let width = width.or((words.len() > 1).then_some(1));
                let (once, times) = repeated(word, prefix, width, places)?;
                if once.len().saturating_mul(times) > room - bytes.len() {
                    return Err("memory can hold at most 1 MiB in all.".into());
                }
                bytes.extend(once.repeat(times));
            }
        }
    }
    if bytes.is_empty() {
        return Err("it has no contents. List them, as in $0300: 1 2 3.".into());
    }
    Ok(bytes)
}

/// `'text'`, a value, or `value*times`.
fn repeated(
    word: &str,
    prefix: &str,
    width: Option<usize>,
    places: Places,
) -> Parsed<(Vec<u8>, usize)> {
    if let Some(text) = unquote(word) {
        let bytes = text.is_ascii().then(|| (text.as_bytes().to_vec(), 1));
        return bytes
            .ok_or_else(|| format!("{} is not ASCII. Give its bytes as numbers.", quoted(text)));
    }
    let (value, times) = word.split_once('*').unwrap_or((word, "1"));
    let times = whole_number(times, 1, MAX_BYTES as u32)?;
    Ok((
        constant(&format!("{prefix}{value}"), width, places)?,
        times as usize,
    ))
}

/// The bytes of a number or a name. Without a `width` it takes as many as it is written with.
pub fn constant(text: &str, width: Option<usize>, places: Places) -> Parsed<Vec<u8>> {
    let (value, written) =
        match Literal::read(text).map_or_else(|| places.program.symbol(text), |_| None) {
            // A pointer to a label leaves out its bank.
            Some(value) if width == Some(2) => (f64::from(value as u16), None),
            Some(value) => (value.into(), None),
            None => Literal::parse(text).map(|it| (it.value, it.bytes))?,
        };
    let fits = |&width: &usize| {
        let size = (1_u64 << (8 * width)) as f64;
        value.fract() == 0.0 && (-size / 2.0..size).contains(&value)
    };
    let mut widths = width.or(written).unwrap_or(1)..=width.unwrap_or(4);
    match widths.find(fits) {
        Some(width) => Ok((value as i64).to_le_bytes()[..width].to_vec()),
        None => Err(format!(
            "{text} does not fit. Values are whole bytes, or words after dw."
        )),
    }
}
