//! The marks on a map, which the legend repeats. A casing sets each off from any ground.

use super::shape::{Align, Drawing, Point};
use crate::palette::LIGHT;
use thawbeam_core::Heading;

pub fn frame(drawing: &mut Drawing, [x, y]: Point, [width, height]: Point, opacity: f32) {
    let (left, top) = (x - 0.5, y - 0.5);
    let (right, bottom) = (x + width + 0.5, y + height + 0.5);
    let corners = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
        [left, top],
    ];
    drawing.line(&corners, 1.0, LIGHT.ink, opacity);
}

pub fn route(drawing: &mut Drawing, points: &[Point], width: f32, casing: f32) {
    if casing > 0.0 {
        drawing.line(points, width + 2.0 * casing, LIGHT.paper, 1.0);
    }
    drawing.line(points, width, LIGHT.route, 1.0);
}

/// A mirror in a cell of side `cell`; a rising one looks like `/`.
pub fn mirror(drawing: &mut Drawing, [x, y]: Point, cell: f32, rising: bool) {
    let reach = cell * 0.32;
    let rise = if rising { reach } else { -reach };
    let ends = [[x - reach, y + rise], [x + reach, y - rise]];
    let width = (cell * 0.12).max(2.0);
    drawing.line(&ends, width + 2.0, LIGHT.paper, 1.0);
    drawing.line(&ends, width, LIGHT.mirror, 1.0);
}

/// A cell where turning is allowed: a small diamond.
pub fn site(drawing: &mut Drawing, centre: Point, cell: f32) {
    drawing.polygon(&diamond(centre, (cell * 0.14).max(1.5)), LIGHT.mirror);
}

pub fn pass(drawing: &mut Drawing, centre: Point, radius: f32) {
    drawing.polygon(&diamond(centre, radius + 1.8), LIGHT.paper);
    drawing.polygon(&diamond(centre, radius), LIGHT.ink);
    drawing.polygon(&diamond(centre, radius * 0.45), LIGHT.paper);
}

/// An end of the route, with an arrowhead if it must face one way.
pub fn end(
    drawing: &mut Drawing,
    centre: Point,
    radius: f32,
    letter: char,
    facing: Option<Heading>,
) {
    drawing.disc(centre, radius + 1.2, LIGHT.paper);
    if let Some(heading) = facing {
        let [dx, dy] = match heading {
            Heading::Up => [0.0, -1.0],
            Heading::Down => [0.0, 1.0],
            Heading::Left => [-1.0, 0.0],
            Heading::Right => [1.0, 0.0],
        };
        let at = |ahead: f32, aside: f32| {
            let [x, y] = centre;
            [
                x + radius * (dx * ahead - dy * aside),
                y + radius * (dy * ahead + dx * aside),
            ]
        };
        let arrowhead = [at(0.6, -0.75), at(1.75, 0.0), at(0.6, 0.75)];
        drawing.line(&arrowhead, 2.4, LIGHT.paper, 1.0);
        drawing.polygon(&arrowhead, LIGHT.ink);
    }
    drawing.disc(centre, radius, LIGHT.ink);
    drawing.text(centre, radius * 1.25, Align::Middle, LIGHT.paper, letter);
}

fn diamond([x, y]: Point, radius: f32) -> [Point; 4] {
    [
        [x, y - radius],
        [x + radius, y],
        [x, y + radius],
        [x - radius, y],
    ]
}
