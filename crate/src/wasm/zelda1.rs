//! The Legend of Zelda's exhibits.

use super::exhibit::Exhibit;
use crate::exhibits::walk::Walk;
use crate::games::zelda1::ROM;

pub const EXHIBITS: &[Exhibit] = &[Exhibit::scene::<Walk>("walk"), Exhibit::Rom(&ROM)];
