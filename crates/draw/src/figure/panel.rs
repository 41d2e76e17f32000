//! One map at one step, with as much detail as the size of its cells allows.

use super::shape::{Align, Drawing, Point, Shape};
use super::{font, marks};
use crate::palette::LIGHT;
use crate::scene::{Kind, NEVER, Swatch, is_rising};
use crate::sheet::{Sheet, Spot};
use thawbeam_core::Cell;

/// The least cells that get sites, grid lines and numbers.
const SITES_FROM: f32 = 5.0;
const GRID_FROM: f32 = 7.0;
const NUMBERS_FROM: f32 = 18.0;
/// So few mirrors are drawn even where they must be larger than their cells.
const FEW_MIRRORS: usize = 40;
const AXIS_SIZE: f32 = 10.0;

pub struct Panel<'a> {
    sheet: &'a Sheet<'a>,
    cell: Point,
    pub origin: Point,
}

impl<'a> Panel<'a> {
    pub fn new(sheet: &'a Sheet<'a>, cell: Point) -> Self {
        let origin = [0.0; 2];
        Self {
            sheet,
            cell,
            origin,
        }
    }

    pub fn size(&self) -> Point {
        let [width, height] = self.cell;
        [
            width * self.sheet.cols as f32,
            height * self.sheet.rows as f32,
        ]
    }

    /// Whether the cells are large enough for this mark.
    pub fn shows(&self, swatch: Swatch) -> bool {
        match swatch {
            Swatch::Site => self.side() >= SITES_FROM,
            Swatch::Mirror => {
                self.side() >= GRID_FROM || self.sheet.scene.mirrors.len() <= FEW_MIRRORS
            }
            _ => true,
        }
    }

    /// What the numbers in the cells mean, if there are any.
    pub fn note(&self) -> Option<&'static str> {
        let scene = self.sheet.scene;
        let note = match scene.kind {
            Kind::Beam => "Numbers: the fewest mirrors that light the cell.",
            Kind::Route if scene.reached.is_none() => return None,
            Kind::Route => "Numbers: the fewest turns that reach the cell.",
            Kind::Lake => "Numbers: the day on which the ice melts.",
            Kind::Flood => "Numbers: heights.",
        };
        self.number_size().map(|_| note)
    }

    pub fn draw(&self, drawing: &mut Drawing, step: u32) {
        let (sheet, scene) = (self.sheet, self.sheet.scene);
        let spots = sheet.spots.iter();
        drawing.shapes.push(Shape::Cells {
            origin: self.origin,
            cell: self.cell,
            cols: sheet.cols,
            colours: spots.map(|spot| sheet.colour(spot, step, &LIGHT)).collect(),
        });
        if self.side() >= GRID_FROM {
            self.draw_grid(drawing);
        }
        marks::frame(drawing, self.origin, self.size(), 0.8);
        self.draw_details(drawing, step);
        let (width, casing) = self.route_pen();
        let corners = sheet.corners(step, (width + 2.0 * casing) / self.side());
        let mut points: Vec<Point> = corners.iter().map(|&place| self.centre(place)).collect();
        points.dedup();
        if points.len() > 1 {
            marks::route(drawing, &points, width, casing);
        }
        if self.shows(Swatch::Mirror) {
            let bends = corners.iter().skip(1);
            for (mirror, &bend) in scene.mirrors.iter().zip(bends).take(step as usize) {
                let centre = self.centre(bend);
                marks::mirror(drawing, centre, self.side().max(12.0), is_rising(mirror));
            }
        }
        let radius = (self.side() * 0.38).max(7.0);
        for end in [1, 0] {
            let centre = self.centre(sheet.place(scene.ends[end]));
            marks::end(
                drawing,
                centre,
                radius,
                scene.letters[end],
                scene.headings[end],
            );
        }
        if let Some(pass) = scene.pass.filter(|_| !corners.is_empty()) {
            let [x, y] = self.centre(sheet.place(pass));
            // On an end, it steps aside so that both can be read.
            let aside = if scene.ends.contains(&pass) {
                radius
            } else {
                0.0
            };
            marks::pass(drawing, [x + aside, y - aside], (radius * 0.7).max(6.0));
        }
    }

    /// The room for the numbers of the rows.
    pub fn axis_width(&self) -> f32 {
        font::width(&self.sheet.scene.rows().to_string(), AXIS_SIZE) + 9.0
    }

    pub fn draw_axes(&self, drawing: &mut Drawing) {
        let (sheet, [left, top]) = (self.sheet, self.origin);
        let pitch = self.cell.map(|side| side / sheet.scale as f32);
        let label_width = font::width(&sheet.scene.cols().to_string(), AXIS_SIZE);
        for col in ticks(sheet.scene.cols(), pitch[0], label_width + 5.0) {
            let [x, _] = self.centre(sheet.place(Cell::new(0, col)));
            drawing.text([x, top - 12.0], AXIS_SIZE, Align::Middle, LIGHT.faint, col);
        }
        for row in ticks(sheet.scene.rows(), pitch[1], AXIS_SIZE + 8.0) {
            let [_, y] = self.centre(sheet.place(Cell::new(row, 0)));
            drawing.text([left - 9.0, y], AXIS_SIZE, Align::End, LIGHT.faint, row);
        }
    }

    fn side(&self) -> f32 {
        self.cell[0].min(self.cell[1])
    }

    fn centre(&self, place: Cell) -> Point {
        let ([left, top], [width, height]) = (self.origin, self.cell);
        [
            left + (place.col as f32 + 0.5) * width,
            top + (place.row as f32 + 0.5) * height,
        ]
    }

    fn draw_grid(&self, drawing: &mut Drawing) {
        let ([left, top], [width, height]) = (self.origin, self.size());
        for col in 1..self.sheet.cols {
            let x = left + col as f32 * self.cell[0];
            drawing.line(&[[x, top], [x, top + height]], 0.6, LIGHT.ink, 0.18);
        }
        for row in 1..self.sheet.rows {
            let y = top + row as f32 * self.cell[1];
            drawing.line(&[[left, y], [left + width, y]], 0.6, LIGHT.ink, 0.18);
        }
    }

    /// The width of the route's line, and of its casing.
    fn route_pen(&self) -> (f32, f32) {
        // A bold line all over a maze would hide the maze.
        let [width, height] = self.size();
        let length = self.sheet.scene.length as f32 / self.sheet.scale as f32 * self.side();
        let crowded = self.side() < SITES_FROM && length > 4000.0_f32.max(width * height / 40.0);
        if crowded {
            (self.side().clamp(0.7, 2.0), 0.0)
        } else {
            ((self.side() * 0.12).max(2.2), 1.0)
        }
    }

    /// Sites and numbers, in the cells that the route leaves free.
    fn draw_details(&self, drawing: &mut Drawing, step: u32) {
        if !self.shows(Swatch::Site) {
            return;
        }
        let number_size = self.number_size();
        for ((place, spot), links) in self.sheet.places().zip(self.sheet.links(step)) {
            if links != 0 {
                continue;
            }
            let [x, y] = self.centre(place);
            if spot.site {
                marks::site(drawing, [x, y], self.side());
            }
            let (Some(size), Some(number)) = (number_size, self.number(spot, step)) else {
                continue;
            };
            let ground = self.sheet.colour(spot, step, &LIGHT);
            let pen = if ground.lightness() < 135 {
                LIGHT.paper
            } else {
                LIGHT.ink
            };
            // A site has the middle of its cell, so the number moves to a corner.
            let (shift, size) = if spot.site {
                (self.side() * 0.28, size * 0.8)
            } else {
                (0.0, size)
            };
            drawing.text(
                [x + shift, y + shift],
                size,
                Align::Middle,
                ground.mix(pen, 190),
                number,
            );
        }
    }

    fn number(&self, spot: &Spot, step: u32) -> Option<String> {
        match self.sheet.scene.kind {
            _ if spot.wall > 0 => None,
            Kind::Beam | Kind::Route => (spot.reached <= step).then(|| spot.reached.to_string()),
            Kind::Lake => {
                let frozen = step < spot.first_open && spot.first_open != NEVER;
                frozen.then(|| spot.first_open.to_string())
            }
            Kind::Flood => (!spot.height.is_nan()).then(|| spot.height.to_string()),
        }
    }

    /// The size at which the widest number fits its cell, unless that is too small to read.
    fn number_size(&self) -> Option<f32> {
        if self.side() < NUMBERS_FROM {
            return None;
        }
        let scene = self.sheet.scene;
        let fullest_step = if scene.kind.is_wet() { 0 } else { scene.last };
        let numbers = self
            .sheet
            .spots
            .iter()
            .filter_map(|spot| self.number(spot, fullest_step));
        let widest = numbers
            .map(|number| font::width(&number, 1.0))
            .reduce(f32::max)?;
        let size = (self.side() * 0.85 / widest).min((self.side() * 0.34).max(9.0));
        (size >= 7.0).then_some(size)
    }
}

/// Round numbers below `count` whose labels, `room` long, have space at `pitch` a cell.
fn ticks(count: usize, pitch: f32, room: f32) -> impl Iterator<Item = usize> {
    // Every cell is numbered or only a few: a crowd of round numbers helps nobody.
    let room = if pitch >= room { room } else { room.max(50.0) };
    let strides = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let stride = strides
        .into_iter()
        .find(|&stride| stride as f32 * pitch >= room);
    (0..count).step_by(stride.unwrap_or(count))
}
