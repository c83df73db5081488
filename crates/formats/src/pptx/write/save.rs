//! What all the jobs of one save know.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kinedeck_model::{Deck, Media, Origin, Shape, Slide, SlideId};

use super::dialect::Dialect;
use super::job::Opened;
use crate::ReadError;
use crate::package::{Package, lookup_key};
use crate::pptx::blank;
use crate::pptx::presentation::{main_part, name_of};
use crate::pptx::relationships::Relationships;
use crate::pptx::source::Cache;
use crate::write::{Pairing, pair_slides};
use crate::xml::Walk;

/// Holds on to the bytes, so that no others come to have their address.
type MediaName = OnceLock<(String, Arc<[u8]>)>;

pub struct Save<'a> {
    pub package: &'a Package,
    pub as_read: &'a Deck,
    pub now: &'a Deck,
    pub dialect: Dialect,
    /// The name of `presentation.xml`.
    pub main: String,
    /// For each slide as read, the name of its part; `None` where that is lost.
    pub old_parts: Vec<Option<String>>,
    /// For each slide now.
    pub pairings: Vec<Pairing>,
    pub parts: HashMap<SlideId, String>,
    /// The [`lookup_key`]s of the parts of deleted slides.
    pub deleted: BTreeSet<String>,
    /// Ids by name, for the custom shows there are now.
    pub custom_shows: BTreeMap<String, u32>,
    /// The one there is, or the name that it gets once something asks for it.
    pub notes_master: OnceLock<String>,
    /// The parts that shapes are copied from.
    pub sources: Cache<Opened>,
    /// The index of the layout, and of the shape in it.
    placeholders: OnceLock<HashMap<Origin, (usize, usize)>>,
    /// By the address of the bytes.
    media: Mutex<HashMap<usize, Arc<MediaName>>>,
}

impl<'a> Save<'a> {
    pub fn new(package: &'a Package, as_read: &'a Deck, now: &'a Deck) -> Result<Self, ReadError> {
        let main = main_part(&Relationships::read(package, "").unwrap_or_default()).to_owned();
        let (xml, links) = (package.xml(&main)?, Relationships::read(package, &main)?);
        let document = xml.parse(&package.limits)?;
        let root = document.root_element();
        let part = |entry| links.part_named_by(entry, "id").filter(|part| package.contains(part)).map(str::to_owned);
        let old_parts: Vec<_> = root.child("sldIdLst").all("sldId").map(part).collect();

        let pairings = pair_slides(as_read, now);
        let mut free = (1..).map(|number| blank::SLIDE.numbered(number)).filter(|name| !package.contains(name));
        let mut name = |pairing: &Pairing| match *pairing {
            Pairing::Untouched(index) => old_parts.get(index)?.clone(),
            _ => pairing.kept().and_then(|index| old_parts.get(index)?.clone()).or_else(|| free.next()),
        };
        let named = now.slides.iter().zip(&pairings).filter_map(|(cell, pairing)| Some((cell.id(), name(pairing)?)));
        let parts: HashMap<_, _> = named.collect();
        let kept: BTreeSet<_> = now.slides.iter().filter_map(|cell| parts.get(&cell.id())).collect();
        let deleted =
            old_parts.iter().flatten().filter(|part| !kept.contains(part)).map(|part| lookup_key(part)).collect();

        let shows = root.child("custShowLst").all("custShow");
        let known: BTreeMap<String, u32> = shows.filter_map(|show| Some((name_of(show), show.value("id")?))).collect();
        let mut unused = (0..).filter(|id| known.values().all(|known| known != id));
        let show = |(name, _): &(String, _)| Some((name.clone(), known.get(name).copied().or_else(|| unused.next())?));
        Ok(Self {
            custom_shows: now.show.custom_shows.iter().filter_map(show).collect(),
            notes_master: links.part("notesMaster").map_or_else(OnceLock::new, |name| name.to_owned().into()),
            dialect: Dialect::of(root),
            sources: Cache::default(),
            placeholders: OnceLock::new(),
            media: Mutex::default(),
            package,
            as_read,
            now,
            main,
            old_parts,
            pairings,
            parts,
            deleted,
        })
    }

    /// The slide that was read from an [`Origin::part`].
    pub fn slide_of(&self, part: u32) -> Option<&'a Slide> {
        let slides = self.as_read.slides.iter().filter(|cell| cell.is_loaded()).map(|cell| cell.get().as_ref());
        slides.into_iter().find(|slide| slide.page.origin.is_some_and(|origin| origin.part == part))
    }

    /// The empty placeholder that a layout offers, and the slide that it is on.
    pub fn placeholder(&self, origin: Origin) -> Option<(&'a Slide, &'a Arc<Shape>)> {
        let layouts = self.as_read.layouts.get();
        let of_layout = |layout: usize| {
            let shapes = layouts[layout].slide.page.shapes.iter().enumerate();
            shapes.filter_map(move |(index, shape)| Some((shape.origin?, (layout, index))))
        };
        let &(layout, index) =
            self.placeholders.get_or_init(|| (0..layouts.len()).flat_map(of_layout).collect()).get(&origin)?;
        Some((&layouts[layout].slide, &layouts[layout].slide.page.shapes[index]))
    }

    /// The part that holds these bytes, or is to. New ones are named for their content, so that each is stored once
    /// whichever job comes to it first.
    pub fn media_name(&self, media: &Media, ending: &str) -> String {
        let address = media.bytes.as_ptr().addr();
        let cell = self.media.lock().unwrap_or_else(PoisonError::into_inner).entry(address).or_default().clone();
        let name = || {
            if self.package.media(&media.name).is_ok_and(|stored| stored.bytes == media.bytes) {
                return media.name.clone();
            }
            let mut hasher = DefaultHasher::new();
            media.bytes.hash(&mut hasher);
            format!("ppt/media/media-{:016x}.{ending}", hasher.finish())
        };
        cell.get_or_init(|| (name(), media.bytes.clone())).0.clone()
    }
}
