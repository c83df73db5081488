//! Charts and equations in PPTX, and on their way between the formats.

use std::sync::Arc;

use kinedeck_formats::Format;
use kinedeck_model::chart::{AxisKind, Crossing, LabelPart, LabelPlace, LegendSide, PlotKind, Stacking, Symbol};
use kinedeck_model::resolve::Palette;
use kinedeck_model::timing::{NodeKind, Part};
use kinedeck_model::{Align, Color, ColorRole, Content, Deck, Fill, Limits, Slide};

use crate::archive;
use crate::odp::fixture::{codes, document};
use crate::odp::objects::{SALES, chart, with_object};
use crate::pptx::fixture::{Fixture, SECOND, TYPES, shape};

const CHART: &str = "ppt/charts/chart1.xml";
const FRAME: &str = r#"<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="7" name="Object"/><p:cNvGraphicFramePr/><p:nvPr/>
</p:nvGraphicFramePr><p:xfrm><a:off x="0" y="0"/><a:ext cx="6000000" cy="4000000"/></p:xfrm><a:graphic>
<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
<c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" r:id="chart"/></a:graphicData></a:graphic></p:graphicFrame>"#;
/// x = (a + 1) / √b, in a paragraph of its own.
const EQUATION: &str = r#"<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
<mc:Choice xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main" Requires="a14"><p:sp><p:nvSpPr>
<p:cNvPr id="7" name="Object"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="0"/>
<a:ext cx="6000000" cy="2000000"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:p><a14:m>
<m:oMathPara xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"><m:oMath>
<m:r><a:rPr sz="4000"/><m:t>x=</m:t></m:r><m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:rad><m:deg/>
<m:e><m:r><m:t>b</m:t></m:r></m:e></m:rad></m:den></m:f></m:oMath></m:oMathPara></a14:m></a:p></p:txBody></p:sp>
</mc:Choice><mc:Fallback/></mc:AlternateContent>"#;

/// The talk, with this on its second slide.
fn showing(shapes: &str) -> Fixture {
    let mut talk = Fixture::talk();
    talk.swap(SECOND, "</p:spTree>", &format!("{shapes}</p:spTree>"));
    talk
}

/// Columns of two series, and a line on a second, logarithmic axis.
fn with_chart() -> Fixture {
    let mut talk = showing(FRAME);
    let own_type = format!(
        r#"<Override PartName="/{CHART}" ContentType="application/vnd.openxmlformats-officedocument.drawingml.chart+xml"/>"#
    );
    talk.put(CHART, include_str!("chart.xml")).swap(TYPES, "</Types>", &format!("{own_type}</Types>"));
    talk.link("ppt/slides/_rels/slide2.xml.rels", "chart", "chart", "../charts/chart1.xml");
    talk
}

fn last_slide(deck: &Deck) -> Arc<Slide> {
    deck.slides.last().unwrap().get().clone()
}

pub fn converted(bytes: Arc<[u8]>, target: Format) -> Arc<[u8]> {
    let (deck, format) = kinedeck_formats::read(bytes.clone(), Limits::default()).unwrap();
    kinedeck_formats::write(&bytes, format, &deck, &deck, target).unwrap().0.into()
}

fn reopened(bytes: &Arc<[u8]>) -> Arc<Slide> {
    last_slide(&crate::pptx::fixture::open(bytes.clone()))
}

/// Each series' kind, name, values and colour.
fn data(slide: &Slide) -> Vec<String> {
    let palette = Palette::of(&slide.page);
    let line = |(plot, series): (&kinedeck_model::chart::Plot, &kinedeck_model::chart::Series)| {
        let style = &series.mark.style;
        let fill = style
            .chain()
            .find_map(|style| if plot.kind == PlotKind::Line { style.line.fill.as_ref() } else { style.fill.as_ref() });
        let color = fill.and_then(|fill| palette.average(fill)).map(|color| color.to_rgba8());
        format!("{:?} {:?} {} {:?} {color:?}", plot.kind, plot.stacking, series.name, series.values.values)
    };
    chart(slide).series().map(line).collect()
}

#[test]
fn a_chart_is_read_from_its_cache() {
    let slide = last_slide(&with_chart().open());
    assert_eq!(slide.warnings, []);
    let chart = chart(&slide);
    assert_eq!(chart.titles[0].text[0].plain_text(), "Visitors");
    assert_eq!(chart.legend.as_ref().unwrap().side, LegendSide::Bottom);
    let [bars, line] = &chart.plots[..] else { panic!() };
    assert_eq!((bars.kind, bars.stacking), (PlotKind::Bar { gap: 0.8, overlap: 0.0 }, Stacking::None));
    assert_eq!(bars.categories.names, ["May", "", "July"]);
    let [adults, children] = &bars.series[..] else { panic!() };
    assert_eq!((adults.name.as_str(), &adults.values.values[..]), ("Adults", &[Some(4.0), None, Some(-2.5)][..]));
    assert_eq!(children.mark.style.fill, Some(Fill::Solid(Color::theme(ColorRole::Accent2))));
    assert_eq!(adults.mark_at(2).style.fill, Some(Fill::Solid(Color::rgb([0xFF, 0, 0]))));
    let label = adults.mark.label.as_ref().unwrap();
    assert_eq!((&label.parts[..], label.place), (&[LabelPart::Value][..], Some(LabelPlace::InsideEnd)));
    assert_eq!(adults.mark_at(0).label, None);
    assert_eq!(line.series[0].mark.marker.as_ref().unwrap().symbol, Symbol::Circle);
    let second = &chart.axes[line.axes.unwrap()[1]];
    assert_eq!(
        (second.kind, second.crossing),
        (AxisKind::Value { logarithm: Some(10.0), unit: 1.0 }, Crossing::Maximum)
    );
}

#[test]
fn a_damaged_chart_costs_only_itself() {
    let slide = last_slide(&with_chart().put(CHART, "<c:chartSpace").open());
    assert_eq!((&shape(&slide, "Object").content, codes(&slide)), (&Content::Unsupported, vec!["broken-chart"]));
    assert_eq!(slide.warnings[0].shape.as_deref(), Some("Object"));
}

#[test]
fn one_long_series_does_not_swell_the_table_of_a_converted_chart() {
    let bytes = with_chart()
        .swap(CHART, r#"0.0</c:formatCode><c:ptCount val="3"/>"#, r#"0.0</c:formatCode><c:ptCount val="900"/>"#)
        .bytes();
    let (deck, format) =
        kinedeck_formats::read(bytes.clone(), Limits { chart_values: 1000, ..Limits::default() }).unwrap();
    let (flat, lost) = kinedeck_formats::write(&bytes, format, &deck, &deck, Format::FlatOdp).unwrap();
    assert!(lost.iter().any(|lost| lost.warning.message.contains("--limit chart-values")));
    assert!((900..1100).contains(&String::from_utf8(flat).unwrap().matches("<table:table-cell").count()));
}

#[test]
fn a_huge_count_is_cut_short() {
    let mut talk = with_chart();
    let slide = last_slide(&talk.swap(CHART, r#"<c:ptCount val="3"/>"#, r#"<c:ptCount val="4000000000"/>"#).open());
    assert_eq!((codes(&slide).len(), chart(&slide).series().last().unwrap().1.values.get(1)), (0, Some(900.0)));
    let slide = last_slide(&talk.swap(CHART, r#"<c:pt idx="1">"#, r#"<c:pt idx="21600000">"#).open());
    assert_eq!(codes(&slide), ["huge-chart"]);
    assert!(chart(&slide).series().all(|(_, series)| series.values.values.len() <= 150_000));
}

#[test]
fn effects_name_series_and_categories() {
    let aimed = |step: &str| {
        let target =
            format!(r#"<p:tgtEl><p:spTgt spid="7"><p:graphicEl><a:chart {step}/></p:graphicEl></p:spTgt></p:tgtEl>"#);
        let effect = format!(
            r#"<p:animEffect filter="fade"><p:cBhvr><p:cTn id="2" dur="500"/>{target}</p:cBhvr></p:animEffect>"#
        );
        let root =
            format!(r#"<p:par><p:cTn id="1" nodeType="tmRoot"><p:childTnLst>{effect}</p:childTnLst></p:cTn></p:par>"#);
        let timing = format!("<p:timing><p:tnLst>{root}</p:tnLst></p:timing></p:sld>");
        let slide = last_slide(&with_chart().swap(SECOND, "</p:sld>", &timing).open());
        let NodeKind::Leaf(leaf) = &slide.timing.as_ref().unwrap().children[0].kind else { panic!() };
        let Part::Graphic { series, category } = leaf.target.unwrap().part else { panic!() };
        (series, category)
    };
    assert_eq!(aimed(r#"seriesIdx="-3" categoryIdx="-3" bldStep="gridLegend""#), (None, None));
    assert_eq!(aimed(r#"seriesIdx="1" categoryIdx="-4" bldStep="series""#), (Some(1), None));
    assert_eq!(aimed(r#"seriesIdx="-4" categoryIdx="2" bldStep="category""#), (None, Some(2)));
    assert_eq!(aimed(r#"seriesIdx="1" categoryIdx="2" bldStep="ptInCategory""#), (Some(1), Some(2)));
}

#[test]
fn a_chart_keeps_its_data_and_colours_through_both_formats() {
    let original = with_chart().bytes();
    let as_odp = converted(original.clone(), Format::Odp);
    let back = converted(as_odp.clone(), Format::Pptx);
    for bytes in [&as_odp, &converted(original.clone(), Format::FlatOdp), &back] {
        let slide = reopened(bytes);
        assert_eq!(data(&slide), data(&reopened(&original)));
        assert_eq!(chart(&slide).plots[0].categories.names, ["May", "", "July"]);
    }
    let parts = archive::parts(&back);
    let (_, workbook) = parts.iter().find(|(name, _)| name.ends_with(".xlsx")).unwrap();
    let sheet = String::from_utf8(archive::parts(workbook)["xl/worksheets/sheet1.xml"].clone()).unwrap();
    assert!(sheet.contains(r#"<c r="B4"><v>-2.5</v></c>"#) && sheet.contains("<t>Adults</t>"), "{sheet}");
}

#[test]
fn a_number_format_survives_conversion() {
    let as_pptx = converted(with_object(&document("document-content", SALES)).bytes().into(), Format::Pptx);
    for bytes in [as_pptx.clone(), converted(as_pptx, Format::Odp)] {
        assert_eq!(chart(&reopened(&bytes)).axes[1].format.as_deref(), Some("#,##0.0\\€"));
    }
}

#[test]
fn an_equation_is_read_as_mathml() {
    let slide = last_slide(&showing(EQUATION).open());
    let line = &shape(&slide, "Object").text[0];
    assert_eq!((line.plain_text().as_str(), line.style.align), ("x=(a+1)/(√b)", Some(Align::Center)));
    let mathml = line.runs[0].equation.as_deref().unwrap();
    assert!(mathml.contains(r#"display="block""#) && mathml.contains("<mn>1</mn></mrow><mrow><msqrt>"), "{mathml}");
}

#[test]
fn an_equation_becomes_a_formula_and_then_an_equation_again() {
    let as_odp = converted(showing(EQUATION).bytes(), Format::Odp);
    let slide = reopened(&as_odp);
    let Content::Equation(formula) = &shape(&slide, "Object").content else { panic!() };
    assert!(formula.mathml.contains("<mfrac>"));
    let slide = reopened(&converted(as_odp, Format::Pptx));
    let run = &shape(&slide, "Object").text[0].runs[0];
    assert_eq!(run.text, "x=(a+1)/(√b)");
    assert_eq!(run.style.latin.size, Some(kinedeck_model::TextSize::Points(40.0)));
}

#[test]
fn a_chart_in_three_dimensions_stays_so_through_both_formats() {
    let mut talk = with_chart();
    let text = talk.text(CHART).replace("c:barChart", "c:bar3DChart").replace("c:lineChart", "c:unknownChart");
    talk.put(CHART, text).swap(
        CHART,
        "<c:plotArea>",
        r#"<c:view3D><c:rotX val="25"/><c:rotY val="40"/></c:view3D><c:plotArea>"#,
    );
    let there = converted(talk.bytes(), Format::Odp);
    for bytes in [talk.bytes(), there.clone(), converted(there, Format::Pptx)] {
        let slide = last_slide(&crate::pptx::fixture::open(bytes));
        let depth = chart(&slide).depth.as_ref().unwrap();
        assert_eq!((depth.tilt.round(), depth.turn.round(), depth.field_of_view), (25.0, 40.0, None));
    }
}
