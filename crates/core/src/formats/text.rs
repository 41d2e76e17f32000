//! Lines without what cannot be seen, of which the first few can be looked at in advance.

use std::io::Read;

use crate::error::Result;
use crate::text::{Line, Lines, pieces};

/// The opening is this many lines, or fewer that fill [`OPENING_BYTES`].
const OPENING_LINES: usize = 64;
const OPENING_BYTES: usize = 256 << 10;
/// Enough for a title, a header and two rows, however long they are.
const FEWEST_LINES: usize = 4;

/// The lines of a stream in UTF-8, with invisible characters dropped and every kind of space plain.
pub(super) struct Text<'a> {
    lines: Lines<'a>,
    opening: Vec<Vec<u8>>,
    /// How many lines of the opening have been given out.
    replayed: usize,
    tidied: String,
}

impl<'a> Text<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let mut text = Self {
            lines: Lines::new(source)?,
            opening: Vec::new(),
            replayed: 0,
            tidied: String::new(),
        };
        let (mut opening, mut bytes, mut filled) = (Vec::new(), 0, 0);
        while filled < OPENING_LINES && bytes < OPENING_BYTES || opening.len() < FEWEST_LINES {
            let Some(line) = text.next()? else { break };
            bytes += line.bytes.len() + 1;
            filled += usize::from(!line.bytes.is_empty() && !line.bytes.starts_with(b"# "));
            opening.push(line.bytes.to_vec());
        }
        Ok(Self { opening, ..text })
    }

    /// The first lines, but for blank ones. This does not move [`Self::next`] on.
    pub fn opening(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let lines = (1..).zip(&self.opening);
        lines
            .map(|(number, bytes)| Line { number, bytes })
            .filter(|line| !is_blank(line.bytes))
    }

    /// The number of the line after the last, once all have been given out.
    pub fn end(&self) -> u64 {
        self.lines.number + 1
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if let Some(bytes) = self.opening.get(self.replayed) {
            self.replayed += 1;
            let number = self.replayed as u64;
            return Ok(Some(Line { number, bytes }));
        }
        let Some(line) = self.lines.next()? else {
            return Ok(None);
        };
        if line.is_plain() {
            return Ok(Some(line));
        }
        self.tidied = line.text().into();
        let bytes = self.tidied.as_bytes();
        Ok(Some(Line { bytes, ..line }))
    }
}

pub(super) fn is_blank(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().is_empty()
}

/// The pieces of a line between blanks, each with its offset.
pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    pieces(bytes, b"")
}
