mod console;
mod files;
mod harness;
mod shell;
