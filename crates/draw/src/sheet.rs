//! A scene at the size at which it is drawn.
//!
//! Each spot of a sheet stands for a square block of cells. Averaging would fade thin walls and
//! thin ice away, so a spot keeps extremes: whether it has any wall, and when its first and its
//! last cell open. `page/sheet.js` follows the same rules.

use super::palette::{Palette, Rgb, Tone};
use super::scene::{NEVER, Scene};
use thawbeam_core::Cell;

pub mod link {
    pub const UP: u8 = 1;
    pub const DOWN: u8 = 2;
    pub const LEFT: u8 = 4;
    pub const RIGHT: u8 = 8;
}

#[derive(Clone, Copy)]
pub struct Spot {
    /// The share of walls, in 255ths; 0 and 255 are exact.
    pub wall: u8,
    pub site: bool,
    /// The steps at which the first and the last cell turn to water.
    pub first_open: u32,
    pub last_open: u32,
    /// The step at which the search first gets here, and whether it comes from the goal.
    pub reached: u32,
    pub from_goal: bool,
    /// The greatest height, or NaN.
    pub height: f32,
}

impl Spot {
    fn of(scene: &Scene, cells: impl Iterator<Item = Cell>) -> Self {
        let mut spot = Self {
            wall: 0,
            site: false,
            first_open: NEVER,
            last_open: 0,
            reached: NEVER,
            from_goal: false,
            height: f32::NAN,
        };
        let (mut count, mut walls) = (0_u64, 0_u64);
        for cell in cells {
            count += 1;
            if scene.walls[cell] {
                walls += 1;
                continue;
            }
            let opens = scene.opens_at(cell);
            spot.first_open = spot.first_open.min(opens);
            spot.last_open = spot.last_open.max(opens);
            spot.site |= scene.sites.as_ref().is_some_and(|sites| sites[cell]);
            spot.height = spot.height.max(scene.height_at(cell));
            let reached = scene.reached_at(cell);
            if reached < spot.reached {
                spot.reached = reached;
                spot.from_goal = scene.from_goal.as_ref().is_some_and(|side| side[cell]);
            }
        }
        spot.wall = if walls == count {
            u8::MAX
        } else {
            (walls * 254).div_ceil(count) as u8
        };
        spot
    }
}

pub struct Sheet<'a> {
    pub scene: &'a Scene,
    /// The side of a block, in cells.
    pub scale: usize,
    pub rows: usize,
    pub cols: usize,
    pub spots: Vec<Spot>,
    /// How dark even a single wall makes its spot: the rarer such spots, the darker.
    least_ink: u32,
}

impl<'a> Sheet<'a> {
    pub fn new(scene: &'a Scene, scale: usize) -> Self {
        let (rows, cols) = (scene.rows().div_ceil(scale), scene.cols().div_ceil(scale));
        let span = |block: usize, side: usize| block * scale..side.min((block + 1) * scale);
        let mut spots = Vec::with_capacity(rows * cols);
        for block_row in 0..rows {
            spots.extend((0..cols).map(|block_col| {
                let cells = span(block_row, scene.rows()).flat_map(|row| {
                    span(block_col, scene.cols()).map(move |col| Cell::new(row, col))
                });
                Spot::of(scene, cells)
            }));
        }
        let unmixed = spots.iter().filter(|spot| matches!(spot.wall, 0 | u8::MAX));
        let least_ink = (30 + 170 * unmixed.count() as u64 / spots.len() as u64) as u32;
        Self {
            scene,
            scale,
            rows,
            cols,
            spots,
            least_ink,
        }
    }

    /// The spot that holds a cell of the map.
    pub fn place(&self, cell: Cell) -> Cell {
        Cell::new(cell.row / self.scale, cell.col / self.scale)
    }

    /// Where a place is in `spots`.
    pub fn index(&self, place: Cell) -> usize {
        place.row * self.cols + place.col
    }

    /// Every spot with its place, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (Cell, &Spot)> {
        let place = |index| Cell::new(index / self.cols, index % self.cols);
        (0..).map(place).zip(&self.spots)
    }

    /// The corners of as much of the route as shows at `step`, as spots. Its line is drawn
    /// `width` spots wide, and keeps that clear of the walls where it can.
    pub fn corners(&self, step: u32, width: f32) -> Vec<Cell> {
        let clearance = match (width > 1.0, self.scale) {
            (true, scale) => (width / 2.0 + 1.0).ceil() as usize * scale,
            (false, 1) => 0,
            (false, scale) => scale,
        };
        let corners = self.scene.corners_at(step, clearance).into_iter();
        corners.map(|cell| self.place(cell)).collect()
    }

    /// For each spot, the sides by which the route leaves it at `step`: a set of [`link`] bits.
    pub fn links(&self, step: u32) -> Vec<u8> {
        let mut links = vec![0; self.spots.len()];
        for leg in self.corners(step, 1.0).windows(2) {
            let (stride, onward, back) = if leg[0].row == leg[1].row {
                (1, link::RIGHT, link::LEFT)
            } else {
                (self.cols, link::DOWN, link::UP)
            };
            let [from, to] = [leg[0], leg[1]].map(|place| self.index(place));
            for at in (from.min(to)..from.max(to)).step_by(stride) {
                links[at] |= onward;
                links[at + stride] |= back;
            }
        }
        links
    }

    /// What lies in the part of a spot that is open at `step`.
    pub fn ground(&self, spot: &Spot, step: u32) -> Tone {
        let scene = self.scene;
        match (scene.kind.is_wet(), spot.reached <= step) {
            (false, false) => Tone::Open,
            (false, true) => Tone::lit(spot.reached, scene.last),
            (true, false) => Tone::Water,
            (true, true) if scene.is_solved() && spot.reached >= scene.last => Tone::Joined,
            (true, true) if spot.from_goal => Tone::Goal,
            (true, true) => Tone::Start,
        }
    }

    /// What lies in the part of a spot that has not opened yet.
    pub fn cover(&self, spot: &Spot) -> Tone {
        match &self.scene.relief {
            Some(relief) => Tone::dry(spot.height, relief.low, relief.high),
            None => Tone::Ice,
        }
    }

    /// How much of the walls' colour a spot takes, in 255ths.
    pub fn ink(&self, spot: &Spot) -> u8 {
        match u32::from(spot.wall) {
            0 => 0,
            wall => (self.least_ink + (255 - self.least_ink) * wall / 255) as u8,
        }
    }

    pub fn colour(&self, spot: &Spot, step: u32, palette: &Palette) -> Rgb {
        let mut colour = palette.of(self.ground(spot, step));
        if step < spot.last_open {
            let share = if step < spot.first_open { 255 } else { 160 };
            colour = colour.mix(palette.of(self.cover(spot)), share);
        }
        colour.mix(palette.of(Tone::Wall), self.ink(spot))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::LIGHT;
    use thawbeam_core::Grid;

    const ENDS: [Cell; 2] = [Cell { row: 0, col: 0 }, Cell { row: 399, col: 399 }];

    #[test]
    fn a_thin_wall_stays_dark_at_any_scale() {
        let walls = Grid::from_fn(400, 400, |row, col| row + col == 399).unwrap();
        let scene = Scene::route(&walls, None, ENDS, [None; 2], None).unwrap();
        for scale in [1, 2, 7, 40] {
            let sheet = Sheet::new(&scene, scale);
            for row in 0..400 {
                let place = sheet.place(Cell::new(row, 399 - row));
                let spot = &sheet.spots[sheet.index(place)];
                assert!(sheet.colour(spot, scene.last, &LIGHT).lightness() < 130);
            }
        }
    }

    #[test]
    fn thin_ice_shows_until_it_melts() {
        let ice = Grid::from_fn(400, 400, |_, col| col == 205).unwrap();
        let thaw = thawbeam_core::thaw(&ice, ENDS[0], ENDS[1]).unwrap();
        let scene = Scene::thaw(&ice, None, ENDS, thaw.as_ref()).unwrap();
        let sheet = Sheet::new(&scene, 40);
        let colour = |col: usize, day| sheet.colour(&sheet.spots[col], day, &LIGHT);
        assert!(colour(5, 0).lightness() > colour(4, 0).lightness() + 50);
        assert_eq!(colour(5, 1), colour(4, 1));
    }
}
