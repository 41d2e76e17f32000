//! Which heights are missing: the last step of every reader of heights.
//!
//! A value that the file or the caller names is matched in the precision in which the cells were
//! written. A caller's value that matches nothing gets a warning, and so does a usual void that
//! nothing marks.

use super::{HeightMap, Reader, Sample};
use crate::engine::Engine;
use crate::error::{Result, Warning};
use crate::grid::{Grid, Heights};
use crate::hint::{Hinted, Setting};

/// What programs write for a missing height, besides the ends of `f32`.
const VOIDS: [f64; 2] = [-9999.0, -32768.0];
/// The highest `f32`, however it is rounded.
const EXTREME: std::ops::RangeInclusive<f64> = 3.39e38..=3.41e38;

/// The values that stand for a missing height.
#[derive(Clone, Copy)]
pub(super) struct NoData {
    /// The file's own and the caller's, or NaN.
    pub values: [f64; 2],
    /// Which of them the reader has itself found, and taken out.
    pub found: [bool; 2],
    /// Gives the nearest value of the file's type, where that is narrower than the heights'.
    round: fn(f64) -> f64,
}

impl NoData {
    pub fn new(own: Option<f64>, reader: &Reader) -> Self {
        Self {
            values: [own, reader.nodata].map(|value| value.unwrap_or(f64::NAN)),
            found: [false; 2],
            round: |value| value,
        }
    }

    /// For a file of 16-bit floats, which are read as `f32`.
    pub fn of_halves(self) -> Self {
        let round = |value| half::f16::from_f64(value).to_f64();
        Self { round, ..self }
    }

    /// The map of `values`, less those that are no-data, true in `mask`, or equal to `marker`, which
    /// stands for the missing heights that the reader knows of.
    pub fn apply<T: Sample>(
        self,
        (rows, cols): (usize, usize),
        mut values: Vec<T>,
        mask: Option<Grid>,
        mut marker: Option<T>,
    ) -> Result<HeightMap> {
        let (engine, mut warnings) = (Engine::current()?, Vec::new());
        let mut marked = Vec::from_iter(marker);
        for (nth, named) in self.values.into_iter().enumerate() {
            if named.is_nan() || self.found[nth] {
                continue;
            }
            let written = self.as_written(engine, &values, named);
            if written.is_empty() && nth == 1 {
                warnings.push(unmatched(named));
            }
            marked.extend(written);
        }
        // A map has one such value, which stands in for the others.
        marker = marked.first().copied();
        for &other in marked.iter().skip(1) {
            values
                .iter_mut()
                .for_each(|value| *value = if *value == other { marked[0] } else { *value });
        }
        warnings.extend(self.unmarked_void(engine, &values, marker));
        let mut heights = Heights::new(rows, cols, values)?;
        if let Some(marker) = marker {
            heights = heights.nodata(marker);
        }
        if let Some(mask) = mask {
            heights = heights.mask(mask)?;
        }
        Ok(HeightMap::new(T::wrap(heights), warnings))
    }

    fn nearest<T: Sample>(self, value: f64) -> Option<T> {
        // A value past the type's range must not match an infinite height.
        T::named_by((self.round)(value))
            .filter(|near| near.to_f64().is_finite() == value.is_finite())
    }

    /// The values among `values` that are `named`.
    fn as_written<T: Sample>(self, engine: Engine, values: &[T], named: f64) -> Vec<T> {
        let occurs = |&wanted: &T| find(engine, values, move |value| value == wanted).is_some();
        if let Some(exact) = self.nearest(named).filter(occurs) {
            return vec![exact];
        }
        // No cell has it exactly, so they may have been `f32` before they were printed or widened.
        let is_double = T::TYPE.kind == b'f' && T::TYPE.size == 8;
        let forms = single_forms(named).into_iter().filter(|_| is_double);
        forms.filter_map(T::named_by).filter(occurs).collect()
    }

    fn unmarked_void<T: Sample>(
        self,
        engine: Engine,
        values: &[T],
        marker: Option<T>,
    ) -> Option<Warning> {
        let [Some(first), Some(second)] = VOIDS.map(|void| self.nearest::<T>(void)) else {
            return None;
        };
        let (is_complete, marker) = (marker.is_none(), marker.unwrap_or(first));
        let void = find(engine, values, move |value| {
            let size = value.to_f64().abs();
            let is_extreme =
                (T::TYPE.kind == b'f') & (*EXTREME.start() <= size) & (size <= *EXTREME.end());
            ((value == first) | (value == second) | is_extreme) & (is_complete | (value != marker))
        })?;
        let shown = match VOIDS
            .iter()
            .find(|&&usual| self.nearest(usual) == Some(void))
        {
            Some(usual) => usual.to_string(),
            None => void.number().to_string(),
        };
        let message = format!("{shown} is read as a height: if it marks missing cells, pass ");
        Some(Warning::new(
            None,
            Hinted::from(message) + Setting::number("nodata", shown),
        ))
    }
}

fn unmatched(named: f64) -> Warning {
    let shown = format!("{named:?}");
    let setting = Setting::number("nodata", shown.trim_end_matches(".0"));
    Warning::new(None, Hinted::from(setting) + " matches no cell")
}

/// The `f32` nearest to `value`, as it reads back from each number of digits that it is printed with.
fn single_forms(value: f64) -> Vec<f64> {
    let single = value as f32;
    let printed = (5..17).map(|decimals| format!("{single:.decimals$e}"));
    let mut forms: Vec<f64> = printed.filter_map(|text| text.parse().ok()).collect();
    forms.retain(|&form| {
        form.is_finite() && (form as f32 == single || EXTREME.contains(&form.abs()))
    });
    forms.dedup();
    forms
}

/// The first value that `is_wanted`, which should have no branch, so that it runs in vectors.
fn find<T: Copy>(engine: Engine, values: &[T], is_wanted: impl Fn(T) -> bool) -> Option<T> {
    engine.vectorize(
        #[inline(always)]
        || {
            for chunk in values.chunks(4096) {
                if chunk
                    .iter()
                    .fold(false, |any, &value| any | is_wanted(value))
                {
                    return chunk.iter().copied().find(|&value| is_wanted(value));
                }
            }
            None
        },
    )
}
