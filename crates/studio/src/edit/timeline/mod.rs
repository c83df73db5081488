//! The Timeline: when each effect of the current slide plays, and the playhead.

pub mod actions;
mod axis;
mod bars;
mod chart;
mod curves;
mod gesture;
mod keys;
mod picker;
mod retime;
mod ruler;
mod samples;
mod snap;
mod sounds;
mod toolbar;
mod tracks;

use std::ops::Range;
use std::sync::Arc;

use egui::{Rangef, Rect, Ui, UiBuilder};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, Event};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{ShapeId, SlideId};

use self::axis::Axis;
pub use self::bars::tint;
pub use self::chart::{Chart, start_name};
use self::curves::Plot;
use self::gesture::Gesture;
pub use self::keys::INTERVALS;
use self::keys::Tween;
use self::picker::EffectPicker;
use self::retime::Edits;
use self::sounds::Sounds;
use super::theme::Colors;
use super::{Panel, Scene, Verb, Workspace, widgets};

/// Of the column of names.
const NAMES_WIDTH: f32 = 176.0;

#[derive(Default)]
pub struct Timeline {
    charted: Option<(Arc<Scene>, Arc<Chart>)>,
    axis: Axis,
    /// What the axis was last fitted to.
    fitted: Option<(SlideId, Range<f64>, Rangef)>,
    /// The user has zoomed or scrolled on this slide, and the axis stays as they left it.
    is_zoomed: bool,
    gesture: Option<Gesture>,
    /// The selected keys, all of one effect.
    keys: Option<(NodeId, Vec<usize>)>,
    tween: Tween,
    shows_curves: bool,
    plot: Option<Plot>,
    /// The selected shape whose track was last scrolled into sight, with the index of that.
    revealed: Option<(ShapeId, usize)>,
    sounds: Sounds,
    picker: Option<EffectPicker>,
}

impl Timeline {
    /// Of the current slide, as a drag would leave it.
    pub fn chart(&mut self, workspace: &mut Workspace) -> Option<Arc<Chart>> {
        let scene = workspace.scene()?;
        self.charted.take_if(|(own, _)| !Arc::ptr_eq(own, &scene));
        Some(self.charted.get_or_insert_with(|| (scene.clone(), Arc::new(Chart::of(&scene)))).1.clone())
    }

    /// Where a moment lies on the screen.
    pub fn x_of(&self, seconds: f64) -> f32 {
        self.axis.x(seconds)
    }

    fn fit(&mut self, slide: SlideId, chart: &Chart, area: Rangef) {
        self.axis.area = area;
        let wanted = Some((slide, self.reach(chart), area));
        if self.gesture.is_none() && self.fitted != wanted {
            self.is_zoomed &= self.fitted.as_ref().is_some_and(|(fitted, ..)| *fitted == slide);
            if !self.is_zoomed {
                self.axis.fit(&self.reach(chart), false);
            }
            self.fitted = wanted;
        }
    }

    fn delete(&mut self, workspace: &mut Workspace) {
        let Some(chart) = self.chart(workspace) else { return };
        let effects = workspace.document.selection().effects.clone();
        match self.keys.take().and_then(|(id, keys)| keys::without(chart.bar(id)?, &keys)) {
            Some(edits) => perform(workspace, "Remove keys", edits),
            None => remove_effects(workspace, &effects),
        }
    }
}

impl Panel for Timeline {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.follow_gesture(ui, workspace);
        let (Some(slide), Some(live)) = (workspace.document.slide_id(), self.chart(workspace)) else {
            return widgets::empty_state(ui, icons::FILM_STRIP, "Add a slide to animate");
        };
        self.keys.take_if(|(effect, _)| workspace.document.selection().effects != [*effect]);
        self.sounds.update(workspace);
        widgets::toolbar(ui, |ui| self.show_toolbar(ui, workspace, &live));

        let chart = self.gesture.as_ref().and_then(Gesture::frozen_chart).unwrap_or(live);
        let whole = ui.available_rect_before_wrap();
        let (_, times) = whole.split_left_right_at_x(whole.left() + NAMES_WIDTH.min(whole.width() * 0.3));
        let (ruler, body) = whole.split_top_bottom_at_y(whole.top() + ruler::HEIGHT);
        self.fit(slide, &chart, times.x_range());
        self.navigate(ui, workspace, &chart, times, ruler);

        let under_ruler = Rect::from_x_y_ranges(times.x_range(), body.y_range());
        ui.painter().rect_filled(under_ruler, 0, Colors::of(ui).canvas);
        self.paint_steps(ui, &chart, under_ruler);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(body));
        inside.shrink_clip_rect(body);
        match self.shows_curves {
            true => self.show_curves(&mut inside, workspace, &chart),
            false => self.show_tracks(&mut inside, workspace, &chart),
        }
        self.show_ruler(ui, workspace, &chart, ruler);
        self.paint_playhead(ui, workspace, times);
        self.show_scroll_bar(ui, &chart, under_ruler);
        self.show_gesture(ui, workspace, under_ruler);
    }

    fn show_windows(&mut self, workspace: &mut Workspace) {
        self.picker.take_if(|picker| !picker.show(workspace));
    }

    fn refresh(&mut self, event: &Event, _: &Workspace) {
        // Keys are known by their places, which an undo may change.
        self.keys.take_if(|_| event.cause != kinedeck::edit::Cause::Edit);
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        match verb {
            // Neither of these two ever takes the shape of a track.
            Verb::Delete => self.delete(workspace),
            Verb::Cut => {}
            Verb::SelectAll => {
                let all = workspace.document.effects().iter().map(|effect| effect.id).collect();
                workspace.document.select_effects(all);
            }
            _ => return false,
        }
        true
    }
}

/// Those that started with one of them keep its click.
pub fn remove_effects(workspace: &mut Workspace, effects: &[NodeId]) {
    let name = if effects.len() == 1 { "Remove an effect" } else { "Remove effects" };
    let edits = retime::remove(&workspace.document.effects(), effects);
    perform(workspace, name, edits);
}

fn commands(workspace: &Workspace, edits: Edits) -> Vec<Command> {
    let Some(slide) = workspace.document.slide_id() else { return Vec::new() };
    edits.into_iter().map(|(effect, command)| Command::Effect(slide, effect, command)).collect()
}

fn perform(workspace: &mut Workspace, name: &str, edits: Edits) {
    let commands = commands(workspace, edits);
    workspace.document.perform(name, commands);
}

fn seek(workspace: &mut Workspace, seconds: f64) {
    workspace.playhead.seek(Some(kinedeck::Ticks::from_seconds(seconds)));
}
