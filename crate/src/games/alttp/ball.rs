//! Agahnim's energy balls.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::project_speed::Aim;
use super::sprite::{Aiming, WallProbes, has_turn, wall_test};
use super::{Body, Hitbox, Point, Velocity, arena};
use crate::Result;

pub const SPEED: u8 = 32;
const REFLECTED_SPEED: u8 = 48;
const HOMING_FRAMES: u8 = 31;
const PROBES: WallProbes = [(8, 6), (8, 20), (2, 13), (14, 13)];
const FRAGMENT_SPEEDS: [(i8, i8); 6] = [
    (0, -32),
    (24, -16),
    (24, 16),
    (0, 32),
    (-24, 16),
    (-24, -16),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum BallKind {
    Plain,
    Reflected,
    /// It homes at first, and bursts instead of bouncing.
    Blue,
    /// One of the six shots that a blue ball leaves.
    Fragment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum BallEvent {
    Fire,
    Wall,
    #[serde(alias = "hit_agahnim")]
    HitAgahnim,
    #[serde(alias = "hit_link")]
    HitLink,
    Burst,
    Reflect,
}

impl BallEvent {
    pub fn destroys(self) -> bool {
        matches!(self, Self::Wall | Self::HitAgahnim | Self::Burst)
    }
}

/// What a ball can meet on one frame.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub frame_counter: u8,
    pub link: Point,
    pub sword: Option<Hitbox>,
    /// Agahnim's body, if he can be hurt.
    pub agahnim: Option<Hitbox>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub body: Body,
    pub kind: BallKind,
    age: u8,
}

impl Ball {
    pub fn new(body: Body, kind: BallKind) -> Self {
        Self { body, kind, age: 0 }
    }

    pub fn is_homing(&self) -> bool {
        self.kind == BallKind::Blue && self.age < HOMING_FRAMES
    }

    pub fn step(
        &mut self,
        slot: u8,
        around: &Surroundings,
        aim: &mut Aiming,
    ) -> Result<Vec<BallEvent>> {
        if self.is_homing() {
            self.age += 1;
            self.body.velocity = aim(Aim::at_link(self.body.position, around.link, SPEED))?;
        }
        let mut events = Vec::new();
        if self.fly() {
            events.push(BallEvent::Wall);
            if self.kind == BallKind::Blue {
                return Ok(events);
            }
        }
        if let (BallKind::Reflected, Some(agahnim)) = (self.kind, around.agahnim) {
            events.extend(self.strikes(agahnim).then_some(BallEvent::HitAgahnim));
            return Ok(events);
        }
        let body = Hitbox::of_sprite(self.body.position);
        if has_turn(slot, around.frame_counter, 4) && body.overlaps(Hitbox::of_link(around.link)) {
            events.push(BallEvent::HitLink);
        }
        if around.sword.is_some_and(|sword| body.overlaps(sword)) {
            match self.kind {
                BallKind::Fragment => {}
                BallKind::Blue => events.push(BallEvent::Burst),
                BallKind::Plain | BallKind::Reflected => {
                    self.reflect(around.link, aim)?;
                    events.push(BallEvent::Reflect);
                }
            }
        }
        Ok(events)
    }

    /// Moves, and returns whether it met a wall.
    pub fn fly(&mut self) -> bool {
        let start = self.body.position;
        self.body.advance();
        wall_test(&mut self.body, start, PROBES, &arena::stops_balls) != 0
    }

    /// The box with which a reflected ball looks for Agahnim.
    pub fn strike_box(&self) -> Hitbox {
        Hitbox::new(self.body.position, 15, 15)
    }

    pub fn strikes(&self, agahnim: Hitbox) -> bool {
        self.strike_box().overlaps(agahnim)
    }

    /// Sends it straight away from Link, whichever way it came and whichever way he faces.
    pub fn reflect(&mut self, link: Point, aim: &mut Aiming) -> Result<()> {
        self.body.velocity =
            aim(Aim::at_link(self.body.position, link, REFLECTED_SPEED))?.reversed();
        self.kind = BallKind::Reflected;
        Ok(())
    }

    pub fn fragments(&self) -> [Self; 6] {
        let start = self.body.position.offset((4, 4));
        FRAGMENT_SPEEDS
            .map(|(x, y)| Self::new(Body::moving(start, Velocity::new(x, y)), BallKind::Fragment))
    }
}
