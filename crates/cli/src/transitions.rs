//! The options that choose transitions, and what draws them.

use std::time::Duration;

use clap::{Args, ValueEnum};
use kinedeck::{Error, GpuUse, RenderOptions};

use crate::arguments::seconds;
use crate::call::ticks;

#[derive(Args, Clone)]
#[command(next_help_heading = "Transitions")]
pub struct Transitions {
    /// For slides that have none: a name from `kinedeck list transitions`, such as push:left, or a .wgsl or .glsl file
    #[arg(long, value_name = "NAME_OR_FILE")]
    transition: Option<String>,
    /// How long that transition lasts
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "transition")]
    transition_time: Option<Duration>,
    /// Run the shaders that the deck itself holds, rather than their fallbacks
    #[arg(long)]
    allow_shaders: bool,
    /// What draws transitions
    #[arg(long, value_enum, default_value = "auto")]
    gpu: Gpu,
}

#[derive(Clone, Copy, ValueEnum)]
enum Gpu {
    /// A graphics card where that is faster, and any adapter for shaders
    Auto,
    /// Any adapter, even a software driver
    On,
    /// Only the CPU
    Off,
}

impl Transitions {
    pub fn applied_to(self, mut options: RenderOptions) -> Result<RenderOptions, Error> {
        let mut transition = self.transition.as_deref().map(kinedeck::transition).transpose()?;
        if let Some((transition, time)) = transition.as_mut().zip(self.transition_time) {
            transition.duration = ticks(time);
        }
        (options.pacing.transition, options.pacing.allow_shaders) = (transition, self.allow_shaders);
        options.gpu = match self.gpu {
            Gpu::Auto => GpuUse::Auto,
            Gpu::On => GpuUse::On,
            Gpu::Off => GpuUse::Off,
        };
        Ok(options)
    }
}
