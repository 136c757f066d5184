//! The second fight with Agahnim, as a scene.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::aimer::Aimer;
use super::ball::{Ball, BallEvent, BallKind, Surroundings};
use super::forecast::Forecast;
use super::link::{Link, LinkView, fits};
use super::project_speed::Routine;
use super::sprite::{Aiming, has_turn};
use super::wizard::{Activity, Wizard};
use super::{Facing, Hitbox, Point, Velocity, arena};
use crate::random::Random;
use crate::scene::{Calls, Code, Engine, Pad, Scene};
use crate::{Error, Result};

const HEALTH: u8 = 96;
const DAMAGE: u8 = 16;
/// Sprite slots 0 to 2 are the wizards'.
const BALL_SLOTS: std::ops::Range<usize> = 3..16;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(default)]
#[tsify(type_prefix = "Alttp")]
pub struct DuelSetup {
    pub seed: u32,
    pub link: Point,
    /// 1 to 4.
    pub sword: u8,
    pub clones: bool,
    pub routine: Routine,
}

impl Default for DuelSetup {
    fn default() -> Self {
        Self {
            seed: 1,
            link: Point::new(120, 184),
            sword: 2,
            clones: true,
            routine: Routine::Game,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub enum DuelEdit {
    /// Puts Link as near to this place as the walls allow.
    PlaceLink { at: Point },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[tsify(type_prefix = "Alttp")]
pub struct DuelEvent {
    pub what: BallEvent,
    /// The ball, or none if Link ran into Agahnim.
    pub ball: Option<BallKind>,
    pub at: Point,
    pub velocity: Velocity,
    /// Frames since it happened.
    pub age: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct WizardView {
    pub position: Point,
    pub is_clone: bool,
    pub activity: Activity,
    pub timer: u8,
    /// Where Link stood when the aim was last taken.
    pub aimed_at: Option<Point>,
    pub body: Option<Hitbox>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct BallView {
    pub kind: BallKind,
    pub position: Point,
    pub velocity: Velocity,
    pub homing: bool,
    pub body: Hitbox,
    /// Where it would go if it were reflected now, or is going if it has been.
    pub forecast: Option<Forecast>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(type_prefix = "Alttp")]
pub struct DuelView {
    #[tsify(type = "Engine")]
    pub engine: Engine,
    pub link: LinkView,
    /// Agahnim, then his clones.
    pub wizards: Vec<WizardView>,
    /// The nearest to Link first.
    pub balls: Vec<BallView>,
    /// Agahnim's, and the reflected balls that it takes to use it up.
    pub health: u8,
    pub hits_left: u8,
    /// Those of the last second and a half, oldest first.
    pub events: Vec<DuelEvent>,
    /// Rows of `#` and `.`, one character for each 8 by 8 tile.
    pub tiles: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[tsify(type_prefix = "Alttp")]
pub struct DuelMark {
    pub event: Option<BallEvent>,
}

#[derive(Clone)]
pub struct Duel {
    aimer: Aimer,
    routine: Routine,
    fight: Fight,
}

#[derive(Clone)]
struct Fight {
    frame_counter: u8,
    link: Link,
    agahnim: Wizard,
    clones: Vec<Wizard>,
    balls: [Option<Ball>; 16],
    health: u8,
    events: Vec<DuelEvent>,
}

impl Fight {
    /// Link acts first, then the sprites from slot 15 down to slot 0.
    fn step(&mut self, pad: Pad, aim: &mut Aiming) -> Result<()> {
        self.frame_counter = self.frame_counter.wrapping_add(1);
        self.events.retain_mut(|event| {
            event.age += 1;
            event.age < 90
        });
        self.link.step(pad, &arena::stops_link);
        for slot in BALL_SLOTS.rev() {
            self.step_ball(slot, aim)?;
        }
        if self.health == 0 {
            self.balls = Default::default();
            return Ok(());
        }
        let link = self.link.position();
        let mut fired = Vec::new();
        for wizard in self.clones.iter_mut().rev().chain([&mut self.agahnim]) {
            fired.extend(wizard.step(link, aim)?);
        }
        for ball in fired {
            self.note(BallEvent::Fire, &ball);
            self.spawn(ball);
        }
        let Wizard { body, .. } = self.agahnim;
        let touches = self
            .agahnim
            .exposed_body()
            .is_some_and(|it| it.overlaps(Hitbox::of_link(link)));
        if touches && has_turn(0, self.frame_counter, 4) && self.link.hurt(body.position, aim)? {
            let velocity = Velocity::default();
            self.events.push(DuelEvent {
                what: BallEvent::HitLink,
                ball: None,
                at: body.position,
                velocity,
                age: 0,
            });
        }
        Ok(())
    }

    fn step_ball(&mut self, slot: usize, aim: &mut Aiming) -> Result<()> {
        let Some(mut ball) = self.balls[slot] else {
            return Ok(());
        };
        let around = Surroundings {
            frame_counter: self.frame_counter,
            link: self.link.position(),
            sword: self.link.sword_box(),
            agahnim: self.agahnim.exposed_body(),
        };
        let events = ball.step(slot as u8, &around, aim)?;
        let destroyed = events.iter().any(|event| event.destroys());
        for event in events {
            match event {
                BallEvent::HitLink if !self.link.hurt(ball.body.position, aim)? => continue,
                BallEvent::HitAgahnim => self.health = self.health.saturating_sub(DAMAGE),
                _ => {}
            }
            self.note(event, &ball);
        }
        if destroyed && ball.kind == BallKind::Blue {
            ball.fragments()
                .into_iter()
                .for_each(|fragment| self.spawn(fragment));
        }
        self.balls[slot] = (!destroyed).then_some(ball);
        Ok(())
    }

    /// Takes the highest free slot, if there is one.
    fn spawn(&mut self, ball: Ball) {
        if let Some(slot) = self.balls[BALL_SLOTS]
            .iter_mut()
            .rfind(|slot| slot.is_none())
        {
            *slot = Some(ball);
        }
    }

    fn note(&mut self, what: BallEvent, ball: &Ball) {
        let (at, velocity) = (ball.body.position, ball.body.velocity);
        self.events.push(DuelEvent {
            what,
            ball: Some(ball.kind),
            at,
            velocity,
            age: 0,
        });
    }

    fn balls_by_distance(&self, from: Point) -> Vec<Ball> {
        let mut balls: Vec<Ball> = self.balls.iter().flatten().copied().collect();
        balls.sort_by_key(|ball| {
            let (dx, dy) = ball.body.position.to(from.offset((0, 8)));
            i64::from(dx).pow(2) + i64::from(dy).pow(2)
        });
        balls
    }
}

impl Scene for Duel {
    type Setup = DuelSetup;
    type Edit = DuelEdit;
    type View = DuelView;
    type Mark = DuelMark;

    fn new(setup: &DuelSetup, code: &Code) -> Result<Self> {
        if !fits(setup.link, &arena::stops_link) {
            return Err(Error::bad_setup(
                "link",
                "in the arena: x 40 to 200 and y 48 to 192, clear of the top corners",
            ));
        }
        let mut seeds = Random::new(setup.seed);
        let mut random = || Random::new(seeds.next_u64() as u32);
        let agahnim = Wizard::agahnim(random());
        let spots = arena::CLONE_STARTS.into_iter().filter(|_| setup.clones);
        let fight = Fight {
            frame_counter: 0,
            link: Link::new(setup.link, Facing::Up, setup.sword)?,
            agahnim,
            clones: spots
                .map(|spot| Wizard::clone_bound_for(spot, random()))
                .collect(),
            balls: Default::default(),
            health: HEALTH,
            events: Vec::new(),
        };
        Ok(Self {
            aimer: Aimer::new(code)?,
            routine: setup.routine,
            fight,
        })
    }

    fn step(&mut self, pad: Pad, calls: &mut Calls) -> Result<()> {
        self.fight
            .step(pad, &mut self.aimer.aiming(self.routine, calls))
    }

    fn edit(&mut self, &DuelEdit::PlaceLink { at }: &DuelEdit) -> Result<()> {
        let (fight, at) = (&mut self.fight, arena::nearest_for_link(at));
        let threat = fight
            .balls_by_distance(at)
            .into_iter()
            .find(|ball| ball.kind != BallKind::Reflected);
        fight.link.place(
            at,
            threat.map_or(fight.agahnim.body, |ball| ball.body).position,
        );
        Ok(())
    }

    fn replaces(_: &DuelEdit, _: &DuelEdit) -> bool {
        true
    }

    fn view(&self) -> DuelView {
        let (fight, link) = (&self.fight, self.fight.link.position());
        let wizards = std::iter::once(&fight.agahnim)
            .chain(&fight.clones)
            .map(|wizard| {
                let (activity, timer) = wizard.activity();
                WizardView {
                    position: wizard.body.position,
                    is_clone: wizard.is_clone,
                    activity,
                    timer,
                    aimed_at: wizard.attack().and_then(|attack| attack.aimed_at),
                    body: wizard.exposed_body(),
                }
            });
        let balls = fight
            .balls_by_distance(link)
            .into_iter()
            .map(|ball| BallView {
                kind: ball.kind,
                position: ball.body.position,
                velocity: ball.body.velocity,
                homing: ball.is_homing(),
                body: match ball.kind {
                    BallKind::Reflected => ball.strike_box(),
                    _ => Hitbox::of_sprite(ball.body.position),
                },
                // Code that fails here fails again, with its message, when the fight gets there.
                forecast: Forecast::new(ball, link, &fight.agahnim, &self.aimer, self.routine)
                    .unwrap_or(None),
            });
        DuelView {
            engine: self.aimer.engine(self.routine),
            link: fight.link.view(),
            wizards: wizards.collect(),
            balls: balls.collect(),
            health: fight.health,
            hits_left: fight.health / DAMAGE,
            events: fight.events.clone(),
            tiles: arena::rows(),
        }
    }

    fn mark(&self) -> DuelMark {
        let latest = self.fight.events.last().filter(|event| event.age == 0);
        DuelMark {
            event: latest.map(|event| event.what),
        }
    }
}
