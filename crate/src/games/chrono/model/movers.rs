//! The nine movers: what an enemy does when its timer runs out. None uses random numbers.

use serde::Serialize;
use tsify::Tsify;

use super::BattleOutcome::{Arrives, Reverses, Turns, Waits, Wakes, Walks};
use super::geometry::HALF_TURN;
use super::{
    Battle, BattleBlocker, BattleDecision, BattleOutcome, BattlePoint, BattleProbe, BattleRange,
    BattleStep, Battler, Enemy, FULL_STEP, PARTY, QUARTER_TURN, Tables,
};

pub const SCREEN_CENTRE: BattlePoint = BattlePoint::new(128, 112);

const RIGHT: u8 = 0x00;
const DOWN: u8 = 0x40;
const LEFT: u8 = 0x80;
const UP: u8 = 0xC0;
/// How far round an orbit or a loop each decision looks.
const SIXTEENTH_TURN: u8 = 0x10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum BattleMover {
    Approach,
    Idle,
    KeepRange,
    Charge,
    Axis,
    Loop,
    Orbit,
    FixedDirection,
    ToCentre,
}

impl BattleMover {
    /// Move 0 and moves from $80 up make no decision; $1A to $7F lie past the game's table.
    pub fn of(r#move: u8) -> Option<Self> {
        Some(match r#move {
            1..=3 | 5 => Self::Approach,
            4 => Self::Idle,
            6 | 0x10 => Self::KeepRange,
            7 => Self::Charge,
            8 | 9 => Self::Axis,
            0x0A..=0x0C => Self::Loop,
            0x0D..=0x0F => Self::Orbit,
            0x11..=0x18 => Self::FixedDirection,
            0x19 => Self::ToCentre,
            _ => return None,
        })
    }
}

/// The distance from its target that a move comes within, keeps or circles at.
pub fn reach(r#move: u8) -> Option<u8> {
    match r#move {
        3 => Some(4),
        1 | 0x0D | 0x0F => Some(32),
        2 | 6 | 0x0E => Some(64),
        0x10 => Some(128),
        _ => None,
    }
}

/// Half the width and half the height of a loop's ellipse.
pub fn loop_radii(r#move: u8) -> (u8, u8) {
    let down = if r#move == 0x0A { 16 } else { 32 };
    (down + 32, down)
}

pub fn decide(battle: &mut Battle, tables: &Tables, index: usize) -> Option<BattleDecision> {
    let mut enemy = battle.enemies[index];
    let mover = BattleMover::of(enemy.live_move)?;
    enemy.target = enemy.requested_target;
    if matches!(enemy.live_move, 1..=3 | 5..=9 | 0x0D..=0x10) {
        enemy.loop_started = false;
    }
    let here = battle.battlers[PARTY + index].position;
    let mut turn = Turn {
        target: battle.target_position(index),
        battle,
        tables,
        slot: PARTY + index,
        enemy,
        here,
        account: BattleDecision {
            mover,
            r#move: enemy.live_move,
            from: here,
            target: enemy.target,
            aim: None,
            retry: false,
            heading: enemy.direction,
            goal: None,
            inside: None,
            range: None,
            probe: None,
            outcome: Waits,
            direction: enemy.direction,
        },
    };
    let outcome = match mover {
        BattleMover::Approach => turn.approach(),
        BattleMover::Idle => turn.idle(),
        BattleMover::KeepRange => turn.keep_range(),
        BattleMover::Charge => turn.charge(),
        BattleMover::Axis => turn.axis(),
        BattleMover::Loop => turn.follow_loop(),
        BattleMover::Orbit => turn.orbit(),
        BattleMover::FixedDirection => turn.fixed_direction(),
        BattleMover::ToCentre => turn.go_to_centre(),
    };
    turn.battle.enemies[index] = turn.enemy;
    Some(BattleDecision {
        outcome,
        direction: turn.enemy.direction,
        ..turn.account
    })
}

/// One enemy's decision while it is being made.
struct Turn<'a> {
    battle: &'a mut Battle,
    tables: &'a Tables,
    slot: usize,
    enemy: Enemy,
    here: BattlePoint,
    target: BattlePoint,
    account: BattleDecision,
}

/// The movers.
impl Turn<'_> {
    fn approach(&mut self) -> BattleOutcome {
        if !self.retry() {
            self.head_for(self.target);
        }
        if let Some(target) = self.battle.battlers.get_mut(usize::from(self.enemy.target)) {
            target.probe = self.target;
        }
        self.body().probe = self.here;
        // Move 5 has no range: it only turns to face its target.
        if reach(self.enemy.live_move).is_none_or(|radius| self.within(radius, self.target)) {
            self.arrive()
        } else {
            self.walk()
        }
    }

    fn idle(&mut self) -> BattleOutcome {
        if self.enemy.arrived == 0 {
            return Waits;
        }
        self.enemy.loop_started = false;
        if self.target == self.enemy.seen {
            return Waits;
        }
        self.enemy.requested_move = self.enemy.resume_move;
        self.enemy.arrived = 0;
        Wakes
    }

    fn charge(&mut self) -> BattleOutcome {
        self.head_for(self.target);
        if self.blocked() {
            self.arrive()
        } else {
            self.go()
        }
    }

    fn axis(&mut self) -> BattleOutcome {
        let (own, target, back, forth) = match self.enemy.live_move {
            8 => (self.here.y, self.target.y, UP, DOWN),
            _ => (self.here.x, self.target.x, LEFT, RIGHT),
        };
        self.enemy.start = self.here;
        self.head(if target < own { back } else { forth });
        if self.blocked() || own >> 5 == target >> 5 {
            self.arrive()
        } else {
            self.go()
        }
    }

    fn keep_range(&mut self) -> BattleOutcome {
        self.ring(reach(self.enemy.live_move).unwrap_or_default());
        if self.enemy.live_move == 6 && self.within(4, self.enemy.goal) {
            self.arrive()
        } else {
            self.walk()
        }
    }

    fn orbit(&mut self) -> BattleOutcome {
        if self.enemy.collisions == 0 {
            self.battle.orbit_radius = reach(self.enemy.live_move).unwrap_or_default();
        }
        let radius = self.battle.orbit_radius;
        self.ring(radius);
        if self.within(16, self.enemy.goal) {
            self.circle(radius)
        } else if self.enemy.live_move == 0x0D {
            self.enemy.moving = false;
            Waits
        } else {
            self.walk()
        }
    }

    /// The part of an orbit that begins once the enemy is near its ring.
    fn circle(&mut self, radius: u8) -> BattleOutcome {
        self.enemy.collisions = 0;
        let outwards = self.tables.aim(self.target, self.here).direction;
        let ahead = advance(outwards, SIXTEENTH_TURN, self.enemy.orbit_reverse);
        let point = self.target.plus(self.tables.offset(ahead, radius));
        self.head_for(point);
        (self.account.goal, self.account.inside) = (Some(point), None);
        self.account.retry = false;
        if self.enemy.direction == outwards.wrapping_add(HALF_TURN) {
            let nudge = if radius == 32 { 2 } else { 1 };
            self.head(self.enemy.direction.wrapping_add(nudge));
        }
        if !self.blocked() {
            return self.go();
        }
        self.enemy.orbit_reverse ^= true;
        Reverses
    }

    fn follow_loop(&mut self) -> BattleOutcome {
        let enemy = &mut self.enemy;
        if !enemy.loop_started {
            enemy.loop_started = true;
            enemy.centre = self.here.plus(BattleStep { x: 0, y: 16 });
            enemy.phase = UP;
            enemy.loop_reverse = false;
        }
        enemy.phase = advance(enemy.phase, SIXTEENTH_TURN, enemy.loop_reverse);
        let (across, down) = loop_radii(enemy.live_move);
        let point = enemy.centre.plus(BattleStep {
            x: self.tables.offset(enemy.phase, across).x,
            y: self.tables.offset(enemy.phase, down).y,
        });
        self.account.goal = Some(point);
        self.head_for(point);
        if !self.blocked() {
            return self.go();
        }
        let enemy = &mut self.enemy;
        let rebound = if enemy.live_move == 0x0A { 0x30 } else { 0x58 };
        enemy.loop_reverse ^= true;
        enemy.phase = advance(enemy.phase, rebound, enemy.loop_reverse);
        Reverses
    }

    fn fixed_direction(&mut self) -> BattleOutcome {
        const DIRECTIONS: [u8; 8] = [UP, DOWN, RIGHT, LEFT, 0x20, 0x60, 0xA0, 0xE0];
        const FACINGS: [u8; 8] = [0, 1, 3, 2, 3, 1, 2, 0];
        let which = usize::from(self.enemy.live_move - 0x11);
        self.enemy.start = self.here;
        self.head(DIRECTIONS[which]);
        self.body().facing = FACINGS[which];
        if self.blocked() {
            self.stop()
        } else {
            self.go()
        }
    }

    fn go_to_centre(&mut self) -> BattleOutcome {
        self.head_for(SCREEN_CENTRE);
        self.go()
    }
}

/// What the movers are built from.
impl Turn<'_> {
    fn body(&mut self) -> &mut Battler {
        &mut self.battle.battlers[self.slot]
    }

    fn head(&mut self, direction: u8) {
        self.enemy.direction = direction;
        self.account.heading = direction;
        self.body().facing = self.tables.facing_of(direction);
    }

    fn head_for(&mut self, point: BattlePoint) {
        let aim = self.tables.aim(self.here, point);
        self.enemy.start = self.here;
        self.account.aim = Some(aim);
        self.head(aim.direction);
    }

    /// After a blocked try, the turned direction and the old start both stay.
    fn retry(&mut self) -> bool {
        self.account.retry = self.enemy.collisions != 0;
        if self.account.retry {
            self.head(self.enemy.direction);
        }
        self.account.retry
    }

    /// Heads along the line from the target, towards the ring of this radius.
    fn ring(&mut self, radius: u8) {
        if !self.retry() {
            let aim = self.tables.aim(self.target, self.here);
            let goal = self.target.plus(self.tables.offset(aim.direction, radius));
            let left = self.here.x < goal.x;
            // The first comparison's carry leaks into the second.
            let above = u16::from(self.here.y) < u16::from(goal.y) + u16::from(left);
            let inner_side = [(true, true), (false, true), (false, false), (true, false)];
            let inside = (left, above) == inner_side[usize::from(aim.direction >> 6)];
            (self.enemy.start, self.enemy.goal) = (self.here, goal);
            (self.account.aim, self.account.inside) = (Some(aim), Some(inside));
            self.head(advance(
                aim.direction,
                if inside { 0 } else { HALF_TURN },
                false,
            ));
        }
        self.account.goal = Some(self.enemy.goal);
    }

    /// Measures from the enemy's probe, which can be a frame behind its position.
    fn within(&mut self, radius: u8, point: BattlePoint) -> bool {
        let range = BattleRange::between(self.body().probe, point, radius);
        self.account.range = Some(range);
        range.within
    }

    fn blocked(&mut self) -> bool {
        let step = self.tables.offset(self.enemy.direction, FULL_STEP);
        let (point, flat_boxes) = (self.here.plus(step), self.battle.flat_boxes);
        self.body().probe_at(point, flat_boxes);
        let bounds = self.body().bounds;
        let passing = matches!(self.enemy.live_move, 3 | 0x0C | 0x0F);
        let blocker = self.battle.cells.blocker(bounds, passing).or_else(|| {
            let slot = self.battle.touching(self.slot).filter(|_| !passing)?;
            Some(BattleBlocker::Battler {
                slot: slot as u8,
                bounds: self.battle.battlers[slot].bounds,
            })
        });
        self.account.probe = Some(BattleProbe {
            step,
            point,
            bounds,
            passing,
            blocker,
        });
        blocker.is_some()
    }

    fn walk(&mut self) -> BattleOutcome {
        if !self.blocked() {
            self.enemy.collisions = 0;
            return self.go();
        }
        // Clockwise to the next right angle. The facing keeps the heading that failed.
        self.enemy.direction = self.enemy.direction.wrapping_add(QUARTER_TURN) & 0xC0;
        self.enemy.collisions = self.enemy.collisions.wrapping_add(1);
        self.enemy.moving = false;
        Turns
    }

    fn go(&mut self) -> BattleOutcome {
        self.enemy.moving = true;
        Walks
    }

    fn arrive(&mut self) -> BattleOutcome {
        self.enemy.seen = self.target;
        self.enemy.resume_move = self.enemy.requested_move;
        self.stop()
    }

    fn stop(&mut self) -> BattleOutcome {
        self.enemy.arrived = self.enemy.arrived.wrapping_add(1);
        self.enemy.moving = false;
        Arrives
    }
}

fn advance(direction: u8, by: u8, reverse: bool) -> u8 {
    if reverse {
        direction.wrapping_sub(by)
    } else {
        direction.wrapping_add(by)
    }
}
