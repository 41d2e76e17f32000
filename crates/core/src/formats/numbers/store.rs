//! Gathering heights from text, in a type that loses nothing.

use super::row::Row;
use crate::engine::Engine;
use crate::error::Result;
use crate::formats::nodata::NoData;
use crate::formats::{HeightMap, Sample, fault};
use crate::grid::{Grid, try_push, try_reserve};

/// Stands for a missing height among the small integers.
const MISSING: i32 = i32::MIN;

/// Heights in reading order: as `i32` until one does not fit, and then as `f64`.
///
/// No-data is taken out as it comes, so that it has no say in the type.
pub(super) struct Store {
    engine: Engine,
    nodata: NoData,
    small: Vec<i32>,
    wide: Option<Vec<f64>>,
    /// The integers that `wide` may have rounded, with their places.
    huge: Vec<(usize, i128)>,
    real: bool,
    any_missing: bool,
}

impl Store {
    pub fn new(nodata: NoData) -> Result<Self> {
        Ok(Self {
            engine: Engine::current()?,
            nodata,
            small: Vec::new(),
            wide: None,
            huge: Vec::new(),
            real: false,
            any_missing: false,
        })
    }

    pub fn len(&self) -> usize {
        self.wide.as_ref().map_or(self.small.len(), Vec::len)
    }

    pub fn push(&mut self, row: &Row) -> Result<()> {
        self.engine.vectorize(
            #[inline(always)]
            || self.append(row),
        )
    }

    #[inline(always)]
    fn append(&mut self, row: &Row) -> Result<()> {
        let [is_own, is_given] = self.nodata.values.map(matcher);
        for (found, is_named) in self.nodata.found.iter_mut().zip([is_own, is_given]) {
            *found = *found
                || row
                    .values
                    .iter()
                    .fold(false, |any, &value| any | is_named(value));
        }
        let is_nodata = |value| is_own(value) | is_given(value);
        let values = row
            .values
            .iter()
            .map(|&value| if is_nodata(value) { f64::NAN } else { value });
        let too_wide = |any, value: f64| any | (value.abs() > f64::from(i32::MAX));
        self.any_missing = self.any_missing
            || values
                .clone()
                .fold(false, |any, value| any | value.is_nan());
        self.real |= row.real;
        for &(place, value) in row
            .huge
            .iter()
            .filter(|huge| !is_nodata(row.values[huge.0]))
        {
            let place = self.len() + place;
            try_push(&mut self.huge, (place, value))?;
        }
        if self.wide.is_none() && (row.real || values.clone().fold(false, too_wide)) {
            let widen = |&value| {
                if value == MISSING {
                    f64::NAN
                } else {
                    f64::from(value)
                }
            };
            self.wide = Some(collect(std::mem::take(&mut self.small).iter().map(widen))?);
        }
        if let Some(wide) = &mut self.wide {
            try_reserve(wide, values.len())?;
            wide.extend(values);
        } else {
            try_reserve(&mut self.small, values.len())?;
            self.small.extend(values.map(|value| {
                if value.is_nan() {
                    MISSING
                } else {
                    to_small(value)
                }
            }));
        }
        Ok(())
    }

    pub fn finish(mut self, size @ (_, cols): (usize, usize)) -> Result<HeightMap> {
        let Some(wide) = self.wide.take() else {
            return self
                .nodata
                .apply(size, self.small, None, self.any_missing.then_some(MISSING));
        };
        let unsigned = self.huge.iter().any(|huge| huge.1 > i64::MAX.into());
        if !self.real && !unsigned {
            return self.integers(&wide, size, |value| value as i64);
        }
        if !self.real && !wide.iter().any(|&value| value < 0.0) {
            return self.integers(&wide, size, |value| value as u64);
        }
        if let Some((place, value)) = self.huge.iter().find(|huge| wide[huge.0] as i128 != huge.1) {
            let others = if self.real { "decimal" } else { "negative" };
            return Err(fault(format!(
                "the height {value} at ({}, {}) has too many digits to be exact beside {others} numbers",
                place / cols,
                place % cols
            )));
        }
        self.nodata.apply(size, wide, None, None)
    }

    fn integers<T: Sample>(
        &self,
        wide: &[f64],
        (rows, cols): (usize, usize),
        narrow: impl Fn(i128) -> T,
    ) -> Result<HeightMap> {
        let mut values = collect(wide.iter().map(|&value| narrow((value as i64).into())))?;
        for &(place, value) in &self.huge {
            values[place] = narrow(value);
        }
        let missing = || Grid::from_fn(rows, cols, |row, col| wide[row * cols + col].is_nan());
        let mask = self.any_missing.then(missing).transpose()?;
        self.nodata.apply((rows, cols), values, mask, None)
    }
}

/// Tells whether a value is `named`. The ends of `f32` match however they were rounded.
#[inline(always)]
fn matcher(named: f64) -> impl Fn(f64) -> bool + Copy {
    let is_extreme = (named.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-5;
    let slack = if is_extreme { named.abs() * 1e-5 } else { 0.0 };
    #[inline(always)]
    move |value| (named - slack <= value) & (value <= named + slack)
}

/// `value as i32` for a whole number in range. That cast saturates, which keeps it out of vectors.
///
/// Floats from 2^52 to 2^53 are exactly 1 apart, so their lowest bits count in whole numbers. Adding
/// the middle of that range therefore leaves `value` in those bits, in two's complement.
#[inline(always)]
fn to_small(value: f64) -> i32 {
    const MIDDLE: f64 = 1.5 * (1u64 << 52) as f64;
    (value + MIDDLE).to_bits() as i32
}

fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    try_reserve(&mut list, items.len())?;
    list.extend(items);
    Ok(list)
}
