mod instruments;
mod odp;
mod pptx;
