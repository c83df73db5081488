//! Without our extension, a saved slide plays as the simulation does.

use kinedeck_formats::Format;
use kinedeck_model::physics::{Bodies, PhysicsEffect, ShapeRole};
use kinedeck_model::timing::{Attribute, Behavior, FillMode, Filter, Node, NodeKind, Value};
use kinedeck_model::{Color, Fill};
use kinedeck_picture::kurbo::{Affine, Point};
use kinedeck_picture::{Item, Layer, Sheet};

use crate::scene::{Scene, change, clay, clip_of, seconds, thrown};
use crate::{FORMATS, on_blank, reopened_and_saved, saved, slide_of};

/// Points.
const TOLERANCE: f64 = 0.25;

/// The corners of all that is drawn, with how opaque it is.
fn add_corners(layer: &Layer, transform: Affine, opacity: f32, corners: &mut Vec<(Point, f32)>) {
    let (transform, opacity) = (transform * layer.transform, opacity * layer.opacity);
    for item in layer.picture.items() {
        let paths = match item {
            Item::Fill { path, .. } => vec![path.clone()],
            Item::Glyphs(run) => run.outlines().collect(),
            Item::Stroke { .. } => Vec::new(),
            Item::Layer(inner) => {
                add_corners(inner, transform, opacity, corners);
                Vec::new()
            }
        };
        let ends = paths.iter().flatten().filter_map(|element| element.end_point());
        corners.extend(ends.filter(|_| opacity > 0.01).map(|point| (transform * point, opacity)));
    }
}

fn corners(sheet: &Sheet) -> Vec<(Point, f32)> {
    let mut corners = Vec::new();
    sheet.layers[2..].iter().for_each(|layer| add_corners(layer, Affine::IDENTITY, 1.0, &mut corners));
    corners.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    corners
}

fn stray(from: &[(Point, f32)], to: &[(Point, f32)]) -> Option<(Point, f32)> {
    from.iter().copied().find(|(point, opacity)| {
        let near = to[to.partition_point(|other| other.0.x < point.x - TOLERANCE)..].iter();
        let mut near = near.take_while(|other| other.0.x < point.x + TOLERANCE);
        !near.any(|other| other.0.distance(*point) < TOLERANCE && (other.1 - opacity).abs() < 0.02)
    })
}

fn has_physics(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Leaf(leaf) if matches!(leaf.behavior, Behavior::Physics(_)))
        || node.children.iter().any(has_physics)
}

#[track_caller]
fn assert_plays_alike(name: &str, scene: &Scene) {
    for format in FORMATS {
        let (deck, saved) = reopened_and_saved(&on_blank(&scene.deck()), format);
        let live = clip_of(&deck);
        let times = (0..40).map(|index| live.pace().length.scaled((f64::from(index) + 0.37) / 39.0));
        let times: Vec<_> = times.chain([seconds(-1.0)]).collect();
        let expected: Vec<_> = times.iter().map(|time| corners(&live.sheet(*time))).collect();
        assert!(expected.iter().any(|corners| *corners != expected[0]), "{name} does not move");
        assert!(!has_physics(slide_of(&saved).timing.as_ref().unwrap()));
        let baked = clip_of(&saved);
        assert!(
            (baked.pace().length - live.pace().length).seconds().abs() < 0.005,
            "{name} as {format:?}: {:?}",
            baked.pace()
        );
        for (time, expected) in times.iter().zip(&expected) {
            let found = corners(&baked.sheet(*time));
            let strays = (stray(expected, &found), stray(&found, expected));
            assert_eq!(strays, (None, None), "{name} as {format:?}, at {} s: (missing, extra)", time.seconds());
        }
    }
}

#[test]
fn each_catalogue_entry_plays_as_simulated_on_a_shape_and_on_text() {
    for name in ["fall", "shoot", "topple", "crumble", "swing", "scatter", "assemble"] {
        let mut scene = Scene::default();
        let (text, block) = (scene.text(480.0, 150.0, "Tilt it", 48.0), scene.block(700.0, 330.0, 50.0, 120.0));
        scene.animate(text, name, &[]);
        scene.animate(block, name, &[("delay", 0.25.into())]);
        assert_plays_alike(name, &scene);
    }
}

#[test]
fn weakness_12_impress_physics_is_baked_for_pptx_and_stays_native_in_odp() {
    let mut scene = Scene::default();
    let block = scene.block(100.0, 100.0, 40.0, 40.0);
    scene.simulate(block, 0.0, 4.0, PhysicsEffect::impress((10_000.0, 0.0), None, Some(0.6)));
    let deck = on_blank(&scene.deck());
    assert!(kinedeck_bake::bake(&deck, 0, || panic!("nothing needs laying out"), true).is_none());
    let (live, baked) = (clip_of(&deck), saved(&deck, Format::Pptx));
    assert!(!has_physics(slide_of(&baked).timing.as_ref().unwrap()));
    let baked = clip_of(&baked);
    for time in (0..400).map(|step| seconds(f64::from(step) * 0.0107)) {
        assert_eq!(stray(&corners(&live.sheet(time)), &corners(&baked.sheet(time))), None);
    }
}

#[test]
fn repeats_reversal_removal_and_parallel_moves_are_kept() {
    let mut scene = Scene::default();
    let blocks = [100.0, 300.0, 500.0, 700.0].map(|x| scene.block(x, 100.0, 40.0, 20.0));
    let timing = scene.simulate(blocks[0], 0.0, 0.5, thrown(100.0, 0.0));
    (timing.auto_reverse, timing.repeat_count, timing.accelerate) = (true, Some(2.0), 0.5);
    scene.fall(blocks[1], 0.203, 1.0).fill = Some(FillMode::Remove);
    scene.fall(blocks[2], 0.0, 1.5);
    scene.shift(blocks[2], 0.2, 0.2, 60.0, 0.0);
    scene.animate(blocks[3], "fall", &[("duration", 0.8.into()), ("repeat", 2.0.into()), ("ease-out", 0.5.into())]);
    scene.click();
    scene.play(blocks[2], 0.0, 0.5, change(Attribute::Rotation, Value::Number(90.0)));
    assert_plays_alike("the scene", &scene);
}

#[test]
fn woken_shapes_and_members_of_groups_move() {
    let mut scene = Scene::default();
    let (bullet, target) = (scene.block(100.0, 300.0, 30.0, 30.0), scene.block(300.0, 330.0, 40.0, 120.0));
    scene.edit(target).physics.role = ShapeRole::WokenByHit;
    let members = [650.0, 720.0, 800.0].map(|x| scene.block(x, 100.0, 50.0, 30.0));
    let group = scene.group(&members);
    scene.edit(group).placement.rotation = 20.0;
    scene.simulate(bullet, 0.0, 1.5, thrown(900.0, -200.0));
    scene.fall(members[1], 0.5, 1.0);
    scene.click();
    scene.animate(group, "scatter", &[]);
    assert_plays_alike("the scene", &scene);
}

#[test]
fn words_fall_off_a_card_then_crumble_and_fade_with_it() {
    let mut scene = Scene::default();
    let card = scene.text(480.0, 150.0, "if it\nfell", 48.0);
    scene.edit(card).style.fill = Some(Fill::Solid(Color::rgb([230; 3])));
    scene.simulate(card, 0.0, 0.4, PhysicsEffect { bodies: Bodies::Words, ..clay() });
    scene.click();
    scene.animate(card, "crumble", &[("duration", 1.0.into())]);
    scene.click();
    scene.play(card, 0.0, 0.5, Behavior::Filter { filter: Filter::Fade, reveals: false });
    assert_plays_alike("the scene", &scene);
}
