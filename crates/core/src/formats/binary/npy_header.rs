//! The header of an `.npy` file: a Python dictionary of three keys.

use serde::Deserialize;

use super::Bytes;
use crate::error::{Error, Result};
use crate::formats::{Reader, fault};
use crate::text::quoted;

/// NumPy itself refuses a header of more than 10,000 bytes.
const MAX_HEADER: usize = 1 << 16;

pub(super) struct Header {
    pub rows: usize,
    pub cols: usize,
    pub column_major: bool,
    pub big_endian: bool,
    /// `b`, `u`, `i` or `f`.
    pub kind: u8,
    /// In bytes: 1, 2, 4 or 8.
    pub size: usize,
}

fn damaged(part: &str) -> Error {
    fault(format!(
        "the header of this .npy file is damaged: it has no valid {part}"
    ))
}

impl Header {
    pub fn read(bytes: &mut Bytes, reader: &Reader) -> Result<Self> {
        let length_size = match bytes.next(8)? {
            Some([.., 1, _]) => 2,
            Some([.., 2 | 3, _]) => 4,
            _ => return Err(damaged("version")),
        };
        let length = bytes.next(length_size)?.ok_or_else(|| damaged("length"))?;
        let length = length
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | usize::from(byte));
        if length > MAX_HEADER {
            return Err(damaged("length"));
        }
        let text = bytes.next(length)?.ok_or_else(|| damaged("length"))?;
        let fields = Fields::of(&String::from_utf8_lossy(text))?;
        let (big_endian, kind, size) = number_type(fields.descr.as_bytes())?;
        let shape = fields.shape.into_iter().map(u64::try_from);
        let shape: Vec<_> = shape
            .collect::<Result<_, _>>()
            .map_err(|_| damaged("shape"))?;
        let (rows, cols) = match shape[..] {
            [rows, cols] => reader.check_size(rows, cols)?,
            ref sides => {
                let message =
                    format!("a map has two dimensions, but this array's shape is {sides:?}");
                return Err(fault(message));
            }
        };
        Ok(Self {
            rows,
            cols,
            column_major: fields.fortran_order,
            big_endian,
            kind,
            size,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    descr: String,
    fortran_order: bool,
    shape: Vec<i64>,
}

impl Fields {
    /// But for tuples, capitals and the L after Python 2's numbers, the dictionary is JSON5.
    fn of(text: &str) -> Result<Self> {
        if text.contains("[(") {
            return Err(no_numbers("records"));
        }
        let text = text
            .trim_end_matches('\0')
            .replace("L,", ",")
            .replace("L)", ")");
        let text = text.replace('(', "[").replace(')', "]");
        let text = text.replace("True", "true").replace("False", "false");
        json5::from_str(&text).map_err(|_| damaged("descr, fortran_order and shape"))
    }
}

fn number_type(name: &[u8]) -> Result<(bool, u8, usize)> {
    let bare = match name {
        [b'<' | b'>' | b'|' | b'=', bare @ ..] | bare => bare,
    };
    match *bare {
        [kind @ b'b', size @ b'1']
        | [kind @ (b'u' | b'i'), size @ (b'1' | b'2' | b'4' | b'8')]
        | [kind @ b'f', size @ (b'2' | b'4' | b'8')] => {
            Ok((name[0] == b'>', kind, usize::from(size - b'0')))
        }
        _ => Err(no_numbers(&format!("the type {}", quoted(name)))),
    }
}

fn no_numbers(found: &str) -> Error {
    fault(format!(
        "this array holds {found}, but a map needs booleans, integers or floats of up to 64 bits"
    ))
}
