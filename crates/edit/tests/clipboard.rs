use kinedeck_edit::*;
use kinedeck_model::rig::{Anchor, Link, LinkKind, RigId};
use kinedeck_model::{Content, ShapeId};

use crate::harness::Harness;

fn paste(harness: &mut Harness) -> Vec<ShapeId> {
    let (id, before) = (ShapeId(harness.editor.fresh_id()), harness.current().page.shapes.len());
    harness.on_slide(SlideCommand::Paste { id, shift: (0.0, 0.0) });
    harness.current().page.shapes[before..].iter().map(|shape| shape.id).collect()
}

fn connect(harness: &mut Harness, from: End, to: End) -> ShapeId {
    harness.add(NewShape::Connector { from, to, route: Route::Straight }, Frame::default())
}

fn glue(harness: &Harness, connector: ShapeId) -> [Option<ShapeId>; 2] {
    match view::find_shape(harness.editor.deck(), harness.slide, connector).expect("it is there").content {
        Content::Connector { start, end } => [start, end].map(|end| end.map(|(shape, _)| shape)),
        _ => panic!("it is not a connector"),
    }
}

#[test]
fn cut_shapes_arrive_on_another_slide_with_their_effects_glue_and_links() {
    let mut harness = Harness::new();
    let (first, second) = (harness.square(0.0, 0.0), harness.square(300.0, 0.0));
    let connector = connect(&mut harness, End::Shape(first), End::Shape(second));
    let kind = LinkKind::Rod { ends: [first, second].map(Anchor::center_of), length: None };
    harness.on_slide(SlideCommand::Rig(RigCommand::SetLink(Link { id: RigId(1), kind })));
    harness.animate(second, "fade-in", Start::OnClick, None);
    harness.on_slide(SlideCommand::Copy(vec![connector, second, first]));
    [connector, first, second].into_iter().for_each(|shape| harness.on_shape(shape, ShapeCommand::Delete));

    harness.add_slide();
    let [first, second, connector] = paste(&mut harness)[..] else { panic!("three were copied") };
    assert_eq!(harness.bounds(second), [300.0, 0.0, 100.0, 100.0]);
    assert_eq!(glue(&harness, connector), [Some(first), Some(second)]);
    assert_eq!(harness.effects().iter().map(|effect| effect.shape).collect::<Vec<_>>(), [Some(second)]);
    harness.apply(harness.moving(second, 400.0, 0.0));
    assert!((harness.bounds(first)[0] - 100.0).abs() < 0.01, "the rod pulls it along");
}

#[test]
fn a_copy_is_no_step_and_outlasts_undo_but_not_a_cancel() {
    let mut harness = Harness::new();
    let id = ShapeId(harness.editor.fresh_id());
    assert!(
        harness.editor.apply(Command::Slide(harness.slide, SlideCommand::Paste { id, shift: (0.0, 0.0) })).is_err()
    );
    let (kept, other) = (harness.square(10.0, 0.0), harness.square(20.0, 0.0));
    harness.on_slide(SlideCommand::Copy(vec![kept]));
    assert_eq!(harness.editor.position(), 2);
    harness.editor.begin("Copy another");
    harness.on_slide(SlideCommand::Copy(vec![other]));
    harness.editor.cancel();
    harness.editor.go_to(0).unwrap();
    let pasted = paste(&mut harness);
    assert_eq!(harness.bounds(pasted[0]), [10.0, 0.0, 100.0, 100.0]);
}

#[test]
fn a_member_of_a_stretched_group_is_pasted_as_it_lay() {
    let mut harness = Harness::new();
    let members = [harness.square(0.0, 0.0), harness.square(100.0, 0.0)];
    let group = harness.group(&members);
    harness.on_shape(group, ShapeCommand::Place(Frame::new(50.0, 50.0, 400.0, 100.0)));
    harness.on_slide(SlideCommand::Copy(vec![members[1]]));
    let pasted = paste(&mut harness);
    assert_eq!(harness.bounds(pasted[0]), [250.0, 50.0, 200.0, 100.0]);
    assert_ne!(harness.shape(pasted[0]).name, harness.shape(members[1]).name);
}

#[test]
fn an_end_of_a_connector_is_glued_and_let_go() {
    let mut harness = Harness::new();
    let square = harness.square(300.0, 100.0);
    let connector = connect(&mut harness, End::Point(0.0, 0.0), End::Point(50.0, 50.0));
    harness.on_shape(connector, ShapeCommand::MoveEnd { last: true, to: End::Side(square, 2) });
    assert_eq!(
        (harness.bounds(connector), glue(&harness, connector)),
        ([0.0, 0.0, 350.0, 200.0], [None, Some(square)])
    );
    harness.on_shape(connector, ShapeCommand::MoveEnd { last: true, to: End::Point(-10.0, 20.0) });
    assert_eq!((harness.bounds(connector), glue(&harness, connector)), ([-10.0, 0.0, 10.0, 20.0], [None, None]));
    let bend = ShapeCommand::MoveEnd { last: true, to: End::Point(0.0, 0.0) };
    assert!(harness.editor.apply(Command::Shape(harness.slide, square, bend)).is_err());
}
