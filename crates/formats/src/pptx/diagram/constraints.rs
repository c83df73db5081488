//! The numbers that nodes set on themselves and on their descendants: sizes, places, gaps, margins and font sizes.

use kurbo::Vec2;

use super::tree::Tree;
use crate::xml::{Element, Walk};

/// The start, the middle, the end and the length, across and then down.
const SPANS: [[&str; 4]; 2] = [["l", "ctrX", "r", "w"], ["t", "ctrY", "b", "h"]];
const OFFSETS: [[&str; 4]; 2] = [["lOff", "ctrXOff", "rOff", "wOff"], ["tOff", "ctrYOff", "bOff", "hOff"]];
/// Millimetres. Definitions ask for a thousand times a slide where they mean no limit.
const LARGEST: f64 = 1e7;

/// Some quantity of some nodes.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub quantity: &'a str,
    /// `self`, `ch` or `des`.
    pub scope: &'a str,
    name: Option<&'a str>,
    point_kind: &'a str,
}

#[derive(Clone, Copy)]
pub struct Constraint<'a> {
    pub target: Aim<'a>,
    pub reference: Option<Aim<'a>>,
    /// `none`, `equ`, `lte` or `gte`.
    pub operator: &'a str,
    pub factor: f64,
    value: Option<f64>,
}

impl<'a> Constraint<'a> {
    pub fn read(element: Element<'a>) -> Option<Self> {
        let aim = |[quantity, scope, name, kind]: [&str; 4]| {
            Some(Aim {
                quantity: element.text_of(quantity).filter(|quantity| *quantity != "none")?,
                scope: element.text_of(scope).unwrap_or("self"),
                name: element.text_of(name).filter(|name| !name.is_empty()),
                point_kind: element.text_of(kind).unwrap_or("all"),
            })
        };
        Some(Self {
            target: aim(["type", "for", "forName", "ptType"])?,
            reference: aim(["refType", "refFor", "refForName", "refPtType"]),
            operator: element.text_of("op").unwrap_or("none"),
            factor: element.number("fact").unwrap_or(1.0),
            value: element.value::<f64>("val").filter(|value| *value != 0.0 && !value.is_nan()),
        })
    }
}

impl Aim<'_> {
    pub fn is_font(&self) -> bool {
        self.quantity.ends_with("FontSz")
    }
}

#[derive(Clone, Copy)]
struct Slot {
    value: Option<f64>,
    /// The node that set it. The outermost wins.
    setter: usize,
    bounds: (f64, f64),
}

#[derive(Clone, Default)]
pub struct Values<'a> {
    slots: Vec<(&'a str, Slot)>,
    /// Its area is known, and is what references to its size give.
    pub is_arranged: bool,
    /// Its size depends on a font size.
    pub follows_font: bool,
}

impl<'a> Values<'a> {
    fn slot(&self, quantity: &str) -> Option<&Slot> {
        self.slots.iter().find(|(own, _)| *own == quantity).map(|(_, slot)| slot)
    }

    fn slot_mut(&mut self, quantity: &'a str) -> &mut Slot {
        let index = self.slots.iter().position(|(own, _)| *own == quantity).unwrap_or_else(|| {
            self.slots.push((quantity, Slot { value: None, setter: usize::MAX, bounds: (-LARGEST, LARGEST) }));
            self.slots.len() - 1
        });
        &mut self.slots[index].1
    }

    pub fn get(&self, quantity: &str) -> Option<f64> {
        Some(self.bounded(quantity, self.slot(quantity)?.value?))
    }

    pub fn bounded(&self, quantity: &str, value: f64) -> f64 {
        self.slot(quantity).map_or(value, |slot| value.max(slot.bounds.0).min(slot.bounds.1))
    }

    pub fn set(&mut self, quantity: &'a str, value: f64) {
        self.slot_mut(quantity).value = Some(value);
    }

    /// The start, the middle, the end and the length along an axis, as far as they are set.
    fn marks(&self, axis: usize) -> [Option<f64>; 4] {
        std::array::from_fn(|mark| Some(self.get(SPANS[axis][mark])? + self.get(OFFSETS[axis][mark]).unwrap_or(0.0)))
    }

    pub fn length(&self, axis: usize) -> Option<f64> {
        match self.marks(axis) {
            [Some(start), _, Some(end), None | Some(0.0)] => Some(end - start),
            [Some(start), Some(middle), _, None] => Some(2.0 * (middle - start)),
            [_, Some(middle), Some(end), None] => Some(2.0 * (end - middle)),
            [.., length] => length,
        }
    }

    /// Where a box of this length starts.
    pub fn start(&self, axis: usize, length: f64) -> f64 {
        let [start, middle, end, _] = self.marks(axis);
        start.or(middle.map(|middle| middle - length / 2.0)).or(end.map(|end| end - length)).unwrap_or(0.0)
    }
}

impl<'a> Tree<'a> {
    pub fn aimed_at(&self, node: usize, aim: Aim) -> Vec<usize> {
        let mut nodes: Vec<usize> = match aim.scope {
            "ch" => self.nodes[node].children.clone(),
            "des" => self.descendants(node).collect(),
            _ => return vec![node],
        };
        self.spend(nodes.len());
        nodes.retain(|other| {
            let other = &self.nodes[*other];
            aim.name.is_none_or(|name| name == other.name) && self.data.is(other.point, aim.point_kind)
        });
        nodes
    }

    /// The length that a node has to work with: its own, or else that of the nearest ancestor that has one.
    pub fn room(&self, node: usize, axis: usize) -> f64 {
        self.lineage(node).find_map(|node| node.values.length(axis).filter(|length| *length > 0.0)).unwrap_or(0.0)
    }

    fn quantity(&self, node: usize, quantity: &str) -> Option<f64> {
        let (values, size) = (&self.nodes[node].values, self.nodes[node].area.size());
        let place = |axis: usize| Some((axis, SPANS[axis].iter().position(|own| *own == quantity)?));
        let Some((axis, mark)) = place(0).or(place(1)) else {
            return match quantity {
                "primFontSz" => values.get(quantity).or(values.get("secFontSz")),
                "secFontSz" => values.get(quantity).or(values.get("primFontSz")),
                _ if quantity.starts_with("user") => self.lineage(node).find_map(|node| node.values.get(quantity)),
                _ => values.get(quantity),
            };
        };
        let length = if values.is_arranged { Some([size.width, size.height][axis]) } else { values.length(axis) };
        if mark == 3 {
            return length;
        }
        let length = length.unwrap_or(0.0);
        Some(values.start(axis, length) + length * mark as f64 / 2.0)
    }

    /// Applies a node's constraints, as if it were `scale` times its size.
    pub fn constrain(&mut self, node: usize, scale: Vec2) {
        let constraints = std::mem::take(&mut self.nodes[node].constraints);
        let waiting: Vec<_> = constraints.iter().filter(|own| !self.apply(node, own, scale, false)).collect();
        // These refer to what is set further on, or to what a descendant sets on itself.
        for constraint in waiting {
            let others = constraint.reference.filter(|aim| aim.scope != "self").map(|aim| self.aimed_at(node, aim));
            if let Some(&other) = others.unwrap_or_default().first() {
                for own in self.nodes[other].constraints.clone().iter().filter(|own| own.target.scope == "self") {
                    self.apply(other, own, Vec2::new(1.0, 1.0), false);
                }
            }
            self.apply(node, constraint, scale, true);
        }
        self.nodes[node].constraints = constraints;
    }

    /// False if what it refers to is not known. A node that `borrows` takes a size that it lacks from its ancestors.
    fn apply(&mut self, node: usize, constraint: &Constraint<'a>, scale: Vec2, borrows: bool) -> bool {
        let Constraint { target, reference, operator, factor, value } = *constraint;
        if !self.spend(4) {
            return true;
        }
        let referred = |aim: Aim| match (aim.scope, SPANS.iter().position(|span| span[3] == aim.quantity)) {
            ("self", Some(axis)) => {
                let own = self.nodes[node].values.length(axis).filter(|length| *length > 0.0);
                Some(own.or(borrows.then(|| self.room(node, axis)))? * [scale.x, scale.y][axis])
            }
            _ => self.aimed_at(node, aim).into_iter().find_map(|other| self.quantity(other, aim.quantity)),
        };
        let amount = match reference.map(referred) {
            Some(None) => return false,
            Some(Some(amount)) => Some(amount * factor),
            None if target.is_font() => value.map(|size| size.min(self.largest_font)),
            None => value,
        };
        // With no amount, it only makes nodes equal, or declares a quantity that comes from elsewhere.
        let is_declaration = operator != "none" || target.is_font() || target.quantity.starts_with("user");
        if amount.map_or(is_declaration || target.quantity == "connDist", |amount| !amount.is_finite()) {
            return true;
        }
        // A node has the last word on its own proportions.
        let is_aspect = reference.is_some_and(|aim| {
            (target.scope, aim.scope) == ("self", "self")
                && matches!((target.quantity, aim.quantity), ("w", "h") | ("h", "w"))
        });
        for other in self.aimed_at(node, target) {
            let values = &mut self.nodes[other].values;
            values.follows_font |= reference.is_some_and(|aim| aim.is_font()) && matches!(target.quantity, "w" | "h");
            let slot = values.slot_mut(target.quantity);
            match (operator, amount) {
                ("lte", Some(amount)) => slot.bounds.1 = amount,
                ("gte", Some(amount)) => slot.bounds.0 = amount,
                _ if slot.setter < node && !is_aspect => {}
                (_, Some(_)) => (slot.value, slot.setter) = (amount, node.min(slot.setter)),
                (_, None) => (slot.value, slot.setter) = (Some(0.0), usize::MAX),
            }
        }
        true
    }
}
