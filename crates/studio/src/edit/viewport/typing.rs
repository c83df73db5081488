//! Editing text where it stands, with a caret on the slide's own layout.

use std::ops::Range;
use std::sync::Arc;

use egui::{Event, ImeEvent, Key, Modifiers};
use kinedeck::edit::{Command, ParagraphFormat, TableCommand, TextCommand, TextFormat, TextPlace, view};
use kinedeck::model::resolve::Frame;
use kinedeck::model::{ShapeId, SlideId};
use kinedeck_layout::{Caret, Carets, StagedShape};
use kinedeck_picture::kurbo::{Line, Point};

use super::board::{Board, Boards};
use super::ink::Ink;
use super::words::{self, Unit};
use crate::edit::{Document, Workspace};

/// How plain text spells a line break within a paragraph.
pub const LINE_BREAK: &str = "\u{b}";

pub struct Typing {
    pub slide: SlideId,
    pub shape: ShapeId,
    /// Its row and its column.
    pub cell: Option<(usize, usize)>,
    /// What `text`, `carets` and `frame` were read from.
    staged: Arc<StagedShape>,
    text: Vec<char>,
    carets: Carets,
    /// Of the shape, or of the cell.
    pub frame: Frame,
    anchor: usize,
    caret: Caret,
    /// Where a run of moves up and down began.
    guide: Option<Caret>,
    /// For what is typed next.
    pub pending: TextFormat,
    /// What an input method is still composing.
    composed: Option<Range<usize>>,
    /// What the last press selected, and in what unit a drag adds to that.
    pressed: (Range<usize>, Unit),
}

impl Typing {
    /// With the caret at the end. `None` if there is no place for text there.
    pub fn new(board: &Board, shape: ShapeId, cell: Option<(usize, usize)>) -> Option<Self> {
        let (stage, staged) = (&board.scene.stage, board.item(shape)?.staged.clone());
        let carets = stage.carets(&staged, cell)?;
        let own = stage.cells(&staged).into_iter().find(|own| Some((own.row, own.column)) == cell);
        let text: Vec<_> = view::text(&board.scene.deck, board.slide, place(shape, cell)).ok()?.chars().collect();
        Some(Self {
            slide: board.slide,
            shape,
            cell,
            frame: own.map_or_else(|| staged.frame(), |own| own.frame),
            staged,
            carets,
            anchor: text.len(),
            caret: text.len().into(),
            text,
            guide: None,
            pending: TextFormat::default(),
            composed: None,
            pressed: (0..0, Unit::Letter),
        })
    }

    pub fn place(&self) -> TextPlace {
        place(self.shape, self.cell)
    }

    pub fn range(&self) -> Range<usize> {
        self.anchor.min(self.caret.offset)..self.anchor.max(self.caret.offset)
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn selected_text(&self) -> String {
        self.text[self.range()].iter().collect::<String>().replace(LINE_BREAK, "\n")
    }

    /// Keeps up with the deck. After a change such as an undo, the caret goes to it. False once the text is gone.
    pub fn follow(&mut self, board: &Board) -> bool {
        if board.item(self.shape).is_some_and(|item| Arc::ptr_eq(&item.staged, &self.staged)) {
            return true;
        }
        let Some(new) = Self::new(board, self.shape, self.cell) else { return false };
        if new.text != self.text {
            let end = words::change(&self.text, &new.text)[1].end;
            (self.anchor, self.caret, self.guide, self.composed) = (end, end.into(), None, None);
            self.pressed = (end..end, Unit::Letter);
        }
        (self.staged, self.text, self.carets, self.frame) = (new.staged, new.text, new.carets, new.frame);
        true
    }

    fn move_to(&mut self, caret: Caret, extends: bool) {
        self.caret = Caret { offset: caret.offset.min(self.text.len()), ..caret };
        self.anchor = if extends { self.anchor } else { self.caret.offset };
        (self.guide, self.pending, self.composed) = Default::default();
    }

    fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start.into(), false);
        self.move_to(Caret { offset: range.end, clings: !range.is_empty() }, true);
    }

    pub fn select_all(&mut self) {
        self.select(0..self.text.len());
    }

    /// Two clicks take a word, and three a paragraph.
    pub fn press(&mut self, point: Point, clicks: u32, extends: bool) {
        let unit = [Unit::Letter, Unit::Word, Unit::Paragraph][clicks.clamp(1, 3) as usize - 1];
        let offset = if extends { self.anchor } else { self.carets.nearest(point).offset };
        self.pressed = (words::around(&self.text, offset, unit), unit);
        self.drag_to(point);
    }

    pub fn drag_to(&mut self, point: Point) {
        let (caret, (first, unit)) = (self.carets.nearest(point), self.pressed.clone());
        let here = words::around(&self.text, caret.offset, unit);
        let (anchor, offset) =
            if here.start < first.start { (first.end, here.start) } else { (first.start, here.end.max(first.end)) };
        self.move_to(anchor.into(), false);
        self.move_to(Caret { offset, ..caret }, true);
    }

    fn command(&self, command: TextCommand) -> Command {
        Command::Text(self.slide, self.place(), command)
    }

    /// Types over `range`, and leaves the caret after the new text.
    pub fn replace(&mut self, document: &mut Document, name: &str, range: Range<usize>, text: &str) {
        let text = words::typeable(text);
        let typed = range.start..range.start + text.chars().count();
        let mut commands = vec![self.command(TextCommand::Splice { range: range.clone(), text: text.clone() })];
        if self.pending != TextFormat::default() && !typed.is_empty() {
            commands
                .push(self.command(TextCommand::Format { range: Some(typed.clone()), format: self.pending.clone() }));
        }
        if document.nudge(name, commands) {
            self.text.splice(range, text.chars());
            let kept = if typed.is_empty() { self.pending.clone() } else { TextFormat::default() };
            self.move_to(typed.end.into(), false);
            self.pending = kept;
        }
    }

    /// What a change of format applies to: the selection, or else the word that the caret is inside of.
    pub fn formatted_range(&self) -> Range<usize> {
        let (range, word) = (self.range(), words::around(&self.text, self.caret.offset, Unit::Word));
        if range.is_empty() && word.start < range.start && range.end < word.end { word } else { range }
    }

    pub fn hear(&mut self, event: &Event, workspace: &mut Workspace, boards: &mut Boards) {
        let (document, range) = (&mut workspace.document, self.composed.clone().unwrap_or(self.range()));
        match event {
            Event::Text(text) => self.replace(document, "Type", range, text),
            Event::Ime(ImeEvent::Commit(text)) if !text.is_empty() => self.replace(document, "Type", range, text),
            Event::Ime(ImeEvent::Preedit { text, .. }) if self.composed.is_some() || !text.is_empty() => {
                let pending = self.pending.clone();
                self.replace(document, "Type", range.clone(), text);
                (self.pending, self.composed) = (pending, Some(range.start..self.anchor).filter(|new| !new.is_empty()));
            }
            Event::Ime(ImeEvent::DeleteSurrounding { before_chars, after_chars }) => {
                let end = range.end.saturating_add(*after_chars).min(self.text.len());
                self.replace(document, "Type", range.start.saturating_sub(*before_chars)..end, "");
            }
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } => self.tab(modifiers.shift, workspace, boards),
            // While it composes, the keys are the input method's.
            Event::Key { key, pressed: true, modifiers, .. } if self.composed.is_none() => {
                self.key(*key, *modifiers, document)
            }
            _ => {}
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, document: &mut Document) {
        let (range, offset, extends) = (self.range(), self.caret.offset, modifiers.shift);
        let line_end = |forwards: bool| self.carets.line_ends(self.caret)[usize::from(forwards)];
        let text_end = |forwards: bool| Caret::from(if forwards { self.text.len() } else { 0 });
        let beside = |forwards: bool| match modifiers {
            Modifiers { mac_cmd: true, .. } => line_end(forwards),
            Modifiers { ctrl: true, .. } | Modifiers { alt: true, .. } => {
                words::beside(&self.text, offset, forwards).into()
            }
            _ => self.carets.beside(offset, forwards).into(),
        };
        let onwards = if self.carets.runs_leftwards(self.caret) { Key::ArrowLeft } else { Key::ArrowRight };
        let forwards = key == onwards || matches!(key, Key::ArrowDown | Key::End | Key::Delete);
        match key {
            Key::ArrowLeft | Key::ArrowRight if !range.is_empty() && !modifiers.any() => {
                self.move_to(if forwards { range.end } else { range.start }.into(), false);
            }
            Key::ArrowLeft | Key::ArrowRight => self.move_to(beside(forwards), extends),
            Key::ArrowUp | Key::ArrowDown | Key::Home | Key::End if modifiers.command => {
                self.move_to(text_end(forwards), extends)
            }
            Key::Home | Key::End => self.move_to(line_end(forwards), extends),
            Key::ArrowUp | Key::ArrowDown => {
                let guide = self.guide.unwrap_or(self.caret);
                self.move_to(self.carets.across_lines(self.caret, guide, forwards), extends);
                self.guide = Some(guide);
            }
            Key::Backspace | Key::Delete => {
                let other = if range.is_empty() { beside(forwards).offset.min(self.text.len()) } else { self.anchor };
                self.replace(document, "Delete text", other.min(offset)..other.max(offset), "");
            }
            Key::Enter => self.replace(document, "Type", range, if modifiers.shift { LINE_BREAK } else { "\n" }),
            Key::A if modifiers.command => self.select_all(),
            _ => {}
        }
    }

    /// To the next cell; at the start of a paragraph, or over a selection, to the next level; and else a tab.
    fn tab(&mut self, backwards: bool, workspace: &mut Workspace, boards: &mut Boards) {
        if let Some(cell) = self.cell {
            if let Some(next) = self.next_cell(cell, backwards, workspace, boards) {
                *self = next;
                self.select_all();
            }
            return;
        }
        let (document, range) = (&mut workspace.document, self.range());
        let Ok(text) = view::text_formats(document.deck(), self.slide, self.place(), Some(range.clone())) else {
            return;
        };
        let is_inside = words::around(&self.text, range.start, Unit::Paragraph).start < range.start;
        if is_inside && range.is_empty() && !backwards {
            return self.replace(document, "Type", range, "\t");
        }
        let all = view::paragraphs(document.deck(), self.slide, self.place()).unwrap_or_default();
        let shifted = |index: usize| {
            let level = all.get(index).map_or(0, |own| own.level).saturating_add_signed(if backwards { -1 } else { 1 });
            let format = ParagraphFormat { level: Some(level.min(8)), ..ParagraphFormat::default() };
            self.command(TextCommand::FormatParagraphs { range: Some(index..index + 1), format })
        };
        document.perform(if backwards { "Outdent" } else { "Indent" }, text.span.map(shifted).collect());
    }

    /// After the last cell comes a new row.
    fn next_cell(
        &self,
        own: (usize, usize),
        backwards: bool,
        workspace: &mut Workspace,
        boards: &mut Boards,
    ) -> Option<Self> {
        let cells = boards.current(workspace)?.scene.stage.cells(&self.staged);
        let mut places = cells.iter().map(|cell| (cell.row, cell.column));
        let next =
            if backwards { Some(places.rfind(|other| *other < own)?) } else { places.find(|other| *other > own) };
        let rows = cells.iter().map(|cell| cell.last_row + 1).max()?;
        if next.is_none() {
            let add = Command::Table(self.slide, self.shape, TableCommand::InsertRow { at: rows });
            workspace.document.perform("Add a row", vec![add]);
        }
        Self::new(&*boards.current(workspace)?, self.shape, next.or(Some((rows, 0))))
    }

    pub fn bar(&self) -> Line {
        self.carets.bar(self.caret)
    }

    pub fn paint(&self, ink: &Ink) {
        let accent = ink.colors.accent;
        self.carets.boxes(self.range()).into_iter().for_each(|corners| ink.fill(corners, accent.gamma_multiply(0.35)));
        for [.., right, left] in self.composed.clone().map(|range| self.carets.boxes(range)).unwrap_or_default() {
            ink.line([left, right], (1.5, accent));
        }
        if self.cell.is_some() {
            ink.frame(&self.frame, (2.0, accent));
        }
        if self.range().is_empty() {
            // The casing shows it on a fill of its own colour.
            let ends = [self.bar().p0, self.bar().p1];
            ink.line(ends, (3.5, egui::Color32::from_white_alpha(200)));
            ink.line(ends, (1.75, accent));
        }
    }
}

fn place(shape: ShapeId, cell: Option<(usize, usize)>) -> TextPlace {
    cell.map_or(TextPlace::Shape(shape), |(row, column)| TextPlace::Cell(shape, row, column))
}
