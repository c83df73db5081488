//! Each instrument against a value from mechanics or geometry.

use std::f64::consts::PI;

use kinedeck_edit::{Command, EffectCommand, InstrumentCommand, Start, Toward};
use kinedeck_model::instrument::KeyInterval::{Bezier, Clamped, Linear, Step, Viscous};
use kinedeck_model::instrument::{Bounce, Cycle, Fulcrum, Instrument, Keys, PoseKey, Spring, Throw};
use kinedeck_model::resolve::frame::turn;
use kinedeck_motion::Mass;
use kinedeck_picture::kurbo::{Affine, Point, Vec2};

use crate::fixture::{color_at, seconds};
use crate::workshop::*;

const GRAVITY: f64 = 2000.0;

fn times(end: f64, count: u32) -> impl Iterator<Item = f64> {
    (0..=count).map(move |step| end * f64::from(step) / f64::from(count))
}

/// Where a square that starts at (100, 100) is at each time.
fn keyed(keys: Keys) -> impl Fn(f64) -> Point {
    let mut shop = Workshop::new();
    let shape = shop.square(100.0, 100.0);
    shop.keys(shape, keys);
    let clip = shop.clip();
    move |time| place(&clip, shape, time)
}

#[test]
fn intervals_hit_their_keys_and_only_beziers_overshoot() {
    let keys = [(1.0, 300.0, 0.0), (2.0, 300.0, 0.0), (2.5, 310.0, 0.0), (3.0, 900.0, 0.0)];
    // Halfway through the hold, a Hermite curve is an eighth of the difference of its end slopes above it.
    let bulge = (200.0 / 2.0 - 10.0 / 1.5) / 8.0;
    for (kind, early, held) in [
        (Step, 100.0, 0.0),
        (Linear, 150.0, 0.0),
        (Clamped, 131.25, 0.0),
        (Bezier, 154.6875, bulge),
        (Viscous, 142.96875, bulge / 2.0),
    ] {
        let at = keyed(through(kind, &keys));
        keys.iter().for_each(|&(time, x, _)| assert_within(at(time).x, x, 1e-9));
        assert_within(at(0.25).x, early, 1e-9);
        assert_within(at(1.5).x, 300.0 + held, 1e-9);
    }
    let at = keyed(through(Clamped, &keys));
    assert!(times(3.0, 300).all(|time| at(time + 0.01).x >= at(time).x - 1e-9));
}

#[test]
fn keys_set_angle_size_opacity_and_colour() {
    let mut shop = Workshop::new();
    let shape = shop.square(100.0, 100.0);
    let key = |time, color| PoseKey { time, color: Some(color), interval: Linear, ..PoseKey::default() };
    let middle = PoseKey { angle: Some(450.0), scale: Some((5.0, 1.0)), ..key(1.0, [0, 0, 200]) };
    shop.keys(
        shape,
        Keys {
            keys: vec![key(0.0, [0; 3]), middle, PoseKey { opacity: Some(0.5), ..key(2.0, [0; 3]) }],
            ..Keys::default()
        },
    );
    let clip = shop.clip();
    assert_within(pose_of(&clip, shape, 0.5).angle, 225.0, 1e-9);
    assert_within(pose_of(&clip, shape, 1.5).angle, 450.0, 1e-9);
    assert_within(pose_of(&clip, shape, 1.0).opacity, 0.75, 1e-9);
    let [red, _, blue] = color_at(&clip.sheet(seconds(1.0)), 100, 140);
    assert!(red.abs_diff(64) <= 1 && blue.abs_diff(214) <= 1, "{red} {blue}");
}

#[test]
fn a_throw_falls_at_g_and_lands_on_its_mark() {
    let mut shop = Workshop::new();
    let ball = shop.square(100.0, 420.0);
    shop.animate(ball, "throw", Start::AfterPrevious, r#"{"to": [800, 300], "duration": 0.9}"#);
    let clip = shop.clip();
    for time in [0.1, 0.45, 0.8] {
        let [before, now, after] = [-0.01, 0.0, 0.01].map(|step| place(&clip, ball, time + step).to_vec2());
        assert_at(((before + after - 2.0 * now) / 1e-4).to_point(), (0.0, GRAVITY), GRAVITY * 1e-6);
    }
    assert_at(place(&clip, ball, 0.0), (100.0, 420.0), 1e-6);
    assert_at(place(&clip, ball, 0.9), (800.0, 300.0), 1e-6);
}

#[test]
fn moving_either_end_of_a_throw_solves_it_again_in_one_undo_step() {
    let mut shop = Workshop::new();
    let ball = shop.square(100.0, 400.0);
    let throw = |to| Instrument::Throw(Throw { to: Some(to), apex: Some(90.0), ..Throw::default() });
    let effect = shop.try_play(ball, throw((800.0, 400.0)), None).unwrap();
    shop.animate(ball, "fade-out", Start::AfterPrevious, "{}");
    let flight = |shop: &Workshop| playing_time(&shop.clip()) - 0.5;
    let top = |shop: &Workshop| {
        let clip = shop.clip();
        times(1.0, 1000).map(|time| place(&clip, ball, time).y).fold(f64::MAX, f64::min)
    };
    // Falling 90, 160 and 250 pt takes 0.3, 0.4 and 0.5 s.
    assert_within(flight(&shop), 0.3 + 0.3, 1e-9);
    let before = shop.slide().clone();
    shop.drag(ball, 100.0, 470.0).unwrap();
    assert_within(flight(&shop), 0.4 + 0.3, 1e-9);
    assert_within(top(&shop), 310.0, 1e-6);
    shop.editor.undo().unwrap();
    assert_eq!(*shop.slide(), before);

    shop.adjust(effect, InstrumentCommand::Set(throw((800.0, 240.0)))).unwrap();
    assert_within(flight(&shop), 0.5 + 0.3, 1e-9);
    // With the time locked, the apex changes gravity instead.
    shop.editor.apply(Command::Effect(shop.slide, effect, EffectCommand::SetDuration(1.6))).unwrap();
    assert_within(flight(&shop), 1.6, 1e-9);
    assert_within(top(&shop), 150.0, 1e-6);
}

#[test]
fn the_centre_of_mass_is_that_of_the_area_less_its_holes() {
    let mass = |name, size| {
        let mut shop = Workshop::new();
        shop.figure(name, (300.0, 200.0), size);
        Mass::of(std::slice::from_ref(&shop.clip().stage().shapes[0].body), Affine::IDENTITY).unwrap()
    };
    let triangle = mass("rtTriangle", (180.0, 90.0));
    assert_at(triangle.center, (210.0 + 60.0, 245.0 - 30.0), 0.01);
    assert_at(triangle.spread.to_point(), (180.0 * 180.0 / 18.0, 90.0 * 90.0 / 18.0), 0.4);
    let ring = mass("donut", (400.0, 400.0));
    assert_at(ring.center, (300.0, 200.0), 0.2);
    // Only the inertia shows the hole. The traced polygon lies just inside the circles.
    assert_within((ring.spread.x + ring.spread.y) / ((200.0 * 200.0 + 100.0 * 100.0) / 2.0), 1.0, 0.002);
}

#[test]
fn a_spin_turns_about_the_centre_of_mass_keeps_its_momentum_and_lands_upright() {
    let mut shop = Workshop::new();
    let wedge = shop.figure("rtTriangle", (100.0, 400.0), (180.0, 90.0));
    shop.animate(wedge, "spin", Start::AfterPrevious, r#"{"angle": 30, "duration": 1}"#);
    shop.animate(
        wedge,
        "throw",
        Start::AfterPrevious,
        r#"{"to": [800, 300], "duration": 1, "turns": 2, "scale": 0.5}"#,
    );
    let clip = shop.clip();
    let scale = |time: f64| 1.0 - (time - 1.0) / 2.0;
    let weight = |time| {
        let pose = pose_of(&clip, wedge, time);
        pose.center.to_vec2() + (turn(pose.angle) * Point::new(-30.0, 15.0)).to_vec2() * scale(time)
    };
    for time in [1.1, 1.5, 1.9] {
        assert_at(
            ((weight(time - 0.05) + weight(time + 0.05) - 2.0 * weight(time)) / 0.0025).to_point(),
            (0.0, GRAVITY),
            0.5,
        );
        let rate = (pose_of(&clip, wedge, time + 0.001).angle - pose_of(&clip, wedge, time - 0.001).angle) / 0.002;
        // The integral of 1 / scale² over the flight is 2.
        assert_within(rate * scale(time).powi(2) / (690.0 / 2.0), 1.0, 0.001);
    }
    assert_within(pose_of(&clip, wedge, 2.0).angle, 720.0, 0.01);
    assert_at(place(&clip, wedge, 2.0), (800.0, 300.0), 1e-6);
}

#[test]
fn a_bounce_loses_e_squared_of_its_height_and_rests_on_the_layout() {
    let mut shop = Workshop::new();
    let ball = shop.square(500.0, 400.0);
    let bounce = Bounce { height: Some(160.0), bounces: 2, restitution: 0.5, across: -100.0, ..Bounce::default() };
    shop.try_play(ball, Instrument::Bounce(bounce), None).unwrap();
    let clip = shop.clip();
    // The drop takes 0.4 s, and the bounces 0.4 and 0.2 s.
    assert_within(playing_time(&clip), 1.0, 1e-9);
    for (time, height) in [(0.0, 160.0), (0.4, 0.0), (0.6, 40.0), (0.8, 0.0), (0.9, 10.0)] {
        assert_within(400.0 - place(&clip, ball, time).y, height, 1e-6);
    }
    assert!(times(1.1, 1100).all(|time| place(&clip, ball, time).y <= 400.0));
    assert_eq!(clip.sheet(seconds(1.0)).layers, clip.stage().sheet().layers);
}

#[test]
fn follow_through_overshoots_as_a_damped_spring_and_ends_exactly() {
    for damping in [0.2, 0.5] {
        let spring = Spring { frequency: 3.0, damping, settle: 1.0 };
        let at = keyed(Keys { follow_through: Some(spring), ..through(Step, &[(0.5, 300.0, 100.0)]) });
        let overshoot = (times(1.5, 1500).map(|time| at(time).x).fold(0.0, f64::max) - 300.0) / 200.0;
        assert_within(overshoot / libm::exp(-PI * damping / (1.0 - damping * damping).sqrt()), 1.0, 0.01);
        assert_at(at(1.5), (300.0, 100.0), 1e-9);
        assert_at(at(1.49), (300.0, 100.0), 0.1);
    }
}

#[test]
fn making_it_physical_rounds_corners_holds_pins_and_flies_arcs() {
    let mut keys =
        through(Linear, &[(0.5, 300.0, 100.0), (1.013, 300.0, 400.0), (1.5, 500.0, 400.0), (2.1, 800.0, 400.0)]);
    (keys.keys[1].pinned, keys.keys[2].airborne) = (true, true);
    let [none, half, full] = [0.0, 0.5, 1.0].map(|physical| keyed(Keys { physical, ..keys.clone() }));
    assert_at(none(0.25), (200.0, 100.0), 1e-9);
    assert_at(none(1.8), (650.0, 400.0), 1e-9);
    assert_at(full(1.8), (650.0, 400.0 - GRAVITY * 0.6 * 0.6 / 8.0), 1e-6);
    for time in [0.0, 1.013, 1.5, 2.1] {
        assert_at(full(time), none(time), 0.01);
    }
    assert!(full(0.5).distance(none(0.5)) > 5.0);
    let kick = |at: &dyn Fn(f64) -> Point| (at(0.49).to_vec2() + at(0.51).to_vec2() - 2.0 * at(0.5).to_vec2()).length();
    assert!(kick(&full) < kick(&none) / 8.0);
    times(2.1, 21).for_each(|time| assert_at(half(time), none(time).midpoint(full(time)), 1e-9));
}

#[test]
fn solving_again_changes_nothing() {
    let mut shop = Workshop::new();
    let (shape, other) = (shop.square(100.0, 100.0), shop.square(0.0, 0.0));
    let path = through(Clamped, &[(0.5, 300.0, 100.0), (1.0, 300.0, 400.0)]);
    shop.keys(shape, Keys { physical: 1.0, follow_through: Some(Spring::default()), ..path });
    let before = shop.clip();
    shop.drag(other, 50.0, 50.0).unwrap();
    let after = shop.clip();
    assert!(times(2.0, 40).all(|time| place(&before, shape, time) == place(&after, shape, time)));
}

#[test]
fn a_fulcrum_does_not_slip() {
    // A crate of 100 x 60 pt stands on the floor of the slide, and tips over its lower right corner.
    let slip = |fulcrum, center, physical| {
        let mut shop = Workshop::new();
        let shape = shop.figure("rectangle", (200.0, 470.0), (100.0, 60.0));
        let keys = vec![
            PoseKey { fulcrum, ..PoseKey::default() },
            PoseKey { time: 1.0, angle: Some(90.0), center, ..PoseKey::default() },
        ];
        shop.keys(shape, Keys { keys, physical, ..Keys::default() });
        let clip = shop.clip();
        let corner = |time| {
            turn(pose_of(&clip, shape, time).angle) * Point::new(50.0, 30.0) + place(&clip, shape, time).to_vec2()
        };
        times(1.0, 50).map(|time| corner(time).distance((250.0, 500.0).into())).fold(0.0, f64::max)
    };
    let fallen = Some((280.0, 450.0));
    assert!(slip(Fulcrum::At(1.0, 1.0), None, 0.0) < 0.1);
    assert!(slip(Fulcrum::Automatic, fallen, 1.0) < 0.1);
    assert!(slip(Fulcrum::Automatic, fallen, 0.0) > 10.0 && slip(Fulcrum::None, fallen, 1.0) > 10.0);
}

#[test]
fn a_throw_hands_its_speed_to_a_fall_under_the_same_gravity() {
    let mut shop = Workshop::new();
    let ball = shop.square(100.0, 450.0);
    shop.animate(ball, "throw", Start::AfterPrevious, r#"{"to": [200, 250], "duration": 0.25}"#);
    shop.animate(ball, "fall", Start::AfterPrevious, r#"{"duration": 1}"#);
    // It left at (400, -1050) pt/s.
    assert_at(place(&shop.clip(), ball, 0.75), (100.0 + 300.0, 450.0 - 787.5 + 562.5), 8.0);
}

#[test]
fn a_keyed_shape_pushes_a_simulated_one() {
    let mut shop = Workshop::new();
    let (pusher, pushed) = (shop.figure("rectangle", (100.0, 470.0), (40.0, 60.0)), shop.square(200.0, 490.0));
    shop.keys(pusher, through(Linear, &[(2.0, 500.0, 470.0)]));
    shop.animate(pushed, "fall", Start::WithPrevious, r#"{"duration": 2, "bounce": 0}"#);
    assert_within(place(&shop.clip(), pushed, 2.0).x, 500.0 + 20.0 + 10.0, 2.0);
}

#[test]
fn the_tween_slider_is_exact_at_both_ends() {
    let keys = [(1.0, 200.0, 100.0), (2.0, 400.0, 50.0), (3.0, 333.3, 77.7), (6.0, 800.0, 450.0)];
    for (toward, target) in [
        (Toward::Previous, (400.0, 50.0)),
        (Toward::Next, (800.0, 450.0)),
        (Toward::Average, (600.0, 250.0)),
        (Toward::Inertial, (600.0, 0.0)),
        (Toward::Interpolated, (500.0, 150.0)),
    ] {
        for (amount, expected) in [(0.0, (333.3, 77.7)), (1.0, target)] {
            let mut shop = Workshop::new();
            let shape = shop.square(100.0, 100.0);
            let effect = shop.keys(shape, through(Linear, &keys));
            shop.adjust(effect, InstrumentCommand::Tween { key: 2, toward, amount }).unwrap();
            assert_at(place(&shop.clip(), shape, 3.0), expected, 1e-12);
        }
    }
}

#[test]
fn a_cycle_has_no_jump_in_place_or_speed_at_its_seam() {
    for (travels, follow_through) in [(false, None), (true, None), (true, Some(Spring::default()))] {
        let lap = through(Bezier, &[(0.3, 200.0, 50.0), (0.5, 180.0, 200.0), (1.0, 150.0, 100.0)]);
        let at = keyed(Keys { cycle: Some(Cycle { laps: Some(3), travels }), follow_through, ..lap });
        let [before, after] = [at(2.0) - at(1.9999), at(2.0001) - at(2.0)].map(|step| step / 0.0001);
        assert!(before.length() > 20.0 && (before - after).length() < 0.08 * before.length(), "{before} {after}");
        assert_at(at(2.4), at(0.4) + Vec2::new(if travels { 100.0 } else { 0.0 }, 0.0), 1e-6);
    }
}

#[test]
fn retiming_a_span_keeps_the_shape_of_the_path() {
    let mut shop = Workshop::new();
    let shape = shop.square(100.0, 100.0);
    let effect = shop.keys(
        shape,
        through(Bezier, &[(1.0, 300.0, 50.0), (2.0, 500.0, 400.0), (3.0, 200.0, 300.0), (4.0, 900.0, 90.0)]),
    );
    let before = shop.clip();
    shop.adjust(effect, InstrumentCommand::Retime { first: 0, last: 2, duration: 0.5 }).unwrap();
    let after = shop.clip();
    assert_within(playing_time(&after), 2.5, 1e-9);
    for time in times(4.0, 40) {
        assert_at(place(&after, shape, time - 0.75 * (time - 1.0).clamp(0.0, 2.0)), place(&before, shape, time), 1e-5);
    }
}

#[test]
fn impossible_instruments_are_refused_by_field() {
    let mut shop = Workshop::new();
    let shape = shop.square(100.0, 100.0);
    let steps = shop.editor.position();
    for (instrument, duration, field) in [
        (Instrument::Throw(Throw::default()), Some(0.0), "duration"),
        (Instrument::Throw(Throw { to: Some((f64::NAN, 0.0)), ..Throw::default() }), None, "to"),
        (Instrument::Bounce(Bounce { restitution: 1.5, ..Bounce::default() }), None, "restitution"),
        (Instrument::Keys(Keys::default()), None, "keys"),
        (Instrument::Keys(through(Linear, &[(0.0, 1.0, 1.0)])), None, "duration"),
        (Instrument::Keys(through(Linear, &[(2.0, 1.0, 1.0), (1.0, 1.0, 1.0)])), None, "time"),
        (Instrument::Keys(through(Linear, &[(1.0, f64::INFINITY, 1.0)])), None, "center"),
    ] {
        assert_eq!(shop.try_play(shape, instrument, duration).unwrap_err().field, field);
    }
    assert_eq!(shop.editor.position(), steps);
}

#[test]
fn each_catalogue_instrument_ends_where_it_says() {
    for (name, options, end) in [
        ("throw-in", r#"{"turns": -1, "apex": 50}"#, (300.0, 200.0)),
        ("bounce-in", "{}", (300.0, 200.0)),
        ("spring-in", "{}", (300.0, 200.0)),
        ("spring-to", "{}", (500.0, 250.0)),
        ("tip-over", r#"{"direction": "left"}"#, (280.0, 200.0)),
    ] {
        let mut shop = Workshop::new();
        let shape = shop.square(300.0, 200.0);
        shop.animate(shape, name, Start::AfterPrevious, options);
        let clip = shop.clip();
        assert_ne!(clip.sheet(seconds(0.1)), clip.sheet(seconds(9.0)), "{name}");
        assert_at(place(&clip, shape, 9.0), end, 1e-6);
    }
}

#[test]
fn a_trajectory_has_a_dot_on_the_arc_for_each_frame_and_a_ghost_at_its_end() {
    let mut shop = Workshop::new();
    let ball = shop.square(100.0, 420.0);
    shop.animate(ball, "throw", Start::AfterPrevious, r#"{"to": [700, 420], "duration": 1}"#);
    let trajectory = shop.clip().trajectory(ball, kinedeck_model::Ticks::from_millis(40));
    assert!(trajectory.dots.len() > 25);
    for (time, pose) in &trajectory.dots {
        let time = time.seconds().min(1.0);
        assert_at(pose.center, (100.0 + 600.0 * time, 420.0 - GRAVITY / 2.0 * time * (1.0 - time)), 0.01);
    }
    assert_at(trajectory.ghosts.last().unwrap().1.center, (700.0, 420.0), 0.01);
}

#[test]
fn each_edit_of_a_curve_is_one_command() {
    let mut shop = Workshop::new();
    let ball = shop.square(100.0, 100.0);
    let pose = |time, x| PoseKey { time, center: Some((x, 100.0)), ..PoseKey::default() };
    let effect = shop.keys(ball, Keys { keys: vec![pose(0.0, 100.0), pose(2.0, 500.0)], ..Keys::default() });
    for command in [
        InstrumentCommand::SetKey(pose(1.0, 150.0)),
        InstrumentCommand::Tween { key: 1, toward: kinedeck_motion::Toward::Next, amount: 0.5 },
        InstrumentCommand::Retime { first: 0, last: 1, duration: 0.5 },
        InstrumentCommand::RemoveKey { key: 1 },
    ] {
        let steps = shop.editor.position();
        shop.adjust(effect, command).unwrap();
        assert_eq!(shop.editor.position(), steps + 1);
    }
}
