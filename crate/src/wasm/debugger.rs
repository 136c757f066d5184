//! The debugger.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use super::scene::CallList;
use crate::machine::debug;
use crate::scene::{Call, Listing};
use crate::{Error, Result};

#[wasm_bindgen]
pub struct Debugger(debug::Debugger);

#[wasm_bindgen]
impl CallList {
    /// Opens the call at `index`.
    pub fn debug(&self, index: usize) -> Result<Debugger> {
        let call = self.0.as_slice().get(index);
        let Call {
            machine,
            entry,
            limits,
            listing,
            ..
        } = call.ok_or_else(|| Error::new("bad-argument", "There is no such call."))?;
        let (program, names) = match listing {
            Listing::Source(program) => (Some(program.clone()), &[][..]),
            Listing::Names(names) => (None, &names[..]),
        };
        debug::Debugger::new(machine, *entry, *limits, program, names).map(Debugger)
    }

    /// The index of the call most worth opening: one that fails, or else the longest.
    pub fn busiest(&self) -> usize {
        let cycles = |call: &Call| {
            let cost = call.machine.clone().call(call.entry, call.limits);
            cost.map_or(u64::MAX, |cost| cost.cycles)
        };
        let calls = self.0.as_slice().iter().enumerate();
        calls
            .rev()
            .max_by_key(|(_, call)| cycles(call))
            .map_or(0, |(index, _)| index)
    }
}

#[wasm_bindgen]
impl Debugger {
    pub fn position(&self) -> usize {
        self.0.position()
    }

    pub fn source(&self) -> Option<String> {
        self.0.source().map(str::to_owned)
    }

    pub fn canonical(&self, address: u32) -> u32 {
        self.0.machine().canonical(address)
    }

    #[wasm_bindgen(unchecked_return_type = "DebugView")]
    pub fn view(&self, watched: &[u32]) -> JsValue {
        to_js(&self.0.view(watched))
    }

    #[wasm_bindgen(unchecked_return_type = "DebugRow[]")]
    pub fn rows(&self, first: usize, count: usize) -> JsValue {
        to_js(&self.0.rows(first, count))
    }

    pub fn seek(&mut self, position: usize) {
        self.0.seek(position);
    }

    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "DebugAdvance")] how: JsValue,
        #[wasm_bindgen(unchecked_param_type = "DebugBreakpoints")] breakpoints: JsValue,
    ) -> Result<()> {
        self.0
            .advance(from_js(how, "how")?, &from_js(breakpoints, "breakpoints")?);
        Ok(())
    }

    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&mut self, address: u32) {
        self.0.run_to(address);
    }
}
