//! The state of a battle, and the three routines of a frame.

use super::{BattleBox, BattleDecision, BattlePoint, Cells, FULL_STEP, Tables, movers};

/// The party has the first slots, and enemy `e` has slot `PARTY + e`.
pub const PARTY: usize = 3;
pub const ENEMIES: usize = 8;
pub const SLOTS: usize = PARTY + ENEMIES;

/// What party members and enemies both have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Battler {
    pub present: bool,
    pub hidden: bool,
    pub not_solid: bool,
    pub knocked_out: bool,
    pub position: BattlePoint,
    pub half_width: u8,
    pub height: u8,
    /// Where collision tests take it to be: its place at the last refresh, or a step being tried.
    pub probe: BattlePoint,
    pub bounds: BattleBox,
    pub facing: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Enemy {
    pub live_move: u8,
    pub requested_move: u8,
    pub target: u8,
    pub requested_target: u8,
    /// Ticks until the next decision, and what that reloads from.
    pub timer: u8,
    pub interval: u8,
    pub direction: u8,
    /// Blocked tries in a row.
    pub collisions: u8,
    pub moving: bool,
    pub arrived: u8,
    /// Where the current step began.
    pub start: BattlePoint,
    /// `progress` rises by `speed` every `delay` frames, which `step_timer` counts.
    pub speed: u8,
    pub delay: u8,
    pub step_timer: u8,
    pub progress: u8,
    /// Its move and its target's place when it last arrived.
    pub resume_move: u8,
    pub seen: BattlePoint,
    pub goal: BattlePoint,
    pub orbit_reverse: bool,
    pub loop_started: bool,
    pub centre: BattlePoint,
    pub phase: u8,
    pub loop_reverse: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Battle {
    pub battlers: [Battler; SLOTS],
    pub enemies: [Enemy; ENEMIES],
    pub cells: Cells,
    /// One byte that all enemies share.
    pub orbit_radius: u8,
    pub flat_boxes: bool,
    /// A tech or item list is open in Wait mode.
    pub paused: bool,
}

/// What one enemy did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    /// The stepper advanced it.
    pub stepped: bool,
    pub decision: Option<BattleDecision>,
}

impl Battle {
    /// One video frame. On a lag frame the main loop is still busy, so only the stepper runs.
    pub fn frame(&mut self, tables: &Tables, lag: bool) -> [Activity; ENEMIES] {
        let mut activities = [Activity::default(); ENEMIES];
        for (index, activity) in activities.iter_mut().enumerate() {
            activity.stepped = self.step(tables, index);
        }
        if !lag {
            if !self.paused {
                for (index, activity) in activities.iter_mut().enumerate() {
                    activity.decision = self.tick(tables, index);
                }
            }
            self.refresh();
        }
        activities
    }

    /// The stepper tests nothing: a step that has begun goes through whatever is now in its way.
    fn step(&mut self, tables: &Tables, index: usize) -> bool {
        let enemy = &mut self.enemies[index];
        if !enemy.moving || !count_down(&mut enemy.step_timer, enemy.delay) {
            return false;
        }
        enemy.progress = enemy.progress.wrapping_add(enemy.speed);
        let offset = tables.offset(enemy.direction, enemy.progress);
        self.battlers[PARTY + index].position = enemy.start.plus(offset);
        // Exactly: a speed that does not divide 8 overshoots.
        if enemy.progress == FULL_STEP {
            enemy.moving = false;
            enemy.progress = 0;
        }
        true
    }

    fn tick(&mut self, tables: &Tables, index: usize) -> Option<BattleDecision> {
        let enemy = &mut self.enemies[index];
        let due = enemy.live_move != 0 && count_down(&mut enemy.timer, enemy.interval);
        if due && self.battlers[PARTY + index].present {
            movers::decide(self, tables, index)
        } else {
            None
        }
    }

    pub fn refresh(&mut self) {
        for battler in self.battlers.iter_mut().filter(|battler| battler.present) {
            battler.probe_at(battler.position, self.flat_boxes);
        }
    }

    /// The nearest party member who is standing. A tie goes to the higher slot.
    pub fn nearest_member(&self, index: usize) -> Option<u8> {
        let from = self.battlers[PARTY + index].position;
        (0..PARTY)
            .rev()
            .filter(|&slot| self.battlers[slot].can_be_targeted())
            .min_by_key(|&slot| from.distance_squared(self.battlers[slot].position))
            .map(|slot| slot as u8)
    }

    /// The lowest other slot whose box touches this slot's.
    pub fn touching(&self, slot: usize) -> Option<usize> {
        let bounds = self.battlers[slot].bounds;
        (0..SLOTS).find(|&other| {
            let battler = &self.battlers[other];
            let counts = battler.present && !battler.hidden && !battler.not_solid;
            other != slot && counts && bounds.touches(battler.bounds)
        })
    }

    /// Where an enemy's target stands. Edited code can name a slot that does not exist.
    pub fn target_position(&self, index: usize) -> BattlePoint {
        let slot = usize::from(self.enemies[index].requested_target);
        (self.battlers.get(slot)).map_or_else(BattlePoint::default, |target| target.position)
    }

    pub fn present_enemies(&self) -> impl Iterator<Item = usize> {
        (0..ENEMIES).filter(|index| self.battlers[PARTY + index].present)
    }
}

impl Battler {
    pub fn probe_at(&mut self, point: BattlePoint, flat_boxes: bool) {
        self.probe = point;
        self.bounds = BattleBox::around(point, self.half_width, self.height, flat_boxes);
    }

    pub fn can_be_targeted(&self) -> bool {
        self.present && !self.hidden && !self.knocked_out
    }
}

/// Returns true, and reloads the timer, when it reaches 0.
fn count_down(timer: &mut u8, reload: u8) -> bool {
    *timer = timer.wrapping_sub(1);
    let due = *timer == 0;
    if due {
        *timer = reload;
    }
    due
}
