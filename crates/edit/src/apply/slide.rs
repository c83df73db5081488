use kinedeck_model::physics::SlidePhysics;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Deck, Slide};

use super::{Clipping, Taken, arrange, create, paint, time};
use crate::tree::Path;
use crate::{Fault, Refusal, SlideCommand};

pub fn apply(deck: &Deck, slide: &mut Slide, taken: &mut Taken, command: &SlideCommand) -> Result<(), Refusal> {
    match command {
        SlideCommand::SetHidden(hidden) => slide.hidden = *hidden,
        SlideCommand::Rename(name) => slide.page.name.clone_from(name),
        SlideCommand::SetBackground(paint) => {
            let size = (deck.width.points(), deck.height.points());
            slide.page.background =
                paint.as_ref().map(|paint| paint::fill(deck, "background", paint, size)).transpose()?;
        }
        SlideCommand::SetTransition { name, duration } => {
            let transition = name.as_deref().map(kinedeck_transitions::lookup).transpose();
            slide.transition = transition.map_err(|cause| Refusal::new(Fault::UnknownName, "transition", cause))?;
            if let (Some(transition), Some(duration)) = (&mut slide.transition, duration) {
                transition.duration = time("duration", *duration, 0.001)?;
            }
        }
        SlideCommand::SetShader { file, source, duration } => {
            let fallback = match slide.transition.take().map_or(Effect::Fade, |old| old.effect) {
                Effect::Shader { fallback, .. } => fallback,
                plain => plain.into(),
            };
            let effect = Effect::Shader { file: file.as_str().into(), source: source.as_str().into(), fallback };
            slide.transition = Some(Transition { effect, duration: time("duration", *duration, 0.001)? });
        }
        SlideCommand::SetTransitionDuration(duration) => {
            let transition = slide.transition.as_mut();
            let transition =
                transition.ok_or_else(|| Refusal::impossible("duration", "the slide has no transition"))?;
            transition.duration = time("duration", *duration, 0.001)?;
        }
        SlideCommand::SetAdvance(after) => {
            slide.advance.after = after.map(|after| time("advance", after, 0.0)).transpose()?;
            slide.advance.ignores_click &= after.is_some();
            slide.advance.counts_from_effects =
                after.is_some() && deck.text_rules == kinedeck_model::TextRules::Impress;
        }
        SlideCommand::SetPhysics(physics) => set_physics(slide, physics)?,
        SlideCommand::Rig(command) => super::instrument::apply_to_rig(slide, command)?,
        SlideCommand::AddShape { id, shape, frame, name } => {
            create::add(deck, slide, taken, *id, shape, frame, name.as_deref())?;
            super::instrument::follow_if_connector(slide, *id, &deck.limits);
        }
        SlideCommand::Group { id, shapes, name } => arrange::group(deck, slide, *id, shapes, name.as_deref())?,
        SlideCommand::DuplicateShapes { id, shapes, shift } => {
            Clipping::of(slide.clone().into(), shapes)?.paste(deck, slide, *id, *shift)?
        }
        // These reach past the slide, to the list of slides or the clipboard, and are handled there.
        SlideCommand::Duplicate { .. } | SlideCommand::Move { .. } | SlideCommand::Delete => {}
        SlideCommand::Copy(_) | SlideCommand::Paste { .. } => {}
    }
    Ok(())
}

fn set_physics(slide: &mut Slide, physics: &SlidePhysics) -> Result<(), Refusal> {
    super::effect::check_slide_physics(physics)?;
    for shape in physics.joints.iter().flat_map(|joint| joint.other.into_iter().chain([joint.shape])) {
        Path::to(slide, shape)?;
    }
    slide.physics = physics.clone();
    Ok(())
}
