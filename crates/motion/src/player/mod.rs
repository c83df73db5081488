//! A slide show without a window: a pure function of the deck, the input log and the time.

mod hit;
mod log;
mod preparation;
mod route;
mod visit;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use kinedeck_layout::Fonts;
use kinedeck_model::timing::Leaf;
use kinedeck_model::{Action, Deck, ShapeId, SlideId, Ticks};
use kinedeck_picture::Frame;
use kinedeck_picture::kurbo::{Point, Size};

pub use self::hit::Hit;
pub use self::log::{Input, InputLog, Logged};
use self::preparation::LazyCast;
pub use self::preparation::Preparation;
use self::route::{Onward, Route};
use self::visit::Visit;
use crate::entrance::{BEFORE_START, black};
use crate::playback::{Cue, Playback};
use crate::score::Gesture;
use crate::{Pacing, Script, media};

/// Times count from the start of the show. They may be asked for in any order; `&mut` is only for what it remembers.
pub struct Player {
    deck: Deck,
    fonts: Arc<Fonts>,
    pacing: Pacing,
    log: InputLog,
    show: Show,
    /// By index in the deck, the latest used last.
    casts: VecDeque<(usize, LazyCast)>,
}

/// The show, played up to `time`.
#[derive(Default)]
struct Show {
    has_begun: bool,
    time: Ticks,
    /// How many of the log's inputs it has taken.
    taken: usize,
    /// `None` if the deck has nothing to show.
    visit: Option<Visit>,
    /// When it went past its last slide.
    ended: Option<Ticks>,
    /// How often it has come to a slide.
    arrivals: usize,
    last_viewed: Option<usize>,
    hovered: Option<ShapeId>,
    /// The longest visit so far to each slide that has been left.
    scripts: BTreeMap<SlideId, Script>,
}

/// Where a show stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// An index into the deck.
    pub slide: usize,
    /// Made on this slide so far.
    pub clicks: usize,
    pub in_transition: bool,
    /// It has gone past its last slide, and shows black.
    pub ended: bool,
}

/// One stay on a slide. [`Player::media`] changes only when this does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stay {
    /// Rises with each arrival on a slide.
    pub number: usize,
    /// An index into the deck.
    pub slide: usize,
    /// When its transition began, and when that ends.
    pub entered: Ticks,
    pub zero: Ticks,
    /// It was taken up at rest, as on coming back to it.
    pub is_resumed: bool,
    /// How much the presenter has done on it.
    pub cues: usize,
}

/// What only the program around a player can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A link to the web or to mail.
    Open(String),
    /// The presenter went on from the black screen at the end.
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Forward,
    /// With no transition, and with all its effects played.
    Backward,
}

impl Player {
    /// Of `pacing`, it uses the transition for slides that have none, and the click pause on slides that advance by
    /// themselves.
    pub fn new(deck: Deck, fonts: Arc<Fonts>, pacing: &Pacing, mut log: InputLog) -> Self {
        log.inputs.sort_by_key(Logged::time);
        log.ignore_timings |= pacing.ignore_timings;
        let pacing = Pacing { ignore_timings: log.ignore_timings, ..pacing.clone() };
        Self { deck, fonts, pacing, log, show: Show::default(), casts: VecDeque::new() }
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn log(&self) -> &InputLog {
        &self.log
    }

    /// Adds to the log. An input is never earlier than the one before it.
    pub fn input(&mut self, time: Ticks, input: Input) -> Option<Request> {
        let earliest = self.log.inputs.last().map_or(0.0, |last| last.seconds);
        let logged = Logged { seconds: time.seconds().max(earliest), input };
        self.seek(logged.time());
        let hovered = self.show.hovered;
        let request = self.apply(logged.time().max(Ticks::ZERO), input);
        // Most movements of the pointer change nothing, and would only swell the log.
        if !matches!(input, Input::Point { .. }) || hovered != self.show.hovered {
            self.log.inputs.push(logged);
            self.show.taken += 1;
        }
        request
    }

    pub fn frame(&mut self, time: Ticks) -> Frame {
        match self.showing(time) {
            Some(visit) => visit.frame(time.max(Ticks::ZERO)),
            None => Frame::Sheet(black(Size::new(self.deck.width.points(), self.deck.height.points()))),
        }
    }

    /// The frame is the same from `time` until just before the result, unless the log grows.
    pub fn still_until(&mut self, time: Ticks) -> Ticks {
        let own =
            self.showing(time).map(|visit| visit.still_until(time).min(visit.next_advance().unwrap_or(Ticks::MAX)));
        let next_input = self.log.inputs.get(self.show.taken).map(Logged::time);
        own.into_iter().chain(next_input).min().unwrap_or(Ticks::MAX)
    }

    /// `None` if the deck has nothing to show.
    pub fn position(&mut self, time: Ticks) -> Option<Position> {
        self.seek(time);
        let (visit, ended) = (self.show.visit.as_ref()?, self.show.ended.is_some());
        Some(Position { slide: visit.route.slide(), clicks: visit.clicks(), in_transition: time < visit.zero, ended })
    }

    /// `None` while no slide shows.
    pub fn stay(&mut self, time: Ticks) -> Option<Stay> {
        self.seek(time);
        let number = self.show.arrivals;
        let Visit { route, entered, zero, skipped, cues, .. } = self.showing(time)?;
        let (slide, is_resumed) = (route.slide(), *skipped > 0);
        Some(Stay { number, slide, entered: *entered, zero: *zero, is_resumed, cues: cues.len() })
    }

    /// As [`crate::Pace::media`], for the stay at `time`, if the presenter does nothing more.
    pub fn media(&mut self, time: Ticks) -> Vec<(Ticks, Leaf)> {
        let commands = |visit: &Visit| media::commands(&visit.playback.cast().score, &visit.cues, visit.skipped);
        self.showing(time).map(commands).unwrap_or_default()
    }

    /// What a click at this point on the slide would do, other than go on.
    pub fn hit(&mut self, time: Ticks, point: Point) -> Option<Hit> {
        self.seek(time);
        self.hit_by(time, point, &[Gesture::Click])
    }

    /// Whether an [`Input::Drag`] at this point on the slide would take hold of a body.
    pub fn can_grasp(&mut self, time: Ticks, point: Point) -> bool {
        let physics = self.showing(time).and_then(|visit| visit.playback.physics(visit.local(time)));
        physics.is_some_and(|(physics, time)| physics.can_grasp(time, point))
    }

    /// Whether the slide has effects that wait for a click.
    pub fn awaits_click(&mut self, time: Ticks) -> bool {
        self.showing(time).is_some_and(|visit| visit.rest().1)
    }

    /// For [`Pacing::rehearsed`]: how each slide was played up to `time`. Of several visits, the longest counts.
    pub fn rehearsal(&mut self, time: Ticks) -> BTreeMap<SlideId, Script> {
        self.seek(time);
        let mut scripts = self.show.scripts.clone();
        if let Some(visit) = &self.show.visit {
            keep_longest(&mut scripts, visit, self.show.ended.unwrap_or(time));
        }
        scripts
    }

    fn showing(&mut self, time: Ticks) -> Option<&Visit> {
        self.seek(time);
        self.show.visit.as_ref().filter(|_| self.show.ended.is_none())
    }

    fn seek(&mut self, time: Ticks) {
        let time = time.max(Ticks::ZERO);
        if !self.show.has_begun || time < self.show.time {
            self.show = Show { has_begun: true, ..Show::default() };
            let route = Route::start(&self.deck, self.log.custom_show.as_deref(), self.log.first_slide);
            self.enter(Ticks::ZERO, route, Arrival::Forward);
        }
        loop {
            let input = self.log.inputs.get(self.show.taken).copied().filter(|input| input.time() <= time);
            let visit = self.show.visit.as_ref().filter(|_| self.show.ended.is_none());
            let advance =
                visit.and_then(Visit::next_advance).filter(|due| *due <= input.map_or(time, |input| input.time()));
            match (advance, input) {
                (Some(due), _) => {
                    self.show.time = self.show.time.max(due);
                    self.advance(self.show.time);
                }
                (None, Some(input)) => {
                    self.show.taken += 1;
                    self.apply(input.time().max(Ticks::ZERO), input.input);
                }
                (None, None) => return,
            }
        }
    }

    /// What a slide does by itself when its time is up.
    fn advance(&mut self, time: Ticks) {
        match &mut self.show.visit {
            Some(visit) if visit.rest().1 => visit.cue(time, Cue::Next),
            _ => self.go_on(time),
        }
    }

    fn apply(&mut self, time: Ticks, input: Input) -> Option<Request> {
        self.show.time = time;
        let visit = self.show.visit.as_mut()?;
        let route = visit.route.clone();
        match input {
            Input::Next | Input::NextSlide | Input::Click { .. } if self.show.ended.is_some() => {
                return Some(Request::Close);
            }
            Input::Previous | Input::PreviousSlide if self.show.ended.is_some() => self.show.ended = None,
            Input::Next => self.next(time, true),
            Input::Previous if visit.clicks() > 0 => visit.cue(time, Cue::Previous),
            Input::Previous => self.enter(time, route.backward(&self.deck), Arrival::Backward),
            Input::Finish => visit.cue(time, Cue::Finish),
            Input::NextSlide => self.go_on(time),
            Input::PreviousSlide => self.enter(time, route.backward(&self.deck), Arrival::Forward),
            Input::FirstSlide => self.enter(time, route.first(&self.deck), Arrival::Forward),
            Input::LastSlide => self.enter(time, route.last(&self.deck), Arrival::Forward),
            Input::GoTo { slide } => self.enter(time, route.jump(&self.deck, slide), Arrival::Forward),
            Input::Click { x, y } => match self.hit_by(time, Point::new(x, y), &[Gesture::Click]) {
                Some(Hit::Trigger(shape)) => self.gesture(time, Gesture::Click, Some(shape)),
                Some(Hit::Action(action)) => return self.act(time, &action, &route),
                None => self.next(time, !self.deck.slides[route.slide()].get().advance.ignores_click),
            },
            Input::DoubleClick { x, y } => {
                let shape = self.trigger_at(time, Point::new(x, y), &[Gesture::DoubleClick]);
                self.gesture(time, Gesture::DoubleClick, shape);
            }
            Input::Drag { x, y } => visit.cue(time, Cue::Touch(Some((x, y)))),
            Input::Drop => visit.cue(time, Cue::Touch(None)),
            Input::Point { x, y } => {
                let now = self.trigger_at(time, Point::new(x, y), &[Gesture::Enter, Gesture::Leave]);
                let before = std::mem::replace(&mut self.show.hovered, now);
                if before != now {
                    self.gesture(time, Gesture::Leave, before);
                    self.gesture(time, Gesture::Enter, now);
                }
            }
        }
        None
    }

    /// A click that finishes the last effects does not also leave the slide, or they would never be seen. One that
    /// would change nothing in sight, as while a clip plays, does.
    fn next(&mut self, time: Ticks, may_leave: bool) {
        let Some(visit) = &mut self.show.visit else { return };
        match visit.rest() {
            (_, true) => visit.cue(time, Cue::Next),
            (rest, false) if rest > time && visit.still_until(time) < Ticks::MAX => visit.cue(time, Cue::Finish),
            _ if may_leave => self.go_on(time),
            _ => {}
        }
    }

    fn act(&mut self, time: Ticks, action: &Action, route: &Route) -> Option<Request> {
        let deck = &self.deck;
        let to = match action {
            Action::Url(_) => return action.safe_url().map(|url| Request::Open(url.into())),
            Action::NextSlide => return self.apply(time, Input::NextSlide),
            Action::PreviousSlide => route.backward(deck),
            Action::FirstSlide => route.first(deck),
            Action::LastSlide => route.last(deck),
            Action::GoTo(id) => route::index_of(deck, *id).and_then(|slide| route.jump(deck, slide)),
            Action::LastViewedSlide => self.show.last_viewed.and_then(|slide| route.jump(deck, slide)),
            Action::CustomShow { name, then_return } => route.custom_show(deck, name, *then_return),
            Action::EndShow => {
                self.show.ended = Some(time);
                return Some(Request::Close);
            }
        };
        self.enter(time, to, Arrival::Forward);
        None
    }

    fn gesture(&mut self, time: Ticks, gesture: Gesture, shape: Option<ShapeId>) {
        if let Some((visit, shape)) = self.show.visit.as_mut().zip(shape) {
            visit.cue(time, Cue::Gesture(gesture, shape));
        }
    }

    fn hit_by(&self, time: Ticks, point: Point, gestures: &[Gesture]) -> Option<Hit> {
        let visit =
            self.show.visit.as_ref().filter(|visit| self.show.ended.is_none() && visit.local(time) > BEFORE_START)?;
        visit.playback.at(visit.local(time), |moment| hit::find(moment, point, gestures))
    }

    fn trigger_at(&self, time: Ticks, point: Point, gestures: &[Gesture]) -> Option<ShapeId> {
        if let Hit::Trigger(shape) = self.hit_by(time, point, gestures)? { Some(shape) } else { None }
    }

    fn go_on(&mut self, time: Ticks) {
        match self.show.visit.as_ref().map(|visit| visit.route.onward(&self.deck)) {
            Some(Onward::To(route)) => self.enter(time, Some(route), Arrival::Forward),
            Some(Onward::Back(route)) => self.enter(time, Some(route), Arrival::Backward),
            Some(Onward::End) | None => self.show.ended = Some(time),
        }
    }

    /// With no `route`, the show stays where it is.
    fn enter(&mut self, time: Ticks, route: Option<Route>, arrival: Arrival) {
        let Some(route) = route else { return };
        let cast = self.cast(route.slide());
        let slide = cast.stage.slide.clone();
        let is_timed = slide.advance.after.is_some() && !self.pacing.ignore_timings && !self.deck.show.ignore_timings;
        let timed = is_timed.then(|| self.pacing.script(&self.deck, &slide, &cast.score));
        let mut visit = Visit::new(route, Playback::of(cast), time, timed.as_ref());

        let (before, ended) = (self.show.visit.take(), self.show.ended.take());
        if let Some(before) = &before {
            keep_longest(&mut self.show.scripts, before, ended.unwrap_or(time));
            self.show.last_viewed = Some(before.route.slide());
        }
        match (arrival, self.pacing.transition_into(&slide)) {
            (Arrival::Backward, _) => visit.skip(time, usize::MAX),
            (Arrival::Forward, Some(transition)) => {
                visit = visit.with_transition(&transition, before.filter(|_| ended.is_none()))
            }
            (Arrival::Forward, None) => {}
        }
        (self.show.visit, self.show.hovered) = (Some(visit), None);
        self.show.arrivals += 1;
    }
}

fn keep_longest(scripts: &mut BTreeMap<SlideId, Script>, visit: &Visit, left: Ticks) {
    let (kept, script) = (scripts.entry(visit.playback.cast().stage.slide.id).or_default(), visit.script(left));
    if script.length >= kept.length {
        *kept = script;
    }
}
