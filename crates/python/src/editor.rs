use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use kinedeck::edit::{self, Command, Event, Refusal, Subscription, view};
use kinedeck::model::{Deck, Placeholder, Shape, ShapeId, SlideId};
use kinedeck::{Format, Presentation, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;

use crate::errors::{failed, refused};
use crate::output::{self, Pixels};
use crate::values::parse;

/// One open deck. No Python code runs while its lock is held, and the package decides whose turn it is to edit.
#[pyclass(frozen, module = "kinedeck._native")]
pub struct Editor {
    state: Mutex<State>,
    /// The options that it was opened with.
    words: Vec<String>,
}

struct State {
    presentation: Presentation,
    /// The thread that began the latest transaction. Others do not see that until it commits.
    author: ThreadId,
    events: Option<(Subscription, Receiver<Event>)>,
    /// Listeners' edits, each with its name.
    queue: VecDeque<(String, Vec<Command>)>,
    /// The latest transaction to end inside another.
    inner_name: Option<String>,
}

#[derive(FromPyObject)]
enum File<'py> {
    Bytes(Bound<'py, PyBytes>),
    Path(PathBuf),
}

type Warnings = Vec<String>;

impl Editor {
    fn adopt(presentation: Presentation, words: Vec<String>) -> Self {
        let (author, queue) = (thread::current().id(), VecDeque::new());
        let state = State { presentation, author, events: None, queue, inner_name: None };
        Self { state: Mutex::new(state), words }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Without the GIL, since stage 3 may simulate for seconds.
    fn edit<T: Send>(&self, change: impl FnOnce(&mut edit::Editor) -> Result<T, Refusal> + Send) -> PyResult<T> {
        Python::attach(|python| python.detach(|| change(self.state().presentation.edit()))).map_err(refused)
    }

    fn deck(&self) -> Arc<Deck> {
        let state = self.state();
        let editor = state.presentation.editor();
        if state.author == thread::current().id() { editor.deck() } else { editor.committed() }.clone()
    }

    /// For long calls, which must not hold the lock.
    fn snapshot(&self) -> PyResult<Presentation> {
        let snapshot = || {
            let state = self.state();
            let is_author = state.author == thread::current().id();
            if is_author { state.presentation.preview() } else { Ok(state.presentation.copy()) }
        };
        Python::attach(|python| python.detach(snapshot)).map_err(failed)
    }

    fn numbered(&self, slide: u64) -> PyResult<(Presentation, usize)> {
        let snapshot = self.snapshot()?;
        let index = view::slide_index(snapshot.deck(), SlideId(slide)).map_err(refused)?;
        Ok((snapshot, index + 1))
    }
}

fn shown<'py>(python: Python<'py>, view: Result<impl Serialize, Refusal>) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(python, &view.map_err(refused)?)?)
}

/// Its id, and which class of the package it is.
fn entry(shape: &Shape) -> (u64, &'static str) {
    let class = match view::Kind::of(shape) {
        view::Kind::Picture => "picture",
        view::Kind::Shape if shape.placeholder == Some(Placeholder::Object) => "content",
        view::Kind::Table => "table",
        view::Kind::Group => "group",
        _ => "shape",
    };
    (shape.id.0, class)
}

const FORMATS: [(&str, Format); 3] = [("pptx", Format::Pptx), ("odp", Format::Odp), ("fodp", Format::FlatOdp)];

#[pymethods]
impl Editor {
    #[new]
    fn open(python: Python, file: Option<File>, words: Vec<String>) -> PyResult<Self> {
        let call = output::call(&["info", "-"], &words)?;
        let source = match &file {
            Some(File::Bytes(bytes)) => Source::Bytes(bytes.as_bytes().into()),
            Some(File::Path(path)) => Source::Path(path.clone()),
            None => Source::Bytes(Presentation::blank_bytes()),
        };
        Ok(Self::adopt(python.detach(|| call.opener().open(source)).map_err(failed)?, words))
    }

    fn open_arguments(&self) -> Vec<String> {
        self.words.clone()
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(Self::adopt(self.snapshot()?, self.words.clone()))
    }

    fn fresh_id(&self) -> u64 {
        self.state().presentation.edit().fresh_id()
    }

    fn apply(&self, command: &Bound<PyAny>) -> PyResult<()> {
        let command = parse(command)?;
        self.edit(|editor| editor.apply(command))
    }

    fn begin(&self, name: String) {
        let mut state = self.state();
        (state.author, state.inner_name) = (thread::current().id(), None);
        state.presentation.edit().begin(name);
    }

    fn commit(&self) -> PyResult<()> {
        let name = self.state().presentation.editor().transaction_name().map(str::to_owned);
        self.state().inner_name = name;
        self.edit(edit::Editor::commit)
    }

    fn cancel(&self) {
        self.state().presentation.edit().cancel();
    }

    /// Cancels the open transaction, and keeps its commands for `apply_queued`.
    fn queue(&self) {
        let mut state = self.state();
        let commands = state.presentation.edit().cancel();
        if let Some(first) = commands.first() {
            let name = state.inner_name.take().unwrap_or_else(|| first.label().into());
            state.queue.push_back((name, commands));
        }
    }

    /// Follows the editor's window: `journal` is a JSON list of what that has done since the last call.
    fn replay(&self, journal: &str, ids_given: u64) -> PyResult<()> {
        let entries: Vec<edit::Entry> =
            serde_json::from_str(journal).map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        self.edit(|editor| {
            editor.skip_ids_to(ids_given);
            entries.into_iter().try_for_each(|entry| editor.replay(entry))
        })
    }

    /// Cancels every open transaction, and gives the commands of the outermost as JSON.
    fn take_commands(&self) -> PyResult<String> {
        let (mut state, mut commands) = (self.state(), Vec::new());
        while state.presentation.editor().in_transaction() {
            commands = state.presentation.edit().cancel();
        }
        serde_json::to_string(&commands).map_err(|cause| PyValueError::new_err(cause.to_string()))
    }

    fn apply_queued(&self) -> PyResult<bool> {
        let Some((name, commands)) = self.state().queue.pop_front() else { return Ok(false) };
        let apply_all = |editor: &mut edit::Editor| commands.into_iter().try_for_each(|command| editor.apply(command));
        self.edit(|editor| editor.transaction(name, apply_all)).map(|()| true)
    }

    fn clear_queue(&self) {
        let mut state = self.state();
        state.queue.clear();
        state.events.iter().for_each(|(_, events)| events.try_iter().for_each(drop));
    }

    fn keep_events(&self, wanted: bool) {
        let mut state = self.state();
        if wanted && state.events.is_none() {
            let (sender, events) = mpsc::channel();
            let subscription = state.presentation.edit().subscribe(move |event, _| _ = sender.send(event.clone()));
            state.events = Some((subscription, events));
        } else if let Some((subscription, _)) = state.events.take_if(|_| !wanted) {
            state.presentation.edit().unsubscribe(subscription);
        }
    }

    fn next_event<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let event = self.state().events.as_ref().and_then(|(_, events)| events.try_recv().ok());
        shown(python, Ok(event.map(|event| (event.cause, event.name, event.changes))))
    }

    fn undo(&self) -> PyResult<bool> {
        self.edit(edit::Editor::undo)
    }

    fn redo(&self) -> PyResult<bool> {
        self.edit(edit::Editor::redo)
    }

    fn history(&self) -> Vec<String> {
        let state = self.state();
        let editor = state.presentation.editor();
        editor.history().take(editor.position()).map(str::to_owned).collect()
    }

    fn title(&self) -> String {
        self.deck().title.clone()
    }

    fn size(&self) -> (f64, f64) {
        let deck = self.deck();
        (deck.width.points(), deck.height.points())
    }

    fn format(&self) -> &'static str {
        let own = self.state().presentation.format();
        FORMATS.iter().find(|(_, format)| *format == own).map_or("", |(name, _)| name)
    }

    fn layouts(&self) -> Vec<String> {
        self.deck().layouts.get().iter().map(|layout| layout.name.clone()).collect()
    }

    fn count_text(&self, python: Python, sought: Vec<String>) -> usize {
        let deck = self.deck();
        python.detach(|| view::count_text(&deck, &sought.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    fn slide_count(&self) -> usize {
        self.deck().slides.len()
    }

    fn slides(&self) -> Vec<u64> {
        self.deck().slides.iter().map(|cell| cell.id().0).collect()
    }

    fn unread_count(&self) -> usize {
        self.deck().slides.iter().filter(|cell| !cell.is_loaded()).count()
    }

    fn read_all(&self, python: Python) {
        let deck = self.deck();
        python.detach(|| view::load_all(&deck));
    }

    fn slide_at(&self, index: usize) -> PyResult<u64> {
        let slide = self.deck().slides.get(index).map(|cell| cell.id().0);
        slide.ok_or_else(|| pyo3::exceptions::PyIndexError::new_err("another thread has deleted that slide"))
    }

    fn slide_index(&self, slide: u64) -> PyResult<usize> {
        view::slide_index(&self.deck(), SlideId(slide)).map_err(refused)
    }

    fn slide<'py>(&self, python: Python<'py>, slide: u64) -> PyResult<Bound<'py, PyAny>> {
        shown(python, view::slide(&self.deck(), SlideId(slide)))
    }

    fn shapes(&self, slide: u64, group: Option<u64>) -> PyResult<Vec<(u64, &'static str)>> {
        let deck = self.deck();
        Ok(view::shapes(&deck, SlideId(slide), group.map(ShapeId))
            .map_err(refused)?
            .iter()
            .map(|shape| entry(shape))
            .collect())
    }

    fn shape_named(&self, slide: u64, group: Option<u64>, name: &str) -> PyResult<(u64, &'static str)> {
        let deck = self.deck();
        let shapes = view::shapes(&deck, SlideId(slide), group.map(ShapeId));
        shapes.and_then(|shapes| view::shape_named(shapes, name)).map(entry).map_err(refused)
    }

    fn placeholder(&self, slide: u64, kinds: Vec<String>) -> PyResult<Option<(u64, &'static str)>> {
        let deck = self.deck();
        let is_wanted = |kind| kinds.iter().any(|wanted| wanted == view::placeholder_name(kind));
        let shapes = view::shapes(&deck, SlideId(slide), None).map_err(refused)?;
        Ok(shapes.iter().find(|shape| shape.placeholder.is_some_and(is_wanted)).map(|shape| entry(shape)))
    }

    fn shape_class(&self, slide: u64, shape: u64) -> PyResult<&'static str> {
        view::find_shape(&self.deck(), SlideId(slide), ShapeId(shape)).map(|shape| entry(shape).1).map_err(refused)
    }

    fn shape<'py>(&self, python: Python<'py>, slide: u64, shape: u64) -> PyResult<Bound<'py, PyAny>> {
        shown(python, view::shape(&self.deck(), SlideId(slide), ShapeId(shape)))
    }

    fn picture<'py>(&self, python: Python<'py>, slide: u64, shape: u64) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(python, view::picture(&self.deck(), SlideId(slide), ShapeId(shape)).map_err(refused)?))
    }

    fn text(&self, slide: u64, place: &Bound<PyAny>) -> PyResult<String> {
        view::text(&self.deck(), SlideId(slide), parse(place)?).map_err(refused)
    }

    fn paragraphs<'py>(&self, slide: u64, place: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        shown(place.py(), view::paragraphs(&self.deck(), SlideId(slide), parse(place)?))
    }

    fn effects<'py>(&self, python: Python<'py>, slide: u64) -> PyResult<Bound<'py, PyAny>> {
        shown(python, view::effects(&self.deck(), SlideId(slide)))
    }

    fn to_bytes<'py>(&self, python: Python<'py>, format: &str) -> PyResult<(Bound<'py, PyBytes>, Warnings)> {
        let known = FORMATS.iter().find(|(name, _)| *name == format);
        let &(_, format) =
            known.ok_or_else(|| refused(Refusal::unknown("format", format, FORMATS.map(|(name, _)| name))))?;
        let snapshot = self.snapshot()?;
        let (bytes, losses) = python.detach(|| snapshot.to_bytes(format)).map_err(failed)?;
        Ok((PyBytes::new(python, &bytes), output::texts(losses)))
    }

    fn save(&self, python: Python, path: PathBuf) -> PyResult<Warnings> {
        let snapshot = self.snapshot()?;
        python.detach(|| snapshot.save(path)).map(output::texts).map_err(failed)
    }

    fn render(
        &self,
        python: Python,
        output: PathBuf,
        words: Vec<String>,
        progress: Option<Bound<PyAny>>,
    ) -> PyResult<(Vec<PathBuf>, Warnings)> {
        let (call, deck) = (output::call(&["render", "-", "--output=-"], &words)?, self.snapshot()?);
        output::watched(python, &call, &deck, progress, |options, monitor| deck.render(output, options, monitor))
    }

    fn frame(&self, python: Python, slide: u64, words: Vec<String>) -> PyResult<(Pixels, Warnings)> {
        let (call, (deck, number)) =
            (output::call(&["frame", "-", "--slide=1", "--output=-"], &words)?, self.numbered(slide)?);
        output::watched(python, &call, &deck, None, |options, monitor| {
            deck.frame(number, call.moment(), options, monitor).map(Pixels)
        })
    }

    fn trace(&self, python: Python, slide: u64, words: Vec<String>) -> PyResult<(String, Warnings)> {
        let (call, (deck, number)) = (output::call(&["trace", "-", "--slide=1"], &words)?, self.numbered(slide)?);
        output::watched(python, &call, &deck, None, |options, monitor| {
            let mut table = Vec::new();
            deck.trace(number, call.rows_a_second().unwrap_or_default(), &mut table, options, monitor)?;
            Ok(String::from_utf8_lossy(&table).into_owned())
        })
    }

    fn info(&self, python: Python, words: Vec<String>) -> PyResult<String> {
        let (call, deck) = (output::call(&["info", "-"], &words)?, self.snapshot()?);
        Ok(output::watched(python, &call, &deck, None, |options, _| Ok(deck.info(options)?.to_json().to_string()))?.0)
    }
}
