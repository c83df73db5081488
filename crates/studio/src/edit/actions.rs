//! The one table of all that the user can ask for by name. Menus, shortcuts and the palette are made from it.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icons;

use super::{PanelKind, Studio, Verb, Workspace, console, dock, export, files, palette, present, settings, viewport};

/// Each menu's title, and its groups of actions.
pub const MENUS: &[(&str, &[&[&Action]])] = &[
    (
        "File",
        &[
            &[&files::NEW, &files::OPEN],
            &[&files::SAVE, &files::SAVE_AS, &export::EXPORT],
            &[&present::FROM_START, &present::FROM_HERE],
            &[&files::QUIT],
        ],
    ),
    (
        "Edit",
        &[
            &[&UNDO, &REDO],
            &[&CUT, &COPY, &PASTE, &DUPLICATE, &DELETE],
            &[&SELECT_ALL, &super::outliner::RENAME],
            viewport::actions::TEXT_EDITING,
            &[&palette::OPEN],
        ],
    ),
    ("Insert", viewport::actions::INSERT),
    ("Arrange", viewport::actions::ARRANGE),
    ("Slide", super::slides::actions::MENU),
    (
        "Motion",
        &[
            super::timeline::actions::EFFECTS,
            viewport::actions::MOTION,
            &[&super::nodes::FOLLOW, &super::nodes::CONNECTORS],
            super::timeline::actions::PLAYING,
        ],
    ),
    ("View", &[viewport::actions::POINTERS, viewport::actions::ZOOM, viewport::actions::AIDS]),
    ("Scripts", &[&[&dock::CONSOLE, &console::scripts::OPEN_FOLDER]]),
    ("Window", &[dock::PANELS, &[&dock::RESET], settings::THEMES]),
];

pub fn all() -> impl Iterator<Item = (&'static str, &'static Action)> {
    MENUS.iter().flat_map(|(menu, groups)| groups.iter().copied().flatten().map(move |action| (*menu, *action)))
}

pub struct Action {
    pub icon: &'static str,
    pub name: &'static str,
    pub shortcuts: &'static [KeyboardShortcut],
    /// Its shortcut works inside a text field too.
    pub interrupts_typing: bool,
    /// It takes the whole deck, so a text field is first left, and hands over what was typed in it.
    pub leaves_field: bool,
    pub is_enabled: fn(&Workspace) -> bool,
    /// Whether its menu shows a tick.
    pub is_on: fn(&Studio) -> bool,
    pub run: fn(&mut Studio),
}

impl Action {
    pub const fn new(icon: &'static str, name: &'static str, run: fn(&mut Studio)) -> Self {
        Self {
            icon,
            name,
            shortcuts: &[],
            interrupts_typing: false,
            leaves_field: false,
            is_enabled: |_| true,
            is_on: |_| false,
            run,
        }
    }

    pub const fn keys(self, shortcuts: &'static [KeyboardShortcut]) -> Self {
        Self { shortcuts, ..self }
    }

    pub const fn even_while_typing(self) -> Self {
        Self { interrupts_typing: true, ..self }
    }

    pub const fn leaving_any_field(self) -> Self {
        Self { leaves_field: true, ..self.even_while_typing() }
    }

    pub const fn when(self, is_enabled: fn(&Workspace) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub const fn ticked(self, is_on: fn(&Studio) -> bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn shortcut_text(&self, context: &Context) -> String {
        let Some(shortcut) = self.shortcuts.first() else { return String::new() };
        let (text, key) = (context.format_shortcut(shortcut), shortcut.logical_key);
        text.strip_suffix(key.name()).map_or(text.clone(), |modifiers| format!("{modifiers}{}", key.symbol_or_name()))
    }
}

pub const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

pub const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// With Ctrl, or Command on a Mac.
pub const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub const fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub fn has_slide(workspace: &Workspace) -> bool {
    workspace.document.slide_id().is_some()
}

pub fn has_shapes(workspace: &Workspace) -> bool {
    !workspace.document.selection().shapes.is_empty()
}

/// Takes the shortcuts that were pressed out of the input, so that no panel sees them.
pub(super) fn take_pressed(context: &Context, is_typing: bool) -> Vec<&'static Action> {
    let heard = all().map(|(_, action)| action).filter(|action| action.interrupts_typing || !is_typing);
    let mut bound: Vec<_> = heard.flat_map(|action| action.shortcuts.iter().map(move |keys| (keys, action))).collect();
    // egui lets a shortcut match with an extra Shift or Alt, so those that name them go first.
    bound.sort_by_key(|(keys, _)| (!keys.modifiers.shift, !keys.modifiers.alt));
    context.input_mut(|input| {
        let presses = |(keys, action): (&KeyboardShortcut, _)| {
            std::iter::repeat_n(action, input.count_and_consume_key(keys.modifiers, keys.logical_key))
        };
        bound.into_iter().flat_map(presses).collect()
    })
}

pub static UNDO: Action = Action::new(icons::ARROW_U_UP_LEFT, "Undo", |studio| {
    let document = &mut studio.workspace.document;
    document.go_to(document.editor().position() - 1);
})
.keys(&[command(Key::Z)])
.when(|workspace| workspace.document.editor().position() > 0);

pub static REDO: Action = Action::new(icons::ARROW_U_UP_RIGHT, "Redo", |studio| {
    let document = &mut studio.workspace.document;
    document.go_to(document.editor().position() + 1);
})
.keys(&[command_shift(Key::Z), command(Key::Y)])
.when(|workspace| workspace.document.editor().position() < workspace.document.editor().history().count());

pub static CUT: Action = Action::new(icons::SCISSORS, "Cut", |studio| studio.obey(&Verb::Cut)).keys(&[command(Key::X)]);

pub static COPY: Action = Action::new(icons::COPY, "Copy", |studio| studio.obey(&Verb::Copy)).keys(&[command(Key::C)]);

pub static PASTE: Action = Action::new(icons::CLIPBOARD, "Paste", |studio| {
    studio.workspace.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
})
.keys(&[command(Key::V)]);

pub static DUPLICATE: Action =
    Action::new(icons::COPY_SIMPLE, "Duplicate", |studio| studio.obey(&Verb::Duplicate)).keys(&[command(Key::D)]);

pub static DELETE: Action = Action::new(icons::TRASH, "Delete", |studio| studio.obey(&Verb::Delete))
    .keys(&[plain(Key::Delete), plain(Key::Backspace)]);

pub static SELECT_ALL: Action =
    Action::new(icons::SELECTION_ALL, "Select all", |studio| studio.obey(&Verb::SelectAll)).keys(&[command(Key::A)]);

impl Studio {
    pub fn obey(&mut self, verb: &Verb) {
        let asked = [self.workspace.focus, PanelKind::Viewport];
        _ = asked.into_iter().any(|kind| self.panels.get(kind).obey(verb, &mut self.workspace));
    }
}
