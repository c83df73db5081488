//! The algorithms that place a node's children, once those have their sizes.

use kinedeck_model::Geometry;
use kurbo::{Point, Rect, Size, Vec2};

use super::arrange::{along, oriented, share_before};
use super::connector::{figure_of, heading};
use super::tree::{Node, Tree};

impl Node<'_> {
    /// From its centre to its edge, along a unit vector.
    pub fn reach(&self, way: Vec2) -> f64 {
        let half = self.area.size() / 2.0;
        let (across, down) = (way.x.abs() / half.width.max(1e-9), way.y.abs() / half.height.max(1e-9));
        1.0 / if self.figure() == Some("ellipse") { libm::hypot(across, down) } else { across.max(down) }.max(1e-9)
    }
}

impl Tree<'_> {
    /// Gives the box that they take up.
    pub fn place_children(&mut self, node: usize) -> Rect {
        let all = self.nodes[node].children.clone();
        let boxes: Vec<_> = all.iter().copied().filter(|child| self.nodes[*child].kind() != "conn").collect();
        match self.nodes[node].kind() {
            _ if boxes.is_empty() => Rect::ZERO,
            "lin" => self.line(node, &all, 0.0, ["nodeVertAlign", "nodeHorzAlign"][self.nodes[node].axis()]),
            "hierChild" if self.nodes[node].parameter("secLinDir").is_some() => self.hanging(node, &boxes),
            "hierChild" => self.line(node, &boxes, self.gap(node, "sibSp"), "chAlign"),
            "hierRoot" => self.branch(node, &boxes),
            "snake" => self.snake(node, &all),
            "cycle" => self.cycle(node, &boxes),
            "pyra" => self.pyramid(node, &boxes),
            _ => self.composite(&boxes),
        }
    }

    fn gap(&self, node: usize, name: &str) -> f64 {
        self.nodes[node].values.get(name).unwrap_or(0.0)
    }

    fn extent(&self, nodes: &[usize]) -> Rect {
        union(nodes.iter().map(|node| self.nodes[*node].area))
    }

    fn composite(&mut self, children: &[usize]) -> Rect {
        let place = |child: &usize| {
            let own = &mut self.nodes[*child];
            let span = |axis| {
                let taken = along(own.area.size(), axis);
                let length = if own.is_leaf() { taken } else { own.values.length(axis).unwrap_or(0.0).max(taken) };
                (own.values.start(axis, length), length)
            };
            let ((x, width), (y, height)) = (span(0), span(1));
            let slot = Rect::from_origin_size((x, y), (width, height));
            own.align_in(slot);
            slot
        };
        union(children.iter().map(place))
    }

    fn line(&mut self, node: usize, children: &[usize], gap: f64, alignment: &str) -> Rect {
        let own = &self.nodes[node];
        let (axis, is_reversed) = (own.axis(), matches!(own.parameter("linDir"), Some("fromR" | "fromB")));
        let usual = (own.kind() == "hierChild").then_some("t");
        let share = share_before(own.parameter(alignment).or(usual));
        let mut reached = 0.0;
        for &child in children {
            let (length, breadth) = (along(self.size(child), axis), along(self.size(child), 1 - axis));
            let start = if is_reversed { -reached - length } else { reached };
            self.put(child, oriented(axis, start, -share * breadth).to_point());
            reached += length + gap;
        }
        // A connector's breadth is that of an arrow, which is drawn later.
        let boxes = children.iter().copied().filter(|child| self.nodes[*child].kind() != "conn");
        self.extent(&boxes.collect::<Vec<_>>())
    }

    /// In two columns, on either side of a line that comes down between them.
    fn hanging(&mut self, node: usize, children: &[usize]) -> Rect {
        let (half, mut top) = (self.gap(node, "sibSp") / 2.0, 0.0);
        for pair in children.chunks(2) {
            self.put(pair[0], (-half - self.size(pair[0]).width, top));
            pair[1..].iter().for_each(|second| self.put(*second, (half, top)));
            top = self.extent(pair).y1 + self.gap(node, "secSibSp");
        }
        let extent = self.extent(children);
        let reach = (-extent.x0).max(extent.x1);
        Rect { x0: -reach, x1: reach, ..extent }
    }

    /// One node of a hierarchy, with its assistants and then its other children beside it.
    fn branch(&mut self, node: usize, children: &[usize]) -> Rect {
        let (head, alignment) = (children[0], self.nodes[node].parameter("hierAlign").unwrap_or("tCtrCh"));
        let (axis, is_reversed) = (usize::from(alignment.starts_with(['t', 'b'])), alignment.starts_with(['b', 'r']));
        let (gap, breadth) = (self.gap(node, "sp"), along(self.size(head), 1 - axis));
        let (indent, mut reached) = (self.gap(node, "alignOff") * breadth, along(self.size(head), axis));
        let mut placed = vec![head];
        self.put(head, oriented(axis, if is_reversed { -reached } else { 0.0 }, 0.0).to_point());
        for &group in children[1..].iter().rev() {
            let (length, own) = (along(self.size(group), axis), along(self.size(group), 1 - axis));
            if length * own <= 0.0 {
                continue;
            }
            let side = match alignment.get(1..) {
                _ if self.nodes[group].parameter("secLinDir").is_some() => (breadth - own) / 2.0,
                Some("L" | "T") => indent,
                Some("R" | "B") => breadth - indent - own,
                _ => breadth / 2.0 - self.middle_of_heads(group, 1 - axis).unwrap_or(own / 2.0),
            };
            let start = if is_reversed { -reached - gap - length } else { reached + gap };
            self.put(group, oriented(axis, start, side).to_point());
            reached += gap + length;
            placed.push(group);
        }
        self.extent(&placed)
    }

    /// Halfway between the first and the last node of a row of branches.
    fn middle_of_heads(&self, row: usize, axis: usize) -> Option<f64> {
        let branches = self.nodes[row].children.iter().map(|child| &self.nodes[*child]);
        let heads = branches.filter(|branch| branch.kind() == "hierRoot").filter_map(|branch| {
            let center = self.nodes[*branch.children.first()?].area.center() + branch.area.origin().to_vec2();
            Some([center.x, center.y][axis])
        });
        let heads: Vec<_> = heads.collect();
        Some(f64::midpoint(*heads.first()?, *heads.last()?))
    }

    /// Rows or columns, of whichever length leaves the boxes largest.
    fn snake(&mut self, node: usize, children: &[usize]) -> Rect {
        let own = &self.nodes[node];
        let axis = usize::from(own.parameter("flowDir") == Some("col"));
        let (boxes, spacers): (Vec<usize>, Vec<usize>) =
            children.iter().partition(|child| !self.data.is(self.nodes[**child].point, "sibTrans"));
        let cell = boxes.iter().fold(Size::ZERO, |most, child| most.max(self.size(*child)));
        let gaps = [spacers.first().map_or(0.0, |spacer| along(self.size(*spacer), axis)), self.gap(node, "sp")];
        let steps = [along(cell, axis) + gaps[0], along(cell, 1 - axis) + gaps[1]];
        let crowding = |count: &usize| {
            let (lines, room) = (boxes.len().div_ceil(*count), self.own_room(node));
            let length = (*count as f64 * steps[0] - gaps[0]) / along(room, axis);
            length.max((lines as f64 * steps[1] - gaps[1]) / along(room, 1 - axis))
        };
        let count = match own.parameter("bkpt") {
            Some("fixed") => own.amount("bkPtFixedVal").unwrap_or(2.0) as usize,
            Some("bal") => (boxes.len() as f64).sqrt().ceil() as usize,
            _ => (1..=boxes.len()).min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(1),
        };
        let count = count.clamp(1, boxes.len().max(1));
        let (turns_back, is_centered) =
            (own.parameter("contDir") == Some("revDir"), own.parameter("off") == Some("ctr"));
        let stagger = if own.parameter("off") == Some("off") { self.gap(node, "alignOff") } else { 0.0 };
        let corner = own.parameter("grDir").unwrap_or("tL");
        let signs = [corner.ends_with('R'), corner.starts_with('b')].map(|is_far| if is_far { -1.0 } else { 1.0 });
        for (number, line) in boxes.chunks(count).enumerate() {
            let lead = if is_centered && !turns_back { (count - line.len()) as f64 / 2.0 } else { 0.0 };
            for (place, &child) in line.iter().enumerate() {
                let place = if turns_back && number % 2 == 1 { count - 1 - place } else { place };
                let at = oriented(
                    axis,
                    (lead + place as f64 + stagger * number as f64) * steps[0],
                    number as f64 * steps[1],
                );
                let center = Point::new(at.x * signs[0], at.y * signs[1]);
                self.put(child, (center.x - self.size(child).width / 2.0, center.y - cell.height / 2.0));
            }
        }
        self.extent(&boxes)
    }

    /// On the smallest circle that keeps them apart from one another, and from any in the middle.
    fn cycle(&mut self, node: usize, children: &[usize]) -> Rect {
        let own = &self.nodes[node];
        let (hub, around) = children.split_at(usize::from(own.parameter("ctrShpMap") == Some("fNode")));
        let span = own.amount("spanAng").unwrap_or(360.0).clamp(-360.0, 360.0);
        let steps = if span.abs() == 360.0 { around.len() } else { around.len().saturating_sub(1) };
        let (start, turns) = (own.amount("stAng").unwrap_or(0.0), own.parameter("rotPath") == Some("alongPath"));
        let angle = |place: usize| start + span * place as f64 / steps.max(1) as f64;
        let way = |place: usize| heading(angle(place) - 90.0);
        // A ring of unseen points, such as carries an arc, has nothing but its diameter to go by.
        let is_bare = around.iter().all(|child| {
            self.nodes[*child].is_leaf() && !self.nodes[*child].is_drawn() && self.nodes[*child].kind() != "tx"
        });
        let mut radius = if is_bare { self.gap(node, "diam") / 2.0 } else { 0.0 };
        for (place, child) in around.iter().enumerate() {
            let (own, next) = (&self.nodes[*child], &self.nodes[around[(place + 1) % around.len()]]);
            for hub in hub {
                radius = radius.max(self.nodes[*hub].reach(way(place)) + self.gap(node, "sp") + own.reach(way(place)));
            }
            let chord = way(place + 1) - way(place);
            if place < steps && chord.length() > 1e-6 {
                let apart = own.reach(chord.normalize()) + self.gap(node, "sibSp") + next.reach(chord.normalize());
                radius = radius.max(apart / chord.length());
            }
        }
        let centers = around.iter().enumerate().map(|(place, child)| (*child, way(place) * radius, angle(place)));
        for (child, center, angle) in centers.chain(hub.iter().map(|hub| (*hub, Vec2::ZERO, 0.0))) {
            self.put(child, (center - self.size(child).to_vec2() / 2.0).to_point());
            self.nodes[child].turn = if turns { angle } else { 0.0 };
        }
        self.nodes[node].ring = Some(Rect::new(-radius, -radius, radius, radius));
        let is_seen = |child: &usize| !self.nodes[*child].is_leaf() || self.nodes[*child].figure().is_some();
        self.extent(&children.iter().copied().filter(is_seen).collect::<Vec<_>>())
    }

    /// Levels of one height, each with any accent filling the rest of its row.
    fn pyramid(&mut self, node: usize, levels: &[usize]) -> Rect {
        let (own, room) = (&self.nodes[node], self.own_room(node));
        let width = room.width * (1.0 - self.gap(node, "pyraAcctRatio").clamp(0.0, 0.9));
        let (is_inverted, is_mirrored) =
            (own.parameter("linDir") == Some("fromT"), own.parameter("pyraAcctPos") == Some("bef"));
        let names = ["pyraAcctBkgdNode", "pyraAcctTxNode"].map(|name| own.parameter(name));
        let height = room.height / levels.len() as f64;
        let across = |x: f64| if is_mirrored { room.width - x } else { x };
        for (place, &level) in levels.iter().enumerate() {
            let [top, bottom] = [place, place + 1].map(|edge| {
                let share = edge as f64 / levels.len() as f64;
                width / 2.0 * if is_inverted { 1.0 - share } else { share }
            });
            self.nodes[level].area = Rect::from_origin_size((0.0, place as f64 * height), (room.width, height));
            for part in self.nodes[level].children.clone() {
                let (own, middle) = (&mut self.nodes[part], width / 2.0);
                let (widest, mean) = (top.max(bottom), f64::midpoint(top, bottom));
                // The start and the end of its top edge, and of its bottom one.
                let [a, b, c, d] = match names.iter().position(|name| *name == Some(own.name)) {
                    Some(0) => [middle + top, room.width, middle + bottom, room.width],
                    Some(_) => [middle + widest, room.width, middle + widest, room.width],
                    None if own.is_drawn() => [middle - top, middle + top, middle - bottom, middle + bottom],
                    None => [-1.0, 1.0, -1.0, 1.0].map(|side| middle + side * mean.max(0.7 * widest)),
                };
                let corners = [(a, 0.0), (b, 0.0), (d, height), (c, height)].map(|(x, y)| Point::new(across(x), y));
                let (area, outline) = figure_of(&corners, true);
                (own.area, own.outline) = (area, Some(if own.is_drawn() { outline } else { Geometry::Rectangle }));
            }
        }
        room.to_rect()
    }
}

fn union(areas: impl Iterator<Item = Rect>) -> Rect {
    areas.map(|area| area.abs()).reduce(|a, b| a.union(b)).unwrap_or_default()
}
