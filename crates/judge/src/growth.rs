//! How a program's time or memory grows with the map, from runs at smaller sizes.

use std::time::Duration;

use crate::examiner::Examiner;
use crate::search::Failure;
use crate::{Ending, MEGABYTE, Message, Result, Run, Verdict, say};

/// A run on the failing map at a smaller size.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub size: (usize, usize),
    pub expected: u64,
    /// Seconds, or megabytes.
    pub usage: f64,
    /// Otherwise it was stopped, and would have used more.
    pub is_finished: bool,
}

#[derive(Clone, Debug)]
pub struct Growth {
    pub is_of_memory: bool,
    /// The smallest first. Each has about twice the cells of the one before.
    rungs: Vec<Rung>,
}

fn cells((rows, cols): (usize, usize)) -> f64 {
    (rows * cols) as f64
}

/// The sizes below `size`, the smallest first, each with half the cells of the next.
pub fn smaller_sizes((rows, cols): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let scaled = move |halvings: i32| {
        let scale = |side: usize| (side as f64 * 0.5_f64.sqrt().powi(halvings)).ceil() as usize;
        (scale(rows), scale(cols))
    };
    (1..=10)
        .rev()
        .map(scaled)
        .filter(|&size| cells(size) >= 9.0)
}

impl Growth {
    /// Climbs towards the failing size for a part of the time limit.
    pub fn measure(examiner: &Examiner, failure: &Failure) -> Result<Self> {
        let time = (examiner.limits.time / 2).clamp(Duration::from_secs(1), Duration::from_secs(3));
        let budget = examiner.budget(time);
        let mut growth = Self {
            is_of_memory: failure.trial.verdict == Verdict::MemoryLimit,
            rungs: Vec::new(),
        };
        for size in smaller_sizes(failure.case.map.size()) {
            let Some(case) = failure.resized(size)? else {
                continue;
            };
            // What is left over from a slow start still has to allow for some growth.
            let trial = examiner.try_case(&case, examiner.within(budget.left().max(time / 2)))?;
            let is_stopped = trial.verdict.is_over_budget() && trial.run.ending != Ending::Blocked;
            if trial.passed() || is_stopped {
                growth.rungs.push(Rung {
                    size,
                    expected: case.expected,
                    usage: growth.usage(&trial.run),
                    is_finished: trial.passed(),
                });
            }
            if !trial.passed() || trial.run.time > time / 4 && budget.left() < trial.run.time * 2 {
                break;
            }
        }
        Ok(growth)
    }

    pub fn usage(&self, run: &Run) -> f64 {
        match self.is_of_memory {
            true => run.memory as f64 / MEGABYTE as f64,
            false => run.time.as_secs_f64(),
        }
    }

    /// The largest run that finished.
    pub fn top(&self) -> Option<Rung> {
        self.rungs.iter().rfind(|rung| rung.is_finished).copied()
    }

    /// What starting the program takes.
    pub fn start(&self) -> f64 {
        let usages = self.rungs.iter().map(|rung| rung.usage);
        usages.reduce(f64::min).unwrap_or(0.0)
    }

    /// Differences below this are noise.
    fn noise(&self) -> f64 {
        let least = if self.is_of_memory { 1.0 } else { 0.004 };
        least + self.start() / 4.0
    }

    /// The power of the cells by which the usage grows, if that shows above the noise.
    pub fn power(&self) -> Option<f64> {
        let net = |rung: &Rung| rung.usage - self.start();
        let between = |low: &Rung, high: &Rung| {
            let ratio = net(high) / net(low).max(self.noise());
            (ratio > 1.0).then(|| ratio.ln() / (cells(high.size) / cells(low.size)).ln())
        };
        // Two steps are steadier than one, but a stopped run gives only a lower bound.
        let finished = self.rungs.iter().filter(|rung| rung.is_finished);
        let steady = match finished.rev().take(3).collect::<Vec<_>>()[..] {
            [high, _, low] | [high, low, ..] if net(low) > self.noise() => between(low, high),
            [high, low, ..] if net(high) > 4.0 * self.noise() => between(low, high),
            _ => None,
        };
        let least = match &self.rungs[..] {
            [.., low, high] if !high.is_finished => between(low, high),
            _ => None,
        };
        steady.into_iter().chain(least).reduce(f64::max)
    }

    /// What a map of this size would take at that rate.
    pub fn forecast(&self, size: (usize, usize)) -> Option<f64> {
        let (last, power) = (self.rungs.last()?, self.power()?);
        let from = self.top().unwrap_or(*last);
        let net = (from.usage - self.start()).max(self.noise());
        Some(self.start() + net * (cells(size) / cells(from.size)).powf(power))
    }

    fn amount(&self, usage: f64) -> Message {
        match self.is_of_memory {
            true => say!("{usage:.0} MB", "{usage:.0} MB"),
            false => say!("{usage:.2} s", "{usage:.2}초"),
        }
    }

    /// The figures, and what they mean for a map of `size`.
    pub fn describe(&self, size: (usize, usize)) -> Option<Message> {
        let shown = &self.rungs[self.rungs.len().saturating_sub(4)..];
        let figures = shown.iter().map(|rung| {
            let (amount, (rows, cols)) = (self.amount(rung.usage), rung.size);
            match rung.is_finished {
                true => say!("{amount} at {rows} x {cols}", "{rows} x {cols}에서 {amount}"; amount),
                false => say!("over {amount} at {rows} x {cols}", "{rows} x {cols}에서 {amount} 이상"; amount),
            }
        });
        let figures =
            figures.reduce(|list, next| say!("{list}, {next}", "{list}, {next}"; list, next))?;
        let measured = say!(
            "On smaller maps of this shape it takes {figures}.",
            "같은 모양의 작은 지도에서 잰 값은 {figures}입니다."; figures
        );
        let Some((power, forecast)) = self.power().zip(self.forecast(size)) else {
            return Some(measured);
        };
        let what = match self.is_of_memory {
            true => say!("memory", "메모리는"),
            false => say!("time", "시간은"),
        };
        let (factor, amount, (rows, cols)) = (power.exp2(), self.amount(forecast), size);
        let rate = say!(
            "Twice the cells take {factor:.1} times the {what}, which comes to about {amount} at {rows} x {cols}.",
            "칸이 두 배가 되면 {what} {factor:.1}배가 되므로, {rows} x {cols}에서는 약 {amount}가 듭니다."; what, amount
        );
        Some(measured.and(match factor {
            ..2.4 => rate.and(say!(
                "That is about in step with the cells: it is the cost of each cell that is too high.",
                "대체로 칸의 수에 비례합니다. 칸 하나에 드는 비용이 너무 큽니다.",
            )),
            ..2.6 => rate,
            ..8.0 => rate.and(say!(
                "That is faster than the cells grow: each costs more, the larger the map is.",
                "칸의 수보다 빠르게 늘어납니다. 지도가 클수록 칸 하나에 드는 비용도 커집니다.",
            )),
            _ => say!(
                "With twice the cells, the {what} leaps {factor:.0} times or more.",
                "칸이 두 배가 되면 {what} {factor:.0}배 이상으로 치솟습니다."; what
            ),
        }))
    }
}
