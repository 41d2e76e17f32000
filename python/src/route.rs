//! Routes between walls.

use pyo3::IntoPyObjectExt;
use pyo3::buffer::{PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyString};
use thawbeam::{Clearance, Direction, Objective, Plan, RouteQuery};
use thawbeam_core::search::route_ends;

use crate::arrays::{FieldBytes, Plane, corners, field, grid, table};
use crate::batch::answer_all;
use crate::ends::End;
use crate::errors::{detached, exception};

/// The options that were given, as a dict by keyword. Pickles hold that too.
pub struct Options(pub RouteQuery);

impl FromPyObject<'_, '_> for Options {
    type Error = PyErr;

    fn extract(options: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let heading = |name: Bound<'_, PyAny>| {
            let heading = name.extract::<&str>()?.parse::<Direction>();
            heading.map_err(|error| exception(error, ""))
        };
        let mut query = RouteQuery::new();
        for (name, value) in options.cast::<PyDict>()?.iter() {
            query = match name.extract()? {
                "minimize" if value.eq("turns")? => query.minimize(Objective::Turns),
                "minimize" => query.minimize(Objective::Length),
                "turn_cost" if value.is_instance_of::<PyFloat>() => {
                    query.turn_cost(value.extract::<f64>()?)
                }
                "turn_cost" => query.minimize(Objective::TurnCost(value.extract()?)),
                "ignore_turns" => query.ignore_turns(value.extract()?),
                "diagonals" => query.diagonals(value.extract()?),
                "cut_corners" => query.cut_corners(value.extract()?),
                "clearance" if value.is_instance_of::<PyString>() => {
                    query.clearance(Clearance::Max)
                }
                "clearance" => query.clearance(Clearance::Over(value.extract()?)),
                "min_straight" => query.min_straight(value.extract::<usize>()?),
                "max_straight" => query.max_straight(value.extract::<usize>()?),
                "start_heading" => query.start_heading(heading(value)?),
                "end_heading" => query.end_heading(heading(value)?),
                other => return Err(PyTypeError::new_err(format!("{other:?} is no option"))),
            };
        }
        Ok(Self(query))
    }
}

/// Turns, length, cost, clearance and corners.
type Found<'py> = Option<(
    u64,
    u64,
    Bound<'py, PyAny>,
    Option<f64>,
    Bound<'py, PyBytes>,
)>;

fn to_python(py: Python<'_>, found: Option<Plan>) -> PyResult<Found<'_>> {
    let Some(plan) = found else {
        return Ok(None);
    };
    let cost = match plan.whole_cost {
        Some(whole) => whole.into_bound_py_any(py)?,
        None => plan.cost.into_bound_py_any(py)?,
    };
    Ok(Some((
        plan.turns,
        plan.length,
        cost,
        plan.clearance,
        corners(py, &plan.path)?,
    )))
}

#[pyfunction]
pub fn fewest_turns(
    py: Python<'_>,
    walls: &Plane,
    turn_at: Option<&Plane>,
    ends: [(usize, usize); 2],
) -> PyResult<Option<u64>> {
    detached(py, || {
        thawbeam::fewest_turns(&walls.0, ends[0], ends[1], grid(turn_at))
    })
}

#[pyfunction]
pub fn turn_counts<'py>(
    py: Python<'py>,
    walls: &Plane,
    turn_at: Option<&Plane>,
    start: (usize, usize),
) -> PyResult<FieldBytes<'py>> {
    field(
        py,
        &detached(py, || thawbeam::turn_counts(&walls.0, start, grid(turn_at)))?,
    )
}

#[pyclass(frozen, module = "thawbeam._native")]
pub struct Router(pub thawbeam::Router);

#[pymethods]
impl Router {
    /// `costs` is a 2-D array of floats, of four bytes or eight.
    #[new]
    #[pyo3(signature = (walls, turn_at, costs = None))]
    pub fn new(
        py: Python<'_>,
        walls: &Plane,
        turn_at: Option<&Plane>,
        costs: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let router = detached(py, || {
            thawbeam::Router::new(walls.0.clone(), grid(turn_at).cloned())
        })?;
        Ok(Self(match costs.map(PyUntypedBuffer::get).transpose()? {
            None => router,
            Some(buffer) if buffer.item_size() == 4 => {
                let costs = table::<f32>(&buffer)?.into_heights();
                detached(py, || router.with_costs(&costs))?
            }
            Some(buffer) => {
                let costs = table::<f64>(&buffer)?.into_heights();
                detached(py, || router.with_costs(&costs))?
            }
        }))
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        start: End,
        goal: End,
        options: Options,
    ) -> PyResult<Found<'py>> {
        to_python(py, detached(py, || self.0.plan(start, goal, &options.0))?)
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        pairs: PyBuffer<u64>,
        options: Options,
    ) -> PyResult<Vec<Found<'py>>> {
        // A query of no cells checks the options, whose faults are no one pair's.
        let none = thawbeam::Ends::default;
        detached(py, || self.0.plan(none(), none(), &options.0))?;
        let plans = answer_all(py, &pairs, 1, |start, goal| {
            self.0.plan(start, goal, &options.0)
        })?;
        plans
            .into_iter()
            .map(|found| to_python(py, found))
            .collect()
    }

    /// Writes every cell's value into `values`.
    fn route_costs(
        &self,
        py: Python<'_>,
        start: End,
        options: Options,
        values: PyBuffer<f64>,
    ) -> PyResult<()> {
        let found = detached(py, || self.0.costs_from(start, &options.0))?;
        values.copy_from_slice(py, found.as_slice())
    }

    /// Whether a route may start or stop at some cell of `end`.
    fn can_use(&self, py: Python<'_>, end: End, options: Options) -> PyResult<bool> {
        detached(py, || {
            Ok(!route_ends(&self.0, &options.0, &end.0)?.is_empty())
        })
    }
}
