//! Many independent queries on all allowed threads, with their answers in order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon_core::ThreadPoolBuilder;

use super::Engine;

/// The most queries that a thread takes at once.
const LARGEST_SHARE: usize = 4096;
/// How many shares for each thread may be answered ahead of the caller.
const SHARES_AHEAD: usize = 32;
const TICK: Duration = Duration::from_millis(50);

impl Engine {
    /// Cuts `queries` into shares, has `answer(index, query, answers)` gather the answers of each,
    /// and hands those to `accept` in order, on the calling thread, until that fails.
    ///
    /// So that it can watch for a signal, `accept` also gets an empty share every 50 ms of waiting.
    /// With no other thread it cannot, and a share is then `share_alone` queries.
    pub fn answer_in_order<Q: Sync, A: Default + Send, E>(
        self,
        queries: &[Q],
        share_alone: usize,
        answer: impl Fn(usize, &Q, &mut A) + Sync,
        mut accept: impl FnMut(A) -> Result<(), E>,
    ) -> Result<(), E> {
        let stopped = AtomicBool::new(false);
        let answer_share = |first: usize, size: usize| {
            let mut answers = A::default();
            let share = (first..).zip(&queries[first..]).take(size);
            for (index, query) in share.take_while(|_| !stopped.load(Relaxed)) {
                answer(index, query, &mut answers);
            }
            answers
        };
        // A pool for each batch, since a forked child would wait for ever on one that lives on.
        let threads = self.threads().min(queries.len().div_ceil(share_alone));
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let Some(Ok(pool)) = pool else {
            let mut firsts = (0..queries.len()).step_by(share_alone);
            return firsts.try_for_each(|first| accept(answer_share(first, share_alone)));
        };
        let size = (queries.len() / threads / 128).clamp(1, LARGEST_SHARE);
        pool.in_place_scope_fifo(|scope| {
            let mut started = (0..queries.len()).step_by(size).map(|first| {
                let (sender, receiver) = mpsc::sync_channel(1);
                let answer_share = &answer_share;
                scope.spawn_fifo(move |_| drop(sender.send(answer_share(first, size))));
                receiver
            });
            let mut pending: VecDeque<_> = started.by_ref().take(threads * SHARES_AHEAD).collect();
            while let Some(next) = pending.front() {
                let answers = match next.recv_timeout(TICK) {
                    Ok(answers) => {
                        pending.pop_front();
                        pending.extend(started.next());
                        answers
                    }
                    Err(RecvTimeoutError::Timeout) => A::default(),
                    // Its thread panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                accept(answers).inspect_err(|_| stopped.store(true, Relaxed))?;
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_come_in_order_until_one_is_refused() {
        let queries: Vec<usize> = (0..50_000).rev().collect();
        for engine in Engine::all() {
            let sum = |index, query: &usize, sums: &mut Vec<usize>| sums.push(index + 2 * query);
            let mut all = Vec::new();
            let outcome = engine.answer_in_order(&queries, 7, sum, |sums| {
                all.extend(sums);
                if all.len() < 30_000 {
                    Ok(())
                } else {
                    Err("enough")
                }
            });
            assert_eq!(outcome, Err("enough"));
            assert!((30_000..31_000).contains(&all.len()));
            assert!(
                all.iter()
                    .enumerate()
                    .all(|(index, &sum)| sum == 99_998 - index)
            );
        }
    }
}
