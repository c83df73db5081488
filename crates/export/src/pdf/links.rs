use std::sync::Arc;

use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::{Action, SlideId};
use kinedeck_picture::kurbo::{Rect, Shape};
use kinedeck_picture::{Layer, Sheet};
use krilla::action::LinkAction;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::geom;

use crate::Job;

/// Each slide of the output, in order, with its first page.
pub struct Pages(Vec<(SlideId, usize)>);

impl Pages {
    pub fn new(job: &Job, counts: &[usize]) -> Self {
        let firsts = counts.iter().scan(0, |next, count| Some(std::mem::replace(next, *next + count)));
        Self(job.slides.iter().map(|index| job.deck.slides[*index].id()).zip(firsts).collect())
    }

    /// `place` counts the slides of the output.
    pub fn start_of(&self, place: usize) -> XyzDestination {
        XyzDestination::new(self.0[place].1, geom::Point::default())
    }

    pub fn links(&self, stage: &Stage, sheet: &Sheet, place: usize) -> Vec<Annotation> {
        let is_behind =
            |layer: &&Layer| [&stage.background, &stage.master].iter().any(|own| Arc::ptr_eq(own, &layer.picture));
        let ink: Vec<_> = sheet.layers.iter().filter(|layer| !is_behind(layer)).filter_map(Layer::bounds).collect();
        let mut areas = Vec::new();
        gather(&stage.shapes, &ink, &mut areas);
        let annotation = |(area, action): (Rect, &Action)| {
            let area = geom::Rect::from_ltrb(area.x0 as f32, area.y0 as f32, area.x1 as f32, area.y1 as f32)?;
            Some(Annotation::new_link(LinkAnnotation::new(area, self.target(action, place)?), None))
        };
        areas.into_iter().filter_map(annotation).collect()
    }

    fn target(&self, action: &Action, place: usize) -> Option<Target> {
        let to = match action {
            Action::Url(_) => return Some(Target::Action(LinkAction::new(action.safe_url()?.into()).into())),
            Action::GoTo(slide) => self.0.iter().position(|(id, _)| id == slide)?,
            Action::NextSlide => place + 1,
            Action::PreviousSlide => place.checked_sub(1)?,
            Action::FirstSlide => 0,
            Action::LastSlide => self.0.len() - 1,
            Action::LastViewedSlide | Action::EndShow | Action::CustomShow { .. } => return None,
        };
        (to < self.0.len()).then(|| Target::Destination(self.start_of(to).into()))
    }
}

/// Text that has yet to enter leaves no `ink`, and is no link.
fn gather<'a>(shapes: &'a [Arc<StagedShape>], ink: &[Rect], areas: &mut Vec<(Rect, &'a Action)>) {
    for staged in shapes {
        let whole = || match staged.outline.is_empty() {
            true => Rect::from_center_size(staged.center, staged.size),
            false => staged.outline.bounding_box(),
        };
        areas.extend(staged.shape.action.as_ref().map(|action| (whole(), action)));
        let shown = staged.links.iter().filter(|(area, _)| ink.iter().any(|ink| ink.overlaps(*area)));
        areas.extend(shown.map(|(area, action)| (*area, action)));
        gather(&staged.members, ink, areas);
    }
}
