//! Plays a show's voices on the system's sound device, which runs only while there is something to hear.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use kinedeck::Ticks;
use kinedeck_sound::{Mixer, RATE, Sample, Voice, samples, time};
use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

/// The first that works is used. The library's own list ends in one that plays nothing.
const BACKENDS: [Backend; 6] =
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa, Backend::Sndio, Backend::Oss];
/// A device holds three of these.
const PERIOD_MILLISECONDS: u32 = 15;
/// In samples: the device runs from this long before a sound until as long after, and is looked at as often.
const MARGIN: i64 = RATE as i64 / 2;
/// How far ahead of the show's clock the mix may be, in samples. Beyond that it is put back, so that neither a stall
/// nor the device's own pace parts the sound from the pictures.
const LEAD: std::ops::Range<i64> = -(RATE as i64) / 20..RATE as i64 / 4;

pub struct Loudspeaker {
    voices: Option<Sender<Vec<Voice>>>,
    thread: Option<JoinHandle<()>>,
}

/// Shared with the device's own thread.
struct Mix {
    mixer: Mixer,
    /// Of the show's clock.
    start: Instant,
    /// The sample that the device gets next.
    position: i64,
    /// They are taken up where the device then stands.
    new_voices: Option<Vec<Voice>>,
}

impl Loudspeaker {
    /// `warn` is told once if there is sound and no device.
    pub fn start(start: Instant, warn: impl Fn(String) + Send + 'static) -> Self {
        let (sender, voices) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            if run(start, &voices).is_err() {
                warn("there is no sound device, so the show goes on without sound".into());
            }
        });
        Self { voices: Some(sender), thread: thread.ok() }
    }

    /// They take the place of the last ones.
    pub fn play(&self, voices: Vec<Voice>) {
        let _ = self.voices.as_ref().map(|sender| sender.send(voices));
    }
}

/// The thread is waited for, since its voices may hold temporary files.
impl Drop for Loudspeaker {
    fn drop(&mut self) {
        self.voices = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Mix {
    fn now(&self) -> i64 {
        samples(Ticks::from_seconds(self.start.elapsed().as_secs_f64()))
    }

    fn fill(&mut self, out: &mut [Sample]) {
        if !LEAD.contains(&(self.position - self.now())) {
            self.position = self.now();
        }
        if let Some(voices) = self.new_voices.take() {
            self.mixer.replace(voices, self.position);
        }
        // A temporary file that has gone leaves silence.
        let _ = self.mixer.fill(self.position, out);
        self.position += out.len() as i64;
    }

    /// In samples, until the device must run. It is not positive while it must.
    fn quiet(&self) -> Option<i64> {
        let now = self.now();
        if self.new_voices.is_some() { Some(0) } else { Some(self.mixer.next_sound(now - MARGIN)? - MARGIN - now) }
    }
}

fn lock(mix: &Mutex<Mix>) -> MutexGuard<'_, Mix> {
    mix.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run(start: Instant, voices: &Receiver<Vec<Voice>>) -> MaResult<()> {
    let mix = Arc::new(Mutex::new(Mix { mixer: Mixer::new(Vec::new()), start, position: 0, new_voices: None }));
    let mut device: Option<Device<f32>> = None;
    loop {
        let (quiet, is_running) = (lock(&mix).quiet(), device.as_ref().is_some_and(DeviceOps::is_started));
        match (quiet.is_some_and(|quiet| quiet <= 0), &mut device) {
            (true, _) if is_running => {}
            (true, known) => {
                lock(&mix).position = i64::MIN / 2;
                // One that has been unplugged gives way to the system's new choice.
                if known.as_mut().is_none_or(|known| known.device_start().is_err()) {
                    known.insert(open(mix.clone())?).device_start()?;
                }
            }
            (false, Some(known)) if is_running => drop(known.device_stop()),
            (false, _) => {}
        }
        let wait = |quiet: i64| Duration::from_secs_f64(time(if quiet > 0 { quiet } else { MARGIN }).seconds());
        match voices.recv_timeout(quiet.map_or(Duration::MAX, wait)) {
            Ok(voices) => {
                let mut mix = lock(&mix);
                let now = mix.now();
                if mix.quiet().is_some_and(|quiet| quiet <= 0) || voices.iter().any(|voice| is_near(voice, now)) {
                    mix.new_voices = Some(voices);
                } else {
                    mix.mixer.replace(voices, now);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn is_near(voice: &Voice, now: i64) -> bool {
    samples(voice.during.start) <= now + MARGIN && samples(voice.during.end) > now - MARGIN
}

/// With neither a card nor settings, ALSA can only fail, and fills the terminal as it does.
fn is_alsa_set_up() -> bool {
    ["/dev/snd", "/etc/asound.conf"].iter().any(|path| Path::new(path).exists())
        || std::env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
        || std::env::var_os("ALSA_CONFIG_PATH").is_some()
}

fn open(mix: Arc<Mutex<Mix>>) -> MaResult<Device<f32>> {
    let backends = BACKENDS.into_iter().filter(|backend| *backend != Backend::Alsa || is_alsa_set_up());
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    (DeviceBuilder::playback().f32().context(&context))
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, out| lock(&mix).fill(out.as_chunks_mut().0))
}
