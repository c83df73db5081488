mod diagrams;
mod editor;
pub mod fixture;
mod ink;
mod reading;
mod saving_shapes;
mod saving_slides;
mod transitions;
mod variants;
