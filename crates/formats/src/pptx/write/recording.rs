//! Sound and video that are written anew: on shapes, in effects and in transitions.

use kinedeck_model::timing::{Behavior, Node, NodeKind};
use kinedeck_model::{MediaCommand, Recording, Warning};

use super::drawing::{New, around, on};
use super::merge::Slots;
use super::part::PartWriter;
use crate::pptx::recording::FULL_VOLUME;
use crate::pptx::relationships::Relationship;
use crate::write::Xml;

const MEDIA_EXTENSION: &str = "{DAA4B4D4-6D71-4841-9C94-3DE7FCFB9230}";
const MEDIA_RELATIONSHIP: &str = "http://schemas.microsoft.com/office/2007/relationships/media";

const KINDS: [(&str, &str); 23] = [
    ("wav", "audio/x-wav"),
    ("mp3", "audio/mpeg"),
    ("m4a", "audio/mp4"),
    ("wma", "audio/x-ms-wma"),
    ("flac", "audio/flac"),
    ("ogg", "audio/ogg"),
    ("oga", "audio/ogg"),
    ("opus", "audio/ogg"),
    ("aac", "audio/aac"),
    ("aif", "audio/x-aiff"),
    ("aiff", "audio/x-aiff"),
    ("au", "audio/basic"),
    ("mid", "audio/midi"),
    ("mp4", "video/mp4"),
    ("mpeg", "video/mpeg"),
    ("ogv", "video/ogg"),
    ("m4v", "video/mp4"),
    ("mov", "video/quicktime"),
    ("wmv", "video/x-ms-wmv"),
    ("avi", "video/x-msvideo"),
    ("mpg", "video/mpeg"),
    ("mkv", "video/x-matroska"),
    ("webm", "video/webm"),
];

/// The ending and the content type of a sound or a clip, by its name. Never `bin`: such parts are taken to be silent.
fn kind(name: &str) -> (&'static str, &'static str) {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let known = KINDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(ending));
    known.unwrap_or(("dat", "application/octet-stream"))
}

impl PartWriter<'_> {
    /// Makes a new `p:pic` the poster of a recording.
    pub fn attach_recording(&self, picture: &mut Xml, recording: &Recording) {
        let Ok(media) = recording.file.load().map_err(|warning| self.lose(warning)) else { return };
        let name = self.store(&media, kind(&media.name));
        let kind = if recording.is_video { "video" } else { "audio" };
        let embedded =
            self.link(Relationship { uri: MEDIA_RELATIONSHIP.into(), target: name.clone(), external: false });
        let properties = picture.entry("p:nvPicPr");
        let click = Xml::new("a:hlinkClick").with("r:id", "").with("action", "ppaction://media");
        properties.entry("p:cNvPr").put("hlinkClick", [click]);
        let own = properties.entry("p:nvPr");
        own.put("videoFile", [Xml::new(&format!("a:{kind}File")).with("r:link", self.link_to(kind, &name, false))]);
        own.set_extension("p", MEDIA_EXTENSION, Some(Xml::new("p14:media").with("r:embed", embedded)));
    }

    /// An element that embeds the sound of an effect or a transition. `None` comes with a loss.
    fn sound(&self, name: &str, recording: &Recording) -> Option<New> {
        let media = recording.file.load().map_err(|warning| self.lose(warning)).ok()?;
        if !media.bytes.starts_with(b"RIFF") {
            self.lose(Warning::dropped(
                "media",
                "the sound of an effect or a transition is left out; PowerPoint needs a WAV",
            ));
            return None;
        }
        let link = self.link_to("audio", &self.store(&media, kind(&media.name)), false);
        Some(Xml::new(name).with("r:embed", link).with_optional("name", media.name.rsplit('/').next()))
    }

    /// A `p:sndAc`.
    pub fn transition_sound(&self, command: &MediaCommand) -> Option<New> {
        let action = match command {
            MediaCommand::Sound(own) => {
                around("p:stSnd", self.sound("p:snd", own)?).with_optional("loop", on(own.looping))
            }
            _ => Xml::new("p:endSnd"),
        };
        Some(around("p:sndAc", action))
    }

    /// For a leaf that acts on no shape, its element and its `p:tgtEl`.
    pub fn sound_leaf(&self, node: &Node) -> Option<(New, New)> {
        let NodeKind::Leaf(leaf) = &node.kind else { return None };
        let (element, target) = match &leaf.behavior {
            Behavior::Media(MediaCommand::Sound(own)) => (self.player(own), self.sound("p:sndTgt", own)?),
            Behavior::Media(MediaCommand::StopSounds) => {
                (Xml::new("p:cmd").with("type", "evt").with("cmd", "onstopaudio"), Xml::new("p:sldTgt"))
            }
            _ => return None,
        };
        Some((element, around("p:tgtEl", target)))
    }

    /// The node that says how a recording plays, less its clock and its target.
    pub fn player(&self, recording: &Recording) -> New {
        let node =
            Xml::new("p:cMediaNode").with("vol", self.percentage(recording.volume.clamp(0.0, 1.0) * FULL_VOLUME));
        let node = node.with_optional("showWhenStopped", recording.hides_icon.then_some(0));
        around(if recording.is_video { "p:video" } else { "p:audio" }, node)
    }
}
