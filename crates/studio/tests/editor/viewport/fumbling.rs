use egui::{Event, Key, Modifiers};
use kinedeck::Ticks;

use super::Author;

const TOOLS: [Key; 12] =
    [Key::V, Key::V, Key::V, Key::R, Key::T, Key::L, Key::C, Key::W, Key::B, Key::P, Key::J, Key::K];
const KEYS: [Key; 10] = [
    Key::Escape,
    Key::Enter,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::ArrowUp,
    Key::ArrowLeft,
    Key::A,
    Key::G,
    Key::Z,
];
const MODIFIERS: [Modifiers; 5] =
    [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND];

/// Any tool, key or click, mostly on the shapes and their corners.
fn fumble(author: &mut Author, random: &mut fastrand::Rng) {
    let mut place = |author: &mut Author| {
        let shape = random.choice(author.on_top()).map(|shape| author.shape(shape)).filter(|_| random.u8(..4) > 0);
        let [x, y] = [0; 2].map(|_| f64::from(random.u8(..=4)) / 4.0);
        shape.map_or((x * 700.0, y * 500.0), |shape| (shape.x + x * shape.width, shape.y + y * shape.height))
    };
    let (from, to) = (place(author), place(author));
    let modifiers = MODIFIERS[random.usize(..MODIFIERS.len())];
    match random.u8(..12) {
        0..4 => author.key(TOOLS[random.usize(..TOOLS.len())]).sweep_with(modifiers, from, to),
        4 => author.tap(from),
        5 | 6 => author.key(Key::Escape).key(Key::V).tap_twice(from).write("fi e\u{301} שלום 日本"),
        7 => author.send(Event::Cut).send(Event::Paste("one\n\ttwo".into())),
        8 => {
            author.studio().workspace.playhead.seek(Some(Ticks::from_millis(random.i64(0..3000))));
            author
        }
        _ => author.shortcut(modifiers, KEYS[random.usize(..KEYS.len())]),
    };
}

#[test]
fn whatever_is_fumbled_leaves_no_drag_open_and_can_be_undone() {
    let (mut author, mut random) = (Author::new(), fastrand::Rng::with_seed(3));
    let before = author.deck();
    for _ in 0..30 {
        fumble(&mut author, &mut random);
        assert!(!author.document().is_dragging());
    }
    assert!(author.history().len() > 5);
    author.document().go_to(0);
    assert!(std::sync::Arc::ptr_eq(&before, &author.deck()));
}
