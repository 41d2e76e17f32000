//! What the search knows about one axis of one cell, in four bytes.

use crate::grid::Direction;

/// From the low bits up: the flags, the axis that the departure turned from (2 bits), the way of
/// the first arrival along the axis (1 bit), and the steps of its leg (25 bits, 0 until then).
#[derive(Clone, Copy)]
pub(super) struct Record(pub u32);

impl Record {
    /// A ray of unlimited reach has passed, going one way; the next bit is for the other way.
    const PASSED: u32 = 1;
    /// A departure along this axis waits in the queue of turns, or has been made.
    const CLAIMED: u32 = 4;
    const DEPARTED: u32 = 8;
    const FROM_SHIFT: u32 = 4;
    const WAY_SHIFT: u32 = 6;
    const LEG_SHIFT: u32 = 7;

    #[inline(always)]
    pub fn has_passed(self, way: Direction) -> bool {
        self.0 & Self::PASSED << (way as u32 % 2) != 0
    }

    #[inline(always)]
    pub fn passed(self, way: Direction) -> Self {
        Self(self.0 | Self::PASSED << (way as u32 % 2))
    }

    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.0 & Self::CLAIMED != 0
    }

    #[inline(always)]
    pub fn claimed(self) -> Self {
        Self(self.0 | Self::CLAIMED)
    }

    #[inline(always)]
    pub fn has_departed(self) -> bool {
        self.0 & Self::DEPARTED != 0
    }

    #[inline(always)]
    pub fn departed(self, from_axis: usize) -> Self {
        Self(self.0 | Self::CLAIMED | Self::DEPARTED | (from_axis as u32) << Self::FROM_SHIFT)
    }

    /// The axis along which the route arrived, before it departed along this one.
    pub fn turned_from(self) -> usize {
        (self.0 >> Self::FROM_SHIFT & 3) as usize
    }

    /// The way and the steps of the first leg to end here, given this record's own axis.
    #[inline(always)]
    pub fn arrival(self, axis: usize) -> Option<(Direction, u32)> {
        let way = Direction::ALL[axis * 2 + (self.0 >> Self::WAY_SHIFT & 1) as usize];
        Some((way, self.0 >> Self::LEG_SHIFT)).filter(|&(_, steps)| steps != 0)
    }

    #[inline(always)]
    pub fn arrived(self, way: Direction, steps: u32) -> Self {
        Self(self.0 | (way as u32 % 2) << Self::WAY_SHIFT | steps << Self::LEG_SHIFT)
    }
}
