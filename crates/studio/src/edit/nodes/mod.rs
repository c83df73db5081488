//! The slide's update graph, with the values that flow through it at the playhead.

mod arrange;
mod backdrop;
mod canvas;
mod card;
mod edits;
mod fault;
mod graph;
mod kinds;
mod linker;
mod menu;
mod pointer;
mod port;

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align, Button, Key, Layout, Pos2, Rect, RichText, Sense, TextEdit, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::edit::{Event, RigCommand};
use kinedeck::model::Content;
use kinedeck::model::rig::{GraphNode, Operation, RigId};

use self::canvas::Gesture;
use self::fault::Fault;
use self::graph::Graph;
use self::linker::{Linker, Relation};
use self::menu::{Menu, Outcome};
use self::pointer::Pointer;
use super::actions::Action;
use super::outliner::names;
use super::theme::{Colors, ROW_HEIGHT, strong_font};
use super::{Panel, PanelKind, Verb, Workspace, fields, widgets};

pub static FOLLOW: Action = Action::new(icons::FOOTPRINTS, "Make one shape follow another", |studio| {
    studio.reveal(PanelKind::Nodes);
    let (editor, workspace) = (&mut studio.panels.nodes, &mut studio.workspace);
    match (&workspace.document.selection().shapes[..], editor.graph(workspace)) {
        (&[shape, leader], Some(graph)) => editor.link(workspace, &graph, Relation::Follows, [shape, leader]),
        _ => editor.is_linking = true,
    }
})
.when(super::actions::has_slide);

pub static CONNECTORS: Action = Action::new(icons::LINE_SEGMENT, "Keep connectors on their shapes", |studio| {
    let (editor, workspace) = (&mut studio.panels.nodes, &mut studio.workspace);
    if let Some(graph) = editor.graph(workspace) {
        let command = RigCommand::SetConnectorsFollow(!connectors_follow(workspace));
        editor.perform(workspace, &graph, "Change what connectors follow", vec![command]);
    }
})
.when(|workspace| {
    let is_glued = |content: &Content| matches!(content, Content::Connector { start, end } if start.or(*end).is_some());
    workspace.document.slide().is_some_and(|slide| names::all_shapes(slide).any(|shape| is_glued(&shape.content)))
})
.ticked(|studio| connectors_follow(&studio.workspace));

fn connectors_follow(workspace: &Workspace) -> bool {
    let mut nodes = workspace.document.slide().into_iter().flat_map(|slide| &slide.rig.nodes);
    nodes.any(|node| matches!(node.operation, Operation::Connector(_)))
}

#[derive(Default)]
pub struct NodeEditor {
    /// `None` when it is out of date.
    graph: Option<Arc<Graph>>,
    selected: BTreeSet<RigId>,
    /// Why the last edit was refused.
    fault: Option<Fault>,
    pointer: Pointer,
    menu: Option<Menu>,
    linker: Linker,
    /// The sentence that links two shapes shows above a graph that is not empty.
    is_linking: bool,
    renaming: Option<(RigId, String)>,
    wants_fit: bool,
}

impl Panel for NodeEditor {
    fn refresh(&mut self, _event: &Event, _workspace: &Workspace) {
        (self.graph, self.fault) = (None, None);
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        let Some(graph) = self.graph(workspace).filter(|graph| !graph.cards.is_empty()) else { return false };
        match verb {
            Verb::Delete => self.act(workspace, &graph, Gesture::Delete, Default::default()),
            Verb::Duplicate => self.act(workspace, &graph, Gesture::Duplicate, Default::default()),
            Verb::SelectAll => self.selected = graph.cards.iter().map(|card| card.node.id).collect(),
            // Shapes must not go when it is nodes that are selected.
            Verb::Cut => return !self.selected.is_empty(),
            Verb::Copy | Verb::Paste(_) => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(graph) = self.graph(workspace) else {
            return widgets::empty_state(ui, icons::FLOW_ARROW, "The deck has no slides.");
        };
        widgets::toolbar(ui, |ui| self.show_toolbar(ui, workspace, &graph));
        if graph.cards.is_empty() {
            self.show_invitation(ui, workspace, &graph);
        } else {
            let time = workspace.playhead.time.map(|time| time.max(Ticks::ZERO));
            let played = time.and_then(|time| workspace.scene()?.clip().readings(time));
            self.show_canvas(ui, workspace, &graph, played.as_ref().or(graph.resting.as_ref().ok()));
        }
        if let Some(mut menu) = self.menu.take() {
            let selection = &workspace.document.selection().shapes;
            match menu.show(ui, &|kind| edits::shapes_for(kind, &graph.slide, selection).is_some()) {
                Outcome::Open => self.menu = Some(menu),
                Outcome::Picked(kind) => self.add_from_menu(workspace, &graph, &menu, kind),
                Outcome::Closed => {}
            }
        }
        self.rename(ui, workspace, &graph);
    }
}

impl NodeEditor {
    /// A drag's preview sends no event, so the slide itself is compared too.
    fn graph(&mut self, workspace: &Workspace) -> Option<Arc<Graph>> {
        let slide = workspace.document.slide()?;
        if self.graph.take_if(|graph| !Arc::ptr_eq(&graph.slide, slide)).is_some_and(|old| old.slide.id != slide.id) {
            *self = Self::default();
        }
        let graph = self.graph.get_or_insert_with(|| Arc::new(Graph::new(slide.clone())));
        self.selected.retain(|id| graph.index_of(*id).is_some());
        Some(graph.clone())
    }

    fn show_toolbar(&mut self, ui: &mut Ui, workspace: &mut Workspace, graph: &Graph) {
        let button = |ui: &mut Ui, icon: &str, name: &str, is_on| {
            let button = ui.add(Button::selectable(is_on, (RichText::new(icon).size(15.0), name)));
            widgets::call(&button, name);
            button
        };
        let add = button(ui, icons::PLUS, "Add a node", self.menu.is_some());
        if add.clicked() && self.menu.is_none() {
            self.menu = Some(Menu::new(add.rect, None, None));
        }
        if graph.cards.is_empty() {
            return;
        }
        self.is_linking ^= button(ui, icons::LINK_SIMPLE, "Link shapes", self.is_linking).clicked();
        if self.is_linking {
            let (_, rect) = ui.allocate_space(vec2(Linker::WIDTH.min(ui.available_width()), ROW_HEIGHT));
            self.show_linker(&mut fields::within(ui, rect.with_min_x(rect.left() + 6.0)), workspace, graph);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.wants_fit |= widgets::icon_button(ui, icons::CORNERS_OUT, "Show all nodes").clicked();
            if widgets::icon_button(ui, icons::TREE_STRUCTURE, "Tidy the nodes").clicked() {
                self.wants_fit = self.perform(workspace, graph, "Tidy the nodes", graph.tidying());
            }
            let trash = ui.add_enabled_ui(!self.selected.is_empty(), |ui| {
                widgets::icon_button(ui, icons::TRASH, "Delete the selected nodes")
            });
            if trash.inner.clicked() {
                self.act(workspace, graph, Gesture::Delete, Default::default());
            }
            if !self.is_linking {
                let moment = workspace.playhead.time.map(|time| format!("Values at {:.2} s", time.seconds().max(0.0)));
                ui.add_space(6.0);
                ui.add(
                    egui::Label::new(
                        RichText::new(moment.as_deref().unwrap_or("Values as laid out")).size(12.0).weak(),
                    )
                    .truncate(),
                );
            }
        });
    }

    fn show_linker(&mut self, ui: &mut Ui, workspace: &mut Workspace, graph: &Graph) {
        if let Some((relation, shapes)) = self.linker.show(ui, &graph.slide, &workspace.document.selection().shapes) {
            self.link(workspace, graph, relation, shapes);
            self.is_linking &= self.fault.is_some();
        }
    }

    /// In place of an empty graph.
    fn show_invitation(&mut self, ui: &mut Ui, workspace: &mut Workspace, graph: &Graph) {
        let (rect, colors) = (ui.available_rect_before_wrap(), Colors::of(ui));
        ui.painter().rect_filled(rect, 0, colors.canvas);
        backdrop::dots(ui.painter(), rect, 1.0, colors);
        let background = ui.interact(rect, ui.id().with("empty graph"), Sense::CLICK);
        if let Some(at) =
            background.interact_pointer_pos().filter(|_| background.secondary_clicked() || background.double_clicked())
        {
            self.menu = Some(Menu::new(Rect::from_pos(at), None, None));
        }
        let size = vec2((Linker::WIDTH + 32.0).min(rect.width() - 16.0), 128.0);
        let place = Rect::from_min_size(
            Pos2::new(rect.center().x - size.x / 2.0, (rect.center().y - size.y / 2.0).max(rect.top() + 6.0)),
            size,
        );
        let frame = egui::Frame::new().fill(colors.panel).stroke((1.0, colors.line)).corner_radius(9).inner_margin(14);
        frame.show(&mut ui.new_child(UiBuilder::new().max_rect(place)), |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 7.0;
            ui.label(RichText::new("Make one shape follow another").font(strong_font(14.0)));
            if names::all_shapes(&graph.slide).nth(1).is_none() {
                ui.weak("That takes two shapes. Add them to the slide first.");
            } else {
                ui.weak("Select both on the slide, or choose them here.");
                self.show_linker(ui, workspace, graph);
            }
            ui.label(
                RichText::new("It holds as you edit and as effects play. For formulas and more, add a node.")
                    .size(12.0)
                    .weak(),
            );
        });
    }

    fn rename(&mut self, ui: &Ui, workspace: &mut Workspace, graph: &Graph) {
        let Some((id, mut name)) = self.renaming.take() else { return };
        let (Some(index), mut is_entered) = (graph.index_of(id), false) else { return };
        let is_cancelled = widgets::dialog(ui.ctx(), "Rename the node", 260.0, |ui| {
            is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            ui.add(TextEdit::singleline(&mut name).hint_text("Its name").desired_width(f32::INFINITY)).request_focus();
            is_entered |= widgets::primary_button(ui, "Rename").clicked();
        });
        if is_entered {
            let node = GraphNode { name: name.trim().into(), ..graph.cards[index].node.clone() };
            self.perform(workspace, graph, "Rename a node", vec![RigCommand::SetNode(node)]);
        } else if !is_cancelled {
            self.renaming = Some((id, name));
        }
    }
}
