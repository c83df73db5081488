//! What a talk's slides, shapes, text and effects come to in the model.

use kinedeck_model::timing::{Attribute, Behavior, Event, NodeKind, Part, Role, Target, Value};
use kinedeck_model::{
    Action, Arrowhead, Autofit, Bounds, Bullet, Color, Content, Emu, Field, Fill, Geometry, GradientForm, Numerals,
    TextRules, TextSize, Ticks,
};

use super::fixture::{Fixture, PNG};
use crate::pptx::fixture::{lines, shape};

const CM: i64 = 360_000;

#[test]
fn slides_have_their_size_master_notes_and_settings() {
    let deck = Fixture::talk().open();
    assert_eq!((deck.width, deck.height, deck.text_rules), (Emu(32 * CM), Emu(18 * CM), TextRules::Impress));
    assert!(!deck.slides[0].is_loaded());
    let (first, second) = (deck.slides[0].get(), deck.slides[1].get());
    assert_eq!(first.warnings, []);
    assert_eq!(first.notes[0].plain_text(), "Smile");
    let master = first.page.parent.as_ref().unwrap();
    assert_eq!(master.background, Some(Fill::Solid(Color::rgb([0xFA, 0xFA, 0xD2]))));
    assert_eq!(master.shapes[0].name, "Band");
    assert_eq!((first.hidden, second.hidden), (false, true));
    assert_eq!(second.advance.after, Some(Ticks::from_seconds(4.0)));
}

#[test]
fn white_space_collapses_unless_it_is_spelt_out() {
    let slide = Fixture::talk().first_slide();
    let title = shape(&slide, "Title");
    assert_eq!(lines(title), ["Größe & 世界  end\t9"]);
    let runs = &title.text[0].runs;
    assert_eq!((runs[0].style.latin.weight, runs[1].style.latin.weight), (None, Some(700)));
    assert_eq!(runs.last().unwrap().field, Some(Field::SlideNumber));
}

#[test]
fn lists_give_levels_bullets_and_indents() {
    let deck = Fixture::talk().open();
    let points = shape(deck.slides[0].get(), "Points");
    let [first, detail, more] = &points.text[..] else { panic!("{:?}", lines(points)) };
    assert_eq!((first.level, detail.level, more.level), (0, 1, 0));
    assert!(matches!(first.style.bullet.mark, Some(Bullet::Number { numerals: Numerals::LowerRoman, .. })));
    assert_eq!((first.style.indent, first.style.first_line_indent), (Some(Emu(CM)), Some(Emu(-288_000))));
    assert_eq!(detail.style.bullet.mark, Some(Bullet::Text("–".into())));
    assert_eq!(more.runs[0].link, Some(Action::GoTo(deck.slides[1].id())));
    assert_eq!(points.style.text_box.autofit, Some(Autofit::Shrink));
    let second_level = points.style.chain().find_map(|style| style.levels.get(1)).unwrap();
    assert_eq!(second_level.run.latin.size, Some(TextSize::Points(24.0)));
}

#[test]
fn a_transform_becomes_a_turn_about_the_centre() {
    let slide = Fixture::talk().first_slide();
    let turned = shape(&slide, "Turned");
    assert!((turned.placement.rotation + 90.0).abs() < 1e-6);
    assert_eq!(
        turned.placement.bounds,
        Bounds { x: Emu(19 * CM), y: Emu(7 * CM), width: Emu(4 * CM), height: Emu(2 * CM) }
    );
    let Geometry::Custom(geometry) = &turned.geometry else { panic!("{:?}", turned.geometry) };
    assert_eq!((geometry.guides.len(), geometry.paths[0].segments.len()), (2, 4));
    let dot = shape(&slide, "Dot").placement.bounds;
    assert_eq!(dot, Bounds { x: Emu(914_400), y: Emu(914_400), width: Emu(CM), height: Emu(CM) });
}

#[test]
fn styles_inherit_and_name_their_gradients_and_arrowheads() {
    let slide = Fixture::talk().first_slide();
    let link = shape(&slide, "Link");
    let Some(Fill::Gradient(gradient)) = link.style.chain().find_map(|style| style.fill.as_ref()) else { panic!() };
    assert_eq!(gradient.form, GradientForm::Linear { angle: 0.0, scaled: false });
    let line = link.style.chain().find_map(|style| style.line.fill.clone());
    assert_eq!(line, Some(Fill::Solid(Color::rgb([0x44, 0x55, 0x66]))));
    let head = link.style.chain().find_map(|style| style.line.end.as_ref());
    assert!(matches!(head, Some(Arrowhead::Outline { width: Emu(108_000), .. })));
    assert_eq!(link.content, Content::Connector { start: None, end: Some((shape(&slide, "Turned").id, 2)) });
}

#[test]
fn pictures_and_tables_are_read() {
    let slide = Fixture::talk().first_slide();
    let Content::Picture(picture) = &shape(&slide, "Photo").content else { panic!() };
    assert_eq!(&*picture.sources[0].bytes, PNG);
    let Content::Table(table) = &shape(&slide, "Grid").content else { panic!() };
    assert_eq!(table.column_widths, [Emu(3 * CM); 3]);
    assert_eq!((table.rows[0].cells[0].merged_columns, table.rows[0].cells[1].covered), (1, true));
    assert_eq!(table.rows[1].cells[2].text[0].plain_text(), "Same");
}

#[test]
fn an_effect_aims_at_its_paragraph() {
    let slide = Fixture::talk().first_slide();
    let click = &slide.timing.as_ref().unwrap().children[0].children[0];
    assert_eq!(click.timing.begin[0].event, Event::Next);
    let effect = &click.children[0].children[0];
    assert_eq!((effect.role, effect.timing.begin[0].delay), (Some(Role::OnClick), Ticks::from_millis(500)));
    let NodeKind::Leaf(leaf) = &effect.children[0].kind else { panic!() };
    assert_eq!(
        leaf.target,
        Some(Target { shape: shape(&slide, "Points").id, part: Part::Paragraphs { first: 1, last: 1 } })
    );
    assert_eq!(leaf.behavior, Behavior::Set { attribute: Attribute::Visibility, to: Value::Flag(true) });
}

#[test]
fn a_broken_shape_costs_only_itself() {
    let slide = Fixture::of(
        r#"<draw:path draw:name="Scribble" svg:d="nonsense"/>
        <draw:frame draw:name="Gone"><draw:image xlink:href="Pictures/gone.png"/></draw:frame>
        <draw:rect draw:name="Fine" svg:width="1e999cm" svg:height="2cm"/>"#,
    )
    .first_slide();
    let located: Vec<_> = slide.warnings.iter().map(|warning| (warning.code, warning.shape.as_deref())).collect();
    assert_eq!(located, [("broken-geometry", Some("Scribble")), ("missing-picture", Some("Gone"))]);
    assert_eq!(shape(&slide, "Fine").placement.bounds.height, Emu(2 * CM));
}

#[test]
fn repeat_counts_are_charged_in_full() {
    let table = |columns: u64, rows: u64, text: &str| {
        format!(
            r#"<draw:frame><table:table><table:table-column table:number-columns-repeated="{columns}"/>
            <table:table-row table:number-rows-repeated="{rows}"><table:table-cell><text:p>{text}</text:p>
            </table:table-cell></table:table-row></table:table></draw:frame>"#
        )
    };
    let cases = [
        (table(1, 1, r#"a<text:s text:c="4000000000"/>b"#), Some("text-bytes")),
        (table(900_000_000_000, 900_000_000_000, ""), Some("table-cells")),
        (table(1, 2000, &"word ".repeat(200)), Some("text-bytes")),
        (table(75, 75, "word"), None),
    ];
    for (shapes, limit) in cases {
        assert_eq!(Fixture::of(&shapes).first_slide().refusal().map(|refusal| refusal.code), limit);
    }
}

#[test]
fn styles_that_are_each_others_parents_end() {
    let mut fixture = Fixture::of(r#"<draw:rect draw:name="Loop" draw:style-name="A"/>"#);
    let style = |name, parent| {
        format!(r#"<style:style style:name="{name}" style:family="graphic" style:parent-style-name="{parent}"/>"#)
    };
    fixture.styles = style("A", "B");
    let flat = fixture.flat().replace("</office:styles>", &(style("B", "C") + &style("C", "B") + "</office:styles>"));
    let deck = super::fixture::open(flat).unwrap();
    assert!(shape(deck.slides[0].get(), "Loop").style.chain().take(20).count() < 20);
}
