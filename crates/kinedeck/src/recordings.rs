use kinedeck_export::Monitor;
use kinedeck_export::video::{RecordingSpan, recording_spans};
use kinedeck_motion::Pace;

use crate::{Error, Presentation, RenderOptions, Selection};

impl Presentation {
    /// When the sounds and clips of slide `number` play at this pace, and how loud they are. It decodes them.
    pub fn recordings(&self, number: usize, pace: &Pace, monitor: &Monitor) -> Result<Vec<RecordingSpan>, Error> {
        let job = self.job(&Selection::single(number), 1, &RenderOptions::default(), monitor)?;
        Ok(recording_spans(&job, pace)?)
    }
}
