//! The Python console. One run is one step of the history.

mod python;
pub mod scripts;

use std::path::Path;

use egui::text::{CCursor, CCursorRange};
use egui::{Frame, Id, Key, KeyboardShortcut, Label, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use egui_phosphor::regular as icons;

use self::python::{Answer, Python};
use super::theme::Colors;
use super::{Panel, Tone, Workspace, widgets};

const GREETING: &str = "\
deck, slide and selection are ready. Enter runs; Shift+Enter adds a line; Up recalls.
Try: for shape in selection: shape.animate(\"fade-in\")";
/// Older ones are dropped, and so is the end of a longer line.
const MOST_LINES: usize = 2000;
const MOST_LINE_BYTES: usize = 2000;
const LONGEST_STEP_NAME: usize = 40;

#[derive(Default)]
pub struct Console {
    python: Option<Python>,
    /// The package has answered.
    is_ready: bool,
    /// The name that the run will have in the history.
    running: Option<String>,
    transcript: Vec<(Voice, String)>,
    /// The last line of the transcript has not ended.
    is_mid_line: bool,
    input: String,
    /// Oldest first, and the one that has been recalled.
    earlier_inputs: Vec<String>,
    recalled: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    User,
    Output,
    Error,
}

pub fn input_id() -> Id {
    Id::new("console input")
}

impl Console {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn run(&mut self, code: &str, workspace: &mut Workspace) {
        code.lines().for_each(|line| self.say(Voice::User, &format!("{line}\n")));
        let first_line: String = code.trim().chars().take_while(|c| *c != '\n').take(LONGEST_STEP_NAME).collect();
        self.send(format!("Python: {first_line}"), code, "<console>", workspace);
    }

    /// Python reads the file itself, so its own rules for encodings hold.
    fn run_script(&mut self, name: &str, script: &Path, workspace: &mut Workspace) {
        self.say(Voice::User, &format!("{name}\n"));
        self.send(format!("Script: {name}"), "", &script.to_string_lossy(), workspace);
    }

    fn send(&mut self, name: String, code: &str, file: &str, workspace: &mut Workspace) {
        let start = || Python::start(&workspace.context, &workspace.options, &workspace.document);
        match self.python.take().map_or_else(start, Ok) {
            Ok(python) => {
                self.python.insert(python).run(code, file, &mut workspace.document);
                self.running = Some(name);
            }
            Err(cause) => self.explain_installing(&format!("cannot be started ({cause})"), workspace),
        }
    }

    fn explain_installing(&mut self, problem: &str, workspace: &Workspace) {
        let (python, version) = (Python::program(&workspace.options).display(), env!("CARGO_PKG_VERSION"));
        let advice = format!(
            "The console needs Python 3.11 or later with the kinedeck package, version {version}, and {python} {problem}.\n\
             To install it, run this in a clone of kinedeck: {python} -m pip install .\n\
             To use another Python, start the editor with --python PATH. All else works without it.\n"
        );
        self.say(Voice::Error, &advice);
        self.stop();
    }

    fn stop(&mut self) {
        (self.python, self.running, self.is_ready) = (None, None, false);
    }

    fn say(&mut self, voice: Voice, text: &str) {
        for piece in text.split_inclusive('\n') {
            let is_continued = std::mem::replace(&mut self.is_mid_line, !piece.ends_with('\n'));
            let mut line =
                self.transcript.pop_if(|last| is_continued && last.0 == voice).map(|last| last.1).unwrap_or_default();
            line.push_str(piece.trim_end_matches(['\r', '\n']));
            line.truncate(line.floor_char_boundary(MOST_LINE_BYTES));
            self.transcript.push((voice, line));
        }
    }

    fn hear(&mut self, answer: Answer, workspace: &mut Workspace) {
        match answer {
            Answer::Ready(version) if version == env!("CARGO_PKG_VERSION") => self.is_ready = true,
            Answer::Ready(version) => self.explain_installing(&format!("has version {version}"), workspace),
            Answer::Print(text) => self.say(Voice::Output, &text),
            Answer::Done(commands) => {
                if let Err(refusal) = workspace.document.try_perform(&self.running.take().unwrap_or_default(), commands)
                {
                    self.fail(&format!("{refusal}\n"), workspace);
                }
            }
            Answer::Failed(traceback) => self.fail(&traceback, workspace),
            Answer::Exited if !self.is_ready => self.explain_installing("does not have it", workspace),
            Answer::Exited => {
                self.fail("Python has stopped, and its variables are gone.\n", workspace);
                self.stop();
            }
        }
    }

    fn fail(&mut self, text: &str, workspace: &mut Workspace) {
        self.say(Voice::Error, text);
        self.running = None;
        if workspace.focus != super::PanelKind::Console {
            let cause = text.lines().last().unwrap_or_default();
            workspace.notices.tell(Tone::Failure, format!("The script failed, and the deck is as it was. {cause}"));
        }
    }

    fn show_input(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let id = input_id();
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        // `consume_key` would take these with Shift too.
        let pressed = |key| {
            has_focus && ui.input_mut(|input| input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key))
        };
        let is_recalling = !self.input.contains('\n') || self.earlier_inputs.get(self.recalled) == Some(&self.input);
        let step =
            if is_recalling { isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)) } else { 0 };
        let mut is_sent = pressed(Key::Enter);
        if step != 0 {
            self.recalled = self.recalled.saturating_add_signed(step).min(self.earlier_inputs.len());
            self.input = self.earlier_inputs.get(self.recalled).cloned().unwrap_or_default();
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.input.chars().count()))));
            state.store(ui.ctx(), id);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            if !self.is_running() {
                is_sent |= widgets::icon_button(ui, icons::PLAY, "Run").clicked();
            } else if widgets::icon_toggle(ui, icons::STOP, "Stop Python", true).clicked() {
                self.say(Voice::Error, "Stopped. The deck is as it was, and Python's variables are gone.\n");
                self.stop();
            }
            let field = TextEdit::multiline(&mut self.input).id(id).code_editor().desired_rows(1).margin(5);
            let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
            ui.add(field.hint_text("Python").desired_width(f32::INFINITY));
        });
        if is_sent && !self.is_running() && !self.input.trim().is_empty() {
            let code = std::mem::take(&mut self.input);
            self.run(&code, workspace);
            self.earlier_inputs.push(code);
            self.recalled = self.earlier_inputs.len();
        }
    }

    fn show_transcript(&self, ui: &mut Ui) {
        let colors = Colors::of(ui);
        if self.transcript.is_empty() {
            ui.label(RichText::new(GREETING).monospace().weak());
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            self.transcript.len(),
            |ui, rows| {
                for (voice, line) in &self.transcript[rows] {
                    let text = match voice {
                        Voice::User => RichText::new(format!(">>> {line}")).color(colors.accent),
                        Voice::Output => RichText::new(line),
                        Voice::Error => RichText::new(line).color(colors.error),
                    };
                    ui.add(Label::new(text.monospace()).extend().selectable(true));
                }
            },
        );
    }
}

impl Panel for Console {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let bar = egui::Panel::bottom("console input bar").frame(Frame::new().inner_margin(6));
        bar.show(ui, |ui| self.show_input(ui, workspace));
        widgets::padded(ui, |ui| self.show_transcript(ui));
    }

    fn show_windows(&mut self, workspace: &mut Workspace) {
        // A run's step waits for a drag to end, and a flood of output for the next frame.
        for _ in 0..MOST_LINES {
            let python = self.python.as_ref().filter(|_| !workspace.document.is_dragging());
            let Some(answer) = python.and_then(|python| python.answers.try_recv().ok()) else { break };
            self.hear(answer, workspace);
            workspace.context.request_repaint();
        }
        self.transcript.drain(..self.transcript.len().saturating_sub(MOST_LINES));
    }
}
