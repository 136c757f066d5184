//! The room's Octorok, which one hit defeats and which then comes back.

use super::Point;
use super::floor::Floor;
use super::view::OctorokView;
use crate::games::zelda1::Direction;
use crate::games::zelda1::octorok::{Octorok, RED_TURN_RATE, SLOW_SPEED};
use crate::random::Random;

/// It stays where it was struck for the length of a swing, so a slower sword gets its turn too.
const FRAMES_IN_PLACE: u8 = 12;
const FRAMES_AWAY: u8 = 60;

#[derive(Clone)]
pub struct Monster {
    octorok: Octorok,
    at_home: Octorok,
    random: Random,
    struck: Option<u8>,
}

impl Monster {
    pub fn new(home: Point, seed: u32, floor: &Floor) -> Self {
        let octorok = Octorok::new(
            floor.zelda_position(home),
            Direction::Down,
            SLOW_SPEED,
            RED_TURN_RATE,
        );
        Self {
            octorok,
            at_home: octorok,
            random: Random::new(seed),
            struck: None,
        }
    }

    pub fn step(&mut self, link: Point, floor: &Floor) {
        match self.struck {
            Some(FRAMES_AWAY) => (self.octorok, self.struck) = (self.at_home, None),
            Some(frames) => self.struck = Some(frames + 1),
            None => {
                let random = [self.random.byte(), self.random.byte()];
                self.octorok
                    .step(floor.zelda_position(link), random, &floor.room);
            }
        }
    }

    /// Where it can be hit, if it can.
    pub fn exposed(&self, floor: &Floor) -> Option<Point> {
        (self.struck < Some(FRAMES_IN_PLACE)).then(|| self.view(floor).at)
    }

    pub fn strike(&mut self) {
        self.struck.get_or_insert(0);
    }

    pub fn view(&self, floor: &Floor) -> OctorokView {
        let pose = self.octorok.pose;
        OctorokView {
            at: floor.zelda_spot(pose.position),
            facing: pose.facing,
            struck: self.struck,
        }
    }
}
