//! `scramble DECK OUTPUT [COUNT [SEED]]` makes random edits, saves them, and checks the laws of saving.

use std::process::ExitCode;

use kinedeck::edit::scramble::scramble;
use kinedeck::{Error, Presentation, differences};

fn main() -> Result<ExitCode, Error> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [input, output, numbers @ ..] = &arguments[..] else {
        return Err(Error::BadCall("usage: scramble DECK OUTPUT [COUNT [SEED]]".into()));
    };
    let number = |index: usize, usual| numbers.get(index).and_then(|text| text.parse().ok()).unwrap_or(usual);
    let mut deck = Presentation::open(input)?;
    let (original, _) = deck.to_bytes(deck.format())?;
    let commands = scramble(deck.edit(), number(1, 0) as u64, number(0, 100));
    deck.save(output)?.iter().for_each(|loss| eprintln!("{input}: lost: {loss}"));

    let mut faults: Vec<_> =
        differences(deck.deck(), Presentation::open(output)?.deck()).iter().map(ToString::to_string).collect();
    deck.edit().go_to(0)?;
    if deck.to_bytes(deck.format())?.0 != original {
        faults.push("undoing everything does not give the original file".into());
    }
    faults.iter().for_each(|fault| println!("{input}: {fault}"));
    if std::env::var_os("SHOW_COMMANDS").is_some() {
        commands.iter().for_each(|command| println!("{command:?}"));
    }
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
