//! The model holds no NaN, so each part of it equals itself.
//!
//! Told so, `Arc` takes equal pointers as equal without looking. Comparing two states of a slide then costs what
//! differs, rather than its layout, its master and the chain of styles behind every shape.

use crate::timing::Node;
use crate::{Media, Page, PictureFill, Shape, Slide, Style, Theme};

impl Eq for Media {}
impl Eq for Node {}
impl Eq for Page {}
impl Eq for PictureFill {}
impl Eq for Shape {}
impl Eq for Slide {}
impl Eq for Style {}
impl Eq for Theme {}
