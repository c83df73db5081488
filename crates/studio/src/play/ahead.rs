//! Gets the coming slides ready on a thread of its own, so that no click waits for layout, pictures or physics.

use std::sync::mpsc::{self, Sender};

use kinedeck::motion::Preparation;
use kinedeck::{GpuUse, Limits};
use kinedeck_export::painting;
use kinedeck_picture::Frame;
use kinedeck_render::Renderer;

/// Slides, most urgent first, and the size in pixels that they will be shown at.
type Order = (Vec<Preparation>, (u32, u32));

pub struct Ahead(Sender<Order>);

impl Ahead {
    /// `warn` is told of each slide's problems.
    pub fn start(gpu: GpuUse, limits: &Limits, warn: impl Fn(String) + Send + 'static) -> Self {
        let (sender, orders) = mpsc::channel::<Order>();
        // Without the thread, slides are prepared as they come.
        let _ = std::thread::Builder::new().stack_size(limits.stack_bytes()).spawn(move || {
            while let Ok(order) = orders.recv() {
                // While keys are mashed, only the last place matters.
                let (slides, (width, height)) = orders.try_iter().last().unwrap_or(order);
                let mut renderer = Renderer::new(width, height);
                for slide in slides {
                    let (number, (sheet, warnings)) = (slide.index + 1, slide.run());
                    warnings.iter().for_each(|warning| warn(format!("slide {number}: {warning}")));
                    // Drawing it leaves its pictures decoded and its filters cached.
                    let _ = renderer.draw(&Frame::Sheet(sheet));
                }
                painting::warm_up(gpu);
            }
        });
        Self(sender)
    }

    pub fn prepare(&self, slides: Vec<Preparation>, resolution: (u32, u32)) {
        let _ = self.0.send((slides, resolution));
    }
}
