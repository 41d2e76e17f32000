//! Telling a file's format from its first bytes and lines.

use std::fmt;
use std::io::Read;

use super::binary::pnm;
use super::numbers::{esri, sniff};
use super::symbols::{movingai, plain};
use super::{Reader, Text, fault, ros};
use crate::error::Result;
use crate::text::{Bytes, peek};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Plain,
    MovingAi,
    Table,
    Esri,
    Npy,
    Png,
    Pnm,
    Tiff,
    Ros,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "a text map",
            Self::MovingAi => "a MovingAI map",
            Self::Table => "a number table",
            Self::Esri => "an ESRI grid",
            Self::Npy => "a NumPy array",
            Self::Png => "a PNG picture",
            Self::Pnm => "a PGM picture",
            Self::Tiff => "a TIFF",
            Self::Ros => "a ROS map",
        })
    }
}

/// A file that is still to be read from its start.
pub(super) enum Opened<'a> {
    Binary(Bytes<'a>),
    Text(Text<'a>),
}

/// Files that people may take for maps: how they start, and what to do.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\xFF\xD8\xFF", "a JPEG picture: convert it to PNG"),
    (b"GIF87a", "a GIF picture: convert it to PNG"),
    (b"GIF89a", "a GIF picture: convert it to PNG"),
    (b"%PDF-", "a PDF document: convert the page to PNG"),
    (
        b"PK\x03\x04",
        "a ZIP archive, as .npz and .xlsx files are: save one array as .npy or one sheet as .csv",
    ),
    (
        b"\xD0\xCF\x11\xE0",
        "an Excel workbook: save the sheet as .csv",
    ),
    (b"\x1F\x8B", "compressed with gzip: pipe it through zcat"),
];

pub(super) fn open<'a>(
    source: &'a mut dyn Read,
    reader: &Reader,
    heights: bool,
) -> Result<(Format, Opened<'a>)> {
    let (head, whole) = peek(source)?;
    if let Some((_, advice)) = FOREIGN.iter().find(|sign| head.starts_with(sign.0)) {
        return Err(fault(format!("this is {advice}")));
    }
    let binary = match head[..] {
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Tiff),
        [b'P', b'4'..=b'6', ..] if pnm::begins(&head[..head.len().min(16)]) => Some(Format::Pnm),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => {
            return Err(fault("this is a BMP picture: convert it to PNG"));
        }
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => {
            return Err(fault("this is a WebP picture: convert it to PNG"));
        }
        _ => None,
    };
    if let Some(format) = binary {
        return Ok((format, Opened::Binary(Bytes::new(whole))));
    }
    let text = Text::new(whole)?;
    Ok((text_format(&text, reader, heights), Opened::Text(text)))
}

fn text_format(text: &Text, reader: &Reader, heights: bool) -> Format {
    let Some(first) = text.opening().next() else {
        return if heights {
            Format::Table
        } else {
            Format::Plain
        };
    };
    match first.bytes.trim_ascii() {
        start @ [b'P', b'1'..=b'3', ..] if pnm::begins(start) => Format::Pnm,
        start if movingai::begins(start) => Format::MovingAi,
        start if esri::begins(start) => Format::Esri,
        _ if ros::begins(text) => Format::Ros,
        _ if is_table(text, reader, heights) => Format::Table,
        _ => Format::Plain,
    }
}

fn is_table(text: &Text, reader: &Reader, heights: bool) -> bool {
    let lines = text.opening().map(|line| line.bytes);
    // The size above a puzzle's map does not make it a table.
    let sized =
        lines.clone().nth(1).is_some() && lines.clone().next().and_then(plain::size).is_some();
    let body = lines.clone().skip(usize::from(sized));
    let body: Vec<_> = body.filter(|line| !sniff::is_comment(line)).collect();
    let numeric = body.iter().filter(|line| sniff::is_numeric(line)).count();
    if reader.labels.is_some() || heights && (numeric > 0 || sized && body.is_empty()) {
        return true;
    }
    if heights {
        return !body.iter().any(|line| plain::looks_like_row(line));
    }
    if reader.walls.is_some() || reader.sought().any(|symbol| symbol.is_ascii_digit()) {
        // Digits may be symbols now, so only a flawless table counts as one.
        let mut widths = lines.map(|line| sniff::is_numeric(line).then(|| sniff::width(line)));
        let first = widths.next().flatten();
        return first > Some(1) && widths.all(|width| width == first);
    }
    // Rows such as 0110 are a drawing in digits, not a single column of numbers.
    let width = body.first().map_or(0, |line| line.trim_ascii().len());
    let drawn = |line: &&[u8]| {
        let line = line.trim_ascii();
        line.len() == width && line.iter().all(u8::is_ascii_digit)
    };
    let rows = body
        .iter()
        .filter(|line| plain::looks_like_row(line))
        .count();
    numeric > rows && !(width > 1 && body.iter().all(drawn))
}
