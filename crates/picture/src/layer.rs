use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect};
use peniko::Fill;

use crate::{Color, Picture};

/// A picture that is filtered, clipped, masked and faded, and then placed by `transform`.
///
/// Two layers are equal when they hold the same pointers and values.
#[derive(Clone, Debug)]
pub struct Layer {
    pub picture: Arc<Picture>,
    pub transform: Affine,
    pub opacity: f32,
    /// In the picture's own coordinates, as are `mask` and the lengths in `filter`.
    pub clip: Option<Arc<Clip>>,
    /// Its alpha multiplies the picture's.
    pub mask: Option<Arc<Picture>>,
    pub filter: Option<Filter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub path: BezPath,
    pub rule: Fill,
}

/// `sigma` is a Gaussian's standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Blur {
        sigma: f64,
    },
    /// Only the picture's outline, grown by `spread`, blurred and in one colour: a shadow or a glow.
    Silhouette {
        color: Color,
        sigma: f64,
        spread: f64,
    },
    /// Fades to nothing over `radius` towards the outline.
    SoftEdge {
        radius: f64,
    },
    /// The picture, with a shadow cast into it by its surroundings.
    InnerShadow {
        color: Color,
        sigma: f64,
        offset: (f64, f64),
    },
    /// The picture, lit as if it rose to a plateau over `width` from its outline.
    Bevel {
        width: f64,
        /// Points at the light. Its length is the opacity of the brightest highlight and the darkest shade.
        light: (f64, f64),
    },
}

impl Filter {
    /// How far beyond the picture's ink the result can reach.
    pub fn reach(&self) -> f64 {
        match *self {
            Self::Blur { sigma } => 3.0 * sigma,
            Self::Silhouette { sigma, spread, .. } => 3.0 * sigma + spread,
            Self::SoftEdge { .. } | Self::InnerShadow { .. } | Self::Bevel { .. } => 0.0,
        }
    }
}

impl Layer {
    pub fn new(picture: Arc<Picture>) -> Self {
        Self { picture, transform: Affine::IDENTITY, opacity: 1.0, clip: None, mask: None, filter: None }
    }

    pub fn placed(picture: Arc<Picture>, transform: Affine) -> Self {
        Self { transform, ..Self::new(picture) }
    }

    #[must_use]
    pub fn clipped(self, path: BezPath, rule: Fill) -> Self {
        Self { clip: Some(Arc::new(Clip { path, rule })), ..self }
    }

    /// Holds all the ink before `transform`; `None` if nothing shows.
    pub fn own_bounds(&self) -> Option<Rect> {
        let reach = self.filter.map_or(0.0, |filter| filter.reach());
        let mut bounds = self.picture.bounds()?.inflate(reach, reach);
        if let Some(clip) = &self.clip {
            let window = clip.path.control_box();
            if clip.path.is_empty() || !clip.path.is_finite() || !window.overlaps(bounds) {
                return None;
            }
            bounds = bounds.intersect(window);
        }
        (self.opacity > 0.0).then_some(bounds)
    }

    /// Holds all the ink; `None` if nothing shows.
    pub fn bounds(&self) -> Option<Rect> {
        let placed = self.transform.transform_rect_bbox(self.own_bounds()?);
        (self.transform.is_finite() && self.transform.determinant() != 0.0 && placed.is_finite()).then_some(placed)
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
            && self.transform == other.transform
            && self.opacity == other.opacity
            && self.filter == other.filter
            && self.mask.as_ref().map(Arc::as_ptr) == other.mask.as_ref().map(Arc::as_ptr)
            && self.clip == other.clip
    }
}
