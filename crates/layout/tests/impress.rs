//! Where Impress sets text differently from PowerPoint.

use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::{Action, Autofit, Bullet, Cell, Content, Deck, Emu, Row, Run, Shape, Spacing, Table, TextRules};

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

#[test]
fn a_shape_that_fits_its_text_also_shrinks_to_it() {
    let mut shape = typed("abc", 200.0, 100.0);
    (shape.style.text_box.autofit, shape.style.text_box.wrap) = (Some(Autofit::GrownWhenSaved), Some(false));
    let shape = in_impress(shape);
    assert_near(shape.size.width, 36.0);
    assert_near(shape.size.height, 24.0);
    assert_near(place_of(&shape, "a").x0, 82.0);
}

#[test]
fn east_asian_text_is_spaced_from_latin_unless_the_paragraph_says_not() {
    let start = |spaces_scripts| {
        let mut shape = typed("a漢", 200.0, 200.0);
        shape.style.paragraph.spaces_scripts = spaces_scripts;
        place_of(&in_impress(shape), "漢").x0
    };
    assert_near(start(Some(false)), 12.0);
    assert_near(start(None), 12.0 + 22.66 / 5.0);
}

#[test]
fn rows_fill_their_frame_as_far_as_their_text_allows() {
    let height = |frame| {
        let Shape { text, style, .. } = typed("a", 0.0, 0.0);
        let row = Row { height: Emu::from_points(40.0), cells: vec![Cell { text, style, ..Cell::default() }] };
        let table = Table { column_widths: vec![Emu::from_points(100.0)], rows: vec![row; 2], ..Table::default() };
        in_impress(Shape { content: Content::Table(table.into()), ..typed("", 100.0, frame) }).size.height
    };
    assert_near(height(150.0), 150.0);
    assert_near(height(60.0), 60.0);
    assert!((45.0..=48.0).contains(&height(10.0)));
}
