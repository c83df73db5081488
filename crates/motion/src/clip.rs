use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::timing::NodeId;
use kinedeck_model::transition::Transition;
use kinedeck_model::{Deck, ShapeId, Slide, Ticks, Warning};
use kinedeck_picture::Sheet;

use crate::instruments::stance_of;
use crate::pacing::click_through;
use crate::physics::{self, World};
use crate::playback::Playback;
use crate::rig::Readings;
use crate::score::Score;
use crate::{Cue, EffectSpan, Entrance, Pace, Pacing, Script, ShapePose, Stance, walkthrough};

/// Between the clicks of [`Clip::steps`].
const STEP_PAUSE: Ticks = Ticks::from_millis(1);

/// One slide as a video plays it. Times count from the end of its transition.
pub struct Clip {
    playback: Playback,
    transition: Option<Transition>,
    withheld_shader: Option<Warning>,
    pace: Pace,
    cues: Vec<(Ticks, Cue)>,
}

impl Clip {
    /// Folds the deck's own show settings into `pacing`.
    pub fn new(deck: &Deck, stage: Arc<Stage>, pacing: &Pacing) -> Self {
        let score = Arc::new(Score::new(deck, &stage.slide));
        let script = pacing.script(deck, &stage.slide, &score);
        Self::scripted(deck, stage, score, script, pacing)
    }

    /// For an editor: every click and then every trigger, each `pause` after all before it has played.
    pub fn walkthrough(deck: &Deck, stage: Arc<Stage>, pause: Ticks) -> Self {
        let score = Arc::new(Score::new(deck, &stage.slide));
        let script = walkthrough::script(&score, pause);
        Self::scripted(deck, stage, score, script, &Pacing::default())
    }

    fn scripted(deck: &Deck, stage: Arc<Stage>, score: Arc<Score>, script: Script, pacing: &Pacing) -> Self {
        let slide = stage.slide.clone();
        let pace = pacing.pace(&slide, &score, &script);
        let playback = played(Playback::new(stage, score), &script);
        Self {
            playback,
            transition: pacing.transition_into(&slide),
            withheld_shader: pacing.withheld_shader(deck, &slide),
            pace,
            cues: script.cues,
        }
    }

    /// The same as [`Clip::pace`], without the cost of layout.
    pub fn pace_of(deck: &Deck, slide: &Slide, pacing: &Pacing) -> Pace {
        let score = Arc::new(Score::new(deck, slide));
        pacing.pace(slide, &score, &pacing.script(deck, slide, &score))
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    /// The clicks, and all else that the presenter does, in order of time.
    pub fn cues(&self) -> &[(Ticks, Cue)] {
        &self.cues
    }

    /// When each effect plays. One that the cues never start is left out.
    pub fn effect_spans(&self) -> BTreeMap<NodeId, EffectSpan> {
        walkthrough::spans(&self.playback.cast().score, self.playback.timeline())
    }

    pub fn stage(&self) -> &Arc<Stage> {
        &self.playback.cast().stage
    }

    /// Effects that cannot be played.
    pub fn warnings(&self) -> Vec<Warning> {
        let physics = self.playback.physics(self.pace.length).into_iter().flat_map(|(physics, _)| physics.warnings());
        self.playback.cast().score.warnings.iter().chain(&self.withheld_shader).cloned().chain(physics).collect()
    }

    /// `None` until the first physics effect makes it.
    pub fn world(&self, time: Ticks) -> Option<World> {
        let (physics, slide_time) = self.playback.physics(time)?;
        self.playback.at(time, |moment| physics.world(moment, slide_time))
    }

    /// [`Clip::sheet`], with the bodies of physics drawn over it.
    pub fn sheet_with_colliders(&self, time: Ticks) -> Arc<Sheet> {
        let mut sheet = self.sheet(time);
        Arc::make_mut(&mut sheet).layers.extend(self.colliders(time));
        sheet
    }

    /// The drawing of those bodies alone.
    pub fn colliders(&self, time: Ticks) -> Vec<kinedeck_picture::Layer> {
        self.playback.at(time, |moment| physics::colliders(moment, self.world(time)))
    }

    pub fn sheet(&self, time: Ticks) -> Arc<Sheet> {
        self.playback.sheet(time)
    }

    /// The sheet is the same from `time` until just before the result. `time` itself while anything moves.
    pub fn still_until(&self, time: Ticks) -> Ticks {
        self.playback.still_until(time)
    }

    /// The slide at rest before the first click, and after each.
    pub fn steps(&self) -> Vec<Arc<Sheet>> {
        let cast = self.playback.cast();
        let script = click_through(&cast.score, &[], STEP_PAUSE, STEP_PAUSE);
        let playback = played(Playback::of(cast.clone()), &script);
        let ends = script.cues.iter().map(|(time, _)| *time).chain([script.length]);
        ends.map(|end| playback.sheet(end - STEP_PAUSE)).collect()
    }

    /// Every shape, members of groups included, back to front.
    pub fn poses(&self, time: Ticks) -> Vec<ShapePose> {
        self.playback.poses(time)
    }

    /// One of [`Clip::poses`], without the cost of the others.
    pub fn pose(&self, shape: ShapeId, time: Ticks) -> Option<ShapePose> {
        self.playback.at(time, |moment| crate::performance::pose_among(moment, &moment.sampler.cast.roles, shape))
    }

    /// What effects other than simulated ones make of a whole shape. `None` if it is not on the stage.
    pub fn stance(&self, shape: ShapeId, time: Ticks) -> Option<Stance> {
        let cast = self.playback.cast();
        let actor = cast.score.whole(shape)?;
        let figure = cast.figure(actor)?;
        Some(self.playback.at(time, |moment| stance_of(moment, actor, figure)))
    }

    /// `None` if the slide has no update graph, or a broken one.
    pub fn readings(&self, time: Ticks) -> Option<Readings> {
        self.playback.readings(time)
    }

    /// The transition into this slide, from the end of `previous` or else from black.
    pub fn entrance(&self, previous: Option<&Clip>) -> Entrance {
        self.entrance_by(self.transition.as_ref(), previous)
    }

    /// The same, with another transition.
    pub fn entrance_by(&self, transition: Option<&Transition>, previous: Option<&Clip>) -> Entrance {
        Entrance::new(transition, previous.map(|clip| (&clip.playback, clip.pace.length)), &self.playback)
    }
}

fn played(mut playback: Playback, script: &Script) -> Playback {
    for &(time, cue) in &script.cues {
        playback.cue(time, cue);
    }
    playback
}
