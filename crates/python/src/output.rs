//! Long calls: the command line's options, no GIL, progress, and Ctrl-C.

use std::path::PathBuf;
use std::time::Duration;

use kinedeck::{Error, Monitor, Presentation, RenderOptions, SlideWarning};
use kinedeck_cli::Arguments;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::errors::failed;

const TICK: Duration = Duration::from_millis(100);

/// `fixed` stands in for the arguments that Python passes by other means.
pub fn call(fixed: &[&str], words: &[String]) -> PyResult<Arguments> {
    Arguments::from_words(fixed.iter().copied().chain(words.iter().map(String::as_str))).map_err(PyValueError::new_err)
}

pub fn texts(warnings: Vec<SlideWarning>) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// Runs `work` on a thread of its own. An exception from a signal or from `progress` stops it, and goes to the caller.
pub fn watched<T: Send>(
    python: Python,
    call: &Arguments,
    deck: &Presentation,
    progress: Option<Bound<PyAny>>,
    work: impl FnOnce(&RenderOptions, &Monitor) -> Result<T, Error> + Send,
) -> PyResult<(T, Vec<String>)> {
    let (options, monitor) = (call.options(deck).map_err(failed)?, Monitor::with_timeout(call.timeout));
    let progress = progress.map(Bound::unbind);
    let report = |python: Python| {
        python.check_signals()?;
        match (&progress, monitor.progress()) {
            (Some(progress), (done, total @ 1..)) => progress.call1(python, (done, total)).map(drop),
            _ => Ok(()),
        }
    };
    let (outcome, interruption) = python.detach(|| {
        std::thread::scope(|scope| {
            let (sender, finished) = std::sync::mpsc::channel::<()>();
            let worker = scope.spawn(|| (work(&options, &monitor), drop(sender)).0);
            let mut interruption = Ok(());
            while interruption.is_ok() && finished.recv_timeout(TICK) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
            {
                interruption = Python::attach(report).inspect_err(|_| monitor.cancel());
            }
            (worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), interruption)
        })
    });
    interruption.and_then(|()| report(python))?;
    Ok((outcome.map_err(failed)?, texts(monitor.warnings())))
}

#[pyclass(frozen, module = "kinedeck._native")]
pub struct Pixels(pub kinedeck::Pixels);

#[pymethods]
impl Pixels {
    #[new]
    fn from_rgb(width: u32, height: u32, rgb: &[u8]) -> PyResult<Self> {
        if rgb.len() as u128 != u128::from(width) * u128::from(height) * 3 {
            return Err(PyValueError::new_err("the bytes do not match the size"));
        }
        let data = rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        Ok(Self(kinedeck::Pixels { width, height, data }))
    }

    fn size(&self) -> (u32, u32) {
        (self.0.width, self.0.height)
    }

    fn rgb<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(python, self.0.data.len() * 3, |bytes| {
            let (colors, _) = bytes.as_chunks_mut::<3>();
            colors
                .iter_mut()
                .zip(&self.0.data)
                .for_each(|(color, [red, green, blue, _])| *color = [*red, *green, *blue]);
            Ok(())
        })
    }

    fn png<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = python.detach(|| kinedeck::encode_png(&self.0));
        Ok(PyBytes::new(python, &bytes.map_err(|cause| PyValueError::new_err(cause.to_string()))?))
    }

    fn save(&self, python: Python, path: PathBuf) -> PyResult<()> {
        python.detach(|| kinedeck::save_png(&self.0, &path)).map_err(failed)
    }
}
