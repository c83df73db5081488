use std::sync::Arc;

use crate::{Effects, Fill, LineStyle, ParagraphStyle, Solid, TextBoxStyle};

/// Sparse formatting of a shape or a table cell. Whatever it leaves as `None` comes from `parent`.
///
/// Readers turn placeholder matching, theme references and named styles into this one chain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub name: Option<String>,
    pub parent: Option<Arc<Style>>,
    pub fill: Option<Fill>,
    pub line: LineStyle,
    pub effects: Option<Arc<Effects>>,
    pub solid: Option<Arc<Solid>>,
    pub text_box: TextBoxStyle,
    /// By outline level. Each wins over this style's `paragraph`, which wins over all of `parent`.
    pub levels: Vec<ParagraphStyle>,
    pub paragraph: ParagraphStyle,
}

impl Style {
    /// This style, then its ancestors.
    pub fn chain(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |style| style.parent.as_deref())
    }
}
