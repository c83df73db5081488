//! The physics of shapes, of effects and of the slide.

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::edit::view::EffectView;
use kinedeck::edit::{EffectCommand, ShapeCommand, SlideCommand};
use kinedeck::model::Sides;
use kinedeck::model::physics::{Bodies, Launch, Material, PhysicsEffect, ShapeRole, SlidePhysics, Support};

use super::form::{Form, Several, note, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};

pub fn of_shapes(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    section(ui, "Body", |ui| {
        let mut all = Several::new(subject.views().map(|view| view.physics.clone()));
        let roles = [
            (ShapeRole::Obstacle, "Stays put"),
            (ShapeRole::WokenByHit, "Is knocked loose"),
            (ShapeRole::Ignored, "Lets it through"),
        ];
        all.choice(ui, "When hit", &roles, |own| &mut own.role);
        if all.values.iter().any(|own| own.role != ShapeRole::Ignored) {
            all.part(|own| Some(&mut own.material), |materials| material(ui, materials));
        }
        note(ui, "To set the shape itself moving, give it an effect such as Fall or Crumble.");
        if let Some(name) = all.changed {
            form.set_shapes(name, subject.ids().zip(all.values.into_iter().map(ShapeCommand::SetPhysics)));
        }
    });
}

fn material(ui: &mut Ui, materials: &mut Several<Material>) {
    materials.number(ui, Number::share("Bounciness", 1.0), |own| &mut own.bounce);
    materials.number(ui, Number::new("Friction", 0.0, 100.0, 0.01), |own| &mut own.friction);
    materials.number(ui, Number::new("Density", 0.001, 1e6, 0.02), |own| &mut own.density);
}

pub fn of_effects(ui: &mut Ui, form: &mut Form, chosen: &[&EffectView]) {
    let effects: Option<Vec<_>> = chosen.iter().map(|effect| effect.physics.clone()).collect();
    let Some(mut all) = effects.map(Several::new) else { return };
    section(ui, "Simulation", |ui| simulation(ui, &mut all));
    section(ui, "Launch", |ui| all.part(|own| Some(&mut own.launch), |launches| launch(ui, launches)));
    if let Some(name) = all.changed {
        form.set_effects(name, chosen, all.values.into_iter().map(EffectCommand::SetPhysics));
    }
}

fn simulation(ui: &mut Ui, all: &mut Several<PhysicsEffect>) {
    let bodies = [
        (Bodies::Whole, "One body"),
        (Bodies::Pieces, "Members or letters"),
        (Bodies::Paragraphs, "Paragraphs"),
        (Bodies::Words, "Words"),
        (Bodies::Letters, "Letters"),
    ];
    all.choice(ui, "Moves as", &bodies, |own| &mut own.bodies);
    all.part(|own| Some(&mut own.material), |materials| material(ui, materials));
    all.number(ui, Number::new("Gravity", -100.0, 100.0, 0.01).unit("×"), |own| &mut own.gravity_scale);
    all.number(ui, Number::new("Air drag", 0.0, 1000.0, 0.02), |own| &mut own.damping);
    let swing = if let Support::Nail { swing } = all.values[0].support { swing } else { -14.0 };
    let hinge = Some(all.values[0].support).filter(|own| matches!(own, Support::Hinge(..)));
    let supports = [
        (Support::None, "Nothing"),
        (Support::Nail { swing }, "A nail"),
        (hinge.unwrap_or(Support::Hinge(0.0, 0.0)), "A hinge"),
        (Support::Tipping { to_the_right: false }, "Its left corner"),
        (Support::Tipping { to_the_right: true }, "Its right corner"),
    ];
    all.choice(ui, "Held by", &supports, |own| &mut own.support);
    all.part(
        |own| if let Support::Nail { swing } = &mut own.support { Some(swing) } else { None },
        |swings| swings.number(ui, Number::degrees("First swing").within(-90.0, 90.0), |swing| swing),
    );
    let share = |name| Number::share(name, 100.0).within(-100.0, 100.0);
    all.part(
        |own| if let Support::Hinge(x, _) = &mut own.support { Some(x) } else { None },
        |shares| shares.number(ui, share("Hinge across"), |share| share),
    );
    all.part(
        |own| if let Support::Hinge(_, y) = &mut own.support { Some(y) } else { None },
        |shares| shares.number(ui, share("Hinge down"), |share| share),
    );
    all.switch(ui, "Hits other shapes", |own| &mut own.hits_shapes);
    all.switch(ui, "Hits the slide's edges", |own| &mut own.hits_edges);
    all.switch(ui, "Lasts until it rests", |own| &mut own.until_rest);
}

fn launch(ui: &mut Ui, all: &mut Several<Launch>) {
    let speed = |name| Number::position(name).speed(5.0);
    let spin = |name| Number::degrees(name).unit("°/s").speed(5.0);
    all.pair(ui, "Velocity", [speed("Velocity across"), speed("Velocity down")], |own| &mut own.velocity);
    all.number(ui, spin("Spin"), |own| &mut own.spin);
    all.number(ui, speed("Burst").unit(" pt/s"), |own| &mut own.burst);
    all.number(ui, speed("Random speed").unit(" pt/s").within(0.0, 80_000.0), |own| &mut own.random_speed);
    all.number(ui, spin("Random spin").within(0.0, 36_000.0), |own| &mut own.random_spin);
    all.field(
        "Stagger",
        |own| &mut own.stagger,
        |shown| {
            let shown = Shown { first: shown.first.map(Ticks::seconds), is_mixed: shown.is_mixed };
            fields::row(ui, "Stagger", |ui| Number::seconds("Stagger", 0.0).show(ui, shown)).map(Ticks::from_seconds)
        },
    );
    all.switch(ui, "Keeps the speed that it had", |own| &mut own.keeps_momentum);
    if fields::button(ui, icons::DICE_FIVE, "Try another fall").clicked() {
        all.field("Seed", |own| &mut own.seed, |shown| Some(shown.first?.wrapping_add(1)));
    }
}

pub fn of_slide(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    section(ui, "World", |ui| {
        let mut all = Several::new([subject.slide.physics.clone()]);
        let is_impress = |effect: &EffectView| effect.physics.as_ref().is_some_and(|own| own.impress_gravity);
        let longer_side = subject.deck.width.max(subject.deck.height).points();
        let usual = SlidePhysics::default().gravity_on(longer_side, subject.effects.iter().any(is_impress));
        all.field(
            "Gravity",
            |own| &mut own.gravity,
            |shown| {
                let number = Number::position("Gravity").unit(" pt/s²").speed(10.0);
                let shown = Shown::one(shown.first.flatten().unwrap_or(usual));
                fields::row(ui, number.name, |ui| number.show(ui, shown)).map(|new| (new != usual).then_some(new))
            },
        );
        let edges = [
            (0, icons::ARROW_LINE_LEFT, "Left wall"),
            (1, icons::ARROW_LINE_UP, "Ceiling"),
            (2, icons::ARROW_LINE_RIGHT, "Right wall"),
            (3, icons::ARROW_LINE_DOWN, "Floor"),
        ];
        let Sides { left, top, right, bottom } = all.values[0].open_edges;
        let mut are_open = [left, top, right, bottom];
        if let Some(edge) = fields::row(ui, "Walls", |ui| fields::segments(ui, &edges, |edge: &usize| !are_open[*edge]))
        {
            are_open[edge] ^= true;
            let [left, top, right, bottom] = are_open;
            all.field(edges[edge].2, |own| &mut own.open_edges, |_| Some(Sides { left, top, right, bottom }));
        }
        if let Some((name, physics)) = all.changed.zip(all.values.pop()) {
            form.set_slide(name, SlideCommand::SetPhysics(physics));
        }
    });
}
