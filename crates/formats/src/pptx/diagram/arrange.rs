//! Gives each node its area. A node whose children do not fit acts as if it were smaller, until they do.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::text::{LARGEST_FONT, SMALLEST_FONT};
use super::tree::{Node, Tree};
use crate::pptx::units::Measure;
use crate::xml::Walk;

/// Content that is this much too large counts as fitting.
const SLACK: f64 = 1.002;
const MOST_TRIALS: usize = 5;
const UNSCALED: Vec2 = Vec2::new(1.0, 1.0);

pub fn along(size: Size, axis: usize) -> f64 {
    [size.width, size.height][axis]
}

/// A pair whose `first` lies on `axis`.
pub fn oriented(axis: usize, first: f64, second: f64) -> Vec2 {
    if axis == 0 { Vec2::new(first, second) } else { Vec2::new(second, first) }
}

/// How much of the spare room goes before something with this alignment.
pub fn share_before(alignment: Option<&str>) -> f64 {
    match alignment {
        Some("l" | "t") => 0.0,
        Some("r" | "b") => 1.0,
        _ => 0.5,
    }
}

impl Node<'_> {
    /// The axis that its children follow one another on.
    pub fn axis(&self) -> usize {
        usize::from(matches!(self.parameter("linDir"), Some("fromT" | "fromB")))
    }

    fn is_hierarchy(&self) -> bool {
        self.kind().starts_with("hier")
    }

    fn is_unbounded(&self, axis: usize) -> bool {
        let mut own = self.rules.iter().filter(|rule| rule.text_of("for").is_none());
        own.any(|rule| rule.text_of("type") == Some(["w", "h"][axis]) && rule.text_of("val") == Some("INF"))
    }

    /// Puts it within `slot` by its own alignment.
    pub fn align_in(&mut self, slot: Rect) {
        let [across, down] = ["horzAlign", "vertAlign"].map(|name| share_before(self.parameter(name)));
        let spare = slot.size() - self.area.size();
        self.area = self.area.with_origin(slot.origin() + Vec2::new(spare.width * across, spare.height * down));
    }
}

impl Tree<'_> {
    /// Afterwards, areas are within the diagram and text has its size.
    pub fn arrange(&mut self, room: Size) {
        // Where boxes follow their text, the text is made as large as the diagram has room for.
        let (mut fitting, mut too_large) = (SMALLEST_FONT, LARGEST_FONT);
        if !self.fits_with(LARGEST_FONT, room) {
            while too_large - fitting > 1.0 && self.spend(0) {
                let size = f64::midpoint(fitting, too_large).round();
                *if self.fits_with(size, room) { &mut fitting } else { &mut too_large } = size;
            }
            self.fits_with(if fitting > SMALLEST_FONT { fitting } else { 12.0 }, room);
        }
        self.nodes[0].align_in(room.to_rect());
        for index in 0..self.nodes.len() {
            let shift =
                self.nodes[index].parent.map_or(Vec2::ZERO, |parent| self.nodes[parent].area.origin().to_vec2());
            let node = &mut self.nodes[index];
            node.area = node.area + shift;
            node.ring = node.ring.map(|ring| ring + node.area.origin().to_vec2());
        }
        self.nodes.iter_mut().for_each(adjust_as_authored);
        self.route_connectors();
        self.size_text();
    }

    fn fits_with(&mut self, largest_font: f64, room: Size) -> bool {
        self.largest_font = largest_font;
        self.nodes.iter_mut().for_each(|node| node.least = Size::ZERO);
        for round in 0..2 {
            self.is_crowded = false;
            self.nodes.iter_mut().for_each(|node| node.values = Default::default());
            self.nodes[0].values.set("w", room.width);
            self.nodes[0].values.set("h", room.height);
            self.lay(0);
            if round == 0 && !self.equalize() {
                break;
            }
        }
        !self.is_crowded && (0..self.nodes.len()).all(|node| self.holds_unshrinkable_text(node))
    }

    /// Boxes that have to be equal all take the size of the one that grew most. False if none has to change.
    fn equalize(&mut self) -> bool {
        let mut has_changed = false;
        for owner in 0..self.nodes.len() {
            for constraint in self.nodes[owner].constraints.clone().iter().filter(|own| own.operator == "equ") {
                let Some(axis) = ["w", "h"].iter().position(|own| *own == constraint.target.quantity) else { continue };
                let mut group = self.aimed_at(owner, constraint.target);
                group.retain(|node| self.nodes[*node].kind() == "tx");
                let most = group.iter().map(|node| along(self.nodes[*node].needed, axis)).fold(0.0, f64::max);
                for node in group {
                    let least = &mut self.nodes[node].least;
                    has_changed |= along(*least, axis) < most;
                    *least = least.max(oriented(axis, most, 0.0).to_size());
                }
            }
        }
        has_changed
    }

    pub fn size(&self, node: usize) -> Size {
        self.nodes[node].area.size()
    }

    pub fn put(&mut self, node: usize, origin: impl Into<Point>) {
        self.nodes[node].area = self.nodes[node].area.with_origin(origin);
    }

    /// Gives a node its size, and its children their areas within it.
    pub fn lay(&mut self, node: usize) {
        self.nodes[node].values.is_arranged = false;
        let size = if self.nodes[node].is_leaf() { self.leaf_size(node) } else { self.fitted(node) };
        self.nodes[node].area = size.to_rect();
        self.nodes[node].values.is_arranged = true;
    }

    fn leaf_size(&mut self, node: usize) -> Size {
        if self.nodes[node].kind() == "conn" {
            // So that its pads come out as shares of the distance.
            self.nodes[node].values.set("connDist", 1.0);
        }
        self.constrain(node, UNSCALED);
        let own = &self.nodes[node];
        let fills = own.figure().is_some() && own.kind() != "conn";
        let length = |axis| own.values.length(axis).unwrap_or_else(|| if fills { self.room(node, axis) } else { 0.0 });
        let size = Size::new(length(0), length(1));
        let size = self.grown(node, size);
        // What lies within it fills it.
        for inner in self.descendants(node) {
            self.constrain(inner, UNSCALED);
            self.nodes[inner].area = size.to_rect();
        }
        size
    }

    /// The most that a container may take up.
    fn limits(&self, node: usize) -> Size {
        let own = &self.nodes[node];
        let Some(parent) = own.parent.map(|parent| &self.nodes[parent]) else { return self.own_room(node) };
        let limit = |axis| {
            let is_free = own.kind() == "composite"
                || own.is_unbounded(axis)
                || own.is_hierarchy() && parent.is_hierarchy()
                || own.kind() == "lin" && parent.kind() == "lin" && axis != own.axis();
            let given = own.values.length(axis).filter(|length| *length > 0.0);
            let inherited = (parent.kind() == "composite").then(|| self.room(node, axis));
            given.or(inherited).filter(|_| !is_free).unwrap_or(f64::INFINITY)
        };
        Size::new(limit(0), limit(1))
    }

    pub fn own_room(&self, node: usize) -> Size {
        Size::new(self.room(node, 0), self.room(node, 1))
    }

    fn fitted(&mut self, node: usize) -> Size {
        let (subtree, is_line) = (node..self.descendants(node).end, self.nodes[node].kind() == "lin");
        let before: Vec<_> = self.nodes[subtree.clone()].iter().map(|own| own.values.clone()).collect();
        let was_crowded = self.is_crowded;
        let attempt = |tree: &mut Self, scale: Vec2| {
            tree.nodes[subtree.clone()].iter_mut().zip(&before).for_each(|(own, values)| own.values.clone_from(values));
            tree.is_crowded = was_crowded;
            tree.spend(16 * before.len());
            tree.attempt(node, scale)
        };
        let (mut scale, mut size) = (UNSCALED, attempt(self, UNSCALED));
        let (limits, main) = (self.limits(node), self.nodes[node].axis());
        let follows_font = self.nodes[subtree.clone()].iter().any(|own| own.values.follows_font);
        let refers_to = |axis: usize| {
            let mut references = self.nodes[node].constraints.iter().filter_map(|own| own.reference);
            references.any(|aim| aim.scope == "self" && aim.quantity == ["w", "h"][axis])
        };
        // Each remedy is the axes that it is judged on, and the sides that it takes to be shorter.
        let remedies: Vec<(Vec<usize>, Vec<usize>)> = match self.nodes[node].kind() {
            "composite" | "pyra" => Vec::new(),
            "lin" => [(main, main), (1 - main, 1 - main), (1 - main, main), (main, 1 - main)]
                .into_iter()
                .filter(|(judged, shortened)| {
                    refers_to(*shortened) && (judged == shortened || *judged == main || !follows_font)
                })
                .map(|(judged, shortened)| (vec![judged], vec![shortened]))
                .collect(),
            _ => Vec::from_iter((refers_to(0) || refers_to(1)).then(|| (vec![0, 1], vec![0, 1]))),
        };
        for (judged, shortened) in remedies {
            let excess = |size| judged.iter().map(|axis| along(size, *axis) / along(limits, *axis)).fold(0.0, f64::max);
            let scaled = |factor: f64| {
                let [across, down] = [0, 1].map(|axis| if shortened.contains(&axis) { factor } else { 1.0 });
                Vec2::new(scale.x * across, scale.y * down)
            };
            if excess(size) > SLACK && self.spend(0) {
                let found = solve(excess(size), |factor| excess(attempt(self, scaled(factor))));
                scale = scaled(found.unwrap_or(1.0));
                size = attempt(self, scale);
            }
        }
        let [across, down] = [0, 1].map(|axis| (along(limits, axis) / along(size, axis).max(1e-9)).min(1.0));
        self.is_crowded |= follows_font && across.min(down) * SLACK < 1.0;
        let factors = if is_line { Vec2::new(across, down) } else { UNSCALED * across.min(down) };
        self.squeeze(node, factors);
        Size::new(size.width * factors.x, size.height * factors.y)
    }

    fn squeeze(&mut self, node: usize, factors: Vec2) {
        let map =
            |area: Rect| Rect::new(area.x0 * factors.x, area.y0 * factors.y, area.x1 * factors.x, area.y1 * factors.y);
        for index in node..self.descendants(node).end {
            let own = &mut self.nodes[index];
            (own.area, own.ring) = (map(own.area), own.ring.map(map));
        }
    }

    /// Gives the size of the children together, which start at the origin.
    fn attempt(&mut self, node: usize, mut scale: Vec2) -> Size {
        let (room, children) = (self.own_room(node), self.nodes[node].children.clone());
        if let Some(aspect) = self.nodes[node].amount("ar").filter(|aspect| *aspect > 0.0 && room.area() > 0.0) {
            let width = room.width.min(room.height * aspect);
            scale = Vec2::new(width / room.width, width / aspect / room.height);
        }
        self.constrain(node, scale);
        children.iter().for_each(|child| self.lay(*child));
        // Places may refer to sizes that have only now been found.
        self.constrain(node, scale);
        for child in children {
            if self.nodes[child].is_leaf() {
                self.lay(child);
            }
        }
        let extent = self.place_children(node);
        let shift = Affine::translate(-extent.origin().to_vec2());
        for child in self.nodes[node].children.clone() {
            self.put(child, shift * self.nodes[child].area.origin());
        }
        self.nodes[node].ring = self.nodes[node].ring.map(|ring| shift.transform_rect_bbox(ring));
        extent.size()
    }
}

/// The factor at which `excess` is 1, by the secant method. At a factor of 1 it is `first`.
fn solve(first: f64, mut excess: impl FnMut(f64) -> f64) -> Option<f64> {
    let (mut last, mut factor) = ((1.0, first), 1.0 / first);
    for _ in 0..MOST_TRIALS {
        let now = excess(factor);
        if (now - 1.0).abs() < SLACK - 1.0 {
            return Some(factor);
        }
        let slope = Some((now - last.1) / (factor - last.0)).filter(|slope| *slope > 1e-6)?;
        (last, factor) = ((factor, now), factor + (1.0 - now) / slope);
        if !(1e-5..1.0).contains(&factor) {
            return None;
        }
    }
    Some(factor)
}

/// The author may have resized, moved or turned a shape by hand.
fn adjust_as_authored(node: &mut Node) {
    let (settings, size) = (node.presented.child("prSet"), node.area.size());
    let [wider, taller] =
        ["custScaleX", "custScaleY"].map(|name| settings.fraction(name).unwrap_or(1.0).clamp(0.0, 100.0));
    let [across, down] = ["X", "Y"].map(|axis| {
        let shares = ["custLinFact", "custLinFactNeighbor"].map(|name| settings.fraction(&format!("{name}{axis}")));
        shares.into_iter().flatten().sum::<f64>().clamp(-100.0, 100.0)
    });
    let center = node.area.center() + Vec2::new(across * size.width, down * size.height);
    node.area = Rect::from_center_size(center, (size.width * wider, size.height * taller));
    node.turn += settings.degrees("custAng").unwrap_or(0.0);
}
