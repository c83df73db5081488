//! Turns pixels into samples of a video stream.

mod built_in;
mod piped;

use std::io;

use kinedeck_h264::{Motion, ParameterSets, Yuv};
use kinedeck_model::Ticks;
use kinedeck_render::{Area, Damage, Pixels};
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

pub use self::built_in::BuiltIn;
pub use self::piped::{BT709_TAGS, Codec, Piped};
use super::spool::Chunk;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It starts a run, which depends on nothing before it.
    Key,
    Change(Motion),
}

impl Role {
    /// Whether the next frames differ again.
    fn is_moving(self) -> bool {
        matches!(self, Self::Change(motion) if motion != Motion::Resting)
    }
}

/// Sees every frame that one renderer draws.
pub trait Coder {
    /// How far back a player may have to start when it seeks.
    const KEY_INTERVAL: Ticks = Ticks::from_millis(20_000);

    /// The most slides between calls of [`Coder::finish`]. Where starting again is costly, several share that cost.
    const MOST_TAKES: usize = 1;

    fn frame(&mut self, pixels: &Pixels, damage: &Damage, role: Role) -> io::Result<()>;

    /// Shows the last frame for so many frames more.
    fn repeat(&mut self, count: u64) -> io::Result<()>;

    /// The samples since the last call. The next frame must be a key.
    fn finish(&mut self) -> io::Result<Vec<Chunk>>;

    /// Those of another program's H.264 encoder.
    fn parameter_sets(&self) -> Option<ParameterSets> {
        None
    }
}

/// Brings `areas` of `frame` up to `pixels`, in BT.709 with limited range.
fn convert(pixels: &Pixels, areas: &[Area], frame: &mut Yuv) -> io::Result<()> {
    for area in areas.iter().filter(|area| !area.is_empty()) {
        // The converter passes over a last row that is shorter than the stride, so it gets whole strides.
        let area = if area.bottom == pixels.height { Area { left: 0, ..*area } } else { *area };
        let span = |shrink: usize, bytes: usize| {
            let [left, top, bottom, stride] =
                [area.left, area.top, area.bottom, pixels.width].map(|edge| edge as usize / shrink);
            (top * stride + left) * bytes..(bottom * stride + left) * bytes
        };
        let mut planes = YuvPlanarImageMut {
            y_plane: BufferStoreMut::Borrowed(&mut frame.luma[span(1, 1)]),
            y_stride: pixels.width,
            u_plane: BufferStoreMut::Borrowed(&mut frame.blue[span(2, 1)]),
            u_stride: pixels.width / 2,
            v_plane: BufferStoreMut::Borrowed(&mut frame.red[span(2, 1)]),
            v_stride: pixels.width / 2,
            width: area.width(),
            height: area.height(),
        };
        let (range, matrix, mode) = (YuvRange::Limited, YuvStandardMatrix::Bt709, YuvConversionMode::Balanced);
        yuv::rgba_to_yuv420(&mut planes, &pixels.bytes()[span(1, 4)], pixels.width * 4, range, matrix, mode)
            .map_err(io::Error::other)?;
    }
    Ok(())
}
