//! The effect picker.

use egui::{ComboBox, DragValue, Grid, Ui};
use kinedeck::Ticks;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::edit::{Command, EffectCommand, ShapeCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::timing::NodeId;
use kinedeck::motion::catalogue::{EffectOptions, Entry, ParameterKind, Setting};

use super::chart::start_name;
use super::{actions, samples};
use crate::edit::gallery::{self, Gallery, Motion, Preview, Tiles};
use crate::edit::theme::Colors;
use crate::edit::widgets::{self, title};
use crate::edit::{PanelKind, Workspace};

/// A throw goes this share of the slide's width towards the farther side, until its landing is dragged elsewhere.
const THROWN: f64 = 0.35;

pub struct EffectPicker {
    entries: Vec<&'static Entry>,
    gallery: Gallery,
    /// Each shape, with the id of its new effect and the effect that this replaces.
    targets: Vec<(ShapeId, NodeId, Option<EffectView>)>,
    start: Start,
    /// Those that the user has set.
    options: EffectOptions,
    preview: Preview<Vec<Command>>,
}

impl EffectPicker {
    /// For the selected shapes, or in place of the selected effects.
    pub fn new(workspace: &mut Workspace, replaces: bool) -> Option<Self> {
        let document = &mut workspace.document;
        let (selection, effects) = (document.selection().clone(), document.effects().into_iter());
        let old = effects.filter(|effect| selection.effects.contains(&effect.id));
        let aimed_at: Vec<_> = match replaces {
            true => old.filter_map(|effect| Some((effect.shape?, Some(effect)))).collect(),
            false => selection.shapes.iter().map(|shape| (*shape, None)).collect(),
        };
        let name = aimed_at.first()?.1.as_ref().map_or("", |old| &old.name);
        let (entries, cards) = samples::cards(document.deck(), &Colors::of_context(&workspace.context));
        let chosen = entries.iter().position(|entry| entry.name == name).unwrap_or_default();
        let targets = aimed_at.into_iter().map(|(shape, old)| (shape, NodeId(document.fresh_id()), old)).collect();
        let (start, options, preview) = Default::default();
        Some(Self { entries, gallery: Gallery::new(cards, chosen), targets, start, options, preview })
    }

    fn replaces(&self) -> bool {
        self.targets.iter().any(|(.., old)| old.is_some())
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, workspace: &mut Workspace) -> bool {
        let Some(scene) = workspace.scene() else { return false };
        let (heading, button) =
            if self.replaces() { ("Replace the effect", "Replace") } else { ("Add an effect", "Add") };
        let (mut is_taken, mut is_cancelled) = (false, false);
        is_cancelled |= widgets::dialog(&workspace.context, heading, gallery::WIDTH, |ui| {
            let [mut grid, mut side] = gallery::split(ui, self.gallery.cards.len());
            let (before, entries, is_dark) = (self.gallery.chosen, &self.entries, ui.visuals().dark_mode);
            let make = |index: usize| samples::sample(entries[index], workspace.document.editor().fonts(), is_dark);
            is_taken = self.gallery.show(
                &mut grid,
                "Search effects",
                &Tiles { aspect: 16.0 / 9.0, motion: Motion::All, make: &make },
            );
            if self.gallery.chosen != before {
                self.options.clear();
            }

            let (aspect, commands) = (gallery::aspect(&scene.deck), self.commands(workspace));
            self.preview.show(&mut side, aspect, &self.gallery.cards[self.gallery.chosen], commands, |commands| {
                let (talk, index, commands) = (workspace.document.presentation().copy(), scene.index, commands.clone());
                move || samples::film(talk, index, commands)
            });
            Grid::new("options").spacing([14.0, 6.0]).show(&mut side, |ui| self.show_options(ui, workspace));
            gallery::footer(&mut side, |ui| {
                is_taken |= widgets::primary_button(ui, button).clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_taken {
            self.add(workspace);
        }
        !is_taken && !is_cancelled
    }

    fn show_options(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let entry = self.entries[self.gallery.chosen];
        if !self.replaces() {
            ui.weak("Start");
            ComboBox::from_id_salt("start").width(160.0).selected_text(start_name(self.start)).show_ui(ui, |ui| {
                for (start, action) in actions::STARTS {
                    ui.selectable_value(&mut self.start, start, (action.icon, start_name(start)));
                }
            });
            ui.end_row();
        }
        let has_text = |(shape, _, old): &(ShapeId, _, Option<EffectView>)| {
            let (deck, slide) = (workspace.document.deck(), workspace.document.slide_id());
            let shape = slide.and_then(|slide| view::find_shape(deck, slide, *shape).ok());
            old.as_ref().is_none_or(|old| old.paragraph.is_none())
                && shape.is_some_and(|shape| !kinedeck::motion::catalogue::paragraph_targets(shape).is_empty())
        };
        let is_simulated = self.gallery.cards[self.gallery.chosen].group == "Physics";
        for parameter in entry.all_parameters() {
            let ParameterKind::Choice(choices) = parameter.kind else { continue };
            match parameter.name {
                "start" | "then" => continue,
                "by" if is_simulated || !self.targets.iter().all(has_text) => continue,
                _ => {}
            }
            let current = self.options.get(parameter.name).cloned().or(parameter.usual());
            let mut index = choices.iter().position(|(name, _)| current == Some((*name).into())).unwrap_or_default();
            ui.weak(title(parameter.name)).on_hover_text(title(parameter.help));
            let list = ComboBox::from_id_salt(parameter.name).width(160.0);
            if list.show_index(ui, &mut index, choices.len(), |index| title(choices[index].0)).changed() {
                self.options.insert(parameter.name.into(), choices[index].0.into());
            }
            ui.end_row();
        }
        // Physics lasts until it rests.
        if entry.seconds > 0.01 && !is_simulated {
            let mut seconds =
                if let Some(Setting::Number(own)) = self.options.get("duration") { *own } else { entry.seconds };
            ui.weak("Duration");
            if ui
                .add(DragValue::new(&mut seconds).range(0.05..=600.0).speed(0.01).max_decimals(2).suffix(" s"))
                .changed()
            {
                self.options.insert("duration".into(), seconds.into());
            }
            ui.end_row();
        }
    }

    fn commands(&self, workspace: &Workspace) -> Vec<Command> {
        let (Some(slide), deck) = (workspace.document.slide_id(), workspace.document.deck()) else { return Vec::new() };
        let (effect, mut commands) = (self.entries[self.gallery.chosen].name, Vec::new());
        for (at, &(shape, id, ref old)) in self.targets.iter().enumerate() {
            let mut options = self.options.clone();
            if let Some(own) = view::shape(deck, slide, shape).ok().filter(|_| effect == "throw") {
                let (x, width) = (own.x + own.width / 2.0, deck.width.points());
                let to = (x + THROWN * width * (width / 2.0 - x).signum(), own.y + own.height / 2.0);
                options.insert("to".into(), to.into());
            }
            options.extend(old.as_ref().map(|old| ("delay".into(), old.delay.into())));
            let usual = (if at == 0 { self.start } else { Start::WithPrevious }, None, None);
            let (start, trigger, paragraph) = old.as_ref().map_or(usual, |old| (old.start, old.trigger, old.paragraph));
            let animate = ShapeCommand::Animate { id, effect: effect.into(), start, trigger, paragraph, options };
            commands.push(Command::Shape(slide, shape, animate));
            if let Some(old) = old {
                commands.push(Command::Effect(slide, id, EffectCommand::Reorder { to: old.order + 1 }));
                commands.push(Command::Effect(slide, old.id, EffectCommand::Remove));
            }
        }
        commands
    }

    fn add(&self, workspace: &mut Workspace) {
        let (before, commands) = (workspace.document.effects(), self.commands(workspace));
        let name = format!("Add {}", title(self.entries[self.gallery.chosen].name).to_lowercase());
        if workspace.document.perform(if self.replaces() { "Replace an effect" } else { &name }, commands) {
            let is_new = |id: NodeId| before.iter().all(|old| old.id != id);
            let added = workspace.document.effects().iter().map(|effect| effect.id).filter(|id| is_new(*id)).collect();
            workspace.document.select_effects(added);
            // Delete now takes the effect back, and spares its shape.
            workspace.focus = PanelKind::Timeline;
            preview(workspace, is_new);
        }
    }
}

/// Plays these effects once in the Viewport.
pub fn preview(workspace: &mut Workspace, is_wanted: impl Fn(NodeId) -> bool) {
    if let Some((begin, end)) = workspace.scene().and_then(|scene| samples::span(&scene, is_wanted)) {
        workspace.playhead.preview(Ticks::from_seconds(begin.max(0.0)), Ticks::from_seconds(end));
    }
}
