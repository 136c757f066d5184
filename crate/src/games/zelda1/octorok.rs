//! The Octorok, which walks every second line of Link's grid. Its shots are left out.

use super::room::{Bounds, worse};
use super::{Area, Cell, Direction, Pose, Position, Room};

pub const SLOW_SPEED: u8 = 32;
pub const RED_TURN_RATE: u8 = 112;

/// A target less than this far off one axis counts as lined up on it.
const LINED_UP: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Octorok {
    pub pose: Pose,
    pub speed: u8,
    /// Out of 256, how often it makes for a target that is lined up.
    pub turn_rate: u8,
    /// Frames until it turns for no reason.
    pub turn_timer: u8,
}

impl Octorok {
    pub fn new(position: Position, facing: Direction, speed: u8, turn_rate: u8) -> Self {
        Self {
            pose: Pose::on_grid_point(position, facing),
            speed,
            turn_rate,
            turn_timer: 0,
        }
    }

    /// One frame, given the game's first two random bytes.
    pub fn step(&mut self, target: Position, random: [u8; 2], room: &Room) {
        self.turn_timer = self.turn_timer.saturating_sub(1);
        if self.pose.grid_offset != 0 || self.find_a_way(random[0], room) {
            self.pose.advance(self.speed, 16);
        }
        if self.pose.grid_offset == 0 {
            self.choose_axis(target, random);
        }
    }

    /// Faces the first usable way, or back if there is none.
    fn find_a_way(&mut self, random: u8, room: &Room) -> bool {
        let Pose {
            position, facing, ..
        } = self.pose;
        let bounds = match room.area {
            Area::Overworld => Bounds::MONSTERS,
            Area::Dungeon => Bounds::DUNGEON,
        };
        let walled = |way| worse(room.probe(position, way, 16)) == Cell::Solid;
        let side = Direction::along(!facing.is_vertical(), random < 128);
        // Only a wall makes it try the other side. The bounds send it straight back.
        let other_side = walled(side).then(|| side.opposite());
        let ways = [
            Some(facing),
            Some(side),
            other_side,
            Some(facing.opposite()),
        ];
        let usable = |&way: &Direction| !walled(way) && !bounds.stops(position, way);
        let way = ways.into_iter().flatten().find(usable);
        self.pose.facing = way.unwrap_or(facing.opposite());
        way.is_some()
    }

    fn choose_axis(&mut self, target: Position, [timer, chance]: [u8; 2]) {
        let at = self.pose.position;
        let (dx, dy) = at.to(target);
        let keen = chance <= self.turn_rate;
        let vertical = if keen && dx.unsigned_abs() < LINED_UP {
            true
        } else if keen && dy.unsigned_abs() < LINED_UP {
            false
        } else if self.turn_timer == 0 {
            !self.pose.facing.is_vertical()
        } else {
            return;
        };
        let positive = if vertical {
            target.y >= at.y
        } else {
            target.x >= at.x
        };
        self.pose.facing = Direction::along(vertical, positive);
        self.turn_timer = timer;
    }
}
