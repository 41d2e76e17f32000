//! The header of an `.npy` file: a Python dictionary of three keys.

use super::Bytes;
use crate::error::{Error, Result};
use crate::formats::text::{quoted, whole};
use crate::formats::{Reader, fault};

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
        let text = String::from_utf8_lossy(text).replace('"', "'");
        let value = |key: &str| {
            let (_, rest) = text
                .split_once(&format!("'{key}'"))
                .ok_or_else(|| damaged(key))?;
            let rest = rest
                .trim_start()
                .strip_prefix(':')
                .ok_or_else(|| damaged(key))?;
            Ok::<_, Error>(rest.trim_start())
        };
        let (big_endian, kind, size) = number_type(value("descr")?)?;
        let column_major = match value("fortran_order")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged("fortran_order")),
        };
        let (rows, cols) = match shape(value("shape")?).ok_or_else(|| damaged("shape"))?[..] {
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
            column_major,
            big_endian,
            kind,
            size,
        })
    }
}

fn number_type(text: &str) -> Result<(bool, u8, usize)> {
    let name = text
        .strip_prefix('\'')
        .and_then(|rest| rest.split_once('\''));
    let name = name.map(|(name, _)| name.as_bytes());
    let (order, kind, size) = match name {
        Some(&[order @ (b'<' | b'>' | b'|' | b'='), kind, size]) => (order, kind, size),
        Some(&[kind, size]) => (b'=', kind, size),
        _ => (0, 0, 0),
    };
    match (kind, size) {
        (b'b', b'1') | (b'u' | b'i', b'1' | b'2' | b'4' | b'8') | (b'f', b'2' | b'4' | b'8') => {
            Ok((order == b'>', kind, usize::from(size - b'0')))
        }
        _ => Err(fault(format!(
            "this array holds {}, but a map needs booleans, integers or floats of up to 64 bits",
            name.map_or_else(
                || "records".into(),
                |name| format!("the type {}", quoted(name))
            )
        ))),
    }
}

fn shape(text: &str) -> Option<Vec<u64>> {
    let (sides, _) = text.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote an L after each number.
    let side = |side: &str| whole(side.trim().trim_end_matches('L').as_bytes());
    sides.trim().split_terminator(',').map(side).collect()
}
