//! Works out when each leaf plays, from the score and the presenter's signals.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use kinedeck_model::Ticks;
use kinedeck_model::timing::{EndSync, Restart};

use crate::clock::Progress;
use crate::score::{Change, Kind, Listener, Score, Signal};

/// A node that starts more often than this, with no signal from the presenter, is caught in a cycle.
const MOST_STARTS: u32 = 64;
const MOST_PLAYS: usize = 500_000;

/// One run of a node. `end` and `removed` are `Ticks::MAX` if they never come.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub node: usize,
    pub begin: Ticks,
    pub end: Ticks,
    /// Until then, it holds the value that it ended on.
    pub removed: Ticks,
}

/// One run of a leaf.
#[derive(Clone, Debug)]
pub struct Play {
    pub leaf: usize,
    /// The runs of the containers that bend its time, from the outside in, and then its own. Each is in the time of
    /// the one before, and the first in the slide's.
    pub runs: Vec<Run>,
}

impl Play {
    /// When it first starts, if no container eases or reverses it.
    pub fn begin(&self) -> Ticks {
        self.runs.iter().fold(Ticks::ZERO, |sum, run| sum + run.begin)
    }

    /// It does not move after this.
    pub fn end(&self) -> Ticks {
        self.runs[0].end
    }

    /// `None` while it has no effect.
    pub fn progress(&self, score: &Score, time: Ticks) -> Option<Progress> {
        progress(&self.runs, score, time, false)
    }

    /// How far it has got as `later` starts. Within one effect, a leaf hands its last value on as it is removed.
    pub fn progress_at_start_of(&self, later: &Self, score: &Score) -> Option<Progress> {
        let pairs = self.runs.iter().zip(&later.runs);
        let shared = pairs.take_while(|(own, other)| (own.node, own.begin) == (other.node, other.begin)).count();
        let (own, other) = (self.runs.get(shared)?, later.runs.get(shared)?);
        let hands_on = own.node < other.node && score.nodes[own.node].effect == score.nodes[other.node].effect;
        progress(&self.runs[shared..], score, other.begin, hands_on)
    }
}

fn progress(runs: &[Run], score: &Score, mut time: Ticks, at_removal_too: bool) -> Option<Progress> {
    let mut last = None;
    for run in runs {
        if time < run.begin || (time >= run.removed && !(at_removal_too && time == run.removed)) {
            return None;
        }
        let clock = &score.nodes[run.node].clock;
        let progress = clock.progress(time.min(run.end) - run.begin, time >= run.end);
        time = clock.pass.scaled(progress.share);
        last = Some(progress);
    }
    last
}

/// Runs the subtree under one node. Time only goes forwards.
#[derive(Clone)]
pub struct Scheduler {
    root: usize,
    now: Ticks,
    /// By node, from `root` on.
    states: Vec<State>,
    queue: BinaryHeap<Reverse<Due>>,
    queued: u64,
    /// Each with the number of the presenter's signals before it.
    runs: Vec<(Run, u32)>,
    signals: u32,
    cyclic: BTreeSet<usize>,
}

#[derive(Clone, Copy, Default)]
struct State {
    phase: Phase,
    since: Ticks,
    /// Rises when it starts or is stopped, which cancels what was queued for it and its children.
    life: u32,
    /// Children that run or are queued to.
    busy: u32,
    /// In a sequence, the first child whose turn has not come.
    cursor: usize,
    run: Option<usize>,
    /// The presenter's signal after which it last started, and how often it has since.
    starts: (u32, u32),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Waiting,
    Running,
    /// Its children ended, and may still be started again.
    Done,
    Stopped,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    time: Ticks,
    order: u64,
    node: usize,
    starts: bool,
    /// The parent's for a start, and the node's own for an end.
    life: u32,
}

impl Scheduler {
    pub fn new(score: &Score, root: usize) -> Self {
        let mut scheduler = Self {
            root,
            now: Ticks::ZERO,
            states: vec![State::default(); score.nodes[root].end - root],
            queue: BinaryHeap::new(),
            queued: 0,
            runs: Vec::new(),
            signals: 0,
            cyclic: BTreeSet::new(),
        };
        scheduler.start(score, root);
        scheduler
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    pub fn root_end(&self) -> Option<Ticks> {
        (self.states[0].phase != Phase::Running).then_some(self.states[0].since)
    }

    /// When it last started. Nodes inside a container that bends time are not started here.
    pub fn began(&self, node: usize) -> Option<Ticks> {
        Some(self.states[node - self.root]).filter(|state| state.phase != Phase::Waiting).map(|state| state.since)
    }

    /// When all that has started has ended, or has had one turn if it is endless.
    pub fn played_once(&self, score: &Score) -> Ticks {
        let turn = |run: &Run| run.begin + score.nodes[run.node].clock.finite_cycle();
        self.runs
            .iter()
            .map(|(run, _)| if run.end < Ticks::MAX { run.end } else { turn(run) })
            .fold(self.now, Ticks::max)
    }

    pub fn cyclic(&self) -> impl Iterator<Item = usize> {
        self.cyclic.iter().copied()
    }

    /// With `Ticks::MAX`, it stops at the last thing that happens.
    pub fn run_until(&mut self, score: &Score, time: Ticks) {
        while let Some(&Reverse(due)) = self.queue.peek().filter(|due| due.0.time <= time) {
            self.step(score, due);
        }
        if time < Ticks::MAX {
            self.now = self.now.max(time);
        }
    }

    /// Runs until all has ended that will, apart from what triggers started.
    pub fn settle(&mut self, score: &Score) {
        let counts = |own: &Self, due: &Due| !score.nodes[due.node].triggered && own.is_live(score, due);
        while let Some(last) = self.queue.iter().map(|due| due.0).filter(|due| counts(self, due)).max() {
            // What happens on the way may cancel it.
            while let Some(&Reverse(next)) = self.queue.peek().filter(|next| next.0 <= last && counts(self, &last)) {
                self.step(score, next);
            }
        }
    }

    /// Whether `signal` would start something.
    pub fn awaits(&self, score: &Score, signal: Signal) -> bool {
        score.listeners(signal).iter().any(|listener| listener.starts && self.accepts(score, listener.node, signal))
    }

    pub fn signal(&mut self, score: &Score, signal: Signal) {
        self.signals += u32::from(signal.is_from_presenter());
        let within = self.root + 1..self.root + self.states.len();
        let hears = |listener: &&Listener| match listener.starts {
            _ if !within.contains(&listener.node) => false,
            true => self.accepts(score, listener.node, signal),
            false => self.states[listener.node - self.root].phase == Phase::Running,
        };
        for listener in score.listeners(signal).iter().filter(hears).collect::<Vec<_>>() {
            self.enqueue(score, listener.node, listener.starts, listener.delay);
        }
    }

    /// All that has started so far, in the order in which later plays lie over earlier ones.
    pub fn plays(&self, score: &Score) -> Vec<Play> {
        let mut plays = Vec::new();
        for &(run, signals) in &self.runs {
            match (&score.nodes[run.node].inside, score.nodes[run.node].kind) {
                _ if plays.len() > MOST_PLAYS => break,
                (_, Kind::Leaf(leaf)) => plays.push((Play { leaf, runs: vec![run] }, signals)),
                (inside, _) => plays.extend(
                    inside
                        .iter()
                        .flatten()
                        .map(|inner| (Play { leaf: inner.leaf, runs: [&[run], &inner.runs[..]].concat() }, signals)),
                ),
            }
        }
        // Physics takes in what plays beside it, so it lies over all that starts before its end.
        plays.sort_by_key(|(play, signals)| match score.leaves[play.leaf].change.as_ref() {
            Change::Physics(_) => (play.end(), None, play.leaf),
            _ => (play.begin(), Some(*signals), play.leaf),
        });
        plays.into_iter().map(|(play, _)| play).collect()
    }

    fn state(&mut self, node: usize) -> &mut State {
        &mut self.states[node - self.root]
    }

    /// `due` is the first in the queue.
    fn step(&mut self, score: &Score, due: Due) {
        self.queue.pop();
        if !self.is_live(score, &due) {
            return;
        }
        self.now = due.time;
        match score.nodes[due.node].parent.filter(|_| due.starts) {
            Some(parent) => {
                self.start(score, due.node);
                self.state(parent).busy -= 1;
                self.end_if_done(score, parent);
            }
            None => self.end(score, due.node, Phase::Stopped),
        }
    }

    fn is_live(&self, score: &Score, due: &Due) -> bool {
        let owner = if due.starts { score.nodes[due.node].parent.unwrap_or(due.node) } else { due.node };
        self.states[owner - self.root].life == due.life
    }

    fn accepts(&self, score: &Score, node: usize, signal: Signal) -> bool {
        let entry = &score.nodes[node];
        let Some(parent) = entry.parent else { return false };
        let (around, container) = (&self.states[parent - self.root], &score.nodes[parent]);
        if !matches!(around.phase, Phase::Running | Phase::Done) || (container.inside.is_some() && parent != self.root)
        {
            return false;
        }
        if container.kind != Kind::Sequence {
            return signal != Signal::Next || self.states[node - self.root].phase == Phase::Waiting;
        }
        let has_its_turn = around.cursor <= node && entry.gate_before.is_none_or(|gate| gate < around.cursor);
        let may_go_round = match container.restart {
            Restart::Always => true,
            Restart::WhenNotActive => around.busy == 0,
            Restart::Never => false,
        };
        let is_used_up = around.cursor >= container.end && node == parent + 1;
        has_its_turn || (is_used_up && may_go_round && matches!(signal, Signal::Gesture(..)))
    }

    fn enqueue(&mut self, score: &Score, node: usize, starts: bool, delay: Ticks) {
        let life = match score.nodes[node].parent.filter(|_| starts) {
            Some(parent) => {
                let around = self.state(parent);
                (around.busy, around.cursor) = (around.busy + 1, score.nodes[node].end);
                around.life
            }
            None => self.state(node).life,
        };
        self.queued += 1;
        let time = (self.now + delay).min(Ticks::MAX - Ticks(1));
        self.queue.push(Reverse(Due { time, order: self.queued, node, starts, life }));
    }

    fn start(&mut self, score: &Score, node: usize) {
        let (entry, before, now, signals) = (&score.nodes[node], *self.state(node), self.now, self.signals);
        match (before.phase, entry.restart) {
            (Phase::Waiting, _) | (_, Restart::Always) | (Phase::Done | Phase::Stopped, Restart::WhenNotActive) => {}
            _ => return,
        }
        let starts = if before.starts.0 == signals { before.starts.1 + 1 } else { 1 };
        if starts > MOST_STARTS || self.runs.len() > MOST_PLAYS {
            self.cyclic.insert(node);
            return;
        }
        if before.phase != Phase::Waiting {
            self.stop_all(node..entry.end, true);
            self.states[node - self.root..entry.end - self.root]
                .iter_mut()
                .for_each(|state| state.phase = Phase::Waiting);
        }
        let parent = entry.parent.filter(|_| node != self.root);
        if let Some(parent) = parent.filter(|_| before.phase != Phase::Running) {
            self.state(parent).busy += 1;
        }
        let state = self.state(node);
        let life = state.life + 1;
        *state = State {
            phase: Phase::Running,
            since: now,
            life,
            busy: 0,
            cursor: node + 1,
            run: None,
            starts: (signals, starts),
        };

        let is_closed = node != self.root && (entry.inside.is_some() || matches!(entry.kind, Kind::Leaf(_)));
        let length = if is_closed { entry.clock.length() } else { entry.clock.pass };
        if length < Ticks::MAX {
            self.enqueue(score, node, false, length);
        }
        if let Some((deadline, parent)) = entry.deadline.zip(parent) {
            let delay = self.state(parent).since + deadline - now;
            self.enqueue(score, node, false, delay.max(Ticks::ZERO));
        }
        self.signal(score, Signal::Begin(node));
        if is_closed {
            self.state(node).run = Some(self.runs.len());
            self.runs.push((Run { node, begin: now, end: Ticks::MAX, removed: Ticks::MAX }, signals));
            return;
        }
        for child in score.children(node).take(if entry.kind == Kind::Sequence { 1 } else { usize::MAX }) {
            self.cue(score, child);
        }
        self.end_if_done(score, node);
    }

    /// Its turn has come.
    fn cue(&mut self, score: &Score, node: usize) {
        if let Some(offset) = score.nodes[node].offset {
            self.enqueue(score, node, true, offset);
        }
    }

    fn end(&mut self, score: &Score, node: usize, phase: Phase) {
        let (entry, now) = (&score.nodes[node], self.now);
        if self.state(node).phase != Phase::Running {
            return;
        }
        let removes = entry.removes && node != self.root;
        if phase == Phase::Stopped || removes {
            self.stop_all(node..entry.end, removes);
        } else {
            self.state(node).phase = phase;
        }
        self.signal(score, Signal::End(node));
        let Some(parent) = entry.parent.filter(|_| node != self.root) else {
            self.state(node).since = now;
            return;
        };
        self.state(parent).busy -= 1;
        let container = &score.nodes[parent];
        if container.kind == Kind::Sequence && self.state(parent).cursor == entry.end && entry.end < container.end {
            self.cue(score, entry.end);
        }
        if container.kind == Kind::Parallel && container.end_sync == EndSync::First {
            self.end(score, parent, Phase::Stopped);
        }
        self.end_if_done(score, parent);
    }

    fn end_if_done(&mut self, score: &Score, node: usize) {
        let (entry, state) = (&score.nodes[node], *self.state(node));
        if state.busy > 0 || entry.lasts {
            return;
        }
        let has_begun = |child: usize| self.states[child - self.root].phase != Phase::Waiting;
        let is_done = match entry.kind {
            Kind::Sequence => state.cursor >= entry.end,
            _ => entry.end_sync != EndSync::All || score.children(node).all(has_begun),
        };
        if is_done {
            self.end(score, node, Phase::Done);
        }
    }

    fn stop_all(&mut self, nodes: std::ops::Range<usize>, removes: bool) {
        for state in &mut self.states[nodes.start - self.root..nodes.end - self.root] {
            if state.phase != Phase::Waiting {
                (state.phase, state.life) = (Phase::Stopped, state.life + 1);
            }
            if let Some((run, _)) = state.run.map(|run| &mut self.runs[run]) {
                run.end = run.end.min(self.now);
                run.removed = if removes { run.removed.min(self.now) } else { run.removed };
            }
        }
    }
}
