//! Moves fast things by whole pixels.
//!
//! An encoder can copy what has moved by whole pixels of each plane. What lands between them is drawn a little
//! differently in every frame, and has to be mended every time.

use std::sync::Arc;

use kinedeck_picture::kurbo::{Point, Vec2};
use kinedeck_picture::{Frame, Layer, Sheet};

/// In pixels. Chroma has one sample for every two.
const GRID: f64 = 2.0;
/// Pixels a frame. From this speed on, the eye cannot tell that something is up to a pixel out of its place.
const LEAST_SPEED: f64 = 12.0;

/// Sees the frames of one take in order.
pub struct Strides {
    /// Of the video, in pixels.
    size: Vec2,
    /// As it was before rounding.
    last: Option<Arc<Sheet>>,
}

impl Strides {
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: Vec2::new(width.into(), height.into()), last: None }
    }

    /// Only a picture that is shown for one frame is touched.
    pub fn round(&mut self, frame: &mut Frame, stay: u64) {
        let Frame::Sheet(sheet) = frame else { return self.last = None };
        let Some(last) = self.last.replace(sheet.clone()).filter(|_| stay == 1) else { return };
        let scale = Vec2::new(self.size.x / sheet.size.width, self.size.y / sheet.size.height);
        let in_pixels = |layer: &Layer| {
            let offset = layer.transform.translation();
            Point::new(offset.x * scale.x, offset.y * scale.y)
        };
        for (at, old) in last.layers.iter().enumerate().take(sheet.layers.len()) {
            let new = &sheet.layers[at];
            let slides = Arc::ptr_eq(&old.picture, &new.picture)
                && old.transform.as_coeffs()[..4] == new.transform.as_coeffs()[..4];
            if slides && in_pixels(old).distance_squared(in_pixels(new)) >= LEAST_SPEED * LEAST_SPEED {
                let place = (in_pixels(new).to_vec2() / GRID).round() * GRID;
                let transform = new.transform.with_translation(Vec2::new(place.x / scale.x, place.y / scale.y));
                Arc::make_mut(sheet).layers[at].transform = transform;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use kinedeck_picture::Picture;
    use kinedeck_picture::kurbo::{Affine, Size};

    use super::*;

    /// Where a picture is drawn, in pixels, at two pixels to the unit.
    fn places(steps: &[(f64, u64)]) -> Vec<f64> {
        let (picture, mut strides) = (Arc::<Picture>::default(), Strides::new(200, 200));
        let place = |&(x, stay): &(f64, u64)| {
            let layers = vec![Layer::placed(picture.clone(), Affine::translate((x / 2.0, 0.0)))];
            let mut frame = Frame::Sheet(Arc::new(Sheet { size: Size::new(100.0, 100.0), layers }));
            strides.round(&mut frame, stay);
            let Frame::Sheet(sheet) = frame else { unreachable!() };
            sheet.layers[0].transform.translation().x * 2.0
        };
        steps.iter().map(place).collect()
    }

    #[test]
    fn only_fast_and_fleeting_places_are_rounded() {
        let steps = [(0.5, 1), (20.75, 1), (41.25, 1), (44.5, 1), (44.5, 1), (90.5, 30)];
        assert_eq!(places(&steps), [0.5, 20.0, 42.0, 44.5, 44.5, 90.5]);
    }
}
