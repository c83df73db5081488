//! The presets that the main library cannot draw, from a second one: it drops quadratic curves, and rejects the
//! standard's formulas for circular arrows and any arc of no radius.

use kurbo::{PathEl, Point, Size};
use ooxml_drawingml::{GeometryPathCommand, PresetGeometryPath, PresetPathFill};

use super::FigurePath;
use crate::PathFill;

const NAMES: &str = "circularArrow leftCircularArrow leftRightCircularArrow ellipseRibbon ellipseRibbon2 smileyFace swooshArrow teardrop";

pub fn is_needed(name: &str) -> bool {
    NAMES.split(' ').any(|known| known == name)
}

/// `None` for a preset that this library lacks.
pub fn paths(name: &str, adjustments: &[(String, f64)], size: Size) -> Option<Vec<FigurePath>> {
    let mut shares = ooxml_drawingml::preset_geometry_default_adjustments(name);
    shares.extend(adjustments.iter().map(|(name, value)| (name.clone(), value / 100_000.0)));
    let aspect = size.width.max(0.01) / size.height.max(0.01);
    let layers = ooxml_drawingml::preset_geometry_layers(name, &shares, aspect).or_else(|| {
        let commands = ooxml_drawingml::preset_geometry_to_path(name, &shares, aspect)?;
        Some(vec![PresetGeometryPath { commands, fill: PresetPathFill::Normal, stroke: true }])
    })?;
    let point = |x: f64, y: f64| Point::new(x * size.width, y * size.height);
    let element = |command: GeometryPathCommand| match command {
        GeometryPathCommand::Move { x, y } => PathEl::MoveTo(point(x, y)),
        GeometryPathCommand::Line { x, y } => PathEl::LineTo(point(x, y)),
        GeometryPathCommand::Quad { cpx, cpy, x, y } => PathEl::QuadTo(point(cpx, cpy), point(x, y)),
        GeometryPathCommand::Cubic { cp1x, cp1y, cp2x, cp2y, x, y } => {
            PathEl::CurveTo(point(cp1x, cp1y), point(cp2x, cp2y), point(x, y))
        }
        GeometryPathCommand::Close => PathEl::ClosePath,
    };
    let path = |layer: PresetGeometryPath| FigurePath {
        path: layer.commands.into_iter().map(element).collect(),
        fill: match layer.fill {
            PresetPathFill::Normal => PathFill::Normal,
            PresetPathFill::None => PathFill::None,
            PresetPathFill::Darken => PathFill::Darken,
            PresetPathFill::DarkenLess => PathFill::DarkenLess,
            PresetPathFill::Lighten => PathFill::Lighten,
            PresetPathFill::LightenLess => PathFill::LightenLess,
        },
        stroked: layer.stroke,
    };
    Some(layers.into_iter().map(path).collect())
}
