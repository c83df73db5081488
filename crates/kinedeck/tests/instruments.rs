//! Instruments are saved twice: as keys that any application plays, and as parameters.

#[path = "../examples/instruments/scenes.rs"]
pub mod scenes;

use std::sync::Arc;

use kinedeck::model::{Content, Deck};
use kinedeck::motion::Clip;
use kinedeck::{Fonts, Format, Limits, Pacing, Presentation, Ticks};
use kinedeck_layout::{Stage, StagedShape};
use kinedeck_picture::kurbo::{Affine, PathEl, Point};

fn clip(deck: &Deck, index: usize, fonts: &Arc<Fonts>) -> Clip {
    Clip::new(deck, Arc::new(Stage::new(deck, index, fonts)), &Pacing { hold: Ticks::ZERO, ..Pacing::default() })
}

/// The centre of each shape, two corners of each box and the ends of each connector, as they are drawn.
fn points(clip: &Clip, time: Ticks) -> Vec<Point> {
    let (poses, sheet, shapes) = (clip.poses(time), clip.sheet(time), &clip.stage().shapes);
    let mut points: Vec<_> = poses.iter().map(|pose| pose.center).collect();
    // A shape that is laid out again has another picture.
    let drawn = |shape: &StagedShape| sheet.layers.iter().find(|layer| Arc::ptr_eq(&layer.picture, &shape.body));
    for (shape, pose) in shapes.iter().zip(&poses) {
        if let Content::Connector { start: Some(start), end: Some(end) } = shape.shape.content {
            let ends = shape.outline.elements().iter().filter_map(PathEl::end_point);
            for ((glued, _), end) in [start, end].into_iter().zip(ends) {
                let glued = shapes.iter().find(|shape| shape.shape.id == glued).unwrap();
                points.push(drawn(shape).or(drawn(glued)).unwrap().transform * end);
            }
        } else {
            let turned = Affine::translate(pose.center - shape.center)
                * Affine::rotate_about(pose.angle.to_radians(), shape.center);
            let transform = drawn(shape).map_or(turned, |layer| layer.transform);
            points.extend([-0.5, 0.5].map(|side| transform * (shape.center + shape.size.to_vec2() * side)));
        }
    }
    points
}

/// The furthest apart that two playings of a slide ever put one point.
fn distance(first: &Clip, second: &Clip) -> f64 {
    assert!((first.pace().length - second.pace().length).seconds().abs() < 0.002);
    let times = (0..=100).map(|step| first.pace().length.scaled(f64::from(step) / 100.0));
    let pairs = times.flat_map(|time| points(first, time).into_iter().zip(points(second, time)));
    pairs.map(|(first, second)| first.distance(second)).fold(0.0, f64::max)
}

#[test]
fn saved_instruments_play_without_our_extension_and_reopen_with_it() {
    let fonts = Arc::new(Fonts::built_in());
    let authored = scenes::deck().unwrap().with_fonts(fonts.clone());
    for format in [Format::Pptx, Format::Odp] {
        let (bytes, _) = authored.to_bytes(format).unwrap();
        // The readers leave extension text unread, as other applications do.
        let (plain, _) = kinedeck_formats::read(bytes.clone().into(), Limits::default()).unwrap();
        let reopened = Presentation::from_bytes(bytes, Limits::default()).unwrap();
        for (index, (name, _)) in scenes::SCENES.into_iter().enumerate() {
            let live = clip(authored.deck(), index, &fonts);
            let [baked, folded] = [&plain, reopened.deck()].map(|deck| distance(&live, &clip(deck, index, &fonts)));
            println!("{name} as {format:?}: {baked:.3} pt baked, {folded:.3} pt reopened");
            assert!(baked < 0.5 && folded < 0.1, "{name} as {format:?}: {baked} pt baked, {folded} pt reopened");

            let [before, after] = [authored.deck(), reopened.deck()].map(|deck| deck.slides[index].get());
            let parts = |slide: &kinedeck::model::Slide| {
                let nodes = slide.timing.iter().flat_map(|root| &root.children).flat_map(|list| &list.children);
                let leaves = nodes
                    .flat_map(|click| &click.children)
                    .flat_map(|group| &group.children)
                    .flat_map(|effect| &effect.children);
                (
                    leaves.map(|leaf| leaf.instrument().cloned()).collect::<Vec<_>>(),
                    slide.rig.nodes.len(),
                    slide.rig.links.len(),
                )
            };
            assert_eq!(parts(before), parts(after), "{name} as {format:?}");
        }
    }
}
