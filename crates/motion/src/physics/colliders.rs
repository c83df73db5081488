//! The bodies of one moment, as values and as a drawing.

use kinedeck_model::physics::ShapeRole;
use kinedeck_model::{ShapeId, Ticks};
use kinedeck_physics::{Form, Pose, State};
use kinedeck_picture::kurbo::{Affine, Join, Stroke};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture};

use super::{Physics, scenery};
use crate::sampler::Moment;

/// Points.
const LINE_WIDTH: f64 = 0.75;

/// The physics world at the last step before some time.
#[derive(Clone, Debug)]
pub struct World {
    /// Since it was made.
    pub steps: u64,
    /// The target of the effect that takes the next step.
    pub stepper: Option<ShapeId>,
    pub colliders: Vec<Collider>,
}

#[derive(Clone, Debug)]
pub struct Collider {
    /// The shape that it is, or is a piece of.
    pub shape: ShapeId,
    pub state: State,
    /// Whether other bodies can hit it.
    pub is_solid: bool,
    /// On the slide, where it is shown.
    pub form: Form,
    pub velocity: Pose,
}

impl Physics {
    /// `None` until the first effect makes it. `moment` is the slide at `time`.
    pub fn world(&self, moment: Moment, time: Ticks) -> Option<World> {
        let (inspection, sampler) = (self.inspect(time)?, moment.sampler);
        let shape = |actor: usize| sampler.score().actors[actor].shape;
        let colliders = inspection.bodies.into_iter().map(|body| {
            // A film that is eased or reversed shows another step than the one that the world is at.
            let is_free = body.state == State::Free;
            let pose = if is_free { scenery::placement(moment, body.subject.0).on_slide() } else { body.pose };
            let (form, velocity) = (body.form.transformed(pose.affine()), body.velocity);
            Collider { shape: shape(body.subject.0), state: body.state, is_solid: body.is_solid, form, velocity }
        });
        let stepper = inspection.stepper.and_then(|run| sampler.step(self.scenery.runs[run]).actors.first());
        Some(World { steps: inspection.steps, stepper: stepper.copied().map(shape), colliders: colliders.collect() })
    }
}

/// Draws the solid bodies of `world`. While no effect runs, it draws those that one would find if it started now.
pub fn colliders(moment: Moment, world: Option<World>) -> Vec<Layer> {
    let solid = world.into_iter().flat_map(|world| world.colliders).filter(|collider| collider.is_solid);
    let mut forms: Vec<_> = solid.map(|collider| (collider.form, collider.state)).collect();
    if forms.is_empty() {
        let (physics, tracer) = (Physics::of(moment.sampler, Vec::new()), &moment.sampler.cast.tracer);
        for (prop, settings) in &physics.simulation.script().props {
            let state = match settings.role {
                ShapeRole::Ignored => continue,
                ShapeRole::Obstacle => State::Fixed,
                ShapeRole::WokenByHit => State::Dormant,
            };
            let mut ink = Vec::new();
            physics.scenery.add_ink(moment, prop.0, &[], &mut ink);
            let shown: Vec<_> = ink.into_iter().filter(|ink| ink.is_shown).map(|ink| ink.layer).collect();
            forms.push((tracer.form(&shown, Affine::IDENTITY), state));
        }
    }
    forms.iter().map(|(form, state)| drawing(form, *state)).collect()
}

fn drawing(form: &Form, state: State) -> Layer {
    let color = match state {
        State::Fixed => Color::from_rgb8(0x00, 0x99, 0xff),
        State::Dormant => Color::from_rgb8(0x00, 0xb0, 0x50),
        State::Driven => Color::from_rgb8(0xff, 0x99, 0x00),
        State::Free => Color::from_rgb8(0xff, 0x00, 0x80),
    };
    let (path, stroke) = (form.path(), Stroke::new(LINE_WIDTH).with_join(Join::Round));
    let tint = Item::fill(&path, Paint::Solid(color.with_alpha(0.25)));
    Layer::new(Picture::new(vec![tint, Item::Stroke { path, stroke, paint: Paint::Solid(color) }]))
}
