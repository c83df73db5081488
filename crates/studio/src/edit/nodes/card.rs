//! The fields in the middle of a node, which edit its operation.

use egui::{Ui, Vec2, vec2};
use egui_phosphor::regular as icons;
use kinedeck::model::rig::{Edge, Operation, Slot};
use kinedeck::model::{ShapeId, Slide};
use kinedeck::motion::rig;

use super::kinds::DATA;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::outliner::names;
use crate::edit::theme::ROW_HEIGHT;
use crate::edit::widgets;

/// Inside its frame.
pub const WIDTH: f32 = 176.0;
pub const MARGIN: f32 = 9.0;
pub const VALUE: Number = Number::new("Value", -1e12, 1e12, 0.1);

/// With its frame. The height is reckoned, so that a graph can be arranged before it is drawn.
pub fn size(operation: &Operation) -> Vec2 {
    let inputs = rig::inputs(operation).map_or(0, |inputs| inputs.len());
    // One more for its output, or for what it writes.
    vec2(WIDTH + 2.0 * MARGIN, 34.0 + (ROW_HEIGHT + 3.0) * (rows(operation) + inputs + 1) as f32)
}

pub fn rows(operation: &Operation) -> usize {
    match operation {
        Operation::Number(_) | Operation::Flag(_) | Operation::Time { .. } | Operation::Formula(_) => 1,
        Operation::Read(..) | Operation::Write(..) | Operation::Connector(_) => 1,
        Operation::Equal { .. } | Operation::Follow { .. } | Operation::LookAt { .. } => 3,
        Operation::Align { shapes, .. } => shapes.len() + 2,
        Operation::Distribute { shapes } => shapes.len() + 1,
        _ => 0,
    }
}

pub fn shape_list(ui: &mut Ui, slide: &Slide, name: &str, current: Option<ShapeId>) -> Option<ShapeId> {
    let text = current.map_or_else(|| name.to_owned(), |shape| names::label_of(slide, shape));
    let items = || names::all_shapes(slide).map(|shape| (shape.id, names::described(shape))).collect();
    fields::list(ui, name, &text, current.as_ref(), items)
}

/// Changes `operation` as the user asks. `draft` is shown in place of its formula.
pub fn body(ui: &mut Ui, slide: &Slide, operation: &mut Operation, draft: Option<&str>) {
    let number =
        |ui: &mut Ui, field: Number, value: &mut f64| *value = field.show(ui, Shown::one(*value)).unwrap_or(*value);
    let switch =
        |ui: &mut Ui, name, flag: &mut bool| *flag = fields::switch(ui, name, Shown::one(*flag)).unwrap_or(*flag);
    let before = operation.clone();
    match operation {
        Operation::Number(value) => number(ui, VALUE, value),
        Operation::Flag(flag) => switch(ui, "On", flag),
        Operation::Time { length } => {
            fields::row(ui, "runs for", |ui| number(ui, Number::seconds("Length", 0.01).speed(0.05), length))
        }
        Operation::Formula(text) => {
            let shown = Shown::one(draft.unwrap_or(text).to_owned());
            if let Some(typed) = fields::text(ui, "Formula text", "40 * sin(t)", 1, shown) {
                *text = typed;
            }
        }
        Operation::Read(shape, datum) | Operation::Write(shape, datum) => {
            (*shape, *datum) = slot(ui, slide, ["Shape", "Its value"], (*shape, *datum));
        }
        Operation::Equal { first, second, factor, offset } => {
            *second = slot(ui, slide, ["Second shape", "Second value"], *second);
            *first = slot(ui, slide, ["First shape", "First value"], *first);
            fields::cells(ui, 2, |ui, index| match index {
                0 => number(ui, Number::new("Factor", -1e6, 1e6, 0.01).marked("×"), factor),
                _ => number(ui, Number::position("Offset").marked("+"), offset),
            });
        }
        Operation::Follow { shape, leader, turns, .. } => {
            pair(ui, slide, [("shape", "Follower", shape), ("follows", "Leader", leader)]);
            switch(ui, "turns with it", turns);
        }
        Operation::LookAt { shape, target, angle } => {
            pair(ui, slide, [("shape", "Pointer", shape), ("looks at", "Target", target)]);
            fields::row(ui, "nose", |ui| number(ui, Number::degrees("Angle of its nose"), angle));
        }
        Operation::Align { shapes, edge } => {
            let edges = [
                (Edge::Left, icons::ALIGN_LEFT, "Left edges"),
                (Edge::Center, icons::ALIGN_CENTER_HORIZONTAL, "Centres"),
                (Edge::Right, icons::ALIGN_RIGHT, "Right edges"),
                (Edge::Top, icons::ALIGN_TOP, "Top edges"),
                (Edge::Middle, icons::ALIGN_CENTER_VERTICAL, "Middles"),
                (Edge::Bottom, icons::ALIGN_BOTTOM, "Bottom edges"),
            ];
            *edge = fields::one_of(ui, &edges, Shown::one(*edge)).unwrap_or(*edge);
            members(ui, slide, shapes);
        }
        Operation::Distribute { shapes } => members(ui, slide, shapes),
        Operation::Connector(shape) => *shape = shape_list(ui, slide, "Shape", Some(*shape)).unwrap_or(*shape),
        _ => {}
    }
    // A follower that is changed stays where it is: its offset is measured again.
    let has_changed = *operation != before;
    if let Operation::Follow { offset, .. } = operation {
        offset.take_if(|_| has_changed);
    }
}

fn slot(ui: &mut Ui, slide: &Slide, names: [&str; 2], (shape, datum): Slot) -> Slot {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (left, right) = rect.split_left_right_at_x(rect.right() - 74.0);
    let shape = shape_list(&mut fields::within(ui, left.with_max_x(left.right() - 3.0)), slide, names[0], Some(shape))
        .unwrap_or(shape);
    (shape, fields::choice(&mut fields::within(ui, right), names[1], &DATA, Shown::one(datum)).unwrap_or(datum))
}

/// Choosing the other's shape swaps the two.
fn pair(ui: &mut Ui, slide: &Slide, both: [(&str, &str, &mut ShapeId); 2]) {
    let old = [*both[0].2, *both[1].2];
    let mut new = old;
    for (index, (title, name, _)) in both.iter().enumerate() {
        if let Some(picked) = fields::row(ui, title, |ui| shape_list(ui, slide, name, Some(old[index]))) {
            (new[index], new[1 - index]) = (picked, if picked == old[1 - index] { old[index] } else { old[1 - index] });
        }
    }
    both.into_iter().zip(new).for_each(|((.., shape), new)| *shape = new);
}

fn members(ui: &mut Ui, slide: &Slide, shapes: &mut Vec<ShapeId>) {
    let mut removed = None;
    for shape in shapes.iter().copied() {
        ui.horizontal(|ui| {
            let name = names::label_of(slide, shape);
            fields::before_buttons(ui, 1, |ui| ui.add(egui::Label::new(&name).truncate()));
            let button = ui.add_enabled_ui(shapes.len() > 2, |ui| {
                widgets::icon_button(ui, icons::X, &format!("Leave out {name}"))
            });
            removed = removed.or(button.inner.clicked().then_some(shape));
        });
    }
    shapes.retain(|shape| Some(*shape) != removed);
    let added = shape_list(ui, slide, "Add a shape", None).filter(|shape| !shapes.contains(shape));
    shapes.extend(added);
}
