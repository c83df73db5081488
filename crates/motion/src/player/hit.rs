//! What lies under the pointer, where effects have put it.

use kinedeck_layout::StagedShape;
use kinedeck_model::{Action, ShapeId};
use kinedeck_picture::kurbo::{ParamCurveNearest, Point, Shape};

use crate::cast::Role;
use crate::sampler::Moment;
use crate::score::{Gesture, Signal};

/// Points. A thin line can be hit from this far away.
const REACH: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Hit {
    Trigger(ShapeId),
    Action(Action),
}

/// The topmost thing at `point` that answers one of `gestures`. Shapes that do nothing let the pointer through.
pub fn find(moment: Moment, point: Point, gestures: &[Gesture]) -> Option<Hit> {
    among(moment, &moment.sampler.cast.roles, point, gestures)
}

fn among(moment: Moment, roles: &[Role], point: Point, gestures: &[Gesture]) -> Option<Hit> {
    roles
        .iter()
        .rev()
        .find_map(|role| among(moment, &role.members, point, gestures).or_else(|| own(moment, role, point, gestures)))
}

fn own(moment: Moment, role: &Role, point: Point, gestures: &[Gesture]) -> Option<Hit> {
    let (shape, clicks) = (&role.shape, gestures.contains(&Gesture::Click));
    let id = shape.shape.id;
    let authored = |actor| {
        let placement = moment.placement(actor).filter(|placement| placement.visible)?;
        Some((placement.outer * placement.own).inverse() * point)
    };
    let link = shape.links.iter().filter(|_| clicks).find(|(area, _)| {
        let paragraph = shape.paragraphs.iter().position(|paragraph| paragraph.bounds.contains(area.center()));
        let actor = paragraph.and_then(|index| role.paragraphs[index].around.last().copied()).or(role.whole);
        actor.and_then(authored).is_some_and(|point| area.contains(point))
    });
    let listens = |gesture: &Gesture| !moment.sampler.score().listeners(Signal::Gesture(*gesture, id)).is_empty();
    let trigger = gestures.iter().any(listens).then_some(Hit::Trigger(id));
    let action = || shape.shape.action.clone().filter(|_| clicks).map(Hit::Action);
    // A recording that does not start by itself answers a click, even where no trigger says so.
    let waits = shape.shape.recording.as_ref().is_some_and(|own| clicks && !own.plays_itself && !own.hides_icon);
    let action = || action().or(waits.then_some(Hit::Trigger(id)));
    let is_over = || role.whole.and_then(authored).is_some_and(|point| covers(shape, point));
    link.map(|(_, action)| Hit::Action(action.clone())).or_else(|| trigger.or_else(action).filter(|_| is_over()))
}

fn covers(shape: &StagedShape, point: Point) -> bool {
    point.is_finite()
        && (shape.outline.contains(point)
            || shape.paragraphs.iter().any(|paragraph| paragraph.bounds.contains(point))
            || shape.outline.segments().any(|segment| segment.nearest(point, 0.1).distance_sq <= REACH * REACH)
            || shape.members.iter().any(|member| covers(member, point)))
}
