//! The motion that stays nearest to the keyed one with the least jerk.

use super::stance::{MOVING, Stance, Table};
use crate::skyline::Skyline;

/// Steps a second.
pub const RATE: f64 = 120.0;
/// Seconds. Changes of speed are spread over a few times this.
const EASE: f64 = 0.05;
/// How much more a held pose weighs than the jerk around it.
const HELD: f64 = 1e6;

/// `keyed` lasts `seconds`. The result passes through each of `held`, a share of that time with its stance.
pub fn least_jerk(keyed: &Table, seconds: f64, held: &[(f64, Stance)]) -> Table {
    let stiffness = (EASE * keyed.steps() as f64 / seconds).min(10.0).powi(6);
    let weight = HELD * (1.0 + stiffness);
    let terms = |share| {
        let (row, within) = keyed.locate(share);
        [(row, 1.0 - within), (row + 1, within)]
    };
    let mut matrix = Skyline::diagonal(keyed.0.len(), 1.0);
    for row in 3..keyed.0.len() {
        matrix.add_square(stiffness, &[(row - 3, -1.0), (row - 2, 3.0), (row - 1, -3.0), (row, 1.0)]);
    }
    held.iter().for_each(|(share, _)| matrix.add_square(weight, &terms(*share)));
    let (factor, mut smooth) = (matrix.factored(), keyed.clone());
    for part in 0..MOVING {
        // Counted from the start, a value that never changes stays exact.
        let origin = keyed.0[0][part];
        let mut values: Vec<_> = keyed.0.iter().map(|stance| stance[part] - origin).collect();
        for (share, stance) in held {
            terms(*share).into_iter().for_each(|(row, term)| values[row] += weight * term * (stance[part] - origin));
        }
        factor.solve(&mut values);
        smooth.0.iter_mut().zip(values).for_each(|(stance, value)| stance[part] = origin + value);
    }
    smooth
}
