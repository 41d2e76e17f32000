//! The one description of an answer that every picture is drawn from.
//!
//! A search is replayed in steps: mirrors used, days, or levels of water. Each cell has the step
//! at which it opens (ice melts, land floods) and the step at which the search reaches it, so any
//! step can be drawn without the ones before.

mod build;
mod leeway;
mod reach;
mod relief;
mod words;

use super::sample_steps;
use relief::Relief;
use thawbeam_core::puzzle::{Mirror, Tilt};
use thawbeam_core::{Cell, Error, Field, Grid, Heading, Result};
pub(super) use words::{Key, Swatch};

/// The step of something that does not happen.
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    /// A step is one more mirror.
    Beam,
    /// A step is one more leg of the route or, with no route, one more turn.
    Route,
    /// A step is a day.
    Lake,
    /// A step is a level of the water.
    Flood,
}

impl Kind {
    /// Whether cells open as the steps go by, and both ends have a reach.
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Lake | Self::Flood)
    }
}

/// A map, its answer and the search that led there, ready to be drawn.
pub struct Scene {
    pub(super) kind: Kind,
    pub(super) name: Option<String>,
    /// The answer in words.
    pub(super) headline: String,
    /// The cells that never pass.
    pub(super) walls: Grid,
    pub(super) has_walls: bool,
    pub(super) wall_symbol: char,
    /// Where turning is allowed, if not everywhere.
    pub(super) sites: Option<Grid>,
    pub(super) relief: Option<Relief>,
    opens: Option<Field>,
    pub(super) reached: Option<Field>,
    /// The cells that are reached from the goal, not from the start.
    pub(super) from_goal: Option<Grid>,
    pub(super) ends: [Cell; 2],
    pub(super) letters: [char; 2],
    pub(super) headings: [Option<Heading>; 2],
    /// Empty with no route.
    pub(super) corners: Vec<Cell>,
    /// How far each leg may be drawn from where it is, to leave a wall in sight.
    pub(super) leeway: Vec<i32>,
    pub(super) length: u64,
    pub(super) mirrors: Vec<Mirror>,
    pub(super) pass: Option<Cell>,
    /// The step of the answer or, with no route, the last at which the search gains a cell.
    pub(super) last: u32,
}

impl Scene {
    /// Gives the scene a name, such as its file's. Characters that would steer a terminal or
    /// break an XML parser are replaced.
    pub fn named(mut self, name: &str) -> Self {
        let is_unfit = |char: char| {
            let reorders = matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            char.is_control() || reorders || matches!(char, '\u{fffe}' | '\u{ffff}')
        };
        self.name = Some(name.replace(is_unfit, "\u{fffd}"));
        self
    }

    pub(super) fn rows(&self) -> usize {
        self.walls.rows()
    }

    pub(super) fn cols(&self) -> usize {
        self.walls.cols()
    }

    pub(super) fn is_solved(&self) -> bool {
        !self.corners.is_empty()
    }

    pub(super) fn opens_at(&self, cell: Cell) -> u32 {
        let opens = self.opens.as_ref();
        opens.map_or(0, |opens| opens.get(cell).unwrap_or(NEVER))
    }

    pub(super) fn reached_at(&self, cell: Cell) -> u32 {
        let reached = self.reached.as_ref();
        reached.and_then(|field| field.get(cell)).unwrap_or(NEVER)
    }

    pub(super) fn height_at(&self, cell: Cell) -> f32 {
        let index = cell.row * self.cols() + cell.col;
        let relief = self.relief.as_ref();
        let height = relief.and_then(|relief| relief.heights.get(index));
        height.copied().unwrap_or(f32::NAN)
    }

    /// The level of the water at each step of a flood.
    pub(super) fn levels(&self) -> &[String] {
        self.relief.as_ref().map_or(&[], |relief| &relief.levels)
    }

    /// As much of the route as shows at `step`, up to `clearance` cells off the walls that it hugs.
    pub(super) fn corners_at(&self, step: u32, clearance: usize) -> Vec<Cell> {
        let shown = match self.kind {
            _ if step >= self.last => usize::MAX,
            Kind::Beam => step as usize + 2,
            Kind::Route => step as usize + 1,
            Kind::Lake | Kind::Flood => 0,
        };
        let mut corners = leeway::apply(&self.corners, &self.leeway, clearance);
        corners.truncate(shown);
        corners
    }

    /// The steps of a picture that does not move: the chosen one, some days of a lake, or the last.
    pub(super) fn still_steps(&self, chosen: Option<u32>, most: u32) -> Vec<u32> {
        match (chosen, self.kind) {
            (None, Kind::Lake) => sample_steps(self.last, most),
            _ => vec![chosen.unwrap_or(self.last)],
        }
    }

    pub(super) fn step_of(&self, day: Option<u64>) -> Result<Option<u32>> {
        let problem = match day {
            None => return Ok(None),
            Some(_) if self.kind != Kind::Lake => "only a lake has days to choose from".to_owned(),
            Some(day) if day < NEVER.into() => return Ok(Some(day as u32)),
            Some(day) => format!(
                "day {day} is past the last that can be drawn, {}",
                NEVER - 1
            ),
        };
        Err(Error::Invalid(problem))
    }
}

/// Whether a mirror looks like `/`.
pub(super) fn is_rising(mirror: &Mirror) -> bool {
    mirror.tilt == Tilt::Slash
}
