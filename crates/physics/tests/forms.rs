use kinedeck_physics::{Form, Piece};
use kinedeck_picture::kurbo::{Affine, BezPath, Circle, Ellipse, Line, Point, Rect, Shape, Stroke};
use kinedeck_picture::peniko::Fill;
use kinedeck_picture::{Color, Filter, Image, Item, Layer, Paint, Picture};

use crate::{INK, filled, traced};

fn stroke(shape: &impl Shape, width: f64) -> Item {
    Item::Stroke { path: shape.to_path(0.01), stroke: Stroke::new(width), paint: INK }
}

fn holds(form: &Form, x: f64, y: f64) -> bool {
    form.contains(Point::new(x, y))
}

#[test]
fn a_circle_and_its_line_are_one_true_disc() {
    let circle = Circle::new((100.0, 50.0), 30.0);
    let form = traced(vec![Item::fill(&circle, INK), stroke(&circle, 8.0)]);
    let [Piece::Disc(disc)] = form.pieces() else { panic!("{form:?}") };
    assert!(disc.center.distance(circle.center) < 0.05 && (disc.radius - 34.0).abs() < 0.05, "{disc:?}");
}

#[test]
fn convex_outlines_are_one_polygon() {
    for form in [filled(&Rect::new(0.0, 0.0, 80.0, 20.0)), filled(&Ellipse::new((0.0, 0.0), (40.0, 36.0), 0.0))] {
        assert!(matches!(form.pieces(), [Piece::Polygon(_)]), "{form:?}");
    }
}

#[test]
fn a_stretched_disc_becomes_an_ellipse() {
    let form = filled(&Circle::new((0.0, 0.0), 10.0)).transformed(Affine::scale_non_uniform(3.0, 1.0));
    assert!(holds(&form, 28.0, 0.0) && !holds(&form, 0.0, 11.0));
}

#[test]
fn hollows_and_holes_stay_open() {
    let cup = BezPath::from_svg("M0 0 H10 V50 H90 V0 H100 V60 H0 Z").unwrap();
    let cup = filled(&cup);
    assert!(holds(&cup, 5.0, 20.0) && holds(&cup, 50.0, 55.0) && !holds(&cup, 50.0, 20.0));
    assert!(cup.pieces().len() <= 4);

    let mut ring = Circle::new((0.0, 0.0), 50.0).to_path(0.01);
    ring.extend(Circle::new((0.0, 0.0), 30.0).to_path(0.01));
    let ring = traced(vec![Item::Fill { path: ring, rule: Fill::EvenOdd, paint: INK }]);
    assert!(holds(&ring, 40.0, 1.0) && !holds(&ring, 0.0, 0.0) && !holds(&ring, 25.0, 0.0));
}

#[test]
fn a_line_is_as_wide_as_it_is_drawn() {
    let form = traced(vec![stroke(&Line::new((0.0, 0.0), (100.0, 0.0)), 12.0)]);
    assert!(holds(&form, 50.0, 5.8) && !holds(&form, 50.0, 6.2));
}

#[test]
fn shadows_and_clear_fills_hold_nothing() {
    let square = Rect::new(0.0, 0.0, 50.0, 50.0);
    let filter = Some(Filter::Silhouette { color: Color::BLACK, sigma: 2.0, spread: 0.0 });
    let shadow = Layer { filter, ..Layer::new(Picture::new(vec![Item::fill(&square, INK)])) };
    let form = traced(vec![Item::Layer(shadow), Item::fill(&square, Paint::Solid(Color::TRANSPARENT))]);
    assert_eq!(form, Form::default());
}

#[test]
fn a_picture_is_its_opaque_outline_within_its_crop() {
    // Opaque below the diagonal.
    let pixels: Vec<u8> =
        (0..64 * 64).flat_map(|index| [9, 9, 9, if index / 64 > index % 64 { 255 } else { 0 }]).collect();
    let mut encoded = Vec::new();
    let mut encoder = png::Encoder::new(&mut encoded, 64, 64);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let image = Image { encoded: encoded.into(), width: 64, height: 64, adjustments: Vec::new() };
    let picture = Picture::new(vec![Item::image(image, Rect::new(0.0, 0.0, 100.0, 100.0))]);
    let crop = Rect::new(0.0, 0.0, 100.0, 80.0).to_path(0.1);
    let form = traced(vec![Item::Layer(Layer::new(picture).clipped(crop, Fill::NonZero))]);
    assert!(holds(&form, 45.0, 50.0) && !holds(&form, 53.0, 50.0) && !holds(&form, 20.0, 85.0));
    assert_eq!(form.pieces().len(), 1);
}

#[test]
fn a_self_crossing_outline_covers_what_its_fill_does() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = move || Point::new(random.f64() * 200.0, random.f64() * 200.0);
    for _ in 0..30 {
        let mut path = BezPath::new();
        path.move_to(point());
        (0..9).for_each(|_| path.line_to(point()));
        path.close_path();
        let form = filled(&path);
        let wrong = (0..400).map(|_| point()).filter(|at| form.contains(*at) != path.contains(*at)).count();
        assert!(wrong <= 2, "{wrong} points differ for {}", path.to_svg());
    }
}

#[test]
fn degenerate_and_absurd_outlines_are_bounded() {
    for data in ["M5 5 Z", "M0 0 L10 10 L20 20 Z", "M0 0 L1e30 0 L0 1e30 Z", "M0 0 h1e-9 v1e-9 Z"] {
        assert_eq!(filled(&BezPath::from_svg(data).unwrap()), Form::default(), "{data}");
    }
    let mut random = fastrand::Rng::with_seed(5);
    let mut scribble = BezPath::new();
    scribble.move_to((0.0, 0.0));
    (0..20_000).for_each(|_| scribble.line_to((random.f64() * 500.0, random.f64() * 500.0)));
    assert!((1..=2000).contains(&filled(&scribble).pieces().len()));
}
