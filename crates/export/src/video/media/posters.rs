//! Readies the shapes of a slide for playing.

use std::sync::Arc;

use kinedeck_model::{Content, Crop, Media, PictureFill, PictureFit, Shape, ShapeId, Sides, Slide, SlideCell};

use super::playing::{Playing, players};

/// The poster of a clip whose first picture is not known yet: one black pixel, as a GIF.
pub const STAND_IN: &[u8] = b"GIF87a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

/// Hides the icons of sounds, and gives each clip that plays a poster that no other shape shares. `None` if there are
/// neither.
pub fn dressed(slide: &Slide, playing: &mut [Playing]) -> Option<Arc<SlideCell>> {
    players(&slide.page.shapes).first()?;
    let mut slide = slide.clone();
    dress(&mut slide.page.shapes, &|shape| {
        let own = playing.iter().find(|own| own.shape.as_ref().is_some_and(|own| own.id == shape.id))?;
        Some(own.opened.clip.as_ref()?.first_picture.clone())
    });
    playing.iter_mut().for_each(|own| own.poster = own.shape.as_ref().and_then(|shape| of(&slide, shape.id)));
    Some(SlideCell::loaded(slide))
}

/// The same without opening a clip, and only once the slide is needed.
pub fn dressed_later(cell: Arc<SlideCell>) -> Arc<SlideCell> {
    SlideCell::lazy(cell.id(), move || {
        let mut slide = Slide::clone(cell.get());
        dress(&mut slide.page.shapes, &|shape| shape.recording.as_ref()?.is_video.then(|| STAND_IN.into()));
        slide
    })
}

/// The poster of this shape on a slide that has been dressed.
pub fn of(slide: &Slide, shape: ShapeId) -> Option<Arc<[u8]>> {
    let (shape, _) = players(&slide.page.shapes).into_iter().find(|(own, _)| own.id == shape)?;
    let Content::Picture(picture) = &shape.content else { return None };
    Some(picture.sources.first()?.bytes.clone())
}

/// `first_picture` serves a clip that was saved with no poster. It is `None` for what shows no pictures.
fn dress(shapes: &mut [Arc<Shape>], first_picture: &dyn Fn(&Shape) -> Option<Arc<[u8]>>) {
    for shape in shapes.iter_mut().filter(|shape| !players(std::slice::from_ref(shape)).is_empty()) {
        let shape = Arc::make_mut(shape);
        shape.hidden |= shape.recording.as_ref().is_some_and(|recording| recording.hides_icon);
        if let Content::Group(group) = &mut shape.content {
            dress(&mut group.members, first_picture);
        } else if let Some((first_picture, recording)) = first_picture(shape).zip(shape.recording.as_ref()) {
            let mut picture = match &shape.content {
                Content::Picture(picture) => PictureFill::clone(picture),
                _ => uncropped(),
            };
            let saved = picture.sources.iter().find(|source| kinedeck_media::is_raster(&source.bytes));
            let bytes = Arc::from(&**saved.map_or(&first_picture, |saved| &saved.bytes));
            picture.sources = vec![Arc::new(Media { name: recording.file.name.clone(), bytes })];
            shape.content = Content::Picture(picture.into());
        }
    }
}

fn uncropped() -> PictureFill {
    let (crop, fit) = (Crop::Fractions(Sides::default()), PictureFit::Stretch(Sides::default()));
    PictureFill { sources: Vec::new(), crop, fit, opacity: 1.0, recolor: Vec::new() }
}
