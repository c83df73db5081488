//! Follow-through: the shape chases its keyed pose on a damped spring.

use std::f64::consts::TAU;

use kinedeck_model::instrument::Spring;

use super::stance::{MOVING, Table, blend};

/// Steps a second.
pub const RATE: f64 = 240.0;
/// Laps that a cycle runs before the one that is kept, to reach its steady swing.
const WARMING_LAPS: usize = 8;
/// The share of the settling over which what is left of the swing is faded out.
const FADE: f64 = 0.4;

/// Where the shape is at each row of `keyed`, which lasts `seconds`.
pub fn chase(keyed: &Table, seconds: f64, spring: Spring, is_cycle: bool) -> Table {
    let step = seconds / keyed.steps() as f64;
    let rate = TAU * spring.frequency;
    let advance = free_motion(rate, spring.damping, step);
    let mut chased = keyed.clone();
    for part in 0..MOVING {
        let (mut behind, mut speed) = (0.0, 0.0);
        for _ in 0..=if is_cycle { WARMING_LAPS } else { 0 } {
            chased.0[0][part] = keyed.0[0][part] + behind;
            for row in 1..keyed.0.len() {
                // Behind a target that moves steadily, the spring swings about a fixed lag. So each step is exact.
                let pace = (keyed.0[row][part] - keyed.0[row - 1][part]) / step;
                let lag = -2.0 * spring.damping * pace / rate;
                let [off, gain] =
                    advance.map(|[by_place, by_speed]| by_place * (behind - lag) + by_speed * (speed - pace));
                (behind, speed) = (off + lag, gain + pace);
                chased.0[row][part] = keyed.0[row][part] + behind;
            }
        }
    }
    let (steps, start) = (keyed.steps() as f64, chased.0[0]);
    let end = chased.0[keyed.steps()];
    for (row, stance) in chased.0.iter_mut().enumerate() {
        if is_cycle {
            // Whatever still parts the end from the start is spread over the lap.
            for part in 0..MOVING {
                let gap = (end[part] - keyed.0[keyed.steps()][part]) - (start[part] - keyed.0[0][part]);
                stance[part] -= gap * row as f64 / steps;
            }
        } else {
            let left = ((steps - row as f64) * step / (FADE * spring.settle)).min(1.0);
            *stance = blend(keyed.0[row], *stance, left * left * (3.0 - 2.0 * left));
        }
    }
    chased
}

/// Takes a displacement and a speed to those `time` later.
fn free_motion(rate: f64, damping: f64, time: f64) -> [[f64; 2]; 2] {
    let (decay, root) = (rate * damping, rate * (1.0 - damping * damping).abs().sqrt());
    let (even, odd) = match damping {
        _ if root < 1e-6 => (1.0, time),
        ..1.0 => (libm::cos(root * time), libm::sin(root * time) / root),
        _ => (libm::cosh(root * time), libm::sinh(root * time) / root),
    };
    let fade = libm::exp(-decay * time);
    [[even + decay * odd, odd], [-rate * rate * odd, even - decay * odd]].map(|row| row.map(|value| value * fade))
}
