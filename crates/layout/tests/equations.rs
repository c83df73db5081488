//! Equations in text, and as shapes.

use std::sync::Arc;

use kinedeck_model::{Content, Equation, Run, Shape};

use crate::fixture::{WHITE, block, painted, place_of, stage, staged, typed};

const FRACTION: &str = r#"<math display="block"><mfrac><mn>1000</mn><mn>2</mn></mfrac></math>"#;

/// `a`, an equation and `b` on one line, over a line that says `c`.
fn around(mathml: &str) -> Shape {
    let mut shape = typed("a|c", 200.0, 200.0);
    let run = |text: &str| Run { text: text.into(), ..Run::default() };
    shape.text[0].runs.extend([Run { equation: Some(mathml.into()), ..run("=") }, run("b")]);
    shape
}

#[test]
fn an_equation_takes_room_in_its_line() {
    let (plain, shape) = (staged(typed("ab|c", 200.0, 200.0)), staged(around(FRACTION)));
    let wider = place_of(&shape, "b").x0 - place_of(&plain, "b").x0;
    let taller = place_of(&shape, "c").y0 - place_of(&plain, "c").y0;
    assert!((38.0..48.0).contains(&wider) && (12.0..24.0).contains(&taller), "{wider} {taller}");
}

#[test]
fn an_equation_that_cannot_be_set_shows_its_text_and_warns() {
    let deep = format!("<math>{}{}</math>", "<mrow>".repeat(200), "</mrow>".repeat(200));
    for mathml in ["<math><mi>", &deep] {
        let stage = stage(around(mathml));
        assert_eq!(stage.warnings[0].code, "broken-equation");
        assert_eq!(place_of(&stage.shapes[0], "=").x0.round(), 12.0);
    }
}

#[test]
fn brackets_nested_as_deeply_as_allowed_are_set() {
    for (open, close) in
        [("<mrow>", "</mrow>"), ("<mrow><msub>", "<mi>i</mi></msub></mrow>"), ("<mrow><mo>(</mo>", "<mo>)</mo></mrow>")]
    {
        let depth = 44 / close.matches("</m").count().min(2);
        let stage = stage(around(&format!("<math>{}<mo>(</mo>{}</math>", open.repeat(depth), close.repeat(depth))));
        assert_eq!(stage.warnings, []);
    }
}

#[test]
fn an_equation_of_its_own_fills_its_frame() {
    let content = Content::Equation(Arc::new(Equation { mathml: FRACTION.into(), picture: None }));
    let at = painted(Shape { content, ..block([50.0, 50.0, 100.0, 100.0]) });
    let inked = |y: usize| (0..200).filter(|x| at(*x, y) != WHITE).count();
    let bar = (0..200).map(inked).max().unwrap();
    assert!((75..=100).contains(&bar), "{bar}");
    assert_eq!((0..50).chain(150..200).map(inked).sum::<usize>(), 0);
}
