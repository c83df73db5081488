use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::*;
use kinedeck_picture::kurbo::{Point, Shape as _};

use crate::fixture::*;

const MIDDLE: [f64; 4] = [50.0, 50.0, 100.0, 100.0];

#[test]
fn arcs_of_stretched_presets_meet_their_ellipse() {
    let mut pie = preset("pie", [0.0, 0.0, 200.0, 100.0]);
    let adjustments = vec![("adj1".into(), 45.0 * 60_000.0), ("adj2".into(), 315.0 * 60_000.0)];
    pie.geometry = Geometry::Preset { name: "pie".into(), adjustments };
    let extent = staged(pie).outline.bounding_box();
    // The ray at 45 degrees meets the ellipse where x and y are both 100 over the root of 5.
    assert_near(extent.x1, 100.0 + 100.0 / 5_f64.sqrt());
    assert_near(extent.x0, 0.0);
    assert_near(extent.height(), 100.0);
}

#[test]
fn awkward_presets_have_their_own_outline() {
    let cases = [
        ("round2SameRect", (51.0, 149.0), (51.0, 51.0)),
        ("teardrop", (148.0, 52.0), (52.0, 52.0)),
        ("circularArrow", (100.0, 62.0), (100.0, 100.0)),
        ("leftCircularArrow", (100.0, 138.0), (100.0, 100.0)),
    ];
    for (name, inside, outside) in cases {
        let stage = stage(preset(name, MIDDLE));
        let holds = |point| stage.shapes[0].outline.contains(Point::from(point));
        assert!(stage.warnings.is_empty() && holds(inside) && !holds(outside), "{name}");
    }
    let adjustments = vec![("adj4".into(), 5000.0)];
    let tight = Shape { geometry: Geometry::Preset { name: "bentArrow".into(), adjustments }, ..block(MIDDLE) };
    assert!(!staged(tight).outline.contains(Point::new(140.0, 140.0)), "its inner corner has no radius");
    assert_eq!(stage(preset("noSuchShape", MIDDLE)).warnings[0].code, "broken-geometry");
}

#[test]
fn groups_stretch_and_turn_their_members() {
    let members = vec![block([0.0, 0.0, 5.0, 5.0]).into()];
    let content = Content::Group(Group { member_space: Some(bounds([0.0, 0.0, 10.0, 10.0])), members });
    let mut group = Shape { content, ..block(MIDDLE) };
    group.placement.rotation = 90.0;
    let color = painted(group);
    assert_eq!([color(125, 75), color(75, 75), color(125, 125)], [RED, WHITE, WHITE]);
}

#[test]
fn two_colours_blend_as_in_powerpoint_and_more_blend_evenly() {
    let level = |stops: &[(f64, u8)], x| {
        let stops = stops.iter().map(|&(at, level)| (at, Color::rgb([level; 3]))).collect();
        let form = GradientForm::Linear { angle: 0.0, scaled: false };
        let mut shape = block([0.0, 0.0, 200.0, 200.0]);
        shape.style.fill = Some(Fill::Gradient(Arc::new(Gradient { form, stops, turns_with_shape: true })));
        painted(shape)(x, 100)[0]
    };
    assert!(level(&[(0.0, 0x66), (1.0, 0xFF)], 50).abs_diff(0x89) <= 2);
    assert!(level(&[(0.0, 0x66), (1.0, 0xFF)], 100).abs_diff(0xC5) <= 2);
    assert!(level(&[(0.0, 0), (0.5, 200), (1.0, 255)], 50).abs_diff(100) <= 2);
}

#[test]
fn a_vector_picture_is_cropped_and_recoloured_and_a_broken_one_is_reported() {
    let picture = |markup: &str, recolor| {
        let fill = PictureFill {
            sources: vec![Arc::new(Media { name: "picture".into(), bytes: markup.as_bytes().into() })],
            crop: Crop::Fractions(Sides { left: 0.5, ..Sides::default() }),
            fit: PictureFit::Stretch(Sides::default()),
            opacity: 1.0,
            recolor,
        };
        Shape { name: "Logo".into(), content: Content::Picture(fill.into()), ..block(MIDDLE) }
    };
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1"><rect x="1" width="1" height="1"/></svg>"#;
    assert_eq!(painted(picture(svg, Vec::new()))(55, 100), [0; 3]);
    let duotone = Recolor::Duotone { dark: Color::rgb(BLUE), light: Color::rgb(WHITE) };
    assert_eq!(painted(picture(svg, vec![duotone]))(55, 100), BLUE);
    let warning = &stage(picture("nonsense", Vec::new())).warnings[0];
    assert_eq!((warning.code, warning.shape.as_deref()), ("unreadable-picture", Some("Logo")));
}

#[test]
fn shadows_and_reflections_fall_where_they_are_sent() {
    let offset = (Emu::from_points(20.0), Emu(0));
    let shadow = Shadow {
        color: Color::rgb(BLUE),
        offset,
        blur: Emu(0),
        scale: (1.0, 1.0),
        skew: (0.0, 0.0),
        anchor: (0.5, 0.5),
    };
    let reflection = Some(Reflection { gap: Emu(0), start_opacity: 1.0, end_opacity: 0.0, length: 0.4 });
    let mut shape = block(MIDDLE);
    shape.style.effects = Some(Arc::new(Effects { shadow: Some(shadow), reflection, ..Effects::default() }));
    let color = painted(shape);
    assert_eq!([color(100, 100), color(160, 100), color(100, 195)], [RED, BLUE, WHITE]);
    assert!(color(100, 170)[1].abs_diff(128) < 8);
}

#[test]
fn a_solid_shows_its_side_when_turned_and_its_bevel_in_the_light() {
    let with = |view, relief| {
        let mut shape = block(MIDDLE);
        shape.style.solid = Some(Arc::new(Solid { view: Some(view), relief: Some(relief) }));
        painted(shape)
    };
    let relief = Relief { depth: Emu::from_points(40.0), depth_color: Some(Color::rgb(BLUE)), ..Relief::default() };
    let color = with(View { longitude: 60.0, ..View::default() }, relief);
    assert_eq!([color(70, 100), color(100, 100), color(165, 100)], [WHITE, RED, WHITE]);
    assert!(matches!(color(140, 100), [0, 0, 100..=255]));

    let rim = Emu::from_points(10.0);
    let color = with(View::default(), Relief { bevel: Some((rim, rim)), ..Relief::default() });
    assert!(color(100, 51)[1] > 60 && color(100, 148)[0] < 200);
    assert_eq!(color(100, 100), RED);
}

#[test]
fn table_rows_grow_and_merged_cells_hide_their_borders() {
    let line = LineStyle { fill: solid(BLUE), width: Some(Emu::from_points(4.0)), ..LineStyle::default() };
    let cell = |text| Cell {
        text: paragraphs(text),
        style: typed("", 0.0, 0.0).style,
        borders: Sides { right: line.clone(), ..Sides::default() },
        ..Cell::default()
    };
    let row = |cells| Row { height: Emu::from_points(30.0), cells };
    let merged = vec![Cell { merged_columns: 1, ..cell("") }, Cell { covered: true, ..cell("") }];
    let rows = vec![row(merged), row(vec![cell("a|b"), cell("")])];
    let table = Table { column_widths: vec![Emu::from_points(50.0); 2], rows, ..Table::default() };
    let shape = Shape { content: Content::Table(table.into()), ..block([0.0, 0.0, 100.0, 60.0]) };
    assert_near(staged(shape.clone()).size.height, 30.0 + 48.0);
    let color = painted(shape);
    assert_eq!([color(50, 15), color(100, 15), color(50, 60)], [WHITE, BLUE, BLUE]);
}

#[test]
fn absurd_values_cost_at_most_their_shape() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..300 {
        let mut number = || [0.0_f64, -1.0, 0.01, 7.0, 90.0, 1e4, -1e9, 1e9][random.usize(..8)];
        let mut shape = typed("a\tb c|d", number().abs(), number().abs());
        let name = ["cloud", "circularArrow", "roundRect", "arc", "star5"][round % 5].into();
        shape.geometry = Geometry::Preset { name, adjustments: vec![("adj1".into(), number())] };
        shape.placement.rotation = number();
        let style = &mut shape.style;
        let (form, stops) = (
            GradientForm::Outline { center: (number(), number()) },
            vec![(0.0, Color::rgb(RED)), (1.0, Color::rgb(BLUE))],
        );
        style.fill = Some(Fill::Gradient(Arc::new(Gradient { form, stops, turns_with_shape: true })));
        (style.line.fill, style.line.dashes) = (solid(BLUE), Some(vec![LineMeasure::Widths(number()); 2]));
        style.paragraph.run.latin.size = Some(TextSize::Points(number()));
        style.paragraph.indent = Some(Emu::from_points(number()));
        style.paragraph.line_spacing = Some(LineSpacing::Lines(number()));
        style.text_box.warp = Some(["", "textCircle", "textWave1", "textButtonPour"][round % 4].into());
        style.text_box.warp_adjustments = [Some(number()), Some(number())];
        let view = Some(View { latitude: number(), field_of_view: number(), ..View::default() });
        let relief = Some(Relief { depth: Emu::from_points(number()), ..Relief::default() });
        style.solid = Some(Arc::new(Solid { view, relief }));
        let stage = Stage::new(&deck([shape, block(MIDDLE)]), 0, &FONTS);
        assert!(stage.sheet().layers.iter().filter_map(|layer| layer.bounds()).all(|bounds| bounds.is_finite()));
        assert!(stage.shapes[1].body.bounds().is_some());
    }
}
