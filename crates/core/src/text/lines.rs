//! Cutting a stream into lines, through a small buffer.

use std::borrow::Cow;
use std::io::Read;

use super::decode::Decoded;
use super::read_some;
use crate::error::{Error, InputError, Result};
use crate::grid::try_reserve;
use crate::hint::Hinted;

/// Large enough to make system calls cheap, and small enough to stay in the cache.
const BUFFER: usize = 64 << 10;
/// The longest line in bytes: the widest map, with a separator after each cell.
const MAX_LINE: usize = 1 << 30;

/// One line without its ending.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: u64,
    /// ASCII, UTF-8 or CP949. Fast paths look for ASCII here; the rest use [`Line::text`].
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    /// The line as UTF-8, or else as CP949, which is what Korean Windows saves.
    pub fn text(self) -> Cow<'a, str> {
        match std::str::from_utf8(self.bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => {
                encoding_rs::EUC_KR
                    .decode_without_bom_handling(self.bytes)
                    .0
            }
        }
    }

    /// An error at byte `offset` of [`Line::text`].
    pub fn error(self, offset: usize, message: impl Into<Hinted>) -> Error {
        InputError::in_line(self.number, self.text().as_bytes(), offset, message).into()
    }
}

/// The lines of a stream, ended by LF, CRLF or CR. Only the current line is held.
pub(crate) struct Lines<R> {
    source: Decoded<R>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not yet given out.
    start: usize,
    end: usize,
    number: u64,
    /// Whether the last line ended in CR, so that an LF next belongs to it.
    after_return: bool,
    exhausted: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Decoded::new(source),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            number: 0,
            after_return: false,
            exhausted: false,
        }
    }

    /// The number of the last line given out, or 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line. A zero byte is an error, since no text has one.
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if std::mem::take(&mut self.after_return) {
            self.skip_line_feed()?;
        }
        let mut length = 0;
        let ending = loop {
            let unseen = &self.buffer[self.start + length..self.end];
            let found = memchr::memchr3(b'\n', b'\r', 0, unseen);
            length += found.unwrap_or(unseen.len());
            if found.is_some() {
                break Some(self.buffer[self.start + length]);
            }
            if !self.refill()? {
                break None;
            }
        };
        match ending {
            None if length == 0 => return Ok(None),
            Some(0) => return Err(self.error(length, "this is a binary file, not text")),
            _ => {}
        }
        let line = self.start..self.start + length;
        self.start = line.end + usize::from(ending.is_some());
        self.after_return = ending == Some(b'\r');
        self.number += 1;
        Ok(Some(Line {
            number: self.number,
            bytes: &self.buffer[line],
        }))
    }

    /// The next line without a search for its end, if it is buffered, has `length` bytes and an LF, and
    /// `is_expected`, which no line with a control character may be.
    #[inline(always)]
    pub fn next_if(
        &mut self,
        length: usize,
        is_expected: impl FnOnce(&[u8]) -> bool,
    ) -> Option<Line<'_>> {
        let (bytes, rest) = self.buffer[self.start..self.end].split_at_checked(length)?;
        if self.after_return || rest.first() != Some(&b'\n') || !is_expected(bytes) {
            return None;
        }
        self.start += length + 1;
        self.number += 1;
        Some(Line {
            number: self.number,
            bytes,
        })
    }

    fn skip_line_feed(&mut self) -> Result<()> {
        // A CRLF file that went through one more conversion ends its lines in CR CR LF.
        while self.end - self.start < 2 && self.refill()? {}
        self.start += match self.buffer[self.start..self.end] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => 0,
        };
        Ok(())
    }

    /// Reads more after what is left, and tells whether there was any.
    fn refill(&mut self) -> Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end > MAX_LINE {
            return Err(self.error(0, "this line is longer than the limit of 1 GiB"));
        }
        if self.buffer.len() < self.end + BUFFER / 2 {
            try_reserve(&mut self.buffer, BUFFER)?;
            self.buffer.resize(self.buffer.len() + BUFFER, 0);
        }
        if !self.exhausted {
            let count = read_some(&mut self.source, &mut self.buffer[self.end..])?;
            (self.end, self.exhausted) = (self.end + count, count == 0);
        }
        Ok(!self.exhausted)
    }

    fn error(&self, offset: usize, message: &str) -> Error {
        InputError::at(self.number + 1, offset as u64 + 1, message).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn lines_of(source: impl Read) -> Vec<String> {
        let mut lines = Lines::new(source);
        std::iter::from_fn(|| lines.next().unwrap().map(|line| line.text().into())).collect()
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        let long = ".".repeat(3 * BUFFER);
        let expected = ["호수 1", "", &long, "L…L"];
        for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
            for last in ["", ending] {
                let text = expected.join(ending) + last;
                let marked = format!("\u{FEFF}{text}");
                let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
                    text.encode_utf16().flat_map(order).collect()
                };
                for bytes in [
                    text.as_bytes(),
                    marked.as_bytes(),
                    &encoding_rs::EUC_KR.encode(&text).0,
                    &utf16(&marked, u16::to_le_bytes),
                    &utf16(&marked, u16::to_be_bytes),
                    &utf16(&text, u16::to_le_bytes),
                    &utf16(&text, u16::to_be_bytes),
                ] {
                    assert!(lines_of(bytes) == expected, "{ending:?} {last:?}");
                    assert!(lines_of(Trickle(bytes)) == expected, "{ending:?} {last:?}");
                }
            }
        }
    }

    #[test]
    fn endless_binary_is_refused_at_once() {
        let error = Lines::new(std::io::repeat(0)).next().err().unwrap();
        assert_eq!(
            error.to_string(),
            "line 1, column 1: this is a binary file, not text"
        );
    }
}
