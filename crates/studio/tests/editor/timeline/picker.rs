use egui::Key;
use egui_kittest::kittest::Queryable;
use kinedeck::edit::{Command, EffectCommand, Start};
use kinedeck::motion::catalogue;
use kinedeck_studio::edit::widgets::title;

use super::Author;

#[test]
fn an_effect_is_found_by_typing_and_then_plays_once() {
    let mut author = Author::new();
    author.add_square("a", 100.0, 100.0);
    author.click("Track of a").ask("Add an effect…").write("toppl").key(Key::Enter);
    assert!(author.sees("Topple: a") && !author.sees("Cancel") && author.effect_list()[0].physics.is_some());
    assert!(author.studio().workspace.playhead.is_playing);
    author.wait_until(|author| author.playhead_seconds().is_none());
    assert!(author.key(Key::Delete).effect_list().is_empty() && author.sees("Track of a"));
}

#[test]
fn the_picker_offers_the_whole_catalogue_in_groups() {
    let mut author = Author::new();
    let shape = author.add_square("a", 100.0, 100.0);
    author.document().select_shapes(vec![shape]);
    let steps = author.ask("Add an effect…").history();
    let seen: Vec<_> = ["Physics", "Instruments", "Entrance", "Emphasis", "Exit", "Paths"]
        .into_iter()
        .flat_map(|group| {
            // The first of that name is its button, and any other a heading.
            let chip = author.harness.get_all_by_label(group).next().unwrap().rect().center();
            author.press(chip).release().labels()
        })
        .collect();
    let missing: Vec<_> =
        catalogue::entries().map(|entry| title(entry.name)).filter(|name| !seen.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
    assert_eq!(author.key(Key::Escape).history(), steps);
    assert!(!author.sees("Cancel"));
}

#[test]
fn a_replaced_effect_hands_on_its_place_start_and_delay() {
    let mut author = Author::new();
    author.add_animated("a", "fade-in", Start::OnClick);
    let (_, id) = author.add_animated("b", "fade-in", Start::AfterPrevious);
    author.add_animated("c", "fade-in", Start::WithPrevious);
    let before = author.perform(Command::Effect(author.slide(), id, EffectCommand::SetDelay(0.25))).sequence();
    author.click("Fade in: b").ask("Replace the effect…").write("fly in").click("Replace");
    assert_eq!((author.sequence(), author.effect_list()[1].name.as_str()), (before, "fly-in"));
}
