//! The next step, for the presenter. It is worked out on a thread of its own, since physics may have to run first.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use kinedeck::{Limits, Ticks};
use kinedeck_picture::{Picture, Sheet};

use crate::label::miniature;

/// Most previews are ready within this, and so appear with the step that they follow.
const FIRST_WAIT: Duration = Duration::from_millis(4);
const LOOK_AGAIN: Ticks = Ticks::from_millis(30);

pub struct Preview {
    /// The slide and the click that it follows.
    pub step: (usize, usize),
    coming: Option<Receiver<Arc<Picture>>>,
    picture: Option<Arc<Picture>>,
}

impl Preview {
    pub fn start(
        step: (usize, usize),
        limits: &Limits,
        work: Option<impl FnOnce() -> Arc<Sheet> + Send + 'static>,
    ) -> Self {
        let coming = work.map(|work| {
            let (sender, coming) = mpsc::channel();
            let _ = std::thread::Builder::new()
                .stack_size(limits.stack_bytes())
                .spawn(move || sender.send(miniature(&work())));
            coming
        });
        let mut preview = Self { step, coming, picture: None };
        preview.wait(FIRST_WAIT);
        preview
    }

    fn wait(&mut self, longest: Duration) {
        match self.coming.as_ref().map(|coming| coming.recv_timeout(longest)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => {}
            Some(outcome) => (self.coming, self.picture) = (None, outcome.ok()),
        }
    }

    pub fn picture(&mut self) -> Option<Arc<Picture>> {
        self.wait(Duration::ZERO);
        self.picture.clone()
    }

    /// The next click ends the show.
    pub fn is_end(&self) -> bool {
        self.coming.is_none() && self.picture.is_none()
    }

    /// When it may have come.
    pub fn look_again(&self, now: Ticks) -> Option<Ticks> {
        self.coming.as_ref().map(|_| now + LOOK_AGAIN)
    }
}
