use std::sync::Arc;
use std::time::Duration;

use kinedeck::{Error, Fonts, Moment, Monitor, OutputSize, Pacing, Presentation, RenderOptions, Ticks, VideoOptions};

use crate::arguments::{Arguments, Command, Encoder, Listing, Look, Pace};
use crate::console;

pub fn run(arguments: Arguments, monitor: &Monitor) -> Result<(), Error> {
    let limits = arguments.limits();
    let fonts = Arc::new(Fonts::system().with_folders(arguments.font_dir));
    let open = |path| {
        // Fonts are listed while the deck is read.
        let early = fonts.clone();
        std::thread::spawn(move || early.prepare());
        Presentation::open_linked(path, limits, arguments.linked_files.as_deref())
            .map(|deck| deck.with_fonts(fonts.clone()))
    };
    let common = RenderOptions { strict: arguments.strict, threads: arguments.threads, ..RenderOptions::default() };
    match arguments.command {
        Command::Render(render) => {
            let options = RenderOptions {
                slides: render.slides.unwrap_or_default(),
                each_click: render.each_click,
                video: VideoOptions {
                    fps: render.fps,
                    quality: render.quality,
                    encoder: render.encoder.into(),
                    sound: render.sound.into(),
                },
                ..render.look.applied_to(render.pace.applied_to(common))?
            };
            open(render.deck)?.render(render.output, &options, monitor).map(drop)
        }
        Command::Frame(frame) => {
            let time = frame.time.map(ticks);
            let colliders = frame.colliders.then(|| Moment::Colliders(time.unwrap_or_default()));
            let moment = colliders.or(time.map(Moment::Time)).or(frame.progress.map(Moment::Progress));
            let options = frame.look.applied_to(frame.pace.applied_to(common))?;
            open(frame.deck)?.save_frame(frame.slide, moment.unwrap_or_default(), frame.output, &options, monitor)
        }
        Command::Trace(trace) => {
            open(trace.deck)?.trace(trace.slide, trace.fps, std::io::stdout(), &trace.pace.applied_to(common), monitor)
        }
        Command::Convert { deck, output } => open(deck)?.convert(output, &common, monitor),
        Command::List { what: Listing::Transitions } => console::print(&kinedeck::transition_list()),
        Command::List { what: Listing::Effects } => console::print(&crate::effects::list()),
        Command::Info(request) => {
            let info = open(request.deck)?.info(&request.pace.applied_to(common))?;
            console::print(&if request.json { format!("{:#}", info.to_json()) } else { info.to_string() })?;
            if arguments.strict { info.require_complete() } else { Ok(()) }
        }
    }
}

fn ticks(duration: Duration) -> Ticks {
    Ticks::from_seconds(duration.as_secs_f64())
}

impl Pace {
    fn applied_to(self, options: RenderOptions) -> RenderOptions {
        let (hold, click_pause) = (ticks(self.hold), ticks(self.click_pause));
        let pacing = Pacing { hold, click_pause, ignore_timings: self.ignore_timings, ..options.pacing };
        RenderOptions { pacing, ..options }
    }
}

impl Look {
    fn applied_to(self, mut options: RenderOptions) -> Result<RenderOptions, Error> {
        options.size = self.width.map(OutputSize::Width).or(self.height.map(OutputSize::Height)).unwrap_or_default();
        self.transitions.applied_to(options)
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
