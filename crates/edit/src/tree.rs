//! Finding and changing shapes in a slide's tree. A change copies only the path to its shape.

use std::sync::Arc;

use kinedeck_model::resolve::frame::{Frame, Space};
use kinedeck_model::{Content, Shape, ShapeId, Slide, locate_shape};
use kinedeck_picture::kurbo::Rect;

use crate::Refusal;

/// Where a shape is: the index of each group around it, outermost first, then its own.
pub struct Path {
    groups: Vec<usize>,
    pub index: usize,
}

impl Path {
    pub fn to(slide: &Slide, id: ShapeId) -> Result<Self, Refusal> {
        let (groups, index) = locate_shape(&slide.page.shapes, id).ok_or_else(|| Refusal::stale("shape"))?;
        Ok(Self { groups, index })
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.groups == other.groups
    }

    pub fn depth(&self) -> usize {
        self.groups.len()
    }

    /// The group that holds it.
    pub fn parent(&self) -> Option<Self> {
        self.groups.split_last().map(|(index, groups)| Self { groups: groups.to_vec(), index: *index })
    }

    pub fn shape<'a>(&self, slide: &'a Slide) -> &'a Arc<Shape> {
        &self.groups.iter().fold(&slide.page.shapes[..], |shapes, index| shapes[*index].members())[self.index]
    }

    pub fn shape_mut<'a>(&self, slide: &'a mut Slide) -> &'a mut Shape {
        Arc::make_mut(&mut self.neighbours_mut(slide)[self.index])
    }

    /// The list that holds it.
    pub fn neighbours_mut<'a>(&self, slide: &'a mut Slide) -> &'a mut Vec<Arc<Shape>> {
        self.groups.iter().fold(&mut slide.page.shapes, |shapes, index| {
            match &mut Arc::make_mut(&mut shapes[*index]).content {
                Content::Group(group) => &mut group.members,
                _ => unreachable!("a path leads only through groups"),
            }
        })
    }

    /// The coordinates that its placement is given in.
    pub fn space(&self, slide: &Slide) -> Space {
        self.parent().map_or(Space::SLIDE, |parent| parent.space(slide).of_members(parent.shape(slide)))
    }

    /// Where it lies on the slide.
    pub fn frame(&self, slide: &Slide) -> Frame {
        self.space(slide).place(&self.shape(slide).placement)
    }

    /// Fits each group around it to its members again, and moves none of them.
    pub fn refit_groups(&self, slide: &mut Slide) {
        for parent in std::iter::successors(self.parent(), Self::parent) {
            refit(parent.shape_mut(slide));
        }
    }
}

/// The upright box around shapes, in their own coordinates.
pub fn extent(shapes: &[Arc<Shape>]) -> Option<Rect> {
    shapes.iter().map(|shape| Space::SLIDE.place(&shape.placement).extent()).reduce(|a, b| a.union(b))
}

fn refit(group: &mut Shape) {
    let Some(extent) = extent(group.members()) else { return };
    let members = Frame::upright(extent).placement();
    group.placement = Space::SLIDE.of_members(group).place(&members).placement();
    if let Content::Group(content) = &mut group.content {
        content.member_space = content.member_space.map(|_| members.bounds);
    }
}
