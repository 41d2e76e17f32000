//! The lines that set a pasted map apart: Markdown's code fences, and Python's triple quotes.

use crate::text::Line;

#[derive(Clone, Copy)]
pub(super) struct Fence {
    mark: u8,
    length: usize,
}

impl Fence {
    /// The fence that the line would open, if it stood beside a map.
    fn on(line: &[u8]) -> Option<Self> {
        let line = line.trim_ascii();
        let quotes = line.rsplit(|&byte| byte == b'=').next()?.trim_ascii();
        if let b"\"\"\"" | b"'''" = quotes {
            let (mark, length) = (quotes[0], 3);
            return Some(Self { mark, length });
        }
        let mark = *line.first().filter(|mark| b"`~".contains(mark))?;
        let length = line.iter().take_while(|&&byte| byte == mark).count();
        let language = line[length..].trim_ascii();
        (length >= 3 && language.iter().all(u8::is_ascii_alphanumeric))
            .then_some(Self { mark, length })
    }

    /// The fence among the first lines of a file, and the number of the line that opens it: 0 if
    /// only the closing one was pasted. `names` tells which symbols the user has called cells.
    pub fn find(lines: &[Line], names: &dyn Fn(char) -> bool) -> Option<(Self, u64)> {
        let at = lines
            .iter()
            .position(|line| Self::on(line.bytes).is_some())?;
        let (above, line, below) = (&lines[..at], lines[at], &lines[at + 1..]);
        let fence = Self::on(line.bytes)?;
        // Tildes may be water and quotes grass, so a line as wide as the others may be a row.
        let width = |line: &Line| line.text().trim_end().chars().count();
        let is_as_wide =
            |other: &&Line| width(other) == width(&line) || other.bytes.len() == line.bytes.len();
        let [over, under] = [above.last(), below.first()].map(|other| other.filter(is_as_wide));
        let has_mark =
            |other: &Line| other.bytes.contains(&fence.mark) && Self::on(other.bytes).is_none();
        let is_paired = below.iter().any(|line| fence.closes(line.bytes));
        let is_row = match [over, under] {
            [None, None] => false,
            _ if names(fence.mark.into()) || lines.iter().filter(is_as_wide).any(has_mark) => true,
            [Some(_), Some(_)] => fence.mark != b'`' || !is_paired,
            _ => fence.mark != b'`' && !is_paired,
        };
        if is_row || lines.len() == 1 {
            return None;
        }
        let opens = below.len() >= above.len() || below.iter().any(|line| fence.closes(line.bytes));
        Some((fence, if opens { line.number } else { 0 }))
    }

    pub fn closes(self, line: &[u8]) -> bool {
        let marks = line.trim_ascii_start();
        let length = marks.iter().take_while(|&&byte| byte == self.mark).count();
        // Code may go on after a string.
        length == self.length
            && (b"\"'".contains(&self.mark) || marks.trim_ascii_end().len() == length)
    }
}
