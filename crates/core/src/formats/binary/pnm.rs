//! PGM pictures, and their kin PBM and PPM, each in binary and in text.

use super::pixels::{Picture, Shape};
use super::{Bytes, cut_short, leftovers};
use crate::error::{Error, Result, Warning};
use crate::formats::{Reader, Text, fault};
use crate::grid::{try_push, try_reserve};
use crate::text::{Line, quoted, whole};

/// Whether the bytes start with a magic number, and go on as a header does.
pub fn begins(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', rest @ ..] = bytes else {
        return false;
    };
    let apart = rest
        .first()
        .is_none_or(|&next| next.is_ascii_whitespace() || next == b'#');
    apart && matches!(rest.trim_ascii_start(), [] | [b'#' | b'0'..=b'9', ..])
}

pub struct Pnm<'a> {
    source: Source<'a>,
    shape: Shape,
    /// Whether a pixel is one bit, which is set for black.
    bitmap: bool,
    row: Vec<u8>,
}

enum Source<'a> {
    Binary(Bytes<'a>),
    Text(Box<Tokens<'a>>),
}

/// The picture in `P4` to `P6`.
pub fn open_binary<'a>(bytes: Bytes<'a>, reader: &Reader) -> Result<Pnm<'a>> {
    open(Source::Binary(bytes), reader)
}

/// The picture in `P1` to `P3`.
pub fn open_text<'a>(text: Text<'a>, reader: &Reader) -> Result<Pnm<'a>> {
    let (line, number, at) = Default::default();
    let tokens = Tokens {
        text,
        line,
        number,
        at,
    };
    open(Source::Text(Box::new(tokens)), reader)
}

fn open<'a>(mut source: Source<'a>, reader: &Reader) -> Result<Pnm<'a>> {
    let magic = match &mut source {
        Source::Binary(bytes) => bytes.next(2)?,
        Source::Text(tokens) => tokens.next(2)?,
    };
    let (bitmap, channels) = match magic {
        Some(b"P1" | b"P4") => (true, 1),
        Some(b"P2" | b"P5") => (false, 1),
        _ => (false, 3),
    };
    let (cols, rows) = (
        source.header_number("width")?,
        source.header_number("height")?,
    );
    let (rows, cols) = reader.check_size(rows, cols)?;
    let max = if bitmap {
        1
    } else {
        source.header_number("maximum value")?
    };
    let max = u16::try_from(max).ok().filter(|&max| max > 0);
    let max =
        max.ok_or_else(|| fault("the maximum value of a PGM picture must be from 1 to 65535"))?;
    let shape = Shape {
        rows,
        cols,
        channels,
        max,
    };
    Ok(Pnm {
        source,
        shape,
        bitmap,
        row: Vec::new(),
    })
}

impl Source<'_> {
    fn header_number(&mut self, name: &str) -> Result<u64> {
        let number = match self {
            Self::Binary(bytes) => binary_header_number(bytes)?,
            Self::Text(tokens) => tokens.next(usize::MAX)?.and_then(whole),
        };
        number.ok_or_else(|| {
            fault(format!(
                "the header of this PGM picture has no valid {name}"
            ))
        })
    }
}

/// A number and the one blank after it, since the next byte may be a pixel.
fn binary_header_number(bytes: &mut Bytes) -> Result<Option<u64>> {
    let (mut number, mut in_comment) = (None::<u64>, false);
    while let Some(&[byte]) = bytes.next(1)? {
        in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        match byte {
            _ if in_comment => {}
            b'0'..=b'9' => {
                number = Some(
                    number
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add((byte - b'0').into()),
                )
            }
            _ if !byte.is_ascii_whitespace() => break,
            _ if number.is_some() => return Ok(number),
            _ => {}
        }
    }
    Ok(None)
}

impl Picture for Pnm<'_> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn next_row(&mut self) -> Result<&[u8]> {
        let shape @ Shape {
            rows,
            cols,
            channels,
            max,
        } = self.shape;
        self.row.clear();
        match &mut self.source {
            Source::Binary(bytes) if self.bitmap => {
                let bits = bytes
                    .next(cols.div_ceil(8))?
                    .ok_or_else(|| cut_short(rows, cols))?;
                try_reserve(&mut self.row, bits.len() * 8)?;
                self.row.extend(
                    bits.iter()
                        .flat_map(|byte| [7, 6, 5, 4, 3, 2, 1, 0].map(|bit| !byte >> bit & 1)),
                );
                self.row.truncate(cols);
            }
            Source::Binary(bytes) => {
                let row = bytes
                    .next(shape.row_bytes())?
                    .ok_or_else(|| cut_short(rows, cols))?;
                let highest = match max {
                    255 | u16::MAX => None,
                    256.. => row
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&sample| u16::from_be_bytes(sample))
                        .max(),
                    _ => row.iter().copied().max().map(u16::from),
                };
                return match highest.filter(|&highest| highest > max) {
                    Some(value) => Err(fault(format!(
                        "a pixel is {value}, but the header's maximum is {max}"
                    ))),
                    None => Ok(row),
                };
            }
            Source::Text(tokens) => {
                for _ in 0..cols * channels {
                    // The digits of a bitmap need nothing between them.
                    let word = tokens.next(if self.bitmap { 1 } else { usize::MAX })?;
                    let word = word.ok_or_else(|| cut_short(rows, cols))?;
                    let Some(value) = whole(word).filter(|&value| value <= max.into()) else {
                        let (length, shown) = (word.len(), quoted(word));
                        return Err(tokens.error(
                            length,
                            format!("{shown} is not a whole number from 0 to {max}"),
                        ));
                    };
                    if shape.is_deep() {
                        try_push(&mut self.row, (value >> 8) as u8)?;
                    }
                    try_push(&mut self.row, value as u8 ^ u8::from(self.bitmap))?;
                }
            }
        }
        Ok(&self.row)
    }

    fn finish(&mut self) -> Result<Vec<Warning>> {
        let Shape { rows, cols, .. } = self.shape;
        match &mut self.source {
            Source::Binary(bytes) => leftovers(bytes, "picture"),
            Source::Text(tokens) => match tokens.next(usize::MAX)?.map(<[u8]>::len) {
                Some(length) => Err(tokens.error(
                    length,
                    format!("a value too many for {rows} x {cols} pixels"),
                )),
                None => {
                    let mut warnings = Vec::new();
                    tokens.text.finish(&mut warnings)?;
                    Ok(warnings)
                }
            },
        }
    }
}

/// The numbers of a picture in text, without its comments.
struct Tokens<'a> {
    text: Text<'a>,
    line: Vec<u8>,
    number: u64,
    at: usize,
}

impl Tokens<'_> {
    /// The next word, or its first `limit` bytes.
    fn next(&mut self, limit: usize) -> Result<Option<&[u8]>> {
        loop {
            let rest = self.line[self.at..].trim_ascii_start();
            let in_word = |byte: &&u8| !byte.is_ascii_whitespace() && **byte != b'#';
            let length = rest.iter().take(limit).take_while(in_word).count();
            if length > 0 {
                self.at = self.line.len() - rest.len() + length;
                return Ok(Some(&self.line[self.at - length..self.at]));
            }
            let Some(line) = self.text.next()? else {
                return Ok(None);
            };
            line.bytes.clone_into(&mut self.line);
            (self.number, self.at) = (line.number, 0);
        }
    }

    /// An error at the last word, which was `length` bytes long.
    fn error(&self, length: usize, message: String) -> Error {
        Line {
            number: self.number,
            bytes: &self.line,
        }
        .error(self.at - length, message)
    }
}
