//! Turns a geometry and a size into paths.

mod arcs;
mod custom;
mod preset;
mod spare;

use crate::{Geometry, PathFill};
use kurbo::{BezPath, Rect, Shape, Size};

/// A geometry at one size, in points from the top left corner of its box.
#[derive(Clone)]
pub struct Figure {
    pub paths: Vec<FigurePath>,
    pub text_area: Rect,
}

#[derive(Clone)]
pub struct FigurePath {
    pub path: BezPath,
    pub fill: PathFill,
    pub stroked: bool,
}

impl Figure {
    /// The error says why the geometry cannot be worked out.
    pub fn evaluate(geometry: &Geometry, size: Size) -> Result<Self, String> {
        match geometry {
            Geometry::Rectangle => Ok(Self::rectangle(size)),
            Geometry::Preset { name, adjustments } => preset::evaluate(name, adjustments, size),
            Geometry::Custom(custom) => custom::evaluate(custom, size),
        }
    }

    pub fn rectangle(size: Size) -> Self {
        Self::single(size.to_rect().to_path(0.0), PathFill::Normal, size)
    }

    fn single(path: BezPath, fill: PathFill, size: Size) -> Self {
        Self { paths: vec![FigurePath { path, fill, stroked: true }], text_area: size.to_rect() }
    }

    /// The paths that take the plain fill, or, in a figure with none, all of them.
    pub fn outline(&self) -> BezPath {
        let is_filled = |path: &&FigurePath| path.fill == PathFill::Normal;
        let any_filled = self.paths.iter().any(|path| is_filled(&path));
        self.paths.iter().filter(|path| !any_filled || is_filled(path)).flat_map(|path| path.path.iter()).collect()
    }
}
