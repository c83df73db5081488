use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::Arc;

use kinedeck_export::{ExportError, Monitor};
use kinedeck_layout::StagedShape;
use kinedeck_model::{Limit, ShapeId, Ticks};

use crate::{Error, Presentation, RenderOptions, Selection};

impl Presentation {
    /// Writes where every shape of slide `number` is, `fps` times a second, as CSV of `t,shape,x,y,angle,opacity`.
    ///
    /// `t` counts from the end of the transition, paced as the video. `x` and `y` are the centre, in fractions of
    /// the slide; the angle is degrees clockwise; the opacity is 0 while the shape is hidden.
    pub fn trace(
        &self,
        number: usize,
        fps: f64,
        csv: impl Write + Send,
        options: &RenderOptions,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        if !(fps > 0.0 && fps <= 10_000.0) {
            return Err(Error::BadCall("a trace takes more than 0 and at most 10000 frames a second".into()));
        }
        options.on_threads(self.deck(), || {
            let clip = self.job(&Selection::single(number), 1, options, monitor)?.clip(number - 1)?;
            let (stage, seconds) = (clip.stage(), clip.pace().length.seconds());
            let what = format!("slide {number}, at {seconds:.0} s,");
            self.deck().limits.check(Limit::VIDEO_SECONDS, seconds.ceil() as u64, what).map_err(ExportError::from)?;
            let mut names = Names::default();
            names.add(&stage.shapes);
            let failed = |cause: csv::Error| ExportError::Write { path: "the trace".into(), cause: io_cause(cause) };
            let mut writer = csv::Writer::from_writer(csv);
            writer.write_record(["t", "shape", "x", "y", "angle", "opacity"]).map_err(failed)?;
            for frame in 0..=(seconds * fps + 1e-6) as u64 {
                monitor.check()?;
                let time = frame as f64 / fps;
                for pose in clip.poses(Ticks::from_seconds(time)) {
                    let Some(name) = names.by_shape.get(&pose.shape) else { continue };
                    let (x, y) = (pose.center.x / stage.size.width, pose.center.y / stage.size.height);
                    let [time, x, y, angle, opacity] = [time, x, y, pose.angle, pose.opacity].map(short);
                    writer.write_record([&time, name, &x, &y, &angle, &opacity]).map_err(failed)?;
                }
            }
            Ok(writer.flush().map_err(|cause| failed(cause.into()))?)
        })
    }
}

fn io_cause(error: csv::Error) -> std::io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => std::io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Six decimals at most, and never `-0`.
fn short(number: f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

#[derive(Default)]
struct Names {
    by_shape: BTreeMap<ShapeId, String>,
    taken: BTreeSet<String>,
    uses: BTreeMap<String, usize>,
}

impl Names {
    fn add(&mut self, shapes: &[Arc<StagedShape>]) {
        for staged in shapes {
            let base = match staged.shape.name.trim() {
                "" => "shape".to_owned(),
                // A spreadsheet would run these as formulas.
                name if name.starts_with(['=', '+', '-', '@']) => format!("'{name}"),
                name => name.to_owned(),
            };
            let uses = self.uses.entry(base.clone()).or_insert(1);
            let mut name = base.clone();
            while !self.taken.insert(name.clone()) {
                *uses += 1;
                name = format!("{base} #{uses}");
            }
            self.by_shape.insert(staged.shape.id, name);
            self.add(&staged.members);
        }
    }
}
