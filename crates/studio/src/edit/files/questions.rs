//! What the editor asks before work could be lost.

use std::path::PathBuf;

use egui::{Context, Ui};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use kinedeck::SlideWarning;

use super::draft::Left;
use super::place::{Place, file_name};
use super::{Next, State};
use crate::edit::{Studio, widgets};

pub enum Question {
    Unsaved(Next),
    /// `is_own` if it is the open deck's file, which something else has written to.
    Replace {
        path: PathBuf,
        is_own: bool,
        next: Option<Next>,
    },
    Losses(Vec<SlideWarning>, Option<Next>),
    /// Never empty. It asks about the last.
    Recover(Vec<Left>),
    StopExport,
}

#[derive(Clone, Copy)]
enum Answer {
    /// The main button, which Enter presses.
    Yes,
    Other,
    Cancel,
}

impl Studio {
    pub(super) fn ask(&mut self, question: Question) {
        let Some(answer) = question.show(&self.workspace.context, &self.files.name()) else {
            return self.files.state = State::Asking(question);
        };
        self.workspace.context.request_repaint();
        match (question, answer) {
            (_, Answer::Cancel) => {}
            (Question::Unsaved(next), Answer::Yes) => self.save(Some(next)),
            (Question::Unsaved(next), Answer::Other) => self.go_on(next),
            (Question::Replace { next, .. }, Answer::Yes) => self.save_as(next),
            (Question::Replace { path, next, .. }, Answer::Other) => self.write(path, next),
            (Question::Losses(_, next), _) => next.into_iter().for_each(|next| self.leave(next)),
            (Question::Recover(mut left), Answer::Yes) => left.pop().into_iter().for_each(|left| self.recover(left)),
            (Question::Recover(mut left), Answer::Other) => {
                if let Some(Err(cause)) = left.pop().map(Left::discard) {
                    self.fail("That work could not be discarded", &cause.to_string());
                }
                if !left.is_empty() {
                    self.files.state = State::Asking(Question::Recover(left));
                }
            }
            (Question::StopExport, _) => self.quit(),
        }
    }
}

impl Question {
    fn show(&self, context: &Context, deck: &str) -> Option<Answer> {
        let plain = |title: &str, text: String, buttons| prompt(context, title, buttons, |ui| _ = ui.label(text));
        match self {
            Self::Unsaved(_) => {
                let text = format!("{deck} has changes that are not saved.");
                plain("Save your changes?", text, ["Save", "Don't save", "Cancel"])
            }
            Self::Replace { path, is_own, .. } => {
                let fact = if *is_own { "has changed on disk since you opened or saved it" } else { "exists already" };
                let text = format!("{} {fact}. Overwriting it loses what is there now.", file_name(path));
                plain("Overwrite the file?", text, ["Save as…", "Overwrite", "Cancel"])
            }
            Self::Losses(losses, next) => {
                let buttons = ["OK", "", if next.is_some() { "Keep editing" } else { "" }];
                prompt(context, "Saved, with differences", buttons, |ui| {
                    ui.label(format!("The format of {deck} cannot hold all that is open here:"));
                    widgets::warning_list(ui, losses);
                })
            }
            Self::Recover(left) => {
                let left = left.last()?;
                let when = Timestamp::try_from(left.last_change).unwrap_or_default().to_zoned(TimeZone::system());
                let (name, when) = (Place::name(left.place.as_ref()), when.strftime("%H:%M on %-d %B"));
                let text = format!("The editor stopped with unsaved changes to {name}, the last made at {when}.");
                plain("Recover your work?", text, ["Recover", "Discard", "Later"])
            }
            Self::StopExport => {
                let text = "An export is still running. Quitting now leaves no file.".into();
                plain("Stop the export?", text, ["Stop and quit", "", "Cancel"])
            }
        }
    }
}

/// `buttons` are in the order of [`Answer`]. An empty one is left out.
fn prompt(context: &Context, title: &str, buttons: [&str; 3], body: impl FnOnce(&mut Ui)) -> Option<Answer> {
    let mut answer = None;
    let is_closed = widgets::dialog(context, title, 420.0, |ui| {
        body(ui);
        widgets::dialog_buttons(ui, |ui| {
            let is_entered =
                ui.input(|input| input.key_pressed(egui::Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
            if widgets::primary_button(ui, buttons[0]).clicked() || is_entered {
                answer = Some(Answer::Yes);
            }
            for (name, meaning) in [(buttons[2], Answer::Cancel), (buttons[1], Answer::Other)] {
                if !name.is_empty() && ui.button(name).clicked() {
                    answer = Some(meaning);
                }
            }
        });
    });
    answer.or(is_closed.then_some(Answer::Cancel))
}

/// Covers the editor, since an edit made now would be lost with the old deck.
pub fn is_opening_cancelled(context: &Context) -> bool {
    let mut is_cancelled = false;
    widgets::dialog(context, "Opening…", 240.0, |ui| {
        widgets::dialog_buttons(ui, |ui| is_cancelled = ui.button("Cancel").clicked());
    });
    is_cancelled
}
