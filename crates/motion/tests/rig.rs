//! The update graph, relaxation, and connectors and labels that follow.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_edit::{End, Fault, Frame, NewShape, RigCommand, Route, ShapeCommand, Start};
use kinedeck_model::ShapeId;
use kinedeck_model::instrument::KeyInterval;
use kinedeck_model::resolve::frame::turn;
use kinedeck_model::rig::Datum::{Angle, Width, X, Y};
use kinedeck_model::rig::{Anchor, Edge, LinkKind, Operation};
use kinedeck_motion::rig::{boxes, relax, strains};
use kinedeck_picture::kurbo::{Affine, PathEl, Point};
use kinedeck_picture::{Item, Layer};

use crate::fixture::seconds;
use crate::workshop::*;

fn rod(first: ShapeId, second: ShapeId) -> LinkKind {
    LinkKind::Rod { ends: [first, second].map(Anchor::center_of), length: None }
}

/// Eleven squares 40 pt apart, from a pinned one at (100, 100).
fn chain(shop: &mut Workshop) -> Vec<ShapeId> {
    let beads: Vec<_> = (0..11).map(|index| shop.square(100.0 + 40.0 * f64::from(index), 100.0)).collect();
    shop.link(LinkKind::Pin(beads[0]));
    for pair in beads.windows(2) {
        shop.link(rod(pair[0], pair[1]));
    }
    beads
}

#[test]
fn a_chain_of_ten_holds_within_fifty_steps() {
    let mut shop = Workshop::new();
    let beads = chain(&mut shop);
    let (rest, held) = (boxes(shop.slide()), BTreeSet::from([beads[10]]));
    let mut valid = rest.clone();
    assert_eq!((relax(&shop.slide().rig.links, &mut valid, &held), &valid), (0, &rest));
    for target in [(480.0, 130.0), (400.0, 300.0), (250.0, 420.0), (450.0, 100.0)] {
        let mut dragged = rest.clone();
        dragged.get_mut(&beads[10]).unwrap().center = target.into();
        let steps = relax(&shop.slide().rig.links, &mut dragged, &held);
        assert!(steps <= 50, "{steps} steps to {target:?}");
        beads
            .windows(2)
            .for_each(|pair| assert_within(dragged[&pair[0]].center.distance(dragged[&pair[1]].center), 40.0, 0.01));
    }
}

#[test]
fn an_edit_relaxes_its_links_within_its_own_undo_step() {
    let mut shop = Workshop::new();
    let [first, second, third] = [100.0, 200.0, 300.0].map(|x| shop.square(x, 100.0));
    shop.link(rod(first, second));
    shop.link(LinkKind::Rope { ends: [second, third].map(Anchor::center_of), length: Some(200.0) });
    let (before, other) = (shop.slide().clone(), shop.editor.deck().slides[1].clone());
    shop.drag(first, 80.0, 260.0).unwrap();
    // The least movement is straight along the rod, and the rope stays slack.
    assert_at(shop.of(second).center, (140.0, 180.0), 0.01);
    assert_at(shop.of(third).center, (300.0, 100.0), 1e-9);
    assert!(Arc::ptr_eq(&other, &shop.editor.deck().slides[1]));
    shop.editor.undo().unwrap();
    assert_eq!(*shop.slide(), before);
    shop.drag(third, 700.0, 100.0).unwrap();
    assert_at(shop.of(first).center, (400.0, 100.0), 0.01);
}

#[test]
fn links_that_cannot_hold_come_nearest_and_are_reported() {
    let mut shop = Workshop::new();
    let beads = chain(&mut shop);
    shop.drag(beads[10], 600.0, 100.0).unwrap();
    assert_at(shop.of(beads[5]).center, (350.0, 100.0), 0.01);
    let strained = strains(shop.slide());
    assert_eq!(strained.len(), 10);
    strained.iter().for_each(|strain| assert_within(strain.excess, 10.0, 0.01));
    assert_eq!(shop.clip().warnings()[0].code, "strained-link");
}

#[test]
fn a_hinged_bar_turns_to_reach() {
    let mut shop = Workshop::new();
    let (bar, knob) = (shop.figure("rectangle", (200.0, 100.0), (200.0, 10.0)), shop.square(300.0, 100.0));
    let on_bar = |x| Anchor { shape: Some(bar), at: (x, 0.0) };
    shop.link(LinkKind::Hinge { ends: [Anchor { shape: None, at: (100.0, 100.0) }, on_bar(-100.0)] });
    shop.link(LinkKind::Hinge { ends: [on_bar(100.0), Anchor::center_of(knob)] });
    shop.drag(knob, 220.0, 260.0).unwrap();
    assert_at(shop.of(bar).center, (160.0, 180.0), 0.01);
    assert_within(shop.of(bar).angle, 53.1301, 0.01);
}

#[test]
fn shapes_that_must_not_overlap_push_each_other_and_never_pull() {
    let mut shop = Workshop::new();
    let shapes = [100.0, 140.0, 170.0, 300.0].map(|x| shop.square(x, 100.0));
    shop.link(LinkKind::NoOverlap { shapes: shapes.into(), gap: 5.0 });
    for x in [135.0, 50.0] {
        shop.drag(shapes[0], x, 100.0).unwrap();
        for (shape, expected) in shapes.into_iter().zip([x, 160.0, 185.0, 300.0]) {
            assert_at(shop.of(shape).center, (expected, 100.0), 0.01);
        }
    }
}

#[test]
fn a_chain_follows_a_keyed_end_in_every_frame() {
    let mut shop = Workshop::new();
    let beads = chain(&mut shop);
    shop.keys(beads[10], through(KeyInterval::Linear, &[(1.0, 300.0, 400.0)]));
    let clip = shop.clip();
    for time in [0.1, 0.5, 1.0] {
        beads.windows(2).for_each(|pair| {
            assert_within(place(&clip, pair[0], time).distance(place(&clip, pair[1], time)), 40.0, 0.01)
        });
    }
}

#[test]
fn the_edit_decides_which_way_a_link_runs() {
    let mut shop = Workshop::new();
    let [first, second] = [100.0, 700.0].map(|x| shop.square(x, 100.0));
    let wide = shop.figure("rectangle", (0.0, 300.0), (100.0, 20.0));
    shop.node("", Operation::Equal { first: (first, X), second: (second, X), factor: 2.0, offset: 50.0 }, &[]).unwrap();
    shop.node("", Operation::Align { shapes: vec![second, wide], edge: Edge::Left }, &[]).unwrap();
    let xs = |shop: &Workshop| [first, second, wide].map(|shape| shop.of(shape).center.x.round());
    assert_eq!(xs(&shop), [100.0, 250.0, 290.0]);
    shop.drag(wide, 490.0, 300.0).unwrap();
    assert_eq!(xs(&shop), [200.0, 450.0, 490.0]);
    shop.drag(first, 50.0, 100.0).unwrap();
    assert_eq!(xs(&shop), [50.0, 150.0, 190.0]);
    // While it plays, the shape with the effect leads.
    shop.keys(wide, through(KeyInterval::Linear, &[(1.0, 590.0, 300.0)]));
    assert_at(place(&shop.clip(), first, 0.5), (150.0, 100.0), 1e-6);
}

#[test]
fn nodes_compute_switch_look_and_distribute_after_edits_and_in_frames() {
    let mut shop = Workshop::new();
    let [knob, bar, eye, middle] = [100.0, 200.0, 300.0, 400.0].map(|y| shop.square(100.0, y));
    let x = shop.node("", Operation::Read(knob, X), &[]).unwrap();
    let limit = shop.node("", Operation::Number(300.0), &[]).unwrap();
    let root = shop.node("", Operation::Formula("10 * sqrt(x)".into()), &[("x", x)]).unwrap();
    let sum = shop.node("", Operation::Add, &[("a", x), ("b", limit)]).unwrap();
    let is_far = shop.node("", Operation::Greater, &[("a", x), ("b", limit)]).unwrap();
    let width = shop.node("", Operation::Switch, &[("when", is_far), ("then", sum), ("else", root)]).unwrap();
    shop.node("", Operation::Write(bar, Width), &[("value", width)]).unwrap();
    shop.node("", Operation::LookAt { shape: eye, target: knob, angle: 0.0 }, &[]).unwrap();
    shop.node("", Operation::Distribute { shapes: vec![knob, middle, eye] }, &[]).unwrap();
    assert_eq!((shop.of(bar).size.width, shop.of(eye).angle), (100.0, 270.0));
    shop.keys(knob, through(KeyInterval::Linear, &[(1.0, 400.0, 600.0)]));
    let clip = shop.clip();
    assert_within(pose_of(&clip, eye, 1.0).angle.rem_euclid(360.0), 45.0, 1e-6);
    assert_at(place(&clip, middle, 1.0), (250.0, 450.0), 1e-6);
    assert_within(clip.sheet(seconds(1.0)).layers[3].bounds().unwrap().width(), 700.0, 1e-6);
}

#[test]
fn a_time_node_runs_as_an_effect_does() {
    let mut shop = Workshop::new();
    let hand = shop.square(100.0, 100.0);
    let time = shop.node("", Operation::Time { length: 2.0 }, &[]).unwrap();
    let angle = shop.node("", Operation::Formula("30 * t".into()), &[("t", time)]).unwrap();
    shop.node("", Operation::Write(hand, Angle), &[("value", angle)]).unwrap();
    let clip = shop.clip();
    assert_eq!([1.5, 2.5].map(|time| pose_of(&clip, hand, time).angle), [45.0, 60.0]);
    assert_eq!((playing_time(&clip), clip.still_until(seconds(1.0))), (2.0, seconds(1.0)));
}

#[test]
fn an_active_cycle_or_a_second_writer_aborts_and_names_the_nodes() {
    let mut shop = Workshop::new();
    let [first, second] = [100.0, 200.0].map(|x| shop.square(x, 100.0));
    let follow = |shape, leader| Operation::Follow { shape, leader, turns: false, offset: None };
    shop.node("there", follow(second, first), &[]).unwrap();
    let off = shop.node("off", Operation::Flag(false), &[]).unwrap();
    let back = shop.node("back", follow(first, second), &[("active", off)]).unwrap();
    let five = shop.node("five", Operation::Number(5.0), &[]).unwrap();
    let (before, steps) = (shop.slide().clone(), shop.editor.position());

    let cycle = shop.rig(RigCommand::Wire { node: back, input: "active".into(), from: None }).unwrap_err();
    assert_eq!(
        (cycle.fault, cycle.message.as_str()),
        (Fault::Unsolved, r#""there", "back" depend on each other in a cycle"#)
    );
    let twice = shop.node("rival", Operation::Write(second, Y), &[("value", five)]).unwrap_err();
    assert_eq!(twice.message, r#""there" and "rival" both write the Y of one shape"#);
    let mistyped = shop.node("sum", Operation::Add, &[("a", off)]).unwrap_err();
    assert!(mistyped.message.contains(r#"takes a Number, which "off" does not give"#));
    assert_eq!(shop.node("", Operation::Number(f64::NAN), &[]).unwrap_err().field, "number");
    assert_eq!((shop.slide(), shop.editor.position()), (&before, steps));

    shop.on_shape(first, ShapeCommand::Delete).unwrap();
    assert_eq!(shop.slide().rig.nodes.len(), 2);
}

/// The first and last points of the first line that is stroked.
fn stroke_ends(layer: &Layer, outer: Affine) -> Option<[Point; 2]> {
    layer.picture.items().iter().find_map(|item| match item {
        Item::Stroke { path, .. } => {
            let points: Vec<_> = path.elements().iter().filter_map(PathEl::end_point).collect();
            Some([points[0], points[points.len() - 1]].map(|point| outer * layer.transform * point))
        }
        Item::Layer(inner) => stroke_ends(inner, outer * layer.transform),
        _ => None,
    })
}

#[test]
fn connectors_and_labels_follow_effects_and_physics_once_turned_on() {
    for (route, y) in
        [(Route::Straight, 100.0), (Route::Straight, 130.0), (Route::Elbow, 130.0), (Route::Curved, 100.0)]
    {
        let mut shop = Workshop::new();
        let (first, second, label) = (shop.square(100.0, 100.0), shop.square(400.0, y), shop.square(250.0, 60.0));
        let line =
            shop.add(NewShape::Connector { from: End::Shape(first), to: End::Shape(second), route }, Frame::default());
        shop.on_shape(line, ShapeCommand::SetOutline(serde_json::from_str(r#"{"end_arrow": false}"#).unwrap()))
            .unwrap();
        shop.node("", Operation::Follow { shape: label, leader: line, turns: false, offset: None }, &[]).unwrap();
        shop.animate(first, "throw", Start::AfterPrevious, r#"{"to": [700, 300], "duration": 1, "turns": 1}"#);
        shop.animate(second, "fall", Start::WithPrevious, r#"{"duration": 1, "spin": 90}"#);
        shop.rig(RigCommand::SetConnectorsFollow(false)).unwrap();
        assert_eq!(place(&shop.clip(), line, 0.5), shop.of(line).center);

        shop.rig(RigCommand::SetConnectorsFollow(true)).unwrap();
        let (clip, beside) = (shop.clip(), shop.of(label).center - shop.of(line).center);
        for time in (0..=33).map(|frame| f64::from(frame) / 30.0) {
            let site = |shape, x| {
                turn(pose_of(&clip, shape, time).angle) * Point::new(x, 0.0) + place(&clip, shape, time).to_vec2()
            };
            let [start, end] = stroke_ends(clip.sheet(seconds(time)).layers.last().unwrap(), Affine::IDENTITY).unwrap();
            assert_at(start, site(first, 10.0), 0.01);
            assert_at(end, site(second, -10.0), 0.01);
            assert_at(place(&clip, label, time), start.midpoint(end) + beside, 0.01);
        }
    }
}

#[test]
fn a_label_keeps_the_offset_that_it_was_last_given() {
    let mut shop = Workshop::new();
    let (leader, label) = (shop.square(100.0, 100.0), shop.square(150.0, 100.0));
    shop.node("", Operation::Follow { shape: label, leader, turns: true, offset: None }, &[]).unwrap();
    shop.drag(label, 160.0, 100.0).unwrap();
    shop.on_shape(leader, ShapeCommand::Place(Frame { rotation: Some(90.0), ..Frame::at(290.0, 90.0) })).unwrap();
    assert_at(shop.of(label).center, (300.0, 160.0), 1e-3);
    assert_within(shop.of(label).angle, 90.0, 1e-9);
}
