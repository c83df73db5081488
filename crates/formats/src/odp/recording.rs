//! Sound and video: in frames, in effects and in transitions.

use std::sync::Arc;

use kinedeck_model::{MediaCommand, Recording, Ticks};

use super::source::Source;
use super::values::duration;
use crate::xml::{Element, Walk};

/// Impress gives sound and video one MIME type, so only the name tells them apart.
const SOUND_EXTENSIONS: [&str; 13] =
    ["aac", "aif", "aiff", "au", "flac", "m4a", "mid", "midi", "mp3", "oga", "opus", "wav", "wma"];

/// Of a `draw:plugin`.
pub fn of_plugin(source: &Source, plugin: Element) -> Arc<Recording> {
    let href = plugin.text_of("href").unwrap_or_default();
    let extension = href.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_sound = SOUND_EXTENSIONS.contains(&extension.as_str())
        || plugin.text_of("mime-type").is_some_and(|kind| kind.starts_with("audio/"));
    let decibels = parameter(plugin, "VolumeDB").and_then(|level| level.parse::<f64>().ok()).unwrap_or(0.0);
    let is_muted = parameter(plugin, "Mute") == Some("true");
    Arc::new(Recording {
        is_video: !is_sound,
        volume: if is_muted { 0.0 } else { libm::exp10(decibels.min(0.0) / 20.0) },
        looping: parameter(plugin, "Loop") == Some("true"),
        plays_itself: true,
        hides_icon: is_sound,
        ..Recording::new(source.recording(href))
    })
}

fn parameter<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.all("param").find(|parameter| parameter.text_of("name") == Some(name)).text_of("value")
}

/// Of an `anim:audio`, a `presentation:sound` or an `anim:command`.
pub fn command(source: &Source, element: Element) -> Option<MediaCommand> {
    match (element.name(), element.text_of("command")) {
        ("audio" | "sound", _) => Some(MediaCommand::Sound(sound(source, element).into())),
        ("command", Some("play")) => {
            let from = parameter(element, "MediaTime").and_then(duration);
            Some(MediaCommand::Play(Some(from.unwrap_or(Ticks::ZERO))))
        }
        ("command", Some("toggle-pause")) => Some(MediaCommand::TogglePause),
        ("command", Some("stop")) => Some(MediaCommand::Stop),
        ("command", Some("stop-audio")) => Some(MediaCommand::StopSounds),
        _ => None,
    }
}

fn sound(source: &Source, element: Element) -> Recording {
    Recording {
        volume: element.number("audio-level").unwrap_or(1.0).clamp(0.0, 1.0),
        looping: element.text_of("repeatCount") == Some("indefinite"),
        ..Recording::new(source.recording(element.text_of("href").unwrap_or_default()))
    }
}

/// From the transition's own node in the timing tree, or else from the page's `properties`.
pub fn of_transition(source: &Source, node: Option<Element>, properties: Option<Element>) -> Option<MediaCommand> {
    let mut elements = node.elements().chain(properties.child("sound"));
    Some(match elements.find_map(|element| command(source, element))? {
        MediaCommand::Sound(sound) => MediaCommand::Sound(Arc::new(Recording { slides: u32::MAX, ..(*sound).clone() })),
        other => other,
    })
}
