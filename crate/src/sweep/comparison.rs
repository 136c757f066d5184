//! Two routines, or two outputs of one, over all their inputs.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Batch, Sweep};
use crate::random::Random;
use crate::routine::{Axis, CYCLES_SLOT, Cases, Field, Routine, RoutineSpec, RoutineValues};
use crate::scene::Code;
use crate::{Error, Result};

/// Up to this many combinations, every one runs.
pub const MAX_EXHAUSTIVE: u32 = 1 << 24;
/// How many seeded combinations run past that.
pub const SAMPLE_SIZE: u32 = 1 << 20;
/// Formulas work in floating point, so two equal ones can differ by this much.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct ComparisonSetup {
    pub spec: RoutineSpec,
    pub against: ComparedAgainst,
}

/// One of the two is given.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct ComparedAgainst {
    /// Another routine with the same inputs. Outputs of the same name are compared.
    #[tsify(optional)]
    pub spec: Option<RoutineSpec>,
    /// Two outputs of the routine itself.
    #[tsify(optional)]
    pub outputs: Option<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ComparisonPlan {
    pub combinations: f64,
    pub sampled: bool,
    pub outputs: Vec<String>,
}

/// How a batch's cases differed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[tsify(rename = "SweepDifference")]
pub struct Difference {
    pub count: u32,
    pub first: Option<DifferingCase>,
    /// The total of each side, over the cases that ran.
    pub cycles: (f64, f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct DifferingCase {
    pub case: u32,
    #[tsify(type = "Record<string, string>")]
    pub inputs: RoutineValues,
    pub output: String,
    pub values: (String, String),
}

/// One number of one input, and where each side keeps it.
struct Dimension {
    inputs: (usize, usize),
    element: usize,
    axis: Axis,
}

pub struct Comparison {
    first: Routine,
    second: Option<Routine>,
    dimensions: Vec<Dimension>,
    /// Indices of outputs, on each side.
    pairs: Vec<(usize, usize)>,
}

impl Sweep for Comparison {
    type Setup = ComparisonSetup;
    type Plan = ComparisonPlan;

    fn new(setup: &ComparisonSetup, code: &Code) -> Result<Self> {
        let first = Routine::new(&setup.spec, code)?;
        let second = setup
            .against
            .spec
            .as_ref()
            .map(|spec| Routine::new(spec, code))
            .transpose()?;
        let other = second.as_ref().unwrap_or(&first);
        let pairs = match (&second, &setup.against.outputs) {
            (None, Some((one, another))) => vec![(output(&first, one)?, output(&first, another)?)],
            (Some(_), None) => shared_outputs(&first, other)?,
            _ => {
                return Err(Error::bad_setup(
                    "compare",
                    "another routine, or two outputs",
                ));
            }
        };
        let dimensions = dimensions(&first, other)?;
        Ok(Self {
            first,
            second,
            dimensions,
            pairs,
        })
    }

    fn plan(&self) -> ComparisonPlan {
        ComparisonPlan {
            combinations: self.combinations(),
            sampled: self.is_sampled(),
            outputs: self
                .pairs
                .iter()
                .map(|pair| self.first.outputs()[pair.0].name.clone())
                .collect(),
        }
    }

    fn count(&self) -> u32 {
        if self.is_sampled() {
            SAMPLE_SIZE
        } else {
            self.combinations() as u32
        }
    }

    fn run(&self, range: Range<u32>, batch: &mut Batch) -> Result<()> {
        let defaults = RoutineValues::new();
        let mut first = self.first.cases(&defaults)?;
        let mut second = self
            .second
            .as_ref()
            .map(|it| it.cases(&defaults))
            .transpose()?;
        let mut difference = Difference::default();
        let sampled = self.is_sampled();
        for case in range {
            self.choose(case, sampled, &mut first, &mut second);
            match first
                .run()
                .and_then(|()| second.as_mut().map_or(Ok(()), Cases::run))
            {
                Ok(()) => {
                    let other = second.as_ref().unwrap_or(&first);
                    let cycles = (first.get(CYCLES_SLOT), other.get(CYCLES_SLOT));
                    difference.cycles.0 += cycles.0;
                    difference.cycles.1 += cycles.1;
                    self.compare(case, &first, other, &mut difference);
                    batch.succeed(&[], (cycles.0 + cycles.1) as u64);
                }
                Err(error) => batch.fail(case, 0, error),
            }
            if !batch.has_room() {
                break;
            }
        }
        batch.difference = Some(difference);
        Ok(())
    }
}

impl Comparison {
    fn combinations(&self) -> f64 {
        self.dimensions
            .iter()
            .map(|it| it.axis.count() as f64)
            .product()
    }

    fn is_sampled(&self) -> bool {
        self.combinations() > f64::from(MAX_EXHAUSTIVE)
    }

    /// The last input changes fastest, so that the first difference is the least in reading order.
    fn choose(&self, case: u32, sampled: bool, first: &mut Cases, second: &mut Option<Cases>) {
        let (mut rest, mut random) = (u64::from(case), Random::new(case));
        for Dimension {
            inputs,
            element,
            axis,
        } in self.dimensions.iter().rev()
        {
            let index = if sampled { random.next_u64() } else { rest };
            let value = axis.value(index % axis.count());
            rest /= axis.count();
            first.input_mut(inputs.0)[*element] = value;
            if let Some(second) = second {
                second.input_mut(inputs.1)[*element] = value;
            }
        }
    }

    fn compare(&self, case: u32, first: &Cases, second: &Cases, difference: &mut Difference) {
        let agree = |one: &[f64], other: &[f64]| {
            let close = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= TOLERANCE;
            one.len() == other.len() && one.iter().zip(other).all(close)
        };
        let differs = |pair: &&(usize, usize)| !agree(first.output(pair.0), second.output(pair.1));
        let Some(&(one, other)) = self.pairs.iter().find(differs) else {
            return;
        };
        difference.count += 1;
        difference.first.get_or_insert_with(|| {
            let text = |field: &Field, cases: &Cases| field.reading(cases.slots()).text;
            let swept = self
                .first
                .inputs()
                .iter()
                .filter(|it| it.element_axis().is_some());
            let output = &self.first.outputs()[one];
            let other = &self.second.as_ref().unwrap_or(&self.first).outputs()[other];
            DifferingCase {
                case,
                inputs: swept.map(|it| (it.name.clone(), text(it, first))).collect(),
                output: output.name.clone(),
                values: (text(output, first), text(other, second)),
            }
        });
    }
}

fn position(fields: &[Field], name: &str) -> Option<usize> {
    fields.iter().position(|field| field.name == name)
}

fn output(routine: &Routine, name: &str) -> Result<usize> {
    position(routine.outputs(), name)
        .ok_or_else(|| Error::bad_setup("compare", &format!("two outputs, and {name} is not one")))
}

fn shared_outputs(first: &Routine, second: &Routine) -> Result<Vec<(usize, usize)>> {
    let outputs = first.outputs().iter().enumerate();
    let pairs: Vec<_> = outputs
        .filter_map(|(index, it)| Some((index, position(second.outputs(), &it.name)?)))
        .collect();
    if pairs.is_empty() {
        return Err(Error::bad_setup(
            "compare",
            "a routine that has an output of the same name",
        ));
    }
    Ok(pairs)
}

fn dimensions(first: &Routine, second: &Routine) -> Result<Vec<Dimension>> {
    let unmatched = |name: &str| {
        Error::bad_setup(
            "compare",
            &format!("a routine with the same inputs, but they differ in {name}"),
        )
    };
    let extra = |field: &&Field| {
        field.element_axis().is_some() && position(first.inputs(), &field.name).is_none()
    };
    if let Some(field) = second.inputs().iter().find(extra) {
        return Err(unmatched(&field.name));
    }
    let mut dimensions = Vec::new();
    for (index, field) in first.inputs().iter().enumerate() {
        let Some(axis) = field.element_axis() else {
            continue;
        };
        let twin = position(second.inputs(), &field.name)
            .filter(|&twin| second.inputs()[twin].length == field.length)
            .ok_or_else(|| unmatched(&field.name))?;
        dimensions.extend((0..field.length).map(|element| Dimension {
            inputs: (index, twin),
            element,
            axis: axis.clone(),
        }));
    }
    Ok(dimensions)
}
