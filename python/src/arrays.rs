//! Arrays in and out, by the buffer protocol.

use bytemuck::Pod;
use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use thawbeam::{Cell, Field, Grid, Path};
use thawbeam_core::grid::Table;

use crate::errors::{detached, exception};

/// A view of a 2-D buffer of `T`s, with whatever strides it has.
pub fn table<T: Element + Pod + Send + Sync>(buffer: &PyUntypedBuffer) -> PyResult<Table<'_, T>> {
    buffer.as_typed::<T>()?;
    let size = size_of::<T>() as isize;
    let (&[rows, cols], &[down, across], None) =
        (buffer.shape(), buffer.strides(), buffer.suboffsets())
    else {
        return Err(PyValueError::new_err("the array is not 2-D"));
    };
    // NumPy gives any stride to an axis that is never stepped along.
    let [down, across] =
        [(rows, down), (cols, across)].map(|(len, by)| if len > 1 { by } else { size });
    if down % size != 0 || across % size != 0 {
        return Err(PyValueError::new_err("the array is not aligned"));
    }
    let steps = [down / size, across / size];
    let (values, origin) = if rows == 0 || cols == 0 {
        (&[][..], 0)
    } else {
        let spans = [
            steps[0] * (rows as isize - 1),
            steps[1] * (cols as isize - 1),
        ];
        let origin = (spans[0].min(0) + spans[1].min(0)).unsigned_abs();
        let len = spans[0].unsigned_abs() + spans[1].unsigned_abs() + 1;
        // SAFETY: this runs from the array's first value in memory to its last, so it lies in one
        // allocation, which lives while `buffer` does. `as_typed` checked the alignment, and any
        // bits are a `T`. As with NumPy's own functions, callers must not write to it meanwhile.
        let values =
            unsafe { std::slice::from_raw_parts(buffer.buf_ptr().cast::<T>().sub(origin), len) };
        (values, origin)
    };
    Table::strided([rows, cols], values, origin, steps).map_err(|error| exception(error, ""))
}

/// The rows and columns of the corners, as 64-bit integers.
pub fn corners<'py>(py: Python<'py>, path: &Path) -> PyResult<Bound<'py, PyBytes>> {
    let numbers = path.corners().flat_map(|cell| [cell.row, cell.col]);
    PyBytes::new_with(py, path.corners().len() * 16, |bytes| {
        for (slot, number) in bytes.as_chunks_mut().0.iter_mut().zip(numbers) {
            *slot = (number as i64).to_ne_bytes();
        }
        Ok(())
    })
}

/// The bytes of `value(cell)` for each cell, in reading order.
pub fn fill<'py, T: Pod>(
    py: Python<'py>,
    (rows, cols): (usize, usize),
    value: impl Fn(Cell) -> T + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, rows * cols * size_of::<T>(), |bytes| {
        py.detach(|| {
            for (row, line) in bytes
                .chunks_exact_mut((cols * size_of::<T>()).max(1))
                .enumerate()
            {
                for (col, slot) in line.chunks_exact_mut(size_of::<T>()).enumerate() {
                    slot.copy_from_slice(bytemuck::bytes_of(&value(Cell::new(row, col))));
                }
            }
        });
        Ok(())
    })
}

/// The bytes of a field's values, and its rows and columns.
pub type FieldBytes<'py> = (Bound<'py, PyByteArray>, (usize, usize));

pub fn field<'py>(py: Python<'py>, field: &Field) -> PyResult<FieldBytes<'py>> {
    let values: &[u8] = bytemuck::cast_slice(field.as_slice());
    let bytes = PyByteArray::new_with(py, values.len(), |bytes| {
        py.detach(|| bytes.copy_from_slice(values));
        Ok(())
    })?;
    Ok((bytes, (field.rows(), field.cols())))
}

/// A bit for each cell.
#[pyclass(frozen, module = "thawbeam._native")]
pub struct Plane(pub Grid);

#[pymethods]
impl Plane {
    /// Packs a 2-D array of unsigned integers. A cell is true if it has any of `bits`.
    #[new]
    fn new(array: &Bound<'_, PyAny>, bits: u64) -> PyResult<Self> {
        let (py, buffer) = (array.py(), PyUntypedBuffer::get(array)?);
        macro_rules! pack {
            ($word:ty) => {{
                let (table, bits) = (table::<$word>(&buffer)?, bits as $word);
                detached(py, || table.to_grid(move |word| word & bits == 0)).map(Self)
            }};
        }
        match buffer.item_size() {
            1 => pack!(u8),
            2 => pack!(u16),
            4 => pack!(u32),
            _ => pack!(u64),
        }
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.rows(), self.0.cols())
    }

    /// A byte for each cell, in reading order.
    fn unpack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        fill(py, self.shape(), |cell| u8::from(self.0[cell]))
    }
}

/// The grid of an optional layer.
pub fn grid(plane: Option<&Plane>) -> Option<&Grid> {
    plane.map(|plane| &plane.0)
}
