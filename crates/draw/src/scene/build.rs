//! Scenes from the answers of the searches. Everywhere, `None` is "no route".

use super::reach::spread;
use super::relief::{Relief, label, survey};
use super::words::counted;
use super::{Kind, Scene, leeway};
use thawbeam_core::puzzle::{Map, Puzzle, Solution};
use thawbeam_core::search::melt_days_around;
use thawbeam_core::{
    Cell, Error, Field, Flood, Grid, Heading, Height, Heights, Path, Result, Route, Thaw,
};
use thawbeam_core::{melt_days, turn_counts};

/// A scene takes up to twelve bytes a cell, where a search takes a few bits.
const MOST_CELLS: usize = 1 << 30;

impl Scene {
    /// A puzzle and its solution.
    pub fn puzzle(map: &Map, solution: Option<&Solution>) -> Result<Self> {
        let (blocked, ends) = (map.blocked(), map.ends());
        let path = solution.map(|solution| &solution.path);
        let answer = solution.map(|solution| solution.answer);
        if map.puzzle() == Puzzle::Swans {
            return Self::lake(blocked, None, ends, answer.zip(path), "swans");
        }
        let symbols = map.puzzle().symbols();
        let mut scene = Self::new(Kind::Beam, blocked.clone(), ends, path)?;
        scene.letters = [symbols.end.into(); 2];
        scene.wall_symbol = symbols.blocked.into();
        scene.sites = map.sites().cloned();
        scene.reach(turn_counts(blocked, ends[0], map.sites())?, answer);
        if let Some(solution) = solution {
            scene.mirrors = solution.mirrors().collect();
            scene.headline = format!("The beam needs {}", counted(solution.answer, "mirror"));
        }
        Ok(scene)
    }

    /// A route between walls, with the headings that its ends were held to.
    pub fn route(
        walls: &Grid,
        turn_at: Option<&Grid>,
        ends: [Cell; 2],
        headings: [Option<Heading>; 2],
        route: Option<&Route>,
    ) -> Result<Self> {
        let path = route.map(|route| &route.path);
        let mut scene = Self::new(Kind::Route, walls.clone(), ends, path)?;
        scene.sites = turn_at.cloned();
        scene.headings = headings;
        if let Some(route) = route {
            let (turns, steps) = (counted(route.turns, "turn"), counted(route.length, "step"));
            let cost = route.cost.map(|cost| format!(", cost {cost}"));
            scene.headline = format!("{turns}, {steps}{}", cost.unwrap_or_default());
            scene.last = scene.corners.len() as u32 - 1;
        } else if headings[0].is_none() {
            // How far the start gets shows what is in the way. The counts know no heading.
            scene.reach(turn_counts(walls, ends[0], turn_at)?, None);
        }
        Ok(scene)
    }

    /// A melting lake, in which `land` never melts or passes.
    pub fn thaw(
        ice: &Grid,
        land: Option<&Grid>,
        ends: [Cell; 2],
        thaw: Option<&Thaw>,
    ) -> Result<Self> {
        let swim = thaw.map(|thaw| (thaw.day, &thaw.path));
        Self::lake(ice, land, ends, swim, "ends")
    }

    /// Water rising over heights.
    pub fn flood<T: Height>(
        heights: &Heights<T>,
        ends: [Cell; 2],
        flood: Option<&Flood<T>>,
    ) -> Result<Self> {
        let no_data = |row, col| heights.get((row, col)).is_none();
        let walls = Grid::from_fn(heights.rows(), heights.cols(), no_data)?;
        let mut scene = Self::new(Kind::Flood, walls, ends, flood.map(|flood| &flood.path))?;
        let (relief, opens) = survey(heights, &scene.walls, flood.map(|flood| flood.level))?;
        scene.open(opens, flood.map(|_| relief.levels.len() as u64 - 1))?;
        scene.relief = Some(relief);
        if let Some(flood) = flood {
            scene.join_over(flood.pass, &label(flood.level));
        }
        Ok(scene)
    }

    /// The end of a flood whose heights are gone: only the cells that stay `dry` are known.
    pub fn flooded(dry: &Grid, corners: &[Cell], pass: Cell, level: &str) -> Result<Self> {
        let is_straight = |leg: &[Cell]| leg[0].row == leg[1].row || leg[0].col == leg[1].col;
        let is_on_map = corners.iter().chain([&pass]).all(|&at| dry.contains(at));
        if corners.is_empty() || !is_on_map || !corners.windows(2).all(is_straight) {
            return Err(Error::Invalid("these corners are no route".to_owned()));
        }
        let ends = [corners[0], corners[corners.len() - 1]];
        let path = Path::through(corners.iter().copied())?;
        let no_walls = Grid::new(dry.rows(), dry.cols())?;
        let mut scene = Self::new(Kind::Flood, no_walls, ends, Some(&path))?;
        let mut opens = Field::empty(dry.layout())?;
        for (row, steps) in opens.values_mut().chunks_mut(dry.cols()).enumerate() {
            for (col, step) in steps.iter_mut().enumerate() {
                if !dry[Cell::new(row, col)] {
                    *step = 0;
                }
            }
        }
        scene.open(opens, Some(0))?;
        scene.relief = Some(Relief::unknown(vec![level.to_owned()]));
        scene.join_over(pass, level);
        Ok(scene)
    }

    fn join_over(&mut self, pass: Cell, level: &str) {
        self.pass = Some(pass);
        self.headline = format!("The ends join at level {level}, over {pass}");
    }

    fn lake(
        ice: &Grid,
        land: Option<&Grid>,
        ends: [Cell; 2],
        swim: Option<(u64, &Path)>,
        who: &str,
    ) -> Result<Self> {
        let walls = match land {
            Some(land) => land.clone(),
            None => Grid::new(ice.rows(), ice.cols())?,
        };
        let mut scene = Self::new(Kind::Lake, walls, ends, swim.map(|(_, path)| path))?;
        let days = land.map_or_else(|| melt_days(ice), |land| melt_days_around(ice, land))?;
        scene.open(days, swim.map(|(day, _)| day))?;
        if let Some((day, _)) = swim {
            scene.headline = format!("The {who} meet on day {day}");
        }
        Ok(scene)
    }

    fn new(kind: Kind, walls: Grid, ends: [Cell; 2], path: Option<&Path>) -> Result<Self> {
        let (rows, cols) = (walls.rows(), walls.cols());
        if rows.saturating_mul(cols) > MOST_CELLS {
            return Err(Error::Invalid(format!(
                "a map of {rows} x {cols} cells is too large to draw: the limit is {MOST_CELLS} cells"
            )));
        }
        for end in ends {
            walls.layout().require(end)?;
        }
        let corners: Vec<_> = path.into_iter().flat_map(Path::corners).collect();
        Ok(Self {
            kind,
            name: None,
            headline: "No route".to_owned(),
            has_walls: walls != Grid::new(rows, cols)?,
            leeway: leeway::measure(&walls, &corners),
            walls,
            wall_symbol: '#',
            sites: None,
            relief: None,
            opens: None,
            reached: None,
            from_goal: None,
            ends,
            letters: ['A', 'B'],
            headings: [None; 2],
            corners,
            length: path.map_or(0, Path::length),
            mirrors: Vec::new(),
            pass: None,
            last: 0,
        })
    }

    /// Sets when cells open, and so when the ends reach them.
    fn open(&mut self, opens: Field, answer: Option<u64>) -> Result<()> {
        let reach = spread(&self.walls, &opens, self.ends)?;
        self.reach(reach.steps, answer);
        (self.opens, self.from_goal) = (Some(opens), Some(reach.from_goal));
        Ok(())
    }

    fn reach(&mut self, steps: Field, answer: Option<u64>) {
        self.last = answer.map_or_else(|| steps.max().unwrap_or(0), |answer| answer as u32);
        self.reached = Some(steps);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Format, Screen};

    const ENDS: [Cell; 2] = [Cell::new(0, 0), Cell::new(0, 2)];

    fn drawn(scene: Result<Scene>) -> String {
        scene
            .unwrap()
            .bare_text(Screen::plain(80, 24), &|day| day.to_string())
    }

    #[test]
    fn land_is_no_source_of_melt_and_lets_none_through() {
        let [ice, land] = ["X", "#"].map(|marked| Grid::from_text(".X.#X", marked).unwrap());
        let thaw = thawbeam_core::search::thaw_with_land(&ice, &land, ENDS).unwrap();
        let scene = Scene::thaw(&ice, Some(&land), ENDS, thaw.as_ref());
        assert_eq!(drawn(scene), "0            1\nA X B # X    A---B # X\n");
    }

    #[test]
    fn a_flood_is_drawn_from_its_heights_or_from_its_dry_cells() {
        let heights = Heights::new(2, 4, vec![1, 5, 2, 9, 0, 8, 7, 3]).unwrap();
        let flood = thawbeam_core::flood(&heights, ENDS[0], ENDS[1])
            .unwrap()
            .unwrap();
        let scene = Scene::flood(&heights, ENDS, Some(&flood));
        assert_eq!(drawn(scene), "A-P-B ^\na ^ ^ .\n");

        let dry = Grid::from_text("...#\n.##.", "#").unwrap();
        let flooded = |corners| Scene::flooded(&dry, corners, flood.pass, "5");
        assert_eq!(drawn(flooded(&ENDS)), "A-P-B ^\n~ ^ ^ .\n");
        let svg = flooded(&ENDS).unwrap().picture(Format::Svg, None).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(svg.contains("level 5, over (0, 1)") && !svg.contains("NaN"));
        let diagonal = [ENDS[0], Cell::new(1, 1)];
        assert!(flooded(&[]).is_err() && flooded(&diagonal).is_err());
    }
}
