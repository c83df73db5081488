//! Sound and video: in frames, in effects and in transitions.

use kinedeck_model::{MediaCommand, Recording, Ticks};

use super::behavior::Attributes;
use super::kind::FRAME_ORDER;
use super::values::{decimal, seconds};
use super::{Writer, files};
use crate::write::Xml;

/// Impress gives all sound and video this one.
const MEDIA_TYPE: &str = "application/vnd.sun.star.media";

/// The element and its attributes, apart from the file that it may play.
pub fn command(command: &MediaCommand) -> (&'static str, Attributes) {
    let name = match command {
        MediaCommand::Sound(sound) => {
            return ("anim:audio", vec![("anim:audio-level", Some(decimal(sound.volume, 3)))]);
        }
        MediaCommand::Play(_) => "play",
        MediaCommand::TogglePause => "toggle-pause",
        MediaCommand::Stop => "stop",
        MediaCommand::StopSounds => "stop-audio",
    };
    ("anim:command", vec![("anim:command", Some(name.into()))])
}

impl<'a> Writer<'a> {
    /// Copies the file into the package, and gives its name there.
    fn recording(&mut self, recording: &Recording) -> Option<String> {
        let media = recording.file.load().map_err(|warning| self.scheme.lost.borrow_mut().push(warning)).ok()?;
        if recording.trim != Default::default() || recording.fade != Default::default() {
            self.scheme.approximate("media-trim", "its sound or video plays whole, without fades");
        }
        let name = self.files.store(&media, MEDIA_TYPE);
        if name.is_none() {
            self.scheme.drop("embedded-file", "a flat file cannot hold sound or video");
        }
        name
    }

    pub fn plugin(&mut self, frame: &mut Xml<'a>, recording: &Recording) {
        let Some(href) = self.recording(recording) else { return };
        let decibels = (20.0 * libm::log10(recording.volume)).max(-40.0);
        let parameters = [
            ("Loop", recording.looping.to_string()),
            ("Mute", (recording.volume <= 0.0).to_string()),
            ("VolumeDB", decimal(decibels, 0)),
        ];
        let parameters =
            parameters.map(|(name, value)| Xml::new("draw:param").with("draw:name", name).with("draw:value", value));
        let plugin = files::link_to(Xml::new("draw:plugin"), &href).with("draw:mime-type", MEDIA_TYPE);
        frame.insert_ordered(plugin.with_children(parameters), FRAME_ORDER);
    }

    /// `None` if its sound cannot be written.
    pub fn complete_command(&mut self, xml: &mut Xml<'a>, command: &MediaCommand) -> Option<()> {
        // Neither element has a whole clock.
        let allowed: &[&str] = if xml.name() == "audio" { &["smil:dur", "smil:repeatCount", "smil:fill"] } else { &[] };
        for (name, _) in xml.attributes() {
            if name.starts_with("smil:") && !matches!(&*name, "smil:begin" | "smil:end") && !allowed.contains(&&*name) {
                xml.remove(&name);
            }
        }
        match command {
            MediaCommand::Sound(sound) => {
                xml.set("xlink:href", self.recording(sound)?);
                if sound.looping {
                    xml.set("smil:repeatCount", "indefinite");
                }
            }
            MediaCommand::Play(Some(from)) if *from > Ticks::ZERO => {
                xml.push(Xml::new("anim:param").with("anim:name", "MediaTime").with("anim:value", seconds(*from)));
            }
            _ => {}
        }
        Some(())
    }

    pub fn transition_sound(&mut self, sound: &MediaCommand) -> Option<Xml<'a>> {
        let (name, attributes) = command(sound);
        let mut xml = attributes.into_iter().fold(Xml::new(name), |xml, (name, value)| xml.with_optional(name, value));
        self.complete_command(&mut xml, sound).map(|()| xml)
    }
}
