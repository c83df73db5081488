//! What a panel is, and the set of them.

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::edit::Event;
use serde::{Deserialize, Serialize};

use super::Workspace;
use super::console::Console;
use super::history::History;
use super::nodes::NodeEditor;
use super::outliner::Outliner;
use super::properties::Properties;
use super::slides::{Notes, Slides};
use super::timeline::Timeline;
use super::viewport::Viewport;

/// A service that refreshes on the stage 6 event, and changes the deck only by commands.
pub trait Panel {
    /// Only while its tab is in front. `ui` has no margin.
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace);

    /// Its pickers and other windows, on every frame.
    fn show_windows(&mut self, _workspace: &mut Workspace) {}

    /// After each edit, undo and redo, shown or not.
    fn refresh(&mut self, _event: &Event, _workspace: &Workspace) {}

    /// Whether it had a meaning for `verb`. The panel in focus is asked first, then the Viewport.
    fn obey(&mut self, _verb: &Verb, _workspace: &mut Workspace) -> bool {
        false
    }
}

/// The actions whose meaning depends on the panel in focus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verb {
    Cut,
    Copy,
    /// With the text on the system's clipboard. The window reports no paste while that holds none.
    Paste(String),
    Duplicate,
    Delete,
    SelectAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PanelKind {
    Viewport,
    Slides,
    Notes,
    Timeline,
    Outliner,
    Properties,
    Nodes,
    History,
    Console,
}

impl PanelKind {
    pub const ALL: [Self; 9] = [
        Self::Viewport,
        Self::Slides,
        Self::Notes,
        Self::Timeline,
        Self::Outliner,
        Self::Properties,
        Self::Nodes,
        Self::History,
        Self::Console,
    ];

    pub const fn icon_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Viewport => (icons::FRAME_CORNERS, "Viewport"),
            Self::Slides => (icons::CARDS, "Slides"),
            Self::Notes => (icons::NOTE, "Notes"),
            Self::Timeline => (icons::FILM_STRIP, "Timeline"),
            Self::Outliner => (icons::TREE_VIEW, "Outliner"),
            Self::Properties => (icons::SLIDERS_HORIZONTAL, "Object Properties"),
            Self::Nodes => (icons::FLOW_ARROW, "Node Editor"),
            Self::History => (icons::CLOCK_COUNTER_CLOCKWISE, "History"),
            Self::Console => (icons::TERMINAL, "Python"),
        }
    }
}

/// Built afresh for each deck that is opened.
#[derive(Default)]
pub struct Panels {
    pub viewport: Viewport,
    pub slides: Slides,
    pub notes: Notes,
    pub timeline: Timeline,
    pub outliner: Outliner,
    pub properties: Properties,
    pub nodes: NodeEditor,
    history: History,
    pub console: Console,
}

impl Panels {
    pub fn get(&mut self, kind: PanelKind) -> &mut dyn Panel {
        match kind {
            PanelKind::Viewport => &mut self.viewport,
            PanelKind::Slides => &mut self.slides,
            PanelKind::Notes => &mut self.notes,
            PanelKind::Timeline => &mut self.timeline,
            PanelKind::Outliner => &mut self.outliner,
            PanelKind::Properties => &mut self.properties,
            PanelKind::Nodes => &mut self.nodes,
            PanelKind::History => &mut self.history,
            PanelKind::Console => &mut self.console,
        }
    }
}
