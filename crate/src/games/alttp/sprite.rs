//! What the game's sprites share: aiming, the wall test and recoil.

use super::project_speed::Aim;
use super::tiles::Terrain;
use super::{Body, Facing, Point, Velocity};
use crate::Result;

/// ProjectSpeed, on whichever engine the scene uses.
pub type Aiming<'a> = dyn FnMut(Aim) -> Result<Velocity> + 'a;

/// The points that the wall test reads: up, down, left and right.
pub type WallProbes = [(i16, i16); 4];

/// The wall flags for left and right. Up is 8 and down is 4.
pub const SIDE_WALLS: u8 = 0b0011;

/// Probes from where the sprite began the frame, on each side that it is heading for, and pushes
/// it back a pixel from each wall found. Returns the wall flags.
pub fn wall_test(body: &mut Body, start: Point, probes: WallProbes, terrain: &impl Terrain) -> u8 {
    let Velocity { x, y } = body.velocity;
    let mut flags = 0;
    for ((side, probe), heading) in
        Facing::ALL
            .into_iter()
            .zip(probes)
            .zip([y < 0, y > 0, x < 0, x > 0])
    {
        if heading && terrain.is_solid(start.offset(probe)) {
            flags |= 8 >> side as u8;
            body.position = body.position.offset(side.by(-1));
        }
    }
    flags
}

/// Sprites take turns at costly work: each on one frame in `period`, staggered by its slot.
pub fn has_turn(slot: u8, frame_counter: u8, period: u8) -> bool {
    (slot ^ frame_counter).is_multiple_of(period)
}

/// A sprite being knocked away from Link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recoil {
    pub velocity: Velocity,
    frames: u8,
}

impl Recoil {
    /// The speed that a sword swing gives.
    pub const SWORD_SPEED: u8 = 80;

    pub fn new(sprite: Point, link: Point, speed: u8, aim: &mut Aiming) -> Result<Self> {
        Ok(Self {
            velocity: aim(Aim::at_link(sprite, link, speed))?.reversed(),
            frames: 0,
        })
    }

    /// One frame. It slows down by skipping frames, not by losing speed.
    pub fn step(&mut self, body: &mut Body, frame_counter: u8) {
        self.frames = self.frames.saturating_add(1);
        let moves = match 15_u8.saturating_sub(self.frames) {
            8.. => true,
            4.. => frame_counter.is_multiple_of(2),
            1.. => frame_counter.is_multiple_of(4),
            0 => false,
        };
        let own = std::mem::replace(&mut body.velocity, self.velocity);
        if moves {
            body.advance();
        }
        body.velocity = own;
    }

    pub fn is_over(self) -> bool {
        self.frames >= 31
    }
}
