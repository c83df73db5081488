//! Adding pictures, from the file dialog or by dropping them on the window.

use std::path::Path;

use kinedeck::edit::{Frame, NewShape, PictureData, ShapeCommand, SlideCommand, view};
use kinedeck::model::{Placeholder, ShapeId};
use kinedeck_picture::kurbo::{Point, Rect, Size, Vec2};

use super::Viewport;
use super::board::{Board, Item};
use super::clipboard::ASIDE;
use super::tool::Tool;
use crate::edit::chooser::{Choice, Chooser, PICTURE_ENDINGS};
use crate::edit::files::{file_name, has_extension, is_deck};
use crate::edit::{Document, Tone, Workspace};

/// Of the slide's sides, which a new picture takes at most.
const LARGEST: f64 = 0.8;

impl Viewport {
    pub(super) fn ask_for_picture(&mut self) {
        self.chooser = Some(Chooser::picture("Add a picture"));
    }

    /// The one that was chosen, and those that were dropped. Decks that are dropped are opened instead.
    pub(super) fn take_pictures(&mut self, workspace: &mut Workspace) {
        let (context, view) = (workspace.context.clone(), self.camera.view());
        let pointer = context.pointer_hover_pos().filter(|pointer| view.panel.contains(*pointer));
        let dropped =
            context.input(|input| input.raw.dropped_files.clone()).into_iter().map(|file| file.path().to_owned());
        let mut files: Vec<_> =
            dropped.filter(|path| !is_deck(path)).map(|path| (path, pointer.map(|at| view.on_slide(at)))).collect();
        match self.chooser.as_mut().map(|chooser| chooser.show(&context)) {
            None | Some(Choice::Pending) => {}
            Some(Choice::Cancelled) => self.chooser = None,
            Some(Choice::Picked(path)) => {
                self.chooser = None;
                files.push((path, None));
            }
        }
        for (index, (path, center)) in files.into_iter().enumerate() {
            self.choose(Tool::Select, workspace);
            let Some(board) = self.boards.current(workspace) else { return };
            if let Err(cause) = add(&board, &mut workspace.document, &path, center, ASIDE * index as f64) {
                let name = file_name(&path);
                workspace.notices.tell(Tone::Warning, format!("{name} cannot be added: {cause}"));
            }
        }
    }
}

pub fn is_picture(path: &Path) -> bool {
    has_extension(path, PICTURE_ENDINGS)
}

/// Around `center`, or into an empty placeholder for content that is there.
fn add(board: &Board, document: &mut Document, path: &Path, center: Option<Point>, shift: Vec2) -> Result<(), String> {
    if !is_picture(path) {
        return Err(format!("a picture's name ends in one of {}", PICTURE_ENDINGS.join(", ")));
    }
    let picture = PictureData(std::fs::read(path).map_err(|cause| cause.to_string())?.into());
    let is_vacant = |item: &&Item| {
        let is_meant = center.map_or(document.selection().shapes == [item.id], |center| item.extent().contains(center));
        is_meant && item.prompt.is_some() && item.staged.shape.placeholder == Some(Placeholder::Object)
    };
    let (id, command) = match board.outermost().rfind(is_vacant) {
        Some(vacant) => (vacant.id, board.on_shape(vacant.id, ShapeCommand::ReplacePicture(picture))),
        None => {
            let natural =
                Size::from(view::natural_size(&board.scene.deck, &picture).map_err(|refusal| refusal.message)?);
            let (slide, id) = (board.area(), ShapeId(document.fresh_id()));
            let size =
                natural * (LARGEST * (slide.width() / natural.width).min(slide.height() / natural.height)).min(1.0);
            let Rect { x0, y0, .. } = Rect::from_center_size(center.unwrap_or(slide.center()), size);
            let (x, y) = (x0.min(slide.x1 - size.width).max(0.0), y0.min(slide.y1 - size.height).max(0.0));
            let (shape, frame) =
                (NewShape::Picture(picture), Frame::new(x + shift.x, y + shift.y, size.width, size.height));
            (id, board.on_slide(SlideCommand::AddShape { id, shape, frame, name: None }))
        }
    };
    document.try_perform("Add a picture", vec![command]).map_err(|refusal| refusal.message)?;
    document.select_shapes(vec![id]);
    Ok(())
}
