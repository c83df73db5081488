//! Sound and video: on shapes, in effects and in transitions.

use std::sync::Arc;

use kinedeck_model::{MediaCommand, MediaFile, Recording, Ticks};

use super::alternate;
use super::part::Part;
use super::units::{self, Measure};
use crate::linked;
use crate::xml::{Element, Walk};

/// What PowerPoint shows as full volume.
pub const FULL_VOLUME: f64 = 0.8;

/// Of a `p:pic`. How it plays is stated apart from it, by a node of the timing tree.
pub fn of_shape(part: &Part, shape: Element) -> Option<Arc<Recording>> {
    let properties = shape.child("nvPicPr");
    let kinds = ["audioFile", "wavAudioFile", "videoFile", "quickTimeFile"];
    let link = properties.child("nvPr").elements().find(|element| kinds.contains(&element.name()))?;
    let media = properties.child("nvPr").child("extLst").elements().find_map(|extension| extension.child("media"));

    let id = properties.child("cNvPr").text_of("id");
    let timing = alternate::child(Some(shape.document().root_element()), "timing");
    let is_own =
        |node: &Element| node.name() == "cMediaNode" && node.child("tgtEl").child("spTgt").text_of("spid") == id;
    let node = timing.and_then(|timing| timing.descendants().find(is_own));

    let time = |name: &str, attribute| {
        Ticks::from_seconds(media.child(name).number(attribute).unwrap_or(0.0).max(0.0) / 1000.0)
    };
    let is_video = ["videoFile", "quickTimeFile"].contains(&link.name());
    Some(Arc::new(Recording {
        is_video,
        trim: (time("trim", "st"), time("trim", "end")),
        fade: (time("fade", "in"), time("fade", "out")),
        is_narration: node.and_then(|node| node.parent()).is_on("isNarration"),
        hides_icon: !is_video && node.flag("showWhenStopped") == Some(false),
        ..played_by(node, file(part, &[media, Some(link)]))
    }))
}

/// Of a `p:cmd`, a `p:audio` or a `p:video`.
pub fn command(part: &Part, element: Element) -> Option<MediaCommand> {
    let node = element.child("cMediaNode");
    if let Some(sound) = node.child("tgtEl").child("sndTgt") {
        return Some(MediaCommand::Sound(played_by(node, file(part, &[Some(sound)])).into()));
    }
    let call = element.text_of("cmd").unwrap_or("play").to_lowercase();
    match call.split_once('(').unwrap_or((&call, "")) {
        ("play" | "resume", _) => Some(MediaCommand::Play(None)),
        ("playfrom", rest) => {
            let seconds = units::number(rest.trim_end_matches(')')).unwrap_or(0.0).max(0.0);
            Some(MediaCommand::Play(Some(Ticks::from_seconds(seconds))))
        }
        ("togglepause" | "pause", _) => Some(MediaCommand::TogglePause),
        ("stop", _) => Some(MediaCommand::Stop),
        ("onstopaudio", _) => Some(MediaCommand::StopSounds),
        _ => None,
    }
}

pub fn of_transition(part: &Part, slide: Element) -> Option<MediaCommand> {
    let action = alternate::child(Some(slide), "transition").child("sndAc")?;
    let Some(start) = action.child("stSnd") else { return Some(MediaCommand::StopSounds) };
    let sound = Recording::new(file(part, &[start.child("snd")]));
    Some(MediaCommand::Sound(Arc::new(Recording { looping: start.is_on("loop"), slides: u32::MAX, ..sound })))
}

/// `node` is a `p:cMediaNode`.
fn played_by(node: Option<Element>, file: MediaFile) -> Recording {
    let volume = node.fraction("vol").map_or(1.0, |volume| (volume / FULL_VOLUME).clamp(0.0, 1.0));
    Recording {
        volume: if node.is_on("mute") { 0.0 } else { volume },
        looping: node.child("cTn").text_of("repeatCount") == Some("indefinite"),
        slides: node.value("numSld").unwrap_or(1u32).max(1),
        ..Recording::new(file)
    }
}

/// What any of `elements` embeds, or else links to.
fn file(part: &Part, elements: &[Option<Element>]) -> MediaFile {
    let named = |element| ["embed", "link"].map(|attribute| part.relationships.named_by(element, attribute));
    let relationships = elements.iter().flatten().copied().flat_map(named).flatten();
    let package = &part.source.package;
    match relationships.min_by_key(|relationship| relationship.external) {
        Some(link) if link.external => package.links.recording(&link.target),
        found => linked::packaged_recording(package, found.map_or("", |found| &found.target)),
    }
}
