//! Adler-32 as sums over positions, so that parts can be summed apart.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

const MODULUS: u64 = 65_521;
/// So many can be summed twice over in 32 bits.
const MOST_VECTORS: usize = 1024;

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

    /// Of the three low bytes of each pixel. `row` has whole vectors, with zeros past `width`.
    #[inline(always)]
    pub fn of_row<S: Simd>(simd: S, row: &[[u32; 16]], width: usize) -> Self {
        let mut whole = Self::default();
        for (part, start) in row.chunks(MOST_VECTORS).zip((0u64..).step_by(16 * MOST_VECTORS)) {
            let [mut sums, mut sums_of_sums, mut within] = [u32x16::splat(simd, 0); 3];
            for pixels in part.iter().rev() {
                let pixels = u32x16::load_array_ref(simd, pixels);
                let (blue, green_and_blue) = (pixels >> 16 & 255, (pixels >> 8 & 255) + (pixels >> 16 & 255));
                sums_of_sums += sums;
                sums += (pixels & 255) + green_and_blue;
                within += green_and_blue + blue;
            }
            let [sums, sums_of_sums, within] = [sums.to_array(), sums_of_sums.to_array(), within.to_array()];
            for lane in 0..16 {
                let sum = u64::from(sums[lane]);
                whole.sum += sum;
                whole.moment +=
                    3 * (start + lane as u64) * sum + 48 * u64::from(sums_of_sums[lane]) + u64::from(within[lane]);
            }
        }
        Self { length: 3 * width as u64, ..whole }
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
