//! Melting lakes.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use thawbeam::ThawQuery;

use crate::arrays::{FieldBytes, Plane, corners, field};
use crate::batch::{Masked, look_up_all};
use crate::ends::End;
use crate::errors::detached;

/// A lake and the rules by which it melts.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Lake {
    pub ice: Py<Plane>,
    pub land: Option<Py<Plane>>,
    pub diagonals: bool,
}

impl Lake {
    pub fn query(&self) -> ThawQuery<'_> {
        let land = self.land.as_ref().map(|land| &land.get().0);
        let query = ThawQuery::new(&self.ice.get().0);
        query.land(land).diagonals(self.diagonals)
    }
}

/// The day and the corners.
type Found<'py> = Option<(u64, Bound<'py, PyBytes>)>;

fn swim<'py>(py: Python<'py>, query: ThawQuery, [from, to]: [End; 2]) -> PyResult<Found<'py>> {
    detached(py, || query.thaw(from, to))?
        .map(|thaw| Ok((thaw.day, corners(py, &thaw.path)?)))
        .transpose()
}

#[pyfunction]
pub fn meeting_day(py: Python<'_>, lake: Lake, ends: [End; 2]) -> PyResult<Option<u64>> {
    let [from, to] = ends;
    detached(py, || lake.query().day(from, to))
}

#[pyfunction]
pub fn thaw(py: Python<'_>, lake: Lake, ends: [End; 2]) -> PyResult<Found<'_>> {
    swim(py, lake.query(), ends)
}

#[pyfunction]
pub fn thaw_days(py: Python<'_>, lake: Lake, start: End) -> PyResult<FieldBytes<'_>> {
    field(py, &detached(py, || lake.query().days(start))?)
}

#[pyfunction]
pub fn melt_days(py: Python<'_>, lake: Lake) -> PyResult<FieldBytes<'_>> {
    field(py, &detached(py, || lake.query().melt_days())?)
}

#[pyclass(frozen, module = "thawbeam._native")]
pub struct PreparedThaw(thawbeam::PreparedThaw);

#[pymethods]
impl PreparedThaw {
    #[new]
    fn new(py: Python<'_>, lake: Lake) -> PyResult<Self> {
        detached(py, || lake.query().prepare()).map(Self)
    }

    fn day(&self, py: Python<'_>, ends: [End; 2]) -> PyResult<Option<u64>> {
        let [from, to] = ends;
        detached(py, || self.0.day(from, to))
    }

    fn thaw<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Found<'py>> {
        swim(py, self.0.query(), ends)
    }

    fn days<'py>(&self, py: Python<'py>, pairs: PyBuffer<u64>) -> PyResult<Masked<'py>> {
        look_up_all(py, &pairs, |start, goal| self.0.day(start, goal))
    }

    fn thaw_days<'py>(&self, py: Python<'py>, start: End) -> PyResult<FieldBytes<'py>> {
        field(py, &detached(py, || self.0.days(start))?)
    }
}
