//! One frame of the editor.

use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Key, Modifiers, Ui, ViewportCommand};
use kinedeck::model::SlideId;
use kinedeck::{Presentation, Ticks};

use super::dock::Dock;
use super::export::Export;
use super::files::Files;
use super::lettering::Lettering;
use super::palette::Palette;
use super::settings::Settings;
use super::theme::{self, Colors};
use super::{Document, EditOptions, PanelKind, Panels, Task, Tone, Verb, Workspace, actions};

/// Seconds. After a longer stall, playback goes on from where it was.
const LONGEST_STEP: f32 = 0.25;
/// Seconds, between looks at a simulation that a step waits for.
const SOLVING_POLL: f32 = 0.05;

pub struct Studio {
    pub workspace: Workspace,
    pub panels: Panels,
    pub(super) dock: Dock,
    pub(super) palette: Option<Palette>,
    pub(super) files: Files,
    pub(super) settings: Settings,
    pub(super) export: Export,
    pub(super) show: Option<Task<()>>,
    lettering: Lettering,
    title: String,
    /// The slide that the playhead is on.
    played_slide: Option<SlideId>,
}

impl Studio {
    /// Call it before the context's first frame. `talk` is the deck that `options` names.
    pub fn new(context: &Context, talk: Presentation, options: Arc<EditOptions>) -> Self {
        let settings = Settings::read(options.home.as_deref());
        theme::install(context);
        context.set_theme(settings.theme());
        let mut studio = Self {
            workspace: Workspace::new(context.clone(), options, Document::new(talk)),
            panels: Panels::default(),
            dock: Dock::new(&settings.arrangement),
            palette: None,
            files: Files::default(),
            settings,
            export: Export::default(),
            show: None,
            lettering: Lettering::default(),
            title: String::new(),
            played_slide: None,
        };
        studio.begin_files();
        studio
    }

    pub(super) fn replace_deck(&mut self, talk: Presentation) {
        let Workspace { context, options, .. } = &self.workspace;
        context.request_repaint();
        self.workspace = Workspace::new(context.clone(), options.clone(), Document::new(talk));
        self.panels = Panels::default();
    }

    /// Brings a panel's tab to the front.
    pub fn reveal(&mut self, kind: PanelKind) {
        self.dock.reveal(kind);
        self.workspace.focus = kind;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.hear_keys();
        if !self.leave_field() {
            self.settle();
        }
        self.play();

        self.show_menu_bar(ui);
        self.show_status_bar(ui);
        let hint = std::mem::take(&mut self.workspace.hint);
        self.workspace.outlined = std::mem::take(&mut self.workspace.pointed);
        CentralPanel::no_frame().frame(Frame::new().fill(Colors::of(ui).line)).show(ui, |ui| {
            self.dock.show(ui, &mut self.panels, &mut self.workspace);
        });
        for kind in PanelKind::ALL {
            self.panels.get(kind).show_windows(&mut self.workspace);
        }
        self.palette.take_if(|palette| !palette.show(&mut self.workspace));

        if !ui.input(|input| input.pointer.any_down()) {
            self.workspace.document.finish_drag();
        }
        if self.workspace.document.tend_solving() {
            ui.ctx().request_repaint_after_secs(SOLVING_POLL);
        }
        // What was drawn earlier in this frame may be out of date by now.
        if self.settle() || hint != self.workspace.hint || self.workspace.outlined != self.workspace.pointed {
            ui.ctx().request_repaint();
        }
        self.export.show(&mut self.workspace);
        self.tend_show();
        self.tend_files();
        self.workspace.notices.show(ui.ctx());
        self.lettering.complete(ui.ctx(), &self.workspace.document.editor().fonts());

        let title = format!("{}{} - kinedeck", if self.is_modified() { "*" } else { "" }, self.files.name());
        if std::mem::replace(&mut self.title, title) != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }

    fn hear_keys(&mut self) {
        let context = self.workspace.context.clone();
        let is_typing = std::mem::take(&mut self.workspace.is_typing) || context.text_edit_focused();
        if self.workspace.document.is_dragging() {
            // The panel whose gesture it was hears the key too.
            if context.input(|input| input.key_pressed(Key::Escape)) {
                self.workspace.document.cancel_drag();
                context.stop_dragging();
            }
            return;
        }
        if self.files.is_asking() || context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        actions::take_pressed(&context, is_typing).into_iter().for_each(|action| self.workspace.request(action));
        // Typing on the slide is in the deck's history, unlike that in a text field.
        if is_typing && !context.text_edit_focused() {
            let pressed = |modifiers| context.input_mut(|input| input.consume_key(modifiers, Key::Z));
            let keys = [(Modifiers::COMMAND | Modifiers::SHIFT, &actions::REDO), (Modifiers::COMMAND, &actions::UNDO)];
            keys.into_iter().filter(|(keys, _)| pressed(*keys)).for_each(|(_, action)| self.workspace.request(action));
        }
        let verb = |event: &egui::Event| match event {
            egui::Event::Cut => Some(Verb::Cut),
            egui::Event::Copy => Some(Verb::Copy),
            egui::Event::Paste(text) => Some(Verb::Paste(text.clone())),
            _ => None,
        };
        if !context.text_edit_focused() {
            let verbs: Vec<_> = context.input(|input| input.events.iter().filter_map(verb).collect());
            verbs.iter().for_each(|verb| self.obey(verb));
        }
    }

    /// A field hands over what was typed in it when it is left. So a shortcut that saves, presents or quits leaves it,
    /// and waits until the panels are drawn. Returns whether one does.
    fn leave_field(&self) -> bool {
        let Workspace { context, focus, requests, .. } = &self.workspace;
        let is_in_field = context.text_edit_focused() && !matches!(focus, PanelKind::Notes | PanelKind::Console);
        let leaves = is_in_field && requests.iter().any(|action| action.leaves_field);
        if leaves {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        leaves
    }

    /// Runs the requested actions, and hands the events to the panels. Returns whether there were any.
    fn settle(&mut self) -> bool {
        let requests = std::mem::take(&mut self.workspace.requests);
        for action in &requests {
            self.workspace.document.finish_solving();
            if (action.is_enabled)(&self.workspace) {
                (action.run)(self);
            }
        }
        let events = self.workspace.document.take_events();
        for event in &events {
            PanelKind::ALL.into_iter().for_each(|kind| self.panels.get(kind).refresh(event, &self.workspace));
        }
        if let Some(refusal) = self.workspace.document.take_refusal() {
            self.workspace.notices.tell(Tone::Warning, format!("That cannot be done. {refusal}"));
        }
        let slide = self.workspace.document.slide_id();
        let has_turned = std::mem::replace(&mut self.played_slide, slide) != slide;
        if has_turned {
            self.workspace.playhead.seek(None);
        }
        has_turned || !requests.is_empty() || !events.is_empty()
    }

    fn play(&mut self) {
        let workspace = &mut self.workspace;
        if workspace.playhead.is_playing
            && let Some(scene) = workspace.scene()
        {
            let elapsed = workspace.context.input(|input| input.stable_dt).min(LONGEST_STEP);
            workspace.playhead.advance(Ticks::from_seconds(elapsed.into()), scene.span());
            workspace.context.request_repaint();
        }
    }
}
