use std::sync::Arc;

use kinedeck_model::transition::{Effect, Transition};
use kinedeck_picture::scene::{Scene, Shader, Texture};
use kinedeck_picture::{Frame, Sheet};

use crate::canvas::Canvas;
use crate::{Family, catalogue, effects};

/// One side of a transition.
#[derive(Clone, Debug)]
pub struct Side {
    pub sheet: Arc<Sheet>,
    /// How many of the sheet's first layers are background and master, which some transitions hold still.
    pub backdrop_layers: usize,
}

impl Side {
    /// The content and the backdrop.
    fn parts(&self) -> [Arc<Sheet>; 2] {
        let (backdrop, content) = self.sheet.layers.split_at(self.backdrop_layers.min(self.sheet.layers.len()));
        [content, backdrop].map(|layers| Arc::new(Sheet { size: self.sheet.size, layers: layers.to_vec() }))
    }
}

/// A transition between two given slides, ready to sample.
///
/// Morph needs the slides' shapes, so `kinedeck-motion` plays it; here it is a fade.
pub struct Passage {
    effect: Effect,
    from: Arc<Sheet>,
    to: Arc<Sheet>,
    /// What moves of the old slide and of the new one, and then their backdrops if those stay still.
    sheets: Vec<Arc<Sheet>>,
    seed: u64,
}

impl Passage {
    pub fn new(transition: &Transition, from: Side, to: Side, seed: u64) -> Self {
        let effect = match &transition.effect {
            Effect::Random => random_effect(seed),
            other => other.clone(),
        };
        let sheets = if moves_only_content(&effect) {
            let ([old, old_backdrop], [new, new_backdrop]) = (from.parts(), to.parts());
            vec![old, new, old_backdrop, new_backdrop]
        } else {
            vec![from.sheet.clone(), to.sheet.clone()]
        };
        Self { effect, from: from.sheet, to: to.sheet, sheets, seed }
    }

    /// Exactly the old slide at 0, and exactly the new one at 1.
    pub fn frame(&self, progress: f64) -> Frame {
        let t = progress as f32;
        if t.is_nan() || t <= 0.0 {
            return Frame::Sheet(self.from.clone());
        }
        if t >= 1.0 || self.effect == Effect::Cut {
            return Frame::Sheet(self.to.clone());
        }
        let aspect = (self.to.size.width / self.to.size.height) as f32;
        let mut canvas = Canvas::new(if aspect.is_nan() { 1.0 } else { aspect.clamp(0.05, 20.0) }, self.seed);
        let transparent_sheets = self.sheets.len() - 2;
        if transparent_sheets > 0 {
            effects::fade(&mut canvas, Texture::Sheet(2), Texture::Sheet(3), t);
        }
        effects::draw(&mut canvas, &self.effect, t);
        let shader = match &self.effect {
            Effect::Shader { file, source, .. } => {
                Some(Shader { file: file.clone(), source: source.clone(), progress: t })
            }
            _ => None,
        };
        let (camera, meshes) = (canvas.camera, canvas.meshes);
        Frame::Scene(Scene { sheets: self.sheets.clone(), transparent_sheets, camera, meshes, shader })
    }
}

fn random_effect(seed: u64) -> Effect {
    let mut random = fastrand::Rng::with_seed(seed);
    let fit = |effect: &Effect| !matches!(effect, Effect::Cut | Effect::Random);
    let entries = catalogue().iter().filter(|entry| entry.family == Family::Flat && fit(&entry.options[0].effect));
    let entry = random.choice(entries.collect::<Vec<_>>());
    entry.and_then(|entry| random.choice(&entry.options)).map_or(Effect::Fade, |variant| variant.effect.clone())
}

fn moves_only_content(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Pan(_)
            | Effect::Ferris(_)
            | Effect::Conveyor(_)
            | Effect::Window(_)
            | Effect::FlyThrough { .. }
            | Effect::Cube { content: true, .. }
    )
}
