//! Keeping a route off the walls that it hugs.
//!
//! A best route runs right beside walls. On a small scale its line is many cells wide and would
//! hide a thin one, so a long leg is drawn a little way off, as a mapmaker moves a road off a river.

use thawbeam_core::{Cell, Grid};

/// The places along a leg at which walls are looked for.
const SAMPLES: usize = 16;
/// A leg moves by at most this share of its length.
const LENGTHS_A_MOVE: usize = 8;

/// The most that a leg may be drawn from where it is.
pub(crate) struct Displacement {
    pub leg: usize,
    /// Cells down and to the right.
    pub by: [i32; 2],
}

/// How far the leg between the middle two of four corners may move, if at all.
pub(super) fn of_middle_leg(walls: &Grid, corners: [Cell; 4]) -> Option<[i32; 2]> {
    let [before, from, to, after] = corners;
    let length = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
    let is_level = from.row == to.row;
    let across = |cell: Cell| if is_level { cell.row } else { cell.col } as isize;
    let along = |cell: Cell| if is_level { cell.col } else { cell.row };
    // Only a right angle at each end takes up the move.
    let is_square =
        across(from) == across(to) && along(before) == along(from) && along(after) == along(to);
    if length < LENGTHS_A_MOVE || !is_square {
        return None;
    }
    // How many of the samples are blocked on the line `offset` cells from the leg.
    let blocked = |offset: isize| {
        let line = (across(from) + offset) as usize;
        let first = along(from).min(along(to));
        let is_blocked = |sample: &usize| {
            let at =
                first + ((2 * *sample as u64 + 1) * length as u64 / (2 * SAMPLES as u64)) as usize;
            let cell = if is_level { (line, at) } else { (at, line) };
            walls.get(cell).unwrap_or(offset.abs() > 1)
        };
        (0..SAMPLES).filter(is_blocked).count()
    };
    let away = match [-1, 1].map(|side| blocked(side) > SAMPLES / 2) {
        [true, false] => 1,
        [false, true] => -1,
        _ => return None,
    };
    // A neighbour that the move shortens may lose as much at its other end.
    let shortened = [before, after].map(|cell| (across(cell) - across(from)) * away);
    let most = (shortened.into_iter().filter(|&reach| reach > 0))
        .fold((length / LENGTHS_A_MOVE) as isize, |most, reach| {
            most.min((reach - 1) / 2)
        });
    let clear = (1..=2 * most).take_while(|cells| blocked(cells * away) <= SAMPLES / 8);
    let cells = (clear.count() as isize / 2 * away) as i32;
    (cells != 0).then_some(if is_level { [cells, 0] } else { [0, cells] })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Polyline;
    use thawbeam_core::Path;

    fn moved(walled: &[usize], corners: [(usize, usize); 4], cells: usize) -> Vec<Cell> {
        let is_wall = |row, col| (1..199).contains(&row) && walled.contains(&col);
        let walls = Grid::from_fn(200, 100, is_wall).unwrap();
        let path = Path::through(corners.map(Cell::from)).unwrap();
        Polyline::new(&path, &walls)
            .unwrap()
            .corners(cells)
            .collect()
    }

    #[test]
    fn a_leg_moves_off_a_wall_but_not_onto_another() {
        let down = |col| [(0, 0), (0, col), (199, col), (199, 99)];
        for (walled, cells, col) in [
            (&[50][..], 5, 44),
            (&[48], 5, 54),
            (&[50, 42], 5, 46),
            (&[50], 0, 49),
            (&[48, 50], 5, 49),
            (&[], 5, 49),
        ] {
            assert_eq!(moved(walled, down(49), cells), down(col).map(Cell::from));
        }
    }

    #[test]
    fn a_leg_beside_a_diagonal_stays() {
        let corners = [(0, 29), (20, 49), (199, 49), (199, 99)];
        assert_eq!(moved(&[50], corners, 5), corners.map(Cell::from));
    }
}
