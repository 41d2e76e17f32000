//! Large maps that are built for the work that they cause, and twins that lack the one trait.
//!
//! Hill-climbing finds such maps too, but takes many seconds, and suits one order of directions.

use thawbeam_core::Cell;
use thawbeam_core::puzzle::Puzzle;

use crate::TextMap;

/// The rows of the corridor in `detours`.
const BAND: usize = 8;
/// Each makes one more pass over the room. More would put a sound search over a slow language's limit.
const SHORTCUTS: usize = 12;
/// The thicknesses of the ice in `wedge`.
const STEPS: usize = 6;

/// The map of one of these shapes, unless it has no room.
pub fn build(puzzle: Puzzle, shape: &str, (rows, cols): (usize, usize)) -> Option<TextMap> {
    if rows.min(cols) < 2 * STEPS + 3 {
        return None;
    }
    let symbols = puzzle.symbols();
    let paint = |ends: [(usize, usize); 2], is_blocked: &dyn Fn(usize, usize) -> bool| {
        let symbol = |row, col| match is_blocked(row, col) {
            true => symbols.blocked,
            false => symbols.site.unwrap_or(symbols.open),
        };
        TextMap::from_fn(puzzle, (rows, cols), symbol).with_ends(ends.map(Cell::from))
    };
    let (left, middle) = ([(0, 0), (rows - 1, 0)], (rows / 2, cols / 2));
    Some(match shape {
        "detours" => paint(left, &|row, col| !is_free_in_detours(row, col, cols, true)),
        "no-shortcuts" => paint(left, &|row, col| !is_free_in_detours(row, col, cols, false)),
        // The ice under the top row thins to the right, so each later way into the lake is cheaper.
        "wedge" => paint(left, &|row, col| {
            (1..=2 * (STEPS - col * STEPS / cols)).contains(&row)
        }),
        "no-wedge" => paint(left, &|row, _| (1..=2).contains(&row)),
        // A wide frontier, and one route to each cell.
        "rake" => paint([(0, 0), (rows - 1, (cols - 1) & !1)], &|row, col| {
            row > 0 && col % 2 == 1
        }),
        // Deep ice, and water along two of its sides from one swan to the other.
        "channel" => paint([(0, 0), (rows - 1, cols - 1)], &|row, col| {
            row > 0 && col + 1 < cols
        }),
        "tree" => with_tree(paint([middle, (rows - 1, cols - 1)], &|_, _| true), middle),
        _ => return None,
    })
}

/// A corridor winds above an open room. Each shortcut saves steps and costs two more turns:
///
/// ```text
/// #***.....***.
/// .***.***.***.
/// .***.***.***.
/// ...*...*...*.
/// .*...*...*...
/// .***.***.***.
/// .***.***.***.
/// .....***.....
/// ************.
/// ```
///
/// So a first-in, first-out search floods the room once for each, whatever its order of directions,
/// and all those floods are in its queue together.
fn is_free_in_detours(row: usize, col: usize, cols: usize, has_shortcuts: bool) -> bool {
    let last = 4 * ((cols - 1) / 4).min(SHORTCUTS);
    let bend = if col / 4 % 2 == 1 { 0 } else { BAND - 1 };
    let is_shortcut = matches!((row, col % 4), (3, 1 | 2) | (4, 2 | 3));
    match row {
        ..BAND => {
            col <= last && (col.is_multiple_of(4) || row == bend || is_shortcut && has_shortcuts)
        }
        BAND => col == last,
        _ => true,
    }
}

/// Channels in the form of an H-tree. Its leaves are all as far from the middle, so a breadth-first
/// search holds them at once: 65,536 on the largest lake, where open water makes 3,000.
fn with_tree(mut map: TextMap, middle: (usize, usize)) -> TextMap {
    let mut arm = 1 << (map.rows.min(map.cols) / 4).ilog2();
    let mut centres = vec![middle];
    while arm >= 2 {
        let mut tips = Vec::new();
        for (row, col) in centres {
            let bar = (col - arm..=col + arm).map(|col| (row, col));
            let posts =
                (row - arm..=row + arm).flat_map(|row| [(row, col - arm), (row, col + arm)]);
            for cell in bar.chain(posts).filter(|&cell| cell != middle) {
                map[cell.into()] = map.puzzle.symbols().open;
            }
            tips.extend(itertools::iproduct!(
                [row - arm, row + arm],
                [col - arm, col + arm]
            ));
        }
        (centres, arm) = (tips, arm / 2);
    }
    map
}
