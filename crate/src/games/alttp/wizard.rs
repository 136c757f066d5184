//! Agahnim and his clones. Each repeats its own cycle: vanish, glide, emerge, attack.

use serde::Serialize;
use tsify::Tsify;

use super::ball::{self, Ball, BallKind};
use super::project_speed::Aim;
use super::sprite::Aiming;
use super::{Body, Hitbox, Point, Velocity, arena};
use crate::Result;
use crate::random::Random;

pub const FADE_FRAMES: u8 = 39;
const LAST_AIM: u8 = 128;
const FIRE: u8 = 112;

/// A flight to a spot, speeding up as it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glide {
    pub target: Point,
    speed: u8,
}

impl Glide {
    pub fn to(target: Point) -> Self {
        Self { target, speed: 8 }
    }

    /// One frame. Returns whether the glide has ended.
    pub fn step(&mut self, body: &mut Body, aim: &mut Aiming) -> Result<bool> {
        let (dx, dy) = self.target.to(body.position);
        if (-7..=6).contains(&dx) && (-7..=6).contains(&dy) {
            body.position = self.target;
            return Ok(true);
        }
        body.velocity = aim(Aim::at_location(body.position, self.target, self.speed))?;
        body.advance();
        self.speed = (self.speed + 1).min(64);
        Ok(false)
    }
}

/// The attack: aiming while the timer runs down, then one ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub timer: u8,
    /// Where Link stood when the aim was last taken.
    pub aimed_at: Option<Point>,
    velocity: Velocity,
    pose: Velocity,
}

impl Attack {
    pub fn new(timer: u8) -> Self {
        Self {
            timer,
            aimed_at: None,
            velocity: Velocity::default(),
            pose: Velocity::default(),
        }
    }

    /// One frame. Returns the ball, on the frame that it is fired.
    pub fn step(&mut self, wizard: Point, link: Point, aim: &mut Aiming) -> Result<Option<Body>> {
        self.timer = self.timer.saturating_sub(1);
        if self.timer >= LAST_AIM {
            self.velocity = aim(Aim::at_link(wizard, link, ball::SPEED))?;
            self.pose = aim(Aim::at_link(wizard, link, 2))?;
            self.aimed_at = Some(link);
        }
        // The ball leaves his hands, but the aim was taken from his position.
        let hands = match self.pose {
            Velocity { y: ..0, .. } | Velocity { x: 0, .. } => (0, -9),
            Velocity { x: ..0, .. } => (-10, -2),
            Velocity { y: 0, .. } => (10, -2),
            _ => (8, -2),
        };
        Ok((self.timer == FIRE).then(|| Body::moving(wizard.offset(hands), self.velocity)))
    }

    pub fn exposed_body(&self, wizard: Point) -> Option<Hitbox> {
        (16..=238)
            .contains(&self.timer)
            .then(|| Hitbox::of_sprite(wizard))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Vanish(u8),
    Glide(Glide),
    Emerge(u8),
    Attack(Attack),
    /// A clone's first flight, out of Agahnim.
    Split(Glide),
}

/// What a wizard is doing, as far as it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum Activity {
    Splitting,
    Vanishing,
    Gliding,
    Emerging,
    Aiming,
    /// The aim is fixed, and the ball not yet fired.
    Committed,
    Resting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wizard {
    pub body: Body,
    pub is_clone: bool,
    phase: Phase,
    shots: u8,
    /// Each has its own, so that one wizard's future can be played without the others.
    random: Random,
}

impl Wizard {
    pub fn agahnim(random: Random) -> Self {
        Self {
            body: Body::at(arena::AGAHNIM_START),
            is_clone: false,
            phase: Phase::Vanish(FADE_FRAMES),
            shots: 0,
            random,
        }
    }

    pub fn clone_bound_for(spot: Point, random: Random) -> Self {
        Self {
            is_clone: true,
            phase: Phase::Split(Glide::to(spot)),
            ..Self::agahnim(random)
        }
    }

    /// One frame. Returns a ball if he fires one.
    pub fn step(&mut self, link: Point, aim: &mut Aiming) -> Result<Option<Ball>> {
        match &mut self.phase {
            Phase::Vanish(..=1) => {
                let (x, y) = arena::SPOTS[self.random.below(16) as usize];
                self.phase = Phase::Glide(Glide::to(Point::new(x, y)));
            }
            Phase::Emerge(..=1) => self.phase = Phase::Attack(Attack::new(255)),
            Phase::Vanish(timer) | Phase::Emerge(timer) => *timer -= 1,
            Phase::Glide(glide) => {
                if glide.step(&mut self.body, aim)? {
                    self.phase = Phase::Emerge(FADE_FRAMES);
                }
            }
            Phase::Split(glide) => {
                if glide.step(&mut self.body, aim)? {
                    self.phase = Phase::Vanish(FADE_FRAMES);
                }
            }
            Phase::Attack(attack) => {
                let fired = attack.step(self.body.position, link, aim)?;
                if attack.timer == 0 {
                    self.phase = Phase::Vanish(FADE_FRAMES);
                }
                return Ok(fired.map(|body| Ball::new(body, self.next_kind())));
            }
        }
        Ok(None)
    }

    /// The second and third of Agahnim's own four shots are blue half the time.
    fn next_kind(&mut self) -> BallKind {
        self.shots = (self.shots + 1) % 4;
        if !self.is_clone && self.shots >= 2 && self.random.below(2) == 1 {
            BallKind::Blue
        } else {
            BallKind::Plain
        }
    }

    pub fn attack(&self) -> Option<&Attack> {
        match &self.phase {
            Phase::Attack(attack) => Some(attack),
            _ => None,
        }
    }

    /// His body, while it can be hit or touched. A clone's never can.
    pub fn exposed_body(&self) -> Option<Hitbox> {
        let attack = self.attack().filter(|_| !self.is_clone)?;
        attack.exposed_body(self.body.position)
    }

    /// What he is doing, and his timer.
    pub fn activity(&self) -> (Activity, u8) {
        match self.phase {
            Phase::Split(_) => (Activity::Splitting, 0),
            Phase::Vanish(timer) => (Activity::Vanishing, timer),
            Phase::Glide(_) => (Activity::Gliding, 0),
            Phase::Emerge(timer) => (Activity::Emerging, timer),
            Phase::Attack(Attack { timer, .. }) if timer > LAST_AIM => (Activity::Aiming, timer),
            Phase::Attack(Attack { timer, .. }) if timer > FIRE => (Activity::Committed, timer),
            Phase::Attack(Attack { timer, .. }) => (Activity::Resting, timer),
        }
    }
}
