//! Each GIF frame holds only the pixels that changed, with a palette of its own.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use kinedeck_model::Ticks;
use kinedeck_render::{Area, Damage, Pixels};

use super::coder::{Coder, Role};
use super::lzw;
use super::movie::Movie;
use super::palette::Palette;
use super::spool::{Chunk, Spool};

/// Browsers slow down any frame that is shorter than two hundredths of a second.
pub const MOST_FPS: f64 = 50.0;
/// A frame starts with its graphic control extension, which has the delay here.
const DELAY_BYTES: std::ops::Range<usize> = 4..6;

/// No pixel of a frame is transparent.
const UNCHANGED: [u8; 4] = [0; 4];

/// A pixel, and how many times it comes in a row.
type Run = ([u8; 4], u32);

pub struct Frames {
    colors: usize,
    before: Pixels,
    palette: Palette,
    runs: Vec<Run>,
    /// The last frame, for how many frames of the video it has stayed, and whether it is a key.
    pending: Option<(Frame<'static>, u32, bool)>,
    spool: Spool,
}

impl Frames {
    pub fn new(folder: &Path, quality: u8) -> io::Result<Self> {
        let (colors, spool) = ((10 + usize::from(quality) * 7 / 2).min(255), Spool::new(folder)?);
        Ok(Self { colors, before: Pixels::default(), palette: Palette::new(), runs: Vec::new(), pending: None, spool })
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some((frame, duration, is_key)) = self.pending.take() else { return Ok(()) };
        let mut encoder = Encoder::new(Vec::new(), 0, 0, &[]).map_err(io::Error::other)?;
        encoder.get_mut().clear();
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        self.spool.push(duration, is_key, |out| out.append(encoder.get_mut()))
    }

    /// The smallest box around the pixels that differ.
    fn changed_box(&self, pixels: &Pixels, damage: &Damage) -> Area {
        let mut changed = Area { left: u32::MAX, top: u32::MAX, right: 0, bottom: 0 };
        for &area in &damage.areas {
            for (y, (now, before)) in (area.top..).zip(rows(pixels, area).zip(rows(&self.before, area))) {
                let first = common_length(now, before);
                if let Some(last) = (first..now.len()).rfind(|x| now[*x] != before[*x]) {
                    changed = Area {
                        left: changed.left.min(area.left + first as u32),
                        top: changed.top.min(y),
                        right: changed.right.max(area.left + last as u32 + 1),
                        bottom: changed.bottom.max(y + 1),
                    };
                }
            }
        }
        changed
    }
}

fn rows(pixels: &Pixels, area: Area) -> impl Iterator<Item = &[[u8; 4]]> + Clone {
    let rows = pixels.data.chunks(pixels.width as usize).take(area.bottom as usize).skip(area.top as usize);
    rows.map(move |row| &row[area.left as usize..area.right as usize])
}

/// How many pixels at their starts are the same.
fn common_length(one: &[[u8; 4]], other: &[[u8; 4]]) -> usize {
    let strides = one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0);
    let start = 8 * strides.take_while(|(one, other)| one == other).count();
    start + one[start..].iter().zip(&other[start..]).take_while(|(one, other)| one == other).count()
}

fn push_runs(now: &[[u8; 4]], before: &[[u8; 4]], runs: &mut Vec<Run>) {
    let mut at = 0;
    while let Some(&pixel) = now.get(at) {
        let run = if pixel == before[at] {
            (UNCHANGED, common_length(&now[at..], &before[at..]))
        } else if now.get(at + 1) == Some(&pixel) {
            // It runs on over pixels that have this colour already, which compresses better.
            (pixel, 1 + common_length(&now[at..], &now[at + 1..]))
        } else {
            (pixel, 1)
        };
        runs.push((run.0, run.1 as u32));
        at += run.1;
    }
}

impl Coder for Frames {
    /// Nobody seeks in a GIF, but a frame cannot stay longer than 655 seconds.
    const KEY_INTERVAL: Ticks = Ticks::from_millis(400_000);

    fn frame(&mut self, pixels: &Pixels, damage: &Damage, role: Role) -> io::Result<()> {
        let area = if role == Role::Key {
            (self.before.width, self.before.height) = (pixels.width, pixels.height);
            self.before.data.clear();
            self.before.data.resize(pixels.data.len(), UNCHANGED);
            pixels.area()
        } else {
            self.changed_box(pixels, damage)
        };
        if area.is_empty() {
            return self.repeat(1);
        }
        self.flush()?;
        self.runs.clear();
        for (now, before) in rows(pixels, area).zip(rows(&self.before, area)) {
            push_runs(now, before, &mut self.runs);
        }
        let changed = self.runs.iter().copied().filter(|(pixel, _)| *pixel != UNCHANGED);
        let mut colors = self.palette.fit(changed, self.colors);
        let clear = colors.len() as u8;
        colors.push([0; 3]);
        let index = |pixel| if pixel == UNCHANGED { clear } else { self.palette.index(pixel) };
        let frame = Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: lzw::compress(self.runs.iter().map(|&(pixel, length)| (index(pixel), length as usize))).into(),
            palette: Some(colors.into_flattened()),
            transparent: Some(clear),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        self.pending = Some((frame, 1, role == Role::Key));
        let changed_rows = (area.top * pixels.width) as usize..(area.bottom * pixels.width) as usize;
        self.before.data[changed_rows.clone()].copy_from_slice(&pixels.data[changed_rows]);
        Ok(())
    }

    fn repeat(&mut self, count: u64) -> io::Result<()> {
        self.pending.iter_mut().for_each(|(_, duration, _)| *duration += count as u32);
        Ok(())
    }

    fn finish(&mut self) -> io::Result<Vec<Chunk>> {
        self.flush()?;
        self.spool.take()
    }
}

pub fn write(movie: &Movie, out: impl Write) -> io::Result<()> {
    let encoder = Encoder::new(BufWriter::new(out), movie.width as u16, movie.height as u16, &[]);
    let mut encoder = encoder.map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    // Delays are whole hundredths of a second. Each is rounded from the start, so that they do not drift.
    let hundredths = |frame: u64| (movie.rate.time(frame).seconds() * 100.0).round() as u64;
    let mut start = 0;
    for chunk in &movie.frames {
        chunk.for_each_sample(|frame| {
            let end = start + u64::from(chunk.duration);
            let delay = (hundredths(end) - hundredths(std::mem::replace(&mut start, end))) as u16;
            frame[DELAY_BYTES].copy_from_slice(&delay.to_le_bytes());
            encoder.get_mut().write_all(frame)
        })?;
    }
    encoder.into_inner().map_err(io::Error::other)?.flush()
}
