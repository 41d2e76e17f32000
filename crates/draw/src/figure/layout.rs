//! Where the parts of a figure go: the heading, one or more panels, and the legend.

use super::font;
use super::marks;
use super::panel::Panel;
use super::shape::{Align, Drawing, Point, Shape};
use crate::palette::LIGHT;
use crate::scene::{Key, Scene, Swatch};
use crate::sheet::Sheet;

const MARGIN: f32 = 20.0;
const HEADING: f32 = 48.0;
const HEADLINE_SIZE: f32 = 17.0;
const TEXT_SIZE: f32 = 12.0;
const LINE: f32 = 22.0;
/// The room for the numbers of the columns, above a panel.
const AXIS: f32 = 18.0;
const GAP: f32 = 20.0;
const LEAST_WIDTH: f32 = 360.0;
const LARGEST_CELL: f32 = 36.0;
/// A strip of a map is stretched to this thickness.
const THINNEST_PANEL: f32 = 18.0;
const LONGEST_NAME: usize = 48;

pub struct Layout<'a> {
    sheet: Sheet<'a>,
    cell: Point,
    /// Panels in a row.
    across: usize,
    subtitle: String,
}

impl<'a> Layout<'a> {
    /// Arranges `panels` maps in a square of side `room`, as large as whole pixels allow.
    pub fn new(
        scene: &'a Scene,
        panels: usize,
        room: f32,
        density: f32,
        name: Option<&str>,
    ) -> Self {
        let cell_if = |across: usize| {
            let fit = |count: usize, cells: usize| {
                (room - GAP * (count - 1) as f32) / (count * cells) as f32
            };
            let down = panels.div_ceil(across);
            let cell = fit(across, scene.cols()).min(fit(down, scene.rows()));
            cell.min(LARGEST_CELL)
        };
        let across = (1..=panels)
            .max_by(|&a, &b| cell_if(a).total_cmp(&cell_if(b)))
            .map_or(1, |most| panels.div_ceil(panels.div_ceil(most)));
        let pixels = cell_if(across) * density;
        // Rounding a few pixels down could halve the map, so it may overrun its room a little.
        let pixels = if pixels < 4.0 { pixels * 1.1 } else { pixels };
        let sheet = Sheet::new(scene, (1.0 / pixels).ceil().max(1.0) as usize);
        let cell = [sheet.cols, sheet.rows].map(|count| {
            let stretched = (THINNEST_PANEL * density / count as f32).floor();
            pixels.floor().max(stretched).max(1.0) / density
        });
        let size = scene.size_note(sheet.scale);
        let subtitle = match name {
            Some(name) => format!("{}: {size}", shortened(name)),
            None => size,
        };
        Self {
            sheet,
            cell,
            across,
            subtitle,
        }
    }

    /// The figure with a panel for each of `steps`.
    pub fn draw(&self, steps: &[u32], animated: bool) -> Drawing {
        let scene = self.sheet.scene;
        let mut drawing = Drawing::default();
        let mut width = LEAST_WIDTH;
        for (text, y, size, colour) in [
            (&scene.headline, 8.0, HEADLINE_SIZE, LIGHT.ink),
            (&self.subtitle, 30.0, TEXT_SIZE, LIGHT.faint),
        ] {
            drawing.text([MARGIN, MARGIN + y], size, Align::Start, colour, text);
            width = width.max(font::width(text, size));
        }

        let captioned = animated || scene.kind.is_wet();
        let mut panel = Panel::new(&self.sheet, self.cell);
        let [panel_width, panel_height] = panel.size();
        let stride = panel_width.max(font::width(&scene.caption(steps[steps.len() - 1]), 14.0));
        let mut y = MARGIN + HEADING;
        for row in steps.chunks(self.across) {
            let mut x = MARGIN;
            let caption_y = y + LINE / 2.0 - 2.0;
            y += if captioned { LINE } else { 0.0 };
            if steps.len() == 1 {
                x += panel.axis_width().ceil();
                y += AXIS;
            }
            for &step in row {
                if captioned {
                    let at = [if steps.len() == 1 { MARGIN } else { x }, caption_y];
                    drawing.text(at, 14.0, Align::Start, LIGHT.ink, scene.caption(step));
                }
                panel.origin = [x, y];
                panel.draw(&mut drawing, step);
                if steps.len() == 1 {
                    panel.draw_axes(&mut drawing);
                    // Not the caption's width: every frame of an animation has the same size.
                    width = width.max(x + panel_width - MARGIN);
                } else {
                    width = width.max(x + stride - MARGIN);
                }
                x += (stride + GAP).ceil();
            }
            y += panel_height.ceil() + GAP / 2.0 + 4.0;
        }

        // Every frame of an animation has the same legend.
        let mut legend = scene.legend(if animated {
            scene.last
        } else {
            steps[steps.len() - 1]
        });
        legend.retain(|key| panel.shows(key.swatch));
        y = draw_legend(&mut drawing, &legend, y + LINE / 2.0, width);
        if let Some(note) = panel.note() {
            y += LINE;
            drawing.text([MARGIN, y], TEXT_SIZE, Align::Start, LIGHT.faint, note);
        }
        drawing.size = [(width + 2.0 * MARGIN).ceil(), y + MARGIN + 4.0];
        drawing
    }
}

/// Draws the keys in lines no wider than `width`, and returns the height of the last line.
fn draw_legend(drawing: &mut Drawing, keys: &[Key], mut y: f32, width: f32) -> f32 {
    const SIDE: f32 = 14.0;
    let mut x = MARGIN;
    for Key { swatch, label } in keys {
        let tones = swatch.tones();
        let swatch_width = if tones.len() > 1 { 48.0 } else { SIDE };
        let key_width = swatch_width + 6.0 + font::width(label, TEXT_SIZE);
        if x > MARGIN && x + key_width > MARGIN + width {
            (x, y) = (MARGIN, y + LINE);
        }
        let centre = [x + SIDE / 2.0, y];
        match swatch {
            Swatch::Route => marks::route(drawing, &[[x + 1.0, y], [x + SIDE - 1.0, y]], 3.0, 0.0),
            Swatch::Mirror => marks::mirror(drawing, centre, SIDE + 4.0, true),
            Swatch::Site => marks::site(drawing, centre, 2.0 * SIDE),
            Swatch::Pass => marks::pass(drawing, centre, SIDE / 2.0),
            Swatch::Tone(_) | Swatch::Lit(_) | Swatch::Dry => {
                let origin = [x, y - SIDE / 2.0];
                let band = (swatch_width / tones.len() as f32).floor();
                drawing.shapes.push(Shape::Cells {
                    origin,
                    cell: [band, SIDE],
                    cols: tones.len(),
                    colours: tones.iter().map(|&tone| LIGHT.of(tone)).collect(),
                });
                marks::frame(drawing, origin, [band * tones.len() as f32, SIDE], 0.35);
            }
        }
        let at = [x + swatch_width + 6.0, y];
        drawing.text(at, TEXT_SIZE, Align::Start, LIGHT.ink, label);
        x += (key_width + 16.0).ceil();
    }
    y
}

/// A long name keeps its end, which tells most.
fn shortened(name: &str) -> String {
    match name.char_indices().rev().nth(LONGEST_NAME) {
        Some((cut, char)) => format!("…{}", &name[cut + char.len_utf8()..]),
        None => name.to_owned(),
    }
}
