//! Marks that may group thousands, but are read as decimal marks or as separators.

use super::field::{Separator, Value};
use super::row::Row;
use crate::error::Warning;
use crate::formats::Text;
use crate::text::{Line, pieces, quoted, whole};

/// Follows a table for as long as each number with a decimal mark looks like `1.340`.
#[derive(Default)]
pub(super) struct Thousands {
    /// The first such number and its line, and how many there were.
    example: Option<(u64, Vec<u8>)>,
    count: usize,
    is_ruled_out: bool,
    /// Whether a number under 1000 has no mark. A fixed count of decimals would have given it one.
    has_bare: bool,
    has_hundreds: bool,
}

impl Thousands {
    /// Enough numbers to judge by.
    const SAMPLE: usize = 4096;

    /// Takes note of `row`, which was read from byte `start` of `line` on.
    pub fn note(&mut self, line: Line, start: usize, separator: Separator, row: &Row) {
        if self.is_ruled_out || self.count >= Self::SAMPLE {
            return;
        }
        if !row.real {
            self.has_bare =
                self.has_bare || row.values.iter().take(16).any(|value| value.abs() < 1000.0);
            return;
        }
        for field in separator.fields(&line.bytes[start..]).take(Self::SAMPLE) {
            match field.strip_prefix(b"-").unwrap_or(field) {
                [lead @ .., b'.' | b',', a, b, c]
                    if is_lead(lead) && whole(&[*a, *b, *c]).is_some() =>
                {
                    self.example
                        .get_or_insert_with(|| (line.number, field.to_vec()));
                    self.has_hundreds |= lead.len() == 3;
                    self.count += 1;
                }
                _ => match Value::of_either_mark(field) {
                    Some(Value::Integer(value)) => self.has_bare |= value.abs() < 1000,
                    Some(Value::Real(value)) if value.is_finite() => {
                        return self.is_ruled_out = true;
                    }
                    _ => {}
                },
            }
        }
    }

    pub fn warning(self, separator: Separator) -> Option<Warning> {
        let (line, example) = self.example.filter(|_| !self.is_ruled_out)?;
        // Programs often print three decimals, but only spreadsheets group thousands.
        let is_from_sheet = matches!(separator, Separator::Semicolon | Separator::Tab);
        let message = format!(
            "{} is read as a number with three decimals: if its mark groups thousands, save the table without such marks",
            quoted(&example)
        );
        (self.has_bare || is_from_sheet && !self.has_hundreds).then(|| Warning::new(line, message))
    }
}

/// Whether the digits could stand before the first mark for thousands.
fn is_lead(digits: &[u8]) -> bool {
    matches!(digits, [b'1'..=b'9', ..]) && digits.len() <= 3 && whole(digits).is_some()
}

/// A warning if the opening has a number such as `1 340` that the separator cuts in two.
pub(super) fn split_number(text: &Text, above: u64, separator: Separator) -> Option<Warning> {
    let gap = [Separator::Blank, Separator::Comma]
        .contains(&separator)
        .then_some(separator as u8)?;
    text.opening().filter(|line| line.number > above).find_map(|line| {
        // A line that has a tab or an unusual space has more than one kind of gap.
        let gaps_differ = gap == b' ' && (line.bytes.contains(&b'\t') || text.was_tidied(line));
        let fields = pieces(line.bytes, b",").take(256);
        let ((start, _), (last, _)) = fields.clone().zip(fields.skip(1)).find(|&((at, lead), (next, group))| {
            let (lead, touches) = (lead.strip_prefix(b"-").unwrap_or(lead), line.bytes[at + lead.len()..next] == [gap]);
            let digits = group.split(|&byte| byte == b'.').next().unwrap_or(group);
            let is_group = digits.len() == 3 && whole(digits).is_some();
            touches && is_lead(lead) && lead.len() < 3 && is_group && (gaps_differ || group[0] == b'0')
        })?;
        let message = format!(
            "{} is read as two numbers: if it is one, save the table without a mark for thousands",
            quoted(&line.bytes[start..last + 3])
        );
        Some(Warning::new(line.number, message))
    })
}
