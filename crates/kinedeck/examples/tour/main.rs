//! Writes the tour: `cargo run --example tour -- examples/tour.odp`.
//!
//! To add a slide, write a function in [`slides`] and list it in [`slides::ALL`]. The README's picture is made with:
//!
//! ```text
//! kinedeck render examples/tour.odp -o docs/tour.gif --slides 1-7 --width 512 --fps 12.5 \
//!     --hold 2 --click-pause 0.35 --quality 55
//! ```

mod author;
mod slides;

use kinedeck::edit::{Command, DeckCommand};
use kinedeck::{Error, Limits, Presentation};

fn main() -> Result<(), Error> {
    let output = std::env::args().nth(1).ok_or_else(|| Error::BadCall("usage: tour OUTPUT".into()))?;
    let mut deck = Presentation::from_bytes(&include_bytes!("master.fodp")[..], Limits::default())?;
    deck.edit().apply(Command::Deck(DeckCommand::SetTitle("A tour of kinedeck".into())))?;
    for slide in slides::ALL {
        deck.edit().transaction("Add a slide", slide)?;
    }
    deck.save(output)?.iter().for_each(|loss| eprintln!("{loss}"));
    Ok(())
}
