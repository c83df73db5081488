//! Animated GIFs.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frames};
use kinedeck_picture::Image;

use crate::raster;

/// Holds one frame at a time. Going forwards is cheap; going back starts again from the first.
pub struct Animation {
    bytes: Arc<[u8]>,
    /// When each frame ends, in hundredths of a second.
    ends: Vec<u64>,
    plays: u64,
    /// The frames to come, the number of the last one taken, and its picture.
    playing: Option<(Frames<'static>, usize, Image)>,
}

impl Animation {
    /// `None` unless `image` is a GIF of several frames.
    pub fn of(image: &Image) -> Option<Self> {
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let mut decoder = options.read_info(&*image.encoded).ok()?;
        let mut ends = Vec::new();
        while let Ok(Some(frame)) = decoder.next_frame_info() {
            // As in browsers, a frame with next to no delay stays for a tenth of a second.
            let delay = if frame.delay < 2 { 10 } else { frame.delay.into() };
            ends.push(ends.last().unwrap_or(&0) + delay);
        }
        let plays = match decoder.repeat() {
            gif::Repeat::Finite(repeats) => u64::from(repeats) + 1,
            gif::Repeat::Infinite => u64::MAX,
        };
        (ends.len() > 1).then(|| Self { bytes: image.encoded.clone(), ends, plays, playing: None })
    }

    /// The picture so many hundredths of a second in, and until when it stays. A damaged frame is left out.
    pub fn at(&mut self, time: u64) -> Option<(Image, u64)> {
        let period = *self.ends.last()?;
        let (number, until) = if time / period < self.plays {
            let number = self.ends.partition_point(|end| *end <= time % period);
            (number, time / period * period + self.ends[number])
        } else {
            (self.ends.len() - 1, u64::MAX)
        };
        let picture =
            |frame: image::Frame| raster::from_rgba(frame.buffer().width(), frame.buffer().height(), frame.buffer());
        if self.playing.as_ref().is_none_or(|(_, taken, _)| *taken > number) {
            let mut frames = GifDecoder::new(Cursor::new(self.bytes.clone())).ok()?.into_frames();
            let first = picture(frames.next()?.ok()?);
            self.playing = Some((frames, 0, first));
        }
        let (frames, taken, image) = self.playing.as_mut()?;
        if let Some(frame) = frames.take(number - std::mem::replace(taken, number)).map_while(Result::ok).last() {
            *image = picture(frame);
        }
        Some((image.clone(), until))
    }
}
