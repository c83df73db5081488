//! Which slide comes next: hidden slides, custom shows and looping.

use kinedeck_model::{Deck, SlideId};

/// Links into custom shows that return may nest this deep.
const MOST_RETURNS: usize = 64;

/// A place in the deck or in a custom show.
#[derive(Clone, Debug)]
pub struct Route {
    /// The custom show's indices into the deck; `None` is the deck's own order.
    order: Option<Vec<usize>>,
    position: usize,
    /// Where to go back to when the custom show ends.
    returns: Vec<(Option<Vec<usize>>, usize)>,
}

pub enum Onward {
    To(Route),
    /// To the slide whose link opened a custom show.
    Back(Route),
    End,
}

impl Route {
    /// `None` if there is nothing to show.
    pub fn start(deck: &Deck, custom_show: Option<&str>, first_slide: Option<usize>) -> Option<Self> {
        let route = Self { order: custom_show.and_then(|name| order_of(deck, name)), position: 0, returns: Vec::new() };
        first_slide.and_then(|slide| route.jump(deck, slide)).or_else(|| route.first(deck))
    }

    /// Its index in the deck.
    pub fn slide(&self) -> usize {
        self.slide_at(self.position)
    }

    pub fn first(&self, deck: &Deck) -> Option<Self> {
        self.find(deck, 0..self.length(deck))
    }

    pub fn last(&self, deck: &Deck) -> Option<Self> {
        self.find(deck, (0..self.length(deck)).rev())
    }

    pub fn onward(&self, deck: &Deck) -> Onward {
        let mut returns = self.returns.clone();
        match (self.find(deck, self.position + 1..self.length(deck)), returns.pop()) {
            (Some(next), _) => Onward::To(next),
            (None, Some((order, position))) => Onward::Back(Self { order, position, returns }),
            (None, None) => self.first(deck).filter(|_| deck.show.looping).map_or(Onward::End, Onward::To),
        }
    }

    pub fn backward(&self, deck: &Deck) -> Option<Self> {
        let wraps = deck.show.looping && self.returns.is_empty();
        self.find(deck, (0..self.position).rev()).or_else(|| self.last(deck).filter(|_| wraps))
    }

    /// A slide that the custom show lacks takes the show back to the whole deck.
    pub fn jump(&self, deck: &Deck, slide: usize) -> Option<Self> {
        let own = self.order.as_ref().and_then(|order| order.iter().position(|index| *index == slide));
        let in_deck =
            || (slide < deck.slides.len()).then_some(Self { order: None, position: slide, returns: Vec::new() });
        own.map(|position| Self { position, ..self.clone() }).or_else(in_deck)
    }

    pub fn custom_show(&self, deck: &Deck, name: &str, then_return: bool) -> Option<Self> {
        let mut returns = self.returns.clone();
        if then_return && returns.len() < MOST_RETURNS {
            returns.push((self.order.clone(), self.position));
        }
        Self { order: Some(order_of(deck, name)?), position: 0, returns }.first(deck)
    }

    fn length(&self, deck: &Deck) -> usize {
        self.order.as_ref().map_or(deck.slides.len(), Vec::len)
    }

    fn slide_at(&self, position: usize) -> usize {
        self.order.as_ref().map_or(position, |order| order[position])
    }

    fn find(&self, deck: &Deck, mut positions: impl Iterator<Item = usize>) -> Option<Self> {
        let position = positions.find(|position| !deck.slides[self.slide_at(*position)].get().hidden)?;
        Some(Self { position, ..self.clone() })
    }
}

pub fn index_of(deck: &Deck, id: SlideId) -> Option<usize> {
    deck.slides.iter().position(|slide| slide.id() == id)
}

fn order_of(deck: &Deck, name: &str) -> Option<Vec<usize>> {
    let (_, slides) = deck.show.custom_shows.iter().find(|(own, _)| own == name)?;
    Some(slides.iter().filter_map(|id| index_of(deck, *id)).collect())
}
