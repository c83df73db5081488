//! Each tool of the Viewport, as gestures. Places are points on the slide.

mod arranging;
mod drawing;
mod fumbling;
mod motion;
mod selecting;
mod transforming;
mod typing;

use egui::{Event, Modifiers, OutputCommand, Pos2};
use kinedeck::edit::{Command, Frame, ShapeCommand, SlideCommand};
use kinedeck::model::ShapeId;

use super::harness::Author;

type Place = (f64, f64);

/// Points. A gesture is only as exact as the screen's coordinates.
const TOLERANCE: f64 = 0.05;

impl Author {
    fn spot(&mut self, (x, y): Place) -> Pos2 {
        self.studio().panels.viewport.on_screen(x, y)
    }

    /// Long enough for the next click not to be a double click.
    fn pause(&mut self) -> &mut Self {
        let time = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(time + 1.0);
        self.harness.step();
        self.harness.input_mut().time = None;
        self
    }

    fn grab(&mut self, place: Place) -> &mut Self {
        let spot = self.spot(place);
        self.pause().press(spot)
    }

    fn lead_to(&mut self, place: Place) -> &mut Self {
        let spot = self.spot(place);
        self.drag_to(spot)
    }

    fn sweep(&mut self, from: Place, to: Place) -> &mut Self {
        self.grab(from).lead_to(to).release()
    }

    fn sweep_with(&mut self, modifiers: Modifiers, from: Place, to: Place) -> &mut Self {
        self.hold(modifiers).sweep(from, to).hold(Modifiers::NONE)
    }

    fn tap(&mut self, place: Place) -> &mut Self {
        self.grab(place).release()
    }

    fn tap_twice(&mut self, place: Place) -> &mut Self {
        let spot = self.spot(place);
        self.grab(place).button(egui::PointerButton::Primary, false).press(spot).release()
    }

    fn on_top(&self) -> Vec<ShapeId> {
        self.workspace().document.slide().expect("it is there").page.shapes.iter().map(|shape| shape.id).collect()
    }

    fn set_frame(&mut self, shape: ShapeId, frame: Frame) -> &mut Self {
        self.perform(Command::Shape(self.slide(), shape, ShapeCommand::Place(frame)))
    }

    fn add_group(&mut self, shapes: &[ShapeId]) -> ShapeId {
        let id = ShapeId(self.document().fresh_id());
        self.perform(Command::Slide(self.slide(), SlideCommand::Group { id, shapes: shapes.to_vec(), name: None }));
        id
    }

    /// Returns what it puts on the system's clipboard.
    fn clip(&mut self, event: Event) -> String {
        let commands = &self.send(event).harness.output().platform_output.commands;
        commands
            .iter()
            .find_map(|command| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None })
            .expect("it is there")
    }

    #[track_caller]
    fn assert_box(&self, shape: ShapeId, wanted: [f64; 4]) {
        let shape = self.shape(shape);
        assert_close(&[shape.x, shape.y, shape.width, shape.height], &wanted);
    }
}

#[track_caller]
fn assert_close(found: &[f64], wanted: &[f64]) {
    let is_close = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < TOLERANCE);
    assert!(is_close, "{found:?} is not {wanted:?}");
}
