//! Looking over a whole text to tell what it is, since nobody says.

use super::dialect::Dialect;
use super::directives::{MAPPERS, data_width};
use super::listing::Listing;
use super::scan::{is_one_of, split_comment, take_while, unquoted, word};
use super::{Reader, defines};

const ONLY_CA65: &str = ".proc .endproc .scope .segment .res .a8 .a16 .i8 .i16 .setcpu .p816 .p02 \
    .smart .import .importzp .export .exportzp .zeropage .asciiz .endmacro .macpack";
const ONLY_WLA_DX: &str = ".orga .accu .index .def .equ .bank .memorymap .section .ends .dsb .dsw \
    .ende .endm .rept .8bit .16bit .24bit .redefine .lorom .hirom";
const USUALLY_WLA_DX: &str = ".db .dw .dl .define";

pub(super) struct Survey {
    pub dialect: Dialect,
    /// Present if lines state their addresses.
    pub listing: Option<Listing>,
    pub is_trace: bool,
}

/// Evidence for a dialect, weakest first. The strongest in a text decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Marker {
    None,
    UsesDefine,
    DotDirective,
    UsuallyWlaDx,
    WlaDx,
    Ca65,
    Asar,
    Bass,
}

impl Reader<'_> {
    pub(super) fn survey(&self, text: &str, has_origin: bool) -> Survey {
        let lines = || text.split('\n').map(|line| split_comment(line, true));
        let marker_in = |listing: Option<&Listing>| {
            let markers = lines().flat_map(|(code, _)| {
                let line = listing.and_then(|listing| self.listed(listing, code, ""));
                let hash = code.starts_with("#_").then_some(Marker::Asar);
                let statements = self.statements_in(line.map_or(code, |line| line.code));
                let markers = statements
                    .into_iter()
                    .map(|it| self.marker(it, listing.is_some()));
                markers.max().max(hash)
            });
            markers.max().unwrap_or(Marker::None)
        };
        let has_origin = has_origin || lines().any(|(code, _)| self.sets_origin(code));
        let listing = self.recognise_listing(lines(), has_origin);
        let dialect = match marker_in(listing.as_ref()) {
            Marker::None => Dialect::Plain,
            Marker::UsesDefine | Marker::Asar => Dialect::Asar,
            Marker::DotDirective | Marker::Ca65 => Dialect::Ca65,
            Marker::UsuallyWlaDx | Marker::WlaDx => Dialect::WlaDx,
            Marker::Bass => Dialect::Bass,
        };
        Survey {
            dialect,
            is_trace: listing
                .as_ref()
                .is_some_and(|listing| listing.has_registers),
            listing,
        }
    }

    fn sets_origin(&self, code: &str) -> bool {
        is_one_of(self.first_operation(code).0, "org .org .orga base")
    }

    fn marker(&self, statement: &str, is_listing: bool) -> Marker {
        let (first, rest) = self.first_operation(statement);
        let has_argument = !rest.is_empty() && !rest.starts_with(['=', ':', '{']);
        let names_bass_cpu = rest.ends_with(".cpu") || rest.starts_with("wdc");
        if has_argument && is_one_of(first, "architecture constant")
            || is_one_of(first, "arch") && names_bass_cpu
        {
            Marker::Bass
        } else if has_argument && is_one_of(first, "org incsrc arch")
            || rest.is_empty() && is_one_of(first, "freecode freedata pushpc endmacro")
            || rest.is_empty() && is_one_of(first, MAPPERS)
            || defines::asar_define(statement).is_some()
        {
            Marker::Asar
        } else if first.starts_with('.') && !(is_listing && data_width(first).is_some()) {
            dot_marker(first, has_argument)
        } else if uses_define(statement) {
            Marker::UsesDefine
        } else {
            Marker::None
        }
    }

    /// The first word of `code` that is not a label, and the rest, without defining anything.
    pub(super) fn first_operation<'t>(&self, code: &'t str) -> (&'t str, &'t str) {
        let mut rest = code;
        loop {
            let marks = take_while(rest, |byte| b"+-:#$*{} \t".contains(&byte));
            let (first, after) = word(marks.1);
            let next = word(after).0;
            let has_colon = marks.1[first.len()..].starts_with(':') && !after.starts_with(":=");
            let is_keyword = self.is_operation(first) && !first.starts_with('.')
                || is_one_of(first, "org .proc .define .macro");
            let lacks_colon = !is_keyword && self.is_operation(next);
            if first.is_empty() || !(has_colon || lacks_colon) {
                return (first, after);
            }
            rest = after;
        }
    }
}

/// Alone on its line, a word with a dot is more often an asar sublabel than a directive.
fn dot_marker(word: &str, has_argument: bool) -> Marker {
    let stands_alone = ".a8 .a16 .i8 .i16 .p816 .p02 .smart .endproc .endmacro .zeropage \
        .memorymap .8bit .16bit .24bit .endm .endif";
    if !has_argument && !is_one_of(word, stands_alone) || word.starts_with("..") {
        Marker::None
    } else if is_one_of(word, ONLY_CA65) {
        Marker::Ca65
    } else if is_one_of(word, ONLY_WLA_DX) {
        Marker::WlaDx
    } else if is_one_of(word, USUALLY_WLA_DX) {
        Marker::UsuallyWlaDx
    } else if is_one_of(word, super::dotted::SHARED) || data_width(word).is_some() {
        Marker::DotDirective
    } else {
        Marker::None
    }
}

fn uses_define(statement: &str) -> bool {
    let starts_name =
        |at: usize| statement[at..].starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
    unquoted(statement).any(|(at, byte)| byte == b'!' && starts_name(at + 1))
}

/// Blanks Markdown fences and `/* */` comments, keeping every line in its place.
pub(super) fn without_wrapping(text: &str) -> String {
    let last_close = text.rfind("*/");
    let (mut output, mut in_comment, mut line_end) = (String::new(), false, 0);
    for line in text.split('\n') {
        line_end += line.len();
        let is_fence = ["```", "~~~"]
            .iter()
            .any(|it| line.trim_ascii().starts_with(it));
        let mut rest = if is_fence { "" } else { line };
        while !rest.is_empty() {
            if in_comment {
                let after = rest.split_once("*/").map(|(_, after)| after);
                (in_comment, rest) = (after.is_none(), after.unwrap_or(""));
                output.push(' ');
                continue;
            }
            // An opening that nothing closes is left for the reader to complain of.
            let is_closed = |at: usize| last_close >= Some(line_end - rest.len() + at + 2);
            let opening = comment_opening(rest).filter(|&at| is_closed(at));
            output.push_str(&rest[..opening.unwrap_or(rest.len())]);
            (in_comment, rest) = (opening.is_some(), opening.map_or("", |at| &rest[at + 2..]));
        }
        output.push('\n');
        line_end += 1;
    }
    output
}

/// Where `/*` stands, unless a line comment starts first.
fn comment_opening(line: &str) -> Option<usize> {
    let opens = |at: usize| line[at..].starts_with("/*");
    let mut marks = unquoted(line);
    let first = marks.find(|&(at, byte)| {
        byte == b';' || byte == b'/' && (opens(at) || line[at..].starts_with("//"))
    });
    first.map(|(at, _)| at).filter(|&at| opens(at))
}
