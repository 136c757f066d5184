//! One of a routine's numbers, over one input or two.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Batch, Sweep};
use crate::routine::{CYCLES_SLOT, Routine, RoutineSpec, RoutineValues};
use crate::scene::Code;
use crate::{Error, Result};

/// The most values along a chart, and along each side of a heat map. Longer axes are thinned.
const MOST_VALUES: [u64; 2] = [4096, 256];

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct GridSetup {
    pub spec: RoutineSpec,
    /// For the inputs that stay as they are.
    #[tsify(type = "Record<string, string>")]
    pub values: RoutineValues,
    /// One input or two. The first changes fastest.
    pub over: Vec<String>,
    /// An output, or `cycles`.
    pub output: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GridAxis {
    pub name: String,
    pub values: Vec<f64>,
    /// Each value as the input reads it.
    pub texts: Vec<String>,
    /// How many values the input has, which is more than `values` if the axis is thinned.
    pub total: f64,
    #[serde(skip)]
    input: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GridPlan {
    pub axes: Vec<GridAxis>,
}

pub struct Grid {
    routine: Routine,
    values: RoutineValues,
    axes: Vec<GridAxis>,
    slot: usize,
}

impl Sweep for Grid {
    type Setup = GridSetup;
    type Plan = GridPlan;

    fn new(setup: &GridSetup, code: &Code) -> Result<Self> {
        let most = match &setup.over[..] {
            [_] => MOST_VALUES[0],
            [one, other] if one != other => MOST_VALUES[1],
            _ => {
                return Err(Error::bad_setup(
                    "sweep",
                    "one input, or two different ones",
                ));
            }
        };
        let routine = Routine::new(&setup.spec, code)?;
        Ok(Self {
            axes: setup
                .over
                .iter()
                .map(|name| axis(&routine, name, most))
                .collect::<Result<_>>()?,
            slot: routine.slot(&setup.output)?,
            values: setup.values.clone(),
            routine,
        })
    }

    fn plan(&self) -> GridPlan {
        GridPlan {
            axes: self.axes.clone(),
        }
    }

    fn count(&self) -> u32 {
        self.axes
            .iter()
            .map(|axis| axis.values.len() as u32)
            .product()
    }

    fn run(&self, range: Range<u32>, batch: &mut Batch) -> Result<()> {
        let mut cases = self.routine.cases(&self.values)?;
        for case in range {
            let mut rest = case as usize;
            for GridAxis { input, values, .. } in &self.axes {
                cases.set(*input, values[rest % values.len()]);
                rest /= values.len();
            }
            match cases.run() {
                Ok(()) => batch.succeed(&[cases.get(self.slot)], cases.get(CYCLES_SLOT) as u64),
                Err(error) => batch.fail(case, 1, error),
            }
            if !batch.has_room() {
                break;
            }
        }
        Ok(())
    }
}

fn axis(routine: &Routine, name: &str, most: u64) -> Result<GridAxis> {
    let sweepable = || {
        let inputs = routine.inputs().iter().enumerate();
        inputs.filter_map(|(index, field)| Some((index, field, field.axis()?)))
    };
    let Some((input, field, axis)) = sweepable().find(|(_, field, _)| field.name == name) else {
        let names: Vec<_> = sweepable()
            .map(|(_, field, _)| field.name.as_str())
            .collect();
        let accepted = format!(
            "among the inputs that can be swept ({}), and {name} is not",
            names.join(", ")
        );
        return Err(Error::bad_setup("sweep", &accepted));
    };
    let (total, kept) = (axis.count(), axis.count().min(most));
    let spread = |index: u64| index * (total - 1) / (kept - 1).max(1);
    let values: Vec<_> = (0..kept).map(|index| axis.value(spread(index))).collect();
    Ok(GridAxis {
        name: name.to_owned(),
        texts: values.iter().map(|&value| field.text(&[value])).collect(),
        values,
        total: total as f64,
        input,
    })
}
