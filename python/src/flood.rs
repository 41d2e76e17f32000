//! Height maps, each in its own number type.

use std::ffi::c_int;

use bytemuck::Pod;
use pyo3::buffer::{Element, ElementType, PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use pyo3::{IntoPyObjectExt, ffi};
use thawbeam::draw::Scene;
use thawbeam::{FloodQuery, Height, Heights};
use thawbeam_core::search::flood_levels_into;

use crate::arrays::{Plane, corners, table};
use crate::batch::{Masked, look_up_all};
use crate::ends::End;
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

    /// Calls `ask` with the query on these heights.
    pub fn query<R>(
        &self,
        options: Options,
        ask: impl FnOnce(&dyn AnyQuery) -> PyResult<R>,
    ) -> PyResult<R> {
        fn typed<'a, T: Number>(
            relief: &Relief<'_>,
            buffer: &'a PyUntypedBuffer,
            options: Options,
        ) -> PyResult<Box<dyn AnyQuery + 'a>> {
            Ok(Box::new(options.query(relief.heights::<T>(buffer)?)))
        }
        let buffer = self.buffer()?;
        let query = by_type!(buffer, typed(self, &buffer, options))?;
        ask(&*query)
    }
}

#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    pub diagonals: bool,
    pub highest: bool,
}

impl Options {
    fn query<T: Height>(self, heights: Heights<'_, T>) -> FloodQuery<'_, T> {
        let query = FloodQuery::from(heights).diagonals(self.diagonals);
        query.highest(self.highest)
    }
}

type Level<'py> = Bound<'py, PyAny>;
/// The level, the pass and the corners.
type Found<'py> = Option<(Level<'py>, (usize, usize), Bound<'py, PyBytes>)>;
/// The bytes of every cell's level, and the cells that are masked.
type Levels<'py> = (Bound<'py, PyByteArray>, Option<Plane>);

/// A query, whatever its number type.
pub trait AnyQuery {
    fn level<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Level<'py>>;
    fn flood<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Found<'py>>;
    fn levels<'py>(&self, py: Python<'py>, from: End) -> PyResult<Levels<'py>>;
    fn scene(&self, py: Python<'_>, ends: [End; 2]) -> PyResult<Scene>;
    fn prepare(&self, py: Python<'_>) -> PyResult<PreparedFlood>;
}

impl<T: Number> AnyQuery for FloodQuery<'_, T> {
    fn level<'py>(&self, py: Python<'py>, [from, to]: [End; 2]) -> PyResult<Level<'py>> {
        detached(py, || self.level(from.0, to.0))?.into_bound_py_any(py)
    }

    fn flood<'py>(&self, py: Python<'py>, [from, to]: [End; 2]) -> PyResult<Found<'py>> {
        let Some(flood) = detached(py, || self.flood(from.0, to.0))? else {
            return Ok(None);
        };
        let (level, path) = (flood.level.into_bound_py_any(py)?, &flood.path);
        Ok(Some((level, flood.pass.into(), corners(py, path)?)))
    }

    fn levels<'py>(&self, py: Python<'py>, from: End) -> PyResult<Levels<'py>> {
        let (heights, mut mask) = (self.heights(), None);
        let size = heights.rows() * heights.cols() * size_of::<T>();
        let levels = PyByteArray::new_with(py, size, |bytes| {
            // Python aligns its memory for any number, unless there is none.
            let levels = if size == 0 {
                &mut []
            } else {
                bytemuck::cast_slice_mut(bytes)
            };
            mask = detached(py, || flood_levels_into(self, &from.0, levels))?;
            Ok(())
        })?;
        Ok((levels, mask.map(Plane)))
    }

    fn scene(&self, py: Python<'_>, ends: [End; 2]) -> PyResult<Scene> {
        let [End(from), End(to)] = &ends;
        detached(py, || {
            Scene::flood(self, from, to, self.flood(from, to)?.as_ref())
        })
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<PreparedFlood> {
        let prepared = detached(py, || self.clone().prepare())?;
        Ok(PreparedFlood(Box::new(prepared)))
    }
}

#[pyfunction]
pub fn flood_level(relief: Relief<'_>, options: Options, ends: [End; 2]) -> PyResult<Level<'_>> {
    relief.query(options, |query| query.level(relief.0.py(), ends))
}

#[pyfunction]
pub fn flood(relief: Relief<'_>, options: Options, ends: [End; 2]) -> PyResult<Found<'_>> {
    relief.query(options, |query| query.flood(relief.0.py(), ends))
}

#[pyfunction]
pub fn flood_levels(relief: Relief<'_>, options: Options, start: End) -> PyResult<Levels<'_>> {
    relief.query(options, |query| query.levels(relief.0.py(), start))
}

/// A prepared map, whatever its number type.
trait AnyPrepared: Send + Sync {
    fn query(&self) -> Box<dyn AnyQuery + '_>;
    fn level<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Level<'py>>;
    fn levels<'py>(&self, py: Python<'py>, pairs: &PyBuffer<u64>) -> PyResult<Masked<'py>>;
    fn heights(&self) -> &[u8];
}

impl<T: Number> AnyPrepared for thawbeam::PreparedFlood<T> {
    fn query(&self) -> Box<dyn AnyQuery + '_> {
        Box::new(self.query())
    }

    fn level<'py>(&self, py: Python<'py>, [from, to]: [End; 2]) -> PyResult<Level<'py>> {
        detached(py, || self.level(from.0, to.0))?.into_bound_py_any(py)
    }

    fn levels<'py>(&self, py: Python<'py>, pairs: &PyBuffer<u64>) -> PyResult<Masked<'py>> {
        look_up_all(py, pairs, |start, goal| self.level(start, goal))
    }

    fn heights(&self) -> &[u8] {
        bytemuck::cast_slice(self.heights().as_slice())
    }
}

/// Owns a copy of its heights, and lends their bytes to Python as a read-only buffer.
#[pyclass(frozen, module = "thawbeam._native")]
pub struct PreparedFlood(Box<dyn AnyPrepared>);

#[pymethods]
impl PreparedFlood {
    #[new]
    fn new(relief: Relief<'_>, options: Options) -> PyResult<Self> {
        relief.query(options, |query| query.prepare(relief.0.py()))
    }

    fn level<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Level<'py>> {
        self.0.level(py, ends)
    }

    fn flood<'py>(&self, py: Python<'py>, ends: [End; 2]) -> PyResult<Found<'py>> {
        self.0.query().flood(py, ends)
    }

    fn levels<'py>(&self, py: Python<'py>, pairs: PyBuffer<u64>) -> PyResult<Masked<'py>> {
        self.0.levels(py, &pairs)
    }

    fn flood_levels<'py>(&self, py: Python<'py>, start: End) -> PyResult<Levels<'py>> {
        self.0.query().levels(py, start)
    }

    unsafe fn __getbuffer__(
        this: Bound<'_, Self>,
        view: *mut ffi::Py_buffer,
        flags: c_int,
    ) -> PyResult<()> {
        const READ_ONLY: c_int = 1;
        let bytes = this.get().0.heights();
        let (start, len) = (bytes.as_ptr().cast_mut().cast(), bytes.len() as isize);
        // SAFETY: Python passes a view to fill. That holds a reference to `this`, which owns the
        // bytes and, being frozen, never moves or changes them.
        match unsafe { ffi::PyBuffer_FillInfo(view, this.as_ptr(), start, len, READ_ONLY, flags) } {
            0 => Ok(()),
            _ => Err(PyErr::fetch(this.py())),
        }
    }
}
