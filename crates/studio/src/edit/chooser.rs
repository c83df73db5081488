//! Asks the user for a file. It is drawn in our own window, so it needs no desktop service.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};
use egui_phosphor::regular as icons;

use super::files::{file_name, has_extension};

pub const PICTURE_ENDINGS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "svg", "emf", "wmf"];

pub struct Chooser(FileDialog);

pub enum Choice {
    Pending,
    Cancelled,
    Picked(PathBuf),
}

impl Chooser {
    /// One that exists. `kind` names the files that have one of `extensions`.
    pub fn file(title: &str, folder: Option<&Path>, kind: &str, extensions: &'static [&'static str]) -> Self {
        let is_listed = |path: &Path| has_extension(path, extensions);
        let mut dialog = dialog(title, folder).add_file_filter(kind, Filter::new(is_listed)).default_file_filter(kind);
        dialog.pick_file();
        Self(dialog)
    }

    pub fn picture(title: &str) -> Self {
        Self::file(title, None, "Pictures", PICTURE_ENDINGS)
    }

    pub fn folder(title: &str, folder: Option<&Path>) -> Self {
        let mut dialog = dialog(title, folder);
        dialog.pick_directory();
        Self(dialog)
    }

    /// One to write, starting from `suggested`. It asks before it gives one that exists.
    pub fn target(title: &str, suggested: &Path, kinds: &[(&str, &str)]) -> Self {
        let mut dialog = dialog(title, suggested.parent()).default_file_name(&file_name(suggested));
        for (kind, extension) in kinds {
            dialog = dialog.add_save_extension(kind, extension);
            if has_extension(suggested, &[extension]) {
                dialog = dialog.default_save_extension(kind);
            }
        }
        dialog.save_file();
        Self(dialog)
    }

    pub fn show(&mut self, context: &Context) -> Choice {
        // The dialog only dims what is behind it. This keeps the keys from there too.
        let window = self.0.update(context).get_window_id();
        context.memory_mut(|memory| {
            let layer = memory.layer_ids().find(|layer| layer.id == window);
            layer.into_iter().for_each(|layer| memory.set_modal_layer(layer));
        });
        match self.0.state() {
            DialogState::Open => Choice::Pending,
            DialogState::Picked(path) => Choice::Picked(path.clone()),
            _ => Choice::Cancelled,
        }
    }
}

fn dialog(title: &str, folder: Option<&Path>) -> FileDialog {
    let mut dialog =
        FileDialog::new().title(title).default_size([760.0, 440.0]).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
    let config = dialog.config_mut();
    if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
        config.initial_directory = folder.to_owned();
    }
    (config.show_devices, config.show_menu_button) = (cfg!(windows), false);
    for (place, icon) in [
        (&mut config.default_file_icon, icons::FILE),
        (&mut config.default_folder_icon, icons::FOLDER),
        (&mut config.parent_directory_icon, icons::ARROW_UP),
        (&mut config.back_icon, icons::ARROW_LEFT),
        (&mut config.forward_icon, icons::ARROW_RIGHT),
        (&mut config.new_folder_icon, icons::FOLDER_PLUS),
        (&mut config.search_icon, icons::MAGNIFYING_GLASS),
        (&mut config.path_edit_icon, icons::PENCIL_SIMPLE),
    ] {
        *place = icon.into();
    }
    let labels = dialog.labels_mut();
    for label in [&mut labels.open_button, &mut labels.save_button, &mut labels.cancel_button] {
        *label = label.trim_start_matches(|character: char| !character.is_ascii_alphabetic()).into();
    }
    dialog
}
