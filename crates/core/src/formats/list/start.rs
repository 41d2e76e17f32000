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
    // A title may speak of a list, above a table.
    let is_table = lines.iter().any(|line| {
        sniff::is_plain_row(line.bytes) && !line.bytes.trim_ascii_end().ends_with(b",")
    });
    for (nth, line) in lines.iter().enumerate().take(REACH.0) {
        let head = &line.bytes[..line.bytes.len().min(REACH.1)];
        for at in (0..head.len())
            .filter(|&at| OPENERS.contains(&head[at]) && !reader.names(head[at].into()))
        {
            let before = head[..at].trim_ascii();
            let is_first = nth == 0 && before.is_empty();
            let may_follow =
                matches!(before, [] | [.., b'=' | b':' | b'(' | b'`']) || before.ends_with(b"[]");
            if may_follow
                && (is_first || !is_table)
                && opens_list(&head[at..], &lines[nth + 1..], is_first)
            {
                return Some((line.number, at));
            }
        }
    }
    None
}

/// Whether brackets lead to a number or a string. Only the `first` thing in a file may be one row.
fn opens_list(head: &[u8], below: &[Line], is_first: bool) -> bool {
    let mut ahead = head.to_vec();
    for line in below.iter().take(2) {
        ahead.extend(line.bytes.iter().take(REACH.1));
    }
    let brackets = ahead
        .iter()
        .take_while(|byte| OPENERS.contains(byte) || byte.is_ascii_whitespace());
    let (lead, content) = ahead.split_at(brackets.count());
    let depth = lead.iter().filter(|byte| OPENERS.contains(byte)).count();
    // Braces with keys are an object, which may hold the list.
    if lead.contains(&b'{')
        && pieces(content, b",")
            .take(2)
            .any(|word| word.1.contains(&b':'))
    {
        return false;
    }
    let is_number = pieces(content, b",])}")
        .next()
        .is_some_and(|(at, word)| at == 0 && Value::of(word).is_some());
    let is_row = is_first && head.iter().any(|byte| b", ".contains(byte)) && head[0] != b'(';
    matches!(content, [b'"' | b'\'', ..]) || is_number && (depth > 1 || is_row)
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
            ('[', ']') | ('{', '}') | ('"', '"') | ('\'', '\'') | ('“', '”') | ('‘', '’')
        );
        // Such a symbol in the midst of a row shows that it is a cell, unless it stands at a comma.
        let is_cell =
            inner.as_str().contains([first, last]) && !symbols.any(|symbol| symbol == ',');
        is_pair && !is_cell && !reader.names(first)
    };
    let first = text.opening().next()?;
    text.opening().all(is_wrapped).then_some((first.number, 0))
}
