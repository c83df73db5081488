//! IVF, the plainest container that gives each frame a time. It carries frames to and from ffmpeg.

const HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 12;

/// Times count in `tick.1 / tick.0` seconds.
pub fn header(codec: [u8; 4], (width, height): (u32, u32), tick: (u32, u32), frame_count: u32) -> Vec<u8> {
    let words = [width | height << 16, tick.0, tick.1, frame_count, 0].map(u32::to_le_bytes);
    [b"DKIF\0\0\x20\0", &codec[..], words.as_flattened()].concat()
}

pub fn frame_header(length: usize, time: u64) -> Vec<u8> {
    [&(length as u32).to_le_bytes()[..], &time.to_le_bytes()].concat()
}

/// The whole ones of a file.
pub fn frames(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = file.get(HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = u32::from_le_bytes(*rest.split_off(..FRAME_HEADER_BYTES)?.first_chunk()?);
        rest.split_off(..length as usize)
    })
}
