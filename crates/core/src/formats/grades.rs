//! Telling a table of costs from a table of walls, since both can be read as walls.

use crate::error::Warning;
use crate::hint::{Hinted, Setting};

/// The cells that are looked at, from the first on.
const SAMPLE: usize = 1 << 14;

/// The kinds of nonzero number in a map. Walls come in one, or in two with a robot's "unknown".
#[derive(Clone, Debug, Default)]
pub(super) struct Grades {
    cells: usize,
    zeros: usize,
    /// The bits of up to three.
    kinds: Vec<u64>,
}

/// Maps with the same walls are equal, whatever numbers stood for them.
impl PartialEq for Grades {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Grades {}

impl Grades {
    /// Takes in a row, as numbers that are 0 only for an open cell.
    pub fn note(&mut self, row: impl Iterator<Item = u64>) {
        for bits in row.take(SAMPLE - self.cells) {
            self.cells += 1;
            self.zeros += usize::from(bits == 0);
            if bits != 0 && self.kinds.len() < 3 && !self.kinds.contains(&bits) {
                self.kinds.push(bits);
            }
        }
    }
}

/// For a binding, whose one function reads either: a warning if terrain was read as walls.
pub fn heights_as_walls(map: &super::Map) -> Option<Warning> {
    let message = Hinted::from("every number but 0 is read as a wall: for the numbers, pass ");
    (looks_like_costs(map) && map.georeference.is_some())
        .then(|| Warning::new(None, message + Setting::on("heights")))
}

/// Whether the map was read from numbers that are more like costs than like walls.
pub fn looks_like_costs(map: &super::Map) -> bool {
    let Grades {
        cells,
        zeros,
        kinds,
    } = &map.grades;
    match kinds.len() {
        0 => false,
        // A map may well start with a thick wall.
        1 => *zeros == 0 && *cells < SAMPLE,
        2 => *zeros == 0,
        _ => 2 * zeros < *cells,
    }
}
