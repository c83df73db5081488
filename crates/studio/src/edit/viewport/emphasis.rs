//! Bold, italic and underline, for the text that is being edited or for all that of the selected shapes.

use kinedeck::edit::{Command, TextCommand, TextFormat, TextPlace, view};

use super::Viewport;
use super::board::Item;
use crate::edit::Workspace;

#[derive(Clone, Copy, Debug)]
pub enum Emphasis {
    Bold,
    Italic,
    Underline,
}

impl Emphasis {
    fn of(self, format: &mut TextFormat) -> &mut Option<bool> {
        match self {
            Self::Bold => &mut format.bold,
            Self::Italic => &mut format.italic,
            Self::Underline => &mut format.underline,
        }
    }
}

impl Viewport {
    fn emphasised_places(&mut self, workspace: &mut Workspace) -> Vec<TextPlace> {
        let Some(board) = self.boards.current(workspace) else { return Vec::new() };
        let chosen = &workspace.document.selection().shapes;
        let is_chosen = |item: &&Item| item.is_text() && board.lineage(item.id).iter().any(|id| chosen.contains(id));
        let places = |item: &Item| {
            let cells = board.scene.stage.cells(&item.staged).into_iter();
            let cells: Vec<_> = cells.map(|cell| TextPlace::Cell(item.id, cell.row, cell.column)).collect();
            if item.is_table() { cells } else { vec![TextPlace::Shape(item.id)] }
        };
        match &self.typing {
            Some(typing) => vec![typing.place()],
            None => board.items.iter().filter(is_chosen).flat_map(places).collect(),
        }
    }

    /// Whether all of the text has it. A caret has that of the letter before it.
    pub(super) fn has_emphasis(&mut self, emphasis: Emphasis, workspace: &mut Workspace) -> bool {
        let (places, document) = (self.emphasised_places(workspace), &workspace.document);
        let range = self.typing.as_ref().map(|typing| typing.formatted_range());
        let range = range.map(|range| range.start.min(range.end.saturating_sub(1))..range.end);
        let formats = |place| view::text_formats(document.deck(), document.slide_id()?, place, range.clone()).ok();
        let mut runs = places.into_iter().filter_map(formats).flat_map(|text| text.runs);
        let pending = self.typing.as_mut().and_then(|typing| *emphasis.of(&mut typing.pending));
        pending.unwrap_or_else(|| runs.all(|mut run| *emphasis.of(&mut run) == Some(true)))
    }

    pub(super) fn toggle_emphasis(&mut self, emphasis: Emphasis, workspace: &mut Workspace) {
        let Some(slide) = workspace.document.slide_id().filter(|_| !workspace.context.text_edit_focused()) else {
            return;
        };
        let (wanted, mut format) = (Some(!self.has_emphasis(emphasis, workspace)), TextFormat::default());
        if let Some(typing) = self.typing.as_mut().filter(|typing| typing.formatted_range().is_empty()) {
            *emphasis.of(&mut typing.pending) = wanted;
            return;
        }
        *emphasis.of(&mut format) = wanted;
        let command =
            TextCommand::Format { range: self.typing.as_ref().map(|typing| typing.formatted_range()), format };
        let commands =
            self.emphasised_places(workspace).into_iter().map(|place| Command::Text(slide, place, command.clone()));
        workspace.document.perform(&format!("{emphasis:?}"), commands.collect());
    }
}
