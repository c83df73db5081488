use egui::{Key, Modifiers, vec2};
use kinedeck::Ticks;
use kinedeck::edit::{Command, Frame, RigCommand, ShapeCommand, SlideCommand, Stage, view};
use kinedeck::model::ShapeId;
use kinedeck::model::rig::{Datum, GraphNode, Operation, RigId};
use kinedeck_studio::edit::PanelKind;

use super::harness::Author;

/// A node's name, its operation and its inputs.
type Scripted<'a> = (&'a str, Operation, &'a [(&'a str, u64)]);

fn with_squares() -> (Author, [ShapeId; 2]) {
    let mut author = Author::new();
    author.harness.set_size(vec2(1800.0, 1500.0));
    let shapes = [author.add_square("ball", 100.0, 100.0), author.add_square("box", 400.0, 200.0)];
    author.reveal(PanelKind::Nodes);
    (author, shapes)
}

impl Author {
    fn nodes(&self) -> Vec<GraphNode> {
        view::slide(&self.deck(), self.slide()).expect("it is there").rig.nodes
    }

    /// As a script would: with no place. Each node's inputs are indices of nodes before it.
    pub fn script(&mut self, nodes: &[Scripted]) -> &mut Self {
        let command = |(id, (name, operation, inputs)): (u64, &Scripted)| {
            let inputs = inputs.iter().map(|(input, from)| ((*input).into(), RigId(*from))).collect();
            let node = GraphNode { inputs, ..GraphNode::new(RigId(id), name, operation.clone()) };
            Command::Slide(self.slide(), SlideCommand::Rig(RigCommand::SetNode(node)))
        };
        let commands = (0..).zip(nodes).map(command).collect();
        self.document().try_perform("Script", commands).expect("the graph is sound");
        self.wait()
    }

    fn wire(&mut self, from: &str, to: &str) -> &mut Self {
        let (from, to) = (self.rect_of(from).center(), self.rect_of(to).center());
        self.press(from).drag_to(to).release()
    }
}

#[test]
fn one_click_makes_a_selected_shape_follow_the_other_through_the_six_stages() {
    let (mut author, [ball, crate_]) = with_squares();
    assert!(author.sees("Make one shape follow another"));
    assert_eq!(author.select(&[ball, crate_]).click("Link").history()[2..], ["Link shapes"]);
    use Stage::*;
    let stages = [SaveOldState, ApplyUpdate, Interpolate, SaveNewState, PushCommand, SendEvent];
    assert_eq!(author.workspace().document.editor().stages(), stages);
    author.perform(Command::Shape(author.slide(), crate_, ShapeCommand::Place(Frame::at(450.0, 230.0))));
    assert_eq!((author.shape(ball).x, author.shape(ball).y), (150.0, 130.0));
    assert!(author.sees("x 200    y 180"));
    assert_eq!(author.wait().harness.run(), 1, "it is idle");
}

#[test]
fn the_sentence_links_shapes_that_are_not_selected_and_a_cycle_is_refused_on_its_node() {
    let (mut author, [ball, crate_]) = with_squares();
    author.pick("This shape", "box").pick("that shape", "ball").click("Link");
    assert!(
        matches!(author.nodes()[0].operation, Operation::Follow { shape, leader, .. } if [shape, leader] == [crate_, ball])
    );
    author.select(&[ball, crate_]).ask("Make one shape follow another");
    assert!(author.sees("A cycle") && author.nodes().len() == 1);
    assert!(author.select(&[crate_, ball]).ask("Make one shape follow another").sees("Two writers"));
    assert!(!author.key(Key::Escape).sees("Two writers"));
}

#[test]
fn nodes_come_from_the_menu_and_from_a_dropped_wire_and_drive_a_shape_at_the_playhead() {
    let (mut author, [ball, _]) = with_squares();
    author.select(&[ball]).click("Add a node").write("time").key(Key::Enter);
    for (from, query) in [("Output of Time", "mul"), ("Output of Multiply", "write")] {
        let port = author.rect_of(from).center();
        author.press(port).drag_to(port + vec2(50.0, 10.0)).release().write(query).key(Key::Enter);
    }
    author.enter("Value of b", "45");
    assert_eq!(author.nodes()[2].operation, Operation::Write(ball, Datum::Angle));
    author.studio().workspace.playhead.seek(Some(Ticks::from_millis(1500)));
    assert!(author.wait().sees("angle 67.5"));
}

#[test]
fn a_node_moves_no_shape_that_was_not_chosen_until_it_is_switched_on() {
    let (mut author, [ball, other]) = with_squares();
    assert!(author.select(&[ball]).click("Add a node").click("Align node").sees("Not active"));
    assert_eq!(author.shape(other).y, 200.0);
    assert_eq!(author.click("active").shape(other).y, 100.0);
}

#[test]
fn a_wire_of_the_wrong_type_is_refused_and_one_pulled_off_is_removed() {
    let (mut author, [ball, _]) = with_squares();
    author.script(&[("Turn", Operation::Number(30.0), &[]), ("", Operation::Write(ball, Datum::Angle), &[])]);
    assert!(author.wire("Output of Turn", "Input active of Write").sees("“active” takes a flag"));
    assert!(author.nodes()[1].inputs.is_empty());
    assert_eq!(author.wire("Output of Turn", "Input value of Write").shape(ball).rotation, 30.0);
    assert!(!author.sees("takes a flag"));
    assert_eq!(author.click("active").enter("Value", "60").shape(ball).rotation, 30.0);
    assert_eq!((author.click("active").shape(ball).rotation, author.nodes().len()), (60.0, 2));
    let port = author.rect_of("Input value of Write").center();
    assert!(author.press(port).drag_to(port + vec2(-30.0, 60.0)).release().nodes()[1].inputs.is_empty());
}

#[test]
fn a_bad_formula_stays_in_its_node_and_a_good_one_gets_its_own_inputs() {
    let (mut author, _) = with_squares();
    author.script(&[("", Operation::Number(4.0), &[]), ("", Operation::Formula("a * 2".into()), &[("a", 0)])]);
    assert!(author.enter("Formula text", "a * (2").sees("cannot be read from character"));
    assert!(author.labels().contains(&"a * (2".into()) && author.history().len() == 3);
    author.enter("Formula text", "speed + gain").enter("Value of gain", "6.5");
    assert!(author.labels().contains(&"10.5".into()) && !author.sees("cannot be read"), "speed has a's value");
    assert_eq!(author.enter("Formula text", "gain").nodes().len(), 2, "the constant that is unused has gone");
}

#[test]
fn nodes_are_moved_as_one_step_tidied_from_left_to_right_and_deleted() {
    let (mut author, [ball, crate_]) = with_squares();
    author.script(&[
        ("", Operation::Read(crate_, Datum::X), &[]),
        ("", Operation::Add, &[("a", 0)]),
        ("", Operation::Write(ball, Datum::X), &[("value", 1)]),
    ]);
    let (read, add) = (author.rect_of("Read").center(), author.rect_of("Add").center());
    author.press(read).drag_to(read + vec2(90.0, 0.0)).key(Key::Escape).release();
    assert_eq!((author.rect_of("Read").center(), author.history().len()), (read, 3));
    author.press(read).drag_to(read + vec2(300.0, 170.0)).release();
    assert_eq!((author.rect_of("Read").center(), author.rect_of("Add").center()), (read + vec2(300.0, 170.0), add));
    assert_eq!(author.history()[3..], ["Move nodes"]);
    let places: Vec<_> = author.click("Tidy the nodes").nodes().iter().map(|node| node.position).collect();
    assert!(places.windows(2).all(|pair| pair[1].0 - pair[0].0 > 200.0 && (pair[1].1 - pair[0].1).abs() < 1.0));
    let add = author.rect_of("Add").center();
    assert_eq!(author.right_click(add).click("Duplicate").nodes()[3].inputs["a"], RigId(0));
    assert_eq!(author.key(Key::Delete).nodes().len(), 3);
    assert!(author.shortcut(Modifiers::COMMAND, Key::A).key(Key::Delete).sees("Make one shape follow another"));
    assert_eq!(author.shape(ball).name, "ball");
}
