//! Getting a new thread onto another core at once.
//!
//! Linux often queues a young process's new thread behind its parent, until the next tick. That wait of
//! milliseconds is as long as many a whole search. So the parent yields, and the thread moves itself.

/// The core that a thread was on when it started another.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg(target_os = "linux")] i32);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        // SAFETY: the call has no arguments and no effect.
        Self(unsafe { libc::sched_getcpu() })
    }

    /// Moves the calling thread off this core if it is on it, and leaves it free to go anywhere again.
    pub fn leave(self) {
        const SIZE: usize = size_of::<libc::cpu_set_t>();
        if self.0 != Self::current().0 || !(0..libc::CPU_SETSIZE).contains(&self.0) {
            return;
        }
        // SAFETY: all zeros is a valid set, each call gets a set of the size that it is told, and the
        // core's number is within it. A refusal, as when no other core is allowed, changes nothing.
        unsafe {
            let mut allowed: libc::cpu_set_t = std::mem::zeroed();
            if libc::sched_getaffinity(0, SIZE, &mut allowed) == 0 {
                let mut others = allowed;
                libc::CPU_CLR(self.0 as usize, &mut others);
                libc::sched_setaffinity(0, SIZE, &others);
                libc::sched_setaffinity(0, SIZE, &allowed);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self()
    }

    pub fn leave(self) {}
}
