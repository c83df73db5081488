//! Adds sounds up, with everything else lowered under speech.

use std::ops::Range;

use kinedeck_model::Ticks;

use crate::decode::Reader;
use crate::{RATE, Sample, Sound, SoundError, samples, time};

/// What is left of music under speech: 14 dB less.
const DUCKED: f32 = 0.2;
/// In samples: music starts to sink this long before speech, and is back this long after.
const DUCK_AHEAD: i64 = RATE as i64 * 3 / 10;
const DUCK_BEHIND: i64 = RATE as i64 * 8 / 10;
/// Music stays down through pauses shorter than this.
const LEAST_PAUSE: i64 = RATE as i64 * 2;
/// Sound that is cut off in its course gets a ramp of 5 ms, or it would click.
const RAMP: i64 = RATE as i64 / 200;
/// A voice that comes no later than this is put off so as to be heard whole. A later one joins in where it should be.
const MOST_DELAY: Ticks = Ticks::from_millis(250);
/// Louder sums are bent so as to stay below 1.
const KNEE: f32 = 0.9;

/// One stretch of one sound.
#[derive(Clone)]
pub struct Voice {
    pub sound: Sound,
    /// When it is heard, on the mixer's clock.
    pub during: Range<Ticks>,
    /// The part of the sound that plays. It comes round again for as long as `during` lasts.
    pub part: Range<Ticks>,
    /// How far into `part` it starts.
    pub offset: Ticks,
    /// At the start and the end of `part`.
    pub fade: (Ticks, Ticks),
    pub volume: f32,
    pub is_speech: bool,
}

impl Voice {
    /// The whole of `sound`, once.
    pub fn once(sound: Sound, start: Ticks) -> Self {
        let (during, part) = (start..start + sound.length(), Ticks::ZERO..sound.length());
        Self { sound, during, part, offset: Ticks::ZERO, fade: Default::default(), volume: 1.0, is_speech: false }
    }
}

fn in_samples(range: &Range<Ticks>) -> Range<i64> {
    samples(range.start)..samples(range.end)
}

struct Channel {
    voice: Voice,
    /// When the voice was to start, and how much later it plays for having come too late.
    due: Ticks,
    delay: Ticks,
    /// While it is heard, with the sample of the sound at which that stands.
    reader: Option<(Reader, i64)>,
}

impl Channel {
    fn new(voice: Voice) -> Self {
        Self { due: voice.during.start, delay: Ticks::ZERO, voice, reader: None }
    }

    /// For a voice that comes when the mix has been given out up to `now`.
    fn joining(voice: Voice, now: Ticks) -> Self {
        let mut channel = Self::new(voice);
        let (late, voice) = (now - channel.due, &mut channel.voice);
        if late > MOST_DELAY {
            (voice.during.start, voice.offset) = (now, voice.offset + late);
        } else if late > Ticks::ZERO {
            (voice.during, channel.delay) = (now..voice.during.end + late, late);
        }
        channel
    }

    /// What is being heard at `now` gets the time to ramp down.
    fn end_at(&mut self, end: Ticks, now: Ticks) {
        let during = &mut self.voice.during;
        during.end = if during.start < now { end.max(during.end.min(now + time(RAMP))) } else { end };
    }
}

/// In order, and apart by more than [`LEAST_PAUSE`].
fn speech(channels: &[Channel]) -> Vec<Range<i64>> {
    let voices = channels.iter().map(|channel| &channel.voice);
    let mut speech: Vec<_> = voices.filter(|voice| voice.is_speech).map(|voice| in_samples(&voice.during)).collect();
    speech.sort_by_key(|span| span.start);
    speech.dedup_by(|next, span| {
        let is_close = next.start - span.end < LEAST_PAUSE;
        span.end = if is_close { span.end.max(next.end) } else { span.end };
        is_close
    });
    speech
}

/// Fastest when each call goes on where the last one ended.
pub struct Mixer {
    channels: Vec<Channel>,
    speech: Vec<Range<i64>>,
    scratch: Vec<Sample>,
}

impl Mixer {
    pub fn new(voices: Vec<Voice>) -> Self {
        let channels: Vec<_> = voices.into_iter().map(Channel::new).collect();
        Self { speech: speech(&channels), channels, scratch: Vec::new() }
    }

    /// Changes the voices of a mix that has been given out up to sample `position`. Those with the same sound and
    /// start as before go on unbroken, and none starts or ends with a click.
    pub fn replace(&mut self, voices: Vec<Voice>, position: i64) {
        let (mut before, now) = (std::mem::take(&mut self.channels), time(position));
        for voice in voices {
            let is_own = |known: &Channel| known.due == voice.during.start && known.voice.sound.is(&voice.sound);
            self.channels.push(match before.iter().position(is_own).map(|at| before.remove(at)) {
                Some(mut known) => {
                    known.end_at(voice.during.end + known.delay, now);
                    known
                }
                None => Channel::joining(voice, now),
            });
        }
        before.retain(|gone| gone.voice.during.start < now && now < gone.voice.during.end);
        before.iter_mut().for_each(|gone| gone.end_at(now, now));
        self.channels.append(&mut before);
        self.speech = speech(&self.channels);
    }

    /// The first sample from `position` on at which anything is heard.
    pub fn next_sound(&self, position: i64) -> Option<i64> {
        let spans = self.channels.iter().map(|channel| in_samples(&channel.voice.during));
        spans.filter(|span| span.end > span.start.max(position)).map(|span| span.start.max(position)).min()
    }

    /// Replaces `out` with the mix from sample `start` on.
    pub fn fill(&mut self, start: i64, out: &mut [Sample]) -> Result<(), SoundError> {
        out.fill([0.0; 2]);
        let end = start + out.len() as i64;
        let mut is_heard = false;
        for is_speech in [false, true] {
            for Channel { voice, reader, .. } in self.channels.iter_mut().filter(|own| own.voice.is_speech == is_speech)
            {
                let during = in_samples(&voice.during);
                let (from, to) = (during.start.max(start), during.end.min(end));
                if from < to {
                    add(
                        voice,
                        reader,
                        from,
                        &mut out[(from - start) as usize..(to - start) as usize],
                        &mut self.scratch,
                    )?;
                    is_heard = true;
                }
                reader.take_if(|_| from >= to || during.end <= end);
            }
            if is_heard && !is_speech {
                self.duck(start, out);
            }
        }
        if is_heard {
            limit(out);
        }
        Ok(())
    }

    fn duck(&self, start: i64, out: &mut [Sample]) {
        let end = start + out.len() as i64;
        for span in self.speech.iter().filter(|span| span.start - DUCK_AHEAD < end && span.end + DUCK_BEHIND > start) {
            for (now, sample) in (start..).zip(&mut *out) {
                let away =
                    ((span.start - now) as f32 / DUCK_AHEAD as f32).max((now - span.end) as f32 / DUCK_BEHIND as f32);
                let gain = DUCKED + (1.0 - DUCKED) * away.clamp(0.0, 1.0);
                *sample = sample.map(|value| value * gain);
            }
        }
    }
}

fn limit(out: &mut [Sample]) {
    for value in out.as_flattened_mut().iter_mut().filter(|value| value.abs() > KNEE) {
        let excess = (value.abs() - KNEE) / (1.0 - KNEE);
        *value = (KNEE + (1.0 - KNEE) * excess / (1.0 + excess)).copysign(*value);
    }
}

/// Adds `voice` from sample `now` on. It is heard throughout `out`.
fn add(
    voice: &Voice,
    reader: &mut Option<(Reader, i64)>,
    mut now: i64,
    mut out: &mut [Sample],
    scratch: &mut Vec<Sample>,
) -> Result<(), SoundError> {
    let (during, part, offset) = (in_samples(&voice.during), in_samples(&voice.part), samples(voice.offset));
    let period = part.end - part.start;
    let ramp = |is_cut: bool, fade: Ticks| 1.0 / samples(fade).max(if is_cut { RAMP } else { 1 }) as f32;
    let fade = (ramp(part.start > 0, voice.fade.0), ramp(voice.part.end < voice.sound.length(), voice.fade.1));
    let cut = (ramp(offset > 0, Ticks::ZERO), ramp(true, Ticks::ZERO));
    while !out.is_empty() && period > RAMP {
        let within = (now - during.start + offset) % period;
        let Some(stretch) = out.split_off_mut(..out.len().min((period - within) as usize)) else { break };
        let (place, count) = (part.start + within, stretch.len() as i64);
        let mut source = match reader.take().filter(|(_, position)| *position == place) {
            Some((source, _)) => source,
            None => voice.sound.reader(place as u64)?,
        };
        scratch.resize(stretch.len(), [0.0; 2]);
        source.fill(scratch);
        *reader = Some((source, place + count));

        let edges = [
            (within + 1, fade.0),
            (period - within, -fade.1),
            (now - during.start + 1, cut.0),
            (during.end - now, -cut.1),
        ];
        let edges = edges.map(|(distance, slope)| (distance as f32 * slope.abs(), slope));
        for (at, (sum, sample)) in stretch.iter_mut().zip(&*scratch).enumerate() {
            let share = edges.iter().fold(1.0, |least: f32, (first, slope)| least.min(first + slope * at as f32));
            *sum = [0, 1].map(|side| sum[side] + sample[side] * share.max(0.0) * voice.volume);
        }
        now += count;
    }
    Ok(())
}
