#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod instruments;
mod mutations;
mod odp;
mod pptx;
