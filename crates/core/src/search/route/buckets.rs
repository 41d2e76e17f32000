//! A priority queue for whole keys that never fall: a radix heap in base 256.
//!
//! An item waits at the highest digit in which its key differs from the last one taken. When the
//! lowest digit runs out, the next bucket above is dealt out among the digits below it. So near
//! keys go straight to their bucket, as in Dial's queue, and far ones cost a few moves and no room.

use crate::error::Result;
use crate::grid::try_push;

const BASE: usize = 256;
/// The items of a bucket that has no more are all due soon. A bucket that is dealt out gives back
/// any more room than this, so that room never adds up.
const FEW: usize = 512;
/// About as many items as are handled while memory answers.
const LOOK_AHEAD: usize = 6;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    key: u64,
    item: u32,
}

pub(super) struct Buckets {
    /// The key of the bucket that is being emptied.
    now: u64,
    /// The buckets of the lowest digit, whose keys go without saying, and then those of the others.
    near: [Vec<u32>; BASE],
    far: Vec<Vec<Entry>>,
    /// A bit for each bucket of each digit that was pushed to, and one for each word of those.
    used: [u64; 32],
    used_words: u32,
}

impl Buckets {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            now: 0,
            near: [const { Vec::new() }; BASE],
            far: Vec::new(),
            used: [0; _],
            used_words: 0,
        })
    }

    pub fn clear(&mut self) {
        self.near[std::mem::take(&mut self.now) as usize % BASE].clear();
        while let Some(bucket) = self.take_first() {
            match bucket.checked_sub(BASE) {
                None => self.near[bucket].clear(),
                Some(bucket) => self.far[bucket].clear(),
            }
        }
    }

    /// The key of the last item taken.
    #[inline(always)]
    pub fn now(&self) -> u64 {
        self.now
    }

    /// A key that has fallen, by rounding, counts as the present one.
    #[inline(always)]
    pub fn push(&mut self, key: u64, item: u32) -> Result<()> {
        let key = key.max(self.now);
        if key ^ self.now < BASE as u64 {
            let bucket = key as usize % BASE;
            self.mark(bucket);
            return try_push(&mut self.near[bucket], item);
        }
        let digit = (key ^ self.now).ilog2() as usize / 8;
        let bucket = digit * BASE + (key >> (8 * digit)) as usize % BASE;
        self.mark(bucket);
        if self.far.len() < digit * BASE {
            self.far.resize_with(digit * BASE, Vec::new);
        }
        try_push(&mut self.far[bucket - BASE], Entry { key, item })
    }

    /// The newest of the items with the least key. `expect` hears of items whose time is near.
    #[inline(always)]
    pub fn pop(&mut self, expect: impl Fn(u32)) -> Result<Option<u32>> {
        loop {
            let bucket = &mut self.near[self.now as usize % BASE];
            if let Some(item) = bucket.pop() {
                if let Some(&later) = bucket.get(bucket.len().wrapping_sub(LOOK_AHEAD)) {
                    expect(later);
                }
                return Ok(Some(item));
            }
            if !self.move_on(&expect)? {
                return Ok(None);
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, bucket: usize) {
        self.used[bucket / 64] |= 1 << (bucket % 64);
        self.used_words |= 1 << (bucket / 64);
    }

    /// The first bucket that was pushed to since it was last taken.
    #[inline(always)]
    fn take_first(&mut self) -> Option<usize> {
        let word = self.used_words.trailing_zeros() as usize;
        let bits = self.used.get_mut(word)?;
        let bucket = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.used_words ^= u32::from(*bits == 0) << word;
        Some(bucket)
    }

    /// Goes on from an empty bucket, if there is another.
    #[inline]
    fn move_on(&mut self, expect: &impl Fn(u32)) -> Result<bool> {
        let emptied = self.now as usize % BASE;
        if self.near[emptied].capacity() > 64 * FEW {
            self.near[emptied] = Vec::new();
        }
        let Some(bucket) = self.take_first() else {
            return Ok(false);
        };
        if let Some(items) = self.near.get(bucket) {
            self.now += (bucket - emptied) as u64;
            (items.iter().rev().take(LOOK_AHEAD)).for_each(|&item| expect(item));
            return Ok(true);
        }
        let mut entries = std::mem::take(&mut self.far[bucket - BASE]);
        self.now = (entries.iter()).fold(u64::MAX, |least, entry| least.min(entry.key));
        if entries.len() <= FEW {
            entries.iter().for_each(|entry| expect(entry.item));
        }
        for Entry { key, item } in entries.drain(..) {
            self.push(key, item)?;
        }
        if entries.capacity() <= FEW {
            self.far[bucket - BASE] = entries;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn keys_come_out_as_from_a_heap() {
        let (mut rng, mut buckets) = (fastrand::Rng::with_seed(1), Buckets::new());
        for bits in 1..52 {
            let (mut heap, mut keys) = (BinaryHeap::new(), Vec::new());
            buckets.clear();
            for _ in 0..1000 {
                for _ in 0..rng.u8(..4) {
                    let key = buckets.now() + (rng.u64(..1 << bits) >> rng.u32(..bits));
                    buckets.push(key, keys.len() as u32).unwrap();
                    heap.push(Reverse(key));
                    keys.push(key);
                }
                let taken = buckets
                    .pop(|_| {})
                    .unwrap()
                    .map(|item| Reverse(keys[item as usize]));
                assert_eq!(taken, heap.pop());
                assert!(taken.is_none_or(|key| key.0 == buckets.now()));
            }
        }
    }
}
