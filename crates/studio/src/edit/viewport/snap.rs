//! Snapping to the edges and centres of the slide and its shapes, and to even gaps, with the guides that show why.

use kinedeck_picture::kurbo::{Line, Point, Rect, Vec2};

use super::gesture::Pointer;
use super::ink::Ink;

/// Screen points.
const REACH: f64 = 6.0;
/// Points. This near is in line.
const EXACT: f64 = 0.02;

#[derive(Clone, Default)]
pub struct Snapper {
    slide: Rect,
    others: Vec<Rect>,
    guides: Vec<Line>,
    /// Across gaps that are equal.
    gaps: Vec<Line>,
}

/// All is worked out across; for down, boxes and lines are mirrored in the diagonal.
fn mirrored(area: Rect, down: bool) -> Rect {
    if down { Rect::new(area.y0, area.x0, area.y1, area.x1) } else { area }
}

fn line(area: Rect, down: bool) -> Line {
    let Rect { x0, y0, x1, y1 } = mirrored(area, down);
    Line::new((x0, y0), (x1, y1))
}

fn stops(area: Rect) -> [f64; 3] {
    [area.x0, area.center().x, area.x1]
}

impl Snapper {
    pub fn new(slide: Rect, others: Vec<Rect>) -> Self {
        Self { slide, others, ..Self::default() }
    }

    /// What to add to `area`, along the axes that are `free`.
    pub fn snap(&mut self, area: Rect, free: [bool; 2], pointer: Pointer) -> Vec2 {
        (self.guides, self.gaps) = Default::default();
        let free = free.map(|free| free && pointer.snaps);
        let pull = |down| self.pull(mirrored(area, down), down, REACH * pointer.pixel);
        let [x, y] = [false, true].map(|down| if free[usize::from(down)] { pull(down) } else { 0.0 });
        for down in [false, true].into_iter().filter(|down| free[usize::from(*down)]) {
            self.explain(mirrored(area + Vec2::new(x, y), down), down);
        }
        Vec2::new(x, y)
    }

    pub fn snap_point(&mut self, point: Point, free: [bool; 2], pointer: Pointer) -> Point {
        point + self.snap(Rect::from_points(point, point), free, pointer)
    }

    fn targets(&self, down: bool) -> impl Iterator<Item = Rect> {
        self.others.iter().chain([&self.slide]).map(move |area| mirrored(*area, down))
    }

    fn pull(&self, area: Rect, down: bool, reach: f64) -> f64 {
        let to_stops = self.targets(down).flat_map(stops).flat_map(|stop| stops(area).map(|own| stop - own));
        let pulls = to_stops.chain(self.even_rows(area, down).into_iter().map(|(pull, _)| pull));
        pulls.filter(|pull| pull.abs() <= reach).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    }

    /// Each way of making three evenly spaced boxes with its neighbours: the shift that it takes, and the three.
    fn even_rows(&self, area: Rect, down: bool) -> Vec<(f64, [Rect; 3])> {
        let level = || {
            self.others
                .iter()
                .map(|other| mirrored(*other, down))
                .filter(|other| other.y0 < area.y1 && area.y0 < other.y1)
        };
        let before = |of: Rect| level().filter(|other| other.x1 < of.x0).max_by(|a, b| a.x1.total_cmp(&b.x1));
        let after = |of: Rect| level().filter(|other| other.x0 > of.x1).min_by(|a, b| a.x0.total_cmp(&b.x0));
        let (left, right) = (before(area), after(area));
        let rows = [
            left.zip(right).map(|(left, right)| ((left.x1 + right.x0) / 2.0 - area.center().x, [left, area, right])),
            left.and_then(|near| before(near).map(|far| (near.x1 + near.x0 - far.x1 - area.x0, [far, near, area]))),
            right.and_then(|near| after(near).map(|far| (near.x0 + near.x1 - far.x0 - area.x1, [area, near, far]))),
        ];
        rows.into_iter().flatten().filter(|_| area.width() > 0.0).collect()
    }

    fn explain(&mut self, area: Rect, down: bool) {
        for own in stops(area) {
            let in_line =
                self.targets(down).filter(|other| stops(*other).iter().any(|stop| (stop - own).abs() < EXACT));
            let reach = in_line.reduce(|a, b| a.union(b)).map(|all| all.union(area));
            self.guides.extend(reach.map(|all| line(Rect { x0: own, x1: own, ..all }, down)));
        }
        for (_, row) in self.even_rows(area, down).into_iter().filter(|(pull, _)| pull.abs() < EXACT) {
            let y = area.center().y;
            self.gaps.extend(row.windows(2).map(|pair| line(Rect::new(pair[0].x1, y, pair[1].x0, y), down)));
        }
    }

    pub fn paint(&self, ink: &Ink) {
        self.guides.iter().for_each(|guide| ink.guide(*guide));
        self.gaps.iter().for_each(|gap| ink.gap(*gap));
    }
}
