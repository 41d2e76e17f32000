//! The catalogue of shapes.

use super::corridors::{
    barrier, checkerboard, comb, diamonds, funnel, pillars, snake, spiral, staircase, zigzag,
};
use super::maze::{canals, maze};
use super::painter::Ground::{Open, Site, Solid};
use super::painter::{Painter, Plot};
use super::scatter::{noise, rectangles, rooms, streets};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;

type Build = fn(Plot) -> Result<Painter>;

/// A family of maps.
pub struct Shape {
    /// What `--shape` calls it.
    pub name: &'static str,
    /// A line that describes it.
    pub about: &'static str,
    /// On a map with a shorter side than this, the shape leaves every cell free.
    least_side: usize,
    build: Build,
}

const fn shape(name: &'static str, about: &'static str, least_side: usize, build: Build) -> Shape {
    Shape {
        name,
        about,
        least_side,
        build,
    }
}

#[rustfmt::skip]
static BEAMS: &[Shape] = &[
    shape("open", "no walls", 1,
        |plot| Ok(Painter::uniform(plot, Site))),
    shape("blocks", "rectangular obstacles on open ground", 1,
        |plot| Ok(rectangles(plot, Open, Solid, 1).with_trail(plot))),
    shape("random05", "5% walls, at random", 1,
        |plot| Ok(noise(plot, 0.05).with_trail(plot))),
    shape("random20", "20% walls, at random", 1,
        |plot| Ok(noise(plot, 0.2).with_trail(plot))),
    shape("random35", "35% walls, at random: barely passable", 1,
        |plot| Ok(noise(plot, 0.35).with_trail(plot))),
    shape("streets", "a town: buildings, parks, dead ends and an avenue", 1,
        |plot| Ok(streets(plot))),
    shape("rooms", "square rooms joined by narrow doors", 3,
        |plot| Ok(rooms(plot))),
    shape("maze", "a maze with one long route", 3,
        |plot| maze(plot, 1)),
    shape("snake", "one corridor, to and fro along the rows", 1,
        |plot| Ok(snake(plot))),
    shape("comb", "one corridor, up and down the columns", 1,
        |plot| Ok(comb(plot))),
    shape("spiral", "one corridor that winds to the middle", 3,
        |plot| Ok(spiral(plot))),
    shape("staircase", "a diagonal corridor that turns on every cell", 1,
        |plot| Ok(staircase(plot, 0))),
    shape("zigzag", "staircases folded side by side: about the greatest answer", 1,
        |plot| Ok(zigzag(plot))),
    shape("checkerboard", "a pillar on every second cell of every second row", 1,
        |plot| Ok(pillars(plot))),
    shape("diamonds", "forks that rejoin, each doubling the best routes", 3,
        |plot| Ok(diamonds(plot))),
    shape("band", "a wide diagonal corridor with very many best routes", 1,
        |plot| Ok(staircase(plot, 2))),
    shape("funnel", "an open room, then a staircase", 1,
        |plot| Ok(funnel(plot))),
    shape("walled", "5% walls, and one end walled off: no route", 1,
        |plot| Ok(noise(plot, 0.05).with_trail(plot).with_plug(1, 1))),
];

#[rustfmt::skip]
static LAKES: &[Shape] = &[
    shape("open", "no ice", 1,
        |plot| Ok(Painter::uniform(plot, Open))),
    shape("solid", "all ice, swans in opposite corners: the greatest answer", 1,
        |plot| Ok(Painter::uniform(plot, Solid))),
    shape("blocks", "rectangular ponds in ice", 1,
        |plot| Ok(rectangles(plot, Solid, Open, 3))),
    shape("random50", "50% ice, at random", 1,
        |plot| Ok(noise(plot, 0.5))),
    shape("random90", "90% ice, at random", 1,
        |plot| Ok(noise(plot, 0.9))),
    shape("random99", "99% ice, at random", 1,
        |plot| Ok(noise(plot, 0.99))),
    shape("random999", "99.9% ice, at random", 1,
        |plot| Ok(noise(plot, 0.999))),
    shape("random99999", "99.999% ice, at random", 1,
        |plot| Ok(noise(plot, 0.99999))),
    shape("maze", "a maze of water with one long swim", 3,
        |plot| maze(plot, 1)),
    shape("canals", "a maze of wide canals, frozen at the far end", 3,
        canals),
    shape("snake", "one channel, to and fro along the rows", 1,
        |plot| Ok(snake(plot))),
    shape("comb", "one channel, up and down the columns", 1,
        |plot| Ok(comb(plot))),
    shape("spiral", "one channel that winds to the middle", 3,
        |plot| Ok(spiral(plot))),
    shape("staircase", "a diagonal channel", 1,
        |plot| Ok(staircase(plot, 0))),
    shape("checkerboard", "ice on every second cell: the most separate waters", 1,
        |plot| Ok(checkerboard(plot))),
    shape("barrier", "two open waters with thick ice between", 1,
        |plot| Ok(barrier(plot))),
    shape("walled", "open water, and one swan deep in ice", 1,
        |plot| Ok(Painter::uniform(plot, Open).with_plug(1, plot.shorter_side() * 2 / 3))),
];

impl Shape {
    /// The puzzle's shapes. Every map has an answer, but for the beams' `walled`.
    pub fn all(puzzle: Puzzle) -> &'static [Self] {
        match puzzle {
            Puzzle::Swans => LAKES,
            Puzzle::Laser | Puzzle::Mirrors => BEAMS,
        }
    }

    pub(super) fn named(puzzle: Puzzle, name: &str) -> Result<&'static Self> {
        let shapes = Self::all(puzzle);
        let is_named = |shape: &&Self| shape.name.eq_ignore_ascii_case(name);
        shapes.iter().find(is_named).ok_or_else(|| {
            let names: Vec<_> = shapes.iter().map(|shape| shape.name).collect();
            let (puzzle, names) = (puzzle.name(), names.join(", "));
            Error::Invalid(format!(
                "{puzzle} has no shape {name:?}: use one of {names}"
            ))
        })
    }

    pub(super) fn painter(&self, plot: Plot) -> Result<Painter> {
        if plot.shorter_side() < self.least_side {
            return Ok(Painter::uniform(plot, Site));
        }
        (self.build)(plot)
    }
}
