//! The six stages of a scene update.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use kinedeck_layout::Fonts;
use kinedeck_model::Deck;

use crate::apply::{Clipping, Taken};
use crate::history::{History, State};
use crate::interpolate::{interpolate, sketch};
use crate::{Changes, Command, Entry, Fault, Refusal, Selection, apply};

/// The stages of a scene update, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    SaveOldState,
    ApplyUpdate,
    Interpolate,
    SaveNewState,
    PushCommand,
    SendEvent,
}

/// What one scene update, undo or redo changed.
#[derive(Clone, Debug)]
pub struct Event {
    pub cause: Cause,
    /// The step's name in the history.
    pub name: String,
    pub changes: Changes,
    /// The deck just after the change.
    pub deck: Arc<Deck>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Edit,
    Undo,
    Redo,
}

/// Edits that listeners ask for. Each becomes a step of its own once every listener has heard the event.
#[derive(Debug, Default)]
pub struct Queue(VecDeque<(String, Vec<Command>)>);

impl Queue {
    pub fn push(&mut self, name: impl Into<String>, commands: Vec<Command>) {
        self.0.push_back((name.into(), commands));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(usize);

type Listener = Box<dyn FnMut(&Event, &mut Queue) + Send + Sync>;

/// Gives the fonts, which are slow to find and which few edits need.
pub type FontSupply = Arc<dyn Fn() -> Arc<Fonts> + Send + Sync>;

/// Ends a run of listeners that answer each other's edits for ever.
pub const MOST_QUEUED_EDITS: usize = 1000;
/// No id from a file has this bit.
pub(crate) const FRESH: u64 = 1 << 63;

/// Stage 3 of some commands, worked out ahead of their commit. See [`Editor::solver`].
pub struct Solution {
    old: Arc<Deck>,
    commands: Vec<Command>,
    deck: Arc<Deck>,
}

/// An open transaction, with the state to go back to.
struct Open {
    name: String,
    old: State,
    /// The length of the log when it began.
    logged: usize,
    clipboard: Option<Clipping>,
    /// What the last refusal in it went back to, and the length of the log then.
    intact: Option<(Arc<Deck>, Option<Clipping>, usize)>,
}

impl Open {
    /// Commands change the deck in place, so after a refusal it is made again from the log. No command is applied
    /// more than twice for that.
    fn restored(&mut self, log: &[Command]) -> Result<(Arc<Deck>, Option<Clipping>), Refusal> {
        let at_start = || (self.old.deck.clone(), self.clipboard.clone(), self.logged);
        let (deck, mut clipboard, logged) = self.intact.take().unwrap_or_else(at_start);
        let deck = applied(deck, &log[logged..], &mut clipboard)?;
        self.intact = Some((deck.clone(), clipboard.clone(), log.len()));
        Ok((deck, clipboard))
    }
}

/// Holds a deck, and is the only way to change it.
pub struct Editor {
    state: State,
    /// Outermost first.
    open: Vec<Open>,
    /// The commands of the open transactions.
    log: Vec<Command>,
    history: History,
    solution: Option<Solution>,
    journal: Option<Vec<Entry>>,
    clipboard: Option<Clipping>,
    taken: Taken,
    /// What the last step changed, if it was a nudge and nothing has happened since.
    last_nudge: Option<Changes>,
    listeners: Vec<Option<Listener>>,
    queue: Queue,
    refusals: Vec<Refusal>,
    stages: Vec<Stage>,
    fonts: FontSupply,
    ids_given: u64,
}

impl Editor {
    pub fn new(deck: impl Into<Arc<Deck>>, fonts: FontSupply) -> Self {
        Self {
            state: State { deck: deck.into(), selection: Selection::default() },
            open: Vec::new(),
            log: Vec::new(),
            history: History::default(),
            solution: None,
            journal: None,
            clipboard: None,
            taken: Taken::default(),
            last_nudge: None,
            listeners: Vec::new(),
            queue: Queue::default(),
            refusals: Vec::new(),
            stages: Vec::new(),
            fonts,
            ids_given: 0,
        }
    }

    /// A second editor, of one of this one's states, with no history or listeners.
    #[must_use]
    pub fn fork(&self, deck: Arc<Deck>) -> Self {
        Self { ids_given: self.ids_given, ..Self::new(deck, self.fonts.clone()) }
    }

    /// Inside a transaction it has the commands so far, before stage 3.
    pub fn deck(&self) -> &Arc<Deck> {
        &self.state.deck
    }

    /// The deck without the open transaction.
    pub fn committed(&self) -> &Arc<Deck> {
        self.open.first().map_or(&self.state.deck, |open| &open.old.deck)
    }

    pub fn fonts(&self) -> Arc<Fonts> {
        (self.fonts)()
    }

    pub fn set_fonts(&mut self, fonts: FontSupply) {
        self.fonts = fonts;
    }

    pub fn selection(&self) -> &Selection {
        &self.state.selection
    }

    pub fn select(&mut self, selection: Selection) {
        self.state.selection = selection;
    }

    /// For a new slide, shape or effect. None is given twice, even after an undo.
    pub fn fresh_id(&mut self) -> u64 {
        self.ids_given += 1;
        FRESH | self.ids_given
    }

    /// How many fresh ids have been given.
    pub fn ids_given(&self) -> u64 {
        self.ids_given
    }

    /// Goes on as if at least so many had been given, which leaves the rest of them to another editor.
    pub fn skip_ids_to(&mut self, ids_given: u64) {
        self.ids_given = self.ids_given.max(ids_given.min(FRESH / 2));
    }

    /// Starts a journal, unless there is one. Call it before the first edit.
    pub fn keep_journal(&mut self) {
        self.journal.get_or_insert_default();
    }

    pub fn journal(&self) -> &[Entry] {
        self.journal.as_deref().unwrap_or_default()
    }

    /// Does what another editor of the same deck did.
    pub fn replay(&mut self, entry: Entry) -> Result<(), Refusal> {
        match entry {
            Entry::Step { name, commands, is_nudge, ids_given } => {
                self.skip_ids_to(ids_given);
                self.step(name, commands, is_nudge)
            }
            Entry::GoTo(position) => self.go_to(position),
        }
    }

    /// Stage 1: saves the old state. Inside another transaction, this one joins it.
    pub fn begin(&mut self, name: impl Into<String>) {
        if self.open.is_empty() {
            self.stages = vec![Stage::SaveOldState];
        }
        let (old, logged, clipboard) = (self.state.clone(), self.log.len(), self.clipboard.clone());
        self.open.push(Open { name: name.into(), old, logged, clipboard, intact: None });
    }

    /// The name of the innermost open transaction.
    pub fn transaction_name(&self) -> Option<&str> {
        self.open.last().map(|open| open.name.as_str())
    }

    pub fn in_transaction(&self) -> bool {
        !self.open.is_empty()
    }

    /// Stage 2: applies the user's update. Outside a transaction, it is one of its own.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        if self.open.is_empty() {
            return self.transaction(command.label(), |editor| editor.apply(command));
        }
        self.pass(Stage::ApplyUpdate);
        let outcome = apply::apply(Arc::make_mut(&mut self.state.deck), &command, &mut self.clipboard, &mut self.taken);
        match (&outcome, self.open.last_mut()) {
            (Err(_), Some(open)) => (self.state.deck, self.clipboard) = open.restored(&self.log)?,
            _ => self.log.push(command),
        }
        outcome
    }

    /// The open transaction as it would commit. Stage 3 runs on a scratch copy.
    pub fn preview(&self) -> Result<Arc<Deck>, Refusal> {
        interpolate(self.committed(), &self.state.deck, &self.fonts)
    }

    /// What `commands` would make of the committed deck, but for the durations that only a simulation can tell.
    pub fn sketch(&self, commands: &[Command]) -> Result<Arc<Deck>, Refusal> {
        sketch(
            self.committed(),
            &applied(self.committed().clone(), commands, &mut self.clipboard.clone())?,
            &self.fonts,
        )
    }

    /// Stage 3 of `commands` on the committed deck, as work for any thread. Hand its result to [`Self::offer`].
    pub fn solver(&self, commands: Vec<Command>) -> impl FnOnce() -> Result<Solution, Refusal> + Send + use<> {
        let (old, mut clipboard, fonts) = (self.committed().clone(), self.clipboard.clone(), self.fonts.clone());
        move || {
            Ok(Solution {
                deck: interpolate(&old, &applied(old.clone(), &commands, &mut clipboard)?, &fonts)?,
                old,
                commands,
            })
        }
    }

    /// The next commit takes it for its stage 3, if that is of the same commands on the same deck.
    pub fn offer(&mut self, solution: Solution) {
        self.solution = Some(solution);
    }

    /// Takes back the commands of the innermost transaction and leaves it open: a drag does this before each move.
    pub fn rewind(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.intact = None;
            self.state.deck = open.old.deck.clone();
            self.clipboard.clone_from(&open.clipboard);
            self.log.truncate(open.logged);
        }
    }

    /// Restores the state from before the innermost transaction, and returns the commands that it held.
    pub fn cancel(&mut self) -> Vec<Command> {
        let Some(open) = self.open.pop() else { return Vec::new() };
        (self.state, self.clipboard) = (open.old, open.clipboard);
        self.log.split_off(open.logged)
    }

    /// Stages 3 to 6, unless an outer transaction is still open. An update that changes nothing adds nothing.
    pub fn commit(&mut self) -> Result<(), Refusal> {
        self.finish(false)?;
        self.work_off_queue();
        Ok(())
    }

    /// Runs `update` as one step. An error or a panic restores the old state and goes on to the caller.
    pub fn transaction<T, E: From<Refusal>>(
        &mut self,
        name: impl Into<String>,
        update: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let depth = self.open.len();
        self.begin(name);
        let outcome = catch_unwind(AssertUnwindSafe(|| update(self)));
        let keep = depth + usize::from(matches!(outcome, Ok(Ok(_))));
        while self.open.len() > keep {
            self.cancel();
        }
        let value = outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
        self.commit()?;
        Ok(value)
    }

    /// As a transaction, but a run of nudges to the same properties of the same things is one step.
    pub fn nudge(&mut self, name: impl Into<String>, commands: Vec<Command>) -> Result<(), Refusal> {
        self.step(name.into(), commands, true)?;
        self.work_off_queue();
        Ok(())
    }

    fn step(&mut self, name: String, commands: Vec<Command>, is_nudge: bool) -> Result<(), Refusal> {
        self.begin(name);
        let applied = commands.into_iter().try_for_each(|command| self.apply(command));
        applied.inspect_err(|_| drop(self.cancel()))?;
        self.finish(is_nudge)
    }

    fn finish(&mut self, is_nudge: bool) -> Result<(), Refusal> {
        let Open { name, old, .. } = self.open.pop().ok_or_else(|| out_of_turn("commit", "no transaction is open"))?;
        if self.in_transaction() {
            return Ok(());
        }
        let commands = std::mem::take(&mut self.log);
        // The old state stands until stage 4, so that a failed solve leaves no trace.
        let updated = std::mem::replace(&mut self.state, old.clone());

        self.pass(Stage::Interpolate);
        let known =
            self.solution.take().filter(|known| Arc::ptr_eq(&known.old, &old.deck) && known.commands == commands);
        let deck = known.map_or_else(|| interpolate(&old.deck, &updated.deck, &self.fonts), |known| Ok(known.deck))?;
        if let Some(journal) = self.journal.as_mut().filter(|_| !commands.is_empty()) {
            journal.push(Entry::Step { name: name.clone(), commands, is_nudge, ids_given: self.ids_given });
        }
        let changes = Changes::between(&old.deck, &deck);
        if changes.is_empty() {
            self.state.selection = updated.selection;
            return Ok(());
        }

        self.pass(Stage::SaveNewState);
        self.state = State { deck, selection: updated.selection };

        self.pass(Stage::PushCommand);
        let same_name = self.history.done.last().is_some_and(|step| step.name == name);
        if !(is_nudge && same_name && self.last_nudge.as_ref() == Some(&changes)) {
            self.history.push(name.clone(), old);
        }
        self.last_nudge = is_nudge.then(|| changes.clone());

        self.pass(Stage::SendEvent);
        self.send(Cause::Edit, name, changes);
        Ok(())
    }

    fn pass(&mut self, stage: Stage) {
        if self.stages.last() != Some(&stage) {
            self.stages.push(stage);
        }
    }

    /// The stages that the latest scene update passed through. Undo and redo only send their event.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn send(&mut self, cause: Cause, name: String, changes: Changes) {
        let event = Event { cause, name, changes, deck: self.state.deck.clone() };
        for listener in self.listeners.iter_mut().flatten() {
            listener(&event, &mut self.queue);
        }
    }

    fn work_off_queue(&mut self) {
        for _ in 0..MOST_QUEUED_EDITS {
            let Some((name, commands)) = self.queue.0.pop_front() else { return };
            let refusal = self.step(name, commands, false).err();
            self.refusals.extend(refusal);
        }
        if !std::mem::take(&mut self.queue.0).is_empty() {
            self.refusals.push(out_of_turn("listener", "listeners keep answering each other's edits"));
        }
    }

    /// Why edits that listeners queued were refused, since the last call.
    pub fn take_queued_refusals(&mut self) -> Vec<Refusal> {
        std::mem::take(&mut self.refusals)
    }

    pub fn subscribe(&mut self, listener: impl FnMut(&Event, &mut Queue) + Send + Sync + 'static) -> Subscription {
        self.listeners.push(Some(Box::new(listener)));
        Subscription(self.listeners.len() - 1)
    }

    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.listeners.get_mut(subscription.0).map(Option::take);
    }

    /// Whether there was a step to undo.
    pub fn undo(&mut self) -> Result<bool, Refusal> {
        let done = self.position();
        self.go_to(done.saturating_sub(1)).map(|()| done > 0)
    }

    /// Whether there was a step to redo.
    pub fn redo(&mut self) -> Result<bool, Refusal> {
        let possible = !self.history.undone.is_empty();
        self.go_to(self.position() + usize::from(possible)).map(|()| possible)
    }

    /// The names of all steps, oldest first, undone ones included.
    pub fn history(&self) -> impl Iterator<Item = &str> {
        self.history.done.iter().chain(self.history.undone.iter().rev()).map(|step| step.name.as_str())
    }

    /// How many steps of the history are done.
    pub fn position(&self) -> usize {
        self.history.done.len()
    }

    /// Undoes or redoes until `position` steps are done, and sends one event. Nothing is solved again.
    pub fn go_to(&mut self, position: usize) -> Result<(), Refusal> {
        if self.in_transaction() {
            return Err(out_of_turn("history", "undo and redo must wait until the transaction ends"));
        }
        crate::refusal::below("position", position, self.history().count() + 1)?;
        let (old, cause) =
            (self.state.deck.clone(), if position < self.position() { Cause::Undo } else { Cause::Redo });
        let mut name = None;
        for _ in 0..position.abs_diff(self.position()) {
            let swap = if cause == Cause::Undo { History::undo } else { History::redo };
            name = swap(&mut self.history, &mut self.state);
        }
        if let Some(name) = name {
            self.journal.iter_mut().for_each(|journal| journal.push(Entry::GoTo(position)));
            (self.last_nudge, self.stages) = (None, vec![Stage::SendEvent]);
            self.send(cause, name, Changes::between(&old, &self.state.deck));
            self.work_off_queue();
        }
        Ok(())
    }
}

fn applied(mut deck: Arc<Deck>, commands: &[Command], clipboard: &mut Option<Clipping>) -> Result<Arc<Deck>, Refusal> {
    let mut taken = Taken::default();
    commands.iter().try_for_each(|command| apply::apply(Arc::make_mut(&mut deck), command, clipboard, &mut taken))?;
    Ok(deck)
}

fn out_of_turn(field: &'static str, message: &str) -> Refusal {
    Refusal::new(Fault::OutOfTurn, field, message)
}
