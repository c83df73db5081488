//! A diagram's data: a tree of points, and the ways in which a definition picks among them.

use std::collections::BTreeMap;

use kinedeck_model::{Limit, Limits, Paragraph};

use crate::pptx::drawing::text;
use crate::pptx::part::Part;
use crate::xml::{Element, Walk};

pub struct DataPoint<'a> {
    pub element: Option<Element<'a>>,
    /// `doc`, `node`, `asst`, `parTrans` or `sibTrans`.
    pub kind: &'a str,
    pub parent: Option<usize>,
    /// For each node under it: the transition from it, that node, and the transition to the next.
    pub children: Vec<usize>,
    pub depth: usize,
    pub text: Vec<Paragraph>,
    /// Just past its last descendant.
    end: usize,
}

pub struct Data<'a> {
    /// Each before its descendants, so the document is first.
    pub points: Vec<DataPoint<'a>>,
    /// What PowerPoint keeps for each shape, by the id of its point and its name in the definition.
    presented: BTreeMap<(&'a str, &'a str), Element<'a>>,
    pub limits: Limits,
    /// What it was cut short at.
    pub cut_by: Option<Limit>,
}

type Lookup<'a, T> = BTreeMap<Option<&'a str>, T>;

impl<'a> Data<'a> {
    /// Of a `dgm:dataModel`.
    pub fn read(part: &Part, root: Element<'a>) -> Option<Self> {
        let listed = || root.child("ptLst").elements();
        let by_id: Lookup<_> = listed().map(|point| (point.text_of("modelId"), point)).collect();
        let mut links: Lookup<Vec<_>> = Lookup::new();
        for link in root.child("cxnLst").elements().filter(|link| matches!(link.text_of("type"), None | Some("parOf")))
        {
            links.entry(link.text_of("srcId")).or_default().push(link);
        }
        links.values_mut().for_each(|links| links.sort_by_key(|link| link.value::<u32>("srcOrd")));
        let presented = listed().filter_map(|point| {
            let settings = point.child("prSet");
            Some((settings.text_of("presAssocID").zip(settings.text_of("presName"))?, point))
        });
        let mut data = Self {
            points: Vec::new(),
            presented: presented.collect(),
            limits: part.source.package.limits,
            cut_by: None,
        };
        let document = listed().find(|point| point.text_of("type") == Some("doc"))?;
        data.add(part, (Some(document), "doc"), None, &by_id, &mut links);
        Some(data)
    }

    /// A point's links are used up, so no cycle of them is followed twice.
    fn add(
        &mut self,
        part: &Part,
        (element, kind): (Option<Element<'a>>, &'a str),
        parent: Option<usize>,
        by_id: &Lookup<'a, Element<'a>>,
        links: &mut Lookup<'a, Vec<Element<'a>>>,
    ) {
        let (index, depth) = (self.points.len(), parent.map_or(0, |parent| self.points[parent].depth + 1));
        let text = text::paragraphs(part, element.child("t"));
        self.points.push(DataPoint { element, kind, parent, children: Vec::new(), depth, text, end: 0 });
        parent.into_iter().for_each(|parent| self.points[parent].children.push(index));
        for link in element.and_then(|element| links.remove(&element.text_of("modelId"))).unwrap_or_default() {
            let [from, node, next] =
                ["parTransId", "destId", "sibTransId"].map(|id| by_id.get(&link.text_of(id)).copied());
            if let Some(limit) = self.reached(self.points.len(), depth) {
                self.cut_by = Some(limit);
            } else if node.is_some() {
                let kind = if node.text_of("type") == Some("asst") { "asst" } else { "node" };
                for child in [(from, "parTrans"), (node, kind), (next, "sibTrans")] {
                    self.add(part, child, Some(index), by_id, links);
                }
            }
        }
        self.points[index].end = self.points.len();
    }

    /// The limit that leaves no room for more, in a tree of so many parts and at this depth.
    pub fn reached(&self, parts: usize, depth: usize) -> Option<Limit> {
        let amounts = [(Limit::DIAGRAM_PARTS, parts), (Limit::NESTING, depth)];
        amounts.into_iter().find(|(limit, amount)| *amount as u64 >= self.limits.get(*limit)).map(|(limit, _)| limit)
    }

    pub fn presented(&self, point: usize, name: &'a str) -> Option<Element<'a>> {
        self.presented.get(&(self.points[point].element.text_of("modelId")?, name)).copied()
    }

    /// Whether a point is of a `ptType`.
    pub fn is(&self, point: usize, wanted: &str) -> bool {
        match (wanted, self.points[point].kind) {
            ("all", _) | ("node" | "nonNorm", "asst") | ("norm" | "nonAsst", "node") => true,
            (wanted, kind) => wanted == kind,
        }
    }

    /// With the point itself.
    pub fn siblings(&self, point: usize) -> &[usize] {
        self.points[point].parent.map_or(&[0], |parent| &self.points[parent].children)
    }

    fn along(&self, point: usize, axis: &str) -> Vec<usize> {
        let (own, siblings) = (&self.points[point], self.siblings(point).iter().copied());
        let upward = std::iter::successors(Some(point), |point| self.points[*point].parent);
        match axis {
            "self" => vec![point],
            "root" => vec![0],
            "ch" => own.children.clone(),
            "des" => (point + 1..own.end).collect(),
            "desOrSelf" => (point..own.end).collect(),
            "par" => Vec::from_iter(own.parent),
            "ancst" => upward.skip(1).collect(),
            "ancstOrSelf" => upward.collect(),
            "followSib" => siblings.filter(|other| *other > point).collect(),
            "precedSib" => siblings.filter(|other| *other < point).collect(),
            "follow" => (own.end..self.points.len()).collect(),
            "preced" => (0..point).collect(),
            _ => Vec::new(),
        }
    }

    /// The points that an element's `axis` leads to. Each of its attributes is a list, with an entry for each step.
    pub fn select(&self, from: usize, query: Element) -> Vec<usize> {
        let mut found = vec![from];
        for (step, axis) in query.text_of("axis").unwrap_or("none").split_whitespace().take(8).enumerate() {
            let word = |attribute| query.text_of(attribute)?.split_whitespace().nth(step);
            let number = |attribute| word(attribute)?.parse::<i32>().ok().filter(|number| *number != 0);
            let hides_last = !matches!(word("hideLastTrans"), Some("0" | "false"));
            let is_shown = |point: usize| {
                !(hides_last && self.is(point, "sibTrans") && self.siblings(point).last() == Some(&point))
            };
            let mut next: Vec<_> = found
                .iter()
                .flat_map(|point| self.along(*point, axis))
                .take(self.limits.diagram_parts as usize)
                .collect();
            next.retain(|point| self.is(*point, word("ptType").unwrap_or("all")) && is_shown(*point));
            let (start, stride) = (number("st").unwrap_or(1), number("step").unwrap_or(1));
            let start = if start < 0 { next.len() as i64 + i64::from(start) } else { i64::from(start) - 1 };
            let places = (0..).map(|count| start + count * i64::from(stride));
            let picked = places.map_while(|place| next.get(usize::try_from(place).ok()?).copied());
            found = picked.take(number("cnt").map_or(usize::MAX, |count| count.unsigned_abs() as usize)).collect();
        }
        found
    }

    /// The `func` of a `dgm:if`, unless that is a variable.
    pub fn measure(&self, from: usize, test: Element) -> usize {
        let found = self.select(from, test);
        let point = found.first().copied().unwrap_or(from);
        let kind = if self.is(point, "node") { "node" } else { self.points[point].kind };
        let peers = || self.siblings(point).iter().filter(|other| self.is(**other, kind));
        let position = peers().filter(|other| **other <= point).count();
        let depths = || found.iter().map(|point| self.points[*point].depth);
        match test.text_of("func").unwrap_or_default() {
            "cnt" => found.len(),
            "pos" => position,
            "revPos" => peers().count() + 1 - position,
            "posOdd" => position % 2,
            "posEven" => 1 - position % 2,
            "depth" => self.points[point].depth,
            "maxDepth" => depths().max().zip(depths().min()).map_or(0, |(most, least)| most + 1 - least.max(1)),
            _ => 0,
        }
    }
}
