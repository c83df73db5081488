//! Where Impress sets text differently from PowerPoint.

use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::{Action, Autofit, Bullet, Deck, Emu, Run, Shape, Spacing, TextRules};

use crate::fixture::{FONTS, assert_near, deck, place_of, typed};

fn in_impress(mut shape: Shape) -> Arc<StagedShape> {
    shape.style.text_box.font_independent_spacing = Some(true);
    Stage::new(&Deck { text_rules: TextRules::Impress, ..deck([shape]) }, 0, &FONTS).shapes[0].clone()
}

fn points(length: f64) -> Option<Emu> {
    Some(Emu::from_points(length))
}

#[test]
fn paragraphs_are_as_far_apart_as_the_larger_of_their_spaces() {
    let mut shape = typed("a|b", 200.0, 200.0);
    let style = &mut shape.style.paragraph;
    (style.space_before, style.space_after) = (points(10.0).map(Spacing::Length), points(6.0).map(Spacing::Length));
    assert_near(place_of(&in_impress(shape), "b").y0, 34.0);
}

#[test]
fn text_shrinks_to_fit_but_not_for_empty_paragraphs_at_its_end() {
    let line_height = |text| {
        let mut shape = typed(text, 200.0, 50.0);
        shape.style.text_box.autofit = Some(Autofit::Shrink);
        place_of(&in_impress(shape), "a").height()
    };
    assert_near(line_height("a|b|||"), 24.0);
    assert!((12.0..=12.5).contains(&line_height("a|b|c|d")));
}

#[test]
fn a_first_line_indent_moves_the_text_with_its_bullet() {
    let mut shape = typed("a", 200.0, 200.0);
    let style = &mut shape.style.paragraph;
    (style.indent, style.first_line_indent) = (points(60.0), points(-50.0));
    (style.bullet.mark, style.bullet.room) = (Some(Bullet::Text("-".into())), points(30.0));
    let shape = in_impress(shape);
    assert_near(place_of(&shape, "-").x0, 10.0);
    assert_near(place_of(&shape, "a").x0, 40.0);
}

#[test]
fn a_link_moves_to_the_next_line_whole() {
    let mut shape = typed("aaaaa ", 125.0, 200.0);
    shape.text[0].runs.push(Run { text: "b cccc".into(), link: Some(Action::NextSlide), ..Run::default() });
    assert_near(place_of(&in_impress(shape), "b").y0, 24.0);
}

#[test]
fn a_path_breaks_at_a_slash_only_far_from_any_space() {
    assert_near(place_of(&in_impress(typed("aaaaaa/bcccc", 100.0, 200.0)), "b").x0, 0.0);
    assert_near(place_of(&in_impress(typed("aa bb/cccc", 100.0, 200.0)), "b").x0, 0.0);
}
