//! One job, done through the command line, Rust or Python. Each way starts from the deck's file.

use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use kinedeck::edit::{Command, TextCommand, TextPlace};
use kinedeck::{Encoder, Moment, Monitor, OutputSize, Presentation, RenderOptions};
use serde_json::json;

use crate::{MOST_RUNS, TIME_FOR_RUNS, best_of, memory_megabytes, seconds};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kinedeck");

pub enum Job {
    /// And read every slide.
    Open,
    Info,
    /// Of the slide with this number.
    Frame(usize, PathBuf),
    Render {
        output: PathBuf,
        slides: &'static str,
        width: Option<u32>,
        uses_ffmpeg: bool,
    },
    /// Give every slide new notes, and save.
    Edit(PathBuf),
    Convert(PathBuf),
}

impl Job {
    /// Of all slides.
    pub fn render(output: PathBuf) -> Self {
        Self::Render { output, slides: "1-", width: None, uses_ffmpeg: false }
    }

    /// The same at a ninth of the pixels, where they do not hide what else grows.
    pub fn render_small(output: PathBuf) -> Self {
        Self::Render { output, slides: "1-", width: Some(640), uses_ffmpeg: false }
    }

    pub fn output(&self) -> Option<&Path> {
        match self {
            Self::Open | Self::Info => None,
            Self::Frame(_, output) | Self::Render { output, .. } | Self::Edit(output) | Self::Convert(output) => {
                Some(output)
            }
        }
    }

    fn command(&self, deck: &Path) -> Option<process::Command> {
        let mut command = process::Command::new(PROGRAM);
        match self {
            Self::Open | Self::Edit(_) => return None,
            Self::Info => command.arg("info"),
            Self::Frame(number, _) => command.args(["frame", "--slide", &number.to_string()]),
            Self::Render { slides, width, uses_ffmpeg, .. } => {
                command.args(["render", "--slides", slides, "--encoder", encoder_name(*uses_ffmpeg)]);
                command.args(width.map(|width| format!("--width={width}")))
            }
            Self::Convert(_) => command.arg("convert"),
        };
        let flag = matches!(self, Self::Frame(..) | Self::Render { .. }).then_some("-o");
        command.arg(deck).args(flag).args(self.output()).stdout(Stdio::null()).stderr(Stdio::null());
        Some(command)
    }

    /// Seconds from the program's start to its exit. `None` if it has no such command.
    pub fn through_the_command_line(&self, deck: &Path) -> Option<f64> {
        let mut command = self.command(deck)?;
        Some(best_of(|| seconds(|| assert!(command.status().is_ok_and(|status| status.success()), "{command:?}"))))
    }

    /// The program's. Linux only.
    pub fn peak_megabytes(&self, deck: &Path) -> Option<f64> {
        let (mut child, mut peak) = (self.command(deck)?.spawn().expect("the program starts"), None);
        while let Ok(None) = child.try_wait() {
            peak = memory_megabytes(child.id(), "VmHWM").or(peak);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(child.wait().is_ok_and(|status| status.success()), "the program failed on {}", deck.display());
        peak
    }

    pub fn through_rust(&self, deck: &Path) -> f64 {
        best_of(|| seconds(|| self.call(Presentation::open(deck).expect("the deck opens")).expect("the job is done")))
    }

    fn call(&self, mut talk: Presentation) -> Result<(), kinedeck::Error> {
        let (mut options, monitor) = (RenderOptions::default(), &Monitor::default());
        match self {
            Self::Open => {
                std::hint::black_box(talk.deck().slides.iter().filter(|slide| slide.get().hidden).count());
                Ok(())
            }
            Self::Info => talk.info(&options).map(drop),
            Self::Frame(number, output) => talk.save_frame(*number, Moment::Authored, output, &options, monitor),
            Self::Render { output, slides, width, uses_ffmpeg } => {
                options.size = width.map(OutputSize::Width).unwrap_or_default();
                options.slides = slides.parse()?;
                options.video.encoder = if *uses_ffmpeg { Encoder::Ffmpeg } else { Encoder::Auto };
                talk.render(output, &options, monitor).map(drop)
            }
            Self::Edit(output) => {
                for slide in talk.deck().slides.clone() {
                    talk.edit().apply(Command::Text(slide.id(), TextPlace::Notes, TextCommand::Set("New".into())))?;
                }
                talk.save(output).map(drop)
            }
            Self::Convert(output) => talk.convert(output, &options, monitor),
        }
    }

    /// After the import. `None` if the package is not installed.
    pub fn through_python(&self, deck: &Path) -> Option<f64> {
        static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| python_imports("kinedeck"));
        let (name, options) = match self {
            Self::Open => ("open", json!({})),
            Self::Info => ("info", json!({})),
            Self::Frame(number, _) => ("frame", json!({ "slide": number })),
            Self::Render { slides, width, uses_ffmpeg, .. } => {
                ("render", json!({ "slides": slides, "width": width, "encoder": encoder_name(*uses_ffmpeg) }))
            }
            Self::Edit(_) => ("edit", json!({})),
            Self::Convert(_) => ("convert", json!({})),
        };
        let request = json!([name, deck, self.output(), options, MOST_RUNS, TIME_FOR_RUNS.as_secs_f64()]);
        IS_INSTALLED.then(|| {
            let mut command = python();
            command.args(["-c", include_str!("door.py"), &request.to_string()]).stderr(Stdio::inherit());
            let printed = command.output().expect("Python starts").stdout;
            String::from_utf8_lossy(&printed).trim().parse().expect("Python does the job")
        })
    }
}

fn encoder_name(uses_ffmpeg: bool) -> &'static str {
    if uses_ffmpeg { "ffmpeg" } else { "auto" }
}

pub fn python() -> process::Command {
    process::Command::new(std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into()))
}

/// Says so if it does not.
pub fn python_imports(modules: &str) -> bool {
    let imports = python().args(["-c", &format!("import {modules}")]).output().is_ok_and(|run| run.status.success());
    if !imports {
        println!("(left out: Python cannot import {modules}; PYTHON names the interpreter)");
    }
    imports
}
