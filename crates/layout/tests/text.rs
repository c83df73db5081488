use kinedeck_layout::Stage;
use kinedeck_model::*;

use crate::fixture::*;

#[test]
fn lines_break_at_spaces_and_hyphens_and_else_where_they_must() {
    assert_eq!(lines(typed("one two three", 90.0, 200.0)), ["onetwo", "three"]);
    assert_eq!(lines(typed("a well-known", 90.0, 200.0)), ["awell-", "known"]);
    assert_eq!(lines(typed("go f(1)(2)", 90.0, 200.0)), ["go", "f(1)(2)"]);
    assert_eq!(lines(typed("abcdefghij", 90.0, 200.0)), ["abcdefg", "hij"]);
    assert_eq!(lines(typed("a\nb", 90.0, 200.0)), ["a", "b"]);
}

#[test]
fn east_asian_lines_never_start_with_a_full_stop() {
    let letter = place_of(&staged(typed("あ", 200.0, 200.0)), "あ").width();
    let mut shape = typed("あいう。えお", 3.5 * letter, 200.0);
    assert_eq!(lines(shape.clone())[0], "あい");
    shape.style.paragraph.hanging_punctuation = Some(true);
    assert_eq!(lines(shape)[0], "あいう。");
}

#[test]
fn alignment_and_anchor_place_the_line() {
    let mut shape = typed("ab", 100.0, 100.0);
    (shape.style.paragraph.align, shape.style.text_box.vertical_anchor) = (Some(Align::Right), Some(Anchor::End));
    let last = place_of(&staged(shape), "b");
    assert_near(last.x1, 100.0);
    assert_near(last.y1, 100.0);

    let mut shape = typed("a b cccccc", 100.0, 100.0);
    shape.style.paragraph.align = Some(Align::Justify);
    assert_near(place_of(&staged(shape), "b").x1, 100.0);
}

#[test]
fn saved_autofit_shrinks_lines_but_not_the_space_between_paragraphs() {
    let mut shape = typed("a|b", 100.0, 100.0);
    shape.style.paragraph.space_before = Some(Spacing::Lines(0.5));
    let pitch = |shape: &Shape| place_of(&staged(shape.clone()), "b").y0 - place_of(&staged(shape.clone()), "a").y0;
    assert_near(pitch(&shape), 24.0 * 1.5);
    shape.style.text_box.autofit = Some(Autofit::Shrunk { font_scale: 0.5, spacing_reduction: 0.2 });
    assert_near(pitch(&shape), 12.0 * (0.8 + 0.5));
}

#[test]
fn old_mac_decks_have_their_baseline_an_em_down() {
    let baseline = |old_mac_text| {
        let stage = Stage::new(&Deck { old_mac_text, ..deck([typed("a", 100.0, 100.0)]) }, 0, &FONTS);
        f64::from(first_run(&stage.shapes[0].paragraphs[0].picture).glyphs[0].y)
    };
    assert_near(baseline(true), 20.0);
    assert_near(baseline(false), 24.0 * 0.833 / 1.133);
}

#[test]
fn numbers_count_by_level_and_hang_before_the_text() {
    let mut shape = typed("a|b|c|d", 200.0, 200.0);
    let (prefix, suffix) = (String::new(), ".".into());
    let style = &mut shape.style.paragraph;
    style.bullet.mark =
        Some(Bullet::Number { numerals: Numerals::LowerRoman, prefix, suffix, start: 3, restart: false });
    (style.indent, style.first_line_indent) = (Some(Emu::from_points(60.0)), Some(Emu::from_points(-60.0)));
    shape.text[2].level = 1;
    assert_near(place_of(&staged(shape.clone()), "b").x0, 60.0);
    assert_eq!(lines(shape), ["iii.a", "iv.b", "iii.c", "v.d"]);
}

#[test]
fn tabs_stop_where_they_are_set() {
    let mut shape = typed("a\tbc\t1.5\tz", 400.0, 100.0);
    let stops = [(60.0, TabAlign::Right), (120.0, TabAlign::Decimal)];
    shape.style.paragraph.tab_stops = Some(stops.map(|(at, align)| (Emu::from_points(at), align)).into());
    let shape = staged(shape);
    assert_near(place_of(&shape, "c").x1, 60.0);
    assert_near(place_of(&shape, ".").x0, 120.0);
    assert_near(place_of(&shape, "z").x0, 216.0);
}

#[test]
fn text_flows_into_columns_and_down_the_side() {
    let mut shape = typed("a|b|c", 110.0, 50.0);
    shape.style.text_box.columns = Some((2, Emu::from_points(10.0)));
    assert_near(place_of(&staged(shape), "c").x0, 60.0);

    let mut shape = typed("ab", 100.0, 100.0);
    shape.style.text_box.flow = Some(TextFlow::Down);
    let second = place_of(&staged(shape), "b");
    assert_near(second.y0, 12.0);
    assert_near(second.x1, 100.0);
}

#[test]
fn right_to_left_text_keeps_its_numbers_in_order() {
    let mut shape = in_font(typed("אב 12", 200.0, 100.0), "Arial");
    shape.style.paragraph.right_to_left = Some(true);
    let shape = staged(shape);
    assert_near(place_of(&shape, "א").x1, 200.0);
    assert!(["1", "2", "ב", "א"].map(|letter| place_of(&shape, letter).x0).is_sorted());
}

#[test]
fn the_line_after_a_final_break_is_sized_by_the_end_of_the_paragraph() {
    let mut shape = typed("a\n|b", 100.0, 200.0);
    shape.text[0].end_style.latin.size = Some(TextSize::Points(50.0));
    assert_near(place_of(&staged(shape), "b").y0, 24.0 + 60.0);
}

#[test]
fn overflow_is_noticed() {
    assert!(staged(typed("a|b|c", 100.0, 50.0)).overflows);
    assert!(!staged(typed("a|b", 100.0, 50.0)).overflows);
}

#[test]
fn a_warp_fills_the_box_between_its_curves() {
    let mut shape = in_font(typed("HHHHHHHH", 200.0, 200.0), "Arial");
    shape.style.text_box.warp = Some("textFadeRight".into());
    let color = painted(shape);
    assert_eq!([color(1, 5), color(1, 195), color(198, 100)], [[0; 3]; 3]);
    assert_eq!([color(198, 55), color(198, 145)], [WHITE; 2]);
}
