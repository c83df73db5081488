use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use kinedeck_h264::ParameterSets;

use super::{entry, text};
use crate::video::movie::Movie;
use crate::video::spool::Chunk;
use crate::video::timeline::Rate;

/// Reads the index. The samples stay in the file.
pub fn read(path: &Path) -> io::Result<Movie> {
    let foreign = || io::Error::other("it is not a whole MP4 as kinedeck writes them");
    let file = Arc::new(File::open(path)?);
    let mut head = Vec::new();
    // The file's type, and then the index.
    for _ in 0..2 {
        let start = head.len();
        (&*file).take(4).read_to_end(&mut head)?;
        let length = word(&head[start..], 0).ok_or_else(foreign)?;
        let name_is_known =
            (&*file).take(4).read_to_end(&mut head).map(|_| head.ends_with(b"ftyp") || head.ends_with(b"moov"))?;
        (&*file).take(if name_is_known { length.saturating_sub(8).into() } else { 0 }).read_to_end(&mut head)?;
    }
    let source = Source { length: file.metadata()?.len(), file };
    source.movie(&head).ok_or_else(foreign)
}

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_be_bytes)
}

/// The bodies of the boxes of this name.
fn atoms<'a>(mut bytes: &'a [u8], name: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || bytes.split_off(..word(bytes, 0)? as usize)?.split_at_checked(8));
    all.filter(move |(header, _)| header.ends_with(name)).map(|(_, body)| body)
}

fn find<'a>(bytes: &'a [u8], path: &'a str) -> Option<&'a [u8]> {
    path.split('/').try_fold(bytes, |bytes, name| atoms(bytes, name.as_bytes()).next())
}

fn rows<const COLUMNS: usize>(table: &[u8]) -> impl Iterator<Item = [u32; COLUMNS]> {
    let rows = table.get(8..).unwrap_or_default().chunks_exact(4 * COLUMNS);
    rows.map(|row| std::array::from_fn(|column| word(row, column).unwrap_or_default()))
}

struct Source {
    file: Arc<File>,
    length: u64,
}

impl Source {
    fn movie(&self, head: &[u8]) -> Option<Movie> {
        let media = |handler: &[u8]| {
            let mut all = atoms(find(head, "moov")?, b"trak").filter_map(|track| find(track, "mdia"));
            all.find(|media| find(media, "hdlr").and_then(|body| body.get(8..12)) == Some(handler))
        };
        let video = media(b"vide")?;
        let mut frames = self.chunks(video)?;
        let rate = Rate { ticks_per_second: word(find(video, "mdhd")?, 5)?, frame_ticks: frames.first()?.duration };
        let is_regular = frames.iter_mut().all(|chunk| std::mem::replace(&mut chunk.duration, 1) == rate.frame_ticks);
        if !is_regular || !frames[0].is_key || rate != Rate::new(rate.fps().clamp(1.0, 240.0)) {
            return None;
        }
        let entry = find(find(video, "minf/stbl/stsd")?.get(8..)?, "avc1")?;
        let (size, sets) = (word(entry, 6)?, parameter_sets(find(entry.get(entry::VIDEO_FIELDS..)?, "avcC")?)?);
        let optional = |handler| media(handler).map_or(Some(Vec::new()), |media| self.chunks(media));
        let captions = |handler| text::decode(&optional(handler)?).ok();
        let (sound, subtitles, chapters) = (optional(b"soun")?, captions(b"sbtl")?, captions(b"text")?);
        Some(Movie { width: size >> 16, height: size & 0xffff, rate, sets, frames, sound, subtitles, chapters })
    }

    fn chunks(&self, media: &[u8]) -> Option<Vec<Chunk>> {
        let tables = find(media, "minf/stbl")?;
        let mut sizes = rows(find(tables, "stsz")?.get(4..)?).map(|[size]| size);
        let mut durations =
            rows(find(tables, "stts")?).flat_map(|[count, duration]| std::iter::repeat_n(duration, count as usize));
        let mut counts = rows::<3>(find(tables, "stsc")?).peekable();
        let mut keys = rows(find(tables, "stss").unwrap_or_default()).peekable();
        let (mut count, mut samples) = (0, 0);
        let chunks = (1..).zip(rows(find(tables, "co64")?)).map(|(number, [high, low])| {
            count = counts.next_if(|row| row[0] == number).map_or(count, |row| row[1] as usize);
            let sizes: Vec<_> = sizes.by_ref().take(count).collect();
            let duration = durations.nth(count.checked_sub(1).filter(|_| sizes.len() == count)?)?;
            let is_key = keys.next_if_eq(&[samples + 1]).is_some();
            samples += count as u32;
            let offset = u64::from(high) << 32 | u64::from(low);
            let chunk = Chunk { file: self.file.clone(), offset, sizes, duration, is_key };
            (offset.checked_add(chunk.byte_count())? <= self.length).then_some(chunk)
        });
        chunks.collect()
    }
}

fn parameter_sets(configuration: &[u8]) -> Option<ParameterSets> {
    fn unit(rest: &mut &[u8]) -> Option<Vec<u8>> {
        let length = u16::from_be_bytes(*rest.split_off(..2)?.first_chunk()?);
        rest.split_off(..usize::from(length)).map(<[u8]>::to_vec)
    }
    let mut rest = configuration.get(6..)?;
    let sequence = unit(&mut rest).filter(|sequence| sequence.len() > 4)?;
    let pictures = (0..*rest.split_off_first()?).map(|_| unit(&mut rest)).collect::<Option<_>>()?;
    Some(ParameterSets { sequence, pictures })
}
