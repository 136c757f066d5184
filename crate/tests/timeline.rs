//! However a frame is reached, it is the frame that playing from the start gives.
#![cfg(not(target_arch = "wasm32"))]

use framestep::scene::{Calls, Code, MAX_FRAMES, Pad, Scene, Timeline};
use framestep::{Error, Result};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Hashes all that happens to it, and fails on the frame after its knob is set to 255.
#[derive(Clone, Debug, Default, PartialEq)]
struct Hasher {
    hash: u64,
    knob: u8,
}

impl Scene for Hasher {
    type Setup = ();
    type Edit = u8;
    type View = ();
    type Mark = Self;

    fn new((): &(), _: &Code) -> Result<Self> {
        Ok(Self::default())
    }

    fn step(&mut self, pad: Pad, _: &mut Calls) -> Result<()> {
        let input = u64::from(pad.0) << 8 | u64::from(self.knob);
        self.hash = self
            .hash
            .wrapping_mul(0x0100_0000_01B3)
            .wrapping_add(input + 1);
        match self.knob {
            255 => Err(Error::new("test", "failed")),
            _ => Ok(()),
        }
    }

    fn edit(&mut self, knob: &u8) -> Result<()> {
        self.knob = *knob;
        Ok(())
    }

    fn replaces(_: &u8, _: &u8) -> bool {
        true
    }

    fn view(&self) {}

    fn mark(&self) -> Self {
        self.clone()
    }
}

fn empty() -> Timeline<Hasher> {
    Timeline::new(Hasher::default(), Vec::new(), Vec::new()).unwrap()
}

fn played_from_the_start(timeline: &Timeline<Hasher>, until: u32) -> Hasher {
    let mut scene = Hasher::default();
    for frame in 0..=until {
        if frame > 0 {
            let pad = timeline.pads().get(frame as usize - 1).copied();
            scene
                .step(pad.unwrap_or_default(), &mut Calls::default())
                .unwrap();
        }
        for (_, knob) in timeline.edits().iter().filter(|(at, _)| *at == frame) {
            scene.edit(knob).unwrap();
        }
    }
    scene
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_route_reaches_the_same_frame(
        actions in prop::collection::vec((0..4u8, 0..14u32, 0..3u32, 0..255u8), 1..40),
    ) {
        let mut timeline = empty();
        for (kind, half_spacings, offset, byte) in actions {
            let frame = (half_spacings * 30 + offset).saturating_sub(1);
            match kind {
                0 => timeline.seek(frame).unwrap(),
                1 => timeline.record(Pad(byte)).unwrap(),
                2 => timeline.edit(byte).unwrap(),
                _ => {
                    let marks = timeline.marks(frame, frame + 2);
                    prop_assert_eq!(&marks[2], &played_from_the_start(&timeline, frame + 2));
                }
            }
            prop_assert_eq!(timeline.scene(), &played_from_the_start(&timeline, timeline.frame()));
        }
    }
}

#[test]
fn an_hour_long_timeline_seeks_correctly_and_then_ends() {
    let mut timeline = empty();
    for frame in [MAX_FRAMES, 100_001, 38_400, 7] {
        timeline.seek(frame).unwrap();
        assert_eq!(timeline.scene(), &played_from_the_start(&timeline, frame));
    }
    assert_eq!(
        timeline.seek(MAX_FRAMES + 1).unwrap_err().code,
        "too-many-frames"
    );
    assert_eq!(timeline.frame(), 7);
}

#[test]
fn a_failing_frame_leaves_the_one_before_it() {
    let mut timeline = Timeline::new(Hasher::default(), Vec::new(), vec![(70, 255)]).unwrap();
    assert_eq!(timeline.seek(100).unwrap_err().code, "test");
    assert_eq!(timeline.frame(), 70);
    assert_eq!(timeline.scene(), &played_from_the_start(&timeline, 70));
    assert_eq!(timeline.marks(69, 80).len(), 2);
}

#[test]
fn a_drag_is_one_edit() {
    let mut timeline = empty();
    (1..50).for_each(|knob| timeline.edit(knob).unwrap());
    assert_eq!(timeline.edits(), [(0, 49)]);
}
