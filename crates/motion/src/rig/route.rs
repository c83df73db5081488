//! The box that puts a connector's ends back on the shapes that they are glued to.

use kinedeck_layout::StagedShape;
use kinedeck_model::resolve::frame::turn;
use kinedeck_model::{Content, ShapeId};
use kinedeck_picture::kurbo::{Affine, PathEl, Point, Size, Vec2};

use super::{Boxes, ShapeBox};

/// Points. Ends that are level to within this cannot be stretched apart.
const FLAT: f64 = 1.0;

/// A connector as authored.
pub struct Route {
    ends: [(Point, Option<ShapeId>); 2],
    is_straight: bool,
}

impl Route {
    pub fn of(shape: &StagedShape) -> Option<Self> {
        let Content::Connector { start, end } = shape.shape.content else { return None };
        let mut points = shape.outline.elements().iter().filter_map(PathEl::end_point);
        let ends = [(points.next()?, start.map(|glue| glue.0)), (points.next_back()?, end.map(|glue| glue.0))];
        Some(Self { ends, is_straight: shape.outline.segments().count() == 1 })
    }

    /// `None` while neither end has moved. An elbow keeps its angle and is stretched; a straight line turns.
    pub fn follow(&self, connector: ShapeId, authored: &Boxes, now: &Boxes) -> Option<ShapeBox> {
        let moved = |shape| authored.get(&shape).zip(now.get(&shape)).map(|(old, new)| movement(old, new));
        let [from, to] = self.ends.map(|(end, glue)| glue.and_then(moved).map_or(end, |movement| movement * end));
        let (rest, [(old_from, _), (old_to, _)]) = (authored.get(&connector)?, self.ends);
        if from.distance(old_from) + to.distance(old_to) < 1e-6 {
            return None;
        }
        let own_axes = |span: Vec2| (turn(-rest.angle) * span.to_point()).to_vec2();
        let (old, new) = (own_axes(old_to - old_from), own_axes(to - from));
        let (scale, turned) = if !self.is_straight && old.x.abs().min(old.y.abs()) >= FLAT {
            (Vec2::new(new.x / old.x, new.y / old.y), 0.0)
        } else {
            let factor = |side: f64| if side.abs() > 1e-3 { new.length() / old.length() } else { 1.0 };
            (Vec2::new(factor(old.x), factor(old.y)), libm::atan2(old.cross(new), old.dot(new)).to_degrees())
        };
        let size = Size::new(rest.size.width * scale.x, rest.size.height * scale.y);
        let mut own = ShapeBox { angle: rest.angle + turned, size, ..*rest };
        own.center += from - movement(rest, &own) * old_from;
        Some(own)
    }
}

/// Takes each point of one box to the same place in the other.
fn movement(old: &ShapeBox, new: &ShapeBox) -> Affine {
    let scale = Affine::scale_non_uniform(new.size.width / old.size.width, new.size.height / old.size.height);
    Affine::translate(new.center.to_vec2())
        * turn(new.angle)
        * scale
        * turn(-old.angle)
        * Affine::translate(-old.center.to_vec2())
}
