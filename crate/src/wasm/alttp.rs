//! A Link to the Past's exhibits.

use super::exhibit::Exhibit;

pub const EXHIBITS: &[Exhibit] = &[];
