//! The Legend of Zelda's exhibits.

use super::exhibit::Exhibit;

pub const EXHIBITS: &[Exhibit] = &[];
