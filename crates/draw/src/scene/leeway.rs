//! Keeping a route off the walls that it hugs.
//!
//! A best route runs right beside walls. On a small scale its line is many cells wide and would
//! hide a thin one, so a long leg is drawn a little way off, as a mapmaker moves a road off a river.

use thawbeam_core::{Cell, Grid};

/// The places along a leg at which walls are looked for.
const SAMPLES: usize = 16;
/// A leg moves by at most this share of its length.
const LENGTHS_A_MOVE: usize = 8;

/// For each leg, how many cells it may move across itself: down or right if positive.
/// The first and the last leg stay with their ends.
pub fn measure(walls: &Grid, corners: &[Cell]) -> Vec<i32> {
    let mut leeway = vec![0; corners.len().saturating_sub(1)];
    for (before, legs) in corners.windows(4).enumerate() {
        leeway[before + 1] = of_middle_leg(walls, legs) as i32;
    }
    leeway
}

fn of_middle_leg(walls: &Grid, legs: &[Cell]) -> isize {
    let (from, to) = (legs[1], legs[2]);
    let length = from.distance(to);
    let is_level = from.row == to.row;
    let across = |cell: Cell| if is_level { cell.row } else { cell.col } as isize;
    let neighbours = [legs[0], legs[3]].map(|cell| across(cell) - across(from));
    // Beside a reversal there is no bend to take up the move.
    if length < LENGTHS_A_MOVE || neighbours.contains(&0) {
        return 0;
    }
    // How many of the samples are blocked on the line `offset` cells from the leg.
    let blocked = |offset: isize| {
        let line = (across(from) + offset) as usize;
        let first = from.min(to);
        let is_blocked = |sample: &usize| {
            let along = (2 * sample + 1) * length / (2 * SAMPLES);
            let cell = match is_level {
                true => (line, first.col + along),
                false => (first.row + along, line),
            };
            walls.get(cell).unwrap_or(offset.abs() > 1)
        };
        (0..SAMPLES).filter(is_blocked).count()
    };
    let away = match [-1, 1].map(|side| blocked(side) > SAMPLES / 2) {
        [true, false] => 1,
        [false, true] => -1,
        _ => return 0,
    };
    // A neighbour that the move shortens may lose as much at its other end.
    let shortened = neighbours.into_iter().map(|reach| reach * away);
    let most = (shortened.filter(|&reach| reach > 0))
        .fold((length / LENGTHS_A_MOVE) as isize, |most, reach| {
            most.min((reach - 1) / 2)
        });
    let clear = (1..=2 * most).take_while(|cells| blocked(cells * away) <= SAMPLES / 8);
    clear.count() as isize / 2 * away
}

/// The corners, with each leg moved by up to `cells`.
pub fn apply(corners: &[Cell], leeway: &[i32], cells: usize) -> Vec<Cell> {
    let mut moved = corners.to_vec();
    for (first, (leg, &leeway)) in corners.windows(2).zip(leeway).enumerate() {
        let offset = (leeway as isize).clamp(-(cells as isize), cells as isize);
        for corner in &mut moved[first..first + 2] {
            let across = match leg[0].row == leg[1].row {
                true => &mut corner.row,
                false => &mut corner.col,
            };
            *across = across.saturating_add_signed(offset);
        }
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A route down column 49 of a map with these columns walled.
    fn moved_column(walled: &[usize], cells: usize) -> usize {
        let is_wall = |row, col| (1..199).contains(&row) && walled.contains(&col);
        let walls = Grid::from_fn(200, 100, is_wall).unwrap();
        let corners = [(0, 0), (0, 49), (199, 49), (199, 99)].map(Cell::from);
        let moved = apply(&corners, &measure(&walls, &corners), cells);
        let col = moved[1].col;
        assert_eq!(
            moved,
            [(0, 0), (0, col), (199, col), (199, 99)].map(Cell::from)
        );
        col
    }

    #[test]
    fn a_leg_moves_off_a_wall_but_not_onto_another() {
        assert_eq!(moved_column(&[50], 5), 44);
        assert_eq!(moved_column(&[48], 5), 54);
        assert_eq!(moved_column(&[50, 42], 5), 46);
        assert_eq!(moved_column(&[50], 0), 49);
        assert_eq!(moved_column(&[48, 50], 5), 49);
        assert_eq!(moved_column(&[], 5), 49);
    }
}
