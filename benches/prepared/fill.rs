//! The time, growth and memory of `fill_depressions`. Memory is read from Linux's `/proc`.

use std::fs;

use fastrand::Rng;
use thawbeam::{Cell, Heights, Result, fill_depressions};

use crate::terrain::{Shape, metres};
use crate::{best_of_three, neighbours};

pub fn run(rows: usize, cols: usize, shapes: &[(&str, Shape)]) -> Result<()> {
    println!(
        "| shape | ms | times that for a tenth of the cells | bytes a cell, beyond input and output |"
    );
    println!("|---|--:|--:|--:|");
    for &(name, shape) in shapes {
        let map = |rows, cols| {
            Heights::new(
                rows,
                cols,
                metres(&shape(rows, cols, &mut Rng::with_seed(1))),
            )
        };
        let shorter = |side: usize| (side as f64 / 10f64.sqrt()).ceil() as usize;
        let (small, large) = (map(shorter(rows), shorter(cols))?, map(rows, cols)?);

        let before = resident_bytes("VmRSS")?;
        // This makes the peak start again from here.
        fs::write("/proc/self/clear_refs", "5")?;
        drop(fill_depressions(&large)?);
        let extra = (resident_bytes("VmHWM")? - before) / (rows * cols) as f64 - 4.0;

        let time = |heights| -> Result<f64> {
            let (filled, time) = best_of_three(|| fill_depressions(heights))?;
            check(heights, &filled);
            Ok(time)
        };
        let (tenth, whole) = (time(&small)?, time(&large)?);
        println!(
            "| {name} | {whole:.0} | {:.1} | {extra:.1} |",
            whole / tenth
        );
    }
    Ok(())
}

fn resident_bytes(key: &str) -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find(|line| line.starts_with(key));
    let kilobytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok());
    Ok(kilobytes.expect("Linux reports it") * 1024.0)
}

/// No level is too high if no neighbour offers a lower one. None is too low if each cell can be got
/// to from the border without going down.
fn check(heights: &Heights<f32>, filled: &Heights<f32>) {
    let (rows, cols) = (heights.rows(), heights.cols());
    let at = |cell: Cell| cell.row * cols + cell.col;
    let (heights, levels) = (heights.as_slice(), filled.as_slice());
    let around = |cell| neighbours(cell, true).filter(|next| next.row < rows && next.col < cols);
    let (mut drained, mut stack) = (vec![false; rows * cols], Vec::new());
    for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        let lowest = around(cell).fold(f32::INFINITY, |lowest, next| lowest.min(levels[at(next)]));
        let is_border = around(cell).count() < 8;
        let (height, level) = (heights[at(cell)], levels[at(cell)]);
        assert_eq!(
            level,
            if is_border {
                height
            } else {
                height.max(lowest)
            }
        );
        if is_border {
            drained[at(cell)] = true;
            stack.push(cell);
        }
    }
    while let Some(cell) = stack.pop() {
        for next in around(cell).filter(|&next| levels[at(next)] >= levels[at(cell)]) {
            if !std::mem::replace(&mut drained[at(next)], true) {
                stack.push(next);
            }
        }
    }
    assert!(!drained.contains(&false));
}
