use std::io::Cursor;
use std::sync::Arc;

use kinedeck_media::{Graphic, GraphicContent, MediaError, decode};
use kinedeck_picture::kurbo::{Affine, Rect, Size};
use kinedeck_picture::{Adjustment, Color, Image, Item, Paint, Picture};

fn open(bytes: &[u8]) -> Result<Graphic, MediaError> {
    kinedeck_media::open(
        &Arc::from(bytes),
        &kinedeck_model::Limits { pixels: 1_000_000, ..Default::default() },
        &|_| None,
    )
}

fn encoded(width: u32, height: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = image::RgbImage::from_pixel(width, height, image::Rgb([200, 100, 0]));
    image.write_to(&mut bytes, format).expect("the format can be written");
    bytes.into_inner()
}

/// Every fill, with its box in points.
fn fills(graphic: &Graphic) -> Vec<(Rect, Paint)> {
    fn walk(picture: &Picture, transform: Affine, found: &mut Vec<(Rect, Paint)>) {
        for item in picture.items() {
            match item {
                Item::Layer(layer) => walk(&layer.picture, transform * layer.transform, found),
                Item::Fill { path, paint, .. } => found.push(((transform * path).control_box().round(), paint.clone())),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    if let GraphicContent::Vector(picture) = &graphic.content {
        walk(picture, Affine::IDENTITY, &mut found);
    }
    found
}

#[test]
fn raster_formats_are_known_by_content_and_decode_at_any_size() {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    for format in [Png, Jpeg, Gif, Bmp, Tiff, WebP] {
        let graphic = open(&encoded(96, 48, format)).unwrap();
        assert_eq!(graphic.natural_size, Size::new(72.0, 36.0), "{format:?}");
        let GraphicContent::Raster(image) = graphic.content else { panic!("{format:?} is a raster format") };
        let rgba = decode(&image, 10, 7).unwrap();
        assert_eq!(rgba.len(), 280);
        assert!(rgba[0].abs_diff(200) < 4 && rgba[1].abs_diff(100) < 4 && rgba[3] == 255, "{format:?}");
    }
}

#[test]
fn a_stated_resolution_sets_the_natural_size() {
    let mut jpeg = encoded(300, 150, image::ImageFormat::Jpeg);
    jpeg[13..18].copy_from_slice(&[1, 1, 44, 0, 150]);
    assert_eq!(open(&jpeg).unwrap().natural_size, Size::new(72.0, 72.0));
}

#[test]
fn adjustments_change_colours() {
    let first_pixel = |adjustment| {
        let encoded = encoded(2, 2, image::ImageFormat::Png).into();
        decode(&Image { encoded, width: 2, height: 2, adjustments: vec![adjustment] }, 2, 2).unwrap()[..4].to_vec()
    };
    assert_eq!(first_pixel(Adjustment::Grayscale), [118, 118, 118, 255]);
    assert_eq!(first_pixel(Adjustment::Threshold(0.5)), [0, 0, 0, 255]);
    assert_eq!(first_pixel(Adjustment::Light { brightness: 0.2, contrast: 0.0 }), [251, 151, 51, 255]);
    assert_eq!(first_pixel(Adjustment::Replace { from: Color::from_rgb8(200, 100, 0), to: Color::TRANSPARENT })[3], 0);
}

#[test]
fn a_picture_past_the_pixel_limit_is_refused_from_its_header() {
    let png = encoded(2000, 501, image::ImageFormat::Png);
    assert!(matches!(open(&png), Err(MediaError::TooLarge(refusal)) if refusal.limit == "pixels"));
}

#[test]
fn pixels_that_take_more_memory_count_for_more() {
    let deep = |height| {
        let mut bytes = Cursor::new(Vec::new());
        image::DynamicImage::new_rgb16(1000, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    assert!(open(&deep(500)).is_ok());
    assert!(open(&deep(501)).unwrap_err().to_string().contains("counts 2 times, is past the pixels limit"));
    let gif = |height| open(&encoded(1000, height, image::ImageFormat::Gif));
    assert!(gif(125).is_ok() && matches!(gif(126), Err(MediaError::TooLarge(_))));
}

#[test]
fn the_colour_of_a_clear_pixel_does_not_tint_its_neighbours() {
    let image = kinedeck_media::from_rgba(2, 1, &[255, 0, 0, 255, 0, 255, 0, 0]);
    assert_eq!(decode(&image, 1, 1).unwrap(), [255, 0, 0, 128]);
}

#[test]
fn svg_becomes_vectors_in_points() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200" viewBox="0 0 40 20">
        <g transform="translate(4 0)"><rect width="8" height="4" fill="red"/></g></svg>"#;
    let graphic = open(format!("\u{feff}\n{svg}").as_bytes()).unwrap();
    assert_eq!(graphic.natural_size, Size::new(300.0, 150.0));
    assert_eq!(fills(&graphic)[0].0, Rect::new(30.0, 0.0, 90.0, 30.0));
}

#[test]
fn svg_never_reads_another_file() {
    let neighbour = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("neighbour.png");
    std::fs::write(&neighbour, encoded(4, 4, image::ImageFormat::Png)).unwrap();
    let svg = |body: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{body}</svg>"#);
    let linked = svg(&format!(r#"<image width="4" height="4" href="{}"/>"#, neighbour.display()));
    assert!(fills(&open(linked.as_bytes()).unwrap()).is_empty());
    let encode = |bytes: &[u8]| base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes);
    let inline = |kind: &str, bytes: &[u8]| {
        svg(&format!(r#"<image width="4" height="4" href="data:image/{kind};base64,{}"/>"#, encode(bytes)))
    };
    assert!(fills(&open(inline("svg+xml", linked.as_bytes()).as_bytes()).unwrap()).is_empty());
    assert_eq!(fills(&open(inline("png", &std::fs::read(neighbour).unwrap()).as_bytes()).unwrap()).len(), 1);
}

/// An inch square, in points, with a blue rectangle on its left half.
fn starview_metafile() -> Vec<u8> {
    let longs = |values: &[i32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let block = |body: Vec<u8>| [vec![1, 0], longs(&[body.len() as i32]), body].concat();
    let map_mode = block([vec![8, 0], longs(&[0, 0, 1, 1, 1, 1]), vec![1]].concat());
    let header = block([longs(&[0]), map_mode, longs(&[72, 72, 2])].concat());
    let (fill, rectangle) = (block(vec![255, 0, 0, 0, 1]), block(longs(&[0, 0, 36, 72])));
    [b"VCLMTF".to_vec(), header, vec![133, 0], fill, vec![103, 0], rectangle].concat()
}

#[test]
fn a_starview_metafile_is_played_in_its_own_units() {
    let found = fills(&open(&starview_metafile()).unwrap());
    assert_eq!(found[0].0, Rect::new(0.0, 0.0, 36.0, 72.0));
    assert!(matches!(found[0].1, Paint::Solid(color) if color == Color::from_rgb8(0, 0, 255)));
}

#[test]
fn damaged_files_are_errors_and_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    for whole in [starview_metafile(), encoded(8, 8, image::ImageFormat::Png)] {
        assert!(open(&whole[..20]).is_err());
        for _ in 0..300 {
            let mut bytes = whole.clone();
            (0..3).for_each(|_| bytes[rng.usize(6..whole.len())] = rng.u8(..));
            if let Ok(Graphic { content: GraphicContent::Raster(image), .. }) = open(&bytes) {
                assert!(decode(&image, 4, 4).map_or(true, |rgba| rgba.len() == 64));
            }
        }
    }
    assert!(matches!(open(b"plain words"), Err(MediaError::Unknown)));
}
