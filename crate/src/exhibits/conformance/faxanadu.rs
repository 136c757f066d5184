//! The vectors in `faxanadu/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
