mod archive;
mod bad_files;
mod pptx;
