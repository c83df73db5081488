//! Writes video, stills and PDF.
//!
//! Every file is written beside its target and renamed when whole, so a failure spoils nothing.

mod error;
mod job;
mod monitor;
mod output;
pub mod painting;
pub mod pdf;
pub mod stills;
pub mod video;

pub use error::ExportError;
pub use job::Job;
pub use monitor::*;
pub use output::{Output, discard_drafts};
