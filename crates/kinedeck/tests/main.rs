#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod effects;
mod instruments;
mod limits;
mod odp;
mod pptx;
mod spellings;
