use std::sync::Arc;

use fastrand::Rng;
use kinedeck_picture::kurbo::{Affine, Circle, Rect, Shape, Size, Stroke};
use kinedeck_picture::peniko::{Extend, Fill, Gradient};
use kinedeck_picture::{Color, Filter, Frame, Item, Layer, Paint, Picture, Sheet};
use kinedeck_render::{Area, Renderer, in_bands, rasterize};

use crate::drawing::checkers;

const SIZE: Size = Size::new(300.0, 200.0);
const WIDTH: u32 = 500;
const HEIGHT: u32 = 333;

fn color(rng: &mut Rng) -> Color {
    Color::from_rgba8(rng.u8(..), rng.u8(..), rng.u8(..), if rng.bool() { 255 } else { rng.u8(..) })
}

fn layer(rng: &mut Rng) -> Layer {
    let area = Rect::from_center_size(
        (rng.f64() * 300.0, rng.f64() * 200.0),
        (5.0 + rng.f64() * 200.0, 5.0 + rng.f64() * 90.0),
    );
    let disc = Circle::new(area.center(), area.height() / 2.0);
    let ramp = Gradient::new_linear((area.x0, area.y0), (area.x1, area.y1)).with_stops([color(rng), color(rng)]);
    let item = match rng.u8(..5) {
        0 => Item::fill(&area, Paint::Solid(color(rng))),
        1 => Item::fill(&disc, Paint::Solid(color(rng))),
        2 => Item::fill(&area, Paint::Gradient { gradient: Arc::new(ramp), transform: Affine::IDENTITY }),
        3 => Item::image(checkers(rng.u32(2..30)), area),
        _ => Item::Stroke {
            path: disc.to_path(0.1),
            stroke: Stroke::new(rng.f64() * 5.0),
            paint: Paint::Solid(color(rng)),
        },
    };
    let layer = Layer::new(Picture::new(vec![item]));
    match rng.u8(..8) {
        0 => Layer {
            filter: Some(Filter::Silhouette { color: color(rng), sigma: rng.f64() * 9.0, spread: 1.0 }),
            ..layer
        },
        1 => layer.clipped(disc.to_path(0.1), Fill::NonZero),
        _ => layer,
    }
}

fn change(layers: &mut Vec<Layer>, rng: &mut Rng) {
    // Mostly the front layers, so that those behind come to be cached.
    let lowest = if rng.u8(..12) == 0 { 0 } else { layers.len() / 2 };
    let at = rng.usize(lowest..layers.len());
    match rng.u8(..6) {
        0 => layers.insert(at, layer(rng)),
        1 if layers.len() > 4 => drop(layers.remove(at)),
        2 => layers[at..].reverse(),
        3 => layers[at].opacity = rng.f32(),
        4 => layers[at].transform = Affine::translate((rng.f64() * 40.0, rng.f64() * -30.0)),
        _ => layers[at].transform = Affine::rotate_about(rng.f64(), (150.0, 100.0)).then_scale(0.5 + rng.f64()),
    }
}

#[test]
fn a_partial_repaint_equals_a_full_one_and_the_damage_holds_every_change() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut layers: Vec<_> = (0..10).map(|_| layer(&mut rng)).collect();
        let mut renderer = Renderer::new(WIDTH, HEIGHT);
        for step in 0..30 {
            let sheet = Arc::new(Sheet { size: SIZE, layers: layers.clone() });
            let mut patched = renderer.pixels().clone();
            let damage = renderer.draw(&Frame::Sheet(sheet.clone())).unwrap();
            for area in damage.areas {
                for y in area.top..area.bottom {
                    let row = (y * WIDTH + area.left) as usize..(y * WIDTH + area.right) as usize;
                    patched.data[row.clone()].copy_from_slice(&renderer.pixels().data[row]);
                }
            }
            let full = rasterize(&sheet, WIDTH, HEIGHT, true);
            let pairs = || patched.bytes().iter().zip(full.bytes());
            let (worst, count) = (pairs().map(|(a, b)| a.abs_diff(*b)).max(), pairs().filter(|(a, b)| a != b).count());
            assert!(count == 0, "seed {seed}, step {step}: {count} bytes differ by up to {worst:?}");
            change(&mut layers, &mut rng);
        }
    }
}

#[test]
fn more_bitmaps_than_the_cache_holds_are_all_painted_in_their_order() {
    // Each square shows a corner of a bitmap of 16 MB, so that a pass ends after every fourth.
    let transform = Affine::scale(2000.0);
    let paint = Paint::Image { image: checkers(2), transform, extend: Extend::Pad };
    let square = |index: u8| {
        let area = Rect::from_origin_size((20.0 + 9.0 * f64::from(index), 100.0), (40.0, 60.0));
        let tint = Item::fill(&area, Paint::Solid(Color::from_rgba8(20 * index, 255 - 20 * index, 0, 200)));
        [Item::fill(&area.inset(-5.0), paint.clone()), tint].map(|item| Layer::new(Picture::new(vec![item])))
    };
    let layers: Vec<_> = (0..12).flat_map(square).collect();
    let sheet = Arc::new(Sheet { size: SIZE, layers: layers.clone() });
    // One layer is never split among passes.
    let group = Layer::new(Picture::new(layers.into_iter().map(Item::Layer).collect()));
    let expected = rasterize(&Sheet { size: SIZE, layers: vec![group] }, 300, 200, true);

    assert!(rasterize(&sheet, 300, 200, true) == expected);
    assert!(in_bands(&sheet, 300, 200, <[_]>::to_vec).0.concat() == expected.data);
    let mut renderer = Renderer::new(300, 200);
    renderer.draw(&Frame::Sheet(Arc::new(Sheet { size: SIZE, layers: Vec::new() }))).unwrap();
    assert!(renderer.draw(&Frame::Sheet(sheet)).unwrap().areas.iter().all(|area| area.width() < 300));
    assert!(*renderer.pixels() == expected);
}

#[test]
fn only_what_moved_is_repainted_and_its_shift_is_told() {
    let block = |x| Picture::new(vec![Item::fill(&Rect::new(x, 20.0, x + 8.0, 28.0), Paint::Solid(Color::BLACK))]);
    let (still, moving) = (block(200.0), block(20.0));
    let frame = |dx| {
        let layers = vec![Layer::placed(moving.clone(), Affine::translate((dx, 0.0))), Layer::new(still.clone())];
        Frame::Sheet(Arc::new(Sheet { size: SIZE, layers }))
    };
    let mut renderer = Renderer::new(300, 200);
    renderer.draw(&frame(0.0)).unwrap();
    assert!(renderer.draw(&frame(0.0)).unwrap().areas.is_empty());
    let damage = renderer.draw(&frame(10.0)).unwrap();
    assert_eq!(damage.areas, [Area { left: 16, top: 16, right: 48, bottom: 32 }]);
    assert_eq!((damage.shifts[0].dx, damage.shifts[0].dy), (10.0, 0.0));
}
