//! The part that is being written: its relationships, and where its losses go.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::{Media, Warning};

use super::changes::ContentType;
use super::job::{self, Job, Opened};
use crate::ReadError;
use crate::package::lookup_key;
use crate::pptx::relationships::{Relationship, Relationships};
use crate::write::{Xml, picture_kind};

pub struct PartWriter<'a> {
    pub job: &'a Job<'a>,
    pub opened: &'a Opened,
    pub links: RefCell<Relationships>,
    /// The ids that were made for the XML to mention. Some were only for comparing, and are dropped again.
    offered: RefCell<BTreeSet<String>>,
}

impl<'a> PartWriter<'a> {
    pub fn new(job: &'a Job, opened: &'a Opened) -> Self {
        Self { job, opened, links: opened.links.clone().into(), offered: RefCell::default() }
    }

    /// 1 is 100%.
    pub fn percentage(&self, share: f64) -> String {
        self.job.save.dialect.percentage(share)
    }

    pub fn lose(&self, warning: Warning) {
        self.job.losses.borrow_mut().push(warning);
    }

    pub fn approximate(&self, code: &'static str, message: impl Into<String>) {
        self.lose(Warning::approximated(code, message));
    }

    /// Runs `write`, and puts the shape's name on those of its losses that have none.
    pub fn on_shape<T>(&self, name: &str, write: impl FnOnce() -> T) -> T {
        let before = self.job.losses.borrow().len();
        let result = write();
        for loss in self.job.losses.borrow_mut().iter_mut().skip(before).filter(|loss| loss.shape.is_none()) {
            *loss = loss.clone().on_shape(name);
        }
        result
    }

    pub fn or_lose<T>(&self, result: Result<T, ReadError>) -> Option<T> {
        result.map_err(|error| self.lose(Warning::dropped("broken-part", error.to_string()))).ok()
    }

    /// The id of a relationship, which stays only if the XML mentions it.
    pub fn link(&self, link: Relationship) -> String {
        let mut links = self.links.borrow_mut();
        let known = links.iter().find(|(_, known)| **known == link).map(|(id, _)| id.to_owned());
        known.unwrap_or_else(|| {
            let id = links.add(link);
            self.offered.borrow_mut().insert(id.clone());
            id
        })
    }

    pub fn link_to(&self, kind: &str, target: &str, external: bool) -> String {
        self.link(Relationship { uri: self.job.save.dialect.relationship(kind), target: target.into(), external })
    }

    /// Stores a picture or a recording, unless the package has it, and gives the name of its part.
    pub fn store(&self, media: &Media, (ending, content_type): (&str, &'static str)) -> String {
        let name = self.job.save.media_name(media, ending);
        if !self.job.save.package.contains(&name) {
            self.job.changes.borrow_mut().put(&name, media.bytes.clone(), ContentType::OfExtension(content_type));
        }
        name
    }

    pub fn picture(&self, media: &Media) -> String {
        self.link_to("image", &self.store(media, picture_kind(&media.bytes)), false)
    }

    /// Makes a copy of XML from `source` lead to what it led to there, or to copies of that.
    pub fn adopt(&self, xml: &mut Xml, source: &Opened) {
        let mut ids = BTreeMap::new();
        xml.visit(&mut |element| {
            for (name, id) in references(element) {
                let Some(link) = source.links.by_id(&id) else { continue };
                element.set(&name, ids.entry(id).or_insert_with(|| self.link(self.own_copy(link, source))));
            }
        });
    }

    pub fn own_copy(&self, link: &Relationship, source: &Opened) -> Relationship {
        let target = self.job.fresh_name(&link.target);
        if !job::is_owned(link) || self.or_lose(self.job.copy(&link.target, &target)).is_none() {
            return link.clone();
        }
        if link.kind() == "diagramData" {
            self.copy_diagram_drawing(&target, source);
        }
        Relationship { target, ..link.clone() }
    }

    /// Stores `root` as the part. Relationships that it no longer mentions go, as do its mentions of deleted slides.
    pub fn finish(&self, mut root: Xml) {
        let (mut links, name) = (self.links.take(), self.opened.name());
        let is_deleted =
            |link: &Relationship| link.part().is_some_and(|part| self.job.save.deleted.contains(&lookup_key(part)));
        let dead: BTreeSet<_> = links.0.extract_if(.., |_, link| is_deleted(link)).map(|(id, _)| id).collect();
        if !dead.is_empty() {
            root.visit(&mut |parent| parent.retain(|child| references(child).all(|(_, id)| !dead.contains(&id))));
        }
        let written = String::from_utf8(root.to_part()).unwrap_or_default();
        let (before, after) = match &self.opened.cuts {
            Some(cuts) => (cuts.whole.as_str(), &cuts.restore(&written)),
            None => (self.opened.root().document().input_text(), &written),
        };
        let offered = self.offered.take();
        let was_mentioned = quoted(differing(before, after), &links);
        let mentioned = quoted(if offered.is_empty() && was_mentioned.is_empty() { "" } else { after }, &links);
        links.0.retain(|id, _| mentioned.contains(id) || !(offered.contains(id) || was_mentioned.contains(id)));

        let mut changes = self.job.changes.borrow_mut();
        if links != self.opened.links {
            changes.has_unlinked |= self.opened.links.parts().any(|old| links.parts().all(|part| part != old));
            changes.relationships.insert(name.into(), links);
        }
        changes.has_unlinked |= offered.iter().any(|id| !mentioned.contains(id));
        if after != before {
            let content_type = changes.parts.get(name).map_or(ContentType::Like(name.into()), |(_, kind)| kind.clone());
            changes.put(name, [self.opened.mark, after.as_bytes()].concat(), content_type);
        }
    }
}

/// The attributes that name a relationship, and their values.
fn references(element: &Xml) -> impl Iterator<Item = (String, String)> + use<> {
    element.attributes().into_iter().filter(|(name, _)| name.starts_with("r:"))
}

/// The whole tags of `before` from the first to the last place where `after` differs.
fn differing<'t>(before: &'t str, after: &str) -> &'t str {
    const STEP: usize = 64;
    let (old, new) = (before.as_bytes(), after.as_bytes());
    let same = |pair: &(&[u8], &[u8])| pair.0 == pair.1;
    let head = old.chunks_exact(STEP).zip(new.chunks_exact(STEP)).take_while(same).count() * STEP;
    let tail = old[head..].rchunks_exact(STEP).zip(new[head..].rchunks_exact(STEP)).take_while(same).count() * STEP;
    let (end, opens) = (old.len() - tail, |byte: &u8| *byte == b'<');
    &before[old[..head].iter().rposition(opens).unwrap_or(0)..end + old[end..].iter().position(opens).unwrap_or(tail)]
}

/// The ids of `links` that stand in quotes after an attribute with a prefix.
fn quoted(text: &str, links: &Relationships) -> BTreeSet<String> {
    let value = |(at, _): (usize, &str)| {
        let name =
            text[..at].trim_end().rsplit(|letter: char| !letter.is_ascii_alphanumeric() && letter != ':').next()?;
        let rest = text[at + 1..].trim_start().strip_prefix(['"', '\'']).filter(|_| name.contains(':'))?;
        Some(&rest[..rest.find(['"', '\''])?]).filter(|id| links.by_id(id).is_some()).map(str::to_owned)
    };
    text.match_indices('=').filter_map(value).collect()
}
