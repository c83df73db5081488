//! Finds any action by its name.

use egui::{Align2, Button, Frame, Id, Key, Modal, Modifiers, RichText, ScrollArea, vec2};
use egui_phosphor::regular as icons;

use super::actions::{self, Action, command, command_shift};
use super::{Workspace, widgets};

pub static OPEN: Action =
    Action::new(icons::MAGNIFYING_GLASS, "Find a command", |studio| studio.palette = Some(Palette::default()))
        .keys(&[command(Key::K), command_shift(Key::P)])
        .even_while_typing();

#[derive(Default)]
pub struct Palette {
    query: String,
    /// Among the matches.
    chosen: usize,
}

impl Palette {
    /// Those that can run now, with their menus. Names that start with the query come first.
    fn matches(&self, workspace: &Workspace) -> Vec<(&'static str, &'static Action)> {
        let is_wanted = |(menu, action): &(&str, &Action)| {
            (action.is_enabled)(workspace) && widgets::is_match(&self.query, &format!("{menu} {}", action.name))
        };
        let mut matches: Vec<_> = actions::all().filter(is_wanted).collect();
        let query = self.query.trim().to_lowercase();
        let rank = |name: String| (!name.starts_with(&query), !name.contains(&query));
        matches.sort_by_key(|(_, action)| rank(action.name.to_lowercase()));
        matches
    }

    /// Whether it stays open.
    pub fn show(&mut self, workspace: &mut Workspace) -> bool {
        let (context, id) = (workspace.context.clone(), Id::new("palette"));
        let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (step, is_entered) =
            (isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)), pressed(Key::Enter));
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 90.0));
        let modal = Modal::new(id).area(area).frame(Frame::window(&context.global_style()).inner_margin(8));
        let shown = modal.show(&context, |ui| {
            ui.set_width(460.0);
            let field = widgets::search_field(ui, &mut self.query, "Type a command");
            field.request_focus();
            let matches = self.matches(workspace);
            let moved = self.chosen.saturating_add_signed(step).min(matches.len().saturating_sub(1));
            self.chosen = if field.changed() { 0 } else { moved };
            let mut picked = matches.get(self.chosen).filter(|_| is_entered).map(|(_, action)| *action);
            ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (menu, action)) in matches.iter().enumerate() {
                    let content =
                        (RichText::new(action.icon).size(15.0), action.name, RichText::new(*menu).small().weak());
                    let row = Button::selectable(index == self.chosen, content).gap(8.0).min_size(vec2(460.0, 26.0));
                    let row = ui.add(row.shortcut_text(action.shortcut_text(&context)));
                    if index == self.chosen && (step != 0 || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    picked = picked.or(row.clicked().then_some(*action));
                }
            });
            if matches.is_empty() {
                widgets::padded(ui, |ui| ui.weak("No command that can run now has that name."));
            }
            picked
        });
        shown.inner.inspect(|action| workspace.request(action)).is_none() && !shown.should_close()
    }
}
