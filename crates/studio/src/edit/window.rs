//! The editor's window.

use std::sync::Arc;

use eframe::{NativeOptions, egui_wgpu};
use egui::ViewportBuilder;
use kinedeck::{Presentation, Source};

use super::{EditOptions, Studio};
use crate::Error;

/// Logical pixels.
const USUAL_SIZE: [f32; 2] = [1400.0, 840.0];
const LEAST_SIZE: [f32; 2] = [860.0, 540.0];

impl eframe::App for Studio {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.hear_closing();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// Returns when the window is closed. It must be called on the main thread, once.
pub fn edit(options: EditOptions) -> Result<(), Error> {
    _ = rayon::ThreadPoolBuilder::new().stack_size(options.opener.limits.stack_bytes()).build_global();
    let source = options.deck.clone().map_or_else(|| Source::Bytes(Presentation::blank_bytes()), Source::Path);
    let talk = options.opener.open(source)?;
    // Fonts are listed while the window opens.
    let fonts = talk.fonts();
    rayon::spawn(move || fonts.prepare());

    let viewport = ViewportBuilder::default().with_app_id("kinedeck");
    let viewport =
        viewport.with_inner_size(USUAL_SIZE).with_min_inner_size(LEAST_SIZE).with_clamp_size_to_monitor_size(true);
    let window = NativeOptions { viewport, dithering: false, ..NativeOptions::default() };
    let open = Box::new(|creation: &eframe::CreationContext| {
        Ok(Box::new(Studio::new(&creation.egui_ctx, talk, Arc::new(options))) as Box<dyn eframe::App>)
    });
    let outcome = eframe::run_native("kinedeck", window, open);
    kinedeck::discard_drafts();
    outcome.map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay,
        eframe::Error::Wgpu(cause @ egui_wgpu::WgpuError::RequestAdapterError(_)) => Error::Window(format!(
            "the editor needs a Vulkan, OpenGL, Metal or Direct3D driver; with no graphics card, install Mesa's ({cause})"
        )),
        other => Error::Window(other.to_string()),
    })
}
