//! Telling a table of costs from a table of walls, since both can be read as walls.

/// The cells that are looked at, from the first on.
const SAMPLE: usize = 1 << 14;

/// The kinds of nonzero number in a map. Walls come in one, or in two with a robot's "unknown".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Grades {
    cells: usize,
    has_zero: bool,
    /// The bits of up to three.
    kinds: Vec<u64>,
}

impl Grades {
    /// Takes in a row, as numbers that are 0 only for an open cell.
    pub fn note(&mut self, row: impl Iterator<Item = u64>) {
        for bits in row.take(SAMPLE - self.cells) {
            self.cells += 1;
            self.has_zero |= bits == 0;
            if bits != 0 && self.kinds.len() < 3 && !self.kinds.contains(&bits) {
                self.kinds.push(bits);
            }
        }
    }
}

/// Whether the map was read from numbers that are more like costs than like walls.
pub fn looks_like_costs(map: &super::Map) -> bool {
    let Grades {
        cells,
        has_zero,
        kinds,
    } = &map.grades;
    let is_whole = *cells < SAMPLE;
    kinds.len() == 3 || !has_zero && (kinds.len() == 2 || is_whole && kinds.len() == 1)
}
