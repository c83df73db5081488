//! Cut, copy, paste, duplicate and delete, of shapes or of the text that is being edited.

use kinedeck::edit::{Command, Frame, NewShape, RigCommand, ShapeCommand, SlideCommand, TextCommand, TextPlace, view};
use kinedeck::model::ShapeId;
use kinedeck_picture::kurbo::{Rect, Vec2};

use super::board::{Board, extent, ids};
use super::typing::LINE_BREAK;
use super::{Viewport, transform, words};
use crate::edit::{Document, Verb, Workspace};

/// Points. A copy that would hide its original lies this far from it.
pub const ASIDE: Vec2 = Vec2::new(16.0, 16.0);

/// The shapes themselves are on the editor's clipboard.
pub struct Copied {
    /// What was put on the system's clipboard. While that still holds it, a paste means the shapes.
    text: String,
    count: usize,
    /// Around the backmost of them.
    first: Rect,
}

impl Viewport {
    pub(super) fn obey_on_text(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        let Some(typing) = &mut self.typing else { return false };
        let (document, range) = (&mut workspace.document, typing.range());
        if matches!(verb, Verb::Cut | Verb::Copy) && !range.is_empty() {
            workspace.context.copy_text(typing.selected_text());
        }
        match verb {
            Verb::Cut | Verb::Delete => typing.replace(document, "Delete text", range, ""),
            Verb::Paste(text) => typing.replace(document, "Paste text", range, text),
            Verb::SelectAll => typing.select_all(),
            Verb::Copy => {}
            Verb::Duplicate => return false,
        }
        true
    }

    pub(super) fn obey_on_shapes(&mut self, verb: &Verb, board: &Board, workspace: &mut Workspace) {
        let document = &mut workspace.document;
        let selected = document.selection().shapes.clone();
        let items = board.roots(&selected);
        // Hidden shapes are not on the board, but the Outliner can select them.
        let hidden =
            selected.iter().filter(|id| board.item(**id).is_none() && !workspace.locked.contains(&(board.slide, **id)));
        let shapes = [hidden.copied().collect(), ids(&items)].concat();
        match verb {
            Verb::SelectAll => document.select_shapes(board.outermost().map(|item| item.id).collect()),
            Verb::Paste(text) => self.paste(text, board, document),
            Verb::Delete if let Some(link) = self.link.take() => {
                document.perform("Delete a link", vec![board.on_slide(SlideCommand::Rig(RigCommand::Remove(link)))]);
            }
            _ if shapes.is_empty() => {}
            Verb::Delete => _ = document.perform("Delete", deletions(board, &shapes)),
            Verb::Duplicate if items.is_empty() => {}
            Verb::Duplicate => {
                let id = ShapeId(document.fresh_id());
                if document.perform("Duplicate", transform::copies(board, &items, id, ASIDE)) {
                    select_added(document, id, items.len());
                }
            }
            Verb::Cut | Verb::Copy => {
                let mut commands = vec![board.on_slide(SlideCommand::Copy(shapes.clone()))];
                commands.extend(if *verb == Verb::Cut { deletions(board, &shapes) } else { Vec::new() });
                let text = shapes.iter().map(|shape| words_of(board, *shape)).collect::<Vec<_>>().join("\n");
                if document.perform("Cut", commands) {
                    workspace.context.copy_text(text.clone());
                    let first = extent(&items[..items.len().min(1)]).unwrap_or_default();
                    self.copied = Some(Copied { text, count: shapes.len(), first });
                }
            }
        }
    }

    /// Text from elsewhere becomes a text box.
    fn paste(&mut self, text: &str, board: &Board, document: &mut Document) {
        let (id, text) = (ShapeId(document.fresh_id()), words::typeable(text));
        let (commands, count) = match self.copied.as_ref().filter(|copied| copied.text == text) {
            Some(Copied { count, first, .. }) => {
                let is_taken = |area: Rect| {
                    board.items.iter().any(|item| {
                        item.extent().center().distance(area.center()) < 1.0
                            && (item.extent().width() - area.width()).abs() < 1.0
                            && item.prompt.is_none()
                    })
                };
                let shift = (0..).map(|step| ASIDE * f64::from(step)).find(|shift| !is_taken(*first + *shift));
                (vec![board.on_slide(SlideCommand::Paste { id, shift: shift.unwrap_or_default().into() })], *count)
            }
            None => {
                let add = SlideCommand::AddShape { id, shape: NewShape::TextBox, frame: Frame::default(), name: None };
                let fill = TextCommand::Set(text.trim_end().into());
                (vec![board.on_slide(add), Command::Text(board.slide, TextPlace::Shape(id), fill)], 1)
            }
        };
        if document.perform("Paste", commands) {
            select_added(document, id, count);
        }
    }
}

fn deletions(board: &Board, shapes: &[ShapeId]) -> Vec<Command> {
    shapes.iter().map(|shape| board.on_shape(*shape, ShapeCommand::Delete)).collect()
}

/// What other programs get: its text, or else its name. Never empty, or the window would report no paste.
fn words_of(board: &Board, shape: ShapeId) -> String {
    let (deck, slide) = (&board.scene.deck, board.slide);
    let text = view::text(deck, slide, TextPlace::Shape(shape)).map(|text| text.replace(LINE_BREAK, "\n"));
    let name = view::find_shape(deck, slide, shape).map(|shape| shape.name.clone());
    let mut choices = [text, name].into_iter().flatten().map(|words| words::typeable(&words));
    choices.find(|words| !words.trim().is_empty()).unwrap_or_else(|| "Shape".into())
}

/// `first`, and the shapes in front of it that make up `count`.
pub fn select_added(document: &mut Document, first: ShapeId, count: usize) {
    let all = document.slide().into_iter().flat_map(|slide| &slide.page.shapes).map(|shape| shape.id);
    let others = all.skip_while(|id| *id != first).take(count).skip(1);
    document.select_shapes([first].into_iter().chain(others).collect());
}
