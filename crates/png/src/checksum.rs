//! Adler-32 as sums over positions, to which runs of zeros add nothing.

const MODULUS: u64 = 65_521;

#[derive(Clone, Copy, Default)]
pub struct Checksum {
    length: u64,
    sum: u64,
    /// Of each byte times its position.
    moment: u64,
}

impl Checksum {
    pub fn of_byte(byte: u8) -> Self {
        Self { length: 1, sum: byte.into(), moment: 0 }
    }

    /// Of the three low bytes of each pixel.
    pub fn of_row(row: &[u32]) -> Self {
        const GROUP: usize = 16;
        let (mut sum, mut moment) = (0, 0);
        let mut add = |start: usize, pixels: &[u32]| {
            let (mut own_sum, mut own_moment) = (0, 0);
            for (pixel, place) in pixels.iter().zip(0u32..) {
                let (green, blue) = (pixel >> 8 & 255, pixel >> 16 & 255);
                let all = (pixel & 255) + green + blue;
                own_sum += all;
                own_moment += 3 * place * all + green + 2 * blue;
            }
            sum += u64::from(own_sum);
            moment += u64::from(own_moment) + 3 * start as u64 * u64::from(own_sum);
        };
        let (groups, rest) = row.as_chunks::<GROUP>();
        for (index, group) in groups.iter().enumerate() {
            if group.iter().fold(0, |any, pixel| any | pixel) != 0 {
                add(index * GROUP, group);
            }
        }
        add(groups.len() * GROUP, rest);
        Self { length: 3 * row.len() as u64, sum, moment }
    }

    pub fn of_zeros(length: usize) -> Self {
        Self { length: length as u64, ..Self::default() }
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self {
            length: (self.length + next.length) % MODULUS,
            sum: (self.sum + next.sum) % MODULUS,
            moment: (self.moment + next.moment + self.length * next.sum) % MODULUS,
        }
    }

    /// Of sums that [`Checksum::followed_by`] has reduced.
    pub fn adler(self) -> u32 {
        let low = (1 + self.sum) % MODULUS;
        let high = (self.length * (1 + self.sum) + MODULUS - self.moment) % MODULUS;
        (high << 16 | low) as u32
    }
}
