//! The numbers along a panel's sides: rows and columns, or the world's x and y.

use super::font;
use super::shape::{Align, Drawing, Point};
use crate::palette::LIGHT;
use crate::sheet::Sheet;
use crate::ticks::round_numbers;

const SIZE: f32 = 10.0;
/// The room for a line of numbers.
const LINE: f32 = 18.0;

pub(super) struct Axes {
    /// Along the width and along the height: each label, with its distance from the top left.
    labels: [Vec<(f32, String)>; 2],
    /// Maps of the world have their x at the bottom, and a tick for each number.
    is_world: bool,
}

impl Axes {
    /// For a panel whose spots have the size `spot`.
    pub fn new(sheet: &Sheet, spot: Point) -> Self {
        let scene = sheet.scene;
        let pitch = spot.map(|side| side / sheet.scale as f32);
        let counts = [scene.cols(), scene.rows()];
        let transform = scene.georeference.as_ref().map(|world| world.transform());
        let Some([x, width, 0.0, y, 0.0, height]) = transform else {
            let rooms = [font::width(&counts[0].to_string(), SIZE) + 5.0, SIZE + 8.0];
            let labels = [0, 1].map(|axis| {
                let middle = |cell: usize| ((cell / sheet.scale) as f32 + 0.5) * spot[axis];
                let cells = numbered_cells(counts[axis], pitch[axis], rooms[axis]);
                cells.map(|cell| (middle(cell), cell.to_string())).collect()
            });
            let is_world = false;
            return Self { labels, is_world };
        };
        let labels = [(0, x, width), (1, y, height)].map(|(axis, first, step)| {
            let last = first + step * counts[axis] as f64;
            let a_pixel = step / f64::from(pitch[axis]);
            let spaced = |pixels: f32| {
                round_numbers(
                    first.min(last),
                    first.max(last),
                    a_pixel.abs() * f64::from(pixels),
                )
            };
            let widths = spaced(50.0)
                .into_iter()
                .map(|(_, it)| font::width(&it, SIZE) + 16.0);
            let room = widths.filter(|_| axis == 0).fold(50.0, f32::max);
            let placed = |(number, label)| (((number - first) / a_pixel) as f32, label);
            spaced(room).into_iter().map(placed).collect()
        });
        let is_world = true;
        Self { labels, is_world }
    }

    /// The room that they take to the left, above, to the right and below.
    pub fn margins(&self) -> [f32; 4] {
        let widest = |axis: usize| {
            let widths = self.labels[axis]
                .iter()
                .map(|(_, it)| font::width(it, SIZE));
            widths.fold(0.0, f32::max).ceil()
        };
        let (left, overhang) = (widest(1) + 9.0, (widest(0) / 2.0).ceil());
        match self.is_world {
            true => [left.max(overhang), 4.0, (overhang - 14.0).max(0.0), LINE],
            false => [left, LINE, 0.0, 0.0],
        }
    }

    pub fn draw(&self, drawing: &mut Drawing, [left, top]: Point, [_, height]: Point) {
        let bottom = top + height;
        for (offset, label) in &self.labels[0] {
            let (x, y) = (
                left + offset,
                if self.is_world {
                    bottom + 13.0
                } else {
                    top - 12.0
                },
            );
            drawing.text([x, y], SIZE, Align::Middle, LIGHT.faint, label);
            if self.is_world {
                drawing.line(
                    &[[x, bottom + 1.0], [x, bottom + 5.0]],
                    1.0,
                    LIGHT.faint,
                    1.0,
                );
            }
        }
        for (offset, label) in &self.labels[1] {
            let y = top + offset;
            drawing.text([left - 9.0, y], SIZE, Align::End, LIGHT.faint, label);
            if self.is_world {
                drawing.line(&[[left - 5.0, y], [left - 1.0, y]], 1.0, LIGHT.faint, 1.0);
            }
        }
    }
}

/// Round numbers below `count` whose labels, `room` long, have space at `pitch` a cell.
fn numbered_cells(count: usize, pitch: f32, room: f32) -> impl Iterator<Item = usize> {
    // Every cell is numbered or only a few: a crowd of round numbers helps nobody.
    let gap = if pitch >= room {
        1.0
    } else {
        room.max(50.0) / pitch
    };
    let numbers = round_numbers(0.0, (count - 1) as f64, gap.into()).into_iter();
    numbers.map(|(number, _)| number as usize)
}
