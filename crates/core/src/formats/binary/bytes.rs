//! A stream that is taken a piece at a time, without copying.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use crate::error::{Error, Result, Warning};
use crate::formats::fault;
use crate::grid::try_reserve;
use crate::text::read_some;

/// Large enough to make system calls cheap, and small enough to stay in the cache.
const BUFFER: usize = 64 << 10;

/// Memory grows with the bytes that really come, whatever length is asked for.
pub struct Bytes<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not yet given out.
    start: usize,
    end: usize,
    exhausted: bool,
}

impl<'a> Bytes<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            exhausted: false,
        }
    }

    /// The next `len` bytes, or `None` if the stream ends before.
    #[inline]
    pub(super) fn next(&mut self, len: usize) -> Result<Option<&[u8]>> {
        while self.end - self.start < len {
            if self.end - self.start > self.buffer.len() / 2 {
                try_reserve(&mut self.buffer, BUFFER)?;
                self.buffer.resize(self.buffer.capacity(), 0);
            }
            if !self.refill()? {
                return Ok(None);
            }
        }
        self.start += len;
        Ok(Some(&self.buffer[self.start - len..self.start]))
    }

    /// A warning if there is more after the `what` that has been read.
    pub(super) fn leftovers(&mut self, what: &str) -> Result<Vec<Warning>> {
        let more = !self.fill_buf()?.trim_ascii().is_empty();
        let message = format!("skipped what follows the first {what}");
        Ok(Vec::from_iter(more.then(|| Warning::new(None, message))))
    }

    /// Reads more after what is left, and tells whether there was any.
    fn refill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if !self.exhausted {
            let count = read_some(&mut self.source, &mut self.buffer[self.end..])?;
            (self.end, self.exhausted) = (self.end + count, count == 0);
        }
        Ok(!self.exhausted)
    }
}

pub(super) fn cut_short(rows: usize, cols: usize) -> Error {
    fault(format!(
        "the file is cut short: it ends before all {rows} x {cols} cells"
    ))
}

impl Read for Bytes<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Bytes<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.refill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn consume(&mut self, amount: usize) {
        self.start += amount;
    }
}

/// The PNG decoder asks for this trait, but never seeks.
impl Seek for Bytes<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
