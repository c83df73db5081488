//! Pictures, whose crop and tiles PowerPoint measures in shares of the picture itself.

use std::sync::Arc;

use kinedeck_model::{Bounds, Crop, Limits, Media, PictureFill, PictureFit, Sides, TileSize};
use kurbo::Size;

pub fn adapt(picture: &Arc<PictureFill>, bounds: Bounds, limits: Limits) -> Arc<PictureFill> {
    let mut adapted = PictureFill::clone(picture);
    adapted.sources =
        picture.sources.iter().map(|media| as_svg(media, limits).unwrap_or_else(|| media.clone())).collect();
    let is_cropped = !matches!(picture.crop, Crop::Lengths(sides) if sides == Sides::default());
    let open = |media: &Arc<Media>| kinedeck_media::open(&media.bytes, &limits, &|_| None).ok();
    let is_measured = is_cropped || matches!(picture.fit, PictureFit::Tile { .. });
    let Some(Size { width, height }) =
        picture.sources.iter().filter(|_| is_measured).find_map(open).map(|graphic| graphic.natural_size)
    else {
        return adapted.into();
    };
    if let Crop::Lengths(Sides { left, top, right, bottom }) = picture.crop {
        let (left, right) = (left.points() / width, right.points() / width);
        adapted.crop =
            Crop::Fractions(Sides { left, top: top.points() / height, right, bottom: bottom.points() / height });
    }
    if let PictureFit::Tile { width: across, height: down, anchor, offset, repeat, mirror } = picture.fit {
        let room = Size::new(bounds.width.points(), bounds.height.points());
        let length = |size, natural: f64, room: f64| match size {
            TileSize::OfNatural(factor) => natural * factor,
            TileSize::OfBox(factor) => room * factor,
            TileSize::Length(length) => length.points(),
        };
        let tile = Size::new(length(across, width, room.width), length(down, height, room.height));
        adapted.fit = if repeat {
            let [width, height] = [tile.width / width, tile.height / height].map(TileSize::OfNatural);
            PictureFit::Tile { width, height, anchor, offset, repeat, mirror }
        } else {
            let spare = (1.0 - tile.width / room.width, 1.0 - tile.height / room.height);
            let (left, top) = (
                spare.0 * anchor.0 + offset.0.points() / room.width,
                spare.1 * anchor.1 + offset.1.points() / room.height,
            );
            PictureFit::Stretch(Sides { left, top, right: spare.0 - left, bottom: spare.1 - top })
        };
    }
    adapted.into()
}

fn as_svg(media: &Media, limits: Limits) -> Option<Arc<Media>> {
    let markup = kinedeck_media::to_plain_svg(&media.bytes, &limits)?;
    Some(Arc::new(Media { name: media.name.clone(), bytes: markup.into_bytes().into() }))
}

/// For a recording that has none: a BMP of one black pixel.
pub fn plain_poster() -> Arc<PictureFill> {
    const REST: [u32; 14] = [58, 0, 54, 40, 1, 1, 0x18_0001, 0, 4, 2835, 2835, 0, 0, 0];
    let bytes = b"BM".iter().copied().chain(REST.into_iter().flat_map(u32::to_le_bytes)).collect();
    PictureFill::whole(vec![Media { name: "poster.bmp".into(), bytes }.into()]).into()
}
