//! Plain text maps, in which a space may be a cell.
//!
//! The width is that of the shortest row. Whatever a longer row has past it must be blank: no other
//! reading keeps the map a rectangle, so those are the only spaces that cannot be cells.

use super::canvas::{Canvas, offset_of};
use super::legend::Legend;
use crate::error::{Error, InputError, Result, Warning};
use crate::formats::text::{is_blank, words};
use crate::formats::{Map, Reader, Text, fault};
use crate::grid::try_push;
use crate::text::{Line, counted, whole};

const WALLS: &str = "#*X@";
const OPEN: &str = ". ";

/// Whether a line that holds no numbers is drawn, at least in part, with the usual symbols.
pub fn looks_like_row(line: &[u8]) -> bool {
    let start = &line.trim_ascii()[..line.trim_ascii().len().min(256)];
    let usual = |byte: &&u8| WALLS.contains(char::from(**byte)) || **byte == b'.';
    let solid = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    start.iter().filter(usual).count() * 3 >= solid.count() && !start.iter().any(u8::is_ascii_digit)
}

/// The sides on a line of one or two numbers, such as stands above a puzzle's map.
pub fn size(line: &[u8]) -> Option<[u64; 2]> {
    match words(line).take(3).collect::<Vec<_>>()[..] {
        [(_, side)] => Some([whole(side)?; 2]),
        [(_, first), (_, second)] => Some([whole(first)?, whole(second)?]),
        _ => None,
    }
}

/// The line above the map that gives its size, unless that line could be a row.
fn size_line(text: &Text, legend: &Legend) -> Option<(u64, [u64; 2])> {
    let mut lines = text.opening();
    let (first, second) = (lines.next()?, lines.next()?);
    let sides = size(first.bytes)?;
    let digits_are_cells =
        ('0'..='9').any(|digit| legend.names(digit)) || second.bytes.iter().any(u8::is_ascii_digit);
    let same_width = first.bytes.trim_ascii_end().len() == second.bytes.trim_ascii_end().len();
    let fits = same_width || first.bytes.len() == second.bytes.len();
    (!(digits_are_cells && fits)).then_some((first.number, sides))
}

/// The warning for a line of sizes that fits the map below it, or else the error.
pub fn check_size_line(
    (number, sides @ [first, second]): (u64, [u64; 2]),
    [height, width]: [u64; 2],
) -> Result<Warning> {
    if sides != [height, width] && sides != [width, height] {
        let message = format!(
            "this line gives a size of {first} x {second}, but the map below is {height} x {width}"
        );
        return Err(InputError::at(number, 1, message).into());
    }
    Ok(Warning::new(number, "skipped the size of the map"))
}

/// An empty map in the usual symbols.
pub fn canvas(reader: &Reader) -> Result<Canvas<'_>> {
    Canvas::new(Legend::new(WALLS, OPEN, reader), reader)
}

pub fn read(text: &mut Text, reader: &Reader) -> Result<Map> {
    let canvas = canvas(reader)?;
    let size = size_line(text, &canvas.legend);
    let mut rows = Rows {
        tabs_are_cells: reader.walls.is_some() || canvas.legend.names('\t'),
        canvas,
        shortest: Extent::default(),
        longest: Extent::default(),
        solid: Extent::default(),
        blanks_above: Vec::new(),
        gap: None,
        padding: Padding::default(),
    };
    let mut warnings = Vec::from_iter(spaced_out(text));
    while let Some(line) = text.next()? {
        if size.is_none_or(|(number, _)| line.number > number) {
            rows.take(line)?;
        }
    }
    rows.close()?;
    let (height, width) = (rows.canvas.rows() as u64, rows.shortest.cells as u64);
    warnings.extend(
        size.map(|size| check_size_line(size, [height, width]))
            .transpose()?,
    );
    if rows.longest.cells > rows.shortest.cells {
        let message = format!(
            "skipped the blanks past column {width}, where line {} ends",
            rows.shortest.line
        );
        warnings.push(Warning::new(rows.longest.line, message));
    }
    warnings.extend(rows.padding.warning(rows.solid.cells < rows.shortest.cells));
    rows.canvas.finish(rows.shortest.cells, warnings)
}

/// A number of cells, and the line that has it.
#[derive(Clone, Copy, Default)]
struct Extent {
    cells: usize,
    line: u64,
}

struct Rows<'a> {
    canvas: Canvas<'a>,
    tabs_are_cells: bool,
    shortest: Extent,
    longest: Extent,
    /// The longest row, not counting the blanks at its end.
    solid: Extent,
    /// The lines of spaces just above the first symbol. They are rows if they prove wide enough.
    blanks_above: Vec<Extent>,
    /// The first blank line below the rows that is too short to be one.
    gap: Option<u64>,
    padding: Padding,
}

impl Rows<'_> {
    fn take(&mut self, line: Line) -> Result<()> {
        let mut end = line.bytes.len();
        while !self.tabs_are_cells && line.bytes[..end].ends_with(b"\t") {
            end -= 1;
        }
        let solid_end = line.bytes.trim_ascii_end().len();
        let extent = |cells| Extent {
            cells,
            line: line.number,
        };
        if solid_end == 0 && self.canvas.rows() == 0 {
            return match end {
                0 if self.blanks_above.last().is_none_or(|last| last.cells == 0) => Ok(()),
                _ => try_push(&mut self.blanks_above, extent(end)),
            };
        }
        if solid_end == 0 && (end < self.shortest.cells || self.gap.is_some()) {
            self.gap.get_or_insert(line.number);
            return Ok(());
        }
        if let Some(gap) = self.gap {
            let message = format!(
                "this line is blank, but the map goes on at line {}; an open row needs all {}",
                line.number,
                counted(self.shortest.cells as u64, "cell")
            );
            return Err(InputError::at(gap, 1, message).into());
        }
        if self.canvas.rows() == 0 {
            let text = line.text();
            let dots = if self.canvas.legend.names('…') {
                0
            } else {
                text.matches('…').count()
            };
            self.start(extent(text[..end].chars().count() + 2 * dots))?;
        }
        let cells = self.canvas.scan(line, 0, end)?;
        let solid = cells - (end - solid_end);
        if cells < self.solid.cells {
            return Err(self.ragged(line, cells, self.solid));
        }
        if solid > self.shortest.cells {
            return Err(self.ragged(line, solid, self.shortest));
        }
        if solid > self.solid.cells {
            self.solid = extent(solid);
        }
        self.note_length(extent(cells));
        self.padding.note(line.bytes);
        self.canvas.add_row()
    }

    /// Fixes the width, and adds the lines of spaces that are rows.
    fn start(&mut self, first: Extent) -> Result<()> {
        (self.shortest, self.longest) = (first, first);
        self.canvas.start(first.cells, None)?;
        let blanks = std::mem::take(&mut self.blanks_above);
        let spaces = vec![b' '; if blanks.is_empty() { 0 } else { first.cells }];
        for &blank in blanks
            .iter()
            .rev()
            .take_while(|blank| blank.cells >= first.cells)
        {
            self.canvas.scan(
                Line {
                    number: blank.line,
                    bytes: &spaces,
                },
                0,
                first.cells,
            )?;
            self.canvas.add_row()?;
            self.note_length(blank);
        }
        Ok(())
    }

    /// Ends the map, which may be nothing but spaces.
    fn close(&mut self) -> Result<()> {
        if self.canvas.rows() > 0 {
            return Ok(());
        }
        self.blanks_above.pop_if(|last| last.cells == 0);
        let last = self.blanks_above.last().copied();
        self.start(last.ok_or_else(|| fault("there is no map: the input is empty"))?)
    }

    fn note_length(&mut self, row: Extent) {
        if row.cells < self.shortest.cells {
            self.shortest = row;
        }
        if row.cells > self.longest.cells {
            self.longest = row;
        }
    }

    fn ragged(&self, line: Line, cells: usize, other: Extent) -> Error {
        let mut message = format!(
            "this row has {}, but line {} has {}",
            counted(cells as u64, "cell"),
            other.line,
            other.cells
        );
        if self.padding.spaces || line.bytes.contains(&b' ') {
            message += "; a space is a cell, also at the end of a row";
        }
        line.error(offset_of(line, cells.min(other.cells)), message)
    }
}

/// Evidence that spaces round a map were never meant as cells.
#[derive(Default)]
struct Padding {
    dots: bool,
    spaces: bool,
    /// Whether some row starts with a symbol.
    flush: bool,
    /// Whether some row is all spaces.
    blank_row: bool,
    rows: usize,
}

impl Padding {
    /// How many rows are searched for a dot or a space.
    const SAMPLE: usize = 64;

    fn note(&mut self, row: &[u8]) {
        self.flush |= !row.starts_with(b" ");
        self.blank_row |= is_blank(row);
        self.rows += 1;
        if self.rows <= Self::SAMPLE {
            self.dots |= row.contains(&b'.');
            self.spaces |= row.contains(&b' ');
        }
    }

    /// Whoever draws open ground with dots is unlikely to want a lane of spaces round the map.
    fn warning(&self, trailing: bool) -> Option<Warning> {
        let place = match () {
            () if !self.dots => return None,
            () if !self.flush => "at the start of every row",
            () if trailing => "at the end of every row",
            () if self.blank_row => "that fill a whole line",
            () => return None,
        };
        Some(Warning::new(
            None,
            format!("the spaces {place} are read as cells"),
        ))
    }
}

/// A warning for a map whose cells seem to stand apart, so that every wall would leak.
fn spaced_out(text: &Text) -> Option<Warning> {
    let rows = text.opening().map(|line| line.bytes.trim_ascii());
    let rows = rows.skip_while(|row| size(row).is_some());
    let gap = *rows
        .clone()
        .next()?
        .get(1)
        .filter(|gap| b" \t,;".contains(gap))?;
    let alternates = |row: &[u8]| {
        row.len() >= 5
            && row
                .iter()
                .enumerate()
                .all(|(at, &byte)| (byte == gap) == (at % 2 == 1))
    };
    let message = format!(
        "the {:?} between each two symbols is read as a cell too",
        char::from(gap)
    );
    (rows.clone().count() > 1 && rows.clone().all(alternates)).then(|| Warning::new(None, message))
}
