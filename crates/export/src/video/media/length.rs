//! How long recordings last, and how long they keep a slide of a video up.

use kinedeck_model::{Deck, Limits, Recording, Slide, Ticks, Warning};
use kinedeck_motion::{Pace, Pacing};

use super::library::{Need, Opened, open};
use super::playing::{Role, trimmed};

/// After trimming. It reads through the whole file, a clip's by ffmpeg.
pub fn recording_length(recording: &Recording, limits: Limits) -> Result<Ticks, Warning> {
    let part = trimmed(recording, measured(recording, limits)?.length);
    Ok(part.end - part.start)
}

/// `pace.length`, or else until the slide's sounds and clips have ended. Also tells which of them cannot play.
pub fn length_with_media(deck: &Deck, slide: &Slide, pace: &Pace, pacing: &Pacing) -> (Ticks, Vec<Warning>) {
    let (mut ends, mut warnings) = (Vec::new(), Vec::new());
    for role in Role::in_video(slide, pace) {
        match measured(&role.recording, deck.limits) {
            Ok(opened) => ends.extend(role.played(opened).keeps_slide_until()),
            Err(warning) => warnings.push(warning.on_shape(role.name())),
        }
    }
    ends.retain(|_| waits_for_media(deck, slide, pacing));
    (ends.into_iter().fold(pace.length, Ticks::max), warnings)
}

/// A slide with timing of its own keeps to that.
pub fn waits_for_media(deck: &Deck, slide: &Slide, pacing: &Pacing) -> bool {
    let advances = slide.advance.after.is_some() && !pacing.ignore_timings && !deck.show.ignore_timings;
    (!advances || pacing.narrated.contains_key(&slide.id)) && !pacing.rehearsed.contains_key(&slide.id)
}

fn measured(recording: &Recording, limits: Limits) -> Result<Opened, Warning> {
    open(recording, Need::Length, limits, &|| false).map_err(|failure| failure.warning(recording))
}
