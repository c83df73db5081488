//! Images and filtered layers, decoded and compressed on any thread before their page is written.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kinedeck_picture::kurbo::{Affine, Rect, Size};
use kinedeck_picture::{Filter, Glyphs, Image, Item, Layer, Paint, Picture, Sheet};
use krilla::image::{BitsPerComponent, CustomImage, Image as Embedded, ImageColorspace};

use super::convert::data;

/// PDF has no blur, so filtered layers become bitmaps at this many pixels to the point, and of at most this side.
const FILTER_SCALE: f64 = 2.0;
const MOST_FILTER_SIDE: f64 = 3000.0;
/// A blur holds no more detail than this many pixels to its standard deviation.
const MOST_SIGMA: f64 = 2.5;

type Known = (Image, Arc<OnceLock<Option<Embedded>>>);

/// The images of the whole file, each made once. They are kept by the address of their bytes.
#[derive(Default)]
pub struct Images(Mutex<HashMap<usize, Vec<Known>>>);

impl Images {
    /// `None` if it is damaged.
    pub fn get(&self, image: &Image) -> Option<Embedded> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let versions = all.entry(Arc::as_ptr(&image.encoded).addr()).or_default();
        let index =
            versions.iter().position(|(known, _)| known.adjustments == image.adjustments).unwrap_or_else(|| {
                versions.push((image.clone(), Arc::default()));
                versions.len() - 1
            });
        let cell = versions[index].1.clone();
        drop(all);
        cell.get_or_init(|| embeddable(image)).clone()
    }
}

/// A JPEG goes in as it is. The rest is decoded here, where damage costs the picture and not the whole file.
fn embeddable(image: &Image) -> Option<Embedded> {
    if image.adjustments.is_empty()
        && image.encoded.starts_with(&[0xff, 0xd8])
        && let Ok(jpeg) = Embedded::from_jpeg(data(image.encoded.clone()), true)
    {
        return Some(jpeg);
    }
    let embed = |rgba: Vec<u8>| {
        let samples = Samples::new(rgba.as_chunks().0, (image.width, image.height), None);
        drop(rgba);
        Embedded::from_custom(samples, false).ok()
    };
    kinedeck_media::decode_whole(image, embed).ok()?
}

/// A filtered layer, and where it lies in its picture's coordinates.
pub type Bitmap = (Embedded, Rect);

/// The filtered layers of some sheets, by the address of their pictures.
#[derive(Default)]
pub struct Filtered(HashMap<usize, Vec<(Filter, Option<Bitmap>)>>);

impl Filtered {
    /// Also brings `images` up to date. The result holds for as long as `sheets` live.
    pub fn of(sheets: &[Arc<Sheet>], images: &Images) -> Self {
        let mut filtered = Self::default();
        sheets.iter().flat_map(|sheet| &sheet.layers).for_each(|layer| filtered.layer(layer, Affine::IDENTITY, images));
        filtered
    }

    pub fn get(&self, layer: &Layer) -> Option<Bitmap> {
        let versions = self.0.get(&Arc::as_ptr(&layer.picture).addr())?;
        versions.iter().find(|(filter, _)| Some(*filter) == layer.filter)?.1.clone()
    }

    fn layer(&mut self, layer: &Layer, outer: Affine, images: &Images) {
        if layer.bounds().is_none() {
            return;
        }
        let place = outer * layer.transform;
        layer.mask.iter().for_each(|mask| self.picture(mask, place, images));
        let Some(filter) = layer.filter else { return self.picture(&layer.picture, place, images) };
        let versions = self.0.entry(Arc::as_ptr(&layer.picture).addr()).or_default();
        if versions.iter().all(|(known, _)| *known != filter) {
            versions.push((filter, rasterized(&layer.picture, filter, place)));
        }
    }

    fn picture(&mut self, picture: &Picture, place: Affine, images: &Images) {
        for item in picture.items() {
            match item {
                Item::Layer(layer) => self.layer(layer, place, images),
                Item::Fill { paint, .. } | Item::Stroke { paint, .. } | Item::Glyphs(Glyphs { paint, .. }) => {
                    if let Paint::Image { image, .. } = paint {
                        images.get(image);
                    }
                }
            }
        }
    }
}

fn rasterized(picture: &Arc<Picture>, filter: Filter, place: Affine) -> Option<Bitmap> {
    let layer = Layer { filter: Some(filter), ..Layer::new(picture.clone()) };
    let bounds = layer.bounds().filter(|bounds| bounds.area() > 0.0)?;
    let (sigma, tint) = match filter {
        Filter::Blur { sigma } => (sigma, None),
        Filter::Silhouette { sigma, color, .. } => (sigma, color.to_rgba8().to_u8_array().first_chunk().copied()),
        _ => (0.0, None),
    };
    let [across, down, ..] = place.as_coeffs();
    let most = (MOST_FILTER_SIDE / bounds.size().max_side()).min(MOST_SIGMA / sigma.max(1e-9));
    let Size { width, height } = (bounds.size() * (FILTER_SCALE * across.hypot(down)).min(most)).ceil();
    let size = (width as u32, height as u32);
    let layers = vec![Layer { transform: Affine::translate(-bounds.origin().to_vec2()), ..layer }];
    let pixels = kinedeck_render::rasterize(&Sheet { size: bounds.size(), layers }, size.0, size.1, false);
    let rgba = if tint.is_some() { pixels.data.into_flattened() } else { pixels.into_straight_alpha() };
    Some((Embedded::from_custom(Samples::new(rgba.as_chunks().0, size, tint), sigma > 0.0).ok()?, bounds))
}

/// Pixels in the fewest channels that hold them.
#[derive(Clone, Hash)]
struct Samples {
    size: (u32, u32),
    is_grey: bool,
    colors: Arc<Vec<u8>>,
    alphas: Option<Arc<Vec<u8>>>,
}

impl Samples {
    /// Alpha is straight. `tint` takes the place of every colour.
    fn new(pixels: &[[u8; 4]], size: (u32, u32), tint: Option<[u8; 3]>) -> Self {
        let color = |&[red, green, blue, _]: &[u8; 4]| tint.unwrap_or([red, green, blue]);
        let is_grey = pixels.iter().map(color).all(|[red, green, blue]| red == green && green == blue);
        let colors = match is_grey {
            true => pixels.iter().map(|pixel| color(pixel)[0]).collect(),
            false => pixels.iter().map(color).collect::<Vec<_>>().into_flattened(),
        };
        let alphas = || pixels.iter().map(|pixel| pixel[3]);
        let alphas = alphas().any(|alpha| alpha < 255).then(|| Arc::new(alphas().collect()));
        Self { size, is_grey, colors: Arc::new(colors), alphas }
    }
}

impl CustomImage for Samples {
    fn color_channel(&self) -> &[u8] {
        &self.colors
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        self.alphas.as_deref().map(Vec::as_slice)
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        None
    }

    fn color_space(&self) -> ImageColorspace {
        if self.is_grey { ImageColorspace::Luma } else { ImageColorspace::Rgb }
    }
}
