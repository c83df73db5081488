//! Picks a few colours for many, by splitting the group with the largest error until there are enough.

use std::ops::Range;

/// Colours that agree in this many leading bits of each channel share a cell.
const BITS: u32 = 6;

/// The pixels of a cell, or of a group of cells.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    sums: [u64; 3],
}

impl Tally {
    fn add(self, other: Self) -> Self {
        Self { count: self.count + other.count, sums: [0, 1, 2].map(|at| self.sums[at] + other.sums[at]) }
    }

    fn mean(self) -> [f32; 3] {
        self.sums.map(|sum| sum as f32 / self.count.max(1) as f32)
    }
}

/// A cell that holds pixels.
struct Sample {
    cell: usize,
    tally: Tally,
    color: [f32; 3],
}

struct Group {
    samples: Range<usize>,
    mean: [f32; 3],
    /// The channel in which it is most spread, and the squared error there.
    channel: usize,
    error: f32,
}

impl Group {
    fn new(all: &[Sample], samples: Range<usize>) -> Self {
        let own = &all[samples.clone()];
        let mean = own.iter().map(|sample| sample.tally).fold(Tally::default(), Tally::add).mean();
        let error = |at: usize| {
            own.iter().map(|sample| sample.tally.count as f32 * (sample.color[at] - mean[at]).powi(2)).sum()
        };
        let errors = [0, 1, 2].map(|channel| (channel, error(channel)));
        let (channel, error) = errors.into_iter().max_by(|a: &(_, f32), b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Self { samples, mean, channel, error: if own.len() > 1 { error } else { 0.0 } }
    }
}

pub struct Palette {
    tallies: Vec<Tally>,
    indices: Vec<u8>,
}

fn cell([red, green, blue, _]: [u8; 4]) -> usize {
    [red, green, blue].into_iter().fold(0, |cell, channel| cell << BITS | usize::from(channel >> (8 - BITS)))
}

impl Palette {
    pub fn new() -> Self {
        Self { tallies: vec![Tally::default(); 1 << (3 * BITS)], indices: vec![0; 1 << (3 * BITS)] }
    }

    /// At most `most` colours for `pixels`, to which [`Palette::index`] then refers.
    pub fn fit(&mut self, pixels: impl Iterator<Item = [u8; 4]>, most: usize) -> Vec<[u8; 3]> {
        let mut cells = Vec::new();
        pixels.for_each(|pixel| {
            let tally = &mut self.tallies[cell(pixel)];
            if tally.count == 0 {
                cells.push(cell(pixel));
            }
            *tally = tally.add(Tally { count: 1, sums: [0, 1, 2].map(|at| pixel[at].into()) });
        });
        let tallies = cells.into_iter().map(|cell| (cell, std::mem::take(&mut self.tallies[cell])));
        let mut samples: Vec<_> = tallies.map(|(cell, tally)| Sample { cell, tally, color: tally.mean() }).collect();

        let mut groups = vec![Group::new(&samples, 0..samples.len())];
        while groups.len() < most
            && let Some(worst) =
                groups.iter_mut().filter(|group| group.error > 0.0).max_by(|a, b| a.error.total_cmp(&b.error))
        {
            let (Range { start, end }, channel) = (worst.samples.clone(), worst.channel);
            samples[start..end].sort_unstable_by(|a, b| a.color[channel].total_cmp(&b.color[channel]));
            let below = samples[start..end].partition_point(|sample| sample.color[channel] < worst.mean[channel]);
            let middle = (start + below).clamp(start + 1, end - 1);
            *worst = Group::new(&samples, start..middle);
            groups.push(Group::new(&samples, middle..end));
        }
        for (index, group) in groups.iter().enumerate() {
            samples[group.samples.clone()].iter().for_each(|sample| self.indices[sample.cell] = index as u8);
        }
        groups.iter().map(|group| group.mean.map(|channel| channel.round() as u8)).collect()
    }

    pub fn index(&self, pixel: [u8; 4]) -> u8 {
        self.indices[cell(pixel)]
    }
}
