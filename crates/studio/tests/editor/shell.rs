use egui::{Key, Modifiers};
use kinedeck_studio::edit::{PanelKind, actions};

use super::harness::Author;

#[test]
fn the_usual_keys_undo_and_redo() {
    let mut author = Author::new();
    author.add_square("a", 10.0, 10.0);
    assert!(author.shortcut(Modifiers::COMMAND, Key::Z).history().is_empty());
    assert_eq!(author.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).history(), ["Add a shape"]);
}

#[test]
fn a_click_in_the_history_goes_to_that_step() {
    let mut author = Author::new();
    author.add_square("a", 10.0, 10.0);
    author.add_square("b", 200.0, 10.0);
    assert!(author.reveal(PanelKind::History).click("As opened").history().is_empty());
    assert_eq!(author.click("Add a shape").history().len(), 2);
}

#[test]
fn the_palette_runs_the_first_match() {
    let mut author = Author::new();
    author.add_square("a", 10.0, 10.0);
    assert!(author.shortcut(Modifiers::COMMAND, Key::K).write("und").key(Key::Enter).history().is_empty());
}

#[test]
fn no_two_actions_share_a_name_or_a_shortcut() {
    let all: Vec<_> = actions::all().map(|(_, action)| action).collect();
    for (index, action) in all.iter().enumerate() {
        for other in &all[..index] {
            let shares_keys = action.shortcuts.iter().any(|keys| other.shortcuts.contains(keys));
            assert!(action.name != other.name && !shares_keys, "{} and {}", action.name, other.name);
        }
    }
}
