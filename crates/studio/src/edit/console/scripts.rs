//! The Scripts menu: the Python files in the user's own folder.

use std::path::PathBuf;

use egui::Ui;
use egui_phosphor::regular as icons;

use crate::edit::actions::Action;
use crate::edit::files::file_name;
use crate::edit::{PanelKind, Studio, Tone, Workspace, widgets};

pub static OPEN_FOLDER: Action = Action::new(icons::FOLDER_OPEN, "Open the scripts folder", |studio| {
    let Some(folder) = folder(&studio.workspace) else { return };
    if let Err(cause) = std::fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder)) {
        studio.workspace.notices.tell(Tone::Failure, format!("Cannot open {}: {cause}", folder.display()));
    }
})
.when(|workspace| folder(workspace).is_some());

fn folder(workspace: &Workspace) -> Option<PathBuf> {
    Some(workspace.options.home.as_ref()?.join("scripts"))
}

impl Studio {
    pub(in crate::edit) fn show_scripts(&mut self, ui: &mut Ui) {
        let files = folder(&self.workspace).and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let mut scripts: Vec<_> = files.map(|entry| entry.path()).collect();
        scripts.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
        scripts.sort();
        ui.separator();
        if scripts.is_empty() {
            ui.add_enabled(false, egui::Button::new("The .py files in that folder appear here"));
        }
        for script in scripts {
            let name = file_name(&script.with_extension("")).replace('_', " ");
            let button = widgets::menu_line(icons::FILE_PY, &name);
            let button = ui.add_enabled(!self.panels.console.is_running(), button);
            widgets::call(&button, &name);
            if button.clicked() {
                self.panels.console.run_script(&name, &script, &mut self.workspace);
                self.dock.reveal(PanelKind::Console);
            }
        }
    }
}
