//! Puzzles' texts and map files.

use std::path::PathBuf;

use bytemuck::Pod;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use thawbeam::formats::{self, AnyHeights};
use thawbeam::puzzle::{self, Map};
use thawbeam::{Height, Heights};
use thawbeam_core::hint::Setting;

use crate::arrays::{Plane, corners, fill};
use crate::batch::Masked;
use crate::errors::{as_keyword, detached, messages};

pub fn read_puzzle(text: &[u8], puzzle: Option<&str>) -> thawbeam::Result<Map> {
    let puzzle = puzzle.map(str::parse).transpose()?;
    puzzle::Reader::new().puzzle(puzzle).read(text)
}

/// The answer, the corners, and a character for each mirror's tilt.
type Solved<'py> = Option<(u64, Bound<'py, PyBytes>, String)>;

/// The puzzle's name, the warnings and the solution.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    text: &[u8],
    puzzle: Option<&str>,
) -> PyResult<(&'static str, Vec<String>, Solved<'py>)> {
    let map = detached(py, || read_puzzle(text, puzzle))?;
    let solved = match detached(py, || map.solve())? {
        Some(solution) => {
            let tilts = solution.mirrors().map(|mirror| mirror.tilt.symbol());
            Some((
                solution.answer,
                corners(py, &solution.path)?,
                tilts.collect(),
            ))
        }
        None => None,
    };
    Ok((map.puzzle().name(), messages(map.warnings()), solved))
}

/// How to read a file, as `load` takes it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    walls: Option<String>,
    marks: Option<String>,
    threshold: Option<u8>,
    invert: bool,
    labels: Option<String>,
    nodata: Option<f64>,
}

impl Settings {
    fn reader(&self) -> thawbeam::Result<formats::Reader> {
        let reader = formats::Reader::new().spelling(|setting| match setting.name {
            "turn_at" => as_keyword(&Setting::named("marks")),
            _ => as_keyword(setting),
        });
        let mut reader = reader.invert(self.invert);
        if let Some(walls) = &self.walls {
            reader = reader.walls(walls);
        }
        if let Some(marks) = &self.marks {
            reader = reader.turn_at(marks);
        }
        if let Some(threshold) = self.threshold {
            reader = reader.threshold(threshold);
        }
        if let Some(labels) = &self.labels {
            reader = reader.labels(labels.parse()?);
        }
        if let Some(nodata) = self.nodata {
            reader = reader.nodata(nodata);
        }
        Ok(reader)
    }
}

/// The blocked cells, the marked cells and the warnings.
#[pyfunction]
pub fn read_walls(
    py: Python<'_>,
    path: PathBuf,
    settings: Settings,
) -> PyResult<(Plane, Option<Plane>, Vec<String>)> {
    let map = detached(py, || settings.reader()?.read_file(path))?;
    Ok((
        Plane(map.blocked),
        map.turn_at.map(Plane),
        messages(&map.warnings),
    ))
}

/// The name of the number type, the shape, and the values with their mask.
type Unpacked<'py> = (&'static str, (usize, usize), Masked<'py>);

/// The heights and the warnings.
#[pyfunction]
pub fn read_heights(
    py: Python<'_>,
    path: PathBuf,
    settings: Settings,
) -> PyResult<(Unpacked<'_>, Vec<String>)> {
    let map = detached(py, || settings.reader()?.read_heights_file(path))?;
    let unpacked = match &map.heights {
        AnyHeights::U8(heights) => unpack(py, "uint8", heights),
        AnyHeights::U16(heights) => unpack(py, "uint16", heights),
        AnyHeights::I16(heights) => unpack(py, "int16", heights),
        AnyHeights::I32(heights) => unpack(py, "int32", heights),
        AnyHeights::I64(heights) => unpack(py, "int64", heights),
        AnyHeights::U64(heights) => unpack(py, "uint64", heights),
        AnyHeights::F32(heights) => unpack(py, "float32", heights),
        AnyHeights::F64(heights) => unpack(py, "float64", heights),
        _ => Err(PyValueError::new_err("these heights have no NumPy type")),
    };
    Ok((unpacked?, messages(&map.warnings)))
}

fn unpack<'py, T: Height + Pod>(
    py: Python<'py>,
    dtype: &'static str,
    heights: &Heights<'_, T>,
) -> PyResult<Unpacked<'py>> {
    let shape = (heights.rows(), heights.cols());
    let values = fill(py, shape, |cell| heights.get(cell).unwrap_or(T::zeroed()))?;
    let mask = fill(py, shape, |cell| u8::from(heights.get(cell).is_none()))?;
    Ok((dtype, shape, (values, mask)))
}
