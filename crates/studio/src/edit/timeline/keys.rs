//! Pose keys: their diamonds, what a drag does to them, and the tween machine.

use egui::{
    ComboBox, PointerButton, Pos2, Rangef, Rect, Response, Sense, Shape, Slider, Stroke, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use kinedeck::Ticks;
use kinedeck::edit::{EffectCommand, InstrumentCommand, Toward};
use kinedeck::model::instrument::{Instrument, KeyInterval, Keys, PoseKey};

use super::chart::Bar;
use super::curves::Channel;
use super::gesture::Grip;
use super::retime::{Edits, Proposal, millis};
use super::snap::Snap;
use super::{Timeline, commands, perform, seek};
use crate::edit::Workspace;
use crate::edit::actions::DELETE;
use crate::edit::theme::Colors;
use crate::edit::widgets::menu_item;

pub const HEIGHT: f32 = 16.0;
/// Seconds between keys, at least.
const LEAST_GAP: f64 = 0.01;

pub const INTERVALS: [(KeyInterval, &str, &str); 5] = [
    (KeyInterval::Clamped, "Clamped", "Smooth, and never beyond its keys"),
    (KeyInterval::Bezier, "Bezier", "Carries its neighbours' speed, so it may overshoot"),
    (KeyInterval::Viscous, "Viscous", "Carries half of that speed"),
    (KeyInterval::Linear, "Linear", "At an even speed"),
    (KeyInterval::Step, "Step", "Holds until the next key"),
];

/// `None` goes to the previous key on the left, and to the next on the right.
const TARGETS: [(Option<Toward>, &str); 4] = [
    (None, "Previous or next"),
    (Some(Toward::Average), "Average"),
    (Some(Toward::Inertial), "Inertia"),
    (Some(Toward::Interpolated), "Without the key"),
];

#[derive(Default)]
pub struct Tween {
    target: usize,
    /// From -1 to 1. It springs back to 0.
    amount: f64,
}

/// Which value a key on a curve stands for, and how much of it there is to a point of height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    pub channel: Channel,
    pub per_point: f64,
}

fn set(bar: &Bar, keys: Keys) -> Edits {
    vec![(bar.effect.id, EffectCommand::Instrument(InstrumentCommand::Set(Instrument::Keys(keys))))]
}

/// Moves the selected keys in time, never past the others.
pub fn slide(bar: &Bar, grabbed: usize, selected: &[usize], by: f64, snap: &Snap, ripples: bool) -> Option<Proposal> {
    let mut keys = bar.keys()?.clone();
    let moves = |index: usize| selected.contains(&index) || (ripples && index > grabbed);
    let from = keys.keys.get(grabbed)?.time;
    let (time, guide) = snap.time(bar.begin + from + by, bar.begin);
    let (wanted, last) = (time - bar.begin - from, keys.keys.len() - 1);
    let (mut least, mut most) = (f64::NEG_INFINITY, Instrument::LONGEST - keys.seconds());
    for (index, key) in keys.keys.iter().enumerate().filter(|(index, _)| moves(*index)) {
        match index.checked_sub(1) {
            None => least = least.max(if last == 0 { LEAST_GAP } else { 0.0 } - key.time),
            Some(before) if !moves(before) => least = least.max(keys.keys[before].time + LEAST_GAP - key.time),
            Some(_) => {}
        }
        if index < last && !moves(index + 1) {
            most = most.min(keys.keys[index + 1].time - LEAST_GAP - key.time);
        }
    }
    let shift = wanted.max(least.min(0.0)).min(most.max(0.0));
    for (_, key) in keys.keys.iter_mut().enumerate().filter(|(index, _)| moves(*index)) {
        key.time = millis(key.time + shift);
    }
    let time = keys.keys[grabbed].time;
    let guide = guide.filter(|_| shift == wanted);
    Some(Proposal { edits: set(bar, keys), shift: time - from, guide, hint: format!("Key at {time:.2} s") })
}

/// Raises one value of the selected keys by so many points on its curve.
pub fn lift(bar: &Bar, grabbed: usize, selected: &[usize], lever: Lever, points: f32) -> Option<Proposal> {
    let (mut keys, Lever { channel, per_point }) = (bar.keys()?.clone(), lever);
    for (_, key) in keys.keys.iter_mut().enumerate().filter(|(index, _)| selected.contains(index)) {
        channel.add(key, f64::from(points) * per_point);
    }
    let hint = format!("{} {}", channel.name(), channel.spell(channel.of(keys.keys.get(grabbed)?)?));
    Some(Proposal { edits: set(bar, keys), hint, ..Proposal::default() })
}

/// `None` if no motion would be left.
pub fn without(bar: &Bar, gone: &[usize]) -> Option<Edits> {
    let old = bar.keys()?;
    let kept = old.keys.iter().enumerate().filter(|(index, _)| !gone.contains(index)).map(|(_, key)| key.clone());
    let keys = Keys { keys: kept.collect(), ..old.clone() };
    keys.keys.last().is_some_and(|last| last.time > 0.0).then(|| set(bar, keys))
}

/// A key that holds the pose which the shape has at `time` anyway, in all that the other keys name.
fn add(workspace: &mut Workspace, bar: &Bar, time: f64) -> Option<()> {
    let (keys, time) = (&bar.keys()?.keys, millis((time - bar.begin).max(0.0)));
    let stance = workspace.scene()?.clip().stance(bar.effect.shape?, Ticks::from_seconds(bar.begin + time))?;
    let [x, y, angle, width, height, opacity, color @ ..] = stance;
    let before = keys.iter().rfind(|key| key.time <= time).or(keys.first())?;
    let key = PoseKey {
        time,
        center: keys.iter().find_map(|key| key.center).and(Some((x, y))),
        angle: keys.iter().find_map(|key| key.angle).and(Some(angle)),
        scale: keys.iter().find_map(|key| key.scale).and(Some((width.max(0.0), height.max(0.0)))),
        opacity: keys.iter().find_map(|key| key.opacity).and(Some(opacity.clamp(0.0, 1.0))),
        color: keys.iter().find_map(|key| key.color).and(Some(color.map(|part| (part * 255.0).round() as u8))),
        interval: before.interval,
        stretch: before.stretch,
        ..PoseKey::default()
    };
    perform(workspace, "Add a key", vec![(bar.effect.id, EffectCommand::Instrument(InstrumentCommand::SetKey(key)))]);
    seek(workspace, bar.begin + time);
    Some(())
}

/// The kinds of interval, for those that start at these keys.
pub fn interval_menu(ui: &mut Ui, workspace: &mut Workspace, bar: &Bar, chosen: &[usize]) {
    let Some(mut keys) = bar.keys().cloned() else { return };
    let current = chosen.first().and_then(|first| keys.keys.get(*first)).map(|key| key.interval);
    for (interval, name, help) in INTERVALS {
        if ui.selectable_label(current == Some(interval), name).on_hover_text(help).clicked() {
            let own = keys.keys.iter_mut().enumerate().filter(|(index, _)| chosen.contains(index));
            own.for_each(|(_, key)| key.interval = interval);
            return perform(workspace, "Change an interval", set(bar, keys));
        }
    }
}

impl Timeline {
    /// A line of diamonds at height `y`, if the bar has keys.
    pub(super) fn show_keys(&mut self, ui: &Ui, workspace: &mut Workspace, bar: &Bar, y: f32) {
        if bar.keys().is_none() {
            return;
        }
        let (begin, end) = (self.axis.x(bar.begin), self.axis.x(bar.key_times().fold(bar.begin, f64::max)));
        let line = Rect::from_x_y_ranges(begin..=end.max(self.axis.x(bar.end)), Rangef::point(y).expand(HEIGHT / 2.0));
        let response = ui.interact(line, ui.id().with(("keys", bar.effect.id)), Sense::CLICK);
        if response.hovered() {
            workspace.hint = "Double-click to add a key".into();
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.double_clicked()) {
            self.keys = None;
            add(workspace, bar, self.axis.snap(Vec::new()).time(self.axis.time(pointer.x), bar.begin).0);
        }
        ui.painter().hline(begin..=end, y, Stroke::new(1.5, Colors::of(ui).motion.gamma_multiply(0.5)));
        for (index, time) in bar.key_times().enumerate() {
            self.show_key(ui, workspace, bar, index, pos2(self.axis.x(time), y), None);
        }
    }

    pub(super) fn show_key(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        bar: &Bar,
        index: usize,
        at: Pos2,
        lever: Option<Lever>,
    ) {
        let (rect, channel) = (Rect::from_center_size(at, vec2(14.0, HEIGHT)), lever.map(|lever| lever.channel));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let response = ui.interact(rect, ui.id().with((bar.effect.id, index, channel)), Sense::CLICK | Sense::DRAG);
        self.hear_key(ui, workspace, bar, index, &response);
        if response.drag_started_by(PointerButton::Primary) {
            self.grab(ui, workspace, Grip::Key(bar.effect.id, index, lever));
        }
        let is_selected = self.keys.as_ref().is_some_and(|(id, keys)| *id == bar.effect.id && keys.contains(&index));
        let name = || format!("{} {} of {}", channel.map_or("Key", Channel::name), index + 1, bar.name);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, name()));

        let (colors, radius) = (Colors::of(ui), if response.hovered() || is_selected { 6.5 } else { 5.5 });
        let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| at + radius * vec2(x, y));
        let outline = Stroke::new(1.5, if is_selected { colors.text } else { colors.canvas });
        ui.painter().add(Shape::convex_polygon(corners.into(), colors.motion, outline));
    }

    fn hear_key(&mut self, ui: &Ui, workspace: &mut Workspace, bar: &Bar, index: usize, response: &Response) {
        let id = bar.effect.id;
        let mut selected = self.keys.clone().filter(|(own, _)| *own == id).map(|(_, keys)| keys).unwrap_or_default();
        if response.clicked() || response.secondary_clicked() || response.drag_started_by(PointerButton::Primary) {
            if response.clicked() && ui.input(|input| input.modifiers.command || input.modifiers.shift) {
                if selected.extract_if(.., |own| *own == index).count() == 0 {
                    selected.push(index);
                }
            } else if response.clicked() || !selected.contains(&index) {
                selected = vec![index];
            }
            workspace.document.select_effects(vec![id]);
            seek(workspace, bar.key_times().nth(index).unwrap_or(bar.begin));
            self.keys = (!selected.is_empty()).then(|| (id, selected.clone()));
        }
        if response.hovered() {
            workspace.hint = "Drag to retime · Shift-click selects several · right-click for the interval".into();
        }
        response.context_menu(|ui| {
            ui.weak("Up to the next key");
            interval_menu(ui, workspace, bar, &selected);
            ui.separator();
            menu_item(ui, workspace, &DELETE, false);
        });
    }

    pub(super) fn show_tween(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (Some((effect, keys)), Tween { target, amount }) = (&self.keys, &mut self.tween) else { return };
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.weak("Tween");
        if !ui.input(|input| input.pointer.primary_down()) {
            *amount = 0.0;
        }
        let slider = ui.add(Slider::new(amount, -1.0..=1.0).show_value(false).trailing_fill(false));
        slider.widget_info(|| WidgetInfo::slider(true, *amount, "Tween machine"));
        let slider = slider.on_hover_text("Pulls the selected keys towards another pose");
        if slider.dragged() {
            let neighbour = if *amount < 0.0 { Toward::Previous } else { Toward::Next };
            let (toward, amount) = TARGETS[*target].0.map_or((neighbour, amount.abs()), |toward| (toward, *amount));
            let tween = |&key| (*effect, EffectCommand::Instrument(InstrumentCommand::Tween { key, toward, amount }));
            let commands = commands(workspace, keys.iter().map(tween).collect());
            workspace.document.drag("Tween keys", commands);
        }
        ComboBox::from_id_salt("tween").show_index(ui, target, TARGETS.len(), |index| TARGETS[index].1);
        ui.spacing_mut().item_spacing.x = 2.0;
    }
}
