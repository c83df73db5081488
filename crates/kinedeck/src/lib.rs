//! Slides that move: open, play and render ODP and PPTX decks.
