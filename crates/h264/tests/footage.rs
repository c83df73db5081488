//! Made-up frames, and a recorder that keeps what the encoder made of them.

use kinedeck_h264::{Area, Change, Encoder, Format, Motion, Quantizers, Shift, Yuv};

pub const USUAL: Quantizers = Quantizers { still: 22, moving: 30 };

/// Each sample from its place, in luma pixels, and its plane.
pub fn paint(width: usize, height: usize, mut sample: impl FnMut(usize, usize, usize) -> u8) -> Yuv {
    let mut plane = |index: usize, step: usize| {
        let places = (0..height).step_by(step).flat_map(|y| (0..width).step_by(step).map(move |x| (x, y)));
        places.map(|(x, y)| sample(x, y, index)).collect()
    };
    Yuv { width, height, luma: plane(0, 1), blue: plane(1, 2), red: plane(2, 2) }
}

/// A gradient with waves below, and lines of small marks like text above. It goes on for ever to the right and down.
pub fn slide(seed: u64, x: f64, y: f64, plane: usize) -> u8 {
    let (column, row) = (x as u64 / 3, y as u64 / 3);
    let is_ink = y < 60.0 && row % 6 < 4 && fastrand::Rng::with_seed(seed << 32 | column << 16 | row).u8(..) < 90;
    let waves = if y < 60.0 { 0.0 } else { 40.0 * (x / 5.0 + seed as f64).sin() * (y / 7.0).cos() };
    if is_ink { [20, 90, 200][plane] } else { ([190.0, 120.0, 135.0][plane] - x / 9.0 + y / 11.0 + waves) as u8 }
}

pub fn mix(from: &Yuv, to: &Yuv, share: f64) -> Yuv {
    paint(from.width, from.height, |x, y, plane| {
        let at = if plane == 0 { y * from.width + x } else { y / 2 * (from.width / 2) + x / 2 };
        (f64::from(from.planes()[plane][at]) * (1.0 - share) + f64::from(to.planes()[plane][at]) * share).round() as u8
    })
}

pub fn luma_decibels(first: &Yuv, second: &Yuv) -> f64 {
    let error: f64 = first.luma.iter().zip(&second.luma).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * first.luma.len() as f64 / error).log10()
}

/// For frame `step` of a movement that ends with frame `last`.
pub fn until(step: i32, last: i32) -> Motion {
    if step < last { Motion::Moving } else { Motion::Resting }
}

pub struct Recording {
    pub format: Format,
    encoder: Encoder,
    pub frames: Vec<Vec<u8>>,
    /// What the encoder holds each frame to look like.
    pub shown: Vec<Yuv>,
}

impl Recording {
    pub fn start(frame: &Yuv, quantizers: Quantizers) -> Self {
        let (width, height) = (frame.width as u32, frame.height as u32);
        let format = Format { width, height, ticks_per_second: 30, frame_ticks: 1 };
        let mut recording = Self { format, encoder: Encoder::new(format, quantizers), frames: vec![], shown: vec![] };
        recording.key(frame);
        recording
    }

    /// Each of these returns the frame's size in bytes.
    pub fn key(&mut self, frame: &Yuv) -> usize {
        let id = self.frames.len() as u16;
        self.record(|encoder, out| encoder.key_frame(frame, id, out))
    }

    pub fn change(&mut self, frame: &Yuv, change: Change) -> usize {
        self.record(|encoder, out| encoder.frame(frame, &change, out))
    }

    /// Anything may have changed, and all of it moved by `travel`.
    pub fn whole(&mut self, frame: &Yuv, travel: Option<(f32, f32)>, motion: Motion) -> usize {
        let area = Area { left: 0, top: 0, right: self.format.width, bottom: self.format.height };
        let shift = travel.map(|(dx, dy)| Shift { area, dx, dy });
        self.change(frame, Change { areas: &[area], shifts: shift.as_slice(), motion })
    }

    pub fn repeat(&mut self) -> usize {
        self.record(Encoder::repeat)
    }

    pub fn last(&self) -> &Yuv {
        &self.shown[self.shown.len() - 1]
    }

    fn record(&mut self, encode: impl FnOnce(&mut Encoder, &mut Vec<u8>)) -> usize {
        let mut frame = Vec::new();
        encode(&mut self.encoder, &mut frame);
        self.shown.push(self.encoder.decoded());
        let size = frame.len();
        self.frames.push(frame);
        size
    }
}
