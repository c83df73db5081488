//! Deflate's prefix codes.

const LONGEST: usize = 15;

#[derive(Clone, Copy, Default)]
pub struct Code {
    /// In the order of writing, from the lowest bit.
    pub bits: u32,
    pub length: u32,
}

/// The shortest codes for symbols with these counts. At least two have one, as decoders demand.
pub fn codes<const COUNT: usize>(mut counts: [u32; COUNT]) -> [Code; COUNT] {
    counts[..2].iter_mut().for_each(|count| *count = (*count).max(1));
    loop {
        let lengths = lengths(&counts);
        if lengths.iter().all(|length| *length <= LONGEST) {
            return canonical(lengths);
        }
        counts = counts.map(|count| count.div_ceil(4));
    }
}

/// Huffman's method with two queues: sorted leaves, and joins, which are made in order of weight.
fn lengths<const COUNT: usize>(counts: &[u32; COUNT]) -> [usize; COUNT] {
    let mut symbols: Vec<_> = (0..COUNT).filter(|symbol| counts[*symbol] > 0).collect();
    symbols.sort_unstable_by_key(|symbol| (counts[*symbol], *symbol));
    let mut weights: Vec<_> = symbols.iter().map(|symbol| u64::from(counts[*symbol])).collect();
    let mut parents = vec![0; 2 * symbols.len() - 1];
    let (mut leaf, mut join) = (0, symbols.len());
    while weights.len() < parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < symbols.len() && weights.get(join).is_none_or(|other| weights[leaf] <= *other);
            let next = if takes_leaf { &mut leaf } else { &mut join };
            weight += weights[*next];
            parents[*next] = weights.len();
            *next += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    let mut lengths = [0; COUNT];
    symbols.into_iter().zip(depths).for_each(|(symbol, depth)| lengths[symbol] = depth);
    lengths
}

fn canonical<const COUNT: usize>(lengths: [usize; COUNT]) -> [Code; COUNT] {
    let (mut of_length, mut next) = ([0; LONGEST + 1], [0u32; LONGEST + 1]);
    lengths.iter().for_each(|length| of_length[*length] += 1);
    (2..=LONGEST).for_each(|length| next[length] = (next[length - 1] + of_length[length - 1]) << 1);
    lengths.map(|length| {
        next[length] += 1;
        let bits = (next[length] - 1).reverse_bits().checked_shr(32 - length as u32).unwrap_or(0);
        Code { bits, length: length as u32 }
    })
}
