//! Work off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

use super::Workspace;

pub struct Task<T>(Option<Receiver<Result<T, String>>>);

/// Also when the work panics.
struct WakeOnDrop(Context);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.request_repaint();
    }
}

impl<T: Send + 'static> Task<T> {
    /// The window draws a frame when `work` ends.
    pub fn start<E: ToString>(workspace: &Workspace, work: impl FnOnce() -> Result<T, E> + Send + 'static) -> Self {
        let ((sender, outcome), wake) = (mpsc::channel(), WakeOnDrop(workspace.context.clone()));
        let limits = workspace.options.opener.limits;
        _ = std::thread::Builder::new().stack_size(limits.stack_bytes()).spawn(move || {
            let (_wake, sender) = (wake, sender);
            _ = sender.send(work().map_err(|error| error.to_string()));
        });
        Self(Some(outcome))
    }

    /// The outcome, once: `None` while it runs, and again afterwards.
    pub fn take(&mut self) -> Option<Result<T, String>> {
        let outcome = match self.0.as_ref()?.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("the work stopped unexpectedly".into()),
        };
        self.0 = None;
        Some(outcome)
    }
}
