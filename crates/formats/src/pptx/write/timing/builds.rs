//! `p:bldLst`, by which PowerPoint's editor knows which effects on a shape's text belong together.
//!
//! Each effect on a shape that can hold text has a `grpId`, and each such group an entry. The effects that bring in
//! one paragraph after another share theirs. Pictures, groups, connectors and tables have none.

use std::collections::{BTreeSet, HashMap, HashSet};

use kinedeck_model::timing::{Node, Part, Preset, Role};
use kinedeck_model::{Content, Shape};

use crate::pptx::write::drawing::on;
use crate::pptx::write::merge::Slots;
use crate::pptx::write::shape::has_body;
use crate::write::Xml;
use crate::xml::{Element, Walk};

#[derive(Default)]
pub struct Builds {
    /// By the shape's number.
    next_groups: HashMap<String, u32>,
    added: Vec<Build>,
}

struct Build {
    shape: String,
    group: u32,
    preset: Option<Preset>,
    paragraphs: BTreeSet<u32>,
    has_body: bool,
    /// The deepest level, from 0, whose paragraphs come in by themselves.
    level: u8,
}

impl Builds {
    /// For a slide with this `p:timing`.
    pub fn of(timing: Option<Element>) -> Self {
        let mut builds = Self::default();
        for element in timing.iter().flat_map(Element::descendants) {
            if let Some(group) = element.value::<u32>("grpId")
                && let Some(shape) = element.descendants().find_map(|inner| inner.text_of("spid"))
            {
                let next = builds.next_groups.entry(shape.into()).or_default();
                *next = group.saturating_add(1).max(*next);
            }
        }
        builds
    }

    /// The `grpId` for a new effect on this part of a shape.
    pub fn assign(&mut self, number: &str, shape: &Shape, effect: &Node, part: Part) -> Option<u32> {
        if shape.content != Content::Plain {
            return None;
        }
        let paragraph = if let Part::Paragraphs { first, .. } = part { Some(first) } else { None };
        let is_continued = |build: &Build| {
            (&build.shape[..], &build.preset) == (number, &effect.preset)
                && paragraph.is_some_and(|index| !build.paragraphs.is_empty() && !build.paragraphs.contains(&index))
        };
        let index = paragraph.and_then(|_| self.added.iter().rposition(is_continued)).unwrap_or_else(|| {
            let next = self.next_groups.entry(number.into()).or_default();
            let has_body = paragraph.is_none() && part != Part::Text && has_body(shape);
            let (shape, group, preset) = (number.into(), *next, effect.preset.clone());
            self.added.push(Build { shape, group, preset, paragraphs: BTreeSet::new(), has_body, level: 0 });
            *next = next.saturating_add(1);
            self.added.len() - 1
        });
        let build = &mut self.added[index];
        build.paragraphs.extend(paragraph);
        if let Some(text) = paragraph.and_then(|index| shape.text.get(index as usize))
            && effect.role != Some(Role::WithPrevious)
        {
            build.level = build.level.max(text.level);
        }
        Some(build.group)
    }

    /// Drops the entries that no effect belongs to any more, and adds the new ones.
    pub fn patch(&self, timing: &mut Xml, gone: &HashSet<&str>) {
        let was_used = timing.source().map(|source| groups(&mut Xml::of(source))).unwrap_or_default();
        let used = groups(timing);
        let list = timing.entry("p:bldLst");
        list.retain(|entry| {
            let [shape, group] = ["spid", "grpId"].map(|name| entry.get(name).unwrap_or_default().to_owned());
            let key = (shape, group);
            !gone.contains(key.0.as_str()) && (used.contains(&key) || !was_used.contains(&key))
        });
        for build in &self.added {
            let by_paragraph = !build.paragraphs.is_empty();
            let entry = Xml::new("p:bldP").with("spid", &build.shape).with("grpId", build.group);
            list.push(
                entry
                    .with_optional("uiExpand", on(by_paragraph))
                    .with_optional("build", by_paragraph.then_some("p"))
                    .with_optional("bldLvl", (build.level > 0).then(|| build.level.min(8) + 1))
                    .with_optional("animBg", on(build.has_body)),
            );
        }
        if list.elements_mut().next().is_none() {
            timing.put("bldLst", None);
        }
    }
}

/// The shape and the `grpId` of each effect that has one.
fn groups(timing: &mut Xml) -> HashSet<(String, String)> {
    let (mut found, mut group) = (HashSet::new(), None);
    timing.visit(&mut |element| match element.name() {
        "cTn" if element.get("grpId").is_some() => group = element.get("grpId").map(str::to_owned),
        "spTgt" => found.extend(element.get("spid").map(str::to_owned).zip(group.take())),
        _ => {}
    });
    found
}
