//! When a video clicks, and how long each slide stays up.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::timing::Leaf;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Deck, Slide, SlideId, Ticks, Warning};

use crate::media;
use crate::playback::Cue;
use crate::score::Score;
use crate::timeline::Timeline;

/// How a video clicks through the slides.
#[derive(Clone, Debug, PartialEq)]
pub struct Pacing {
    /// The least time that a slide without timing of its own stays up.
    pub hold: Ticks,
    /// Rest before each click, and after the last effect. Spare hold time lengthens these evenly.
    pub click_pause: Ticks,
    /// Ignores auto-advance and recorded click times.
    pub ignore_timings: bool,
    /// For slides that have none.
    pub transition: Option<Transition>,
    /// Runs the shaders that the deck itself holds, rather than their fallbacks.
    pub allow_shaders: bool,
    /// Slides that play just as they were rehearsed, whatever the other settings say.
    pub rehearsed: BTreeMap<SlideId, Script>,
    /// Slides that follow a voice, and neither the hold nor their own timing.
    pub narrated: BTreeMap<SlideId, Narrated>,
}

impl Default for Pacing {
    fn default() -> Self {
        let (hold, click_pause) = (Ticks::from_millis(5000), Ticks::from_millis(1000));
        Self {
            hold,
            click_pause,
            ignore_timings: false,
            transition: None,
            allow_shaders: false,
            rehearsed: BTreeMap::new(),
            narrated: BTreeMap::new(),
        }
    }
}

/// All that the presenter does on one visit to a slide. Times count from the end of its transition.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// In order of time.
    pub cues: Vec<(Ticks, Cue)>,
    pub length: Ticks,
}

/// What a narration asks of its slide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narrated {
    /// When the first clicks come, from the end of the transition. The others spread over the time that is left.
    pub clicks: Vec<Ticks>,
    pub length: Ticks,
}

/// When things happen on a paced slide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pace {
    pub transition: Ticks,
    /// From the end of the transition, as are `length` and `media`.
    pub clicks: Vec<Ticks>,
    pub length: Ticks,
    /// How many effects an author would count.
    pub effects: usize,
    /// When each leaf that controls a sound or a video starts.
    pub media: Vec<(Ticks, Leaf)>,
}

impl Pacing {
    pub(crate) fn transition_into(&self, slide: &Slide) -> Option<Transition> {
        let own = slide.transition.as_ref().map(|own| match self.allow_shaders {
            true => own.clone(),
            false => Transition { effect: own.effect.without_shader().clone(), ..*own },
        });
        own.or_else(|| self.transition.clone())
    }

    /// If the transition into the slide is a shader that may not run.
    pub(crate) fn withheld_shader(&self, deck: &Deck, slide: &Slide) -> Option<Warning> {
        if let Some(Transition { effect: Effect::Shader { file, source, .. }, .. }) = self.transition_into(slide) {
            let (limit, bytes) = (kinedeck_model::Limit::SHADER_BYTES, source.len() as u64);
            return deck.limits.check(limit, bytes, format_args!("the shader {file:?}")).err().map(Into::into);
        }
        let Effect::Shader { file, .. } = &slide.transition.as_ref()?.effect else { return None };
        let message = format!("the shader {file:?} plays its fallback; give --allow-shaders if you trust this deck");
        (!self.allow_shaders).then(|| Warning::approximated("shader-not-allowed", message))
    }

    pub(crate) fn script(&self, deck: &Deck, slide: &Slide, score: &Arc<Score>) -> Script {
        if let Some(script) = self.rehearsed.get(&slide.id) {
            return script.clone();
        }
        if let Some(Narrated { clicks, length }) = self.narrated.get(&slide.id) {
            let before = [&Ticks::ZERO].into_iter().chain(clicks);
            let waits: Vec<_> = clicks.iter().zip(before).map(|(click, before)| *click - *before).collect();
            return spread(score, &waits, Ticks::ZERO, *length);
        }
        let (advance, pause) = (&slide.advance, self.click_pause);
        let is_timed = !self.ignore_timings && !deck.show.ignore_timings;
        let recorded = if is_timed { &advance.recorded_clicks[..] } else { &[] };
        match advance.after.filter(|_| is_timed) {
            Some(after) if advance.counts_from_effects => click_through(score, recorded, pause, after),
            Some(after) => spread(score, recorded, Ticks::ZERO, after),
            None => spread(score, recorded, pause, self.hold),
        }
    }

    pub(crate) fn pace(&self, slide: &Slide, score: &Arc<Score>, script: &Script) -> Pace {
        let clicks = script.cues.iter().filter(|(_, cue)| *cue == Cue::Next).map(|(time, _)| *time).collect();
        let transition = self.transition_into(slide).map_or(Ticks::ZERO, |transition| transition.duration);
        let (length, effects, media) = (script.length, score.effects, media::commands(score, &script.cues, 0));
        Pace { transition: transition.max(Ticks::ZERO), clicks, length, effects, media }
    }
}

/// Lengthens the pauses evenly until the slide lasts `least`.
fn spread(score: &Arc<Score>, recorded: &[Ticks], pause: Ticks, least: Ticks) -> Script {
    let mut script = click_through(score, recorded, pause, pause);
    let free_clicks = script.cues.len().saturating_sub(recorded.len()) as i64;
    if script.length < least && free_clicks > 0 {
        let pause = pause + Ticks((least - script.length).0 / (free_clicks + 1));
        script = click_through(score, recorded, pause, pause);
    }
    Script { length: script.length.max(least), ..script }
}

/// Clicks at the `recorded` intervals, and after those whenever the slide has rested for `pause`.
pub(crate) fn click_through(score: &Arc<Score>, recorded: &[Ticks], pause: Ticks, last_pause: Ticks) -> Script {
    let mut timeline = Timeline::new(score.clone(), Ticks::ZERO);
    let (mut cues, mut last_click) = (Vec::new(), Ticks::ZERO);
    loop {
        // A recorded click may come before the rest, and a timeline cannot go back.
        let before = recorded.get(cues.len()).map(|wait| (timeline.clone(), *wait));
        let rest = timeline.rest().max(last_click);
        if !timeline.awaits_click() {
            return Script { cues, length: rest + last_pause.max(Ticks::ZERO) };
        }
        (timeline, last_click) = match before {
            Some((timeline, wait)) => (timeline, last_click + wait.max(Ticks::ZERO)),
            None => (timeline, rest + pause.max(Ticks::ZERO)),
        };
        timeline.cue(last_click, Cue::Next);
        cues.push((last_click, Cue::Next));
    }
}
