//! x264 and VP9, through one ffmpeg child for each run. It sees only the frames that differ; we add the repeats.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use kinedeck_h264::{Format, ParameterSets, Quantizers, Splicer, Yuv};
use kinedeck_media::program::{self, Running};
use kinedeck_render::{Damage, Pixels};

use super::{Coder, Role, convert};
use crate::Monitor;
use crate::video::spool::{Chunk, Spool};

pub const BT709_TAGS: &str = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";
/// A whole VP9 frame: `show_existing_frame`, from the slot of the last one.
const VP9_REPEAT: u8 = 0x88;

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
    run: Option<(Running, File)>,
    /// For each frame of the run that the child was given.
    repeats: Vec<u64>,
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
        let Format { width, height, ticks_per_second, frame_ticks } = format;
        // Any frame may be held, and gets no more bits then, so all have the finer quantiser.
        let still = quantizers.still;
        let settings = match codec {
            Codec::H264 => format!(
                "-c:v libx264 -preset veryfast -qp {still} -bf 0 -refs 1 -sc_threshold 0 \
                 -x264-params weightp=0:stitchable=1:ipratio=1 -f h264"
            ),
            Codec::Vp9 => {
                let step = (2 * still).saturating_sub(22).min(63);
                format!(
                    "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -crf {step} -qmin {step} -qmax {step} -b:v 0 \
                     -lag-in-frames 0 -auto-alt-ref 0 -f ivf"
                )
            }
        };
        let arguments = format!(
            "-f rawvideo -pix_fmt yuv420p -s {width}x{height} -framerate {ticks_per_second}/{frame_ticks} {BT709_TAGS} \
             -i pipe:0 {BT709_TAGS} -threads 1 -g 100000 {settings} pipe:1"
        );
        let (frame, spool) = (Yuv::new(width as usize, height as usize), Spool::new(folder)?);
        Ok(Self {
            codec,
            arguments,
            folder: folder.into(),
            monitor,
            frame,
            run: None,
            repeats: vec![],
            sets: None,
            spool,
        })
    }

    fn splice_h264(&mut self, stream: &[u8]) -> io::Result<()> {
        let (mut sets, slices) = kinedeck_h264::split_stream(stream);
        let splicer = Splicer::new(&mut sets).filter(|_| slices.len() == self.repeats.len());
        let mut splicer = splicer.ok_or_else(unexpected)?;
        for (at, (slice, &repeats)) in slices.into_iter().zip(&self.repeats).enumerate() {
            self.spool.push(1, at == 0, |out| splicer.pass(slice, out))?.ok_or_else(unexpected)?;
            (0..repeats).try_for_each(|_| self.spool.push(1, false, |out| splicer.repeat(out)))?;
        }
        self.sets = Some(sets);
        Ok(())
    }

    /// IVF has a header of 32 bytes, and one of 12 before each frame that starts with its length.
    fn splice_vp9(&mut self, stream: &[u8]) -> io::Result<()> {
        let mut rest = stream.get(32..).unwrap_or_default();
        for (at, &repeats) in self.repeats.iter().enumerate() {
            let length = rest.split_off(..12).and_then(<[u8]>::first_chunk).map(|bytes| u32::from_le_bytes(*bytes));
            let frame = length.and_then(|length| rest.split_off(..length as usize)).ok_or_else(unexpected)?;
            self.spool.push(1, at == 0, |out| out.extend(frame))?;
            (0..repeats).try_for_each(|_| self.spool.push(1, false, |out| out.push(VP9_REPEAT)))?;
        }
        Ok(())
    }
}

fn unexpected() -> io::Error {
    io::Error::other("ffmpeg did not write the kind of stream that was asked for")
}

impl Coder for Piped<'_> {
    fn frame(&mut self, pixels: &Pixels, damage: &Damage, role: Role) -> io::Result<()> {
        if damage.areas.is_empty() && role != Role::Key {
            return self.repeat(1);
        }
        convert(pixels, &damage.areas, &mut self.frame)?;
        let (child, _) = match &mut self.run {
            Some(run) => run,
            None => {
                let stream = tempfile::tempfile_in(&self.folder)?;
                let mut command = program::ffmpeg();
                command.args(self.arguments.split_whitespace()).stdin(Stdio::piped()).stdout(stream.try_clone()?);
                self.run.insert((Running::start(&mut command)?, stream))
            }
        };
        self.repeats.push(0);
        self.frame.planes().into_iter().try_for_each(|plane| child.feed(plane))
    }

    fn repeat(&mut self, count: u64) -> io::Result<()> {
        self.repeats.last_mut().into_iter().for_each(|repeats| *repeats += count);
        Ok(())
    }

    fn finish_run(&mut self) -> io::Result<Vec<Chunk>> {
        if let Some((mut child, mut file)) = self.run.take() {
            child.finish(&|| self.monitor.is_stopped())?;
            let mut stream = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut stream)?;
            match self.codec {
                Codec::H264 => self.splice_h264(&stream)?,
                Codec::Vp9 => self.splice_vp9(&stream)?,
            }
            self.repeats.clear();
        }
        self.spool.take()
    }

    fn parameter_sets(&self) -> Option<ParameterSets> {
        self.sets.clone()
    }
}
