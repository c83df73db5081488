use std::str::FromStr;

use kinedeck_model::Deck;

use crate::Error;

/// Slides by their numbers in the file, such as `1-3,7,10-`. The default is the whole show.
///
/// A range is clipped at the deck's end and leaves out hidden slides; a slide named singly is always taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection(Vec<Pick>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pick {
    Single(usize),
    Range(usize, usize),
}

impl Default for Selection {
    fn default() -> Self {
        Self(vec![Pick::Range(1, usize::MAX)])
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse().ok().filter(|number| *number >= 1);
        let pick = |part: &str| match part.split_once(['-', '\u{2013}']) {
            None => number(part).map(Pick::Single),
            Some((first, last)) if last.trim().is_empty() => Some(Pick::Range(number(first)?, usize::MAX)),
            Some((first, last)) => {
                (number(first)? <= number(last)?).then_some(Pick::Range(number(first)?, number(last)?))
            }
        };
        let refusal = |part| Error::BadCall(format!("{part:?} is no slide or range; count from 1, as in 1-3,7,10-"));
        text.split(',').map(|part| pick(part).ok_or_else(|| refusal(part))).collect::<Result<_, _>>().map(Self)
    }
}

impl Selection {
    pub fn single(number: usize) -> Self {
        Self(vec![Pick::Single(number)])
    }

    /// Indices into the deck's slides. Never empty.
    pub(crate) fn indices(&self, deck: &Deck) -> Result<Vec<usize>, Error> {
        let count = deck.slides.len();
        if count == 0 {
            return Err(Error::NothingToShow("the deck has no slides"));
        }
        let missing = |number| Error::BadCall(format!("there is no slide {number}; the deck has {count}"));
        let mut indices = Vec::new();
        for pick in &self.0 {
            match *pick {
                Pick::Single(number) if (1..=count).contains(&number) => indices.push(number - 1),
                Pick::Single(number) => return Err(missing(number)),
                Pick::Range(first, last) => indices.extend(shown(deck, first - 1..last.min(count))),
            }
        }
        match self.0.first() {
            _ if !indices.is_empty() => Ok(indices),
            Some(&Pick::Range(first, _)) if first > count => Err(missing(first)),
            _ => Err(Error::NothingToShow("those slides are all hidden; name them singly, as in --slides 1,2")),
        }
    }
}

/// Whether a slide is hidden is known only once it is read, so they are read side by side.
fn shown(deck: &Deck, indices: std::ops::Range<usize>) -> Vec<usize> {
    use rayon::prelude::*;
    indices.into_par_iter().filter(|index| !deck.slides[*index].get().hidden).collect()
}
