use std::io::{self, BufWriter, Write};

use kinedeck_sound::RATE;
use kinedeck_sound::aac::PACKET;

use super::{atom, entry, text, words};
use crate::Output;
use crate::video::captions::{Caption, milliseconds};
use crate::video::movie::Movie;
use crate::video::spool::{self, Chunk};

const IDENTITY: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];
/// Version 1, which has times of 64 bits.
const WIDE: u32 = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Video,
    Sound,
    Subtitles,
    Chapters,
}

struct Track<'a> {
    kind: Kind,
    ticks_per_second: u32,
    /// The ticks in one unit of its chunks' durations.
    unit: u32,
    chunks: &'a [Chunk],
}

pub fn write(movie: &Movie, output: &mut Output) -> io::Result<()> {
    let subtitles = text::encode(&movie.subtitles, movie.length(), output.folder())?;
    let chapters = text::encode(&movie.chapters, movie.length(), output.folder())?;
    let (ticks_per_second, unit) = (movie.rate.ticks_per_second, movie.rate.frame_ticks);
    let mut tracks = vec![
        Track { kind: Kind::Video, ticks_per_second, unit, chunks: &movie.frames },
        Track { kind: Kind::Sound, ticks_per_second: RATE, unit: 1, chunks: &movie.sound },
        Track { kind: Kind::Subtitles, ticks_per_second: 1000, unit: 1, chunks: &subtitles },
        Track { kind: Kind::Chapters, ticks_per_second: 1000, unit: 1, chunks: &chapters },
    ];
    tracks.retain(|track| !track.chunks.is_empty());

    // Chunks lie in the order in which a player needs them.
    let mut order = Vec::new();
    for (number, track) in tracks.iter().enumerate() {
        let mut start = 0;
        for chunk in track.chunks {
            order.push((start * u64::from(track.unit) * 1000 / u64::from(track.ticks_per_second), number, chunk));
            start += chunk.length();
        }
    }
    order.sort_by_key(|(millisecond, ..)| *millisecond);
    let head = |mut offset: u64| {
        let (start, mut offsets) = (offset, vec![Vec::new(); tracks.len()]);
        for (_, number, chunk) in &order {
            offsets[*number].push(offset);
            offset += chunk.byte_count();
        }
        let kind = atom(b"ftyp", &[b"isom", &words([512]), b"isomiso2avc1mp41"]);
        [&kind[..], &index(movie, &tracks, &offsets), &words([1]), b"mdat", &(offset - start + 16).to_be_bytes()]
            .concat()
    };
    let mut out = BufWriter::with_capacity(1 << 18, output.file());
    out.write_all(&head(head(0).len() as u64))?;
    order.iter().try_for_each(|(.., chunk)| out.write_all(&chunk.read()?))?;
    out.flush()
}

fn index(movie: &Movie, tracks: &[Track], offsets: &[Vec<u64>]) -> Vec<u8> {
    let length = (movie.frame_count() * u64::from(movie.rate.frame_ticks)).to_be_bytes();
    let header = atom(
        b"mvhd",
        &[
            &words([WIDE, 0, 0, 0, 0, movie.rate.ticks_per_second]),
            &length,
            &words([1 << 16, 1 << 24, 0, 0]), // usual speed and volume
            &words(IDENTITY),
            &words([0, 0, 0, 0, 0, 0, tracks.len() as u32 + 1]),
        ],
    );
    // Chapters are the last track, to which the pictures refer, and for players that do not follow that, a list.
    let (reference, list) = match movie.chapters.as_slice() {
        [] => Default::default(),
        chapters => (atom(b"tref", &[&atom(b"chap", &[&words([tracks.len() as u32])])]), chapter_list(chapters)),
    };
    let tracks = (1..).zip(tracks).zip(offsets).map(|((id, track), offsets)| {
        let extra = match track.kind {
            Kind::Video => reference.clone(),
            // The first packet is not heard, and the last only up to the end of the pictures.
            Kind::Sound => {
                atom(b"edts", &[&atom(b"elst", &[&words([WIDE, 1]), &length, &words([0, PACKET as u32, 1 << 16])])])
            }
            Kind::Subtitles | Kind::Chapters => Vec::new(),
        };
        atom(b"trak", &[&track.header(movie, id, &length), &extra, &track.media(movie, offsets)])
    });
    atom(b"moov", &[&header, &tracks.collect::<Vec<_>>().concat(), &list])
}

/// Nero's, whose times are in tenths of a microsecond.
fn chapter_list(chapters: &[Caption]) -> Vec<u8> {
    let entries = chapters.iter().take(u8::MAX.into()).map(|Caption { start, text, .. }| {
        let name = &text[..text.floor_char_boundary(u8::MAX.into())];
        [&(milliseconds(*start) * 10_000).to_be_bytes()[..], &[name.len() as u8], name.as_bytes()].concat()
    });
    let entries: Vec<_> = entries.collect();
    atom(b"udta", &[&atom(b"chpl", &[&words([WIDE, 0]), &[entries.len() as u8], &entries.concat()])])
}

impl Track<'_> {
    fn header(&self, movie: &Movie, id: u32, length: &[u8]) -> Vec<u8> {
        // Flags of 3 play the track and 2 only list it. Players offer a choice among the tracks of a group.
        let (flags, group, volume, size) = match self.kind {
            Kind::Video => (3, 0, 0, [movie.width, movie.height]),
            Kind::Sound => (3, 1, 1 << 24, [0; 2]),
            Kind::Subtitles => (3, 2, 0, [0; 2]),
            Kind::Chapters => (2, 0, 0, [0; 2]),
        };
        let (start, size) = (words([WIDE | flags, 0, 0, 0, 0, id, 0]), words(size.map(|side| side << 16)));
        atom(b"tkhd", &[&start, length, &words([0, 0, group, volume]), &words(IDENTITY), &size])
    }

    fn media(&self, movie: &Movie, offsets: &[u64]) -> Vec<u8> {
        let (handler, header, entry) = match self.kind {
            Kind::Video => (b"vide", atom(b"vmhd", &[&words([1, 0, 0])]), entry::video(movie)),
            Kind::Sound => (b"soun", atom(b"smhd", &[&[0; 8]]), entry::sound()),
            Kind::Subtitles => (b"sbtl", atom(b"nmhd", &[&[0; 4]]), entry::text()),
            Kind::Chapters => (b"text", atom(b"nmhd", &[&[0; 4]]), entry::text()),
        };
        let length = self.chunks.iter().map(Chunk::length).sum::<u64>() * u64::from(self.unit);
        let no_language = 0x55c4 << 16;
        let in_this_file = atom(b"dinf", &[&atom(b"dref", &[&words([0, 1]), &atom(b"url ", &[&words([1])])])]);
        atom(
            b"mdia",
            &[
                &atom(
                    b"mdhd",
                    &[&words([WIDE, 0, 0, 0, 0, self.ticks_per_second]), &length.to_be_bytes(), &words([no_language])],
                ),
                &atom(b"hdlr", &[&[0; 8], handler, &[0; 13]]),
                &atom(b"minf", &[&header, &in_this_file, &self.tables(&entry, offsets)]),
            ],
        )
    }

    fn tables(&self, entry: &[u8], offsets: &[u64]) -> Vec<u8> {
        let (mut durations, mut counts, mut keys) = (Vec::<[u32; 2]>::new(), Vec::<[u32; 3]>::new(), Vec::new());
        let mut samples = 0;
        for (number, chunk) in (1..).zip(self.chunks) {
            let (count, duration) = (chunk.sizes.len() as u32, chunk.duration * self.unit);
            match durations.last_mut() {
                Some([run, last]) if *last == duration => *run += count,
                _ => durations.push([count, duration]),
            }
            if counts.last().is_none_or(|last| last[1] != count) {
                counts.push([number, count, 1]);
            }
            keys.extend(chunk.is_key.then_some([samples + 1]));
            samples += count;
        }
        let offsets: Vec<_> = offsets.iter().map(|offset| [(offset >> 32) as u32, *offset as u32]).collect();
        atom(
            b"stbl",
            &[
                &atom(b"stsd", &[&words([0, 1]), entry]),
                &table(b"stts", &durations),
                &if self.kind == Kind::Video { table(b"stss", &keys) } else { Vec::new() },
                &table(b"stsc", &counts),
                &atom(b"stsz", &[&words([0, 0, samples]), &words(spool::sizes(self.chunks))]),
                &table(b"co64", &offsets),
            ],
        )
    }
}

fn table<const COLUMNS: usize>(name: &[u8; 4], rows: &[[u32; COLUMNS]]) -> Vec<u8> {
    atom(name, &[&words([0, rows.len() as u32]), &words(rows.as_flattened().iter().copied())])
}
