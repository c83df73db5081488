//! Keeps shapes in step with each other, after each edit and in each frame.
//!
//! The update graph and relaxation both work on [`Boxes`], and neither remembers anything: the same boxes give the
//! same result.

mod graph;
mod live;
mod plan;
mod ports;
mod readings;
mod rehearsal;
mod relax;
mod route;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_model::resolve::frame::{Space, turn};
use kinedeck_model::rig::{Anchor, Datum, LinkKind, Operation, Rig, RigId, Slot};
use kinedeck_model::{Shape, ShapeId, Slide, Warning};
use kinedeck_picture::kurbo::{Point, Size, Vec2};

pub(crate) use self::live::{Driven, Live, time_length};
use self::plan::Plan;
pub use self::plan::{Culprit, GraphError};
pub use self::ports::{PortType, inputs, output};
pub use self::readings::Readings;
pub use self::rehearsal::{Filmed, Rest};
pub use self::relax::relax;

/// Points. A link that is off by less than this holds.
const SLACK: f64 = 0.01;

/// A shape's box on the slide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeBox {
    pub center: Point,
    /// Degrees clockwise.
    pub angle: f64,
    /// A side is negative while an effect mirrors it.
    pub size: Size,
    pub opacity: f64,
}

pub type Boxes = BTreeMap<ShapeId, ShapeBox>;

/// A link that does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strain {
    pub link: RigId,
    /// Points that it is stretched by, or squeezed by if negative.
    pub excess: f64,
}

impl ShapeBox {
    pub const DATA: [Datum; 6] = [Datum::X, Datum::Y, Datum::Angle, Datum::Width, Datum::Height, Datum::Opacity];

    pub fn get(mut self, datum: Datum) -> f64 {
        *self.datum(datum)
    }

    fn datum(&mut self, datum: Datum) -> &mut f64 {
        match datum {
            Datum::X => &mut self.center.x,
            Datum::Y => &mut self.center.y,
            Datum::Angle => &mut self.angle,
            Datum::Width => &mut self.size.width,
            Datum::Height => &mut self.size.height,
            Datum::Opacity => &mut self.opacity,
        }
    }

    /// Half the sides of the upright box around it.
    fn reach(&self) -> Vec2 {
        turn(self.angle).transform_rect_bbox(self.size.to_rect()).size().to_vec2() / 2.0
    }
}

/// Every shape of a slide, at any depth, as authored.
pub fn boxes(slide: &Slide) -> Boxes {
    fn add(shapes: &[Arc<Shape>], space: Space, boxes: &mut Boxes) {
        for shape in shapes {
            let frame = space.place(&shape.placement);
            boxes.insert(
                shape.id,
                ShapeBox { center: frame.center, angle: frame.rotation, size: frame.size, opacity: 1.0 },
            );
            add(shape.members(), space.of_members(shape), boxes);
        }
    }
    let mut boxes = Boxes::new();
    add(&slide.page.shapes, Space::SLIDE, &mut boxes);
    boxes
}

/// The data in which two sets of boxes differ by more than rounding. Shapes that only one has are left out.
pub fn differences(old: &Boxes, new: &Boxes) -> Vec<Slot> {
    let pairs = new.iter().filter_map(|(shape, new)| Some((*shape, old.get(shape)?, new)));
    let differs = |old: f64, new: f64, datum| {
        let turns = if datum == Datum::Angle { ((new - old) / 360.0).round() } else { 0.0 };
        (new - old - 360.0 * turns).abs() > 2e-4
    };
    let slots = pairs.flat_map(|(shape, old, new)| {
        ShapeBox::DATA
            .into_iter()
            .filter(move |datum| differs(old.get(*datum), new.get(*datum), *datum))
            .map(move |datum| (shape, datum))
    });
    slots.collect()
}

/// Takes from the layout each length and offset that is not set, and the offset of each follower that was moved alone.
pub fn measure(rig: &mut Rig, boxes: &Boxes, edited: &[Slot]) {
    let is_edited = |shape| edited.iter().any(|slot| slot.0 == shape);
    for node in &mut rig.nodes {
        if let Operation::Follow { shape, leader, turns, offset } = &mut node.operation
            && (offset.is_none() || (is_edited(*shape) && !is_edited(*leader)))
            && let Some((own, leader)) = boxes.get(shape).zip(boxes.get(leader))
        {
            let apart = turn(if *turns { -leader.angle } else { 0.0 }) * (own.center - leader.center).to_point();
            *offset = Some([apart.x, apart.y, own.angle - leader.angle]);
        }
    }
    for link in &mut rig.links {
        if let LinkKind::Rod { ends, length } | LinkKind::Rope { ends, length } = &mut link.kind {
            *length = length.or_else(|| Some(place_of(ends[0], boxes)?.distance(place_of(ends[1], boxes)?)));
        }
    }
}

/// Runs the graph and then relaxation on the authored boxes. `edited` decides which way two-way links run, and is held.
pub fn update(slide: &Slide, boxes: &mut Boxes, edited: &[Slot]) -> Result<(), GraphError> {
    let (before, rig) = (boxes.clone(), &slide.rig);
    let plan = Plan::new(slide, edited)?;
    graph::run(rig, &plan, boxes, None);
    let held: BTreeSet<_> = edited.iter().copied().chain(differences(&before, boxes)).map(|slot| slot.0).collect();
    let unrelaxed = boxes.clone();
    relax(&rig.links, boxes, &held);
    let relaxed = differences(&unrelaxed, boxes);
    if !relaxed.is_empty() {
        graph::run(rig, &Plan::new(slide, &[edited, &relaxed].concat())?, boxes, None);
    }
    Ok(())
}

/// The links of a slide that do not hold as it is laid out.
pub fn strains(slide: &Slide) -> Vec<Strain> {
    let boxes = boxes(slide);
    let strain = |link: &kinedeck_model::rig::Link| Strain { link: link.id, excess: relax::excess(&link.kind, &boxes) };
    slide.rig.links.iter().map(strain).filter(|strain| strain.excess.abs() > SLACK).collect()
}

pub(crate) fn warnings(slide: &Slide) -> Vec<Warning> {
    if slide.rig.is_empty() {
        return Vec::new();
    }
    if let Err(cause) = Plan::new(slide, &[]) {
        return vec![Warning::dropped("broken-graph", format!("the slide's links are not kept: {cause}"))];
    }
    let message = |strain: &Strain| format!("a link cannot hold, and is off by {:.2} pt", strain.excess.abs());
    strains(slide).iter().map(|strain| Warning::approximated("strained-link", message(strain))).collect()
}

fn place_of(anchor: Anchor, boxes: &Boxes) -> Option<Point> {
    let Some(shape) = anchor.shape else { return Some(anchor.at.into()) };
    boxes.get(&shape).map(|own| turn(own.angle) * Point::from(anchor.at) + own.center.to_vec2())
}
