//! `cargo bench --bench speed -- [GROUP...] [DECK...]` times each feature, at 1080p.
//!
//! Without groups it runs them all. Without decks it builds its own.

mod decks;
mod doors;
mod editing;
mod effects;
mod features;
mod instruments;
mod layout;
mod narration;
mod physics;
mod scaling;
mod transitions;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kinedeck::Presentation;
use kinedeck_picture::Frame;
use kinedeck_render::Renderer;

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;

/// Quick work is repeated this often, and slow work only until the time is up.
const MOST_RUNS: usize = 5;
const TIME_FOR_RUNS: Duration = Duration::from_millis(250);

type Group = (&'static str, fn(&Bench));

/// Each prints its own lines.
const GROUPS: &[Group] = &[
    // The first, while the heap has no room to spare.
    ("editing", editing::run),
    ("features", features::run),
    ("scenes", features::run_scenes),
    ("python-pptx", features::run_beside_python_pptx),
    ("scaling", scaling::run),
    ("length", scaling::run_length),
    ("effects", effects::run),
    ("instruments", instruments::run),
    ("layout", layout::run),
    ("physics", physics::run),
    ("transitions", transitions::run),
    ("narration", narration::run),
];

pub struct Bench {
    folder: tempfile::TempDir,
    /// The user's decks.
    pub named: Vec<PathBuf>,
}

impl Bench {
    /// Of a scratch file.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The scratch file of this name, which `build` makes the first time.
    pub fn deck(&self, name: &str, build: impl FnOnce() -> Presentation) -> PathBuf {
        let path = self.path(name);
        if !path.exists() {
            build().save(&path).expect("the deck saves");
        }
        path
    }

    /// The user's decks, or else talks with these numbers of slides and extensions.
    pub fn talks(&self, own: &[(usize, &str)]) -> Vec<PathBuf> {
        let talk = |&(slides, extension)| self.deck(&format!("talk-{slides}.{extension}"), || decks::talk(slides));
        if self.named.is_empty() { own.iter().map(talk).collect() } else { self.named.clone() }
    }
}

/// The shortest of a few runs, each of which tells its own seconds.
pub fn best_of(mut run: impl FnMut() -> f64) -> f64 {
    let (start, first) = (Instant::now(), run());
    (1..MOST_RUNS).take_while(|_| start.elapsed() < TIME_FOR_RUNS).map(|_| run()).fold(first, f64::min)
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// The mean over `count` runs.
pub fn milliseconds(count: usize, work: impl FnMut(usize)) -> f64 {
    seconds(|| (0..count).for_each(work)) * 1000.0 / count as f64
}

/// Frames a second, sampled and drawn, over frames `0..count`.
pub fn frame_rate(count: usize, mut frame: impl FnMut(usize) -> Frame) -> f64 {
    let mut renderer = Renderer::new(WIDTH, HEIGHT);
    1000.0 / milliseconds(count, |index| drop(renderer.draw(&frame(index)).expect("built-in frames draw")))
}

/// A line of a process's status, such as `VmRSS`. Linux only.
pub fn memory_megabytes(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split_once(field)?.1.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

pub fn file_name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

pub fn report(name: &str, value: f64, unit: &str) {
    println!("{name:<56} {value:>10.2} {unit}");
}

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (wanted, named): (Vec<_>, Vec<_>) = words.partition(|word| GROUPS.iter().any(|(name, _)| name == word));
    // Cargo starts a benchmark in its crate's folder, not in the user's.
    let home = PathBuf::from(std::env::var_os("PWD").unwrap_or_default());
    let named: Vec<_> = named.iter().map(|word| home.join(word)).collect();
    if let Some(missing) = named.iter().find(|path| !path.is_file()) {
        let groups: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
        eprintln!("{} is neither a deck nor a group: {}", file_name(missing), groups.join(", "));
        std::process::exit(2);
    }
    let bench = Bench { folder: tempfile::tempdir().expect("a scratch folder"), named };
    let total = seconds(|| {
        for (name, run) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(&name.to_string())) {
            println!("\n== {name}");
            run(&bench);
        }
    });
    println!("\n{total:.0} s in all");
}
