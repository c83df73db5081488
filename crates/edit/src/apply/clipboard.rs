//! Copies of several shapes at once, with all that ties them together.

use std::sync::Arc;

use kinedeck_model::physics::Joint;
use kinedeck_model::rig::{Link, RigId};
use kinedeck_model::{Deck, Emu, Fill, Shape, ShapeId, Slide, all_shapes};

use super::{arrange, derived_id, instrument, position, shape, taken};
use crate::Refusal;
use crate::refusal::require;
use crate::sequence::Sequences;
use crate::tree::Path;

/// Shapes, and their slide as it was when they were copied.
#[derive(Clone)]
pub struct Clipping {
    slide: Arc<Slide>,
    /// Back to front, out of their groups, and placed as they lay on the slide.
    shapes: Vec<Arc<Shape>>,
}

impl Clipping {
    pub fn of(slide: Arc<Slide>, shapes: &[ShapeId]) -> Result<Self, Refusal> {
        require(!shapes.is_empty(), "shapes", "there is nothing to copy")?;
        shapes.iter().try_for_each(|shape| Path::to(&slide, *shape).map(drop))?;
        let mut lifted = Vec::new();
        for own in all_shapes(&slide.page.shapes).filter(|own| shapes.contains(&own.id)) {
            let path = Path::to(&slide, own.id)?;
            let groups: Vec<_> =
                std::iter::successors(path.parent(), Path::parent).map(|up| up.shape(&slide)).collect();
            if groups.iter().any(|group| shapes.contains(&group.id)) {
                continue;
            }
            let mut own = own.clone();
            if !groups.is_empty() {
                let own = Arc::make_mut(&mut own);
                shape::set_placement(own, path.frame(&slide).placement());
                if own.style.fill == Some(Fill::Group) {
                    let fill =
                        groups.iter().filter_map(|group| group.style.fill.clone()).find(|fill| *fill != Fill::Group);
                    own.style.fill = fill.or(Some(Fill::None));
                }
            }
            lifted.push(own);
        }
        Ok(Self { slide, shapes: lifted })
    }

    /// In front of all others. The backmost gets `id`.
    pub fn paste(&self, deck: &Deck, slide: &mut Slide, id: ShapeId, shift: (f64, f64)) -> Result<(), Refusal> {
        let id = taken::unused(slide, id)?;
        let twin = arrange::twin_ids(&self.shapes, id);
        for mut copy in arrange::twins(&self.shapes, &twin) {
            if !copy.name.is_empty() && all_shapes(&slide.page.shapes).any(|other| other.name == copy.name) {
                Arc::make_mut(&mut copy).name = arrange::next_name(slide, &copy.name);
            }
            let mut placement = copy.placement;
            let moved = |at: Emu, by: f64| position("shift", at.points() + by).map(Emu::from_points);
            if shift != (0.0, 0.0) {
                (placement.bounds.x, placement.bounds.y) =
                    (moved(placement.bounds.x, shift.0)?, moved(placement.bounds.y, shift.1)?);
                shape::set_placement(Arc::make_mut(&mut copy), placement);
            }
            slide.page.shapes.push(copy);
        }

        let (mut sequences, mut any) = (Sequences::of(slide), false);
        for list in Sequences::of(&self.slide).lists {
            // A trigger that was left behind gives way to the slide's own clicks.
            let kept = |trigger: &ShapeId| Path::to(slide, *trigger).is_ok();
            let trigger = list.trigger().and_then(|trigger| twin(trigger).or(Some(trigger).filter(kept)));
            for effect in list.effects.iter().filter_map(|effect| arrange::copy_effect(effect, id, &twin)) {
                sequences.list_mut(trigger).push(effect);
                any = true;
            }
        }
        if any {
            sequences.store(slide);
        }
        self.paste_ties(deck, slide, id, shift, &twin)
    }

    /// The joints and links that hold nothing but copied shapes, and the following of connectors.
    fn paste_ties(
        &self,
        deck: &Deck,
        slide: &mut Slide,
        id: ShapeId,
        shift: (f64, f64),
        twin: &impl Fn(ShapeId) -> Option<ShapeId>,
    ) -> Result<(), Refusal> {
        slide.physics.joints.extend(self.slide.physics.joints.iter().filter_map(|joint| {
            let [at, other_at] = [joint.at, joint.other_at].map(|(x, y)| (x + shift.0, y + shift.1));
            Some(Joint { shape: twin(joint.shape)?, other: Some(twin(joint.other?)?), at, other_at, ..*joint })
        }));
        slide.rig.links.extend(self.slide.rig.links.iter().filter_map(|link| {
            let mut kind = link.kind.clone();
            kind.ends().is_none_or(|ends| ends.iter().all(|end| end.shape.is_some())).then_some(())?;
            kind.shapes_mut().into_iter().try_for_each(|shape| twin(*shape).map(|new| *shape = new))?;
            Some(Link { id: RigId(derived_id(id.0, link.id.0)), kind })
        }));
        slide.rig.check()?;
        for node in &self.slide.rig.nodes {
            if let kinedeck_model::rig::Operation::Connector(shape) = node.operation
                && let Some(copy) = twin(shape)
            {
                instrument::follow_if_connector(slide, copy, &deck.limits);
            }
        }
        Ok(())
    }
}
