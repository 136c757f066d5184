//! The one error type. In JavaScript it arrives as a `FramestepError`.

use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Error>;

/// Something that went wrong, with a stable `code` for programs and a `message` for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify, thiserror::Error)]
#[tsify(rename = "Problem")]
#[error("{}{message}", line.map(|line| format!("Line {line}: ")).unwrap_or_default())]
pub struct Error {
    pub code: &'static str,
    pub message: String,
    /// The 1-based line of the text at fault.
    pub line: Option<u32>,
    /// The address at fault.
    pub address: Option<u32>,
    /// Further errors found in the same text, in line order.
    #[tsify(type = "Problem[]")]
    pub others: Vec<Error>,
}

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            line: None,
            address: None,
            others: Vec::new(),
        }
    }

    /// A set-up or an edit that cannot be, such as `bad_setup("enemies[2].speed", "1 to 7")`.
    pub fn bad_setup(field: &str, accepted: &str) -> Self {
        Self::new("bad-setup", format!("{field} must be {accepted}."))
    }

    #[must_use]
    pub fn at_line(mut self, line: u32) -> Self {
        self.line = Some(line);
        self
    }

    #[must_use]
    pub fn at_address(mut self, address: u32) -> Self {
        self.address = Some(address);
        self
    }

    /// The first of `errors` carrying the rest, or `Ok` if there are none.
    pub fn from_all(errors: Vec<Error>) -> Result<()> {
        let mut errors = errors.into_iter();
        match errors.next() {
            Some(first) => Err(Self {
                others: errors.collect(),
                ..first
            }),
            None => Ok(()),
        }
    }
}
