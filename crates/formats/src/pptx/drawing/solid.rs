//! Cameras, lights, bevels and depth.

use std::sync::Arc;

use kinedeck_model::{Color, Emu, Relief, Solid, View};

use super::color;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

const USUAL_BEVEL: Emu = Emu(76_200);
const USUAL_FIELD_OF_VIEW: f64 = 45.0;
const OBLIQUE_SLANT: f64 = 0.3;
const LIGHT_DIRECTIONS: [&str; 8] = ["t", "tr", "r", "br", "b", "bl", "l", "tl"];

/// Of the `a:scene3d` and `a:sp3d` in `parent`.
pub fn read(parent: Option<Element>) -> Option<Arc<Solid>> {
    let solid = Solid { view: parent.child("scene3d").map(view), relief: parent.child("sp3d").map(relief) };
    (solid != Solid::default()).then(|| Arc::new(solid))
}

fn view(scene: Element) -> View {
    let (camera, rig) = (scene.child("camera"), scene.child("lightRig"));
    let preset = camera.text_of("prst").unwrap_or_default();
    let own = camera.child("rot").map(|turn| ["lat", "lon", "rev"].map(|axis| turn.degrees(axis).unwrap_or(0.0)));
    let [latitude, longitude, revolution] = own.unwrap_or_else(|| preset_rotation(preset));
    let usual_field = if preset.contains("Extreme") { 80.0 } else { USUAL_FIELD_OF_VIEW };
    let is_oblique = preset.starts_with("oblique") || preset.starts_with("legacy");
    let towards = |side| if is_oblique && preset.contains(side) { OBLIQUE_SLANT } else { 0.0 };
    let eighths = LIGHT_DIRECTIONS.iter().position(|name| Some(*name) == rig.text_of("dir")).unwrap_or(0);
    View {
        longitude,
        latitude,
        revolution,
        field_of_view: if preset.starts_with("perspective") {
            camera.degrees("fov").unwrap_or(usual_field)
        } else {
            0.0
        },
        slant: (towards("Right") - towards("Left"), towards("Bottom") - towards("Top")),
        light: 45.0 * eighths as f64 - rig.child("rot").degrees("rev").unwrap_or(0.0),
    }
}

/// Latitude, longitude and revolution.
fn preset_rotation(preset: &str) -> [f64; 3] {
    match preset {
        "isometricBottomDown" => [35.4, -45.3, -60.2],
        "isometricBottomUp" => [35.4, 45.3, 60.2],
        "isometricTopDown" => [-35.4, 45.3, -60.2],
        "isometricTopUp" => [-35.4, -45.3, 60.2],
        "isometricLeftDown" => [35.0, 45.0, 0.0],
        "isometricLeftUp" => [-35.0, 45.0, 0.0],
        "isometricRightDown" => [-35.0, -45.0, 0.0],
        "isometricRightUp" => [35.0, -45.0, 0.0],
        "isometricOffAxis1Left" => [18.0, 64.0, 0.0],
        "isometricOffAxis1Right" => [18.0, -26.0, 0.0],
        "isometricOffAxis1Top" => [-58.7, -53.5, 57.6],
        "isometricOffAxis2Left" => [18.0, 26.0, 0.0],
        "isometricOffAxis2Right" => [18.0, -64.0, 0.0],
        "isometricOffAxis2Top" => [-58.7, 53.5, -57.6],
        "isometricOffAxis3Left" => [-18.0, 64.0, 0.0],
        "isometricOffAxis3Right" => [-18.0, -26.0, 0.0],
        "isometricOffAxis3Bottom" => [58.7, -53.5, -57.6],
        "isometricOffAxis4Left" => [-18.0, 26.0, 0.0],
        "isometricOffAxis4Right" => [-18.0, -64.0, 0.0],
        "isometricOffAxis4Bottom" => [58.7, 53.5, 57.6],
        "perspectiveAbove" => [-20.0, 0.0, 0.0],
        "perspectiveBelow" => [20.0, 0.0, 0.0],
        "perspectiveLeft" => [0.0, 20.0, 0.0],
        "perspectiveRight" => [0.0, -20.0, 0.0],
        "perspectiveAboveLeftFacing" => [39.3, 14.3, -18.9],
        "perspectiveAboveRightFacing" => [39.3, -14.3, 18.9],
        "perspectiveContrastingLeftFacing" => [10.4, 43.9, -3.6],
        "perspectiveContrastingRightFacing" => [10.4, -43.9, 3.6],
        "perspectiveHeroicLeftFacing" => [-11.0, 14.3, 2.6],
        "perspectiveHeroicRightFacing" => [-11.0, -14.3, -2.6],
        "perspectiveHeroicExtremeLeftFacing" => [8.1, 34.5, -2.9],
        "perspectiveHeroicExtremeRightFacing" => [8.1, -34.5, 2.9],
        "perspectiveRelaxed" => [-50.4, 0.0, 0.0],
        "perspectiveRelaxedModerately" => [-35.2, 0.0, 0.0],
        _ => [0.0; 3],
    }
}

fn relief(element: Element) -> Relief {
    let size = |bevel: Element| ["w", "h"].map(|side| bevel.length(side).unwrap_or(USUAL_BEVEL)).into();
    let contour_color = color::read(element.child("contourClr")).unwrap_or(Color::rgb([0; 3]));
    Relief {
        bevel: element.child("bevelT").map(size).filter(|(width, height): &(Emu, Emu)| width.0 > 0 && height.0 > 0),
        depth: element.length("extrusionH").unwrap_or_default(),
        depth_color: color::read(element.child("extrusionClr")),
        contour: element.length("contourW").filter(|width| width.0 > 0).map(|width| (width, contour_color)),
    }
}
