//! A step whose stage 3 has to simulate. That runs off the window's thread, which shows a sketch meanwhile.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use kinedeck::edit::{Command, Editor, Selection, Solution};
use kinedeck::model::Deck;

pub struct Unsolved {
    pub name: String,
    pub commands: Vec<Command>,
    /// More of the same may join it.
    pub is_nudge: bool,
    pub sketch: Arc<Deck>,
    /// What undoing it selects.
    pub selection: Selection,
    /// With how many of the commands it knows. There is one at a time, so fast typing piles up no work.
    worker: Option<(usize, JoinHandle<Option<Solution>>)>,
}

impl Unsolved {
    pub fn new(name: &str, commands: Vec<Command>, is_nudge: bool, sketch: Arc<Deck>, selection: Selection) -> Self {
        Self { name: name.into(), commands, is_nudge, sketch, selection, worker: None }
    }

    /// Keeps a thread on the latest commands. Returns whether there is nothing left to wait for.
    pub fn tend(&mut self, editor: &Editor) -> bool {
        match &self.worker {
            Some((_, thread)) if !thread.is_finished() => false,
            Some((known, _)) if *known == self.commands.len() => true,
            _ => {
                let solve = editor.solver(self.commands.clone());
                let thread = Builder::new().stack_size(editor.deck().limits.stack_bytes()).spawn(|| solve().ok());
                self.worker = thread.ok().map(|thread| (self.commands.len(), thread));
                self.worker.is_none()
            }
        }
    }

    /// Waits for the thread, if that has the latest commands.
    pub fn solution(&mut self) -> Option<Solution> {
        let (_, thread) = self.worker.take().filter(|(known, _)| *known == self.commands.len())?;
        thread.join().ok()?
    }
}
