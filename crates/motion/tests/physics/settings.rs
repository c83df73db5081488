//! The settings of effects, shapes and slides.

use kinedeck_model::physics::{Bodies, Joint, JointKind, PhysicsEffect, ShapeRole};
use kinedeck_model::timing::{Attribute, Behavior, CalcMode, ColorSpace, Value, Values};

use super::scene::{Scene, assert_at, change, clay, pose, seconds, stage_of, thrown};

#[test]
fn impress_effects_have_its_scale_and_gravity() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 50.0, 10.0);
    scene.simulate(ball, 0.0, 4.0, PhysicsEffect::impress((10_000.0, 0.0), None, None));
    // 10 cm a second, and 0.3 of the longer side a second squared.
    assert_at(&scene.clip(), ball, 1.0, 100.0 + 283.5, 50.0 + 144.0);
}

#[test]
fn gravity_scale_damping_and_spin_act() {
    let mut scene = Scene::default();
    let (rising, slowed) = (scene.ball(100.0, 400.0, 10.0), scene.ball(300.0, 300.0, 10.0));
    let mut spinning = PhysicsEffect { gravity_scale: -0.1, ..clay() };
    spinning.launch.spin = 500.0;
    scene.simulate(rising, 0.0, 1.0, spinning);
    scene.simulate(slowed, 0.0, 5.0, PhysicsEffect { gravity_scale: 0.0, damping: 2.0, ..thrown(100.0, 0.0) });
    let clip = scene.clip();
    assert_at(&clip, rising, 1.0, 100.0, 300.0);
    assert!((pose(&clip, rising, 1.0).angle - 500.0).abs() < 1.0);
    assert_at(&clip, slowed, 5.0, 350.5, 300.0);
}

#[test]
fn an_ignored_shape_stops_nothing_but_still_falls_in_its_own_effect() {
    let mut scene = Scene::default();
    let (shelf, ball) = (scene.block(100.0, 300.0, 100.0, 20.0), scene.block(100.0, 100.0, 20.0, 20.0));
    scene.edit(shelf).physics.role = ShapeRole::Ignored;
    scene.fall(ball, 0.0, 3.0);
    scene.fall(shelf, 1.0, 2.0);
    let clip = scene.clip();
    assert_at(&clip, ball, 1.0, 100.0, 530.0);
    assert_at(&clip, shelf, 3.0, 100.0, 510.0);
}

#[test]
fn a_title_crumbles_in_front_of_a_backdrop_and_the_heap_stops_later_bodies() {
    let mut scene = Scene::default();
    scene.block(480.0, 270.0, 960.0, 540.0);
    let (title, plank) = (scene.text(400.0, 200.0, "HHHHHH", 60.0), scene.block(220.0, 50.0, 120.0, 10.0));
    scene.simulate(title, 0.0, 1.5, PhysicsEffect { bodies: Bodies::Letters, ..clay() });
    scene.fall(plank, 2.0, 1.5);
    let y = pose(&scene.clip(), plank, 4.0).center.y;
    assert!((485.0..505.0).contains(&y), "{y}");
}

#[test]
fn a_member_falls_straight_down_out_of_a_turned_group() {
    let mut scene = Scene::default();
    let members = [scene.ball(300.0, 200.0, 10.0), scene.ball(500.0, 200.0, 10.0)];
    let group = scene.group(&members);
    scene.play(group, 0.0, 0.5, change(Attribute::Rotation, Value::Number(90.0)));
    scene.fall(members[1], 1.0, 1.0);
    let clip = scene.clip();
    assert_at(&clip, members[0], 2.0, 400.0, 100.0);
    assert_at(&clip, members[1], 2.0, 400.0, 530.0);
}

#[test]
fn a_hinge_holds_where_its_shape_has_moved_to() {
    let mut scene = Scene::default();
    let sign = scene.block(300.0, 100.0, 200.0, 20.0);
    let hinge = Joint { kind: JointKind::Hinge, shape: sign, at: (200.0, 100.0), other: None, other_at: (0.0, 0.0) };
    scene.slide.physics.joints.push(hinge);
    scene.shift(sign, 0.0, 0.5, 100.0, 0.0);
    scene.simulate(sign, 1.0, 5.0, PhysicsEffect { damping: 4.0, ..clay() });
    assert_at(&scene.clip(), sign, 6.0, 300.0, 200.0);
}

#[test]
fn a_later_effect_starts_from_where_the_fall_ended() {
    let mut scene = Scene::default();
    let block = scene.block(100.0, 120.0, 40.0, 40.0);
    scene.fall(block, 0.0, 1.0);
    let values = Values { to: Some(Value::Formula("y".into())), ..Values::default() };
    scene.play(
        block,
        1.0,
        1.0,
        Behavior::Animate {
            attribute: Attribute::Y,
            values,
            calc_mode: CalcMode::Linear,
            color_space: ColorSpace::Rgb,
        },
    );
    let clip = scene.clip();
    assert_at(&clip, block, 1.5, 100.0, 320.0);
    assert_at(&clip, block, 2.0, 100.0, 120.0);
}

#[test]
fn letters_take_over_the_speed_of_their_falling_shape() {
    let mut scene = Scene::default();
    let text = scene.text(400.0, 100.0, "ab", 30.0);
    scene.simulate(text, 0.0, 0.2, thrown(300.0, 0.0));
    scene.simulate(text, 0.2, 0.2, PhysicsEffect { bodies: Bodies::Letters, ..clay() });
    let letter = scene.clip().world(seconds(0.2)).unwrap().colliders.pop().unwrap();
    assert!((letter.velocity.position - (300.0, 400.0).into()).length() < 1.0, "{:?}", letter.velocity);
}

#[test]
fn each_click_settles_on_its_own_and_settling_again_changes_nothing() {
    let mut scene = Scene::default();
    let (low, high) = (scene.block(100.0, 420.0, 40.0, 40.0), scene.block(300.0, 120.0, 40.0, 40.0));
    scene.simulate(low, 0.0, 5.0, PhysicsEffect { until_rest: true, ..clay() });
    scene.click();
    scene.animate(high, "fall", &[("through", true.into())]);
    let (deck, pace) = (scene.deck(), scene.clip().pace().clone());
    // Falls of 100 pt to the floor, and of 440 pt out of sight, each followed by a pause of a second.
    assert!((pace.clicks[0].seconds() - 1.33).abs() < 0.03, "{pace:?}");
    assert!(((pace.length - pace.clicks[0]).seconds() - 1.67).abs() < 0.03, "{pace:?}");
    assert_eq!(kinedeck_motion::settle(&deck, &stage_of(&deck), |_| {}), None);
}
