//! The red spear guard, who always chases.

use super::project_speed::Aim;
use super::sprite::{Aiming, SIDE_WALLS, WallProbes, has_turn, wall_test};
use super::tiles::Terrain;
use super::{Body, Point, Velocity};
use crate::Result;

pub const SPEED: u8 = 18;
pub const PROBES: WallProbes = [(8, 3), (8, 16), (2, 10), (14, 10)];
const SPEED_ALONG_WALLS: i8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    pub body: Body,
    pub slot: u8,
    /// The flags of the last wall test.
    pub blocked: u8,
}

impl Guard {
    pub fn new(position: Point, slot: u8) -> Self {
        Self {
            body: Body::at(position),
            slot,
            blocked: 0,
        }
    }

    /// One frame. Returns whether he took aim.
    pub fn step(
        &mut self,
        link: Point,
        frame_counter: u8,
        terrain: &impl Terrain,
        aim: &mut Aiming,
    ) -> Result<bool> {
        let start = self.body.position;
        if self.blocked == 0 {
            self.body.advance();
        }
        self.blocked = wall_test(&mut self.body, start, PROBES, terrain);
        if !has_turn(self.slot, frame_counter, 16) {
            return Ok(false);
        }
        let at_link = Aim::at_link(self.body.position, link, SPEED);
        let aimed = aim(at_link)?;
        let (dx, dy) = at_link.difference();
        let towards = |d: i16| {
            if d < 0 {
                -SPEED_ALONG_WALLS
            } else {
                SPEED_ALONG_WALLS
            }
        };
        self.body.velocity = match self.blocked {
            0 => aimed,
            flags if flags & SIDE_WALLS != 0 => Velocity::new(0, towards(dy)),
            _ => Velocity::new(towards(dx), 0),
        };
        Ok(true)
    }
}
