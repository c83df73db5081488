//! The values of the selected shapes and effects, or of the slide.

mod color;
mod effects;
mod form;
mod instruments;
mod links;
mod physics;
mod pictures;
mod shape;
mod slide;
mod spectrum;
mod subject;
mod table;
mod text;

use std::sync::Arc;

use egui::{Context, Id, Margin, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icons;
use kinedeck::edit::view::{self, TextView};
use kinedeck::edit::{Event, Selection, ShapeCommand, SlideCommand, TextPlace};
use kinedeck::model::Content;

use self::form::{Form, scope};
use self::instruments::KeyTools;
use self::pictures::Pictures;
use self::subject::Subject;
use self::table::Cells;
use super::fields::{self, Shown};
use super::outliner::names;
use super::theme::Colors;
use super::{Panel, Verb, Workspace, timeline, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Shape,
    Text,
    Motion,
    Physics,
}

/// The open tab is a matter of the window's layout, and outlives the deck.
impl Tab {
    const ALL: [(Self, &str, &str); 4] = [
        (Self::Shape, "Shape", "Shape properties"),
        (Self::Text, "Text", "Text properties"),
        (Self::Motion, "Motion", "Motion properties"),
        (Self::Physics, "Physics", "Physics properties"),
    ];

    fn load(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    fn store(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

#[derive(Default)]
pub struct Properties {
    /// What is shown. It follows the document's, but not before a field has handed over what was typed in it.
    selection: Selection,
    subject: Option<Arc<Subject>>,
    texts: Option<(text::Target, Vec<(TextPlace, TextView)>)>,
    /// The text that is being edited on the slide.
    typed: Option<TextPlace>,
    /// Of the selected table; `None` is all.
    cells: Option<Cells>,
    /// `None` until the user says, which is yes for pictures.
    keeps_proportions: Option<bool>,
    key_tools: KeyTools,
    pictures: Pictures,
    was_typing: bool,
}

impl Panel for Properties {
    fn refresh(&mut self, _event: &Event, _workspace: &Workspace) {
        self.subject = None;
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        let effects = workspace.document.selection().effects.clone();
        let is_meant = *verb == Verb::Delete && !effects.is_empty() && Tab::load(&workspace.context) == Tab::Motion;
        if is_meant {
            timeline::remove_effects(workspace, &effects);
        }
        is_meant
    }

    fn show_windows(&mut self, workspace: &mut Workspace) {
        self.pictures.show(workspace);
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut tab = Tab::load(ui.ctx());
        self.follow_selection(ui, workspace, &mut tab);
        let Some(subject) = self.subject(workspace) else {
            return widgets::empty_state(ui, icons::SLIDERS_HORIZONTAL, "The deck has no slides.");
        };
        let (panel, mut pictures) = (ui.max_rect(), std::mem::take(&mut self.pictures));
        let mut form =
            Form { workspace, slide: subject.slide.clone(), pictures: &mut pictures, was_typing: self.was_typing };
        let has_shapes = !(subject.shapes.is_empty() && subject.selection.effects.is_empty());
        // Each selection has fields of its own, so that nothing typed or dragged for one reaches another.
        let owner = Id::new((subject.slide.id, &subject.selection.shapes));
        // Another tab opens in the next frame, once a field of this one has handed over what was typed in it.
        let mut chosen = None;
        egui::Frame::new().inner_margin(Margin { left: 10, right: 10, top: 8, bottom: 0 }).show(ui, |ui| {
            scope(ui, owner, |ui| header(ui, &mut form, &subject));
            if has_shapes {
                chosen = fields::one_of(ui, &Tab::ALL, Shown::one(tab));
            }
        });
        let area = ScrollArea::vertical().id_salt((has_shapes, tab as u8)).auto_shrink(false);
        area.content_margin(Margin { left: 10, right: 10, top: 0, bottom: 12 }).show(ui, |ui| {
            scope(ui, owner, |ui| match has_shapes {
                true => self.show_tab(ui, &mut form, &subject, tab),
                false => show_slide(ui, &mut form, &subject),
            });
        });
        chosen.unwrap_or(tab).store(ui.ctx());
        let focused = ui.memory(|memory| memory.focused()).and_then(|field| ui.ctx().read_response(field));
        let is_own = |field: egui::Response| panel.intersects(field.rect) || field.layer_id != ui.layer_id();
        (self.was_typing, self.pictures) = (ui.ctx().text_edit_focused() && focused.is_some_and(is_own), pictures);
        if ui.rect_contains_pointer(panel) {
            workspace.hint =
                "Drag a number to change it, with Shift for small steps. Click it to type a value or a sum.".into();
        }
    }
}

impl Properties {
    fn follow_selection(&mut self, ui: &Ui, workspace: &Workspace, tab: &mut Tab) {
        let (selection, typed) =
            (workspace.document.selection(), workspace.text_selection.as_ref().map(|typed| typed.0));
        match (std::mem::replace(&mut self.typed, typed), typed) {
            (before, Some(TextPlace::Cell(_, row, column))) if before != typed => {
                self.cells = Some(Cells([(row, column); 2]))
            }
            (None, Some(_)) => *tab = Tab::Text,
            _ => {}
        }
        if self.selection == *selection {
            return;
        }
        if self.was_typing {
            ui.memory_mut(|memory| memory.stop_text_input());
            return ui.ctx().request_repaint();
        }
        if !selection.effects.is_empty() && selection.effects != self.selection.effects {
            *tab = Tab::Motion;
        }
        if selection.shapes != self.selection.shapes && typed.is_none() {
            (self.cells, self.keeps_proportions) = (None, None);
        }
        (self.selection, self.subject) = (selection.clone(), None);
    }

    /// A drag's preview sends no event, so the deck itself is compared too.
    fn subject(&mut self, workspace: &Workspace) -> Option<Arc<Subject>> {
        let deck = workspace.document.deck();
        if !self.subject.as_ref().is_some_and(|subject| Arc::ptr_eq(&subject.deck, deck)) {
            (self.subject, self.texts) = (Subject::read(deck, &self.selection).map(Arc::new), None);
        }
        self.subject.clone()
    }

    fn show_tab(&mut self, ui: &mut Ui, form: &mut Form, subject: &Subject, tab: Tab) {
        match tab {
            Tab::Motion => effects::show(ui, form, subject, &mut self.key_tools),
            _ if subject.shapes.is_empty() => widgets::empty_state(ui, icons::SHAPES, "The effect moves no shape."),
            Tab::Shape => {
                form::section(ui, "Geometry", |ui| shape::geometry(ui, form, subject, &mut self.keeps_proportions));
                if let [(shape, _)] = &subject.shapes[..]
                    && let Content::Table(table) = &shape.content
                {
                    table::show(ui, form, subject, shape.id, table, self.cells.get_or_insert(Cells::ALL));
                }
                shape::style(ui, form, subject);
                shape::meaning(ui, form, subject);
            }
            Tab::Text => {
                let target = match form.workspace.text_selection.clone() {
                    Some((place, range)) => text::Target { places: vec![place], range: Some(range) },
                    None => self.text_target(subject),
                };
                self.texts.take_if(|(old, _)| *old != target);
                let (target, texts) = self.texts.get_or_insert_with(|| (target.clone(), text::read(subject, &target)));
                match texts.is_empty() {
                    true => widgets::empty_state(ui, icons::TEXT_T, "Nothing selected holds text."),
                    false => text::show(ui, form, subject, target.range.as_ref(), texts),
                }
            }
            Tab::Physics => {
                physics::of_shapes(ui, form, subject);
                links::links(ui, form, subject);
                links::joints(ui, form, subject);
            }
        }
    }

    /// Shapes with no text count only while none has any.
    fn text_target(&self, subject: &Subject) -> text::Target {
        let (mut places, mut blank) = (Vec::new(), Vec::new());
        for shape in &subject.leaves {
            match &shape.content {
                Content::Table(table) => places.extend(self.cells.unwrap_or(Cells::ALL).places(shape.id, table)),
                _ if shape.text.iter().any(|paragraph| !paragraph.runs.is_empty()) => {
                    places.push(TextPlace::Shape(shape.id))
                }
                Content::Plain => blank.push(TextPlace::Shape(shape.id)),
                _ => {}
            }
        }
        text::Target { places: if places.is_empty() { blank } else { places }, range: None }
    }
}

fn header(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    ui.horizontal(|ui| {
        let icon = |ui: &mut Ui, icon: &str| ui.label(RichText::new(icon).size(18.0).color(Colors::of(ui).accent));
        match &subject.shapes[..] {
            [] => {
                icon(ui, icons::PRESENTATION);
                let number = view::slide_index(&subject.deck, subject.slide.id).unwrap_or_default() + 1;
                let name = Shown::one(subject.slide.page.name.clone());
                if let Some(name) = fields::text(ui, "Slide name", &format!("Slide {number}"), 1, name) {
                    form.set_slide("Slide name", SlideCommand::Rename(name));
                }
            }
            [(shape, _)] => {
                let (glyph, kind) = names::icon_and_kind(shape);
                icon(ui, glyph).on_hover_text(kind);
                if let Some(name) =
                    fields::text(ui, "Shape name", &names::label(shape), 1, Shown::one(shape.name.clone()))
                {
                    form.set_shapes("Shape name", [(shape.id, ShapeCommand::Rename(name))]);
                }
            }
            several => {
                icon(ui, icons::SHAPES);
                ui.label(format!("{} shapes", several.len()));
            }
        }
    });
}

fn show_slide(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let Ok(view) = view::slide(&subject.deck, subject.slide.id) else { return };
    slide::show(ui, form, subject, &view);
    physics::of_slide(ui, form, subject);
    links::links(ui, form, subject);
    links::joints(ui, form, subject);
}
