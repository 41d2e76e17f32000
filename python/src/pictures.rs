//! Pictures of results. Each asks its question again, so a result needs to keep only its map.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use thawbeam::draw::{Format, Scene};
use thawbeam::{Cell, Objective, RouteQuery, ThawQuery};

use crate::arrays::{Plane, grid};
use crate::ends::End;
use crate::errors::detached;
use crate::files::read_puzzle;
use crate::flood::{self, Relief};
use crate::route::{Options, Router};

/// The format's name, and the day to draw.
#[derive(FromPyObject)]
pub struct Style(#[pyo3(from_py_with = format)] Format, Option<u64>);

fn format(name: &Bound<'_, PyAny>) -> PyResult<Format> {
    let name: String = name.extract()?;
    Format::of(format!("picture.{name}"))
        .ok_or_else(|| PyValueError::new_err(format!("{name:?} is not a picture format")))
}

impl Style {
    fn draw(
        self,
        py: Python<'_>,
        scene: impl FnOnce() -> thawbeam::Result<Scene> + Send,
    ) -> PyResult<Vec<u8>> {
        detached(py, || scene()?.picture(self.0, self.1))
    }
}

#[pyfunction]
pub fn draw_puzzle(py: Python<'_>, text: &[u8], puzzle: &str, style: Style) -> PyResult<Vec<u8>> {
    style.draw(py, || {
        let map = read_puzzle(text, Some(puzzle))?;
        Scene::puzzle(&map, map.solve()?.as_ref())
    })
}

#[pyfunction]
pub fn draw_plan(
    py: Python<'_>,
    router: &Router,
    start: End,
    goal: End,
    options: Options,
    style: Style,
) -> PyResult<Vec<u8>> {
    style.draw(py, || {
        let found = router.0.plan(&start.0, &goal.0, &options.0)?;
        Scene::plan(&router.0, start, goal, &options.0, found.as_ref())
    })
}

/// Only pickles of the first release call this.
#[pyfunction]
pub fn draw_route(
    py: Python<'_>,
    walls: &Plane,
    turn_at: Option<&Plane>,
    ends: [End; 2],
    options: (bool, Option<u64>, [Option<String>; 2]),
    style: Style,
) -> PyResult<Vec<u8>> {
    let ([start, goal], (by_length, turn_cost, headings)) = (ends, options);
    let [first, last] = headings.map(|name| name?.parse().ok());
    let objective = turn_cost
        .map(Objective::TurnCost)
        .or(by_length.then_some(Objective::Length));
    let query = RouteQuery::new()
        .minimize(objective)
        .start_heading(first)
        .end_heading(last);
    let router = Router::new(py, walls, turn_at, None)?;
    draw_plan(py, &router, start, goal, Options(query), style)
}

#[pyfunction]
#[pyo3(signature = (ice, land, ends, style, *, diagonals = false))]
pub fn draw_thaw(
    py: Python<'_>,
    ice: &Plane,
    land: Option<&Plane>,
    ends: [End; 2],
    style: Style,
    diagonals: bool,
) -> PyResult<Vec<u8>> {
    style.draw(py, || {
        let query = ThawQuery::new(&ice.0).land(grid(land)).diagonals(diagonals);
        let [End(from), End(to)] = &ends;
        Scene::thaw(&query, from, to, query.thaw(from, to)?.as_ref())
    })
}

#[pyfunction]
#[pyo3(signature = (relief, ends, style, *, diagonals = false, highest = false))]
pub fn draw_flood(
    py: Python<'_>,
    relief: Relief<'_>,
    ends: [End; 2],
    style: Style,
    diagonals: bool,
    highest: bool,
) -> PyResult<Vec<u8>> {
    let options = flood::Options { diagonals, highest };
    let scene = relief.query(options, |query| query.scene(py, ends))?;
    style.draw(py, || Ok(scene))
}

/// A flood of which only the last step is known.
#[pyfunction]
#[pyo3(signature = (dry, corners, pass_cell, level, style, *, diagonals = false, highest = false))]
#[expect(clippy::too_many_arguments, reason = "pickles hold these arguments")]
pub fn draw_flooded(
    py: Python<'_>,
    dry: &Plane,
    corners: Vec<[usize; 2]>,
    pass_cell: (usize, usize),
    level: &str,
    style: Style,
    diagonals: bool,
    highest: bool,
) -> PyResult<Vec<u8>> {
    let corners: Vec<_> = corners
        .into_iter()
        .map(|[row, col]| Cell::new(row, col))
        .collect();
    style.draw(py, || {
        thawbeam_draw::flooded(
            &dry.0,
            &corners,
            pass_cell.into(),
            level,
            diagonals,
            highest,
        )
    })
}
