//! The slide's update graph as it is drawn, and the commands that change it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use kinedeck::edit::RigCommand;
use kinedeck::model::Slide;
use kinedeck::model::rig::{GraphNode, Operation, RigId};
use kinedeck::motion::rig::{self, GraphError, PortType, Readings};

use super::{arrange, card};

/// The position of a node that nobody has placed, such as one from a script.
const UNPLACED: (f64, f64) = (0.0, 0.0);

pub struct Graph {
    pub slide: Arc<Slide>,
    pub cards: Vec<Card>,
    /// With no effect applied.
    pub resting: Result<Readings, GraphError>,
}

/// A node, with those constants that show as fields on its inputs.
pub struct Card {
    pub node: GraphNode,
    pub rect: Rect,
    pub inputs: Vec<Input>,
    pub output: Option<PortType>,
}

pub struct Input {
    pub name: String,
    pub kind: PortType,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Open,
    /// A number or a flag with no name, no place and no other use.
    Constant(RigId, f64),
    /// The index of a card.
    Wire(usize),
}

impl Graph {
    pub fn new(slide: Arc<Slide>) -> Self {
        let nodes = &slide.rig.nodes;
        let mut uses = BTreeMap::<RigId, usize>::new();
        nodes.iter().flat_map(|node| node.inputs.values()).for_each(|source| *uses.entry(*source).or_default() += 1);
        let is_private =
            |node: &&GraphNode| node.name.is_empty() && node.position == UNPLACED && uses.get(&node.id) == Some(&1);
        let constant = |node: &GraphNode| match node.operation {
            Operation::Number(number) => Some((node.id, Source::Constant(node.id, number))),
            Operation::Flag(flag) => Some((node.id, Source::Constant(node.id, flag.into()))),
            _ => None,
        };
        let mut sources: BTreeMap<_, _> = nodes.iter().filter(is_private).filter_map(constant).collect();
        let drawn: Vec<_> = nodes.iter().filter(|node| !sources.contains_key(&node.id)).collect();
        sources.extend(drawn.iter().enumerate().map(|(index, node)| (node.id, Source::Wire(index))));
        let card = |node: &GraphNode| {
            let source =
                |name: &str| node.inputs.get(name).and_then(|id| sources.get(id)).copied().unwrap_or(Source::Open);
            let ports = rig::inputs(&node.operation).unwrap_or_default();
            Card {
                rect: Rect::from_min_size(
                    pos2(node.position.0 as f32, node.position.1 as f32),
                    card::size(&node.operation),
                ),
                inputs: ports.into_iter().map(|(name, kind)| Input { source: source(&name), name, kind }).collect(),
                output: rig::output(&node.operation),
                node: node.clone(),
            }
        };
        let mut graph = Self { cards: drawn.into_iter().map(card).collect(), resting: Readings::of(&slide), slide };
        graph.place_the_rest();
        graph
    }

    /// Below those that have a place.
    fn place_the_rest(&mut self) {
        let (rest, placed): (Vec<_>, Vec<_>) =
            (0..self.cards.len()).partition(|index| self.cards[*index].node.position == UNPLACED);
        let taken = placed.iter().map(|index| self.cards[*index].rect).reduce(Rect::union);
        let corner = taken.map_or(Pos2::ZERO, |taken| taken.left_bottom() + vec2(0.0, arrange::GAP.y));
        for (index, offset) in rest.iter().zip(self.arranged(&rest)) {
            self.cards[*index].rect = Rect::from_min_size(corner + offset, self.cards[*index].rect.size());
        }
    }

    fn arranged(&self, cards: &[usize]) -> Vec<Vec2> {
        let own: BTreeMap<_, _> = cards.iter().copied().zip(0..).collect();
        let edges = self.wires().map(|(from, to, _)| (from, to)).chain(self.feeds());
        let edges: Vec<_> = edges.filter_map(|(from, to)| Some((*own.get(&from)?, *own.get(&to)?))).collect();
        arrange::arrange(&cards.iter().map(|index| self.cards[*index].rect.size()).collect::<Vec<_>>(), &edges)
    }

    /// The cards at each end, and the input.
    pub fn wires(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.cards.iter().enumerate().flat_map(|(to, card)| {
            card.inputs.iter().enumerate().filter_map(move |(port, input)| match input.source {
                Source::Wire(from) => Some((from, to, port)),
                _ => None,
            })
        })
    }

    /// Pairs of cards, of which the second reads a value that the first gives to a shape.
    pub fn feeds(&self) -> impl Iterator<Item = (usize, usize)> {
        let feeds = self.resting.iter().flat_map(|readings| &readings.feeds);
        feeds.filter_map(|(from, to)| Some((self.index_of(*from)?, self.index_of(*to)?)))
    }

    pub fn index_of(&self, id: RigId) -> Option<usize> {
        self.cards.iter().position(|card| card.node.id == id)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.cards.iter().map(|card| card.rect).reduce(Rect::union)
    }

    /// The nearest place to the right of `wanted` where a card of that size covers no other.
    pub fn free_place(&self, mut wanted: Rect) -> Pos2 {
        while let Some(card) = self.cards.iter().find(|card| card.rect.intersects(wanted.expand(8.0))) {
            wanted = wanted.translate(vec2(card.rect.right() + arrange::GAP.x - wanted.left(), 0.0));
        }
        wanted.min
    }

    /// Moves the `moved` cards. Those with no place are given the one that they are drawn at, so that none jumps.
    pub fn moving(&self, moved: &BTreeSet<RigId>, offset: Vec2) -> Vec<RigCommand> {
        let command = |card: &Card| match moved.contains(&card.node.id) {
            true => Some(placed(card.node.clone(), card.rect.min + offset)),
            false => (card.node.position == UNPLACED).then(|| placed(card.node.clone(), card.rect.min)),
        };
        self.cards.iter().filter_map(command).map(RigCommand::SetNode).collect()
    }

    pub fn tidying(&self) -> Vec<RigCommand> {
        let offsets = self.arranged(&(0..self.cards.len()).collect::<Vec<_>>());
        let nodes = self.cards.iter().zip(offsets).map(|(card, offset)| placed(card.node.clone(), offset.to_pos2()));
        nodes.map(RigCommand::SetNode).collect()
    }

    /// With their constants.
    pub fn removing(&self, nodes: &BTreeSet<RigId>) -> Vec<RigCommand> {
        let cards = self.cards.iter().filter(|card| nodes.contains(&card.node.id));
        cards
            .flat_map(|card| card.inputs.iter().filter_map(Input::constant).chain([card.node.id]))
            .map(RigCommand::Remove)
            .collect()
    }

    /// Copies with the same wires, and the ids of those that are drawn.
    pub fn duplicating(
        &self,
        nodes: &BTreeSet<RigId>,
        mut fresh_id: impl FnMut() -> u64,
    ) -> (Vec<RigCommand>, BTreeSet<RigId>) {
        let cards: Vec<_> = self.cards.iter().filter(|card| nodes.contains(&card.node.id)).collect();
        let constants = cards.iter().flat_map(|card| card.inputs.iter().filter_map(Input::constant));
        let twins: BTreeMap<_, _> = constants.chain(nodes.iter().copied()).map(|id| (id, RigId(fresh_id()))).collect();
        let (mut commands, mut wires) = (self.moving(&BTreeSet::new(), Vec2::ZERO), Vec::new());
        for node in self.slide.rig.nodes.iter().filter(|node| twins.contains_key(&node.id)) {
            let twin = GraphNode::new(twins[&node.id], &node.name, node.operation.clone());
            wires.extend(node.inputs.iter().map(|(input, from)| RigCommand::Wire {
                node: twin.id,
                input: input.clone(),
                from: Some(*twins.get(from).unwrap_or(from)),
            }));
            commands.push(RigCommand::SetNode(match cards.iter().find(|card| card.node.id == node.id) {
                Some(card) => placed(twin, card.rect.min + vec2(30.0, 30.0)),
                None => twin,
            }));
        }
        commands.extend(wires);
        (commands, nodes.iter().map(|id| twins[id]).collect())
    }
}

pub fn placed(node: GraphNode, corner: Pos2) -> GraphNode {
    let position = (f64::from(corner.x.round()), f64::from(corner.y.round()));
    GraphNode { position: if position == UNPLACED { (0.0, 0.25) } else { position }, ..node }
}

impl Input {
    fn constant(&self) -> Option<RigId> {
        if let Source::Constant(id, _) = self.source { Some(id) } else { None }
    }
}

impl Card {
    /// `None` unplugs the input.
    pub fn wiring(&self, port: usize, from: Option<RigId>) -> Vec<RigCommand> {
        let input = &self.inputs[port];
        let wire = RigCommand::Wire { node: self.node.id, input: input.name.clone(), from };
        input.constant().map(RigCommand::Remove).into_iter().chain([wire]).collect()
    }

    /// Gives an input that has no wire this value. `id` is for a constant that it has not had.
    pub fn setting(&self, port: usize, value: f64, id: RigId) -> Vec<RigCommand> {
        let input = &self.inputs[port];
        let operation = match input.kind {
            PortType::Number => Operation::Number(value),
            PortType::Flag if value == 0.0 => Operation::Flag(false),
            // A flag with no wire is on.
            PortType::Flag => return self.wiring(port, None),
        };
        let id = input.constant().unwrap_or(id);
        let wire = RigCommand::Wire { node: self.node.id, input: input.name.clone(), from: Some(id) };
        vec![RigCommand::SetNode(GraphNode::new(id, "", operation)), wire]
    }

    /// A formula's new names take over the wires and constants of those that it has lost. The rest of those go.
    pub fn changing(&self, operation: Operation) -> Vec<RigCommand> {
        let names: Vec<_> = rig::inputs(&operation).unwrap_or_default().into_iter().map(|port| port.0).collect();
        let mut gained = names.iter().filter(|name| self.inputs.iter().all(|input| input.name != **name));
        let (mut node, mut removals) = (GraphNode { operation, ..self.node.clone() }, Vec::new());
        for lost in self.inputs.iter().filter(|input| !names.contains(&input.name)) {
            match node.inputs.remove(&lost.name).zip(gained.next()) {
                Some((source, name)) => _ = node.inputs.insert(name.clone(), source),
                None => removals.extend(lost.constant().map(RigCommand::Remove)),
            }
        }
        std::iter::once(RigCommand::SetNode(node)).chain(removals).collect()
    }
}
