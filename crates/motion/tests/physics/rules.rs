//! The five rules.

use std::path::Path;
use std::sync::Arc;

use kinedeck_model::Page;
use kinedeck_model::timing::{Attribute, Value};
use kinedeck_physics::State;

use super::scene::{Scene, assert_at, change, pose, seconds};

fn files_naming(word: &str, folder: &Path, found: &mut Vec<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files_naming(word, &path, found);
        } else if std::fs::read_to_string(&path).is_ok_and(|text| text.contains(word)) {
            found.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
}

#[test]
fn rule_1_an_external_engine_simulates_behind_one_wrapper() {
    let mut found = Vec::new();
    files_naming(concat!("rapier", "2d"), Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap(), &mut found);
    assert!(found.iter().any(|path| path.ends_with("physics/src/world/body.rs")));
    found.retain(|path| !["physics/src/world/", "physics/Cargo.toml"].iter().any(|allowed| path.contains(allowed)));
    assert_eq!(found, [""; 0]);
}

#[test]
fn rule_2_the_first_effect_makes_the_world_and_fills_it_with_every_foreground_shape() {
    let mut master = Scene::default();
    master.block(200.0, 300.0, 300.0, 20.0);
    let mut scene = Scene::default();
    let shapes =
        [scene.ball(200.0, 100.0, 20.0), scene.ball(600.0, 100.0, 20.0), scene.block(600.0, 300.0, 300.0, 20.0)];
    scene.slide.page.parent = Some(Arc::new(Page { shapes: master.slide.page.shapes, ..Page::default() }));
    scene.fall(shapes[0], 1.0, 2.0);
    scene.fall(shapes[1], 1.5, 2.0);
    let clip = scene.clip();
    assert!(clip.world(seconds(0.99)).is_none());
    let bodies: Vec<_> =
        clip.world(seconds(1.0)).unwrap().colliders.iter().map(|body| (body.shape, body.state)).collect();
    assert_eq!(bodies, [(shapes[0], State::Free), (shapes[1], State::Fixed), (shapes[2], State::Fixed)]);
    assert_at(&clip, shapes[0], 4.0, 200.0, 520.0);
    assert_at(&clip, shapes[1], 4.0, 600.0, 270.0);
}

#[test]
fn rule_3_the_world_lasts_and_its_bodies_live_only_while_an_effect_runs() {
    let mut scene = Scene::default();
    let (first, second) = (scene.block(200.0, 200.0, 100.0, 40.0), scene.block(200.0, 50.0, 40.0, 40.0));
    scene.fall(first, 0.0, 0.3);
    scene.fall(second, 2.0, 1.0);
    let clip = scene.clip();
    let census = |time| clip.world(seconds(time)).map(|world| (world.steps, world.colliders.len()));
    assert_eq!([0.2, 1.0, 2.5, 9.0].map(census), [(20, 2), (30, 0), (80, 2), (130, 0)].map(Some));
    // The first stopped after 90 pt, and its new body is where it stopped.
    assert_at(&clip, first, 3.0, 200.0, 290.7);
    assert_at(&clip, second, 3.0, 200.0, 250.7);
}

#[test]
fn rule_4_exactly_one_effect_steps_and_handing_over_loses_no_time() {
    let mut scene = Scene::default();
    let shapes = [100.0, 300.0, 500.0, 700.0].map(|x| scene.ball(x, 30.0, 10.0));
    for (shape, (begin, duration)) in shapes.into_iter().zip([(0.0, 0.2), (0.05, 0.05), (0.1, 0.2), (0.15, 0.6)]) {
        scene.fall(shape, begin, duration);
    }
    let clip = scene.clip();
    for step in 0..75 {
        let world = clip.world(seconds(step as f64 / 100.0 + 0.005)).unwrap();
        let stepper = shapes[if step < 20 {
            0
        } else if step < 30 {
            2
        } else {
            3
        }];
        assert_eq!((world.steps, world.stepper), (step, Some(stepper)));
    }
    let mut alone = Scene::default();
    let twin = alone.ball(700.0, 30.0, 10.0);
    alone.fall(twin, 0.15, 0.6);
    assert_eq!(pose(&clip, shapes[3], 0.7).center, pose(&alone.clip(), twin, 0.7).center);
}

#[test]
fn rule_5_ordinary_effects_push_and_carry_bodies_through_the_queue() {
    let mut scene = Scene::default();
    let (pusher, pushed) = (scene.block(100.0, 499.0, 40.0, 80.0), scene.block(200.0, 520.0, 40.0, 40.0));
    let (tray, carried) = (scene.block(200.0, 200.0, 200.0, 20.0), scene.block(200.0, 170.0, 40.0, 40.0));
    let (bat, struck) = (scene.block(650.0, 300.0, 200.0, 10.0), scene.ball(730.0, 285.0, 10.0));
    let (shelf, dropped) = (scene.block(900.0, 100.0, 80.0, 20.0), scene.block(900.0, 80.0, 20.0, 20.0));
    for shape in [pushed, carried, struck, dropped] {
        scene.fall(shape, 0.0, 3.0);
    }
    scene.shift(pusher, 0.0, 2.0, 200.0, 0.0);
    scene.shift(tray, 0.0, 2.0, 100.0, -60.0);
    scene.play(bat, 0.5, 0.1, change(Attribute::Rotation, Value::Number(-30.0)));
    scene.set_visible(shelf, 1.5, false);
    let clip = scene.clip();

    let bodies = clip.world(seconds(1.5)).unwrap().colliders;
    assert_eq!(bodies[0].state, State::Driven);
    assert!((bodies[0].velocity.position.x - 100.0).abs() < 0.5 && (bodies[1].velocity.position.x - 100.0).abs() < 2.0);
    assert_at(&clip, pushed, 2.0, 340.0, 520.0);
    assert!(pose(&clip, carried, 2.0).center.distance((299.0, 110.0).into()) < 2.0);
    assert!(pose(&clip, struck, 0.75).center.y < 215.0, "it must fly on above the bat");
    assert_at(&clip, dropped, 1.5, 900.0, 80.0);
    assert_at(&clip, dropped, 3.0, 900.0, 530.0);
}
