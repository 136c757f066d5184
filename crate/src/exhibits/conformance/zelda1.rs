//! The vectors in `zelda1/`.

use super::Suite;

pub const SUITES: &[Suite] = &[];
