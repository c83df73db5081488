//! Runs the nodes of the update graph in their planned order.

use std::collections::BTreeMap;

use kinedeck_model::ShapeId;
use kinedeck_model::resolve::frame::turn;
use kinedeck_model::rig::{Datum, Edge, Operation, Rig, Slot};
use kinedeck_picture::kurbo::Point;

use super::Boxes;
use super::plan::{self, Plan, Task};
use super::route::Route;

/// What the graph knows only while the slide plays.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub seconds: f64,
    pub authored: &'a Boxes,
    pub routes: &'a BTreeMap<ShapeId, Route>,
}

/// A write whose value is not finite, or whose shape is missing, is left out. Returns the output of each node.
pub fn run(rig: &Rig, plan: &Plan, boxes: &mut Boxes, playing: Option<Playing>) -> Vec<Option<f64>> {
    let mut values = vec![None; rig.nodes.len()];
    for &index in &plan.order {
        let (operation, task) = (&rig.nodes[index].operation, &plan.tasks[index]);
        values[index] = match *operation {
            Operation::Time { length } => Some(playing.map_or(0.0, |playing| playing.seconds.clamp(0.0, length))),
            Operation::Read(shape, datum) => read(boxes, (shape, datum)),
            _ => calculate(operation, task, &values),
        };
        if !writes_now(task, &values) {
            continue;
        }
        let written = results(operation, task, &values, boxes, playing).unwrap_or_default();
        for (&(shape, datum), value) in task.writes.iter().zip(written).filter(|(_, value)| value.is_finite()) {
            boxes.entry(shape).and_modify(|own| *own.datum(datum) = value);
        }
    }
    values
}

pub fn writes_now(task: &Task, values: &[Option<f64>]) -> bool {
    !task.writes.is_empty() && input(task, values, "active", 1.0).is_some_and(|active| active != 0.0)
}

/// The output of a node that needs only its inputs. Flags are 0 and 1.
pub fn calculate(operation: &Operation, task: &Task, values: &[Option<f64>]) -> Option<f64> {
    let (number, flag) = (|name: &str| input(task, values, name, 0.0), |name| input(task, values, name, 1.0));
    Some(match operation {
        Operation::Number(number) => *number,
        Operation::Flag(flag) => f64::from(*flag),
        Operation::Add => number("a")? + number("b")?,
        Operation::Subtract => number("a")? - number("b")?,
        Operation::Multiply => number("a")? * number("b")?,
        Operation::Divide => number("a")? / number("b")?,
        Operation::Min => number("a")?.min(number("b")?),
        Operation::Max => number("a")?.max(number("b")?),
        Operation::Formula(_) => task.formula.evaluate(&mut |name| number(name)).ok()?,
        Operation::Greater => f64::from(number("a")? > number("b")?),
        Operation::Not => 1.0 - flag("a")?,
        Operation::Switch => number(if flag("when")? == 0.0 { "else" } else { "then" })?,
        _ => return None,
    })
}

fn input(task: &Task, values: &[Option<f64>], name: &str, unwired: f64) -> Option<f64> {
    task.wires.get(name).map_or(Some(unwired), |source| values[*source])
}

fn read(boxes: &Boxes, (shape, datum): Slot) -> Option<f64> {
    Some(boxes.get(&shape)?.get(datum))
}

/// One for each of the task's writes.
fn results(
    operation: &Operation,
    task: &Task,
    values: &[Option<f64>],
    boxes: &Boxes,
    playing: Option<Playing>,
) -> Option<Vec<f64>> {
    Some(match operation {
        Operation::Write(..) => vec![input(task, values, "value", 0.0)?],
        Operation::Equal { first, factor, offset, .. } if task.source == 0 => {
            vec![read(boxes, *first)? * factor + offset]
        }
        Operation::Equal { second, factor, offset, .. } => vec![(read(boxes, *second)? - offset) / factor],
        Operation::Follow { shape, leader, turns, offset } => {
            let (own, leader, [across, down, angle]) = (boxes.get(shape)?, boxes.get(leader)?, (*offset)?);
            // What the follower's own effects do to it comes on top.
            let rest = playing.map_or(Some(own), |playing| playing.authored.get(shape))?;
            let apart = turn(if *turns { leader.angle } else { 0.0 }) * Point::new(across, down);
            let center = leader.center + apart.to_vec2() + (own.center - rest.center);
            vec![center.x, center.y, leader.angle + angle + own.angle - rest.angle]
        }
        Operation::LookAt { shape, target, angle } => {
            let towards = boxes.get(target)?.center - boxes.get(shape)?.center;
            vec![libm::atan2(towards.y, towards.x).to_degrees() - angle]
        }
        Operation::Align { edge, .. } => {
            let side = match edge {
                Edge::Left | Edge::Top => -1.0,
                Edge::Center | Edge::Middle => 0.0,
                Edge::Right | Edge::Bottom => 1.0,
            };
            let to_edge = |(shape, datum): Slot| {
                boxes.get(&shape).map(|own| side * if datum == Datum::X { own.reach().x } else { own.reach().y })
            };
            let source = plan::ends(operation)[task.source];
            let line = read(boxes, source)? + to_edge(source)?;
            task.writes.iter().map(|slot| to_edge(*slot).map_or(f64::NAN, |reach| line - reach)).collect()
        }
        Operation::Distribute { shapes } => {
            let (first, last, gaps) = (boxes.get(shapes.first()?)?, boxes.get(shapes.last()?)?, shapes.len() - 1);
            let centers = (1..gaps).map(|index| first.center.lerp(last.center, index as f64 / gaps as f64));
            centers.flat_map(|center| [center.x, center.y]).collect()
        }
        // An edit reroutes connectors itself.
        Operation::Connector(shape) => {
            let own = playing?.routes.get(shape)?.follow(*shape, playing?.authored, boxes)?;
            task.writes.iter().map(|(_, datum)| own.get(*datum)).collect()
        }
        _ => return None,
    })
}
