//! The vectors in `alttp/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
