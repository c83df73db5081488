#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod archive;
mod bad_files;
mod charts;
mod odp;
mod pptx;
