//! Subtitles from the notes, and chapters from sections or titles.

use std::path::Path;

use kinedeck_model::Ticks;
use kinedeck_sound::notes::Beat;

use super::plan::Plan;
use super::timeline::Timeline;
use super::{Chapters, narration};
use crate::{ExportError, Job};

/// The usual room for a subtitle is two lines of so many characters.
const LINE: usize = 42;
/// Of a chapter's name, in characters.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub start: Ticks,
    pub end: Ticks,
    pub text: String,
}

impl Caption {
    pub fn delayed(self, delay: Ticks) -> Self {
        Self { start: self.start + delay, end: self.end + delay, ..self }
    }
}

/// Times the sentences and clicks of `beats` as if they were read at an even speed over `length`.
pub fn spread(beats: &[Beat], length: Ticks) -> (Vec<Caption>, Vec<Ticks>) {
    let size = |beat: &Beat| if let Beat::Say(text) = beat { text.chars().count() } else { 0 };
    let total = beats.iter().map(size).sum::<usize>();
    let (mut sentences, mut clicks, mut said) = (Vec::new(), Vec::new(), 0);
    let time = |said: usize| length.scaled(said as f64 / total as f64);
    for beat in beats.iter().filter(|_| total > 0) {
        let (start, end) = (time(said), time(said + size(beat)));
        match beat {
            Beat::Say(text) => sentences.push(Caption { start, end, text: text.clone() }),
            Beat::Click => clicks.push(start),
        }
        said += size(beat);
    }
    (sentences, clicks)
}

pub fn subtitles(job: &Job, plan: &Plan) -> Vec<Caption> {
    let (rate, mut subtitles) = (plan.timeline.rate, Vec::new());
    for turn in &plan.timeline.turns {
        let length = rate.time(turn.own_frames);
        let sentences = match plan.narrations.get(&turn.index) {
            Some(narration) => narration.sentences.clone(),
            None => spread(&narration::beats(job, turn.index), length).0,
        };
        for sentence in sentences {
            let screens: Vec<_> = lines(&sentence.text).chunks(2).map(|lines| Beat::Say(lines.join("\n"))).collect();
            let start = rate.time(turn.own_start()) + sentence.start;
            let screens = spread(&screens, sentence.end - sentence.start).0;
            subtitles.extend(screens.into_iter().map(|screen| screen.delayed(start)));
        }
    }
    subtitles
}

/// Lines of about equal length, in pairs. Text without spaces is broken anywhere.
fn lines(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.chars().collect();
    let (mut rest, mut lines) = (letters.as_slice(), Vec::new());
    while rest.len() > LINE {
        let even = rest.len() / rest.len().div_ceil(LINE - 6).min(rest.len().div_ceil(LINE).next_multiple_of(2));
        let space = (1..=LINE).filter(|at| rest[*at] == ' ').min_by_key(|at| at.abs_diff(even));
        lines.push(rest[..space.unwrap_or(even)].iter().collect());
        rest = &rest[space.map_or(even, |space| space + 1)..];
    }
    lines.extend((!rest.is_empty()).then(|| rest.iter().collect()));
    lines
}

pub fn chapters(job: &Job, timeline: &Timeline, source: Chapters) -> Vec<Caption> {
    let deck = job.deck;
    let section = |index: usize| {
        let starts_at = |index: usize| deck.sections.iter().rfind(|(_, first)| *first == deck.slides[index].id());
        (0..=index).rev().find_map(starts_at).map(|(name, _)| name.clone())
    };
    let by_section = source == Chapters::Sections && deck.sections.len() > 1;
    let chapters = timeline.turns.iter().map(|turn| {
        let name = if by_section { section(turn.index) } else { deck.slides[turn.index].get().title() };
        let name = name.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| format!("Slide {}", turn.index + 1));
        let text =
            name.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(LONGEST_NAME).collect();
        Caption { start: timeline.rate.time(turn.start), end: timeline.rate.time(turn.end()), text }
    });
    merged(chapters.collect())
}

/// Chapters in a row that have the same name are one.
pub fn merged(mut chapters: Vec<Caption>) -> Vec<Caption> {
    chapters.dedup_by(|next, chapter| {
        let goes_on = next.text == chapter.text;
        chapter.end = if goes_on { next.end } else { chapter.end };
        goes_on
    });
    chapters
}

pub fn milliseconds(time: Ticks) -> u64 {
    (time.seconds() * 1000.0).round() as u64
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextFormat {
    Srt,
    WebVtt,
}

impl TextFormat {
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("srt") => Ok(Self::Srt),
            Some("vtt") => Ok(Self::WebVtt),
            _ => Err(ExportError::Failed(format!("{} must end in .srt or .vtt", path.display()))),
        }
    }

    pub fn write(self, subtitles: &[Caption]) -> String {
        let (mut file, point) = if self == Self::Srt { (String::new(), ',') } else { ("WEBVTT\n\n".to_owned(), '.') };
        for (number, subtitle) in (1..).zip(subtitles) {
            let [start, end] = [subtitle.start, subtitle.end].map(milliseconds).map(|time| {
                format!(
                    "{:02}:{:02}:{:02}{point}{:03}",
                    time / 3_600_000,
                    time / 60_000 % 60,
                    time / 1000 % 60,
                    time % 1000
                )
            });
            file += &format!("{number}\n{start} --> {end}\n{}\n\n", self.escaped(&subtitle.text));
        }
        file
    }

    fn escaped(self, text: &str) -> String {
        match self {
            Self::WebVtt => text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            // SRT has no escapes. An invisible word joiner keeps players from seeing a tag, a style or a time.
            Self::Srt => text.replace('<', "<\u{2060}").replace('{', "{\u{2060}").replace("-->", "--\u{2060}>"),
        }
    }
}
