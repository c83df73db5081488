//! The path of one shape, for an editor to draw.

use kinedeck_model::{ShapeId, Ticks};

use crate::{Clip, ShapePose};

pub struct Trajectory {
    /// One for each frame.
    pub dots: Vec<(Ticks, ShapePose)>,
    /// Where it stands at each click, and at the end.
    pub ghosts: Vec<(Ticks, ShapePose)>,
}

/// Bounds the work for a slide that stays up for hours.
const MOST_DOTS: usize = 20_000;

impl Clip {
    /// With a dot every `frame`. Empty for a shape that is not on the slide.
    pub fn trajectory(&self, shape: ShapeId, frame: Ticks) -> Trajectory {
        let pace = self.pace();
        let pose_at = |time| Some((time, self.pose(shape, time)?));
        // With the time until which nothing on the slide moves.
        let mut last: Option<(Ticks, ShapePose)> = None;
        let dot_at = |time| {
            last = last.filter(|(until, _)| time < *until).or_else(|| Some((self.still_until(time), pose_at(time)?.1)));
            last.map(|(_, pose)| (time, pose))
        };
        let frames = std::iter::successors(Some(Ticks::ZERO), |time| Some(*time + frame)).take(MOST_DOTS);
        Trajectory {
            dots: frames.take_while(|time| *time <= pace.length).map_while(dot_at).collect(),
            ghosts: pace.clicks.iter().copied().chain([pace.length]).filter_map(pose_at).collect(),
        }
    }
}
