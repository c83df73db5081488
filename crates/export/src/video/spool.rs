//! Encoded samples wait on disk, so that memory holds only their sizes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

/// About a second of video or sound: tracks take turns by the chunk.
const CHUNK_SAMPLES: usize = 32;

/// Samples of equal duration that lie end to end in a file.
#[derive(Clone)]
pub struct Chunk {
    pub file: Arc<File>,
    pub offset: u64,
    pub sizes: Vec<u32>,
    /// Of each sample, in its track's unit.
    pub duration: u32,
    /// Decoding can start at its first sample.
    pub is_key: bool,
}

impl Chunk {
    pub fn byte_count(&self) -> u64 {
        self.sizes.iter().map(|size| u64::from(*size)).sum()
    }

    pub fn length(&self) -> u64 {
        self.sizes.len() as u64 * u64::from(self.duration)
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (&*self.file, vec![0; self.byte_count() as usize]);
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn for_each_sample(&self, mut take: impl FnMut(&mut [u8]) -> io::Result<()>) -> io::Result<()> {
        let mut bytes = self.read()?;
        let mut rest = bytes.as_mut_slice();
        self.sizes.iter().filter_map(|size| rest.split_off_mut(..*size as usize)).try_for_each(&mut take)
    }
}

pub fn sizes(chunks: &[Chunk]) -> impl Iterator<Item = u32> {
    chunks.iter().flat_map(|chunk| chunk.sizes.iter().copied())
}

/// Gathers samples into chunks, in a file with no name. They may be read once it is no longer written to.
pub struct Spool {
    chunks: Vec<Chunk>,
    open: Chunk,
    bytes: Vec<u8>,
}

impl Spool {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let file = Arc::new(tempfile::tempfile_in(folder)?);
        let open = Chunk { file, offset: 0, sizes: Vec::new(), duration: 0, is_key: false };
        Ok(Self { chunks: Vec::new(), open, bytes: Vec::new() })
    }

    /// Adds the sample that `write` appends.
    pub fn push<T>(&mut self, duration: u32, is_key: bool, write: impl FnOnce(&mut Vec<u8>) -> T) -> io::Result<T> {
        if is_key || duration != self.open.duration || self.open.sizes.len() == CHUNK_SAMPLES {
            self.close()?;
            (self.open.duration, self.open.is_key) = (duration, is_key);
        }
        let start = self.bytes.len();
        let result = write(&mut self.bytes);
        self.open.sizes.push((self.bytes.len() - start) as u32);
        Ok(result)
    }

    /// The chunks since the last call.
    pub fn take(&mut self) -> io::Result<Vec<Chunk>> {
        self.close()?;
        Ok(std::mem::take(&mut self.chunks))
    }

    fn close(&mut self) -> io::Result<()> {
        if !self.open.sizes.is_empty() {
            (&*self.open.file).write_all(&self.bytes)?;
            self.chunks.push(self.open.clone());
            self.open.offset += self.bytes.len() as u64;
            self.open.sizes.clear();
            self.open.is_key = false;
            self.bytes.clear();
        }
        Ok(())
    }
}
