//! `kinedeck play`.

use std::path::PathBuf;

use clap::Args;
use kinedeck::{Opener, RenderOptions};
use kinedeck_studio::Error;
use kinedeck_studio::play::{PlayOptions, play};

use crate::console;
use crate::transitions::Transitions;

#[derive(Args, Clone)]
#[command(after_help = "Press ? during the show for the keys.")]
pub struct Play {
    /// An ODP, flat ODP or PPTX file
    deck: PathBuf,
    /// Start on this slide
    #[arg(long, value_name = "N")]
    slide: Option<usize>,
    /// A plain window, not the full screen
    #[arg(long)]
    window: bool,
    /// Show the presenter's view even with one display
    #[arg(long)]
    presenter: bool,
    /// Show no presenter's view even with two displays
    #[arg(long, conflicts_with = "presenter")]
    no_presenter: bool,
    /// Start again after the last slide
    #[arg(long = "loop")]
    looping: bool,
    /// Ignore the deck's auto-advance and recorded click times
    #[arg(long)]
    ignore_timings: bool,
    /// Read the deck again whenever it is saved, staying on the slide
    #[arg(long)]
    watch: bool,
    /// Record when each click comes, for render --timings
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    rehearse: Option<PathBuf>,
    /// Leave out the deck's sounds and clips
    #[arg(long)]
    no_media: bool,
    #[command(flatten)]
    transitions: Transitions,
}

impl Play {
    pub fn run(self, opener: Opener) -> Result<(), Error> {
        let mut render = self.transitions.applied_to(RenderOptions::default())?;
        render.pacing.ignore_timings = self.ignore_timings;
        render.video.sound.no_media = self.no_media;
        let presenter = (self.presenter || self.no_presenter).then_some(self.presenter);
        let Self { deck, slide, window: windowed, looping, watch, rehearse, .. } = self;
        let options = PlayOptions { deck, opener, render, slide, windowed, presenter, looping, watch, rehearse };
        play(&options, &|warning| console::tell("warning", warning))
    }
}
