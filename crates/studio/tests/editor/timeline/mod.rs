//! The Timeline, by gestures.

mod bars;
mod keys;
mod picker;
mod playing;

use egui::{Pos2, pos2};
use kinedeck::edit::view::EffectView;
use kinedeck::edit::{Command, ShapeCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::timing::NodeId;

use super::harness::Author;

impl Author {
    /// A new square with one effect.
    fn add_animated(&mut self, name: &str, effect: &str, start: Start) -> (ShapeId, NodeId) {
        let (shape, id) = (self.add_square(name, 100.0, 100.0), NodeId(self.document().fresh_id()));
        self.perform(Command::Shape(self.slide(), shape, ShapeCommand::animate(id, effect, start)));
        (shape, id)
    }

    fn effect_list(&mut self) -> Vec<EffectView> {
        self.document().effects()
    }

    /// Each effect's shape, start and delay.
    fn sequence(&mut self) -> Vec<(String, Start, f64)> {
        let effects = self.effect_list();
        effects
            .iter()
            .map(|effect| (self.shape(effect.shape.expect("it is there")).name, effect.start, effect.delay))
            .collect()
    }

    /// Drags from `from` across by so many seconds, and keeps the button down.
    fn pull(&mut self, from: Pos2, seconds: f64) -> &mut Self {
        let timeline = &self.studio().panels.timeline;
        let to = pos2(from.x + timeline.x_of(seconds) - timeline.x_of(0.0), from.y);
        self.press(from).drag_to(to)
    }

    fn on_ruler(&mut self, seconds: f64) -> Pos2 {
        pos2(self.studio().panels.timeline.x_of(seconds), self.rect_of("Ruler").center().y)
    }

    fn playhead_seconds(&mut self) -> Option<f64> {
        self.studio().workspace.playhead.time.map(|time| (time.seconds() * 1000.0).round() / 1000.0)
    }

    fn click_twice(&mut self, at: Pos2) -> &mut Self {
        // Far enough from the last click to count from one again.
        self.harness.run_steps(20);
        let primary = egui::PointerButton::Primary;
        self.press(at).button(primary, false).button(primary, true).release()
    }
}
