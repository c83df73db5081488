use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use kinedeck::edit::{Command, Frame, ShapeCommand};
use kinedeck::{Presentation, differences};
use kinedeck_studio::edit::{EditOptions, Next};
use tempfile::TempDir;

use super::harness::Author;

/// A folder with a saved deck, and the editor's own files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().expect("a folder"));
        Presentation::blank().save(desk.deck()).expect("it saves");
        desk
    }

    fn deck(&self) -> PathBuf {
        self.0.path().join("my talk.pptx")
    }

    fn edit(&self) -> Author {
        let options =
            EditOptions { deck: Some(self.deck()), home: Some(self.0.path().join("home")), ..Default::default() };
        Author::with(Presentation::open(self.deck()).expect("it opens"), options)
    }

    fn drafts(&self) -> Vec<PathBuf> {
        self.0.path().join("home/unsaved").read_dir().into_iter().flatten().flatten().map(|file| file.path()).collect()
    }

    /// Drops the editor unasked, once its draft is whole.
    fn kill(&self, mut author: Author) {
        let last = serde_json::to_string(author.document().editor().journal().last().expect("an edit")).expect("JSON");
        let is_whole =
            |draft: &PathBuf| std::fs::read(draft).is_ok_and(|bytes| bytes.ends_with(format!("{last}\n").as_bytes()));
        author.wait_until(|_| self.drafts().len() == 1 && self.drafts().iter().all(is_whole));
        drop(author);
        std::fs::File::open(&self.drafts()[0]).and_then(|draft| draft.lock()).expect("the lock is free");
    }
}

fn shapes_in(path: &Path) -> Vec<String> {
    let talk = Presentation::open(path).expect("it opens");
    talk.deck().slides[0].get().page.shapes.iter().map(|shape| shape.name.clone()).collect()
}

fn save(author: &mut Author) -> &mut Author {
    author.shortcut(Modifiers::COMMAND, Key::S)
}

/// Whether the window would close.
fn close(author: &mut Author) -> bool {
    author.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    author.harness.step();
    let is_kept =
        author.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
    author.wait();
    !is_kept
}

#[test]
fn saving_writes_the_file_and_drops_the_draft() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.add_square("a", 10.0, 10.0);
    author.wait_until(|_| desk.drafts().len() == 1);
    save(&mut author).wait_until(|author| !author.studio().is_modified() && desk.drafts().is_empty());
    assert_eq!(shapes_in(&desk.deck()), ["a"]);
    assert!(author.ask("Undo").studio().is_modified());
    assert!(!author.ask("Redo").studio().is_modified());
    assert!(close(&mut author));
}

#[test]
fn saving_takes_what_is_being_typed_in_a_field() {
    let desk = Desk::new();
    let mut author = desk.edit();
    let shape = author.add_square("a", 10.0, 10.0);
    author.select(&[shape]).click("Shape name").shortcut(Modifiers::COMMAND, Key::A).write("Ball");
    save(&mut author).wait_until(|author| !author.studio().is_modified());
    assert_eq!(shapes_in(&desk.deck()), ["Ball"]);
}

#[test]
fn closing_with_unsaved_changes_asks() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.add_square("a", 10.0, 10.0);
    assert!(!close(&mut author) && author.sees("has changes that are not saved"));
    assert!(!author.click("Cancel").sees("has changes"));
    assert!(!close(&mut author));
    author.click("Don't save");
    assert!(close(&mut author));
    assert_eq!((shapes_in(&desk.deck()).len(), desk.drafts().len()), (0, 0));
}

#[test]
fn a_new_deck_waits_for_the_old_one_to_be_saved() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.add_square("a", 10.0, 10.0);
    author.ask("New deck").click("Save").wait_until(|author| author.history().is_empty());
    assert_eq!(shapes_in(&desk.deck()), ["a"]);
    author.click("File").click("Open recent").click("my talk.pptx");
    author.wait_until(|author| author.deck().slides[0].get().page.shapes.len() == 1);
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_when_told() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.add_square("a", 10.0, 10.0);
    std::fs::write(desk.deck(), "their work").expect("it is written");
    assert!(save(&mut author).sees("has changed on disk"));
    author.key(Key::Escape);
    assert_eq!(std::fs::read(desk.deck()).expect("it is read"), b"their work");
    save(&mut author).click("Overwrite").wait_until(|author| !author.studio().is_modified());
    assert_eq!(shapes_in(&desk.deck()), ["a"]);
}

#[test]
fn a_failed_save_or_open_keeps_the_deck_and_says_why() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.add_square("a", 10.0, 10.0);
    std::fs::remove_file(desk.deck()).and_then(|()| std::fs::create_dir(desk.deck())).expect("a folder is in the way");
    save(&mut author).click("Overwrite").wait_until(|author| author.sees("not a plain file"));
    author.studio().leave(Next::Open(desk.0.path().join("none.odp")));
    author.wait().click("Don't save").wait_until(|author| author.sees("none.odp"));
    assert!(author.studio().is_modified() && author.history() == ["Add a shape"] && desk.drafts().len() == 1);
}

#[test]
fn after_a_kill_the_next_start_offers_the_work_with_its_history() {
    let desk = Desk::new();
    let mut author = desk.edit();
    let (slide, square) = (author.slide(), author.add_square("a", 10.0, 10.0));
    for x in [11.0, 12.0, 13.0] {
        author.document().nudge("Move", vec![Command::Shape(slide, square, ShapeCommand::Place(Frame::at(x, 10.0)))]);
    }
    author.add_square("b", 200.0, 10.0);
    let deck = author.ask("Undo").deck();
    assert!(!desk.edit().sees("Recover your work?"), "the work of a living editor is not offered");
    desk.kill(author);

    assert!(!desk.edit().click("Later").studio().is_modified());
    let mut author = desk.edit();
    author.click("Recover").wait_until(|author| author.studio().is_modified());
    assert_eq!(author.history(), ["Add a shape", "Move"]);
    assert!(differences(&deck, &author.deck()).is_empty());
    assert_ne!(author.ask("Redo").add_square("c", 400.0, 10.0), square);

    // Recovered work is as safe as any other, and a line that the kill cut short costs nothing more.
    desk.kill(author);
    let mut draft = std::fs::read(&desk.drafts()[0]).expect("it is read");
    draft.extend(b"{\"step\":{\"na");
    std::fs::write(&desk.drafts()[0], draft).expect("it is written");
    let mut author = desk.edit();
    author.click("Recover").wait_until(|author| author.studio().is_modified());
    save(&mut author).wait_until(|_| desk.drafts().is_empty());
    assert_eq!(shapes_in(&desk.deck()), ["a", "b", "c"]);
}

#[test]
fn an_export_runs_beside_editing_and_asks_before_it_replaces() {
    let desk = Desk::new();
    let mut author = desk.edit();
    author.ask("Export…").click("Export").add_square("a", 10.0, 10.0);
    author.wait_until(|author| author.sees("Exported"));
    assert!(std::fs::read(desk.deck().with_extension("mp4")).expect("it is there")[4..].starts_with(b"ftyp"));
    assert!(author.ask("Export…").sees("Replace and export"));
    author.click("PNG").click("Export").wait_until(|author| author.sees("my talk-0001.png"));
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let desk = Desk::new();
    let mut author = desk.edit();
    let (slide, square) = (author.slide(), author.add_square("a", 10.0, 10.0));
    let effect = kinedeck::model::timing::NodeId(author.document().fresh_id());
    author.perform(Command::Shape(slide, square, ShapeCommand::animate(effect, "spin", Default::default())));
    author.perform(Command::Effect(slide, effect, kinedeck::edit::EffectCommand::SetDuration(3000.0)));
    let files = || desk.0.path().read_dir().expect("it is listed").count();
    let before = files();
    author.ask("Export…").click("Export").wait_until(|_| files() > before);
    assert!(!author.click("Cancel the export").wait_until(|_| files() == before).sees("Exporting"));
}

#[test]
fn closing_asks_about_what_is_being_typed_in_a_field() {
    let desk = Desk::new();
    let mut author = desk.edit();
    let shape = author.add_square("a", 10.0, 10.0);
    save(&mut author).wait_until(|author| !author.studio().is_modified());
    author.select(&[shape]).click("Shape name").write("Ball");
    assert!(!close(&mut author) && author.sees("has changes that are not saved"));
}
