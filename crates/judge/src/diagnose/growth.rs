//! Why a program that answers rightly takes too much time or memory.
//!
//! Each cause explodes on its own kind of map. A map as large that is easy for all of them is the
//! control: it tells an explosion from a program that is merely slow.

use std::time::Duration;

use super::{Finding, Inquiry};
use crate::examiner::{Setting, Trial};
use crate::mistakes::Mistake;
use crate::plan::Family;
use crate::runner::{Ending, Limits};
use crate::search::Origin;
use crate::words::say;
use thawbeam_core::Result;
use thawbeam_core::puzzle::Puzzle;

/// How many times the control's time is an explosion.
const FACTOR: u32 = 5;

pub(super) fn with_the_map(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let trial = &inquiry.failure.trial;
    match inquiry.failure.case.board.puzzle {
        _ if !trial.verdict.is_over_budget() || trial.run.ending == Ending::Blocked => Ok(None),
        Puzzle::Swans => of_days(inquiry),
        puzzle => of_routes(inquiry, puzzle),
    }
}

impl Inquiry<'_> {
    fn try_family(&self, family: Family, time: Duration) -> Result<Option<Trial>> {
        let setting = Setting::Plain(Limits {
            time,
            ..self.examiner.limits
        });
        let case = family.case()?;
        case.map(|case| self.examiner.try_case(&case, setting))
            .transpose()
    }

    /// The longest time of these maps, if they all pass far more quickly than the failure ran.
    fn control_time(&self, families: &[Family]) -> Result<Option<Duration>> {
        let (allowed, mut longest) = (self.examiner.limits.time / 3, Duration::ZERO);
        for &family in families {
            match self.try_family(family, allowed)?.filter(Trial::passed) {
                Some(trial) => longest = longest.max(trial.run.time),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }
}

fn of_days(inquiry: &Inquiry) -> Result<Option<Finding>> {
    let (case, run) = (&inquiry.failure.case, &inquiry.failure.trial.run);
    let (days, (rows, cols)) = (case.expected, case.board.size());
    if days < 20 || run.ending != Ending::OutOfTime {
        return Ok(None);
    }
    // Here too nearly every cell melts and is swum, but within a few days. And here the days are
    // as many, but the cells few.
    let quick_thaw = Family::new(Puzzle::Swans, "random90", (rows, cols));
    let strip = Family::new(Puzzle::Swans, "solid", (1, (2 * days as usize).min(1500)));
    let Some(control) = inquiry.control_time(&[quick_thaw, strip])? else {
        return Ok(None);
    };
    let (quick, slow) = (control.as_secs_f64(), run.time.as_secs_f64());
    let evidence = say!(
        "A {rows} x {cols} lake that thaws in a few days takes {quick:.2} s. This one, of {days} days, takes {slow:.2} s or more.",
        "며칠 만에 녹는 {rows} x {cols} 호수는 {quick:.2}초에 풀지만, {days}일이 걸리는 이 호수에는 {slow:.2}초 이상을 씁니다.",
    );
    Ok((control * FACTOR < run.time).then_some(Finding {
        mistake: Mistake::SearchesDaily,
        evidence,
    }))
}

fn of_routes(inquiry: &Inquiry, puzzle: Puzzle) -> Result<Option<Finding>> {
    let square = |shape, side| Family::new(puzzle, shape, (side, side));
    // The tiny ones have loops and ties too, so a program that passes them is not simply stuck.
    let controls = [
        square("open", 3),
        square("diamonds", 7),
        square("funnel", 4),
        Family::greatest(puzzle, "snake"),
    ];
    let Some(control) = inquiry.control_time(&controls)? else {
        return Ok(None);
    };
    let patience = (control * FACTOR * 2).max(Duration::from_millis(300));
    let explodes = |family| -> Result<bool> {
        let trial = inquiry.try_family(family, patience.min(inquiry.examiner.limits.time))?;
        Ok(trial.is_some_and(|trial| trial.verdict.is_over_budget()))
    };
    let (quick, side) = (control.as_secs_f64(), *puzzle.contest_sides().end());
    let corridor = say!(
        "A {side} x {side} corridor with one route takes {quick:.2} s.",
        "길이 하나뿐인 {side} x {side} 통로는 {quick:.2}초에 풉니다.",
    );
    let (forks, band) = (square("diamonds", 47), square("band", 50));
    let (mistake, explosion) = if explodes(square("funnel", 12))? {
        let explosion = say!(
            "A room of 9 x 9 cells, with few best routes but countless paths, does not finish.",
            "가장 좋은 길은 몇 개 없지만 경로는 셀 수 없이 많은 9 x 9 빈 방은 끝내지 못합니다.",
        );
        (Mistake::TriesEveryPath, explosion)
    } else if explodes(forks)? {
        let explosion = say!(
            "A small open room is quick too, but a chain of forks whose branches cost the same does not finish.",
            "작은 빈 방도 금방 풀지만, 비용이 같은 갈림길이 이어지는 지도는 끝내지 못합니다.",
        );
        (Mistake::RequeuesOnTies, explosion)
    } else if matches!(inquiry.failure.origin, Origin::Family(family) if family.shape == "band")
        && explodes(band)?
    {
        let explosion = say!(
            "A small open room is quick too, but a diagonal band, which has few cells and very many best routes, does not finish.",
            "작은 빈 방도 금방 풀지만, 칸은 적고 가장 좋은 길은 아주 많은 대각선 띠는 끝내지 못합니다.",
        );
        (Mistake::RequeuesOnTies, explosion)
    } else if inquiry.failure.trial.run.ending == Ending::OutOfTime
        && !inquiry.failure.case.board.is_small()
    {
        let explosion = say!(
            "Forks that cost the same are quick too. Only open ground, where a cell can be reached at many costs, is slow.",
            "비용이 같은 갈림길도 금방 풉니다. 한 칸에 여러 비용으로 닿을 수 있는 넓은 공간에서만 느립니다.",
        );
        (Mistake::RelaxesDepthFirst, explosion)
    } else {
        return Ok(None);
    };
    Ok(Some(Finding {
        mistake,
        evidence: corridor.and(explosion),
    }))
}
