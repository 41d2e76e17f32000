//! What the start of a line looks like, before the separator is known.

use super::field::{Separator, Value, unquoted};
use crate::formats::Text;

/// How many of a line's pieces are enough to judge it.
const SAMPLE: usize = 16;

/// Each byte that is not between a pair of quotes, with its offset.
fn outside_quotes(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let (last_quote, mut is_inside) = (memchr::memrchr(b'"', line), false);
    line.iter().copied().enumerate().filter(move |&(at, byte)| {
        if byte == b'"' {
            is_inside = !is_inside && Some(at) != last_quote;
        }
        !is_inside
    })
}

/// The pieces between separators of any kind.
fn pieces(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let gaps = outside_quotes(line).filter(|(_, byte)| b" \t,;".contains(byte));
    let ends = gaps.map(|(at, _)| at).chain([line.len()]);
    let pieces = ends.scan(0, |start, end| {
        Some(&line[std::mem::replace(start, end + 1)..end])
    });
    pieces.map(unquoted).filter(|piece| !piece.is_empty())
}

/// How many of the first pieces are values, and how many are not.
fn tally(line: &[u8]) -> (usize, usize) {
    let tally = |(values, others), piece| match Value::of_either_mark(piece) {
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

/// Whether the line is several numbers and nothing else.
pub fn is_plain_row(line: &[u8]) -> bool {
    matches!(tally(line), (2.., 0))
}

/// How many pieces the line has.
pub fn width(line: &[u8]) -> usize {
    pieces(line).count()
}

/// Whether the line is a remark, as NumPy writes them. Excel's `#N/A` and `####` are fields.
pub fn is_comment(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'#', b' ' | b'\t', rest @ ..] => rest.iter().any(|byte| !b"#*X@. \t".contains(byte)),
        [b'#'] => true,
        [b'#', b'n', b'/', b'a', ..] => false,
        [b'#', next, ..] => next.is_ascii_lowercase(),
        _ => false,
    }
}

/// Whether a comment has no words, so that it may be a row that starts with a wall.
pub(super) fn may_be_row(comment: &[u8]) -> bool {
    let is_cell = |piece: &[u8]| piece.len() == 1 || Value::of_either_mark(piece).is_some();
    pieces(comment).nth(1).is_some() && pieces(comment).take(SAMPLE).all(is_cell)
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
    let like_rows: [fn(&&[u8]) -> bool; 3] = [
        |line| matches!(tally(line), (1.., 0)),
        |line| is_numeric(line),
        |_| true,
    ];
    let mut choices = like_rows
        .iter()
        .map(|is_like| Vec::from_iter(lines.clone().filter(is_like)));
    let rows = choices.find(|rows| !rows.is_empty()).unwrap_or_default();
    let has = |wanted| (rows.iter()).any(|row| outside_quotes(row).any(|(_, byte)| byte == wanted));
    let any_field = |separator: Separator, test: fn(&[u8]) -> bool| {
        rows.iter().any(|row| separator.fields(row).any(test))
    };
    // Between tabs, a comma is a decimal mark or part of a name.
    let commas_separate = has(b',')
        && !any_field(Separator::Comma, |field| {
            field.contains(&b'\t') && width(field) > 1
        });
    let is_two_numbers =
        |field: &[u8]| field.contains(&b' ') && pieces(field).next().and_then(Value::of).is_some();
    match () {
        () if has(b';') => Separator::Semicolon,
        () if commas_separate => Separator::Comma,
        () if has(b'\t') && !any_field(Separator::Tab, is_two_numbers) => Separator::Tab,
        () => Separator::Blank,
    }
}
