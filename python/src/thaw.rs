//! Melting lakes.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use thawbeam::{Grid, Thaw, ThawQuery};

use crate::arrays::{Ends, Plane, corners, grid};
use crate::batch::{Masked, look_up_all};
use crate::ends::End;
use crate::errors::detached;

/// The day and the corners.
type Found<'py> = Option<(u64, Bound<'py, PyBytes>)>;

fn to_python(py: Python<'_>, found: Option<Thaw>) -> PyResult<Found<'_>> {
    found
        .map(|thaw| Ok((thaw.day, corners(py, &thaw.path)?)))
        .transpose()
}

pub fn thaw_around(
    ice: &Grid,
    land: Option<&Grid>,
    [start, goal]: Ends,
) -> thawbeam::Result<Option<Thaw>> {
    ThawQuery::new(ice).land(land).thaw(start, goal)
}

#[pyfunction]
pub fn meeting_day(
    py: Python<'_>,
    ice: &Plane,
    land: Option<&Plane>,
    ends: [End; 2],
) -> PyResult<Option<u64>> {
    let [from, to] = ends;
    detached(py, || ThawQuery::new(&ice.0).land(grid(land)).day(from, to))
}

#[pyfunction]
pub fn thaw<'py>(
    py: Python<'py>,
    ice: &Plane,
    land: Option<&Plane>,
    ends: Ends,
) -> PyResult<Found<'py>> {
    to_python(py, detached(py, || thaw_around(&ice.0, grid(land), ends))?)
}

#[pyclass(frozen, module = "thawbeam._native")]
pub struct PreparedThaw(thawbeam::PreparedThaw);

#[pymethods]
impl PreparedThaw {
    #[new]
    fn new(py: Python<'_>, ice: &Plane, land: Option<&Plane>) -> PyResult<Self> {
        detached(py, || match land {
            Some(land) => thawbeam::PreparedThaw::with_land(ice.0.clone(), land.0.clone()),
            None => thawbeam::PreparedThaw::new(ice.0.clone()),
        })
        .map(Self)
    }

    fn day(&self, py: Python<'_>, ends: Ends) -> PyResult<Option<u64>> {
        detached(py, || self.0.day(ends[0], ends[1]))
    }

    fn thaw<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Found<'py>> {
        to_python(py, detached(py, || self.0.thaw(ends[0], ends[1]))?)
    }

    fn days<'py>(&self, py: Python<'py>, pairs: PyBuffer<u64>) -> PyResult<Masked<'py>> {
        look_up_all(py, &pairs, |start, goal| self.0.day(start, goal))
    }
}
