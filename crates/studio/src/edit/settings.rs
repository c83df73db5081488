//! What the editor remembers from one start to the next.

use std::path::{Path, PathBuf};

use egui::ThemePreference;
use egui_phosphor::regular as icons;
use kinedeck_export::Output;
use serde::{Deserialize, Serialize};

use super::Studio;
use super::actions::Action;
use super::dock::Arrangement;

const FILE: &str = "editor.json";
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` follows the system.
    pub is_dark: Option<bool>,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub arrangement: Arrangement,
}

impl Settings {
    /// The usual ones, if there are none or they cannot be read.
    pub fn read(home: Option<&Path>) -> Self {
        let bytes = home.and_then(|home| std::fs::read(home.join(FILE)).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn theme(&self) -> ThemePreference {
        self.is_dark.map_or(ThemePreference::System, |is_dark| egui::Theme::from_dark_mode(is_dark).into())
    }

    pub fn remember(&mut self, file: &Path) {
        self.recent_files.retain(|known| known != file);
        self.recent_files.insert(0, file.to_owned());
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}

impl Studio {
    /// Nothing of the deck depends on them, so a failure to write them is not worth the user's attention.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let home = self.workspace.options.home.as_deref();
        // Another editor may have opened files meanwhile.
        if home.is_some() {
            self.settings.recent_files = Settings::read(home).recent_files;
        }
        self.settings.arrangement = self.dock.arrangement();
        change(&mut self.settings);
        self.workspace.context.set_theme(self.settings.theme());
        if let Some(Ok(mut output)) = home.map(|home| Output::create(&home.join(FILE)))
            && serde_json::to_writer_pretty(output.file(), &self.settings).is_ok()
        {
            _ = output.finish();
        }
    }

    fn set_dark(&mut self, is_dark: Option<bool>) {
        self.change_settings(|settings| settings.is_dark = is_dark);
    }
}

pub const THEMES: &[&Action] = &[
    &Action::new(icons::SUN, "Light theme", |studio| studio.set_dark(Some(false)))
        .ticked(|studio| studio.settings.is_dark == Some(false)),
    &Action::new(icons::MOON, "Dark theme", |studio| studio.set_dark(Some(true)))
        .ticked(|studio| studio.settings.is_dark == Some(true)),
    &Action::new(icons::CIRCLE_HALF, "The system's theme", |studio| studio.set_dark(None))
        .ticked(|studio| studio.settings.is_dark.is_none()),
];
