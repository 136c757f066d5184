//! The Legend of Zelda's Link: the laws of the model, and our assembly against it.
#![cfg(not(target_arch = "wasm32"))]

use framestep::games::zelda1::console::SOURCE;
use framestep::games::zelda1::rom::{random_pad, random_room};
use framestep::games::zelda1::room::Bounds;
use framestep::games::zelda1::{Area, Cell, Direction, Link, Player, Pose, Position, Room, sword};
use framestep::random::Random;
use framestep::scene::{Calls, Code, Pad};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CENTRE: Pose = Pose::on_grid_point(Position::new(128, 141), Direction::Up);

fn field() -> Room {
    Room::filled(Area::Overworld, Cell::Open)
}

fn edited(from: &str, to: &str) -> Player {
    assert!(SOURCE.contains(from));
    let mut player = Player::new(&Code::Assembly(Some(SOURCE.replacen(from, to, 1)))).unwrap();
    player.enter(&field(), CENTRE).unwrap();
    player
}

#[test]
fn a_steady_walk_is_8_pixels_in_6_frames() {
    let mut link = Link::new(CENTRE);
    let mut stride = || {
        let before = link.pose.position.x;
        link.step(Pad(Pad::RIGHT), &field());
        link.pose.position.x - before
    };
    let strides: Vec<_> = (0..12).map(|_| stride()).collect();
    assert_eq!(strides, [1, 2, 1, 2, 1, 1, 1, 2, 1, 2, 1, 1]);
}

#[test]
fn the_thrust_reaches_the_neighbouring_grid_lines() {
    assert_eq!(sword::reach(Direction::Up), (-14..=8, -25..=5));
    assert_eq!(sword::reach(Direction::Down), (-12..=10, -2..=28));
    assert_eq!(sword::reach(Direction::Left), (-26..=4, -10..=12));
    assert_eq!(sword::reach(Direction::Right), (-4..=26, -10..=12));
}

#[test]
fn edited_code_runs_and_is_not_explained_as_the_game() {
    let mut player = edited("CMP #4 ", "CMP #1 ");
    let mut step = |pad| {
        player
            .step(Pad(pad), &field(), &mut Calls::default())
            .unwrap()
    };
    assert!(step(Pad::RIGHT).report.is_some());
    assert!(step(Pad::UP).report.is_none());
    assert_eq!(player.link().pose.position, Position::new(131, 141));
}

#[test]
fn edited_code_that_goes_wrong_is_an_error() {
    let step = |mut player: Player| {
        let outcome = player.step(Pad(Pad::LEFT), &field(), &mut Calls::default());
        outcome.map(drop).unwrap_err()
    };
    assert!(
        step(edited("JSR StartSwing", "JMP UpdateLink"))
            .line
            .is_some()
    );
    let no_facing = step(edited("JSR StartSwing", "LDA #3 : STA Facing : RTS"));
    assert!(
        no_facing.message.contains("left 3 in Facing"),
        "{no_facing}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_assembly_equals_the_model(seed: u32, dungeon: bool, any_pad: bool, fraction: u8) {
        let mut random = Random::new(seed);
        let (room, start) = random_room(if dungeon { Area::Dungeon } else { Area::Overworld }, &mut random);
        let mut model = Link::new(Pose { fraction, ..start });
        let mut assembly = Player::new(&Code::Assembly(None))?;
        assembly.enter(&room, model.pose)?;
        let mut pad = Pad::default();
        for frame in 0..300 {
            pad = if any_pad && frame % 5 == 0 { Pad(random.byte()) } else { random_pad(pad, &mut random) };
            model.step(pad, &room);
            let played = assembly.step(pad, &room, &mut Calls::default())?;
            prop_assert!(played.report.is_some(), "frame {frame}");
            if played.left_screen || !Bounds::SCREEN.contains(model.pose.position) {
                break;
            }
            prop_assert_eq!(assembly.link(), model, "frame {}", frame);
        }
    }

    #[test]
    fn link_keeps_to_grid_lines_and_to_one_axis_a_frame(seed: u32) {
        let mut random = Random::new(seed);
        let (room, start) = random_room(Area::Overworld, &mut random);
        let mut link = Link::new(start);
        for _ in 0..300 {
            let before = link.pose.position;
            link.step(Pad(random.byte()), &room);
            let (dx, dy) = before.to(link.pose.position);
            prop_assert!(dx * dy == 0 && (dx + dy).abs() <= 2);
            prop_assert_eq!(link.pose.position.past_line(!link.pose.facing.is_vertical()), 0);
        }
    }
}
