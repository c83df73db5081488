//! How a slide's shapes depend on each other: the update graph, and the links that relaxation keeps.
//!
//! Lengths are points on the slide, angles are degrees clockwise, and times are seconds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ShapeId;
use crate::instrument::{FARTHEST, Instrument, OutOfRange, near, within};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rig {
    pub nodes: Vec<GraphNode>,
    pub links: Vec<Link>,
}

/// Names a node of the graph, or a link, within its slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RigId(pub u64);

/// A node has one output, or else it writes to shapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GraphNode {
    pub id: RigId,
    #[serde(default)]
    pub name: String,
    pub operation: Operation,
    /// By the input's name. A number that is not wired is 0, and a flag is on. A node that writes waits until its
    /// `value`, if it has one, is wired.
    #[serde(default)]
    pub inputs: BTreeMap<String, RigId>,
    /// Where an editor draws it.
    #[serde(default)]
    pub position: (f64, f64),
}

/// One number of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Datum {
    /// Of its centre.
    X,
    Y,
    Angle,
    Width,
    Height,
    /// Only while the slide plays.
    Opacity,
}

pub type Slot = (ShapeId, Datum);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Operation {
    Number(f64),
    Flag(bool),
    /// Runs from 0 to `length` as the slide starts, as an effect does, and stays there.
    Time {
        length: f64,
    },
    Read(ShapeId, Datum),
    /// These six work on `a` and `b`.
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    /// Its inputs are the names in it.
    Formula(String),
    /// Whether `a` is more than `b`.
    Greater,
    Not,
    /// `then` or `else`, by `when`.
    Switch,

    /// From here on, nodes write to shapes while their flag `active` is on. This one writes its `value`.
    Write(ShapeId, Datum),
    /// Two ways: `second = first * factor + offset`.
    Equal {
        first: Slot,
        second: Slot,
        factor: f64,
        offset: f64,
    },
    /// Keeps its place beside the leader. With `turns`, also its angle to it.
    Follow {
        shape: ShapeId,
        leader: ShapeId,
        #[serde(default)]
        turns: bool,
        /// Across, down and angle. Stage 3 takes it from the layout when it is `None`, and when the shape is moved.
        offset: Option<[f64; 3]>,
    },
    /// Points its right side, turned by `angle`, at the target.
    LookAt {
        shape: ShapeId,
        target: ShapeId,
        #[serde(default)]
        angle: f64,
    },
    /// Any way round: the others line up with the one that moves.
    Align {
        shapes: Vec<ShapeId>,
        edge: Edge,
    },
    /// Spaces the centres evenly from the first to the last.
    Distribute {
        shapes: Vec<ShapeId>,
    },
    /// Its glued ends stay on their shapes while those move.
    Connector(ShapeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Left,
    Center,
    Right,
    Top,
    Middle,
    Bottom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub id: RigId,
    pub kind: LinkKind,
}

/// Stage 3 takes a `length` of `None` from the layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum LinkKind {
    /// The ends stay `length` apart.
    Rod { ends: [Anchor; 2], length: Option<f64> },
    /// They are never further apart.
    Rope { ends: [Anchor; 2], length: Option<f64> },
    /// They stay together.
    Hinge { ends: [Anchor; 2] },
    /// Links never move it.
    Pin(ShapeId),
    /// The upright boxes around them stay `gap` apart.
    NoOverlap { shapes: Vec<ShapeId>, gap: f64 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Anchor {
    /// `None` is the slide.
    pub shape: Option<ShapeId>,
    /// From the shape's centre, along its own axes; or a point on the slide.
    pub at: (f64, f64),
}

impl Anchor {
    pub fn center_of(shape: ShapeId) -> Self {
        Self { shape: Some(shape), at: (0.0, 0.0) }
    }
}

/// In one list. With the limits on nodes and links, it bounds the work of one solve.
const MOST_SHAPES: f64 = 100.0;

impl Rig {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.links.is_empty()
    }

    pub fn shapes_mut(&mut self) -> impl Iterator<Item = &mut ShapeId> {
        let in_nodes = self.nodes.iter_mut().flat_map(|node| node.operation.shapes_mut());
        in_nodes.chain(self.links.iter_mut().flat_map(|link| link.kind.shapes_mut()))
    }

    /// Drops what names a shape that `is_gone`. A list of shapes only gets shorter.
    pub fn forget(&mut self, is_gone: impl Fn(ShapeId) -> bool) {
        let is_whole = |shapes: Vec<&mut ShapeId>| !shapes.into_iter().any(|shape| is_gone(*shape));
        let is_list = |shapes: &mut Vec<ShapeId>| {
            shapes.retain(|shape| !is_gone(*shape));
            shapes.len() >= 2
        };
        self.nodes.retain_mut(|node| match &mut node.operation {
            Operation::Align { shapes, .. } | Operation::Distribute { shapes } => is_list(shapes),
            other => is_whole(other.shapes_mut()),
        });
        self.links.retain_mut(|link| match &mut link.kind {
            LinkKind::NoOverlap { shapes, .. } => is_list(shapes),
            other => is_whole(other.shapes_mut()),
        });
        let kept: std::collections::BTreeSet<_> = self.nodes.iter().map(|node| node.id).collect();
        self.nodes.iter_mut().for_each(|node| node.inputs.retain(|_, source| kept.contains(source)));
    }

    pub fn fits(&self, limits: &crate::Limits) -> Result<(), crate::PastLimit> {
        limits.check(crate::Limit::GRAPH_NODES, self.nodes.len() as u64, "the slide's graph")?;
        limits.check(crate::Limit::GRAPH_LINKS, self.links.len() as u64, "the slide's graph")
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        let list = |shapes: &[ShapeId]| within("shapes", shapes.len() as f64, 2.0, MOST_SHAPES);
        for node in &self.nodes {
            within("position", node.position.0.abs() + node.position.1.abs(), 0.0, 1e9)?;
            match &node.operation {
                Operation::Number(number) => within("number", *number, -1e12, 1e12)?,
                Operation::Time { length } => within("length", *length, 0.001, Instrument::LONGEST)?,
                Operation::Equal { factor, offset, .. } => {
                    within("factor", factor.abs(), 1e-6, 1e6).and(near("offset", [*offset]))?;
                }
                Operation::Follow { offset, .. } => near("offset", offset.unwrap_or_default())?,
                Operation::LookAt { angle, .. } => near("angle", [*angle])?,
                Operation::Align { shapes, .. } | Operation::Distribute { shapes } => list(shapes)?,
                _ => {}
            }
        }
        for link in &self.links {
            near("at", link.kind.ends().into_iter().flatten().flat_map(|end| [end.at.0, end.at.1]))?;
            match &link.kind {
                LinkKind::Rod { length, .. } | LinkKind::Rope { length, .. } => {
                    within("length", length.unwrap_or_default(), 0.0, 4.0 * FARTHEST)?;
                }
                LinkKind::NoOverlap { shapes, gap } => list(shapes).and(within("gap", *gap, 0.0, FARTHEST))?,
                LinkKind::Hinge { .. } | LinkKind::Pin(_) => {}
            }
        }
        Ok(())
    }
}

impl GraphNode {
    pub fn new(id: RigId, name: &str, operation: Operation) -> Self {
        Self { id, name: name.into(), operation, inputs: BTreeMap::new(), position: (0.0, 0.0) }
    }

    /// For messages.
    pub fn label(&self) -> String {
        if self.name.is_empty() {
            format!("node {}", self.id.0 & u64::from(u32::MAX))
        } else {
            format!("{:?}", self.name)
        }
    }
}

impl Operation {
    pub fn shapes_mut(&mut self) -> Vec<&mut ShapeId> {
        match self {
            Self::Read(shape, _) | Self::Write(shape, _) | Self::Connector(shape) => vec![shape],
            Self::Equal { first, second, .. } => vec![&mut first.0, &mut second.0],
            Self::Follow { shape, leader: other, .. } | Self::LookAt { shape, target: other, .. } => vec![shape, other],
            Self::Align { shapes, .. } | Self::Distribute { shapes } => shapes.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

impl LinkKind {
    pub fn ends(&self) -> Option<[Anchor; 2]> {
        match self {
            Self::Rod { ends, .. } | Self::Rope { ends, .. } | Self::Hinge { ends } => Some(*ends),
            Self::Pin(_) | Self::NoOverlap { .. } => None,
        }
    }

    pub fn shapes_mut(&mut self) -> Vec<&mut ShapeId> {
        match self {
            Self::Rod { ends, .. } | Self::Rope { ends, .. } | Self::Hinge { ends } => {
                ends.iter_mut().filter_map(|end| end.shape.as_mut()).collect()
            }
            Self::Pin(shape) => vec![shape],
            Self::NoOverlap { shapes, .. } => shapes.iter_mut().collect(),
        }
    }
}
