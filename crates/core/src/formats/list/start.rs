//! Where a pasted list starts, among titles and the name that it is given.

use crate::formats::numbers::{Value, sniff};
use crate::formats::{Reader, Text};
use crate::text::{Line, pieces};

pub(super) const OPENERS: &[u8] = b"[({";
/// How far into a file and into a line a list may start.
const REACH: (usize, usize) = (12, 200);

/// The line and offset of the list's first bracket or quote, if the text holds a list.
pub fn start(text: &Text, reader: &Reader) -> Option<(u64, usize)> {
    let lines: Vec<_> = text
        .opening()
        .filter(|line| !sniff::is_comment(line.bytes))
        .collect();
    if is_drawing(&lines) {
        return None;
    }
    for (nth, line) in lines.iter().enumerate().take(REACH.0) {
        let head = &line.bytes[..line.bytes.len().min(REACH.1)];
        let below = &lines[nth + 1..];
        let is_opener = |&at: &usize| OPENERS.contains(&head[at]) && !reader.names(head[at].into());
        for at in (0..head.len()).filter(is_opener) {
            let before = head[..at].trim_ascii();
            let is_first = nth == 0 && before.is_empty();
            // A title may speak of a list, above a table.
            let is_title = || {
                !is_first
                    && ends_list(line)
                    && below.iter().any(|line| sniff::is_plain_row(line.bytes))
            };
            if may_precede(before) && opens_list(&head[at..], below, is_first) && !is_title() {
                return Some((line.number, at));
            }
        }
    }
    None
}

/// Whether the lines are a rectangle of symbols, among which brackets are cells like any other.
fn is_drawing(lines: &[Line]) -> bool {
    let [first, .., last] = lines else {
        return false;
    };
    let has_gaps = |line: &Line| line.bytes.iter().any(|byte| b", ".contains(byte));
    let may_go_on = last.bytes.ends_with(b",") || ends_list(last);
    lines
        .iter()
        .all(|line| line.bytes.len() == first.bytes.len())
        && !(may_go_on && lines.iter().any(has_gaps))
}

fn ends_list(line: &Line) -> bool {
    matches!(line.bytes.trim_ascii_end(), [.., b']' | b')' | b'}'])
}

/// Whether a list may follow this in its line: nothing, `grid =`, `Input:`, `array(` or `int[][]`.
fn may_precede(before: &[u8]) -> bool {
    matches!(
        before,
        [] | [b'`'] | [.., b'=' | b':'] | [.., b'a'..=b'z', b'('] | [.., b'[', b']']
    )
}

/// Whether brackets lead to a number or a string. Only the `first` thing in a file may be one row.
fn opens_list(head: &[u8], below: &[Line], is_first: bool) -> bool {
    let mut ahead = head.to_vec();
    for line in below.iter().take(2) {
        ahead.push(b' ');
        ahead.extend(line.bytes.iter().take(REACH.1));
    }
    let brackets = ahead
        .iter()
        .take_while(|byte| OPENERS.contains(byte) || byte.is_ascii_whitespace());
    let (lead, content) = ahead.split_at(brackets.count());
    let depth = lead.iter().filter(|byte| OPENERS.contains(byte)).count();
    if let [quote @ (b'"' | b'\''), rest @ ..] = content {
        // Before a colon it is the key of an object, which may hold the list. A tuple has a comma.
        let after = memchr::memchr(*quote, rest).map(|end| rest[end + 1..].trim_ascii_start());
        let is_closed =
            |after: &[u8]| matches!(after, [] | [b',' | b']' | b'}' | b'"' | b'\'', ..]);
        return after.map_or(rest.len() >= REACH.1 / 2, is_closed);
    }
    let first_word = pieces(content, b",])}").next();
    let is_number = first_word.is_some_and(|(at, word)| at == 0 && Value::of(word).is_some());
    let is_row = is_first && head[0] != b'(' && head.iter().any(|byte| b", ".contains(byte));
    let is_empty =
        is_first && below.is_empty() && (head.trim_ascii() == b"[]" || head.starts_with(b"[[]"));
    is_number && (depth > 1 || is_row) || is_empty
}

/// The first line, if each is a row in quotes or brackets that would otherwise be read as cells.
pub fn wrapped_rows(text: &Text, reader: &Reader) -> Option<(u64, usize)> {
    let is_wrapped = |line: Line| {
        let text = line.text();
        let row = text.trim().trim_end_matches([',', ';']);
        let (mut inner, mut symbols) = (row.chars(), row.chars());
        let (Some(first), Some(last)) = (inner.next(), inner.next_back()) else {
            return false;
        };
        let is_pair = matches!(
            (first, last),
            ('[', ']')
                | ('{', '}')
                | ('"', '"')
                | ('\'', '\'')
                | ('`', '`')
                | ('“', '”')
                | ('‘', '’')
        );
        // Such a symbol in the midst of a row shows that it is a cell, unless it stands at a comma.
        let is_cell =
            inner.as_str().contains([first, last]) && !symbols.any(|symbol| symbol == ',');
        is_pair && !inner.as_str().is_empty() && !is_cell && !reader.names(first)
    };
    let first = text.opening().next()?;
    text.opening().all(is_wrapped).then_some((first.number, 0))
}
