//! The strip of tools above the slide, and the context menu.

use egui::containers::menu::SubMenuButton;
use egui::{Align, Button, Layout, Popup, Rect, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Frame, NewShape, SlideCommand};
use kinedeck::model::resolve::Figure;
use kinedeck::model::{Geometry, ShapeId};
use kinedeck_picture::kurbo::Size;

use super::actions::{self as own, LINES, LINKS};
use super::board::Board;
use super::emphasis::Emphasis;
use super::tool::Tool;
use super::{Viewport, ink, tables};
use crate::edit::actions::{self, Action};
use crate::edit::theme::Colors;
use crate::edit::widgets::show_menu;
use crate::edit::{PanelKind, Workspace, widgets};

/// DrawingML's presets, and what people call them.
const FIGURES: [(&str, &str); 30] = [
    ("rect", "Rectangle"),
    ("roundRect", "Rounded rectangle"),
    ("ellipse", "Ellipse"),
    ("triangle", "Triangle"),
    ("rtTriangle", "Right triangle"),
    ("diamond", "Diamond"),
    ("parallelogram", "Parallelogram"),
    ("trapezoid", "Trapezoid"),
    ("pentagon", "Pentagon"),
    ("hexagon", "Hexagon"),
    ("donut", "Ring"),
    ("plus", "Cross"),
    ("rightArrow", "Right arrow"),
    ("leftArrow", "Left arrow"),
    ("upArrow", "Up arrow"),
    ("downArrow", "Down arrow"),
    ("chevron", "Chevron"),
    ("homePlate", "Signpost"),
    ("star5", "Star"),
    ("irregularSeal1", "Burst"),
    ("heart", "Heart"),
    ("lightningBolt", "Lightning"),
    ("moon", "Moon"),
    ("cloud", "Cloud"),
    ("wedgeRoundRectCallout", "Speech bubble"),
    ("wedgeEllipseCallout", "Round speech bubble"),
    ("can", "Cylinder"),
    ("cube", "Cube"),
    ("foldedCorner", "Note"),
    ("flowChartDocument", "Document"),
];
const FIGURES_IN_A_ROW: usize = 6;
/// Rows and columns that the picker offers.
const TABLE_GRID: (usize, usize) = (8, 10);
/// Screen points. A narrower strip leaves out what the menus have too.
const ROOM_FOR_SWITCHES: f32 = 600.0;
const ROOM_FOR_WORDS: f32 = 740.0;

impl Viewport {
    pub(super) fn show_strip(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (tool, room) = (self.tool, ui.available_width());
        let button = |ui: &mut Ui, workspace: &mut Workspace, (own, action): (Tool, &'static Action)| {
            widgets::action_button(ui, workspace, action, tool == own);
        };
        button(ui, workspace, (Tool::Select, &own::SELECT));
        button(ui, workspace, (Tool::Hand, &own::HAND));
        ui.separator();
        button(ui, workspace, (Tool::Text, &own::TEXT));
        let shapes = opener(ui, icons::SHAPES, "Shapes", matches!(tool, Tool::Figure(_)));
        Popup::menu(&shapes).show(|ui| self.show_figures(ui, workspace));
        self.show_family(ui, workspace, "Lines", LINES);
        Popup::menu(&opener(ui, icons::TABLE, "Tables", false)).show(|ui| self.show_table_picker(ui, workspace));
        widgets::action_button(ui, workspace, &own::PICTURE, false);
        ui.separator();
        for (own, action, word) in [
            (Tool::Throw, &own::THROW, "Throw"),
            (Tool::Bounce, &own::BOUNCE, "Bounce"),
            (Tool::Pose, &own::POSE, "Pose"),
        ] {
            widgets::worded_action_button(ui, workspace, action, (room >= ROOM_FOR_WORDS).then_some(word), tool == own);
        }
        self.show_family(ui, workspace, "Links", LINKS);
        ui.separator();
        if self.typing.is_some() {
            for (emphasis, action) in
                [(Emphasis::Bold, &own::BOLD), (Emphasis::Italic, &own::ITALIC), (Emphasis::Underline, &own::UNDERLINE)]
            {
                let is_on = self.has_emphasis(emphasis, workspace);
                widgets::action_button(ui, workspace, action, is_on);
            }
        } else {
            ui.add_enabled_ui(actions::has_shapes(workspace), |ui| {
                let align = opener(ui, icons::ALIGN_LEFT, "Align and distribute", false);
                Popup::menu(&align).show(|ui| show_menu(ui, workspace, &[own::ALIGN, own::DISTRIBUTE]));
                let order = opener(ui, icons::STACK, "Order and group", false);
                Popup::menu(&order).show(|ui| show_menu(ui, workspace, &[own::ORDER, own::GROUPING, own::TURNING]));
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let text = format!("{:.0}% {}", 100.0 * self.camera.zoom(), icons::CARET_DOWN);
            let zoom = ui.add(Button::selectable(false, RichText::new(text).size(12.0)));
            zoom.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Zoom"));
            Popup::menu(&zoom).show(|ui| show_menu(ui, workspace, &[own::ZOOM]));
            let switches = [
                (&own::COLLIDERS, self.colliders.is_some()),
                (&own::PATHS, !self.hides_motion),
                (&own::SNAP, !self.ignores_guides),
            ];
            for (action, is_on) in switches.into_iter().filter(|_| room >= ROOM_FOR_SWITCHES) {
                widgets::action_button(ui, workspace, action, is_on);
            }
        });
    }

    /// One button for several tools. It shows the one that is in hand.
    fn show_family(&self, ui: &mut Ui, workspace: &mut Workspace, name: &str, family: &[(Tool, &'static Action)]) {
        let held = family.iter().find(|(tool, _)| *tool == self.tool);
        let button = opener(ui, held.unwrap_or(&family[0]).1.icon, name, held.is_some());
        let actions: Vec<_> = family.iter().map(|(_, action)| *action).collect();
        Popup::menu(&button).show(|ui| show_menu(ui, workspace, &[&actions]));
    }

    fn show_figures(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for row in FIGURES.chunks(FIGURES_IN_A_ROW) {
            ui.horizontal(|ui| {
                for (preset, name) in row {
                    let button =
                        ui.add(Button::selectable(self.tool == Tool::Figure(preset), "").min_size(vec2(36.0, 36.0)));
                    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
                    paint_figure(ui, preset, Rect::from_center_size(button.rect.center(), vec2(22.0, 20.0)));
                    if button.on_hover_text(*name).clicked() {
                        self.choose(Tool::Figure(preset), workspace);
                    }
                }
            });
        }
    }

    fn show_table_picker(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (pitch, (rows, columns), colors) = (20.0, TABLE_GRID, Colors::of(ui));
        let (area, response) = ui.allocate_exact_size(vec2(columns as f32, rows as f32) * pitch, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Rows and columns"));
        let count = |length: f32, most: usize| ((length / pitch) as usize + 1).min(most);
        let chosen = response
            .hover_pos()
            .map(|pointer| (count(pointer.y - area.top(), rows), count(pointer.x - area.left(), columns)));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let cell = Rect::from_min_size(area.min + vec2(column as f32, row as f32) * pitch, vec2(pitch, pitch));
            let is_chosen = chosen.is_some_and(|(rows, columns)| row < rows && column < columns);
            ui.painter().rect_filled(cell.shrink(1.5), 3, if is_chosen { colors.accent } else { colors.hover });
        }
        ui.weak(chosen.map_or("Point at a size".into(), |(rows, columns)| format!("{rows} × {columns}")));
        if let Some((rows, columns)) = chosen.filter(|_| response.clicked()) {
            self.add_table(rows, columns, workspace);
        }
    }

    /// With the caret in its first cell.
    pub(super) fn add_table(&mut self, rows: usize, columns: usize, workspace: &mut Workspace) {
        self.choose(Tool::Select, workspace);
        let Some(board) = self.boards.current(workspace) else { return };
        let (id, shape) = (ShapeId(workspace.document.fresh_id()), NewShape::Table { rows, columns });
        let add = board.on_slide(SlideCommand::AddShape { id, shape, frame: Frame::default(), name: None });
        if workspace.document.perform("Add a table", vec![add]) {
            self.start_typing(id, Some((0, 0)), workspace);
        }
    }

    pub(super) fn show_context_menu(&self, ui: &mut Ui, board: &Board, workspace: &mut Workspace) {
        workspace.focus = PanelKind::Viewport;
        let items = board.roots(&workspace.document.selection().shapes);
        let clipboard: &[&Action] = &[&actions::CUT, &actions::COPY, &actions::PASTE];
        if self.link.is_some() {
            show_menu(ui, workspace, &[&[&actions::DELETE]]);
        } else if self.typing.is_some() {
            show_menu(ui, workspace, &[clipboard, &[&actions::SELECT_ALL], own::EMPHASIS]);
        } else if items.is_empty() {
            let add: &[&Action] = &[&own::TEXT, &own::RECTANGLE, &own::PICTURE];
            show_menu(ui, workspace, &[&[&actions::PASTE, &actions::SELECT_ALL], add, &[&own::FIT, &own::UNLOCK]]);
        } else {
            show_menu(
                ui,
                workspace,
                &[
                    clipboard,
                    &[&actions::DUPLICATE, &actions::DELETE],
                    &[&own::EDIT_TEXT, &own::THROW, &own::BOUNCE],
                    own::GROUPING,
                ],
            );
            ui.separator();
            let submenus = [
                (icons::STACK, "Order", &[own::ORDER][..]),
                (icons::ALIGN_LEFT, "Align", &[own::ALIGN, own::DISTRIBUTE]),
                (icons::ARROW_CLOCKWISE, "Turn and flip", &[own::TURNING]),
            ];
            for (icon, name, groups) in submenus {
                let button = widgets::menu_line(icon, name).right_text(icons::CARET_RIGHT);
                SubMenuButton::from_button(button).ui(ui, |ui| show_menu(ui, workspace, groups));
            }
        }
        if let [table] = items[..]
            && let Some(cell) = tables::cell_at(board, table, self.menu_place)
        {
            ui.separator();
            tables::show_menu(ui, &mut workspace.document, board.slide, table.id, cell);
        }
    }
}

/// The button of a menu.
fn opener(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    let content = (RichText::new(icon).size(16.0), RichText::new(icons::CARET_DOWN).size(9.0).weak());
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 0.0));
    let response = ui.add(Button::selectable(is_on, content).gap(2.0));
    ui.spacing_mut().button_padding = padding;
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_on, name));
    response.on_hover_text(name)
}

fn paint_figure(ui: &Ui, preset: &str, area: Rect) {
    let geometry = Geometry::Preset { name: preset.into(), adjustments: Vec::new() };
    let figure = Figure::evaluate(&geometry, Size::new(area.width().into(), area.height().into()));
    for line in figure
        .iter()
        .flat_map(|figure| &figure.paths)
        .filter(|own| own.stroked)
        .flat_map(|own| ink::polylines(&own.path, 0.05))
    {
        let points = line.into_iter().map(|point| area.min + vec2(point.x as f32, point.y as f32));
        ui.painter().line(points.collect(), (1.2, Colors::of(ui).text));
    }
}
