//! MP4 (ISO/IEC 14496-12), with its index at the front. We read only what we wrote.

mod entry;
mod read;
mod sound;
mod text;
mod write;

pub use read::read;
pub use sound::{encode_sound, join_sound};
pub use write::write;

/// A box: its length, its name and its parts.
fn atom(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&words([body.len() as u32 + 8]), &name[..], &body].concat()
}

fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}
