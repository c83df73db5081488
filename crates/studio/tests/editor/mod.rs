mod console;
mod files;
mod harness;
mod shell;
mod slides;
mod timeline;
