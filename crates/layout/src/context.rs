//! What every shape of a slide is laid out with.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::{self as model, Deck, EmbeddedFont, Fill, Limits, Slide, TextRules, Theme, Warning};
use kinedeck_picture::Color;
use kinedeck_picture::kurbo::Size;

use crate::Fonts;
use crate::paint::color::Palette;

/// The parts of a deck that one slide's layout reads.
#[derive(Clone)]
pub struct Setting {
    pub fonts: Arc<Fonts>,
    pub slide: Arc<Slide>,
    pub size: Size,
    pub theme: Option<Arc<Theme>>,
    pub palette: Palette,
    pub background: Fill,
    pub rules: TextRules,
    pub old_mac_text: bool,
    pub adds_paragraph_spaces: bool,
    pub embedded_fonts: Vec<Arc<EmbeddedFont>>,
    pub limits: Limits,
    pub slide_number: u64,
    pub slide_count: usize,
}

impl Setting {
    pub fn new(deck: &Deck, index: usize, fonts: &Arc<Fonts>) -> Self {
        let slide = deck.slides[index].get().clone();
        let pages = slide.page.chain();
        let theme = pages.clone().find_map(|page| page.theme.clone());
        let background = pages.clone().find_map(|page| page.background.clone()).unwrap_or(Fill::None);
        Self {
            fonts: fonts.clone(),
            slide: slide.clone(),
            size: Size::new(deck.width.points(), deck.height.points()),
            palette: Palette::of(&slide.page),
            theme,
            background,
            rules: deck.text_rules,
            old_mac_text: deck.old_mac_text,
            adds_paragraph_spaces: deck.adds_paragraph_spaces || deck.text_rules == TextRules::PowerPoint,
            embedded_fonts: deck.fonts.clone(),
            limits: deck.limits,
            slide_number: u64::from(deck.first_slide_number) + index as u64,
            slide_count: deck.slides.len(),
        }
    }

    /// Whether a shape is laid out the same under both, and the background and the master look the same.
    pub fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.slide.page, &other.slide.page);
        own.parent.as_ref().map(Arc::as_ptr) == others.parent.as_ref().map(Arc::as_ptr)
            && (&own.name, own.hides_parent_shapes, own.color_map)
                == (&others.name, others.hides_parent_shapes, others.color_map)
            && (&self.theme, &self.background, &self.slide.footers)
                == (&other.theme, &other.background, &other.slide.footers)
            && (self.size, self.rules, self.slide_number, self.slide_count)
                == (other.size, other.rules, other.slide_number, other.slide_count)
    }
}

#[derive(Clone, Default)]
pub struct Report {
    pub warnings: Vec<Warning>,
    pub substitutions: BTreeSet<(String, String)>,
}

/// A setting, the shape in hand, and the report that its problems go to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub setting: &'a Setting,
    pub report: &'a RefCell<Report>,
    pub shape_name: &'a str,
}

impl Context<'_> {
    pub fn color(self, color: &model::Color) -> Color {
        self.setting.palette.resolve(color)
    }

    pub fn is_impress(self) -> bool {
        self.setting.rules == TextRules::Impress
    }

    pub fn warn(self, warning: Warning) {
        let warning = warning.on_shape(self.shape_name);
        let warnings = &mut self.report.borrow_mut().warnings;
        // One shape's warnings are consecutive, so a short look back finds repeats.
        if !warnings.iter().rev().take(32).any(|earlier| *earlier == warning) {
            warnings.push(warning);
        }
    }
}
