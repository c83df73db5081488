//! The sound track, in AAC.

use std::io;
use std::path::Path;

use kinedeck_model::Ticks;
use kinedeck_sound::aac::{self, Decoder, PACKET};
use kinedeck_sound::{Sample, samples};

use crate::video::spool::{Chunk, Spool};

/// `fill` is asked for samples in order, from a little before the start to a little after `length`.
pub fn encode_sound(
    length: Ticks,
    folder: &Path,
    fill: impl FnMut(i64, &mut [Sample]) -> io::Result<()>,
) -> io::Result<Vec<Chunk>> {
    let mut spool = Spool::new(folder)?;
    aac::encode(samples(length) as u64, fill, |packet| spool.push(PACKET as u32, false, |out| out.extend(packet)))?;
    spool.take()
}

/// One track of the tracks of `parts`, each with the time at which it ends. A part with no packets is silent.
///
/// Packets do not end where frames do, so they are decoded, cut to the sample and encoded again.
pub fn join_sound(parts: &[(Vec<Chunk>, Ticks)], folder: &Path) -> io::Result<Vec<Chunk>> {
    let Some((_, length)) = parts.last().filter(|_| parts.iter().any(|(packets, _)| !packets.is_empty())) else {
        return Ok(Vec::new());
    };
    let mut parts = parts.iter();
    let (mut part, mut end) = (PartReader::new(&[])?, 0);
    encode_sound(*length, folder, |mut now, mut out| {
        while !out.is_empty() {
            if now == end {
                let next = parts.next();
                part = PartReader::new(next.map_or(&[], |(packets, _)| packets))?;
                end = next.map_or(i64::MAX, |(_, end)| samples(*end));
            }
            let (stretch, rest) = out.split_at_mut(out.len().min((end - now) as usize));
            part.fill(stretch)?;
            (now, out) = (now + stretch.len() as i64, rest);
        }
        Ok(())
    })
}

struct PartReader<'a> {
    chunks: std::slice::Iter<'a, Chunk>,
    decoder: Decoder,
    decoded: Vec<Sample>,
    /// How many of the first decoded samples are not to be heard.
    lead: usize,
}

impl<'a> PartReader<'a> {
    fn new(chunks: &'a [Chunk]) -> io::Result<Self> {
        Ok(Self { chunks: chunks.iter(), decoder: Decoder::new()?, decoded: Vec::new(), lead: PACKET })
    }

    fn fill(&mut self, out: &mut [Sample]) -> io::Result<()> {
        let needed = self.lead + out.len();
        while self.decoded.len() < needed {
            match self.chunks.next() {
                Some(chunk) => chunk.for_each_sample(|packet| self.decoder.decode(packet, &mut self.decoded))?,
                None => self.decoded.resize(needed, [0.0; 2]),
            }
        }
        out.copy_from_slice(&self.decoded[std::mem::take(&mut self.lead)..needed]);
        self.decoded.drain(..needed);
        Ok(())
    }
}
