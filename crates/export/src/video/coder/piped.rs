//! x264 and VP9, through one ffmpeg child for each batch of slides. It sees only the frames that differ; we add the
//! repeats.
//!
//! The times of the frames that it is given are not the video's, but tell their [`Role`]. x264 spends more on a frame
//! that lasts longer, and ffmpeg makes a key frame of each that starts on an even millisecond.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use kinedeck_h264::{Format, Motion, ParameterSets, Quantizers, Splicer, Yuv};
use kinedeck_media::program::{self, Running};
use kinedeck_render::{Damage, Pixels};

use super::{Coder, Role, convert};
use crate::Monitor;
use crate::video::ivf;
use crate::video::spool::{Chunk, Spool};

pub const BT709_TAGS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";
/// A whole VP9 frame: `show_existing_frame`, from the slot of the last one.
const VP9_REPEAT: u8 = 0x88;
/// A bit of a VP9 frame's first byte.
const VP9_NOT_KEY: u8 = 0x04;
/// Milliseconds. x264's quantiser is 8 lower for the second.
const MOVING_TIME: u64 = 40;
const RESTING_TIME: u64 = 400;
const KEY_FRAMES: &str = "-force_key_frames expr:lt(mod(t*1000+0.5,2),1)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    H264,
    Vp9,
}

pub struct Piped<'a> {
    codec: Codec,
    arguments: String,
    folder: PathBuf,
    monitor: &'a Monitor,
    frame: Yuv,
    /// With the file that it writes.
    child: Option<(Running, File)>,
    /// The role of each frame that it was given, and how many times that is repeated.
    given: Vec<(Role, u64)>,
    /// When the next frame starts, in even milliseconds.
    clock: u64,
    sets: Option<ParameterSets>,
    spool: Spool,
}

impl<'a> Piped<'a> {
    pub fn new(
        folder: &Path,
        format: Format,
        quantizers: Quantizers,
        codec: Codec,
        monitor: &'a Monitor,
    ) -> io::Result<Self> {
        let (Format { width, height, ticks_per_second, frame_ticks }, still) = (format, quantizers.still);
        let settings = match codec {
            // With these settings a resting frame's quantiser is the rate factor less 3.
            Codec::H264 => format!(
                "-c:v libx264 -preset veryfast -crf {} -bf 0 -refs 1 -sc_threshold 0 -forced-idr 1 -x264-params \
                 weightp=0:stitchable=1:ipratio=1:keyint=infinite:rc-lookahead=0:aq-mode=0:\
                 fps={ticks_per_second}/{frame_ticks} -f h264",
                still + 3
            ),
            // Any frame may be held, and gets no more bits then, so all have the finer quantiser.
            Codec::Vp9 => {
                let step = (2 * still).saturating_sub(22).min(63);
                format!(
                    "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -tune-content screen -crf {step} -qmin {step} \
                     -qmax {step} -b:v 0 -lag-in-frames 0 -auto-alt-ref 0 -g 100000 -f ivf"
                )
            }
        };
        let arguments = format!(
            "-f ivf -probesize 32 -fpsprobesize 0 {BT709_TAGS} -i pipe:0 {BT709_TAGS} -threads 1 -vsync passthrough \
             -enc_time_base 1:1000 {KEY_FRAMES} {settings} pipe:1"
        );
        let (frame, spool) = (Yuv::new(width as usize, height as usize), Spool::new(folder)?);
        Ok(Self {
            codec,
            arguments,
            folder: folder.into(),
            monitor,
            frame,
            child: None,
            given: Vec::new(),
            clock: 0,
            sets: None,
            spool,
        })
    }

    /// Gives the child the frame as it stands.
    fn give(&mut self, role: Role) -> io::Result<()> {
        let (child, _) = match &mut self.child {
            Some(child) => child,
            None => {
                let stream = tempfile::tempfile_in(&self.folder)?;
                let mut command = program::ffmpeg();
                command.args(self.arguments.split_whitespace()).stdin(Stdio::piped()).stdout(stream.try_clone()?);
                let mut child = Running::start(&mut command)?;
                child.feed(&ivf::header(
                    *b"I420",
                    (self.frame.width as u32, self.frame.height as u32),
                    (1000, 1),
                    0,
                ))?;
                self.clock = 0;
                self.child.insert((child, stream))
            }
        };
        let planes = self.frame.planes();
        let length = planes.iter().map(|plane| plane.len()).sum();
        child.feed(&ivf::frame_header(length, self.clock + u64::from(role != Role::Key)))?;
        self.clock += if role.is_moving() { MOVING_TIME } else { RESTING_TIME };
        planes.into_iter().try_for_each(|plane| child.feed(plane))
    }

    fn splice_h264(&mut self, stream: &[u8]) -> io::Result<()> {
        let (mut sets, slices) = kinedeck_h264::split_stream(stream);
        let splicer = Splicer::new(&mut sets).filter(|_| slices.len() == self.given.len() + 1);
        let mut splicer = splicer.ok_or_else(unexpected)?;
        for (slice, &(role, repeats)) in slices.into_iter().zip(&self.given) {
            let is_key = self.spool.push(1, role == Role::Key, |out| splicer.pass(slice, out))?;
            is_key.filter(|is_key| *is_key == (role == Role::Key)).ok_or_else(unexpected)?;
            (0..repeats).try_for_each(|_| self.spool.push(1, false, |out| splicer.repeat(out)))?;
        }
        self.sets = Some(sets);
        Ok(())
    }

    fn splice_vp9(&mut self, stream: &[u8]) -> io::Result<()> {
        let mut frames = ivf::frames(stream);
        for &(role, repeats) in &self.given {
            let is_key = |frame: &[u8]| frame.first().is_some_and(|header| header & VP9_NOT_KEY == 0);
            let frame = frames.next().filter(|frame| role != Role::Key || is_key(frame)).ok_or_else(unexpected)?;
            self.spool.push(1, role == Role::Key, |out| out.extend(frame))?;
            (0..repeats).try_for_each(|_| self.spool.push(1, false, |out| out.push(VP9_REPEAT)))?;
        }
        Ok(())
    }
}

fn unexpected() -> io::Error {
    io::Error::other("ffmpeg did not write the kind of stream that was asked for")
}

impl Coder for Piped<'_> {
    const MOST_TAKES: usize = 8;

    fn frame(&mut self, pixels: &Pixels, damage: &Damage, role: Role) -> io::Result<()> {
        // What comes to rest is given once more, to be refined.
        let is_coarse = self.codec == Codec::H264 && self.given.last().is_some_and(|(last, _)| last.is_moving());
        if damage.areas.is_empty() && role != Role::Key && (role.is_moving() || !is_coarse) {
            return self.repeat(1);
        }
        convert(pixels, &damage.areas, &mut self.frame)?;
        self.given.push((role, 0));
        self.give(role)
    }

    fn repeat(&mut self, count: u64) -> io::Result<()> {
        self.given.last_mut().into_iter().for_each(|(_, repeats)| *repeats += count);
        Ok(())
    }

    fn finish(&mut self) -> io::Result<Vec<Chunk>> {
        // Only a frame after it tells x264 how long the last one is. That one is left out.
        if self.codec == Codec::H264 && self.child.is_some() {
            self.give(Role::Change(Motion::Moving))?;
        }
        if let Some((mut child, mut file)) = self.child.take() {
            child.finish(&|| self.monitor.is_stopped())?;
            let mut stream = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut stream)?;
            match self.codec {
                Codec::H264 => self.splice_h264(&stream)?,
                Codec::Vp9 => self.splice_vp9(&stream)?,
            }
            self.given.clear();
        }
        self.spool.take()
    }

    fn parameter_sets(&self) -> Option<ParameterSets> {
        self.sets.clone()
    }
}
