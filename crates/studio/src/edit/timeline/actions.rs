//! What can be asked of the Timeline and the playhead by name.

use egui::Key;
use egui_phosphor::regular as icons;
use kinedeck::edit::{EffectCommand, Start};

use super::picker::EffectPicker;
use super::{perform, seek};
use crate::edit::actions::{Action, has_shapes, has_slide, plain, shift};
use crate::edit::{PanelKind, Studio, Workspace};

const FRAMES_A_SECOND: f64 = 30.0;
/// Seconds. Moments that are nearer are the same.
const ROUNDING: f64 = 1e-4;

pub const EFFECTS: &[&Action] = &[&ADD, &REPLACE, &ON_CLICK, &WITH_PREVIOUS, &AFTER_PREVIOUS, &EARLIER, &LATER];
pub const PLAYING: &[&Action] =
    &[&PLAY, &STOP, &LOOP, &PREVIOUS_CLICK, &NEXT_CLICK, &PREVIOUS_FRAME, &NEXT_FRAME, &CURVES];

fn has_effects(workspace: &Workspace) -> bool {
    !workspace.document.selection().effects.is_empty()
}

pub static ADD: Action =
    Action::new(icons::SPARKLE, "Add an effect…", |studio| pick(studio, false)).keys(&[shift(Key::A)]).when(has_shapes);

pub static REPLACE: Action =
    Action::new(icons::SWAP, "Replace the effect…", |studio| pick(studio, true)).when(has_effects);

fn pick(studio: &mut Studio, replaces: bool) {
    studio.panels.timeline.picker = EffectPicker::new(&mut studio.workspace, replaces);
}

pub static ON_CLICK: Action =
    Action::new(icons::CURSOR_CLICK, "Start on click", |studio| set_start(studio, Start::OnClick)).when(has_effects);

pub static WITH_PREVIOUS: Action =
    Action::new(icons::LINK_SIMPLE, "Start with previous", |studio| set_start(studio, Start::WithPrevious))
        .when(has_effects);

pub static AFTER_PREVIOUS: Action =
    Action::new(icons::CLOCK, "Start after previous", |studio| set_start(studio, Start::AfterPrevious))
        .when(has_effects);

pub static STARTS: [(Start, &Action); 3] =
    [(Start::OnClick, &ON_CLICK), (Start::WithPrevious, &WITH_PREVIOUS), (Start::AfterPrevious, &AFTER_PREVIOUS)];

fn set_start(studio: &mut Studio, start: Start) {
    let effects = &studio.workspace.document.selection().effects;
    let edits = effects.iter().map(|effect| (*effect, EffectCommand::SetStart(start))).collect();
    perform(&mut studio.workspace, "Change how an effect starts", edits);
}

pub static EARLIER: Action =
    Action::new(icons::ARROW_LINE_LEFT, "Play the effect earlier", |studio| reorder(studio, -1)).when(has_effects);

pub static LATER: Action =
    Action::new(icons::ARROW_LINE_RIGHT, "Play the effect later", |studio| reorder(studio, 1)).when(has_effects);

fn reorder(studio: &mut Studio, by: isize) {
    let document = &studio.workspace.document;
    let mut moved = document.effects();
    moved.retain(|effect| document.selection().effects.contains(&effect.id));
    moved.sort_by_key(|effect| -by * effect.order as isize);
    let all = document.effects();
    let mut edits = Vec::new();
    for effect in moved {
        let count = all.iter().filter(|other| other.trigger == effect.trigger).count();
        // Where the foremost cannot go on, none does.
        let Some(to) = effect.order.checked_add_signed(by).filter(|to| *to < count) else { return };
        edits.push((effect.id, EffectCommand::Reorder { to }));
    }
    perform(&mut studio.workspace, "Reorder effects", edits);
}

pub static PLAY: Action = Action::new(icons::PLAY, "Play or pause", |studio| {
    let Some(scene) = studio.workspace.scene() else { return };
    let playhead = &mut studio.workspace.playhead;
    if playhead.is_playing { playhead.seek(playhead.time) } else { playhead.play(scene.span()) }
})
.keys(&[plain(Key::Space)])
.when(has_slide);

pub static STOP: Action = Action::new(icons::STOP, "Back to the layout", |studio| studio.workspace.playhead.seek(None))
    .keys(&[shift(Key::Space)])
    .when(|workspace| workspace.playhead.time.is_some());

pub static LOOP: Action = Action::new(icons::REPEAT, "Loop", |studio| studio.workspace.playhead.is_looping ^= true)
    .keys(&[shift(Key::L)])
    .ticked(|studio| studio.workspace.playhead.is_looping);

pub static PREVIOUS_FRAME: Action = Action::new(icons::CARET_LEFT, "Previous frame", |studio| step_frame(studio, -1.0))
    .keys(&[plain(Key::Comma)])
    .when(has_slide);

pub static NEXT_FRAME: Action = Action::new(icons::CARET_RIGHT, "Next frame", |studio| step_frame(studio, 1.0))
    .keys(&[plain(Key::Period)])
    .when(has_slide);

pub static PREVIOUS_CLICK: Action = Action::new(icons::SKIP_BACK, "Previous click", |studio| {
    step(studio, |chart, now| {
        let now = now.unwrap_or(chart.span.end);
        chart.rests().rfind(|rest| *rest < now - ROUNDING).unwrap_or(chart.span.start)
    });
})
.keys(&[plain(Key::OpenBracket)])
.when(has_slide);

pub static NEXT_CLICK: Action = Action::new(icons::SKIP_FORWARD, "Next click", |studio| {
    step(studio, |chart, now| {
        chart.rests().find(|rest| now.is_none_or(|now| *rest > now + ROUNDING)).unwrap_or(chart.span.end)
    });
})
.keys(&[plain(Key::CloseBracket)])
.when(has_slide);

fn step_frame(studio: &mut Studio, frames: f64) {
    step(studio, |_, now| now.map_or(0.0, |now| ((now * FRAMES_A_SECOND).round() + frames) / FRAMES_A_SECOND));
}

fn step(studio: &mut Studio, to: impl FnOnce(&super::Chart, Option<f64>) -> f64) {
    let Studio { workspace, panels, .. } = studio;
    let Some(chart) = panels.timeline.chart(workspace) else { return };
    let time = to(&chart, workspace.playhead.time.map(|time| time.seconds())).max(chart.span.start);
    seek(workspace, time);
    panels.timeline.axis.reveal(time);
}

pub static CURVES: Action = Action::new(icons::BEZIER_CURVE, "Curves", |studio| {
    studio.panels.timeline.shows_curves ^= true;
    studio.reveal(PanelKind::Timeline);
})
.keys(&[shift(Key::G)])
.ticked(|studio| studio.panels.timeline.shows_curves);
