//! Asking for a picture file, on behalf of a field.

use egui_file_dialog::FileDialog;
use kinedeck::edit::{Command, PictureData};

use crate::edit::{Tone, Workspace};

type Purpose = Box<dyn Fn(&PictureData) -> Vec<Command>>;

#[derive(Default)]
pub struct Pictures(Option<(FileDialog, &'static str, Purpose)>);

impl Pictures {
    /// The commands of `purpose` become the step `name`.
    pub fn ask(&mut self, name: &'static str, purpose: impl Fn(&PictureData) -> Vec<Command> + 'static) {
        let mut dialog = FileDialog::new().title(name);
        dialog.pick_file();
        self.0 = Some((dialog, name, Box::new(purpose)));
    }

    pub fn show(&mut self, workspace: &mut Workspace) {
        let Some((dialog, name, purpose)) = &mut self.0 else { return };
        dialog.update(&workspace.context);
        let Some(path) = dialog.take_picked() else { return };
        match std::fs::read(&path) {
            Ok(bytes) => _ = workspace.document.perform(name, purpose(&PictureData(bytes.into()))),
            Err(cause) => workspace.notices.tell(Tone::Failure, format!("{} cannot be read: {cause}", path.display())),
        }
    }
}
