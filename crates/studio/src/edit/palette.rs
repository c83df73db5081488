//! Finds any action by its name.

use egui::{Align2, Button, Frame, Id, Key, Modal, RichText, vec2};
use egui_phosphor::regular as icons;

use super::actions::{self, Action, command, command_shift};
use super::finder::Finder;
use super::{Workspace, widgets};

pub static OPEN: Action =
    Action::new(icons::MAGNIFYING_GLASS, "Find a command", |studio| studio.palette = Some(Palette::default()))
        .keys(&[command(Key::K), command_shift(Key::P)])
        .even_while_typing();

#[derive(Default)]
pub struct Palette(Finder);

impl Palette {
    /// Those that can run now, with their menus. Names that start with the query come first.
    fn matches(query: &str, workspace: &Workspace) -> Vec<(&'static str, &'static Action)> {
        let is_wanted = |(menu, action): &(&str, &Action)| {
            (action.is_enabled)(workspace) && widgets::is_match(query, &format!("{menu} {}", action.name))
        };
        let mut matches: Vec<_> = actions::all().filter(is_wanted).collect();
        let rank = |name: String| (!name.starts_with(query), !name.contains(query));
        matches.sort_by_key(|(_, action)| rank(action.name.to_lowercase()));
        matches
    }

    /// Whether it stays open.
    pub fn show(&mut self, workspace: &mut Workspace) -> bool {
        let (context, id) = (workspace.context.clone(), Id::new("palette"));
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 90.0));
        let modal = Modal::new(id).area(area).frame(Frame::window(&context.global_style()).inner_margin(8));
        let shown = modal.show(&context, |ui| {
            ui.set_width(460.0);
            let matches = Self::matches(&self.0.show_field(ui, "Type a command"), workspace);
            if matches.is_empty() {
                widgets::padded(ui, |ui| ui.weak("No command that can run now has that name."));
            }
            let taken = self.0.show_matches(ui, 340.0, matches.len(), |ui, index, is_chosen| {
                let (menu, action) = matches[index];
                let content = (RichText::new(action.icon).size(15.0), action.name, RichText::new(menu).small().weak());
                let row = Button::selectable(is_chosen, content).gap(8.0).min_size(vec2(460.0, 26.0));
                ui.add(row.shortcut_text(action.shortcut_text(&context)))
            });
            taken.map(|index| matches[index].1)
        });
        shown.inner.inspect(|action| workspace.request(action)).is_none() && !shown.should_close()
    }
}
