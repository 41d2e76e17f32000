//! Points and lengths in a map's own coordinates.

use pyo3::prelude::*;
use thawbeam::Georeference;

use crate::errors::detached;

/// The transform, and the name of the coordinate system.
pub type Place = Option<((f64, f64, f64, f64, f64, f64), Option<String>)>;

pub fn place(georeference: Option<Georeference>) -> Place {
    georeference.map(|place| (place.transform().into(), place.crs()))
}

#[pyfunction]
pub fn cell_at(
    py: Python<'_>,
    transform: [f64; 6],
    shape: (usize, usize),
    point: [f64; 2],
) -> PyResult<(usize, usize)> {
    detached(py, || Georeference::new(transform)?.cell_at(point, shape)).map(Into::into)
}

#[pyfunction]
pub fn in_cells(py: Python<'_>, transform: [f64; 6], length: f64) -> PyResult<f64> {
    detached(py, || Georeference::new(transform)?.in_cells(length))
}
