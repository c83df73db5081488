//! One slide, laid out and scheduled.

use std::sync::{Arc, OnceLock};

use kinedeck::model::Deck;
use kinedeck::motion::{Clip, Entrance};
use kinedeck::{Fonts, Ticks};
use kinedeck_layout::Stage;
use kinedeck_picture::{Frame, Sheet};

/// Each part is made on first use. Times count from the end of the transition, so those within it are negative.
pub struct Scene {
    pub deck: Arc<Deck>,
    pub index: usize,
    pub stage: Arc<Stage>,
    fonts: Arc<Fonts>,
    authored: OnceLock<Arc<Sheet>>,
    clip: OnceLock<Clip>,
    entrance: OnceLock<Entrance>,
}

impl Scene {
    /// Clicks and triggers come by themselves, after a rest that is long enough to see and short enough to loop over.
    pub const PAUSE: Ticks = Ticks::from_millis(500);

    /// Shapes that `earlier` has laid out, and that have not changed since, are not laid out again.
    pub fn new(deck: Arc<Deck>, index: usize, fonts: Arc<Fonts>, earlier: Option<&Self>) -> Self {
        let stage = match earlier.filter(|earlier| earlier.stage.slide.id == deck.slides[index].id()) {
            Some(earlier) => earlier.stage.updated(&deck, index),
            None => Stage::new(&deck, index, &fonts),
        };
        let (authored, clip, entrance) = Default::default();
        Self { deck, index, stage: Arc::new(stage), fonts, authored, clip, entrance }
    }

    pub fn clip(&self) -> &Clip {
        self.clip.get_or_init(|| Clip::walkthrough(&self.deck, self.stage.clone(), Self::PAUSE))
    }

    /// The first and the last moment.
    pub fn span(&self) -> (Ticks, Ticks) {
        (-self.clip().pace().transition, self.clip().pace().length)
    }

    /// Every shape where the author put it.
    pub fn authored(&self) -> Arc<Sheet> {
        self.authored.get_or_init(|| Arc::new(self.stage.sheet())).clone()
    }

    /// The slide that a show plays before this one.
    pub fn previous(&self) -> Option<Self> {
        let index = (0..self.index).rfind(|before| !self.deck.slides[*before].get().hidden)?;
        Some(Self::new(self.deck.clone(), index, self.fonts.clone(), None))
    }

    /// `None` gives the slide as authored.
    pub fn frame(&self, time: Option<Ticks>) -> Frame {
        match time {
            None => Frame::Sheet(self.authored()),
            Some(time) if time < Ticks::ZERO && self.span().0 < Ticks::ZERO => {
                let enter = || self.clip().entrance(self.previous().as_ref().map(Self::clip));
                self.entrance.get_or_init(enter).frame((1.0 - time.seconds() / self.span().0.seconds()).max(0.0))
            }
            Some(time) => Frame::Sheet(self.clip().sheet(time.max(Ticks::ZERO))),
        }
    }
}
