//! One number that orders routes under any objective.

use std::ops::Add;

/// `length + turn cost * turns` in the high half and `turns`, which breaks ties, in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Price(u128);

impl Price {
    pub const FREE: Self = Self(0);
    /// More than any route costs. Nothing may be added to it.
    pub const NEVER: Self = Self(u128::MAX);

    /// A best route repeats no state, so on a map within the size limit it is shorter than this,
    /// and a turn that costs this much outweighs any saving in length.
    const DECISIVE_TURN_COST: u64 = 1 << 32;

    pub const fn of_steps(steps: usize) -> Self {
        Self((steps as u128) << 64)
    }

    pub fn of_turn(cost: u64) -> Self {
        Self(u128::from(cost.min(Self::DECISIVE_TURN_COST)) << 64 | 1)
    }

    pub fn turns(self) -> u64 {
        self.0 as u64
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
