//! Readies the shapes of a slide for playing.

use std::sync::Arc;

use kinedeck_model::{Content, Crop, Media, PictureFill, PictureFit, Shape, Sides, Slide, SlideCell};

use super::playing::{Playing, players};

/// Hides the icons of sounds, and gives each clip a poster that no other shape shares. `None` if there are neither.
pub fn dressed(slide: &Slide, playing: &mut [Playing]) -> Option<Arc<SlideCell>> {
    players(&slide.page.shapes).first()?;
    let mut slide = slide.clone();
    dress(&mut slide.page.shapes, playing);
    Some(SlideCell::loaded(slide))
}

fn dress(shapes: &mut [Arc<Shape>], playing: &mut [Playing]) {
    for shape in shapes.iter_mut().filter(|shape| shape.recording.is_some() || !shape.members().is_empty()) {
        let shape = Arc::make_mut(shape);
        shape.hidden |= shape.recording.as_ref().is_some_and(|recording| recording.hides_icon);
        if let Content::Group(group) = &mut shape.content {
            dress(&mut group.members, playing);
        } else if let Some(own) =
            playing.iter_mut().find(|own| own.shape.as_ref().is_some_and(|own| own.id == shape.id))
            && let Some((_, first_picture)) = &own.opened.clip
        {
            let mut picture = match &shape.content {
                Content::Picture(picture) => PictureFill::clone(picture),
                _ => uncropped(),
            };
            let saved = picture.sources.iter().find(|source| kinedeck_media::is_raster(&source.bytes));
            let bytes = Arc::from(&**saved.map_or(first_picture, |saved| &saved.bytes));
            picture.sources =
                vec![Arc::new(Media { name: own.recording.file.name.clone(), bytes: Arc::clone(&bytes) })];
            (shape.content, own.poster) = (Content::Picture(picture.into()), Some(bytes));
        }
    }
}

fn uncropped() -> PictureFill {
    let (crop, fit) = (Crop::Fractions(Sides::default()), PictureFit::Stretch(Sides::default()));
    PictureFill { sources: Vec::new(), crop, fit, opacity: 1.0, recolor: Vec::new() }
}
