//! Guessing inputs and outputs, by running the code a few times and seeing what it touches.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::place::{Cell, Register};
use super::run::{Audience, Session, Step};
use super::usage::{Effect, RoutinePlace, Touch, Unset, reads_carry, writes_carry};
use super::{Routine, RoutineValues};
use crate::cpu::{Mnemonic, flag};
use crate::machine::{AccessKind, Region};
use crate::random::Random;
use crate::scene::{Calls, Pad};

/// The first trial has zeros, the second and the last `SAMPLES`, and the rest random bytes.
const TRIALS: u32 = 10;
/// Small, so as to stay inside most tables, and unlike each other.
const SAMPLES: [u8; 6] = [12, 9, 5, 3, 7, 2];
const FRAMES_A_TRIAL: usize = 8;
/// Trials stop once they have taken this many cycles in all.
const BUDGET: f64 = 2e6;
const MAX_SUGGESTED: usize = 24;
const MAX_LIKELY: usize = 6;
const MAX_WRITES: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct RoutineSuggestion {
    #[serde(flatten)]
    pub place: RoutinePlace,
    /// A value to start an input at, if one is known to work.
    pub value: String,
    /// False for what is probably scratch space or an accident.
    pub likely: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct RoutineSuggestions {
    pub inputs: Vec<RoutineSuggestion>,
    pub outputs: Vec<RoutineSuggestion>,
}

/// The likely ones as the text of an attribute.
pub(super) fn declarations(suggestions: &[RoutineSuggestion]) -> String {
    let items = suggestions
        .iter()
        .filter(|it| it.likely)
        .map(|it| match it.value.as_str() {
            "" => it.place.declaration(),
            value => format!("{} = {value}", it.place.declaration()),
        });
    items.collect::<Vec<_>>().join("; ")
}

/// A place that the code wrote.
struct Written {
    touch: Touch,
    /// Nothing has read it since.
    fresh: bool,
    /// A call has ended with it fresh.
    left_over: bool,
    first_value: Option<Vec<u8>>,
    varies: bool,
}

#[derive(Default)]
struct Writes(BTreeMap<Cell, Written>);

impl Writes {
    fn follow(&mut self, step: &Step, routine: &Routine) {
        use Mnemonic::*;
        let (mnemonic, effect) = (step.opcode.mnemonic, Effect::of(step.opcode));
        let in_cpu = |cell| Touch {
            cell,
            bytes: 1,
            indexed: false,
            by: Some(step.address),
        };
        let used = Register::ALL
            .into_iter()
            .filter(|&it| effect.reads[it as usize] || effect.moves == Some(it));
        let read = step
            .all(AccessKind::Read)
            .map(|it| Cell::Memory(it.canonical));
        let carry =
            (reads_carry(mnemonic) || writes_carry(step)).then_some(Cell::Flag(flag::CARRY));
        for cell in read.chain(used.map(Cell::Low)).chain(carry) {
            self.0.entry(cell).and_modify(|it| it.fresh = false);
        }
        if matches!(mnemonic, Sec | Clc) {
            self.note(in_cpu(Cell::Flag(flag::CARRY)));
        }
        effect
            .writes
            .into_iter()
            .for_each(|it| self.note(in_cpu(Cell::Low(it))));
        if !matches!(
            mnemonic,
            Pha | Phb | Phd | Phk | Php | Phx | Phy | Pea | Pei | Per | Jsr | Jsl
        ) {
            let written = step.all(AccessKind::Write).map(|it| it.canonical);
            let in_ram = written.filter(|&it| routine.machine.region(it) == Region::Ram);
            Touch::of_step(step, in_ram)
                .into_iter()
                .for_each(|it| self.note(it));
        }
    }

    fn note(&mut self, touch: Touch) {
        if self.0.len() < MAX_WRITES || self.0.contains_key(&touch.cell) {
            let new = Written {
                touch,
                fresh: true,
                left_over: false,
                first_value: None,
                varies: false,
            };
            let written = self.0.entry(touch.cell).or_insert(new);
            (written.fresh, written.touch.bytes) = (true, written.touch.bytes.max(touch.bytes));
        }
    }

    fn end_call(&mut self, session: &Session) {
        let registers = session.machine.registers();
        for Written {
            touch,
            fresh,
            left_over,
            first_value,
            varies,
        } in self.0.values_mut()
        {
            if let Cell::Low(register) = touch.cell {
                touch.bytes = register.width(&registers);
            }
            let value: Vec<u8> = touch
                .cell
                .run(touch.bytes)
                .map(|it| it.get(&session.machine, &registers))
                .collect();
            *varies |= first_value.get_or_insert_with(|| value.clone()) != &value;
            *left_over |= std::mem::take(fresh);
        }
    }

    /// The best evidence that any place has: results are left unread, and depend on the inputs.
    fn likely(&self, over_time: bool) -> Vec<Touch> {
        let score = |it: &Written| match (over_time, it.touch.cell) {
            (true, Cell::Memory(_)) => 1 + u8::from(it.varies),
            (true, _) => 0,
            (false, _) => 2 * u8::from(it.varies) + u8::from(it.left_over),
        };
        let best = self.0.values().map(score).max();
        self.0
            .values()
            .filter(|it| Some(score(it)) == best)
            .map(|it| it.touch)
            .collect()
    }
}

impl Routine {
    /// Places that are not declared yet. A routine that fails still suggests what it reached.
    pub fn suggest(&self) -> RoutineSuggestions {
        let (mut reads, mut writes, mut sampled) =
            (Vec::<Touch>::new(), Writes::default(), Vec::new());
        let (mut random, mut spent) = (Random::new(1), 0.0);
        for trial in 0..TRIALS {
            let Ok(mut session) = self.session(&RoutineValues::new()) else {
                break;
            };
            let is_sampled = trial == 1 || trial == TRIALS - 1;
            let mut samples = SAMPLES.into_iter().cycle();
            let mut values = Vec::new();
            for touch in reads.iter().filter(|it| is_likely_input(it, &reads)) {
                let sample = |index| match is_sampled {
                    true if index == 1 && touch.bytes == 2 => 0,
                    true => samples.next().unwrap_or(0),
                    false => random.byte() >> random.below(6),
                };
                let bytes: Vec<u8> = (0..touch.bytes).map(sample).collect();
                for (cell, &byte) in touch.cell.run(touch.bytes).zip(&bytes) {
                    cell.set(&mut session.machine, &mut session.registers, byte);
                }
                values.push((touch.cell, bytes));
            }
            let (unset, finished) = self.trial(&mut session, &mut writes, &mut random);
            // With other values, an index reaches other bytes of the same array.
            reads.extend(
                unset
                    .touches
                    .into_iter()
                    .filter(|it| trial == 0 || !it.indexed),
            );
            reads = Touch::merge(reads);
            if is_sampled && finished {
                sampled = values;
            }
            spent += session.machine.elapsed().cycles as f64;
            if spent > BUDGET && trial > 0 {
                break;
            }
        }
        let likely_reads: Vec<Touch> = reads
            .iter()
            .filter(|it| is_likely_input(it, &reads))
            .copied()
            .collect();
        let is_declared =
            |touch: &Touch| self.outputs.iter().any(|it| it.cells.contains(&touch.cell));
        let mut written = Touch::merge(writes.0.values().map(|it| it.touch).collect());
        written.retain(|it| !is_declared(it));
        RoutineSuggestions {
            inputs: self.ranked(&reads, &likely_reads, &sampled),
            outputs: self.ranked(&written, &writes.likely(self.over_time), &[]),
        }
    }

    fn trial(
        &self,
        session: &mut Session,
        writes: &mut Writes,
        random: &mut Random,
    ) -> (Unset, bool) {
        let mut unset = Unset::new(self);
        let frames = if self.over_time { FRAMES_A_TRIAL } else { 1 };
        let finished = (0..frames).all(|frame| {
            let mut watcher = |step: &Step| {
                unset.follow(step);
                writes.follow(step, self);
            };
            let audience = &mut Audience {
                calls: &mut Calls::default(),
                watcher: Some(&mut watcher),
            };
            let finished = (frame > 0 || self.begin(session, audience).is_ok())
                && self.advance(session, Pad(random.byte()), audience).is_ok();
            if finished {
                writes.end_call(session);
            }
            finished
        });
        (unset, finished)
    }

    /// The likely ones first.
    fn ranked(
        &self,
        touches: &[Touch],
        likely: &[Touch],
        values: &[(Cell, Vec<u8>)],
    ) -> Vec<RoutineSuggestion> {
        let is_likely = |touch: &Touch| likely.iter().any(|it| touch.covers(it.cell));
        let (first, rest): (Vec<&Touch>, Vec<&Touch>) =
            touches.iter().partition(|it| is_likely(it));
        let likely_count = first.len().min(MAX_LIKELY);
        let ranked = first
            .into_iter()
            .chain(rest)
            .take(MAX_SUGGESTED)
            .enumerate();
        let suggestions = ranked.map(|(rank, touch)| {
            let sample = values
                .iter()
                .find(|it| it.0 == touch.cell && it.1.len() == touch.bytes);
            let numbers = sample
                .iter()
                .flat_map(|it| &it.1)
                .take(if touch.bytes == 2 { 1 } else { touch.bytes });
            RoutineSuggestion {
                place: touch.describe(self.places()),
                value: numbers.map(u8::to_string).collect::<Vec<_>>().join(" "),
                likely: rank < likely_count,
            }
        });
        suggestions.collect()
    }
}

/// A stray carry is seldom meant, and nor is an index that picks among objects in RAM.
fn is_likely_input(touch: &Touch, all: &[Touch]) -> bool {
    match touch.cell {
        Cell::Flag(_) => false,
        Cell::Low(Register::X | Register::Y) => !all.iter().any(|it| it.indexed),
        _ => true,
    }
}
