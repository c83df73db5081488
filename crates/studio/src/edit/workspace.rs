//! What all panels share.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use kinedeck::edit::TextPlace;
use kinedeck::model::{ShapeId, SlideId};

use super::actions::Action;
use super::{Document, EditOptions, Notices, PanelKind, Playhead, Scene};

pub struct Workspace {
    pub context: egui::Context,
    pub options: Arc<EditOptions>,
    pub document: Document,
    pub playhead: Playhead,
    pub notices: Notices,
    /// The panel that was last clicked. Keys such as Delete and the arrows are its own.
    pub focus: PanelKind,
    /// Shapes that the Viewport's pointer passes through. The deck does not hold this.
    pub locked: BTreeSet<(SlideId, ShapeId)>,
    /// Set on each frame in which a panel takes typing with no egui text field. Letters are then no shortcuts.
    pub is_typing: bool,
    /// While text is edited on the slide: where, and the characters that are selected.
    pub text_selection: Option<(TextPlace, Range<usize>)>,
    /// For the status bar, set on each frame: what the pointer and keys would do now.
    pub hint: String,
    /// The shapes that the pointer is on in a list or a node, set on each frame.
    pub pointed: Vec<ShapeId>,
    /// Those of the last frame, which the Viewport outlines.
    pub outlined: Vec<ShapeId>,
    scene: Option<Arc<Scene>>,
    pub(super) requests: Vec<&'static Action>,
}

impl Workspace {
    pub fn new(context: egui::Context, options: Arc<EditOptions>, document: Document) -> Self {
        Self {
            context,
            options,
            document,
            playhead: Playhead::default(),
            notices: Notices::default(),
            focus: PanelKind::Viewport,
            locked: BTreeSet::new(),
            is_typing: false,
            text_selection: None,
            hint: String::new(),
            pointed: Vec::new(),
            outlined: Vec::new(),
            scene: None,
            requests: Vec::new(),
        }
    }

    /// The current slide, with the drag's preview. It is the same `Arc` until the deck or the slide changes.
    pub fn scene(&mut self) -> Option<Arc<Scene>> {
        let (deck, index) = (self.document.deck(), self.document.slide_index()?);
        if !self.scene.as_ref().is_some_and(|scene| Arc::ptr_eq(&scene.deck, deck) && scene.index == index) {
            let fonts = self.document.editor().fonts();
            self.scene = Some(Arc::new(Scene::new(deck.clone(), index, fonts, self.scene.as_deref())));
        }
        self.scene.clone()
    }

    /// Whether a key that is no shortcut is this panel's to act on.
    pub fn has_keys(&self, panel: PanelKind) -> bool {
        let is_covered = self.context.memory(|memory| memory.top_modal_layer().is_some());
        self.focus == panel && !is_covered && !self.context.text_edit_focused()
    }

    /// It runs once all panels are drawn.
    pub fn request(&mut self, action: &'static Action) {
        self.requests.push(action);
    }
}
