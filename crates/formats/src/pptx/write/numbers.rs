//! The `id`s by which connectors and effects name the shapes of a slide.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use kinedeck_model::{Shape, ShapeId, all_shapes};

use super::job::Opened;
use crate::pptx::shape::identity;
use crate::write::glued_ends;
use crate::xml::Walk;

/// The shapes inside a diagram have none.
#[derive(Default)]
pub struct Numbers<'a>(HashMap<ShapeId, (String, &'a Shape)>);

/// Each shape, and those members that `enter` lets in, back to front.
fn walk<'a>(shapes: &'a [Arc<Shape>], enter: &dyn Fn(&Shape) -> bool, found: &mut Vec<&'a Shape>) {
    for shape in shapes {
        found.push(shape);
        if !shape.members().is_empty() && enter(shape) {
            walk(shape.members(), enter, found);
        }
    }
}

impl<'a> Numbers<'a> {
    /// As the file has them.
    pub fn read(opened: &Opened, shapes: &'a [Arc<Shape>]) -> Self {
        let element = |shape: &Shape| opened.element(shape.origin?.start);
        let mut all = Vec::new();
        walk(shapes, &|shape| element(shape).name() == "grpSp", &mut all);
        let numbered = |shape: &'a Shape| Some((shape.id, (identity(element(shape)?).text_of("id")?.into(), shape)));
        Self(all.into_iter().filter_map(numbered).collect())
    }

    /// Shapes keep those that they had. Where a producer gave two the same, the later one gets a new number only if
    /// `repair` is set, since the first wins for as long as nothing is reordered or aimed anew.
    pub fn assign(
        opened: &Opened,
        old: &Numbers,
        shapes: &'a [Arc<Shape>],
        enter: &dyn Fn(&Shape) -> bool,
        repair: bool,
    ) -> Self {
        let identities = opened.root().descendants().filter(|element| element.name() == "cNvPr");
        let taken: HashSet<u32> = identities.filter_map(|identity| identity.value("id")).collect();
        let highest = taken.iter().copied().filter(|number| *number < 1 << 30).max().unwrap_or(1);
        let mut free = (highest + 1..).filter(|number| !taken.contains(number));
        let mut owners: HashMap<&str, ShapeId> = HashMap::new();
        let mut all = Vec::new();
        walk(shapes, enter, &mut all);
        for shape in &all {
            if let Some(number) = old.of(shape.id) {
                // The ids of shapes from one part grow with their place in it.
                owners.entry(number).and_modify(|owner| *owner = shape.id.min(*owner)).or_insert(shape.id);
            }
        }
        let numbered = |shape: &'a Shape| {
            let kept = old.of(shape.id).filter(|number| !repair || owners.get(number) == Some(&shape.id));
            (shape.id, (kept.map_or_else(|| free.next().unwrap_or_default().to_string(), str::to_owned), shape))
        };
        Self(all.into_iter().map(numbered).collect())
    }

    pub fn of(&self, shape: ShapeId) -> Option<&str> {
        self.0.get(&shape).map(|(number, _)| number.as_str())
    }

    pub fn shape(&self, shape: ShapeId) -> Option<&'a Shape> {
        self.0.get(&shape).map(|(_, shape)| *shape)
    }

    /// Whether every shape of `old` is still there, under the same number.
    pub fn keeps(&self, old: &Numbers) -> bool {
        old.0.iter().all(|(shape, (number, _))| self.of(*shape) == Some(number))
    }

    /// The numbers of `old` that now name nothing.
    pub fn gone<'o>(&self, old: &'o Numbers) -> HashSet<&'o str> {
        let used: HashSet<&str> = self.0.values().map(|(number, _)| number.as_str()).collect();
        old.0.values().map(|(number, _)| number.as_str()).filter(|number| !used.contains(number)).collect()
    }
}

/// The ids of all shapes, in the order in which they are drawn.
pub fn order(shapes: &[Arc<Shape>]) -> Vec<ShapeId> {
    all_shapes(shapes).map(|shape| shape.id).collect()
}

/// The shapes that connectors are glued to.
pub fn glued(shapes: &[Arc<Shape>]) -> HashSet<ShapeId> {
    all_shapes(shapes).flat_map(|shape| glued_ends(shape)).flatten().map(|(shape, _)| shape).collect()
}
