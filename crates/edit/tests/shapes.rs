use kinedeck_edit::*;
use kinedeck_model::{Content, Crop, ShapeId};

use crate::harness::{Harness, picture};

fn turned(degrees: f64) -> ShapeCommand {
    ShapeCommand::Place(Frame { rotation: Some(degrees), ..Frame::default() })
}

#[test]
fn members_follow_their_group_and_stay_put_when_it_is_ungrouped() {
    let mut harness = Harness::new();
    let (left, right) = (harness.square(0.0, 0.0), harness.square(200.0, 0.0));
    let group = harness.group(&[left, right]);
    assert_eq!(harness.bounds(group), [0.0, 0.0, 300.0, 100.0]);
    harness.on_shape(group, ShapeCommand::Place(Frame::new(10.0, 20.0, 600.0, 100.0)));
    assert_eq!(harness.bounds(right), [410.0, 20.0, 200.0, 100.0]);
    harness.on_shape(group, turned(180.0));
    assert_eq!(harness.bounds(right), [10.0, 20.0, 200.0, 100.0]);

    harness.apply(harness.moving(left, 500.0, 300.0));
    assert_eq!(
        [left, right].map(|shape| harness.bounds(shape)),
        [[500.0, 300.0, 200.0, 100.0], [10.0, 20.0, 200.0, 100.0]]
    );
    assert_eq!(harness.bounds(group), [10.0, 20.0, 690.0, 380.0]);
    harness.on_shape(group, ShapeCommand::Ungroup);
    assert_eq!((harness.bounds(left), harness.shape(left).rotation), ([500.0, 300.0, 200.0, 100.0], 180.0));
}

#[test]
fn a_connector_stays_glued_in_the_same_step() {
    let mut harness = Harness::new();
    let (from, to) = (harness.square(0.0, 200.0), harness.square(300.0, 300.0));
    let shape = NewShape::Connector { from: End::Shape(from), to: End::Shape(to), route: Route::Elbow };
    let connector = harness.add(shape, Frame::default());
    assert_eq!(harness.bounds(connector), [100.0, 250.0, 200.0, 100.0]);
    harness.apply(harness.moving(to, 400.0, 0.0));
    assert_eq!(
        (harness.bounds(connector), harness.shape(connector).flip_vertical),
        ([100.0, 50.0, 300.0, 200.0], true)
    );
    assert_eq!(harness.editor.undo(), Ok(true));
    assert_eq!(harness.bounds(connector), [100.0, 250.0, 200.0, 100.0]);
    harness.on_shape(to, ShapeCommand::Delete);
    assert_eq!(harness.current().page.shapes[1].content, Content::Connector { start: Some((from, 3)), end: None });
}

#[test]
fn a_replaced_picture_keeps_its_frame_and_effects_and_is_not_distorted() {
    let mut harness = Harness::new();
    let shape = harness.add(NewShape::Picture(picture(40, 20)), Frame { width: Some(200.0), ..Frame::at(5.0, 5.0) });
    harness.animate(shape, "fade-in", Start::OnClick, None);
    harness.on_shape(shape, ShapeCommand::ReplacePicture(picture(30, 30)));
    assert_eq!((harness.bounds(shape), harness.effects().len()), ([5.0, 5.0, 200.0, 100.0], 1));
    let slide = harness.current();
    let Content::Picture(fill) = &slide.page.shapes[0].content else { panic!("it is still a picture") };
    assert!(matches!(fill.crop, Crop::Fractions(cut) if (cut.left, cut.top, cut.bottom) == (0.0, 0.25, 0.25)));
}

#[test]
fn a_copy_of_a_group_has_ids_and_effects_of_its_own() {
    let mut harness = Harness::new();
    let members = [harness.square(0.0, 0.0), harness.square(200.0, 0.0)];
    let group = harness.group(&members);
    harness.animate(members[0], "spin", Start::OnClick, None);
    let copy = ShapeId(harness.editor.fresh_id());
    harness.on_shape(group, ShapeCommand::Duplicate { id: copy, name: None });
    let twin = harness.current().page.shapes[1].members()[0].id;
    assert!(!members.contains(&twin) && harness.shape(copy).name == "Group 2");
    assert_eq!(harness.effects().iter().map(|effect| effect.shape).collect::<Vec<_>>(), [Some(members[0]), Some(twin)]);
}

#[test]
fn merged_cells_grow_and_shrink_with_their_table() {
    let mut harness = Harness::new();
    let table = harness.add(NewShape::Table { rows: 3, columns: 3 }, Frame::new(0.0, 0.0, 300.0, 90.0));
    let slide = harness.slide;
    harness.apply(Command::Text(slide, TextPlace::Cell(table, 1, 1), TextCommand::Set("kept".into())));
    let mut spans = |command| {
        harness.apply(Command::Table(slide, table, command));
        let current = harness.current();
        let Content::Table(grid) = &current.page.shapes[0].content else { panic!("it is still a table") };
        let first = &grid.rows[0].cells[0];
        let covered = grid.rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.covered).count();
        (first.merged_rows, first.merged_columns, covered, first.text[0].plain_text(), harness.shape(table).width)
    };
    assert_eq!(spans(TableCommand::Merge { row: 0, column: 0, rows: 2, columns: 2 }), (1, 1, 3, "kept".into(), 300.0));
    assert_eq!(spans(TableCommand::InsertColumn { at: 1 }), (1, 2, 5, "kept".into(), 400.0));
    assert_eq!(spans(TableCommand::DeleteRow { at: 0 }), (0, 2, 2, "kept".into(), 400.0));
    assert_eq!(spans(TableCommand::Merge { row: 0, column: 0, rows: 1, columns: 1 }), (0, 0, 0, "kept".into(), 400.0));
}

#[test]
fn new_shapes_get_the_next_name_and_no_used_id_whatever_came_between() {
    let mut harness = Harness::new();
    let next_name = |harness: &mut Harness| {
        let shape = harness.square(0.0, 0.0);
        (shape, harness.shape(shape).name)
    };
    let adding = |harness: &Harness, id, name: &str| {
        let (shape, frame, name) = (NewShape::TextBox, Frame::default(), Some(name.into()));
        Command::Slide(harness.slide, SlideCommand::AddShape { id, shape, frame, name })
    };
    harness.editor.begin("Build");
    let (first, second) = (harness.square(0.0, 0.0), harness.square(0.0, 0.0));
    harness.on_shape(second, ShapeCommand::Rename("Shape 7".into()));
    let (third, name) = next_name(&mut harness);
    assert_eq!(name, "Shape 8");
    harness.on_shape(third, ShapeCommand::Delete);
    assert_eq!(next_name(&mut harness).1, "Shape 8");
    harness.apply(adding(&harness, ShapeId(5), "Shape 20"));
    assert_eq!(next_name(&mut harness).1, "Shape 21");

    let (far, farther) = (ShapeId(u64::MAX - 1), ShapeId(u64::MAX));
    harness.on_shape(first, ShapeCommand::Duplicate { id: far, name: None });
    assert!(harness.editor.apply(adding(&harness, far, "Twice")).is_err());
    harness.editor.begin("Second thoughts");
    assert_eq!(next_name(&mut harness).1, "Shape 23");
    harness.editor.cancel();
    assert_eq!(next_name(&mut harness).1, "Shape 23");
    harness.apply(adding(&harness, farther, "Once"));
    for used in [farther, first, ShapeId(5)] {
        assert!(harness.editor.apply(adding(&harness, used, "Twice")).is_err());
    }
}

#[test]
fn a_new_table_is_held_to_the_limit_on_cells() {
    let mut harness = Harness::new();
    let (id, shape) = (ShapeId(5), NewShape::Table { rows: 1000, columns: 51 });
    let command = SlideCommand::AddShape { id, shape, frame: Frame::default(), name: None };
    let refusal = harness.editor.apply(Command::Slide(harness.slide, command)).unwrap_err();
    assert!(refusal.message.contains("--limit table-cells=N"), "{refusal}");
}
