//! Puts other images in the place of some on a sheet. That is how a GIF or a clip moves, whatever is done to its shape.

use std::collections::HashMap;
use std::sync::Arc;

use kinedeck_picture::{Image, Item, Layer, Paint, Picture, Sheet};

/// Remembers what it made last, so that what has not changed keeps its pointer and is not drawn again.
#[derive(Default)]
pub struct Swapper {
    /// By the address of the original.
    made: HashMap<usize, Made>,
}

#[derive(Clone)]
struct Made {
    /// Keeps its address from being used again.
    _original: Arc<Picture>,
    /// What was swapped, by item.
    parts: Vec<(usize, Part)>,
    picture: Arc<Picture>,
}

#[derive(Clone)]
enum Part {
    Image(Image),
    Picture(Arc<Picture>),
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Image(own), Self::Image(other)) => Arc::ptr_eq(&own.encoded, &other.encoded),
            (Self::Picture(own), Self::Picture(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl Swapper {
    /// `swap` is asked about each image that shows. Crop, recolouring and placement stay as they are.
    pub fn apply(&mut self, sheets: &mut [Arc<Sheet>], swap: &mut dyn FnMut(&Image) -> Option<Image>) {
        let before = std::mem::take(&mut self.made);
        for sheet in sheets {
            for at in 0..sheet.layers.len() {
                if let Some(picture) = self.layer(&sheet.layers[at], &before, swap) {
                    Arc::make_mut(sheet).layers[at].picture = picture;
                }
            }
        }
    }

    fn layer(
        &mut self,
        layer: &Layer,
        before: &HashMap<usize, Made>,
        swap: &mut dyn FnMut(&Image) -> Option<Image>,
    ) -> Option<Arc<Picture>> {
        let original = Some(&layer.picture).filter(|_| layer.opacity > 0.0)?;
        let parts = original.items().iter().enumerate().filter_map(|(at, item)| match item {
            Item::Fill { paint: Paint::Image { image, .. }, .. } => Some((at, Part::Image(swap(image)?))),
            Item::Layer(inner) => Some((at, Part::Picture(self.layer(inner, before, swap)?))),
            _ => None,
        });
        let parts = Some(parts.collect::<Vec<_>>()).filter(|parts| !parts.is_empty())?;
        let address = Arc::as_ptr(original).addr();
        let known = self.made.get(&address).or(before.get(&address)).filter(|made| made.parts == parts);
        let picture = known.map_or_else(|| rebuilt(original, &parts), |made| made.picture.clone());
        self.made.insert(address, Made { _original: original.clone(), parts, picture: picture.clone() });
        Some(picture)
    }
}

fn rebuilt(original: &Picture, parts: &[(usize, Part)]) -> Arc<Picture> {
    let mut items = original.items().to_vec();
    for (at, part) in parts {
        match (&mut items[*at], part.clone()) {
            (Item::Fill { paint: Paint::Image { image, .. }, .. }, Part::Image(new)) => {
                *image = Image { adjustments: std::mem::take(&mut image.adjustments), ..new };
            }
            (Item::Layer(layer), Part::Picture(picture)) => layer.picture = picture,
            _ => {}
        }
    }
    Picture::new(items)
}
