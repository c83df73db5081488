//! The one vocabulary of edits: explicit ids and absolute values, so that a log of commands replays.
//!
//! Lengths are points on the slide, angles are degrees clockwise, times are seconds, and indices count from 0.
//! Take the id of something new from [`crate::Editor::fresh_id`].

use std::ops::Range;

use kinedeck_model::instrument::Instrument;
use kinedeck_model::physics::{PhysicsEffect, ShapePhysics, SlidePhysics};
use kinedeck_model::timing::NodeId;
use kinedeck_model::{ShapeId, SlideId};
use kinedeck_motion::catalogue::EffectOptions;
use serde::{Deserialize, Serialize};

use crate::{
    Frame, InstrumentCommand, Link, Outline, Paint, ParagraphFormat, PictureData, RigCommand, ShapeShadow, Start,
    TextBoxFormat, TextFormat,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Deck(DeckCommand),
    Slide(SlideId, SlideCommand),
    Shape(SlideId, ShapeId, ShapeCommand),
    Text(SlideId, TextPlace, TextCommand),
    Table(SlideId, ShapeId, TableCommand),
    Effect(SlideId, NodeId, EffectCommand),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum DeckCommand {
    SetTitle(String),
    /// By default on the first layout with a title and a body, and at the end.
    AddSlide {
        id: SlideId,
        layout: Option<LayoutChoice>,
        at: Option<usize>,
    },
    /// Pairs of old and new text, for all shapes, tables and notes. A match may span runs, and takes the formatting of
    /// its first character. What one pair puts in is never matched by another.
    ReplaceText(Vec<(String, String)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a layout's name or index")]
pub enum LayoutChoice {
    Index(usize),
    Name(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum SlideCommand {
    /// The copy follows the original.
    Duplicate {
        id: SlideId,
    },
    Move {
        to: usize,
    },
    Delete,
    SetHidden(bool),
    Rename(String),
    /// `None` shows the layout's.
    SetBackground(Option<Paint>),
    /// A name from the catalogue, such as `push:left`, or `None` for no transition.
    SetTransition {
        name: Option<String>,
        duration: Option<f64>,
    },
    /// A transition written in WGSL or GLSL, as the ending of `file` says. Other applications play the transition
    /// that the slide had, or else a fade.
    SetShader {
        file: String,
        source: String,
        duration: f64,
    },
    SetTransitionDuration(f64),
    /// Leaves by itself after this long; `None` waits for a click.
    SetAdvance(Option<f64>),
    SetPhysics(SlidePhysics),
    Rig(RigCommand),
    /// In front of all others. A picture that is given one side or none keeps its proportions.
    AddShape {
        id: ShapeId,
        shape: NewShape,
        frame: Frame,
        name: Option<String>,
    },
    /// The shapes are neighbours in the tree. The group takes the place of the frontmost.
    Group {
        id: ShapeId,
        shapes: Vec<ShapeId>,
        name: Option<String>,
    },
    /// To the editor's clipboard. The deck does not change, and undo leaves the clipboard as it is.
    Copy(Vec<ShapeId>),
    /// What was copied, in front of all others, with its effects and the links within it. The backmost gets `id`.
    Paste {
        id: ShapeId,
        /// Across and down, from where the originals lay.
        #[serde(default)]
        shift: (f64, f64),
    },
    /// As copying and pasting, but the clipboard is left alone.
    DuplicateShapes {
        id: ShapeId,
        shapes: Vec<ShapeId>,
        #[serde(default)]
        shift: (f64, f64),
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum NewShape {
    /// `rectangle`, `ellipse`, `star` and so on, or any DrawingML preset.
    Figure(String),
    TextBox,
    Picture(PictureData),
    Table {
        rows: usize,
        columns: usize,
    },
    /// Its ends decide its frame.
    Connector {
        from: End,
        to: End,
        route: Route,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// Glued to the side that faces the other end.
    Shape(ShapeId),
    /// Glued to the middle of the shape's own top (0), left (1), bottom (2) or right (3).
    Side(ShapeId, usize),
    Point(f64, f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    #[default]
    Straight,
    Elbow,
    Curved,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ShapeCommand {
    /// Moves, resizes, turns or flips it.
    Place(Frame),
    /// The start of a line or a connector, or with `last` its end. Only a connector can be glued to a shape.
    MoveEnd {
        last: bool,
        to: End,
    },
    Rename(String),
    /// Alternative text.
    Describe(String),
    SetHidden(bool),
    SetFill(Paint),
    SetOutline(Outline),
    SetShadow(Option<ShapeShadow>),
    SetLink(Option<Link>),
    SetPhysics(ShapePhysics),
    /// Keeps the frame and effects. The new picture is cropped to fill the frame undistorted.
    ReplacePicture(PictureData),
    /// Fractions cut from the left, top, right and bottom of the picture.
    Crop([f64; 4]),
    /// Its place among its neighbours, from the back. Past the end is the front.
    Reorder {
        to: usize,
    },
    /// With its effects, just in front of the original.
    Duplicate {
        id: ShapeId,
        name: Option<String>,
    },
    Ungroup,
    /// With its effects, and those that it triggers.
    Delete,
    /// Adds an effect from the catalogue at the end of the slide's sequence, or of `trigger`'s.
    /// The option `by: paragraph` adds one for each paragraph; the first has `id`.
    Animate {
        id: NodeId,
        effect: String,
        #[serde(default)]
        start: Start,
        trigger: Option<ShapeId>,
        /// Only this paragraph of its text.
        paragraph: Option<u32>,
        #[serde(default)]
        options: EffectOptions,
    },
    /// The same for pose keys, a throw or a bounce. Without a `duration`, the keys or gravity decide it.
    AddInstrument {
        id: NodeId,
        instrument: Instrument,
        #[serde(default)]
        start: Start,
        trigger: Option<ShapeId>,
        duration: Option<f64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextPlace {
    Notes,
    Shape(ShapeId),
    /// A table, a row and a column.
    Cell(ShapeId, usize, usize),
}

/// In plain text, `\n` ends a paragraph and `\u{b}` breaks a line. Ranges count characters of that text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum TextCommand {
    /// Paragraphs that stay, or are only changed, keep their formatting and their effects.
    Set(String),
    /// As if the range were selected and typed over.
    Splice {
        range: Range<usize>,
        text: String,
    },
    /// Without a range, all of the text.
    Format {
        range: Option<Range<usize>>,
        format: TextFormat,
    },
    /// The range counts paragraphs.
    FormatParagraphs {
        range: Option<Range<usize>>,
        format: ParagraphFormat,
    },
    FormatBox(TextBoxFormat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum TableCommand {
    /// Formatted like its neighbour.
    InsertRow {
        at: usize,
    },
    InsertColumn {
        at: usize,
    },
    DeleteRow {
        at: usize,
    },
    DeleteColumn {
        at: usize,
    },
    SetRowHeight {
        row: usize,
        height: f64,
    },
    SetColumnWidth {
        column: usize,
        width: f64,
    },
    SetCellFill {
        row: usize,
        column: usize,
        fill: Paint,
    },
    /// The cells' text gathers in the first. One row and one column splits a merged cell.
    Merge {
        row: usize,
        column: usize,
        rows: usize,
        columns: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum EffectCommand {
    SetStart(Start),
    SetDelay(f64),
    SetDuration(f64),
    /// Its place in its sequence. Past the end is last.
    Reorder {
        to: usize,
    },
    /// A click on this shape starts it; `None` returns it to the slide's own sequence.
    SetTrigger(Option<ShapeId>),
    /// Changes these of its options, and keeps the rest. [`crate::view::effect_options`] lists those that it takes.
    SetOptions(EffectOptions),
    SetPhysics(PhysicsEffect),
    Instrument(InstrumentCommand),
    Remove,
}

impl ShapeCommand {
    /// [`ShapeCommand::Animate`] for the whole shape, with the effect's usual options.
    pub fn animate(id: NodeId, effect: &str, start: Start) -> Self {
        Self::Animate {
            id,
            effect: effect.into(),
            start,
            trigger: None,
            paragraph: None,
            options: EffectOptions::new(),
        }
    }
}

impl Command {
    /// What the history calls it when it is a step of its own.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Deck(DeckCommand::SetTitle(_)) => "Set the title",
            Self::Deck(DeckCommand::AddSlide { .. }) => "Add a slide",
            Self::Deck(DeckCommand::ReplaceText(_)) => "Replace text",
            Self::Slide(_, command) => match command {
                SlideCommand::Duplicate { .. } => "Duplicate a slide",
                SlideCommand::Move { .. } => "Move a slide",
                SlideCommand::Delete => "Delete a slide",
                SlideCommand::SetTransition { .. }
                | SlideCommand::SetShader { .. }
                | SlideCommand::SetTransitionDuration(_) => "Set a transition",
                SlideCommand::AddShape { .. } => "Add a shape",
                SlideCommand::Group { .. } => "Group shapes",
                SlideCommand::Paste { .. } => "Paste",
                SlideCommand::DuplicateShapes { .. } => "Duplicate shapes",
                SlideCommand::Rig(_) => "Change links",
                _ => "Change a slide",
            },
            Self::Shape(_, _, command) => match command {
                ShapeCommand::Place(_) | ShapeCommand::MoveEnd { .. } => "Place a shape",
                ShapeCommand::ReplacePicture(_) => "Replace a picture",
                ShapeCommand::Reorder { .. } => "Reorder a shape",
                ShapeCommand::Duplicate { .. } => "Duplicate a shape",
                ShapeCommand::Ungroup => "Ungroup shapes",
                ShapeCommand::Delete => "Delete a shape",
                ShapeCommand::Animate { .. } | ShapeCommand::AddInstrument { .. } => "Add an effect",
                _ => "Change a shape",
            },
            Self::Text(_, _, TextCommand::Set(_) | TextCommand::Splice { .. }) => "Edit text",
            Self::Text(..) => "Format text",
            Self::Table(..) => "Change a table",
            Self::Effect(_, _, EffectCommand::Remove) => "Remove an effect",
            Self::Effect(..) => "Change an effect",
        }
    }
}
