//! A value that is too slow to work out at each move of a drag, and so follows it from another thread.

use crate::edit::{Task, Workspace};

#[derive(Default)]
pub struct Lagging<T> {
    /// The latest that is known.
    pub value: T,
    task: Option<Task<T>>,
    /// The task's result is no longer wanted.
    is_void: bool,
    /// What to start once the task is done. Whatever was asked for in between is skipped.
    waiting: Option<Box<dyn FnOnce() -> T + Send>>,
}

impl<T: Default + Send + 'static> Lagging<T> {
    pub fn ask(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.waiting = Some(Box::new(work));
    }

    /// Drops the value, and all that was asked for.
    pub fn forget(&mut self) {
        (self.value, self.waiting, self.is_void) = (T::default(), None, true);
    }

    /// On each frame. Returns whether the value has caught up.
    pub fn tend(&mut self, workspace: &Workspace) -> bool {
        if let Some(outcome) = self.task.as_mut().and_then(Task::take) {
            (self.task, self.value) = (None, outcome.ok().filter(|_| !self.is_void).unwrap_or_default());
        }
        if let Some(work) = self.waiting.take_if(|_| self.task.is_none()) {
            self.is_void = false;
            self.task = Some(Task::start(workspace, || Ok::<_, String>(work())));
        }
        self.task.is_none()
    }
}
