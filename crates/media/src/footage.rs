//! Clips, and the rarer kinds of sound, which ffmpeg decodes.
//!
//! ffmpeg gets the bytes on its standard input, with no name. It may use no protocol that opens a file or an address,
//! and only containers that hold their own data, so no playlist can lead it anywhere.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use crate::program::{self, Running};

/// The cache lets it seek in what it has read.
const INPUT: &str = "-protocol_whitelist cache,pipe -read_ahead_limit -1 -max_pixels 40000000 \
    -format_whitelist aac,ac3,aiff,amr,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,mpegvideo,ogg,w64,wav \
    -i cache:pipe:0";
/// Sound that starts late, or has gaps, keeps its place against the pictures.
const WAVE: &str = "-map 0:a:0 -af aresample=async=1:first_pts=0 -ac 2 -c:a pcm_s16le -f wav -y";

#[derive(Clone)]
pub struct Footage(Arc<[u8]>);

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contents {
    pub seconds: f64,
    pub has_pictures: bool,
    pub has_sound: bool,
    /// On average; 0 without pictures.
    pub pictures_a_second: f64,
}

/// The pictures of a clip, one after another, as RGBA.
pub struct Pictures(Running);

impl Pictures {
    /// False past the end, or where the clip is damaged.
    pub fn read(&mut self, rgba: &mut [u8]) -> bool {
        self.0.read(rgba)
    }
}

impl Footage {
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self(bytes)
    }

    /// Reads through the file without decoding it.
    pub fn contents(&self, is_stopped: &dyn Fn() -> bool) -> io::Result<Contents> {
        let listing = self.run("-map 0:V:0? -map 0:a:0? -c copy -f framecrc", is_stopped)?;
        let (mut contents, mut units) = (Contents::default(), Vec::new());
        // Of the first stream, which has the pictures if there are any.
        let (mut packets, mut end) = (0.0, 0.0_f64);
        for line in BufReader::new(listing).lines() {
            let line = line?;
            let numbers: Vec<f64> = line.split([',', ':', '/']).filter_map(|word| word.trim().parse().ok()).collect();
            match numbers[..] {
                [ticks, per] if line.starts_with("#tb") => units.push(ticks / per.max(1.0)),
                [stream, _, time, duration, ..] if !line.starts_with('#') => {
                    let unit = units.get(stream as usize).unwrap_or(&0.0);
                    contents.seconds = contents.seconds.max((time + duration) * unit);
                    if stream == 0.0 {
                        (packets, end) = (packets + 1.0, end.max((time + duration) * unit));
                    }
                }
                _ if line.starts_with("#media_type") => {
                    contents.has_pictures |= line.ends_with("video");
                    contents.has_sound |= line.ends_with("audio");
                }
                _ => {}
            }
        }
        if contents.has_pictures && end > 0.0 {
            contents.pictures_a_second = packets / end;
        }
        Ok(contents)
    }

    /// Its first picture, as a PNG.
    pub fn poster(&self, is_stopped: &dyn Fn() -> bool) -> io::Result<Vec<u8>> {
        let mut png = Vec::new();
        self.run("-map 0:V:0 -frames:v 1 -c:v png -compression_level 1 -f image2pipe", is_stopped)?
            .read_to_end(&mut png)?;
        if png.is_empty() { Err(io::Error::other("none of its pictures decodes")) } else { Ok(png) }
    }

    /// From `start` seconds on, `fps` to the second, at this size.
    pub fn pictures(&self, start: f64, fps: f64, (width, height): (u32, u32)) -> io::Result<Pictures> {
        let mut command = self.command(&["-ss", &format!("{start:.6}")])?;
        command.args(["-map", "0:V:0", "-vf", &format!("fps={fps}:start_time=0,scale={width}:{height}")]);
        command.args(["-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]);
        Running::start(command.stdout(Stdio::piped())).map(Pictures)
    }

    /// At most `seconds` of its sound, in a stereo WAV file that is removed when dropped.
    pub fn sound_as_wave(&self, rate: u32, seconds: f64, is_stopped: &dyn Fn() -> bool) -> io::Result<TempPath> {
        let wave = NamedTempFile::new()?.into_temp_path();
        let mut command = self.command(&[])?;
        command.args(["-ar", &rate.to_string(), "-t", &seconds.to_string()]).args(WAVE.split(' '));
        Running::start(command.arg(program::ffmpeg_file(&wave)))?.finish(is_stopped)?;
        Ok(wave)
    }

    fn command(&self, options: &[&str]) -> io::Result<Command> {
        let mut input = tempfile::tempfile()?;
        input.write_all(&self.0)?;
        input.rewind()?;
        let mut command = program::ffmpeg();
        command.args(options).args(INPUT.split_whitespace()).stdin(input);
        Ok(command)
    }

    fn run(&self, arguments: &str, is_stopped: &dyn Fn() -> bool) -> io::Result<File> {
        let mut output = tempfile::tempfile()?;
        let mut command = self.command(&[])?;
        Running::start(command.args(arguments.split(' ')).arg("pipe:1").stdout(output.try_clone()?))?
            .finish(is_stopped)?;
        output.rewind()?;
        Ok(output)
    }
}
