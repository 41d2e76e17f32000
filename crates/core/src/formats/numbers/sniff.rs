//! What the start of a line looks like, before the separator is known.

use super::field::{Separator, Value, unquoted};
use crate::formats::Text;

/// How many of a line's pieces are enough to judge it.
const SAMPLE: usize = 16;

fn pieces(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    crate::text::pieces(line, b",;\"").map(|piece| piece.1)
}

/// How many of the first pieces are values, and how many are not.
fn tally(line: &[u8]) -> (usize, usize) {
    let tally = |(values, others), piece| match Value::of(piece) {
        Some(_) => (values + 1, others),
        None => (values, others + 1),
    };
    pieces(line).take(SAMPLE).fold((0, 0), tally)
}

/// Whether at least half of the line is numbers.
pub fn is_numeric(line: &[u8]) -> bool {
    let (values, others) = tally(line);
    values > 0 && values >= others
}

/// The pieces between separators of any kind.
pub fn width(line: &[u8]) -> usize {
    pieces(line).count()
}

/// Whether the line is a remark, as NumPy writes them. Excel's `#N/A` and `####` are fields.
pub fn is_comment(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'#', b' ' | b'\t', rest @ ..] => rest.iter().any(|byte| !b"#*X@. \t".contains(byte)),
        [b'#'] => true,
        [b'#', next, ..] => next.is_ascii_lowercase(),
        _ => false,
    }
}

/// The separator that a line such as Excel's `sep=;` declares.
pub(super) fn declared(line: &[u8]) -> Option<Separator> {
    match unquoted(line) {
        b"sep=;" => Some(Separator::Semicolon),
        b"sep=," => Some(Separator::Comma),
        b"sep=\t" => Some(Separator::Tab),
        _ => None,
    }
}

/// The table's one separator, judged by the opening lines that look most like rows.
pub(super) fn separator(text: &Text) -> Separator {
    let lines = text.opening().map(|line| line.bytes);
    if let Some(separator) = lines.clone().next().and_then(declared) {
        return separator;
    }
    let lines = lines.filter(|line| !is_comment(line));
    let mut rows: Vec<_> = lines.clone().filter(|line| tally(line).1 == 0).collect();
    if rows.is_empty() {
        rows = lines.filter(|line| is_numeric(line)).collect();
    }
    let has = |byte| rows.iter().any(|row| row.contains(&byte));
    let spaced = |row: &&[u8]| {
        Separator::Tab
            .fields(row)
            .take(SAMPLE)
            .any(|field| field.contains(&b' '))
    };
    match () {
        () if has(b';') => Separator::Semicolon,
        () if has(b',') => Separator::Comma,
        () if has(b'\t') && !rows.iter().any(spaced) => Separator::Tab,
        () => Separator::Blank,
    }
}
