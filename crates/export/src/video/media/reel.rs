//! Decodes the pictures of a clip: at once for a video, and on a thread of its own for a show.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use kinedeck_media::footage::{Footage, Pictures};
use kinedeck_model::{Ticks, Warning};
use kinedeck_picture::Image;

use crate::video::timeline::Rate;

/// To skip more frames than this, starting ffmpeg again is quicker than reading on.
const MOST_SKIPPED: u64 = 30;

type Size = (u32, u32);
pub type Decoded = Result<Option<Image>, Warning>;

pub struct Reel {
    footage: Footage,
    /// Where in the clip frame 0 is.
    start: Ticks,
    rate: Rate,
    /// With the size and the number of the frame that it gives next.
    decoder: Option<(Pictures, Size, u64)>,
    shown: Option<Image>,
    rgba: Vec<u8>,
}

impl Reel {
    pub fn new(footage: Footage, start: Ticks, rate: Rate) -> Self {
        Self { footage, start, rate, decoder: None, shown: None, rgba: Vec::new() }
    }

    /// Where the clip ends early, its last picture stays.
    pub fn picture(&mut self, frame: u64, size: Size) -> Decoded {
        self.decoder.take_if(|(_, own, next)| *own != size || frame + 1 < *next || frame > *next + MOST_SKIPPED);
        let (pictures, _, next) = match &mut self.decoder {
            Some(decoder) => decoder,
            None => {
                let pictures =
                    self.footage.pictures((self.start + self.rate.time(frame)).seconds(), self.rate.fps(), size);
                let failed = |cause| Warning::dropped("damaged-media", format!("a clip is not played: {cause}"));
                self.decoder.insert((pictures.map_err(failed)?, size, frame))
            }
        };
        self.rgba.resize(size.0 as usize * size.1 as usize * 4, 0);
        let read = (std::mem::replace(next, frame + 1)..=frame).take_while(|_| pictures.read(&mut self.rgba)).count();
        if read > 0 && !self.shown.as_ref().is_some_and(|shown| shown.encoded.ends_with(&self.rgba)) {
            self.shown = Some(kinedeck_media::from_rgba(size.0, size.1, &self.rgba));
        }
        Ok(self.shown.clone())
    }
}

/// A reel that is kept one frame ahead. When it falls behind, frames are left out.
pub struct Feed {
    orders: Sender<(u64, Size)>,
    results: Receiver<Decoded>,
    /// The frame that is being decoded.
    ordered: Option<u64>,
    coming: Option<(u64, Decoded)>,
    shown: Option<(u64, Decoded)>,
    /// A picture that should show is still on its way.
    pub is_behind: bool,
}

impl Feed {
    pub fn start(mut reel: Reel) -> Self {
        let ((orders, taken), (made, results)) = (mpsc::channel(), mpsc::channel());
        // Without the thread, the poster stays.
        let _ = std::thread::Builder::new().spawn(move || {
            taken.into_iter().try_for_each(|(frame, size)| made.send(reel.picture(frame, size))).is_ok()
        });
        Self { orders, results, ordered: None, coming: None, shown: None, is_behind: false }
    }

    /// The nearest that there is to the `wanted` frame. `next` is the one that is likely to be wanted after it.
    pub fn picture(&mut self, wanted: Option<u64>, next: u64, is_running: bool, size: Size) -> Decoded {
        let result = self.results.try_recv();
        let is_alive = !matches!(result, Err(TryRecvError::Disconnected));
        if let Ok(decoded) = result {
            self.coming = self.ordered.take().map(|frame| (frame, decoded));
        }
        let number = |picture: &Option<(u64, Decoded)>| picture.as_ref().map(|(frame, _)| *frame);
        let is_outdated = wanted.is_some() && wanted != number(&self.shown);
        let due = self.coming.take_if(|(frame, _)| *frame != next || is_outdated);
        self.shown = due.or(self.shown.take()).filter(|_| wanted.is_some());

        let lacking = wanted.filter(|_| wanted != number(&self.shown));
        let order = lacking.filter(|_| !is_running).unwrap_or(next);
        if self.ordered.is_none() && ![number(&self.shown), number(&self.coming)].contains(&Some(order)) {
            self.ordered = self.orders.send((order, size)).ok().map(|()| order);
        }
        self.is_behind = is_alive && self.ordered.is_some_and(|ordered| lacking.is_some() || ordered != order);
        self.shown.as_ref().map_or(Ok(None), |(_, decoded)| decoded.clone())
    }
}
