//! The claims of the trajectory article, computed on the model and on our assembly.
#![cfg(not(target_arch = "wasm32"))]

use framestep::games::alttp::Point;
use framestep::games::alttp::aimer::{Aimer, SOURCE};
use framestep::games::alttp::costs::Basis;
use framestep::games::alttp::project_speed::{Aim, Mode, Ratio, Routine};
use framestep::games::alttp::shot::{Shot, Vector};
use framestep::games::alttp::trajectory::{Trajectory, TrajectoryAnswer, TrajectoryQuery};
use framestep::scene::{Calls, Code, Engine, Figure};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ENGINES: [Code; 2] = [Code::Model, Code::Assembly(None)];
const SOURCE_POINT: Point = Point::new(1000, 1000);

fn query(offset: (i16, i16), speed: u16, bare: bool) -> TrajectoryQuery {
    TrajectoryQuery {
        source: SOURCE_POINT,
        target: SOURCE_POINT.offset(offset),
        speed,
        routine: Routine::Game,
        bare,
        compare: false,
        calls: None,
    }
}

fn try_ask(code: &Code, query: &TrajectoryQuery) -> framestep::Result<TrajectoryAnswer> {
    Trajectory::new(code)?.answer(query, &mut Calls::default())
}

fn ask(code: &Code, query: &TrajectoryQuery) -> TrajectoryAnswer {
    try_ask(code, query).unwrap()
}

fn edited(from: &str, to: &str) -> Code {
    assert!(SOURCE.contains(from));
    Code::Assembly(Some(SOURCE.replacen(from, to, 1)))
}

#[test]
fn a_diagonal_is_41_percent_too_fast_and_arrives_early() {
    for code in &ENGINES {
        let answer = ask(code, &query((-100, 100), 32, false));
        assert_eq!(answer.engine, code.engine());
        assert_eq!(answer.outcome.velocity, Vector::new(-32, 32));
        assert_eq!(
            format!("{:.1}", answer.outcome.accuracy.speed_error),
            "41.4"
        );
        assert_eq!(
            (answer.flight.nearest_frame, answer.flight.exact.len() - 1),
            (50, 71)
        );
    }
}

#[test]
fn four_of_360_angles_are_right() {
    for code in &ENGINES {
        let mut figure = Trajectory::new(code).unwrap();
        for (speed, right_lengths) in [(16, 28), (32, 20), (48, 12)] {
            let mut errors: Vec<_> = (0..360)
                .map(|degrees| {
                    let (y, x) = f64::from(degrees).to_radians().sin_cos();
                    let offset = ((100.0 * x).round() as i16, (100.0 * y).round() as i16);
                    let answer = figure.answer(&query(offset, speed, false), &mut Calls::default());
                    (degrees, answer.unwrap().outcome.accuracy)
                })
                .collect();
            errors.retain(|(_, accuracy)| accuracy.speed_error == 0.0);
            assert_eq!(errors.len(), right_lengths);
            errors.retain(|(_, accuracy)| accuracy.angle_error == 0.0);
            assert_eq!(
                errors.iter().map(|it| it.0).collect::<Vec<_>>(),
                [0, 90, 180, 270]
            );
        }
    }
}

#[test]
fn the_bare_loop_totals_230_then_204() {
    for code in &ENGINES {
        let mut aimer = Aimer::new(code).unwrap();
        let totals = [1, 2].map(|speed| {
            let ratio = Ratio {
                bigger: 250,
                smaller: 230,
                speed,
            };
            aimer
                .divide(ratio, Routine::Game, &mut Calls::default())
                .unwrap()
                .value
                .total
        });
        assert_eq!(totals, [230, 204]);
        let rounds = ask(code, &query((250, 230), 32, true)).rounds;
        assert_eq!(
            [0, 1].map(|i| (rounds[i].total, rounds[i].overflow)),
            [(230, false), (204, true)]
        );
    }
}

#[test]
fn the_whole_routine_folds_and_never_overflows() {
    for code in &ENGINES {
        let answer = ask(code, &query((250, 230), 32, false));
        assert_eq!((answer.folded, answer.seen), (true, Vector::new(6, 26)));
        assert_eq!(answer.outcome.velocity, Vector::new(7, 32));
    }
    for (dx, dy) in (0..256).flat_map(|x| (0..256).map(move |y| (x, y))) {
        let ratio = Aim::at_location(SOURCE_POINT, SOURCE_POINT.offset((dx, dy)), 48).ratio();
        assert!(ratio.unwrap().rounds().all(|round| !round.overflow));
    }
}

#[test]
fn the_three_cycle_counts_are_measured_on_the_core() {
    let mut aimer = Aimer::new(&Code::Assembly(None)).unwrap();
    let mut cycles = |routine, smaller, speed| {
        let run = aimer.divide(
            Ratio {
                bigger: 100,
                smaller,
                speed,
            },
            routine,
            &mut Calls::default(),
        );
        run.unwrap().measured.unwrap().cycles
    };
    for (routine, expected) in [(Routine::Game, [22, 29]), (Routine::Tightened, [14, 20])] {
        let round =
            [0, 100].map(|smaller| cycles(routine, smaller, 9) - cycles(routine, smaller, 8));
        assert_eq!(round, expected);
    }
    assert_eq!(
        [1, 32, 255].map(|speed| cycles(Routine::Hardware, 37, speed)),
        [51; 3]
    );
}

#[test]
fn the_hardware_is_ahead_from_speed_2() {
    for code in &ENGINES {
        for offset in [(100, 0), (100, 100)] {
            let chart = ask(
                code,
                &TrajectoryQuery {
                    calls: Some(16),
                    ..query(offset, 32, true)
                },
            )
            .chart
            .unwrap();
            assert_eq!(chart.break_even, Some(2));
            assert_eq!(chart.curves[2].master_clocks, 16 * 382);
            assert_eq!(format!("{:.2}", chart.curves[2].frame_share), "1.71");
        }
    }
}

#[test]
fn the_worst_angles_below_the_overflow_line() {
    let mut aimer = Aimer::new(&Code::Model).unwrap();
    for (speed, expected) in [
        (256, "49.6% 0.22"),
        (32, "100.0% 1.78"),
        (16, "100.0% 3.56"),
    ] {
        let (mut relative, mut degrees) = (0.0_f64, 0.0_f64);
        for (x, y) in (1..256).flat_map(|x| (0..=x.min(256 - x)).map(move |y| (x, y))) {
            let target = SOURCE_POINT.offset((x, y));
            let shot = Shot {
                source: SOURCE_POINT,
                target,
                speed,
                routine: Routine::Game,
                bare: true,
            };
            let accuracy =
                shot.accuracy(shot.fire(&mut aimer, &mut Calls::default()).unwrap().value);
            relative = relative.max(accuracy.relative_angle_error);
            degrees = degrees.max(accuracy.angle_error);
        }
        assert_eq!(format!("{relative:.1}% {degrees:.2}"), expected);
    }
}

/// (speed, CRC-32 of the raw table, CRC-32 of the sorted one), from the original loop.
const TABLES: [(u8, u32, u32); 7] = [
    (1, 0xF7EB_66AB, 0x4B3B_F83D),
    (16, 0xB5BA_4261, 0x8A1F_E082),
    (32, 0x3D1B_3DAC, 0xB777_2F1E),
    (48, 0x4F27_55D8, 0xE772_5EDB),
    (127, 0xF44B_7324, 0xEF70_5D8A),
    (255, 0x92A9_0574, 0x8A3B_2385),
    (0, 0xB08F_7CE6, 0x056D_418D),
];

fn check_tables(code: &Code) {
    let mut aimer = Aimer::new(code).unwrap();
    let pairs = || (0..=u16::MAX).map(u16::to_be_bytes);
    for (speed, raw_crc, sorted_crc) in TABLES {
        let raw: Vec<u8> = pairs()
            .map(|[bigger, smaller]| {
                let run = aimer.divide(
                    Ratio {
                        bigger,
                        smaller,
                        speed,
                    },
                    Routine::Game,
                    &mut Calls::default(),
                );
                run.unwrap().value.result
            })
            .collect();
        let sorted: Vec<u8> = pairs()
            .map(|[y, x]| raw[usize::from(u16::from_be_bytes([x.max(y), x.min(y)]))])
            .collect();
        assert_eq!(
            [crc32fast::hash(&raw), crc32fast::hash(&sorted)],
            [raw_crc, sorted_crc],
            "speed {speed}"
        );
    }
}

#[test]
fn table_checksums_hold_on_the_model() {
    check_tables(&Code::Model);
}

#[test]
fn table_checksums_hold_on_the_assembly() {
    check_tables(&Code::Assembly(None));
}

#[test]
fn speed_256_is_for_the_bare_loops_and_reads_0_as_256() {
    for code in &ENGINES {
        assert_eq!(
            ask(code, &query((90, 90), 256, true)).outcome.velocity,
            Vector::new(256, 256)
        );
        assert_eq!(
            ask(code, &query((255, 253), 256, true)).outcome.velocity,
            Vector::new(256, 1)
        );
        let hardware = TrajectoryQuery {
            routine: Routine::Hardware,
            ..query((9, 9), 256, true)
        };
        for refused in [
            hardware,
            query((9, 9), 256, false),
            query((256, 9), 32, true),
        ] {
            assert_eq!(try_ask(code, &refused).unwrap_err().code, "bad-setup");
        }
    }
}

#[test]
fn edited_code_shows_its_own_result_and_cycles() {
    let asked = query((100, 50), 32, false);
    let original = ask(&Code::Assembly(Some(SOURCE.replace('\n', "\r\n"))), &asked)
        .cost
        .unwrap();
    assert_eq!(
        (original.cycles, original.basis),
        (165 + 22 * 32 + 7 * 16, Basis::Original)
    );
    let answer = ask(&edited("INC !result", "NOP"), &asked);
    assert_eq!(answer.outcome.velocity, Vector::new(32, 0));
    assert_eq!(answer.cost.unwrap().basis, Basis::Edited);
    assert_eq!(
        ask(
            &edited("INC !result", "NOP"),
            &TrajectoryQuery {
                routine: Routine::Exact,
                ..asked
            }
        )
        .engine,
        Engine::Model
    );
}

#[test]
fn the_whole_routine_runs_without_its_loop_labels() {
    let code = edited("GameLoopDone:", "");
    assert_eq!(
        ask(&code, &query((100, 50), 32, false)).outcome.velocity,
        Vector::new(32, 16)
    );
    assert!(
        try_ask(&code, &query((100, 50), 32, true))
            .unwrap_err()
            .message
            .contains("GameLoopDone")
    );
}

#[test]
fn an_endless_edit_stops_at_its_line() {
    let error = try_ask(
        &edited("    DEY\n", "    LDY #1\n"),
        &query((100, 50), 32, false),
    )
    .unwrap_err();
    assert!(error.line.is_some(), "{error}");
}

thread_local! {
    static ASSEMBLY: Aimer = Aimer::new(&Code::Assembly(None)).unwrap();
}

fn routines() -> impl Strategy<Value = Routine> {
    prop::sample::select(&Routine::ALL[..3])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_whole_routine_equals_its_model(
        routine in routines(),
        mode in prop::sample::select(&Mode::ALL[..]),
        (x, y, height) in any::<(u16, u16, u8)>(),
        offset in prop_oneof![(-2_i16..3, -2_i16..3), (-300_i16..300, -300_i16..300), any::<(i16, i16)>()],
        speed in prop_oneof![1 => Just(0), 9 => any::<u8>()],
    ) {
        let source = Point::new(x, y);
        let aim = Aim { mode, source, height, target: source.offset(offset), speed };
        let run = ASSEMBLY.with(|aimer| aimer.clone().aim(aim, routine, &mut Calls::default()))?;
        prop_assert_eq!(run.value, aim.velocity(routine));
    }

    #[test]
    fn each_bare_routine_equals_its_model_in_result_and_time(routine in routines(), (bigger, smaller, speed) in any::<(u8, u8, u8)>()) {
        let ratio = Ratio { bigger, smaller, speed };
        let run = ASSEMBLY.with(|aimer| aimer.clone().divide(ratio, routine, &mut Calls::default()))?;
        let model = Aimer::new(&Code::Model)?.divide(ratio, routine, &mut Calls::default())?;
        prop_assert_eq!((run.value, run.measured), (model.value, ratio.timing(routine)));
    }
}
