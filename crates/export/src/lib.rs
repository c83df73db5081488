//! Writes video, stills and PDF.
