//! What every section of the panel is built from.

use std::sync::Arc;

use egui::emath::Numeric;
use egui::{Align2, FontId, RichText, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, ShapeCommand, SlideCommand};
use kinedeck::model::{ShapeId, Slide};

use super::pictures::Pictures;
use crate::edit::Workspace;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::theme::{Colors, strong_font};

/// One frame of the panel.
pub struct Form<'a> {
    pub workspace: &'a mut Workspace,
    pub slide: Arc<Slide>,
    pub pictures: &'a mut Pictures,
    /// A field had the keyboard in the last frame.
    pub was_typing: bool,
}

impl Form<'_> {
    pub fn change(&mut self, name: &str, commands: impl IntoIterator<Item = Command>) {
        let (Workspace { context, document, .. }, commands) = (&mut *self.workspace, commands.into_iter().collect());
        let is_held = context.input(|input| input.pointer.any_down()) || document.is_dragging();
        match (context.text_edit_focused(), self.was_typing) {
            // What was typed is handed over, perhaps by a press somewhere else.
            (false, true) => _ = document.perform(name, commands),
            _ if is_held => document.drag(name, commands),
            // The arrow keys, in a number.
            (true, _) => _ = document.nudge(name, commands),
            _ => _ = document.perform(name, commands),
        }
    }

    /// As [`Self::change`], for the field with this name.
    pub fn set(&mut self, field: &str, commands: impl IntoIterator<Item = Command>) {
        self.change(&format!("Change “{field}”"), commands);
    }

    pub fn set_shapes(&mut self, field: &str, shapes: impl IntoIterator<Item = (ShapeId, ShapeCommand)>) {
        let slide = self.slide.id;
        self.set(field, shapes.into_iter().map(|(shape, command)| Command::Shape(slide, shape, command)));
    }

    pub fn set_slide(&mut self, field: &str, command: SlideCommand) {
        self.set(field, [Command::Slide(self.slide.id, command)]);
    }

    pub fn fresh_id(&mut self) -> u64 {
        self.workspace.document.fresh_id()
    }
}

/// A heading that folds its content away.
pub fn section(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    let (colors, memory) = (Colors::of(ui), egui::Id::new(("folded section", title)));
    let rule = ui.cursor().top() + 4.0;
    ui.painter().hline(ui.clip_rect().x_range(), rule, Stroke::new(1.0, colors.line));
    ui.add_space(8.0);
    let (rect, header) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::CLICK);
    header.widget_info(|| WidgetInfo::labeled(WidgetType::CollapsingHeader, true, format!("{title} section")));
    let is_folded = ui.data(|data| data.get_temp(memory)).unwrap_or(false);
    // From the next frame on, once a field has handed over what was typed in it.
    if header.clicked() {
        ui.data_mut(|data| data.insert_temp(memory, !is_folded));
    }
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, title, strong_font(12.0), colors.text);
    if is_folded || header.hovered() {
        let caret = if is_folded { icons::CARET_RIGHT } else { icons::CARET_DOWN };
        ui.painter().text(
            rect.right_center(),
            Align2::RIGHT_CENTER,
            caret,
            FontId::proportional(11.0),
            colors.weak_text,
        );
    }
    if !is_folded {
        scope(ui, title, content);
    }
}

/// Keeps the ids of fields with the same names apart, whatever comes and goes before them.
pub fn scope<T>(ui: &mut Ui, salt: impl egui::AsIdSalt, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.scope_builder(egui::UiBuilder::new().id(ui.id().with(salt)), content).inner
}

/// With a tooltip.
pub fn explained<T>(ui: &mut Ui, help: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = ui.scope(content);
    shown.response.on_hover_text(help);
    shown.inner
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).weak());
    ui.add_space(2.0);
}

/// The same value of several things. A control changes its one field in each, and leaves the others as they are.
pub struct Several<T> {
    pub values: Vec<T>,
    /// The name of the field that the user has changed.
    pub changed: Option<&'static str>,
}

impl<T> Several<T> {
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        Self { values: values.into_iter().collect(), changed: None }
    }

    pub fn field<V: Clone + PartialEq>(
        &mut self,
        name: &'static str,
        lens: impl Fn(&mut T) -> &mut V,
        control: impl FnOnce(Shown<V>) -> Option<V>,
    ) {
        if let Some(new) = control(Shown::of(self.values.iter_mut().map(|value| lens(value).clone()))) {
            self.values.iter_mut().for_each(|value| lens(value).clone_from(&new));
            self.changed = Some(name);
        }
    }

    pub fn bare_number<N: Numeric>(&mut self, ui: &mut Ui, number: Number, lens: impl Fn(&mut T) -> &mut N) {
        self.field(number.name, lens, |shown| {
            number.show(ui, Shown { first: shown.first.map(N::to_f64), is_mixed: shown.is_mixed }).map(N::from_f64)
        });
    }

    pub fn number<N: Numeric>(&mut self, ui: &mut Ui, number: Number, lens: impl Fn(&mut T) -> &mut N) {
        fields::row(ui, number.name, |ui| self.bare_number(ui, number, lens));
    }

    pub fn pair(&mut self, ui: &mut Ui, name: &str, both: [Number; 2], lens: impl Fn(&mut T) -> &mut (f64, f64)) {
        fields::row(ui, name, |ui| {
            fields::cells(ui, 2, |ui, index| match index {
                0 => self.bare_number(ui, both[0].marked("X"), |value| &mut lens(value).0),
                _ => self.bare_number(ui, both[1].marked("Y"), |value| &mut lens(value).1),
            });
        });
    }

    pub fn switch(&mut self, ui: &mut Ui, name: &'static str, lens: impl Fn(&mut T) -> &mut bool) {
        self.field(name, lens, |shown| fields::switch(ui, name, shown));
    }

    pub fn choice<V: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        items: &[(V, &str)],
        lens: impl Fn(&mut T) -> &mut V,
    ) {
        self.field(name, lens, |shown| fields::row(ui, name, |ui| fields::choice(ui, name, items, shown)));
    }

    /// A switch for something that may be absent, and its fields while all have it. It starts as `usual`.
    pub fn optional<V: Clone>(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        usual: V,
        lens: impl Fn(&mut T) -> &mut Option<V>,
        content: impl FnOnce(&mut Ui, &mut Several<V>),
    ) {
        let has = Shown::of(self.values.iter_mut().map(|value| lens(value).is_some()));
        if let Some(is_on) = fields::switch(ui, name, has) {
            for own in self.values.iter_mut().map(&lens) {
                *own = own.take().or(Some(usual.clone())).filter(|_| is_on);
            }
            self.changed = Some(name);
        }
        self.part(|value| lens(value).as_mut(), |part| content(ui, part));
    }

    /// Shows nothing unless all have the part.
    pub fn part<V: Clone>(&mut self, lens: impl Fn(&mut T) -> Option<&mut V>, content: impl FnOnce(&mut Several<V>)) {
        let parts: Option<Vec<_>> = self.values.iter_mut().map(|value| lens(value).cloned()).collect();
        let Some(mut parts) = parts.filter(|parts| !parts.is_empty()).map(Several::new) else { return };
        content(&mut parts);
        if parts.changed.is_some() {
            self.changed = parts.changed;
            self.values.iter_mut().filter_map(&lens).zip(parts.values).for_each(|(old, new)| *old = new);
        }
    }
}

/// The same for a command's format, in which `None` leaves a property as it is. `edit` names only what was changed.
pub struct Sparse<T> {
    values: Vec<T>,
    pub edit: Option<(&'static str, T)>,
}

impl<T: Default> Sparse<T> {
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        Self { values: values.into_iter().collect(), edit: None }
    }

    pub fn shown<V: Clone + PartialEq>(&mut self, lens: impl Fn(&mut T) -> &mut Option<V>) -> Shown<V> {
        Shown::of_known(self.values.iter_mut().map(|value| lens(value).clone()))
    }

    pub fn field<V: Clone + PartialEq>(
        &mut self,
        name: &'static str,
        lens: impl Fn(&mut T) -> &mut Option<V>,
        control: impl FnOnce(Shown<V>) -> Option<V>,
    ) {
        if let Some(new) = control(self.shown(&lens)) {
            *lens(&mut self.edit.insert((name, T::default())).1) = Some(new);
        }
    }

    pub fn number(&mut self, ui: &mut Ui, number: Number, lens: impl Fn(&mut T) -> &mut Option<f64>) {
        self.field(number.name, lens, |shown| fields::row(ui, number.name, |ui| number.show(ui, shown)));
    }

    /// Each flag with its icon and its name.
    pub fn toggles(&mut self, ui: &mut Ui, flags: &[(Flag<T>, &str, &'static str)]) {
        let are_on: Vec<_> = flags.iter().map(|(lens, ..)| self.shown(lens).common() == Some(&true)).collect();
        let items: Vec<_> = flags.iter().enumerate().map(|(index, (_, icon, name))| (index, *icon, *name)).collect();
        if let Some(index) = fields::segments(ui, &items, |index| are_on[*index]) {
            self.field(flags[index].2, flags[index].0, |_| Some(!are_on[index]));
        }
    }
}

pub type Flag<T> = fn(&mut T) -> &mut Option<bool>;
