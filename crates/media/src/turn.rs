//! Large pictures take turns to be decoded, so that memory does not grow with the number of threads.

use std::sync::{Condvar, Mutex, PoisonError};

/// Of all the pictures that are being decoded, unless there is only one. A pixel takes up to about 12 bytes meanwhile.
const MOST_PIXELS_AT_ONCE: u64 = 40_000_000;

static PIXELS_IN_HAND: Mutex<u64> = Mutex::new(0);
static ENDED: Condvar = Condvar::new();

/// Lasts until it is dropped. Its holder must not wait for other threads, which may be waiting for it.
pub struct Turn(u64);

impl Turn {
    pub fn wait(pixels: u64) -> Self {
        let in_hand = PIXELS_IN_HAND.lock().unwrap_or_else(PoisonError::into_inner);
        let pixels = pixels.min(MOST_PIXELS_AT_ONCE);
        let is_full = |in_hand: &mut u64| *in_hand + pixels > MOST_PIXELS_AT_ONCE;
        *ENDED.wait_while(in_hand, is_full).unwrap_or_else(PoisonError::into_inner) += pixels;
        Self(pixels)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *PIXELS_IN_HAND.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        ENDED.notify_all();
    }
}
