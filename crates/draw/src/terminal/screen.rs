//! The room and the colours that a terminal offers.

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use textwrap::core::display_width;

use super::GAP;
use super::glyphs::Glyph;
use crate::palette::Rgb;

/// Which escape codes a screen understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

/// Where a drawing in text is going.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub(super) columns: usize,
    pub(super) lines: usize,
    pub(super) colours: Colours,
}

impl Screen {
    /// Plain ASCII of at most this size.
    pub fn plain(columns: usize, lines: usize) -> Self {
        Self {
            columns: columns.max(16),
            lines: lines.max(12),
            colours: Colours::None,
        }
    }

    /// The same size, in colour if it has any.
    pub fn with_colours(self, colours: Colours) -> Self {
        Self { colours, ..self }
    }

    /// The characters, with an escape sequence wherever their colours change.
    pub(super) fn paint(&self, glyphs: &[Glyph]) -> String {
        let mut text = String::new();
        for run in glyphs.chunk_by(|a, b| (a.pen, a.ground) == (b.pen, b.ground)) {
            let style = Style::new()
                .fg_color(self.colour(run[0].pen))
                .bg_color(self.colour(run[0].ground));
            let chars: String = run.iter().map(|glyph| glyph.char).collect();
            text += &format!("{style}{chars}{style:#}");
        }
        text
    }

    /// Samples and their labels, in lines that fit.
    pub(super) fn list(&self, keys: impl IntoIterator<Item = (Vec<Glyph>, String)>) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for (sample, label) in keys {
            let space = if sample.is_empty() { "" } else { " " };
            let width = sample.len() + space.len() + display_width(&label);
            if column > 0 && column + GAP + width <= self.columns {
                text += &" ".repeat(GAP);
                column += GAP;
            } else if column > 0 {
                text.push('\n');
                column = 0;
            }
            text += &format!("{}{space}{label}", self.paint(&sample));
            column += width;
        }
        text + if column > 0 { "\n" } else { "" }
    }

    /// The nearest that this screen has to `colour`.
    fn colour(&self, colour: Rgb) -> Option<Color> {
        let Rgb([red, green, blue]) = colour;
        match self.colours {
            Colours::None => None,
            Colours::Indexed => Some(Ansi256Color(xterm_index(colour)).into()),
            Colours::True => Some(RgbColor(red, green, blue).into()),
        }
    }
}

/// The nearest of xterm's colour cube and greys. Its first 16 colours vary with the theme.
fn xterm_index(colour: Rgb) -> u8 {
    let of = |index: u8| match index {
        232.. => Rgb([8 + 10 * (index - 232); 3]),
        _ => Rgb([36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)])),
    };
    let nearest = (16..=u8::MAX).min_by_key(|&index| of(index).distance(colour));
    nearest.unwrap_or_default()
}
