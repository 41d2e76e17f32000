//! Shapes made by chance: noise, blocks, streets and rooms.

use fastrand::Rng;

use super::painter::{Ground, Painter, Plot, fill_span};

/// Turns each cell that holds `from` into `to`, with the given chance.
pub(super) fn sprinkle(rng: &mut Rng, cells: &mut [Ground], chance: f64, from: Ground, to: Ground) {
    if chance < 0.02 {
        // The gaps between rare events are geometric, so the cells between need no draw.
        let mut gap = || ((1.0 - rng.f64()).ln() / (-chance).ln_1p()) as usize;
        let mut col = gap();
        while let Some(cell) = cells.get_mut(col) {
            *cell = if *cell == from { to } else { *cell };
            col = col.saturating_add(gap()).saturating_add(1);
        }
        return;
    }
    let threshold = (chance * 65_536.0) as u16;
    for cells in cells.chunks_mut(64) {
        let draws: [u16; 64] = bytemuck::cast([(); 16].map(|()| rng.u64(..)));
        for (cell, draw) in cells.iter_mut().zip(draws) {
            let changes = (draw < threshold) & (*cell == from);
            *cell = if changes { to } else { *cell };
        }
    }
}

/// Each cell is solid with the given chance.
pub(super) fn noise(plot: Plot, solid: f64) -> Painter {
    let mut rng = Rng::with_seed(plot.noise(0, 0));
    let (common, rare, chance) = match solid <= 0.5 {
        true => (Ground::Open, Ground::Solid, solid),
        false => (Ground::Solid, Ground::Open, 1.0 - solid),
    };
    Painter::by_row(plot.corners(), move |_, cells| {
        cells.fill(common);
        sprinkle(&mut rng, cells, chance, common, rare);
    })
}

/// Overlapping rectangles of `figure` on `ground`, in one of every `rarity` square lots.
pub(super) fn rectangles(plot: Plot, ground: Ground, figure: Ground, rarity: usize) -> Painter {
    let side = (plot.shorter_side() / 40).max(3);
    Painter::by_row(plot.corners(), move |row, cells| {
        cells.fill(ground);
        // A rectangle starts in its lot, and may reach into the next.
        for band in (row / side).saturating_sub(1)..=row / side {
            for lot in 0..plot.cols.div_ceil(side) {
                let mut dice = plot.dice(band, lot);
                let top = band * side + dice.below(side);
                let bottom = top + dice.below(side);
                if (top..=bottom).contains(&row) && dice.below(rarity) == 0 {
                    let left = lot * side + dice.below(side);
                    fill_span(cells, left, left + 1 + dice.below(side), figure);
                }
            }
        }
    })
}

/// Buildings in rows that do not line up, with parks, closed streets and one diagonal avenue.
pub(super) fn streets(plot: Plot) -> Painter {
    let pitch = (plot.shorter_side() / 4).clamp(4, 32);
    let widest = pitch / 4;
    let town = Painter::by_row(plot.corners(), move |row, cells| {
        cells.fill(Ground::Open);
        let band = row / pitch;
        let shift = plot.dice(band, usize::MAX - 2).below(pitch);
        for lot in 0..=plot.cols.div_ceil(pitch) {
            let mut dice = plot.dice(band, lot);
            let is_park = dice.below(10) == 0;
            let mut street = || match dice.below(6) {
                0 => 0,
                _ => 1 + dice.below(widest),
            };
            let (above, beside) = (street(), street());
            if !is_park && row % pitch >= above {
                let left = (lot * pitch + beside).saturating_sub(shift);
                fill_span(cells, left, (lot + 1) * pitch - shift, Ground::Solid);
            }
        }
        let avenue = plot.diagonal(row);
        let from = avenue.saturating_sub(widest / 2);
        fill_span(cells, from, avenue + widest / 2, Ground::Open);
    });
    town.with_trail(plot)
}

/// Square rooms. Each has a door to the room above or the room on its left, and often to both.
pub(super) fn rooms(plot: Plot) -> Painter {
    let pitch = (plot.shorter_side() / 3).clamp(3, 16);
    // A wall runs along the first row and column of each room but those at the border.
    // The last rooms take what is left over, so that none is all wall.
    let (bands, lots) = ((plot.rows / pitch).max(1), (plot.cols / pitch).max(1));
    Painter::by_row(plot.corners(), move |row, cells| {
        let band = (row / pitch).min(bands - 1);
        let is_wall = band > 0 && row == band * pitch;
        cells.fill(if is_wall { Ground::Solid } else { Ground::Site });
        for lot in 0..lots {
            let mut dice = plot.dice(band, lot);
            let (doors, offset) = (dice.below(4), 1 + dice.below(pitch - 1));
            let opens_up = lot == 0 || doors != 0;
            let opens_left = band == 0 || doors != 1;
            if is_wall && opens_up {
                cells[lot * pitch + offset] = Ground::Site;
            }
            let door_row = band * pitch + 1 + dice.below(pitch - 1);
            if lot > 0 && !(opens_left && row == door_row) {
                cells[lot * pitch] = Ground::Solid;
            }
        }
    })
}
