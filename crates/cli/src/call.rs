//! What the arguments mean to the library.

use std::time::Duration;

use kinedeck::{
    Error, Moment, Opener, OutputSize, Pacing, Presentation, Rehearsal, RenderOptions, Ticks, VideoOptions,
};

use crate::arguments::{Arguments, Command, Encoder, Look, Pace};

impl Arguments {
    /// With the limits, linked files and fonts that were asked for.
    pub fn opener(&self) -> Opener {
        Opener { limits: self.limits(), linked_files: self.linked_files.clone(), font_folders: self.font_dir.clone() }
    }

    pub fn options(&self, talk: &Presentation) -> Result<RenderOptions, Error> {
        let mut options = RenderOptions { strict: self.strict, threads: self.threads, ..RenderOptions::default() };
        match &self.command {
            Command::Render(render) => {
                (options.slides, options.each_click) = (render.slides.clone().unwrap_or_default(), render.each_click);
                let (encoder, sound) = (render.encoder.into(), render.sound.clone().into());
                options.video = VideoOptions { fps: render.fps, quality: render.quality, encoder, sound };
                if let Some(path) = &render.timings {
                    options.pacing.rehearsed = Rehearsal::read(path)?.scripts(talk)?;
                }
                render.look.applied_to(render.pace.applied_to(options))
            }
            Command::Frame(frame) => frame.look.applied_to(frame.pace.applied_to(options)),
            Command::Trace(trace) => Ok(trace.pace.applied_to(options)),
            Command::Info(info) => Ok(info.pace.applied_to(options)),
            _ => Ok(options),
        }
    }

    /// Of `frame`.
    pub fn moment(&self) -> Moment {
        let Command::Frame(frame) = &self.command else { return Moment::default() };
        let time = frame.time.map(ticks);
        let colliders = frame.colliders.then(|| Moment::Colliders(time.unwrap_or_default()));
        colliders.or(time.map(Moment::Time)).or(frame.progress.map(Moment::Progress)).unwrap_or_default()
    }

    /// Of `trace`.
    pub fn rows_a_second(&self) -> Option<f64> {
        if let Command::Trace(trace) = &self.command { Some(trace.fps) } else { None }
    }
}

pub fn ticks(duration: Duration) -> Ticks {
    Ticks::from_seconds(duration.as_secs_f64())
}

impl Pace {
    fn applied_to(&self, options: RenderOptions) -> RenderOptions {
        let (hold, click_pause) = (ticks(self.hold), ticks(self.click_pause));
        let pacing = Pacing { hold, click_pause, ignore_timings: self.ignore_timings, ..options.pacing };
        RenderOptions { pacing, ..options }
    }
}

impl Look {
    fn applied_to(&self, mut options: RenderOptions) -> Result<RenderOptions, Error> {
        options.size = self.width.map(OutputSize::Width).or(self.height.map(OutputSize::Height)).unwrap_or_default();
        self.transitions.clone().applied_to(options)
    }
}

impl From<Encoder> for kinedeck::Encoder {
    fn from(encoder: Encoder) -> Self {
        match encoder {
            Encoder::Auto => Self::Auto,
            Encoder::BuiltIn => Self::BuiltIn,
            Encoder::Ffmpeg => Self::Ffmpeg,
        }
    }
}
