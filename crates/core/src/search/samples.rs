//! Seeded maps for the searches' property tests, with sides around every size that a kernel cares for.

use std::collections::VecDeque;

use fastrand::Rng;

use crate::grid::{Cell, Grid, Heading};

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let cols = grid.cols();
    (0..grid.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
}

pub fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let all = Heading::ALL
        .into_iter()
        .map(move |heading| cell.step(heading));
    all.filter(|&next| grid.contains(next))
}

fn size(rng: &mut Rng) -> (usize, usize) {
    let mut near = |sides: &[usize]| sides[rng.usize(..sides.len())] + rng.usize(..5) - 2;
    let (long, short) = (
        near(&[3, 8, 16, 30, 64, 64, 256, 512]),
        near(&[3, 8, 16, 30, 64]),
    );
    let short = if long > 100 && rng.u8(..30) == 0 {
        258
    } else {
        short
    };
    if rng.bool() {
        (long, short)
    } else {
        (short, long)
    }
}

/// Specks, rectangles or broken lines, each cell or shape true with the given chance.
pub fn texture(rng: &mut Rng, (rows, cols): (usize, usize), chance: f64) -> Grid {
    let mut side = || [1, 1, 1, 2, 5, 13][rng.usize(..6)];
    let (height, width) = (side(), side());
    let blocks: Vec<_> = (0..rows * cols).map(|_| rng.f64() < chance).collect();
    let lines = rng.u8(..8);
    Grid::from_fn(rows, cols, |row, col| match lines {
        0 => row % 2 == 1 && rng.usize(..cols) > 2,
        1 => col % 3 == 1 && rng.usize(..rows) > 2,
        _ => blocks[row / height * cols + col / width],
    })
    .unwrap()
}

fn maps(count: usize, chances: &[f64]) -> impl Iterator<Item = (Grid, [Cell; 2])> {
    let mut rng = Rng::with_seed(count as u64);
    (0..count).map(move |_| {
        let ((rows, cols), chance) = (size(&mut rng), chances[rng.usize(..chances.len())]);
        let ends = [(); 2].map(|()| Cell::new(rng.usize(..rows), rng.usize(..cols)));
        (texture(&mut rng, (rows, cols), chance), ends)
    })
}

/// Walls, and two open ends.
pub fn rooms(count: usize) -> impl Iterator<Item = (Grid, [Cell; 2])> {
    maps(count, &[0.0, 0.02, 0.1, 0.2, 0.3, 0.35, 0.4]).map(|(mut walls, ends)| {
        ends.iter().for_each(|&end| walls.set(end, false).unwrap());
        (walls, ends)
    })
}

/// Ice, and two ends that are under it in some lakes.
pub fn lakes(count: usize) -> impl Iterator<Item = (Grid, [Cell; 2])> {
    let lakes = maps(count, &[0.3, 0.45, 0.7, 0.9, 0.97, 0.99, 0.999, 1.0]);
    lakes.enumerate().map(|(number, (mut ice, ends))| {
        for &end in ends.iter().take(number % 4) {
            ice.set(end, false).unwrap();
        }
        (ice, ends)
    })
}

/// One long channel to and fro, with a few cells of ice in it and of water in its banks.
pub fn channels(count: usize) -> impl Iterator<Item = (Grid, [Cell; 2])> {
    let mut rng = Rng::with_seed(count as u64);
    (0..count).map(move |_| {
        let (rows, cols) = (rng.usize(9..30), rng.usize(300..700));
        let (width, pitch) = (rng.usize(1..4), rng.usize(4..10));
        let ice = Grid::from_fn(rows, cols, |row, col| {
            let bend = [cols - 1, 0][row / pitch % 2];
            (row % pitch >= width && col != bend) != (rng.u16(..1000) == 0)
        });
        let ends =
            [(); 2].map(|()| Cell::new(rng.usize(..rows) / pitch * pitch, rng.usize(..cols)));
        let (ice, symmetry) = (ice.unwrap(), rng.u8(..8));
        (
            turned(&ice, symmetry),
            ends.map(|end| moved(&ice, end, symmetry)),
        )
    })
}

/// Where a cell goes under one of the eight rotations and reflections.
pub fn moved(grid: &Grid, cell: Cell, symmetry: u8) -> Cell {
    let row = if symmetry & 1 == 0 {
        cell.row
    } else {
        grid.rows() - 1 - cell.row
    };
    let col = if symmetry & 2 == 0 {
        cell.col
    } else {
        grid.cols() - 1 - cell.col
    };
    if symmetry & 4 == 0 {
        Cell::new(row, col)
    } else {
        Cell::new(col, row)
    }
}

pub fn turned(grid: &Grid, symmetry: u8) -> Grid {
    let mut turned = if symmetry & 4 == 0 {
        grid.clone()
    } else {
        grid.transposed().unwrap()
    };
    for cell in cells(grid) {
        turned.set(moved(grid, cell, symmetry), grid[cell]).unwrap();
    }
    turned
}

/// Each cell's melting day in reading order, by breadth-first search.
pub fn plain_melt_days(ice: &Grid) -> Vec<Option<u32>> {
    let mut days: Vec<_> = cells(ice).map(|cell| (!ice[cell]).then_some(0)).collect();
    let mut queue: VecDeque<_> = cells(ice)
        .filter(|&cell| !ice[cell])
        .map(|cell| (cell, 0))
        .collect();
    while let Some((cell, day)) = queue.pop_front() {
        for next in neighbours(ice, cell) {
            if let slot @ None = &mut days[next.row * ice.cols() + next.col] {
                *slot = Some(day + 1);
                queue.push_back((next, day + 1));
            }
        }
    }
    days
}
