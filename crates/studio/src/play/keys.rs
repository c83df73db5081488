//! What each key does, and the help that says so.

use kinedeck::motion::Input;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play(Input),
    /// Also goes on or back, where there is nothing to move over.
    Arrow {
        columns: isize,
        rows: isize,
    },
    Digit(u8),
    Enter,
    Backspace,
    Escape,
    Black,
    White,
    Pen,
    Laser,
    Erase,
    Overview,
    Help,
    ResetTimer,
    FullScreen,
    SwapDisplays,
}

pub const HELP: [(&str, &str); 12] = [
    ("Space, Right, Down, Page Down, Enter, click", "Next"),
    ("Left, Up, Page Up, Backspace, right click", "Previous"),
    ("Home, End", "First slide, last slide"),
    ("A number, then Enter", "Go to that slide"),
    ("B or full stop, W or comma", "Black screen, white screen"),
    ("G", "Overview of all slides"),
    ("P, E", "Pen, erase its ink"),
    ("L", "Laser pointer"),
    ("F, S", "Full screen, swap displays"),
    ("R", "Reset the timer"),
    ("?", "This help"),
    ("Escape", "Put away, or end the show"),
];

pub fn command(key: &Key) -> Option<Command> {
    let arrow = |columns, rows| Command::Arrow { columns, rows };
    Some(match key {
        Key::Named(named) => match named {
            NamedKey::Space | NamedKey::PageDown | NamedKey::MediaTrackNext => Command::Play(Input::Next),
            NamedKey::PageUp | NamedKey::MediaTrackPrevious => Command::Play(Input::Previous),
            NamedKey::ArrowRight => arrow(1, 0),
            NamedKey::ArrowLeft => arrow(-1, 0),
            NamedKey::ArrowDown => arrow(0, 1),
            NamedKey::ArrowUp => arrow(0, -1),
            NamedKey::Home => Command::Play(Input::FirstSlide),
            NamedKey::End => Command::Play(Input::LastSlide),
            NamedKey::Enter => Command::Enter,
            NamedKey::Backspace => Command::Backspace,
            NamedKey::Escape => Command::Escape,
            NamedKey::F1 => Command::Help,
            NamedKey::F11 => Command::FullScreen,
            _ => return None,
        },
        Key::Character(text) => match text.chars().next()?.to_ascii_lowercase() {
            digit @ '0'..='9' => Command::Digit(digit as u8 - b'0'),
            'b' | '.' => Command::Black,
            'w' | ',' => Command::White,
            'p' => Command::Pen,
            'l' => Command::Laser,
            'e' => Command::Erase,
            'g' => Command::Overview,
            'r' => Command::ResetTimer,
            'f' => Command::FullScreen,
            's' => Command::SwapDisplays,
            '?' => Command::Help,
            _ => return None,
        },
        _ => return None,
    })
}

/// On a keyboard of another script, a letter stands for the one that a Latin keyboard has in its place.
pub fn in_latin(key: &Key, place: PhysicalKey) -> Key {
    use KeyCode::{Comma, KeyB, KeyE, KeyF, KeyG, KeyL, KeyP, KeyR, KeyS, KeyW, Period};
    let places = [KeyB, KeyW, KeyP, KeyL, KeyE, KeyG, KeyR, KeyF, KeyS, Period, Comma];
    let latin = places.into_iter().zip("bwplegrfs.,".chars()).find(|(code, _)| place == *code);
    match (key, latin) {
        (Key::Character(text), Some((_, letter))) if !text.is_ascii() => Key::Character(letter.to_string().into()),
        _ => key.clone(),
    }
}
