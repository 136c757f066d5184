//! Running a routine: at full speed, or watched, one instruction at a time.

mod explain;
mod guard;

pub(super) use self::guard::{Step, Watcher};
use super::byte_set::ByteSet;
use super::field::RoutineForm;
use super::syntax::mistake;
use super::{CYCLES_SLOT, Entry, FIRST_FIELD_SLOT, FRAME_SLOT, Routine, RoutineValues};
use crate::Result;
use crate::asm::clean;
use crate::cpu::Registers;
use crate::machine::{Access, Limits, Machine};
use crate::scene::{Call, Calls, Listing, Pad};

/// All that changes as a routine runs.
#[derive(Clone)]
pub(super) struct Session {
    pub machine: Machine,
    /// What every call starts with.
    pub registers: Registers,
    /// The bytes that were supplied, written, or already reported as assumed zero.
    pub known: ByteSet,
    /// Cycles, the frame, then every input's and output's numbers.
    pub slots: Vec<f64>,
    pub pad: Pad,
    accesses: Vec<Access>,
}

/// Who looks on.
pub(super) struct Audience<'a> {
    pub calls: &'a mut Calls,
    /// Without one the code runs at full speed, and only a console's own guards apply.
    pub watcher: Option<Watcher<'a>>,
}

impl Routine {
    /// The machine before any input is written.
    pub(super) fn session(&self, values: &RoutineValues) -> Result<Session> {
        let outputs: usize = self.outputs.iter().map(|it| it.length).sum();
        let mut slots = vec![0.0; FIRST_FIELD_SLOT];
        slots.extend(self.inputs.iter().flat_map(|it| &it.initial));
        slots.resize(slots.len() + outputs, 0.0);
        for (name, text) in values {
            let refuse = |why: String| mistake("values", &format!("{name} = {text}"), &why);
            let input = self.input(name).map_err(refuse)?;
            slots[input.slots()].copy_from_slice(&input.read(&clean(text)).map_err(refuse)?);
        }
        Ok(Session {
            machine: self.machine.clone(),
            registers: self.registers,
            known: self.known.clone(),
            slots,
            pad: Pad::default(),
            accesses: Vec::new(),
        })
    }

    /// Frame 0: writes the inputs, and runs the set-up if there is one.
    pub(super) fn begin(&self, session: &mut Session, audience: &mut Audience) -> Result<()> {
        (session.slots[CYCLES_SLOT], session.slots[FRAME_SLOT]) = (0.0, 0.0);
        session.pad = Pad::default();
        for input in &self.inputs {
            input.store(&session.slots, &mut session.machine, &mut session.registers);
        }
        match &self.setup {
            Some(setup) => self.run(setup, self.setup_limits, session, audience),
            None => {
                session.machine.set_registers(session.registers);
                Ok(())
            }
        }
    }

    /// One frame, which for a routine that does not run over time is its one call.
    pub(super) fn advance(
        &self,
        session: &mut Session,
        pad: Pad,
        audience: &mut Audience,
    ) -> Result<()> {
        session.slots[CYCLES_SLOT] = 0.0;
        session.slots[FRAME_SLOT] += 1.0;
        let pressed = Pad(pad.0 & !session.pad.0);
        session.pad = pad;
        for input in self.inputs.iter().filter(|it| it.each_frame) {
            let bits = |buttons: &[u8], pad: Pad| {
                buttons
                    .iter()
                    .fold(0, |bits, &it| bits << 1 | u64::from(pad.holds(it)))
            };
            let raw = match &input.form {
                RoutineForm::Frame => Some(session.slots[FRAME_SLOT] as u64),
                RoutineForm::Held { buttons } => Some(bits(buttons, pad)),
                RoutineForm::Pressed { buttons } => Some(bits(buttons, pressed)),
                _ => None,
            };
            if let Some(raw) = raw {
                session.slots[input.slot] = input.encoding.decode(raw);
            }
            input.store(&session.slots, &mut session.machine, &mut session.registers);
        }
        self.entries
            .iter()
            .try_for_each(|entry| self.run(entry, self.limits, session, audience))
    }

    pub(super) fn read_outputs(&self, session: &mut Session) {
        let registers = session.machine.registers();
        for output in &self.outputs {
            output.load(&mut session.slots, &session.machine, &registers);
        }
        for output in &self.outputs {
            if let Some(formula) = &output.formula {
                session.slots[output.slot] = formula.evaluate(&session.slots);
            }
        }
    }

    fn run(
        &self,
        entry: &Entry,
        limits: Limits,
        session: &mut Session,
        audience: &mut Audience,
    ) -> Result<()> {
        session.machine.set_registers(session.registers);
        audience.calls.note(|| Call {
            name: entry.name.clone(),
            machine: session.machine.clone(),
            entry: entry.address,
            limits,
            listing: self.listing(),
        });
        let cost = match &mut audience.watcher {
            Some(watcher) => self.watch(entry.address, limits, session, watcher),
            None => session
                .machine
                .call(entry.address, limits)
                .map_err(|error| {
                    self.explain(error, session.machine.last_instruction(), &session.machine)
                }),
        };
        session.slots[CYCLES_SLOT] += cost?.cycles as f64;
        Ok(())
    }

    fn listing(&self) -> Listing {
        if self.program.spans.is_empty() {
            let names = self
                .program
                .symbols
                .iter()
                .map(|it| (it.name.clone(), it.value));
            return Listing::Names(names.collect());
        }
        Listing::Source(self.program.clone())
    }
}
