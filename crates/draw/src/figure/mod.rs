//! Figures: laid out once as shapes, then written as SVG or painted for PNG and GIF.

mod animation;
mod font;
mod layout;
mod marks;
mod panel;
mod raster;
mod shape;
mod svg;

use std::io;

use super::sample_steps;
use super::scene::Scene;
use layout::Layout;
use raster::Image;

const MOST_PANELS: u32 = 6;
const MOST_FRAMES: u32 = 60;
/// The room for a still figure's maps, and for an animation's.
const STILL_ROOM: f32 = 800.0;
const MOVING_ROOM: f32 = 600.0;
/// Pixels to a CSS pixel: two stay sharp on dense screens and in print.
const DENSITY: f32 = 2.0;

pub fn svg(scene: &Scene, step: Option<u32>) -> io::Result<String> {
    let steps = scene.still_steps(step, MOST_PANELS);
    let layout = Layout::new(
        scene,
        steps.len(),
        STILL_ROOM,
        DENSITY,
        scene.name.as_deref(),
    );
    svg::write(&layout.draw(&steps, false), &scene.title())
}

pub fn png(scene: &Scene, step: Option<u32>) -> io::Result<Vec<u8>> {
    let steps = scene.still_steps(step, MOST_PANELS);
    let layout = Layout::new(
        scene,
        steps.len(),
        STILL_ROOM,
        DENSITY,
        drawable_name(scene),
    );
    Image::of(&layout.draw(&steps, false), DENSITY).png(Some(&scene.title()))
}

pub fn gif(scene: &Scene, step: Option<u32>) -> io::Result<Vec<u8>> {
    let steps = sample_steps(step.unwrap_or(scene.last), MOST_FRAMES);
    let layout = Layout::new(scene, 1, MOVING_ROOM, DENSITY, drawable_name(scene));
    let frame = |index| Image::of(&layout.draw(&steps[index..=index], true), DENSITY);
    animation::encode(steps.len(), frame).map_err(io::Error::other)
}

/// No name is better than a row of empty boxes.
fn drawable_name(scene: &Scene) -> Option<&str> {
    scene.name.as_deref().filter(|name| font::can_draw(name))
}
