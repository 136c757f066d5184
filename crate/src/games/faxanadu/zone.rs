//! Rule $03's thresholds, as stretches of the room.

use serde::Serialize;
use tsify::Tsify;

use super::bscript::SpriteRow;
use super::event::{SpriteAxis, SpriteEvent, SpriteState, SpriteStep};
use super::model::distance;

/// Where the player counts as near for one rule $03.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct SpriteZone {
    /// The rule's address.
    pub address: u16,
    pub axis: SpriteAxis,
    pub limit: u8,
    /// Across, he is near while any of his 16 pixels is in `from..to`. Up and down, while his top is.
    pub from: i16,
    pub to: i16,
    /// His distance now.
    pub distance: u8,
    pub near: bool,
    /// Whether this is the test that the script is making.
    pub active: bool,
}

/// Each rule $03 that has made a test, and the sprite when it last did.
#[derive(Clone, Default)]
pub struct Tests(Vec<(u16, SpriteState)>);

impl Tests {
    pub fn note(&mut self, steps: &[SpriteStep]) {
        if let Some(step) = test_among(steps) {
            self.0.retain(|&(address, _)| address != step.address);
            self.0.push((step.address, step.sprite));
        }
    }

    /// The zone being tested, and those last tested from about here: that is what shows a margin.
    pub fn zones(
        &self,
        rows: &[SpriteRow],
        steps: &[SpriteStep],
        sprite: &SpriteState,
        player: [u8; 2],
    ) -> Vec<SpriteZone> {
        let tested = test_among(steps).map(|step| step.address);
        let mut zones = Vec::new();
        for row in rows.iter().filter(|_| sprite.present) {
            let [0x03, axis @ (0 | 1), limit, ..] = row.bytes[..] else {
                continue;
            };
            let active = row.address == tested.unwrap_or(sprite.pointer);
            let last = self.0.iter().find(|it| it.0 == row.address).map(|it| &it.1);
            let is_close =
                |then: &&SpriteState| then.x.abs_diff(sprite.x).max(then.y.abs_diff(sprite.y)) <= 8;
            let is_next = self.0.is_empty() && zones.is_empty();
            let Some(anchor) = (active || is_next)
                .then_some(sprite)
                .or(last.filter(is_close))
            else {
                continue;
            };
            let (x, y, reach) = (i16::from(anchor.x), i16::from(anchor.y), i16::from(limit));
            let (axis, from, to) = match axis {
                0 => (
                    SpriteAxis::X,
                    x - reach,
                    x + i16::from(anchor.width - 1) + reach,
                ),
                _ => (SpriteAxis::Y, y - reach + 1, y + reach),
            };
            let distance = distance(axis, anchor, player);
            let near = distance < limit;
            zones.push(SpriteZone {
                address: row.address,
                axis,
                limit,
                from,
                to,
                distance,
                near,
                active,
            });
        }
        zones
    }
}

/// A test stops the tick, so there is one at most.
fn test_among(steps: &[SpriteStep]) -> Option<&SpriteStep> {
    steps
        .iter()
        .find(|step| matches!(step.event, SpriteEvent::Tested { .. }))
}
