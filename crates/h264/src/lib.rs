//! An H.264 encoder that spends nothing on what did not change.
//!
//! The caller says which areas of a frame may differ from the one before, and how they moved. Nothing else is read.
//!
//! Streams are Main profile, 8-bit 4:2:0, tagged as BT.709 with limited range, with one CAVLC slice a frame and no
//! deblocking. Frames are decoded in the order in which they are shown. Each frame is one NAL unit behind a four-byte
//! length, as MP4 stores it. The bytes do not depend on the processor. Clause numbers refer to ITU-T H.264.

mod bits;
mod cavlc;
mod codes;
mod encoder;
mod fade;
mod headers;
mod history;
mod intra;
mod intra_small;
mod level;
mod macroblock;
mod reference;
mod residual;
mod search;
mod slice;
mod splice;
mod tile;
mod transform;
mod yuv;

pub use encoder::{Change, Encoder, Motion, Quantizers};
pub use headers::{Format, ParameterSets};
pub use splice::{Splicer, split_stream};
pub use yuv::{Area, Shift, Yuv};
