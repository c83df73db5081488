//! Fills.

use std::sync::Arc;

use kinedeck_model::{Color, Fill, Gradient, GradientForm, Pattern};

use super::{color, picture};
use crate::pptx::alternate;
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// PowerPoint allows ten. A theme's are copied to each shape that refers to it.
const MOST_STOPS: usize = 256;

/// The fill among the children of `parent`.
pub fn read(part: &Part, parent: Option<Element>) -> Option<Fill> {
    parent.elements().find_map(|child| match child.name() {
        "AlternateContent" => from_element(part, alternate::child(parent, "blipFill")?),
        _ => from_element(part, child),
    })
}

pub fn from_element(part: &Part, element: Element) -> Option<Fill> {
    Some(match element.name() {
        "noFill" => Fill::None,
        "solidFill" => Fill::Solid(color::read(Some(element))?),
        "gradFill" => Fill::Gradient(Arc::new(gradient(element)?)),
        "blipFill" => picture::read(part, Some(element)).map_or(Fill::None, Fill::Picture),
        "pattFill" => Fill::Pattern(Arc::new(Pattern {
            name: element.text_of("prst").unwrap_or("pct5").into(),
            foreground: color::read(element.child("fgClr")).unwrap_or(Color::rgb([0; 3])),
            background: color::read(element.child("bgClr")).unwrap_or(Color::rgb([255; 3])),
        })),
        "grpFill" => Fill::Group,
        _ => return None,
    })
}

fn gradient(element: Element) -> Option<Gradient> {
    let stop = |stop: Element| Some((stop.fraction("pos")?.clamp(0.0, 1.0), color::read(Some(stop))?));
    let mut stops: Vec<_> = element.child("gsLst").elements().filter_map(stop).take(MOST_STOPS).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let turns_with_shape = element.flag("rotWithShape") != Some(false);
    (!stops.is_empty()).then(|| Gradient { form: form(element), stops, turns_with_shape })
}

fn form(gradient: Element) -> GradientForm {
    let Some(path) = gradient.child("path") else {
        let line = gradient.child("lin");
        return GradientForm::Linear { angle: line.degrees("ang").unwrap_or(0.0), scaled: line.is_on("scaled") };
    };
    let focus = path.child("fillToRect").insets();
    let center = ((1.0 + focus.left - focus.right) / 2.0, (1.0 + focus.top - focus.bottom) / 2.0);
    match path.text_of("path") {
        Some("circle") => GradientForm::Circle { center, to_corner: true },
        Some("shape") => GradientForm::Outline { center },
        _ => GradientForm::Rectangle { center, angle: 0.0 },
    }
}
