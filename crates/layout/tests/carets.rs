use kinedeck_layout::{Caret, Carets};
use kinedeck_model::*;
use kinedeck_picture::kurbo::Point;

use crate::fixture::*;

fn carets(shape: Shape) -> Carets {
    let stage = stage(shape);
    stage.carets(&stage.shapes[0], None).expect("it holds text")
}

fn top(carets: &Carets, caret: impl Into<Caret>) -> (f64, f64) {
    carets.bar(caret.into()).p0.round().into()
}

#[test]
fn a_caret_stands_between_letters_across_wraps_breaks_and_empty_paragraphs() {
    let carets = carets(typed("ab cd||e\n", 40.0, 200.0));
    let places: Vec<_> = (0..=carets.end()).map(|offset| top(&carets, offset)).collect();
    let wanted = [(0, 0), (12, 0), (24, 0), (0, 1), (12, 1), (24, 1), (0, 2), (0, 3), (12, 3), (0, 4)];
    assert_eq!(places, wanted.map(|(x, line)| (f64::from(x), f64::from(line) * 24.0)));
    assert_eq!(top(&carets, carets.line_ends(1.into())[1]), (36.0, 0.0), "after the space, before the wrap");
    assert_eq!(carets.nearest(Point::new(500.0, 30.0)).offset, 5);
    assert_eq!(carets.across_lines(6.into(), 4.into(), true).offset, 8);
    assert_eq!(carets.boxes(1..5).len(), 2);
}

#[test]
fn it_passes_a_field_or_a_letter_with_its_accent_in_one_step() {
    let mut shape = typed("e\u{301}", 200.0, 50.0);
    shape.text[0].runs.push(Run { text: "<number>".into(), field: Some(Field::SlideNumber), ..Run::default() });
    let carets = carets(shape);
    assert_eq!([carets.beside(0, true), carets.beside(2, true), carets.beside(10, false)], [2, 10, 2]);
    assert_eq!(top(&carets, 10), (24.0, 0.0));
}

#[test]
fn it_follows_alignment_and_the_turn_of_its_shape() {
    let mut empty = Shape { text: Vec::new(), ..typed("", 100.0, 100.0) };
    empty.style.paragraph.align = Some(Align::Center);
    assert_eq!(top(&carets(empty), 0), (50.0, 0.0));
    let mut turned = typed("abc", 100.0, 100.0);
    turned.placement.rotation = 90.0;
    let carets = carets(turned);
    assert_eq!(top(&carets, 2), (100.0, 24.0));
    assert_eq!(carets.nearest(Point::new(90.0, 13.0)).offset, 1);
}
