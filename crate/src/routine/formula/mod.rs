//! Formulas over inputs, outputs and cycles, in real numbers.
//!
//! A formula is compiled to steps for a small stack, so evaluating one allocates nothing and cannot
//! loop or recurse.

mod operations;
mod parse;
mod scope;

use self::operations::Function;
pub(super) use self::scope::Scope;

/// The most values that wait on the stack. The parser refuses a formula that needs more.
const STACK: usize = 32;

#[derive(Clone, Copy, Debug)]
enum Step {
    Number(f64),
    Slot(usize),
    /// Replaces an index with that element of an array.
    Element {
        slot: usize,
        length: usize,
    },
    /// Replaces this many values with one.
    Apply(usize, Function),
}

#[derive(Clone, Debug)]
pub(super) struct Formula(Vec<Step>);

impl Formula {
    /// NaN if it has no value, as after a division by zero or an index past an array's end.
    pub fn evaluate(&self, slots: &[f64]) -> f64 {
        let (mut stack, mut height) = ([0.0; STACK], 0);
        for &step in &self.0 {
            let value = match step {
                Step::Number(number) => number,
                Step::Slot(slot) => slots[slot],
                Step::Element { slot, length } => {
                    height -= 1;
                    let index = stack[height];
                    let exists = (0.0..length as f64).contains(&index);
                    if exists {
                        slots[slot + index as usize]
                    } else {
                        f64::NAN
                    }
                }
                Step::Apply(count, function) => {
                    height -= count;
                    function(&stack[height..height + count])
                }
            };
            stack[height] = if value.is_finite() { value } else { f64::NAN };
            height += 1;
        }
        // Adding zero turns -0 into 0.
        stack[0] + 0.0
    }

    pub fn uses(&self, wanted: usize) -> bool {
        let is_wanted = |step: &Step| matches!(*step, Step::Slot(slot) | Step::Element { slot, .. } if slot == wanted);
        self.0.iter().any(is_wanted)
    }
}
