mod archive;
mod bad_files;
mod charts;
mod odp;
mod pptx;
