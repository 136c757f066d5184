//! The vectors in `chrono/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
