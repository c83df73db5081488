//! The tree of the slide's shapes, front to back.

pub mod names;
mod row;
mod tree;

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Key, Modifiers, Rect, Response, ScrollArea, Sense, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, Event, ShapeCommand, view};
use kinedeck::model::{ShapeId, Slide};

use self::row::{Look, Renaming, Toggle};
use self::tree::Row;
use super::actions::{self, Action, plain};
use super::theme::{Colors, ROW_HEIGHT};
use super::{Panel, PanelKind, Verb, Workspace, widgets};

pub static RENAME: Action = Action::new(icons::PENCIL_SIMPLE, "Rename the shape", |studio| {
    studio.reveal(PanelKind::Outliner);
    studio.panels.outliner.wants_rename = true;
})
.keys(&[plain(Key::F2)])
.when(actions::has_shapes);

#[derive(Default)]
pub struct Outliner {
    query: String,
    closed: BTreeSet<ShapeId>,
    /// `None` when it is out of date.
    listing: Option<Arc<Listing>>,
    /// The selection that was last seen. A change made elsewhere is scrolled to.
    selection: Vec<ShapeId>,
    /// Where a range of rows starts.
    anchor: Option<ShapeId>,
    wants_rename: bool,
    renaming: Option<Renaming>,
    /// The row that the pointer drags. It may have scrolled out of sight.
    dragged: Option<ShapeId>,
}

struct Listing {
    slide: Arc<Slide>,
    rows: Vec<Row>,
    animated: BTreeSet<ShapeId>,
}

impl Listing {
    fn find(&self, shape: ShapeId) -> Option<usize> {
        self.rows.iter().position(|row| row.shape.id == shape)
    }
}

impl Panel for Outliner {
    fn refresh(&mut self, event: &Event, _workspace: &Workspace) {
        self.listing.take_if(|listing| event.changes.slides.iter().any(|slide| slide.id == listing.slide.id));
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        let listing = self.listing.as_ref().filter(|_| *verb == Verb::SelectAll && !self.query.trim().is_empty());
        let Some(Listing { rows, .. }) = listing.map(AsRef::as_ref) else { return false };
        // The groups that are listed only for what they hold are no matches.
        let is_last = |index: usize| rows.get(index + 1).is_none_or(|next| next.depth <= rows[index].depth);
        let matches = (0..rows.len()).filter(|index| is_last(*index));
        workspace.document.select_shapes(matches.map(|index| rows[index].shape.id).collect());
        true
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if widgets::toolbar(ui, |ui| widgets::search_field(ui, &mut self.query, "Search shapes")).changed() {
            self.listing = None;
        }
        let is_moved = self.follow_selection(workspace);
        let Some(listing) = self.listing(workspace) else { return };
        if listing.rows.is_empty() {
            return match listing.slide.page.shapes.is_empty() {
                true => widgets::empty_state(ui, icons::SHAPES, "This slide has no shapes yet."),
                false => widgets::empty_state(ui, icons::MAGNIFYING_GLASS, "No shape has those words."),
            };
        }
        let current = self.selection.last().and_then(|shape| listing.find(*shape));
        let is_renamed = std::mem::take(&mut self.wants_rename);
        if let Some(shape) = current.filter(|_| is_renamed).map(|index| &listing.rows[index].shape) {
            self.renaming = Some(Renaming::new(shape.id, names::label(shape)));
        }
        if workspace.has_keys(PanelKind::Outliner) {
            self.hear_keys(ui, workspace, &listing, current);
        }
        let selected: BTreeSet<_> = self.selection.iter().copied().collect();
        let background = ui.interact(ui.available_rect_before_wrap(), ui.id().with("background"), Sense::CLICK);
        if background.clicked() {
            workspace.document.select_shapes(Vec::new());
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).content_margin(4).show_viewport(ui, |ui, seen| {
            let top = ui.cursor().top();
            let first = ((seen.top() / ROW_HEIGHT) as usize).saturating_sub(1).min(listing.rows.len());
            let end = ((seen.bottom() / ROW_HEIGHT) as usize + 1).clamp(first, listing.rows.len());
            ui.set_min_height(listing.rows.len() as f32 * ROW_HEIGHT);
            let place = |index: usize| {
                let left = ui.max_rect().left();
                Rect::from_min_size(pos2(left, top + index as f32 * ROW_HEIGHT), vec2(ui.available_width(), ROW_HEIGHT))
            };
            if let Some(index) = current.filter(|_| is_moved || is_renamed) {
                ui.scroll_to_rect(place(index), None);
            }
            let renamed = self.renaming.as_ref().and_then(|renaming| listing.find(renaming.shape));
            let renamed = renamed.map(|index| (place(index), &listing.rows[index]));
            ui.scope_builder(egui::UiBuilder::new().max_rect(place(first).union(place(end))), |ui| {
                (first..end).for_each(|index| self.show_row(ui, workspace, &listing, index, &selected));
            });
            self.rename(ui, workspace, &listing.slide, renamed);
            self.drag(ui, workspace, &listing, &selected, top);
        });
        if ui.ui_contains_pointer() {
            workspace.hint = "Drag a row up to bring its shape forward. Double-click to rename it.".into();
        }
    }
}

impl Outliner {
    /// Whether the selection has changed since the last frame.
    fn follow_selection(&mut self, workspace: &Workspace) -> bool {
        let shapes = &workspace.document.selection().shapes;
        if self.selection == *shapes {
            return false;
        }
        self.selection.clone_from(shapes);
        if let Some(slide) = workspace.document.slide().filter(|_| !self.closed.is_empty()) {
            tree::open_around(&slide.page.shapes, &shapes.iter().copied().collect(), &mut self.closed);
            self.listing = None;
        }
        true
    }

    fn listing(&mut self, workspace: &Workspace) -> Option<Arc<Listing>> {
        // A drag's preview sends no event, and may be cancelled.
        let deck = workspace.document.committed();
        let slide = deck.slides[view::slide_index(deck, workspace.document.slide_id()?).ok()?].get();
        self.listing.take_if(|listing| listing.slide.id != slide.id);
        let list = || Listing {
            slide: slide.clone(),
            rows: tree::rows(slide, &self.closed, &self.query),
            animated: view::effects(deck, slide.id).iter().flatten().filter_map(|effect| effect.shape).collect(),
        };
        Some(self.listing.get_or_insert_with(|| Arc::new(list())).clone())
    }

    fn hear_keys(&mut self, ui: &Ui, workspace: &mut Workspace, listing: &Listing, current: Option<usize>) {
        let modifiers = ui.input(|input| input.modifiers);
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        if step != 0 {
            let next = current.map_or(0, |index| index.saturating_add_signed(step)).min(listing.rows.len() - 1);
            self.pick(workspace, listing, next, modifiers);
        }
        let Some(row) = current.map(|index| &listing.rows[index]) else { return };
        let is_open = !row.shape.members().is_empty() && !self.closed.contains(&row.shape.id);
        match (pressed(Key::ArrowLeft), pressed(Key::ArrowRight), row.parent) {
            (true, _, _) if is_open => self.toggle(workspace, listing, row, Toggle::Closed),
            (true, _, Some(parent)) => workspace.document.select_shapes(vec![parent]),
            (_, true, _) if self.closed.contains(&row.shape.id) => self.toggle(workspace, listing, row, Toggle::Closed),
            _ => {}
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        listing: &Listing,
        index: usize,
        selected: &BTreeSet<ShapeId>,
    ) {
        let row = &listing.rows[index];
        let look = Look {
            is_selected: selected.contains(&row.shape.id),
            is_locked: workspace.locked.contains(&(listing.slide.id, row.shape.id)),
            is_closed: self.closed.contains(&row.shape.id) && self.query.trim().is_empty(),
            animated: &listing.animated,
        };
        let (response, toggled) = row::show(ui, row, &look);
        if let Some(toggle) = toggled {
            self.toggle(workspace, listing, row, toggle);
        }
        let modifiers = ui.input(|input| input.modifiers);
        let is_grabbed = response.drag_started_by(egui::PointerButton::Primary);
        if response.clicked() {
            self.wants_rename = response.double_clicked() && modifiers.is_none() && self.anchor == Some(row.shape.id);
            self.pick(workspace, listing, index, modifiers);
        } else if (is_grabbed || response.secondary_clicked()) && !look.is_selected {
            self.pick(workspace, listing, index, Modifiers::NONE);
        }
        if is_grabbed && self.query.trim().is_empty() {
            self.dragged = Some(row.shape.id);
        }
        if response.hovered() && !look.is_selected {
            workspace.pointed = vec![row.shape.id];
        }
        menu(&response, workspace);
    }

    /// Shift takes a range, and Ctrl adds or drops one.
    fn pick(&mut self, workspace: &mut Workspace, listing: &Listing, index: usize, modifiers: Modifiers) {
        let (shape, mut shapes) = (listing.rows[index].shape.id, self.selection.clone());
        let anchor = self.anchor.filter(|anchor| shapes.contains(anchor)).or(shapes.last().copied());
        match anchor.and_then(|anchor| listing.find(anchor)).filter(|_| modifiers.shift) {
            Some(anchor) => {
                self.anchor = Some(listing.rows[anchor].shape.id);
                let range = &listing.rows[anchor.min(index)..=anchor.max(index)];
                let all: BTreeSet<_> = range.iter().map(|row| row.shape.id).collect();
                let outermost = range.iter().filter(|row| row.parent.is_none_or(|parent| !all.contains(&parent)));
                shapes = outermost.map(|row| row.shape.id).collect();
                if index < anchor {
                    shapes.reverse();
                }
            }
            None if modifiers.command && shapes.contains(&shape) => shapes.retain(|other| *other != shape),
            None => {
                shapes.retain(|_| modifiers.command);
                shapes.push(shape);
                self.anchor = Some(shape);
            }
        }
        workspace.document.select_shapes(shapes);
        workspace.context.request_repaint();
    }

    /// On a selected row, hiding and locking go for the whole selection.
    fn toggle(&mut self, workspace: &mut Workspace, listing: &Listing, row: &Row, toggle: Toggle) {
        let (slide, shape) = (listing.slide.id, row.shape.id);
        let shapes = if self.selection.contains(&shape) { self.selection.clone() } else { vec![shape] };
        match toggle {
            Toggle::Closed => {
                self.closed = &self.closed ^ &BTreeSet::from([shape]);
                self.listing = None;
            }
            Toggle::Locked => {
                let shapes: BTreeSet<_> = shapes.into_iter().map(|shape| (slide, shape)).collect();
                let locked = &mut workspace.locked;
                *locked = if locked.contains(&(slide, shape)) { &*locked - &shapes } else { &*locked | &shapes };
            }
            Toggle::Hidden => {
                let hide = |shape| Command::Shape(slide, shape, ShapeCommand::SetHidden(!row.shape.hidden));
                let name = if row.shape.hidden { "Show" } else { "Hide" };
                workspace.document.perform(name, shapes.into_iter().map(hide).collect());
            }
        }
    }

    fn rename(&mut self, ui: &mut Ui, workspace: &mut Workspace, slide: &Slide, renamed: Option<(Rect, &Row)>) {
        let Some(((rect, row), mut renaming)) = renamed.zip(self.renaming.take()) else { return };
        match renaming.show(ui, rect, row.depth) {
            None => self.renaming = Some(renaming),
            Some(true) if renaming.name.trim() != names::label(&row.shape) => {
                let rename = ShapeCommand::Rename(renaming.name.trim().into());
                workspace.document.perform("Rename a shape", vec![Command::Shape(slide.id, renaming.shape, rename)]);
            }
            Some(_) => {}
        }
    }

    /// Shapes stay in their own group. `top` is that of the first row.
    fn drag(&mut self, ui: &mut Ui, workspace: &mut Workspace, listing: &Listing, moved: &BTreeSet<ShapeId>, top: f32) {
        let dragged = self.dragged.take().filter(|_| !ui.input(|input| input.key_pressed(Key::Escape)));
        let Some(row) = dragged.and_then(|shape| listing.find(shape)).map(|index| &listing.rows[index]) else { return };
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return };
        let (seen, is_down) = (ui.clip_rect(), ui.input(|input| input.pointer.primary_down()));
        let place = (seen.y_range().clamp(pointer.y) - top) / ROW_HEIGHT;
        let gap = tree::nearest_gap(&listing.rows, row.parent, place).filter(|_| seen.x_range().contains(pointer.x));
        self.dragged = dragged.filter(|_| is_down);
        let Some(gap) = gap else { return };
        if !is_down {
            let commands = tree::reorder(&listing.slide, &listing.rows, row.parent, moved, gap);
            workspace.document.perform("Reorder shapes", commands);
            return;
        }
        let (left, y) = (ui.max_rect().left() + row::indent(row.depth) - 4.0, top + gap as f32 * ROW_HEIGHT);
        let accent = Colors::of(ui).accent;
        ui.painter().hline(left..=ui.max_rect().right(), y, Stroke::new(2.0, accent));
        ui.painter().circle_filled(pos2(left, y), 3.5, accent);
        ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        let beyond = pointer.y - seen.y_range().shrink(ROW_HEIGHT / 2.0).as_positive().clamp(pointer.y);
        if beyond != 0.0 {
            ui.scroll_with_delta_animation(vec2(0.0, -beyond / 3.0), egui::style::ScrollAnimation::none());
            ui.ctx().request_repaint();
        }
    }
}

fn menu(row: &Response, workspace: &mut Workspace) {
    row.context_menu(|ui| {
        use super::viewport::actions::{GROUP, TO_BACK, TO_FRONT, UNGROUP};
        let editing: &[&Action] = &[&RENAME, &actions::DUPLICATE, &actions::DELETE];
        widgets::show_menu(ui, workspace, &[editing, &[&TO_FRONT, &TO_BACK, &GROUP, &UNGROUP]]);
    });
}
