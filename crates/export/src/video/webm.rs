//! ffmpeg puts our VP9 frames into WebM as they are, and encodes the sound as Opus.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::Stdio;

use kinedeck_media::program::{self, Running};
use kinedeck_sound::{Mixer, RATE, samples};

use super::captions::{Caption, TextFormat, milliseconds};
use super::coder::BT709_TAGS;
use super::ivf;
use super::movie::Movie;
use crate::{Monitor, Output};

pub fn write(movie: &Movie, mixer: Option<Mixer>, output: &Output, monitor: &Monitor) -> io::Result<()> {
    let (mut command, mut inputs) = (program::ffmpeg(), Vec::new());
    let mut add_input = |format: &str, write: &dyn Fn(&mut File) -> io::Result<()>| {
        // A draft that is never finished is a scratch file that even Ctrl-C does not leave behind.
        let mut input = Output::create(&output.draft_path().with_extension(format)).map_err(io::Error::other)?;
        write(input.file())?;
        command.args(["-f", format, "-i"]).arg(program::ffmpeg_file(input.draft_path()));
        inputs.push(input);
        io::Result::Ok(())
    };
    add_input("ivf", &|file| write_ivf(movie, file))?;
    if !movie.subtitles.is_empty() {
        add_input("webvtt", &|file| file.write_all(TextFormat::WebVtt.write(&movie.subtitles).as_bytes()))?;
    }
    if !movie.chapters.is_empty() {
        add_input("ffmetadata", &|file| write_chapters(&movie.chapters, file))?;
    }
    if mixer.is_some() {
        let format = if cfg!(target_endian = "little") { "f32le" } else { "f32be" };
        command.args(format!("-f {format} -ar {RATE} -ac 2 -i pipe:0 -c:a libopus -b:a 128k").split(' '));
    }
    // Room for the index at the front, with an entry for each key frame and subtitle.
    let entries = movie.frames.iter().filter(|chunk| chunk.is_key).count() + movie.subtitles.len();
    command.args(format!("-c:v copy -c:s copy {BT709_TAGS} -reserve_index_space {}", 256 + 48 * entries).split(' '));
    command.args(["-fflags", "+bitexact", "-f", "webm", "-y"]).arg(program::ffmpeg_file(output.draft_path()));

    let mut child = Running::start(command.stdin(Stdio::piped()))?;
    if let Some(mut mixer) = mixer {
        let (length, mut second) = (samples(movie.length()), vec![[0.0; 2]; RATE as usize]);
        for start in (0..length).step_by(RATE as usize).take_while(|_| !monitor.is_stopped()) {
            second.truncate((length - start) as usize);
            mixer.fill(start, &mut second).map_err(io::Error::other)?;
            child.feed(bytemuck::cast_slice(&second))?;
        }
    }
    child.finish(&|| monitor.is_stopped())
}

fn write_chapters(chapters: &[Caption], mut out: impl Write) -> io::Result<()> {
    writeln!(out, ";FFMETADATA1")?;
    chapters.iter().try_for_each(|chapter| {
        let (start, end) = (milliseconds(chapter.start), milliseconds(chapter.end));
        // A backslash makes any character plain.
        let name: String = chapter.text.chars().flat_map(|letter| ['\\', letter]).collect();
        writeln!(out, "[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={name}")
    })
}

fn write_ivf(movie: &Movie, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let tick = (movie.rate.ticks_per_second, movie.rate.frame_ticks);
    out.write_all(&ivf::header(*b"VP90", (movie.width, movie.height), tick, movie.frame_count() as u32))?;
    let mut number = 0u64;
    for chunk in &movie.frames {
        chunk.for_each_sample(|frame| {
            out.write_all(&ivf::frame_header(frame.len(), number))?;
            number += 1;
            out.write_all(frame)
        })?;
    }
    out.flush()
}
