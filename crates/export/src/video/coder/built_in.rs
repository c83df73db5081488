use std::io;
use std::path::Path;

use kinedeck_h264::{Area, Change, Encoder, Format, Quantizers, Shift, Yuv};
use kinedeck_render::{Damage, Pixels};

use super::{Coder, Role, convert};
use crate::video::spool::{Chunk, Spool};

/// Our own H.264 encoder, which is told what changed and how it moved.
pub struct BuiltIn {
    encoder: Encoder,
    frame: Yuv,
    spool: Spool,
}

impl BuiltIn {
    pub fn new(folder: &Path, format: Format, quantizers: Quantizers) -> io::Result<Self> {
        let frame = Yuv::new(format.width as usize, format.height as usize);
        Ok(Self { encoder: Encoder::new(format, quantizers), frame, spool: Spool::new(folder)? })
    }
}

impl Coder for BuiltIn {
    fn frame(&mut self, pixels: &Pixels, damage: &Damage, role: Role) -> io::Result<()> {
        convert(pixels, &damage.areas, &mut self.frame)?;
        let area = |kinedeck_render::Area { left, top, right, bottom }| Area { left, top, right, bottom };
        let areas: Vec<_> = damage.areas.iter().copied().map(area).collect();
        let shifts: Vec<_> =
            damage.shifts.iter().map(|shift| Shift { area: area(shift.area), dx: shift.dx, dy: shift.dy }).collect();
        self.spool.push(1, role == Role::Key, |out| match role {
            // Containers keep frames apart, so two key frames in a row need not differ in id.
            Role::Key => self.encoder.key_frame(&self.frame, 0, out),
            Role::Change(motion) => {
                self.encoder.frame(&self.frame, &Change { areas: &areas, shifts: &shifts, motion }, out)
            }
        })
    }

    fn repeat(&mut self, count: u64) -> io::Result<()> {
        (0..count).try_for_each(|_| self.spool.push(1, false, |out| self.encoder.repeat(out)))
    }

    fn finish(&mut self) -> io::Result<Vec<Chunk>> {
        self.spool.take()
    }
}
