//! Two decoders that share nothing with the encoder.

use std::process::Command;

use kinedeck_h264::{ParameterSets, Yuv};
use rust_h264::decoder::OrderedDecoder;
use rust_h264::nal::parse_annex_b;

/// With start codes in place of lengths.
pub fn stream(sets: &ParameterSets, frames: &[Vec<u8>]) -> Vec<u8> {
    let sets = [&sets.sequence].into_iter().chain(&sets.pictures).map(Vec::as_slice);
    sets.chain(frames.iter().map(|frame| &frame[4..])).flat_map(|unit| [&[0, 0, 0, 1], unit].concat()).collect()
}

/// The planes of each frame, end to end.
pub fn with_rust_h264(stream: &[u8]) -> Vec<u8> {
    let mut decoder = OrderedDecoder::new();
    let mut frames = Vec::new();
    for unit in parse_annex_b(stream) {
        frames.extend(decoder.decode_nal(&unit).expect("the unit decodes"));
    }
    frames.extend(decoder.flush());
    frames.into_iter().flat_map(|frame| [frame.y, frame.u, frame.v].concat()).collect()
}

/// What ffmpeg writes, given `input` and these arguments. `None` where it is not installed.
pub fn ffmpeg(input: &[u8], before: &str, after: &str) -> Option<Vec<u8>> {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, input).expect("a scratch file");
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "warning"]).args(before.split(' ')).arg("-i").arg(file.path()).args(after.split(' ')).arg("-");
    let Ok(output) = command.output() else {
        assert!(std::env::var_os("KINEDECK_TEST_ALL").is_none(), "ffmpeg is needed");
        eprintln!("skipped: ffmpeg is not installed");
        return None;
    };
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    Some(output.stdout)
}

pub fn with_ffmpeg(stream: &[u8]) -> Option<Vec<u8>> {
    ffmpeg(stream, "-threads 1 -f h264", "-f rawvideo")
}

pub fn assert_shows(decoded: &[u8], expected: &[Yuv], decoder: &str) {
    let length = expected[0].planes().concat().len();
    assert_eq!(decoded.len(), length * expected.len(), "{decoder} gives another number of frames");
    for (index, (decoded, expected)) in decoded.chunks(length).zip(expected).enumerate() {
        let wrong = decoded.iter().zip(expected.planes().concat()).position(|(a, b)| *a != b);
        assert_eq!(wrong, None, "{decoder} differs in frame {index}");
    }
}
