//! Regular shapes, each the worst case of some way to search.

use super::painter::{Ground, Painter, Plot, fill_span};
use crate::grid::Cell;

/// Whether a place is on one of the walls that fold `lines` lines of `span` cells into one corridor.
fn is_fold(line: usize, lines: usize, place: usize, span: usize) -> bool {
    let gap = if line % 4 == 1 { span - 1 } else { 0 };
    (line % 2 == 1) & (line + 1 < lines) & (place != gap)
}

/// One corridor, to and fro along the rows.
pub(super) fn snake(plot: Plot) -> Painter {
    Painter::by_cell(plot.corners(), move |row, col| {
        is_fold(row, plot.rows, col, plot.cols)
    })
}

/// One corridor, up and down the columns.
pub(super) fn comb(plot: Plot) -> Painter {
    Painter::by_cell(plot.corners(), move |row, col| {
        is_fold(col, plot.cols, row, plot.rows)
    })
}

/// One corridor that winds from the corner to the middle.
pub(super) fn spiral(plot: Plot) -> Painter {
    let innermost = ((plot.shorter_side() - 1) / 2) & !1;
    let middle = Cell::new(innermost, plot.cols - 1 - innermost);
    Painter::by_cell([Cell::new(0, 0), middle], move |row, col| {
        let ring = row
            .min(plot.rows - 1 - row)
            .min(col.min(plot.cols - 1 - col));
        // Below its top left corner each corridor is cut, and each wall is opened.
        (ring % 2 == 1) != ((col == ring) & (row == ring + 1))
    })
}

/// A diagonal way between the corners, `margin` cells wider on each side than the least.
pub(super) fn staircase(plot: Plot, margin: usize) -> Painter {
    Painter::by_row(plot.corners(), move |row, cells| {
        cells.fill(Ground::Solid);
        let from = plot.diagonal(row).saturating_sub(margin);
        fill_span(
            cells,
            from,
            plot.diagonal(row + 1) + margin + 1,
            Ground::Site,
        );
    })
}

/// An open room, from whose far corner a staircase leads on.
pub(super) fn funnel(plot: Plot) -> Painter {
    let last_row = plot.rows * 2 / 3;
    staircase(plot, 0).then(move |row, cells| {
        if row <= last_row {
            fill_span(cells, 0, plot.diagonal(last_row) + 1, Ground::Site);
        }
    })
}

/// Staircases side by side, joined at alternate ends. The beam turns on two cells in three, and no
/// map does better but at its border: every straight run on a route needs two cells and a wall.
pub(super) fn zigzag(plot: Plot) -> Painter {
    Painter::by_cell(plot.corners(), move |row, col| {
        let is_gap = match (row + col) % 6 {
            2 => (row == 0) | (col == plot.cols - 1),
            5 => (col == 0) | (row == plot.rows - 1),
            _ => true,
        };
        !is_gap
    })
}

/// A pillar on every second cell of every second row.
pub(super) fn pillars(plot: Plot) -> Painter {
    Painter::by_cell(plot.corners(), move |row, col| {
        (row % 2 == 1) & (col % 2 == 1) & (row + 1 < plot.rows) & (col + 1 < plot.cols)
    })
}

/// A true checkerboard, on which no two free cells touch.
pub(super) fn checkerboard(plot: Plot) -> Painter {
    Painter::by_cell(plot.corners(), |row, col| (row + col) % 2 == 1)
}

/// A chain of forks that rejoin, folded in bands of three rows. Each doubles the best routes.
pub(super) fn diamonds(plot: Plot) -> Painter {
    let (bands, width) = ((plot.rows + 1) / 4, (plot.cols + 1) / 4 * 4 - 1);
    let far_end = move |band: usize| if band % 2 == 1 { 0 } else { width - 1 };
    let goal = Cell::new(bands * 4 - 3, far_end(bands - 1));
    Painter::by_cell([Cell::new(1, 0), goal], move |row, col| {
        let is_wall = match row % 4 {
            1 => col % 4 == 1,
            3 => col != far_end(row / 4),
            _ => col % 4 == 3,
        };
        is_wall | (col >= width) | (row + 1 >= bands * 4)
    })
}

/// Two waters, with ice across the middle half of the longer side.
pub(super) fn barrier(plot: Plot) -> Painter {
    let length = plot.rows.max(plot.cols);
    Painter::by_cell(plot.corners(), move |row, col| {
        let place = if plot.rows > plot.cols { row } else { col };
        (length / 4..length - length / 4).contains(&place)
    })
}
