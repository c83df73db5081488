use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use kinedeck_export::video::length_with_media;
use kinedeck_export::{Monitor, SlideWarning};
use kinedeck_formats::Format;
use kinedeck_layout::{Stage, StagedShape};
use kinedeck_model::{Loss, Paragraph, ShapeId, Ticks};
use kinedeck_motion::{Clip, Pace};
use kinedeck_picture::kurbo::Rect;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{Error, Presentation, RenderOptions};

/// The codes whose cause always lies in the file. One that may also be a gap of ours does not belong here.
const FAULTS: [&str; 12] = [
    "broken-diagram",
    "broken-ink",
    "broken-layout",
    "broken-part",
    "broken-slide",
    "broken-theme",
    "cyclic-effect",
    "damaged-picture",
    "missing-media",
    "missing-picture",
    "missing-target",
    "missing-trigger",
];

/// What a deck holds and how it will play. Lengths are points.
#[derive(Clone, Debug)]
pub struct Info {
    pub format: Format,
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub slides: Vec<SlideInfo>,
    /// Each family that is not installed, with the one used for it.
    pub substituted_fonts: BTreeSet<(String, String)>,
    pub warnings: Vec<SlideWarning>,
}

#[derive(Clone, Debug)]
pub struct SlideInfo {
    pub title: String,
    pub hidden: bool,
    pub pace: Pace,
    pub notes: String,
    pub shapes: Vec<ShapeInfo>,
}

#[derive(Clone, Debug)]
pub struct ShapeInfo {
    pub id: ShapeId,
    pub name: String,
    /// Before rotation.
    pub bounds: Rect,
    pub rotation: f64,
    pub text: String,
    pub overflows: bool,
    pub group: Option<ShapeId>,
}

impl Presentation {
    /// Lays out and schedules every slide, hidden ones too, paced by `options`.
    pub fn info(&self, options: &RenderOptions) -> Result<Info, Error> {
        let deck = self.deck();
        let monitor = Monitor::default();
        deck.warnings.iter().for_each(|warning| monitor.warn(SlideWarning { slide: None, warning: warning.clone() }));
        let describe = |index: usize| {
            let stage = Arc::new(Stage::new(deck, index, &self.fonts()));
            let clip = Clip::new(deck, stage.clone(), &options.pacing);
            let (length, of_media) = length_with_media(deck, &stage.slide, clip.pace(), &options.pacing);
            let of_layout = stage.slide.warnings.iter().chain(&stage.warnings).cloned();
            for warning in of_layout.chain(clip.warnings()).chain(of_media) {
                monitor.warn(SlideWarning { slide: Some(index + 1), warning });
            }
            (SlideInfo::new(&stage, Pace { length, ..clip.pace().clone() }), stage.substitutions.clone())
        };
        let (slides, substituted): (_, Vec<_>) =
            options.on_threads(deck, || Ok((0..deck.slides.len()).into_par_iter().map(describe).unzip()))?;
        let warnings = monitor.warnings();
        warnings.iter().try_for_each(|warning| warning.tolerate(false))?;
        Ok(Info {
            format: self.format(),
            title: deck.title.clone(),
            width: deck.width.points(),
            height: deck.height.points(),
            slides,
            substituted_fonts: substituted.into_iter().flatten().collect(),
            warnings,
        })
    }
}

fn plain_text(paragraphs: &[Paragraph]) -> String {
    paragraphs.iter().map(Paragraph::plain_text).collect::<Vec<_>>().join("\n")
}

impl SlideInfo {
    fn new(stage: &Stage, pace: Pace) -> Self {
        let slide = &stage.slide;
        let title = slide.title().unwrap_or_default();
        let mut shapes = Vec::new();
        ShapeInfo::collect(&stage.shapes, None, &mut shapes);
        Self { title, hidden: slide.hidden, pace, notes: plain_text(&slide.notes), shapes }
    }

    /// With its transition.
    pub fn length(&self) -> Ticks {
        self.pace.transition + self.pace.length
    }
}

impl ShapeInfo {
    fn collect(shapes: &[Arc<StagedShape>], group: Option<ShapeId>, into: &mut Vec<Self>) {
        for staged in shapes {
            into.push(Self {
                id: staged.shape.id,
                name: staged.shape.name.clone(),
                bounds: Rect::from_center_size(staged.center, staged.size),
                rotation: staged.rotation,
                text: plain_text(&staged.shape.text),
                overflows: staged.overflows,
                group,
            });
            Self::collect(&staged.members, Some(staged.shape.id), into);
        }
    }

    fn to_json(&self) -> Value {
        let [x, y, width, height] =
            [self.bounds.x0, self.bounds.y0, self.bounds.width(), self.bounds.height()].map(round);
        json!({
            "id": self.id.0,
            "name": self.name,
            "box": { "x": x, "y": y, "width": width, "height": height },
            "rotation": round(self.rotation),
            "text": self.text,
            "overflows": self.overflows,
            "group": self.group.map(|group| group.0),
        })
    }
}

fn round(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

impl Info {
    fn shown(&self) -> impl Iterator<Item = &SlideInfo> {
        self.slides.iter().filter(|slide| !slide.hidden)
    }

    /// Of the video; like `clicks` and `effects`, it leaves out hidden slides.
    pub fn length(&self) -> Ticks {
        self.shown().fold(Ticks::ZERO, |sum, slide| sum + slide.length())
    }

    pub fn clicks(&self) -> usize {
        self.shown().map(|slide| slide.pace.clicks.len()).sum()
    }

    pub fn effects(&self) -> usize {
        self.shown().map(|slide| slide.pace.effects).sum()
    }

    /// The warnings about what the deck rightly asks for, and kinedeck leaves out or simplifies.
    pub fn unsupported(&self) -> impl Iterator<Item = &SlideWarning> {
        self.warnings.iter().filter(|found| !FAULTS.contains(&found.warning.code))
    }

    /// The warnings about what is missing from the file or damaged in it, which no application could show.
    pub fn faults(&self) -> impl Iterator<Item = &SlideWarning> {
        self.warnings.iter().filter(|found| FAULTS.contains(&found.warning.code))
    }

    /// Fails as a strict run would: on the first warning about dropped content.
    pub fn require_complete(&self) -> Result<(), Error> {
        Ok(self.warnings.iter().try_for_each(|warning| warning.tolerate(true))?)
    }

    fn format_name(&self) -> &'static str {
        match self.format {
            Format::Odp => "odp",
            Format::FlatOdp => "fodp",
            Format::Pptx => "pptx",
        }
    }

    pub fn to_json(&self) -> Value {
        let slide = |(slide, number): (&SlideInfo, usize)| {
            json!({
                "number": number,
                "title": slide.title,
                "hidden": slide.hidden,
                "clicks": slide.pace.clicks.len(),
                "click_times": slide.pace.clicks.iter().map(|time| round(time.seconds())).collect::<Vec<_>>(),
                "effects": slide.pace.effects,
                "transition_seconds": round(slide.pace.transition.seconds()),
                "seconds": round(slide.length().seconds()),
                "notes": slide.notes,
                "shapes": slide.shapes.iter().map(ShapeInfo::to_json).collect::<Vec<_>>(),
            })
        };
        let warning = |SlideWarning { slide, warning }: &SlideWarning| {
            let dropped = warning.loss == Loss::Dropped;
            json!({ "slide": slide, "shape": warning.shape, "code": warning.code, "dropped": dropped, "message": warning.message })
        };
        let font = |(wanted, used): &(String, String)| json!({ "wanted": wanted, "used": used });
        json!({
            "format": self.format_name(),
            "title": self.title,
            "width": round(self.width),
            "height": round(self.height),
            "clicks": self.clicks(),
            "effects": self.effects(),
            "seconds": round(self.length().seconds()),
            "substituted_fonts": self.substituted_fonts.iter().map(font).collect::<Vec<_>>(),
            "unsupported": self.unsupported().map(warning).collect::<Vec<_>>(),
            "faults": self.faults().map(warning).collect::<Vec<_>>(),
            "slides": self.slides.iter().zip(1..).map(slide).collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Info {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (count, seconds) = (self.slides.len(), self.length().seconds().round() as u64);
        writeln!(out, "format   {}, {:.0} x {:.0} pt", self.format_name(), self.width, self.height)?;
        match count - self.shown().count() {
            0 => writeln!(out, "slides   {count}")?,
            hidden => writeln!(out, "slides   {count} ({hidden} hidden)")?,
        }
        writeln!(out, "clicks   {}\neffects  {}", self.clicks(), self.effects())?;
        writeln!(out, "length   {}:{:02}\n\nslide  clicks  effects  seconds  title", seconds / 60, seconds % 60)?;
        for (slide, number) in self.slides.iter().zip(1..) {
            let (clicks, effects, seconds) = (slide.pace.clicks.len(), slide.pace.effects, slide.length().seconds());
            let hidden = if slide.hidden { "(hidden) " } else { "" };
            writeln!(out, "{number:5}  {clicks:6}  {effects:7}  {seconds:7.1}  {hidden}{}", slide.title)?;
        }
        if !self.substituted_fonts.is_empty() {
            writeln!(out, "\nfonts substituted")?;
            self.substituted_fonts.iter().try_for_each(|(wanted, used)| writeln!(out, "  {wanted} -> {used}"))?;
        }
        let lists: [(_, Vec<_>); 2] =
            [("not supported", self.unsupported().collect()), ("faults in the file", self.faults().collect())];
        for (heading, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            writeln!(out, "\n{heading}")?;
            list.iter().try_for_each(|found| writeln!(out, "  {found} [{}]", found.warning.code))?;
        }
        Ok(())
    }
}
