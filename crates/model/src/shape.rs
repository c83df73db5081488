use std::sync::Arc;

use crate::chart::Chart;
use crate::physics::ShapePhysics;
use crate::{Action, Bounds, Geometry, Origin, Paragraph, PictureFill, Recording, ShapeId, Style, Table};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub id: ShapeId,
    pub origin: Option<Origin>,
    pub name: String,
    /// Alternative text.
    pub description: String,
    /// Survives duplicating the slide, which lets Morph pair shapes.
    pub lineage: Option<String>,
    pub hidden: bool,
    /// An empty placeholder keeps its place in the model, but is not shown.
    pub placeholder: Option<Placeholder>,
    pub placement: Placement,
    pub geometry: Geometry,
    pub style: Style,
    pub content: Content,
    pub text: Vec<Paragraph>,
    /// Where the text goes, in the same space as `placement`, when that is not inside the geometry.
    pub text_placement: Option<Placement>,
    pub action: Option<Action>,
    /// Sound or video, for which the content is the poster.
    pub recording: Option<Arc<Recording>>,
    pub physics: ShapePhysics,
    /// Text kept in kinedeck's own XML namespace. Readers and writers carry it unread.
    pub extension: Option<Arc<str>>,
}

/// A box that is flipped, then sheared, then turned, all about its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub bounds: Bounds,
    /// Degrees clockwise.
    pub rotation: f64,
    /// x grows by this much for each unit of y.
    pub shear: f64,
    pub flip_horizontal: bool,
    pub flip_vertical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Title,
    Subtitle,
    Body,
    Object,
    Header,
    Footer,
    DateTime,
    SlideNumber,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    /// The geometry, filled and outlined.
    #[default]
    Plain,
    /// Drawn over the fill and clipped to the geometry.
    Picture(Arc<PictureFill>),
    /// The geometry is the route as saved. Each end may be glued to a shape's numbered connection site.
    Connector {
        start: Option<(ShapeId, u32)>,
        end: Option<(ShapeId, u32)>,
    },
    Table(Arc<Table>),
    Group(Group),
    Chart(Arc<Chart>),
    /// An equation that is a shape of its own. One in a line of text is a [`crate::Run`].
    Equation(Arc<Equation>),
    /// Something that cannot be drawn; the slide has a warning for it.
    Unsupported,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    pub mathml: Arc<str>,
    /// The picture that its application saved of it.
    pub picture: Option<Arc<PictureFill>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// The box, in the members' coordinates, that is fitted to the group's placement. Line widths and text keep
    /// their size. `None` if members are placed in the same space as the group.
    pub member_space: Option<Bounds>,
    /// Back to front.
    pub members: Vec<Arc<Shape>>,
}

impl Shape {
    pub fn members(&self) -> &[Arc<Self>] {
        match &self.content {
            Content::Group(group) => &group.members,
            _ => &[],
        }
    }
}

/// At every depth: back to front, each group before its members.
pub fn all_shapes(shapes: &[Arc<Shape>]) -> impl Iterator<Item = &Arc<Shape>> {
    let mut pending: Vec<_> = shapes.iter().rev().collect();
    std::iter::from_fn(move || pending.pop().inspect(|shape| pending.extend(shape.members().iter().rev())))
}

/// Where the shape with this id is: the index of each group around it, outermost first, and its own.
///
/// Ids rise from back to front until shapes are reordered or copied, so bisection finds most of them.
pub fn locate_shape(shapes: &[Arc<Shape>], id: ShapeId) -> Option<(Vec<usize>, usize)> {
    let bisected = shapes.binary_search_by_key(&id, |shape| shape.id).ok().map(|index| (Vec::new(), index));
    bisected.or_else(|| {
        shapes.iter().enumerate().find_map(|(index, shape)| {
            if shape.id == id {
                return Some((Vec::new(), index));
            }
            let (mut groups, own) = locate_shape(shape.members(), id)?;
            groups.insert(0, index);
            Some((groups, own))
        })
    })
}

/// Changes each shape that `concerns` picks, at any depth. Only those and the groups around them are copied.
pub fn change_shapes(
    shapes: &mut [Arc<Shape>],
    concerns: &impl Fn(&Shape) -> bool,
    change: &mut impl FnMut(&mut Shape),
) {
    for shape in shapes {
        if concerns(shape) {
            change(Arc::make_mut(shape));
        }
        if all_shapes(shape.members()).any(|member| concerns(member))
            && let Content::Group(group) = &mut Arc::make_mut(shape).content
        {
            change_shapes(&mut group.members, concerns, change);
        }
    }
}
