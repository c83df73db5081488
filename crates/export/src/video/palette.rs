//! Picks a few colours for many, by splitting the group with the largest error until there are enough.

use std::ops::Range;

/// Colours that agree in this many leading bits of each channel share a cell.
const BITS: u32 = 7;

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
    samples: Vec<Sample>,
    /// For each cell, one more than the number of its sample, and after a fit, of its colour. 0 if it is empty.
    numbers: Vec<u32>,
}

fn cell([red, green, blue, _]: [u8; 4]) -> usize {
    let leading = |channel: u8| usize::from(channel >> (8 - BITS));
    (leading(red) << BITS | leading(green)) << BITS | leading(blue)
}

impl Palette {
    pub fn new() -> Self {
        Self { samples: Vec::new(), numbers: vec![0; 1 << (3 * BITS)] }
    }

    /// At most `most` colours for `pixels`, each with its count, to which [`Palette::index`] then refers.
    pub fn fit(&mut self, pixels: impl Iterator<Item = ([u8; 4], u32)>, most: usize) -> Vec<[u8; 3]> {
        let Self { samples, numbers } = self;
        samples.drain(..).for_each(|sample| numbers[sample.cell] = 0);
        pixels.for_each(|(pixel, count)| {
            let (cell, count) = (cell(pixel), u64::from(count));
            if numbers[cell] == 0 {
                samples.push(Sample { cell, tally: Tally::default(), color: [0.0; 3] });
                numbers[cell] = samples.len() as u32;
            }
            let tally = &mut samples[numbers[cell] as usize - 1].tally;
            *tally = tally.add(Tally { count, sums: [0, 1, 2].map(|channel| count * u64::from(pixel[channel])) });
        });
        samples.iter_mut().for_each(|sample| sample.color = sample.tally.mean());

        let mut groups = vec![Group::new(samples, 0..samples.len())];
        while groups.len() < most
            && let Some(worst) =
                groups.iter_mut().filter(|group| group.error > 0.0).max_by(|a, b| a.error.total_cmp(&b.error))
        {
            let (Range { start, end }, channel) = (worst.samples.clone(), worst.channel);
            let mut below = start;
            for at in start..end {
                if samples[at].color[channel] < worst.mean[channel] {
                    samples.swap(at, below);
                    below += 1;
                }
            }
            let middle = below.clamp(start + 1, end - 1);
            *worst = Group::new(samples, start..middle);
            groups.push(Group::new(samples, middle..end));
        }
        for (index, group) in groups.iter().enumerate() {
            samples[group.samples.clone()].iter().for_each(|sample| numbers[sample.cell] = index as u32 + 1);
        }
        groups.iter().map(|group| group.mean.map(|channel| channel.round() as u8)).collect()
    }

    pub fn index(&self, pixel: [u8; 4]) -> u8 {
        self.numbers[cell(pixel)].saturating_sub(1) as u8
    }
}
