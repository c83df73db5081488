use kinedeck_model::Sides;
use kinedeck_model::physics::{JointKind, Material};
use kinedeck_physics::{BodyId, Form, Freedom, Pose, State, World};
use kinedeck_picture::kurbo::{BezPath, Circle, Point, Rect, Size};

use crate::filled;

const SLIDE: Size = Size::new(960.0, 540.0);

fn world() -> World {
    World::new(SLIDE, 2000.0, Sides::default())
}

fn block(width: f64, height: f64) -> Form {
    Form::rectangle(Rect::from_center_size(Point::ZERO, (width, height)))
}

fn ball(radius: f64) -> Form {
    filled(&Circle::new(Point::ZERO, radius))
}

fn fixed(world: &mut World, form: Form, x: f64, y: f64) -> BodyId {
    world.add(form, Pose::new(x, y, 0.0), Material::default())
}

fn thrown(world: &mut World, form: Form, (x, y): (f64, f64), velocity: Pose, bounce: f64) -> BodyId {
    let id = fixed(world, form, x, y);
    world.release(id, Freedom { material: Material { bounce, ..Material::default() }, ..Freedom::default() }, velocity);
    id
}

fn dropped(world: &mut World, form: Form, x: f64, y: f64) -> BodyId {
    thrown(world, form, (x, y), Pose::default(), 0.1)
}

/// The body's pose after each step.
fn follow(world: &mut World, id: BodyId, steps: usize) -> Vec<Pose> {
    let step = |_| {
        world.step();
        world.body(id).pose()
    };
    (0..steps).map(step).collect()
}

#[track_caller]
fn assert_ends_at(world: &mut World, id: BodyId, x: f64, y: f64) {
    let end = follow(world, id, 300)[299];
    assert!(end.position.to_point().distance(Point::new(x, y)) < 0.5, "{end:?}");
}

#[test]
fn a_box_dropped_flat_rebounds_straight_at_its_bounce() {
    for (width, height) in [(60.0, 60.0), (300.0, 20.0), (20.0, 100.0)] {
        let mut world = world();
        let id = thrown(&mut world, block(width, height), (480.0, 100.0), Pose::default(), 0.6);
        let poses = follow(&mut world, id, 400);
        let floor = 540.0 - height / 2.0;
        let apex = poses[70..].iter().map(|pose| pose.position.y).fold(f64::MAX, f64::min);
        let bounce = ((floor - apex) / (floor - 100.0)).sqrt();
        assert!((bounce - 0.6).abs() < 0.012, "{width} x {height}: {bounce}");
        assert!(poses.iter().all(|pose| (pose.position.x - 480.0).abs() < 0.2 && pose.angle.abs() < 0.2));
        let depth = poses.iter().map(|pose| pose.position.y - floor).fold(0.0, f64::max);
        assert!(depth < 1.0 && poses[399].position.y < floor + 0.1, "{width} x {height} sank {depth} into the floor");
        assert_eq!(poses[380], poses[399], "it never came to rest");
    }
}

#[test]
fn equal_balls_that_keep_all_their_speed_trade_it() {
    let mut world = World::new(SLIDE, 0.0, Sides::default());
    let first = thrown(&mut world, ball(20.0), (100.0, 200.0), Pose::new(500.0, 0.0, 0.0), 1.0);
    let second = dropped(&mut world, ball(20.0), 302.0, 200.0);
    follow(&mut world, first, 50);
    let speeds = [first, second].map(|id| world.body(id).velocity().position.x);
    assert!(speeds[0].abs() < 2.0 && (speeds[1] - 500.0).abs() < 2.0, "{speeds:?}");
}

#[test]
fn a_body_passes_through_what_it_starts_inside_but_rests_on_what_it_is_sunk_into() {
    let mut world = world();
    fixed(&mut world, block(200.0, 200.0), 200.0, 200.0);
    fixed(&mut world, block(200.0, 200.0), 600.0, 200.0);
    let inside = dropped(&mut world, block(40.0, 40.0), 200.0, 150.0);
    let resting = dropped(&mut world, block(40.0, 40.0), 600.0, 83.0);
    assert_ends_at(&mut world, inside, 200.0, 520.0);
    assert_ends_at(&mut world, resting, 600.0, 80.0);
}

#[test]
fn once_clear_of_its_host_a_body_lands_on_it() {
    let mut world = world();
    fixed(&mut world, block(200.0, 100.0), 200.0, 400.0);
    let id = thrown(&mut world, block(40.0, 40.0), (200.0, 400.0), Pose::new(0.0, -900.0, 0.0), 0.0);
    assert_ends_at(&mut world, id, 200.0, 330.0);
}

#[test]
fn bodies_come_in_from_outside_and_one_that_overhangs_the_floor_stays() {
    let mut world = world();
    let above = dropped(&mut world, block(40.0, 40.0), 100.0, -200.0);
    let below = thrown(&mut world, block(40.0, 40.0), (300.0, 600.0), Pose::new(0.0, -1000.0, 0.0), 0.0);
    let overhanging = dropped(&mut world, block(100.0, 100.0), 600.0, 520.0);
    assert_ends_at(&mut world, above, 100.0, 520.0);
    assert_ends_at(&mut world, below, 300.0, 520.0);
    assert_ends_at(&mut world, overhanging, 600.0, 520.0);
}

#[test]
fn a_fast_speck_does_not_pass_a_hairline() {
    let mut world = world();
    fixed(&mut world, block(900.0, 0.75), 480.0, 300.0);
    let id = thrown(&mut world, ball(2.0), (480.0, 20.0), Pose::new(0.0, 8000.0, 0.0), 0.0);
    assert_ends_at(&mut world, id, 480.0, 297.6);
}

#[test]
fn absurd_numbers_give_finite_poses_within_the_edges() {
    let values = [0.0, 1.0, -1.0, 700.0, -3e4, 1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    let mut random = fastrand::Rng::with_seed(2);
    let mut any = move || values[random.usize(..values.len())];
    for _ in 0..20 {
        let mut world = World::new(SLIDE, any(), Sides::default());
        for form in [ball(3.0), block(200.0, 1.0), block(0.0, 0.0), block(50.0, 50.0), block(50.0, 50.0)] {
            let material = Material { density: any(), friction: any(), bounce: any() };
            let id = fixed(&mut world, form, 480.0, 270.0);
            let freedom = Freedom { material, gravity_scale: any(), damping: any(), ..Freedom::default() };
            world.release(id, freedom, Pose::new(any(), any(), any()));
        }
        for _ in 0..100 {
            world.step();
            for pose in world.bodies().iter().map(|body| body.pose()) {
                let slide = SLIDE.to_rect().inflate(0.1, 0.1);
                assert!(slide.contains(pose.position.to_point()) && pose.angle.is_finite(), "{pose:?}");
            }
        }
    }
}

#[test]
fn a_body_crushed_against_an_edge_stays_on_the_slide() {
    let mut world = world();
    let press = fixed(&mut world, block(400.0, 1000.0), 500.0, 270.0);
    let id = dropped(&mut world, block(40.0, 40.0), 800.0, 520.0);
    for step in 0..100 {
        world.drive(press, Pose::new(500.0 + 8.0 * f64::from(step), 270.0, 0.0));
        world.step();
        assert!(SLIDE.to_rect().inflate(0.1, 0.1).contains(world.body(id).pose().position.to_point()));
    }
}

#[test]
fn a_sleeping_body_falls_when_its_shelf_is_hidden() {
    let mut world = world();
    let shelf = fixed(&mut world, block(200.0, 20.0), 200.0, 300.0);
    let id = dropped(&mut world, block(40.0, 40.0), 200.0, 200.0);
    assert_ends_at(&mut world, id, 200.0, 270.0);
    world.set_visible(shelf, false);
    assert_ends_at(&mut world, id, 200.0, 520.0);
}

#[test]
fn a_hit_wakes_a_dormant_stack_and_passes_on_its_momentum() {
    let mut world = World::new(SLIDE, 0.0, Sides::default());
    let [struck, above, far] = [200.0, 160.0, 400.0].map(|y| fixed(&mut world, block(40.0, 40.0), 400.0, y));
    [struck, above, far].into_iter().for_each(|id| world.wake_on_hit(id));
    let bullet = thrown(&mut world, ball(10.0), (100.0, 200.0), Pose::new(1000.0, 0.0, 0.0), 0.0);
    follow(&mut world, bullet, 20);
    assert_eq!(world.body(struck).state(), State::Dormant);
    follow(&mut world, bullet, 20);
    assert_eq!([struck, above, far].map(|id| world.body(id).state()), [State::Free, State::Free, State::Dormant]);
    let momentum: f64 = [(bullet, 314.16), (struck, 1600.0), (above, 1600.0)]
        .map(|(id, mass)| world.body(id).velocity().position.x * mass)
        .iter()
        .sum();
    assert!((momentum / 314_160.0 - 1.0).abs() < 0.02, "{momentum}");
}

fn tied(kind: JointKind, x: f64, y: f64) -> Vec<Pose> {
    let mut world = world();
    let id = dropped(&mut world, ball(10.0), x, y);
    let nail = Point::new(400.0, 100.0);
    let at = if matches!(kind, JointKind::Pin | JointKind::Hinge) { nail } else { Point::new(x, y) };
    world.join(kind, id, at, None, nail);
    follow(&mut world, id, 300)
}

#[test]
fn joints_hold_as_their_names_say() {
    let reach = |pose: &Pose| pose.position.to_point().distance(Point::new(400.0, 100.0));
    assert!(tied(JointKind::Pin, 430.0, 100.0).iter().all(|pose| (pose.position.y - 100.0).abs() < 0.5));

    // A pendulum of 200 pt has a period of 2 pi sqrt(200 / 2000) = 1.99 s.
    let swing = tied(JointKind::Hinge, 420.0, 299.0);
    assert!(swing.iter().all(|pose| (reach(pose) - 200.0).abs() < 0.5));
    assert!((swing[98].position.x - 380.0).abs() < 1.0 && (swing[198].position.x - 420.0).abs() < 1.0);

    let rope = tied(JointKind::Rope { length: Some(200.0) }, 400.0, 150.0);
    assert!((reach(&rope[9]) - 60.0).abs() < 1.0, "a slack rope must not hold it");
    assert!(rope.iter().all(|pose| reach(pose) < 206.0) && (reach(&rope[299]) - 200.0).abs() < 0.5);

    // It sags by g / (2 pi f)^2 = 50.7 pt.
    let spring = tied(JointKind::Spring { length: None, frequency: 1.0, damping: 1.0 }, 400.0, 200.0);
    assert!((reach(&spring[299]) - 150.7).abs() < 1.0, "{:?}", spring[299]);
}

#[test]
fn a_clone_goes_on_as_its_original_does() {
    let mut world = world();
    let mut random = fastrand::Rng::with_seed(3);
    let hook = filled(&BezPath::from_svg("M-15 -15 h8 v22 h22 v8 h-30 Z").unwrap());
    fixed(&mut world, block(300.0, 200.0), 480.0, 150.0);
    for index in 0..90 {
        let form = [ball(12.0), block(30.0, 16.0), hook.clone()][index % 3].clone();
        let place = (200.0 + random.f64() * 560.0, random.f64() * 400.0 - 100.0);
        thrown(&mut world, form, place, Pose::new(random.f64() * 400.0 - 200.0, 0.0, 90.0), 0.4);
    }
    let poses = |world: &World| world.bodies().iter().map(|body| body.pose()).collect::<Vec<_>>();
    for _ in 0..8 {
        let mut copy = world.clone();
        for _ in 0..40 {
            world.step();
            copy.step();
        }
        assert_eq!(poses(&copy), poses(&world));
    }
}
