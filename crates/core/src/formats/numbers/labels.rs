//! Telling a table's header row and index column from its cells.

use std::str::FromStr;

use super::field::{Separator, Value};
use super::sniff;
use crate::error::{Error, Result, Warning};
use crate::formats::Text;
use crate::formats::text::is_empty_row;
use crate::hint::{Hinted, Setting};
use crate::text::{Line, pieces, quoted};

/// Which parts of a number table are labels, not cells.
///
/// Left unsaid, labels that cannot be cells (names, or what pandas writes by default) are skipped
/// with a warning, and a first row or column that counts 0, 1, 2 gets a warning or an error.
///
/// ```
/// use thawbeam::formats::{Labels, Reader};
///
/// let map = Reader::new().labels(Labels::Header).read("0,1\n0,0\n".as_bytes())?;
/// assert_eq!(map.blocked.rows(), 1);
/// assert_eq!("both".parse::<Labels>()?, Labels::Both);
/// # Ok::<(), thawbeam::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Labels {
    /// Every field is a cell.
    None,
    /// The first row names the columns.
    Header,
    /// The first column names the rows.
    Index,
    /// There is a header row and an index column.
    Both,
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "none" => Ok(Self::None),
            "header" => Ok(Self::Header),
            "index" => Ok(Self::Index),
            "both" => Ok(Self::Both),
            _ => Err(Error::Invalid(format!(
                "{name:?} is not one of none, header, index and both"
            ))),
        }
    }
}

/// What people and programs call a column of row numbers.
const INDEX_NAMES: [&str; 6] = ["index", "id", "row", "y", "#", "Unnamed: 0"];
/// What they call a column of other labels.
const LABEL_NAMES: [&str; 7] = ["name", "label", "key", "no", "lat", "latitude", "northing"];
/// The names of the two coordinates of a point.
const AXES: [[&str; 2]; 7] = [
    ["x", "y"],
    ["lon", "lat"],
    ["lng", "lat"],
    ["long", "lat"],
    ["longitude", "latitude"],
    ["easting", "northing"],
    ["row", "col"],
];

/// Where a table's cells start.
#[derive(Default)]
pub(super) struct Margins {
    /// The last line that is skipped, or 0.
    pub above: u64,
    /// Whether the first field of each row is skipped.
    pub index: bool,
    /// Whether a line was found that labels each column.
    pub header: bool,
    /// Whether the caller said where the labels are.
    pub is_told: bool,
    /// Whether the header leaves the first column without a name, or gives it that of an index.
    pub announces_index: bool,
    /// Whether the header names two coordinates, as above a list of points.
    pub names_axes: bool,
    pub warnings: Vec<Warning>,
}

impl Margins {
    pub fn find(text: &Text, separator: Separator, labels: Option<Labels>) -> Self {
        let mut margins = Self::default();
        let lines = text.opening().filter(|line| !sniff::is_comment(line.bytes));
        let mut lines = lines.peekable();
        if let Some(line) = lines.next_if(|line| sniff::declared(line.bytes).is_some()) {
            margins.above = line.number;
        }
        let Some(labels) = labels else {
            let filled: Vec<_> = lines.filter(|line| !is_empty_row(line.bytes)).collect();
            margins.infer(&without_last_field(filled, separator), separator);
            return margins;
        };
        margins.is_told = true;
        margins.index = matches!(labels, Labels::Index | Labels::Both);
        margins.header = matches!(labels, Labels::Header | Labels::Both);
        if let Some(first) = lines.next().filter(|_| margins.header) {
            margins.above = first.number;
        }
        margins
    }

    /// Finds the labels that cannot be cells, in lines of which none is empty.
    fn infer(&mut self, lines: &[Line], separator: Separator) {
        let is_worded = |line: &Line| {
            (separator.fields(line.bytes)).all(|field| field.is_empty() || is_name(field))
        };
        let Some(worded) = lines.iter().position(|line| !is_worded(line)) else {
            return;
        };
        self.index = is_numbered_header(&lines[worded..], separator);
        let (above, rows) = lines.split_at(worded + usize::from(self.index));
        let column = Column::first_of(rows, separator);
        let width = separator.fields(rows[0].bytes).count();
        if let Some(header) = above.last() {
            let names: Vec<_> = separator.fields(header.bytes).collect();
            let is_title = names[1..].iter().all(|name| name.is_empty());
            // A spreadsheet leaves empty rows below a title. Below a header they are cells.
            self.above = if is_title && width > 1 {
                rows[0].number - 1
            } else {
                header.number
            };
            self.study_header(&names, width, column.counts);
        }
        self.index = width > 1 && (self.index || column.names && (rows.len() > 1 || self.header));
        let warn = |line: &Line| {
            let message = format!("skipped {} as a header", quoted(line.bytes.trim_ascii()));
            Warning::new(line.number, message)
        };
        self.warnings.extend(above.iter().map(warn));
        if self.index {
            let message = "skipped the first column as an index";
            self.warnings.push(Warning::new(rows[0].number, message));
        }
    }

    /// Notes what `names` say of rows of `width` fields, whose first fields may count.
    fn study_header(&mut self, names: &[&[u8]], width: usize, column_counts: bool) {
        let is_among = |name: &[u8], words: &[&str]| {
            words
                .iter()
                .any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
        };
        let names_all = names.len() == width && names[1..].iter().all(|name| !name.is_empty());
        // R writes no name above its row names.
        let lacks_one = names.len() + 1 == width && names.len() > 1;
        let may_count_rows = lacks_one || names_all && is_among(names[0], &INDEX_NAMES);
        let has_empty_corner = names_all && names[0].is_empty();
        self.index |= has_empty_corner || may_count_rows && column_counts;
        self.header = names_all || lacks_one || self.index;
        self.announces_index = may_count_rows || names_all && is_among(names[0], &LABEL_NAMES);
        // A name may have a unit after it, as in `x (m)`.
        let is_named = |axis: &str| {
            (names.iter().take(4)).any(|name| {
                pieces(name, b"_([")
                    .next()
                    .is_some_and(|word| is_among(word.1, &[axis]))
            })
        };
        self.names_axes = AXES
            .iter()
            .any(|axes| axes.iter().all(|axis| is_named(axis)));
    }

    /// Adds the cure to an error in `line`, below `rows` others, if a label may have caused it.
    pub fn explain(&self, error: Error, line: Line, separator: Separator, rows: usize) -> Error {
        let is_label = |field: &[u8]| {
            is_name(field) && String::from_utf8_lossy(field).contains(char::is_alphabetic)
        };
        let mut fields = separator.fields(line.bytes).skip(usize::from(self.index));
        let first = fields.next().filter(|_| !self.index);
        let in_column = first.is_some_and(|first| is_label(first) || first.is_empty() && rows == 0);
        let in_row = !self.header && rows == 0 && (in_column || fields.any(is_label));
        let labels = match (self.header || in_row, self.index || in_column) {
            _ if !in_row && !in_column => return error,
            (true, true) => "both",
            (true, false) => "header",
            (false, _) => "index",
        };
        error.adding(Hinted::from("; if it is a label, pass ") + Setting::word("labels", labels))
    }
}

/// The lines without the separator that ends each, if they all have one.
fn without_last_field(lines: Vec<Line<'_>>, separator: Separator) -> Vec<Line<'_>> {
    let cut = lines.iter().map(|&line| {
        let bytes = line.bytes.strip_suffix(&[separator as u8])?;
        Some(Line { bytes, ..line })
    });
    cut.collect::<Option<_>>().unwrap_or(lines)
}

fn is_name(field: &[u8]) -> bool {
    Value::of_either_mark(field).is_none()
}

/// Whether the first line numbers the columns, beside the corner above an index.
fn is_numbered_header(lines: &[Line], separator: Separator) -> bool {
    let [header, first, ..] = lines else {
        return false;
    };
    let column = Column::first_of(&lines[1..], separator);
    let mut fields = separator.fields(header.bytes);
    let labelled = match fields.clone().count() + 1 == separator.fields(first.bytes).count() {
        true => column.counts,
        false => match fields.next().unwrap_or_default() {
            [] => column.counts || column.names,
            corner => is_name(corner) && column.counts,
        },
    };
    let numbers = fields.map(number);
    let fewest = if numbers.clone().next() == Some(1.0) {
        3
    } else {
        2
    };
    labelled && counts(numbers.clone()) && numbers.count() >= fewest
}

/// What the first fields of the opening rows have in common.
struct Column {
    counts: bool,
    names: bool,
}

impl Column {
    fn first_of(rows: &[Line], separator: Separator) -> Self {
        let mut fields = rows
            .iter()
            .filter_map(|row| separator.fields(row.bytes).next());
        Self {
            counts: counts(fields.clone().map(number)),
            names: fields.all(is_name),
        }
    }
}

fn number(field: &[u8]) -> f64 {
    Value::of_either_mark(field).map_or(f64::NAN, Value::to_f64)
}

/// Whether the values go 0, 1, 2 or 1, 2, 3.
pub(super) fn counts(values: impl Iterator<Item = f64>) -> bool {
    let mut values = values.peekable();
    let first = u32::from(values.peek() == Some(&1.0));
    values
        .zip(first..)
        .all(|(value, count)| value == count.into())
}
