//! Lays a script out in steps, without simulating anything.

use std::collections::BTreeMap;
use std::ops::Range;

use kinedeck_model::Ticks;
use kinedeck_model::physics::ShapeRole;

use super::{Script, Subject};

pub const STEP: Ticks = Ticks::from_millis(10);

pub struct Plan {
    pub script: Script,
    pub episodes: Vec<Episode>,
    /// For each run that is simulated: its episode, and its span there.
    pub places: Vec<Option<(usize, usize)>>,
    /// For each run, the next one that takes one of its bodies over.
    heirs: Vec<Option<usize>>,
    /// Indices into the script's props.
    pub props: BTreeMap<Subject, usize>,
    /// When a subject has a body of its own that is not a prop's. It is listed under itself and each whole around it.
    claims: BTreeMap<Subject, Vec<(Range<Ticks>, Subject)>>,
    /// When ordinary effects may change some part of a subject.
    busy_within: BTreeMap<Subject, Vec<Range<Ticks>>>,
    /// Whether the script needs more steps than it may take.
    pub is_capped: bool,
}

/// A stretch of time in which some physics effect is always running.
///
/// Its steps count from its own beginning, so it plays alike whenever the click comes that starts it.
#[derive(Debug, Default, PartialEq)]
pub struct Episode {
    pub begin: Ticks,
    pub steps: usize,
    /// Runs in the order in which they begin, and then the shapes that a hit may wake.
    pub spans: Vec<Span>,
    /// What each value of a recorded frame is the pose of.
    pub slots: Vec<Subject>,
    /// The reverse of `slots`, by run.
    by_subject: BTreeMap<(Option<usize>, Subject), usize>,
    /// Who steps the world: until each of these steps, this span.
    shifts: Vec<(usize, usize)>,
}

#[derive(Debug, PartialEq)]
pub struct Span {
    /// `None` for a shape that a hit may wake.
    pub run: Option<usize>,
    pub slots: Range<usize>,
    pub steps: Range<usize>,
    /// The step whose poses stay on the slide afterwards.
    pub last_shown: usize,
    /// It makes bodies of its own, and does not borrow those of props.
    pub is_loose: bool,
}

impl Episode {
    pub fn time(&self, step: usize) -> Ticks {
        self.begin + Ticks(STEP.0.saturating_mul(step as i64))
    }

    pub fn end(&self) -> Ticks {
        self.time(self.steps)
    }

    /// In steps, with their fractions.
    pub fn position(&self, time: Ticks) -> f64 {
        in_steps(time - self.begin)
    }

    pub fn slot(&self, run: Option<usize>, subject: Subject) -> Option<usize> {
        self.by_subject.get(&(run, subject)).copied()
    }

    /// The span that takes the world from `step` to the next.
    pub fn stepper(&self, step: usize) -> Option<usize> {
        self.shifts.get(self.shifts.partition_point(|(end, _)| *end <= step)).map(|(_, span)| *span)
    }

    fn add(&mut self, subjects: &[Subject], span: Span) {
        let first = self.slots.len();
        self.by_subject.extend(subjects.iter().zip(first..).map(|(subject, slot)| ((span.run, *subject), slot)));
        self.slots.extend_from_slice(subjects);
        self.spans.push(Span { slots: first..self.slots.len(), ..span });
    }

    /// The first effect steps until it ends. Then the oldest that still runs takes over, on the very next step.
    fn assign_shifts(&mut self) {
        for (index, span) in self.spans.iter().enumerate() {
            if span.steps.end > self.shifts.last().map_or(0, |(end, _)| *end) {
                self.shifts.push((span.steps.end, index));
            }
        }
    }
}

impl Plan {
    pub fn new(script: Script) -> Self {
        let props = script.props.iter().enumerate().map(|(index, (subject, _))| (*subject, index)).collect();
        let mut busy_within: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (subject, spans) in &script.busy {
            for whole in script.lineage(*subject).skip(1) {
                busy_within.entry(whole).or_default().extend_from_slice(spans);
            }
        }
        let (places, claims) = (vec![None; script.runs.len()], BTreeMap::new());
        let (order, heirs) = succession(&script);
        let mut plan =
            Self { heirs, script, episodes: Vec::new(), places, props, claims, busy_within, is_capped: false };
        let mut steps_left = plan.script.most_steps;
        let mut episode = Episode::default();
        for index in order {
            let begin = plan.script.runs[index].begin;
            if episode.position(begin) >= episode.steps as f64 || episode.spans.is_empty() {
                steps_left -= episode.steps;
                plan.finish(std::mem::replace(&mut episode, Episode { begin, ..Episode::default() }));
            }
            plan.add_run(&mut episode, index, steps_left);
        }
        plan.finish(episode);
        plan
    }

    fn add_run(&mut self, episode: &mut Episode, index: usize, most_steps: usize) {
        let cut = self.heirs[index].map_or(Ticks::MAX, |heir| self.script.runs[heir].begin);
        let run = &self.script.runs[index];
        let [first, end] = [run.begin, cut.min(run.begin + run.duration)].map(|time| episode.position(time) as usize);
        self.is_capped |= end > most_steps;
        let steps = first..end.min(most_steps);
        if steps.is_empty() {
            return;
        }
        let is_loose = run.is_replayed || !run.subjects.iter().all(|subject| self.props.contains_key(subject));
        let (mut claim, mut last_shown) = (episode.time(steps.start)..episode.time(steps.end), steps.end);
        if run.is_replayed {
            claim.end = claim.end.max(run.end.min(cut));
            last_shown = first + (in_steps(run.last_moment).round() as usize).min(steps.len());
        }
        for subject in run.subjects.iter().filter(|_| is_loose) {
            for whole in self.script.lineage(*subject) {
                self.claims.entry(whole).or_default().push((claim.clone(), *subject));
            }
        }
        self.places[index] = Some((self.episodes.len(), episode.spans.len()));
        episode.steps = episode.steps.max(steps.end);
        episode.add(&run.subjects, Span { run: Some(index), slots: 0..0, steps, last_shown, is_loose });
    }

    fn finish(&mut self, mut episode: Episode) {
        if episode.spans.is_empty() {
            return;
        }
        episode.assign_shifts();
        for (prop, _) in self.script.props.iter().filter(|(_, physics)| physics.role == ShapeRole::WokenByHit) {
            if self.claims(*prop).all(|(claim, _)| claim.end <= episode.begin) {
                let (steps, last_shown) = (0..episode.steps, episode.steps);
                episode.add(&[*prop], Span { run: None, slots: 0..0, steps, last_shown, is_loose: false });
            }
        }
        self.episodes.push(episode);
    }

    /// The last episode that has begun by `time`, and how many of its steps are done.
    pub fn step_at(&self, time: Ticks) -> Option<(usize, usize)> {
        let index = self.episodes.partition_point(|episode| episode.begin <= time).checked_sub(1)?;
        Some((index, (self.episodes[index].position(time) as usize).min(self.episodes[index].steps)))
    }

    /// The step, with its fraction, at a moment of a run's film.
    pub fn position(&self, episode: &Episode, span: &Span, run: usize, moment: Ticks) -> f64 {
        let (run, first) = (&self.script.runs[run], span.steps.start as f64);
        let position = match moment {
            _ if moment == run.last_moment => span.last_shown as f64,
            _ if run.is_replayed => first + in_steps(moment),
            // Bodies of effects that began between two steps must still be shown at one and the same time.
            _ => episode.position(run.begin + moment),
        };
        position.clamp(first, span.steps.end as f64)
    }

    /// The run that takes this very subject over from `run` and ends before it would, so that `run` has to give way.
    pub fn usurper(&self, run: usize, subject: Subject) -> Option<usize> {
        let heir = self.heirs[run].filter(|heir| self.script.runs[*heir].end <= self.script.runs[run].end)?;
        self.episodes[self.places[heir]?.0].slot(Some(heir), subject).map(|_| heir)
    }

    /// The prop that a subject is or is part of, or else the first within it.
    pub fn prop_of(&self, subject: Subject) -> Option<usize> {
        let around = self.script.lineage(subject).find_map(|whole| self.props.get(&whole).copied());
        let is_within = |(prop, _): &(Subject, _)| self.script.lineage(*prop).any(|whole| whole == subject);
        around.or_else(|| self.script.props.iter().position(is_within))
    }

    /// When parts of a prop, or groups around it, have bodies of their own, and which.
    pub fn claims(&self, prop: Subject) -> impl Iterator<Item = &(Range<Ticks>, Subject)> {
        self.script.lineage(prop).flat_map(move |whole| {
            let claims = self.claims.get(&whole).into_iter().flatten();
            claims.filter(move |(_, subject)| whole == prop || *subject == whole)
        })
    }

    /// When ordinary effects may change a subject within `episode`.
    pub fn busy(&self, subject: Subject, episode: &Episode) -> Vec<Range<Ticks>> {
        let around = self.script.lineage(subject).filter_map(|whole| self.script.busy.get(&whole));
        let spans = around.chain(self.busy_within.get(&subject)).flatten();
        spans.filter(|span| span.end >= episode.begin && span.start <= episode.end()).cloned().collect()
    }
}

fn in_steps(time: Ticks) -> f64 {
    time.0 as f64 / STEP.0 as f64
}

/// The runs in the order in which they begin, and each run's heir.
fn succession(script: &Script) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut order: Vec<_> = (0..script.runs.len()).filter(|index| !script.runs[*index].subjects.is_empty()).collect();
    order.sort_by_key(|index| script.runs[*index].begin);
    let mut heirs = vec![None; script.runs.len()];
    // The last run on each subject, and the runs on its parts since then.
    let mut on: BTreeMap<Subject, usize> = BTreeMap::new();
    let mut within: BTreeMap<Subject, Vec<usize>> = BTreeMap::new();
    for &index in &order {
        let run = &script.runs[index];
        for &subject in &run.subjects {
            let around = script.lineage(subject).filter_map(|whole| on.remove(&whole));
            for earlier in around.chain(within.remove(&subject).into_iter().flatten()).filter(|run| *run != index) {
                heirs[earlier].get_or_insert(index);
            }
            on.insert(subject, index);
            script.lineage(subject).skip(1).for_each(|whole| within.entry(whole).or_default().push(index));
        }
    }
    (order, heirs)
}
