//! Motion through pose keys: curves first, then fulcrums and arcs, then smoothing, and last the spring.

use kinedeck_model::instrument::{Fulcrum, KeyInterval, Keys, PoseKey};
use kinedeck_picture::kurbo::Vec2;

use super::flight::Flight;
use super::mass::Balance;
use super::spline::{Knot, Spline};
use super::stance::{ANGLE, MOVING, Spot, Stance, Table, X, Y, blend};
use super::{CONTACT, Setting, smooth, spring};

#[derive(Clone)]
pub struct Keyed {
    curves: Curves,
    seconds: f64,
    strength: f64,
    /// One for each interval between keys.
    spans: Vec<Span>,
    smoothed: Option<Table>,
    chased: Option<Table>,
}

/// The keys joined up, with no physics.
#[derive(Clone)]
pub struct Curves {
    /// Each key's time as played and as drawn. The first is at 0.
    times: Vec<(f64, f64)>,
    splines: [Spline; 9],
}

#[derive(Clone)]
enum Span {
    Free,
    Airborne(Flight),
    /// One that the author did not ask for holds only as far as the motion is physical.
    Pivot {
        spot: Spot,
        is_forced: bool,
    },
}

impl Keyed {
    pub(super) fn new(keys: &Keys, setting: &Setting) -> Self {
        let mut filled = with_start(keys);
        place_by_fulcrums(&mut filled, setting);
        let curves = Curves::new(&filled, setting.start);
        let is_physical = keys.physical > 0.0;
        let flies = is_physical && filled.keys.iter().any(|key| key.airborne);
        let balance = Balance::new(setting.figure, flies);
        let span = |pair: &[PoseKey]| {
            let (key, from, to) = (&pair[0], curves.at(pair[0].time), curves.at(pair[1].time));
            match (forced_fulcrum(key), key.fulcrum) {
                (Some(at), _) => Span::Pivot { spot: spot_at(at, setting), is_forced: true },
                _ if !is_physical => Span::Free,
                _ if key.airborne => {
                    Span::Airborne(Flight::new(from, to, balance, pair[1].time - key.time, setting.gravity))
                }
                (_, Fulcrum::Automatic) => resting_corner(&from, &to, setting)
                    .map_or(Span::Free, |spot| Span::Pivot { spot, is_forced: false }),
                _ => Span::Free,
            }
        };
        let spans = filled.keys.windows(2).map(span).collect();
        let seconds = setting.seconds;
        let mut keyed = Self { curves, seconds, strength: keys.physical, spans, smoothed: None, chased: None };
        if is_physical {
            keyed.smoothed = Some(keyed.smooth(&filled));
        }
        keyed.chased = keys.follow_through.map(|spring| {
            let table = Table::sample(seconds, spring::RATE, |share| keyed.corrected(share * seconds));
            spring::chase(&table, seconds, spring, keys.cycle.is_some())
        });
        keyed
    }

    /// `laps` have gone before.
    pub(super) fn at(&self, share: f64, laps: f64) -> Stance {
        let mut stance = self.corrected(share * self.seconds);
        if let Some(chased) = &self.chased {
            stance[..MOVING].copy_from_slice(&chased.at(share)[..MOVING]);
        }
        for (value, Spline { knots, .. }) in stance.iter_mut().zip(&self.curves.splines).filter(|(_, own)| own.wraps) {
            *value += laps * (knots[knots.len() - 1].value - knots[0].value);
        }
        stance
    }

    fn corrected(&self, time: f64) -> Stance {
        let (keyed, (index, share)) = (self.curves.at(time), self.curves.locate(time));
        let physical = match (self.spans.get(index).filter(|_| time > 0.0 && share < 1.0), &self.smoothed) {
            (Some(Span::Airborne(flight)), _) => flight.at(share),
            (Some(&Span::Pivot { spot, is_forced }), _) => {
                let [from, to] = [index, index + 1].map(|key| spot.on_slide(&self.curves.at(self.curves.times[key].0)));
                let pivoted = spot.put(keyed, from.lerp(to, share));
                if is_forced {
                    return pivoted;
                }
                pivoted
            }
            (Some(Span::Free), Some(smoothed)) => smoothed.at(time / self.curves.end()),
            _ => return keyed,
        };
        let mut stance = keyed;
        stance[..MOVING].copy_from_slice(&blend(keyed, physical, self.strength)[..MOVING]);
        stance
    }

    /// Holds the ends, the pinned keys, and all of each arc and pivot, so that what is beside those runs into them.
    fn smooth(&self, keys: &Keys) -> Table {
        let (full, end) = (Self { strength: 1.0, ..self.clone() }, self.curves.end());
        let table = Table::sample(end, smooth::RATE, |share| full.corrected(share * end));
        let is_free = |index: usize| matches!(self.spans.get(index), Some(Span::Free));
        let is_held =
            |(index, key): &(usize, &PoseKey)| key.pinned || *index == 0 || !is_free(index - 1) || !is_free(*index);
        let held_keys =
            keys.keys.iter().enumerate().filter(is_held).map(|(_, key)| (key.time / end, self.curves.at(key.time)));
        let rows = table.0.iter().enumerate().map(|(row, stance)| (row as f64 / table.steps() as f64, *stance));
        let held_rows = rows.filter(|(share, _)| !is_free(self.curves.locate(share * end).0));
        smooth::least_jerk(&table, end, &held_keys.chain(held_rows).collect::<Vec<_>>())
    }
}

impl Curves {
    /// The first key is at 0, and there are at least two.
    pub fn new(keys: &Keys, start: Stance) -> Self {
        let mut times = vec![(0.0, 0.0)];
        for pair in keys.keys.windows(2) {
            times.push((pair[1].time, times[times.len() - 1].1 + (pair[1].time - pair[0].time) / pair[0].stretch));
        }
        let (closes, last) = (keys.cycle.is_some_and(|cycle| !cycle.travels), keys.keys.len() - 1);
        let splines = std::array::from_fn(|part| {
            let mut knots = Vec::<Knot>::new();
            for (index, (key, &(_, time))) in keys.keys.iter().zip(&times).enumerate() {
                let value = match (index, named(key)[part]) {
                    (0, own) => own.or(Some(start[part])),
                    _ if index == last && closes => Some(knots[0].value),
                    (_, None) if index == last => knots.last().map(|knot| knot.value),
                    (_, own) => own,
                };
                knots.extend(value.map(|value| Knot { time, value, interval: key.interval }));
            }
            // A value that no later key names holds, whatever speed it came in with.
            if named(&keys.keys[last])[part].is_none() && !closes {
                let held = knots.len() - 2;
                knots[held].interval = KeyInterval::Step;
            }
            Spline { knots, wraps: keys.cycle.is_some() }
        });
        Self { times, splines }
    }

    pub fn at(&self, time: f64) -> Stance {
        let (index, share) = self.locate(time);
        let (from, to) = (self.times[index].1, self.times[index + 1].1);
        let drawn = if share >= 1.0 { to } else { from + (to - from) * share };
        std::array::from_fn(|part| self.splines[part].at(drawn))
    }

    fn end(&self) -> f64 {
        self.times[self.times.len() - 1].0
    }

    /// The interval that `time` is in, and how far through it. Rounding does not hold a key back.
    fn locate(&self, time: f64) -> (usize, f64) {
        const ROUNDING: f64 = 1e-9;
        let passed = self.times.partition_point(|key| key.0 <= time + ROUNDING).saturating_sub(1);
        match self.times.get(passed + 1) {
            Some(next) => (passed, ((time - self.times[passed].0) / (next.0 - self.times[passed].0)).max(0.0)),
            None => (passed - 1, 1.0),
        }
    }
}

pub fn named(key: &PoseKey) -> [Option<f64>; 9] {
    let parts = |pair: Option<(f64, f64)>| (pair.map(|pair| pair.0), pair.map(|pair| pair.1));
    let ((x, y), (width, height)) = (parts(key.center), parts(key.scale));
    let color = |channel: usize| key.color.map(|color| f64::from(color[channel]) / 255.0);
    [x, y, key.angle, width, height, key.opacity, color(0), color(1), color(2)]
}

pub fn forced_fulcrum(key: &PoseKey) -> Option<(f64, f64)> {
    if let Fulcrum::At(x, y) = key.fulcrum { Some((x, y)) } else { None }
}

/// With a key at 0, and one after it.
pub fn with_start(keys: &Keys) -> Keys {
    let mut keys = keys.clone();
    let interval = match &mut keys.keys[..] {
        [first, ..] if first.time > 0.0 => first.interval,
        // A lone key at 0 is a jump that only a spring has time to follow.
        [only] => {
            only.time = 1e-6;
            KeyInterval::Step
        }
        _ => return keys,
    };
    keys.keys.insert(0, PoseKey { interval, ..PoseKey::default() });
    keys
}

fn spot_at((x, y): (f64, f64), setting: &Setting) -> Spot {
    let (size, rotation) = (setting.figure.size, setting.figure.rotation);
    Spot { offset: Vec2::new((x - 0.5) * size.width, (y - 0.5) * size.height), rotation }
}

/// Gives a centre to the keys around each fulcrum that have none.
fn place_by_fulcrums(keys: &mut Keys, setting: &Setting) {
    if keys.keys.iter().all(|key| forced_fulcrum(key).is_none()) {
        return;
    }
    let (curves, mut center) = (Curves::new(keys, setting.start), (setting.start[X], setting.start[Y]));
    for index in 0..keys.keys.len() - 1 {
        let [key, next] = &mut keys.keys[index..=index + 1] else { return };
        center = key.center.unwrap_or(center);
        let Some(at) = forced_fulcrum(key) else { continue };
        let (spot, mut from) = (spot_at(at, setting), curves.at(key.time));
        (from[X], from[Y], key.center) = (center.0, center.1, Some(center));
        let to = spot.put(curves.at(next.time), spot.on_slide(&from));
        next.center.get_or_insert((to[X], to[Y]));
    }
}

fn resting_corner(from: &Stance, to: &Stance, setting: &Setting) -> Option<Spot> {
    let corners = [(0.0, 1.0), (1.0, 1.0), (0.0, 0.0), (1.0, 0.0)].map(|corner| spot_at(corner, setting));
    let stays = |spot: &Spot| spot.on_slide(from).distance(spot.on_slide(to)) <= CONTACT;
    corners
        .into_iter()
        .find(|spot| from[ANGLE] != to[ANGLE] && stays(spot) && setting.is_supported(spot.on_slide(from)))
}
