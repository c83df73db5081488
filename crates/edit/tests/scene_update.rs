use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use kinedeck_edit::scramble::scramble;
use kinedeck_edit::*;
use kinedeck_model::{Deck, Shape, ShapeId, SlideId};

use crate::harness::Harness;

fn with_square() -> (Harness, ShapeId) {
    let mut harness = Harness::new();
    let square = harness.square(10.0, 10.0);
    harness.events();
    (harness, square)
}

fn same(a: &Deck, b: &Deck) -> bool {
    a.title == b.title && a.slides.iter().map(|cell| cell.get()).eq(b.slides.iter().map(|cell| cell.get()))
}

#[test]
fn an_edit_passes_the_six_stages_in_order_as_one_command_and_one_event() {
    let (mut harness, square) = with_square();
    harness.apply(harness.moving(square, 50.0, 60.0));
    use Stage::*;
    assert_eq!(harness.editor.stages(), [SaveOldState, ApplyUpdate, Interpolate, SaveNewState, PushCommand, SendEvent]);
    assert_eq!(harness.editor.history().collect::<Vec<_>>(), ["Add a shape", "Place a shape"]);
    let shapes = vec![ShapeChange { id: square, fields: vec![Field::Placement] }];
    let changes: Vec<_> = harness.events().into_iter().map(|event| event.changes.slides).collect();
    assert_eq!(changes, [vec![SlideChange { id: harness.slide, fields: vec![], shapes }]]);
}

#[test]
fn a_cancel_an_error_and_a_panic_leave_no_trace() {
    let (mut harness, square) = with_square();
    harness.apply(harness.moving(square, 1.0, 1.0));
    harness.editor.undo().expect("no transaction is open");
    harness.events();
    let (before, good, bad) =
        (harness.deck(), harness.moving(square, 80.0, 40.0), harness.moving(square, f64::NAN, 0.0));

    harness.editor.begin("Drag");
    harness.apply(good.clone());
    assert!(!same(&harness.editor.preview().expect("it solves"), &before));
    harness.editor.cancel();
    let failed =
        harness.editor.transaction("Script", |editor| editor.apply(good.clone()).and_then(|()| editor.apply(bad)));
    assert_eq!(failed.map_err(|refusal| refusal.field), Err("x"));
    let panicking = |editor: &mut Editor| editor.apply(good).map(|()| panic!("on purpose"));
    assert!(catch_unwind(AssertUnwindSafe(|| harness.editor.transaction::<(), _>("Bug", panicking))).is_err());

    assert!(Arc::ptr_eq(harness.editor.deck(), &before) && !harness.editor.in_transaction());
    assert_eq!((harness.editor.position(), harness.editor.history().count(), harness.events().len()), (1, 2, 0));
}

#[test]
fn an_edit_that_changes_nothing_adds_nothing() {
    let (mut harness, square) = with_square();
    let before = harness.deck();
    harness.apply(harness.moving(square, 10.0, 10.0));
    harness.editor.begin("There and back");
    harness.apply(harness.moving(square, 99.0, 10.0));
    harness.apply(harness.moving(square, 10.0, 10.0));
    harness.editor.commit().expect("it solves");
    assert!(Arc::ptr_eq(harness.editor.deck(), &before));
    assert_eq!((harness.editor.position(), harness.events().len()), (1, 0));
}

#[test]
fn nested_transactions_join_the_outer_one_and_fail_alone() {
    let (mut harness, square) = with_square();
    harness.editor.begin("Outer");
    for (x, commits) in [(20.0, true), (30.0, false)] {
        harness.editor.begin("Inner");
        harness.apply(harness.moving(square, x, 10.0));
        if commits { harness.editor.commit().expect("it joins") } else { drop(harness.editor.cancel()) }
    }
    assert_eq!(harness.editor.undo().map_err(|refusal| refusal.fault), Err(Fault::OutOfTurn));
    harness.editor.commit().expect("it solves");
    assert_eq!(harness.shape(square).x, 20.0);
    assert_eq!(harness.events().iter().map(|event| &event.name).collect::<Vec<_>>(), ["Outer"]);
}

#[test]
fn two_hundred_drag_moves_are_one_command_and_so_are_nudges() {
    let (mut harness, square) = with_square();
    harness.editor.begin("Drag");
    for step in 1..=200 {
        harness.editor.rewind();
        harness.apply(harness.moving(square, step.into(), 10.0));
        let preview = harness.editor.preview().expect("it solves");
        assert_eq!(view::shape(&preview, harness.slide, square).map(|shape| shape.x), Ok(step.into()));
    }
    harness.editor.commit().expect("it solves");
    assert_eq!(harness.events().len(), 1);
    for x in 201..210 {
        harness.editor.nudge("Nudge", vec![harness.moving(square, x.into(), 10.0)]).expect("it solves");
    }
    assert_eq!(harness.editor.history().collect::<Vec<_>>(), ["Add a shape", "Drag", "Nudge"]);
    assert_eq!(harness.editor.undo(), Ok(true));
    assert_eq!(harness.shape(square).x, 200.0);
}

#[test]
fn undo_restores_the_selection_and_sends_the_event() {
    let (mut harness, square) = with_square();
    let selection = Selection { slide: Some(harness.slide), shapes: vec![square], effects: vec![] };
    harness.editor.select(selection.clone());
    harness.on_shape(square, ShapeCommand::Delete);
    harness.editor.select(Selection::default());
    harness.events();
    assert_eq!(harness.editor.undo(), Ok(true));
    assert_eq!(harness.editor.selection(), &selection);
    let event = harness.events().remove(0);
    assert_eq!((event.cause, &event.changes.slides[0].shapes[0].fields[..]), (Cause::Undo, &[Field::Added][..]));
}

#[test]
fn a_thousand_random_edits_undo_and_redo_to_the_very_same_states_without_solving() {
    let mut harness = Harness::new();
    let mut states = vec![harness.deck()];
    assert_eq!(scramble(&mut harness.editor, 1, 1000).len(), 1000);
    states.extend(harness.events().into_iter().map(|event| event.deck));
    assert!(states.len() > 700, "only {} edits changed anything", states.len());
    for state in states.iter().rev().skip(1) {
        assert_eq!(harness.editor.undo(), Ok(true));
        assert!(Arc::ptr_eq(harness.editor.deck(), state) && harness.editor.stages() == [Stage::SendEvent]);
    }
    assert_eq!(harness.editor.undo(), Ok(false));
    for state in &states[1..] {
        assert_eq!(harness.editor.redo(), Ok(true));
        assert!(Arc::ptr_eq(harness.editor.deck(), state));
    }
    assert_eq!(harness.editor.redo(), Ok(false));
}

#[test]
fn a_log_of_commands_replays_through_json() {
    let (mut first, mut second) = (Harness::new(), Harness::new());
    let log = serde_json::to_string(&scramble(&mut first.editor, 2, 300)).expect("commands are data");
    serde_json::from_str::<Vec<Command>>(&log)
        .expect("and read back")
        .into_iter()
        .for_each(|command| second.apply(command));
    assert!(same(&first.deck(), &second.deck()));
}

#[test]
fn an_edit_copies_only_the_path_to_its_shape() {
    let mut harness = Harness::new();
    (0..99).for_each(|_| _ = harness.add_slide());
    let square = harness.square(0.0, 0.0);
    let (old, old_slide) = (harness.deck(), harness.current());
    harness.apply(harness.moving(square, 5.0, 5.0));
    assert_eq!(old.slides.iter().zip(&harness.deck().slides).filter(|(a, b)| Arc::ptr_eq(a, b)).count(), 99);
    let shared =
        old_slide.page.shapes.iter().zip(&harness.current().page.shapes).filter(|(a, b)| Arc::ptr_eq(a, b)).count();
    assert_eq!(shared, old_slide.page.shapes.len() - 1);
}

#[test]
fn a_panel_updated_by_events_equals_one_built_afresh() {
    type Panel = BTreeMap<SlideId, BTreeMap<ShapeId, String>>;
    fn rows(shapes: &[Arc<Shape>]) -> BTreeMap<ShapeId, String> {
        let row = |shape: &Arc<Shape>| (shape.id, format!("{} {:?} {:?}", shape.name, shape.placement, shape.text));
        shapes.iter().flat_map(|shape| rows(shape.members()).into_iter().chain([row(shape)])).collect()
    }
    let build =
        |deck: &Deck| -> Panel { deck.slides.iter().map(|cell| (cell.id(), rows(&cell.get().page.shapes))).collect() };
    let mut harness = Harness::new();
    let mut panel = build(&harness.deck());
    for seed in 0..10 {
        scramble(&mut harness.editor, seed, 30);
        harness.editor.go_to(harness.editor.position() - 7).expect("there are that many steps");
        for event in harness.events() {
            for change in &event.changes.slides {
                let fresh = view::shapes(&event.deck, change.id, None).map(rows);
                match (&change.fields[..], fresh) {
                    ([Field::Added], Ok(fresh)) => drop(panel.insert(change.id, fresh)),
                    ([Field::Removed], _) => drop(panel.remove(&change.id)),
                    (_, fresh) => {
                        let (mut fresh, shown) = (fresh.expect("it changed"), panel.entry(change.id).or_default());
                        for shape in &change.shapes {
                            shown.remove(&shape.id);
                            shown.extend(fresh.remove_entry(&shape.id));
                        }
                    }
                }
            }
        }
        assert!(panel == build(&harness.deck()), "seed {seed}");
    }
}

#[test]
fn a_listeners_edits_queue_behind_the_event() {
    let (mut harness, square) = with_square();
    let (slide, rename) = (harness.slide, Command::Shape(harness.slide, square, ShapeCommand::Rename("moved".into())));
    harness.editor.subscribe(move |_, queue| queue.push("Mark", vec![rename.clone()]));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    harness.editor.subscribe(move |event, _| {
        let name = view::shape(&event.deck, slide, square).expect("it is there").name;
        log.lock().expect("no listener panics").push(format!("{}: {name}", event.name));
    });
    harness.apply(harness.moving(square, 0.0, 0.0));
    assert_eq!(*seen.lock().expect("no listener panics"), ["Place a shape: Shape 1", "Mark: moved"]);
}

#[test]
fn listeners_that_answer_themselves_are_stopped() {
    let mut harness = Harness::new();
    let retitle = |title: String| Command::Deck(DeckCommand::SetTitle(title));
    harness.editor.subscribe(move |event, queue| queue.push("Again", vec![retitle(format!("{}!", event.deck.title))]));
    harness.apply(retitle("Hello".into()));
    assert_eq!(harness.editor.position(), 1 + MOST_QUEUED_EDITS);
    assert_eq!(harness.editor.take_queued_refusals()[0].field, "listener");
}
