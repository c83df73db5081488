//! What a page's formatting is resolved under. OpenDocument has no themes, so colours and fonts are written out.

use std::cell::RefCell;
use std::sync::Arc;

use kinedeck_model::resolve::Palette;
use kinedeck_model::{Color, Deck, Limits, Page, TextRules, Theme, Warning};

use super::values::hex;

pub struct Scheme {
    pub palette: Palette,
    pub theme: Option<Arc<Theme>>,
    pub rules: TextRules,
    pub limits: Limits,
    /// What could not be said, in the properties worked out since this was last emptied.
    pub lost: RefCell<Vec<Warning>>,
    /// The same for what was read. The file has those in a form of its own, which stays.
    pub kept: RefCell<Vec<Warning>>,
}

impl Scheme {
    pub fn new(deck: &Deck, page: &Page) -> Self {
        Self {
            palette: Palette::of(page),
            theme: page.chain().find_map(|page| page.theme.clone()),
            rules: deck.text_rules,
            limits: deck.limits,
            lost: RefCell::default(),
            kept: RefCell::default(),
        }
    }

    /// Its digits, and its opacity from 0 to 1.
    pub fn color(&self, color: &Color) -> (String, f64) {
        let resolved = self.palette.resolve(color);
        let levels = resolved.to_rgba8();
        (hex([levels.r, levels.g, levels.b]), resolved.components[3].into())
    }

    pub fn approximate(&self, code: &'static str, message: &str) {
        self.lost.borrow_mut().push(Warning::approximated(code, message));
    }

    pub fn drop(&self, code: &'static str, message: &str) {
        self.lost.borrow_mut().push(Warning::dropped(code, message));
    }

    /// Works out what the file has already, which loses nothing.
    pub fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let count = self.lost.borrow().len();
        let result = work();
        self.kept.borrow_mut().extend(self.lost.borrow_mut().drain(count..));
        result
    }
}
