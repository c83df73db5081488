//! ffmpeg puts our VP9 frames into WebM as they are.

use std::io::{self, BufWriter, Write};
use std::process::Stdio;

use kinedeck_media::program::{self, Running};

use super::coder::BT709_TAGS;
use super::movie::Movie;
use crate::{Monitor, Output};

pub fn write(movie: &Movie, output: &Output, monitor: &Monitor) -> io::Result<()> {
    let frames = Output::create(output.draft_path().with_extension("ivf").as_path());
    let mut frames = frames.map_err(io::Error::other)?;
    write_ivf(movie, frames.file())?;

    let mut command = program::ffmpeg();
    command.args(["-f", "ivf", "-i"]).arg(program::ffmpeg_file(frames.draft_path()));
    // Room for the index at the front, with an entry for each key frame.
    let index_bytes = 256 + 48 * movie.frames.iter().filter(|chunk| chunk.is_key).count();
    command.args(["-c:v", "copy", "-reserve_index_space", &index_bytes.to_string()]).args(BT709_TAGS.split(' '));
    command.args(["-fflags", "+bitexact", "-f", "webm", "-y"]).arg(program::ffmpeg_file(output.draft_path()));
    Running::start(command.stdin(Stdio::null()))?.finish(&|| monitor.check().is_err())
}

fn write_ivf(movie: &Movie, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    out.write_all(b"DKIF\0\0\x20\0VP90")?;
    let size = movie.width | movie.height << 16;
    for word in [size, movie.rate.ticks_per_second, movie.rate.frame_ticks, movie.frame_count() as u32, 0] {
        out.write_all(&word.to_le_bytes())?;
    }
    let mut number = 0u64;
    for chunk in &movie.frames {
        chunk.for_each_sample(|frame| {
            out.write_all(&(frame.len() as u32).to_le_bytes())?;
            out.write_all(&number.to_le_bytes())?;
            number += 1;
            out.write_all(frame)
        })?;
    }
    out.flush()
}
