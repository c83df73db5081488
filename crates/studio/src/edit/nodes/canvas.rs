//! Draws the graph with egui-snarl, and notes what the user does to it. Nothing here changes the deck.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use egui::emath::TSTransform;
use egui::{
    Align, Color32, CornerRadius, Frame, Id, Label, Layout, Margin, Painter, Rect, RichText, Sense, Shadow, Style, Ui,
    UiBuilder, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;
use egui_snarl::ui::{
    AnyPins, BackgroundPattern, NodeLayout, PinPlacement, SelectionStyle, SnarlPin, SnarlStyle, SnarlViewer,
    SnarlWidget,
};
use egui_snarl::{InPin, InPinId, NodeId, OutPin, OutPinId, Snarl};
use kinedeck::model::rig::{Operation, RigId};
use kinedeck::motion::rig::{PortType, Readings};

use super::backdrop;
use super::card::{self, MARGIN, WIDTH};
use super::fault::Fault;
use super::graph::{Card, Graph, Source};
use super::kinds::{self, Kind};
use super::port::{Pin, Port, port_color};
use crate::edit::fields::{self, Shown};
use crate::edit::theme::{Colors, ROW_HEIGHT, strong_font};
use crate::edit::widgets;

pub const ZOOMS: (f32, f32) = (0.25, 1.5);
/// Points across the place where a port can be grabbed.
const PORT_REACH: f32 = 18.0;

/// Cards are named by their index.
pub enum Gesture {
    Wire {
        from: usize,
        to: usize,
        port: usize,
    },
    Unplug {
        card: usize,
        port: usize,
    },
    UnplugUsers(usize),
    /// A wire from this port was let go over nothing.
    Drop(Port),
    SetInput {
        card: usize,
        port: usize,
        value: f64,
    },
    Change(usize, Operation),
    Rename(usize, String),
    SelectShapes(usize),
    Duplicate,
    Delete,
}

pub struct Canvas<'a> {
    pub graph: &'a Graph,
    pub readings: Option<&'a Readings>,
    pub fault: Option<&'a Fault>,
    pub selected: &'a BTreeSet<RigId>,
    /// How far the selected cards have been dragged.
    pub offset: Vec2,
    /// Where the wire that is being drawn starts.
    pub wire: Option<Port>,
    pub colors: Colors,
    /// From the graph to the screen. It overrules snarl's own while `is_forced`, and else takes that.
    pub transform: TSTransform,
    pub is_forced: bool,
    pub seen: Seen,
}

/// What a frame leaves behind. Places are in the graph's coordinates.
#[derive(Default)]
pub struct Seen {
    pub gestures: Vec<Gesture>,
    /// Back to front.
    pub cards: Vec<(usize, Rect)>,
    pub ports: Rc<RefCell<Vec<(Port, Rect)>>>,
    /// The pointer drags a card.
    pub is_moving: bool,
}

impl Canvas<'_> {
    /// Snarl keeps the sizes of cards and a wire half drawn under `id`, by their indices.
    pub fn show(&mut self, ui: &mut Ui, id: Id) -> egui::Response {
        let (mut snarl, graph) = (Snarl::new(), self.graph);
        let corners: Vec<_> = graph.cards.iter().map(|card| self.rect(card).min).collect();
        corners.iter().enumerate().for_each(|(index, corner)| _ = snarl.insert_node(*corner, index));
        for (from, to, input) in graph.wires() {
            snarl.connect(OutPinId { node: NodeId(from), output: 0 }, InPinId { node: NodeId(to), input });
        }
        let response = SnarlWidget::new().id(id).style(self.style()).show(&mut snarl, self, ui);
        self.seen.is_moving = snarl.nodes_pos().any(|(corner, index)| corner != corners[*index]);
        response
    }

    fn rect(&self, card: &Card) -> Rect {
        card.rect.translate(if self.selected.contains(&card.node.id) { self.offset } else { Vec2::ZERO })
    }

    fn style(&self) -> SnarlStyle {
        let shadow = Shadow { offset: [0, 2], blur: 10, spread: 0, color: Color32::from_black_alpha(45) };
        let margin = Margin { left: MARGIN as i8, right: MARGIN as i8, top: 4, bottom: 6 };
        SnarlStyle {
            node_layout: Some(NodeLayout::flipped_sandwich()),
            node_frame: Some(
                Frame::new().fill(self.colors.raised).corner_radius(7).inner_margin(margin).shadow(shadow),
            ),
            header_frame: Some(Frame::new().inner_margin(Margin { bottom: 4, ..margin })),
            header_drag_space: Some(Vec2::ZERO),
            collapsible: Some(false),
            pin_size: Some(PORT_REACH),
            pin_placement: Some(PinPlacement::Outside { margin: -PORT_REACH / 2.0 }),
            wire_width: Some(2.0),
            wire_frame_size: Some(50.0),
            bg_frame: Some(Frame::new().fill(self.colors.canvas)),
            min_scale: Some(ZOOMS.0),
            max_scale: Some(ZOOMS.1),
            centering: Some(false),
            // Snarl selects only with Shift, so the selection that shows is our own.
            select_style: Some(SelectionStyle::default()),
            ..SnarlStyle::new()
        }
    }

    fn output_of(&self, card: usize) -> String {
        let Card { node, output, .. } = &self.graph.cards[card];
        match (self.readings.and_then(|readings| readings.outputs.get(&node.id)), output) {
            (Some(value), Some(PortType::Flag)) => if *value == 0.0 { "off" } else { "on" }.into(),
            (Some(value), _) if !value.is_finite() => "no number".into(),
            (Some(value), _) if value.abs() >= 1e9 => format!("{value:.3e}"),
            (Some(value), _) => fields::spelled(*value, 2),
            (None, _) => "–".into(),
        }
    }

    fn pin(&self, ui: &Ui, row: Rect, port: Port, name: &str, is_wired: bool) -> Pin {
        let kind = port.kind(self.graph).unwrap_or(PortType::Number);
        let fits = |start: Port| {
            let is_opposite = matches!(start, Port::Output(_)) != matches!(port, Port::Output(_));
            start == port || (is_opposite && start.kind(self.graph) == Some(kind))
        };
        let (color, x) = (
            port_color(self.colors, kind),
            if matches!(port, Port::Output(_)) { row.right() + MARGIN } else { row.left() - MARGIN },
        );
        let handle = Rect::from_center_size(pos2(x, row.center().y), Vec2::splat(PORT_REACH));
        let described = ui.interact(handle, ui.id().with(("port", name)), Sense::hover());
        described.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        let ink = if self.wire.is_none_or(fits) { color } else { self.colors.hover };
        Pin {
            port,
            kind,
            color,
            ink,
            fill: if is_wired { ink } else { self.colors.raised },
            y: row.center().y,
            seen: self.seen.ports.clone(),
        }
    }

    /// What a node gives to shapes, or why it gives nothing.
    fn written(&self, card: &Card) -> String {
        let written = self.readings.and_then(|readings| readings.written.get(&card.node.id));
        let mut first = BTreeMap::new();
        written.into_iter().flatten().for_each(|((_, datum), value)| _ = first.entry(*datum).or_insert(*value));
        let values = first
            .iter()
            .take(2)
            .map(|(datum, value)| format!("{} {}", kinds::datum_name(*datum), fields::spelled(*value, 1)));
        match written {
            Some(_) => values.collect::<Vec<_>>().join("    "),
            None if card.inputs.iter().any(|input| input.name == "value" && input.source == Source::Open) => {
                "Waits for a wire".into()
            }
            None => "Not active".into(),
        }
    }

    fn message(&self, card: &Card) -> Option<&str> {
        let fault = self.fault?;
        let first = fault.nodes.iter().find(|id| self.graph.index_of(**id).is_some())?;
        (*first == card.node.id).then_some(&fault.message)
    }
}

/// A place as wide as a card, with ids of its own.
fn line(ui: &mut Ui, id: impl egui::AsId, width: f32, height: f32) -> Ui {
    let (_, rect) = ui.allocate_space(vec2(width, height));
    ui.new_child(UiBuilder::new().id(Id::new(id)).max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn live(text: String, color: Color32) -> Label {
    Label::new(RichText::new(text).color(color)).truncate()
}

impl SnarlViewer<usize> for Canvas<'_> {
    fn title(&mut self, card: &usize) -> String {
        kinds::title(&self.graph.cards[*card].node).into()
    }

    fn inputs(&mut self, card: &usize) -> usize {
        self.graph.cards[*card].inputs.len()
    }

    fn outputs(&mut self, card: &usize) -> usize {
        self.graph.cards[*card].output.iter().len()
    }

    fn has_node_style(&mut self, _: NodeId, _: &[InPin], _: &[OutPin], _: &Snarl<usize>) -> bool {
        true
    }

    fn apply_node_style(&mut self, style: &mut Style, _: NodeId, _: &[InPin], _: &[OutPin], _: &Snarl<usize>) {
        style.spacing.item_spacing.y = 3.0;
    }

    fn header_frame(&mut self, frame: Frame, card: NodeId, _: &[InPin], _: &[OutPin], _: &Snarl<usize>) -> Frame {
        let color = Kind::of(&self.graph.cards[card.0].node.operation).family.color(self.colors);
        frame.fill(self.colors.raised.lerp_to_gamma(color, 0.2)).corner_radius(CornerRadius {
            nw: 6,
            ne: 6,
            sw: 0,
            se: 0,
        })
    }

    fn show_header(&mut self, card: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, _: &mut Snarl<usize>) {
        let node = &self.graph.cards[card.0].node;
        let (kind, width) = (Kind::of(&node.operation), WIDTH - ui.spacing().item_spacing.x);
        let (_, rect) = ui.allocate_space(vec2(width, 16.0));
        let mut ui = fields::within(ui, rect.with_min_x(rect.right() - WIDTH));
        ui.label(RichText::new(kind.icon).size(14.0).color(kind.family.color(self.colors)));
        ui.add(Label::new(RichText::new(kinds::title(node)).font(strong_font(12.0))).truncate());
    }

    fn show_output(&mut self, pin: &OutPin, ui: &mut Ui, _: &mut Snarl<usize>) -> impl SnarlPin + 'static {
        let (index, card) = (pin.id.node.0, &self.graph.cards[pin.id.node.0]);
        let mut row = line(ui, (card.node.id, "output"), WIDTH, ROW_HEIGHT - 4.0);
        let color = card.output.map_or(self.colors.text, |kind| port_color(self.colors, kind));
        let meaning = match card.node.operation {
            Operation::Time { .. } => "seconds",
            Operation::Read(_, datum) => kinds::datum_name(datum),
            _ => "result",
        };
        row.weak(meaning);
        row.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(live(self.output_of(index), color)));
        let name = format!("Output of {}", kinds::title(&card.node));
        self.pin(&row, row.max_rect(), Port::Output(index), &name, !pin.remotes.is_empty())
    }

    fn show_input(&mut self, pin: &InPin, ui: &mut Ui, _: &mut Snarl<usize>) -> impl SnarlPin + 'static {
        let (index, port) = (pin.id.node.0, pin.id.input);
        let (card, input) = (&self.graph.cards[index], &self.graph.cards[index].inputs[port]);
        let mut row = line(ui, (card.node.id, port), WIDTH, ROW_HEIGHT);
        let (rect, ui) = (row.max_rect(), &mut row);
        let constant = if let Source::Constant(_, value) = input.source { Some(value) } else { None };
        let value = match (input.source, input.kind) {
            (Source::Wire(from), kind) => {
                ui.add(Label::new(RichText::new(&input.name).weak()).truncate());
                let value = live(self.output_of(from), port_color(self.colors, kind).gamma_multiply(0.75));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(value));
                None
            }
            (_, PortType::Flag) => fields::switch(ui, &input.name, Shown::one(constant != Some(0.0))).map(f64::from),
            (_, PortType::Number) => {
                let first = constant.or((!matches!(card.node.operation, Operation::Write(..))).then_some(0.0));
                let name = format!("Value of {}", input.name);
                fields::row(ui, &input.name, |ui| card::VALUE.show_as(ui, &name, Shown { first, is_mixed: false }))
            }
        };
        self.seen.gestures.extend(value.map(|value| Gesture::SetInput { card: index, port, value }));
        let name = format!("Input {} of {}", input.name, kinds::title(&card.node));
        self.pin(ui, rect, Port::Input(index, port), &name, !pin.remotes.is_empty())
    }

    fn has_body(&mut self, card: &usize) -> bool {
        card::rows(&self.graph.cards[*card].node.operation) > 0
    }

    fn show_body(&mut self, card: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, _: &mut Snarl<usize>) {
        let node = &self.graph.cards[card.0].node;
        let draft = self.fault.filter(|fault| fault.nodes == [node.id]).and_then(|fault| fault.draft.as_deref());
        let (mut operation, builder) = (node.operation.clone(), UiBuilder::new().layout(Layout::top_down(Align::Min)));
        ui.scope_builder(builder.id(Id::new((node.id, "body"))), |ui| {
            ui.set_width(WIDTH);
            card::body(ui, &self.graph.slide, &mut operation, draft);
        });
        self.seen.gestures.extend((operation != node.operation).then_some(Gesture::Change(card.0, operation)));
    }

    fn has_footer(&mut self, card: &usize) -> bool {
        let card = &self.graph.cards[*card];
        card.output.is_none() || self.message(card).is_some()
    }

    fn show_footer(&mut self, card: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, _: &mut Snarl<usize>) {
        let card = &self.graph.cards[card.0];
        ui.vertical(|ui| {
            ui.set_width(WIDTH);
            match self.message(card) {
                Some(message) => {
                    let text =
                        RichText::new(format!("{} {message}", icons::WARNING)).size(12.0).color(self.colors.error);
                    ui.add(Label::new(text).wrap())
                }
                None => ui.add(live(self.written(card), self.colors.weak_text)),
            }
        });
    }

    fn node_frame(&mut self, frame: Frame, card: NodeId, _: &[InPin], _: &[OutPin], _: &Snarl<usize>) -> Frame {
        let id = self.graph.cards[card.0].node.id;
        let color = match (self.fault.is_some_and(|fault| fault.nodes.contains(&id)), self.selected.contains(&id)) {
            (true, _) => self.colors.error,
            (_, true) => self.colors.accent,
            _ => self.colors.line,
        };
        frame.stroke((1.0, color))
    }

    fn final_node_rect(&mut self, card: NodeId, rect: Rect, _: &mut Ui, _: &mut Snarl<usize>) {
        self.seen.cards.push((card.0, rect));
    }

    fn has_node_menu(&mut self, _: &usize) -> bool {
        true
    }

    fn show_node_menu(&mut self, card: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, _: &mut Snarl<usize>) {
        let node = &self.graph.cards[card.0].node;
        let has_shapes = !kinds::shapes(node).is_empty();
        let items = [
            has_shapes.then_some((icons::SELECTION, "Select its shapes", Gesture::SelectShapes(card.0))),
            Some((icons::PENCIL_SIMPLE, "Rename the node", Gesture::Rename(card.0, kinds::title(node).into()))),
            Some((icons::COPY_SIMPLE, "Duplicate", Gesture::Duplicate)),
            Some((icons::TRASH, "Delete", Gesture::Delete)),
        ];
        for (icon, name, gesture) in items.into_iter().flatten() {
            let button = ui.add(widgets::menu_line(icon, name));
            widgets::call(&button, name);
            self.seen.gestures.extend(button.clicked().then_some(gesture));
        }
    }

    fn connect(&mut self, from: &OutPin, to: &InPin, _: &mut Snarl<usize>) {
        self.seen.gestures.push(Gesture::Wire { from: from.id.node.0, to: to.id.node.0, port: to.id.input });
    }

    fn disconnect(&mut self, _: &OutPin, to: &InPin, snarl: &mut Snarl<usize>) {
        self.drop_inputs(to, snarl);
    }

    fn drop_inputs(&mut self, pin: &InPin, _: &mut Snarl<usize>) {
        self.seen.gestures.push(Gesture::Unplug { card: pin.id.node.0, port: pin.id.input });
    }

    fn drop_outputs(&mut self, pin: &OutPin, _: &mut Snarl<usize>) {
        self.seen.gestures.push(Gesture::UnplugUsers(pin.id.node.0));
    }

    /// Our own menu opens instead, which can be searched.
    fn has_dropped_wire_menu(&mut self, pins: AnyPins, _: &mut Snarl<usize>) -> bool {
        let port = match pins {
            AnyPins::Out(pins) => pins.first().map(|pin| Port::Output(pin.node.0)),
            AnyPins::In(pins) => pins.first().map(|pin| Port::Input(pin.node.0, pin.input)),
        };
        self.seen.gestures.extend(port.map(Gesture::Drop));
        false
    }

    fn current_transform(&mut self, transform: &mut TSTransform, _: &mut Snarl<usize>) {
        if self.is_forced {
            *transform = self.transform;
        }
        self.transform = *transform;
    }

    fn draw_background(
        &mut self,
        _: Option<&BackgroundPattern>,
        seen: &Rect,
        _: &SnarlStyle,
        _: &Style,
        painter: &Painter,
        _: &Snarl<usize>,
    ) {
        backdrop::dots(painter, *seen, self.transform.scaling, self.colors);
        for (from, to) in self.graph.feeds() {
            let [from, to] = [from, to].map(|index| self.rect(&self.graph.cards[index]));
            backdrop::feed(painter, from, to, self.colors);
        }
    }
}
