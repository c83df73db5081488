//! Has sentences read aloud by another program, and keeps what it said.
//!
//! Text reaches the program on its standard input, never as an argument or through a shell.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use kinedeck_media::program::{self, Running};
use kinedeck_model::Ticks;

use crate::Sound;

/// In a command, the file to write. A command without it writes to its standard output.
const OUTPUT: &str = "{out}";
const LONGEST_SENTENCE: Ticks = Ticks::from_millis(3_600_000);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Engine {
    /// With the name of a voice, or its default.
    Espeak(Option<String>),
    /// With the path of a voice's `.onnx` model.
    Piper(PathBuf),
    /// A command line, split into words as a shell would.
    Command(String),
}

impl Engine {
    /// Piper for a model's file, and otherwise espeak-ng.
    pub fn for_voice(voice: Option<&str>) -> Self {
        match voice {
            Some(model) if model.to_lowercase().ends_with(".onnx") => Self::Piper(model.into()),
            _ => Self::Espeak(voice.map(str::to_owned)),
        }
    }

    fn words(&self) -> io::Result<Vec<String>> {
        let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
        match self {
            Self::Espeak(voice) => {
                Ok(owned(&["espeak-ng", "-v", voice.as_deref().unwrap_or("en"), "-b", "1", "--stdin", "-w", OUTPUT]))
            }
            Self::Piper(model) if model.is_file() => {
                Ok(owned(&["piper", "--model", &model.canonicalize()?.to_string_lossy()]))
            }
            Self::Piper(model) => Err(io::Error::other(format!("there is no voice at {}", model.display()))),
            Self::Command(line) => (shlex::split(line).filter(|words| !words.is_empty()))
                .ok_or_else(|| io::Error::other("the command is empty, or has an open quote")),
        }
    }
}

/// Where spoken sentences are kept by default: `KINEDECK_CACHE`, or the user's cache folder.
pub fn default_cache() -> Option<PathBuf> {
    let folder = |name| std::env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    let shared =
        || folder("XDG_CACHE_HOME").or_else(|| folder("LOCALAPPDATA")).or_else(|| Some(folder("HOME")?.join(".cache")));
    Some(folder("KINEDECK_CACHE").or_else(|| Some(shared()?.join("kinedeck")))?.join("speech"))
}

pub struct Speaker<'a> {
    words: Vec<String>,
    is_piper: bool,
    /// All that decides how a sentence sounds.
    identity: String,
    cache: &'a Path,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Speaker<'a> {
    pub fn new(engine: &Engine, cache: &'a Path, is_stopped: &'a dyn Fn() -> bool) -> io::Result<Self> {
        let words = engine.words()?;
        // A model or a script may be replaced under the same name.
        let stamp = |word: &String| {
            Path::new(word).metadata().ok().filter(|file| file.is_file()).map(|file| (file.len(), file.modified().ok()))
        };
        let identity = format!("{:?}", words.iter().map(|word| (word, stamp(word))).collect::<Vec<_>>());
        let unusable =
            |cause| io::Error::other(format!("cannot make {}: {cause}; set KINEDECK_CACHE", cache.display()));
        std::fs::create_dir_all(cache).map_err(unusable)?;
        Ok(Self { words, is_piper: matches!(engine, Engine::Piper(_)), identity, cache, is_stopped })
    }

    /// One sound for each sentence, which must be one line. Only those that are not in the cache are spoken.
    pub fn speak(&self, sentences: &[&str]) -> io::Result<Vec<Sound>> {
        let paths: Vec<_> = sentences.iter().map(|sentence| self.path(sentence)).collect();
        let missing: BTreeMap<_, _> =
            paths.iter().zip(sentences.iter().copied()).filter(|(path, _)| !path.is_file()).collect();
        if !missing.is_empty() && !program::is_installed(&self.words[0]) {
            return Err(io::Error::other(format!("{} is not installed", self.words[0])));
        }
        if !self.is_piper {
            missing.iter().try_for_each(|(path, sentence)| self.speak_one(sentence, path))?;
        } else if !missing.is_empty() {
            self.speak_with_piper(&missing)?;
        }
        paths.iter().map(|path| self.open(path)).collect()
    }

    fn path(&self, sentence: &str) -> PathBuf {
        let hash = hmac_sha256::Hash::hash(format!("{}\n{sentence}", self.identity).as_bytes());
        self.cache.join(hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
    }

    fn open(&self, path: &Path) -> io::Result<Sound> {
        let sound = Sound::from_file(path, LONGEST_SENTENCE, self.is_stopped);
        sound.map_err(|cause| io::Error::other(format!("{} wrote no usable sound: {cause}", self.words[0])))
    }

    fn keep(&self, spoken: &Path, path: &Path) -> io::Result<()> {
        self.open(spoken)?;
        std::fs::rename(spoken, path)
    }

    fn run(&self, command: &mut Command, text: &str) -> io::Result<()> {
        let mut input = tempfile::tempfile()?;
        writeln!(input, "{text}")?;
        input.rewind()?;
        Running::start(command.stdin(input))?.finish(self.is_stopped)
    }

    fn speak_one(&self, sentence: &str, path: &Path) -> io::Result<()> {
        let folder = tempfile::tempdir_in(self.cache)?;
        let spoken = folder.path().join("sentence.wav");
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace(OUTPUT, &spoken.to_string_lossy())));
        let writes_file = self.words.iter().any(|word| word.contains(OUTPUT));
        self.run(command.stdout(if writes_file { Stdio::null() } else { File::create(&spoken)?.into() }), sentence)?;
        self.keep(&spoken, path)
    }

    /// Piper takes a second to load its voice, so it gets all the lines at once. It names each file by the time.
    fn speak_with_piper(&self, sentences: &BTreeMap<&PathBuf, &str>) -> io::Result<()> {
        let folder = tempfile::tempdir_in(self.cache)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).arg("--output_dir").arg(folder.path()).stdout(Stdio::null());
        self.run(command.env("PYTHONUTF8", "1"), &sentences.values().copied().collect::<Vec<_>>().join("\n"))?;
        let mut spoken: Vec<_> = folder.path().read_dir()?.flatten().map(|entry| entry.path()).collect();
        spoken.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
        if spoken.len() != sentences.len() {
            return Err(io::Error::other(format!(
                "piper wrote {} files for {} sentences",
                spoken.len(),
                sentences.len()
            )));
        }
        spoken.iter().zip(sentences.keys()).try_for_each(|(spoken, path)| self.keep(spoken, path))
    }
}
