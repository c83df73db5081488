use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use kinedeck_model::timing::Part;
use kinedeck_model::{Action, Deck, Emu, Fill, Paragraph, Run, Shape, Slide, Warning};
use kinedeck_picture::kurbo::{BezPath, Point, Rect, Shape as _, Size};
use kinedeck_picture::{Color, Item, Layer, Picture, Sheet};

use crate::Fonts;
use crate::context::{Context, Report, Setting};
use crate::paint::fill;
use crate::shape::{self, Surroundings};
use crate::text::SetParagraph;

/// One slide, laid out.
pub struct Stage {
    pub slide: Arc<Slide>,
    pub size: Size,
    pub background: Arc<Picture>,
    /// The shapes of the master and the layout.
    pub master: Arc<Picture>,
    /// Back to front, without hidden shapes and empty placeholders.
    pub shapes: Vec<Arc<StagedShape>>,
    /// From layout; those from reading are in `slide`.
    pub warnings: Vec<Warning>,
    /// Each family that was asked for and not found, with the one used.
    pub substitutions: BTreeSet<(String, String)>,
    pub(crate) setting: Setting,
    /// Of the background and the master, then of each of `shapes`.
    reports: Vec<Report>,
}

/// A shape, with every group's transform already applied.
pub struct StagedShape {
    pub shape: Arc<Shape>,
    pub center: Point,
    /// Before rotation.
    pub size: Size,
    /// Degrees clockwise.
    pub rotation: f64,
    /// All but the text and the members: shadow, fill, picture, line, or a whole table.
    pub body: Arc<Picture>,
    /// A chart that effects build has these, back to front, instead of a body.
    pub pieces: Vec<StagedPiece>,
    /// One for each paragraph of the shape's text, empty ones included.
    pub paragraphs: Vec<StagedParagraph>,
    pub members: Vec<Arc<StagedShape>>,
    /// The geometry's paths, for hit tests and colliders.
    pub outline: BezPath,
    pub fill_color: Option<Color>,
    pub line_color: Option<Color>,
    /// Areas of text that are links.
    pub links: Vec<(Rect, Action)>,
    /// The text does not fit its box.
    pub overflows: bool,
    /// What autofit multiplies its font sizes by.
    pub font_scale: f64,
    pub(crate) surroundings: Surroundings,
}

/// What one [`Part::Graphic`] names, less any narrower part that has a piece of its own.
pub struct StagedPiece {
    pub part: Part,
    pub picture: Arc<Picture>,
    pub bounds: Rect,
}

pub struct StagedParagraph {
    /// With its bullet.
    pub picture: Arc<Picture>,
    /// The upright box of its lines.
    pub bounds: Rect,
    /// The colour of its first run.
    pub color: Color,
    pub(crate) source: SetParagraph,
    pub(crate) letters: OnceLock<Vec<Letter>>,
}

/// One grapheme cluster that has ink, or a bullet. A paragraph's letters together draw the same as its picture.
pub struct Letter {
    pub text: String,
    /// Characters before it in its paragraph; 0 for the bullet.
    pub offset: u32,
    /// Counted within the paragraph; the bullet belongs to the first word.
    pub word: u32,
    pub picture: Arc<Picture>,
    /// The upright box of its advance and line height.
    pub bounds: Rect,
    pub color: Color,
}

/// What effects can change that needs a shape to be laid out again. `None` keeps what was authored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restyle {
    pub fill_color: Option<Color>,
    pub filled: Option<bool>,
    pub line_color: Option<Color>,
    pub stroked: Option<bool>,
    /// Factors on the sides of its box, about the centre. A negative one flips it.
    pub stretch: Option<(f64, f64)>,
    /// Applied in order.
    pub text: Vec<(TextSpan, TextRestyle)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextSpan {
    All,
    Paragraph(u32),
    /// By [`Letter::offset`].
    Characters {
        paragraph: u32,
        range: std::ops::Range<u32>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextRestyle {
    pub color: Option<Color>,
    pub size_factor: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub family: Option<String>,
}

impl StagedParagraph {
    /// The outlines of its letters, before any warp.
    pub fn lettering(&self) -> BezPath {
        self.source.lettering()
    }

    /// In reading order. Made on first use, and the same `Arc`s from then on.
    pub fn letters(&self) -> &[Letter] {
        self.letters.get_or_init(|| self.source.letters())
    }
}

impl Stage {
    /// Lays out `deck.slides[index]`.
    pub fn new(deck: &Deck, index: usize, fonts: &Arc<Fonts>) -> Self {
        Self::reusing(Setting::new(deck, index, fonts), None)
    }

    /// Lays out `deck.slides[index]`, an edit of this stage's slide. Shapes that are the same `Arc` are not laid out
    /// again, and keep their pictures, so renderers repaint only what the edit touched.
    #[must_use]
    pub fn updated(&self, deck: &Deck, index: usize) -> Self {
        let setting = Setting::new(deck, index, &self.setting.fonts);
        let earlier = setting.is_like(&self.setting).then_some(self);
        Self::reusing(setting, earlier)
    }

    fn reusing(setting: Setting, earlier: Option<&Self>) -> Self {
        let report = RefCell::default();
        let context = Context { setting: &setting, report: &report, shape_name: "" };
        let stage = |shape| shape::stage(shape, &Surroundings::SLIDE, &Restyle::default(), context);
        let slide = setting.slide.clone();

        let backdrop = || {
            let background = Picture::new(fill::background(&setting.size.to_rect().to_path(0.0), context));
            let mut inherited = Vec::new();
            inherited_shapes(&slide).into_iter().for_each(|shape| stage(shape).push_layers(&mut inherited));
            if let Some(refusal) = slide.refusal() {
                let notice = notice(&refusal.message, setting.size);
                shape::stage(&notice, &Surroundings::SLIDE, &Restyle::default(), context).push_layers(&mut inherited);
            }
            (background, Picture::new(inherited.into_iter().map(Item::Layer).collect()), report.take())
        };
        let kept = earlier.map(|stage| (stage.background.clone(), stage.master.clone(), stage.reports[0].clone()));
        let (background, master, first_report) = kept.unwrap_or_else(backdrop);

        let known = earlier.iter().flat_map(|stage| stage.shapes.iter().zip(&stage.reports[1..]));
        let known: HashMap<_, _> = known.map(|pair| (Arc::as_ptr(&pair.0.shape), pair)).collect();
        let (mut shapes, mut reports) = (Vec::new(), vec![first_report]);
        for shape in slide.page.shapes.iter().filter(|shape| shape::is_shown(shape)) {
            let kept = known.get(&Arc::as_ptr(shape)).map(|&(staged, report)| (staged.clone(), report.clone()));
            let (staged, report) = kept.unwrap_or_else(|| (stage(shape), report.take()));
            shapes.push(staged);
            reports.push(report);
        }
        let warnings = reports.iter().flat_map(|report| report.warnings.clone()).collect();
        let substitutions = reports.iter().flat_map(|report| report.substitutions.clone()).collect();
        Self { slide, size: setting.size, background, master, shapes, warnings, substitutions, setting, reports }
    }

    /// Lays one shape of this stage, at any depth, out again. The changes reach a group's members and a table's text.
    pub fn restyle(&self, shape: &Arc<StagedShape>, changes: &Restyle) -> Arc<StagedShape> {
        if *changes == Restyle::default() {
            return shape.clone();
        }
        let context = Context { setting: &self.setting, report: &RefCell::default(), shape_name: "" };
        shape::stage(&shape.shape, &shape.surroundings, changes, context)
    }

    /// Lays out a shape that the slide does not hold, as if it lay there.
    pub fn lay_out(&self, shape: &Arc<Shape>) -> Arc<StagedShape> {
        let context = Context { setting: &self.setting, report: &RefCell::default(), shape_name: "" };
        shape::stage(shape, &Surroundings::SLIDE, &Restyle::default(), context)
    }

    /// A colour from the slide's timing tree, under the slide's theme.
    pub fn color(&self, color: &kinedeck_model::Color) -> Color {
        self.setting.palette.resolve(color)
    }

    /// The slide as authored, with no effect applied.
    pub fn sheet(&self) -> Sheet {
        let mut layers = vec![Layer::new(self.background.clone()), Layer::new(self.master.clone())];
        for shape in &self.shapes {
            shape.push_layers(&mut layers);
        }
        Sheet { size: self.size, layers }
    }
}

impl StagedShape {
    /// Its box, with its flips and shear.
    pub fn frame(&self) -> crate::frame::Frame {
        let placed = self.surroundings.space.place(&self.shape.placement);
        crate::frame::Frame { center: self.center, size: self.size, ..placed }
    }

    /// Adds the body, each paragraph and the members, as they were authored.
    pub fn push_layers(&self, layers: &mut Vec<Layer>) {
        let body = std::iter::once(&self.body).chain(self.pieces.iter().map(|piece| &piece.picture));
        let pictures = body.chain(self.paragraphs.iter().map(|paragraph| &paragraph.picture));
        layers.extend(pictures.filter(|picture| picture.bounds().is_some()).cloned().map(Layer::new));
        for member in &self.members {
            member.push_layers(layers);
        }
    }
}

/// Output refuses a slide that is past a limit. A window must show something for it, and shows why.
fn notice(message: &str, size: Size) -> Arc<Shape> {
    let mut run = Run { text: message.into(), ..Run::default() };
    run.style.fill = Some(Fill::Solid(kinedeck_model::Color::rgb([0xb0, 0, 0])));
    let mut shape = Shape { text: vec![Paragraph { runs: vec![run], ..Paragraph::default() }], ..Shape::default() };
    shape.style.fill = Some(Fill::Solid(kinedeck_model::Color::rgb([0xff; 3])));
    let bounds = &mut shape.placement.bounds;
    (bounds.width, bounds.height) = (Emu::from_points(size.width), Emu::from_points(size.height));
    Arc::new(shape)
}

/// The shapes that a slide shows of its master and then of its layout.
fn inherited_shapes(slide: &Slide) -> Vec<&Arc<Shape>> {
    let mut pages = Vec::new();
    let mut hidden = false;
    for (child, page) in slide.page.chain().zip(slide.page.chain().skip(1)) {
        hidden |= child.hides_parent_shapes;
        pages.push((page, hidden));
    }
    let shown = |shape: &Shape, hidden: bool| {
        !hidden && shape::is_shown(shape) && shape.placeholder.is_none_or(|kind| slide.footers.shown.contains(&kind))
    };
    pages
        .iter()
        .rev()
        .flat_map(|&(page, hidden)| page.shapes.iter().filter(move |shape| shown(shape, hidden)))
        .collect()
}
