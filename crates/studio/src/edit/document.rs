//! The open deck, and the ways in which panels change it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use kinedeck::Presentation;
use kinedeck::edit::{Changes, Command, Editor, Event, Refusal, Selection, ShapeCommand, view};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{Deck, ShapeId, Slide, SlideId};
use kinedeck::motion::needs_settling;

use super::unsolved::Unsolved;

pub struct Document {
    presentation: Presentation,
    events: Receiver<Event>,
    drag: Drag,
    /// The last step, until its simulation is done. Any other change waits for it.
    unsolved: Option<Unsolved>,
    /// The latest refusal that the user has not been told of.
    refusal: Option<Refusal>,
}

enum Drag {
    None,
    /// With the last commands that could be solved, and the deck that they would give.
    Open(Vec<Command>, Arc<Deck>),
    /// The rest of this gesture is ignored.
    Cancelled,
}

impl Document {
    pub fn new(mut presentation: Presentation) -> Self {
        let (sender, events) = mpsc::channel();
        presentation.edit().keep_journal();
        presentation.edit().subscribe(move |event, _| _ = sender.send(event.clone()));
        let mut document = Self { presentation, events, drag: Drag::None, unsolved: None, refusal: None };
        document.mend_selection(0);
        document
    }

    pub fn presentation(&self) -> &Presentation {
        &self.presentation
    }

    pub fn editor(&self) -> &Editor {
        self.presentation.editor()
    }

    /// What to show: during a drag, the deck as that would leave it.
    pub fn deck(&self) -> &Arc<Deck> {
        match (&self.drag, &self.unsolved) {
            (Drag::Open(_, sketch), _) | (_, Some(Unsolved { sketch, .. })) => sketch,
            _ => self.committed(),
        }
    }

    /// The deck before the drag. A drag's commands apply to this.
    pub fn committed(&self) -> &Arc<Deck> {
        self.editor().committed()
    }

    /// For a new slide, shape, effect or node. A drag takes its ids once, at its start.
    pub fn fresh_id(&mut self) -> u64 {
        self.presentation.edit().fresh_id()
    }

    /// Leaves the next ids to a script.
    pub(super) fn skip_ids(&mut self, count: u64) {
        let given = self.editor().ids_given();
        self.presentation.edit().skip_ids_to(given + count);
    }

    /// Names only what is in the deck, and a slide whenever there is one.
    pub fn selection(&self) -> &Selection {
        self.editor().selection()
    }

    pub fn slide_id(&self) -> Option<SlideId> {
        self.selection().slide
    }

    pub fn slide_index(&self) -> Option<usize> {
        view::slide_index(self.deck(), self.slide_id()?).ok()
    }

    pub fn slide(&self) -> Option<&Arc<Slide>> {
        Some(self.deck().slides[self.slide_index()?].get())
    }

    pub fn select(&mut self, selection: Selection) {
        let index = self.slide_index().unwrap_or_default();
        self.presentation.edit().select(selection);
        self.mend_selection(index);
    }

    pub fn select_slide(&mut self, slide: SlideId) {
        if self.slide_id() != Some(slide) {
            self.select(Selection { slide: Some(slide), ..Selection::default() });
        }
    }

    pub fn select_shapes(&mut self, shapes: Vec<ShapeId>) {
        self.select(Selection { slide: self.slide_id(), shapes, effects: Vec::new() });
    }

    /// Also selects the shapes that they move.
    pub fn select_effects(&mut self, effects: Vec<NodeId>) {
        let mut shapes = Vec::new();
        for effect in self.effects().iter().filter(|effect| effects.contains(&effect.id)) {
            shapes.extend(effect.shape.filter(|shape| !shapes.contains(shape)));
        }
        self.select(Selection { slide: self.slide_id(), shapes, effects });
    }

    /// Those of the current slide.
    pub fn effects(&self) -> Vec<view::EffectView> {
        self.slide_id().and_then(|slide| view::effects(self.deck(), slide).ok()).unwrap_or_default()
    }

    /// Drops what has been deleted. In place of a deleted slide, takes the one now at `index`.
    fn mend_selection(&mut self, index: usize) {
        let (deck, mut selection) = (self.deck().clone(), self.selection().clone());
        if let Some(slide) = selection.slide.filter(|_| self.slide_index().is_some()) {
            selection.shapes.retain(|shape| view::find_shape(&deck, slide, *shape).is_ok());
            let effects = if selection.effects.is_empty() { Vec::new() } else { self.effects() };
            selection.effects.retain(|id| effects.iter().any(|effect| effect.id == *id));
        } else {
            let slide = deck.slides.get(index).or(deck.slides.last()).map(|cell| cell.id());
            selection = Selection { slide, ..Selection::default() };
        }
        self.presentation.edit().select(selection);
    }

    /// One step of the history. A refusal leaves the deck as it was, and the user is told.
    pub fn perform(&mut self, name: &str, commands: Vec<Command>) -> bool {
        self.finish_pending();
        let outcome = match self.sketch_to_simulate(&commands) {
            Some(sketch) => {
                self.unsolved = Some(Unsolved::new(name, commands, false, sketch, self.selection().clone()));
                self.mend_selection(0);
                Ok(())
            }
            None => self.try_perform(name, commands),
        };
        self.report(outcome)
    }

    /// What `commands` make of the deck, if they change the current slide and no other, and it has to be simulated.
    fn sketch_to_simulate(&self, commands: &[Command]) -> Option<Arc<Deck>> {
        let index = self.slide_index()?;
        let may_add_physics = |command: &Command| {
            matches!(command, Command::Shape(.., ShapeCommand::Animate { .. }) | Command::Effect(..))
        };
        let sketch =
            (self.simulates() || commands.iter().any(may_add_physics)).then(|| self.editor().sketch(commands))?.ok()?;
        let changes = Changes::between(self.committed(), &sketch);
        let is_current = matches!(&changes.slides[..], [only] if Some(only.id) == self.slide_id());
        (changes.deck.is_empty() && is_current && needs_settling(sketch.slides[index].get())).then_some(sketch)
    }

    /// The same, but committed at once, for a caller that shows the refusal itself.
    pub fn try_perform(&mut self, name: &str, commands: Vec<Command>) -> Result<(), Refusal> {
        self.change(|editor| editor.transaction(name, |editor| apply_all(editor, commands)))
    }

    /// As [`Self::perform`], but a run of them to the same properties is one step: for arrow keys and typing.
    pub fn nudge(&mut self, name: &str, commands: Vec<Command>) -> bool {
        if !self.simulates() || self.is_dragging() {
            let outcome = self.change(|editor| editor.nudge(name, commands));
            return self.report(outcome);
        }
        if !self.unsolved.as_ref().is_some_and(|step| step.is_nudge && step.name == name) {
            self.finish_solving();
        }
        let selection = self.selection().clone();
        let commands = [self.unsolved.as_ref().map_or(&[][..], |step| &step.commands), &commands].concat();
        let outcome = self.editor().sketch(&commands).map(|sketch| match &mut self.unsolved {
            Some(step) => (step.commands, step.sketch) = (commands, sketch),
            None => self.unsolved = Some(Unsolved::new(name, commands, true, sketch, selection)),
        });
        self.report(outcome)
    }

    /// Whether an edit of the current slide has to be simulated.
    fn simulates(&self) -> bool {
        self.slide().is_some_and(|slide| needs_settling(slide))
    }

    /// Commits the last step once its simulation is done. Returns whether that is still running.
    pub(super) fn tend_solving(&mut self) -> bool {
        if self.unsolved.as_mut().is_some_and(|step| step.tend(self.presentation.editor())) {
            self.finish_solving();
        }
        self.unsolved.is_some()
    }

    /// Waits until the last step is committed.
    pub fn finish_solving(&mut self) {
        let Some(mut step) = self.unsolved.take() else { return };
        let outcome = self.change(|editor| {
            step.solution().into_iter().for_each(|solution| editor.offer(solution));
            let latest = editor.selection().clone();
            editor.select(step.selection);
            let outcome = match step.is_nudge {
                true => editor.nudge(step.name, step.commands),
                false => editor.transaction(step.name, |editor| apply_all(editor, step.commands)),
            };
            editor.select(latest);
            outcome
        });
        self.report(outcome);
    }

    /// Undoes or redoes until `position` steps are done.
    pub fn go_to(&mut self, position: usize) {
        self.cancel_drag();
        let outcome = self.change(|editor| editor.go_to(position));
        self.report(outcome);
    }

    /// Commits the drag or the step that is under way, as any new edit must first.
    fn finish_pending(&mut self) {
        if self.is_dragging() {
            self.finish_drag();
        }
        self.finish_solving();
    }

    fn change(&mut self, change: impl FnOnce(&mut Editor) -> Result<(), Refusal>) -> Result<(), Refusal> {
        self.finish_pending();
        let index = self.slide_index().unwrap_or_default();
        let outcome = change(self.presentation.edit());
        self.mend_selection(index);
        outcome
    }

    /// Previews `commands` in place of the drag's earlier ones. The drag becomes one step when the pointer is released,
    /// and Escape cancels it. While the commands are refused, the last that were not stand.
    pub fn drag(&mut self, name: &str, commands: Vec<Command>) {
        match &self.drag {
            Drag::Cancelled => return,
            Drag::Open(last, _) if *last == commands => return,
            Drag::Open(..) => {}
            Drag::None => {
                self.finish_solving();
                self.presentation.edit().begin(name);
                self.drag = Drag::Open(Vec::new(), self.committed().clone());
            }
        }
        match self.editor().sketch(&commands) {
            Ok(preview) => self.drag = Drag::Open(commands, preview),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.drag, Drag::Open(..))
    }

    /// The studio calls this when the pointer is released. A tool may do so itself, to act on the result.
    pub fn finish_drag(&mut self) {
        let Drag::Open(commands, sketch) = std::mem::replace(&mut self.drag, Drag::None) else { return };
        if self.simulates() && !commands.is_empty() {
            let (selection, editor) = (self.selection().clone(), self.presentation.edit());
            let name = editor.transaction_name().unwrap_or_default().to_owned();
            editor.cancel();
            self.unsolved = Some(Unsolved::new(&name, commands, false, sketch, editor.selection().clone()));
            return editor.select(selection);
        }
        let outcome = self.change(|editor| {
            apply_all(editor, commands).inspect_err(|_| drop(editor.cancel()))?;
            editor.commit()
        });
        self.report(outcome);
    }

    pub fn cancel_drag(&mut self) {
        if self.is_dragging() {
            self.presentation.edit().cancel();
            self.drag = Drag::Cancelled;
            self.mend_selection(0);
        }
    }

    fn report(&mut self, outcome: Result<(), Refusal>) -> bool {
        outcome.map_err(|refusal| self.refusal = Some(refusal)).is_ok()
    }

    pub(super) fn take_refusal(&mut self) -> Option<Refusal> {
        self.refusal.take()
    }

    /// One for each edit, undo and redo since the last call.
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.events.try_iter().collect()
    }
}

fn apply_all(editor: &mut Editor, commands: Vec<Command>) -> Result<(), Refusal> {
    commands.into_iter().try_for_each(|command| editor.apply(command))
}
