//! Scenes of beams and routes between walls.

use super::{Kind, Scene};
use crate::memory;
use thawbeam_core::puzzle::{Map, Puzzle, Solution};
use thawbeam_core::text::counted;
use thawbeam_core::{Cell, Grid, Heading, Path, Result, Route, ThawQuery, turn_counts};

impl Scene {
    /// A puzzle and its solution. See [`Scene`] for an example.
    pub fn puzzle(map: &Map, solution: Option<&Solution>) -> Result<Self> {
        let (blocked, ends) = (map.blocked(), map.ends());
        let path = solution.map(|solution| &solution.path);
        let answer = solution.map(|solution| solution.answer);
        if map.puzzle() == Puzzle::Swans {
            let lake = ThawQuery::new(blocked);
            let mut scene = Self::melting(&lake, &ends.map(Into::into), answer.zip(path))?;
            if let Some(day) = answer {
                scene.headline = say!("The swans meet on day {day}", "백조가 {day}일째에 만납니다");
            }
            return Ok(scene);
        }
        let symbols = map.puzzle().symbols();
        let mut scene = Self::walled(Kind::Beam, blocked, map.sites())?;
        scene.wall_symbol = symbols.blocked.into();
        for (end, cell) in scene.ends.iter_mut().zip(ends) {
            (end.letter, end.cell) = (symbols.end.into(), Some(cell));
        }
        scene.set_route(path)?;
        scene.set_reached(turn_counts(blocked, ends[0], map.sites())?, answer);
        memory::require_headroom()?;
        if let Some(count) = answer {
            let mirrors = counted(count, "mirror");
            scene.headline = say!("The beam needs {mirrors}", "거울이 {count}개 필요합니다");
        }
        Ok(scene)
    }

    /// What [`route`](thawbeam_core::route) found, with the headings that its ends were held to.
    ///
    /// ```
    /// use thawbeam::{Cell, Grid, RouteOptions, draw::{Format, Scene}};
    ///
    /// let walls = Grid::from_text(".#.\n...", "#")?;
    /// let ends = [Cell::new(0, 0), Cell::new(0, 2)];
    /// let route = thawbeam::route(&walls, ends[0], ends[1], None, RouteOptions::new())?;
    /// let scene = Scene::route(&walls, None, ends, [None, None], route.as_ref())?;
    /// assert!(String::from_utf8_lossy(&scene.picture(Format::Svg, None)?).contains("2 turns"));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn route(
        walls: &Grid,
        turn_at: Option<&Grid>,
        ends: [Cell; 2],
        headings: [Option<Heading>; 2],
        route: Option<&Route>,
    ) -> Result<Self> {
        let mut scene = Self::walled(Kind::Route, walls, turn_at)?;
        for ((end, cell), heading) in scene.ends.iter_mut().zip(ends).zip(headings) {
            walls.layout().require(cell)?;
            (end.cell, end.heading) = (Some(cell), heading.map(Into::into));
        }
        if let Some(route) = route {
            scene.follow(
                &route.path,
                route.turns,
                route.cost.map(|it| it.to_string()),
            )?;
        } else if headings[0].is_none() {
            // How far the start gets shows what is in the way. The counts know no heading.
            scene.set_reached(turn_counts(walls, ends[0], turn_at)?, None);
        }
        Ok(scene)
    }

    pub(super) fn walled(kind: Kind, walls: &Grid, sites: Option<&Grid>) -> Result<Self> {
        let mut scene = Self::new(kind, memory::copy(walls)?)?;
        if let Some(sites) = sites {
            scene.require_size(sites.rows(), sites.cols())?;
            scene.sites = Some(memory::copy(sites)?);
        }
        Ok(scene)
    }

    /// Sets the route, to be drawn leg by leg, and says what it takes.
    pub(super) fn follow(&mut self, path: &Path, turns: u64, cost: Option<String>) -> Result<()> {
        self.set_route(Some(path))?;
        self.last = path.corners().len() as u32 - 1;
        let length = path.length();
        let (bends, steps) = (counted(turns, "turn"), counted(length, "step"));
        self.headline = say!("{bends}, {steps}", "회전 {turns}번, {length}걸음");
        if let Some(cost) = cost {
            self.headline = self.headline.and(", ", &say!("cost {cost}", "비용 {cost}"));
        }
        Ok(())
    }
}
