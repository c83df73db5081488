//! Work that a player would do at a click, in a form that another thread can do beforehand.

use std::sync::{Arc, LazyLock};

use kinedeck_layout::Stage;
use kinedeck_model::{Ticks, Warning};
use kinedeck_picture::Sheet;

use super::Player;
use super::route::Onward;
use super::visit::Visit;
use crate::cast::Cast;
use crate::playback::Playback;
use crate::score::Score;

/// Slides that stay laid out.
const MOST_CASTS: usize = 8;

/// Laid out by whichever thread first asks.
pub(super) type LazyCast = Arc<LazyLock<Arc<Cast>, Box<dyn FnOnce() -> Arc<Cast> + Send>>>;

/// One slide that is likely to be shown soon.
pub struct Preparation {
    /// In the deck.
    pub index: usize,
    cast: LazyCast,
    withheld_shader: Option<Warning>,
}

impl Preparation {
    /// Lays the slide out for the player that this came from. Returns it as authored, with its problems.
    pub fn run(self) -> (Arc<Sheet>, Vec<Warning>) {
        let cast = LazyLock::force(&self.cast);
        crate::physics::prepare(cast);
        let warnings = cast.stage.slide.warnings.iter().chain(&cast.stage.warnings).chain(&cast.score.warnings);
        (Arc::new(cast.stage.sheet()), warnings.cloned().chain(self.withheld_shader).collect())
    }
}

impl Player {
    /// Lays out the slide with this index now, so that going to it takes no time, and returns its problems.
    pub fn prepare(&mut self, slide: usize) -> Vec<Warning> {
        if slide < self.deck.slides.len() { self.preparation(slide).run().1 } else { Vec::new() }
    }

    /// For the slide that shows, the one after it and the one before.
    pub fn preparations(&mut self, time: Ticks) -> Vec<Preparation> {
        let Some(route) = self.showing(time).map(|visit| visit.route.clone()) else { return Vec::new() };
        let next = if let Onward::To(next) | Onward::Back(next) = route.onward(&self.deck) { Some(next) } else { None };
        let routes = [Some(route.clone()), next, route.backward(&self.deck)];
        routes.into_iter().flatten().map(|route| self.preparation(route.slide())).collect()
    }

    /// What the next click leads to, once it is at rest. `None` if that is the end.
    pub fn upcoming(&mut self, time: Ticks) -> Option<Arc<Sheet>> {
        self.upcoming_later(time).map(|work| work())
    }

    /// [`Player::upcoming`] as work that is yet to be done, since it may have to simulate a whole effect.
    pub fn upcoming_later(&mut self, time: Ticks) -> Option<impl FnOnce() -> Arc<Sheet> + Send + use<>> {
        let visit = self.showing(time)?;
        let (route, clicks, awaits_click) = (visit.route.clone(), visit.clicks(), visit.rest().1);
        let (slide, clicks) = match route.onward(&self.deck) {
            _ if awaits_click => (route.slide(), clicks + 1),
            Onward::To(next) => (next.slide(), 0),
            Onward::Back(next) => (next.slide(), usize::MAX),
            Onward::End => return None,
        };
        let cast = self.lazy_cast(slide);
        Some(move || {
            let mut visit = Visit::new(route, Playback::of(LazyLock::force(&cast).clone()), Ticks::ZERO, None);
            visit.skip(Ticks::ZERO, clicks);
            visit.playback.sheet(Ticks::ZERO)
        })
    }

    fn preparation(&mut self, index: usize) -> Preparation {
        let withheld_shader = self.pacing.withheld_shader(&self.deck, self.deck.slides[index].get());
        Preparation { index, cast: self.lazy_cast(index), withheld_shader }
    }

    pub(super) fn cast(&mut self, slide: usize) -> Arc<Cast> {
        LazyLock::force(&self.lazy_cast(slide)).clone()
    }

    fn lazy_cast(&mut self, slide: usize) -> LazyCast {
        let known = self.casts.iter().position(|(index, _)| *index == slide).and_then(|at| self.casts.remove(at));
        let cast = known.map(|(_, cast)| cast).unwrap_or_else(|| {
            let (deck, fonts) = (self.deck.clone(), self.fonts.clone());
            Arc::new(LazyLock::new(Box::new(move || {
                let stage = Arc::new(Stage::new(&deck, slide, &fonts));
                let score = Arc::new(Score::new(&deck, &stage.slide));
                Arc::new(Cast::new(stage, score))
            })))
        });
        if self.casts.len() >= MOST_CASTS {
            self.casts.pop_front();
        }
        self.casts.push_back((slide, cast.clone()));
        cast
    }
}
