use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use kinedeck::{Limit, Limits, Selection};

const EXAMPLES: &str = "\
Examples:
  kinedeck render talk.pptx -o talk.mp4
  kinedeck render talk.odp -o slides/%04d.png --slides 1-3,7 --width 1280
  kinedeck frame talk.pptx --slide 4 --time 1.5 -o frame.png
  kinedeck info talk.pptx

Exit status: 0 on success, 1 on a bad file or a failure, 2 on a bad call.";

/// Slides that move: renders ODP and PPTX decks, with their animations, to video, pictures and PDF.
#[derive(Parser)]
#[command(name = "kinedeck", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Read the pictures and media that the deck links to from this folder, by file name
    #[arg(long, global = true, value_name = "DIR")]
    pub linked_files: Option<PathBuf>,
    /// Also use the fonts in this folder, before all others; may be repeated
    #[arg(long, global = true, value_name = "DIR", value_parser = folder)]
    pub font_dir: Vec<PathBuf>,
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "For servers")]
    pub threads: Option<NonZeroUsize>,
    /// Give up after this long, leaving no file
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = "For servers")]
    pub timeout: Option<Duration>,
    /// Exit 1, leaving no file, on any dropped content or missing glyph
    #[arg(long, global = true, help_heading = "For servers")]
    pub strict: bool,
    /// Change a limit, by the name that a refusal gives, such as shapes=100000; may be repeated
    #[arg(long, global = true, value_name = "NAME=N", value_parser = limit, help_heading = "For servers")]
    limit: Vec<(Limit, u64)>,
    /// Show no progress bar
    #[arg(long, short, global = true, help_heading = "For servers")]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a deck as video, pictures or PDF
    Render(Render),
    /// Present a deck live, on the full screen
    #[cfg(feature = "studio")]
    Play(crate::play::Play),
    /// Open a deck in the editor
    #[cfg(feature = "studio")]
    Edit(crate::edit::Edit),
    /// Write one picture of one slide
    Frame(Frame),
    /// Print where each shape of a slide is over time, as CSV of t,shape,x,y,angle,opacity
    Trace(Trace),
    /// Print slides, clicks, effects, length, substituted fonts and anything not supported
    Info(Info),
    /// Save a deck as .pptx, .odp or .fodp, and list whatever that cannot hold
    Convert {
        /// An ODP, flat ODP or PPTX file
        deck: PathBuf,
        output: PathBuf,
    },
    /// Print what authors can ask for by name, with its options
    List { what: Listing },
    /// Print the script that makes a shell complete commands and options
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages, one for each command
    Man {
        /// Such as ~/.local/share/man/man1
        folder: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Listing {
    Effects,
    Transitions,
}

#[derive(Args)]
pub struct Render {
    /// An ODP, flat ODP or PPTX file
    pub deck: PathBuf,
    /// A .mp4, .webm, .gif or .pdf file, or a PNG pattern such as out/%04d.png
    #[arg(long, short)]
    pub output: PathBuf,
    /// Such as 1-3,7,10-, numbered as in the file; hidden slides are left out unless named singly
    #[arg(long, value_name = "LIST")]
    pub slides: Option<Selection>,
    /// PNG and PDF: a picture before the first click and after each
    #[arg(long)]
    pub each_click: bool,
    #[command(flatten)]
    pub look: Look,
    /// Frames a second
    #[arg(long, default_value_t = 30.0, value_parser = frame_rate, help_heading = "Video")]
    pub fps: f64,
    /// From 1 (smallest file) to 100 (best picture)
    #[arg(long, default_value_t = kinedeck::VideoOptions::default().quality, value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(1..=100), help_heading = "Video")]
    pub quality: u8,
    /// What encodes an MP4; WebM always needs ffmpeg
    #[arg(long, value_enum, default_value = "auto", help_heading = "Video")]
    pub encoder: Encoder,
    /// Follow the pace that play --rehearse recorded
    #[arg(long, value_name = "FILE", help_heading = "Pace")]
    pub timings: Option<PathBuf>,
    #[command(flatten)]
    pub sound: crate::sound::Sound,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
pub struct Frame {
    /// An ODP, flat ODP or PPTX file
    pub deck: PathBuf,
    /// The slide's number in the file, from 1
    #[arg(long, value_name = "N")]
    pub slide: usize,
    /// A .png file
    #[arg(long, short)]
    pub output: PathBuf,
    /// Since the slide's transition ended, paced as the video [default: the slide as authored]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// This far through the transition into the slide
    #[arg(long, value_name = "0..1", conflicts_with = "time")]
    pub progress: Option<f64>,
    /// Draw the bodies of physics over the slide: blue is fixed, orange driven, green waits for a hit, pink is free
    #[arg(long, conflicts_with = "progress")]
    pub colliders: bool,
    #[command(flatten)]
    pub look: Look,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
pub struct Trace {
    /// An ODP, flat ODP or PPTX file
    pub deck: PathBuf,
    /// The slide's number in the file, from 1
    #[arg(long, value_name = "N")]
    pub slide: usize,
    /// Rows a second for each shape
    #[arg(long, default_value_t = 100.0)]
    pub fps: f64,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
pub struct Info {
    /// An ODP, flat ODP or PPTX file
    pub deck: PathBuf,
    /// Print JSON, which also has each shape's id, name and box, and whether its text overflows
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub pace: Pace,
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct Look {
    /// The height follows the slide [default: fit 1920 x 1080]
    #[arg(long, value_name = "PX", value_parser = value_parser!(u32).range(1..), conflicts_with = "height")]
    pub width: Option<u32>,
    /// The width follows the slide
    #[arg(long, value_name = "PX", value_parser = value_parser!(u32).range(1..))]
    pub height: Option<u32>,
    #[command(flatten)]
    pub transitions: crate::transitions::Transitions,
}

#[derive(Args)]
#[command(next_help_heading = "Pace")]
pub struct Pace {
    /// The least time that a slide without timing of its own stays up
    #[arg(long, default_value = "5", value_name = "SECONDS", value_parser = seconds)]
    pub hold: Duration,
    /// Rest before each click, and after the last effect
    #[arg(long, default_value = "1", value_name = "SECONDS", value_parser = seconds)]
    pub click_pause: Duration,
    /// Ignore the deck's auto-advance and recorded click times
    #[arg(long)]
    pub ignore_timings: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Encoder {
    Auto,
    BuiltIn,
    Ffmpeg,
}

impl Arguments {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        self.limit.iter().for_each(|(limit, value)| *(limit.field)(&mut limits) = *value);
        limits
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give seconds as a number of 0 or more, such as 2.5")
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (1.0..=240.0).contains(rate)).ok_or("give a number from 1 to 240")
}

fn limit(text: &str) -> Result<(Limit, u64), String> {
    let (name, value) = text.split_once('=').ok_or("give a name and a number, such as nesting=1000")?;
    let unknown = || format!("there is no limit named {name:?}; give {}", Limit::ALL.map(|own| own.name).join(", "));
    let limit = Limit::ALL.into_iter().find(|limit| limit.name == name).ok_or_else(unknown)?;
    Ok((limit, value.parse().map_err(|_| format!("{value:?} is not a whole number"))?))
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
