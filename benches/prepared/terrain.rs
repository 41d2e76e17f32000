//! Seeded height maps, from the ordinary to the hostile. Heights are from 0 to 1, in reading order.

use fastrand::Rng;

/// Makes a map of the given rows and columns.
pub type Shape = fn(usize, usize, &mut Rng) -> Vec<f64>;

pub const SHAPES: [(&str, Shape); 9] = [
    ("hills", hills),
    ("ridges", ridges),
    ("noise", noise),
    ("slope", slope),
    ("maze", maze),
    ("serpentine", serpentine),
    ("spiral", spiral),
    ("checkerboard", checkerboard),
    ("staircase", staircase),
];

/// Heights as an elevation model has them.
pub fn metres(heights: &[f64]) -> Vec<f32> {
    let metres = heights.iter().map(|height| 9000.0 * height - 400.0);
    metres.map(|height| height as f32).collect()
}

fn by_cell(rows: usize, cols: usize, mut height: impl FnMut(usize, usize) -> f64) -> Vec<f64> {
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    cells.map(|(row, col)| height(row, col)).collect()
}

/// Five octaves of smoothly blended random heights.
fn hills(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    let mut heights = vec![0.0; rows * cols];
    for octave in 0..5 {
        let (span, weight) = (512 >> octave, f64::from(16 >> octave) / 31.0);
        let width = cols / span + 2;
        let knots = noise(rows / span + 2, width, rng);
        let blend = |from: f64, to: f64, at: usize| {
            let share = (at % span) as f64 / span as f64;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        for (row, heights) in heights.chunks_mut(cols).enumerate() {
            let (above, below) = knots[row / span * width..][..2 * width].split_at(width);
            let line = above.iter().zip(below).map(|(&a, &b)| blend(a, b, row));
            let line: Vec<f64> = line.collect();
            for (part, pair) in heights.chunks_mut(span).zip(line.windows(2)) {
                for (col, height) in part.iter_mut().enumerate() {
                    *height += weight * blend(pair[0], pair[1], col);
                }
            }
        }
    }
    heights
}

/// Hills folded into sharp crests that ring each valley.
fn ridges(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    let [folds, crests] = [(); 2].map(|()| hills(rows, cols, rng));
    let fold = |(fold, crest): (&f64, &f64)| (2.0 * (4.0 * fold).fract() - 1.0).abs() * crest;
    folds.iter().zip(&crests).map(fold).collect()
}

fn noise(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    by_cell(rows, cols, |_, _| rng.f64())
}

/// A rough roof, whose top runs between the first cell and the last.
fn slope(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    by_cell(rows, cols, |row, col| {
        let across = 2.0 * (row + col) as f64 / (rows + cols) as f64;
        0.99 * (1.0 - (across - 1.0).abs()) + 0.01 * rng.f64()
    })
}

/// Uneven floors between high walls.
fn corridors(
    rows: usize,
    cols: usize,
    rng: &mut Rng,
    is_wall: impl Fn(usize, usize) -> bool,
) -> Vec<f64> {
    by_cell(rows, cols, |row, col| {
        0.4 * rng.f64() + if is_wall(row, col) { 0.6 } else { 0.0 }
    })
}

/// One way between any two rooms, dug depth first.
fn maze(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    let mut dug = vec![false; rows * cols];
    let mut trail = vec![(0usize, 0usize)];
    dug[0] = true;
    while let Some(&(row, col)) = trail.last() {
        let (up, left) = (row.wrapping_sub(2), col.wrapping_sub(2));
        let mut rooms = [(up, col), (row + 2, col), (row, left), (row, col + 2)];
        rng.shuffle(&mut rooms);
        let is_new =
            |&(row, col): &(usize, usize)| row < rows && col < cols && !dug[row * cols + col];
        if let Some(room) = rooms.into_iter().find(is_new) {
            dug[room.0 * cols + room.1] = true;
            dug[row.midpoint(room.0) * cols + col.midpoint(room.1)] = true;
            trail.push(room);
        } else {
            trail.pop();
        }
    }
    corridors(rows, cols, rng, |row, col| !dug[row * cols + col])
}

fn serpentine(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    corridors(rows, cols, rng, |row, col| {
        row % 2 == 1 && col != if row % 4 == 1 { cols - 1 } else { 0 }
    })
}

fn spiral(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    corridors(rows, cols, rng, |row, col| {
        let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        (ring % 2 == 1) != (row == ring + 1 && col == ring)
    })
}

/// Every other cell is a pit.
fn checkerboard(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    corridors(rows, cols, rng, |row, col| (row + col) % 2 == 1)
}

/// A serpentine along the diagonals, in which every step is a turn.
fn staircase(rows: usize, cols: usize, rng: &mut Rng) -> Vec<f64> {
    corridors(rows, cols, rng, |row, col| {
        let is_gap = match (row + col) / 3 % 2 {
            0 => row == 0 || col == cols - 1,
            _ => col == 0 || row == rows - 1,
        };
        (row + col) % 3 == 2 && !is_gap
    })
}
