//! The bars of effects, and that of the transition.

use egui::{
    Color32, CursorIcon, FontId, Painter, PointerButton, Rangef, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icons;
use kinedeck::edit::Start;
use kinedeck::edit::view::EffectView;

use super::chart::{Bar, start_name};
use super::gesture::Grip;
use super::retime::Edge;
use super::{Chart, Timeline, actions};
use crate::edit::actions::DELETE;
use crate::edit::theme::Colors;
use crate::edit::widgets::menu_item;
use crate::edit::widgets::{text_within, title};
use crate::edit::{Workspace, slides};

/// Points: room for the icon.
const LEAST_WIDTH: f32 = 20.0;
const FONT: FontId = FontId::proportional(12.0);
const HANDLE_WIDTH: f32 = 8.0;
const PHYSICS: Color32 = Color32::from_rgb(0xa7, 0x7b, 0xf3);
pub const MEDIA: Color32 = Color32::from_rgb(0x2b, 0xb3, 0xc0);

/// Green comes in and red goes out, whatever moves them.
pub fn tint(colors: &Colors, class: &str, is_simulated: bool, is_solved: bool) -> Color32 {
    match class {
        "entrance" => colors.good,
        "exit" => colors.error,
        _ if is_simulated => PHYSICS,
        _ if is_solved => colors.motion,
        "emphasis" => colors.warning,
        "path" => colors.accent,
        "media" => MEDIA,
        _ => colors.weak_text,
    }
}

fn icon(effect: &EffectView) -> &'static str {
    match actions::STARTS.iter().find(|(start, _)| *start == effect.start) {
        Some((start, action)) if *start != Start::OnClick || effect.trigger.is_none() => action.icon,
        _ => icons::LIGHTNING,
    }
}

/// How a bar is drawn.
pub struct Look<'a> {
    pub tint: Color32,
    pub icon: &'a str,
    pub label: &'a str,
    pub is_selected: bool,
    pub is_hovered: bool,
    /// How far to the right a label may run, where the bar is too short for it.
    pub room: f32,
}

impl Look<'_> {
    pub fn paint(&self, painter: &Painter, colors: &Colors, rect: Rect) {
        let strength = if self.is_selected { 0.5 } else { 0.24 } + if self.is_hovered { 0.1 } else { 0.0 };
        let outline = if self.is_selected { Stroke::new(1.5, colors.text) } else { Stroke::new(1.0, self.tint) };
        painter.rect(rect, 4, colors.panel.lerp_to_gamma(self.tint, strength), outline, StrokeKind::Inside);
        // The words of a long bar stay in sight.
        let inside = rect.with_min_x(rect.left().max(painter.clip_rect().left().min(rect.right() - LEAST_WIDTH)));
        let (badge, rest) = inside.split_left_right_at_x(inside.left() + LEAST_WIDTH);
        painter.text(badge.center(), egui::Align2::CENTER_CENTER, self.icon, FONT, colors.text);

        match self.beside(painter, rect) {
            Some(beside) => text_within(painter, beside, self.label, FONT, colors.weak_text),
            None => text_within(painter, rest.with_max_x(rest.right() - 4.0), self.label, FONT, colors.text),
        }
    }

    /// Where the label goes if the bar is too short for it.
    fn beside(&self, painter: &Painter, rect: Rect) -> Option<Rect> {
        let width = painter.layout_no_wrap(self.label.into(), FONT, Color32::PLACEHOLDER).size().x;
        let (left, inside) = (rect.right() + 5.0, rect.width() - LEAST_WIDTH - 4.0);
        let width = (width + 1.0).min(self.room - 4.0 - left);
        (inside < width.min(90.0) && width > 24.0).then(|| Rect::from_x_y_ranges(left..=left + width, rect.y_range()))
    }
}

impl Timeline {
    pub(super) fn rect_of(&self, begin: f64, end: f64, rows: Rangef) -> Rect {
        let left = self.axis.x(begin);
        Rect::from_x_y_ranges(left..=self.axis.x(end).max(left + LEAST_WIDTH), rows)
    }

    /// `next` is the bar after it in its lane.
    pub(super) fn show_bar(&mut self, ui: &Ui, workspace: &mut Workspace, bar: &Bar, next: Option<&Bar>, rows: Rangef) {
        let (id, colors, effect) = (bar.effect.id, Colors::of(ui), &bar.effect);
        let is_selected = workspace.document.selection().effects.contains(&id);
        let rect = self.rect_of(bar.begin, bar.end, rows);
        let tint = tint(&colors, effect.class, effect.physics.is_some(), effect.instrument.is_some());
        // In a build, the paragraphs tell the bars apart.
        let label = match (&bar.title, &bar.excerpt) {
            (title, _) if bar.is_endless => format!("{title} {}", icons::INFINITY),
            (title, excerpt) if excerpt.is_empty() => title.clone(),
            (title, excerpt) if effect.paragraph.is_some() => format!("{excerpt} ({title})"),
            (title, excerpt) if !bar.can_stretch() => format!("{title}: {excerpt}"),
            (title, _) => title.clone(),
        };
        let mut look = Look {
            tint: if bar.is_idle { colors.faint_text } else { tint },
            icon: if bar.is_idle { icons::WARNING } else { icon(effect) },
            label: &label,
            is_selected,
            is_hovered: false,
            room: next.map_or(self.axis.area.max, |next| self.axis.x(next.anchor())),
        };

        let mut response = ui.interact(rect, ui.id().with(id), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, &bar.name));
        if let Some(label) = look.beside(ui.painter(), rect) {
            response |= ui.interact(label, response.id.with("label"), Sense::CLICK | Sense::DRAG);
        }
        look.is_hovered = response.hovered();
        self.hear_bar(ui, workspace, bar, &response);
        let edges = [(Edge::Begin, rect.left()), (Edge::End, rect.right())];
        for (edge, x) in edges.into_iter().filter(|_| bar.can_stretch()) {
            if (edge == Edge::End || rect.width() > 2.0 * LEAST_WIDTH) && is_pulled(ui, (id, edge as u8), x, rows) {
                workspace.document.select_effects(vec![id]);
                self.grab(ui, workspace, Grip::Edge(id, edge));
            }
        }

        let moving = self.gesture.as_ref().filter(|gesture| is_selected && matches!(gesture.grip, Grip::Bar(_)));
        let (mut rect, mut anchor) = (rect, self.axis.x(bar.anchor()));
        if let Some(gesture) = moving {
            ui.painter().rect_stroke(rect, 4, Stroke::new(1.0, tint.gamma_multiply(0.4)), StrokeKind::Inside);
            rect = rect.translate(vec2((gesture.proposal.shift * self.axis.scale) as f32, 0.0));
            (anchor, look.room) = (rect.left(), rect.right());
        }
        if rect.left() - anchor > 1.0 {
            let wait = Stroke::new(1.0, look.tint.gamma_multiply(0.7));
            ui.painter().hline(anchor..=rect.left(), rows.center(), wait);
            ui.painter().vline(anchor, rows.shrink(6.0), wait);
        }
        look.paint(ui.painter(), &colors, rect);
    }

    fn hear_bar(&mut self, ui: &Ui, workspace: &mut Workspace, bar: &Bar, response: &Response) {
        let (id, mut selected) = (bar.effect.id, workspace.document.selection().effects.clone());
        let is_grabbed = response.drag_started_by(PointerButton::Primary);
        if response.clicked() && ui.input(|input| input.modifiers.command || input.modifiers.shift) {
            if selected.extract_if(.., |own| *own == id).count() == 0 {
                selected.push(id);
            }
            workspace.document.select_effects(selected);
        } else if response.clicked() || ((is_grabbed || response.secondary_clicked()) && !selected.contains(&id)) {
            workspace.document.select_effects(vec![id]);
        }
        if response.clicked() || is_grabbed || response.secondary_clicked() {
            self.keys = None;
        }
        if is_grabbed {
            self.grab(ui, workspace, Grip::Bar(id));
        }
        if response.double_clicked() {
            super::picker::preview(workspace, |own| own == id);
        }
        if response.hovered() {
            workspace.hint = "Drag to delay or reorder · drag an end to stretch · double-click to play".into();
        }
        response.context_menu(|ui| {
            for (start, action) in actions::STARTS {
                menu_item(ui, workspace, action, bar.effect.start == start);
            }
            ui.separator();
            for action in [&actions::EARLIER, &actions::LATER, &actions::REPLACE, &DELETE] {
                menu_item(ui, workspace, action, false);
            }
        });
        if self.gesture.is_none() {
            response.clone().on_hover_ui(|ui| describe(ui, bar));
        }
    }

    pub(super) fn show_transition(&mut self, ui: &Ui, workspace: &mut Workspace, chart: &Chart, rows: Rangef) {
        let (Some(slide), colors) = (workspace.document.slide().cloned(), Colors::of(ui)) else { return };
        let mut note = Vec::new();
        if let Some(transition) = &slide.transition {
            let label = title(&kinedeck::transitions::name_of(&transition.effect));
            let zero = self.axis.x(0.0);
            let rect = Rect::from_x_y_ranges(self.axis.x(chart.span.start).min(zero - LEAST_WIDTH)..=zero, rows);
            let response = ui.interact(rect, ui.id().with("transition"), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Transition: {label}")));
            if response.clicked() {
                workspace.request(&slides::actions::TRANSITION);
            }
            response.context_menu(|ui| {
                menu_item(ui, workspace, &slides::actions::TRANSITION, false);
                menu_item(ui, workspace, &slides::actions::NO_TRANSITION, false);
            });
            if is_pulled(ui, "transition", rect.left(), rows) {
                self.grab(ui, workspace, Grip::TransitionStart);
            }
            let (icon, is_hovered) = (slides::actions::TRANSITION.icon, response.hovered());
            let look = Look { tint: colors.accent, icon, label: &label, is_selected: false, is_hovered, room: zero };
            look.paint(ui.painter(), &colors, rect);
            response.on_hover_text(format!("{label}, {:.2} s", -chart.span.start));
        } else {
            note.push("None".into());
        }
        note.extend(slide.advance.after.map(|after| format!("{} Leaves after {} s", icons::TIMER, after.seconds())));
        let place = Rect::from_x_y_ranges(self.axis.x(0.0) + 6.0..=self.axis.area.max, rows);
        text_within(ui.painter(), place, &note.join("    "), FONT, colors.faint_text);
    }
}

/// Whether a drag begins on the end of a bar at `x`.
fn is_pulled(ui: &Ui, owner: impl std::hash::Hash + std::fmt::Debug, x: f32, rows: Rangef) -> bool {
    let handle = Rect::from_x_y_ranges(Rangef::point(x).expand(HANDLE_WIDTH / 2.0), rows);
    let response = ui.interact(handle, ui.id().with(("edge", owner)), Sense::DRAG);
    response.on_hover_cursor(CursorIcon::ResizeHorizontal).drag_started_by(PointerButton::Primary)
}

fn describe(ui: &mut Ui, bar: &Bar) {
    let effect = &bar.effect;
    ui.strong(&bar.name);
    if !bar.excerpt.is_empty() {
        ui.label(format!("“{}”", bar.excerpt));
    }
    let mut facts = vec![title(effect.class), start_name(effect.start).into()];
    facts.extend((effect.delay > 0.0).then(|| format!("delay {:.2} s", effect.delay)));
    facts.extend(bar.can_stretch().then(|| format!("{:.2} s", effect.duration)));
    facts.extend(bar.is_endless.then(|| "endless".into()));
    ui.weak(facts.join(" · "));
    if bar.is_idle {
        ui.colored_label(Colors::of(ui).warning, "It never plays: its shape is gone, or nothing starts it");
    }
}
