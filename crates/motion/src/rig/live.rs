//! The rig while a slide plays. It runs on what effects and physics give, and lies over both.

use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::resolve::frame::direction;
use kinedeck_model::rig::{Datum, Link, LinkKind, Operation, Rig, Slot};
use kinedeck_model::{ShapeId, Ticks};
use kinedeck_picture::kurbo::{Size, Vec2};

use super::graph::{self, Playing};
use super::plan::Plan;
use super::route::Route;
use super::{Boxes, Readings, ShapeBox, relax};
use crate::cast::Cast;
use crate::quantity::Channel;
use crate::sampler::Moment;
use crate::score::ActorId;

/// The values that the rig gives in one frame.
pub type Driven = BTreeMap<(ActorId, Channel), f64>;

pub struct Live {
    plan: Plan,
    /// Of the shapes that the rig reads or writes.
    authored: Boxes,
    routes: BTreeMap<ShapeId, Route>,
    /// The rods, ropes and hinges that lead to a shape that effects move.
    links: Vec<Link>,
    held: BTreeSet<ShapeId>,
    /// What it may change.
    pub drives: BTreeSet<ActorId>,
    /// Connectors, which are laid out again instead of being stretched.
    pub reroutes: BTreeSet<ActorId>,
}

/// For how long the graph's own time runs.
pub fn time_length(rig: &Rig) -> Option<Ticks> {
    let lengths = rig
        .nodes
        .iter()
        .filter_map(|node| if let Operation::Time { length } = node.operation { Some(length) } else { None });
    lengths.map(Ticks::from_seconds).max().filter(|_| rig.check().is_ok())
}

impl Live {
    /// `None` if the slide has no rig, or a broken one.
    pub(crate) fn new(cast: &Cast) -> Option<Self> {
        let (slide, score) = (&cast.stage.slide, &cast.score);
        let animated = (!slide.rig.is_empty()).then(|| animated_slots(cast))?;
        let mut held: BTreeSet<_> =
            animated.iter().filter(|slot| slot.1 != Datum::Opacity).map(|slot| slot.0).collect();
        let written = Plan::new(slide, &animated).ok()?;
        held.extend(written.order.iter().flat_map(|index| &written.tasks[*index].writes).map(|slot| slot.0));
        let (links, relaxed) = pulled_links(&slide.rig.links, &mut held);
        let relaxed_slots = relaxed.iter().flat_map(|shape| ShapeBox::DATA[..3].iter().map(|datum| (*shape, *datum)));
        let plan = Plan::new(slide, &animated.into_iter().chain(relaxed_slots).collect::<Vec<_>>()).ok()?;

        let tasks = || plan.order.iter().map(|index| &plan.tasks[*index]);
        let driven: BTreeSet<_> = tasks().flat_map(|task| &task.writes).map(|slot| slot.0).chain(relaxed).collect();
        let linked = links.iter().flat_map(|link| link.kind.ends()).flatten().filter_map(|end| end.shape);
        let involved =
            tasks().flat_map(|task| &task.reads).map(|slot| slot.0).chain(linked).chain(driven.iter().copied());
        let figure = |shape: ShapeId| Some((shape, cast.figure(score.whole(shape)?)?));
        let authored = involved.filter_map(figure).map(|(shape, figure)| {
            (shape, ShapeBox { center: figure.center, angle: figure.rotation, size: figure.size, opacity: 1.0 })
        });
        let connectors = slide
            .rig
            .nodes
            .iter()
            .filter_map(|node| if let Operation::Connector(shape) = node.operation { figure(shape) } else { None });
        let routes: BTreeMap<_, _> =
            connectors.filter_map(|(shape, figure)| Some((shape, Route::of(&figure.shape)?))).collect();
        Some(Self {
            authored: authored.collect(),
            drives: driven.iter().filter_map(|shape| score.whole(*shape)).collect(),
            reroutes: routes.keys().filter_map(|shape| score.whole(*shape)).collect(),
            routes,
            links,
            held,
            plan,
        })
    }

    pub(crate) fn run(&self, moment: Moment, time: Ticks) -> Driven {
        let (found, boxes, _) = self.solve(moment, time);
        let mut driven = Driven::new();
        for ((&shape, old), new) in found.iter().zip(boxes.values()).filter(|((_, old), new)| old != new) {
            add_values(moment, shape, old, new, &mut driven);
        }
        driven
    }

    pub(crate) fn readings(&self, moment: Moment, time: Ticks) -> Readings {
        let (_, boxes, values) = self.solve(moment, time);
        Readings::new(&moment.sampler.cast.stage.slide.rig, &self.plan, &values, &boxes)
    }

    /// The boxes before the rig and after it, and the output of each node.
    fn solve(&self, moment: Moment, time: Ticks) -> (Boxes, Boxes, Vec<Option<f64>>) {
        let cast = &moment.sampler.cast;
        let placed = |(&shape, rest): (&ShapeId, &ShapeBox)| {
            let placement = moment.placement(cast.score.whole(shape)?)?;
            let (transform, angle) =
                (placement.outer * placement.own, rest.angle + placement.angle + placement.outer_angle);
            let stretch = |axis: f64| {
                let moved: Vec2 = transform * (rest.center + direction(rest.angle + axis)) - transform * rest.center;
                moved.dot(direction(angle + axis))
            };
            let size = Size::new(rest.size.width * stretch(0.0), rest.size.height * stretch(90.0));
            let opacity = if placement.visible { placement.opacity } else { 0.0 };
            Some((shape, ShapeBox { center: transform * rest.center, angle, size, opacity }))
        };
        let found: Boxes = self.authored.iter().filter_map(placed).collect();
        let playing = Playing { seconds: time.seconds(), authored: &self.authored, routes: &self.routes };
        let (rig, mut boxes) = (&cast.stage.slide.rig, found.clone());
        let mut values = graph::run(rig, &self.plan, &mut boxes, Some(playing));
        if !self.links.is_empty() && relax(&self.links, &mut boxes, &self.held) > 0 {
            // What follows a relaxed shape starts again from where its own effects put it.
            for slot in self.plan.order.iter().flat_map(|index| &self.plan.tasks[*index].writes) {
                if let Some((own, found)) = boxes.get_mut(&slot.0).zip(found.get(&slot.0)) {
                    *own.datum(slot.1) = found.get(slot.1);
                }
            }
            values = graph::run(rig, &self.plan, &mut boxes, Some(playing));
        }
        (found, boxes, values)
    }
}

/// The channels that take a shape from one box to the other.
fn add_values(moment: Moment, shape: ShapeId, old: &ShapeBox, new: &ShapeBox, driven: &mut Driven) -> Option<()> {
    let cast = &moment.sampler.cast;
    let actor = cast.score.whole(shape)?;
    let (figure, outer, slide) = (cast.figure(actor)?, moment.placement(actor)?.outer.inverse(), cast.stage.size);
    let own = |channel| moment.value_or_authored(actor, figure, channel)[0];
    let shift = outer * new.center - outer * old.center;
    // An edit has already met the rig as nearly as lengths are stored, and that rounding is not a movement.
    let differs = |datum| (new.get(datum) - old.get(datum)).abs() > 1e-3;
    let values = [
        (differs(Datum::X) || differs(Datum::Y), Channel::X, own(Channel::X) + shift.x / slide.width),
        (differs(Datum::X) || differs(Datum::Y), Channel::Y, own(Channel::Y) + shift.y / slide.height),
        (new.angle != old.angle, Channel::Rotation, own(Channel::Rotation) + new.angle - old.angle),
        (differs(Datum::Width), Channel::Width, own(Channel::Width) * new.size.width / old.size.width),
        (differs(Datum::Height), Channel::Height, own(Channel::Height) * new.size.height / old.size.height),
        (new.opacity != old.opacity, Channel::Opacity, new.opacity),
    ];
    let changed = values.into_iter().filter(|(differs, _, value)| *differs && value.is_finite());
    driven.extend(changed.map(|(_, channel, value)| ((actor, channel), value)));
    Some(())
}

/// The data that effects change. Those on a group change its members' too.
fn animated_slots(cast: &Cast) -> Vec<Slot> {
    let mut data = BTreeMap::<ActorId, BTreeSet<Datum>>::new();
    for step in &cast.score.leaves {
        let changed = step.change.channels().iter().flat_map(|channel| match channel {
            Channel::X | Channel::Y | Channel::Translation => &ShapeBox::DATA[..2],
            Channel::Rotation => &ShapeBox::DATA[2..3],
            Channel::Width | Channel::Height | Channel::Scale => &ShapeBox::DATA[3..5],
            Channel::Opacity | Channel::Fade | Channel::Visibility => &ShapeBox::DATA[5..],
            _ => &[],
        });
        step.actors
            .iter()
            .chain(&step.bystanders)
            .for_each(|actor| data.entry(*actor).or_default().extend(changed.clone()));
    }
    let mut slots = Vec::new();
    for (id, actor) in
        cast.score.actors.iter().enumerate().filter(|(id, actor)| cast.score.whole(actor.shape) == Some(*id))
    {
        let around = cast.figure(id).into_iter().flat_map(|figure| &figure.enclosing).chain([&id]);
        slots.extend(around.filter_map(|actor| data.get(actor)).flatten().map(|datum| (actor.shape, *datum)));
    }
    slots
}

/// The links that a shape in `held` pulls on, directly or along a chain, and the shapes that they may move.
/// Pinned shapes join `held`.
fn pulled_links(links: &[Link], held: &mut BTreeSet<ShapeId>) -> (Vec<Link>, BTreeSet<ShapeId>) {
    let mut moving = held.clone();
    held.extend(links.iter().filter_map(|link| if let LinkKind::Pin(shape) = link.kind { Some(shape) } else { None }));
    let shapes = |link: &Link| link.kind.ends().into_iter().flatten().filter_map(|end| end.shape).collect::<Vec<_>>();
    loop {
        let pulled: Vec<_> =
            links.iter().filter(|link| shapes(link).iter().any(|shape| moving.contains(shape))).collect();
        let free: BTreeSet<_> =
            pulled.iter().flat_map(|link| shapes(link)).filter(|shape| !held.contains(shape)).collect();
        if free.is_subset(&moving) {
            return (pulled.into_iter().cloned().collect(), free);
        }
        moving.extend(free);
    }
}
