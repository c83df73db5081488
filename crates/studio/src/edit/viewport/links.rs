//! Rods, ropes, hinges and pins: making them by dragging, and showing their strain.

use std::sync::Arc;

use egui::{Color32, CursorIcon, vec2};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, RigCommand, SlideCommand};
use kinedeck::model::ShapeId;
use kinedeck::model::resolve::frame::turn;
use kinedeck::model::rig::{Anchor, Link, LinkKind, RigId};
use kinedeck_picture::kurbo::{BezPath, ParamCurveNearest, Point, Vec2};

use super::board::{Board, Item};
use super::gesture::{Gesture, Pointer};
use super::ink::{Ink, corners};

/// Screen points: how near a link is hit, and how near an end is drawn to a corner or a side.
const REACH: f64 = 5.0;
const SNAP: f64 = 9.0;
/// Points. A link that is off by less holds, and one that is off by `FULL_STRAIN` has its strongest colour.
const SLACK: f64 = 0.25;
const FULL_STRAIN: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Rod,
    Rope,
    Hinge,
    Pin,
}

/// Where effects have put it.
fn place(board: &Board, anchor: Anchor) -> Option<Point> {
    let Some(shape) = anchor.shape else { return Some(anchor.at.into()) };
    let Item { staged, pose, .. } = board.item(shape)?;
    Some(*pose * (turn(staged.rotation) * Point::from(anchor.at) + staged.center.to_vec2()))
}

fn anchor(item: Option<&Item>, point: Point) -> Anchor {
    let own = |Item { staged, .. }: &Item| turn(-staged.rotation) * (point - staged.center).to_point();
    Anchor { shape: item.map(|item| item.id), at: item.map_or(point, own).into() }
}

/// The shape under the pointer, and the point of it that a link would hold: a corner or a side if one is near, and
/// else its centre. With `anywhere`, or with snapping off, it is the pointer's own.
fn grip(board: &Board, pointer: Pointer, except: Option<ShapeId>, anywhere: bool) -> (Option<&Item>, Point) {
    let is_other = |item: &Item| except.is_none_or(|except| !board.lineage(item.id).contains(&except));
    let item = board.hit(pointer, is_other).filter(|hit| hit.is_firm).and_then(|hit| board.item(hit.lineage[0]));
    let snapped = item.filter(|_| pointer.snaps).and_then(|item| {
        let (corners, center) = (corners(&item.staged.frame()), item.staged.center);
        let sides = (0..4).map(|side| corners[side].midpoint(corners[(side + 1) % 4]));
        let near = [center].into_iter().chain(corners).chain(sides).find(|place| pointer.is_near(*place, SNAP));
        near.or((!anywhere).then_some(center))
    });
    (item, snapped.unwrap_or(pointer.at))
}

pub struct Tying {
    board: Arc<Board>,
    tie: Tie,
    id: RigId,
    /// The end that stays.
    fixed: Anchor,
    /// Of the two ends.
    places: [Point; 2],
    is_new: bool,
}

impl Tying {
    pub fn new(board: &Arc<Board>, tie: Tie, pointer: Pointer, id: RigId) -> Self {
        let (item, place) = grip(board, pointer, None, tie == Tie::Hinge);
        Self { board: board.clone(), tie, id, fixed: anchor(item, place), places: [place; 2], is_new: true }
    }

    /// Takes one end of a link, 0 or 1, to another place.
    pub fn again(board: &Arc<Board>, id: RigId, end: usize) -> Option<Self> {
        let link = board.scene.stage.slide.rig.links.iter().find(|link| link.id == id)?;
        let tie = match link.kind {
            LinkKind::Rod { .. } => Tie::Rod,
            LinkKind::Rope { .. } => Tie::Rope,
            _ => Tie::Hinge,
        };
        let fixed = link.kind.ends()?[1 - end];
        Some(Self { board: board.clone(), tie, id, fixed, places: [place(board, fixed)?; 2], is_new: false })
    }

    fn pin(&self, shape: ShapeId) -> RigCommand {
        let known = self.board.scene.stage.slide.rig.links.iter().find(|link| link.kind == LinkKind::Pin(shape));
        known.map_or(RigCommand::SetLink(Link { id: self.id, kind: LinkKind::Pin(shape) }), |pin| {
            RigCommand::Remove(pin.id)
        })
    }
}

impl Gesture for Tying {
    fn name(&self) -> &'static str {
        match self.tie {
            _ if !self.is_new => "Move a link",
            Tie::Rod => "Add a rod",
            Tie::Rope => "Add a rope",
            Tie::Hinge => "Add a hinge",
            Tie::Pin => "Pin or unpin",
        }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let board = &self.board;
        let (item, place) = grip(board, pointer, self.fixed.shape, self.tie == Tie::Hinge);
        let ends = [self.fixed, anchor(item, place)];
        self.places[1] = place;
        let set = |kind| (ends[0].shape != ends[1].shape).then_some(RigCommand::SetLink(Link { id: self.id, kind }));
        let command = match self.tie {
            Tie::Rod => set(LinkKind::Rod { ends, length: None }),
            Tie::Rope => set(LinkKind::Rope { ends, length: None }),
            // Both shapes are held where it is let go, so that neither moves.
            Tie::Hinge => {
                set(LinkKind::Hinge { ends: [anchor(ends[0].shape.and_then(|id| board.item(id)), place), ends[1]] })
            }
            Tie::Pin => self.fixed.shape.map(|shape| self.pin(shape)),
        };
        command.map(|command| board.on_slide(SlideCommand::Rig(command))).into_iter().collect()
    }

    fn acts_on_click(&self) -> bool {
        self.is_new && matches!(self.tie, Tie::Hinge | Tie::Pin)
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, ink: &Ink) {
        if matches!(self.tie, Tie::Rod | Tie::Rope) {
            ink.dashed(self.places, (1.0, ink.colors.good));
            ink.readout(&format!("{:.0} pt", self.places[0].distance(self.places[1])));
        }
    }
}

/// A link as it stands at the playhead.
struct Drawn {
    ends: [Point; 2],
    path: BezPath,
    /// Points that it is stretched by, or squeezed by if negative.
    excess: f64,
}

fn drawn(board: &Board, link: &Link) -> Option<Drawn> {
    let [from, to] = link.kind.ends()?.map(|end| place(board, end));
    let (from, to) = (from?, to?);
    let (distance, mut path) = (from.distance(to), BezPath::new());
    let (excess, spare) = match link.kind {
        LinkKind::Rod { length, .. } => (distance - length?, 0.0),
        LinkKind::Rope { length, .. } => ((distance - length?).max(0.0), (length? - distance).max(0.0)),
        _ => (distance, 0.0),
    };
    // A parabola that sags by this much is about as long as the rope.
    let sag = (spare * (3.0 * distance + 2.0 * spare) / 8.0).sqrt();
    path.move_to(from);
    path.quad_to(from.midpoint(to) + Vec2::new(0.0, 2.0 * sag), to);
    Some(Drawn { ends: [from, to], path, excess })
}

/// The link under the pointer, and which of its ends if it is on one.
pub fn link_at(board: &Board, pointer: Pointer) -> Option<(RigId, Option<usize>)> {
    let reach = REACH * pointer.pixel;
    board.scene.stage.slide.rig.links.iter().rev().find_map(|link| {
        let Drawn { ends, path, .. } = drawn(board, link)?;
        let end = ends.iter().rposition(|end| pointer.is_near(*end, REACH + 2.0));
        let is_on = || path.segments().any(|segment| segment.nearest(pointer.at, 0.1).distance_sq <= reach * reach);
        (end.is_some() || is_on()).then_some((link.id, end))
    })
}

/// Green holds, red is stretched and blue is squeezed.
fn strain_color(ink: &Ink, excess: f64) -> Color32 {
    let strained = if excess > 0.0 { ink.colors.error } else { ink.colors.accent };
    let share = if excess.abs() < SLACK { 0.0 } else { (0.5 + 0.5 * excess.abs() / FULL_STRAIN).min(1.0) };
    ink.colors.good.lerp_to_gamma(strained, share as f32)
}

pub fn paint(ink: &Ink, board: &Board, selected: Option<RigId>) {
    for link in &board.scene.stage.slide.rig.links {
        if let LinkKind::Pin(shape) = link.kind
            && let Some(area) = board.item(shape).map(Item::posed_extent)
        {
            ink.badge(Point::new(area.x1, area.y0).lerp(area.center(), 0.3), icons::PUSH_PIN, ink.colors.good);
        }
        let Some(Drawn { ends, path, excess }) = drawn(board, link) else { continue };
        let (color, width) =
            (strain_color(ink, excess), if matches!(link.kind, LinkKind::Rod { .. }) { 3.5 } else { 1.75 });
        let is_selected = selected == Some(link.id);
        let casing = if is_selected {
            (width + 6.0, ink.colors.accent.gamma_multiply(0.5))
        } else {
            (width + 1.5, Color32::WHITE)
        };
        ink.path(&path, casing);
        ink.path(&path, (width, color));
        for end in ends {
            if matches!(link.kind, LinkKind::Hinge { .. }) {
                ink.dot(end, if is_selected { 12.0 } else { 9.0 }, casing.1);
                ink.dot(end, 8.0, color);
            }
            ink.round_handle(end, color);
        }
        if excess.abs() >= SLACK {
            ink.tag(ends[0].midpoint(ends[1]), vec2(0.0, -16.0), &format!("{excess:+.0} pt"), color);
        }
    }
}

/// Where a link that began under the pointer would take hold.
pub fn paint_grip(ink: &Ink, board: &Board, tie: Tie, pointer: Pointer) {
    if let (Some(_), place) = grip(board, pointer, None, tie == Tie::Hinge)
        && tie != Tie::Pin
    {
        ink.round_handle(place, ink.colors.good);
    }
}
