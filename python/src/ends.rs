//! Sets of ends, in the forms that `_arguments.end` leaves them in. Pickles hold those forms too.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use thawbeam::{Border, Ends};

use crate::arrays::Plane;
use crate::errors::exception;

/// A cell, a border's name, a plane, an (n, 2) array of `u64`s, or a list of any of these.
#[derive(Clone)]
pub struct End(pub Ends);

impl FromPyObject<'_, '_> for End {
    type Error = PyErr;

    fn extract(end: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(if end.is_instance_of::<PyTuple>() {
            end.extract::<(usize, usize)>()?.into()
        } else if end.is_instance_of::<PyString>() {
            let border = end.extract::<String>()?.parse::<Border>();
            border.map_err(|error| exception(error, ""))?.into()
        } else if let Ok(plane) = end.cast::<Plane>() {
            plane.get().0.clone().into()
        } else if end.is_instance_of::<PyList>() {
            let parts = end.extract::<Vec<Self>>()?.into_iter();
            parts.fold(Ends::default(), Ends::or)
        } else {
            let numbers = end.extract::<PyBuffer<u64>>()?.to_vec(end.py())?;
            let number = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
            let cells = numbers.as_chunks().0.iter();
            cells
                .map(|&[row, col]| (number(row), number(col)))
                .collect()
        }))
    }
}

impl From<End> for Ends {
    fn from(end: End) -> Self {
        end.0
    }
}
