//! Chrono Trigger's exhibits.

use super::exhibit::Exhibit;

pub const EXHIBITS: &[Exhibit] = &[];
