//! Text that is no part of the map, summed up in one warning.

use super::Line;
use crate::error::Warning;

#[derive(Default)]
pub(crate) struct Skipped {
    /// The earliest line's number, and how it starts.
    first: Option<(u64, String)>,
    count: u64,
}

impl Skipped {
    pub fn add(&mut self, line: Line<'_>) {
        if line.bytes.trim_ascii().is_empty() {
            return;
        }
        self.count += 1;
        if self
            .first
            .as_ref()
            .is_none_or(|first| line.number < first.0)
        {
            let text = line.text();
            let mut characters = text.trim().chars();
            let mut start: String = characters.by_ref().take(30).collect();
            start.extend(characters.next().map(|_| '…'));
            self.first = Some((line.number, start));
        }
    }

    /// `side` is "before", "inside" or "after".
    pub fn warning(self, side: &str) -> Option<Warning> {
        let (line, start) = self.first?;
        let message = match self.count {
            1 => format!("skipped text {side} the map: {start:?}"),
            count => format!("skipped {count} lines of text {side} the map, from {start:?}"),
        };
        Some(Warning::new(line, message))
    }
}
