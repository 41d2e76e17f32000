//! Telling a file's format from its first bytes and lines.

use std::fmt;
use std::io::Read;

use super::binary::pnm;
use super::list::{self, List};
use super::numbers::{esri, sniff};
use super::symbols::{movingai, plain};
use super::{Reader, Text, ros};
use crate::error::Result;
use crate::text::{Bytes, peek};

/// A kind of file. It shows as in "this is a text map".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Plain,
    MovingAi,
    Table,
    Digits,
    NumberList,
    SymbolList,
    Esri,
    Npy,
    Png,
    Pnm,
    Tiff,
    Ros,
}

impl Format {
    /// A short name, for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "text",
            Self::MovingAi => "movingai",
            Self::Table => "table",
            Self::Digits => "digits",
            Self::NumberList | Self::SymbolList => "list",
            Self::Esri => "asc",
            Self::Npy => "npy",
            Self::Png => "png",
            Self::Pnm => "pgm",
            Self::Tiff => "tiff",
            Self::Ros => "ros",
        }
    }

    /// Whether its cells are characters, and so never heights.
    pub fn has_symbols(self) -> bool {
        matches!(self, Self::Plain | Self::MovingAi | Self::SymbolList)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "a text map",
            Self::MovingAi => "a MovingAI map",
            Self::Table => "a number table",
            Self::Digits => "rows of digits",
            Self::NumberList => "a list of numbers",
            Self::SymbolList => "a list of symbols",
            Self::Esri => "an ESRI grid",
            Self::Npy => "a NumPy array",
            Self::Png => "a PNG picture",
            Self::Pnm => "a PGM picture",
            Self::Tiff => "a TIFF",
            Self::Ros => "a ROS map",
        })
    }
}

/// A file whose cells are still to be read.
pub(super) enum Opened<'a> {
    Binary(Bytes<'a>),
    Text(Text<'a>),
    List(List),
}

/// The format of a file, as `reader` sees it when it is asked for heights or for walls.
pub fn format_of(mut source: impl Read, reader: &Reader, heights: bool) -> Result<Format> {
    Ok(open(&mut source, reader, heights)?.0)
}

pub(super) fn open<'a>(
    source: &'a mut dyn Read,
    reader: &Reader,
    heights: bool,
) -> Result<(Format, Opened<'a>)> {
    let (head, whole) = peek(source)?;
    let binary = match head[..] {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Format::Npy,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [b'P', b'4'..=b'6', ..] if pnm::begins(&head[..head.len().min(16)]) => Format::Pnm,
        _ => {
            return open_text(
                Text::new(whole, &|symbol| reader.names(symbol))?,
                reader,
                heights,
            );
        }
    };
    Ok((binary, Opened::Binary(Bytes::new(whole))))
}

fn open_text<'a>(
    mut text: Text<'a>,
    reader: &Reader,
    heights: bool,
) -> Result<(Format, Opened<'a>)> {
    let first = text.opening().next().map(|line| line.bytes.trim_ascii());
    let format = match first {
        Some(start @ [b'P', b'1'..=b'3', ..]) if pnm::begins(start) => Format::Pnm,
        Some(start) if movingai::begins(start) => Format::MovingAi,
        Some(start) if esri::begins(start) => Format::Esri,
        Some(_) if ros::begins(&text) => Format::Ros,
        _ if reader.digits => Format::Digits,
        None if heights => Format::Table,
        Some(_) if is_table(&text, reader, heights) => Format::Table,
        _ => Format::Plain,
    };
    let start = match format {
        Format::Table => list::start(&text, reader),
        Format::Plain | Format::Digits => {
            list::start(&text, reader).or_else(|| list::wrapped_rows(&text, reader))
        }
        _ => None,
    };
    let Some(start) = start else {
        return Ok((format, Opened::Text(text)));
    };
    let list = List::read(&mut text, start)?;
    let format = match format {
        Format::Digits => Format::Digits,
        _ if list.holds_numbers(reader) => Format::NumberList,
        _ => Format::SymbolList,
    };
    Ok((format, Opened::List(list)))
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
