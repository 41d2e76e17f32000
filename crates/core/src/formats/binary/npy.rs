//! NumPy arrays, in either byte order and either memory order.

use half::f16;

use super::npy_header::Header;
use super::samples::make_room;
use super::{Bytes, cut_short, leftovers};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::formats::grades::Grades;
use crate::formats::nodata::NoData;
use crate::formats::{HeightMap, Map, NumberType, Reader, Sample};
use crate::grid::GridBuilder;

pub fn read(mut bytes: Bytes, reader: &Reader) -> Result<Map> {
    let header = Header::read(&mut bytes, reader)?;
    let (lines, length) = match header.column_major {
        true => (header.cols, header.rows),
        false => (header.rows, header.cols),
    };
    // A value is zero if it has no bit set but a float's sign.
    let sign_byte = if header.big_endian {
        0
    } else {
        header.size - 1
    };
    let bits = !(u64::from(header.kind == b'f') << (8 * sign_byte + 7));
    let (engine, mut grid) = (Engine::current()?, GridBuilder::new(length, Some(lines))?);
    let mut grades = Grades::default();
    for _ in 0..lines {
        let line = bytes.next(length * header.size)?;
        let line = line.ok_or_else(|| cut_short(header.rows, header.cols))?;
        let value = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
        };
        grades.note(
            line.chunks_exact(header.size)
                .map(|bytes| value(bytes) & bits),
        );
        let mut writer = grid.push_row()?;
        engine.vectorize(
            #[inline(always)]
            || match header.size {
                1 => writer.pack(line, |value| value == 0),
                2 => writer.pack(line.as_chunks().0, |value| {
                    u16::from_le_bytes(value) & bits as u16 == 0
                }),
                4 => writer.pack(line.as_chunks().0, |value| {
                    u32::from_le_bytes(value) & bits as u32 == 0
                }),
                _ => writer.pack(line.as_chunks().0, |value| {
                    u64::from_le_bytes(value) & bits == 0
                }),
            },
        );
    }
    let grid = grid.finish()?;
    let blocked = if header.column_major {
        grid.transposed()?
    } else {
        grid
    };
    Ok(Map {
        grades,
        ..Map::unmarked(blocked, leftovers(&mut bytes, "array")?)
    })
}

pub fn read_heights(mut bytes: Bytes, reader: &Reader) -> Result<HeightMap> {
    let header = Header::read(&mut bytes, reader)?;
    let mut nodata = NoData::new(None, reader);
    if (header.kind, header.size) == (b'f', 2) {
        nodata = nodata.of_halves();
    }
    let mut array = Array {
        bytes,
        header,
        nodata,
    };
    let mut map = match (array.header.kind, array.header.size) {
        (b'b' | b'u', 1) => array.decode(u8::from_le_bytes),
        (b'u', 2) => array.decode(u16::from_le_bytes),
        (b'u', 4) => array.decode(|value| i64::from(u32::from_le_bytes(value))),
        (b'u', _) => array.decode(u64::from_le_bytes),
        (b'i', 1) => array.decode(|value| i16::from(i8::from_le_bytes(value))),
        (b'i', 2) => array.decode(i16::from_le_bytes),
        (b'i', 4) => array.decode(i32::from_le_bytes),
        (b'i', _) => array.decode(i64::from_le_bytes),
        (_, 2) => array.decode(|value| f16::from_le_bytes(value).to_f32()),
        (_, 4) => array.decode(f32::from_le_bytes),
        (_, _) => array.decode(f64::from_le_bytes),
    }?;
    map.warnings.extend(leftovers(&mut array.bytes, "array")?);
    let Header { kind, size, .. } = array.header;
    map.storage.number_type = NumberType { kind, size };
    Ok(map)
}

struct Array<'a> {
    bytes: Bytes<'a>,
    header: Header,
    nodata: NoData,
}

impl Array<'_> {
    /// The heights, each made by `value` from its bytes in little-endian order.
    fn decode<T: Sample, const N: usize>(
        &mut self,
        value: impl Fn([u8; N]) -> T,
    ) -> Result<HeightMap> {
        const PIECE: usize = 32 << 10;
        let Header { rows, cols, .. } = self.header;
        let mut values = Vec::new();
        while values.len() < rows * cols {
            let count = (rows * cols - values.len()).min(PIECE / N);
            let piece = self
                .bytes
                .next(count * N)?
                .ok_or_else(|| cut_short(rows, cols))?;
            let piece = piece.as_chunks::<N>().0.iter().copied();
            make_room(&mut values, count, rows * cols)?;
            if self.header.big_endian {
                values
                    .extend(piece.map(|bytes| value(std::array::from_fn(|at| bytes[N - 1 - at]))));
            } else {
                values.extend(piece.map(&value));
            }
        }
        if self.header.column_major {
            values = in_reading_order(&values, rows, cols)?;
        }
        self.nodata.apply((rows, cols), values, None, None)
    }
}

/// Transposes in blocks, so that both sides stay in the cache.
fn in_reading_order<T: Sample>(columns: &[T], rows: usize, cols: usize) -> Result<Vec<T>> {
    const BLOCK: usize = 32;
    let mut values = bytemuck::try_zeroed_vec(columns.len())
        .map_err(|()| Error::no_room_for::<T>(columns.len()))?;
    for (top, band) in (0..).step_by(BLOCK).zip(values.chunks_mut(BLOCK * cols)) {
        for left in (0..cols).step_by(BLOCK) {
            for (row, line) in (top..).zip(band.chunks_mut(cols)) {
                for (col, value) in (left..).zip(&mut line[left..cols.min(left + BLOCK)]) {
                    *value = columns[col * rows + row];
                }
            }
        }
    }
    Ok(values)
}
