//! Cameras, lights, bevels and depth.

use kinedeck_model::{Relief, Solid, View};

use super::{New, direction, extent};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    /// The `a:scene3d` and the `a:sp3d`.
    pub fn solid(&self, solid: Option<&Solid>) -> Vec<New> {
        let Some(solid) = solid else { return Vec::new() };
        solid.view.map(scene).into_iter().chain(solid.relief.as_ref().map(|relief| self.relief(relief))).collect()
    }

    fn relief(&self, relief: &Relief) -> New {
        let bevel = |(width, height)| Xml::new("a:bevelT").with("w", extent(width)).with("h", extent(height));
        Xml::new("a:sp3d")
            .with_optional("extrusionH", Some(extent(relief.depth)).filter(|depth| *depth > 0))
            .with_optional("contourW", relief.contour.as_ref().map(|(width, _)| extent(*width)))
            .with_children(relief.bevel.map(bevel))
            .with_children(relief.depth_color.as_ref().map(|color| self.colored("a:extrusionClr", color)))
            .with_children(relief.contour.as_ref().map(|(_, color)| self.colored("a:contourClr", color)))
    }
}

fn scene(view: View) -> New {
    let turn = |latitude, longitude, revolution| {
        Xml::new("a:rot")
            .with("lat", direction(latitude))
            .with("lon", direction(longitude))
            .with("rev", direction(revolution))
    };
    let side = |slant: f64, before, after| {
        if slant.abs() < 0.05 {
            ""
        } else if slant < 0.0 {
            before
        } else {
            after
        }
    };
    let slant = format!("{}{}", side(view.slant.1, "Top", "Bottom"), side(view.slant.0, "Left", "Right"));
    let preset = match (view.field_of_view > 0.0, slant.is_empty()) {
        (_, false) => format!("oblique{slant}"),
        (true, true) => "perspectiveFront".into(),
        (false, true) => "orthographicFront".into(),
    };
    let camera = Xml::new("a:camera")
        .with("prst", preset)
        .with_optional("fov", (view.field_of_view > 0.0).then(|| direction(view.field_of_view.min(180.0))))
        .with_child(turn(view.latitude, view.longitude, view.revolution));
    let light = Xml::new("a:lightRig").with("rig", "threePt").with("dir", "t").with_child(turn(0.0, 0.0, -view.light));
    Xml::new("a:scene3d").with_children([camera, light])
}
