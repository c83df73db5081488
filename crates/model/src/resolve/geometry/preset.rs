//! DrawingML's preset shapes.

use std::sync::LazyLock;

use crate::{Emu, PathFill};
use kurbo::{BezPath, PathEl, Point, Rect, Size};
use oxml_drawing::geometry::{
    CT_PresetGeometry2D, EvaluatedCustomGeometry, EvaluatedPathCommand, GeometryError, GuideOperand,
};

use super::{Figure, FigurePath, arcs, spare};
use crate::resolve::cache::Cache;

/// The name, and the bits of the adjustments and the size.
type Key = (String, Vec<(String, u64)>, [u64; 2]);

/// The library parses a preset's definition on every call, and decks repeat the same few shapes.
static FIGURES: LazyLock<Cache<Key, Result<Figure, String>>> = LazyLock::new(|| Cache::new(2048));

pub fn evaluate(name: &str, adjustments: &[(String, f64)], size: Size) -> Result<Figure, String> {
    match name {
        "rect" | "flowChartProcess" => Ok(Figure::rectangle(size)),
        "line" | "straightConnector1" => {
            let path = [PathEl::MoveTo(Point::ZERO), PathEl::LineTo(Point::new(size.width, size.height))];
            Ok(Figure::single(BezPath::from_iter(path), PathFill::None, size))
        }
        _ => {
            let bits = adjustments.iter().map(|(name, value)| (name.clone(), value.to_bits())).collect();
            FIGURES.get((name.to_owned(), bits, [size.width.to_bits(), size.height.to_bits()]), || {
                // Some definitions divide by zero, or have arcs of no radius, at the very end of an adjustment's range.
                let attempt = |nudge| evaluate_in_emu(name, adjustments, size, nudge);
                let evaluated = attempt(0.0).or_else(|_| attempt(1.0)).or_else(|_| attempt(-1.0));
                let figure =
                    evaluated.map(|evaluated| to_figure(name, evaluated, size)).map_err(|error| error.to_string());
                if figure.is_ok() && !spare::is_needed(name) {
                    return figure;
                }
                let Some(paths) = spare::paths(name, adjustments, size) else { return figure };
                // The text of a circular arrow lies within its ellipse.
                let margin = if name.ends_with("ircularArrow") { 0.146 } else { 0.0 };
                let usual = size.to_rect().inflate(-margin * size.width, -margin * size.height);
                Ok(Figure { paths, text_area: figure.map_or(usual, |figure| figure.text_area) })
            })
        }
    }
}

fn evaluate_in_emu(
    name: &str,
    adjustments: &[(String, f64)],
    size: Size,
    nudge: f64,
) -> Result<EvaluatedCustomGeometry, GeometryError> {
    let mut preset = CT_PresetGeometry2D::new(name)?;
    if !adjustments.is_empty() || nudge != 0.0 {
        // Producers write adjustments that the preset lacks, and `adj1` for `adj` or the reverse.
        let same = |a: &str, b: &str| a.trim_end_matches('1') == b.trim_end_matches('1');
        for declared in preset.default_adjust_values()? {
            let usual = if let [GuideOperand::Literal(value)] = declared.args[..] { Some(value) } else { None };
            if let Some(value) =
                adjustments.iter().find(|(name, _)| same(name, &declared.name)).map(|own| own.1).or(usual)
            {
                preset.set_adjust_value(&declared.name, value + nudge)?;
            }
        }
    }
    let emu = |points: f64| (points * Emu::PER_POINT).max(1.0);
    preset.evaluate((emu(size.width), emu(size.height)))?.ok_or_else(|| GeometryError::UnknownPreset(name.to_owned()))
}

fn to_figure(name: &str, evaluated: EvaluatedCustomGeometry, size: Size) -> Figure {
    let point = |x: f64, y: f64| Point::new(x / Emu::PER_POINT, y / Emu::PER_POINT);
    let element = |command: &EvaluatedPathCommand| match *command {
        EvaluatedPathCommand::MoveTo { x, y } => PathEl::MoveTo(point(x, y)),
        EvaluatedPathCommand::LineTo { x, y } => PathEl::LineTo(point(x, y)),
        EvaluatedPathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo(point(x1, y1), point(x2, y2), point(x, y))
        }
        EvaluatedPathCommand::Close => PathEl::ClosePath,
    };
    let paths = evaluated.paths.iter().enumerate().map(|(index, commands)| {
        let (fill, stroked) = roles(name).get(index).copied().unwrap_or(WHOLE);
        FigurePath { path: arcs::corrected(name, commands.iter().map(element).collect(), size), fill, stroked }
    });
    let text_area = evaluated
        .text_rectangle
        .map_or(size.to_rect(), |area| Rect::from_points(point(area.left, area.top), point(area.right, area.bottom)));
    Figure { paths: paths.collect(), text_area }
}

/// A path's fill, and whether it is stroked.
type Role = (PathFill, bool);

const WHOLE: Role = (PathFill::Normal, true);
const FACE: Role = (PathFill::Normal, false);
const EDGE: Role = (PathFill::None, true);
const LIGHT: Role = (PathFill::Lighten, false);
const LIGHTISH: Role = (PathFill::LightenLess, false);
const DARK: Role = (PathFill::Darken, false);
const DARKISH: Role = (PathFill::DarkenLess, false);

/// How each path of a preset is painted (ECMA-376), which the library's result leaves out.
fn roles(name: &str) -> &'static [Role] {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    match name {
        "actionButtonBlank" => &[WHOLE],
        "actionButtonDocument" | "actionButtonHome" => &[FACE, DARKISH, DARK, EDGE, EDGE],
        "actionButtonInformation" => &[FACE, DARK, LIGHT, EDGE, EDGE],
        "bevel" => &[FACE, LIGHTISH, DARKISH, LIGHT, DARK, EDGE],
        "can" => &[FACE, LIGHT, EDGE],
        "cube" => &[FACE, DARKISH, LIGHTISH, EDGE],
        "chartPlus" | "chartStar" | "chartX" => &[EDGE, FACE],
        "cloud" => &[WHOLE, EDGE],
        "cloudCallout" => &[WHOLE, WHOLE, WHOLE, WHOLE, EDGE],

        "flowChartMultidocument" => &[FACE, EDGE, (PathFill::None, false)],
        "arc" | "bracePair" | "bracketPair" | "leftBrace" | "leftBracket" | "rightBrace" | "rightBracket" => {
            &[FACE, EDGE]
        }
        "flowChartInternalStorage" | "flowChartMagneticDisk" | "flowChartMagneticDrum" => &[FACE, EDGE, EDGE],
        "flowChartOfflineStorage" | "flowChartOr" | "flowChartPredefinedProcess" => &[FACE, EDGE, EDGE],
        "flowChartSort" | "flowChartSummingJunction" => &[FACE, EDGE, EDGE],
        "foldedCorner" | "horizontalScroll" | "verticalScroll" | "leftRightRibbon" => &[FACE, DARKISH, EDGE],
        _ if starts(&["bentConnector", "curvedConnector"]) => &[EDGE],
        _ if starts(&["curved", "ribbon"]) => &[FACE, DARKISH, EDGE],
        _ if starts(&["actionButton"]) => &[FACE, DARK, EDGE, EDGE],
        _ if starts(&["accentBorderCallout", "borderCallout"]) => &[WHOLE, EDGE, EDGE],
        _ if starts(&["accentCallout", "callout"]) => &[FACE, EDGE, EDGE],
        _ => &[],
    }
}
