//! The tree of shapes as a flat list, and where a dragged row may land in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck::edit::{Command, ShapeCommand};
use kinedeck::model::{Shape, ShapeId, Slide};

use super::names;
use crate::edit::widgets;

pub struct Row {
    pub shape: Arc<Shape>,
    pub parent: Option<ShapeId>,
    pub depth: usize,
    /// It, or a group around it, is hidden.
    pub is_unseen: bool,
}

/// Front to back. With a `query`, its matches and the groups around them, closed or not.
pub fn rows(slide: &Slide, closed: &BTreeSet<ShapeId>, query: &str) -> Vec<Row> {
    fn add(shapes: &[Arc<Shape>], parent: Option<usize>, closed: &BTreeSet<ShapeId>, query: &str, rows: &mut Vec<Row>) {
        for shape in shapes.iter().rev() {
            let (own, around) = (rows.len(), parent.map(|parent| &rows[parent]));
            rows.push(Row {
                shape: shape.clone(),
                parent: around.map(|group| group.shape.id),
                depth: around.map_or(0, |group| group.depth + 1),
                is_unseen: shape.hidden || around.is_some_and(|group| group.is_unseen),
            });
            if !query.is_empty() || !closed.contains(&shape.id) {
                add(shape.members(), Some(own), closed, query, rows);
            }
            if !query.is_empty() && rows.len() == own + 1 && !widgets::is_match(query, &searched(shape)) {
                rows.pop();
            }
        }
    }
    let mut rows = Vec::new();
    add(&slide.page.shapes, None, closed, query.trim(), &mut rows);
    rows
}

fn searched(shape: &Shape) -> String {
    let text = shape.text.iter().map(|paragraph| paragraph.plain_text());
    let words = [shape.name.clone(), names::icon_and_kind(shape).1.into(), shape.description.clone()];
    words.into_iter().chain(text).collect::<Vec<_>>().join(" ")
}

/// Opens the groups around the `wanted` shapes. Returns whether `shapes` hold any of those.
pub fn open_around(shapes: &[Arc<Shape>], wanted: &BTreeSet<ShapeId>, closed: &mut BTreeSet<ShapeId>) -> bool {
    let mut holds_any = false;
    for shape in shapes {
        if open_around(shape.members(), wanted, closed) {
            closed.remove(&shape.id);
            holds_any = true;
        }
        holds_any |= wanted.contains(&shape.id);
    }
    holds_any
}

/// The gap among the members of `parent` that is nearest to `place`, in rows from the top. A gap is named by the row
/// below it.
pub fn nearest_gap(rows: &[Row], parent: Option<ShapeId>, place: f32) -> Option<usize> {
    let members = || (0..rows.len()).filter(|index| rows[*index].parent == parent);
    let last = members().next_back()?;
    let end = (last + 1..rows.len()).find(|index| rows[*index].depth <= rows[last].depth).unwrap_or(rows.len());
    let distance = |gap: &usize| (*gap as f32 - place).abs();
    members().chain([end]).min_by(|first, second| distance(first).total_cmp(&distance(second)))
}

/// Takes those members of `parent` that are `moved` to the gap, in the order that they have.
pub fn reorder(
    slide: &Slide,
    rows: &[Row],
    parent: Option<ShapeId>,
    moved: &BTreeSet<ShapeId>,
    gap: usize,
) -> Vec<Command> {
    let members = |rows: &[Row], is_moved: bool| -> Vec<_> {
        let own = rows.iter().rev().filter(|row| row.parent == parent).map(|row| row.shape.id);
        own.filter(|shape| moved.contains(shape) == is_moved).collect()
    };
    let (moving, behind) = (members(rows, true), members(&rows[gap..], false).len());
    let to_front = moving.iter().map(|shape| (shape, usize::MAX));
    let moves = to_front.chain(moving.iter().zip(behind..));
    moves.map(|(shape, to)| Command::Shape(slide.id, *shape, ShapeCommand::Reorder { to })).collect()
}
