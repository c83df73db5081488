//! Where shapes lie on the slide once their groups have been applied.

use crate::{Bounds, Content, Emu, Placement, Shape};
use kurbo::{Affine, Point, Rect, Size, Vec2};

/// A [`Placement`] in points on the slide.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub center: Point,
    pub size: Size,
    /// Degrees clockwise.
    pub rotation: f64,
    pub shear: f64,
    /// For x and y: -1 if flipped, else 1.
    pub flip: Vec2,
}

impl Frame {
    pub fn upright(area: Rect) -> Self {
        Self { center: area.center(), size: area.size(), rotation: 0.0, shear: 0.0, flip: Vec2::new(1.0, 1.0) }
    }

    /// What puts a shape here when no group applies.
    pub fn placement(&self) -> Placement {
        let area = Rect::from_center_size(self.center, self.size);
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(Emu::from_points);
        Placement {
            bounds: Bounds { x, y, width, height },
            rotation: self.rotation,
            shear: self.shear,
            flip_horizontal: self.flip.x < 0.0,
            flip_vertical: self.flip.y < 0.0,
        }
    }

    /// The box in its own coordinates, which start at its top left corner.
    pub fn own_box(&self) -> Rect {
        self.size.to_rect()
    }

    /// From its own coordinates to the slide's.
    pub fn transform(&self) -> Affine {
        Affine::translate(self.center.to_vec2())
            * turn(self.rotation)
            * Affine::skew(self.shear, 0.0)
            * Affine::scale_non_uniform(self.flip.x, self.flip.y)
            * Affine::translate(self.size.to_vec2() / -2.0)
    }

    /// The upright box around it on the slide.
    pub fn extent(&self) -> Rect {
        self.transform().transform_rect_bbox(self.own_box())
    }

    /// The frame of `area`, which is given in this frame's own coordinates.
    #[must_use]
    pub fn part(&self, area: Rect) -> Self {
        Self { center: self.transform() * area.center(), size: area.size(), ..*self }
    }

    /// The same area for text, which is never mirrored: a vertical flip turns it upside down instead.
    #[must_use]
    pub fn unmirrored(&self) -> Self {
        let rotation = self.rotation + if self.flip.y < 0.0 { 180.0 } else { 0.0 };
        Self { rotation, flip: Vec2::new(1.0, 1.0), ..*self }
    }

    /// The same area, with its own axes turned by `degrees`. Past 45 degrees its width and height change places.
    #[must_use]
    pub fn turned_within(&self, degrees: f64) -> Self {
        let size = if is_sideways(degrees) { Size::new(self.size.height, self.size.width) } else { self.size };
        Self { rotation: self.rotation + degrees, size, ..*self }
    }
}

/// The coordinates in which the members of a group are placed.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    to_slide: Affine,
    scale: Vec2,
    rotation: f64,
    flip: Vec2,
}

impl Space {
    pub const SLIDE: Self =
        Self { to_slide: Affine::IDENTITY, scale: Vec2::new(1.0, 1.0), rotation: 0.0, flip: Vec2::new(1.0, 1.0) };

    /// Fits `members` to the frame of their group.
    pub fn within(group: &Frame, members: Bounds) -> Self {
        let members = to_rect(members);
        let ratio = |outer: f64, inner: f64| if inner > 0.0 { outer / inner } else { 1.0 };
        let scale = Vec2::new(ratio(group.size.width, members.width()), ratio(group.size.height, members.height()));
        let fit = Affine::scale_non_uniform(scale.x, scale.y) * Affine::translate(-members.origin().to_vec2());
        Self { to_slide: group.transform() * fit, scale, rotation: group.rotation, flip: group.flip }
    }

    /// The coordinates of the members of `group`, which is placed in this space.
    #[must_use]
    pub fn of_members(self, group: &Shape) -> Self {
        let Content::Group(content) = &group.content else { return self };
        content.member_space.map_or(self, |members| Self::within(&self.place(&group.placement), members))
    }

    /// The placement that [`Space::place`] puts at `frame`.
    pub fn unplace(&self, frame: &Frame) -> Placement {
        let handedness = self.flip.x * self.flip.y;
        let rotation = (handedness * (frame.rotation - self.rotation)).rem_euclid(360.0);
        let shrunk = |length: f64, scale: f64| if scale > 0.0 { length / scale } else { length };
        let scale = if is_sideways(rotation) { Vec2::new(self.scale.y, self.scale.x) } else { self.scale };
        let center = self.to_slide.inverse() * frame.center;
        let own = Frame {
            center: if center.is_finite() { center } else { frame.center },
            size: Size::new(shrunk(frame.size.width, scale.x), shrunk(frame.size.height, scale.y)),
            rotation,
            shear: handedness * frame.shear,
            flip: Vec2::new(self.flip.x * frame.flip.x, self.flip.y * frame.flip.y),
        };
        own.placement()
    }

    /// Stretching a group never shears a turned member: it is stretched along whichever of its axes is nearer.
    pub fn place(&self, placement: &Placement) -> Frame {
        let finite = |value: f64| if value.is_finite() { value } else { 0.0 };
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let (area, rotation) = (to_rect(placement.bounds), finite(placement.rotation));
        let scale = if is_sideways(rotation) { Vec2::new(self.scale.y, self.scale.x) } else { self.scale };
        let handedness = self.flip.x * self.flip.y;
        Frame {
            center: self.to_slide * area.center(),
            size: Size::new(area.width() * scale.x, area.height() * scale.y),
            rotation: self.rotation + handedness * rotation,
            shear: handedness * finite(placement.shear),
            flip: Vec2::new(self.flip.x * sign(placement.flip_horizontal), self.flip.y * sign(placement.flip_vertical)),
        }
    }
}

fn is_sideways(degrees: f64) -> bool {
    (45.0..135.0).contains(&degrees.rem_euclid(180.0))
}

fn to_rect(bounds: Bounds) -> Rect {
    Rect::from_origin_size((bounds.x.points(), bounds.y.points()), (bounds.width.points(), bounds.height.points()))
}

/// The unit vector at `degrees` clockwise from the right. Exact at right angles, so that edges stay level.
pub fn direction(degrees: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { Vec2::new(cosine.round(), sine.round()) } else { Vec2::new(cosine, sine) }
}

/// A clockwise rotation about the origin.
pub fn turn(degrees: f64) -> Affine {
    let Vec2 { x, y } = direction(degrees);
    Affine::new([x, y, -y, x, 0.0, 0.0])
}

/// Takes the unit square to `area`.
pub fn onto(area: Rect) -> Affine {
    Affine::new([area.width(), 0.0, 0.0, area.height(), area.x0, area.y0])
}
