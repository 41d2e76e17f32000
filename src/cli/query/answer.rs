//! What a search found, whichever the command.

use thawbeam_core::formats::{AnyHeights, Number, Storage};
use thawbeam_draw::Scene;

use crate::{Cell, Path};

/// A number that an answer may have.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum Key {
    Turns,
    Length,
    Distance,
    Cost,
    Clearance,
    Day,
    Level,
}

impl Key {
    const NAMES: [&str; 7] = [
        "turns",
        "length",
        "distance",
        "cost",
        "clearance",
        "day",
        "level",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The answer for two ends that can be joined.
#[derive(Default)]
pub(in crate::cli) struct Answer {
    numbers: [Option<Number>; Key::NAMES.len()],
    pub pass: Option<Cell>,
    pub path: Option<Path>,
}

impl Answer {
    pub fn along(path: Path) -> Self {
        let path = Some(path);
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn with(mut self, key: Key, number: impl Into<Option<Number>>) -> Self {
        self.numbers[key as usize] = number.into();
        self
    }

    pub fn get(&self, key: Key) -> Option<Number> {
        self.numbers[key as usize]
    }
}

/// The answer for every cell.
pub(in crate::cli) struct EveryCell {
    /// What each value is.
    pub key: Key,
    pub values: AnyHeights,
    pub storage: Storage,
    pub scene: Option<Scene>,
}
