//! Calling a routine many times, for sweeps and comparisons.

use super::run::{Audience, Session, Step};
use super::{Routine, RoutineValues};
use crate::Result;
use crate::scene::{Calls, Pad};

/// Every case starts from the same memory, and a case that succeeds allocates nothing.
///
/// On a console a case runs at the core's full speed. On flat RAM the guards need every access, so
/// it is watched.
pub struct Cases<'a> {
    routine: &'a Routine,
    session: Session,
    watched: bool,
    /// What the last case added to the session's known bytes.
    touched: Vec<u32>,
}

impl Routine {
    /// Inputs that are not `set` afterwards keep `values`.
    pub fn cases(&self, values: &RoutineValues) -> Result<Cases<'_>> {
        let session = self.session(values)?;
        let mut cases = Cases {
            routine: self,
            session,
            watched: true,
            touched: Vec::new(),
        };
        // A console's bus cannot see these mistakes, which nearly always spoil every case alike.
        let needs_watching = cases.run().is_err_and(|it| {
            matches!(
                it.code,
                "width-mismatch" | "no-spare-memory" | "missing-code"
            )
        });
        cases.watched = needs_watching || self.is_flat();
        Ok(cases)
    }
}

impl Cases<'_> {
    /// Gives the input at this index of `Routine::inputs` a value from its axis.
    pub fn set(&mut self, input: usize, value: f64) {
        self.session.slots[self.routine.inputs[input].slot] = value;
    }

    /// All the numbers of the input at this index, which for an array are several.
    pub fn input_mut(&mut self, input: usize) -> &mut [f64] {
        &mut self.session.slots[self.routine.inputs[input].slots()]
    }

    /// Runs one case. After an error the outputs mean nothing.
    pub fn run(&mut self) -> Result<()> {
        let Self {
            routine,
            session,
            touched,
            ..
        } = self;
        session.machine.restore(&routine.machine);
        touched
            .drain(..)
            .for_each(|address| session.known.remove(address));
        let mut watcher = |step: &Step| {
            if step.first_touches != 0 {
                touched.extend(step.first().map(|it| it.canonical));
            }
        };
        let watcher = self.watched.then_some(&mut watcher as _);
        let audience = &mut Audience {
            calls: &mut Calls::default(),
            watcher,
        };
        routine.begin(session, audience)?;
        routine.advance(session, Pad::default(), audience)?;
        routine.read_outputs(session);
        Ok(())
    }

    /// The number at a `Routine::slot`. A formula with no value is NaN.
    pub fn get(&self, slot: usize) -> f64 {
        self.session.slots[slot]
    }

    /// The numbers of the output at this index of `Routine::outputs`.
    pub fn output(&self, output: usize) -> &[f64] {
        &self.session.slots[self.routine.outputs[output].slots()]
    }

    /// Every number of the last case, for `Field::reading`.
    pub fn slots(&self) -> &[f64] {
        &self.session.slots
    }
}
