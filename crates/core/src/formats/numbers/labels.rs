//! Telling a table's header row and index column from its cells.

use std::str::FromStr;

use super::field::{Separator, Value};
use super::sniff;
use crate::error::{Error, InputError, Result, Warning};
use crate::formats::Text;
use crate::hint::{Hinted, Setting};
use crate::text::{Line, quoted};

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

/// Where a table's cells start.
#[derive(Default)]
pub(super) struct Margins {
    /// The last line that is skipped, or 0.
    pub above: u64,
    /// Whether the first field of each row is skipped.
    pub index: bool,
    /// Whether a line was found that labels each column.
    header: bool,
    /// Whether the caller said where the labels are.
    told: bool,
    pub warnings: Vec<Warning>,
}

impl Margins {
    pub fn find(text: &Text, separator: Separator, labels: Option<Labels>) -> Self {
        let mut margins = Self {
            told: labels.is_some(),
            ..Self::default()
        };
        let mut lines: Vec<_> = text
            .opening()
            .filter(|line| !sniff::is_comment(line.bytes))
            .collect();
        if lines
            .first()
            .is_some_and(|line| sniff::declared(line.bytes).is_some())
        {
            margins.above = lines.remove(0).number;
        }
        match labels {
            Some(labels) => {
                margins.index = matches!(labels, Labels::Index | Labels::Both);
                if let (Labels::Header | Labels::Both, Some(first)) = (labels, lines.first()) {
                    margins.above = first.number;
                }
            }
            None => margins.infer(&lines, separator),
        }
        margins
    }

    fn infer(&mut self, lines: &[Line], separator: Separator) {
        let is_worded = |line: &Line| {
            let mut fields = separator
                .fields(line.bytes)
                .filter(|field| !field.is_empty());
            fields.clone().next().is_some() && fields.all(is_name)
        };
        let has_no_number =
            |line: &&Line| is_worded(line) || separator.fields(line.bytes).all(<[u8]>::is_empty);
        let wordy = lines.iter().take_while(has_no_number).count();
        if wordy == lines.len() {
            return;
        }
        let titles = lines[..wordy]
            .iter()
            .rposition(is_worded)
            .map_or(0, |last| last + 1);
        // A spreadsheet leaves a row of empty fields below a title, which fills one field.
        let is_title = |line: &Line| separator.fields(line.bytes).skip(1).all(<[u8]>::is_empty);
        let mut skipped = if lines[..titles].last().is_some_and(is_title) {
            wordy
        } else {
            titles
        };
        if is_numbered_header(&lines[wordy..], separator) {
            (skipped, self.index) = (wordy + 1, true);
        }
        let (above, rows) = lines.split_at(skipped);
        let column = Column::first_of(rows, separator);
        let width = separator.fields(rows[0].bytes).count();
        if let Some(header) = above.last() {
            let mut names = separator.fields(header.bytes);
            let (count, corner) = (names.clone().count(), names.next().unwrap_or_default());
            let indexes = INDEX_NAMES
                .iter()
                .any(|name| corner.eq_ignore_ascii_case(name.as_bytes()));
            let full = count == width && names.all(|name| !name.is_empty());
            let short = count + 1 == width && count > 1;
            let has_blank_corner = full && corner.is_empty();
            // R writes no name above its row numbers, and others write one such as `id`.
            let announces_numbers = short || full && indexes;
            self.index |= has_blank_corner || announces_numbers && column.counts;
            self.header = full || self.index;
            self.above = header.number;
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

    /// Speaks up if the first row, which is on `line`, looks like column numbers.
    pub fn doubt_row(&mut self, line: u64, values: &[f64], heights: bool) -> Result<()> {
        if self.told || self.header {
            return Ok(());
        }
        let settle = if self.index {
            ("both", "index")
        } else {
            ("header", "none")
        };
        if let [corner, rest @ ..] = values
            && corner.is_nan()
            && rest.len() >= 3
            && rest.is_sorted_by(|a, b| a < b)
        {
            return self.doubt(
                line,
                "the first row rises from an empty corner",
                ("both", "none"),
                false,
            );
        }
        let count = Count::over(values.iter().copied());
        if !count.is_suspect(heights) {
            return Ok(());
        }
        let sign = format!("the first row counts {}, as a header does", count.start());
        self.doubt(line, &sign, settle, !heights && count.len > 3)
    }

    /// The same for the first column, whose top is on `line`.
    pub fn doubt_column(&mut self, line: u64, count: Count, heights: bool) -> Result<()> {
        if self.told || self.index || !count.is_suspect(heights) {
            return Ok(());
        }
        let settle = if self.header {
            ("both", "header")
        } else {
            ("index", "none")
        };
        let sign = format!(
            "the first column counts {}, as an index does",
            count.start()
        );
        self.doubt(line, &sign, settle, !heights && count.len > 3)
    }

    fn doubt(
        &mut self,
        line: u64,
        sign: &str,
        (skip, keep): (&'static str, &'static str),
        refuse: bool,
    ) -> Result<()> {
        let outcome = if refuse { "" } else { ", but is read as cells" };
        let message = Hinted::from(format!("{sign}{outcome}: skip it with "))
            + Setting::word("labels", skip)
            + ", or keep it with "
            + Setting::word("labels", keep);
        if refuse {
            return Err(InputError::at(line, 1, message).into());
        }
        self.warnings.push(Warning::new(line, message));
        Ok(())
    }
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
    let count = Count::of_fields(fields);
    labelled && count.intact && count.len >= 2 + count.first as usize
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
            counts: Count::of_fields(fields.clone()).intact,
            names: fields.all(is_name),
        }
    }
}

/// Follows a run of numbers for as long as it goes 0, 1, 2 or 1, 2, 3.
#[derive(Clone, Copy)]
pub(super) struct Count {
    first: f64,
    len: usize,
    intact: bool,
}

impl Count {
    pub const NEW: Self = Self {
        first: 0.0,
        len: 0,
        intact: true,
    };

    pub fn then(self, value: f64) -> Self {
        let first = if self.len == 0 && value == 1.0 {
            1.0
        } else {
            self.first
        };
        Self {
            first,
            len: self.len + 1,
            intact: self.intact && value == first + self.len as f64,
        }
    }

    fn over(values: impl Iterator<Item = f64>) -> Self {
        let mut count = Self::NEW;
        for value in values {
            count = count.then(value);
            if !count.intact {
                break;
            }
        }
        count
    }

    fn of_fields<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Self {
        Self::over(fields.map(|field| Value::of_either_mark(field).map_or(f64::NAN, Value::to_f64)))
    }

    /// Whether the run is too long for chance. Small height maps often start 1, 2, 3.
    fn is_suspect(self, heights: bool) -> bool {
        self.intact && self.len >= 3 + usize::from(heights && self.first == 1.0)
    }

    fn start(self) -> &'static str {
        if self.first == 0.0 {
            "0, 1, 2"
        } else {
            "1, 2, 3"
        }
    }
}
