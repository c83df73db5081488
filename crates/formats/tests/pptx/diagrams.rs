//! SmartArt that has no saved drawing.

use std::sync::Arc;

use kinedeck_model::timing::NodeKind;
use kinedeck_model::{Content, Geometry, Limits, Shape, Slide, TextSize};

use super::fixture::{Fixture, SECOND, lines, shape};

/// 600 by 300 points, with an effect on its second box.
const FRAME: &str = r#"<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="7" name="Steps"/></p:nvGraphicFramePr>
<p:xfrm><a:off x="0" y="0"/><a:ext cx="7620000" cy="3810000"/></p:xfrm>
<a:graphic><a:graphicData><relIds r:dm="data" r:lo="layout"/></a:graphicData></a:graphic></p:graphicFrame></p:spTree>"#;
const TIMING: &str = r#"<p:timing><p:tnLst><p:animEffect filter="fade"><p:cBhvr><p:cTn dur="500"/><p:tgtEl><p:spTgt spid="7">
<p:graphicEl><a:dgm id="shown"/></p:graphicEl></p:spTgt></p:tgtEl></p:cBhvr></p:animEffect></p:tnLst></p:timing></p:sld>"#;
const BOX: &str = r#"<layoutNode name="box"><alg type="tx"/><shape type="rect"/><presOf axis="self"/>
<constrLst><constr type="h" refType="w" fact="0.5"/></constrLst><ruleLst><rule type="primFontSz" val="5"/></ruleLst></layoutNode>"#;
const ARROW: &str = r#"<forEach axis="followSib" ptType="sibTrans" cnt="1">
<layoutNode name="arrow"><alg type="conn"/><shape type="conn"/></layoutNode></forEach>"#;

/// Each point is its parent's number, where the document is 0, and its text.
fn diagram(points: &[(usize, &str)], layout: &str) -> Arc<Slide> {
    diagram_within(points, layout, Limits::default())
}

fn diagram_within(points: &[(usize, &str)], layout: &str, limits: Limits) -> Arc<Slide> {
    let point = |((_, text), id): (&(usize, &str), usize)| {
        format!(r#"<pt modelId="{id}"><t><p><r><t>{text}</t></r></p></t></pt>"#)
    };
    let link =
        |((parent, _), id): (&(usize, &str), usize)| format!(r#"<cxn srcId="{parent}" destId="{id}" srcOrd="{id}"/>"#);
    let data = format!(
        r#"<dataModel><ptLst><pt modelId="0" type="doc"/>{}<pt modelId="shown"><prSet presAssocID="2" presName="box"/></pt>
        </ptLst><cxnLst>{}</cxnLst></dataModel>"#,
        points.iter().zip(1..).map(point).collect::<String>(),
        points.iter().zip(1..).map(link).collect::<String>(),
    );
    let (mut talk, links) = (Fixture::talk(), "ppt/slides/_rels/slide2.xml.rels");
    talk.swap(SECOND, "</p:spTree>", FRAME).swap(SECOND, "</p:sld>", TIMING);
    talk.put("ppt/data.xml", data)
        .put("ppt/layout.xml", format!("<layoutDef><layoutNode>{layout}</layoutNode></layoutDef>"));
    talk.link(links, "data", "diagramData", "../data.xml").link(links, "layout", "diagramLayout", "../layout.xml");
    kinedeck_formats::read(talk.bytes(), limits).unwrap().0.slides[1].get().clone()
}

/// Boxes as wide as the diagram and arrows half of that, before they are shrunk to fit.
fn chain(algorithm: &str) -> String {
    format!(
        r#"<alg type="{algorithm}"/><constrLst><constr type="w" for="ch" forName="box" refType="w"/>
        <constr type="w" for="ch" forName="arrow" refType="w" fact="0.5"/><constr type="sibSp" refType="w" fact="0.5"/>
        <constr type="primFontSz" for="ch" forName="box" op="equ" val="65"/></constrLst>
        <forEach axis="ch" ptType="node">{BOX}{ARROW}</forEach>"#
    )
}

fn labelled<'a>(slide: &'a Slide, text: &str) -> &'a Shape {
    shape(slide, "Steps").members().iter().find(|member| lines(member) == [text]).unwrap()
}

/// Left, top, width and height in whole points.
fn place(shape: &Shape) -> [f64; 4] {
    let bounds = shape.placement.bounds;
    [bounds.x, bounds.y, bounds.width, bounds.height].map(|length| length.points().round())
}

#[test]
fn a_row_shrinks_to_its_frame_with_one_size_of_text_and_builds_by_node() {
    let slide = diagram(&[(0, "a"), (0, "b"), (0, "a far longer label")], &chain("lin"));
    assert_eq!(slide.warnings, []);
    assert_eq!([0, 2].map(|side| place(labelled(&slide, "b"))[side]), [225.0, 150.0]);
    let arrows =
        shape(&slide, "Steps").members().iter().filter(|member| matches!(member.geometry, Geometry::Preset { .. }));
    assert_eq!(arrows.count(), 2);
    let sizes = ["a", "a far longer label"].map(|text| labelled(&slide, text).text[0].runs[0].style.latin.size);
    assert!(sizes[0] == sizes[1] && matches!(sizes[0], Some(TextSize::Points(12.0..=26.0))), "{sizes:?}");
    let NodeKind::Leaf(effect) = &slide.timing.as_ref().unwrap().kind else { panic!("the effect is lost") };
    assert_eq!(effect.target.unwrap().shape, labelled(&slide, "b").id);
}

#[test]
fn a_cycle_runs_clockwise_from_the_top() {
    let slide = diagram(&[(0, "n"), (0, "e"), (0, "s"), (0, "w")], &chain("cycle"));
    let [north, east, south, west] = ["n", "e", "s", "w"].map(|text| place(labelled(&slide, text)));
    assert_eq!((north[0], north[1], east[1]), (south[0], 0.0, west[1]));
    assert!(west[0] < north[0] && north[0] < east[0] && (south[1] + south[3] - 300.0).abs() <= 1.0);
}

#[test]
fn a_hierarchy_centres_each_node_over_its_children() {
    let layout = format!(
        r#"<alg type="hierChild"/><constrLst><constr type="w" for="des" forName="box" refType="w"/></constrLst>
        <forEach name="branch" axis="ch" ptType="node"><layoutNode><alg type="hierRoot"/>{BOX}
        <layoutNode><alg type="hierChild"/><forEach ref="branch"/></layoutNode></layoutNode></forEach>"#
    );
    let slide = diagram(&[(0, "top"), (1, "left"), (1, "right")], &layout);
    let places = ["top", "left", "right"].map(|text| place(labelled(&slide, text)));
    assert_eq!(places, [[150.0, 0.0, 300.0, 150.0], [0.0, 150.0, 300.0, 150.0], [300.0, 150.0, 300.0, 150.0]]);
}

#[test]
fn an_endless_or_damaged_definition_costs_only_its_diagram() {
    let endless = r#"<forEach name="again" axis="self"><layoutNode><forEach ref="again"/><forEach ref="again"/></layoutNode></forEach>"#;
    assert_eq!(diagram(&[(0, "a")], endless).warnings[0].code, "huge-diagram");
    let slide = diagram(&[(0, "a")], "<unclosed>");
    assert_eq!((slide.warnings[0].code, slide.warnings[0].shape.as_deref()), ("broken-diagram", Some("Steps")));
    assert_eq!(shape(&slide, "Steps").content, Content::Unsupported);
}

#[test]
fn a_diagram_past_a_limit_is_cut_short_and_names_it() {
    let boxes = format!(r#"<alg type="lin"/><forEach axis="des" ptType="node">{BOX}</forEach>"#);
    let (wide, deep): (Vec<_>, Vec<_>) = (0..40).map(|parent| ((0, "a"), (parent, "a"))).unzip();
    let usual = Limits::default();
    for (points, limits, name) in [
        (wide, Limits { diagram_parts: 60, ..usual }, "diagram-parts"),
        (deep, Limits { nesting: 20, ..usual }, "nesting"),
    ] {
        let [whole, cut] = [usual, limits].map(|limits| diagram_within(&points, &boxes, limits));
        assert_eq!([&whole, &cut].map(|slide| shape(slide, "Steps").members().len()), [40, 20], "{name}");
        assert!(whole.warnings.is_empty() && cut.refusal().is_none());
        assert!(cut.warnings[0].message.contains(&format!("--limit {name}=N")), "{:?}", cut.warnings);
    }
}
