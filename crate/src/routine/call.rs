//! One watched call, and all that it shows.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::field::Field;
use super::run::{Audience, Session, Step};
use super::usage::{RoutinePlace, Touch, Unset};
use super::value::RoutineReading;
use super::{CYCLES_SLOT, Routine, RoutineValues};
use crate::Result;
use crate::scene::{Calls, Pad};

/// Most frames run fewer instructions than this, and so never pay for removing repeats.
const FIRST_TIDY: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoutineOutcome {
    pub inputs: Vec<RoutineReading>,
    pub outputs: Vec<RoutineReading>,
    pub cycles: u32,
    /// What was read before anything set it.
    pub assumed_zero: Vec<RoutinePlace>,
    /// The listing's lines that ran.
    pub lines: Vec<u32>,
}

/// What a reader is told of the calls, beside their results.
#[derive(Clone)]
pub(super) struct Report {
    pub unset: Unset,
    /// The address of each instruction that ran, perhaps more than once.
    ran: Vec<u32>,
}

impl Report {
    /// Watches `run`. Registers start afresh with each frame, but what was assumed stays assumed.
    pub fn watch(
        routine: &Routine,
        earlier: &[Touch],
        calls: &mut Calls,
        run: impl FnOnce(&mut Audience) -> Result<()>,
    ) -> Result<Self> {
        let mut report = Self {
            unset: Unset::new(routine),
            ran: Vec::new(),
        };
        report.unset.touches.extend(earlier);
        let mut tidy_at = FIRST_TIDY;
        let mut watcher = |step: &Step| {
            report.unset.follow(step);
            report.ran.push(step.address);
            if report.ran.len() == tidy_at {
                report.ran.sort_unstable();
                report.ran.dedup();
                tidy_at = 2 * report.ran.len() + FIRST_TIDY;
            }
        };
        run(&mut Audience {
            calls,
            watcher: Some(&mut watcher),
        })?;
        Ok(report)
    }
}

impl Routine {
    /// Calls the routine under every guard. One that runs over time is set up and run for a frame.
    pub fn call(&self, values: &RoutineValues, calls: &mut Calls) -> Result<RoutineOutcome> {
        let mut session = self.session(values)?;
        let mut report = Report::watch(self, &[], calls, |audience| {
            self.begin(&mut session, audience)?;
            self.advance(&mut session, Pad::default(), audience)
        })?;
        self.read_outputs(&mut session);
        report.unset.follow_outputs(self, &session);
        Ok(self.outcome(&session, &report))
    }

    /// The inputs as `values` leave them. Nothing runs.
    pub fn readings(&self, values: &RoutineValues) -> Result<Vec<RoutineReading>> {
        Ok(readings(&self.inputs, &self.session(values)?))
    }

    pub(super) fn outcome(&self, session: &Session, report: &Report) -> RoutineOutcome {
        let assumed = Touch::merge(report.unset.touches.clone());
        let spans = report.ran.iter().filter_map(|&it| self.program.span_at(it));
        let lines: BTreeSet<u32> = spans.filter(|it| it.text == 0).map(|it| it.line).collect();
        RoutineOutcome {
            inputs: readings(&self.inputs, session),
            outputs: readings(&self.outputs, session),
            cycles: session.slots[CYCLES_SLOT] as u32,
            assumed_zero: assumed
                .iter()
                .map(|it| it.describe(self.places()))
                .collect(),
            lines: lines.into_iter().collect(),
        }
    }
}

fn readings(fields: &[Field], session: &Session) -> Vec<RoutineReading> {
    fields.iter().map(|it| it.reading(&session.slots)).collect()
}
