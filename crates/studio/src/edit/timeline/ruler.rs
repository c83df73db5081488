//! The ruler with its steps, the playhead, and moving about in time.

use std::ops::Range;

use egui::{
    Align2, Color32, CursorIcon, FontId, Key, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;

use super::chart::Opener;
use super::{Chart, Timeline, actions, seek};
use crate::edit::theme::{Colors, strong_font};
use crate::edit::widgets::text_within;
use crate::edit::{PanelKind, Workspace};

pub const HEIGHT: f32 = 38.0;
/// Of its upper row, which names the steps.
const FLAGS_HEIGHT: f32 = 19.0;

impl Timeline {
    /// The chart's span, and any sound that goes on past it.
    pub(super) fn reach(&self, chart: &Chart) -> Range<f64> {
        chart.span.start..chart.span.end.max(self.sounds.end())
    }

    pub(super) fn navigate(&mut self, ui: &Ui, workspace: &mut Workspace, chart: &Chart, area: Rect, ruler: Rect) {
        let before = self.axis;
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)) {
            ui.input(|input| {
                let scroll = input.smooth_scroll_delta();
                let wheel = if ruler.contains(pointer) { (scroll.y / 200.0).exp() } else { 1.0 };
                if input.zoom_delta() * wheel != 1.0 {
                    self.axis.zoom(input.zoom_delta() * wheel, pointer.x);
                }
                let pulled = if input.pointer.middle_down() { input.pointer.delta().x } else { 0.0 };
                self.axis.start -= self.axis.seconds(scroll.x + pulled);
            });
        }
        self.is_zoomed |= self.axis != before;
        for (key, action) in [(Key::ArrowLeft, &actions::PREVIOUS_FRAME), (Key::ArrowRight, &actions::NEXT_FRAME)] {
            if workspace.has_keys(PanelKind::Timeline) && ui.input(|input| input.key_pressed(key)) {
                workspace.request(action);
            }
        }
        if let Some(time) = workspace.playhead.time.filter(|_| workspace.playhead.is_playing) {
            self.axis.reveal(time.seconds());
        }
        if self.gesture.is_none() {
            self.axis.keep_near(&self.reach(chart));
        }
    }

    /// Scrolls while a drag is past either end.
    pub(super) fn scroll_towards(&mut self, ui: &Ui, x: f32) {
        let beyond = (x - self.axis.area.shrink(4.0).clamp(x)).clamp(-80.0, 80.0);
        if beyond != 0.0 {
            self.axis.start += self.axis.seconds(beyond * 8.0 * ui.input(|input| input.stable_dt.min(0.1)));
            ui.ctx().request_repaint();
        }
    }

    /// Behind the tracks: a line for each step, and a shade over what lies outside the slide's own time.
    pub(super) fn paint_steps(&self, ui: &Ui, chart: &Chart, area: Rect) {
        let (painter, colors) = (ui.painter_at(area), Colors::of(ui));
        let own = self.axis.x(0.0)..=self.axis.x(chart.span.end);
        painter.rect_filled(Rect::from_x_y_ranges(own, area.y_range()), 0, colors.panel.gamma_multiply(0.55));
        for step in &chart.steps {
            painter.vline(
                self.axis.x(step.time),
                area.y_range(),
                Stroke::new(1.0, colors.faint_text.gamma_multiply(0.6)),
            );
        }
    }

    pub(super) fn show_ruler(&mut self, ui: &Ui, workspace: &mut Workspace, chart: &Chart, whole: Rect) {
        let (colors, area) = (Colors::of(ui), Rect::from_x_y_ranges(self.axis.area, whole.y_range()));
        let response = ui.interact(area, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Ruler"));
        if response.hovered() {
            workspace.hint =
                "Drag to scrub · Shift snaps · the wheel zooms · double-click selects a click's effects".into();
        }
        let is_held = response.clicked() || ui.input(|input| input.pointer.primary_down());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) {
            let time = self.axis.time(pointer.x);
            let snapped = self.axis.snap(chart.marks(&[])).time(time, 0.0).0;
            let time = if ui.input(|input| input.modifiers.shift) { snapped } else { (time * 100.0).round() / 100.0 };
            let before = workspace.playhead.time;
            // It may go past the end, where the next key is to be set.
            seek(workspace, time.clamp(chart.span.start, self.axis.shown().end.max(chart.span.start)));
            if workspace.playhead.time != before {
                ui.ctx().request_repaint();
            }
            if response.double_clicked() {
                let step = chart.steps.iter().rposition(|step| step.time <= time);
                let own = chart.bars.iter().filter(|bar| Some(bar.step) == step);
                workspace.document.select_effects(own.map(|bar| bar.effect.id).collect());
            }
            if chart.span.contains(&time) {
                self.scroll_towards(ui, pointer.x);
            }
        }

        ui.painter().hline(whole.x_range(), whole.bottom() - 0.5, Stroke::new(1.0, colors.line));
        let painter = ui.painter_at(area);
        let tick = |time, height: f32| {
            painter.vline(
                self.axis.x(time),
                area.bottom() - height..=area.bottom(),
                Stroke::new(1.0, colors.faint_text),
            )
        };
        let step = self.axis.round_step(56.0);
        self.axis.multiples(step / 5.0).for_each(|time| _ = tick(time, 3.0));
        for time in self.axis.multiples(step) {
            tick(time, 8.0);
            let place = pos2(self.axis.x(time) + 4.0, area.bottom() - 4.0);
            painter.text(place, Align2::LEFT_BOTTOM, clock(time), FontId::proportional(10.5), colors.weak_text);
        }

        let ends = chart.steps[1..].iter().map(|next| next.time).chain([chart.span.end]);
        for (step, end) in chart.steps.iter().zip(ends) {
            let across = self.axis.x(step.time)..=self.axis.x(end) - 2.0;
            let flag = Rect::from_x_y_ranges(across, area.top() + 3.0..=area.top() + FLAGS_HEIGHT);
            let label = match &step.opener {
                Opener::Slide => "Start".into(),
                Opener::Click(number) if flag.width() < 34.0 => number.to_string(),
                Opener::Click(number) if flag.width() < 64.0 => format!("{} {number}", icons::CURSOR_CLICK),
                Opener::Click(number) => format!("{} Click {number}", icons::CURSOR_CLICK),
                Opener::Trigger(shape) => format!("{} {shape}", icons::LIGHTNING),
            };
            let is_now = workspace.playhead.time.is_some_and(|now| (step.time..end).contains(&now.seconds()));
            painter.rect_filled(flag, 3, if is_now { colors.hover } else { colors.control });
            let color = if is_now { colors.text } else { colors.weak_text };
            text_within(&painter, flag.shrink2(vec2(4.0, 0.0)), &label, FontId::proportional(11.0), color);
        }

        let corner = whole.with_max_x(area.left()).shrink2(vec2(10.0, 0.0));
        let (now, color) = match workspace.playhead.time {
            Some(time) => (format!("{:.2} s", time.seconds()), colors.motion),
            None => ("Layout".into(), colors.weak_text),
        };
        text_within(ui.painter(), corner, &now, strong_font(15.0), color);
        if corner.width() > 120.0 {
            let length = format!("{:.2} s", chart.span.end);
            ui.painter().text(
                corner.right_center(),
                Align2::RIGHT_CENTER,
                length,
                FontId::proportional(11.0),
                colors.faint_text,
            );
        }
    }

    pub(super) fn paint_playhead(&self, ui: &Ui, workspace: &Workspace, area: Rect) {
        let Some(time) = workspace.playhead.time else { return };
        let (painter, color) = (ui.painter_at(area), Colors::of(ui).motion);
        let tip = pos2(self.axis.x(time.seconds()), area.top() + HEIGHT);
        painter.vline(tip.x, tip.y - 2.0..=area.bottom(), Stroke::new(1.5, color));
        let head = [(0.0, 0.0), (-5.5, -6.0), (-5.5, -14.0), (5.5, -14.0), (5.5, -6.0)];
        painter.add(Shape::convex_polygon(head.map(|(x, y)| tip + vec2(x, y)).into(), color, Stroke::NONE));
    }

    pub(super) fn show_scroll_bar(&mut self, ui: &Ui, chart: &Chart, area: Rect) {
        let (reach, shown) = (self.reach(chart), self.axis.shown());
        if shown.start <= reach.start && reach.end <= shown.end {
            return;
        }
        let starts = self.axis.starts(&reach);
        let total = starts.end - starts.start + (shown.end - shown.start);
        let x = |time: f64| area.left() + area.width() * ((time - starts.start) / total) as f32;
        let thumb = Rect::from_x_y_ranges(x(shown.start)..=x(shown.end), area.bottom() - 10.0..=area.bottom());
        let thumb = thumb.expand2(vec2((12.0 - thumb.width() / 2.0).max(0.0), 0.0));
        let response = ui.interact(thumb, ui.id().with("scroll"), Sense::DRAG).on_hover_cursor(CursorIcon::Default);
        self.axis.start += total * f64::from(response.drag_delta().x / area.width());
        self.is_zoomed |= response.dragged();
        let colors = Colors::of(ui);
        let color: Color32 =
            if response.hovered() || response.dragged() { colors.weak_text } else { colors.faint_text };
        ui.painter_at(area).rect_filled(thumb.shrink(2.5), 3, color.gamma_multiply(0.7));
    }
}

fn clock(seconds: f64) -> String {
    let seconds = (seconds * 100.0).round() / 100.0 + 0.0;
    match seconds >= 60.0 && seconds.fract() == 0.0 {
        true => format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60),
        false => format!("{seconds}"),
    }
}
