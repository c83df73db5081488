//! Text that was edited is fitted to its box again, or its box to it.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use kinedeck_model::{Autofit, Content, Shape, Slide, all_shapes};

use super::Work;
use crate::tree::Path;

pub(super) fn refit(work: &mut Work) {
    let slide = work.slide();
    let before = work.old_shapes();
    let by_origin: LazyCell<HashMap<_, _>, _> =
        LazyCell::new(|| before.values().rev().filter_map(|shape| Some((shape.origin?, shape))).collect());
    let original = |copy: &Shape| copy.origin.and_then(|origin| by_origin.get(&origin).copied());
    let is_stale =
        |shape: &&Arc<Shape>| needs_fitting(before.get(&shape.id).or_else(|| original(shape)).copied(), shape);
    let mut fitted: Option<Slide> = None;
    for shape in all_shapes(&slide.page.shapes).filter(is_stale) {
        if let Some(new) = kinedeck_layout::refit(work.deck, work.index, shape, &(work.fonts)())
            && let Ok(path) = Path::to(&slide, shape.id)
        {
            let fitted = fitted.get_or_insert_with(|| Slide::clone(&slide));
            *path.shape_mut(fitted) = new;
            path.refit_groups(fitted);
        }
    }
    if let Some(fitted) = fitted {
        work.store(fitted);
    }
}

fn needs_fitting(old: Option<&Arc<Shape>>, new: &Arc<Shape>) -> bool {
    if matches!(new.content, Content::Table(_)) {
        return old.is_none_or(|old| !Arc::ptr_eq(old, new) && old.content != new.content);
    }
    let shrinks = match new.style.chain().find_map(|style| style.text_box.autofit) {
        Some(Autofit::Shrunk { .. }) => true,
        Some(Autofit::GrownWhenSaved) => false,
        _ => return false,
    };
    let Some(old) = old else { return new.text.iter().any(|paragraph| !paragraph.runs.is_empty()) };
    let (before, after) = (old.placement.bounds, new.placement.bounds);
    // A height that the author has just set is kept until the text changes.
    let is_resized = before.width != after.width || (shrinks && before.height != after.height);
    !Arc::ptr_eq(old, new) && (is_resized || old.text != new.text || old.style.text_box != new.style.text_box)
}
