//! Height maps, each in its own number type.

use bytemuck::Pod;
use pyo3::IntoPyObjectExt;
use pyo3::buffer::{Element, ElementType, PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use thawbeam::draw::Scene;
use thawbeam::{Flood, Height, Heights};

use crate::arrays::{Ends, Plane, corners, table};
use crate::batch::{Masked, look_up_all};
use crate::errors::{detached, exception};

/// A 2-D array of heights, the value that means no data, and the masked cells.
#[derive(FromPyObject)]
pub struct Relief<'py>(
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, Plane>>,
);

trait Number:
    Height + Element + Pod + for<'py> IntoPyObject<'py> + for<'py> FromPyObjectOwned<'py>
{
}

impl<T> Number for T where
    T: Height + Element + Pod + for<'py> IntoPyObject<'py> + for<'py> FromPyObjectOwned<'py>
{
}

/// Calls `function::<T>(arguments)`, where `T` is the type of the buffer's values.
macro_rules! by_type {
    ($buffer:expr, $function:ident $arguments:tt) => {
        match ElementType::from_format($buffer.format()) {
            ElementType::UnsignedInteger { bytes: 1 } => $function::<u8> $arguments,
            ElementType::UnsignedInteger { bytes: 2 } => $function::<u16> $arguments,
            ElementType::UnsignedInteger { bytes: 4 } => $function::<u32> $arguments,
            ElementType::UnsignedInteger { bytes: 8 } => $function::<u64> $arguments,
            ElementType::SignedInteger { bytes: 1 } => $function::<i8> $arguments,
            ElementType::SignedInteger { bytes: 2 } => $function::<i16> $arguments,
            ElementType::SignedInteger { bytes: 4 } => $function::<i32> $arguments,
            ElementType::SignedInteger { bytes: 8 } => $function::<i64> $arguments,
            ElementType::Float { bytes: 4 } => $function::<f32> $arguments,
            ElementType::Float { bytes: 8 } => $function::<f64> $arguments,
            other => Err(PyTypeError::new_err(format!("heights cannot be {other:?}"))),
        }
    };
}

impl<'py> Relief<'py> {
    fn buffer(&self) -> PyResult<PyUntypedBuffer> {
        PyUntypedBuffer::get(&self.0)
    }

    /// The heights, borrowed from `buffer`, which is this relief's.
    fn heights<'a, T: Number>(&self, buffer: &'a PyUntypedBuffer) -> PyResult<Heights<'a, T>> {
        let Self(_, nodata, mask) = self;
        let mut heights = table::<T>(buffer)?.into_heights();
        if let Some(nodata) = nodata {
            heights = heights.nodata(nodata.extract().map_err(Into::into)?);
        }
        match mask {
            Some(mask) => heights
                .mask(mask.get().0.clone())
                .map_err(|error| exception(error, "")),
            None => Ok(heights),
        }
    }

    pub fn scene(&self, ends: Ends) -> PyResult<Scene> {
        fn typed<T: Number>(
            relief: &Relief<'_>,
            buffer: &PyUntypedBuffer,
            ends: Ends,
        ) -> PyResult<Scene> {
            let heights = relief.heights::<T>(buffer)?;
            detached(relief.0.py(), || {
                let found = thawbeam::flood(&heights, ends[0], ends[1])?;
                Scene::flood(
                    &thawbeam::FloodQuery::new(&heights),
                    ends[0],
                    ends[1],
                    found.as_ref(),
                )
            })
        }
        let buffer = self.buffer()?;
        by_type!(buffer, typed(self, &buffer, ends))
    }
}

type Level<'py> = Bound<'py, PyAny>;
/// The level, the pass and the corners.
type Found<'py> = Option<(Level<'py>, (usize, usize), Bound<'py, PyBytes>)>;

fn to_python<T: Number>(py: Python<'_>, found: Option<Flood<T>>) -> PyResult<Found<'_>> {
    found
        .map(|flood| {
            Ok((
                flood.level.into_bound_py_any(py)?,
                flood.pass.into(),
                corners(py, &flood.path)?,
            ))
        })
        .transpose()
}

#[pyfunction]
pub fn flood_level(relief: Relief<'_>, ends: Ends) -> PyResult<Level<'_>> {
    fn typed<'py, T: Number>(
        relief: &Relief<'py>,
        buffer: &PyUntypedBuffer,
        ends: Ends,
    ) -> PyResult<Level<'py>> {
        let (py, heights) = (relief.0.py(), relief.heights::<T>(buffer)?);
        detached(py, || thawbeam::flood_level(&heights, ends[0], ends[1]))?.into_bound_py_any(py)
    }
    let buffer = relief.buffer()?;
    by_type!(buffer, typed(&relief, &buffer, ends))
}

#[pyfunction]
pub fn flood(relief: Relief<'_>, ends: Ends) -> PyResult<Found<'_>> {
    fn typed<'py, T: Number>(
        relief: &Relief<'py>,
        buffer: &PyUntypedBuffer,
        ends: Ends,
    ) -> PyResult<Found<'py>> {
        let (py, heights) = (relief.0.py(), relief.heights::<T>(buffer)?);
        to_python(
            py,
            detached(py, || thawbeam::flood(&heights, ends[0], ends[1]))?,
        )
    }
    let buffer = relief.buffer()?;
    by_type!(buffer, typed(&relief, &buffer, ends))
}

/// A prepared map, whatever its number type.
trait Prepared: Send + Sync {
    fn level<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Level<'py>>;
    fn flood<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Found<'py>>;
    fn levels<'py>(&self, py: Python<'py>, pairs: &PyBuffer<u64>) -> PyResult<Masked<'py>>;
}

impl<T: Number> Prepared for thawbeam::PreparedFlood<T> {
    fn level<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Level<'py>> {
        detached(py, || self.level(ends[0], ends[1]))?.into_bound_py_any(py)
    }

    fn flood<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Found<'py>> {
        to_python(py, detached(py, || self.flood(ends[0], ends[1]))?)
    }

    fn levels<'py>(&self, py: Python<'py>, pairs: &PyBuffer<u64>) -> PyResult<Masked<'py>> {
        look_up_all(py, pairs, |start, goal| self.level(start, goal))
    }
}

/// Borrows its heights for life, so the package gives it a copy that nothing writes to.
#[pyclass(frozen, module = "thawbeam._native")]
pub struct PreparedFlood {
    prepared: Box<dyn Prepared>,
    /// Dropped after `prepared`, which points into it.
    _buffer: PyUntypedBuffer,
}

#[pymethods]
impl PreparedFlood {
    #[new]
    fn new(relief: Relief<'_>) -> PyResult<Self> {
        fn typed<T: Number>(
            relief: &Relief<'_>,
            buffer: PyUntypedBuffer,
        ) -> PyResult<PreparedFlood> {
            let heights = relief.heights::<T>(&buffer)?;
            // SAFETY: the values stay in place until `buffer` is dropped, which is after the only
            // owner of these heights.
            let heights =
                unsafe { std::mem::transmute::<Heights<'_, T>, Heights<'static, T>>(heights) };
            let prepared = detached(relief.0.py(), || thawbeam::PreparedFlood::new(heights))?;
            Ok(PreparedFlood {
                prepared: Box::new(prepared),
                _buffer: buffer,
            })
        }
        let buffer = relief.buffer()?;
        by_type!(buffer, typed(&relief, buffer))
    }

    fn level<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Level<'py>> {
        self.prepared.level(py, ends)
    }

    fn flood<'py>(&self, py: Python<'py>, ends: Ends) -> PyResult<Found<'py>> {
        self.prepared.flood(py, ends)
    }

    fn levels<'py>(&self, py: Python<'py>, pairs: PyBuffer<u64>) -> PyResult<Masked<'py>> {
        self.prepared.levels(py, &pairs)
    }
}
