mod instruments;
mod mutations;
mod odp;
mod pptx;
