//! Reads sound files: the usual ones by itself, and others through ffmpeg.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use kinedeck_media::footage::Footage;
use kinedeck_media::program;
use kinedeck_model::Ticks;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::TimeBase;

use crate::resample::Resampler;
use crate::{RATE, Sample};

#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("it is of a kind that only ffmpeg decodes")]
    NeedsFfmpeg,
    #[error("it is damaged, or is not sound")]
    Damaged,
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone)]
enum Source {
    Bytes(Arc<[u8]>),
    File(Arc<dyn AsRef<Path> + Send + Sync>),
}

/// A sound that is known to decode. Cloning copies a pointer.
#[derive(Clone)]
pub struct Sound {
    source: Source,
    /// At its own rate: what an encoder put before the sound itself.
    lead: u64,
    length: Ticks,
}

/// How the files of the kinds that we leave to ffmpeg begin: ASF, Matroska, Ogg, Sun, AMR, Core Audio and AC-3.
const FFMPEG_SIGNATURES: [&[u8]; 7] =
    [b"\x30\x26\xb2\x75", b"\x1a\x45\xdf\xa3", b"OggS", b".snd", b"#!AMR", b"caff", b"\x0b\x77"];
/// Enough of each end of an MP4 to hold the start of its index.
const INDEX_REACH: u64 = 1 << 22;

impl Sound {
    /// `is_stopped` ends a wait for ffmpeg, which decodes no more than `most`.
    pub fn from_bytes(bytes: Arc<[u8]>, most: Ticks, is_stopped: &dyn Fn() -> bool) -> Result<Self, SoundError> {
        Self::open(Source::Bytes(bytes), most, is_stopped)
    }

    /// The file must stay as it is for as long as the sound is used.
    pub fn from_file(path: &Path, most: Ticks, is_stopped: &dyn Fn() -> bool) -> Result<Self, SoundError> {
        Self::open(Source::File(Arc::new(path.to_owned())), most, is_stopped)
    }

    /// The sound track of a clip.
    pub fn from_footage(footage: &Footage, most: Ticks, is_stopped: &dyn Fn() -> bool) -> Result<Self, SoundError> {
        let wave = footage.sound_as_wave(RATE, most.seconds(), is_stopped).map_err(|_| SoundError::Damaged)?;
        Self::measure(Source::File(Arc::new(wave)))
    }

    pub fn length(&self) -> Ticks {
        self.length
    }

    /// Whether the one is a clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::Bytes(own), Source::Bytes(other)) => Arc::ptr_eq(own, other),
            (Source::File(own), Source::File(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    fn open(source: Source, most: Ticks, is_stopped: &dyn Fn() -> bool) -> Result<Self, SoundError> {
        let refusal = match Self::measure(source.clone()) {
            Err(refusal @ (SoundError::Damaged | SoundError::NeedsFfmpeg)) => refusal,
            other => return other,
        };
        let mut bytes = Vec::new();
        source.open()?.read_to_end(&mut bytes)?;
        if program::has_ffmpeg() {
            return Self::from_footage(&Footage::new(bytes.into()), most, is_stopped);
        }
        let is_known = FFMPEG_SIGNATURES.iter().any(|signature| bytes.starts_with(signature));
        Err(if is_known { SoundError::NeedsFfmpeg } else { refusal })
    }

    /// Decodes the first packets, and adds up the durations of all.
    fn measure(source: Source) -> Result<Self, SoundError> {
        let mut decoder = Decoder::new(&source)?;
        let (mut length, mut decodes) = (0, false);
        while let Some(packet) = decoder.next_packet() {
            length += decoder.duration(packet.dur.get());
            decodes = decodes || decoder.decoder.decode(&packet).is_ok_and(|sound| sound.frames() > 0);
        }
        let lead = edit_start(&source)?.map_or(0, |start| decoder.duration(start));
        let seconds = length.saturating_sub(lead) as f64 / f64::from(decoder.rate);
        decodes.then(|| Self { source, lead, length: Ticks::from_seconds(seconds) }).ok_or(SoundError::Damaged)
    }

    /// Its samples from the one with this number on.
    pub(crate) fn reader(&self, from: u64) -> Result<Reader, SoundError> {
        let decoder = Decoder::new(&self.source)?;
        let (resampler, first) = Resampler::new(decoder.rate, from);
        Ok(Reader { decoder, resampler, skip: first + self.lead })
    }
}

impl Source {
    fn open(&self) -> io::Result<Box<dyn MediaSource>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
            Self::File(path) => Box::new(File::open(path.as_ref())?),
        })
    }
}

/// Where the edit list of an MP4 starts the sound, in its track's unit. The decoder does not look.
fn edit_start(source: &Source) -> io::Result<Option<u64>> {
    let (mut file, mut bytes) = (source.open()?, Vec::new());
    (&mut file).take(8).read_to_end(&mut bytes)?;
    if !bytes.ends_with(b"ftyp") {
        return Ok(None);
    }
    (&mut file).take(INDEX_REACH).read_to_end(&mut bytes)?;
    file.seek(io::SeekFrom::Start(file.byte_len().unwrap_or(0).saturating_sub(INDEX_REACH)))?;
    file.read_to_end(&mut bytes)?;
    let start = bytes.array_windows().find_map(|window: &[u8; 28]| {
        // A box of edits that holds a list of version 0 with one entry: its length, and then its start.
        let is_list = window.starts_with(b"edts") && window[8..20] == *b"elst\0\0\0\0\0\0\0\x01";
        window.last_chunk().filter(|_| is_list).map(|start| i32::from_be_bytes(*start))
    });
    Ok(start.and_then(|start| start.try_into().ok()))
}

struct Decoder {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    unit: Option<TimeBase>,
    planes: Vec<Vec<f32>>,
}

impl Decoder {
    fn new(source: &Source) -> Result<Self, SoundError> {
        let stream = MediaSourceStream::new(source.open()?, Default::default());
        let format =
            symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
        let format = format.map_err(|_| SoundError::Damaged)?;
        let track = format.default_track(TrackType::Audio).ok_or(SoundError::Damaged)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(SoundError::NeedsFfmpeg)?;
        let rate = codec.sample_rate.filter(|rate| (1000..=384_000).contains(rate)).ok_or(SoundError::Damaged)?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default());
        let (track, unit) = (track.id, track.time_base);
        Ok(Self {
            decoder: decoder.map_err(|_| SoundError::NeedsFfmpeg)?,
            format,
            track,
            rate,
            unit,
            planes: Vec::new(),
        })
    }

    /// A file that is cut short ends there.
    fn next_packet(&mut self) -> Option<Packet> {
        std::iter::from_fn(|| self.format.next_packet().ok()?).find(|packet| packet.track_id == self.track)
    }

    /// From the track's unit to samples.
    fn duration(&self, units: u64) -> u64 {
        let scaled = |unit: TimeBase| {
            u128::from(units) * u128::from(unit.numer.get()) * u128::from(self.rate) / u128::from(unit.denom.get())
        };
        self.unit.map_or(units.into(), scaled).min(u32::MAX.into()) as u64
    }

    /// Left and right, or one plane for both. A damaged packet is silence.
    fn decode(&mut self, packet: &Packet) -> &[Vec<f32>] {
        match self.decoder.decode(packet) {
            Ok(sound) => sound.copy_to_vecs_planar(&mut self.planes),
            Err(_) => self.planes = vec![vec![0.0; self.duration(packet.dur.get()).min(self.rate.into()) as usize]],
        }
        // Surround sound has its speech in the third channel.
        if let [left, right, center, ..] = self.planes.as_mut_slice() {
            for side in [left, right] {
                side.iter_mut().zip(center.iter()).for_each(|(side, center)| *side = 0.6 * *side + 0.4 * center);
            }
        }
        &self.planes[..self.planes.len().min(2)]
    }
}

pub struct Reader {
    decoder: Decoder,
    resampler: Resampler,
    /// Samples of the file that are still to be passed over.
    skip: u64,
}

impl Reader {
    /// Past the end is silence.
    pub fn fill(&mut self, mut out: &mut [Sample]) {
        loop {
            let made = self.resampler.fill(out);
            out = &mut out[made..];
            if out.is_empty() {
                return;
            }
            let Some(packet) = self.decoder.next_packet() else {
                self.resampler.push(&[0.0; 1024], None);
                continue;
            };
            // A decoder needs a few packets to settle; earlier ones are only counted.
            let duration = self.decoder.duration(packet.dur.get());
            if self.skip > duration + u64::from(self.decoder.rate) {
                self.skip -= duration;
            } else if let [left, others @ ..] = self.decoder.decode(&packet) {
                let skipped = self.skip.min(left.len() as u64) as usize;
                self.skip -= skipped as u64;
                self.resampler.push(&left[skipped..], others.first().map(|right| &right[skipped..]));
            }
        }
    }
}
