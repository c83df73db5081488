//! The quick way to link two shapes: a sentence with three blanks.

use egui::{Ui, vec2};
use kinedeck::model::rig::{Datum, Edge, GraphNode, Operation, RigId};
use kinedeck::model::{ShapeId, Slide};

use super::card::shape_list;
use crate::edit::fields::{self, Shown};
use crate::edit::theme::ROW_HEIGHT;
use crate::edit::widgets;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Relation {
    #[default]
    Follows,
    LooksAt,
    Aligns(Edge),
    Copies(Datum),
}

const RELATIONS: [(Relation, &str); 8] = [
    (Relation::Follows, "follows"),
    (Relation::LooksAt, "looks at"),
    (Relation::Aligns(Edge::Middle), "stays level with"),
    (Relation::Aligns(Edge::Center), "stays in line with"),
    (Relation::Copies(Datum::Angle), "turns with"),
    (Relation::Copies(Datum::Width), "is as wide as"),
    (Relation::Copies(Datum::Height), "is as tall as"),
    (Relation::Copies(Datum::Opacity), "fades with"),
];

impl Relation {
    /// From left to right, each wired to the one before.
    pub fn nodes(self, [shape, other]: [ShapeId; 2], mut fresh_id: impl FnMut() -> u64) -> Vec<GraphNode> {
        let mut node = |operation| GraphNode::new(RigId(fresh_id()), "", operation);
        match self {
            Self::Follows => vec![node(Operation::Follow { shape, leader: other, turns: false, offset: None })],
            Self::LooksAt => vec![node(Operation::LookAt { shape, target: other, angle: 0.0 })],
            Self::Aligns(edge) => vec![node(Operation::Align { shapes: vec![other, shape], edge })],
            Self::Copies(datum) => {
                let (read, mut write) = (node(Operation::Read(other, datum)), node(Operation::Write(shape, datum)));
                write.inputs.insert("value".into(), read.id);
                vec![read, write]
            }
        }
    }
}

#[derive(Default)]
pub struct Linker {
    /// The selection, and the shapes that were chosen in place of it.
    chosen: Option<(Vec<ShapeId>, [Option<ShapeId>; 2])>,
    relation: Relation,
}

impl Linker {
    pub const WIDTH: f32 = 480.0;

    /// The blanks start as the selected shapes.
    pub fn show(&mut self, ui: &mut Ui, slide: &Slide, selection: &[ShapeId]) -> Option<(Relation, [ShapeId; 2])> {
        let exists = |shape: &ShapeId| crate::edit::outliner::names::all_shapes(slide).any(|own| own.id == *shape);
        self.chosen.take_if(|(old, shapes)| old != selection || !shapes.iter().flatten().all(exists));
        let mut shapes =
            self.chosen.as_ref().map_or([0, 1].map(|index| selection.get(index).copied()), |chosen| chosen.1);
        let line = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            let width = ((ui.available_width() - 70.0) / 3.0).max(40.0);
            let blank = |ui: &mut Ui| {
                let (_, rect) = ui.allocate_space(vec2(width, ROW_HEIGHT));
                fields::within(ui, rect)
            };
            for (index, name) in ["This shape", "that shape"].into_iter().enumerate() {
                if let Some(picked) = shape_list(&mut blank(ui), slide, name, shapes[index]) {
                    if shapes[1 - index] == Some(picked) {
                        shapes.reverse();
                    }
                    shapes[index] = Some(picked);
                    self.chosen = Some((selection.to_vec(), shapes));
                }
                if index == 0 {
                    let relation = fields::choice(&mut blank(ui), "Relation", &RELATIONS, Shown::one(self.relation));
                    self.relation = relation.unwrap_or(self.relation);
                }
            }
            ui.add_enabled_ui(shapes.iter().all(Option::is_some), |ui| widgets::primary_button(ui, "Link"))
                .inner
                .clicked()
        });
        let both = [shapes[0]?, shapes[1]?];
        line.inner.then_some((self.relation, both)).inspect(|_| self.chosen = None)
    }
}
