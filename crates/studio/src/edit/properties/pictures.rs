//! Asking for a picture file, on behalf of a field.

use kinedeck::edit::{Command, PictureData};

use crate::edit::chooser::{Choice, Chooser};
use crate::edit::{Tone, Workspace};

type Purpose = Box<dyn Fn(&PictureData) -> Vec<Command>>;

#[derive(Default)]
pub struct Pictures(Option<(Chooser, &'static str, Purpose)>);

impl Pictures {
    /// The commands of `purpose` become the step `name`.
    pub fn ask(&mut self, name: &'static str, purpose: impl Fn(&PictureData) -> Vec<Command> + 'static) {
        self.0 = Some((Chooser::picture(name), name, Box::new(purpose)));
    }

    pub fn show(&mut self, workspace: &mut Workspace) {
        let Some((mut chooser, name, purpose)) = self.0.take() else { return };
        match chooser.show(&workspace.context) {
            Choice::Pending => self.0 = Some((chooser, name, purpose)),
            Choice::Cancelled => {}
            Choice::Picked(path) => match std::fs::read(&path) {
                Ok(bytes) => _ = workspace.document.perform(name, purpose(&PictureData(bytes.into()))),
                Err(cause) => {
                    workspace.notices.tell(Tone::Failure, format!("{} cannot be read: {cause}", path.display()))
                }
            },
        }
    }
}
