//! Exports video, pictures and PDF while editing goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{ComboBox, DragValue, Grid, Key, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icons;
use kinedeck::{Monitor, OutputSize, RenderOptions, Selection, SlideWarning, SpeechEngine, Ticks};

use super::actions::{Action, command, has_slide};
use super::files::{file_name, has_extension};
use super::theme::Colors;
use super::{Choice, Chooser, Task, Tone, Workspace, widgets};

pub static EXPORT: Action = Action::new(icons::EXPORT, "Export…", |studio| studio.export.open(studio.files.path()))
    .keys(&[command(Key::E)])
    .leaving_any_field()
    .when(has_slide);

/// Each with its extension.
const KINDS: [(&str, &str); 5] = [("MP4", "mp4"), ("WebM", "webm"), ("GIF", "gif"), ("PDF", "pdf"), ("PNG", "png")];
/// Pixels.
const HEIGHTS: [u32; 6] = [360, 480, 720, 1080, 1440, 2160];
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Export {
    /// It keeps its values for the next export.
    form: Option<Form>,
    is_open: bool,
    chooser: Option<Chooser>,
    job: Option<Job>,
    /// Of the export that has just ended.
    warnings: Vec<SlideWarning>,
}

struct Form {
    /// The deck's file when the form was made.
    deck: Option<PathBuf>,
    path: String,
    slides: String,
    height: u32,
    fps: f64,
    /// Seconds.
    hold: f64,
    click_pause: f64,
    speaks: bool,
    has_subtitles: bool,
    each_click: bool,
}

struct Job {
    task: Task<Vec<PathBuf>>,
    monitor: Arc<Monitor>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Export {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    fn open(&mut self, deck: Option<&Path>) {
        self.form.take_if(|form| form.deck.as_deref() != deck);
        self.form.get_or_insert_with(|| Form::new(deck));
        self.is_open = true;
    }

    /// For the status bar, from right to left.
    pub fn show_progress(&mut self, ui: &mut Ui) {
        let Some(job) = &self.job else { return };
        let (done, total) = job.monitor.progress();
        let is_cancelled = widgets::icon_button(ui, icons::X, "Cancel the export").clicked();
        let bar = ProgressBar::new(done as f32 / total.max(1) as f32).fill(Colors::of(ui).accent);
        ui.add(bar.desired_width(160.0).desired_height(6.0));
        ui.label(RichText::new("Exporting").small());
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        self.job.take_if(|_| is_cancelled);
    }

    pub fn show(&mut self, workspace: &mut Workspace) {
        self.end_job(workspace);
        let context = workspace.context.clone();
        if !self.warnings.is_empty() && !self.is_open {
            let mut is_read = false;
            is_read |= widgets::dialog(&context, "Exported, with warnings", 520.0, |ui| {
                widgets::warning_list(ui, &self.warnings);
                widgets::dialog_buttons(ui, |ui| is_read = widgets::primary_button(ui, "OK").clicked());
            });
            self.warnings.retain(|_| !is_read);
        }
        let Some(form) = self.form.as_mut().filter(|_| self.is_open) else { return };
        if let Some(choice) = self.chooser.as_mut().map(|chooser| chooser.show(&context)) {
            if let Choice::Picked(path) = &choice {
                form.path = path.to_string_lossy().into_owned();
            }
            self.chooser.take_if(|_| !matches!(choice, Choice::Pending));
            return;
        }
        let is_dismissed = widgets::dialog(&context, "Export", 480.0, |ui| {
            if form.show(ui) {
                self.chooser = Some(Chooser::target("Export to", Path::new(&form.path), &KINDS));
            }
            let options =
                if self.job.is_some() { Err("Another export is still running.".into()) } else { form.options() };
            let is_replacing = form.replaces();
            match &options {
                Err(cause) => _ = ui.colored_label(Colors::of(ui).error, cause),
                Ok(_) if is_replacing => _ = ui.colored_label(Colors::of(ui).warning, "A file of that name exists."),
                Ok(_) => {}
            }
            widgets::dialog_buttons(ui, |ui| {
                let name = if is_replacing { "Replace and export" } else { "Export" };
                let is_clicked =
                    ui.add_enabled_ui(options.is_ok(), |ui| widgets::primary_button(ui, name)).inner.clicked();
                if let (true, Ok(options)) = (is_clicked, options) {
                    self.job = Some(Job::start(workspace, form.output(), options));
                }
                self.is_open = !(ui.button("Cancel").clicked() || is_clicked);
            });
        });
        self.is_open &= !is_dismissed;
    }

    fn end_job(&mut self, workspace: &mut Workspace) {
        let Some(outcome) = self.job.as_mut().and_then(|job| job.task.take()) else { return };
        let warnings = self.job.take().map(|job| job.monitor.warnings()).unwrap_or_default();
        match outcome.as_deref() {
            Ok([file]) => workspace.notices.tell(Tone::Done, format!("Exported {}", file.display())),
            Ok(files) => workspace.notices.tell(Tone::Done, format!("Exported {} pictures", files.len())),
            Err(cause) => return workspace.notices.tell(Tone::Failure, format!("Nothing was exported: {cause}")),
        }
        self.warnings = warnings;
    }
}

impl Job {
    fn start(workspace: &Workspace, output: PathBuf, options: RenderOptions) -> Self {
        let (talk, monitor) = (workspace.document.presentation().copy(), Arc::<Monitor>::default());
        let watched = monitor.clone();
        Self { task: Task::start(workspace, move || talk.render(output, &options, &watched)), monitor }
    }
}

impl Form {
    fn new(deck: Option<&Path>) -> Self {
        let RenderOptions { pacing, video, .. } = RenderOptions::default();
        let path = deck.unwrap_or(Path::new("Untitled")).with_extension("mp4");
        Self {
            deck: deck.map(Path::to_owned),
            path: std::path::absolute(&path).unwrap_or(path).to_string_lossy().into_owned(),
            slides: String::new(),
            height: 1080,
            fps: video.fps,
            hold: pacing.hold.seconds(),
            click_pause: pacing.click_pause.seconds(),
            speaks: false,
            has_subtitles: false,
            each_click: false,
        }
    }

    fn is(&self, extensions: &[&str]) -> bool {
        has_extension(Path::new(&self.path), extensions)
    }

    /// Pictures are numbered: `talk.png` stands for `talk-0001.png` and so on.
    fn output(&self) -> PathBuf {
        let stem = Path::new(&self.path).with_extension("").to_string_lossy().replace('%', "%%");
        if self.is(&["png"]) { format!("{stem}-%04d.png").into() } else { self.path.clone().into() }
    }

    fn replaces(&self) -> bool {
        // A bare name has no parent to list.
        let path = Path::new(".").join(&self.path);
        let start = format!("{}-", file_name(&path.with_extension("")));
        let is_numbered = |name: String| name.strip_prefix(&start)?.strip_suffix(".png")?.parse::<u32>().ok();
        let neighbours = || path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        match self.is(&["png"]) {
            true => neighbours().any(|entry| is_numbered(file_name(&entry.path())).is_some()),
            false => path.exists(),
        }
    }

    fn options(&self) -> Result<RenderOptions, String> {
        if !self.is(&KINDS.map(|(_, extension)| extension)) {
            return Err("The file must end in .mp4, .webm, .gif, .pdf or .png.".into());
        }
        let slides = if self.slides.trim().is_empty() { Ok(Selection::default()) } else { self.slides.parse() };
        let slides = slides.map_err(|error| error.to_string())?;
        let (size, each_click) = (OutputSize::Height(self.height), self.each_click && self.is(&["pdf", "png"]));
        let mut options = RenderOptions { slides, size, each_click, ..RenderOptions::default() };
        options.pacing.hold = Ticks::from_seconds(self.hold);
        options.pacing.click_pause = Ticks::from_seconds(self.click_pause);
        options.video.fps = self.fps;
        if self.is(&["mp4", "webm"]) {
            options.video.sound.speak = self.speaks.then(|| SpeechEngine::for_voice(None));
            options.video.sound.subtitle_track = self.has_subtitles;
        }
        Ok(options)
    }

    /// Whether the user asks to browse for the file.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let mut is_browsing = false;
        Grid::new("export").num_columns(2).spacing([14.0, 8.0]).min_col_width(90.0).show(ui, |ui| {
            row(ui, "Format", |ui| {
                for (name, extension) in KINDS {
                    if ui.selectable_label(self.is(&[extension]), name).clicked() {
                        self.path = Path::new(&self.path).with_extension(extension).to_string_lossy().into_owned();
                    }
                }
            });
            row(ui, "File", |ui| {
                ui.add(widgets::text_field(&mut self.path).desired_width(330.0));
                is_browsing = widgets::icon_button(ui, icons::FOLDER_OPEN, "Browse").clicked();
            });
            row(ui, "Slides", |ui| {
                ui.add(widgets::text_field(&mut self.slides).desired_width(160.0).hint_text("All, or as in 1-3,7"));
            });
            if !self.is(&["pdf"]) {
                row(ui, "Height", |ui| {
                    ComboBox::from_id_salt("height").selected_text(format!("{} px", self.height)).show_ui(ui, |ui| {
                        HEIGHTS.into_iter().for_each(|height| {
                            _ = ui.selectable_value(&mut self.height, height, format!("{height} px"))
                        });
                    });
                });
            }
            if self.is(&["pdf", "png"]) {
                return row(ui, "Clicks", |ui| _ = ui.checkbox(&mut self.each_click, "A page for each click"));
            }
            let seconds = |value| DragValue::new(value).range(0.0..=600.0).speed(0.1).max_decimals(1).suffix(" s");
            row(ui, "Frame rate", |ui| _ = ui.add(DragValue::new(&mut self.fps).range(1.0..=240.0).suffix(" fps")));
            row(ui, "Hold slides", |ui| _ = ui.add(seconds(&mut self.hold)));
            row(ui, "Pause at clicks", |ui| _ = ui.add(seconds(&mut self.click_pause)));
            if !self.is(&["gif"]) {
                row(ui, "Notes", |ui| {
                    ui.checkbox(&mut self.speaks, "Read aloud");
                    ui.checkbox(&mut self.has_subtitles, "As subtitles");
                });
            }
        });
        is_browsing
    }
}

fn row(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ui.weak(name);
    ui.horizontal(content);
    ui.end_row();
}
