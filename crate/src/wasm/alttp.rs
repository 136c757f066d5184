//! A Link to the Past's exhibits.

use super::exhibit::Exhibit;
use crate::games::alttp;

pub const EXHIBITS: &[Exhibit] = &[
    Exhibit::figure::<alttp::trajectory::Trajectory>("trajectory"),
    #[cfg(feature = "full")]
    Exhibit::figure::<alttp::questions::WholeRoutine>("project-speed"),
    #[cfg(feature = "full")]
    Exhibit::figure::<alttp::questions::BareLoop>("project-loop"),
    #[cfg(feature = "full")]
    Exhibit::scene::<alttp::duel::Duel>("duel"),
    #[cfg(feature = "full")]
    Exhibit::scene::<alttp::chase::Chase>("chase"),
    #[cfg(feature = "full")]
    Exhibit::sweep::<alttp::error_map::ErrorMap>("error-map"),
    #[cfg(feature = "full")]
    Exhibit::Rom(&alttp::rom::ROM),
];
