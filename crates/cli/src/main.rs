use std::process::ExitCode;

fn main() -> ExitCode {
    kinedeck_cli::main(std::env::args_os().collect(), None).into()
}
