//! The rows: the transition's, each shape's, and that of sounds with no shape.

use egui::{
    Align2, FontId, PointerButton, Rangef, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo,
    WidgetType, vec2,
};
use egui_phosphor::regular as icons;
use kinedeck::model::ShapeId;
use kinedeck::model::timing::NodeId;

use super::chart::Track;
use super::{Chart, Timeline, actions, keys};
use crate::edit::actions::Action;
use crate::edit::theme::Colors;
use crate::edit::widgets::text_within;
use crate::edit::{Workspace, slides};

pub const LANE_HEIGHT: f32 = 22.0;
/// Above and below the lanes of a track.
const PADDING: f32 = 2.0;

/// The left part of a row.
pub struct Name<'a> {
    pub icon: &'a str,
    pub text: &'a str,
    pub is_selected: bool,
    pub is_faint: bool,
}

impl Timeline {
    pub(super) fn show_tracks(&mut self, ui: &mut Ui, workspace: &mut Workspace, chart: &Chart) {
        let sight = ui.max_rect();
        ScrollArea::vertical().id_salt(workspace.document.slide_id()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let times = Rect::from_x_y_ranges(self.axis.area, sight.y_range());
            let background = ui.interact(times, ui.id().with("background"), Sense::CLICK | Sense::DRAG);
            let mut lanes = ui.new_child(UiBuilder::new().max_rect(times));
            lanes.shrink_clip_rect(times);

            let row = allocate(ui, LANE_HEIGHT);
            let is_faint = chart.span.start == 0.0;
            let name =
                Name { icon: slides::actions::TRANSITION.icon, text: "Transition", is_selected: false, is_faint };
            self.paint_row(ui, row, &name);
            self.offer(ui, workspace, row, &slides::actions::TRANSITION, None);
            self.show_transition(&lanes, workspace, chart, lane_at(row.top() + PADDING));

            if self.sounds.count(None) > 0 {
                let row = allocate(ui, self.sounds.count(None) as f32 * LANE_HEIGHT);
                self.paint_row(ui, row, &Name { icon: icons::SPEAKER_HIGH, text: "Sound", is_faint: false, ..name });
                self.paint_sounds(&lanes, None, row.top() + PADDING);
            }

            let mut placed = Vec::new();
            let first = workspace.document.selection().shapes.first().copied();
            let selected = first.zip(chart.tracks.iter().position(|track| track.shape == first));
            for (index, track) in chart.tracks.iter().enumerate() {
                let row = allocate(ui, self.height_of(chart, track));
                let is_new =
                    selected == track.shape.zip(Some(index)) && selected.is_some() && self.revealed != selected;
                if is_new && !ui.is_rect_visible(row.shrink(8.0)) {
                    ui.scroll_to_rect(row.with_max_y(row.top() + LANE_HEIGHT * 2.0), None);
                }
                if ui.is_rect_visible(row) {
                    self.show_name(ui, workspace, track, row);
                    self.show_lanes(&lanes, workspace, chart, track, row, &mut placed);
                }
                if background.double_clicked() && ui.rect_contains_pointer(row) && track.shape.is_some() {
                    workspace.document.select_shapes(track.shape.into_iter().collect());
                    return workspace.request(&actions::ADD);
                }
            }
            self.revealed = selected;
            ui.add_space(10.0);

            if background.clicked() {
                workspace.document.select_shapes(Vec::new());
            }
            let corners = ui.input(|input| input.pointer.press_origin().zip(input.pointer.interact_pos()));
            if let Some((from, to)) = corners.filter(|_| background.dragged_by(PointerButton::Primary)) {
                let (band, accent) = (Rect::from_two_pos(from, to), Colors::of(ui).accent);
                lanes.painter().rect(band, 2, accent.gamma_multiply(0.12), (1.0, accent), StrokeKind::Inside);
                let inside = placed.into_iter().filter(|(_, rect)| band.intersects(*rect));
                workspace.document.select_effects(inside.map(|(id, _)| id).collect());
            }
        });
    }

    fn height_of(&self, chart: &Chart, track: &Track) -> f32 {
        let sounds = track.shape.map_or(0, |shape| self.sounds.count(Some(shape)));
        let lanes: f32 = track.lanes.iter().map(|lane| lane_height(chart, lane)).sum();
        (lanes + sounds as f32 * LANE_HEIGHT).max(LANE_HEIGHT)
    }

    fn show_name(&self, ui: &Ui, workspace: &mut Workspace, track: &Track, row: Rect) {
        let mut selected = workspace.document.selection().shapes.clone();
        let is_selected = track.shape.is_some_and(|shape| selected.contains(&shape));
        let is_faint = track.lanes.is_empty() && !track.has_recording;
        self.paint_row(ui, row, &Name { icon: track.icon, text: &track.name, is_selected, is_faint });
        let Some(shape) = track.shape else { return };
        let response = ui.interact(row.with_max_x(self.axis.area.min), ui.id().with(shape), Sense::CLICK);
        let label = format!("Track of {}", track.name);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, &label));
        if response.clicked() {
            let adds = ui.input(|input| input.modifiers.command || input.modifiers.shift);
            selected.retain(|own| adds && *own != shape);
            selected.extend((!adds || !is_selected).then_some(shape));
            workspace.document.select_shapes(selected);
        }
        self.offer(ui, workspace, row, &actions::ADD, Some(shape));
    }

    pub(super) fn paint_row(&self, ui: &Ui, row: Rect, name: &Name) {
        let (painter, colors) = (ui.painter(), Colors::of(ui));
        let (left, right) = row.split_left_right_at_x(self.axis.area.min);
        if name.is_selected {
            painter.rect_filled(left, 0, colors.selected);
            painter.rect_filled(right, 0, colors.selected.gamma_multiply(0.22));
        }
        painter.hline(row.x_range(), row.bottom() - 0.5, Stroke::new(1.0, colors.line.gamma_multiply(0.55)));
        let color = if name.is_faint && !name.is_selected { colors.weak_text } else { colors.text };
        let line = left.with_max_y(left.top() + LANE_HEIGHT + 2.0 * PADDING);
        let icon_place = line.left_center() + vec2(16.0, 0.0);
        painter.text(icon_place, Align2::CENTER_CENTER, name.icon, FontId::proportional(14.0), colors.weak_text);
        let words = line.with_min_x(line.left() + 30.0).with_max_x(line.right() - 22.0);
        text_within(painter, words, name.text, FontId::proportional(12.5), color);
    }

    /// A plus that shows while the pointer is on the row.
    fn offer(&self, ui: &Ui, workspace: &mut Workspace, row: Rect, action: &'static Action, shape: Option<ShapeId>) {
        if !ui.rect_contains_pointer(row.with_max_y(row.bottom() - 0.5)) || self.gesture.is_some() {
            return;
        }
        let center = egui::pos2(self.axis.area.min - 13.0, row.top() + PADDING + LANE_HEIGHT / 2.0);
        let (rect, colors) = (Rect::from_center_size(center, vec2(20.0, 20.0)), Colors::of(ui));
        let response = ui.interact(rect, ui.id().with(("offer", shape)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, action.name));
        ui.painter().rect_filled(rect, 4, if response.hovered() { colors.hover } else { colors.control });
        ui.painter().text(center, Align2::CENTER_CENTER, icons::PLUS, FontId::proportional(13.0), colors.text);
        if response.on_hover_text(action.name).clicked() {
            workspace.document.select_shapes(shape.into_iter().collect());
            workspace.request(action);
        }
    }

    fn show_lanes(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        chart: &Chart,
        track: &Track,
        row: Rect,
        placed: &mut Vec<(NodeId, Rect)>,
    ) {
        let mut top = row.top() + PADDING;
        for lane in &track.lanes {
            for (at, bar) in lane.iter().map(|bar| &chart.bars[*bar]).enumerate() {
                self.show_bar(ui, workspace, bar, lane.get(at + 1).map(|next| &chart.bars[*next]), lane_at(top));
                placed.push((bar.effect.id, self.rect_of(bar.begin, bar.end, lane_at(top))));
                self.show_keys(ui, workspace, bar, top + LANE_HEIGHT + keys::HEIGHT / 2.0 - 1.0);
            }
            top += lane_height(chart, lane);
        }
        if track.shape.is_some() {
            self.paint_sounds(ui, track.shape, top);
        }
        if chart.bars.is_empty() && !track.has_recording && chart.tracks.first() == Some(track) {
            let place = Rect::from_x_y_ranges(self.axis.x(0.0) + 6.0..=self.axis.area.max, row.y_range());
            let (font, color) = (FontId::proportional(12.0), Colors::of(ui).faint_text);
            text_within(ui.painter(), place, "Double-click a track to add an effect", font, color);
        }
    }
}

fn lane_height(chart: &Chart, lane: &[usize]) -> f32 {
    LANE_HEIGHT + if lane.iter().any(|bar| chart.bars[*bar].keys().is_some()) { keys::HEIGHT } else { 0.0 }
}

/// The rows that a bar takes of the lane that starts at `top`.
pub fn lane_at(top: f32) -> Rangef {
    Rangef::new(top + 1.0, top + LANE_HEIGHT - 1.0)
}

pub fn allocate(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height + 2.0 * PADDING)).1
}
