//! Restores rods, ropes, hinges and gaps with the least movement.
//!
//! All links are solved together by damped Gauss-Newton steps, since mending them one by one takes hundreds of passes
//! over a short chain. Every shape weighs the same, and turns as a solid box of its size does.

use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::ShapeId;
use kinedeck_model::rig::{Anchor, Link, LinkKind};
use kinedeck_picture::kurbo::Vec2;

use super::{Boxes, ShapeBox, place_of};
use crate::skyline::Skyline;

/// Points.
const TOLERANCE: f64 = 1e-3;
const MOST_STEPS: u32 = 200;
const MOST_CONTACTS: usize = 300;
/// Points. A step is at most half of the shortest link, but need not be shorter than this.
const LEAST_STRIDE: f64 = 10.0;
/// Points. A chain that is pushed straight along itself needs a nudge to fold.
const NUDGE: Vec2 = Vec2::new(0.3, 1.0);

/// One equation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    link: usize,
    /// For a gap: its two shapes, in their order along the axis.
    pair: Option<(ShapeId, ShapeId)>,
    /// For a hinge or a gap: whether it acts down rather than across.
    down: bool,
}

/// How far a rule is off, and how that changes as each of its shapes moves and turns by a radian.
struct Row {
    error: f64,
    slopes: [Option<(ShapeId, Vec2, f64)>; 2],
}

struct Solver<'a> {
    links: &'a [Link],
    held: BTreeSet<ShapeId>,
}

/// Moves the boxes that are neither `held` nor pinned, and returns how many steps that took.
/// Links that cannot all hold are left as nearly met as they can be.
pub fn relax(links: &[Link], boxes: &mut Boxes, held: &BTreeSet<ShapeId>) -> u32 {
    let pinned = links.iter().filter_map(|link| if let LinkKind::Pin(shape) = link.kind { Some(shape) } else { None });
    let solver = Solver { links, held: held.iter().copied().chain(pinned).collect() };
    let worst = |boxes: &Boxes| links.iter().map(|link| excess(&link.kind, boxes).abs()).fold(0.0, f64::max);
    let mut steps = solver.solve(boxes);
    if worst(boxes) > super::SLACK {
        let mut nudged = boxes.clone();
        let linked: BTreeSet<_> =
            links.iter().flat_map(|link| link.kind.ends()).flatten().filter_map(|end| end.shape).collect();
        for (shape, turn) in linked.difference(&solver.held).zip([1.0, 0.5].into_iter().cycle()) {
            nudged.entry(*shape).and_modify(|own| own.center += NUDGE * turn);
        }
        steps += solver.solve(&mut nudged);
        if worst(&nudged) < worst(boxes) - super::SLACK {
            *boxes = nudged;
        }
    }
    steps
}

/// Points by which a link is stretched, or squeezed if negative.
pub fn excess(link: &LinkKind, boxes: &Boxes) -> f64 {
    let distance = link.ends().and_then(|ends| Some(place_of(ends[0], boxes)?.distance(place_of(ends[1], boxes)?)));
    match (link, distance) {
        (LinkKind::Rod { length: Some(length), .. }, Some(distance)) => distance - length,
        (LinkKind::Rope { length: Some(length), .. }, Some(distance)) => (distance - length).max(0.0),
        (LinkKind::Hinge { .. }, Some(distance)) => distance,
        (LinkKind::NoOverlap { shapes, gap }, _) => {
            -overlaps(shapes, *gap, boxes).map(|found| found.2).fold(0.0, f64::max)
        }
        _ => 0.0,
    }
}

/// Each pair that overlaps, in order along the axis on which it parts soonest; whether that is down; and the depth.
fn overlaps(shapes: &[ShapeId], gap: f64, boxes: &Boxes) -> impl Iterator<Item = ((ShapeId, ShapeId), bool, f64)> {
    let known: Vec<_> =
        shapes.iter().filter_map(|shape| boxes.get(shape).map(|own| (*shape, own.center, own.reach()))).collect();
    let count = known.len();
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second))).filter_map(move |(first, second)| {
        let (first, second) = (known[first], known[second]);
        let apart = second.1 - first.1;
        let depth = first.2 + second.2 + Vec2::new(gap - apart.x.abs(), gap - apart.y.abs());
        let (down, depth, apart) = if depth.y < depth.x { (true, depth.y, apart.y) } else { (false, depth.x, apart.x) };
        let pair = if apart < 0.0 { (second.0, first.0) } else { (first.0, second.0) };
        (depth > TOLERANCE && first.0 != second.0).then_some((pair, down, depth))
    })
}

impl Solver<'_> {
    fn solve(&self, boxes: &mut Boxes) -> u32 {
        // Each with all that it has pulled so far. A rope or a gap is let go rather than made to work backwards.
        let mut rules = BTreeMap::new();
        let mut damping = 1e-4;
        for step in 0..MOST_STEPS {
            self.add_rules(&mut rules, boxes);
            let rows: Vec<_> = rules.keys().map(|rule| self.row(rule, boxes)).collect();
            if rows.iter().all(|row| row.error.abs() <= TOLERANCE) {
                return step;
            }
            let pulls = self.pulls(&rows, boxes, damping);
            let (count, mut next) = (rules.len(), pulls.iter());
            rules.retain(|rule, pulled| {
                next.next().is_some_and(|pull| *pulled + pull >= 0.0 || !self.is_one_sided(rule))
            });
            if rules.len() < count {
                continue;
            }
            let (moved, share) = self.moved(&rows, &pulls, boxes);
            let before: f64 = rows.iter().map(|row| row.error * row.error).sum();
            let after: f64 = rules.keys().map(|rule| self.row(rule, &moved).error.powi(2)).sum();
            if after < before {
                rules.values_mut().zip(&pulls).for_each(|(pulled, pull)| *pulled += pull * share);
                (*boxes, damping) = (moved, (damping / 5.0).max(1e-9));
            } else {
                damping *= 10.0;
            }
            if damping > 1e6 || (after < before && after > before * (1.0 - 1e-9)) {
                return step + 1;
            }
        }
        MOST_STEPS
    }

    fn is_one_sided(&self, rule: &Rule) -> bool {
        matches!(self.links[rule.link].kind, LinkKind::Rope { .. } | LinkKind::NoOverlap { .. })
    }

    fn add_rules(&self, rules: &mut BTreeMap<Rule, f64>, boxes: &Boxes) {
        for (link, Link { kind, .. }) in self.links.iter().enumerate() {
            let mut add = |pair, down| {
                if Option::<(ShapeId, ShapeId)>::is_none(&pair) || rules.len() < self.links.len() + MOST_CONTACTS {
                    rules.entry(Rule { link, pair, down }).or_insert(0.0);
                }
            };
            match kind {
                LinkKind::Rod { .. } => add(None, false),
                LinkKind::Rope { .. } if excess(kind, boxes) > TOLERANCE => add(None, false),
                LinkKind::Hinge { .. } => [false, true].into_iter().for_each(|down| add(None, down)),
                LinkKind::NoOverlap { shapes, gap } => {
                    overlaps(shapes, *gap, boxes).for_each(|(pair, down, _)| add(Some(pair), down))
                }
                _ => {}
            }
        }
    }

    fn row(&self, rule: &Rule, boxes: &Boxes) -> Row {
        let axis = if rule.down { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
        let between = |ends: [Anchor; 2], length: Option<f64>| {
            let places = [place_of(ends[0], boxes)?, place_of(ends[1], boxes)?];
            let apart = places[1] - places[0];
            let along = if length.is_some() && apart.length() > 1e-9 { apart.normalize() } else { axis };
            let slopes = [(0, -along), (1, along)].map(|(end, along)| {
                let shape = ends[end].shape?;
                Some((shape, along, (places[end] - boxes[&shape].center).cross(along)))
            });
            Some(Row { error: apart.dot(along) - length.unwrap_or(0.0), slopes })
        };
        let row = match (&self.links[rule.link].kind, rule.pair) {
            (LinkKind::Rod { ends, length } | LinkKind::Rope { ends, length }, _) => {
                length.and_then(|_| between(*ends, *length))
            }
            (LinkKind::Hinge { ends }, _) => between(*ends, None),
            (LinkKind::NoOverlap { gap, .. }, Some((first, second))) => {
                let (near, far) = (boxes[&first], boxes[&second]);
                let error = (near.reach() + far.reach() - (far.center - near.center)).dot(axis) + gap;
                Some(Row { error, slopes: [Some((first, axis, 0.0)), Some((second, -axis, 0.0))] })
            }
            _ => None,
        };
        let mut row = row.unwrap_or(Row { error: 0.0, slopes: [None; 2] });
        row.slopes = row.slopes.map(|slope| slope.filter(|(shape, ..)| !self.held.contains(shape)));
        row
    }

    /// How hard each rule pulls, in the smallest movement that would meet them all if they were straight.
    fn pulls(&self, rows: &[Row], boxes: &Boxes, damping: f64) -> Vec<f64> {
        let mut columns = BTreeMap::<ShapeId, [Vec<(usize, f64)>; 3]>::new();
        for (index, row) in rows.iter().enumerate() {
            for &(shape, along, turning) in row.slopes.iter().flatten() {
                let own = columns.entry(shape).or_default().iter_mut();
                own.zip([along.x, along.y, turning]).for_each(|(column, slope)| column.push((index, slope)));
            }
        }
        let mut matrix = Skyline::diagonal(rows.len(), damping);
        for (shape, own) in &columns {
            own.iter()
                .zip([1.0, 1.0, inertia(&boxes[shape]).recip()])
                .for_each(|(column, weight)| matrix.add_square(weight, column));
        }
        let mut pulls: Vec<_> = rows.iter().map(|row| row.error).collect();
        matrix.factored().solve(&mut pulls);
        pulls
    }

    /// With the share of the whole step that was short enough to trust.
    fn moved(&self, rows: &[Row], pulls: &[f64], boxes: &Boxes) -> (Boxes, f64) {
        let mut moves = BTreeMap::<ShapeId, (Vec2, f64)>::new();
        for (row, pull) in rows.iter().zip(pulls) {
            for &(shape, along, turning) in row.slopes.iter().flatten() {
                let (shift, angle) = moves.entry(shape).or_default();
                (*shift, *angle) = (*shift - along * *pull, *angle - turning * pull / inertia(&boxes[&shape]));
            }
        }
        let lengths = self
            .links
            .iter()
            .filter_map(|link| if let LinkKind::Rod { length, .. } = link.kind { length } else { None });
        let stride = (lengths.fold(f64::INFINITY, f64::min) / 2.0).max(LEAST_STRIDE);
        let longest =
            moves.values().map(|(shift, angle)| (shift.length() / stride).max(angle.abs() * 2.0)).fold(1.0, f64::max);
        let mut moved = boxes.clone();
        for (shape, (shift, angle)) in moves {
            moved.entry(shape).and_modify(|own| {
                (own.center, own.angle) = (own.center + shift / longest, own.angle + (angle / longest).to_degrees());
            });
        }
        (moved, longest.recip())
    }
}

fn inertia(own: &ShapeBox) -> f64 {
    (own.size.to_vec2().length_squared() / 12.0).max(1.0)
}
