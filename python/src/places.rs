//! Points and lengths in a map's own coordinates.

use pyo3::prelude::*;
use thawbeam::Georeference;
use thawbeam_core::world::{is_ros, restore};

use crate::errors::detached;

/// The transform, the name of the coordinate system, and whether it is a ROS map's.
pub type Place = Option<((f64, f64, f64, f64, f64, f64), Option<String>, bool)>;

pub fn place(georeference: Option<Georeference>) -> Place {
    georeference.map(|place| (place.transform().into(), place.crs(), is_ros(&place)))
}

#[pyfunction]
pub fn cell_at(
    py: Python<'_>,
    transform: [f64; 6],
    is_ros: bool,
    shape: (usize, usize),
    point: [f64; 2],
) -> PyResult<(usize, usize)> {
    detached(py, || restore(transform, is_ros)?.cell_at(point, shape)).map(Into::into)
}

#[pyfunction]
pub fn in_cells(py: Python<'_>, transform: [f64; 6], length: f64) -> PyResult<f64> {
    detached(py, || Georeference::new(transform)?.in_cells(length))
}
