//! Answering a file of pairs on all cores, in order.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use indicatif::ProgressBar;

use super::answer::Printer;
use super::{Search, forgive_closed_pipe};
use crate::cli::progress;
use crate::cli::report::{self, Failure, Status};
use crate::{Error, InputError, Warning};
use thawbeam_core::engine::Engine;
use thawbeam_core::formats::pairs::{Pair, Pairs};
use thawbeam_core::text::counted;

/// Pairs that are held at a time, so that a file of any length needs the same memory.
const ROUND: usize = 1 << 18;
/// A thread takes at most this many pairs at once, and fewer if there are few.
const SHARE: usize = 1024;

pub(super) fn run(
    mut pairs: Pairs,
    file: &str,
    search: &Search,
    printer: &Printer,
) -> Result<Status, Failure> {
    let threads = Engine::current()?.threads();
    let batch = Batch {
        file,
        search,
        printer,
    };
    let mut output = Mutex::new(Output {
        bar: progress::bar(
            Some(0),
            "answering [{bar:30}] {human_pos} of {human_len} pairs, {eta} left",
        ),
        waiting: BTreeMap::new(),
        next: 0,
        tally: Tally::default(),
        written: Ok(()),
    });
    let mut round = Vec::new();
    loop {
        round.clear();
        // The pairs before a fault in the file are answered all the same.
        let read = pairs.read_into(&mut round, ROUND);
        let state = output.get_mut().unwrap_or_else(PoisonError::into_inner);
        state.bar.inc_length(round.len() as u64);
        state.next = 0;
        batch.answer_all(&round, threads, &output);
        read.map_err(|error| Failure::in_file(file, error))?;
        let state = output.get_mut().unwrap_or_else(PoisonError::into_inner);
        if round.len() < ROUND || state.written.is_err() {
            break;
        }
    }
    let Output {
        bar,
        tally,
        written,
        ..
    } = output.into_inner().unwrap_or_else(PoisonError::into_inner);
    bar.finish_and_clear();
    forgive_closed_pipe(written)?;
    if tally.pairs == 0 {
        report::print_warnings(file, &[Warning::new(None, "there are no pairs in it")]);
    }
    if tally.bad > 0 {
        let message = format!(
            "{} of {} could not be answered",
            tally.bad,
            counted(tally.pairs, "pair")
        );
        return Ok(Failure::in_file(file, Error::Invalid(message)).print());
    }
    Ok(if tally.apart > 0 {
        Status::NoRoute
    } else {
        Status::Answered
    })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    pairs: u64,
    apart: u64,
    bad: u64,
}

struct Batch<'a> {
    file: &'a str,
    search: &'a Search,
    printer: &'a Printer<'a>,
}

impl Batch<'_> {
    fn answer_all(&self, pairs: &[Pair], threads: usize, output: &Mutex<Output>) {
        let share = (pairs.len() / threads / 128).clamp(1, SHARE);
        let taken = AtomicUsize::new(0);
        let work = || {
            loop {
                let nth = taken.fetch_add(1, Ordering::Relaxed);
                let Some(pairs) = pairs.chunks(share).nth(nth) else {
                    return;
                };
                let answered = self.answer(pairs);
                let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
                if !output.accept(nth, answered) {
                    return;
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(pairs.len()) {
                // If the system has no thread to give, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }

    fn answer(&self, pairs: &[Pair]) -> (Vec<u8>, Tally) {
        let (mut text, mut tally) = (Vec::new(), Tally::default());
        for pair in pairs {
            tally.pairs += 1;
            let (ends, error) = match &pair.ends {
                Ok(ends) => match (self.search)(*ends) {
                    Ok(answer) => {
                        tally.apart += u64::from(answer.is_none());
                        self.printer.answer(&mut text, *ends, answer.as_ref());
                        continue;
                    }
                    Err(error) => (
                        ends.map(Some),
                        InputError::at(pair.line, 1, error.to_string()),
                    ),
                },
                Err(error) => ([None; 2], InputError::clone(error)),
            };
            tally.bad += 1;
            self.printer
                .failure(&mut text, ends, Some(self.file), &error.into());
        }
        (text, tally)
    }
}

/// Puts the shares back in order.
struct Output {
    bar: ProgressBar,
    waiting: BTreeMap<usize, (Vec<u8>, Tally)>,
    /// The share to write next.
    next: usize,
    tally: Tally,
    written: io::Result<()>,
}

impl Output {
    /// Takes share number `nth`, and tells whether more are wanted.
    fn accept(&mut self, nth: usize, share: (Vec<u8>, Tally)) -> bool {
        self.bar.inc(share.1.pairs);
        self.waiting.insert(nth, share);
        while self.written.is_ok()
            && let Some((text, tally)) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.tally.pairs += tally.pairs;
            self.tally.apart += tally.apart;
            self.tally.bad += tally.bad;
            let write = || io::stdout().write_all(&text);
            let shares_screen = !self.bar.is_hidden() && io::stdout().is_terminal();
            self.written = if shares_screen {
                self.bar.suspend(write)
            } else {
                write()
            };
        }
        self.written.is_ok()
    }
}
