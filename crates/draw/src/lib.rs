//! Internal to thawbeam: nothing here is promised, except what the `thawbeam` crate re-exports.
//!
//! Pictures of an answer.
//!
//! A [`Scene`] says what there is to see at every step of a search. A `Sheet` scales it down to
//! fit, and the terminal, the figures (SVG, PNG, GIF) and the page each draw a sheet.

mod figure;
mod page;
mod palette;
mod scene;
mod sheet;
mod terminal;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use scene::Scene;
pub use terminal::{Colours, Screen};
use thawbeam_core::Result;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A vector figure.
    Svg,
    /// The same figure in pixels.
    Png,
    /// The search, animated.
    Gif,
    /// A self-contained page that replays the search.
    Html,
}

impl Format {
    /// The format that a file's extension names, in either case.
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

impl Scene {
    /// The contents of a picture file. On a lake, `day` is the day to draw, to end an animation
    /// on, or to open the page at.
    pub fn picture(&self, format: Format, day: Option<u64>) -> Result<Vec<u8>> {
        let step = self.step_of(day)?;
        Ok(match format {
            Format::Svg => figure::svg(self, step)?.into_bytes(),
            Format::Png => figure::png(self, step)?,
            Format::Gif => figure::gif(self, step)?,
            Format::Html => page::html(self, step)?.into_bytes(),
        })
    }
}

/// At most `most` steps from 0 to `last`, evenly spread, with both among them.
fn sample_steps(last: u32, most: u32) -> Vec<u32> {
    let gaps = u64::from(last.min(most - 1));
    (0..=gaps)
        .map(|gap| (gap * u64::from(last)).div_ceil(gaps.max(1)) as u32)
        .collect()
}

/// `text` as the content of an element or attribute of SVG or HTML.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
