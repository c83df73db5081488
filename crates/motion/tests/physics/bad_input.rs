//! Nothing gives a pose that is not finite, an escape or a hang.

use kinedeck_model::physics::{Bodies, Joint, JointKind, PhysicsEffect, Support};
use kinedeck_model::timing::{Attribute, Span, Value};
use kinedeck_model::{ShapeId, Ticks};

use super::scene::{Scene, change, clay, clip_of, pose, seconds, thrown};

#[test]
fn empty_overlapping_and_absurdly_fast_bodies_stay_on_the_slide() {
    let mut scene = Scene::default();
    let mut shapes = Vec::new();
    for (index, speed) in [1e300, -1e9, f64::NAN, f64::INFINITY, 3e4, 0.0].into_iter().cycle().take(18).enumerate() {
        let side = [0.0, 1e-6, 60.0][index / 6];
        shapes.push(scene.shape(["rect", "star5"][index % 2], (480.0, 270.0), (side, 40.0)));
        scene.simulate(shapes[index], 0.0, 1.0, thrown(speed, -speed));
    }
    let clip = scene.clip();
    for pose in (0..=100).flat_map(|step| clip.poses(seconds(f64::from(step) / 100.0))) {
        assert!(
            (-8.0..968.0).contains(&pose.center.x) && (-8.0..548.0).contains(&pose.center.y) && pose.angle.is_finite(),
            "{pose:?}"
        );
    }
}

#[test]
fn absurd_settings_give_finite_sheets() {
    for value in [f64::NAN, f64::INFINITY, -1e300] {
        let mut scene = Scene::default();
        let (text, block) = (scene.text(400.0, 100.0, "a b", 30.0), scene.block(100.0, 300.0, 50.0, 50.0));
        scene.slide.physics.gravity = Some(value);
        for (shape, other) in
            [(block, Some(block)), (block, Some(ShapeId(99))), (ShapeId(99), None), (block, Some(text))]
        {
            let kind = JointKind::Spring { length: Some(value), frequency: value, damping: value };
            scene.slide.physics.joints.push(Joint { kind, shape, at: (value, 0.0), other, other_at: (0.0, value) });
        }
        let supports =
            [Support::Hinge(value, value), Support::Nail { swing: value }, Support::Tipping { to_the_right: true }];
        for (support, begin) in supports.into_iter().zip([0.0, 0.2, 0.4]) {
            let mut effect = PhysicsEffect { bodies: Bodies::Letters, support, damping: value, ..clay() };
            (effect.launch.burst, effect.launch.random_spin) = (value, value);
            effect.launch.stagger = [Ticks::MAX, Ticks(-5), Ticks::ZERO][(begin * 5.0) as usize];
            scene.simulate(text, begin, 0.5, effect.clone());
            scene.simulate(block, begin, 0.5, effect);
        }
        scene.play(text, 0.3, 0.2, change(Attribute::Scale, Value::Pair(-1.0, -1.0)));
        let clip = scene.clip();
        assert!((0..12).all(|tenth| {
            clip.sheet(seconds(f64::from(tenth) / 10.0)).layers.iter().all(|layer| layer.transform.is_finite())
        }));
    }
}

#[test]
fn an_endless_repeat_simulates_one_pass() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 30.0, 10.0);
    scene.fall(ball, 0.0, 1.0).repeat_count = Some(f64::INFINITY);
    let clip = scene.clip();
    assert_eq!(pose(&clip, ball, 100_000.25), pose(&clip, ball, 0.25));
    assert_eq!(clip.world(seconds(100_000.0)).unwrap().steps, 100);
}

#[test]
fn steps_are_capped_with_a_message() {
    let mut scene = Scene::default();
    let balls = [100.0, 200.0].map(|x| scene.ball(x, 30.0, 10.0));
    scene.fall(balls[0], 0.0, 1000.0);
    scene.fall(balls[1], 2000.0, 1.0);
    let mut deck = scene.deck();
    deck.limits.physics_steps = 30;
    let clip = clip_of(&deck);
    assert_eq!(clip.warnings().iter().map(|warning| warning.code).collect::<Vec<_>>(), ["physics-steps"]);
    assert_eq!(clip.poses(seconds(3000.0)), clip.poses(seconds(0.3)));
    assert!(pose(&clip, balls[0], 0.3).center.y > 120.0);
}

#[test]
fn an_effect_with_no_duration_is_left_out_with_a_message() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 30.0, 10.0);
    scene.fall(ball, 0.0, 1.0).duration = Some(Span::Indefinite);
    let clip = scene.clip();
    assert_eq!(clip.warnings().len(), 1);
    assert_eq!(pose(&clip, ball, 5.0).center, (100.0, 30.0).into());
}
