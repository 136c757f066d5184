//! Any formulas and declarations run or give an error. Bars separate the attributes.
#![no_main]

use framestep::routine::{Routine, RoutineSpec, RoutineValues};
use framestep::scene::{Calls, Code};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split("\n|\n").map(str::to_owned);
    let spec = RoutineSpec {
        outputs: parts.next(),
        inputs: parts.next(),
        listing: parts.next().unwrap_or_else(|| "RTS".into()),
        cpu: parts.next().unwrap_or_default(),
        names: parts.next().unwrap_or_default(),
        memory: parts.next().unwrap_or_default(),
        calls: parts.next().unwrap_or_default(),
        start: parts.next().unwrap_or_default(),
        stop: parts.next().unwrap_or_default(),
        max_cycles: "2000".into(),
        ..RoutineSpec::default()
    };
    if let Ok(routine) = Routine::new(&spec, &Code::Assembly(None)) {
        let _ = routine.call(&RoutineValues::new(), &mut Calls::default());
        let _ = routine
            .cases(&RoutineValues::new())
            .map(|mut cases| cases.run());
    }
});
