//! Which moment of the current slide the editor shows.

use kinedeck::Ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    /// On the clock of [`super::Scene`]. `None` shows the slide as authored, with no effect applied.
    pub time: Option<Ticks>,
    pub is_playing: bool,
    pub is_looping: bool,
    /// Where a preview ends. The slide as authored shows again after it.
    preview_end: Option<Ticks>,
}

impl Playhead {
    /// Pauses there.
    pub fn seek(&mut self, time: Option<Ticks>) {
        *self = Self { time, is_playing: false, preview_end: None, ..*self };
    }

    /// Pauses; a preview ends instead.
    pub fn stop(&mut self) {
        self.seek(self.time.filter(|_| self.preview_end.is_none()));
    }

    /// From where it stands, or from the start of `span` if that is the end or nowhere.
    pub fn play(&mut self, (start, end): (Ticks, Ticks)) {
        self.seek(self.time.filter(|time| *time < end).or(Some(start)));
        self.is_playing = true;
    }

    /// Plays this span once, as after adding an effect.
    pub fn preview(&mut self, start: Ticks, end: Ticks) {
        *self = Self { time: Some(start), is_playing: true, preview_end: Some(end), ..*self };
    }

    pub(super) fn advance(&mut self, elapsed: Ticks, (start, end): (Ticks, Ticks)) {
        let time = self.time.unwrap_or(start).max(start) + elapsed;
        match self.preview_end {
            Some(preview_end) if time >= preview_end.min(end) => self.seek(None),
            _ if time < end => self.time = Some(time),
            _ if self.is_looping => self.time = Some(start),
            _ => self.seek(Some(end)),
        }
    }
}
