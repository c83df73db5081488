use std::sync::Arc;

use egui::epaint::ColorMode;
use egui::{Color32, Key, Modifiers, Pos2, Shape};
use kinedeck::Ticks;
use kinedeck::edit::{Command, Frame, ShapeCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Instrument, PoseKey, Throw};
use kinedeck::model::rig::LinkKind;
use kinedeck::model::timing::NodeId;
use kinedeck_studio::edit::theme::LIGHT;

use super::{Author, assert_close};

fn instruments(author: &Author) -> Vec<Instrument> {
    author.workspace().document.effects().into_iter().filter_map(|effect| effect.instrument).collect()
}

fn throw(author: &Author, index: usize) -> Throw {
    let Instrument::Throw(throw) = instruments(author).remove(index) else { panic!("it is not a throw") };
    throw
}

fn keys(author: &Author) -> Vec<PoseKey> {
    let [Instrument::Keys(keys)] = &instruments(author)[..] else { panic!("there is not one effect with keys") };
    keys.keys.clone()
}

/// Where its centre is shown at the playhead, or else at the end.
fn center(author: &mut Author, shape: ShapeId) -> [f64; 2] {
    let (scene, playhead) = (author.studio().workspace.scene().expect("it is there"), author.workspace().playhead);
    let time = playhead.time.filter(|_| !playhead.is_playing).unwrap_or(scene.span().1);
    let center = scene.clip().pose(shape, time).expect("it is there").center;
    [center.x, center.y]
}

fn links(author: &Author) -> Vec<LinkKind> {
    author.workspace().document.slide().expect("it is there").rig.links.iter().map(|link| link.kind.clone()).collect()
}

#[test]
fn a_throw_is_solved_during_the_drag_plays_once_and_is_steered_by_its_knobs() {
    let mut author = Author::new();
    let ball = author.add_square("ball", 100.0, 350.0);
    author.key(Key::W).grab((130.0, 380.0)).lead_to((630.0, 380.0));
    assert_close(&center(&mut author, ball), &[650.0, 400.0]);
    assert!(author.release().workspace().playhead.is_playing);
    author
        .wait_until(|author| author.workspace().playhead.time.is_none())
        .assert_box(ball, [100.0, 350.0, 100.0, 100.0]);

    let (apex, seconds) = (throw(&author, 0).apex.unwrap(), author.document().effects()[0].duration);
    author.sweep((400.0, 400.0 - apex), (400.0, 100.0));
    assert_close(&[throw(&author, 0).apex.unwrap()], &[300.0]);
    assert!(author.document().effects()[0].duration > seconds + 0.1, "gravity takes longer over a higher arc");
    author.sweep((650.0, 400.0), (750.0, 130.0)).sweep((130.0, 380.0), (330.0, 380.0));
    assert_close(&center(&mut author, ball), &[350.0, 400.0]);
    author.sweep_with(Modifiers::COMMAND, (350.0, 400.0), (800.0, 400.0));
    assert_close(&center(&mut author, ball), &[800.0, 400.0]);
    assert_eq!(
        author.document().effects().iter().map(|effect| effect.start).collect::<Vec<_>>(),
        [Start::OnClick, Start::AfterPrevious]
    );
    assert_eq!(author.history()[1..], ["Throw", "Aim a throw", "Aim a throw", "Aim a throw", "Throw"]);
}

#[test]
fn a_click_bounces_a_shape_in_and_a_drag_says_from_where() {
    let mut author = Author::new();
    let ball = author.add_square("ball", 100.0, 350.0);
    author.key(Key::B).tap((150.0, 400.0)).sweep((150.0, 400.0), (350.0, 100.0));
    let [Instrument::Bounce(bounce)] = &instruments(&author)[..] else { panic!("there is not one bounce") };
    assert_close(&[bounce.height.unwrap(), bounce.across], &[300.0, 200.0]);
    assert_close(&center(&mut author, ball), &[150.0, 400.0]);
}

#[test]
fn posing_sets_keys_at_the_playhead_and_they_can_be_dragged() {
    let mut author = Author::new();
    let shape = author.add_square("shape", 100.0, 100.0);
    author.key(Key::P).sweep((150.0, 150.0), (350.0, 150.0)).sweep_with(
        Modifiers::COMMAND,
        (350.0, 150.0),
        (750.0, 400.0),
    );
    assert_close(&center(&mut author, shape), &[750.0, 400.0]);
    author.sweep((800.0, 450.0), (850.0, 500.0));
    assert_close(&<[f64; 2]>::from(keys(&author)[1].scale.unwrap()), &[1.5, 1.5]);

    let playhead = &mut author.studio().workspace.playhead;
    playhead.seek(playhead.time.map(|time| time - Ticks::from_millis(500)));
    let [x, y] = center(author.wait(), shape);
    author.sweep((x, y), (650.0, 100.0)).sweep((350.0, 150.0), (300.0, 400.0));
    assert_close(&center(&mut author, shape), &[650.0, 100.0]);
    assert_close(&<[f64; 2]>::from(keys(&author)[0].center.unwrap()), &[300.0, 400.0]);
    assert_eq!(keys(&author).iter().map(|key| key.time).collect::<Vec<_>>(), [1.0, 1.5, 2.0]);
    author.assert_box(shape, [100.0, 100.0, 100.0, 100.0]);
}

#[test]
fn k_holds_the_pose_that_the_playhead_shows() {
    let mut author = Author::new();
    let shape = author.add_square("shape", 100.0, 100.0);
    let playhead = &mut author.key(Key::P).sweep((150.0, 150.0), (650.0, 150.0)).studio().workspace.playhead;
    playhead.seek(playhead.time.map(|time| time - Ticks::from_millis(750)));
    let shown = center(author.wait(), shape);
    let key = keys(author.key(Key::K)).remove(0);
    assert_close(&[key.time, key.center.unwrap().0], &[0.25, shown[0]]);
}

#[test]
fn a_rod_is_dragged_between_shapes_pulls_during_a_move_and_can_be_deleted() {
    let mut author = Author::new();
    let [first, _] = [100.0, 300.0].map(|x| author.add_square("square", x, 100.0));
    author.key(Key::J).sweep((130.0, 130.0), (370.0, 170.0));
    assert!(matches!(links(&author)[..], [LinkKind::Rod { length: Some(200.0), .. }]));
    author.key(Key::V).grab((350.0, 150.0)).lead_to((650.0, 150.0)).assert_box(first, [400.0, 100.0, 100.0, 100.0]);
    author.release().ask("Pin a shape").tap((430.0, 125.0)).key(Key::V).sweep((650.0, 150.0), (750.0, 150.0));
    author.assert_box(first, [400.0, 100.0, 100.0, 100.0]);
    assert_eq!((painted(&author, LIGHT.error).1, painted(&author, LIGHT.good).1), (1, 0), "a stretched rod is red");
    assert_eq!(links(author.tap((600.0, 150.0)).key(Key::Delete)), [LinkKind::Pin(first)]);
}

#[test]
fn a_rope_ties_to_the_slide_and_a_hinge_joins_where_shapes_overlap() {
    let mut author = Author::new();
    let [under, over] = [100.0, 160.0].map(|x| author.add_square("square", x, 300.0));
    author.ask("Link with a hinge").tap((180.0, 325.0)).ask("Link with a rope").sweep((125.0, 375.0), (150.0, 50.0));
    let [LinkKind::Hinge { ends: hinge }, LinkKind::Rope { ends: rope, length }] = links(&author)[..] else {
        panic!("{:?}", links(&author))
    };
    assert_eq!([hinge, rope].map(|ends| ends.map(|end| end.shape)), [[Some(over), Some(under)], [Some(under), None]]);
    assert_close(&[hinge[0].at.0, hinge[1].at.0, length.unwrap()], &[-30.0, 30.0, 300.0]);
    author.assert_box(over, [160.0, 300.0, 100.0, 100.0]);
}

#[test]
fn a_step_that_must_be_simulated_shows_at_once_and_is_committed_as_if_it_had_waited() {
    let mut author = Author::new();
    let (square, slide) = (author.add_square("square", 100.0, 300.0), author.slide());
    author.perform(Command::Shape(slide, square, ShapeCommand::animate(NodeId(1), "fall", Start::OnClick)));
    let (before, seconds) = (author.deck(), author.document().effects()[0].duration);
    author.grab((150.0, 350.0)).lead_to((150.0, 100.0));
    assert_eq!(author.document().effects()[0].duration, seconds, "no move simulates");
    author.document().finish_drag();
    author.assert_box(square, [100.0, 50.0, 100.0, 100.0]);
    assert!(Arc::ptr_eq(author.document().committed(), &before));

    let lift = |y| vec![Command::Shape(slide, square, ShapeCommand::Place(Frame::at(100.0, y)))];
    assert!([30.0, 10.0].into_iter().all(|y| author.document().nudge("Nudge", lift(y))));
    assert_eq!(author.key(Key::Escape).release().history()[2..], ["Move", "Nudge"]);
    let mut direct = author.document().editor().fork(before);
    direct.nudge("Nudge", lift(10.0)).unwrap();
    assert_eq!(author.deck().slides[0].get(), direct.deck().slides[0].get());
    assert!(author.document().effects()[0].duration > seconds);
}

#[test]
fn dragging_a_dot_of_a_path_bends_it_with_a_key_at_that_time() {
    let mut author = Author::new();
    author.add_square("shape", 100.0, 300.0);
    let key =
        keys(author.key(Key::P).sweep((150.0, 350.0), (750.0, 350.0)).sweep((450.0, 350.0), (420.0, 100.0))).remove(0);
    assert_close(&[key.time, key.center.unwrap().0, key.center.unwrap().1], &[0.5, 420.0, 100.0]);
}

/// The dots that the Viewport has painted in this colour, and the number of such lines.
fn painted(author: &Author, color: Color32) -> (Vec<Pos2>, usize) {
    let (panel, mut dots, mut lines) = (author.rect_of("The slide").expand(1.0), Vec::new(), 0);
    for shape in author.harness.output().shapes.iter().filter(|shape| panel.contains_rect(shape.clip_rect)) {
        match &shape.shape {
            Shape::Circle(dot) if dot.fill == color => dots.push(dot.center),
            Shape::Path(line) if line.stroke.color == ColorMode::Solid(color) => lines += 1,
            _ => {}
        }
    }
    (dots, lines)
}

#[test]
fn a_simulated_path_catches_up_during_the_drag_and_its_length_after_it() {
    let mut author = Author::new();
    let square = author.add_square("square", 100.0, 340.0);
    author.perform(Command::Shape(author.slide(), square, ShapeCommand::animate(NodeId(1), "fall", Start::OnClick)));
    let (start, lifted) = (author.spot((150.0, 390.0)), author.spot((150.0, 90.0)));
    let starts_at = |author: &Author, spot: Pos2| {
        painted(author, LIGHT.motion).0.first().is_some_and(|dot| dot.distance(spot) < 1.0)
    };
    let low = painted(author.tap((150.0, 390.0)).wait_until(|author| starts_at(author, start)), LIGHT.motion).0.len();
    author.grab((150.0, 390.0)).lead_to((150.0, 90.0)).wait_until(|author| starts_at(author, lifted));
    author.release().wait_until(|author| painted(author, LIGHT.motion).0.len() > low);
    assert!(painted(author.key(Key::Escape), LIGHT.motion).0.is_empty());
}

#[test]
fn one_edit_shows_before_it_is_simulated_and_is_undone_like_any_other() {
    let mut author = Author::new();
    let (ball, other) = (author.add_square("ball", 100.0, 50.0), author.add_square("other", 100.0, 350.0));
    let (slide, id) = (author.slide(), NodeId(author.document().fresh_id()));
    let animate = ShapeCommand::animate(id, "crumble", Start::OnClick);
    for (shape, command) in [(ball, animate), (other, ShapeCommand::Delete)] {
        let document = author.document();
        document.select_shapes(vec![shape]);
        let (before, steps) = (document.deck().clone(), document.editor().position());
        assert!(document.perform("Edit", vec![Command::Shape(slide, shape, command)]));
        assert!(document.editor().position() == steps && !Arc::ptr_eq(&before, document.deck()));
        assert_eq!(author.wait().document().editor().position(), steps + 1);
    }
    assert_eq!(author.document().selection().shapes, []);
    assert_eq!(author.ask("Undo").document().selection().shapes, [other]);
}
