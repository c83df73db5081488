//! The transition picker.

use std::sync::{Arc, OnceLock};

use egui::{ComboBox, DragValue, Grid, Ui};
use kinedeck::Ticks;
use kinedeck::edit::{Command, SlideCommand};
use kinedeck::model::SlideId;
use kinedeck::model::transition::{Effect, Transition};
use kinedeck::transitions::{self, Entry, Family, Passage, Side};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture, Sheet};

use crate::edit::gallery::{self, Card, Film, Gallery, Miniature, Motion, Preview, Tiles};
use crate::edit::widgets::{self, title};
use crate::edit::{Scene, Workspace};

const GROUPS: [(Family, &str); 4] =
    [(Family::Flat, "Simple"), (Family::Impress, "3D"), (Family::PowerPoint, "Cinematic"), (Family::Wipe, "Wipes")];
/// Seconds for which a preview rests on each slide.
const REST: f64 = 0.6;
/// Every tile plays for this long, and rests this far through it.
const TILE_SECONDS: f64 = 1.4;
const TILE_PROGRESS: f64 = 0.42;
const TINT: Color = Color::from_rgba8(0x4c, 0x8d, 0xff, 150);

enum Choice {
    None,
    /// The slide's own, which has no name in the catalogue.
    Kept(Transition),
    Named(&'static Entry),
}

pub struct TransitionPicker {
    slides: Vec<SlideId>,
    scene: Arc<Scene>,
    /// The slide before, laid out by the first preview.
    previous: Arc<OnceLock<Option<Scene>>>,
    choices: Vec<Choice>,
    gallery: Gallery,
    /// Of the chosen entry's options.
    variant: usize,
    seconds: f64,
    /// Whether the slide moves on by itself, and after how long.
    advance: (bool, f64),
    /// Timings are left alone unless the user sets one.
    sets_advance: bool,
    preview: Preview<Option<Transition>>,
}

impl TransitionPicker {
    pub fn new(workspace: &mut Workspace, slides: Vec<SlideId>) -> Option<Self> {
        let scene = workspace.scene()?;
        let slide = scene.stage.slide.clone();
        let card = |title: String, summary: &str, group| Card { title, summary: summary.into(), group, tint: None };
        let (mut choices, mut cards) = (vec![Choice::None], vec![card("None".into(), "No transition", GROUPS[0].1)]);
        for (family, group) in GROUPS {
            for entry in transitions::catalogue().iter().filter(|entry| entry.family == family) {
                cards.push(card(title(&entry.name), &entry.summary, group));
                choices.push(Choice::Named(entry));
            }
        }
        let (mut chosen, mut variant) = (0, 0);
        if let Some(own) = &slide.transition {
            let place = |(index, choice): (usize, &Choice)| match choice {
                Choice::Named(entry) => {
                    Some((index, entry.options.iter().position(|option| option.effect == own.effect)?))
                }
                _ => None,
            };
            (chosen, variant) = choices.iter().enumerate().find_map(place).unwrap_or_else(|| {
                cards.insert(1, card(title(&transitions::name_of(&own.effect)), "The slide's own", GROUPS[0].1));
                choices.insert(1, Choice::Kept(own.clone()));
                (1, 0)
            });
        }
        Some(Self {
            slides,
            scene,
            previous: Arc::default(),
            choices,
            gallery: Gallery::new(cards, chosen),
            variant,
            seconds: slide.transition.as_ref().map_or(1.0, |own| own.duration.seconds()),
            advance: (slide.advance.after.is_some(), slide.advance.after.map_or(5.0, Ticks::seconds)),
            sets_advance: false,
            preview: Preview::default(),
        })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, workspace: &mut Workspace) -> bool {
        let heading = match self.slides.len() {
            1 => format!("Transition into slide {}", self.scene.index + 1),
            count => format!("Transition into {count} slides"),
        };
        let (mut is_taken, mut is_for_all, mut is_cancelled) = (false, false, false);
        is_cancelled |= widgets::dialog(&workspace.context, &heading, gallery::WIDTH, |ui| {
            let [mut grid, mut side] = gallery::split(ui, self.gallery.cards.len());
            let (aspect, before) = (gallery::aspect(&self.scene.deck), self.gallery.chosen);
            let (scene, previous, choices) = (self.scene.clone(), self.previous.clone(), &self.choices);
            let prepare = |transition, is_tile| {
                let (scene, previous) = (scene.clone(), previous.clone());
                move || film(&scene, previous.get_or_init(|| scene.previous()).as_ref(), transition, is_tile)
            };
            let make = |index: usize| Miniature::new(prepare(choices[index].transition(0, TILE_SECONDS), true));
            let tiles =
                Tiles { aspect, motion: Motion::UnderPointer(REST + TILE_SECONDS * TILE_PROGRESS), make: &make };
            is_taken = self.gallery.show(&mut grid, "Search transitions", &tiles);
            let chosen = self.gallery.chosen;
            match &choices[chosen] {
                Choice::Named(entry) if chosen != before => {
                    (self.variant, self.seconds) = (0, entry.duration.seconds())
                }
                _ => {}
            }
            let transition = choices[chosen].transition(self.variant, self.seconds);
            self.preview
                .show(&mut side, aspect, &self.gallery.cards[chosen], transition, |own| prepare(own.clone(), false));
            Grid::new("options").spacing([14.0, 6.0]).show(&mut side, |ui| self.show_options(ui));
            self.show_advance(&mut side);
            gallery::footer(&mut side, |ui| {
                is_taken |= widgets::primary_button(ui, "Apply").clicked();
                let is_named = !matches!(self.choices[chosen], Choice::Kept(_));
                is_for_all = ui.add_enabled(is_named, egui::Button::new("Apply to all")).clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_for_all {
            self.slides = super::ids(&self.scene.deck).collect();
            kinedeck::edit::view::load_all(&self.scene.deck);
        }
        if is_taken || is_for_all {
            self.apply(workspace);
        }
        !(is_taken || is_for_all || is_cancelled)
    }

    fn show_options(&mut self, ui: &mut Ui) {
        let choice = &self.choices[self.gallery.chosen];
        if let Choice::Named(Entry { options, .. }) = choice
            && options.len() > 1
        {
            let is_direction = options.iter().any(|option| option.name.contains("left"));
            let label = ui.weak(if is_direction { "Direction" } else { "Variant" });
            let list = ComboBox::from_id_salt("variant").width(180.0).height(320.0);
            list.show_index(ui, &mut self.variant, options.len(), |index| title(&options[index].name))
                .labelled_by(label.id);
            ui.end_row();
        }
        if !matches!(choice, Choice::None) {
            ui.weak("Duration");
            let field = DragValue::new(&mut self.seconds).range(0.05..=60.0).clamp_existing_to_range(false);
            ui.add(field.speed(0.01).max_decimals(2).suffix(" s"));
            ui.end_row();
        }
    }

    fn show_advance(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (is_on, seconds) = &mut self.advance;
            self.sets_advance |= ui.checkbox(is_on, "Moves on by itself").changed();
            ui.weak("after");
            let field = DragValue::new(seconds).range(0.0..=3600.0).clamp_existing_to_range(false);
            self.sets_advance |= ui.add_enabled(*is_on, field.speed(0.05).max_decimals(2).suffix(" s")).changed();
        });
    }

    fn apply(&self, workspace: &mut Workspace) {
        let (duration, mut commands) = (Some(self.seconds), Vec::new());
        for &slide in &self.slides {
            let transition = match &self.choices[self.gallery.chosen] {
                Choice::None => Some(SlideCommand::SetTransition { name: None, duration: None }),
                Choice::Kept(_) => {
                    (slide == self.scene.stage.slide.id).then_some(SlideCommand::SetTransitionDuration(self.seconds))
                }
                Choice::Named(entry) => Some(SlideCommand::SetTransition {
                    name: Some(entry.full_name(&entry.options[self.variant])),
                    duration,
                }),
            };
            let advance = self.sets_advance.then(|| SlideCommand::SetAdvance(self.advance.0.then_some(self.advance.1)));
            commands.extend(transition.into_iter().chain(advance).map(|command| Command::Slide(slide, command)));
        }
        let name = if self.slides.len() == 1 { "Set a transition" } else { "Set transitions" };
        if workspace.document.perform(name, commands)
            && let Some((start, _)) = workspace.scene().map(|scene| scene.span()).filter(|span| span.0 < Ticks::ZERO)
        {
            workspace.playhead.preview(start, Ticks::ZERO);
        }
    }
}

impl Choice {
    fn transition(&self, variant: usize, seconds: f64) -> Option<Transition> {
        let effect: &Effect = match self {
            Self::None => return None,
            Self::Kept(own) => own.effect.without_shader(),
            Self::Named(entry) => &entry.options[variant].effect,
        };
        Some(Transition { effect: effect.clone(), duration: Ticks::from_seconds(seconds) })
    }
}

/// Loops over `transition` into the slide.
fn film(scene: &Scene, previous: Option<&Scene>, transition: Option<Transition>, is_tile: bool) -> Film {
    let seconds = transition.as_ref().map_or(1.0, |own| own.duration.seconds().max(0.01));
    let progress = move |time: f64| ((time % (seconds + 2.0 * REST) - REST) / seconds).clamp(0.0, 1.0);
    match transition {
        // Slides of one deck look alike at this size, so the new one is tinted.
        Some(own) if is_tile && !matches!(own.effect, Effect::Morph(_)) => {
            let mut new = Sheet::clone(&scene.authored());
            let wash = Item::fill(&new.size.to_rect(), Paint::Solid(TINT));
            new.layers.push(Layer::new(Picture::new(vec![wash])));
            let side = |sheet| Side { sheet, backdrop_layers: 2 };
            let passage = Passage::new(&own, side(previous.unwrap_or(scene).authored()), side(Arc::new(new)), 0);
            Box::new(move |time| passage.frame(progress(time)))
        }
        _ => {
            let entrance = scene.clip().entrance_by(transition.as_ref(), previous.map(Scene::clip));
            Box::new(move |time| entrance.frame(progress(time)))
        }
    }
}
