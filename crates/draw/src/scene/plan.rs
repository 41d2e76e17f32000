//! Scenes of the general route, and of its best value at every cell.

use super::captions::Term;
use super::{Kind, Layer, Scene};
use crate::message::{Message, rounded};
use thawbeam_core::search::{RouteSettings, route_ends, route_margin, route_settings};
use thawbeam_core::{
    Clearance, Ends, Error, Grid, Heights, Objective, Plan, Result, RouteQuery, Router,
};

impl Scene {
    /// What [`Router::plan`] found, over the costs and within the clearance. With no route, it
    /// shows how far `from` gets.
    ///
    /// ```
    /// use thawbeam::{Grid, RouteQuery, Router, draw::{Format, Scene}};
    ///
    /// let router = Router::new(Grid::new(4, 4)?, None)?;
    /// let query = RouteQuery::new().diagonals(true);
    /// let plan = router.plan((0, 0), (3, 3), &query)?;
    /// let scene = Scene::plan(&router, (0, 0), (3, 3), &query, plan.as_ref())?;
    /// assert!(String::from_utf8_lossy(&scene.picture(Format::Svg, None)?).contains("distance 4.24"));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn plan(
        router: &Router,
        from: impl Into<Ends>,
        to: impl Into<Ends>,
        query: &RouteQuery,
        plan: Option<&Plan>,
    ) -> Result<Self> {
        Self::planned(router, &[from.into(), to.into()], query, plan)
    }

    /// The best value from `from` to each cell, as [`Router::costs_from`] gives it.
    ///
    /// ```
    /// use thawbeam::{Grid, RouteQuery, Router, draw::{Format, Scene}};
    ///
    /// let router = Router::new(Grid::from_text(".#.\n...", "#")?, None)?;
    /// let query = RouteQuery::new();
    /// let scene = Scene::costs(&router, (0, 0), &query, &router.costs_from((0, 0), &query)?)?;
    /// assert!(String::from_utf8_lossy(&scene.picture(Format::Svg, None)?).contains("turns, 0 to 2"));
    /// # Ok::<(), thawbeam::Error>(())
    /// ```
    pub fn costs(
        router: &Router,
        from: impl Into<Ends>,
        query: &RouteQuery,
        costs: &Heights<'_, f64>,
    ) -> Result<Self> {
        let mut scene = Self::routed(Kind::Still, router, &[from.into()], query, None)?;
        scene.headline = scene.set_best_values(router, query, costs)?;
        Ok(scene)
    }

    fn planned(
        router: &Router,
        ends: &[Ends; 2],
        query: &RouteQuery,
        plan: Option<&Plan>,
    ) -> Result<Self> {
        let mut scene = Self::routed(Kind::Route, router, ends, query, plan)?;
        let Some(plan) = plan else {
            // How far the start gets shows what is in the way.
            let is_max = route_settings(query).clearance == Some(Clearance::Max);
            let query = if is_max {
                query.clearance(None)
            } else {
                *query
            };
            match router.costs_from(&ends[0], &query.end_heading(None)) {
                Ok(costs) => drop(scene.set_best_values(router, &query, &costs)?),
                Err(error @ Error::OutOfMemory { .. }) => return Err(error),
                Err(_) => {}
            }
            return Ok(scene);
        };
        let whole_cost = plan.whole_cost.map(|cost| cost.to_string());
        scene.follow(
            &plan.path,
            plan.turns,
            whole_cost.or(plan.cost.map(rounded)),
        )?;
        if router.has_costs() {
            let (rows, cols, name) = (
                scene.rows(),
                scene.cols(),
                say!("cost of a cell", "칸의 비용"),
            );
            let cost = |cell| router.cost(cell).filter(|_| !router.walls()[cell]);
            let mut costs = Layer::new(name, rows, cols, cost)?;
            costs.is_computed = true;
            costs.scale.use_ratios_if_wide();
            scene.ground = Some(costs);
        }
        Ok(scene)
    }

    fn routed(
        kind: Kind,
        router: &Router,
        ends: &[Ends],
        query: &RouteQuery,
        plan: Option<&Plan>,
    ) -> Result<Self> {
        let mut scene = Self::walled(kind, router.walls(), router.turn_at())?;
        let (rows, cols, settings) = (scene.rows(), scene.cols(), route_settings(query));
        let margin = route_margin(router, query, plan)?;
        scene.margin = margin.filter(|margin| super::cells(margin).any(|cell| margin[cell]));
        for (end, cells) in ends.iter().enumerate() {
            scene.ends[end].heading = [settings.start_heading, settings.end_heading][end];
            scene.set_end(end, cells.single(), || {
                let mut set = Grid::new(rows, cols)?;
                for cell in route_ends(router, query, cells)? {
                    set.set(cell, true)?;
                }
                Ok(set)
            })?;
        }
        scene.note_settings(&settings, router.has_costs(), plan);
        Ok(scene)
    }

    fn note_settings(&mut self, settings: &RouteSettings, has_costs: bool, plan: Option<&Plan>) {
        if plan.is_some() {
            self.terms.push(Term::Distance);
        }
        let measure = Measure::of(settings, has_costs);
        // The default goes without saying.
        let is_default = matches!(measure, Measure::Turns) && !has_costs;
        let objective = match measure {
            Measure::Turns => say!("fewest turns", "최소 회전"),
            Measure::Distance => say!("shortest", "최단 거리"),
            Measure::Cost => say!("cheapest", "최소 비용"),
            Measure::Total(price) => say!("a turn costs {price}", "회전 비용 {price}"),
        };
        self.terms
            .extend((!is_default).then_some(Term::Plain(objective)));
        self.note_diagonals(settings.diagonals);
        for (is_on, option) in [
            (
                settings.cut_corners,
                say!("may cut corners", "모서리 통과 허용"),
            ),
            (settings.ignore_turns, say!("turns ignored", "회전 무시")),
        ] {
            self.terms.extend(is_on.then_some(Term::Plain(option)));
        }
        let clearance = match settings.clearance {
            Some(Clearance::Over(cells)) => Some((say!("clearance over", "벽과의 간격"), cells)),
            _ => (plan
                .and_then(|plan| plan.clearance)
                .filter(|it| it.is_finite()))
            .map(|cells| (say!("greatest clearance", "벽과의 최대 간격"), cells)),
        };
        let leg = |name: Message, steps: Option<usize>| steps.map(|steps| (name, steps as f64));
        let lengths = [
            clearance,
            leg(
                say!("legs of at least", "직선 구간 최소"),
                settings.min_straight,
            ),
            leg(
                say!("legs of at most", "직선 구간 최대"),
                settings.max_straight,
            ),
        ];
        let lengths = lengths.into_iter().flatten();
        self.terms
            .extend(lengths.map(|(name, cells)| Term::Length(name, cells)));
    }

    /// Gives the headline that says what they are.
    fn set_best_values(
        &mut self,
        router: &Router,
        query: &RouteQuery,
        best: &Heights<'_, f64>,
    ) -> Result<Message> {
        let (name, headline) = match Measure::of(&route_settings(query), router.has_costs()) {
            Measure::Turns => (
                say!("turns", "회전 수"),
                say!(
                    "The fewest turns from A to each cell",
                    "A에서 각 칸까지의 최소 회전 수"
                ),
            ),
            Measure::Distance => (
                say!("distance in cells", "거리(칸)"),
                say!("The distance from A to each cell", "A에서 각 칸까지의 거리"),
            ),
            Measure::Cost | Measure::Total(_) => (
                say!("cost", "비용"),
                say!(
                    "The least cost from A to each cell",
                    "A에서 각 칸까지의 최소 비용"
                ),
            ),
        };
        let mut values = Layer::new(name, best.rows(), best.cols(), |cell| best.get(cell))?;
        values.is_computed = true;
        self.set_values(values)?;
        Ok(headline)
    }
}

/// What a query minimises first.
enum Measure {
    Turns,
    Distance,
    Cost,
    /// The distance or the cost, plus this price for each turn.
    Total(String),
}

impl Measure {
    fn of(settings: &RouteSettings, has_costs: bool) -> Self {
        match (settings.minimize, settings.turn_cost) {
            (_, Some(price)) => Self::Total(rounded(price)),
            (Some(Objective::TurnCost(price)), _) => Self::Total(price.to_string()),
            (Some(Objective::Turns), _) => Self::Turns,
            _ if has_costs => Self::Cost,
            (None, _) if !settings.ignore_turns => Self::Turns,
            _ => Self::Distance,
        }
    }
}
