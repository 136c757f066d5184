//! The vectors in `listings/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
