//! Turns an actor's channels into a transform, an opacity and a clip.

use std::sync::Arc;

use kinedeck_model::timing::Filter;
use kinedeck_model::transition::Wipe;
use kinedeck_physics::Pose;
use kinedeck_picture::kurbo::{Affine, Point, Shape, Vec2};
use kinedeck_picture::peniko::Fill;
use kinedeck_picture::{Clip, Item, Layer, Picture};

use crate::cast::Figure;
use crate::quantity::Channel;
use crate::sampler::Moment;
use crate::score::{ActorId, Change};

/// What an actor's own leaves make of it.
#[derive(Clone, Debug)]
pub struct Look {
    pub transform: Affine,
    /// Degrees clockwise, on top of the authored angle.
    pub angle: f64,
    pub opacity: f64,
    /// In authored coordinates.
    pub clip: Option<Arc<Clip>>,
    /// The play that last showed or hid it, and which it did.
    shown: Option<(usize, bool)>,
    /// Its entrance has not come.
    waits: bool,
}

/// Whether something shows, going by the actors that hold it from the outside in.
///
/// The latest leaf decides. But an actor that waits for its entrance stays hidden, except for its parts that enter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visibility {
    latest: Option<(usize, bool)>,
    waits: bool,
}

/// Where an actor is. Its ink on the slide is `outer * own` of its pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// From the actors that hold it.
    pub outer: Affine,
    pub own: Affine,
    /// After `own`, and before `outer`.
    pub center: Point,
    /// Degrees clockwise on top of the authored angle: its own, and those of the actors that hold it.
    pub angle: f64,
    pub outer_angle: f64,
    pub visible: bool,
    pub opacity: f64,
}

impl Look {
    const AUTHORED: Self =
        Self { transform: Affine::IDENTITY, angle: 0.0, opacity: 1.0, clip: None, shown: None, waits: false };

    /// Apart from visibility, it changes nothing.
    pub fn is_plain(&self) -> bool {
        self.transform == Affine::IDENTITY && self.opacity == 1.0 && self.clip.is_none()
    }

    pub fn apply(&self, layer: &mut Layer) {
        if self.clip.is_some() {
            if layer.transform != Affine::IDENTITY || layer.clip.is_some() {
                *layer = Layer::new(Picture::new(vec![Item::Layer(layer.clone())]));
            }
            layer.clip.clone_from(&self.clip);
        }
        layer.transform = self.transform * layer.transform;
        layer.opacity *= self.opacity as f32;
    }
}

impl Visibility {
    #[must_use]
    pub fn within(self, look: &Look) -> Self {
        Self { latest: self.latest.max(look.shown), waits: look.shown.is_none() && (self.waits || look.waits) }
    }

    pub fn shows(self) -> bool {
        !self.waits && self.latest.is_none_or(|(_, shown)| shown)
    }
}

impl Moment<'_> {
    pub fn look(&self, actor: ActorId) -> Look {
        let waits = self.sampler.score().hidden_at_first.contains(&actor);
        let mut look = Look { waits, ..Look::AUTHORED };
        let cast = &self.sampler.cast;
        let Some(figure) =
            cast.figure(actor).filter(|_| !self.sampler.tracks(actor).is_empty() || cast.is_driven(actor))
        else {
            return look;
        };
        look.shown = self.value(actor, Channel::Visibility).map(|(play, value)| (play, value[0] > 0.5));
        look.opacity = self.value_or_authored(actor, figure, Channel::Opacity)[0].clamp(0.0, 1.0);
        (look.transform, look.angle) = self.transform(actor, figure);
        for channel in [Channel::Fade, Channel::Mask] {
            if let Some((play, [share, ..])) = self.value(actor, channel)
                && let Change::Filter { filter, reveals } = self.sampler.step(play).change.as_ref()
                // An exit that is held does not outlast the next entrance.
                && !(share == 1.0 && look.shown.is_some_and(|(later, _)| later > play))
            {
                apply_filter(&mut look, filter, *reveals, share, figure, actor as u64);
            }
        }
        look
    }

    /// `None` if nothing of the actor is on the stage.
    pub fn placement(&self, actor: ActorId) -> Option<Placement> {
        let figure = self.sampler.cast.figure(actor)?;
        let (mut outer, mut outer_angle, mut opacity) = (Affine::IDENTITY, 0.0, 1.0);
        let mut visibility = Visibility::default();
        for look in figure.enclosing.iter().map(|actor| self.look(*actor)) {
            (outer, outer_angle, opacity) = (outer * look.transform, outer_angle + look.angle, opacity * look.opacity);
            visibility = visibility.within(&look);
        }
        let own = self.look(actor);
        Some(Placement {
            outer,
            own: own.transform,
            center: own.transform * figure.center,
            angle: own.angle,
            outer_angle,
            visible: visibility.within(&own).shows(),
            opacity: opacity * own.opacity,
        })
    }

    /// Factors on its sides.
    pub fn stretch(&self, actor: ActorId, figure: &Figure) -> (f64, f64) {
        let (value, authored) = (|channel| self.value_or_authored(actor, figure, channel), self.sampler.frame(figure));
        let [wider, taller, ..] = value(Channel::Scale);
        (wider * value(Channel::Width)[0] / authored[2], taller * value(Channel::Height)[0] / authored[3])
    }

    /// A connector that follows its shapes is laid out again at its new size, so that its line and heads keep theirs.
    pub fn is_rerouted(&self, actor: ActorId) -> bool {
        self.sampler.cast.rig.as_ref().is_some_and(|rig| rig.reroutes.contains(&actor))
    }

    /// Stretches along the actor's own axes, turns it about its centre, and moves it.
    fn transform(&self, actor: ActorId, figure: &Figure) -> (Affine, f64) {
        let value = |channel| self.value_or_authored(actor, figure, channel);
        let (slide, authored) = (self.sampler.cast.stage.size, self.sampler.frame(figure));
        let ([x, ..], [y, ..], [across, down, ..]) =
            (value(Channel::X), value(Channel::Y), value(Channel::Translation));
        let (wider, taller) = if self.is_rerouted(actor) { (1.0, 1.0) } else { self.stretch(actor, figure) };
        let shift = Vec2::new((x - authored[0] + across) * slide.width, (y - authored[1] + down) * slide.height);
        let stretch =
            Affine::skew(value(Channel::SkewX)[0], value(Channel::SkewY)[0]) * Affine::scale_non_uniform(wider, taller);
        let angle = value(Channel::Rotation)[0];
        if stretch == Affine::IDENTITY && angle % 360.0 == 0.0 {
            return (Affine::translate(shift), angle);
        }
        let center = figure.center.to_vec2();
        let placed = Pose { position: center + shift, angle: figure.rotation + angle }.affine();
        (placed * stretch * Pose { position: center, angle: figure.rotation }.affine().inverse(), angle)
    }
}

fn apply_filter(look: &mut Look, filter: &Filter, reveals: bool, share: f64, figure: &Figure, seed: u64) {
    let shown = if reveals { share } else { 1.0 - share };
    match filter {
        _ if shown >= 1.0 => {}
        _ if shown <= 0.0 => look.opacity = 0.0,
        Filter::Fade => look.opacity *= shown,
        // An exit takes away just what the same entrance would have shown by now.
        Filter::Wipe(wipe) => {
            let wipe = Wipe { reverse: wipe.reverse == reveals, ..wipe.clone() };
            look.clip = kinedeck_transitions::mask(&wipe, figure.area, shown, seed).map(Arc::new);
        }
        Filter::Slide(across, down) => {
            let shift = Vec2::new(across * figure.area.width(), down * figure.area.height()) * (1.0 - shown);
            look.transform *= Affine::translate(shift);
            look.clip = Some(Arc::new(Clip { path: (figure.area - shift).to_path(0.0), rule: Fill::NonZero }));
        }
    }
}
