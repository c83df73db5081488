//! Shapes that stand in for pieces which other applications cannot move: letters, words, and members of groups.
//!
//! Text becomes outlines, so that it lies where it was simulated whatever fonts and text layout they have.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_layout::StagedShape;
use kinedeck_model::formula::Formula;
use kinedeck_model::resolve::frame::{Frame, Space};
use kinedeck_model::timing::{Part, Target};
use kinedeck_model::{
    Channel, Color, ColorChange, Content, CoordinateSpace, CustomGeometry, Fill, Geometry, GeometryPath, Group,
    PathFill, Segment, Shape, ShapeId, Warning,
};
use kinedeck_motion::{Rehearsal, TextPiece};
use kinedeck_picture::kurbo::{self, Affine, BezPath, PathEl, Point, Rect, Shape as _, StrokeOpts};
use kinedeck_picture::{Item, Paint, Picture};

use crate::track::Mover;

/// Units of an outline's coordinates in a point.
const FINENESS: f64 = 200.0;

pub struct Helpers<'a> {
    pub rehearsal: &'a Rehearsal,
    /// The actors that physics moves.
    pub bodies: &'a BTreeSet<usize>,
    /// Ids that the slide uses.
    pub taken: &'a mut BTreeSet<ShapeId>,
    pub losses: &'a mut Vec<Warning>,
}

/// One shape of the slide, taken apart.
#[derive(Default)]
pub struct Parted {
    pub helpers: Vec<(Shape, Mover)>,
    /// What the helpers stand in for, and hide: each part with the actor that tells whether it shows.
    pub hidden: Vec<(Target, usize)>,
}

impl Helpers<'_> {
    /// Empty if physics moves the shape only as a whole.
    pub fn part(&mut self, staged: &StagedShape) -> Parted {
        let mut parted = Parted::default();
        let (shape, Some(whole)) = (staged.shape.id, self.rehearsal.whole(staged.shape.id)) else { return parted };
        if !self.comes_apart(staged) {
            return parted;
        }
        if !staged.members.is_empty() {
            self.add_members(staged, Space::SLIDE, &mut parted);
            parted.hidden.push((Target { shape, part: Part::Whole }, whole));
            return parted;
        }
        let mut pieces = self.rehearsal.text_pieces(shape);
        let (count, loose) = (pieces.len(), self.loose_paragraphs(&pieces));
        pieces.retain(|piece| loose.contains(&piece.paragraph));
        if pieces.len() == count && staged.body.bounds().is_none() {
            parted.hidden.push((Target { shape, part: Part::Whole }, whole));
        } else {
            let paragraph = |piece: &TextPiece| Part::Paragraphs { first: piece.paragraph, last: piece.paragraph };
            parted.hidden.extend(pieces.iter().map(|piece| (Target { shape, part: paragraph(piece) }, piece.actor)));
            parted.hidden.dedup_by_key(|(target, _)| *target);
        }
        self.add_text(staged, &pieces, &mut parted);
        parted
    }

    fn loose_paragraphs(&self, pieces: &[TextPiece]) -> BTreeSet<u32> {
        let is_loose = |actor| self.rehearsal.is_text(actor) && self.bodies.contains(&actor);
        pieces
            .iter()
            .filter(|piece| self.rehearsal.lineage(piece.actor).any(is_loose))
            .map(|piece| piece.paragraph)
            .collect()
    }

    fn comes_apart(&self, staged: &StagedShape) -> bool {
        let is_body = |member: &StagedShape| {
            self.rehearsal.whole(member.shape.id).is_some_and(|actor| self.bodies.contains(&actor))
        };
        staged.members.iter().any(|member| is_body(member) || self.comes_apart(member))
            || (!staged.paragraphs.is_empty()
                && !self.loose_paragraphs(&self.rehearsal.text_pieces(staged.shape.id)).is_empty())
    }

    /// `space` is that in which the group is placed.
    fn add_members(&mut self, staged: &StagedShape, space: Space, parted: &mut Parted) {
        let space = space.of_members(&staged.shape);
        for member in &staged.members {
            let (comes_apart, Some(actor)) = (self.comes_apart(member), self.rehearsal.whole(member.shape.id)) else {
                continue;
            };
            if comes_apart && !member.members.is_empty() {
                self.add_members(member, space, parted);
                continue;
            }
            let mut copy = self.copy(&member.shape);
            copy.placement = space.place(&member.shape.placement).placement();
            copy.text_placement = member.shape.text_placement.map(|area| space.place(&area).placement());
            if let Content::Group(inner) = &mut copy.content {
                inner.member_space.get_or_insert(member.shape.placement.bounds);
            }
            if comes_apart {
                copy.text.clear();
            }
            let mover = Mover::of(member, copy.id, actor);
            parted.helpers.push((copy, mover));
            if comes_apart {
                self.add_text(member, &self.rehearsal.text_pieces(member.shape.id), parted);
            }
        }
    }

    fn copy(&mut self, shape: &Shape) -> Shape {
        let mut copy =
            Shape { id: self.fresh_id(), extension: None, lineage: None, physics: Default::default(), ..shape.clone() };
        match &mut copy.content {
            Content::Group(group) => {
                group.members = group.members.iter().map(|member| Arc::new(self.copy(member))).collect()
            }
            Content::Connector { start, end } => (*start, *end) = (None, None),
            _ => {}
        }
        copy
    }

    fn add_text(&mut self, staged: &StagedShape, pieces: &[TextPiece], parted: &mut Parted) {
        for piece in pieces {
            let mut inks = Vec::new();
            let incomplete = piece.pictures.iter().filter(|picture| !add_inks(picture, Affine::IDENTITY, &mut inks));
            if incomplete.count() > 0 {
                let message = "in other applications, its emoji, picture bullets and blurred effects go when its text comes loose";
                self.losses.push(Warning::approximated("baked-text", message).on_shape(&staged.shape.name));
            }
            let area = |paths: &[BezPath]| paths.iter().map(BezPath::bounding_box).reduce(|a, b| a.union(b));
            let Some(bounds) = inks.iter().filter_map(|(_, paths)| area(paths)).reduce(|a, b| a.union(b)) else {
                continue;
            };
            let mut shapes: Vec<_> = inks
                .iter()
                .map(|(color, paths)| outline(self.fresh_id(), color, paths, area(paths).unwrap_or(bounds)))
                .collect();
            let mut shape = shapes.pop_if(|_| inks.len() == 1).unwrap_or_else(|| {
                let content =
                    Content::Group(Group { member_space: None, members: shapes.into_iter().map(Arc::new).collect() });
                Shape {
                    id: self.fresh_id(),
                    placement: Frame::upright(bounds).placement(),
                    content,
                    ..Shape::default()
                }
            });
            shape.name = format!("{}: {}", staged.shape.name, piece.text.chars().take(24).collect::<String>());
            let (target, radius) = (Target { shape: shape.id, part: Part::Whole }, Mover::radius(bounds.size()));
            parted.helpers.push((shape, Mover { target, actor: piece.actor, center: bounds.center(), radius }));
        }
    }

    fn fresh_id(&mut self) -> ShapeId {
        ShapeId(crate::fresh_id(self.taken.len(), |id| self.taken.insert(ShapeId(id))))
    }
}

/// Adds a picture's outlines by colour, back to front. Returns whether that is all of it.
fn add_inks(picture: &Picture, transform: Affine, inks: &mut Vec<(Color, Vec<BezPath>)>) -> bool {
    let mut is_complete = true;
    for item in picture.items() {
        let (paint, paths) = match item {
            Item::Fill { path, paint, .. } => (paint, vec![path.clone()]),
            Item::Stroke { path, stroke, paint } => {
                (paint, vec![kurbo::stroke(path, stroke, &StrokeOpts::default(), 0.02)])
            }
            Item::Glyphs(run) => {
                let outlines: Vec<_> = run.outlines().collect();
                is_complete &= outlines.iter().any(|outline| !outline.is_empty());
                (&run.paint, outlines)
            }
            Item::Layer(layer) => {
                is_complete &= layer.filter.is_none() && add_inks(&layer.picture, transform * layer.transform, inks);
                continue;
            }
        };
        let shade = match paint {
            Paint::Solid(color) => color.to_rgba8(),
            Paint::Gradient { gradient, .. } if let Some(stop) = gradient.stops.get(gradient.stops.len() / 2) => {
                stop.color.to_alpha_color::<kinedeck_picture::peniko::color::Srgb>().to_rgba8()
            }
            _ => {
                is_complete = false;
                continue;
            }
        };
        let mut color = Color::rgb([shade.r, shade.g, shade.b]);
        color.changes.extend((shade.a < u8::MAX).then(|| ColorChange::Set(Channel::Alpha, f64::from(shade.a) / 255.0)));
        let paths = paths.into_iter().filter(|path| !path.is_empty()).map(|path| transform * path);
        match inks.last_mut() {
            Some((last, same)) if *last == color => same.extend(paths),
            _ => inks.push((color, paths.collect())),
        }
    }
    inks.retain(|(_, paths)| !paths.is_empty());
    is_complete
}

fn outline(id: ShapeId, color: &Color, paths: &[BezPath], area: Rect) -> Shape {
    let units = |points: f64| Formula::Number((points * FINENESS).round());
    let at = |point: Point| (units(point.x - area.x0), units(point.y - area.y0));
    let [width, height] = [area.width(), area.height()].map(|side| units(side.max(FINENESS.recip())));
    let space = CoordinateSpace { width, height, ..CoordinateSpace::default() };
    let path = |path: &BezPath| {
        let segments = path.iter().map(|element| match element {
            PathEl::MoveTo(to) => Segment::Move(at(to)),
            PathEl::LineTo(to) => Segment::Line(at(to)),
            PathEl::QuadTo(control, to) => Segment::Quadratic(at(control), at(to)),
            PathEl::CurveTo(first, second, to) => Segment::Cubic(at(first), at(second), at(to)),
            PathEl::ClosePath => Segment::Close,
        });
        GeometryPath { space: space.clone(), segments: segments.collect(), fill: PathFill::Normal, stroked: false }
    };
    let geometry = CustomGeometry { paths: paths.iter().map(path).collect(), ..CustomGeometry::default() };
    let mut shape = Shape {
        id,
        placement: Frame::upright(area).placement(),
        geometry: Geometry::Custom(Arc::new(geometry)),
        ..Shape::default()
    };
    (shape.style.fill, shape.style.line.fill) = (Some(Fill::Solid(color.clone())), Some(Fill::None));
    shape
}
