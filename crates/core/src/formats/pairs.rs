//! Files of queries: MovingAI scenarios, or lines of `ROW COL ROW COL` or `X Y X Y`.

use std::io::Read;

use super::Text;
use super::numbers::sniff;
use super::text::words;
use crate::error::{InputError, Result, Warning};
use crate::grid::{Cell, Georeference, try_push};
use crate::hint::{Hinted, Setting};
use crate::text::{Line, counted, pieces, quoted, whole};

/// One line of the file.
#[allow(missing_docs)]
pub struct Pair {
    pub line: u64,
    pub ends: Result<[Cell; 2], Box<InputError>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    /// Each line starts with a label, as pandas and R write it.
    Indexed,
    /// A scenario, which must be for a map of these rows and columns.
    Scenario(usize, usize),
}

const SEPARATORS: &[u8] = b",;\"()[]";

type World = (Georeference, (usize, usize));

/// A file of pairs being read.
#[allow(missing_docs)]
pub struct Pairs<'a> {
    text: Text<'a>,
    form: Form,
    /// The place and size of the map, if the pairs are points.
    world: Option<World>,
    /// The line of the header, or 0.
    header: u64,
    /// The name of the map that a scenario should be for, until one is for another.
    map_name: Option<String>,
    /// Those of the opening, and later what [`Self::read_into`] adds.
    pub warnings: Vec<Warning>,
}

impl<'a> Pairs<'a> {
    /// Starts on a file of pairs for a map of that size.
    pub fn new(source: impl Read + 'a, size: (usize, usize)) -> Result<Self> {
        Self::start(source, size, None)
    }

    /// Starts on a file of pairs of points, in the coordinates of `place`.
    pub fn in_world(
        source: impl Read + 'a,
        size: (usize, usize),
        place: Georeference,
    ) -> Result<Self> {
        let pairs = Self::start(source, size, Some((place, size)))?;
        if let Form::Scenario(..) = pairs.form {
            let message =
                Hinted::from("a scenario's ends are cells: leave out ") + Setting::on("world");
            return Err(message.into());
        }
        Ok(pairs)
    }

    fn start(
        source: impl Read + 'a,
        (rows, cols): (usize, usize),
        world: Option<World>,
    ) -> Result<Self> {
        let mut text = Text::new(source, &|_| false)?;
        let (mut form, mut header, mut warnings) = (Form::Plain, 0, Vec::new());
        let mut lines = text
            .opening()
            .filter(|line| !is_idle(line.bytes))
            .peekable();
        // A title has too few words for a header, and stands above one.
        let is_worded = |line: &Line| fields(line.bytes).all(|field| number(field.1).is_none());
        let is_header = |line: &Line| is_worded(line) && fields(line.bytes).nth(3).is_some();
        let titles = lines
            .clone()
            .take_while(is_worded)
            .position(|line| is_header(&line));
        for title in lines.by_ref().take(titles.unwrap_or(0)) {
            warnings.push(Warning::new(
                title.number,
                format!("skipped {} as a title", quoted(title.bytes)),
            ));
        }
        if let Some(line) = lines.next_if(|line| line.bytes.starts_with(b"sep=")) {
            header = line.number;
        }
        if let Some(first) = lines.next() {
            let names: Vec<_> = fields(first.bytes).take(16).map(|field| field.1).collect();
            let worded = names.iter().all(|name| number(name).is_none());
            let has_corner = first
                .bytes
                .iter()
                .find(|&&byte| byte != b'"')
                .is_some_and(|byte| b",;\t".contains(byte));
            let numbered = names == [b"0", b"1", b"2", b"3"];
            let next_width = lines.next().map(|line| fields(line.bytes).count());
            let mut warn = |message| warnings.push(Warning::new(first.number, message));
            match names[..] {
                [word, _] if word.eq_ignore_ascii_case(b"version") => {
                    (form, header) = (Form::Scenario(rows, cols), first.number)
                }
                [bucket, map, _, _, _, _, _, _, _, ..]
                    if whole(bucket).is_some() && number(map).is_none() =>
                {
                    form = Form::Scenario(rows, cols)
                }
                [_, _, _, _, ..] if has_corner && (worded || numbered) && next_width != Some(4) => {
                    (form, header) = (Form::Indexed, first.number)
                }
                [_, _, _, _, ..] if worded => header = first.number,
                _ if numbered => warn("0, 1, 2, 3 may be a header, but is read as a pair"),
                _ => {}
            }
        }
        drop(lines);
        // A header may be commented out, as NumPy writes it.
        let mut above = text
            .opening()
            .take_while(|line| line.number <= header || is_idle(line.bytes));
        if let Some(line) = above.find(|line| names_other_order(line.bytes, world.is_some()))
            && !matches!(form, Form::Scenario(..))
        {
            let order = if world.is_some() {
                "X Y X Y"
            } else {
                "ROW COL ROW COL (y before x)"
            };
            let message = format!("the header names another order, but pairs are read as {order}");
            warnings.push(Warning::new(line.number, message));
        }
        drop(above);
        text.finish(&mut warnings)?;
        Ok(Self {
            text,
            form,
            world,
            header,
            map_name: None,
            warnings,
        })
    }

    /// Warns if the file is a scenario for a map of another name than that of `path`.
    pub fn expect_map(&mut self, path: &str) {
        if let Form::Scenario(..) = self.form {
            let mut lines = self.text.opening().filter(|line| line.number > self.header);
            let warning = lines.find_map(|line| other_map(line, stem(path)));
            self.map_name = warning.is_none().then(|| stem(path).into());
            self.warnings.extend(warning);
        }
    }

    /// Adds pairs until there are `limit`, or no more. A bad line is a pair too.
    pub fn read_into(&mut self, pairs: &mut Vec<Pair>, limit: usize) -> Result<()> {
        while pairs.len() < limit
            && let Some(line) = self.text.next()?
        {
            if line.number <= self.header {
                continue;
            }
            let ends = match (self.form, tidy_pair(line.bytes)) {
                (Form::Plain, Some(ends)) if self.world.is_none() => Ok(ends),
                _ if is_idle(line.bytes) => continue,
                (Form::Scenario(rows, cols), _) => {
                    if let Some(warning) = self
                        .map_name
                        .as_ref()
                        .and_then(|name| other_map(line, name))
                    {
                        self.warnings.push(warning);
                        self.map_name = None;
                    }
                    scenario(line, rows, cols)
                }
                (form, _) => pair(
                    line,
                    usize::from(form == Form::Indexed),
                    self.world.as_ref(),
                ),
            };
            try_push(
                pairs,
                Pair {
                    line: line.number,
                    ends,
                },
            )?;
        }
        if pairs.len() < limit {
            self.text.finish(&mut self.warnings)?;
        }
        Ok(())
    }
}

/// Whether the line is a comment, or has no field.
fn is_idle(line: &[u8]) -> bool {
    fields(line).next().is_none() || sniff::is_comment(line)
}

/// The pieces of a line, each with its offset. Brackets let cells be pasted from an answer.
fn fields(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    pieces(line, SEPARATORS)
}

fn number(field: &[u8]) -> Option<f64> {
    fast_float2::parse(field).ok()
}

/// Whether a header speaks of another order than row, column, row, column, or for points x, y, x, y.
fn names_other_order(header: &[u8], are_points: bool) -> bool {
    const NO_AXES: [&str; 7] = ["index", "idx", "query", "key", "columns", "by", "or"];
    // True for a column, as in `x1`, `startX`, `sc`, `from col` or `lon`.
    let axis = |word: &str| {
        let is = |names: &[&str], letter: char, initial: char| {
            let is_short = word.len() <= 2 && word.ends_with(initial);
            names.iter().any(|name| word.contains(name))
                || word.starts_with(letter)
                || word.ends_with(letter)
                || is_short
        };
        let is_column = is(&["col", "lon", "lng", "east"], 'x', 'c');
        (is_column != is(&["row", "lat", "north"], 'y', 'r')).then_some(is_column)
    };
    let header = String::from_utf8_lossy(header).to_lowercase();
    let words = header.split(|symbol: char| !symbol.is_alphabetic());
    let axes: Vec<_> = words
        .filter(|word| !NO_AXES.contains(word))
        .filter_map(axis)
        .collect();
    matches!(axes.len(), 2 | 4)
        && axes.contains(&true)
        && axes.contains(&false)
        && axes.chunks(2).any(|end| end != [are_points, !are_points])
}

/// The name of a map's file, without its folders and extensions.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}

/// A warning if the line of a scenario names a map whose stem is not `expected`.
fn other_map(line: Line, expected: &str) -> Option<Warning> {
    let found = scenario_fields(line.bytes);
    let (first, last) = (
        found.get(1)?,
        found.get(found.len().checked_sub(8).filter(|&last| last > 0)?)?,
    );
    let name = &line.bytes[first.0..last.0 + last.1.len()];
    let message = || {
        format!(
            "this is for the map {}, not for {}",
            quoted(name),
            quoted(expected.as_bytes())
        )
    };
    (!stem(&String::from_utf8_lossy(name)).eq_ignore_ascii_case(expected))
        .then(|| Warning::new(line.number, message()))
}

/// Four short numbers with one byte between each two, as nearly every line is.
#[inline]
fn tidy_pair(line: &[u8]) -> Option<[Cell; 2]> {
    let (mut numbers, mut nth, mut digits) = ([0usize; 4], 0, 0);
    for &byte in line {
        match byte {
            b'0'..=b'9' if digits < 9 => {
                numbers[nth] = numbers[nth] * 10 + usize::from(byte - b'0');
                digits += 1;
            }
            b' ' | b'\t' | b',' | b';' if digits > 0 && nth < 3 => (nth, digits) = (nth + 1, 0),
            _ => return None,
        }
    }
    let [row, col, goal_row, goal_col] = numbers;
    (nth == 3 && digits > 0).then_some([Cell::new(row, col), Cell::new(goal_row, goal_col)])
}

fn fault(line: Line, offset: usize, message: String) -> Box<InputError> {
    Box::new(InputError::in_line(
        line.number,
        line.bytes,
        offset,
        message,
    ))
}

/// A row or column. NumPy writes whole numbers as 3.000e+00 unless it is told otherwise.
fn coordinate(line: Line, (offset, field): (usize, &[u8])) -> Result<usize, Box<InputError>> {
    let problem = match number(field) {
        Some(value) if value < 0.0 => "is off the map: rows and columns count from 0",
        Some(value) if value > u32::MAX.into() => "is off the map",
        Some(value) if value.fract() == 0.0 => return Ok(value as usize),
        _ => "is not a whole number",
    };
    Err(fault(line, offset, format!("{} {problem}", quoted(field))))
}

/// The cell at an x and a y.
fn point(
    line: Line,
    fields: [(usize, &[u8]); 2],
    (place, size): &World,
) -> Result<Cell, Box<InputError>> {
    let [x, y] = fields.map(|(offset, field)| {
        let value = number(String::from_utf8_lossy(field).replace(',', ".").as_bytes());
        value.filter(|value| value.is_finite()).ok_or_else(|| {
            fault(
                line,
                offset,
                format!("{} is not a coordinate", quoted(field)),
            )
        })
    });
    let cell = place.cell_at([x?, y?], *size);
    cell.map_err(|error| fault(line, fields[0].0, error.to_string()))
}

/// The pair on a line, after `labels` fields that are no part of it.
fn pair(line: Line, labels: usize, world: Option<&World>) -> Result<[Cell; 2], Box<InputError>> {
    // As in a table, a comma between semicolons is a decimal mark.
    let has_decimal_commas = world.is_some() && memchr::memchr_iter(b';', line.bytes).count() >= 3;
    let separators: &[u8] = if has_decimal_commas {
        b";\"()[]"
    } else {
        SEPARATORS
    };
    let fields = pieces(line.bytes, separators).skip(labels);
    let found: Vec<_> = fields.clone().take(5).collect();
    let [row, col, goal_row, goal_col] = found[..] else {
        let count = counted(fields.count() as u64, "field");
        let form = world.map_or("ROW COL ROW COL", |_| "X Y X Y");
        let place = found.get(4).map_or(line.bytes.len(), |extra| extra.0);
        return Err(fault(
            line,
            place,
            format!("a pair is four numbers, {form}, but this line has {count}"),
        ));
    };
    // A field that is left empty would shift the others unseen.
    for (from, to) in found
        .windows(2)
        .map(|two| (two[0].0 + two[0].1.len(), two[1].0))
    {
        let marks = line.bytes[from..to]
            .iter()
            .filter(|byte| b",;".contains(byte));
        if marks.count() > 1 {
            return Err(fault(line, to, "the field before this one is empty".into()));
        }
    }
    let cell = |first, second| match world {
        Some(world) => point(line, [first, second], world),
        None => Ok(Cell::new(
            coordinate(line, first)?,
            coordinate(line, second)?,
        )),
    };
    Ok([cell(row, col)?, cell(goal_row, goal_col)?])
}

fn scenario_fields(line: &[u8]) -> Vec<(usize, &[u8])> {
    // Blanks come first, since some programs write the length with a decimal comma.
    let found: Vec<_> = words(line).collect();
    if found.len() < 9 {
        fields(line).collect()
    } else {
        found
    }
}

/// A line of a scenario. It is read from the right, since the map's name may have spaces.
fn scenario(line: Line, rows: usize, cols: usize) -> Result<[Cell; 2], Box<InputError>> {
    let [_, _, .., width, height, x, y, goal_x, goal_y, _] = scenario_fields(line.bytes)[..] else {
        let message = "a scenario's line is bucket, map, width, height, start x and y, goal x and y, and length";
        return Err(fault(line, line.bytes.len(), message.into()));
    };
    let claimed = (coordinate(line, width)?, coordinate(line, height)?);
    if claimed != (cols, rows) {
        let (claimed_cols, claimed_rows) = claimed;
        let message = format!(
            "this is for a map {claimed_cols} wide and {claimed_rows} high, not {cols} wide and {rows} high"
        );
        return Err(fault(line, width.0, message));
    }
    let cell = |x, y| Ok::<_, Box<_>>(Cell::new(coordinate(line, y)?, coordinate(line, x)?));
    Ok([cell(x, y)?, cell(goal_x, goal_y)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tidy_line_reads_the_same_on_the_general_path() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tidy = 0;
        for _ in 0..20_000 {
            let bytes: Vec<_> = (0..rng.usize(6..16))
                .map(|_| b"0123456789 ,;\t"[rng.usize(..14)])
                .collect();
            if let Some(ends) = tidy_pair(&bytes) {
                assert_eq!(
                    pair(
                        Line {
                            number: 1,
                            bytes: &bytes
                        },
                        0,
                        None
                    ),
                    Ok(ends)
                );
                tidy += 1;
            }
        }
        assert!(tidy > 500);
    }
}
