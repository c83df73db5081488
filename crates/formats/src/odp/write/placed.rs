//! Shapes as they lie on the slide, with their groups applied.

use kinedeck_model::resolve::{Chain, Figure, Frame, Space};
use kinedeck_model::{Content, Fill, Shape};
use kurbo::{Affine, BezPath};

/// What a shape takes from the groups around it. OpenDocument's groups have no box or fill, so members are given both.
#[derive(Clone, Copy)]
pub struct Around<'s> {
    pub space: Option<Space>,
    /// `None` outside any group.
    fill: Option<&'s Fill>,
}

impl<'s> Around<'s> {
    pub const PAGE: Self = Self { space: None, fill: None };

    pub fn place(&self, shape: &'s Shape) -> Placed<'s> {
        let fill = match Chain::new(shape.style.chain()).get(|style| &style.fill) {
            Some(Fill::Group) => self.fill,
            own => own,
        };
        Placed { shape, frame: self.space().place(&shape.placement), fill: fill.unwrap_or(&Fill::None), around: *self }
    }

    pub fn space(&self) -> Space {
        self.space.unwrap_or(Space::SLIDE)
    }
}

/// A shape on the slide.
#[derive(Clone, Copy)]
pub struct Placed<'s> {
    pub shape: &'s Shape,
    pub frame: Frame,
    pub fill: &'s Fill,
    pub around: Around<'s>,
}

impl<'s> Placed<'s> {
    pub fn inside(&self) -> Around<'s> {
        let members = if let Content::Group(group) = &self.shape.content { group.member_space } else { None };
        Around {
            space: members.map(|members| Space::within(&self.frame, members)).or(self.around.space),
            fill: Some(self.fill),
        }
    }

    pub fn is_member(&self) -> bool {
        self.around.fill.is_some()
    }

    pub fn figure(&self) -> Figure {
        Figure::evaluate(&self.shape.geometry, self.frame.size).unwrap_or_else(|_| Figure::rectangle(self.frame.size))
    }

    /// All of its paths, on the slide.
    pub fn path(&self) -> BezPath {
        self.frame.transform() * self.figure().paths.iter().flat_map(|own| own.path.iter()).collect::<BezPath>()
    }

    pub fn has_text(&self) -> bool {
        self.shape.text.iter().flat_map(|paragraph| &paragraph.runs).any(super::text::is_shown)
    }

    pub fn is_at(&self, other: &Self) -> bool {
        let close = |a: Affine, b: Affine| a.as_coeffs().iter().zip(b.as_coeffs()).all(|(a, b)| (a - b).abs() < 1e-6);
        close(self.frame.transform(), other.frame.transform())
            && (self.frame.size - other.frame.size).to_vec2().length() < 1e-6
    }
}
