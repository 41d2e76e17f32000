//! The steps to a box on an open map, and which steps from a tile's cells lead towards it.

use crate::grid::tile::{BOTTOM, TOP};
use crate::grid::{Cell, Grid, Heading};
use crate::search::seeds::Bounds;

/// Some of the steps from a tile's cells: those whose vertical and horizontal parts both are allowed.
#[derive(Clone, Copy)]
pub struct Steps {
    /// The cells that may go up, stay in their row, and go down.
    vertical: [u64; 3],
    /// Those that may go left, stay in their column, and go right.
    horizontal: [u64; 3],
}

impl Steps {
    pub const ALL: Self = Self {
        vertical: [u64::MAX; 3],
        horizontal: [u64::MAX; 3],
    };

    /// Where only steps with a part in this heading lead nearer: those, and all but their opposites.
    #[inline(always)]
    pub fn heading(heading: Heading) -> [Self; 2] {
        const ANY: u64 = u64::MAX;
        let (nearer, no_further) = match heading {
            Heading::Up | Heading::Left => ([ANY, 0, 0], [ANY, ANY, 0]),
            Heading::Down | Heading::Right => ([0, 0, ANY], [0, ANY, ANY]),
        };
        let steps = |allowed| match heading {
            Heading::Up | Heading::Down => Self {
                vertical: allowed,
                ..Self::ALL
            },
            Heading::Left | Heading::Right => Self {
                horizontal: allowed,
                ..Self::ALL
            },
        };
        [steps(nearer), steps(no_further)]
    }

    /// Where `cells` get to, in the 3 x 3 tiles around theirs, in reading order.
    #[inline(always)]
    pub fn take<const DIAGONALS: bool>(self, cells: u64) -> [u64; 9] {
        let up = self.sideways(cells & self.vertical[0], DIAGONALS);
        let level = self.sideways(cells & self.vertical[1], true);
        let down = self.sideways(cells & self.vertical[2], DIAGONALS);
        let mut tiles = [0; 9];
        for col in 0..3 {
            tiles[col] = (up[col] & TOP) << 7;
            tiles[col + 3] = (up[col] & !TOP) >> 1 | level[col] | (down[col] & !BOTTOM) << 1;
            tiles[col + 6] = (down[col] & BOTTOM) >> 7;
        }
        tiles
    }

    /// Where the horizontal part takes `cells`, in the tile on the left, their own and the next.
    #[inline(always)]
    fn sideways(self, cells: u64, may_move: bool) -> [u64; 3] {
        let moving = if may_move { cells } else { 0 };
        let (left, right) = (moving & self.horizontal[0], moving & self.horizontal[2]);
        [
            left << 56,
            left >> 8 | cells & self.horizontal[1] | right << 8,
            right >> 56,
        ]
    }
}

/// The steps to a box on an open map: the sum of the gaps in rows and in columns, or with diagonals
/// the greater of them.
#[derive(Clone, Copy)]
pub struct Heuristic<const DIAGONALS: bool>(pub Bounds);

impl<const DIAGONALS: bool> Heuristic<DIAGONALS> {
    #[inline(always)]
    fn combine(rows: isize, cols: isize) -> usize {
        (if DIAGONALS {
            rows.max(cols)
        } else {
            rows + cols
        }) as usize
    }

    /// The box's rows and columns, counted from `origin`.
    #[inline(always)]
    fn spans(self, origin: Cell) -> [Span; 2] {
        let Bounds { min, max } = self.0;
        let span = |first: usize, last: usize, origin: usize| Span {
            first: first as isize - origin as isize,
            last: last as isize - origin as isize,
        };
        [
            span(min.row, max.row, origin.row),
            span(min.col, max.col, origin.col),
        ]
    }

    #[inline(always)]
    pub fn at(self, cell: Cell) -> usize {
        let [rows, cols] = self.spans(cell);
        Self::combine(rows.gap(0), cols.gap(0))
    }

    pub fn least_in_tile(self, origin: Cell) -> usize {
        let [rows, cols] = self.spans(origin);
        Self::combine(rows.least_gap(), cols.least_gap())
    }

    /// The cells of a tile whose heuristic is at most `steps`.
    pub fn at_most(self, origin: Cell, steps: usize) -> u64 {
        // No gap is greater, and this keeps the sums below in range.
        let steps = steps.min(2 * Grid::MAX_SIDE) as isize;
        self.cells_within(origin, |cols| match DIAGONALS {
            true if cols > steps => -1,
            true => steps,
            false => steps - cols,
        })
    }

    /// The cells of a tile whose gap in rows is at most `limit(gap in columns)`.
    #[inline(always)]
    fn cells_within(self, origin: Cell, limit: impl Fn(isize) -> isize) -> u64 {
        let [rows, cols] = self.spans(origin);
        let column = |col| match limit(cols.gap(col)) {
            ..0 => 0,
            gap => lines_before(rows.last + gap + 1, 1) & !lines_before(rows.first - gap, 1),
        };
        (0..8).fold(0, |cells, col| cells | column(col) << (8 * col))
    }

    /// The steps from a tile's cells that lower the heuristic, and those that do not raise it.
    #[inline(always)]
    pub fn steps_in_tile(self, origin: Cell) -> [Steps; 2] {
        let [rows, cols] = self.spans(origin);
        let vertical = rows.steps(|count| lines_before(count, 1) * TOP);
        let horizontal = cols.steps(|count| lines_before(count, 8));
        // For each axis: where its gap is at least 2 less than the other's, and where at least 1.
        let [rows_slack, cols_slack] = if DIAGONALS {
            let lead =
                rows.least_gap() - cols.greatest_gap()..=rows.greatest_gap() - cols.least_gap();
            let rows_lead_at_most = |most: isize| match () {
                () if *lead.end() <= most => u64::MAX,
                () if *lead.start() > most => 0,
                () => self.cells_within(origin, |cols| cols + most),
            };
            [
                [rows_lead_at_most(-2), rows_lead_at_most(-1)],
                [!rows_lead_at_most(1), !rows_lead_at_most(0)],
            ]
        } else {
            [[0; 2]; 2]
        };
        // A step lowers the greater gap if both end up under it, and raises it if either ends up over.
        let classify = |[back, forth]: [GapChange; 2], [two, one]: [u64; 2]| {
            let lower = |by: GapChange| by.shrinks | !by.grows & one | two;
            let stay = if DIAGONALS { one } else { u64::MAX };
            [
                [lower(back), stay, lower(forth)],
                [!back.grows | one, u64::MAX, !forth.grows | one],
            ]
        };
        let vertical = classify(vertical, rows_slack);
        let horizontal = classify(horizontal, cols_slack);
        let steps = |nth: usize| Steps {
            vertical: vertical[nth],
            horizontal: horizontal[nth],
        };
        [steps(0), steps(1)]
    }

    /// The heading, if the heuristic is the gap in that one heading all over the tile and beside it.
    #[inline(always)]
    pub fn sole_way(self, origin: Cell) -> Option<Heading> {
        let [rows, cols] = self.spans(origin);
        let decides = |span: Span, other: Span| match DIAGONALS {
            true => span.least_gap() >= other.greatest_gap() + 2,
            false => span.least_gap() > 0 && other.first < 0 && other.last > 7,
        };
        if decides(rows, cols) {
            Some(if rows.last < 0 {
                Heading::Up
            } else {
                Heading::Down
            })
        } else if decides(cols, rows) {
            Some(if cols.last < 0 {
                Heading::Left
            } else {
                Heading::Right
            })
        } else {
            None
        }
    }

    /// The rows and the columns of the 3 x 3 tiles around one, with that towards the box last.
    #[inline(always)]
    pub fn most_promising_last(self, origin: Cell) -> [[u8; 3]; 2] {
        let order = |span: Span| {
            let side = usize::from(span.last >= 0) + usize::from(span.first > 7);
            [[2, 1, 0], [0, 2, 1], [0, 1, 2]][side]
        };
        let [rows, cols] = self.spans(origin);
        [order(rows), order(cols)]
    }
}

/// The box's rows or columns, counted from a tile's first.
#[derive(Clone, Copy)]
struct Span {
    first: isize,
    last: isize,
}

/// The cells from which a step makes a gap smaller, and those from which it makes it greater.
#[derive(Clone, Copy)]
struct GapChange {
    shrinks: u64,
    grows: u64,
}

impl Span {
    #[inline(always)]
    fn gap(self, at: isize) -> isize {
        (self.first - at).max(at - self.last).max(0)
    }

    /// Over the tile's eight lines.
    #[inline(always)]
    fn least_gap(self) -> isize {
        (self.first - 7).max(-self.last).max(0)
    }

    #[inline(always)]
    fn greatest_gap(self) -> isize {
        self.first.max(7 - self.last).max(0)
    }

    /// What a step back and a step forth do, where `before(n)` is the tile's first n lines.
    #[inline(always)]
    fn steps(self, before: impl Fn(isize) -> u64) -> [GapChange; 2] {
        let change = |shrinks, grows| GapChange { shrinks, grows };
        [
            change(!before(self.last + 1), before(self.first + 1)),
            change(before(self.first), !before(self.last)),
        ]
    }
}

/// Ones in the first `count` of eight lines of `width` bits. Any count is allowed.
#[inline(always)]
fn lines_before(count: isize, width: u32) -> u64 {
    !u64::MAX.unbounded_shl(count.clamp(0, 8) as u32 * width)
}
