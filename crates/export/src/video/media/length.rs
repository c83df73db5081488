//! How long recordings keep a slide of a video up.

use kinedeck_model::{Deck, Slide, Ticks, Warning};
use kinedeck_motion::{Pace, Pacing};

use super::library::{Need, open};
use super::playing::Role;

/// `pace.length`, or else until the slide's sounds and clips have ended. Also tells which of them cannot play.
pub fn length_with_media(deck: &Deck, slide: &Slide, pace: &Pace, pacing: &Pacing) -> (Ticks, Vec<Warning>) {
    let (mut ends, mut warnings) = (Vec::new(), Vec::new());
    for role in Role::in_video(slide, pace) {
        match open(&role.recording, Need::Length, deck.limits, &|| false) {
            Ok(opened) => ends.extend(role.played(opened).keeps_slide_until()),
            Err(failure) => warnings.push(failure.warning(&role.recording).on_shape(role.name())),
        }
    }
    (waiting_for(ends, deck, slide, pace, pacing), warnings)
}

/// The slide's length if its recordings have these `ends`. A slide with timing of its own keeps to that.
pub fn waiting_for(ends: Vec<Ticks>, deck: &Deck, slide: &Slide, pace: &Pace, pacing: &Pacing) -> Ticks {
    let advances = slide.advance.after.is_some() && !pacing.ignore_timings && !deck.show.ignore_timings;
    let waits = (!advances || pacing.narrated.contains_key(&slide.id)) && !pacing.rehearsed.contains_key(&slide.id);
    ends.into_iter().filter(|_| waits).fold(pace.length, Ticks::max)
}
