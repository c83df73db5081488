mod harness;
mod shell;
