//! Puzzles' texts and map files.

use std::path::PathBuf;

use bytemuck::Pod;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use thawbeam::puzzle::{self, Map};
use thawbeam::{Heights, formats};
use thawbeam_core::formats::{Sample, heights_as_walls};
use thawbeam_core::hint::Setting;
use thawbeam_core::with_heights;

use crate::arrays::{Plane, corners, fill};
use crate::batch::Masked;
use crate::errors::{as_keyword, detached, messages};
use crate::places::{Place, place};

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
    digits: bool,
    nodata: Option<f64>,
    cost: Vec<(char, f64)>,
}

impl Settings {
    fn reader(&self) -> thawbeam::Result<formats::Reader> {
        let reader = formats::Reader::new().spelling(|setting| match setting.name {
            "turn_at" => as_keyword(&Setting::named("marks")),
            _ => as_keyword(setting),
        });
        let mut reader = reader.invert(self.invert).digits(self.digits);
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
        for &(symbol, price) in &self.cost {
            reader = reader.cost(symbol, price);
        }
        Ok(reader)
    }
}

/// The name of the number type, the shape, and the values with their mask.
type Unpacked<'py> = (String, (usize, usize), Masked<'py>);

/// The blocked cells, the marked cells, those without data, and the symbols' prices.
type Layers<'py> = (Plane, Option<Plane>, Option<Plane>, Option<Unpacked<'py>>);

/// The layers, the place and the warnings.
#[pyfunction]
pub fn read_walls(
    py: Python<'_>,
    path: PathBuf,
    settings: Settings,
) -> PyResult<(Layers<'_>, Place, Vec<String>)> {
    let map = detached(py, || settings.reader()?.read_file(path))?;
    let costs = detached(py, || map.costs())?;
    let costs = costs.map(|costs| unpack(py, &costs)).transpose()?;
    let mut warnings = messages(&map.warnings);
    warnings.extend(messages(heights_as_walls(&map).as_slice()));
    let [marked, nodata] = [map.turn_at, map.nodata].map(|layer| layer.map(Plane));
    let layers = (Plane(map.blocked), marked, nodata, costs);
    Ok((layers, place(map.georeference), warnings))
}

/// The heights, the place and the warnings.
#[pyfunction]
pub fn read_heights(
    py: Python<'_>,
    path: PathBuf,
    settings: Settings,
) -> PyResult<(Unpacked<'_>, Place, Vec<String>)> {
    let map = detached(py, || settings.reader()?.read_heights_file(path))?;
    let unpacked = with_heights!(&map.heights, heights => unpack(py, heights))?;
    Ok((unpacked, place(map.georeference), messages(&map.warnings)))
}

fn unpack<'py, T: Sample>(py: Python<'py>, heights: &Heights<'_, T>) -> PyResult<Unpacked<'py>> {
    let shape = (heights.rows(), heights.cols());
    let (values, nodata) = (heights.as_slice(), heights.nodata_value());
    let mask = match heights.masked() {
        Some(_) => fill(py, shape, |cell| u8::from(heights.get(cell).is_none()))?,
        // Without a mask a value alone tells, which lets the loop run in vectors.
        None => mapped(py, values, |value| {
            u8::from(value.to_f64().is_nan() | (Some(value) == nodata))
        })?,
    };
    let values = mapped(py, values, |value| value)?;
    Ok((T::TYPE.to_string(), shape, (values, mask)))
}

/// The bytes of what `convert` makes of each value.
fn mapped<'py, T: Copy + Sync, U: Pod>(
    py: Python<'py>,
    values: &[T],
    convert: impl Fn(T) -> U + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, values.len() * size_of::<U>(), |bytes| {
        py.detach(|| {
            for (slot, &value) in bytes.chunks_exact_mut(size_of::<U>()).zip(values) {
                slot.copy_from_slice(bytemuck::bytes_of(&convert(value)));
            }
        });
        Ok(())
    })
}
