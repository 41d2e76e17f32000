//! The lines of a file as they look, of which the first can be studied in advance.

use std::io::Read;

use super::fence::Fence;
use crate::error::{Result, Warning};
use crate::grid::{try_push, try_reserve};
use crate::text::{Line, Lines, Skipped, pieces};

/// The opening is this many lines that hold something, or fewer that fill [`OPENING_BYTES`].
const OPENING_LINES: usize = 64;
const OPENING_BYTES: usize = 256 << 10;
/// Enough for a fence, a title, a header and two rows, however long they are.
const FEWEST_LINES: usize = 5;

/// A line of the opening.
struct Held {
    /// Equal empty rows are held once, so that any number of them may lie above the rest.
    numbers: std::ops::Range<u64>,
    bytes: Vec<u8>,
    /// Whether the file has it in plain ASCII.
    is_plain: bool,
}

impl Held {
    fn line(&self) -> Line<'_> {
        let (number, bytes) = (self.numbers.start, &self.bytes);
        Line { number, bytes }
    }
}

/// The lines of a stream as [`Line::text`] gives them, less a code fence and all outside it.
pub(super) struct Text<'a> {
    lines: Lines<'a>,
    opening: Vec<Held>,
    /// How many of `opening` have been given out, and how many repeats of the next.
    replayed: (usize, u64),
    tidied: String,
    fence: Option<Fence>,
    /// The line of the closing fence, once it is met.
    closed: Option<u64>,
    before: Skipped,
    after: Skipped,
}

impl<'a> Text<'a> {
    /// `names` tells the symbols that are surely cells, and so no fence.
    pub fn new(source: impl Read + 'a, names: &dyn Fn(char) -> bool) -> Result<Self> {
        let mut lines = Lines::new(source)?;
        let mut text = Self {
            opening: read_opening(&mut lines)?,
            lines,
            replayed: (0, 0),
            tidied: String::new(),
            fence: None,
            closed: None,
            before: Skipped::default(),
            after: Skipped::default(),
        };
        if let Some((fence, top)) = Fence::find(&Vec::from_iter(text.opening()), names) {
            let above = text
                .opening
                .partition_point(|held| held.numbers.start <= top);
            text.opening
                .drain(..above)
                .for_each(|held| text.before.add(held.line()));
            let inside = text
                .opening
                .iter()
                .take_while(|held| !fence.closes(&held.bytes));
            for held in text.opening.split_off(inside.count()) {
                text.closed.get_or_insert(held.numbers.start);
                text.after.add(held.line());
            }
            text.fence = Some(fence);
        }
        Ok(text)
    }

    /// The first lines, but for blank ones and repeats of an empty row. This does not move
    /// [`Self::next`] on.
    pub fn opening(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let lines = self.opening.iter().map(Held::line);
        lines.filter(|line| !is_blank(line.bytes))
    }

    /// Whether that line of the opening had more than ASCII in it, such as a no-break space.
    pub fn was_tidied(&self, line: Line) -> bool {
        (self.opening.iter()).any(|held| held.numbers.start == line.number && !held.is_plain)
    }

    /// The number of the line after the last, once all have been given out.
    pub fn end(&self) -> u64 {
        self.closed.unwrap_or(self.lines.number + 1)
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let (nth, repeat) = self.replayed;
        if let Some(Held { numbers, bytes, .. }) = self.opening.get(nth) {
            let number = numbers.start + repeat;
            self.replayed = match number + 1 < numbers.end {
                true => (nth, repeat + 1),
                false => (nth + 1, 0),
            };
            return Ok(Some(Line { number, bytes }));
        }
        if self.closed.is_some() {
            return Ok(None);
        }
        let Some(mut line) = self.lines.next()? else {
            return Ok(None);
        };
        if !line.is_plain() {
            self.tidied = line.text().into();
            line.bytes = self.tidied.as_bytes();
        }
        if self.fence.is_some_and(|fence| fence.closes(line.bytes)) {
            self.closed = Some(line.number);
            self.after.add(line);
            return Ok(None);
        }
        Ok(Some(line))
    }

    /// Adds a warning for the text on each side of the map, once that has been read.
    pub fn finish(&mut self, warnings: &mut Vec<Warning>) -> Result<()> {
        while self.closed.is_some()
            && let Some(line) = self.lines.next()?
        {
            self.after.add(line);
        }
        warnings.splice(..0, std::mem::take(&mut self.before).warning("before"));
        warnings.extend(std::mem::take(&mut self.after).warning("after"));
        Ok(())
    }
}

fn read_opening(lines: &mut Lines) -> Result<Vec<Held>> {
    let (mut opening, mut length, mut rows, mut count) = (Vec::<Held>::new(), 0, 0, 0);
    while (rows < OPENING_LINES && length < OPENING_BYTES || count < FEWEST_LINES)
        && let Some(line) = lines.next()?
    {
        let text = line.text();
        if !is_empty_row(text.as_bytes()) {
            (length, count) = (length + text.len(), count + 1);
            // NumPy's comments may be many.
            rows += usize::from(!text.starts_with("# "));
        } else if let Some(last) = opening
            .last_mut()
            .filter(|last| last.bytes == text.as_bytes())
        {
            last.numbers.end += 1;
            continue;
        }
        let mut bytes = Vec::new();
        try_reserve(&mut bytes, text.len())?;
        bytes.extend_from_slice(text.as_bytes());
        let (numbers, is_plain) = (line.number..line.number + 1, line.is_plain());
        try_push(
            &mut opening,
            Held {
                numbers,
                bytes,
                is_plain,
            },
        )?;
    }
    Ok(opening)
}

pub(super) fn is_blank(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().is_empty()
}

/// Whether the line is blank, or has only empty fields.
#[inline]
pub(super) fn is_empty_row(bytes: &[u8]) -> bool {
    let mut fields = bytes.split(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b';'));
    !bytes.first().is_some_and(u8::is_ascii_digit)
        && fields.all(|field| matches!(field, b"" | b"\"\""))
}

/// The pieces of a line between blanks, each with its offset.
pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    pieces(bytes, b"")
}
