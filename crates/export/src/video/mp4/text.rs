//! Timed text (3GPP TS 26.245), which holds both subtitles and chapters. Durations are milliseconds.

use std::io;
use std::path::Path;

use kinedeck_model::Ticks;

use crate::video::captions::{Caption, milliseconds};
use crate::video::spool::{Chunk, Spool};

/// A sample is its length and its text. Empty ones fill the gaps.
pub fn encode(captions: &[Caption], length: Ticks, folder: &Path) -> io::Result<Vec<Chunk>> {
    let Some(last) = captions.last() else { return Ok(Vec::new()) };
    let (mut spool, mut now) = (Spool::new(folder)?, 0);
    let texts = captions.iter().flat_map(|caption| [(caption.start, ""), (caption.end, caption.text.as_str())]);
    for (end, text) in texts.chain([(length.max(last.end), "")]) {
        if let Some(duration @ 1..) = milliseconds(end).checked_sub(now) {
            let sample = [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
            spool.push(duration as u32, false, |out| out.extend(sample))?;
            now += duration;
        }
    }
    spool.take()
}

pub fn decode(chunks: &[Chunk]) -> io::Result<Vec<Caption>> {
    let (mut captions, mut end) = (Vec::new(), Ticks::ZERO);
    for chunk in chunks {
        chunk.for_each_sample(|sample| {
            let start = end;
            end += Ticks::from_millis(chunk.duration.into());
            let text = String::from_utf8_lossy(sample.get(2..).unwrap_or_default()).into_owned();
            captions.extend((!text.is_empty()).then_some(Caption { start, end, text }));
            Ok(())
        })?;
    }
    Ok(captions)
}
