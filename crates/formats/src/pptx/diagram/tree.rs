//! Runs a layout definition's loops and choices over the data, which gives a tree of nodes to arrange.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use kinedeck_model::{Geometry, Limit};
use kurbo::{Rect, Size};

use super::constraints::{Constraint, Values};
use super::data::Data;
use crate::pptx::units::number;
use crate::xml::{Element, Walk};

/// Points and nodes looked at, in growing the tree and in arranging it, for each part that the limit allows. Large real
/// diagrams take a tenth of what that comes to by default.
const WORK_PER_PART: u64 = 12_500;

#[derive(Default)]
pub struct Node<'a> {
    /// Its `dgm:layoutNode`.
    pub definition: Option<Element<'a>>,
    pub name: &'a str,
    pub point: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Just past its last descendant.
    end: usize,
    pub algorithm: Option<Element<'a>>,
    pub shape: Option<Element<'a>>,
    /// The points whose text it shows.
    pub shown: Vec<usize>,
    pub constraints: Vec<Constraint<'a>>,
    pub rules: Vec<Element<'a>>,
    /// What PowerPoint saved about it.
    pub presented: Option<Element<'a>>,

    pub values: Values<'a>,
    /// Within its parent while it is being arranged, and then within the diagram.
    pub area: Rect,
    /// What its text has made it grow to, and the most of that among the nodes that it has to equal.
    pub needed: Size,
    pub least: Size,
    /// Degrees clockwise, on top of its shape's own.
    pub turn: f64,
    /// An outline that an algorithm gives it.
    pub outline: Option<Geometry>,
    /// Of a cycle: the box of the circle that its children lie on.
    pub ring: Option<Rect>,
    /// Points.
    pub font_size: f64,
}

impl<'a> Node<'a> {
    pub fn kind(&self) -> &'a str {
        self.algorithm.text_of("type").unwrap_or("sp")
    }

    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        self.algorithm.all("param").find(|parameter| parameter.text_of("type") == Some(name)).text_of("val")
    }

    pub fn amount(&self, name: &str) -> Option<f64> {
        number(self.parameter(name)?)
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.kind(), "sp" | "tx" | "conn")
    }

    /// The name of its preset.
    pub fn figure(&self) -> Option<&'a str> {
        self.shape.text_of("type").filter(|name| *name != "none")
    }

    pub fn is_drawn(&self) -> bool {
        self.figure().is_some() && self.shape.flag("hideGeom") != Some(true)
    }
}

pub struct Tree<'a> {
    pub data: &'a Data<'a>,
    /// Each before its descendants.
    pub nodes: Vec<Node<'a>>,
    /// What it, or its data, was cut short at.
    pub cut_by: Option<Limit>,
    /// No constraint's font size is larger than this.
    pub largest_font: f64,
    /// Something whose size follows from its text has had to be squeezed.
    pub is_crowded: bool,
    loops: BTreeMap<&'a str, Element<'a>>,
    work: Cell<usize>,
}

impl<'a> Tree<'a> {
    /// `definition` is the `dgm:layoutDef`.
    pub fn grow(data: &'a Data<'a>, definition: Element<'a>) -> Option<Self> {
        let loops = definition.descendants().filter(|element| element.name() == "forEach");
        let mut tree = Self {
            data,
            nodes: Vec::new(),
            cut_by: data.cut_by,
            largest_font: f64::INFINITY,
            is_crowded: false,
            loops: loops.filter_map(|element| Some((element.text_of("name")?, element))).collect(),
            work: Cell::new(0),
        };
        tree.add(definition.child("layoutNode")?, None, 0, 0);
        Some(tree)
    }

    /// Counts work, and says whether it can still be afforded.
    pub fn spend(&self, steps: usize) -> bool {
        self.work.set(self.work.get().saturating_add(steps));
        (self.work.get() as u64) < WORK_PER_PART.saturating_mul(self.data.limits.diagram_parts)
    }

    pub fn descendants(&self, node: usize) -> Range<usize> {
        node + 1..self.nodes[node].end
    }

    /// The node, then its ancestors.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = &Node<'a>> {
        std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent?]))
    }

    fn add(&mut self, definition: Element<'a>, parent: Option<usize>, point: usize, depth: usize) {
        let (index, name) = (self.nodes.len(), definition.text_of("name").unwrap_or_default());
        let presented = self.data.presented(point, name);
        self.nodes.push(Node { definition: Some(definition), name, point, parent, presented, ..Node::default() });
        parent.into_iter().for_each(|parent| self.nodes[parent].children.push(index));
        self.run(definition, index, point, depth);
        self.nodes[index].end = self.nodes.len();
    }

    fn run(&mut self, block: Element<'a>, node: usize, point: usize, depth: usize) {
        for element in block.elements() {
            let exhausted = (!self.spend(16 + self.data.points.len() / 16)).then_some(Limit::DIAGRAM_PARTS);
            if let Some(limit) = exhausted.or(self.data.reached(self.nodes.len(), depth)) {
                self.cut_by = Some(limit);
                return;
            }
            match element.name() {
                "alg" => self.nodes[node].algorithm = Some(element),
                "shape" => self.nodes[node].shape = Some(element),
                "presOf" => self.nodes[node].shown = self.data.select(point, element),
                "constrLst" if self.spend(64 * element.elements().count()) => {
                    self.nodes[node].constraints.extend(element.elements().filter_map(Constraint::read));
                }
                "ruleLst" => self.nodes[node].rules.extend(element.elements().take(16)),
                "layoutNode" => self.add(element, Some(node), point, depth + 1),
                "forEach" => {
                    let body = element.text_of("ref").and_then(|name| self.loops.get(name).copied()).unwrap_or(element);
                    self.data.select(point, body).into_iter().for_each(|each| self.run(body, node, each, depth + 1));
                }
                "choose" => {
                    let chosen =
                        element.elements().find(|test| test.name() == "else" || self.holds(*test, node, point));
                    chosen.into_iter().for_each(|branch| self.run(branch, node, point, depth + 1));
                }
                _ => {}
            }
        }
    }

    /// Of a `dgm:if`.
    fn holds(&self, test: Element, node: usize, point: usize) -> bool {
        self.spend(self.data.points.len() / 16);
        let own = match test.text_of("func") {
            Some("var") => self.variable(node, test.text_of("arg").unwrap_or_default()).to_owned(),
            _ => self.data.measure(point, test).to_string(),
        };
        let wanted = test.text_of("val").unwrap_or_default();
        let numeric = |word: &str| number(word).or_else(|| word.parse::<bool>().ok().map(f64::from));
        let order = numeric(&own).zip(numeric(wanted)).map_or(own.as_str().cmp(wanted), |(a, b)| a.total_cmp(&b));
        match test.text_of("op").unwrap_or_default() {
            "neq" => order.is_ne(),
            "gt" => order.is_gt(),
            "lt" => order.is_lt(),
            "gte" => order.is_ge(),
            "lte" => order.is_le(),
            _ => order.is_eq(),
        }
    }

    /// The nearest setting, by the author or else by the definition.
    fn variable(&self, node: usize, name: &str) -> &'a str {
        let lists =
            |node: &Node<'a>| [node.presented.child("prSet").child("presLayoutVars"), node.definition.child("varLst")];
        let setting = self.lineage(node).flat_map(lists).find_map(|list| list.child(name));
        setting.text_of("val").unwrap_or(match name {
            "dir" => "norm",
            "hierBranch" => "std",
            "animLvl" => "none",
            "animOne" => "one",
            "resizeHandles" => "rel",
            "chMax" | "chPref" => "-1",
            _ => "0",
        })
    }
}
