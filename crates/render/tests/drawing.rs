use std::io::Cursor;
use std::sync::Arc;

use kinedeck_picture::kurbo::{Affine, Line, Rect, Shape, Size, Stroke};
use kinedeck_picture::{Color, Filter, Frame, Image, Item, Layer, Paint, Picture, Sheet};
use kinedeck_render::{Pixels, Renderer, rasterize};

const RED: Color = Color::from_rgb8(255, 0, 0);
const WHITE: [u8; 4] = [255; 4];

fn square() -> Layer {
    Layer::new(Picture::new(vec![Item::fill(&Rect::new(30.0, 30.0, 70.0, 70.0), Paint::Solid(RED))]))
}

fn sheet(layer: Layer) -> Sheet {
    Sheet { size: Size::new(100.0, 100.0), layers: vec![layer] }
}

fn draw(layer: Layer) -> Pixels {
    rasterize(&sheet(layer), 100, 100, true)
}

/// Black and white pixels in turn.
pub fn checkers(side: u32) -> Image {
    let mut png = Cursor::new(Vec::new());
    let squares = image::GrayImage::from_fn(side, side, |x, y| image::Luma([255 * ((x + y) % 2) as u8]));
    squares.write_to(&mut png, image::ImageFormat::Png).expect("a PNG can be written to memory");
    Image { encoded: png.into_inner().into(), width: side, height: side, adjustments: Vec::new() }
}

#[test]
fn a_blurred_edge_follows_the_normal_distribution() {
    let filter = Some(Filter::Silhouette { color: Color::BLACK, sigma: 4.0, spread: 0.0 });
    let pixels = draw(Layer { filter, ..square() });
    // Pixel centres lie 0.5, 4.5 and 8.5 from the edge.
    for (x, covered) in [(70, 0.450), (74, 0.130), (78, 0.017), (50, 1.0)] {
        assert!((f64::from(255 - pixels.at(x, 50)[0]) / 255.0 - covered).abs() < 0.025, "at {x}");
    }
}

#[test]
fn a_sharp_silhouette_recolours_only_the_ink() {
    let filter = Some(Filter::Silhouette { color: Color::from_rgb8(0, 0, 255), sigma: 0.0, spread: 0.0 });
    let pixels = draw(Layer { filter, ..square() });
    assert_eq!([pixels.at(69, 50), pixels.at(70, 50)], [[0, 0, 255, 255], WHITE]);
}

#[test]
fn soft_edges_and_inner_shadows_stay_inside() {
    let soft = draw(Layer { filter: Some(Filter::SoftEdge { radius: 8.0 }), ..square() });
    assert!(soft.at(30, 50)[1] > 240 && soft.at(50, 50)[1] < 5 && soft.at(29, 50) == WHITE);
    let filter = Some(Filter::InnerShadow { color: Color::BLACK, sigma: 1.0, offset: (6.0, 0.0) });
    let shaded = draw(Layer { filter, ..square() });
    assert!(shaded.at(32, 50)[0] < 10 && shaded.at(66, 50)[0] > 245 && shaded.at(29, 50) == WHITE);
}

#[test]
fn a_mask_hides_what_it_does_not_cover() {
    let half = Item::fill(&Rect::new(0.0, 0.0, 50.0, 100.0), Paint::Solid(Color::BLACK));
    let pixels = draw(Layer { mask: Some(Picture::new(vec![half])), ..square() });
    assert_eq!([pixels.at(45, 50), pixels.at(55, 50)], [[255, 0, 0, 255], WHITE]);
}

#[test]
fn a_line_of_no_width_is_one_pixel_wide() {
    let path = Line::new((10.0, 50.5), (90.0, 50.5)).to_path(0.1);
    let line = Item::Stroke { path, stroke: Stroke::new(0.0), paint: Paint::Solid(Color::BLACK) };
    let pixels = draw(Layer::new(Picture::new(vec![line])));
    assert_eq!([49, 50, 51].map(|y| pixels.at(50, y)[0]), [255, 0, 255]);
}

#[test]
fn an_image_at_its_own_size_is_sharp_and_a_shrunk_one_is_averaged() {
    let placed = |side| Layer::new(Picture::new(vec![Item::image(checkers(side), Rect::new(10.3, 10.3, 50.3, 50.3))]));
    let own = draw(placed(40));
    assert_eq!([own.at(20, 20)[0], own.at(21, 20)[0]], [0, 255]);
    assert!(draw(placed(333)).at(30, 30)[0].abs_diff(128) < 6);
}

#[test]
fn a_png_without_its_last_chunk_is_drawn() {
    let whole = checkers(40);
    let unfinished = Image { encoded: whole.encoded[..whole.encoded.len() - 12].into(), ..whole.clone() };
    let drawn = |image| draw(Layer::new(Picture::new(vec![Item::image(image, Rect::new(0.0, 0.0, 40.0, 40.0))])));
    assert!(drawn(unfinished).data == drawn(whole).data);
}

#[test]
fn a_damaged_image_is_left_out_and_reported() {
    let whole = checkers(64);
    let cut = Image { encoded: whole.encoded[..60].into(), ..whole };
    let layer = Layer::new(Picture::new(vec![Item::image(cut, Rect::new(0.0, 0.0, 100.0, 100.0))]));
    let mut renderer = Renderer::new(100, 100);
    renderer.draw(&Frame::Sheet(Arc::new(sheet(layer)))).unwrap();
    assert_eq!(renderer.pixels().at(50, 50), WHITE);
    assert!(renderer.take_broken_pictures()[0].contains("damaged"));
}

#[test]
fn absurd_geometry_draws_nothing_and_returns() {
    let path = Line::new((-9e6, -50.0), (9e6, -50.0)).to_path(0.1);
    let stroke = Stroke::new(1.0).with_dashes(0.0, [1e-6, 1e-6]);
    let dashes = Layer::new(Picture::new(vec![Item::Stroke { path, stroke, paint: Paint::Solid(RED) }]));
    let placed = [f64::NAN, 1e300, 0.0].map(|factor| Layer { transform: Affine::scale(factor), ..square() });
    let blurred = Layer { filter: Some(Filter::Blur { sigma: 1e6 }), ..square() };
    for layer in placed.into_iter().chain([dashes, blurred]) {
        assert!(draw(layer).data.iter().all(|pixel| *pixel == WHITE));
    }
}
