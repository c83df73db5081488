//! Sample entries: what a decoder is told about a track.

use kinedeck_sound::{RATE, aac};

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

pub fn sound() -> Vec<u8> {
    let descriptor = |tag: u8, parts: &[&[u8]]| [&[tag, parts.concat().len() as u8], &parts.concat()[..]].concat();
    // MPEG-4 audio; an audio stream; the size of its buffer; its highest and its mean rate.
    let rates = words([aac::BITS_PER_SECOND; 2]);
    let decoder = descriptor(4, &[&[0x40, 0x15, 0, 6, 0], &rates, &descriptor(5, &[&aac::CONFIGURATION])]);
    let stream = descriptor(3, &[&[0; 3], &decoder, &descriptor(6, &[&[2]])]);
    // Two channels of 16 bits.
    atom(b"mp4a", &[&START, &words([0, 0, 2 << 16 | 16, 0, RATE << 16]), &atom(b"esds", &[&[0; 4], &stream])])
}

pub fn text() -> Vec<u8> {
    atom(
        b"tx3g",
        &[
            &START,
            &[0, 0, 0, 0, 1, 0xff], // no effects; centred at the bottom
            &[0; 12],               // no background, and no box of its own
            &[0, 0, 0, 0, 0, 1, 0, 18, 0xff, 0xff, 0xff, 0xff], // the first font, plain, in 18 points and white
            &atom(b"ftab", &[&[0, 1, 0, 1, 10], b"Sans-Serif"]),
        ],
    )
}
