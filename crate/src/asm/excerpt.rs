//! A routine that was cut out of a whole game, and what its author should know about it.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::little_endian;

/// Subroutines and tables whose sizes are worked out. The nearest to the start come first.
const MAX_PARTS: usize = 200;
/// Beyond any list that a person would read.
const MAX_GAPS: usize = 200;

#[derive(Default)]
pub(crate) struct Excerpt {
    pub listing: String,
    pub start: String,
    /// The subroutines that were cut off, and whether each returns with RTL.
    pub cut: Vec<(String, bool)>,
    /// The cartridge addresses that the code writes to, as it does to switch banks.
    pub mapper_registers: Vec<u32>,
    /// The data bank that its tables call for, if that is not its own.
    pub data_bank: Option<u8>,
    pub report: Report,
    /// Why the listing cannot run as it is. Cutting parts off may help.
    pub problem: Option<crate::Error>,
}

/// What an extraction holds and lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "ExtractionReport")]
#[non_exhaustive]
pub struct Report {
    /// The bytes of the game's code and tables that it quotes.
    pub bytes: u32,
    /// The bytes of RAM that it takes from a save state.
    pub ram_bytes: u32,
    /// What can be cut off, the largest first.
    #[tsify(type = "ExtractionPart[]")]
    pub parts: Vec<Part>,
    /// What could not be followed. A call that needs one of them fails, and says so.
    pub gaps: Vec<String>,
    /// What was guessed.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "ExtractionPart")]
#[non_exhaustive]
pub struct Part {
    pub name: String,
    /// Its own bytes, and those that nothing else leads to. 0 once it is cut off.
    pub bytes: u32,
    /// A subroutine, as opposed to a table.
    pub is_code: bool,
    pub is_cut: bool,
}

impl Report {
    pub(crate) fn add_gap(&mut self, gap: String) {
        add_once(&mut self.gaps, gap);
    }

    pub(crate) fn add_note(&mut self, note: String) {
        add_once(&mut self.notes, note);
    }
}

fn add_once(list: &mut Vec<String>, text: String) {
    if list.len() < MAX_GAPS && !list.contains(&text) {
        list.push(text);
    }
}

/// What leads to what, among instructions and data. The first node is the start.
#[derive(Default)]
pub(crate) struct Graph {
    nodes: BTreeMap<u32, usize>,
    sizes: Vec<u32>,
    edges: Vec<Vec<usize>>,
    parts: Vec<(usize, Part)>,
}

impl Graph {
    fn node(&mut self, key: u32) -> usize {
        let node = *self.nodes.entry(key).or_insert(self.sizes.len());
        if node == self.sizes.len() {
            self.sizes.push(0);
            self.edges.push(Vec::new());
        }
        node
    }

    pub fn set_size(&mut self, key: u32, bytes: u32) {
        let node = self.node(key);
        self.sizes[node] = bytes;
    }

    pub fn link(&mut self, from: u32, to: u32) {
        let (from, to) = (self.node(from), self.node(to));
        if self.edges[from].last() != Some(&to) {
            self.edges[from].push(to);
        }
    }

    /// Offers a node for cutting off.
    pub fn offer(&mut self, key: u32, name: &str, is_code: bool, is_cut: bool) {
        let node = self.node(key);
        let has_room = is_cut || self.parts.len() < MAX_PARTS;
        if node != 0 && has_room && self.parts.iter().all(|it| it.0 != node) {
            let (name, bytes) = (name.to_owned(), 0);
            let part = Part {
                name,
                bytes,
                is_code,
                is_cut,
            };
            self.parts.push((node, part));
        }
    }

    pub fn into_parts(mut self) -> Vec<Part> {
        let all = self.bytes_without(None);
        let offered = std::mem::take(&mut self.parts).into_iter();
        let measured = offered.map(|(node, part)| Part {
            bytes: match part.is_cut {
                true => 0,
                false => all - self.bytes_without(Some(node)),
            },
            ..part
        });
        let mut parts: Vec<_> = measured.collect();
        crate::compact::sort_by_key(&mut parts, |it| (!it.is_cut, !it.bytes));
        parts
    }

    fn bytes_without(&self, left_out: Option<usize>) -> u32 {
        let mut is_seen = vec![false; self.sizes.len()];
        let (mut waiting, mut bytes) = (vec![0], 0);
        while let Some(node) = waiting.pop() {
            if Some(node) != left_out && is_seen.get(node) == Some(&false) {
                is_seen[node] = true;
                bytes += self.sizes[node];
                waiting.extend(&self.edges[node]);
            }
        }
        bytes
    }
}

/// A line of a listing, with its comment in a column.
pub(crate) fn commented(code: &str, comment: &str) -> String {
    match comment {
        "" => format!("{code}\n"),
        _ => format!("{code:<27} ;{comment}\n"),
    }
}

/// `db`, `dw`, `dl` or `dd` for values of so many bytes.
pub(crate) fn data_directive(width: usize) -> &'static str {
    ["db", "dw", "dl", "dd"][width.clamp(1, 4) - 1]
}

/// Lines of data that hold `bytes`, whose length is a multiple of `width`.
pub(crate) fn data_lines(width: usize, bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.chunks(16 / width * width).map(move |row| {
        let values = row.chunks(width).map(|value| {
            let number = little_endian(value);
            format!("${number:0digits$X}", digits = 2 * width)
        });
        let values: Vec<_> = values.collect();
        format!("    {} {}", data_directive(width), values.join(","))
    })
}

/// A name that any listing can define and use, as near to `name` as may be.
pub(crate) fn plain_name(name: &str) -> String {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_.@".contains(it) || !it.is_ascii();
    let name = name
        .trim_start_matches(['!', '?', '.', '@', '#'])
        .replace("::", "_");
    let name = name.trim_end_matches(']').chars().take(60);
    let mut name: String = name
        .map(|it| if is_allowed(it) { it } else { '_' })
        .collect();
    if name.starts_with(|it: char| it.is_ascii_digit()) {
        name.insert(0, '_');
    }
    let lower = name.to_ascii_lowercase();
    let is_word = ["", "a", "x", "y", "s", "db", "dw", "dl", "dd", "org"].contains(&&lower[..])
        || ["carry", "zero", "negative", "overflow"].contains(&&name[..]);
    let has_suffix = [".b", ".w", ".l"].iter().any(|it| lower.ends_with(it));
    if is_word || has_suffix || crate::cpu::Mnemonic::parse(&name).is_some() {
        name.push('_');
    }
    name
}
