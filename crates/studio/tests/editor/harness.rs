//! The whole editor with no window, driven as a user would.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use kinedeck::edit::{Command, Frame, NewShape, SlideCommand, view};
use kinedeck::model::{Deck, ShapeId, SlideId};
use kinedeck::{Fonts, Format, Presentation};
use kinedeck_studio::edit::{Document, EditOptions, PanelKind, Studio, Workspace, actions};

pub struct Author {
    /// Its first frame makes the studio.
    pub harness: Harness<'static, Option<Studio>>,
    pointer: Pos2,
}

impl Author {
    /// With one blank slide.
    pub fn new() -> Self {
        Self::of(Presentation::blank())
    }

    pub fn of(presentation: Presentation) -> Self {
        Self::with(presentation, EditOptions::default())
    }

    pub fn with(presentation: Presentation, options: EditOptions) -> Self {
        let options = Arc::new(options);
        let mut presentation = Some(presentation.with_fonts(Arc::new(Fonts::built_in())));
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(1.0 / 30.0);
        let frame = move |ui: &mut egui::Ui, studio: &mut Option<Studio>| match studio {
            Some(studio) => {
                studio.hear_closing();
                studio.show(ui);
            }
            None => {
                *studio = presentation.take().map(|presentation| Studio::new(ui.ctx(), presentation, options.clone()))
            }
        };
        let harness = builder.build_ui_state(frame, None);
        Self { harness, pointer: Pos2::ZERO }
    }

    pub fn studio(&mut self) -> &mut Studio {
        self.harness.state_mut().as_mut().expect("it has started")
    }

    pub fn workspace(&self) -> &Workspace {
        &self.harness.state().as_ref().expect("it has started").workspace
    }

    pub fn document(&mut self) -> &mut Document {
        &mut self.studio().workspace.document
    }

    pub fn deck(&self) -> Arc<Deck> {
        self.workspace().document.deck().clone()
    }

    pub fn slide(&self) -> SlideId {
        self.workspace().document.slide_id().expect("there is a slide")
    }

    pub fn shape(&self, id: ShapeId) -> view::ShapeView {
        view::shape(&self.deck(), self.slide(), id).expect("the shape is on the slide")
    }

    pub fn chosen(&self) -> Vec<ShapeId> {
        self.workspace().document.selection().shapes.clone()
    }

    /// Another editor, on this deck as it comes back from a file.
    pub fn reopened(&self, format: Format) -> Self {
        let (bytes, _) = self.workspace().document.presentation().to_bytes(format).expect("it saves");
        Self::of(Presentation::from_bytes(bytes, Default::default()).expect("it opens"))
    }

    /// The names of the steps that are done.
    pub fn history(&self) -> Vec<String> {
        let editor = self.workspace().document.editor();
        editor.history().take(editor.position()).map(str::to_owned).collect()
    }

    /// Sets the scene, by command.
    pub fn perform(&mut self, command: Command) -> &mut Self {
        self.document().try_perform(command.label(), vec![command]).expect("the command applies");
        self.wait()
    }

    pub fn add_square(&mut self, name: &str, x: f64, y: f64) -> ShapeId {
        let (id, shape) = (ShapeId(self.document().fresh_id()), NewShape::Figure("rectangle".into()));
        let (frame, name) = (Frame::new(x, y, 100.0, 100.0), Some(name.into()));
        self.perform(Command::Slide(self.slide(), SlideCommand::AddShape { id, shape, frame, name }));
        id
    }

    /// Runs frames until the editor asks for no more, or a few if it plays.
    pub fn wait(&mut self) -> &mut Self {
        self.harness.run_ok();
        if !self.document().is_dragging() && !Arc::ptr_eq(&self.deck(), self.document().committed()) {
            self.document().finish_solving();
            self.harness.run_ok();
        }
        self
    }

    /// For work on other threads.
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        for _ in 0..6000 {
            if is_done(self.wait()) {
                return self;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    pub fn reveal(&mut self, panel: PanelKind) -> &mut Self {
        self.studio().reveal(panel);
        self.wait()
    }

    /// As from its menu.
    pub fn ask(&mut self, name: &str) -> &mut Self {
        let (_, action) = actions::all().find(|(_, action)| action.name == name).expect("an action has that name");
        self.studio().workspace.request(action);
        self.wait()
    }

    pub fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    /// Of the last widget with this label, which is the frontmost.
    pub fn rect_of(&self, label: &str) -> Rect {
        let found = self.harness.query_all_by_label(label).last();
        let found = found.unwrap_or_else(|| panic!("no widget is called {label:?}; there are {:?}", self.labels()));
        // The graph's layer is panned and zoomed.
        let (context, id) = (&self.harness.ctx, found.accesskit_node().locate().0);
        let layer = context.viewport(|viewport| {
            let mut widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            widgets.find(|widget| widget.id.accesskit_id() == id).map(|widget| widget.layer_id)
        });
        layer.and_then(|layer| context.layer_transform_to_global(layer)).unwrap_or_default() * found.rect()
    }

    /// The label and the value of each widget.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.query_all_by(|_| true);
        nodes.flat_map(|node| [node.accesskit_node().label(), node.value()]).flatten().collect()
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.press(self.rect_of(label).center()).release()
    }

    /// They stay down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) -> &mut Self {
        self.send(Event::ModifiersChanged(modifiers))
    }

    pub fn hover(&mut self, at: Pos2) -> &mut Self {
        self.pointer = at;
        self.send(Event::PointerMoved(at))
    }

    pub fn press(&mut self, at: Pos2) -> &mut Self {
        self.hover(at).button(PointerButton::Primary, true)
    }

    /// In a few moves.
    pub fn drag_to(&mut self, to: Pos2) -> &mut Self {
        let from = self.pointer;
        for share in [0.4, 0.8] {
            self.hover(from.lerp(to, share));
        }
        self.hover(to)
    }

    pub fn release(&mut self) -> &mut Self {
        self.button(PointerButton::Primary, false).wait()
    }

    pub fn right_click(&mut self, at: Pos2) -> &mut Self {
        self.hover(at).button(PointerButton::Secondary, true).button(PointerButton::Secondary, false).wait()
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) -> &mut Self {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton { pos: self.pointer, button, pressed, modifiers })
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.wait()
    }

    pub fn shortcut(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait()
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into())).wait()
    }

    /// One frame, with this event.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.harness.step();
        self
    }
}
