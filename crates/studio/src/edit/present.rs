//! Presents the open deck, saved or not. The show is a process of its own, so neither can take the other down.

use std::io::Write;
use std::process::{Command, Stdio};

use egui::Key;
use egui_phosphor::regular as icons;
use kinedeck::Presentation;

use super::actions::{Action, has_slide, plain, shift};
use super::{EditOptions, Studio, Task, Tone};

pub static FROM_START: Action = Action::new(icons::PRESENTATION, "Present", |studio| studio.present(None))
    .keys(&[plain(Key::F5)])
    .leaving_any_field()
    .when(has_slide);

pub static FROM_HERE: Action = Action::new(icons::MONITOR_PLAY, "Present from this slide", |studio| {
    studio.present(studio.workspace.document.slide_index());
})
.keys(&[shift(Key::F5)])
.leaving_any_field()
.when(has_slide);

impl Studio {
    fn present(&mut self, index: Option<usize>) {
        let (talk, options) = (self.workspace.document.presentation().copy(), self.workspace.options.clone());
        self.workspace.playhead.is_playing = false;
        self.show.get_or_insert_with(|| Task::start(&self.workspace, move || run(&talk, index, &options)));
    }

    pub(super) fn tend_show(&mut self) {
        if let Some(outcome) = self.show.as_mut().and_then(Task::take) {
            self.show = None;
            if let Err(cause) = outcome {
                self.workspace.notices.tell(Tone::Failure, format!("The show could not run: {cause}"));
            }
        }
    }
}

fn run(talk: &Presentation, index: Option<usize>, options: &EditOptions) -> Result<(), Box<dyn std::error::Error>> {
    let (program, words) = options.launcher.split_first().ok_or("this editor cannot start kinedeck")?;
    let mut file = tempfile::Builder::new().prefix("kinedeck-show-").tempfile()?;
    file.write_all(&talk.to_bytes(talk.format())?.0)?;
    let slide = index.map(|index| format!("--slide={}", index + 1));
    let mut command = Command::new(program);
    command.args(words).arg("play").args(&options.opener_words).args(slide).arg(file.path());
    let show = command.stdin(Stdio::null()).output()?;
    let errors = String::from_utf8_lossy(&show.stderr);
    let cause = errors.lines().last().map_or_else(|| show.status.to_string(), str::to_owned);
    if show.status.success() { Ok(()) } else { Err(cause.into()) }
}
