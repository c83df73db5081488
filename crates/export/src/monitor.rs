use std::collections::BTreeSet;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use kinedeck_model::{Loss, Warning};

use crate::ExportError;

/// A warning and where it arose.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SlideWarning {
    /// Counts from 1; `None` for the deck as a whole.
    pub slide: Option<usize>,
    pub warning: Warning,
}

impl SlideWarning {
    /// A refusal ends any run, and dropped content a `strict` one.
    pub fn tolerate(&self, strict: bool) -> Result<(), ExportError> {
        match self.warning.loss {
            Loss::Refused => Err(ExportError::Refused(self.clone())),
            Loss::Dropped if strict => Err(ExportError::Strict(self.clone())),
            Loss::Dropped | Loss::Approximated => Ok(()),
        }
    }
}

impl fmt::Display for SlideWarning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.slide {
            Some(slide) => write!(formatter, "slide {slide}: {}", self.warning),
            None => self.warning.fmt(formatter),
        }
    }
}

/// Lets another thread watch a job and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    deadline: Option<Instant>,
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
    warnings: Mutex<BTreeSet<SlideWarning>>,
}

impl Monitor {
    /// The job fails once `timeout` has passed from now.
    pub fn with_timeout(timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Workers call this between frames.
    pub fn check(&self) -> Result<(), ExportError> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(ExportError::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            Err(ExportError::TimedOut)
        } else {
            Ok(())
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.check().is_err()
    }

    /// Frames or pages: those done, and all of them.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }

    pub fn set_total(&self, total: u64) {
        self.total.store(total, Ordering::Relaxed);
    }

    pub fn advance(&self, done: u64) {
        self.done.fetch_add(done, Ordering::Relaxed);
    }

    pub fn warn(&self, warning: SlideWarning) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    /// In slide order, each once.
    pub fn warnings(&self) -> Vec<SlideWarning> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
