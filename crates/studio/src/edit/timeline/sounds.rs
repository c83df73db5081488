//! The sounds and clips on the tracks. They are measured on a thread of their own, since that decodes them.

use std::sync::Arc;

use egui::{FontId, Rect, Stroke, Ui};
use egui_phosphor::regular as icons;
use kinedeck::model::timing::Leaf;
use kinedeck::model::{MediaCommand, Recording, Shape, ShapeId, SlideId, all_shapes};
use kinedeck::{Monitor, RecordingSpan, Ticks};

use super::Timeline;
use super::bars::{Look, MEDIA};
use super::tracks::{LANE_HEIGHT, lane_at};
use crate::edit::Workspace;
use crate::edit::task::Task;
use crate::edit::theme::Colors;
use crate::edit::widgets::text_within;

/// A waveform is drawn as tall as its bar, unless it stays below this level.
const SILENCE: f32 = 0.003;

/// All that the spans follow from.
#[derive(PartialEq)]
struct Cues {
    slide: SlideId,
    recordings: Vec<(ShapeId, Arc<Recording>)>,
    of_effects: Vec<(Ticks, Leaf)>,
    of_transition: Option<(Ticks, MediaCommand)>,
}

#[derive(Default)]
struct Measured {
    spans: Vec<RecordingSpan>,
    /// Why some recording cannot be played.
    problem: Option<String>,
}

#[derive(Default)]
pub struct Sounds {
    cues: Option<Cues>,
    coming: Option<(Task<Measured>, Arc<Monitor>)>,
    measured: Measured,
}

impl Sounds {
    pub fn update(&mut self, workspace: &mut Workspace) {
        if let Some(outcome) = self.coming.as_mut().and_then(|(task, _)| task.take()) {
            self.measured = outcome.unwrap_or_else(|problem| Measured { spans: Vec::new(), problem: Some(problem) });
        }
        let Some(scene) = workspace.scene().filter(|_| !workspace.document.is_dragging()) else { return };
        let (slide, pace) = (&scene.stage.slide, scene.clip().pace());
        let cues = Cues {
            slide: slide.id,
            recordings: recordings(&slide.page.shapes),
            of_effects: pace.media.clone(),
            of_transition: slide.transition_sound.clone().map(|command| (pace.transition, command)),
        };
        if self.cues.as_ref() == Some(&cues) {
            return;
        }
        self.coming.take().inspect(|(_, monitor)| monitor.cancel());
        let is_silent = cues.recordings.is_empty() && cues.of_effects.is_empty() && cues.of_transition.is_none();
        if self.cues.replace(cues).is_none_or(|old| old.slide != slide.id) || is_silent {
            self.measured = Measured::default();
        }
        if is_silent {
            return;
        }
        let (talk, monitor) = (workspace.document.presentation().copy(), Arc::new(Monitor::default()));
        let watched = monitor.clone();
        let task = Task::start(workspace, move || {
            talk.recordings(scene.index + 1, scene.clip().pace(), &watched).map(|spans| {
                let own = watched.warnings().into_iter().find(|warning| warning.slide.is_some());
                Measured { spans, problem: own.map(|own| own.warning.to_string()) }
            })
        });
        self.coming = Some((task, monitor));
    }

    fn of(&self, shape: Option<ShapeId>) -> impl Iterator<Item = &RecordingSpan> {
        self.measured.spans.iter().filter(move |span| span.shape == shape)
    }

    /// The lanes that they take. The stretches of one shape never overlap, and a problem is told with the shapeless.
    pub fn count(&self, shape: Option<ShapeId>) -> usize {
        match shape {
            Some(_) => self.of(shape).take(1).count(),
            None => self.of(None).count() + usize::from(self.measured.problem.is_some()),
        }
    }

    /// When the last one that does not loop ends.
    pub fn end(&self) -> f64 {
        let ends = self.measured.spans.iter().map(|span| span.during.end).filter(|end| *end < Ticks::MAX);
        ends.max().unwrap_or_default().seconds()
    }
}

fn recordings(shapes: &[Arc<Shape>]) -> Vec<(ShapeId, Arc<Recording>)> {
    all_shapes(shapes).filter_map(|shape| Some((shape.id, shape.recording.clone()?))).collect()
}

impl Timeline {
    pub(super) fn paint_sounds(&self, ui: &Ui, shape: Option<ShapeId>, mut top: f32) {
        let (painter, colors) = (ui.painter(), Colors::of(ui));
        for (index, span) in self.sounds.of(shape).enumerate() {
            let begin = span.during.start.seconds();
            let rect = self.rect_of(begin, span.during.end.seconds(), lane_at(top));
            let icon = if span.is_video { icons::FILM_STRIP } else { icons::SPEAKER_HIGH };
            let label = span.file.rsplit(['/', '\\']).next().unwrap_or_default();
            let look = Look { tint: MEDIA, icon, label, is_selected: false, is_hovered: false, room: rect.right() };
            look.paint(painter, &colors, rect);
            let response = ui.interact(rect, ui.id().with(("sound", shape, index)), egui::Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, label));

            let (shown, loudest) =
                (rect.intersect(ui.clip_rect()), span.levels.iter().copied().fold(SILENCE, f32::max));
            let level_at = |x| ((self.axis.time(x) - begin) / RecordingSpan::LEVEL_STEP.seconds()) as usize;
            for x in (shown.left() as i32 + 1..shown.right() as i32).step_by(2).map(|x| x as f32) {
                let levels = span.levels.iter().take(level_at(x + 2.0) + 1).skip(level_at(x));
                let reach = levels.copied().fold(0.0, f32::max) / loudest * (rect.height() / 2.0 - 2.0);
                let rows = egui::Rangef::point(rect.center().y).expand(reach);
                painter.vline(x, rows, Stroke::new(1.0, MEDIA.gamma_multiply(0.55)));
            }
            top += if shape.is_none() { LANE_HEIGHT } else { 0.0 };
        }
        if let Some(problem) = self.sounds.measured.problem.as_ref().filter(|_| shape.is_none()) {
            let (place, text) = (self.axis.area.shrink(8.0), format!("{} {problem}", icons::WARNING));
            let place = Rect::from_x_y_ranges(place, lane_at(top));
            text_within(painter, place, &text, FontId::proportional(12.0), colors.warning);
            ui.interact(place, ui.id().with("problem"), egui::Sense::hover()).on_hover_text(problem);
        }
    }
}
