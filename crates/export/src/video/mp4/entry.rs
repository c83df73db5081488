//! Sample entries: what a decoder is told about a track.

use super::{atom, words};
use crate::video::movie::Movie;

/// Six reserved bytes, and the number of the reference that says "in this file".
const START: [u8; 8] = [0, 0, 0, 0, 0, 0, 0, 1];
/// The bytes of a video entry before its boxes.
pub const VIDEO_FIELDS: usize = 78;

pub fn video(movie: &Movie) -> Vec<u8> {
    let sized = |unit: &Vec<u8>| [&(unit.len() as u16).to_be_bytes(), unit.as_slice()].concat();
    let (sequence, pictures) = (&movie.sets.sequence, &movie.sets.pictures);
    // The profiles from High on state 4:2:0 and 8 bits once more.
    let depths: &[u8] = if sequence[1] >= 100 { &[0xfd, 0xf8, 0xf8, 0] } else { &[] };
    let picture_sets: Vec<_> = pictures.iter().flat_map(sized).collect();
    // Version 1; profile and level; lengths of four bytes; one sequence set.
    let configuration =
        [&[1], &sequence[1..4], &[0xff, 0xe1], &sized(sequence), &[pictures.len() as u8], &picture_sets, depths];
    let dots_per_inch = 72 << 16;
    atom(
        b"avc1",
        &[
            &START,
            &words([0, 0, 0, 0, movie.width << 16 | movie.height, dots_per_inch, dots_per_inch, 0]),
            &[0, 1], // one frame a sample
            &[0; 32],
            &[0, 24, 0xff, 0xff], // colour, with no table
            &atom(b"avcC", &configuration),
            &atom(b"colr", &[b"nclx", &[0, 1, 0, 1, 0, 1, 0]]), // BT.709, limited range
            &atom(b"pasp", &[&words([1, 1])]),
        ],
    )
}
