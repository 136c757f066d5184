//! What an enemy did in a frame. The model gives the reasons; where code ran, RAM has the last word.

use serde::Serialize;
use tsify::Tsify;

use super::model::{Activity, Battle, BattleDecision, BattleOutcome, PARTY};

/// The first thing in which the code's result is not the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleDifference {
    pub field: &'static str,
    pub model: u8,
    pub code: u8,
}

/// A decision as the model accounts for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct BattleAccount {
    pub frame: u32,
    pub decision: BattleDecision,
    /// Present if the code that ran did something else.
    pub difference: Option<BattleDifference>,
}

#[derive(Clone, Copy, Default)]
pub struct Report {
    pub stepped: bool,
    /// That was the end of its step.
    pub landed: bool,
    pub outcome: Option<BattleOutcome>,
    /// It stayed put, as it did at its previous decision.
    pub repeated: bool,
    previous: Option<BattleOutcome>,
    pub difference: Option<BattleDifference>,
    /// Kept until the next decision.
    pub latest: Option<BattleAccount>,
}

/// One frame, as the model expected it and as it went.
pub struct Frame<'a> {
    pub number: u32,
    pub before: &'a Battle,
    pub expected: &'a Battle,
    pub actual: &'a Battle,
}

impl Frame<'_> {
    pub fn update(&self, report: &mut Report, index: usize, activity: Activity) {
        let (before, after) = (&self.before.enemies[index], &self.actual.enemies[index]);
        // A box only matters to the account of a decision.
        let decided = activity.decision.is_some();
        let difference = BattleDifference::between(self.expected, self.actual, index, decided);
        report.difference = difference;
        if difference.is_none() {
            report.stepped = activity.stepped;
            report.outcome = activity.decision.map(|decision| decision.outcome);
        } else {
            let place = |battle: &Battle| battle.battlers[PARTY + index].position;
            report.stepped = place(self.before) != place(self.actual);
            report.outcome = if after.arrived == before.arrived.wrapping_add(1) {
                Some(BattleOutcome::Arrives)
            } else if after.collisions == before.collisions.wrapping_add(1) {
                Some(BattleOutcome::Turns)
            } else {
                let sets_off = after.moving && (!before.moving || after.timer > before.timer);
                sets_off.then_some(BattleOutcome::Walks)
            };
        }
        report.repeated = report.outcome == report.previous
            && matches!(
                report.outcome,
                Some(BattleOutcome::Arrives | BattleOutcome::Waits)
            );
        report.previous = report.outcome.or(report.previous);
        report.landed = report.stepped && after.progress == 0;
        if let Some(decision) = activity.decision {
            report.latest = Some(BattleAccount {
                frame: self.number,
                decision,
                difference,
            });
        }
    }
}

impl BattleDifference {
    pub fn between(model: &Battle, code: &Battle, index: usize, with_box: bool) -> Option<Self> {
        let (model, code) = (visible(model, index), visible(code, index));
        (model.into_iter().zip(code))
            .take(model.len() - if with_box { 0 } else { 4 })
            .find(|(model, code)| model != code)
            .map(|((field, model), (_, code))| Self { field, model, code })
    }
}

/// What a reader can see of an enemy, with the four edges of its box last.
fn visible(battle: &Battle, index: usize) -> [(&'static str, u8); 13] {
    let (battler, enemy) = (&battle.battlers[PARTY + index], &battle.enemies[index]);
    [
        ("x", battler.position.x),
        ("y", battler.position.y),
        ("target", enemy.requested_target),
        ("timer", enemy.timer),
        ("arrived", enemy.arrived),
        ("collisions", enemy.collisions),
        ("direction", enemy.direction),
        ("moving", enemy.moving.into()),
        ("facing", battler.facing),
        ("left edge", battler.bounds.left),
        ("top edge", battler.bounds.top),
        ("right edge", battler.bounds.right),
        ("bottom edge", battler.bounds.bottom),
    ]
}
