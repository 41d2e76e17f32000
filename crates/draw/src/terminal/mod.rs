//! Drawings in text: ASCII for a pipe, colours for a terminal.

mod glyphs;
mod screen;

use anstyle::Style;

use super::palette::Tone;
use super::scene::{Kind, Scene, Swatch};
use super::sheet::Sheet;
use glyphs::{Glyph, Glyphs, SOME_ICE, SOME_WALL, Tile};
pub use screen::{Colours, Screen};
use thawbeam_core::Result;

const MOST_DAYS: u32 = 6;
/// Lines left for the answer, a caption, the legend and the prompt.
const SPARE_LINES: usize = 6;
const GAP: usize = 3;

impl Scene {
    /// The scene in text, with captions and a legend. On a lake, `day` picks one day.
    pub fn text(&self, screen: Screen, day: Option<u64>) -> Result<String> {
        let steps = self.still_steps(self.step_of(day)?, MOST_DAYS);
        let view = View::new(self, screen);
        let mut text = view.panels(
            &steps,
            self.kind.is_wet().then_some(&|step| self.caption(step)),
        );
        view.push_legend(&mut text, steps[steps.len() - 1]);
        if day.is_none() && self.kind == Kind::Lake && self.last >= MOST_DAYS {
            let days = u64::from(self.last) + 1;
            text += &format!("{MOST_DAYS} of {days} days; --day N draws any.\n");
        }
        if view.sheet.scale > 1 {
            let size = self.size_note(view.sheet.scale);
            text += &format!("{size}; --picture has more detail.\n");
        }
        Ok(text)
    }

    /// The scene with no words but `day`, the caption of a small lake's days, for a report in any language.
    pub fn bare_text(&self, screen: Screen, day: &dyn Fn(u32) -> String) -> String {
        let view = View::new(self, screen);
        let is_small = 3 * (view.width() + GAP) <= screen.columns;
        let steps = self.still_steps((!is_small).then_some(self.last), 3);
        let mut text = view.panels(&steps, (self.kind == Kind::Lake).then_some(day));
        text.pop();
        if view.sheet.scale > 1 {
            text += &format!("(1:{})\n", view.sheet.scale);
        }
        text
    }
}

fn push_line(text: &mut String, parts: impl IntoIterator<Item = String>) {
    *text += parts.into_iter().collect::<String>().trim_end();
    text.push('\n');
}

/// How much of the screen a spot takes.
#[derive(Clone, Copy, PartialEq)]
enum Pitch {
    TwoColumns,
    OneColumn,
    /// The upper or lower half of a character, which needs colour.
    HalfLine,
}

struct View<'a> {
    sheet: Sheet<'a>,
    screen: Screen,
    pitch: Pitch,
}

impl<'a> View<'a> {
    /// Takes the roomiest pitch among those that lose the least.
    fn new(scene: &'a Scene, screen: Screen) -> Self {
        let lines = screen.lines - SPARE_LINES;
        let scale = |pitch: &Pitch| {
            let (across, down) = match pitch {
                Pitch::TwoColumns => (screen.columns / 2, lines),
                Pitch::OneColumn => (screen.columns, lines),
                Pitch::HalfLine => (screen.columns, lines * 2),
            };
            scene
                .cols()
                .div_ceil(across)
                .max(scene.rows().div_ceil(down))
        };
        let pitches = [Pitch::TwoColumns, Pitch::OneColumn, Pitch::HalfLine];
        let usable = |pitch: &Pitch| match pitch {
            Pitch::TwoColumns => true,
            // It squeezes the map, which is a fair price only for seeing every cell.
            Pitch::OneColumn => scale(pitch) == 1,
            Pitch::HalfLine => screen.colours != Colours::None,
        };
        let pitch = pitches.into_iter().filter(usable).min_by_key(scale);
        let pitch = pitch.unwrap_or(Pitch::TwoColumns);
        let sheet = Sheet::new(scene, scale(&pitch));
        Self {
            sheet,
            screen,
            pitch,
        }
    }

    fn glyphs(&self) -> Glyphs<'_> {
        Glyphs {
            sheet: &self.sheet,
            coloured: self.screen.colours != Colours::None,
        }
    }

    fn width(&self) -> usize {
        self.sheet.cols
            * if self.pitch == Pitch::TwoColumns {
                2
            } else {
                1
            }
    }

    /// The steps side by side, with a blank line below each row of them.
    fn panels(&self, steps: &[u32], caption: Option<&dyn Fn(u32) -> String>) -> String {
        // Hangul takes two columns.
        let width = textwrap::core::display_width;
        let caption_width = caption.map_or(0, |caption| width(&caption(steps[steps.len() - 1])));
        let stride = self.width().max(caption_width) + GAP;
        let rows_of_panels = steps
            .len()
            .div_ceil(((self.screen.columns + GAP) / stride).max(1));
        let mut text = String::new();
        for row in steps.chunks(steps.len().div_ceil(rows_of_panels)) {
            if let Some(caption) = caption {
                let captions = row.iter().map(|&step| {
                    caption(step) + &" ".repeat(stride.saturating_sub(width(&caption(step))))
                });
                push_line(&mut text, captions);
            }
            let panels: Vec<Vec<String>> = row.iter().map(|&step| self.lines(step)).collect();
            let gap = " ".repeat(stride - self.width());
            for line in 0..panels[0].len() {
                push_line(
                    &mut text,
                    panels.iter().map(|panel| panel[line].clone() + &gap),
                );
            }
            text.push('\n');
        }
        text
    }

    fn lines(&self, step: u32) -> Vec<String> {
        let tiles = self.glyphs().tiles(step);
        let rows: Vec<&[Tile]> = tiles.chunks(self.sheet.cols).collect();
        let line = |rows: &[&[Tile]]| {
            let tiles = rows[0].iter();
            let lower = rows[rows.len() - 1];
            match self.pitch {
                Pitch::TwoColumns => self.paint(tiles.flat_map(|tile| [tile.glyph, tile.filler])),
                Pitch::OneColumn => self.paint(tiles.map(|tile| tile.glyph)),
                Pitch::HalfLine => self.paint(tiles.zip(lower).map(|(a, b)| halves(a, b))),
            }
        };
        let rows_a_line = if self.pitch == Pitch::HalfLine { 2 } else { 1 };
        rows.chunks(rows_a_line).map(line).collect()
    }

    /// The characters, with an escape sequence wherever their colours change.
    fn paint(&self, glyphs: impl Iterator<Item = Glyph>) -> String {
        let glyphs: Vec<Glyph> = glyphs.collect();
        let mut text = String::new();
        for run in glyphs.chunk_by(|a, b| (a.pen, a.ground) == (b.pen, b.ground)) {
            let pen = self.screen.colour(run[0].pen);
            let style = Style::new()
                .fg_color(pen)
                .bg_color(self.screen.colour(run[0].ground));
            let chars: String = run.iter().map(|glyph| glyph.char).collect();
            text += &format!("{style}{chars}{style:#}");
        }
        text
    }

    fn push_legend(&self, text: &mut String, step: u32) {
        let (scene, glyphs) = (self.sheet.scene, self.glyphs());
        let detailed = self.sheet.scale == 1 && self.pitch != Pitch::HalfLine;
        let mut keys = Vec::new();
        for (letter, heading) in scene.letters.iter().zip(scene.headings) {
            keys.extend(heading.map(|heading| (letter.to_string(), 1, format!("faces {heading}"))));
        }
        for key in scene.legend(step) {
            let partial = match key.swatch {
                Swatch::Mirror | Swatch::Site if !detailed => continue,
                Swatch::Lit(_) if !glyphs.coloured && scene.is_solved() => continue,
                Swatch::Tone(Tone::Wall) => Some(SOME_WALL),
                Swatch::Tone(Tone::Ice) => Some(SOME_ICE),
                _ => None,
            };
            let sample = glyphs.sample(key.swatch);
            let partial = partial.filter(|_| !detailed && !glyphs.coloured);
            let partial = partial.map(|char| (char.to_string(), 1, format!("some {}", key.label)));
            keys.push((self.paint(sample.iter().copied()), sample.len(), key.label));
            keys.extend(partial);
        }
        let mut column = 0;
        for (sample, sample_width, label) in keys {
            let width = sample_width + 1 + label.len();
            if column > 0 {
                let fits = column + GAP + width <= self.screen.columns;
                *text += &if fits {
                    " ".repeat(GAP)
                } else {
                    "\n".to_owned()
                };
                column = if fits { column + GAP } else { 0 };
            }
            *text += &format!("{sample} {label}");
            column += width;
        }
        text.push('\n');
    }
}

/// Two spots in one character, unless one of them has a letter.
fn halves(upper: &Tile, lower: &Tile) -> Glyph {
    let is_letter = |tile: &&Tile| tile.glyph.char.is_alphabetic() || tile.glyph.char == '#';
    let halves = Glyph {
        char: '▀',
        pen: upper.dot,
        ground: lower.dot,
    };
    [upper, lower]
        .into_iter()
        .find(is_letter)
        .map_or(halves, |tile| tile.glyph)
}
