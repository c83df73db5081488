//! Embedded charts and formulas.

use kinedeck_model::chart::{AxisKind, Chart, LabelPart, PlotKind, Stacking};
use kinedeck_model::{Color, Content, Fill, Slide};

use super::fixture::{Fixture, PNG, codes, document, open};
use crate::pptx::fixture::shape;

const FRAME: &str = r#"<draw:frame draw:name="Object" svg:width="16cm" svg:height="9cm"><draw:object xlink:href="./Object 1"/></draw:frame>"#;

/// Stacked columns of two series, and a line on a second axis.
pub const SALES: &str = r##"<office:automatic-styles>
<number:currency-style style:name="Euros"><number:number number:decimal-places="1" number:grouping="true"/>
<number:currency-symbol>€</number:currency-symbol></number:currency-style>
<style:style style:name="plot" style:family="chart"><style:chart-properties chart:stacked="true"/></style:style>
<style:style style:name="values" style:family="chart" style:data-style-name="Euros">
<style:chart-properties chart:display-label="true" chart:maximum="50" chart:gap-width="60"/></style:style>
<style:style style:name="north" style:family="chart"><style:chart-properties chart:data-label-number="value"/>
<style:graphic-properties draw:fill-color="#123456"/></style:style>
</office:automatic-styles><office:body><office:chart><chart:chart svg:width="16cm" svg:height="9cm" chart:class="chart:bar">
<chart:title svg:x="4cm" svg:y="0cm"><text:p>Sales</text:p></chart:title><chart:legend chart:legend-position="bottom"/>
<chart:plot-area chart:style-name="plot">
<chart:axis chart:dimension="x" chart:name="primary-x"><chart:categories table:cell-range-address="local-table.$A$2:.$A$3"/></chart:axis>
<chart:axis chart:dimension="y" chart:name="primary-y" chart:style-name="values"><chart:grid chart:class="major"/></chart:axis>
<chart:axis chart:dimension="y" chart:name="secondary-y"/>
<chart:series chart:style-name="north" chart:values-cell-range-address="local-table.$B$2:.$B$3" chart:label-cell-address="local-table.$B$1"/>
<chart:series chart:values-cell-range-address="local-table.$C$2:.$C$3" chart:label-cell-address="local-table.$C$1"/>
<chart:series chart:values-cell-range-address="local-table.$B$3:.$C$3" chart:class="chart:line" chart:attached-axis="secondary-y"/>
</chart:plot-area><table:table table:name="local-table">
<table:table-header-rows><table:table-row><table:table-cell/><table:table-cell><text:p>North</text:p></table:table-cell>
<table:table-cell><text:p>South</text:p></table:table-cell></table:table-row></table:table-header-rows><table:table-rows>
<table:table-row><table:table-cell><text:p>Spring</text:p></table:table-cell><table:table-cell office:value="12.5"/>
<table:table-cell office:value="NaN"/></table:table-row>
<table:table-row><table:table-cell><text:p>Autumn</text:p></table:table-cell>
<table:table-cell office:value="7" table:number-columns-repeated="2"/></table:table-row>
</table:table-rows></table:table></chart:chart></office:chart></office:body>"##;

pub fn with_object(content: &str) -> Fixture {
    Fixture::of(FRAME).with_part("Object 1/content.xml", content)
}

pub fn chart(slide: &Slide) -> &Chart {
    let Content::Chart(chart) = &shape(slide, "Object").content else { panic!("{:?}", slide.warnings) };
    chart
}

#[test]
fn a_chart_is_read_from_its_table() {
    let slide = with_object(&document("document-content", SALES)).first_slide();
    assert_eq!(slide.warnings, []);
    let chart = chart(&slide);
    assert_eq!((chart.titles[0].text[0].plain_text().as_str(), chart.titles[0].position), ("Sales", Some((0.25, 0.0))));
    let [bars, line] = &chart.plots[..] else { panic!() };
    assert_eq!((bars.kind, bars.stacking), (PlotKind::Bar { gap: 0.6, overlap: 1.0 }, Stacking::Stacked));
    assert_eq!(bars.categories.names, ["Spring", "Autumn"]);
    let [north, south] = &bars.series[..] else { panic!() };
    assert_eq!((north.name.as_str(), &north.values.values[..]), ("North", &[Some(12.5), Some(7.0)][..]));
    assert_eq!(south.values.values, [None, Some(7.0)]);
    assert_eq!(north.mark.style.fill, Some(Fill::Solid(Color::rgb([0x12, 0x34, 0x56]))));
    assert_eq!(north.mark.label.as_ref().unwrap().parts, [LabelPart::Value]);
    assert_eq!((bars.axes, line.axes, line.stacking), (Some([0, 1]), Some([0, 2]), Stacking::None));
    assert_eq!(line.series[0].values.values, [Some(7.0); 2]);
    let values = &chart.axes[1];
    assert_eq!((values.kind, values.maximum), (AxisKind::Value { logarithm: None, unit: 1.0 }, Some(50.0)));
    assert_eq!(values.format.as_deref(), Some("#,##0.0\\€"));
}

#[test]
fn a_flat_file_holds_the_same_chart_in_its_frame() {
    let inline = format!("<draw:object>{}</draw:object>", document("document", SALES));
    let flat = Fixture::of(&FRAME.replace(r#"<draw:object xlink:href="./Object 1"/>"#, &inline)).flat();
    let packaged = with_object(&document("document-content", SALES)).first_slide();
    assert_eq!(chart(open(flat).unwrap().slides[0].get()), chart(&packaged));
}

#[test]
fn a_damaged_object_shows_its_saved_picture_or_else_warns() {
    let damaged = with_object("<office:document-content>");
    let slide = damaged.first_slide();
    assert_eq!((&shape(&slide, "Object").content, codes(&slide)[0]), (&Content::Unsupported, "broken-object"));
    assert_eq!(slide.warnings[0].shape.as_deref(), Some("Object"));
    let slide = damaged.with_part("ObjectReplacements/Object 1", PNG).first_slide();
    assert!(matches!(shape(&slide, "Object").content, Content::Picture(_)) && slide.warnings.is_empty());
}

#[test]
fn a_huge_table_is_cut_short() {
    let huge = SALES.replace(r#"columns-repeated="2""#, r#"columns-repeated="4000000000""#);
    let slide = with_object(&document("document-content", &huge)).first_slide();
    assert_eq!(codes(&slide), ["huge-chart"]);
}

#[test]
fn a_formula_is_kept_as_mathml() {
    let formula = r#"<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>a</m:mi><m:mo>&lt;</m:mo><m:mn>2</m:mn></m:math>"#;
    let slide = with_object(formula).first_slide();
    let Content::Equation(equation) = &shape(&slide, "Object").content else { panic!("{:?}", slide.warnings) };
    let expected = r#"<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>a</mi><mo>&lt;</mo><mn>2</mn></math>"#;
    assert_eq!(&*equation.mathml, expected);
}
