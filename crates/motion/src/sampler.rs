//! The value of each channel at one moment: leaves lie over each other in the order in which they started.

use std::sync::{Arc, OnceLock};

use kinedeck_model::Ticks;
use kinedeck_model::timing::ColorSpace;
use kinedeck_picture::Color;
use kinedeck_picture::kurbo::Point;

use crate::cast::{Cast, Figure};
use crate::clock::Progress;
use crate::curve::{Found, Frame, Setting};
use crate::instruments::Film;
use crate::quantity::{self, Channel, Contribution, Quantity, number};
use crate::rig::Driven;
use crate::schedule::Play;
use crate::score::{ActorId, Change, Score, Step};

/// An instrument with no more plays than this on its channels is solved only when it is first shown.
const SHORT_CHAIN: usize = 16;

/// Where physics has put an actor, before the actors around it move it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyPose {
    /// In points.
    pub center: Point,
    /// Degrees clockwise, on top of the authored angle.
    pub angle: f64,
}

/// The pose of an actor, this far into the film of the play with this index. `None` leaves it to other leaves.
pub type Bodies<'a> = &'a dyn Fn(usize, ActorId, Ticks) -> Option<BodyPose>;

/// Times are the slide's.
pub struct Sampler {
    pub cast: Arc<Cast>,
    /// Later ones lie over earlier ones.
    pub plays: Vec<Play>,
    /// For each actor, the plays on each of its channels.
    tracks: Vec<Vec<(Channel, Vec<usize>)>>,
    /// By play.
    found: Vec<OnceLock<Found>>,
    films: Vec<OnceLock<Box<Film>>>,
}

/// The slide at one time.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub sampler: &'a Sampler,
    when: When,
    bodies: Bodies<'a>,
    /// What the rig gives, which lies over every play.
    driven: Option<&'a Driven>,
}

#[derive(Clone, Copy)]
enum When {
    At(Ticks),
    /// As the play with this index finds it.
    StartOf(usize),
}

impl Sampler {
    pub fn new(cast: Arc<Cast>, plays: Vec<Play>) -> Self {
        let mut tracks = vec![Vec::<(Channel, Vec<usize>)>::new(); cast.score.actors.len()];
        for (index, play) in plays.iter().enumerate() {
            let step = &cast.score.leaves[play.leaf];
            for &actor in step.actors.iter().chain(&step.bystanders).filter(|actor| cast.figure(**actor).is_some()) {
                for &channel in step.change.channels() {
                    match tracks[actor].iter_mut().find(|track| track.0 == channel) {
                        Some(track) => track.1.push(index),
                        None => tracks[actor].push((channel, vec![index])),
                    }
                }
            }
        }
        let sampler = Self {
            found: vec![OnceLock::new(); plays.len()],
            films: vec![OnceLock::new(); plays.len()],
            cast,
            plays,
            tracks,
        };
        // Each start rests on the one before. Taking them in order keeps a long chain from running out of stack.
        let is_physics = |play: &usize| matches!(sampler.step(*play).change.as_ref(), Change::Physics(_));
        for play in (0..sampler.plays.len()).take_while(|play| !is_physics(play)) {
            let moment = sampler.at(Ticks::ZERO, &|_, _, _| None);
            moment.found(play);
            let actors = sampler.step(play).actors.iter();
            if actors.flat_map(|actor| sampler.tracks(*actor)).any(|(_, track)| track.len() > SHORT_CHAIN) {
                moment.film(play);
            }
        }
        sampler
    }

    pub fn score(&self) -> &Score {
        &self.cast.score
    }

    pub fn step(&self, play: usize) -> &Step {
        &self.score().leaves[self.plays[play].leaf]
    }

    /// The channels that some play changes, each with those plays.
    pub fn tracks(&self, actor: ActorId) -> &[(Channel, Vec<usize>)] {
        &self.tracks[actor]
    }

    pub fn at<'a>(&'a self, time: Ticks, bodies: Bodies<'a>) -> Moment<'a> {
        Moment { sampler: self, when: When::At(time), bodies, driven: None }
    }

    pub fn frame(&self, figure: &Figure) -> Frame {
        let slide = self.cast.stage.size;
        let Figure { center, size, .. } = figure;
        [center.x / slide.width, center.y / slide.height, size.width / slide.width, size.height / slide.height]
    }

    pub fn authored(&self, figure: &Figure, channel: Channel) -> Quantity {
        let shapes = || std::iter::successors(Some(&figure.shape), |shape| shape.members.first());
        let color = |color: Option<Color>, usual| quantity::from_color(color.unwrap_or(usual));
        match channel {
            Channel::X | Channel::Y | Channel::Width | Channel::Height => number(self.frame(figure)[channel as usize]),
            Channel::Scale | Channel::Opacity | Channel::FontSize => [1.0, 1.0, 0.0, 0.0],
            Channel::FillColor => color(shapes().find_map(|shape| shape.fill_color), Color::WHITE),
            Channel::LineColor => color(shapes().find_map(|shape| shape.line_color), Color::BLACK),
            Channel::TextColor | Channel::Dim => color(figure.text_color, Color::BLACK),
            _ => number(0.0),
        }
    }
}

impl<'a> Moment<'a> {
    pub fn with(self, driven: &'a Driven) -> Self {
        Self { driven: Some(driven), ..self }
    }

    /// The slide as the play with this index finds it.
    pub fn at_start_of(self, play: usize) -> Self {
        Self { when: When::StartOf(play), driven: None, ..self }
    }

    /// With the topmost play that gives it. `None` while it is as authored.
    pub fn value(&self, actor: ActorId, channel: Channel) -> Option<(usize, Quantity)> {
        if let Some(value) = self.driven.and_then(|driven| driven.get(&(actor, channel))) {
            return Some((usize::MAX, number(*value)));
        }
        let mut track = &self.sampler.tracks[actor].iter().find(|track| track.0 == channel)?.1[..];
        if let When::StartOf(later) = self.when {
            track = &track[..track.partition_point(|play| *play < later)];
        }
        let figure = self.sampler.cast.figure(actor)?;
        let (mut top, mut value, mut above) = (None, None, Vec::new());
        for &play in track.iter().rev() {
            let Some(own) = self.progress(play).and_then(|at| self.contribution(play, actor, figure, channel, at))
            else {
                continue;
            };
            top.get_or_insert(play);
            if let Contribution::Replace(replaced) = own {
                value = Some(replaced);
                break;
            }
            above.push(own);
        }
        for own in above.into_iter().rev() {
            value = Some(own.over(value, || self.sampler.authored(figure, channel)));
        }
        top.zip(value.filter(|value| value.iter().all(|part| part.is_finite())))
    }

    pub fn value_or_authored(&self, actor: ActorId, figure: &Figure, channel: Channel) -> Quantity {
        self.value(actor, channel).map_or_else(|| self.sampler.authored(figure, channel), |(_, value)| value)
    }

    fn progress(&self, play: usize) -> Option<Progress> {
        let (plays, score) = (&self.sampler.plays, self.sampler.score());
        match self.when {
            When::At(time) => plays[play].progress(score, time),
            When::StartOf(later) => plays[play].progress_at_start_of(&plays[later], score),
        }
    }

    fn contribution(
        &self,
        play: usize,
        actor: ActorId,
        figure: &Figure,
        channel: Channel,
        progress: Progress,
    ) -> Option<Contribution> {
        let (stage, step) = (&self.sampler.cast.stage, self.sampler.step(play));
        let replace = |value| Some(Contribution::Replace(number(value)));
        match step.change.as_ref() {
            Change::Nothing | Change::Media(_) => None,
            Change::Curve(curve) => {
                let (authored, found) = (self.sampler.frame(figure), self.found(play));
                curve.at(progress, &Setting { authored, found, color: &|color| stage.color(color) })
            }
            Change::Motion { path, from_slide_origin, adds, accumulate } => {
                let laps = if *accumulate { progress.repeats } else { 0.0 };
                let place = path.at(progress.share) + path.at(1.0).to_vec2() * laps;
                let offset = if channel == Channel::X { place.x } else { place.y };
                match (adds, from_slide_origin) {
                    (true, _) => Some(Contribution::Offset(number(offset), ColorSpace::Rgb)),
                    (false, true) => replace(offset),
                    (false, false) => replace(self.sampler.frame(figure)[channel as usize] + offset),
                }
            }
            Change::Filter { .. } => replace(progress.share.clamp(0.0, 1.0)),
            Change::Instrument { .. } => {
                let value = self.film(play)?.value(channel, progress, self.sampler.frame(figure), stage.size.into());
                Some(Contribution::Replace(value))
            }
            Change::Physics(_) => {
                let film = self.sampler.score().nodes[step.node].clock.pass;
                let pose = (self.bodies)(play, actor, film.scaled(progress.share.clamp(0.0, 1.0)))?;
                replace(match channel {
                    Channel::X => pose.center.x / stage.size.width,
                    Channel::Y => pose.center.y / stage.size.height,
                    _ => pose.angle,
                })
            }
        }
    }

    pub fn film(&self, play: usize) -> Option<&'a Film> {
        let (step, known) = (self.sampler.step(play), &self.sampler.films[play]);
        let (Change::Instrument { instrument, .. }, &[actor]) = (step.change.as_ref(), &step.actors[..]) else {
            return None;
        };
        let (figure, seconds) =
            (self.sampler.cast.figure(actor)?, self.sampler.score().nodes[step.node].clock.pass.seconds());
        let film = known.get().unwrap_or_else(|| {
            let film = Film::solve(instrument, seconds, self.at_start_of(play), actor, figure);
            known.get_or_init(|| Box::new(film))
        });
        Some(film)
    }

    fn found(&self, play: usize) -> Found {
        let step = self.sampler.step(play);
        let (Change::Curve(curve), &[actor]) = (step.change.as_ref(), &step.actors[..]) else {
            return Found::default();
        };
        let Some(figure) = self.sampler.cast.figure(actor).filter(|_| curve.looks_back) else {
            return Found::default();
        };
        // Not `get_or_init`: working it out may run physics, which samples the slide in turn.
        self.sampler.found[play].get().copied().unwrap_or_else(|| {
            let before = self.at_start_of(play);
            let value = |channel| before.value_or_authored(actor, figure, channel);
            let found = Found { value: value(curve.channel), frame: Channel::FRAME.map(|channel| value(channel)[0]) };
            *self.sampler.found[play].get_or_init(|| found)
        })
    }
}
