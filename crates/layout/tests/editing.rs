use std::sync::Arc;

use kinedeck_layout::{Stage, refit};
use kinedeck_model::*;

use crate::fixture::*;

fn refitted(mut shape: Shape, autofit: Autofit) -> Option<Shape> {
    shape.style.text_box.autofit = Some(autofit);
    refit(&deck([shape.clone()]), 0, &shape, &FONTS)
}

#[test]
fn text_shrinks_by_steps_and_grows_back() {
    let step = |height, font_scale| {
        let saved = Autofit::Shrunk { font_scale, spacing_reduction: 0.0 };
        refitted(typed("a|b|c|d", 100.0, height), saved).and_then(|shape| shape.style.text_box.autofit)
    };
    let shrunk = |font_scale, spacing_reduction| Some(Autofit::Shrunk { font_scale, spacing_reduction });
    assert_eq!(step(96.0, 1.0), None);
    assert_eq!(step(90.0, 1.0), shrunk(1.0, 0.1));
    assert_eq!(step(55.0, 1.0), shrunk(0.7, 0.2));
    assert_eq!(step(200.0, 0.5), shrunk(1.0, 0.0));
}

#[test]
fn a_box_takes_the_size_of_its_text_and_keeps_its_anchored_side() {
    let mut shape = typed("a|b", 100.0, 100.0);
    shape.style.text_box.vertical_anchor = Some(Anchor::End);
    let fitted = refitted(shape.clone(), Autofit::GrownWhenSaved).unwrap();
    assert_near(fitted.placement.bounds.height.points(), 48.5);
    assert_near(fitted.placement.bounds.y.points(), 51.5);
    assert_eq!(refitted(fitted, Autofit::GrownWhenSaved), None);

    shape.style.text_box.wrap = Some(false);
    assert_near(refitted(shape, Autofit::GrownWhenSaved).unwrap().placement.bounds.width.points(), 12.0);

    let ellipse = Shape { geometry: preset("ellipse", [0.0; 4]).geometry, ..typed("a|b", 100.0, 10.0) };
    let height = refitted(ellipse, Autofit::GrownWhenSaved).unwrap().placement.bounds.height;
    assert_near(height.points(), 48.5 * 2_f64.sqrt());
}

#[test]
fn a_stand_in_is_squeezed_to_keep_the_lines_that_a_box_was_fitted_to() {
    let count = |family, autofit| {
        let width = place_of(&staged(in_font(typed("some words.", 200.0, 25.0), family)), ".").x1 * 0.96;
        let mut shape = in_font(typed("some words.", width, 24.3), family);
        shape.style.text_box.autofit = Some(autofit);
        assert!(place_of(&staged(shape.clone()), ".").x1 <= width + 0.1);
        lines(shape).len()
    };
    assert_eq!(count("No Such Font", Autofit::GrownWhenSaved), 1);
    assert_eq!(count("No Such Font", Autofit::None), 2);
    assert_eq!(count("Arial", Autofit::GrownWhenSaved), 2);
}

#[test]
fn an_update_lays_out_only_what_changed() {
    let (kept, changed) = (Arc::new(typed("漢", 100.0, 50.0)), Arc::new(typed("a", 100.0, 50.0)));
    let before = Stage::new(&deck([kept.clone(), changed]), 0, &FONTS);
    let mut edited = deck([kept, Arc::new(typed("b", 100.0, 50.0))]);
    let after = before.updated(&edited, 0);
    assert!(Arc::ptr_eq(&before.shapes[0], &after.shapes[0]) && Arc::ptr_eq(&before.background, &after.background));
    assert_eq!(after.shapes[1].paragraphs[0].letters()[0].text, "b");
    assert_eq!((after.warnings.len(), &after.warnings), (1, &before.warnings));

    edited.first_slide_number = 7;
    assert!(!Arc::ptr_eq(&after.shapes[0], &after.updated(&edited, 0).shapes[0]), "its fields may have changed");
}
