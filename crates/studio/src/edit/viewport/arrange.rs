//! What can be done to the selection at a stroke: align, distribute, order, group, turn, flip and lock.

use kinedeck::edit::{Command, ShapeCommand, SlideCommand, view};
use kinedeck::model::ShapeId;
use kinedeck::model::resolve::Frame;
use kinedeck::model::rig::Edge;
use kinedeck_picture::kurbo::{Rect, Vec2};

use super::board::{Board, Item, extent, ids};
use super::transform;
use crate::edit::Workspace;

#[derive(Clone, Copy, Debug)]
pub enum Arrangement {
    /// One shape to the slide, and several to each other.
    Align(Edge),
    /// The gaps become equal, between the outermost shapes; with fewer than three, between the slide's edges.
    Distribute {
        down: bool,
    },
    Order {
        forwards: bool,
        all_the_way: bool,
    },
    Group,
    Ungroup,
    /// Degrees clockwise.
    Turn(f64),
    Flip {
        down: bool,
    },
}

impl Arrangement {
    pub fn perform(self, board: &Board, workspace: &mut Workspace) {
        let document = &mut workspace.document;
        let items = board.roots(&document.selection().shapes);
        let (Some(cage), Some(all)) = (transform::cage(&items), extent(&items)) else { return };
        let mut selection = None;
        let (name, commands) = match self {
            Self::Align(edge) => {
                ("Align", align(board, &items, edge, if items.len() > 1 { all } else { board.area() }))
            }
            Self::Distribute { down } => ("Distribute", distribute(board, items, all, down)),
            Self::Order { forwards, all_the_way } => ("Reorder", order(board, &items, forwards, all_the_way)),
            Self::Turn(degrees) => ("Rotate", transform::turns(board, &items, &cage.frame, degrees)),
            Self::Flip { down } => {
                let (old, flip) = (Frame::upright(all), if down { Vec2::new(1.0, -1.0) } else { Vec2::new(-1.0, 1.0) });
                ("Flip", transform::stretches(board, &items, &old, &Frame { flip, ..old }))
            }
            Self::Group => {
                let id = ShapeId(document.fresh_id());
                selection = Some(vec![id]);
                ("Group", vec![board.on_slide(SlideCommand::Group { id, shapes: ids(&items), name: None })])
            }
            Self::Ungroup => {
                let groups = items.iter().filter(|item| !item.staged.shape.members().is_empty());
                selection =
                    Some(groups.clone().flat_map(|item| item.staged.shape.members()).map(|own| own.id).collect());
                ("Ungroup", groups.map(|item| board.on_shape(item.id, ShapeCommand::Ungroup)).collect())
            }
        };
        if document.perform(name, commands)
            && let Some(shapes) = selection
        {
            document.select_shapes(shapes);
        }
    }
}

fn align(board: &Board, items: &[&Item], edge: Edge, with: Rect) -> Vec<Command> {
    let shift = |own: Rect| match edge {
        Edge::Left => Vec2::new(with.x0 - own.x0, 0.0),
        Edge::Center => Vec2::new(with.center().x - own.center().x, 0.0),
        Edge::Right => Vec2::new(with.x1 - own.x1, 0.0),
        Edge::Top => Vec2::new(0.0, with.y0 - own.y0),
        Edge::Middle => Vec2::new(0.0, with.center().y - own.center().y),
        Edge::Bottom => Vec2::new(0.0, with.y1 - own.y1),
    };
    items.iter().flat_map(|item| transform::moves(board, &[item], shift(item.extent()))).collect()
}

fn distribute(board: &Board, mut items: Vec<&Item>, all: Rect, down: bool) -> Vec<Command> {
    let along = |area: Rect| if down { (area.y0, area.height()) } else { (area.x0, area.width()) };
    let middle = |item: &Item| along(item.extent()).0 + along(item.extent()).1 / 2.0;
    items.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
    let (count, filled) = (items.len() as f64, items.iter().map(|item| along(item.extent()).1).sum::<f64>());
    let ((start, room), margins) = if items.len() < 3 { (along(board.area()), 1.0) } else { (along(all), 0.0) };
    let gap = (room - filled) / (count - 1.0 + 2.0 * margins);
    let mut next = start + margins * gap;
    let placed = |item: &Item| {
        let (own, length) = along(item.extent());
        let shift = std::mem::replace(&mut next, 0.0) - own;
        next = own + shift + length + gap;
        transform::moves(board, &[item], if down { Vec2::new(0.0, shift) } else { Vec2::new(shift, 0.0) })
    };
    items.into_iter().flat_map(placed).collect()
}

/// Shapes keep their order among themselves, so the one that is furthest along goes first.
fn order(board: &Board, items: &[&Item], forwards: bool, all_the_way: bool) -> Vec<Command> {
    let mut items = items.to_vec();
    if forwards {
        items.reverse();
    }
    let reorder = |(turn, item): (usize, &&Item)| {
        let neighbours = view::shapes(&board.scene.deck, board.slide, item.parent).ok()?;
        let index = neighbours.iter().position(|shape| shape.id == item.id)?;
        let ahead = items[..turn].iter().filter(|other| other.parent == item.parent).count();
        let reach = if all_the_way { neighbours.len() } else { 1 };
        let to = if forwards {
            (index + reach).min(neighbours.len() - 1 - ahead)
        } else {
            index.saturating_sub(reach).max(ahead)
        };
        Some(board.on_shape(item.id, ShapeCommand::Reorder { to }))
    };
    items.iter().enumerate().filter_map(reorder).collect()
}
