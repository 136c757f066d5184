//! Routines.

use super::exhibit::Exhibit;

pub const EXHIBITS: &[Exhibit] = &[];
