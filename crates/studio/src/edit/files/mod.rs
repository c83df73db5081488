//! Opening, saving and leaving a deck, without losing work.

mod draft;
mod place;
mod questions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, ViewportCommand};
use egui_phosphor::regular as icons;
use kinedeck::model::Deck;
use kinedeck::{Format, Presentation, SlideWarning, Source};

use self::draft::{Draft, Left};
use self::place::Place;
pub use self::place::{file_name, has_extension};
use self::questions::Question;
use super::actions::{Action, command, command_shift};
use super::{Choice, Chooser, Studio, Task, Tone};

const DECK_EXTENSIONS: &[&str] = &["pptx", "ppsx", "potx", "pptm", "ppsm", "potm", "odp", "otp", "fodp"];
const SAVED_KINDS: [(&str, &str); 3] = [("PowerPoint", "pptx"), ("OpenDocument", "odp"), ("Flat OpenDocument", "fodp")];

pub static NEW: Action = Action::new(icons::FILE_PLUS, "New deck", |studio| studio.leave(Next::New))
    .keys(&[command(Key::N)])
    .leaving_any_field();

pub static OPEN: Action = Action::new(icons::FOLDER_OPEN, "Open…", |studio| {
    let folder =
        studio.files.path().or(studio.settings.recent_files.first().map(PathBuf::as_path)).and_then(Path::parent);
    studio.files.state = State::ChoosingDeck(Chooser::file("Open a deck", folder, "Decks", DECK_EXTENSIONS));
})
.keys(&[command(Key::O)])
.leaving_any_field();

pub static SAVE: Action =
    Action::new(icons::FLOPPY_DISK, "Save", |studio| studio.save(None)).keys(&[command(Key::S)]).leaving_any_field();

pub static SAVE_AS: Action = Action::new(icons::FLOPPY_DISK_BACK, "Save as…", |studio| studio.save_as(None))
    .keys(&[command_shift(Key::S)])
    .leaving_any_field();

pub static QUIT: Action = Action::new(icons::SIGN_OUT, "Quit", |studio| studio.leave(Next::Quit))
    .keys(&[command(Key::Q)])
    .leaving_any_field();

#[derive(Default)]
pub struct Files {
    place: Option<Place>,
    /// The deck that the file holds. `None` for recovered work, which no file does.
    saved: Option<Arc<Deck>>,
    draft: Option<Draft>,
    /// The draft that the open deck was recovered from, until a new one takes its place.
    recovered_from: Option<Left>,
    state: State,
    /// Editing goes on meanwhile.
    saving: Option<Saving>,
    may_close: bool,
}

/// What comes after the open deck.
pub enum Next {
    New,
    Open(PathBuf),
    Quit,
}

#[derive(Default)]
enum State {
    #[default]
    Editing,
    Asking(Question),
    ChoosingDeck(Chooser),
    ChoosingTarget(Chooser, Option<Next>),
    Opening(Task<Opened>),
}

struct Opened {
    talk: Presentation,
    place: Option<Place>,
    recovery: Option<Recovery>,
}

enum Recovery {
    Whole(Left),
    Partial(String),
}

struct Saving {
    task: Task<(Place, Vec<SlideWarning>)>,
    deck: Arc<Deck>,
    /// The user asked to save again meanwhile.
    is_repeated: bool,
    next: Option<Next>,
}

impl Files {
    pub fn path(&self) -> Option<&Path> {
        self.place.as_ref().map(|place| place.path.as_path())
    }

    pub fn name(&self) -> String {
        Place::name(self.place.as_ref())
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub(super) fn is_asking(&self) -> bool {
        !matches!(self.state, State::Editing)
    }
}

impl Studio {
    pub fn is_modified(&self) -> bool {
        !self.files.saved.as_ref().is_some_and(|saved| Arc::ptr_eq(saved, self.workspace.document.committed()))
    }

    /// Takes the deck that the editor starts with, and offers any work that a killed editor left.
    pub(super) fn begin_files(&mut self) {
        let options = self.workspace.options.clone();
        self.files.saved = Some(self.workspace.document.committed().clone());
        self.settle_at(options.deck.as_deref().map(Place::of));
        let left = options.home.as_deref().map(Left::all).unwrap_or_default();
        if !left.is_empty() {
            self.files.state = State::Asking(Question::Recover(left));
        }
    }

    fn settle_at(&mut self, place: Option<Place>) {
        if let Some(place) = &place {
            self.change_settings(|settings| settings.remember(&place.path));
        }
        self.files.place = place;
        self.files.draft.take().map(Draft::remove);
    }

    /// Asks first, if that would lose anything.
    pub fn leave(&mut self, next: Next) {
        self.workspace.document.finish_solving();
        if let Some(saving) = &mut self.files.saving {
            saving.next = Some(next);
        } else if self.is_modified() {
            self.files.state = State::Asking(Question::Unsaved(next));
        } else {
            self.go_on(next);
        }
    }

    fn go_on(&mut self, next: Next) {
        let path = match next {
            Next::New => None,
            Next::Open(path) => Some(path),
            Next::Quit if self.export.is_running() => return self.files.state = State::Asking(Question::StopExport),
            Next::Quit => return self.quit(),
        };
        let opener = self.workspace.options.opener.clone();
        self.files.state = State::Opening(Task::start(&self.workspace, move || {
            let place = path.as_deref().map(Place::of);
            let source = path.map_or_else(|| Source::Bytes(Presentation::blank_bytes()), Source::Path);
            opener.open(source).map(|talk| Opened { talk, place, recovery: None })
        }));
    }

    fn recover(&mut self, mut left: Left) {
        let opener = self.workspace.options.opener.clone();
        self.files.state = State::Opening(Task::start(&self.workspace, move || {
            left.recover(&opener).map(|recovered| Opened {
                talk: recovered.talk,
                place: left.place.clone(),
                recovery: Some(recovered.shortfall.map_or(Recovery::Whole(left), Recovery::Partial)),
            })
        }));
    }

    fn quit(&mut self) {
        self.change_settings(|_| {});
        self.files.draft.take().map(|draft| draft.remove().recv());
        self.files.may_close = true;
        self.workspace.context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn adopt(&mut self, Opened { talk, place, recovery }: Opened) {
        self.replace_deck(talk);
        self.settle_at(place);
        self.files.saved = recovery.is_none().then(|| self.workspace.document.committed().clone());
        match recovery {
            Some(Recovery::Whole(left)) => self.files.recovered_from = Some(left),
            Some(Recovery::Partial(cause)) => self.fail("The last steps could not be recovered", &cause),
            None => {}
        }
    }

    fn save(&mut self, next: Option<Next>) {
        match (&mut self.files.saving, &self.files.place) {
            (Some(saving), _) => saving.is_repeated = true,
            (None, Some(place)) if place.has_changed() => {
                self.files.state = State::Asking(Question::Replace { path: place.path.clone(), is_own: true, next });
            }
            (None, Some(place)) if is_deck(&place.path) => self.write(place.path.clone(), next),
            _ => self.save_as(next),
        }
    }

    fn own_extension(&self) -> &'static str {
        match self.workspace.document.presentation().format() {
            Format::Pptx => "pptx",
            Format::Odp => "odp",
            Format::FlatOdp => "fodp",
        }
    }

    fn save_as(&mut self, next: Option<Next>) {
        let own = self.files.path().unwrap_or(Path::new("Untitled"));
        let suggested = if is_deck(own) { own.to_owned() } else { own.with_extension(self.own_extension()) };
        if !self.files.is_saving() {
            self.files.state = State::ChoosingTarget(Chooser::target("Save as", &suggested, &SAVED_KINDS), next);
        }
    }

    /// The chooser has asked about replacing `chosen`, but not about the name that an extension makes of it.
    fn save_to(&mut self, chosen: PathBuf, next: Option<Next>) {
        let path = if is_deck(&chosen) { chosen.clone() } else { chosen.with_added_extension(self.own_extension()) };
        if path != chosen && path.exists() {
            self.files.state = State::Asking(Question::Replace { path, is_own: false, next });
        } else {
            self.write(path, next);
        }
    }

    fn write(&mut self, path: PathBuf, next: Option<Next>) {
        let document = &self.workspace.document;
        let (talk, deck) = (document.presentation().copy(), document.committed().clone());
        let task = Task::start(&self.workspace, move || talk.save(&path).map(|lost| (Place::of(&path), lost)));
        self.files.saving = Some(Saving { task, deck, is_repeated: false, next });
    }

    fn end_saving(&mut self) {
        let Some(outcome) = self.files.saving.as_mut().and_then(|saving| saving.task.take()) else { return };
        let Some(Saving { deck, is_repeated, next, .. }) = self.files.saving.take() else { return };
        let (place, losses) = match outcome {
            Ok(saved) => saved,
            Err(cause) => return self.fail("The deck was not saved, and is still open here", &cause),
        };
        self.files.saved = Some(deck);
        self.settle_at(Some(place));
        self.workspace.notices.tell(Tone::Done, format!("Saved {}", self.files.name()));
        if !losses.is_empty() {
            self.files.state = State::Asking(Question::Losses(losses, next));
        } else if is_repeated && self.is_modified() {
            self.save(next);
        } else if let Some(next) = next {
            self.leave(next);
        }
    }

    fn fail(&mut self, what: &str, cause: &str) {
        self.workspace.notices.tell(Tone::Failure, format!("{what}: {cause}"));
    }

    /// There is a draft for just as long as there is unsaved work.
    fn keep_draft(&mut self) {
        let is_wanted = self.is_modified() && !self.files.may_close;
        let (files, workspace) = (&mut self.files, &self.workspace);
        let talk = workspace.document.presentation();
        match (&mut files.draft, &workspace.options.home) {
            (draft, _) if !is_wanted => drop(draft.take().map(Draft::remove)),
            (Some(draft), _) => draft.follow(talk),
            (draft, Some(home)) => {
                let replaced = files.recovered_from.take();
                *draft = Some(Draft::begin(workspace, home, files.place.clone(), talk, replaced));
            }
            (None, None) => {}
        }
        if let Some(Err(cause)) = self.files.draft.as_mut().and_then(|draft| draft.writer.take()) {
            self.fail("Unsaved work would not survive a crash", &cause);
        }
    }

    /// The window's own close button, which works even while the window is hidden.
    pub fn hear_closing(&mut self) {
        let context = self.workspace.context.clone();
        if context.input(|input| input.viewport().close_requested()) && !self.files.may_close {
            // As an action, it waits for the field to hand over what has been typed in it.
            if context.text_edit_focused() {
                self.workspace.request(&QUIT)
            } else {
                self.leave(Next::Quit)
            }
            if !self.files.may_close {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        }
    }

    pub(super) fn tend_files(&mut self) {
        let context = self.workspace.context.clone();
        let dropped = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|path| is_deck(path) && !self.files.is_asking()) {
            self.leave(Next::Open(path));
        }
        self.end_saving();
        match std::mem::take(&mut self.files.state) {
            State::Editing => {}
            State::Asking(question) => self.ask(question),
            State::ChoosingDeck(mut chooser) => match chooser.show(&context) {
                Choice::Pending => self.files.state = State::ChoosingDeck(chooser),
                Choice::Cancelled => {}
                Choice::Picked(path) => self.leave(Next::Open(path)),
            },
            State::ChoosingTarget(mut chooser, next) => match chooser.show(&context) {
                Choice::Pending => self.files.state = State::ChoosingTarget(chooser, next),
                Choice::Cancelled => {}
                Choice::Picked(path) => self.save_to(path, next),
            },
            State::Opening(mut task) => match task.take() {
                None if questions::is_opening_cancelled(&context) => {}
                None => self.files.state = State::Opening(task),
                Some(Ok(opened)) => self.adopt(opened),
                Some(Err(cause)) => self.fail("That deck was not opened", &cause),
            },
        }
        self.keep_draft();
    }
}

pub(super) fn is_deck(path: &Path) -> bool {
    has_extension(path, DECK_EXTENSIONS)
}
