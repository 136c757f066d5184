//! Any set-up, with any edits and buttons, plays or gives an error.
//! The input is JSON: `[scene, engine, set-up, edits, pads]`.
#![no_main]

use framestep::exhibits::walk::Walk;
use framestep::games::alttp::{chase::Chase, duel::Duel};
use framestep::games::{chrono::BattleScene, faxanadu::SpriteScene};
use framestep::scene::{Code, Pad, Scene, Timeline};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value};

type Case = (String, u8, Value, Value, Vec<u8>);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(case) = serde_json::from_slice::<Case>(bytes) {
        match case.0.as_str() {
            "battle" => play::<BattleScene>(case),
            "duel" => play::<Duel>(case),
            "chase" => play::<Chase>(case),
            "walk" => play::<Walk>(case),
            _ => play::<SpriteScene>(case),
        };
    }
});

fn play<S>((_, engine, setup, edits, pads): Case) -> Option<()>
where
    S: Scene<Setup: DeserializeOwned, Edit: DeserializeOwned>,
{
    let code = if engine == 1 {
        Code::Assembly(None)
    } else {
        Code::Model
    };
    let start = S::new(&from_value(setup).ok()?, &code).ok()?;
    let pads = pads.into_iter().flat_map(|pad| [Pad(pad); 9]).collect();
    let mut timeline = Timeline::new(start, pads, from_value(edits).ok()?).ok()?;
    for frame in (0..120).step_by(7) {
        timeline.seek(frame).ok()?;
        timeline.scene().view();
        timeline.scene().mark();
    }
    Some(())
}
