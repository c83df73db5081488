mod odp;
mod pptx;
