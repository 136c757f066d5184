//! Seeded battles, for holding two engines against each other.

use crate::games::chrono::model::BattlePoint;
use crate::games::chrono::{BattleEdit, BattleEnemySetup, BattleOrder, BattleSetup, BattleTarget};
use crate::random::Random;

/// A battle whose enemies use `moves`, with orders and moving targets in its first `frames`.
pub fn random_battle(random: &mut Random, moves: &[u8], frames: u32) -> BattleSetup {
    let walled = random.below(4) > 0;
    let place = |random: &mut Random| match walled {
        true => (between(random, 28, 227), between(random, 56, 196)),
        false => (random.byte(), random.byte()),
    };
    let party: Vec<_> = (0..=random.below(3)).map(|_| place(random)).collect();
    let members = party.len() as u8;
    let order = |random: &mut Random| BattleEnemySetup {
        r#move: moves
            .get(random.below(moves.len() as u32) as usize)
            .copied(),
        target: Some(match between(random, 0, members) {
            slot if slot < members => BattleTarget::Slot(slot),
            _ => BattleTarget::NEAREST,
        }),
        ..BattleEnemySetup::default()
    };
    let enemy = |random: &mut Random| {
        let (x, y) = place(random);
        BattleEnemySetup {
            x: Some(x),
            y: Some(y),
            half_width: Some(between(random, 2, 16)),
            height: Some(between(random, 4, 32)),
            speed: Some([1, 2, 2, 4, 4, 4, 4, 3][random.below(8) as usize]),
            delay: Some(between(random, 1, 2)),
            interval: (random.below(4) == 0).then(|| between(random, 1, 8)),
            solid: Some(random.below(8) > 0),
            ..order(random)
        }
    };
    let enemies: Vec<_> = (0..=random.below(8)).map(|_| enemy(random)).collect();
    let last_enemy = enemies.len() as u8 - 1;
    let mut setup = BattleSetup::new(&party, enemies);

    for frame in (1..=frames).step_by(12) {
        let (x, y) = place(random);
        let edit = match random.below(8) {
            0..3 => BattleEdit::Place {
                slot: between(random, 0, members - 1),
                x,
                y,
            },
            3..6 => BattleEdit::SetEnemy {
                enemy: between(random, 0, last_enemy),
                settings: order(random),
            },
            _ => BattleEdit::Pause {
                paused: random.below(4) == 0,
            },
        };
        setup.orders.push(BattleOrder { frame, edit });
    }
    for member in &mut setup.party[1..] {
        member.knocked_out = random.below(4) == 0;
    }
    let cell =
        |random: &mut Random| BattlePoint::new(between(random, 0, 15), between(random, 0, 15));
    BattleSetup {
        cells: (!walled).then(|| vec![".".repeat(16); 16]),
        walls: (0..random.below(6)).map(|_| cell(random)).collect(),
        obstacles: (0..random.below(16)).map(|_| cell(random)).collect(),
        lag_every: Some([0, 5][random.below(2) as usize]),
        flat_boxes: random.below(4) == 0,
        ..setup
    }
}

fn between(random: &mut Random, least: u8, most: u8) -> u8 {
    least + random.below(u32::from(most - least) + 1) as u8
}
