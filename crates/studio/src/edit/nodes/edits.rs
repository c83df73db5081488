//! Turns what the user did into commands, and a refusal into a fault on its node.

use std::collections::BTreeSet;

use egui::{Pos2, Rect, Vec2, vec2};
use kinedeck::edit::{Command, RigCommand, SlideCommand};
use kinedeck::model::rig::{GraphNode, Operation, RigId};
use kinedeck::model::{Content, ShapeId, Slide};
use kinedeck::motion::rig::{self, PortType};

use super::canvas::Gesture;
use super::fault::{Fault, sentence};
use super::graph::{Graph, Source, placed};
use super::kinds::{self, Kind};
use super::linker::Relation;
use super::menu::Menu;
use super::port::Port;
use super::{NodeEditor, arrange, card};
use crate::edit::outliner::names;
use crate::edit::{Tone, Workspace};

/// The shapes that a new node starts on: the selected ones, then the frontmost. `None` if there are too few.
pub fn shapes_for(kind: &Kind, slide: &Slide, selection: &[ShapeId]) -> Option<Vec<ShapeId>> {
    let is_connector = matches!(kind.sample(), Operation::Connector(_));
    let suited =
        names::all_shapes(slide).filter(|shape| !is_connector || matches!(shape.content, Content::Connector { .. }));
    let suited: Vec<_> = suited.map(|shape| shape.id).collect();
    let mut shapes: Vec<_> =
        selection.iter().copied().filter(|shape| !is_connector || suited.contains(shape)).collect();
    let others =
        suited.iter().filter(|shape| !selection.contains(shape)).take(kind.shapes.saturating_sub(shapes.len()));
    shapes.extend(others);
    (shapes.len() >= kind.shapes).then_some(shapes)
}

impl NodeEditor {
    pub(super) fn perform(
        &mut self,
        workspace: &mut Workspace,
        graph: &Graph,
        name: &str,
        commands: Vec<RigCommand>,
    ) -> bool {
        let commands = on_slide(graph, commands);
        let outcome = workspace.document.try_perform(name, commands.clone());
        self.fault = outcome
            .as_ref()
            .err()
            .map(|refusal| Fault::of_refused(&workspace.document, &graph.slide, commands, refusal));
        if let Some(fault) = self.fault.take_if(|fault| fault.nodes.iter().all(|node| graph.index_of(*node).is_none()))
        {
            workspace.notices.tell(Tone::Warning, fault.message);
        }
        workspace.context.request_repaint();
        outcome.is_ok()
    }

    /// For a field, which may be in the middle of a drag.
    fn adjust(&mut self, workspace: &mut Workspace, graph: &Graph, commands: Vec<RigCommand>) {
        match workspace.context.dragged_id() {
            Some(_) => workspace.document.drag("Change a node", on_slide(graph, commands)),
            None => _ = self.perform(workspace, graph, "Change a node", commands),
        }
    }

    pub(super) fn act(&mut self, workspace: &mut Workspace, graph: &Graph, gesture: Gesture, pointer: (Pos2, Pos2)) {
        match gesture {
            Gesture::Wire { from, to, port } => self.wire(workspace, graph, from, (to, port)),
            Gesture::Unplug { card, port } => {
                _ = self.perform(workspace, graph, "Remove a wire", graph.cards[card].wiring(port, None))
            }
            Gesture::UnplugUsers(card) => {
                let wires = graph.wires().filter(|wire| wire.0 == card);
                let commands = wires.flat_map(|(_, to, port)| graph.cards[to].wiring(port, None)).collect();
                self.perform(workspace, graph, "Remove wires", commands);
            }
            // Pulling a wire off its input removes it.
            Gesture::Drop(Port::Input(card, port))
                if matches!(graph.cards[card].inputs[port].source, Source::Wire(_)) =>
            {
                self.act(workspace, graph, Gesture::Unplug { card, port }, pointer);
            }
            Gesture::Drop(port) => {
                self.menu = Some(Menu::new(
                    Rect::from_pos(pointer.0),
                    Some(pointer.1),
                    port.kind(graph).map(|kind| (port, kind)),
                ))
            }
            Gesture::SetInput { card, port, value } => {
                let id = RigId(workspace.document.fresh_id());
                self.adjust(workspace, graph, graph.cards[card].setting(port, value, id));
            }
            Gesture::Change(card, operation) => match (rig::inputs(&operation), operation) {
                (Err(cause), Operation::Formula(draft)) => {
                    let fault = Fault::at(graph.cards[card].node.id, sentence(&cause.to_string()));
                    self.fault = Some(Fault { draft: Some(draft), ..fault });
                }
                (_, operation) => self.adjust(workspace, graph, graph.cards[card].changing(operation)),
            },
            Gesture::Rename(card, name) => self.renaming = Some((graph.cards[card].node.id, name)),
            Gesture::SelectShapes(card) => workspace.document.select_shapes(kinds::shapes(&graph.cards[card].node)),
            Gesture::Duplicate => {
                let (commands, twins) = graph.duplicating(&self.selected, || workspace.document.fresh_id());
                if !twins.is_empty() && self.perform(workspace, graph, "Duplicate nodes", commands) {
                    self.selected = twins;
                }
            }
            Gesture::Delete if self.selected.is_empty() => {}
            Gesture::Delete => {
                let commands = [graph.moving(&BTreeSet::new(), Vec2::ZERO), graph.removing(&self.selected)].concat();
                self.perform(workspace, graph, "Delete nodes", commands);
            }
        }
    }

    fn wire(&mut self, workspace: &mut Workspace, graph: &Graph, from: usize, (to, port): (usize, usize)) {
        let (source, card) = (&graph.cards[from], &graph.cards[to]);
        let (input, title) = (&card.inputs[port], kinds::title(&source.node));
        if source.output == Some(input.kind) {
            let commands =
                [graph.moving(&BTreeSet::new(), Vec2::ZERO), card.wiring(port, Some(source.node.id))].concat();
            self.perform(workspace, graph, "Wire nodes", commands);
            return;
        }
        let message = match input.kind {
            PortType::Flag => {
                format!("“{}” takes a flag, and {title} gives a number. Greater makes a flag of numbers.", input.name)
            }
            PortType::Number => {
                format!("“{}” takes a number, and {title} gives a flag. Switch makes a number of a flag.", input.name)
            }
        };
        self.fault = Some(Fault::at(card.node.id, message));
    }

    pub(super) fn add_from_menu(&mut self, workspace: &mut Workspace, graph: &Graph, menu: &Menu, kind: &Kind) {
        let Some(shapes) = shapes_for(kind, &graph.slide, &workspace.document.selection().shapes) else { return };
        let mut node = GraphNode::new(RigId(workspace.document.fresh_id()), "", (kind.make)(&shapes));
        let (mut place, mut wiring) = (menu.place, Vec::new());
        // One that would at once move shapes that nobody chose starts switched off.
        let is_guess = shapes.len() > workspace.document.selection().shapes.len();
        if is_guess && kind.shapes > 1 && menu.wire.is_none() && !matches!(node.operation, Operation::Follow { .. }) {
            let off = GraphNode::new(RigId(workspace.document.fresh_id()), "", Operation::Flag(false));
            let wire = RigCommand::Wire { node: node.id, input: "active".into(), from: Some(off.id) };
            wiring = vec![RigCommand::SetNode(off), wire];
        }
        match menu.wire.filter(|(port, kind)| port.kind(graph) == Some(*kind)) {
            Some((Port::Output(from), wanted)) => {
                let input = rig::inputs(&node.operation).unwrap_or_default().into_iter().find(|port| port.1 == wanted);
                node.inputs.extend(input.map(|(name, _)| (name, graph.cards[from].node.id)));
            }
            Some((Port::Input(to, port), _)) => {
                wiring = graph.cards[to].wiring(port, Some(node.id));
                place = place.map(|place| place - vec2(card::size(&node.operation).x, 0.0));
            }
            None => {}
        }
        let place = place.map(|place| place - vec2(0.0, if menu.wire.is_some() { 40.0 } else { 0.0 }));
        self.add(workspace, graph, &format!("Add a node: {}", kind.title), vec![node], place, wiring);
    }

    pub(super) fn link(&mut self, workspace: &mut Workspace, graph: &Graph, relation: Relation, shapes: [ShapeId; 2]) {
        let nodes = relation.nodes(shapes, || workspace.document.fresh_id());
        self.add(workspace, graph, "Link shapes", nodes, None, Vec::new());
    }

    /// Side by side, from `place` or else from the first free one.
    fn add(
        &mut self,
        workspace: &mut Workspace,
        graph: &Graph,
        name: &str,
        nodes: Vec<GraphNode>,
        place: Option<Pos2>,
        then: Vec<RigCommand>,
    ) {
        let size = card::size(&nodes[0].operation);
        let pitch = vec2(size.x + arrange::GAP.x, 0.0);
        let wanted = Rect::from_min_size(
            graph.bounds().map_or(Pos2::ZERO, |bounds| bounds.min),
            size + pitch * (nodes.len() - 1) as f32,
        );
        let (corner, ids) =
            (place.unwrap_or_else(|| graph.free_place(wanted)), nodes.iter().map(|node| node.id).collect());
        let mut commands = graph.moving(&BTreeSet::new(), Vec2::ZERO);
        commands.extend(
            nodes
                .into_iter()
                .zip(0_u8..)
                .map(|(node, index)| RigCommand::SetNode(placed(node, corner + pitch * f32::from(index)))),
        );
        commands.extend(then);
        if self.perform(workspace, graph, name, commands) {
            self.selected = ids;
        }
    }
}

fn on_slide(graph: &Graph, commands: Vec<RigCommand>) -> Vec<Command> {
    commands.into_iter().map(|command| Command::Slide(graph.slide.id, SlideCommand::Rig(command))).collect()
}
