//! One test for each weakness of Impress's physics. The twelfth, its loss in PPTX, is tested with baking.

use kinedeck_model::physics::{Bodies, PhysicsEffect, ShapeRole};
use kinedeck_model::timing::{Attribute, Value};
use kinedeck_model::{Color, Emu, Fill};
use kinedeck_motion::{Input, InputLog, Pacing, Player};
use kinedeck_physics::{Piece, State};
use kinedeck_picture::Frame;

use super::laws::{busy_scene, transforms};
use super::scene::{FONTS, Scene, assert_at, change, clay, pose, seconds, thrown};

#[test]
fn weakness_1_played_skipped_and_rewound_end_alike() {
    let mut scene = Scene::default();
    scene.block(300.0, 400.0, 400.0, 20.0);
    let [first, second, third] = [200.0, 300.0, 310.0].map(|x| scene.block(x, 450.0 - x, 40.0, 40.0));
    scene.edit(third).placement.bounds.y = Emu(0);
    scene.click();
    scene.fall(first, 0.0, 0.2);
    scene.simulate(second, 0.0, 4.0, PhysicsEffect::default());
    scene.click();
    scene.fall(third, 0.0, 2.0);
    let end = |inputs: &[(f64, Input)]| {
        let mut player = Player::new(scene.deck(), FONTS.clone(), &Pacing::default(), InputLog::default());
        for &(time, input) in inputs {
            player.frame(seconds(time));
            player.input(seconds(time), input);
        }
        let Frame::Sheet(sheet) = player.frame(seconds(60.0)) else { panic!("it is not a sheet") };
        transforms(&sheet)
    };
    let played = end(&[(1.0, Input::Next), (9.0, Input::Next)]);
    assert_ne!(played, end(&[(1.0, Input::Next)]));
    assert_eq!(played, end(&[(0.123, Input::Next), (0.2345, Input::Next), (0.3, Input::Finish)]));
    assert_eq!(played, end(&[(1.0, Input::Next), (1.1, Input::Next), (2.0, Input::Previous), (2.007, Input::Next)]));
}

#[test]
fn weakness_2_the_frame_rate_changes_nothing() {
    let ends = [7, 30, 144].map(|rate| {
        let clip = busy_scene().clip();
        (0..3 * rate).for_each(|frame| drop(clip.poses(seconds(f64::from(frame) / f64::from(rate)))));
        transforms(&clip.sheet(seconds(3.0)))
    });
    assert!(ends[0] == ends[1] && ends[1] == ends[2]);
}

#[test]
fn weakness_3_steady_motion_does_not_judder() {
    let mut scene = Scene::default();
    let ball = scene.ball(50.0, 200.0, 10.0);
    scene.simulate(ball, 0.0, 1.0, PhysicsEffect { gravity_scale: 0.0, ..thrown(600.0, 0.0) });
    let clip = scene.clip();
    for frame in 0..60 {
        let x = pose(&clip, ball, f64::from(frame) / 60.0).center.x;
        assert!((x - 50.0 - 10.0 * f64::from(frame)).abs() < 0.01, "frame {frame}: {x}");
    }
}

#[test]
fn weakness_4_each_edge_holds_unless_it_is_opened() {
    for (edge, (across, down)) in [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)].into_iter().enumerate() {
        let mut scene = Scene::default();
        let ball = scene.ball(480.0, 270.0, 10.0);
        scene.simulate(ball, 0.0, 1.0, PhysicsEffect { gravity_scale: 0.0, ..thrown(2000.0 * across, 2000.0 * down) });
        assert_at(&scene.clip(), ball, 1.0, 480.0 + 470.0 * across, 270.0 + 260.0 * down);
        let open = &mut scene.slide.physics.open_edges;
        *[&mut open.left, &mut open.top, &mut open.right, &mut open.bottom][edge] = true;
        assert_at(&scene.clip(), ball, 1.0, 480.0 + 2000.0 * across, 270.0 + 2000.0 * down);
    }
}

#[test]
fn weakness_5_colliders_match_the_picture() {
    let mut scene = Scene::default();
    scene.text(300.0, 300.0, "Hi", 40.0);
    let members = [scene.block(700.0, 300.0, 80.0, 80.0), scene.block(780.0, 300.0, 80.0, 80.0)];
    scene.group(&members);
    scene.shape("donut", (500.0, 120.0), (200.0, 200.0));
    let lined = scene.block(900.0, 300.0, 60.0, 20.0);
    let line = &mut scene.edit(lined).style.line;
    (line.fill, line.width) = (Some(Fill::Solid(Color::rgb([0; 3]))), Some(Emu::from_points(20.0)));
    let [past_frame, in_hole, on_line] =
        [(300.0, 50.0), (500.0, 120.0), (900.0, 50.0)].map(|(x, y)| scene.ball(x, y, 10.0));
    for ball in [past_frame, in_hole, on_line] {
        scene.fall(ball, 0.0, 2.0);
    }
    let clip = scene.clip();
    assert_at(&clip, past_frame, 2.0, 300.0, 530.0);
    assert!(pose(&clip, in_hole, 2.0).center.distance((500.0, 160.0).into()) < 6.0);
    assert_at(&clip, on_line, 2.0, 900.0, 270.0);
    let bodies = clip.world(seconds(0.0)).unwrap().colliders;
    assert!(bodies[0].form.bounds().unwrap().width() < 50.0, "text is its ink");
    assert!(bodies[1].form.contains((700.0, 300.0).into()) && bodies[1].form.contains((780.0, 300.0).into()));
}

#[test]
fn weakness_5_a_collider_grows_with_its_shape() {
    let mut scene = Scene::default();
    let (pillar, load) = (scene.block(300.0, 400.0, 100.0, 100.0), scene.block(300.0, 330.0, 40.0, 40.0));
    scene.fall(load, 0.0, 3.0);
    scene.play(pillar, 0.5, 2.0, change(Attribute::Scale, Value::Pair(1.0, 1.0)));
    assert_at(&scene.clip(), load, 3.0, 300.0, 280.0);
}

#[test]
fn weakness_6_circles_are_true_and_convex_shapes_are_one_piece() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 100.0, 40.0);
    scene.shape("hexagon", (300.0, 100.0), (100.0, 80.0));
    scene.shape("roundRect", (500.0, 100.0), (100.0, 80.0));
    scene.fall(ball, 0.0, 1.0);
    let bodies = scene.clip().world(seconds(0.0)).unwrap().colliders;
    assert!(matches!(bodies[0].form.pieces(), [Piece::Disc(_)]));
    assert!(bodies[1..].iter().all(|body| matches!(body.form.pieces(), [Piece::Polygon(_)])));
}

#[test]
fn weakness_7_moves_between_effects_leave_nothing_in_the_queue() {
    let mut scene = Scene::default();
    let block = scene.block(100.0, 100.0, 40.0, 40.0);
    scene.fall(block, 0.0, 1.0);
    scene.shift(block, 1.5, 1.0, 300.0, -400.0);
    scene.fall(block, 3.0, 1.0);
    let clip = scene.clip();
    assert_at(&clip, block, 3.0, 400.0, 120.0);
    assert_at(&clip, block, 3.3, 400.0, 210.7);
    assert_at(&clip, block, 4.0, 400.0, 520.0);
}

#[test]
fn weakness_8_a_body_that_another_effect_moves_goes_on_falling() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 30.0, 10.0);
    scene.fall(ball, 0.0, 2.0);
    scene.shift(ball, 0.1, 0.2, 100.0, 0.0);
    scene.play(ball, 0.1, 0.1, change(Attribute::Rotation, Value::Number(90.0)));
    let clip = scene.clip();
    assert_at(&clip, ball, 0.3, 200.0, 120.7);
    assert_eq!(clip.world(seconds(0.5)).unwrap().colliders[0].state, State::Free);
    assert!((pose(&clip, ball, 2.0).center.y - 530.0).abs() < 0.5);
}

#[test]
fn weakness_9_a_fall_can_be_repeated_and_reversed() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 30.0, 10.0);
    let timing = scene.simulate(ball, 0.0, 1.0, thrown(200.0, 0.0));
    (timing.auto_reverse, timing.repeat_count) = (true, Some(2.0));
    let clip = scene.clip();
    for time in [0.4, 1.6, 2.4, 3.6] {
        assert_at(&clip, ball, time, 180.0, 191.0);
    }
    assert_at(&clip, ball, 4.0, 100.0, 30.0);
}

#[test]
fn weakness_10_an_effect_can_last_until_rest_and_take_over_momentum() {
    let mut scene = Scene::default();
    let block = scene.block(100.0, 120.0, 40.0, 40.0);
    scene.shift(block, 0.0, 0.5, 100.0, 0.0);
    scene.simulate(block, 0.5, 0.1, PhysicsEffect { until_rest: true, ..clay() });
    let clip = scene.clip();
    assert_at(&clip, block, 0.9, 280.0, 281.0);
    // It lands after 0.63 s, and stops at once. The clip stays up for another second.
    let rest = clip.pace().length.seconds() - 1.0;
    assert!((1.13..1.6).contains(&rest), "{rest}");
    assert!((pose(&clip, block, rest).center.y - 520.0).abs() < 0.5);
}

#[test]
fn weakness_11_letters_are_bodies_and_a_hit_wakes_a_shape() {
    let mut scene = Scene::default();
    let text = scene.text(400.0, 100.0, "two words\nand more", 30.0);
    for (bodies, count) in [(Bodies::Whole, 1), (Bodies::Paragraphs, 2), (Bodies::Words, 4), (Bodies::Letters, 15)] {
        let mut scene = scene.clone();
        scene.simulate(text, 0.0, 2.0, PhysicsEffect { bodies, ..clay() });
        let world = scene.clip().world(seconds(1.9)).unwrap();
        let free: Vec<_> = world.colliders.iter().filter(|body| body.state == State::Free).collect();
        assert_eq!(free.len(), count);
        assert!(free.iter().all(|body| body.form.bounds().unwrap().y1 > 490.0));
    }
    let (ball, target) = (scene.ball(100.0, 300.0, 20.0), scene.block(400.0, 300.0, 40.0, 40.0));
    scene.edit(target).physics.role = ShapeRole::WokenByHit;
    scene.simulate(ball, 0.0, 2.0, PhysicsEffect { gravity_scale: 0.0, ..thrown(500.0, 0.0) });
    let clip = scene.clip();
    assert_at(&clip, target, 0.5, 400.0, 300.0);
    let end = pose(&clip, target, 3.0).center;
    assert!(end.x > 450.0 && (end.y - 520.0).abs() < 0.5, "{end:?}");
}
