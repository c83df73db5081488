//! The handles around a box, and the box that dragging one makes of it.

use egui::CursorIcon;
use kinedeck::model::resolve::Frame;
use kinedeck::model::resolve::frame::{direction, turn};
use kinedeck_picture::kurbo::{Point, Rect, Vec2};

use super::gesture::{Pointer, bearing};
use super::ink::Ink;
use super::snap::Snapper;

/// All three in screen points. A shorter side has no handle in its middle.
const ROOM_FOR_SIDES: f64 = 30.0;
const STALK: f64 = 24.0;
const REACH: f64 = 7.0;
/// Points.
const LEAST_SIDE: f64 = 1.0;
/// Degrees: the steps with Shift, and how near an eighth of a turn must be to snap.
const ROUND_ANGLE: f64 = 15.0;
const ANGLE_REACH: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Body,
    /// Each part is -1, 0 or 1, along the box's own axes.
    Side(Vec2),
    Turn,
}

/// A box that the pointer can take hold of.
#[derive(Clone, Copy)]
pub struct Cage {
    pub frame: Frame,
    pub turns: bool,
    /// Its corners keep its proportions unless Shift is held, instead of the other way round.
    pub is_proportional: bool,
}

impl Cage {
    fn own_place(&self, side: Vec2) -> Point {
        Point::new(self.frame.size.width * (side.x + 1.0) / 2.0, self.frame.size.height * (side.y + 1.0) / 2.0)
    }

    fn top(&self) -> Point {
        self.frame.transform() * self.own_place(Vec2::new(0.0, -self.frame.flip.y))
    }

    fn handles(&self, pixel: f64) -> impl Iterator<Item = (Handle, Point)> {
        let sides = [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)];
        let room = self.frame.size / pixel;
        let has_room = move |(x, y): &(i8, i8)| {
            (*x != 0 || room.width >= ROOM_FOR_SIDES)
                && (*y != 0 || room.height >= ROOM_FOR_SIDES || room.width >= 3.0 * ROOM_FOR_SIDES)
        };
        let sides = sides.into_iter().filter(has_room).map(|(x, y)| Vec2::new(x.into(), y.into()));
        let knob = self.top() + direction(self.frame.rotation - 90.0) * STALK * pixel;
        let placed = sides.map(|side| (Handle::Side(side), self.frame.transform() * self.own_place(side)));
        placed.chain(self.turns.then_some((Handle::Turn, knob)))
    }

    /// The nearest. In a tiny box, the middle is left for moving it.
    pub fn handle_at(&self, pointer: Pointer) -> Option<Handle> {
        let near = self.handles(pointer.pixel).filter(|(_, place)| pointer.is_near(*place, REACH));
        let all = near.chain([(Handle::Body, self.frame.center)]);
        let (nearest, _) = all.min_by(|a, b| a.1.distance(pointer.at).total_cmp(&b.1.distance(pointer.at)))?;
        (nearest != Handle::Body).then_some(nearest)
    }

    pub fn cursor(&self, handle: Handle) -> CursorIcon {
        use CursorIcon::{ResizeHorizontal, ResizeNeSw, ResizeNwSe, ResizeVertical};
        match handle {
            Handle::Body => CursorIcon::Move,
            Handle::Turn => CursorIcon::Grab,
            Handle::Side(side) => {
                let outwards = Vec2::new(side.x * self.frame.flip.x, side.y * self.frame.flip.y);
                let eighth = ((bearing(outwards) + self.frame.rotation) / 45.0).round().rem_euclid(4.0);
                [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw][eighth as usize % 4]
            }
        }
    }

    pub fn paint(&self, ink: &Ink) {
        let accent = ink.colors.accent;
        ink.frame(&self.frame, (1.0, accent));
        for (handle, place) in self.handles(1.0 / ink.view.scale) {
            if handle == Handle::Turn {
                ink.line([self.top() + (place - self.top()) * 0.2, place], (1.0, accent));
                ink.round_handle(place, accent);
            } else {
                ink.square_handle(place);
            }
        }
    }
}

/// One handle of a cage, in the pointer's hold.
pub struct Hold {
    pub cage: Cage,
    pub handle: Handle,
    from: Point,
    snapper: Snapper,
    /// Degrees that the pointer has gone round the centre. Whole turns count.
    wound: f64,
    /// The last result of [`Self::drag`].
    now: Frame,
}

impl Hold {
    pub fn new(cage: Cage, handle: Handle, from: Point, snapper: Snapper) -> Self {
        Self { cage, handle, from, snapper, wound: 0.0, now: cage.frame }
    }

    pub fn drag(&mut self, pointer: Pointer) -> Frame {
        let frame = self.cage.frame;
        self.now = match self.handle {
            Handle::Body => {
                let (travel, free) = pointer.travel(self.from);
                let center = frame.center + travel + self.snapper.snap(frame.extent() + travel, free, pointer);
                Frame { center, ..frame }
            }
            Handle::Side(side) => self.resized(side, pointer),
            Handle::Turn => {
                let angle = bearing(pointer.at - frame.center) - bearing(self.from - frame.center);
                self.wound = angle + 360.0 * ((self.wound - angle) / 360.0).round();
                let (free, nearest) =
                    (frame.rotation + self.wound, |angle: f64, step: f64| (angle / step).round() * step);
                let is_drawn = pointer.snaps && (nearest(free, 45.0) - free).abs() <= ANGLE_REACH;
                let step = if pointer.constrains || is_drawn { ROUND_ANGLE } else { 0.1 };
                Frame { rotation: nearest(free, step), ..frame }
            }
        };
        self.now
    }

    /// Past the opposite side, it flips.
    fn resized(&mut self, side: Vec2, pointer: Pointer) -> Frame {
        let (frame, is_corner) = (self.cage.frame, side.x != 0.0 && side.y != 0.0);
        let is_proportional = pointer.constrains != (self.cage.is_proportional && is_corner);
        let (held, fixed) =
            (self.cage.own_place(side), self.cage.own_place(if pointer.varies { Vec2::ZERO } else { -side }));
        // Only level sides can lie on a guide.
        let outwards = turn(frame.rotation) * side.to_point();
        let is_level = frame.rotation % 90.0 == 0.0 && frame.shear == 0.0 && !is_proportional;
        let free = [outwards.x, outwards.y].map(|part| is_level && part != 0.0);
        let to = self.snapper.snap_point(frame.transform() * held + (pointer.at - self.from), free, pointer);
        let (old, new) = (held - fixed, frame.transform().inverse() * to - fixed);
        let ratio = |new: f64, old: f64| (old != 0.0).then(|| new.abs().max(LEAST_SIDE).copysign(new) / old);
        let (x, y) = match (ratio(new.x, old.x), ratio(new.y, old.y)) {
            (x, y) if is_proportional => {
                let factor = x.into_iter().chain(y).map(f64::abs).reduce(f64::max).unwrap_or(1.0);
                (factor.copysign(x.unwrap_or(1.0)), factor.copysign(y.unwrap_or(1.0)))
            }
            (x, y) => (x.unwrap_or(1.0), y.unwrap_or(1.0)),
        };
        let scaled = |corner: Point| fixed + Vec2::new((corner.x - fixed.x) * x, (corner.y - fixed.y) * y);
        let area = Rect::from_points(scaled(Point::ZERO), scaled(frame.size.to_vec2().to_point()));
        Frame { flip: Vec2::new(frame.flip.x * x.signum(), frame.flip.y * y.signum()), ..frame.part(area) }
    }

    pub fn cursor(&self) -> CursorIcon {
        if self.handle == Handle::Turn { CursorIcon::Grabbing } else { self.cage.cursor(self.handle) }
    }

    pub fn paint(&self, ink: &Ink) {
        self.snapper.paint(ink);
        let Frame { center, size, rotation, .. } = self.now;
        ink.readout(&match self.handle {
            Handle::Body => format!("{:.0}, {:.0}", center.x - size.width / 2.0, center.y - size.height / 2.0),
            Handle::Side(_) => format!("{:.0} × {:.0}", size.width, size.height),
            Handle::Turn => format!("{rotation:.0}°"),
        });
    }
}
