use kinedeck::{Error, Monitor, Source};

use crate::arguments::{Arguments, Command, Listing};
use crate::console;

pub fn run(arguments: Arguments, monitor: &Monitor) -> Result<(), Error> {
    let deck = match &arguments.command {
        Command::List { what: Listing::Transitions } => return console::print(&kinedeck::transition_list()),
        Command::List { what: Listing::Effects } => return console::print(&crate::effects::list()),
        Command::Completions { shell } => return crate::manual::completions(*shell),
        Command::Man { folder } => return crate::manual::pages(folder),
        #[cfg(feature = "studio")]
        Command::Play(_) | Command::Edit(_) => return Err(Error::BadCall("windows need the main thread".into())),
        Command::Render(render) => &render.deck,
        Command::Frame(frame) => &frame.deck,
        Command::Trace(trace) => &trace.deck,
        Command::Info(info) => &info.deck,
        Command::Convert { deck, .. } => deck,
    };
    // Fonts are listed while the deck is read.
    std::thread::spawn(|| kinedeck::system_fonts().prepare());
    let talk = arguments.opener().open(Source::Path(deck.clone()))?;
    let options = arguments.options(&talk)?;
    match &arguments.command {
        Command::Render(render) => talk.render(&render.output, &options, monitor).map(drop),
        Command::Frame(frame) => talk.save_frame(frame.slide, arguments.moment(), &frame.output, &options, monitor),
        Command::Trace(trace) => talk.trace(trace.slide, trace.fps, std::io::stdout(), &options, monitor),
        Command::Convert { output, .. } => talk.convert(output, &options, monitor),
        Command::Info(request) => {
            let info = talk.info(&options)?;
            console::print(&if request.json { format!("{:#}", info.to_json()) } else { info.to_string() })?;
            if options.strict { info.require_complete() } else { Ok(()) }
        }
        _ => Ok(()),
    }
}
