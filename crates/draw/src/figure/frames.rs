//! The colours of a sheet at each of a few steps, found in one pass over the map.

use crate::memory;
use crate::palette::{LIGHT, Rgb};
use crate::sheet::{Sheet, StyleTable};
use thawbeam_core::Result;

/// A route with more visible corners is painted into the spots: as a line it would take long to
/// draw, and show no more.
const MOST_STROKED_CORNERS: usize = 10_000;

pub(super) struct Frames<'a> {
    pub sheet: Sheet<'a>,
    /// The step of each frame, rising.
    pub steps: Vec<u32>,
    pub has_route: bool,
    colours: Vec<[Rgb; 4]>,
    spots: Vec<Timeline>,
}

/// A spot's style, the frames at which it changes, and the frame at which the route covers it.
struct Timeline {
    style: u32,
    changes: [u8; 3],
    route: u8,
}

impl<'a> Frames<'a> {
    /// There are fewer than 255 `steps`.
    pub fn new(sheet: Sheet<'a>, steps: Vec<u32>) -> Result<Self> {
        let mut styles = StyleTable::new();
        let mut spots = memory::with_capacity(sheet.rows * sheet.cols)?;
        for spot in sheet.spots() {
            let frame = |change| steps.partition_point(|&step| step < change) as u8;
            spots.push(Timeline {
                style: styles.number(sheet.style(&spot))?,
                changes: spot.changes().map(frame),
                route: u8::MAX,
            });
        }
        let (last, mut previous) = (steps[steps.len() - 1], None);
        let has_route = (sheet.corners(last, 1.0))
            .filter(|&place| previous.replace(place) != Some(place))
            .nth(MOST_STROKED_CORNERS)
            .is_some();
        if has_route {
            sheet.walk(last, |legs, _, to| {
                let frame = steps.partition_point(|&step| sheet.scene.corners_at(step) <= legs);
                let spot = &mut spots[sheet.index(to)];
                spot.route = spot.route.min(frame as u8);
            });
        }
        let styles = styles.list.iter();
        let colours = styles.map(|style| [0, 1, 2, 3].map(|changes| style.colour(changes, &LIGHT)));
        Ok(Self {
            colours: colours.collect(),
            sheet,
            steps,
            has_route,
            spots,
        })
    }

    /// Each spot's colour, in reading order.
    pub fn frame(&self, frame: usize) -> Result<Vec<Rgb>> {
        // A block that the route crosses holds other cells too.
        let share = if self.sheet.scale == 1 { u8::MAX } else { 140 };
        let frame = frame as u8;
        let mut colours = memory::with_capacity(self.spots.len())?;
        colours.extend(self.spots.iter().map(|spot| {
            let changes = spot.changes.iter().filter(|&&at| at <= frame).count();
            let colour = self.colours[spot.style as usize][changes];
            match spot.route <= frame {
                true => colour.mix(LIGHT.route, share),
                false => colour,
            }
        }));
        Ok(colours)
    }
}
