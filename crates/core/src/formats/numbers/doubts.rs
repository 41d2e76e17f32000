//! Numbers that are read as cells, but look like labels or like the coordinates of points.

use super::labels::{Margins, counts};
use crate::error::{InputError, Result, Warning};
use crate::hint::{Hinted, Setting};

/// How many numbers of a row or column are enough to judge it.
const SAMPLE: usize = 4096;
/// With fewer rows than this, points must lie on a lattice or far from 0 to be told from a narrow map.
const FEWEST_SCATTERED: usize = 10;

/// The start of a table's first two rows and first three columns, without its empty rows.
#[derive(Default)]
pub struct Edges {
    line: u64,
    cols: usize,
    rows: Vec<Vec<f64>>,
    columns: [Vec<f64>; 3],
}

/// A reason to think that cells are labels.
struct Doubt {
    sign: String,
    /// The setting that would skip them.
    labels: &'static str,
    /// Whether no map of walls would look so.
    is_sure: bool,
}

impl Edges {
    pub const POINTS: &str = "this looks like a list of points, x and y first, but each number is read as a cell: put the points on a grid first";

    pub fn note(&mut self, line: u64, values: &[f64]) {
        if self.columns[0].len() == SAMPLE || values.iter().all(|value| value.is_nan()) {
            return;
        }
        if self.rows.is_empty() {
            (self.line, self.cols) = (line, values.len());
        }
        if self.rows.len() < 2 {
            self.rows.push(values[..values.len().min(SAMPLE)].to_vec());
        }
        self.columns
            .iter_mut()
            .zip(values)
            .for_each(|(column, &value)| column.push(value));
    }

    /// The warnings for a table of heights or walls, or the error where walls cannot be meant.
    pub(super) fn doubts(&self, margins: &Margins, heights: bool) -> Result<Vec<Warning>> {
        if self.rows.is_empty() {
            return Ok(Vec::new());
        }
        let keep = match (margins.header, margins.index) {
            (true, true) => "both",
            (true, false) => "header",
            (false, true) => "index",
            (false, false) => "none",
        };
        let keep = Setting::word("labels", keep);
        let row = self.header_doubt(margins, heights);
        let is_settled = row.as_ref().is_some_and(|doubt| doubt.labels == "both");
        let column = self.index_doubt(margins, heights).filter(|_| !is_settled);
        let mut warnings = Vec::new();
        for Doubt {
            sign,
            labels,
            is_sure,
        } in row.into_iter().chain(column)
        {
            let cure = Hinted::from(": skip it with ")
                + Setting::word("labels", labels)
                + ", or keep it with "
                + keep.clone();
            if is_sure && !heights {
                return Err(InputError::at(self.line, 1, Hinted::from(sign) + cure).into());
            }
            warnings.push(Warning::new(
                self.line,
                Hinted::from(sign + ", but is read as cells") + cure,
            ));
        }
        if margins.names_axes || self.are_points(heights) {
            let message = Hinted::from(Self::POINTS) + ", or keep it so with " + keep;
            warnings.insert(0, Warning::new(self.line, message));
        }
        Ok(warnings)
    }

    fn header_doubt(&self, margins: &Margins, heights: bool) -> Option<Doubt> {
        let (row, column) = (&self.rows[0], &self.columns[0]);
        let (corner, rest) = row.split_first().filter(|_| !margins.header)?;
        let labels = if margins.index { "both" } else { "header" };
        if let Some(start) = suspect_count(row, heights) {
            let sign = format!("the first row counts {start}, as a header does");
            return Some(Doubt {
                sign,
                labels,
                is_sure: row.len() > 3,
            });
        }
        let stands_out = is_even(rest) && self.rows.get(1).is_some_and(|second| !is_even(second));
        let has_axes = rest.len() >= 2 && column.len() >= 3 && is_ordered(&column[1..]);
        let (sign, labels) = if corner.is_nan() && is_ordered(rest) && (rest.len() >= 3 || has_axes)
        {
            ("rises or falls from an empty corner", "both")
        } else if stands_out
            && has_axes
            && is_even(&column[1..])
            && (rest.len() >= 4 || rest.len() == 3 && *corner == 0.0)
        {
            (
                "and the first column go in even steps, as labels do",
                "both",
            )
        } else if stands_out && is_even(row) && row.len() >= 4 {
            ("goes in even steps, as a header does", labels)
        } else {
            return None;
        };
        let sign = format!("the first row {sign}");
        Some(Doubt {
            sign,
            labels,
            is_sure: false,
        })
    }

    fn index_doubt(&self, margins: &Margins, heights: bool) -> Option<Doubt> {
        let [first, second, _] = &self.columns;
        let labels = if margins.header { "both" } else { "index" };
        let count = suspect_count(first, heights);
        let sign = match count {
            _ if margins.index || self.cols == 1 => return None,
            Some(start) => format!("counts {start}, as an index does"),
            None if margins.announces_index => {
                "has no name in the header, or that of an index".into()
            }
            None if first.len() + usize::from(margins.header) >= 4
                && is_even(first)
                && !is_even(second) =>
            {
                "goes in even steps, as an index does".into()
            }
            None => return None,
        };
        let (sign, is_sure) = (
            format!("the first column {sign}"),
            count.is_some() && first.len() > 3,
        );
        Some(Doubt {
            sign,
            labels,
            is_sure,
        })
    }

    /// Whether the rows are x, y and a height, or the x and y of walls.
    pub fn are_points(&self, heights: bool) -> bool {
        let [xs, ys, zs] = &self.columns;
        let is_place = |value: &f64| value.is_finite();
        // Zeros and ones alone are walls.
        let is_binary = xs
            .iter()
            .chain(ys)
            .all(|&value| value == 0.0 || value == 1.0);
        if !(self.cols == 3 || self.cols == 2 && !heights)
            || !xs.iter().chain(ys).all(is_place)
            || is_binary && !heights
        {
            return false;
        }
        let distinct = |key: &dyn Fn(usize) -> [f64; 2]| {
            let mut keys: Vec<_> = (0..xs.len()).map(|at| key(at).map(f64::to_bits)).collect();
            keys.sort_unstable();
            keys.dedup();
            keys.len()
        };
        let (count, places) = (xs.len(), distinct(&|at| [xs[at], ys[at]]));
        let [across, down] = [xs, ys].map(|axis| distinct(&|at| [axis[at], 0.0]));
        // A few points may be missing from a lattice, and a few scattered ones may coincide.
        let is_lattice = places == count
            && across.min(down) >= 2
            && count >= 4
            && 2 * across * down <= 3 * count;
        // Coordinates and heights each have a range of their own, as no columns of a map do.
        let apart = [(xs, ys), (xs, zs), (ys, zs)].map(|(one, other)| are_far_apart(one, other));
        let has_scales =
            places >= 3 && matches!(apart, [true, true, _] | [true, _, true] | [_, true, true]);
        is_lattice || has_scales || count >= FEWEST_SCATTERED && 20 * places >= 19 * count
    }
}

/// How the values start, if they count for too long to be chance. Small height maps often go 1, 2, 3.
fn suspect_count(values: &[f64], heights: bool) -> Option<&'static str> {
    let from_one = values[0] == 1.0;
    let is_long = values.len() >= 3 + usize::from(heights && from_one);
    (is_long && counts(values.iter().copied())).then_some(if from_one {
        "1, 2, 3"
    } else {
        "0, 1, 2"
    })
}

/// Whether the gap between two sets of values is many times the spread of either.
fn are_far_apart(one: &[f64], other: &[f64]) -> bool {
    let range = |values: &[f64]| {
        (values.iter()).fold([f64::NAN; 2], |[low, high], &value| {
            [low.min(value), high.max(value)]
        })
    };
    let ([low, high], [other_low, other_high]) = (range(one), range(other));
    (low - other_high).max(other_low - high) > 20.0 * (high - low).max(other_high - other_low)
}

/// Whether the values only rise, or only fall.
fn is_ordered(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

/// Whether the values go in equal steps, but for rounding.
fn is_even(values: &[f64]) -> bool {
    let mut steps = values.windows(2).map(|pair| pair[1] - pair[0]);
    steps.next().is_some_and(|first| {
        first.abs() > 0.0 && steps.all(|step| (step / first - 1.0).abs() < 0.01)
    })
}
