//! Every exhibit in this module.

use super::exhibit::Exhibit;

pub fn exhibits() -> impl Iterator<Item = &'static Exhibit> {
    [
        super::alttp::EXHIBITS,
        super::chrono::EXHIBITS,
        #[cfg(feature = "full")]
        super::zelda1::EXHIBITS,
        #[cfg(feature = "full")]
        super::faxanadu::EXHIBITS,
        #[cfg(feature = "full")]
        super::routine::EXHIBITS,
    ]
    .into_iter()
    .flatten()
}
