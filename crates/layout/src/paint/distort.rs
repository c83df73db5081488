//! Bends pictures in ways that no layer's transform can: text warps and perspective.

use std::sync::Arc;

use kinedeck_picture::kurbo::{Affine, BezPath, Join, ParamCurve, PathEl, Point, Rect, Shape, Stroke, Vec2};
use kinedeck_picture::peniko::Fill;
use kinedeck_picture::{Clip, Item, Layer, Paint, Picture};

use super::polygon;
use crate::frame::onto;

pub type Map<'a> = &'a dyn Fn(Point) -> Point;

/// Paths are cut into pieces of about this many points once they are bent.
const PIECE: f64 = 6.0;
const MOST_PIECES: f64 = 64.0;
/// An image is bent as this many cells each way, of two triangles each.
const CELLS: u8 = 8;

pub fn picture(source: &Picture, map: Map) -> Arc<Picture> {
    Picture::new(source.items().iter().flat_map(|own| item(own, map)).collect())
}

/// Moves control points like any other, which is right for pieces this short.
pub fn path(source: &BezPath, map: Map) -> BezPath {
    let mut bent = BezPath::new();
    for subpath in source.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        bent.extend(subpath[0].end_point().map(|start| PathEl::MoveTo(map(start))));
        for segment in kinedeck_picture::kurbo::segments(subpath.iter().copied()) {
            let [start, middle, end] = [0.0, 0.5, 1.0].map(|at| map(segment.eval(at)));
            let count = ((start.distance(middle) + middle.distance(end)) / PIECE).ceil().clamp(1.0, MOST_PIECES);
            for index in 0..count as u8 {
                let piece = segment.subsegment(f64::from(index) / count..f64::from(index + 1) / count);
                bent.push(match piece.as_path_el() {
                    PathEl::QuadTo(control, to) => PathEl::QuadTo(map(control), map(to)),
                    PathEl::CurveTo(first, second, to) => PathEl::CurveTo(map(first), map(second), map(to)),
                    _ => PathEl::LineTo(map(piece.end())),
                });
            }
        }
        bent.extend(subpath.last().copied().filter(|last| *last == PathEl::ClosePath));
    }
    bent
}

/// The outlines of all glyphs in `items`.
pub fn lettering(items: &[Item]) -> BezPath {
    let outlines = |item: &Item| match item {
        Item::Glyphs(run) => run.outlines().flatten().collect(),
        // Shadows, glows and reflections are not the letters.
        Item::Layer(layer) if layer.filter.is_none() && layer.transform == Affine::IDENTITY => {
            lettering(layer.picture.items())
        }
        _ => BezPath::new(),
    };
    items.iter().flat_map(outlines).collect()
}

fn item(source: &Item, map: Map) -> Vec<Item> {
    match source {
        Item::Fill { path: own, rule, paint: Paint::Image { .. } } => {
            let mesh = mesh(Picture::new(vec![source.clone()]), own.bounding_box(), map);
            vec![Item::Layer(Layer::new(mesh).clipped(path(own, map), *rule))]
        }
        Item::Fill { path: own, rule, paint } => {
            vec![Item::Fill { path: path(own, map), rule: *rule, paint: moved(paint, nearest(own, map)) }]
        }
        Item::Stroke { path: own, stroke, paint } => {
            let near = nearest(own, map);
            let stroke = Stroke { width: stroke.width * near.determinant().abs().sqrt().min(1.0), ..stroke.clone() };
            vec![Item::Stroke { path: path(own, map), stroke, paint: moved(paint, near) }]
        }
        Item::Glyphs(run) => {
            let glyph = |(outline, glyph): (BezPath, &kinedeck_picture::Glyph)| {
                if outline.is_empty() {
                    // Emoji have no outline to bend.
                    let at = Rect::from_origin_size(
                        (glyph.x, glyph.y - run.size),
                        (f64::from(run.size), f64::from(run.size)),
                    );
                    let alone = kinedeck_picture::Glyphs { glyphs: vec![glyph.clone()], ..run.clone() };
                    let is_space = run.text.get(glyph.text.start as usize..).is_some_and(|rest| rest.starts_with(' '));
                    let layer = Layer::placed(Picture::new(vec![Item::Glyphs(alone)]), nearest(&at.to_path(0.0), map));
                    return Vec::from_iter((!is_space).then_some(Item::Layer(layer)));
                }
                let (bent, paint) = (path(&outline, map), moved(&run.paint, nearest(&outline, map)));
                let stroke = Stroke::new(run.embolden.into()).with_join(Join::Bevel);
                let bold =
                    (run.embolden > 0.0).then(|| Item::Stroke { path: bent.clone(), stroke, paint: paint.clone() });
                bold.into_iter().chain([Item::Fill { path: bent, rule: Fill::NonZero, paint }]).collect()
            };
            run.outlines().zip(&run.glyphs).flat_map(glyph).collect()
        }
        Item::Layer(layer) => {
            let inner = |point| map(layer.transform * point);
            vec![Item::Layer(Layer {
                picture: picture(&layer.picture, &inner),
                transform: Affine::IDENTITY,
                clip: layer
                    .clip
                    .as_ref()
                    .map(|clip| Arc::new(Clip { path: path(&clip.path, &inner), rule: clip.rule })),
                mask: layer.mask.as_ref().map(|mask| picture(mask, &inner)),
                ..layer.clone()
            })]
        }
    }
}

fn moved(paint: &Paint, by: Affine) -> Paint {
    let mut paint = paint.clone();
    if let Paint::Gradient { transform, .. } | Paint::Image { transform, .. } = &mut paint {
        *transform = by * *transform;
    }
    paint
}

/// The affine transform that is most like `map` over the box of `path`.
fn nearest(path: &BezPath, map: Map) -> Affine {
    let area = path.control_box().inflate(0.01, 0.01);
    let slope = |step: Vec2| (map(area.center() + step / 2.0) - map(area.center() - step / 2.0)) / step.length();
    let (across, down) = (slope(Vec2::new(area.width(), 0.0)), slope(Vec2::new(0.0, area.height())));
    let Point { x, y } = map(area.center());
    Affine::new([across.x, across.y, down.x, down.y, x, y]) * Affine::translate(-area.center().to_vec2())
}

/// `source` over `area`, as triangles that each have an affine transform.
fn mesh(source: Arc<Picture>, area: Rect, map: Map) -> Arc<Picture> {
    let corner = |column: u8, row: u8| {
        onto(area) * Point::new(f64::from(column) / f64::from(CELLS), f64::from(row) / f64::from(CELLS))
    };
    let basis = |[a, b, c]: [Point; 3]| Affine::new([b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y]);
    let triangle = |corners: [Point; 3]| {
        // Grown a little, so that no seam shows between neighbours.
        let middle = corners[0].lerp(corners[1].midpoint(corners[2]), 2.0 / 3.0);
        let window = polygon(corners.map(|corner| middle.lerp(corner, 1.2)));
        let transform = basis(corners.map(map)) * basis(corners).inverse();
        Item::Layer(Layer::placed(source.clone(), transform).clipped(window, Fill::NonZero))
    };
    let cell = |(x, y): (u8, u8)| {
        [corner(x, y), corner(x + 1, y + 1)].map(|apex| triangle([apex, corner(x + 1, y), corner(x, y + 1)]))
    };
    Picture::new((0..CELLS).flat_map(|y| (0..CELLS).map(move |x| (x, y))).flat_map(cell).collect())
}
