//! Where the panels lie. The user drags their tabs to rearrange them.

use egui::{Color32, Key, Response, Stroke, Ui, Visuals, WidgetText};
use egui_phosphor::regular as icons;
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree,
    UiResponse,
};
use serde::{Deserialize, Serialize};

use super::actions::{Action, command};
use super::theme::Colors;
use super::{PanelKind, Panels, Studio, Workspace};

const fn reveal(kind: PanelKind, run: fn(&mut Studio)) -> Action {
    Action::new(kind.icon_and_title().0, kind.icon_and_title().1, run)
}

pub const PANELS: &[&Action] = &[
    &reveal(PanelKind::Viewport, |studio| studio.reveal(PanelKind::Viewport)),
    &reveal(PanelKind::Slides, |studio| studio.reveal(PanelKind::Slides)),
    &reveal(PanelKind::Notes, |studio| studio.reveal(PanelKind::Notes)),
    &reveal(PanelKind::Timeline, |studio| studio.reveal(PanelKind::Timeline)),
    &reveal(PanelKind::Outliner, |studio| studio.reveal(PanelKind::Outliner)),
    &reveal(PanelKind::Properties, |studio| studio.reveal(PanelKind::Properties)),
    &reveal(PanelKind::Nodes, |studio| studio.reveal(PanelKind::Nodes)),
    &reveal(PanelKind::History, |studio| studio.reveal(PanelKind::History)).keys(&[command(Key::H)]),
];

pub static CONSOLE: Action = Action::new(icons::TERMINAL, "Python console", |studio| {
    studio.reveal(PanelKind::Console);
    studio.workspace.context.memory_mut(|memory| memory.request_focus(super::console::input_id()));
})
.keys(&[command(Key::Backtick)]);

pub static RESET: Action = Action::new(icons::LAYOUT, "Reset the layout", |studio| studio.dock = Dock::default());

/// A layout as the settings keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrangement {
    Panel(PanelKind),
    Tabs(Vec<Self>),
    /// Each with its share of the space.
    Row(Vec<(f32, Self)>),
    Column(Vec<(f32, Self)>),
}

impl Default for Arrangement {
    fn default() -> Self {
        use PanelKind::*;
        let tabs = |kinds: &[PanelKind]| Self::Tabs(kinds.iter().copied().map(Self::Panel).collect());
        let middle = Self::Column(vec![(0.66, tabs(&[Viewport])), (0.34, tabs(&[Timeline, Nodes, Notes, Console]))]);
        let right = Self::Column(vec![(0.3, tabs(&[Outliner, History])), (0.7, tabs(&[Properties]))]);
        Self::Row(vec![(0.135, tabs(&[Slides])), (0.655, middle), (0.21, right)])
    }
}

impl Arrangement {
    fn insert_into(&self, tiles: &mut Tiles<PanelKind>) -> TileId {
        let (direction, parts) = match self {
            Self::Panel(kind) => return tiles.insert_pane(*kind),
            Self::Tabs(tabs) => {
                let children = tabs.iter().map(|tab| tab.insert_into(tiles)).collect();
                return tiles.insert_tab_tile(children);
            }
            Self::Row(parts) => (LinearDir::Horizontal, parts),
            Self::Column(parts) => (LinearDir::Vertical, parts),
        };
        let mut linear = Linear::new(direction, parts.iter().map(|(_, part)| part.insert_into(tiles)).collect());
        for (child, (share, _)) in linear.children.iter().zip(parts) {
            linear.shares.set_share(*child, *share);
        }
        tiles.insert_container(linear)
    }

    fn of(tiles: &Tiles<PanelKind>, tile: TileId) -> Option<Self> {
        Some(match tiles.get(tile)? {
            Tile::Pane(kind) => Self::Panel(*kind),
            Tile::Container(Container::Linear(linear)) => {
                let part = |child: &TileId| Some((linear.shares[*child], Self::of(tiles, *child)?));
                let parts = linear.children.iter().filter_map(part).collect();
                if linear.dir == LinearDir::Horizontal { Self::Row(parts) } else { Self::Column(parts) }
            }
            Tile::Container(other) => Self::Tabs(other.children().filter_map(|tab| Self::of(tiles, *tab)).collect()),
        })
    }
}

pub struct Dock(Tree<PanelKind>);

impl Default for Dock {
    fn default() -> Self {
        Self::new(&Arrangement::default())
    }
}

impl Dock {
    /// An arrangement that lacks a panel gives way to the usual one.
    pub fn new(arrangement: &Arrangement) -> Self {
        let mut tiles = Tiles::default();
        let root = arrangement.insert_into(&mut tiles);
        let is_whole = PanelKind::ALL.iter().all(|kind| tiles.find_pane(kind).is_some());
        if is_whole { Self(Tree::new("dock", root, tiles)) } else { Self::default() }
    }

    pub fn arrangement(&self) -> Arrangement {
        self.0.root().and_then(|root| Arrangement::of(&self.0.tiles, root)).unwrap_or_default()
    }

    pub fn reveal(&mut self, kind: PanelKind) {
        self.0.make_active(|_, tile| matches!(tile, Tile::Pane(pane) if *pane == kind));
    }

    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels, workspace: &mut Workspace) {
        self.0.ui(&mut Tabs { panels, workspace, colors: Colors::of(ui) }, ui);
    }
}

struct Tabs<'a> {
    panels: &'a mut Panels,
    workspace: &'a mut Workspace,
    colors: Colors,
}

impl Behavior<PanelKind> for Tabs<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, kind: &mut PanelKind) -> UiResponse {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.max_rect()) {
            self.workspace.focus = *kind;
        }
        ui.shrink_clip_rect(ui.max_rect());
        ui.painter().rect_filled(ui.max_rect(), 0, self.colors.panel);
        self.panels.get(*kind).show(ui, self.workspace);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, kind: &PanelKind) -> WidgetText {
        kind.icon_and_title().1.into()
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<PanelKind>, tile: TileId, tab: Response) -> Response {
        let kind = tiles.get_pane(&tile).copied();
        if let Some(kind) = kind.filter(|_| tab.clicked()) {
            self.workspace.focus = kind;
        }
        if kind == Some(self.workspace.focus) {
            let painter = tab.ctx.layer_painter(tab.layer_id).with_clip_rect(tab.interact_rect);
            painter.hline(tab.rect.x_range(), tab.rect.top() + 1.0, Stroke::new(2.0, self.colors.accent));
        }
        tab
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        12.0
    }

    fn min_size(&self) -> f32 {
        90.0
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        if state == ResizeState::Idle {
            Stroke::new(1.0, self.colors.line)
        } else {
            Stroke::new(2.0, self.colors.accent)
        }
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.colors.chrome
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<PanelKind>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<PanelKind>, _: TileId, state: &TabState) -> Color32 {
        if state.active { self.colors.text } else { self.colors.weak_text }
    }
}
