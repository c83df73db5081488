use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::physics::SlidePhysics;
use crate::rig::Rig;
use crate::timing::Node;
use crate::transition::Transition;
use crate::{
    ColorMap, EmbeddedFont, Emu, Fill, Limits, Loss, MediaCommand, Origin, Paragraph, Placeholder, Shape, SlideId,
    TextRules, Theme, Ticks, Warning,
};

/// Cloning copies pointers only.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    pub title: String,
    pub width: Emu,
    pub height: Emu,
    pub slides: Vec<Arc<SlideCell>>,
    pub layouts: Layouts,
    /// What the first slide's number field shows.
    pub first_slide_number: u32,
    pub text_rules: TextRules,
    /// Baselines lie one em below the top of a single line whatever the font, and nothing is kerned, as in PowerPoint
    /// for Mac up to 2011.
    pub old_mac_text: bool,
    /// The spaces after and before neighbouring paragraphs add up even under [`TextRules::Impress`], as they do in
    /// decks that it has imported. Otherwise the larger of the two counts there.
    pub adds_paragraph_spaces: bool,
    pub fonts: Vec<Arc<EmbeddedFont>>,
    pub show: ShowSettings,
    /// Each section's name and first slide.
    pub sections: Vec<(String, SlideId)>,
    /// If not, no slide has sound, and none need be read to find that out.
    pub may_hold_sound: bool,
    /// The limits that it was opened under, which hold for all later work on it.
    pub limits: Limits,
    /// Problems that belong to no one slide.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShowSettings {
    pub looping: bool,
    /// The author turned off auto-advance and recorded click times.
    pub ignore_timings: bool,
    pub custom_shows: Vec<(String, Vec<SlideId>)>,
}

/// The layouts that new slides can start from, read on first use.
#[derive(Clone)]
pub struct Layouts(Arc<LazyLock<Vec<Layout>, LoadLayouts>>);

type LoadLayouts = Box<dyn FnOnce() -> Vec<Layout> + Send>;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub name: String,
    /// An empty slide on this layout, with an empty placeholder for each of the layout's. Its page has no origin.
    pub slide: Slide,
}

impl Layouts {
    pub fn lazy(load: impl FnOnce() -> Vec<Layout> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(load))))
    }

    pub fn get(&self) -> &[Layout] {
        &self.0
    }
}

impl Default for Layouts {
    fn default() -> Self {
        Self::lazy(Vec::new)
    }
}

impl fmt::Debug for Layouts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Layouts")
    }
}

/// A slide that is read on first use.
pub struct SlideCell {
    id: SlideId,
    slide: OnceLock<Arc<Slide>>,
    load: Box<dyn Fn() -> Slide + Send + Sync>,
}

impl SlideCell {
    /// `load` cannot fail: a broken slide loads as an empty one with a warning.
    pub fn lazy(id: SlideId, load: impl Fn() -> Slide + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { id, slide: OnceLock::new(), load: Box::new(load) })
    }

    pub fn loaded(slide: Slide) -> Arc<Self> {
        Arc::new(Self { id: slide.id, slide: Arc::new(slide).into(), load: Box::new(Slide::default) })
    }

    pub fn id(&self) -> SlideId {
        self.id
    }

    pub fn get(&self) -> &Arc<Slide> {
        self.slide.get_or_init(|| Arc::new((self.load)()))
    }

    pub fn is_loaded(&self) -> bool {
        self.slide.get().is_some()
    }
}

impl fmt::Debug for SlideCell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("SlideCell").field(&self.id).field(&self.slide.get()).finish()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    pub id: SlideId,
    pub page: Page,
    pub hidden: bool,
    pub footers: Footers,
    pub notes: Vec<Paragraph>,
    /// Plays as this slide enters.
    pub transition: Option<Transition>,
    /// Happens as its transition starts.
    pub transition_sound: Option<MediaCommand>,
    pub advance: Advance,
    /// The root of the timing tree.
    pub timing: Option<Arc<Node>>,
    pub physics: SlidePhysics,
    pub rig: Rig,
    /// Text kept in kinedeck's own XML namespace. Readers and writers carry it unread.
    pub extension: Option<Arc<str>>,
    /// Problems met in reading it, its layout and its master.
    pub warnings: Vec<Warning>,
}

impl Slide {
    /// If it, or something that it uses, was not read because it is past a limit.
    pub fn refusal(&self) -> Option<&Warning> {
        self.warnings.iter().find(|warning| warning.loss == Loss::Refused)
    }

    /// The text of its title placeholder, on one line.
    pub fn title(&self) -> Option<String> {
        let shape = self.page.shapes.iter().find(|shape| shape.placeholder == Some(Placeholder::Title))?;
        let text: Vec<_> = shape.text.iter().map(Paragraph::plain_text).collect();
        let words: Vec<_> = text.iter().flat_map(|line| line.split_whitespace()).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}

/// What slides, layouts and masters have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub origin: Option<Origin>,
    pub name: String,
    /// A slide's layout, or a layout's master. Its placeholders are not drawn, except those in [`Footers::shown`].
    pub parent: Option<Arc<Page>>,
    pub hides_parent_shapes: bool,
    /// These three come from `parent` where they are `None`.
    pub background: Option<Fill>,
    pub theme: Option<Arc<Theme>>,
    pub color_map: Option<ColorMap>,
    /// Back to front.
    pub shapes: Vec<Arc<Shape>>,
}

impl Page {
    /// This page, then its layout and master.
    pub fn chain(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |page| page.parent.as_deref())
    }
}

/// The master's footer placeholders that a slide shows, and the text of their fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footers {
    pub shown: Vec<Placeholder>,
    pub header: String,
    pub footer: String,
    pub date_time: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advance {
    /// The slide leaves by itself this long after its transition, or when its effects end if that is later.
    pub after: Option<Ticks>,
    /// `after` counts from the end of the effects instead, as in Impress.
    pub counts_from_effects: bool,
    /// A click does not leave the slide.
    pub ignores_click: bool,
    /// From a rehearsal: the time before each click, since the click before it or the start of the slide.
    pub recorded_clicks: Vec<Ticks>,
}
