//! One number through its keys, by Hermite curves.

use kinedeck_model::instrument::KeyInterval;

#[derive(Clone, Copy)]
pub struct Knot {
    pub time: f64,
    pub value: f64,
    /// Up to the next knot.
    pub interval: KeyInterval,
}

/// At least two knots, in strict order of time.
#[derive(Clone)]
pub struct Spline {
    pub knots: Vec<Knot>,
    /// The end runs on into the start.
    pub wraps: bool,
}

impl Spline {
    pub fn at(&self, time: f64) -> f64 {
        let passed = self.knots.partition_point(|knot| knot.time <= time).saturating_sub(1);
        let (from, Some(to)) = (self.knots[passed], self.knots.get(passed + 1)) else {
            return self.knots[passed].value;
        };
        let (length, rise) = (to.time - from.time, to.value - from.value);
        let share = (time - from.time) / length;
        match from.interval {
            KeyInterval::Step => from.value,
            KeyInterval::Linear => from.value + rise * share,
            kind => {
                let [out, into] = [passed, passed + 1].map(|knot| self.slope(knot, kind) * length);
                let rest = 1.0 - share;
                from.value + rise * share * share * (3.0 - 2.0 * share) + share * rest * (out * rest - into * share)
            }
        }
    }

    /// At a knot, for an interval of this kind on either side of it.
    fn slope(&self, knot: usize, kind: KeyInterval) -> f64 {
        let last = self.knots.len() - 1;
        let step = |from: usize| {
            let (from, to) = (self.knots[from], self.knots[from + 1]);
            (to.time - from.time, to.value - from.value)
        };
        let before = knot.checked_sub(1).or(self.wraps.then_some(last - 1)).map(step);
        let after = (knot < last).then_some(knot).or(self.wraps.then_some(0)).map(step);
        let (length, rise) =
            before.into_iter().chain(after).fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        let [before, after] = [before, after].map(|side| side.map_or(0.0, |(length, rise)| rise / length));
        match kind {
            KeyInterval::Viscous => rise / length / 2.0,
            KeyInterval::Clamped if before * after <= 0.0 => 0.0,
            KeyInterval::Clamped => (rise / length).abs().min(3.0 * before.abs().min(after.abs())).copysign(rise),
            _ => rise / length,
        }
    }
}
