//! The same poses on every run, however they are reached.

use kinedeck_model::physics::{Bodies, Joint, JointKind, PhysicsEffect, ShapeRole};
use kinedeck_model::timing::{Attribute, FillMode, Value};
use kinedeck_motion::{Input, InputLog, Pacing, Player};
use kinedeck_picture::{Frame, Sheet};

use super::scene::{FONTS, Scene, change, clip_of, pile, seconds, thrown};

pub fn transforms(sheet: &Sheet) -> Vec<[f64; 6]> {
    sheet.layers.iter().map(|layer| layer.transform.as_coeffs()).collect()
}

/// A pile that falls on a turning bar, a star, a rope, a shape that wakes, and a pusher.
pub fn busy_scene() -> Scene {
    let mut scene = pile(60);
    scene.slide.physics.gravity = Some(2000.0);
    let (bar, pusher) = (scene.block(300.0, 380.0, 240.0, 12.0), scene.block(930.0, 490.0, 40.0, 90.0));
    let (star, bob) = (scene.shape("star5", (600.0, 360.0), (110.0, 110.0)), scene.ball(800.0, 330.0, 25.0));
    scene.edit(star).physics.role = ShapeRole::WokenByHit;
    let rope = JointKind::Rope { length: None };
    scene.slide.physics.joints.push(Joint {
        kind: rope,
        shape: bob,
        at: (800.0, 330.0),
        other: None,
        other_at: (700.0, 280.0),
    });
    scene.play(bar, 0.0, 3.0, change(Attribute::Rotation, Value::Number(500.0)));
    scene.shift(pusher, 1.0, 1.5, -300.0, 0.0);
    scene.simulate(bob, 0.205, 2.5, thrown(0.0, -300.0));
    scene
}

#[test]
fn a_busy_scene_has_the_pinned_hash() {
    let clip = busy_scene().clip();
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for pose in (0..=40).flat_map(|tenth| clip.poses(seconds(f64::from(tenth) / 10.0))) {
        for value in [pose.center.x, pose.center.y, pose.angle] {
            hash = (hash ^ (value * 1024.0).round() as i64 as u64).wrapping_mul(0x100_0000_01b3);
        }
    }
    assert_eq!(format!("{hash:016x}"), "78d6b8fde0a445d8", "saved decks would play differently");
}

fn random_scene(random: &mut fastrand::Rng) -> Scene {
    let mut scene = Scene::default();
    let mut shapes = vec![scene.text(400.0, 150.0, "ab cd\nef", 40.0)];
    for _ in 0..7 {
        let (center, side) = ((random.f64() * 960.0, random.f64() * 540.0), 20.0 + random.f64() * 150.0);
        let shape = scene.shape(["rect", "ellipse", "chevron"][random.usize(..3)], center, (side, side));
        scene.edit(shape).physics.role =
            [ShapeRole::Obstacle, ShapeRole::Ignored, ShapeRole::WokenByHit][random.usize(..5) % 3];
        shapes.push(shape);
    }
    shapes.push(scene.group(&shapes[1..3]));
    for _ in 0..14 {
        let (shape, begin, duration) =
            (shapes[random.usize(..shapes.len())], random.f64() * 2.0, 0.05 + random.f64() * 0.7);
        match random.u8(..8) {
            0 => scene.shift(shape, begin, duration, random.f64() * 400.0 - 200.0, random.f64() * 200.0 - 100.0),
            1 => drop(scene.play(shape, begin, duration, change(Attribute::Rotation, Value::Number(200.0)))),
            2 => drop(scene.play(shape, begin, duration, change(Attribute::Scale, Value::Pair(0.5, 0.2)))),
            3 => scene.set_visible(shape, begin, random.bool()),
            _ => {
                let bodies = [Bodies::Whole, Bodies::Words, Bodies::Pieces][random.usize(..3)];
                let effect = PhysicsEffect { bodies, ..thrown(random.f64() * 1600.0 - 800.0, -300.0) };
                let timing = scene.simulate(shape, begin, duration, effect);
                match random.u8(..8) {
                    0 => timing.auto_reverse = true,
                    1 => timing.speed = Some([-1.0, 2.5][random.usize(..2)]),
                    2 => timing.fill = Some(FillMode::Remove),
                    _ => {}
                }
            }
        }
    }
    scene
}

#[test]
fn seeking_equals_playing_in_any_order_and_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..40 {
        let deck = random_scene(&mut random).deck();
        let mut times: Vec<_> = (0..45).map(|frame| seconds(f64::from(frame) / 13.0)).enumerate().collect();
        let clip = clip_of(&deck);
        let played: Vec<_> = times.iter().map(|(_, time)| transforms(&clip.sheet(*time))).collect();
        assert!(played.iter().flatten().flatten().all(|value| value.is_finite()));
        random.shuffle(&mut times);
        let (clip, played) = (&clip_of(&deck), &played);
        std::thread::scope(|scope| {
            for share in times.chunks(15) {
                scope.spawn(move || {
                    for &(frame, time) in share {
                        // Looking at the world makes it replay, where poses alone would be remembered.
                        clip.world(time.scaled(0.5));
                        assert!(transforms(&clip.sheet(time)) == played[frame], "case {case}, frame {frame}");
                    }
                });
            }
        });
    }
}

#[test]
fn a_speaker_can_throw_a_body_and_the_log_replays_it() {
    let mut scene = Scene::default();
    let ball = scene.ball(100.0, 520.0, 20.0);
    scene.fall(ball, 0.0, 4.0);
    let player = |log| Player::new(scene.deck(), FONTS.clone(), &Pacing::default(), log);
    let center = |player: &mut Player, time: f64| {
        let Frame::Sheet(sheet) = player.frame(seconds(time)) else { panic!("it is not a sheet") };
        sheet.layers[2].bounds().unwrap().center()
    };
    let mut live = player(InputLog::default());
    assert!(
        live.can_grasp(seconds(1.0), (100.0, 520.0).into()) && !live.can_grasp(seconds(1.0), (300.0, 520.0).into())
    );
    let mut seen = Vec::new();
    for frame in 0..120 {
        let (time, along) = (1.0 + f64::from(frame) / 60.0, f64::from(frame));
        seen.push((time, center(&mut live, time)));
        if frame <= 20 {
            live.input(
                seconds(time),
                if frame < 20 { Input::Drag { x: 100.0 + 8.0 * along, y: 520.0 - 14.0 * along } } else { Input::Drop },
            );
        }
    }
    assert!(seen[19].1.distance((252.0, 254.0).into()) < 60.0, "it follows the hand: {:?}", seen[19]);
    assert!(seen[35].1.y < 160.0 && seen[35].1.x > 320.0, "it flies on: {:?}", seen[35]);
    let mut replay = player(live.log().clone());
    for (time, place) in seen.into_iter().rev().step_by(7) {
        assert_eq!(center(&mut replay, time), place);
    }
}
