//! Ink, from its strokes or else from its picture.

use std::sync::Arc;

use kinedeck_model::resolve::Figure;
use kinedeck_model::{Color, Content, Emu, Fill, Limits, Slide};
use kurbo::{PathEl, Size};

use super::fixture::{Fixture, SECOND, shape};

const SHAPE: &str = r#"<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
<mc:Choice xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" Requires="p14"><p:contentPart r:id="ink">
<p14:nvContentPartPr><p14:cNvPr id="7" name="Ink"/></p14:nvContentPartPr>
<p14:xfrm><a:off x="0" y="0"/><a:ext cx="1000" cy="1000"/></p14:xfrm></p:contentPart></mc:Choice>
<mc:Fallback><p:pic><p:blipFill><a:blip r:embed="photo"/></p:blipFill></p:pic></mc:Fallback></mc:AlternateContent></p:spTree>"#;

fn with_ink(ink: &str) -> Arc<Slide> {
    with_ink_within(ink, Limits::default())
}

fn with_ink_within(ink: &str, limits: Limits) -> Arc<Slide> {
    let (mut talk, links) = (Fixture::talk(), "ppt/slides/_rels/slide2.xml.rels");
    talk.swap(SECOND, "</p:spTree>", SHAPE).put("ppt/ink.xml", ink);
    talk.link(links, "ink", "customXml", "../ink.xml").link(links, "photo", "image", "../media/my%20photo.png");
    kinedeck_formats::read(talk.bytes(), limits).unwrap().0.slides[1].get().clone()
}

#[test]
fn strokes_follow_their_differences_in_their_brush() {
    let slide = with_ink(
        r##"<ink><definitions><brush xml:id="pen"><brushProperty name="width" value="0.1" units="cm"/>
        <brushProperty name="color" value="#FF0000"/></brush></definitions>
        <trace brushRef="#pen">100 500 9,'100'-100'0,"100"0 0,100 400 0</trace></ink>"##,
    );
    let stroke = &shape(&slide, "Ink").members()[0];
    assert_eq!(
        (&stroke.style.line.fill, stroke.style.line.width),
        (&Some(Fill::Solid(Color::rgb([255, 0, 0]))), Some(Emu(36_000)))
    );
    // The points are (100, 500), (200, 400), (400, 300) and (700, 600).
    let figure = Figure::evaluate(&stroke.geometry, Size::new(600.0, 100.0)).unwrap();
    let across = |element| if let PathEl::QuadTo(point, _) = element { Some(point.x.round()) } else { None };
    let found: Vec<_> = figure.paths[0].path.iter().filter_map(across).collect();
    assert!(
        found.len() == 3 && found.iter().zip([0.0, 100.0, 300.0]).all(|(found, wanted)| (found - wanted).abs() <= 1.0),
        "{found:?}"
    );
}

#[test]
fn damaged_ink_shows_its_picture() {
    let slide = with_ink("<ink><trace>");
    assert!(matches!(shape(&slide, "Ink").content, Content::Picture(_)) && slide.warnings.is_empty());
}

#[test]
fn ink_is_whole_or_else_refused_by_the_limits_on_shapes_and_points() {
    let traces: String = (0..1200).map(|at| format!(r##"<trace brushRef="#{}">0 0,{at} 9</trace>"##, at % 2)).collect();
    let within = |shapes, path_points| {
        with_ink_within(&format!("<ink>{traces}</ink>"), Limits { shapes, path_points, ..Limits::default() })
    };
    assert_eq!(shape(&within(1200, 2400), "Ink").members().len(), 1200);
    assert_eq!(
        [within(1199, 2400), within(1200, 2399)].map(|slide| slide.refusal().unwrap().code),
        ["shapes", "path-points"]
    );
}
