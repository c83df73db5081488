//! The ids and numbered names that a slide's shapes have taken.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use kinedeck_model::{Shape, ShapeId, Slide, SlideCell, all_shapes};

use crate::refusal::require;
use crate::tree::Path;
use crate::{Command, Refusal, ShapeCommand, SlideCommand};

/// Remembers the highest of each from one command to the next, so that adding a shape need not look at all the others.
/// Its answers are the same whatever it remembers.
#[derive(Default)]
pub struct Taken {
    /// The one state of a slide that it holds for.
    of: Weak<SlideCell>,
    highest_id: Option<ShapeId>,
    highest_numbers: BTreeMap<&'static str, u32>,
}

impl Taken {
    /// Takes out what is known of `cell`, if `command` will keep that true.
    pub fn before(&mut self, command: &Command, cell: &Arc<SlideCell>) -> Self {
        let keeps_it_true = match command {
            Command::Text(..) | Command::Table(..) | Command::Effect(..) => true,
            Command::Slide(_, command) => matches!(command, SlideCommand::AddShape { .. }),
            Command::Shape(_, _, command) => !matches!(
                command,
                ShapeCommand::Rename(_) | ShapeCommand::Duplicate { .. } | ShapeCommand::Ungroup | ShapeCommand::Delete
            ),
            Command::Deck(_) => false,
        };
        let known = std::mem::take(self);
        if keeps_it_true && known.of.as_ptr() == Arc::as_ptr(cell) { known } else { Self::default() }
    }

    /// `cell` is what the command made of the slide.
    pub fn after(self, cell: &Arc<SlideCell>) -> Self {
        Self { of: Arc::downgrade(cell), ..self }
    }

    /// Gives `shape`, which is about to join `slide`, its id, and `name` or else `stem` with the next number.
    pub fn admit(
        &mut self,
        slide: &Slide,
        shape: &mut Shape,
        id: ShapeId,
        name: Option<&str>,
        stem: &'static str,
    ) -> Result<(), Refusal> {
        let highest = || all_shapes(&slide.page.shapes).map(|shape| shape.id).max().unwrap_or_default();
        let highest = self.highest_id.get_or_insert_with(highest);
        shape.id = if id > *highest { id } else { unused(slide, id)? };
        *highest = id.max(*highest);

        let next = || numbered(stem, *self.highest_numbers.entry(stem).or_insert_with(|| highest_number(slide, stem)));
        shape.name = name.map_or_else(next, str::to_owned);
        for (stem, highest) in &mut self.highest_numbers {
            *highest = number(shape, stem).unwrap_or(0).max(*highest);
        }
        Ok(())
    }
}

pub fn unused(slide: &Slide, id: ShapeId) -> Result<ShapeId, Refusal> {
    require(Path::to(slide, id).is_err(), "id", "another shape has it").map(|()| id)
}

/// `stem` with a number that no shape of the slide has after it.
pub fn unused_name(slide: &Slide, stem: &str) -> String {
    numbered(stem, highest_number(slide, stem))
}

fn numbered(stem: &str, highest: u32) -> String {
    format!("{stem} {}", u64::from(highest) + 1)
}

fn highest_number(slide: &Slide, stem: &str) -> u32 {
    all_shapes(&slide.page.shapes).filter_map(|shape| number(shape, stem)).max().unwrap_or(0)
}

fn number(shape: &Shape, stem: &str) -> Option<u32> {
    shape.name.strip_prefix(stem)?.trim().parse().ok()
}
