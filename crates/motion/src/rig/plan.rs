//! Decides which nodes are active, which way two-way links run, and in what order the nodes do.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use kinedeck_model::formula::Formula;
use kinedeck_model::rig::{Datum, Edge, GraphNode, Operation, RigId, Slot};
use kinedeck_model::{Content, ShapeId, Slide};

use super::{ShapeBox, graph, ports};
use crate::score::Shapes;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    #[error("{} depend on each other in a cycle", .0.iter().map(|node| &*node.label).collect::<Vec<_>>().join(", "))]
    Cycle(Vec<Culprit>),
    #[error("{} and {} both write the {datum:?} of one shape", .nodes[0].label, .nodes[1].label)]
    TwoWriters { nodes: [Culprit; 2], datum: Datum },
    #[error("{}: {cause}", .node.label)]
    BadNode { node: Culprit, cause: String },
    #[error("{0}")]
    OutOfRange(String),
}

/// A node that a [`GraphError`] blames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Culprit {
    pub id: RigId,
    pub label: String,
}

impl Culprit {
    fn of(node: &GraphNode) -> Self {
        Self { id: node.id, label: node.label() }
    }
}

pub struct Plan {
    /// By node.
    pub tasks: Vec<Task>,
    /// The active nodes, each after those that it depends on.
    pub order: Vec<usize>,
}

#[derive(Default)]
pub struct Task {
    /// The index of the node that each input is wired to.
    pub wires: BTreeMap<String, usize>,
    pub formula: Formula,
    /// Of a two-way link's ends, the one that the others follow.
    pub source: usize,
    pub reads: Vec<Slot>,
    pub writes: Vec<Slot>,
}

impl Plan {
    /// Two-way links run away from what other nodes write, and then away from what is `supplied`.
    pub fn new(slide: &Slide, supplied: &[Slot]) -> Result<Self, GraphError> {
        slide.rig.check().map_err(|cause| GraphError::OutOfRange(cause.to_string()))?;
        let (nodes, shapes) = (&slide.rig.nodes, Shapes::of(slide));
        let indices: BTreeMap<_, _> = nodes.iter().map(|node| node.id).zip(0..).collect();
        let mut tasks = Vec::new();
        for node in nodes {
            let bad = |cause| GraphError::BadNode { node: Culprit::of(node), cause };
            let mut task = wire(node, nodes, |id| indices.get(&id).copied()).map_err(bad)?;
            (task.reads, task.writes) = one_way_slots(&node.operation, &shapes);
            tasks.push(task);
        }
        let settings = settings(nodes, &tasks);
        let setting = |task: &Task, input: &str| task.wires.get(input).map_or(Some(1.0), |source| settings[*source]);
        let is_active = |index: &usize| {
            let lacks_value =
                matches!(nodes[*index].operation, Operation::Write(..)) && !tasks[*index].wires.contains_key("value");
            ports::output(&nodes[*index].operation).is_some()
                || !(lacks_value || setting(&tasks[*index], "active") == Some(0.0))
        };
        let active: Vec<_> = (0..nodes.len()).filter(is_active).collect();
        // A switch that is set once and for all does not depend on its other input.
        for (node, task) in nodes.iter().zip(&mut tasks) {
            if let (Operation::Switch, Some(when)) = (&node.operation, setting(task, "when")) {
                task.wires.remove(if when == 0.0 { "then" } else { "else" });
            }
        }
        let mut writers = Writers { nodes, by_slot: BTreeMap::new() };
        for &index in &active {
            tasks[index].writes.iter().try_for_each(|slot| writers.claim(*slot, index))?;
        }
        orient(&mut tasks, &active, &mut writers, supplied)?;
        Ok(Self { order: sort(nodes, &tasks, &active, &writers.by_slot)?, tasks })
    }
}

fn wire(node: &GraphNode, nodes: &[GraphNode], index_of: impl Fn(RigId) -> Option<usize>) -> Result<Task, String> {
    let ports = ports::inputs(&node.operation).map_err(|cause| cause.to_string())?;
    let mut task = Task::default();
    if let Operation::Formula(text) = &node.operation {
        task.formula = Formula::parse(text).map_err(|cause| cause.to_string())?;
    }
    for (name, source) in &node.inputs {
        let (_, kind) = ports.iter().find(|port| port.0 == *name).ok_or(format!("it has no input {name:?}"))?;
        let source = index_of(*source).ok_or(format!("its input {name:?} is wired to no node"))?;
        if ports::output(&nodes[source].operation) != Some(*kind) {
            return Err(format!("its input {name:?} takes a {kind:?}, which {} does not give", nodes[source].label()));
        }
        task.wires.insert(name.clone(), source);
    }
    Ok(task)
}

/// The value of each node that depends on neither shapes nor time.
fn settings(nodes: &[GraphNode], tasks: &[Task]) -> Vec<Option<f64>> {
    let mut values = vec![None; nodes.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (index, task) in tasks.iter().enumerate() {
            if values[index].is_none() && task.wires.values().all(|source| values[*source].is_some()) {
                values[index] = graph::calculate(&nodes[index].operation, task, &values);
                has_grown |= values[index].is_some();
            }
        }
    }
    values
}

fn slots(shapes: &[ShapeId], data: &[Datum]) -> Vec<Slot> {
    shapes.iter().flat_map(|shape| data.iter().map(|datum| (*shape, *datum))).collect()
}

/// What a node reads and writes, apart from the ends of a two-way link.
fn one_way_slots(operation: &Operation, all: &Shapes) -> (Vec<Slot>, Vec<Slot>) {
    let (place, pose, frame) = (&ShapeBox::DATA[..2], &ShapeBox::DATA[..3], &ShapeBox::DATA[..5]);
    match operation {
        &Operation::Read(shape, datum) => (vec![(shape, datum)], Vec::new()),
        &Operation::Write(shape, datum) => (Vec::new(), vec![(shape, datum)]),
        &Operation::Follow { shape, leader, turns, .. } => {
            let data = if turns { pose } else { place };
            (slots(&[leader], data), slots(&[shape], data))
        }
        &Operation::LookAt { shape, target, .. } => (slots(&[shape, target], place), vec![(shape, Datum::Angle)]),
        Operation::Align { edge: Edge::Center | Edge::Middle, .. } => Default::default(),
        Operation::Align { shapes, .. } => (slots(shapes, &frame[2..]), Vec::new()),
        Operation::Distribute { shapes } => match &shapes[..] {
            [first, between @ .., last] => (slots(&[*first, *last], place), slots(between, place)),
            _ => Default::default(),
        },
        &Operation::Connector(shape) => match all.get(shape).map(|shape| &shape.content) {
            Some(Content::Connector { start, end }) => {
                let glued: Vec<_> = start.iter().chain(end).map(|(shape, _)| *shape).collect();
                (slots(&glued, frame), slots(&[shape], frame))
            }
            _ => Default::default(),
        },
        _ => Default::default(),
    }
}

/// The ends of a two-way link.
pub fn ends(operation: &Operation) -> Vec<Slot> {
    match operation {
        Operation::Equal { first, second, .. } => vec![*first, *second],
        Operation::Align { shapes, edge: Edge::Left | Edge::Center | Edge::Right } => slots(shapes, &[Datum::X]),
        Operation::Align { shapes, .. } => slots(shapes, &[Datum::Y]),
        _ => Vec::new(),
    }
}

struct Writers<'a> {
    nodes: &'a [GraphNode],
    by_slot: BTreeMap<Slot, usize>,
}

impl Writers<'_> {
    fn claim(&mut self, slot: Slot, node: usize) -> Result<(), GraphError> {
        let labels = |other: usize| [other, node].map(|node| Culprit::of(&self.nodes[node]));
        self.by_slot
            .insert(slot, node)
            .map_or(Ok(()), |other| Err(GraphError::TwoWriters { nodes: labels(other), datum: slot.1 }))
    }
}

/// Spreads outwards from each known value in turn. A loop of links comes back to a value that is already written.
fn orient(tasks: &mut [Task], active: &[usize], writers: &mut Writers, supplied: &[Slot]) -> Result<(), GraphError> {
    let nodes = writers.nodes;
    let mut links = BTreeMap::<Slot, Vec<usize>>::new();
    let mut first_ends = Vec::new();
    for &index in active {
        let ends = ends(&nodes[index].operation);
        first_ends.extend(ends.first());
        ends.into_iter().for_each(|end| links.entry(end).or_default().push(index));
    }
    let seeds: Vec<_> = writers.by_slot.keys().chain(supplied).copied().chain(first_ends).collect();
    let mut oriented = BTreeSet::new();
    for seed in seeds {
        let mut known = VecDeque::from([seed]);
        while let Some(slot) = known.pop_front() {
            for index in links.remove(&slot).into_iter().flatten().filter(|index| oriented.insert(*index)) {
                let (task, mut others) = (&mut tasks[index], ends(&nodes[index].operation));
                task.source = others.iter().position(|end| *end == slot).unwrap_or(0);
                task.reads.push(others.remove(task.source));
                others.iter().try_for_each(|end| writers.claim(*end, index))?;
                known.extend(&others);
                task.writes = others;
            }
        }
    }
    Ok(())
}

fn sort(
    nodes: &[GraphNode],
    tasks: &[Task],
    active: &[usize],
    writers: &BTreeMap<Slot, usize>,
) -> Result<Vec<usize>, GraphError> {
    let needs = |index: usize| -> BTreeSet<usize> {
        tasks[index]
            .wires
            .values()
            .chain(tasks[index].reads.iter().filter_map(|slot| writers.get(slot)))
            .copied()
            .collect()
    };
    let (mut waiting, mut users) = (vec![0; nodes.len()], vec![Vec::new(); nodes.len()]);
    for &index in active {
        for source in needs(index) {
            waiting[index] += 1;
            users[source].push(index);
        }
    }
    let mut order: Vec<_> = active.iter().copied().filter(|index| waiting[*index] == 0).collect();
    let mut done = 0;
    while let Some(&next) = order.get(done) {
        for &user in &users[next] {
            waiting[user] -= 1;
            order.extend((waiting[user] == 0).then_some(user));
        }
        done += 1;
    }
    // Whatever still waits, waits for something else that does. Following that leads into a cycle.
    let mut trail = Vec::new();
    let mut next = active.iter().copied().find(|index| waiting[*index] > 0);
    while let Some(index) = next {
        if let Some(start) = trail.iter().position(|seen| *seen == index) {
            return Err(GraphError::Cycle(
                trail[start..].iter().map(|index: &usize| Culprit::of(&nodes[*index])).collect(),
            ));
        }
        trail.push(index);
        next = needs(index).into_iter().find(|source| waiting[*source] > 0);
    }
    Ok(order)
}
