//! What flows through the update graph, for an editor to show.

use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::Slide;
use kinedeck_model::rig::{Rig, RigId, Slot};

use super::plan::Plan;
use super::{Boxes, GraphError, boxes, graph};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readings {
    /// Flags are 0 and 1.
    pub outputs: BTreeMap<RigId, f64>,
    /// The values that each node gives to shapes. One that is switched off, or waits for a wire, is absent.
    pub written: BTreeMap<RigId, Vec<(Slot, f64)>>,
    /// Each first node writes a shape's value that the second reads.
    pub feeds: BTreeSet<(RigId, RigId)>,
}

impl Readings {
    /// Of the slide as it is laid out. [`crate::Clip::readings`] gives them while it plays.
    pub fn of(slide: &Slide) -> Result<Self, GraphError> {
        let (plan, mut boxes) = (Plan::new(slide, &[])?, boxes(slide));
        let values = graph::run(&slide.rig, &plan, &mut boxes, None);
        Ok(Self::new(&slide.rig, &plan, &values, &boxes))
    }

    pub(super) fn new(rig: &Rig, plan: &Plan, values: &[Option<f64>], boxes: &Boxes) -> Self {
        let tasks = || plan.order.iter().map(|index| (rig.nodes[*index].id, &plan.tasks[*index]));
        let writers: BTreeMap<_, _> =
            tasks().flat_map(|(id, task)| task.writes.iter().map(move |slot| (*slot, id))).collect();
        let value = |slot: &Slot| Some((*slot, boxes.get(&slot.0)?.get(slot.1)));
        let writing = tasks().filter(|(_, task)| graph::writes_now(task, values));
        let reads = tasks().flat_map(|(id, task)| task.reads.iter().map(move |slot| (slot, id)));
        Self {
            outputs: rig.nodes.iter().zip(values).filter_map(|(node, value)| Some((node.id, (*value)?))).collect(),
            written: writing.map(|(id, task)| (id, task.writes.iter().filter_map(value).collect())).collect(),
            feeds: reads.filter_map(|(slot, id)| Some((*writers.get(slot)?, id))).collect(),
        }
    }
}
