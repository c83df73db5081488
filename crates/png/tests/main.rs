//! Another decoder, which checks both checksums, must give back every pixel.

use std::io::Cursor;

use kinedeck_png::Band;

fn encoded(pixels: &[[u8; 4]], width: usize, band_rows: usize) -> Vec<u8> {
    let bands: Vec<_> = pixels.chunks(width * band_rows).map(|rows| Band::new(rows, width as u32)).collect();
    let file = kinedeck_png::encode(width as u32, (pixels.len() / width) as u32, &bands).expect("it has a size");

    let mut decoder = png::Decoder::new(Cursor::new(&file));
    decoder.ignore_checksums(false);
    let (mut reader, mut decoded) = (decoder.read_info().expect("a header"), vec![0; 3 * pixels.len()]);
    reader.next_frame(&mut decoded).expect("whole rows");
    reader.finish().expect("an end");
    assert!(pixels.iter().flat_map(|pixel| &pixel[..3]).eq(&decoded), "{width} wide, in bands of {band_rows}");
    file
}

#[test]
fn runs_repeats_and_noise_come_back_at_every_size() {
    let mut random = fastrand::Rng::with_seed(1);
    for width in (1..20).chain([86, 87, 88, 173, 500, 1920, 5461, 10_922, 10_923, 16_384]) {
        let count = width * random.usize(1..=(100_000 / width).min(300));
        let mut pixels = vec![[255; 4]];
        while pixels.len() < count {
            let (length, most) = (random.usize(1..400), random.choice([1, 3, 255]).unwrap_or(255));
            let distance = random.choice([0, 1, 7, width, width + 1, 5 * width + 3]).unwrap_or(0).min(pixels.len());
            for _ in 0..length {
                let fresh = [(); 4].map(|()| random.u8(..=most));
                pixels.push(pixels.get(pixels.len() - distance).copied().unwrap_or(fresh));
            }
        }
        encoded(&pixels[..count], width, random.usize(1..200));
    }
}

#[test]
fn very_uneven_counts_still_get_codes_that_fit() {
    // Each level is twice as common as the last, which asks for codes longer than deflate has.
    let mut random = fastrand::Rng::with_seed(1);
    let step = |sum: &mut [u8; 4], _| {
        *sum = sum.map(|channel| channel.wrapping_add((random.u32(..).leading_zeros() * 7) as u8 + random.u8(..7)));
        Some(*sum)
    };
    let rows: Vec<_> = (0..60_000).scan([0; 4], step).collect();
    encoded(&rows, 1, 60_000);
}

#[test]
fn flat_areas_gradients_and_patterns_are_small() {
    let size = |color: fn(usize, usize) -> usize| {
        let pixels: Vec<_> =
            (0..960 * 512).map(|at| (color(at % 960, at / 960) as u32 | 0xff << 24).to_le_bytes()).collect();
        encoded(&pixels, 960, 128).len()
    };
    assert!(size(|_, _| 0x80_4020) < 4000);
    assert!(size(|x, y| (x / 4) << 8 | (y / 2)) < 8000);
    assert!(size(|x, y| (x + y) % 13 * 0x13_0d07) < 20_000);
}
