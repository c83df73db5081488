//! The values of the selected shape over time, one graph under another.

use std::sync::Arc;

use egui::{
    Align2, FontId, Popup, Rangef, Rect, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, WidgetType, pos2,
};
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::PoseKey;
use kinedeck::motion::Stance;

use super::axis::Axis;
use super::chart::Bar;
use super::keys::{INTERVALS, Lever, interval_menu};
use super::tracks::{LANE_HEIGHT, Name, allocate};
use super::{Chart, Timeline};
use crate::edit::theme::Colors;
use crate::edit::{Scene, Workspace, widgets};

/// Points between samples.
const SPACING: f32 = 2.0;
const LEAST_HEIGHT: f32 = 52.0;

/// In the order of a [`Stance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    X,
    Y,
    Angle,
    Width,
    Height,
    Opacity,
}

impl Channel {
    const ALL: [Self; 6] = [Self::X, Self::Y, Self::Angle, Self::Width, Self::Height, Self::Opacity];

    pub fn name(self) -> &'static str {
        ["X", "Y", "Angle", "Width", "Height", "Opacity"][self as usize]
    }

    fn icon(self) -> &'static str {
        use icons::*;
        [ARROW_RIGHT, ARROW_DOWN, ARROW_CLOCKWISE, ARROWS_HORIZONTAL, ARROWS_VERTICAL, CIRCLE_HALF][self as usize]
    }

    /// The least range that its graph covers.
    fn least_range(self) -> f64 {
        if matches!(self, Self::X | Self::Y | Self::Angle) { 40.0 } else { 0.2 }
    }

    pub fn spell(self, value: f64) -> String {
        match self {
            Self::X | Self::Y => format!("{} pt", value.round() + 0.0),
            Self::Angle => format!("{}°", value.round() + 0.0),
            _ => format!("{}%", (value * 100.0).round() + 0.0),
        }
    }

    fn slot(self, key: &mut PoseKey) -> Option<&mut f64> {
        match self {
            Self::X => key.center.as_mut().map(|center| &mut center.0),
            Self::Y => key.center.as_mut().map(|center| &mut center.1),
            Self::Angle => key.angle.as_mut(),
            Self::Width => key.scale.as_mut().map(|scale| &mut scale.0),
            Self::Height => key.scale.as_mut().map(|scale| &mut scale.1),
            Self::Opacity => key.opacity.as_mut(),
        }
    }

    pub fn of(self, key: &PoseKey) -> Option<f64> {
        self.slot(&mut key.clone()).copied()
    }

    /// To a whole point, degree or per cent.
    pub fn add(self, key: &mut PoseKey, gain: f64) {
        let Some(value) = self.slot(key) else { return };
        let hundredths = ((*value + gain) * 100.0).round() / 100.0;
        *value = match self {
            Self::X | Self::Y | Self::Angle => (*value + gain).round(),
            Self::Width | Self::Height => hundredths.clamp(0.0, 100.0),
            Self::Opacity => hundredths.clamp(0.0, 1.0),
        };
    }
}

/// The samples that are in sight.
pub struct Plot {
    of: (Arc<Scene>, ShapeId, Axis),
    samples: Vec<(f32, Stance)>,
    /// Each value that moves or is keyed, with what the bottom and the top of its graph stand for.
    graphs: Vec<(Channel, [f64; 2])>,
}

impl Plot {
    fn new(scene: Arc<Scene>, shape: ShapeId, axis: Axis, chart: &Chart, keyed: &[&Bar]) -> Self {
        let stance = |time| scene.clip().stance(shape, Ticks::from_seconds(time));
        let across = (0..=(axis.area.span() / SPACING) as usize).map(|step| axis.area.min + step as f32 * SPACING);
        let within = across.filter(|x| (0.0..=chart.span.end).contains(&axis.time(*x)));
        let samples: Vec<_> = within.filter_map(|x| Some((x, stance(axis.time(x))?))).collect();
        let graph = |channel: Channel| {
            let keys = || keyed.iter().filter_map(|bar| bar.keys()).flat_map(|keys| &keys.keys);
            let named = || keys().filter_map(|key| channel.of(key));
            let values = samples.iter().map(|(_, stance)| stance[channel as usize]).chain(named());
            let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), own| (low.min(own), high.max(own)));
            let slack = (channel.least_range() - (high - low)).max(0.0) / 2.0;
            // Y grows downwards, as on the slide.
            let ends = if channel == Channel::Y { [high + slack, low - slack] } else { [low - slack, high + slack] };
            (high - low > 1e-6 || named().next().is_some()).then_some((channel, ends))
        };
        let graphs = Channel::ALL.into_iter().filter_map(graph).collect();
        Self { of: (scene.clone(), shape, axis), samples, graphs }
    }
}

impl Timeline {
    pub(super) fn show_curves(&mut self, ui: &mut Ui, workspace: &mut Workspace, chart: &Chart) {
        let (shape, scene) = (workspace.document.selection().shapes.first().copied(), workspace.scene());
        let Some((shape, scene)) = shape.zip(scene) else {
            return widgets::empty_state(ui, icons::BEZIER_CURVE, "Select a shape to see its curves");
        };
        let keyed: Vec<_> =
            chart.bars.iter().filter(|bar| bar.effect.shape == Some(shape) && bar.keys().is_some()).collect();
        let plot = match self.plot.take() {
            Some(old) if Arc::ptr_eq(&old.of.0, &scene) && (old.of.1, old.of.2) == (shape, self.axis) => old,
            old => {
                let new = Plot::new(scene.clone(), shape, self.axis, chart, &keyed);
                // A graph keeps its scale under a key that is dragged.
                let kept = old.filter(|_| self.gesture.is_some());
                Plot { graphs: kept.map_or(new.graphs, |old| old.graphs), ..new }
            }
        };
        if plot.graphs.is_empty() {
            self.plot = Some(plot);
            return widgets::empty_state(ui, icons::BEZIER_CURVE, "No keys, throw or path moves this shape");
        }

        let times = Rect::from_x_y_ranges(self.axis.area, ui.max_rect().y_range());
        ui.spacing_mut().item_spacing.y = 0.0;
        let clipped = |ui: &mut Ui| {
            let mut lanes = ui.new_child(UiBuilder::new().max_rect(times));
            lanes.shrink_clip_rect(times);
            lanes
        };
        if !keyed.is_empty() {
            let (row, lanes) = (allocate(ui, LANE_HEIGHT), clipped(ui));
            self.paint_row(ui, row, &Name { icon: icons::DIAMOND, text: "Keys", is_selected: false, is_faint: false });
            for bar in &keyed {
                self.show_keys(&lanes, workspace, bar, row.center().y);
                self.show_intervals(&lanes, workspace, bar, row.center().y);
            }
        }
        let height = (ui.available_height() / plot.graphs.len() as f32 - 5.0).max(LEAST_HEIGHT);
        let now = workspace.playhead.time.and_then(|time| scene.clip().stance(shape, time.max(Ticks::ZERO)));
        ScrollArea::vertical().id_salt("curves").auto_shrink(false).show(ui, |ui| {
            let (lanes, colors) = (clipped(ui), Colors::of(ui));
            for &(channel, [bottom, top]) in &plot.graphs {
                let row = allocate(ui, height);
                let value = now.map(|stance| channel.spell(stance[channel as usize])).unwrap_or_default();
                let text = format!("{}   {value}", channel.name());
                self.paint_row(
                    ui,
                    row,
                    &Name { icon: channel.icon(), text: &text, is_selected: false, is_faint: false },
                );
                let rows = row.y_range().shrink(9.0);
                let per_point = (top - bottom) / f64::from(rows.span());
                let y = |value: f64| rows.max - ((value - bottom) / per_point) as f32;
                for value in [bottom, top] {
                    let (place, font) = (pos2(times.left() - 6.0, y(value)), FontId::proportional(10.0));
                    ui.painter().text(place, Align2::RIGHT_CENTER, channel.spell(value), font, colors.faint_text);
                }
                let points = plot.samples.iter().map(|(x, stance)| pos2(*x, y(stance[channel as usize])));
                lanes.painter().line(points.collect(), Stroke::new(1.75, colors.accent));
                for bar in &keyed {
                    for (index, key) in bar.keys().iter().flat_map(|keys| keys.keys.iter().enumerate()) {
                        let Some(value) = channel.of(key) else { continue };
                        let at = pos2(self.axis.x(bar.begin + key.time), y(value));
                        self.show_key(&lanes, workspace, bar, index, at, Some(Lever { channel, per_point }));
                    }
                }
            }
        });
        self.plot = Some(plot);
    }

    /// Each interval's kind, as a button between its keys.
    fn show_intervals(&self, ui: &Ui, workspace: &mut Workspace, bar: &Bar, y: f32) {
        let (Some(keys), colors) = (bar.keys(), Colors::of(ui)) else { return };
        for (index, key) in keys.keys.iter().enumerate() {
            // What leads up to the first key is of its kind.
            let from = index.saturating_sub(1);
            let begin = if index == 0 { 0.0 } else { keys.keys[from].time };
            let across = Rangef::new(self.axis.x(bar.begin + begin), self.axis.x(bar.begin + key.time));
            let kind = INTERVALS.iter().find(|(interval, ..)| *interval == keys.keys[from].interval);
            let Some((_, name, help)) = kind.filter(|_| across.span() > 34.0) else { continue };
            let text = if across.span() > 80.0 { name } else { &name[..1] };
            let galley = ui.painter().layout_no_wrap(text.into(), FontId::proportional(11.0), colors.text);
            let chip = Rect::from_center_size(pos2(across.center(), y), galley.size() + egui::vec2(12.0, 4.0));
            let response = ui.interact(chip, ui.id().with(("interval", bar.effect.id, index)), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name} to key {}", index + 1)));
            ui.painter().rect_filled(chip, 8, if response.hovered() { colors.hover } else { colors.control });
            ui.painter().galley(chip.center() - galley.size() / 2.0, galley, colors.text);
            Popup::menu(&response.on_hover_text(*help)).show(|ui| interval_menu(ui, workspace, bar, &[from]));
        }
    }
}
