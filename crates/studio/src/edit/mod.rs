//! The editor.
//!
//! ```text
//! gesture, action, script --commands--> Document --six stages--> event --> every Panel
//!                                          '--> Scene (laid out and scheduled) --Playhead--> Frame --> Screen
//! ```
//!
//! [`Studio`] is the whole editor, and runs in any egui context. Only [`edit`] needs a display.

pub mod actions;
mod chooser;
mod console;
mod dock;
mod document;
mod export;
mod fields;
mod files;
mod finder;
mod gallery;
mod history;
mod lettering;
mod menus;
pub mod nodes;
mod notices;
mod options;
pub mod outliner;
mod palette;
mod panel;
mod playhead;
mod present;
pub mod properties;
mod scene;
mod screen;
mod settings;
pub mod slides;
mod studio;
mod task;
pub mod theme;
pub mod timeline;
mod unsolved;
pub mod viewport;
pub mod widgets;
mod window;
mod workspace;

pub use self::chooser::{Choice, Chooser};
pub use self::document::Document;
pub use self::files::Next;
pub use self::notices::{Notices, Tone};
pub use self::options::EditOptions;
pub use self::panel::{Panel, PanelKind, Panels, Verb};
pub use self::playhead::Playhead;
pub use self::scene::Scene;
pub use self::screen::{Screen, color_image};
pub use self::studio::Studio;
pub use self::task::Task;
pub use self::window::edit;
pub use self::workspace::Workspace;
