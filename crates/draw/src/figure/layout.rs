//! Where the parts of a figure go: the heading, one or more panels, and the legend.

use std::ops::Range;

use super::axes::Axes;
use super::frames::Frames;
use super::legend::{self, LINE, TEXT_SIZE};
use super::panel::Panel;
use super::shape::{Align, Drawing, Point};
use super::{DENSITY, font};
use crate::palette::LIGHT;
use crate::scene::Scene;
use crate::sheet::Sheet;
use thawbeam_core::Result;

/// The side of the square for a still figure's maps, and for an animation's.
const STILL_ROOM: f32 = 800.0;
const MOVING_ROOM: f32 = 600.0;
const MARGIN: f32 = 20.0;
const HEADLINE_SIZE: f32 = 17.0;
const CAPTION_SIZE: f32 = 14.0;
const GAP: f32 = 20.0;
const LEAST_WIDTH: f32 = 360.0;
const LARGEST_CELL: f32 = 36.0;
/// Cells that hold a program's answers.
const LARGEST_ANSWER_CELL: f32 = 48.0;
/// A strip of a map is stretched to this thickness.
const THINNEST_PANEL: f32 = 18.0;
const LONGEST_NAME: usize = 48;

pub(super) struct Layout<'a> {
    frames: Frames<'a>,
    cell: Point,
    /// Panels in a row.
    across: usize,
    is_animated: bool,
    subtitle: String,
    terms: Vec<String>,
}

impl<'a> Layout<'a> {
    /// Arranges the maps of `steps`, or of one at a time, as large as whole pixels allow.
    pub fn new(
        scene: &'a Scene,
        steps: Vec<u32>,
        is_animated: bool,
        name: Option<&str>,
    ) -> Result<Self> {
        let (room, at_once) = match is_animated {
            true => (MOVING_ROOM, 1),
            false => (STILL_ROOM, steps.len()),
        };
        let (panels, largest) = match scene.comparison {
            Some(_) => (2 * at_once, LARGEST_ANSWER_CELL),
            None => (at_once, LARGEST_CELL),
        };
        let cell_if = |across: usize| {
            let fit = |count: usize, cells: usize| {
                (room - GAP * (count - 1) as f32) / (count * cells) as f32
            };
            let down = panels.div_ceil(across);
            let cell = fit(across, scene.cols()).min(fit(down, scene.rows()));
            cell.min(largest)
        };
        let across = (1..=panels)
            .max_by(|&a, &b| cell_if(a).total_cmp(&cell_if(b)))
            .map_or(1, |most| panels.div_ceil(panels.div_ceil(most)));
        let pixels = cell_if(across) * DENSITY;
        // Rounding a few pixels down could halve the map, so it may overrun its room a little.
        let pixels = if pixels < 4.0 { pixels * 1.15 } else { pixels };
        let sheet = Sheet::new(scene, (1.0 / pixels).ceil().max(1.0) as usize);
        let cell = [sheet.cols, sheet.rows].map(|count| {
            let stretched = (THINNEST_PANEL * DENSITY / count as f32).floor();
            pixels.floor().max(stretched).max(1.0) / DENSITY
        });
        let size = scene.size_note(sheet.scale).en;
        Ok(Self {
            frames: Frames::new(sheet, steps)?,
            cell,
            across,
            is_animated,
            subtitle: match name {
                Some(name) => format!("{}: {size}", shortened(name)),
                None => size,
            },
            terms: scene.terms().into_iter().map(|term| term.en).collect(),
        })
    }

    /// The figure with a panel for each of these frames. All of an animation's have one size.
    pub fn draw(&self, shown: Range<usize>) -> Result<Drawing> {
        let (scene, steps) = (self.frames.sheet.scene, &self.frames.steps);
        let mut panel = Panel::new(&self.frames, self.cell);
        let [panel_width, panel_height] = panel.size();
        let sides = 1 + usize::from(scene.comparison.is_some());
        let panels = shown
            .clone()
            .flat_map(|frame| (0..sides).map(move |side| (frame, side)));
        let panels: Vec<_> = panels.collect();
        let axes = (shown.len() == 1).then(|| Axes::new(&self.frames.sheet, self.cell));
        let [left, above, right, below] = axes.as_ref().map_or([0.0; 4], Axes::margins);
        let captions = (0..steps.len()).flat_map(|frame| (0..sides).map(move |side| (frame, side)));
        let captions = captions.filter_map(|(frame, side)| self.caption(frame, side));
        let stride = captions.fold(left + panel_width + right, |widest, caption| {
            widest.max(font::width(&caption, CAPTION_SIZE))
        });
        let stride = (stride + GAP).ceil();

        let mut keys = scene.legend(if self.is_animated {
            scene.last
        } else {
            steps[shown.end - 1]
        });
        keys.retain(|key| panel.shows(&key.swatch));
        let width = (keys.iter().map(legend::key_width))
            .chain([
                font::width(&scene.headline.en, HEADLINE_SIZE),
                font::width(&self.subtitle, TEXT_SIZE),
            ])
            .fold(LEAST_WIDTH.max(stride * self.across as f32 - GAP), f32::max);

        let mut drawing = Drawing::default();
        let mut y = self.draw_heading(&mut drawing, width);
        for row in panels.chunks(self.across) {
            let caption_y = y + LINE / 2.0 - 2.0;
            y += above
                + if self.caption(0, 0).is_some() {
                    LINE
                } else {
                    0.0
                };
            for (index, &(frame, side)) in row.iter().enumerate() {
                let x = MARGIN + index as f32 * stride;
                if let Some(caption) = self.caption(frame, side) {
                    drawing.text(
                        [x, caption_y],
                        CAPTION_SIZE,
                        Align::Start,
                        LIGHT.ink,
                        caption,
                    );
                }
                panel.origin = [x + left, y];
                if let Some(axes) = &axes {
                    axes.draw(&mut drawing, panel.origin, panel.size());
                }
                panel.draw(&mut drawing, frame, side)?;
            }
            y += panel_height.ceil() + below + GAP / 2.0 + 4.0;
        }

        y += LINE / 2.0;
        if self.is_animated && scene.water.is_some() {
            // This key changes from frame to frame, so it has a line to itself.
            let changing = scene.key_of_closed(scene.last);
            keys.retain(|key| Some(key) != changing.as_ref());
            let now = scene.key_of_closed(steps[shown.start]);
            legend::draw(&mut drawing, now.as_slice(), [MARGIN, y], width);
            y += LINE;
        }
        y = legend::draw(&mut drawing, &keys, [MARGIN, y], width);
        if let Some(note) = panel.note() {
            drawing.text([MARGIN, y], TEXT_SIZE, Align::Start, LIGHT.faint, note);
            y += LINE;
        }
        drawing.size = [(width + 2.0 * MARGIN).ceil(), y + 2.0];
        Ok(drawing)
    }

    fn caption(&self, frame: usize, side: usize) -> Option<String> {
        let scene = self.frames.sheet.scene;
        let is_replayed = scene.kind.is_wet() || self.is_animated && scene.last > 0;
        let step = is_replayed.then(|| scene.caption(self.frames.steps[frame]));
        let Some(comparison) = &scene.comparison else {
            return step;
        };
        let whose = &comparison.captions[side].en;
        Some(step.map_or(whose.clone(), |step| {
            format!("{whose} ({})", step.to_lowercase())
        }))
    }

    /// Gives the height at which it ends.
    fn draw_heading(&self, drawing: &mut Drawing, width: f32) -> f32 {
        let headline = &self.frames.sheet.scene.headline.en;
        drawing.text(
            [MARGIN, MARGIN + 8.0],
            HEADLINE_SIZE,
            Align::Start,
            LIGHT.ink,
            headline,
        );
        let mut lines: Vec<String> = Vec::new();
        for term in &self.terms {
            let fits = |line: &str| font::width(&format!("{line} · {term}"), TEXT_SIZE) <= width;
            match lines.last_mut() {
                Some(line) if fits(line) => *line += &format!(" · {term}"),
                _ => lines.push(term.clone()),
            }
        }
        let mut y = MARGIN + 30.0;
        for line in lines {
            drawing.text([MARGIN, y], TEXT_SIZE, Align::Start, LIGHT.ink, line);
            y += 18.0;
        }
        drawing.text(
            [MARGIN, y],
            TEXT_SIZE,
            Align::Start,
            LIGHT.faint,
            &self.subtitle,
        );
        y + 18.0
    }
}

/// A long name keeps its end, which tells most.
fn shortened(name: &str) -> String {
    match name.char_indices().rev().nth(LONGEST_NAME) {
        Some((cut, char)) => format!("…{}", &name[cut + char.len_utf8()..]),
        None => name.to_owned(),
    }
}
