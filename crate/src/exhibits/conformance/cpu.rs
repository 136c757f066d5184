//! The vectors in `cpu/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
