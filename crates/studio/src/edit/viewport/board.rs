//! The shapes of the slide as the pointer meets them: where they are at the playhead, with the empty placeholders.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck::Ticks;
use kinedeck::edit::{Command, ShapeCommand, SlideCommand, view};
use kinedeck::model::resolve::Frame;
use kinedeck::model::{Content, Fill, Paragraph, Placeholder, Run, Shape, ShapeId, SlideId};
use kinedeck_layout::{Stage, StagedShape};
use kinedeck_picture::Layer;
use kinedeck_picture::kurbo::{Affine, ParamCurveNearest, PathEl, Point, Rect, Shape as _};

use super::gesture::Pointer;
use super::snap::Snapper;
use crate::edit::{Scene, Workspace};

/// Screen points. A line can be hit from this far away.
const REACH: f64 = 5.0;
const PROMPT_OPACITY: f32 = 0.45;

pub struct Board {
    pub scene: Arc<Scene>,
    pub time: Option<Ticks>,
    pub slide: SlideId,
    /// Back to front, each group before its members.
    pub items: Vec<Item>,
    indices: BTreeMap<ShapeId, usize>,
    locked: BTreeSet<(SlideId, ShapeId)>,
}

#[derive(Clone)]
pub struct Item {
    pub id: ShapeId,
    pub staged: Arc<StagedShape>,
    pub parent: Option<ShapeId>,
    /// From where it was authored to where effects have put it.
    pub pose: Affine,
    pub is_shown: bool,
    pub is_locked: bool,
    /// Of an empty placeholder: the same, with words that invite typing.
    pub prompt: Option<Arc<StagedShape>>,
}

/// A shape under the pointer.
#[derive(Clone, Debug)]
pub struct Hit {
    /// The groups around it, outermost first, and then itself.
    pub lineage: Vec<ShapeId>,
    /// On its ink, rather than on an empty part of its box.
    pub is_firm: bool,
}

/// Keeps the board until the slide, the playhead or the locks change.
#[derive(Default)]
pub struct Boards(Option<Arc<Board>>);

impl Boards {
    pub fn current(&mut self, workspace: &mut Workspace) -> Option<Arc<Board>> {
        let (scene, time) = (workspace.scene()?, workspace.playhead.time);
        let is_current = |board: &Arc<Board>| {
            Arc::ptr_eq(&board.scene, &scene) && board.time == time && board.locked == workspace.locked
        };
        if !self.0.as_ref().is_some_and(is_current) {
            self.0 = Some(Arc::new(Board::new(scene, time, workspace.locked.clone(), self.0.as_deref())));
        }
        self.0.clone()
    }
}

impl Board {
    fn new(
        scene: Arc<Scene>,
        time: Option<Ticks>,
        locked: BTreeSet<(SlideId, ShapeId)>,
        earlier: Option<&Self>,
    ) -> Self {
        let stage = scene.stage.clone();
        let mut board =
            Self { scene, time, slide: stage.slide.id, items: Vec::new(), indices: BTreeMap::new(), locked };
        let earlier = earlier.filter(|old| Arc::ptr_eq(&old.scene.stage.master, &stage.master));
        let mut staged = stage.shapes.iter().peekable();
        for shape in stage.slide.page.shapes.iter().filter(|shape| !shape.hidden) {
            if let Some(own) = staged.next_if(|own| own.shape.id == shape.id) {
                board.add(own.clone(), None, None);
                continue;
            }
            let known = earlier.and_then(|old| old.item(shape.id)).filter(|old| Arc::ptr_eq(&old.staged.shape, shape));
            let laid_out = || (stage.lay_out(shape), Some(prompt(&stage, shape)));
            let (own, prompt) = known.map_or_else(laid_out, |old| (old.staged.clone(), old.prompt.clone()));
            board.add(own, None, prompt);
        }
        for pose in time.map(|time| board.scene.clip().poses(time.max(Ticks::ZERO))).unwrap_or_default() {
            if let Some(index) = board.indices.get(&pose.shape) {
                (board.items[*index].pose, board.items[*index].is_shown) = (pose.transform, pose.opacity > 0.0);
            }
        }
        board
    }

    fn add(&mut self, staged: Arc<StagedShape>, parent: Option<ShapeId>, prompt: Option<Arc<StagedShape>>) {
        let id = staged.shape.id;
        let is_locked = self.locked.contains(&(self.slide, id))
            || parent.and_then(|group| self.item(group)).is_some_and(|group| group.is_locked);
        let is_shown = prompt.is_none() || self.time.is_none();
        self.indices.insert(id, self.items.len());
        self.items.push(Item {
            id,
            staged: staged.clone(),
            parent,
            pose: Affine::IDENTITY,
            is_shown,
            is_locked,
            prompt,
        });
        staged.members.iter().for_each(|member| self.add(member.clone(), Some(id), None));
    }

    pub fn area(&self) -> Rect {
        self.scene.stage.size.to_rect()
    }

    pub fn item(&self, id: ShapeId) -> Option<&Item> {
        self.indices.get(&id).map(|index| &self.items[*index])
    }

    /// Outermost first, and the shape itself last.
    pub fn lineage(&self, id: ShapeId) -> Vec<ShapeId> {
        let mut lineage: Vec<_> = std::iter::successors(Some(id), |id| self.item(*id)?.parent).collect();
        lineage.reverse();
        lineage
    }

    /// Those of `shapes` that an edit acts on, back to front: not locked, and not within another of them.
    pub fn roots(&self, shapes: &[ShapeId]) -> Vec<&Item> {
        let chosen: BTreeSet<_> = shapes.iter().collect();
        let is_root = |item: &&Item| {
            chosen.contains(&item.id) && !self.lineage(item.id).iter().rev().skip(1).any(|id| chosen.contains(id))
        };
        self.items.iter().filter(is_root).filter(|item| !item.is_locked).collect()
    }

    /// What a click or a marquee can reach outside groups.
    pub fn outermost(&self) -> impl DoubleEndedIterator<Item = &Item> {
        self.items.iter().filter(|item| item.parent.is_none() && item.is_shown && !item.is_locked)
    }

    /// The box that commands speak of. Text may have grown the one that is drawn.
    pub fn authored(&self, item: &Item) -> Frame {
        view::frame(&self.scene.deck, self.slide, item.id).unwrap_or_else(|_| item.staged.frame())
    }

    /// Ink wins over an empty box in front of it, so that a large text box does not shield what lies behind.
    pub fn hit(&self, pointer: Pointer, is_wanted: impl Fn(&Item) -> bool) -> Option<Hit> {
        let is_leaf = |item: &&Item| item.is_shown && !item.is_locked && item.staged.members.is_empty();
        let mut leaves = self.items.iter().rev().filter(is_leaf).filter(|item| is_wanted(item));
        let firm = leaves.clone().find(|item| item.is_inked(pointer.at, REACH * pointer.pixel));
        let item = firm.or_else(|| leaves.find(|item| item.encloses(pointer.at)))?;
        Some(Hit { lineage: self.lineage(item.id), is_firm: firm.is_some() })
    }

    /// To the slide, and to the shapes that are beside `moving` or the groups around it.
    pub fn snapper(&self, moving: &[ShapeId]) -> Snapper {
        let families: BTreeSet<_> = moving.iter().flat_map(|id| self.lineage(*id)).collect();
        let is_beside = |item: &&Item| {
            let is_near = item.parent.is_none_or(|group| families.contains(&group) && !moving.contains(&group));
            let is_connector = matches!(item.staged.shape.content, Content::Connector { .. });
            item.is_shown && is_near && !is_connector && !families.contains(&item.id)
        };
        Snapper::new(self.area(), self.items.iter().filter(is_beside).map(Item::posed_extent).collect())
    }

    pub fn prompts(&self, except: Option<ShapeId>) -> impl Iterator<Item = Layer> {
        let shown = self.items.iter().filter(move |item| item.is_shown && Some(item.id) != except);
        let paragraphs = shown.filter_map(|item| item.prompt.as_ref()).flat_map(|prompt| &prompt.paragraphs);
        paragraphs.map(|paragraph| Layer { opacity: PROMPT_OPACITY, ..Layer::new(paragraph.picture.clone()) })
    }

    pub fn on_shape(&self, id: ShapeId, command: ShapeCommand) -> Command {
        Command::Shape(self.slide, id, command)
    }

    pub fn on_slide(&self, command: SlideCommand) -> Command {
        Command::Slide(self.slide, command)
    }
}

impl Item {
    pub fn extent(&self) -> Rect {
        self.staged.frame().extent()
    }

    pub fn posed_extent(&self) -> Rect {
        let frame = self.staged.frame();
        (self.pose * frame.transform()).transform_rect_bbox(frame.own_box())
    }

    pub fn line_ends(&self) -> Option<[Point; 2]> {
        view::line_ends(&self.staged.shape, &self.staged.frame())
    }

    pub fn is_table(&self) -> bool {
        matches!(self.staged.shape.content, Content::Table(_))
    }

    /// Words are what it is for: it has some, or it is an empty placeholder or a table.
    pub fn is_text(&self) -> bool {
        let has_words = self.staged.shape.text.iter().any(|paragraph| !paragraph.runs.is_empty());
        has_words || self.prompt.is_some() || self.is_table()
    }

    pub fn takes_text(&self) -> bool {
        self.is_text() || self.staged.shape.content == Content::Plain && self.line_ends().is_none()
    }

    fn encloses(&self, point: Point) -> bool {
        let outline = &self.staged.outline;
        outline.elements().contains(&PathEl::ClosePath) && outline.contains(self.pose.inverse() * point)
    }

    fn is_inked(&self, point: Point, reach: f64) -> bool {
        let (staged, own) = (self.prompt.as_ref().unwrap_or(&self.staged), self.pose.inverse() * point);
        let is_filled =
            staged.shape.style.chain().find_map(|style| style.fill.as_ref()).is_some_and(|fill| *fill != Fill::None);
        let is_solid = !matches!(staged.shape.content, Content::Plain | Content::Connector { .. }) || is_filled;
        let is_on_line = || {
            staged.outline.control_box().inflate(reach, reach).contains(own)
                && staged.outline.segments().any(|segment| segment.nearest(own, 0.1).distance_sq <= reach * reach)
        };
        let mut lines = staged.paragraphs.iter().filter(|paragraph| paragraph.picture.bounds().is_some());
        own.is_finite()
            && (lines.any(|paragraph| paragraph.bounds.contains(own))
                || is_solid && self.encloses(point)
                || (staged.line_color.is_some() || self.prompt.is_some()) && is_on_line())
    }
}

/// The upright box around all of them.
pub fn extent(items: &[&Item]) -> Option<Rect> {
    items.iter().map(|item| item.extent()).reduce(|a, b| a.union(b))
}

pub fn ids(items: &[&Item]) -> Vec<ShapeId> {
    items.iter().map(|item| item.id).collect()
}

fn prompt(stage: &Stage, shape: &Shape) -> Arc<StagedShape> {
    let words = match shape.placeholder {
        Some(Placeholder::Title) => "Click to add a title",
        Some(Placeholder::Subtitle) => "Click to add a subtitle",
        Some(Placeholder::Body | Placeholder::Object) | None => "Click to add text",
        Some(other) => view::placeholder_name(other),
    };
    let first = shape.text.first().cloned().unwrap_or_default();
    let runs = vec![Run { text: words.into(), style: first.end_style.clone(), ..Run::default() }];
    stage.lay_out(&Arc::new(Shape { text: vec![Paragraph { runs, ..first }], ..shape.clone() }))
}
