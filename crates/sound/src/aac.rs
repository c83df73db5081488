//! AAC-LC, which every player of MP4 knows.

use std::io;

use rusty_aac::{AacDecoder, AacEncoder, AacEncoderConfig};

use crate::{RATE, Sample};

/// Samples in a packet. The first packet decodes to what came before the start, and is not to be heard.
pub const PACKET: usize = 1024;
pub const BITS_PER_SECOND: u32 = 160_000;
/// `AudioSpecificConfig`: AAC-LC, 48 kHz, stereo.
pub const CONFIGURATION: [u8; 2] = [0x11, 0x90];

/// The encoder holds all that it is given, so it gets so many packets at a time: about 20 seconds.
const BATCH: usize = 1024;
/// Packets on either side of a batch that are encoded only so that it picks its windows as its neighbours do.
const MARGIN: usize = 16;

/// Encodes samples `0..length`. `fill` is asked for each sample once and in order, from a little before the first to
/// a little after the last, so that parts cut from one mix meet without a click.
pub fn encode(
    length: u64,
    mut fill: impl FnMut(i64, &mut [Sample]) -> io::Result<()>,
    mut take: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let total = (length as usize).div_ceil(PACKET) + 1;
    let mut sound = Vec::new();
    for first in (0..total).step_by(BATCH) {
        let count = BATCH.min(total - first);
        sound.drain(..sound.len().saturating_sub(2 * MARGIN * PACKET));
        let kept = sound.len();
        sound.resize((count + 2 * MARGIN) * PACKET, [0.0; 2]);
        fill((first as i64 - MARGIN as i64) * PACKET as i64 + kept as i64, &mut sound[kept..])?;

        if sound.as_flattened().iter().fold(0, |bits, value| bits | value.to_bits()) == 0 {
            let silence = packets(&sound[..PACKET])?.next().unwrap_or_default();
            (0..count).try_for_each(|_| take(&silence))?;
        } else {
            packets(&sound)?.skip(MARGIN).take(count).try_for_each(|packet| take(&packet))?;
        }
    }
    Ok(())
}

fn packets(sound: &[Sample]) -> io::Result<impl Iterator<Item = Vec<u8>>> {
    let mut encoder = AacEncoder::new(AacEncoderConfig { bitrate_bps: BITS_PER_SECOND, ..Default::default() });
    encoder.push_pcm(sound.as_flattened(), 2, RATE).map_err(io::Error::other)?;
    encoder.finish();
    Ok(std::iter::from_fn(move || Some(encoder.next_packet().ok()?.data)))
}

/// Decodes what [`encode`] made.
pub struct Decoder(AacDecoder);

impl Decoder {
    pub fn new() -> io::Result<Self> {
        AacDecoder::with_config_bytes(&CONFIGURATION).map(Self).map_err(io::Error::other)
    }

    pub fn decode(&mut self, packet: &[u8], out: &mut impl Extend<Sample>) -> io::Result<()> {
        let sound = self.0.decode(packet, None).map_err(io::Error::other)?;
        out.extend(sound.samples.as_chunks().0.iter().copied());
        Ok(())
    }
}
