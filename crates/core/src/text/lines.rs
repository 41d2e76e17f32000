//! Cutting a stream into lines, through a small buffer.

use std::borrow::Cow;
use std::io::Read;

use super::decode::{transcoded, utf8_or_cp949};
use super::foreign::foreign;
use super::{Bytes, peek, visible};
use crate::error::{Error, InputError, Result};
use crate::hint::Hinted;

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
    /// Whether [`Line::text`] would change nothing. DOS put 0x1A at the end of a file.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.bytes.is_ascii() && memchr::memchr(0x1A, self.bytes).is_none()
    }

    /// The line as it looks: without invisible characters, and with every kind of space plain.
    pub fn text(self) -> Cow<'a, str> {
        let text = utf8_or_cp949(self.bytes);
        let plain = |symbol: char| match symbol.is_whitespace() && !symbol.is_ascii() {
            true => ' ',
            false => symbol,
        };
        match self.is_plain() {
            true => text,
            false => visible(&text).map(plain).collect(),
        }
    }

    /// The place at byte `offset` of [`Line::text`], for an error to be told later.
    pub fn place(self, offset: usize) -> InputError {
        InputError::in_line(self.number, self.text().as_bytes(), offset, "")
    }

    pub fn error(self, offset: usize, message: impl Into<Hinted>) -> Error {
        self.place(offset).saying(message)
    }
}

/// The lines of a stream, ended by LF, CRLF or CR. Only the current line is held.
pub(crate) struct Lines<'a> {
    source: Bytes<'a>,
    /// The number of the last line given out, or 0.
    pub number: u64,
    /// Whether the last line ended in CR, so that an LF next belongs to it.
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let (head, source) = peek(source)?;
        if let Some(kind) = foreign(&head) {
            return Err(InputError::at(1, 1, format!("this is {kind}")).into());
        }
        Ok(Self {
            source: Bytes::new(transcoded(&head, source)),
            number: 0,
            after_return: false,
        })
    }

    /// The next line. A zero byte is an error, since no text has one.
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if std::mem::take(&mut self.after_return) {
            self.skip_line_feed()?;
        }
        let mut length = 0;
        let ending = loop {
            let unseen = &self.source.buffered()[length..];
            if let Some(at) = memchr::memchr3(b'\n', b'\r', 0, unseen) {
                length += at;
                break Some(unseen[at]);
            }
            length += unseen.len();
            if length > MAX_LINE {
                return Err(self.error(0, "this line is longer than the limit of 1 GiB"));
            }
            if !self.source.read_more()? {
                break None;
            }
        };
        match ending {
            None if length == 0 => return Ok(None),
            Some(0) => return Err(self.error(length, "this is a binary file, not text")),
            _ => self.after_return = ending == Some(b'\r'),
        }
        Ok(Some(self.give(length, usize::from(ending.is_some()))))
    }

    /// The next line without a search for its end, if it is buffered, has `length` bytes and an LF, and
    /// `is_expected`, which no line with a control character may be.
    #[inline(always)]
    pub fn next_if(
        &mut self,
        length: usize,
        is_expected: impl FnOnce(&[u8]) -> bool,
    ) -> Option<Line<'_>> {
        let (bytes, rest) = self.source.buffered().split_at_checked(length)?;
        if self.after_return || rest.first() != Some(&b'\n') || !is_expected(bytes) {
            return None;
        }
        Some(self.give(length, 1))
    }

    #[inline(always)]
    fn give(&mut self, length: usize, ending: usize) -> Line<'_> {
        self.number += 1;
        let (number, bytes) = (self.number, &self.source.advance(length + ending)[..length]);
        Line { number, bytes }
    }

    fn skip_line_feed(&mut self) -> Result<()> {
        // A CRLF file that went through one more conversion ends its lines in CR CR LF.
        while self.source.buffered().len() < 2 && self.source.read_more()? {}
        self.source.advance(match self.source.buffered() {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => 0,
        });
        Ok(())
    }

    fn error(&self, offset: usize, message: &str) -> Error {
        InputError::at(self.number + 1, offset as u64 + 1, message).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::BUFFER;

    /// Gives a byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn lines_of(source: impl Read) -> Vec<String> {
        let mut lines = Lines::new(source).unwrap();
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
        let error = Lines::new(std::io::repeat(0))
            .unwrap()
            .next()
            .err()
            .unwrap();
        assert_eq!(
            error.to_string(),
            "line 1, column 1: this is a binary file, not text"
        );
    }
}
