//! Short messages in the corner of the window.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Order, RichText, vec2};
use egui_phosphor::regular as icons;

use super::theme::Colors;
use super::widgets;

const SHOWN_SECONDS: f64 = 6.0;
const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Done,
    Warning,
    /// Stays until it is dismissed.
    Failure,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    tone: Tone,
    text: String,
    /// On egui's clock.
    first_shown: Option<f64>,
}

impl Notices {
    pub fn tell(&mut self, tone: Tone, text: impl ToString) {
        let text = text.to_string();
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { tone, text, first_shown: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(super) fn show(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        self.0.retain_mut(|notice| {
            let left = *notice.first_shown.get_or_insert(now) + SHOWN_SECONDS - now;
            if notice.tone != Tone::Failure && left > 0.0 {
                context.request_repaint_after(Duration::from_secs_f64(left));
            }
            notice.tone == Tone::Failure || left > 0.0
        });
        if !self.0.is_empty() {
            let area = Area::new(Id::new("notices")).anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -36.0));
            area.order(Order::Tooltip).show(context, |ui| self.0.retain(|notice| !notice.is_dismissed(ui)));
        }
    }
}

impl Notice {
    fn is_dismissed(&self, ui: &mut egui::Ui) -> bool {
        let colors = Colors::of(ui);
        let (icon, color) = match self.tone {
            Tone::Done => (icons::CHECK_CIRCLE, colors.good),
            Tone::Warning => (icons::WARNING, colors.warning),
            Tone::Failure => (icons::X_CIRCLE, colors.error),
        };
        let row = |ui: &mut egui::Ui| {
            ui.label(RichText::new(icon).color(color).size(18.0));
            ui.vertical(|ui| {
                ui.set_width(300.0);
                ui.add_space(3.0);
                ui.label(&self.text);
            });
            widgets::icon_button(ui, icons::X, "Dismiss").clicked()
        };
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| ui.horizontal_top(row).inner).inner
    }
}
