//! The options of `render` for sound, subtitles and chapters.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kinedeck::{SoundOptions, SpeechEngine};

#[derive(Args, Clone)]
#[command(next_help_heading = "Sound")]
pub struct Sound {
    /// A folder with one sound file a slide, matched by the number in its name: 3.mp3, Slide3.m4a
    #[arg(long, value_name = "DIR")]
    narration: Option<PathBuf>,
    /// Read the notes aloud; [click] in them marks each click
    #[arg(long)]
    speak: bool,
    /// Speak with this Piper model (.onnx) or espeak-ng voice [default: espeak-ng's English]
    #[arg(long)]
    voice: Option<String>,
    /// Speak with this command, which reads a sentence on standard input and writes sound to {out} or standard output
    #[arg(long, value_name = "COMMAND", conflicts_with = "voice")]
    speak_with: Option<String>,
    /// Make subtitles of the notes: a .srt or .vtt file, or "track" to put them in the video; may be repeated
    #[arg(long, value_name = "FILE|track", value_parser = subtitles)]
    subtitles: Vec<Subtitles>,
    /// Add chapters; a deck without sections gets them from its titles
    #[arg(long, value_enum, value_name = "FROM")]
    chapters: Option<Chapters>,
    /// Leave out the deck's own sounds and clips
    #[arg(long)]
    no_media: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Chapters {
    Sections,
    Titles,
}

/// A file, or else a track.
type Subtitles = Option<PathBuf>;

fn subtitles(text: &str) -> Result<Subtitles, &'static str> {
    let is_file = [".srt", ".vtt"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    (is_file || text == "track").then(|| is_file.then(|| text.into())).ok_or("give a .srt or .vtt file, or \"track\"")
}

impl From<Sound> for SoundOptions {
    fn from(sound: Sound) -> Self {
        let voice = (sound.speak || sound.voice.is_some()).then(|| SpeechEngine::for_voice(sound.voice.as_deref()));
        Self {
            no_media: sound.no_media,
            narration: sound.narration,
            speak: sound.speak_with.map(SpeechEngine::Command).or(voice),
            speech_cache: None,
            subtitle_track: sound.subtitles.contains(&None),
            subtitle_files: sound.subtitles.into_iter().flatten().collect(),
            chapters: sound.chapters.map(|chapters| match chapters {
                Chapters::Sections => kinedeck::Chapters::Sections,
                Chapters::Titles => kinedeck::Chapters::Titles,
            }),
        }
    }
}
