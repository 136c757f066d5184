//! The practice aid: where a ball would go if Link reflected it right now.

use serde::Serialize;
use tsify::Tsify;

use super::aimer::Aimer;
use super::ball::{Ball, BallKind};
use super::project_speed::{Aim, Mode, Routine};
use super::wizard::Wizard;
use super::{Point, Velocity};
use crate::Result;
use crate::scene::Calls;

/// A ball at the game's speed crosses the room in a quarter of this.
const MOST_FRAMES: u8 = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[tsify(type_prefix = "Alttp")]
pub struct Forecast {
    pub velocity: Velocity,
    /// Where the ball would end, and after how many frames.
    pub end: Point,
    pub frames: u8,
    pub hits: bool,
}

impl Forecast {
    /// Plays the ball and Agahnim on, since he may have left by the time it arrives. A ball that
    /// cannot be reflected has no forecast.
    pub fn new(
        mut ball: Ball,
        link: Point,
        agahnim: &Wizard,
        aimer: &Aimer,
        routine: Routine,
    ) -> Result<Option<Self>> {
        let (mut agahnim, mut aimer, mut calls) =
            (agahnim.clone(), aimer.clone(), Calls::default());
        let mut aim = aimer.aiming(routine, &mut calls);
        match ball.kind {
            BallKind::Plain => ball.reflect(link, &mut aim)?,
            BallKind::Reflected => {}
            BallKind::Blue | BallKind::Fragment => return Ok(None),
        }
        // Only his glides matter here, not the shots that he would aim meanwhile.
        let mut glide = |at: Aim| match at.mode {
            Mode::Location => aim(at),
            Mode::Link | Mode::Ancilla => Ok(Velocity::default()),
        };
        let (mut frames, mut hits, mut walled) = (0, false, false);
        while !(hits || walled || frames == MOST_FRAMES) {
            frames += 1;
            walled = ball.fly();
            hits = agahnim
                .exposed_body()
                .is_some_and(|body| ball.strikes(body));
            agahnim.step(link, &mut glide)?;
        }
        Ok(Some(Self {
            velocity: ball.body.velocity,
            end: ball.body.position,
            frames,
            hits,
        }))
    }
}
