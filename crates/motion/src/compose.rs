//! Builds the sheet of one moment. What has not changed keeps its pictures, so renderers can pass over it.

use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_layout::{Restyle, StagedParagraph};
use kinedeck_picture::{Item, Layer, Picture, Sheet};

use crate::cast::{ParagraphRole, Role};
use crate::look::{Look, Visibility};
use crate::sampler::Moment;
use crate::score::ActorId;

/// The background and the master.
pub const BACKDROP_LAYERS: usize = 2;

pub fn sheet(moment: Moment) -> Sheet {
    let cast = &moment.sampler.cast;
    let mut composer = Composer {
        moment,
        looks: (0..cast.score.actors.len()).map(|actor| moment.look(actor)).collect(),
        layers: vec![Layer::new(cast.stage.background.clone()), Layer::new(cast.stage.master.clone())],
    };
    for role in &cast.roles {
        composer.shape(role, Visibility::default(), &Restyle::default());
    }
    Sheet { size: cast.stage.size, layers: composer.layers }
}

struct Composer<'a> {
    moment: Moment<'a>,
    /// By actor.
    looks: Vec<Look>,
    layers: Vec<Layer>,
}

impl Composer<'_> {
    fn shape(&mut self, role: &Role, visibility: Visibility, inherited: &Restyle) {
        let Some(whole) = role.whole.filter(|_| role.is_animated || *inherited != Restyle::default()) else {
            if visibility.shows() {
                role.shape.push_layers(&mut self.layers);
            }
            return;
        };
        let (first, visibility) = (self.layers.len(), visibility.within(&self.looks[whole]));
        let restyle = self.moment.restyle(role, inherited);
        let shape = if restyle == Restyle::default() || !role.members.is_empty() {
            role.shape.clone()
        } else {
            remembered(&role.restyled, &restyle, || self.moment.sampler.cast.stage.restyle(&role.shape, &restyle))
        };
        self.push(&shape.body, role.body.iter(), visibility);
        for (piece, actor) in shape.pieces.iter().zip(&role.pieces) {
            self.push(&piece.picture, actor.iter(), visibility);
        }
        for (paragraph, actors) in shape.paragraphs.iter().zip(&role.paragraphs) {
            self.paragraph(paragraph, actors, visibility);
        }
        for member in &role.members {
            self.shape(member, visibility, &restyle);
        }

        let look = &self.looks[whole];
        if look.opacity == 0.0 {
            self.layers.truncate(first);
        } else if (look.opacity < 1.0 || look.clip.is_some()) && self.layers.len() > first + 1 {
            // Faded one by one, the body would show through its text.
            let parts = self.layers.split_off(first);
            let merge = || Picture::new(parts.iter().cloned().map(Item::Layer).collect());
            self.layers.push(Layer::new(remembered(&role.merged, &parts, merge)));
        }
        self.layers[first..].iter_mut().for_each(|layer| look.apply(layer));
    }

    fn paragraph(&mut self, paragraph: &StagedParagraph, role: &ParagraphRole, visibility: Visibility) {
        let around = self.within(visibility, role.around.iter());
        let is_as_one = |actor: &ActorId| self.looks[*actor].is_plain();
        let shows = |holding: &Vec<ActorId>| self.within(around, holding.iter()).shows();
        if role.letters.is_empty() {
            self.push(&paragraph.picture, role.around.iter(), visibility);
        } else if role.within.iter().all(is_as_one) && role.letters.iter().all(shows) {
            self.push(&paragraph.picture, role.around.iter().chain(&role.letters[0]), visibility);
        } else {
            for (letter, holding) in paragraph.letters().iter().zip(&role.letters) {
                self.push(&letter.picture, role.around.iter().chain(holding), visibility);
            }
        }
    }

    fn within<'a>(&self, outer: Visibility, actors: impl Iterator<Item = &'a ActorId>) -> Visibility {
        actors.fold(outer, |outer, actor| outer.within(&self.looks[*actor]))
    }

    /// `actors` hold the picture, from the outside in.
    fn push<'a>(
        &mut self,
        picture: &Arc<Picture>,
        actors: impl DoubleEndedIterator<Item = &'a ActorId> + Clone,
        visibility: Visibility,
    ) {
        if picture.bounds().is_none() || !self.within(visibility, actors.clone()).shows() {
            return;
        }
        let mut layer = Layer::new(picture.clone());
        actors.rev().for_each(|actor| self.looks[*actor].apply(&mut layer));
        if layer.opacity > 0.0 {
            self.layers.push(layer);
        }
    }
}

/// What `make` gave last time, if that was for the same `key`.
fn remembered<Key: Clone + PartialEq, Made: Clone>(
    memory: &Mutex<Option<(Key, Made)>>,
    key: &Key,
    make: impl FnOnce() -> Made,
) -> Made {
    let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
    memory.take_if(|(known, _)| known != key);
    memory.get_or_insert_with(|| (key.clone(), make())).1.clone()
}
