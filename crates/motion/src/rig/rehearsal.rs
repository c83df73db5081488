//! What baking needs to know of instruments and of the rig.

use kinedeck_model::Ticks;
use kinedeck_picture::kurbo::{Point, Size};

use crate::Rehearsal;
use crate::clock::Progress;
use crate::instruments::{Film, Stance, stance_of};
use crate::quantity::Channel;
use crate::score::ActorId;

/// An actor as authored.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    pub center: Point,
    pub size: Size,
}

/// An instrument as it first plays.
pub struct Filmed {
    film: Film,
    pub rest: Rest,
    /// Which of a [`Stance`]'s numbers it sets.
    pub sets: [bool; 9],
    /// It also plays on other pieces of text, where it may be solved differently.
    pub takes_turns: bool,
}

impl Filmed {
    /// `laps` of a cycle have gone before.
    pub fn at(&self, share: f64, laps: f64) -> Stance {
        self.film.stance(Progress { share, repeats: laps })
    }
}

impl Rehearsal {
    /// For the leaf with this [`Rehearsal::source_of`]. `None` if it is not played.
    pub fn filmed(&self, source: usize) -> Option<Filmed> {
        let sampler = &self.performance.sampler;
        let own = (0..sampler.plays.len()).filter(|play| sampler.step(*play).source == source);
        let mut staged = own.filter_map(|play| {
            let actor = *sampler.step(play).actors.first()?;
            sampler.cast.figure(actor).filter(|figure| !figure.pictures.is_empty()).map(|_| (play, actor))
        });
        let (play, actor) = staged.next()?;
        let film = self.performance.at(sampler.plays[play].begin(), |moment| moment.film(play).cloned())?;
        let (channels, color) = (sampler.step(play).change.channels(), Channel::FillColor);
        let order = [
            Channel::X,
            Channel::Y,
            Channel::Rotation,
            Channel::Width,
            Channel::Height,
            Channel::Opacity,
            color,
            color,
            color,
        ];
        let takes_turns = staged.any(|(_, other)| other != actor);
        Some(Filmed {
            film,
            rest: self.rest(actor)?,
            sets: order.map(|channel| channels.contains(&channel)),
            takes_turns,
        })
    }

    /// The shapes that the rig may move.
    pub fn driven(&self) -> Vec<ActorId> {
        self.performance.sampler.cast.rig.iter().flat_map(|rig| rig.drives.iter().copied()).collect()
    }

    /// For how long the graph's own time runs, from the start of the slide.
    pub fn graph_time(&self) -> Ticks {
        super::time_length(&self.performance.sampler.cast.stage.slide.rig).unwrap_or_default()
    }

    pub fn rest(&self, actor: ActorId) -> Option<Rest> {
        self.performance.sampler.cast.figure(actor).map(|figure| Rest { center: figure.center, size: figure.size })
    }

    /// Before the groups around it move it.
    pub fn stance(&self, actor: ActorId, time: Ticks) -> Stance {
        let figure = self.performance.sampler.cast.figure(actor);
        figure.map(|figure| self.performance.at(time, |moment| stance_of(moment, actor, figure))).unwrap_or_default()
    }
}
