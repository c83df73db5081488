//! Draws the frames that differ, and has them encoded.
//!
//! A take is one slide and the transition out of it. It starts with a key frame, so takes are made side by side, and
//! the picture that is held longest is coded directly and only once.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use kinedeck_h264::{Motion, ParameterSets};
use kinedeck_model::Ticks;
use kinedeck_motion::{Clip, Entrance};
use kinedeck_picture::Frame;
use kinedeck_render::Renderer;

use super::coder::{Coder, Role};
use super::media::Moving;
use super::plan::Plan;
use super::spool::Chunk;
use super::stride::Strides;
use super::timeline::{Rate, Turn};
use crate::{ExportError, Job, Output};

/// Each holds several frames in memory. Further threads help them draw.
const MOST_WORKERS: usize = 8;
/// Takes are not batched so far that workers would be left idle.
const LEAST_BATCHES: usize = 6;
/// A picture that stays for less than this is part of a movement.
const LEAST_REST: Ticks = Ticks::from_millis(150);

pub struct Film {
    pub chunks: Vec<Chunk>,
    pub sets: Option<ParameterSets>,
}

pub fn shoot<C: Coder>(
    job: &Job,
    plan: &Plan,
    output: &Output,
    coder: impl Fn() -> io::Result<C> + Sync,
) -> Result<Film, ExportError> {
    let timeline = &plan.timeline;
    job.monitor.set_total(timeline.frames());
    // The first take is only the transition into the first slide.
    let count = timeline.turns.len() + 1;
    let first = usize::from(timeline.turns[0].transition_frames == 0);
    // Batches do not depend on the number of threads, so neither do the bytes.
    let (next, batch) = (AtomicUsize::new(first), count.div_ceil(LEAST_BATCHES).min(C::MOST_TAKES));
    let claim = || Some(next.fetch_add(batch, Ordering::Relaxed)).filter(|number| *number < count);
    let work = || {
        let mut numbers = std::iter::from_fn(claim).peekable();
        if numbers.peek().is_none() {
            return Ok((Vec::new(), None));
        }
        let coder = coder().map_err(|cause| output.error(cause))?;
        let mut worker = Worker { job, output, renderer: job.renderer(), coder, showings: Vec::new() };
        let takes = numbers.map(|start| {
            (start..count.min(start + batch))
                .try_for_each(|number| worker.record(&mut Take::new(job, plan, number)?))?;
            Ok((start, worker.finish()?))
        });
        Ok((takes.collect::<Result<Vec<_>, ExportError>>()?, worker.coder.parameter_sets()))
    };
    let results = rayon::broadcast(|thread| {
        (thread.index() < MOST_WORKERS).then(|| work().inspect_err(|_| next.store(count, Ordering::Relaxed)))
    });
    job.monitor.check()?;
    let (takes, sets): (Vec<_>, Vec<_>) = results.into_iter().flatten().collect::<Result<_, ExportError>>()?;
    let mut takes: Vec<_> = takes.into_iter().flatten().collect();
    takes.sort_by_key(|(number, _)| *number);
    Ok(Film {
        chunks: takes.into_iter().flat_map(|(_, chunks)| chunks).collect(),
        sets: sets.into_iter().flatten().next(),
    })
}

struct Take {
    rate: Rate,
    /// Frames of `clip`, and then of `exit`.
    own_frames: u64,
    exit_frames: u64,
    /// Each with the index of the slide that its warnings belong to.
    clip: Option<(Clip, usize)>,
    exit: Option<(Entrance, usize)>,
    moving: Moving,
}

impl Take {
    fn new(job: &Job, plan: &Plan, number: usize) -> Result<Self, ExportError> {
        let timeline = &plan.timeline;
        let turn = number.checked_sub(1).map(|before| &timeline.turns[before]);
        let next = timeline.turns.get(number).filter(|next| next.transition_frames > 0);
        let index = turn.map(|turn| turn.index).or_else(|| job.slide_before(job.slides[0]));
        let clip = index.map(|index| job.clip(index).map(|clip| (clip, index))).transpose()?;
        let enter = |next: &Turn| {
            job.clip(next.index).map(|entering| (entering.entrance(clip.as_ref().map(|(clip, _)| clip)), next.index))
        };
        Ok(Self {
            rate: timeline.rate,
            own_frames: turn.map_or(0, |turn| turn.own_frames),
            exit_frames: next.map_or(0, |next| next.transition_frames),
            exit: next.map(enter).transpose()?,
            clip,
            moving: Moving::new(
                job,
                timeline.rate,
                turn.and_then(|turn| plan.playing.get(&turn.index)).map_or(&[], Vec::as_slice),
            ),
        })
    }

    /// What this frame shows, for how many frames, and of which slide. `None` past the end.
    fn shot(&mut self, frame: u64) -> Option<(Frame, u64, usize)> {
        let Some(step) = frame.checked_sub(self.own_frames) else {
            let ((clip, index), time) = (self.clip.as_ref()?, self.rate.time(frame));
            let mut sheet = clip.sheet(time);
            let until = self.moving.play(&mut sheet, time).min(clip.still_until(time));
            let until = self.rate.first_from(until).clamp(frame + 1, self.own_frames);
            return Some((Frame::Sheet(sheet), until - frame, *index));
        };
        let (exit, index) = self.exit.as_ref().filter(|_| step < self.exit_frames)?;
        let mut picture = exit.frame(step as f64 / self.exit_frames as f64);
        self.moving.freeze(&mut picture);
        Some((picture, 1, *index))
    }
}

struct Worker<'a, C> {
    job: &'a Job<'a>,
    output: &'a Output,
    renderer: Renderer,
    coder: C,
    /// How many times each run of the batch is shown. A run is a key frame and all up to the next.
    showings: Vec<u64>,
}

impl<C: Coder> Worker<'_, C> {
    fn record(&mut self, take: &mut Take) -> Result<(), ExportError> {
        let failed = |cause| self.output.error(cause);
        let (total, interval) = (take.own_frames + take.exit_frames, take.rate.frames(C::KEY_INTERVAL));
        // `effort` is what a player decodes to get here from the last key frame; a frame that differs counts twice.
        let (mut frame, mut effort) = (0, 0);
        let mut strides = Strides::new(self.job.width, self.job.height);
        while let Some((mut picture, stay, index)) = take.shot(frame) {
            strides.round(&mut picture, stay);
            self.job.report(index, take.moving.warnings.drain(..))?;
            let damage = self.job.draw(&mut self.renderer, &picture, index)?;
            let role = if effort == 0 || (effort >= interval && total - frame > interval / 2) {
                self.showings.push((stay / interval).max(1));
                effort = 0;
                Role::Key
            } else if frame >= take.own_frames {
                Role::Change(Motion::Passing)
            } else if take.rate.time(stay) < LEAST_REST {
                Role::Change(Motion::Moving)
            } else {
                Role::Change(Motion::Resting)
            };
            let mut shown = if effort < interval { stay.min(interval - effort) } else { stay };
            self.coder.frame(self.renderer.pixels(), &damage, role).map_err(failed)?;
            self.coder.repeat(shown - 1).map_err(failed)?;
            effort += shown + 1;
            if role == Role::Key && stay >= 2 * interval {
                // A long rest is the same run of bytes over and over.
                shown = stay / interval * interval;
                effort = 0;
            }
            frame += shown;
            self.job.monitor.advance(shown);
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Vec<Chunk>, ExportError> {
        let chunks = self.coder.finish().map_err(|cause| self.output.error(cause))?;
        let runs = chunks.chunk_by(|_, next| !next.is_key).zip(self.showings.drain(..));
        Ok(runs.flat_map(|(run, showings)| (0..showings).flat_map(move |_| run)).cloned().collect())
    }
}
