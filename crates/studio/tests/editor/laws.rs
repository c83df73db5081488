//! What holds of all panels together.

use std::collections::BTreeSet;

use egui::{Key, Shape};
use kinedeck::Presentation;
use kinedeck::edit::{Command, Frame, Selection, ShapeCommand, Stage, scramble};
use kinedeck::model::rig::{Datum, Operation};
use kinedeck_studio::edit::PanelKind;

use super::console;
use super::harness::Author;

/// The panels that share a place with others. The rest always show.
const TABS: [[PanelKind; 2]; 3] = [
    [PanelKind::Timeline, PanelKind::Outliner],
    [PanelKind::Nodes, PanelKind::History],
    [PanelKind::Notes, PanelKind::Outliner],
];

/// Every text that is painted, and every widget's label and value.
fn appearance(author: &mut Author) -> BTreeSet<String> {
    fn texts(shape: &Shape) -> Vec<String> {
        match shape {
            Shape::Text(text) => vec![text.galley.text().into()],
            Shape::Vec(shapes) => shapes.iter().flat_map(texts).collect(),
            _ => Vec::new(),
        }
    }
    let mut seen = BTreeSet::new();
    for tabs in TABS {
        author.reveal(tabs[0]).reveal(tabs[1]);
        let painted = author.harness.output().shapes.iter().flat_map(|clipped| texts(&clipped.shape));
        seen.extend(painted.chain(author.labels()).map(|text| format!("{:?}: {text}", tabs[0])));
    }
    seen
}

fn random_edit(author: &mut Author, random: &mut fastrand::Rng) {
    let document = author.document();
    let mut scratch = document.editor().fork(document.committed().clone());
    let commands = scramble::scramble(&mut scratch, random.u64(..), 2);
    while document.editor().ids_given() < scratch.ids_given() {
        document.fresh_id();
    }
    _ = document.try_perform("Edit", commands);
}

fn select_something(author: &mut Author, random: &mut fastrand::Rng) {
    let deck = author.deck();
    let Some(slide) = random.choice(&deck.slides).map(|cell| cell.get()) else { return };
    let shapes = random.choice(&slide.page.shapes).map(|shape| shape.id).into_iter().collect();
    author.document().select(Selection { slide: Some(slide.id), shapes, effects: Vec::new() });
}

/// It is previewed in every panel before Escape takes it back.
fn cancelled_drag(author: &mut Author) {
    let (before, selection) = (author.deck(), author.document().selection().clone());
    let (Some(slide), Some(shape)) = (selection.slide, selection.shapes.first()) else { return };
    author.press(egui::pos2(700.0, 890.0));
    author.document().drag("Move", vec![Command::Shape(slide, *shape, ShapeCommand::Place(Frame::at(123.0, 45.0)))]);
    author.wait().key(Key::Escape).release();
    assert!(std::sync::Arc::ptr_eq(&before, &author.deck()));
}

#[test]
fn panels_updated_by_events_equal_panels_built_afresh() {
    for seed in 0..3 {
        let (mut author, mut random) = (Author::of(Presentation::blank()), fastrand::Rng::with_seed(seed));
        author.add_square("first", 50.0, 50.0);
        for round in 0..3 {
            for _ in 0..10 {
                match random.u8(..10) {
                    0 | 1 => _ = author.ask("Undo"),
                    2 => _ = author.ask("Redo"),
                    3 => cancelled_drag(&mut author),
                    4 => select_something(&mut author, &mut random),
                    _ => random_edit(&mut author, &mut random),
                }
                let tabs = TABS[random.usize(..TABS.len())];
                author.reveal(tabs[0]).reveal(tabs[1]);
            }
            let updated = appearance(&mut author);
            let kept = std::mem::take(&mut author.studio().panels);
            let fresh = appearance(&mut author);
            let differences: Vec<_> = updated.symmetric_difference(&fresh).collect();
            assert!(differences.is_empty(), "seed {seed}, round {round}: {differences:?}");
            author.studio().panels = kept;
        }
    }
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut author = Author::new();
    let square = author.add_square("a", 50.0, 50.0);
    author.document().select_shapes(vec![square]);
    for panel in PanelKind::ALL {
        author.reveal(panel).wait_until(|author| {
            author.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == std::time::Duration::MAX
        });
    }
}

#[test]
#[ignore = "needs the Python package"]
fn a_gesture_a_script_and_the_node_editor_each_pass_through_the_six_stages_once() {
    use Stage::*;
    let gesture = |author: &mut Author| {
        let [from, to] = [150.0, 350.0].map(|x| author.studio().panels.viewport.on_screen(x, 150.0));
        author.press(from).drag_to(to).release();
    };
    let script = |author: &mut Author| _ = console::run(author, "slide.shapes['a'].x += 200");
    let node = |author: &mut Author| _ = author.reveal(PanelKind::Nodes).enter("Value of value", "350");
    for (way, change) in [gesture, script, node].into_iter().enumerate() {
        let mut author = console::author_with_python(None);
        let square = author.add_square("a", 100.0, 100.0);
        if way == 2 {
            author.script(&[("", Operation::Write(square, Datum::X), &[])]);
            author.reveal(PanelKind::Nodes).enter("Value of value", "150");
        }
        let counts = |author: &Author| (author.history().len(), author.workspace().document.editor().journal().len());
        let (steps, updates) = counts(&author);
        assert_eq!(author.shape(square).x, 100.0);
        change(&mut author);
        assert!((author.shape(square).x - 300.0).abs() < 0.05, "way {way}");
        assert_eq!(counts(&author), (steps + 1, updates + 1), "way {way}");
        let stages = [SaveOldState, ApplyUpdate, Interpolate, SaveNewState, PushCommand, SendEvent];
        assert_eq!(author.workspace().document.editor().stages(), stages, "way {way}");
    }
}
