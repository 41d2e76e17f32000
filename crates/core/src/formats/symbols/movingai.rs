//! The `.map` files of the MovingAI pathfinding benchmarks.

use super::canvas::{Canvas, offset_of};
use super::legend::Legend;
use crate::error::{InputError, Result};
use crate::formats::text::{is_blank, words};
use crate::formats::{Map, Reader, Text};
use crate::text::{counted, whole};

/// Water, `W`, cannot be entered from land, so to a traveller on land it is a wall.
const WALLS: &str = "@OTW";
const OPEN: &str = ".GS";

fn is_key(word: &[u8], key: &str) -> bool {
    word.eq_ignore_ascii_case(key.as_bytes())
}

pub fn begins(line: &[u8]) -> bool {
    match words(line).take(3).collect::<Vec<_>>()[..] {
        [(_, key), (_, value)] if is_key(key, "type") => value.iter().all(u8::is_ascii_alphabetic),
        [(_, key), (_, value)] => {
            (is_key(key, "height") || is_key(key, "width")) && whole(value).is_some()
        }
        _ => false,
    }
}

pub fn read(text: &mut Text, reader: &Reader) -> Result<Map> {
    let (rows, cols) = read_header(text, reader)?;
    let mut canvas = Canvas::new(Legend::new(WALLS, OPEN, reader), reader)?;
    canvas.start(cols, Some(rows))?;
    while let Some(line) = text.next()? {
        // This format has no blank cell.
        let end = line.bytes.trim_ascii_end().len();
        let start = end - line.bytes.trim_ascii().len();
        if start == end {
            continue;
        }
        if canvas.rows() == rows {
            return Err(line.error(start, format!("a row too many: the height is {rows}")));
        }
        let cells = canvas.scan(line, start, end)?;
        if cells != cols {
            let message = format!(
                "this row has {}, but the width is {cols}",
                counted(cells as u64, "cell")
            );
            return Err(line.error(offset_of(line, start + cols.min(cells)), message));
        }
        canvas.add_row()?;
    }
    if canvas.rows() < rows {
        let found = counted(canvas.rows() as u64, "row");
        let message = format!("the map ends after {found}, but the height is {rows}");
        return Err(InputError::at(text.end(), 1, message).into());
    }
    canvas.finish(cols, Vec::new())
}

fn read_header(text: &mut Text, reader: &Reader) -> Result<(usize, usize)> {
    let (mut height, mut width) = (None, None);
    while let Some(line) = text.next()? {
        match words(line.bytes).take(3).collect::<Vec<_>>()[..] {
            _ if is_blank(line.bytes) => {}
            [(_, key), _] if is_key(key, "type") => {}
            [(at, key), (value_at, value)] if is_key(key, "height") || is_key(key, "width") => {
                let side = if is_key(key, "height") {
                    &mut height
                } else {
                    &mut width
                };
                let value =
                    whole(value).ok_or_else(|| line.error(value_at, "expected a whole number"))?;
                if side.replace(value).is_some() {
                    return Err(line.error(at, "the header gives this twice"));
                }
            }
            [(at, key)] if is_key(key, "map") => {
                let lacking = || line.error(at, "the header must give both 'height' and 'width'");
                let (rows, cols) = height.zip(width).ok_or_else(lacking)?;
                return reader.check_size(rows, cols);
            }
            _ => return Err(line.error(0, "expected 'type NAME', 'height N', 'width N' or 'map'")),
        }
    }
    Err(InputError::at(text.end(), 1, "the file ends before the line 'map'").into())
}
