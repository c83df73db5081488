//! Edits to a list of keys that has been checked.

use kinedeck_model::instrument::{Keys, PoseKey};
use kinedeck_picture::kurbo::Point;
use serde::{Deserialize, Serialize};

use super::keyed::{Curves, named, with_start};
use super::stance::{ANGLE, BLUE, GREEN, HEIGHT, OPACITY, RED, Stance, WIDTH, X, Y, blend};

/// Seconds. Keys nearer than this are the same key.
const SAME_TIME: f64 = 0.0005;

/// What the tween slider pulls a key towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Toward {
    Previous,
    Next,
    /// Halfway between those two.
    Average,
    /// As far beyond the previous key as that is beyond the one before.
    Inertial,
    /// Where the motion would be without the key.
    Interpolated,
}

/// Puts a key at its time, in place of any that is there.
pub fn set_key(keys: &mut Keys, key: PoseKey) {
    keys.keys.retain(|old| (old.time - key.time).abs() >= SAME_TIME);
    keys.keys.insert(keys.keys.partition_point(|old| old.time < key.time), key);
}

/// Moves what the key with this index names, from its values at 0 to the target's at 1.
///
/// Before the first key, the shape counts as being at its authored `center`.
pub fn tween(keys: &mut Keys, index: usize, toward: Toward, amount: f64, center: Point) {
    let color =
        keys.keys.iter().find_map(|key| key.color).unwrap_or_default().map(|channel| f64::from(channel) / 255.0);
    let start = [center.x, center.y, 0.0, 1.0, 1.0, 1.0, color[0], color[1], color[2]];
    let curves = Curves::new(&with_start(keys), start);
    let at_key =
        |index: Option<usize>| curves.at(index.map_or(0.0, |index| keys.keys[index.min(keys.keys.len() - 1)].time));
    let (previous, next) = (at_key(index.checked_sub(1)), at_key(Some(index + 1)));
    let target = match toward {
        Toward::Previous => previous,
        Toward::Next => next,
        Toward::Average => blend(previous, next, 0.5),
        Toward::Inertial => blend(at_key(index.checked_sub(2)), previous, 2.0),
        Toward::Interpolated => {
            let mut without = keys.clone();
            without.keys[index] = PoseKey { time: keys.keys[index].time, ..PoseKey::default() };
            Curves::new(&with_start(&without), start).at(keys.keys[index].time)
        }
    };
    let key = &mut keys.keys[index];
    let own: Stance = std::array::from_fn(|part| named(key)[part].unwrap_or(target[part]));
    let pulled = blend(own, target, amount);
    key.center = key.center.and(Some((pulled[X], pulled[Y])));
    key.angle = key.angle.and(Some(pulled[ANGLE]));
    key.scale = key.scale.and(Some((pulled[WIDTH].max(0.0), pulled[HEIGHT].max(0.0))));
    key.opacity = key.opacity.and(Some(pulled[OPACITY].clamp(0.0, 1.0)));
    key.color = key.color.and(Some([RED, GREEN, BLUE].map(|part| (pulled[part] * 255.0).round() as u8)));
}

/// Makes the span between two keys take `seconds`. Later keys move with its end, and the path keeps its shape.
pub fn retime(keys: &mut Keys, first: usize, last: usize, seconds: f64) {
    let (start, end) = (keys.keys[first].time, keys.keys[last].time);
    let factor = seconds / (end - start);
    for (index, key) in keys.keys.iter_mut().enumerate().skip(first) {
        key.time = if index < last { start + (key.time - start) * factor } else { start + seconds + (key.time - end) };
        key.stretch *= if index < last { factor } else { 1.0 };
    }
}
