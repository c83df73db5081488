//! Keeps a body in step with what ordinary effects do to its subject.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::physics::Material;
use kinedeck_picture::Layer;
use kinedeck_picture::kurbo::Affine;

use super::queue::{Queue, Update};
use super::view::View;
use super::{Ink, Placement, Subject};
use crate::{BodyId, Form, Pose, Tracer, World};

#[derive(Clone)]
pub struct Actor {
    pub subject: Subject,
    pub body: BodyId,
    /// Where ordinary effects last put it.
    pub placement: Placement,
    /// The same, on the slide, and how far they moved it in the step before.
    pub pose: Pose,
    stride: Pose,
    /// The layers that its form was traced from, about its origin.
    look: Vec<Layer>,
    is_shown: bool,
    is_convex: bool,
    /// When it has to be looked at again. Both ends count.
    pub busy: Vec<Range<Ticks>>,
}

impl Actor {
    /// Adds its body to the world, fixed.
    pub fn new(
        subject: Subject,
        placement: Placement,
        ink: &[Ink],
        material: Material,
        is_convex: bool,
        world: &mut World,
        tracer: &Tracer,
    ) -> Self {
        let pose = placement.on_slide();
        let (look, is_shown) = look(ink, pose);
        let body = world.add(trace(&look, is_convex, tracer), pose, material);
        world.set_visible(body, is_shown);
        Self { subject, body, placement, pose, stride: Pose::default(), look, is_shown, is_convex, busy: Vec::new() }
    }

    pub fn is_busy(&self, step: &Range<Ticks>) -> bool {
        self.busy.iter().any(|span| span.start <= step.end && span.end >= step.start)
    }

    /// Reports how it moves in the step that ends at the view's time.
    pub fn report_move(&mut self, view: &View, queue: &mut Queue) {
        self.placement = view.placement(self.subject);
        let (from, to) = (self.pose, self.placement.on_slide().wound_near(self.pose.angle));
        let stride = to - from;
        if stride.size() > 1e-3 && stride.size().is_finite() {
            let is_sudden = (stride - self.stride).size() > 1.0;
            let is_jump = is_sudden && view.has_jumped(self.subject);
            queue.push(self.body, if is_jump { Update::Jump { from, to } } else { Update::Move { from, to } });
            self.pose = to;
        }
        self.stride = stride;
    }

    /// Reports how `ink` differs from what it was last traced from.
    pub fn report_look(&mut self, ink: &[Ink], tracer: &Tracer, queue: &mut Queue) {
        let (look, is_shown) = look(ink, self.placement.on_slide());
        let is_same = |(old, new): (&Layer, &Layer)| {
            let [before, now] = [old, new].map(|layer| layer.transform.as_coeffs());
            Arc::ptr_eq(&old.picture, &new.picture) && (0..6).all(|index| (before[index] - now[index]).abs() < 1e-4)
        };
        let is_new = look.len() != self.look.len();
        if is_new || !self.look.iter().zip(&look).all(is_same) {
            queue.push(self.body, Update::Form { form: trace(&look, self.is_convex, tracer), is_new });
            self.look = look;
        }
        self.report_visibility(is_shown, queue);
    }

    pub fn report_visibility(&mut self, is_shown: bool, queue: &mut Queue) {
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown {
            queue.push(self.body, Update::Visibility(is_shown));
        }
    }
}

/// The ink that shows, about `pose`, and whether there is any. What is wholly hidden still has a form to fall with.
fn look(ink: &[Ink], pose: Pose) -> (Vec<Layer>, bool) {
    let is_shown = ink.iter().any(|ink| ink.is_shown);
    let inverse = pose.affine().inverse();
    let layers = ink.iter().filter(|ink| ink.is_shown == is_shown);
    (layers.map(|ink| Layer { transform: inverse * ink.layer.transform, ..ink.layer.clone() }).collect(), is_shown)
}

/// With `is_convex`, each layer is its hull. Loose letters need that, or their thin strokes cross and lock in a heap.
fn trace(look: &[Layer], is_convex: bool, tracer: &Tracer) -> Form {
    if !is_convex {
        return tracer.form(look, Affine::IDENTITY);
    }
    let mut form = Form::default();
    look.chunks(1).for_each(|layer| form.add(tracer.form(layer, Affine::IDENTITY).hull()));
    form
}
