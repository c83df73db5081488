//! What ties shapes together: links, which always hold, and joints, which hold while physics runs.

use egui::{Label, RichText, Ui};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, RigCommand, SlideCommand};
use kinedeck::model::ShapeId;
use kinedeck::model::physics::{Joint, JointKind};
use kinedeck::model::resolve::frame;
use kinedeck::model::rig::{Anchor, Link, LinkKind, RigId};
use kinedeck::motion::rig;
use kinedeck_picture::kurbo::Point;

use super::form::{Form, Several, note, scope, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::outliner::names;
use crate::edit::theme::Colors;
use crate::edit::widgets;

/// Points above a single shape at which it is tied to the slide.
const HANGING: f64 = 120.0;

/// With no shape selected, everything does.
fn concerns(subject: &Subject, mut shapes: impl Iterator<Item = ShapeId>) -> bool {
    subject.shapes.is_empty() || shapes.any(|shape| subject.selection.shapes.contains(&shape))
}

/// Whether it is to be removed.
fn header(ui: &mut Ui, subject: &Subject, kind: &str, ends: &[Option<ShapeId>]) -> bool {
    let name = |end: &Option<ShapeId>| end.map_or("the slide".into(), |shape| names::label_of(&subject.slide, shape));
    let ends = ends.iter().map(name).collect::<Vec<_>>().join(", ");
    let line = ui.horizontal(|ui| {
        fields::before_buttons(ui, 1, |ui| {
            ui.label(kind);
            ui.add_space(4.0);
            ui.add(Label::new(RichText::new(ends).weak()).truncate());
        });
        widgets::icon_button(ui, icons::X, &format!("Remove “{kind}”")).clicked()
    });
    line.inner
}

pub fn links(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let shapes_of = |link: &Link| link.kind.clone().shapes_mut().into_iter().map(|shape| *shape).collect::<Vec<_>>();
    let all = subject.slide.rig.links.iter();
    let listed: Vec<_> = all.filter(|link| concerns(subject, shapes_of(link).into_iter())).collect();
    if listed.is_empty() && subject.shapes.is_empty() {
        return;
    }
    let command = |command| Command::Slide(subject.slide.id, SlideCommand::Rig(command));
    section(ui, "Links", |ui| {
        let strains = if listed.is_empty() { Vec::new() } else { rig::strains(&subject.slide) };
        for link in &listed {
            let ends = link.kind.ends().map_or_else(
                || shapes_of(link).into_iter().map(Some).collect(),
                |ends| ends.map(|end| end.shape).to_vec(),
            );
            scope(ui, link.id, |ui| {
                if header(ui, subject, link_name(&link.kind), &ends) {
                    form.change("Remove a link", [command(RigCommand::Remove(link.id))]);
                }
                let mut kind = Several::new([link.kind.clone()]);
                link_values(ui, &mut kind);
                if let Some((name, kind)) = kind.changed.zip(kind.values.pop()) {
                    form.set(name, [command(RigCommand::SetLink(Link { id: link.id, kind }))]);
                }
                if let Some(strain) = strains.iter().find(|strain| strain.link == link.id) {
                    let text =
                        format!("{} It cannot hold, and is off by {:.1} pt.", icons::WARNING, strain.excess.abs());
                    ui.label(RichText::new(text).size(12.0).color(Colors::of(ui).error));
                }
            });
        }
        if subject.shapes.is_empty() {
            return;
        }
        let offers = link_offers(subject);
        let items: Vec<_> = offers.iter().map(|kinds| (kinds, link_name(&kinds[0]), link_name(&kinds[0]))).collect();
        if let Some(kinds) = fields::additions(ui, &items) {
            let links: Vec<_> =
                kinds.iter().map(|kind| Link { id: RigId(form.fresh_id()), kind: kind.clone() }).collect();
            form.change("Link shapes", links.into_iter().map(|link| command(RigCommand::SetLink(link))));
        }
        if listed.is_empty() {
            note(
                ui,
                "A link holds as you drag and as effects play. Select several shapes to chain them, or one to tie it to the slide.",
            );
        }
    });
}

fn link_name(kind: &LinkKind) -> &'static str {
    match kind {
        LinkKind::Rod { .. } => "Rod",
        LinkKind::Rope { .. } => "Rope",
        LinkKind::Hinge { .. } => "Hinge",
        LinkKind::Pin(_) => "Pin",
        LinkKind::NoOverlap { .. } => "Apart",
    }
}

/// For each button, the links that it adds. Several shapes make a chain, in the order of their selection.
fn link_offers(subject: &Subject) -> Vec<Vec<LinkKind>> {
    let shapes: Vec<_> = subject.ids().collect();
    let turn = |shape: usize, (x, y): (f64, f64)| {
        let apart = frame::turn(-subject.shapes[shape].1.rotation) * Point::new(x, y);
        Anchor { shape: Some(shapes[shape]), at: apart.into() }
    };
    let center = |shape: usize| subject.center(shapes[shape]);
    let (mut ends, mut hinges) = (Vec::new(), Vec::new());
    for second in 1..shapes.len() {
        let half = ((center(second).0 - center(second - 1).0) / 2.0, (center(second).1 - center(second - 1).1) / 2.0);
        ends.push([shapes[second - 1], shapes[second]].map(Anchor::center_of));
        hinges.push([turn(second - 1, half), turn(second, (-half.0, -half.1))]);
    }
    if let [shape] = shapes[..] {
        let above = Anchor { shape: None, at: (center(0).0, center(0).1 - HANGING) };
        ends.push([Anchor::center_of(shape), above]);
        hinges.push([turn(0, (0.0, -HANGING)), above]);
    }
    let mut offers = vec![
        ends.iter().map(|&ends| LinkKind::Rod { ends, length: None }).collect(),
        ends.iter().map(|&ends| LinkKind::Rope { ends, length: None }).collect(),
        hinges.into_iter().map(|ends| LinkKind::Hinge { ends }).collect(),
        shapes.iter().copied().map(LinkKind::Pin).collect(),
    ];
    offers.extend((shapes.len() > 1).then(|| vec![LinkKind::NoOverlap { shapes, gap: 8.0 }]));
    offers
}

fn link_values(ui: &mut Ui, kind: &mut Several<LinkKind>) {
    kind.part(
        |own| match own {
            LinkKind::Rod { length, .. } | LinkKind::Rope { length, .. } => length.as_mut(),
            _ => None,
        },
        |length| length.number(ui, Number::length("Length"), |length| length),
    );
    kind.part(
        |own| if let LinkKind::NoOverlap { gap, .. } = own { Some(gap) } else { None },
        |gap| gap.number(ui, Number::length("Gap"), |gap| gap),
    );
    kind.part(
        |own| match own {
            LinkKind::Rod { ends, .. } | LinkKind::Rope { ends, .. } | LinkKind::Hinge { ends } => Some(ends),
            _ => None,
        },
        |ends| {
            ends.pair(ui, "First end", ["First end X", "First end Y"].map(Number::position), |ends| &mut ends[0].at);
            ends.pair(ui, "Second end", ["Second end X", "Second end Y"].map(Number::position), |ends| &mut ends[1].at);
        },
    );
}

pub fn joints(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let mut physics = subject.slide.physics.clone();
    let is_listed = |joint: &Joint| concerns(subject, joint.other.into_iter().chain([joint.shape]));
    let listed: Vec<_> = physics.joints.iter().copied().enumerate().filter(|(_, joint)| is_listed(joint)).collect();
    if listed.is_empty() && subject.shapes.is_empty() {
        return;
    }
    section(ui, "Joints", |ui| {
        let mut step = None;
        for &(index, joint) in &listed {
            scope(ui, index, |ui| {
                let is_removed = header(ui, subject, joint_name(joint.kind), &[Some(joint.shape), joint.other]);
                let mut own = Several::new([joint]);
                joint_values(ui, &mut own);
                if is_removed && step.replace("Remove a joint").is_none() {
                    physics.joints.remove(index);
                } else if own.changed.is_some() && step.is_none() {
                    (physics.joints[index], step) = (own.values[0], Some("Change a joint"));
                }
            });
        }
        if !subject.shapes.is_empty() {
            let spring = JointKind::Spring { length: None, frequency: 2.0, damping: 0.2 };
            let kinds = [
                (JointKind::Pin, "Weld", "Weld joint"),
                (JointKind::Hinge, "Hinge", "Hinge joint"),
                (JointKind::Rope { length: None }, "Rope", "Rope joint"),
                (spring, "Spring", "Spring joint"),
            ];
            if let Some(kind) = fields::additions(ui, &kinds) {
                physics.joints.extend(new_joints(subject, kind));
                step = Some("Add a joint");
            }
            if listed.is_empty() {
                note(ui, "A joint has weight and swing, and holds only while a physics effect runs.");
            }
        }
        if let Some(name) = step {
            form.change(name, [Command::Slide(subject.slide.id, SlideCommand::SetPhysics(physics))]);
        }
    });
}

fn joint_name(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Pin => "Weld",
        JointKind::Hinge => "Hinge",
        JointKind::Rope { .. } => "Rope",
        JointKind::Spring { .. } => "Spring",
    }
}

fn new_joints(subject: &Subject, kind: JointKind) -> Vec<Joint> {
    let (shapes, shares_a_point) = (&subject.selection.shapes, matches!(kind, JointKind::Pin | JointKind::Hinge));
    let joint = |shape, other: Option<ShapeId>| {
        let (x, y) = subject.center(shape);
        let other_at = other.map_or((x, y - HANGING), |other| subject.center(other));
        let between = (f64::midpoint(x, other_at.0), f64::midpoint(y, other_at.1));
        Joint { kind, shape, at: if shares_a_point { between } else { (x, y) }, other, other_at }
    };
    match shapes[..] {
        [shape] => vec![joint(shape, None)],
        _ => shapes.windows(2).map(|pair| joint(pair[0], Some(pair[1]))).collect(),
    }
}

fn joint_values(ui: &mut Ui, joint: &mut Several<Joint>) {
    joint.pair(ui, "Holds at", ["Joint X", "Joint Y"].map(Number::position), |own| &mut own.at);
    let Joint { at, other_at, kind, .. } = joint.values[0];
    if matches!(kind, JointKind::Pin | JointKind::Hinge) {
        return;
    }
    joint.pair(ui, "Other end", ["Other end X", "Other end Y"].map(Number::position), |own| &mut own.other_at);
    joint.part(
        |own| match &mut own.kind {
            JointKind::Rope { length } | JointKind::Spring { length, .. } => Some(length),
            _ => None,
        },
        |length| {
            let authored = Point::from(at).distance(other_at.into());
            let (number, shown) = (Number::length("Length"), Shown::one(length.values[0].unwrap_or(authored)));
            length.field(
                number.name,
                |length| length,
                |_| fields::row(ui, number.name, |ui| number.show(ui, shown)).map(Some),
            );
        },
    );
    joint.part(
        |own| if let JointKind::Spring { frequency, .. } = &mut own.kind { Some(frequency) } else { None },
        |all| all.number(ui, Number::new("Frequency", 0.01, 100.0, 0.05).unit(" Hz"), |frequency| frequency),
    );
    joint.part(
        |own| if let JointKind::Spring { damping, .. } = &mut own.kind { Some(damping) } else { None },
        |all| all.number(ui, Number::new("Damping", 0.0, 100.0, 0.01), |damping| damping),
    );
}
