//! The editor's window.

use kinedeck::Presentation;

use super::Studio;
use crate::Error;

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// Returns when the window is closed. It needs the main thread.
pub fn edit(presentation: Presentation) -> Result<(), Error> {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1440.0, 900.0]).with_min_inner_size([800.0, 520.0]);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let open = Box::new(|creation: &eframe::CreationContext| {
        Ok(Box::new(Studio::new(&creation.egui_ctx, presentation)) as Box<dyn eframe::App>)
    });
    eframe::run_native("kinedeck", options, open).map_err(|cause| Error::Window(cause.to_string()))
}
