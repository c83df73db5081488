//! Text, in stages: runs become spans of one font and direction (`spans`), spans become clusters of glyphs
//! (`shaping`), clusters are broken into lines (`lines`), lines are stacked in their box (`block`), and drawn (`draw`).
//!
//! Shaping is in ems, so autofit tries sizes without shaping again.

mod autofit;
mod block;
mod bullet;
mod draw;
mod for_impress;
mod impress;
mod ink;
mod lines;
mod look;
mod numerals;
mod paragraph;
mod restated;
mod shaping;
mod spacing;
mod spans;
mod stack;
mod steps;
mod warp;

use std::sync::LazyLock;

use kinedeck_model::{Paragraph, Shadow, Style};
use kinedeck_picture::Color;

pub use self::block::Block;
pub use self::draw::SetParagraph;
use crate::Restyle;

/// The text of a shape or a cell.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub paragraphs: &'a [Paragraph],
    pub style: &'a Style,
    /// The colour of the fill under it.
    pub behind: Option<Color>,
    /// For runs with no shadow of their own.
    pub shadow: Option<&'a Shadow>,
    pub changes: &'a Restyle,
}

impl<'a> Text<'a> {
    /// As it was authored, with no fill behind it and no shadow from its shape.
    pub fn plain(paragraphs: &'a [Paragraph], style: &'a Style) -> Self {
        static UNCHANGED: LazyLock<Restyle> = LazyLock::new(Restyle::default);
        Self { paragraphs, style, behind: None, shadow: None, changes: &UNCHANGED }
    }
}
