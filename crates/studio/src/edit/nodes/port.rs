//! The places on a card where wires start and end.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Color32, Painter, Rect, Stroke, Style, Vec2, pos2};
use egui_snarl::ui::{PinWireInfo, SnarlPin, SnarlStyle, WireStyle};
use kinedeck::motion::rig::PortType;

use super::graph::Graph;
use crate::edit::theme::Colors;

/// Cards are named by their index.
#[derive(Clone, Copy, PartialEq)]
pub enum Port {
    Output(usize),
    Input(usize, usize),
}

impl Port {
    pub fn kind(self, graph: &Graph) -> Option<PortType> {
        match self {
            Self::Output(card) => graph.cards.get(card)?.output,
            Self::Input(card, port) => Some(graph.cards.get(card)?.inputs.get(port)?.kind),
        }
    }
}

pub fn port_color(colors: Colors, kind: PortType) -> Color32 {
    match kind {
        PortType::Number => colors.accent,
        PortType::Flag => colors.warning,
    }
}

/// Round for a number and square for a flag; hollow without a wire; grey while the wire in hand does not fit it.
pub struct Pin {
    pub port: Port,
    pub kind: PortType,
    pub color: Color32,
    pub ink: Color32,
    pub fill: Color32,
    pub y: f32,
    pub seen: Rc<RefCell<Vec<(Port, Rect)>>>,
}

impl SnarlPin for Pin {
    fn pin_rect(&self, x: f32, _: f32, _: f32, size: f32) -> Rect {
        Rect::from_center_size(pos2(x, self.y), Vec2::splat(size))
    }

    fn draw(self, _: &SnarlStyle, _: &Style, rect: Rect, painter: &Painter) -> PinWireInfo {
        let (mark, stroke) = (rect.scale_from_center(0.55), Stroke::new(1.6, self.ink));
        let radius = if self.kind == PortType::Number { mark.width() } else { 2.0 };
        painter.rect(mark, radius, self.fill, stroke, egui::StrokeKind::Middle);
        self.seen.borrow_mut().push((self.port, rect));
        PinWireInfo { color: self.color, style: WireStyle::Bezier3 }
    }
}
