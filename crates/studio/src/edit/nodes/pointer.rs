//! Panning, zooming, selecting and moving on the canvas.

use egui::emath::TSTransform;
use egui::{Id, Key, Pos2, Rect, Ui, Vec2, vec2};
use kinedeck::motion::rig::Readings;

use super::NodeEditor;
use super::canvas::{Canvas, Seen, ZOOMS};
use super::fault::Fault;
use super::graph::Graph;
use super::kinds;
use super::menu::Menu;
use super::port::Port;
use crate::edit::theme::Colors;
use crate::edit::{PanelKind, Workspace};

/// Points around a graph that is fitted to the panel.
const BORDER: Vec2 = vec2(32.0, 10.0);

#[derive(Default)]
pub struct Pointer {
    grab: Option<Grab>,
    /// Counts the gestures that Escape has ended. Snarl forgets a half-drawn wire only under a new id.
    cancelled: u32,
    /// The id and the corner that snarl's own transform is for.
    drawn: Option<(Id, Pos2)>,
    /// A part of the graph to bring into sight.
    wanted: Option<Rect>,
}

/// Points are the graph's.
#[derive(Clone, Copy)]
enum Grab {
    Wire(Port),
    Cards { from: Pos2, offset: Vec2, is_moving: bool },
    Marquee(Pos2),
}

/// How one slide's graph lies in the panel. As a scroll offset is, it is kept in egui's memory.
#[derive(Clone, Copy)]
struct View {
    transform: TSTransform,
    cards: usize,
}

impl View {
    /// A small graph keeps to the left, since it grows to the right.
    fn fitting(graph: &Graph, size: Vec2) -> Self {
        let bounds = graph.bounds().unwrap_or(Rect::ZERO).expand2(BORDER);
        let scale = (size / bounds.size()).min_elem().clamp(ZOOMS.0, 1.0);
        let shift = vec2(-bounds.left() * scale, size.y / 2.0 - bounds.center().y * scale);
        Self { transform: TSTransform::new(shift.round(), scale), cards: graph.cards.len() }
    }

    /// Pans as little as brings `rect` into sight, or else its end. Returns whether that moved the view.
    fn reveal(&mut self, rect: Rect, size: Vec2) -> bool {
        let rect = (self.transform * rect).expand(6.0);
        let shift = (-rect.min.to_vec2()).max(Vec2::ZERO).min(size - rect.max.to_vec2()).round();
        self.transform.translation += shift;
        shift != Vec2::ZERO
    }
}

impl NodeEditor {
    pub(super) fn show_canvas(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        graph: &Graph,
        readings: Option<&Readings>,
    ) {
        let (rect, memory) = (ui.available_rect_before_wrap(), Id::new(("graph view", graph.slide.id)));
        if ui.input(|input| input.key_pressed(Key::Escape))
            && workspace.focus == PanelKind::Nodes
            && self.menu.is_none()
        {
            match self.pointer.grab.take() {
                Some(_) => {
                    self.pointer.cancelled += 1;
                    ui.ctx().stop_dragging();
                }
                None if self.fault.take().is_none() && !workspace.document.is_dragging() => self.selected.clear(),
                None => {}
            }
        }
        // The graph that was tidied in this frame is drawn in the next.
        let is_current = workspace.document.slide().is_some_and(|slide| std::sync::Arc::ptr_eq(slide, &graph.slide));
        let kept = ui
            .data(|data| data.get_temp::<View>(memory))
            .filter(|_| !(is_current && std::mem::take(&mut self.wants_fit)));
        let mut view = kept.unwrap_or_else(|| View::fitting(graph, rect.size()));
        let has_grown = graph.cards.len() > std::mem::replace(&mut view.cards, graph.cards.len());
        let newest = graph.cards.last().filter(|_| has_grown).map(|card| card.rect);
        let wanted = self.pointer.wanted.take().or(newest);
        let has_jumped = wanted.is_some_and(|wanted| view.reveal(wanted, rect.size())) || kept.is_none();

        let ports: Vec<_> = graph.cards.iter().map(|card| (card.node.id, card.inputs.len())).collect();
        let (id, origin) =
            (memory.with((ports, self.pointer.cancelled)), TSTransform::from_translation(rect.min.to_vec2()));
        let broken = graph.resting.as_ref().err().map(|error| Fault::of(&graph.slide, error));
        let mut canvas = Canvas {
            graph,
            readings,
            fault: self.fault.as_ref().or(broken.as_ref()),
            selected: &self.selected,
            offset: if let Some(Grab::Cards { offset, .. }) = self.pointer.grab { offset } else { Vec2::ZERO },
            wire: if let Some(Grab::Wire(port)) = self.pointer.grab { Some(port) } else { None },
            colors: Colors::of(ui),
            transform: origin * view.transform,
            is_forced: self.pointer.drawn.replace((id, rect.min)) != Some((id, rect.min)) || has_jumped,
            seen: Seen::default(),
        };
        let background = canvas.show(ui, id);
        let Canvas { transform, mut seen, .. } = canvas;
        ui.data_mut(|data| data.insert_temp(memory, View { transform: origin.inverse() * transform, ..view }));

        if let Some(fault) = &mut self.fault
            && !ui.ctx().will_discard()
            && let Some(blamed) = fault.nodes.iter().find_map(|node| graph.index_of(*node))
            && let Some(&(_, card)) = seen.cards.iter().find(|card| card.0 == blamed)
            && fault.revealed.replace(card.height()) != Some(card.height())
        {
            self.pointer.wanted = Some(card);
            ui.ctx().request_repaint();
        }

        let Some(at) = ui.input(|input| input.pointer.latest_pos()) else { return };
        let is_over =
            rect.contains(at) && [Some(background.layer_id), Some(ui.layer_id())].contains(&ui.ctx().layer_id_at(at));
        let pointer = (at, transform.inverse() * at);
        if is_over && ui.input(|input| input.pointer.any_pressed()) {
            workspace.focus = PanelKind::Nodes;
            self.press(ui, graph, &seen, pointer.1);
        }
        self.drag(ui, workspace, graph, &seen, pointer.1);
        if background.clicked() && !ui.input(|input| input.modifiers.shift) {
            self.selected.clear();
            self.fault = None;
        }
        if background.secondary_clicked() || background.double_clicked() {
            self.menu = Some(Menu::new(Rect::from_pos(at), Some(pointer.1), None));
        }
        for gesture in std::mem::take(&mut seen.gestures) {
            self.act(workspace, graph, gesture, pointer);
            ui.ctx().request_repaint();
        }
        if is_over {
            let card = seen.cards.iter().rfind(|(_, rect)| rect.contains(pointer.1));
            workspace.pointed = card.map(|(card, _)| kinds::shapes(&graph.cards[*card].node)).unwrap_or_default();
            workspace.hint = match self.pointer.grab {
                Some(Grab::Wire(_)) => "Drop the wire on a port of its colour, or on empty space to add a node there.",
                _ => "Drag from a port to wire it. Right-click to add a node, or a wire to remove it. Shift-drag selects.",
            }
            .into();
        }
    }

    fn press(&mut self, ui: &Ui, graph: &Graph, seen: &Seen, at: Pos2) {
        let (is_primary, modifiers) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers));
        let port = seen.ports.borrow().iter().rfind(|(_, rect)| rect.contains(at)).map(|(port, _)| *port);
        let card = seen.cards.iter().rfind(|(_, rect)| rect.contains(at)).map(|(card, _)| graph.cards[*card].node.id);
        let grab = match (port, card) {
            (Some(port), _) => Some(Grab::Wire(port)),
            (_, Some(card)) if modifiers.shift || modifiers.command => {
                self.selected = &self.selected ^ &[card].into();
                None
            }
            (_, Some(card)) => {
                if !self.selected.contains(&card) {
                    self.selected = [card].into();
                }
                Some(Grab::Cards { from: at, offset: Vec2::ZERO, is_moving: false })
            }
            _ => modifiers.shift.then_some(Grab::Marquee(at)),
        };
        self.pointer.grab = grab.filter(|_| is_primary);
        ui.ctx().request_repaint();
    }

    fn drag(&mut self, ui: &Ui, workspace: &mut Workspace, graph: &Graph, seen: &Seen, at: Pos2) {
        if let Some(Grab::Cards { from, offset, is_moving }) = &mut self.pointer.grab {
            *is_moving |= seen.is_moving;
            *offset = if *is_moving { at - *from } else { Vec2::ZERO };
        }
        match self.pointer.grab.take_if(|_| !ui.input(|input| input.pointer.primary_down())) {
            Some(Grab::Cards { offset, is_moving: true, .. }) => {
                self.perform(workspace, graph, "Move nodes", graph.moving(&self.selected, offset));
            }
            Some(Grab::Marquee(from)) => {
                let touched = seen.cards.iter().filter(|(_, rect)| rect.intersects(Rect::from_two_pos(from, at)));
                self.selected.extend(touched.map(|(card, _)| graph.cards[*card].node.id));
            }
            _ => {}
        }
    }
}
