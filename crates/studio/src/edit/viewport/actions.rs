//! The Viewport's lines in the menus, with their shortcuts.

use egui::Key;
use egui_phosphor::regular as icons;
use kinedeck::edit::Route;
use kinedeck::model::rig::Edge;
use kinedeck::model::timing::NodeId;
use kinedeck_picture::kurbo::Rect;

use super::arrange::Arrangement;
use super::board::extent;
use super::emphasis::Emphasis;
use super::gesture::Outcome;
use super::lines::LineKind;
use super::links::Tie;
use super::posing::Keying;
use super::tool::Tool;
use crate::edit::actions::{Action, command, command_shift, has_shapes, has_slide, plain, shift};
use crate::edit::{PanelKind, Studio, Workspace};

pub const POINTERS: &[&Action] = &[&SELECT, &HAND];
pub const INSERT: &[&[&Action]] =
    &[&[&TEXT, &PICTURE, &TABLE], &[&RECTANGLE, &ELLIPSE], &[&LINE, &ARROW, &CONNECTOR, &ELBOW, &CURVE]];
pub const ARRANGE: &[&[&Action]] = &[ORDER, ALIGN, DISTRIBUTE, TURNING, GROUPING, &[&UNLOCK]];
pub const MOTION: &[&Action] = &[&THROW, &BOUNCE, &POSE, &SET_KEY, &ROD, &ROPE, &HINGE, &PIN];
pub const TEXT_EDITING: &[&Action] = &[&EDIT_TEXT, &BOLD, &ITALIC, &UNDERLINE];
pub const ZOOM: &[&Action] = &[&ZOOM_IN, &ZOOM_OUT, &FIT, &ACTUAL_SIZE, &FIT_SELECTION];
pub const AIDS: &[&Action] = &[&SNAP, &PATHS, &COLLIDERS];
pub(super) const EMPHASIS: &[&Action] = &[&BOLD, &ITALIC, &UNDERLINE];
pub(super) const ORDER: &[&Action] = &[&TO_FRONT, &FORWARD, &BACKWARD, &TO_BACK];
pub(super) const ALIGN: &[&Action] = &[&LEFT, &CENTER, &RIGHT, &TOP, &MIDDLE, &BOTTOM];
pub(super) const DISTRIBUTE: &[&Action] = &[&ACROSS, &DOWN];
pub(super) const TURNING: &[&Action] = &[&TURN_RIGHT, &TURN_LEFT, &FLIP_ACROSS, &FLIP_DOWN];
pub(super) const GROUPING: &[&Action] = &[&GROUP, &UNGROUP, &LOCK];

/// Tools that share a button.
pub(super) const LINES: &[(Tool, &Action)] = &[
    (Tool::Line(LineKind::Plain), &LINE),
    (Tool::Line(LineKind::Arrow), &ARROW),
    (Tool::Line(LineKind::Connector(Route::Straight)), &CONNECTOR),
    (Tool::Line(LineKind::Connector(Route::Elbow)), &ELBOW),
    (Tool::Line(LineKind::Connector(Route::Curved)), &CURVE),
];
pub(super) const LINKS: &[(Tool, &Action)] = &[
    (Tool::Link(Tie::Rod), &ROD),
    (Tool::Link(Tie::Rope), &ROPE),
    (Tool::Link(Tie::Hinge), &HINGE),
    (Tool::Link(Tie::Pin), &PIN),
];

const fn tool(icon: &'static str, name: &'static str, run: fn(&mut Studio)) -> Action {
    Action::new(icon, name, run).when(has_slide)
}

const fn on_shapes(icon: &'static str, name: &'static str, run: fn(&mut Studio)) -> Action {
    Action::new(icon, name, run).when(has_shapes)
}

fn choose(studio: &mut Studio, tool: Tool) {
    studio.reveal(PanelKind::Viewport);
    studio.panels.viewport.choose(tool, &mut studio.workspace);
}

fn arrange(studio: &mut Studio, arrangement: Arrangement) {
    if let Some(board) = studio.panels.viewport.boards.current(&mut studio.workspace) {
        arrangement.perform(&board, &mut studio.workspace);
    }
}

fn align(studio: &mut Studio, edge: Edge) {
    arrange(studio, Arrangement::Align(edge));
}

fn order(studio: &mut Studio, forwards: bool, all_the_way: bool) {
    arrange(studio, Arrangement::Order { forwards, all_the_way });
}

fn selected_area(Studio { panels, workspace, .. }: &mut Studio) -> Option<Rect> {
    extent(&panels.viewport.boards.current(workspace)?.roots(&workspace.document.selection().shapes))
}

fn zoom(studio: &mut Studio, closer: bool) {
    let (area, viewport) = (selected_area(studio), &mut studio.panels.viewport);
    let caret = viewport.typing.as_ref().map(|typing| typing.bar().midpoint());
    viewport.camera.step_zoom(closer, caret.or(area.map(|area| area.center())));
}

fn emphasise(studio: &mut Studio, emphasis: Emphasis) {
    studio.panels.viewport.toggle_emphasis(emphasis, &mut studio.workspace);
}

pub static SELECT: Action =
    tool(icons::CURSOR, "Select tool", |studio| choose(studio, Tool::Select)).keys(&[plain(Key::V)]);
pub static HAND: Action = tool(icons::HAND, "Hand tool", |studio| choose(studio, Tool::Hand)).keys(&[plain(Key::H)]);
pub static TEXT: Action = tool(icons::TEXT_T, "Text box", |studio| choose(studio, Tool::Text)).keys(&[plain(Key::T)]);
pub static RECTANGLE: Action =
    tool(icons::SQUARE, "Rectangle", |studio| choose(studio, Tool::Figure("rect"))).keys(&[plain(Key::R)]);
pub static ELLIPSE: Action =
    tool(icons::CIRCLE, "Ellipse", |studio| choose(studio, Tool::Figure("ellipse"))).keys(&[plain(Key::O)]);
pub static LINE: Action =
    tool(icons::LINE_SEGMENT, "Line", |studio| choose(studio, Tool::Line(LineKind::Plain))).keys(&[plain(Key::L)]);
pub static ARROW: Action =
    tool(icons::ARROW_UP_RIGHT, "Arrow", |studio| choose(studio, Tool::Line(LineKind::Arrow))).keys(&[plain(Key::A)]);
pub static CONNECTOR: Action =
    tool(icons::FLOW_ARROW, "Connector", |studio| choose(studio, Tool::Line(LineKind::Connector(Route::Straight))))
        .keys(&[plain(Key::C)]);
pub static ELBOW: Action = tool(icons::ARROW_ELBOW_RIGHT_DOWN, "Elbow connector", |studio| {
    choose(studio, Tool::Line(LineKind::Connector(Route::Elbow)))
})
.keys(&[shift(Key::C)]);
pub static CURVE: Action = tool(icons::ARROW_BEND_RIGHT_DOWN, "Curved connector", |studio| {
    choose(studio, Tool::Line(LineKind::Connector(Route::Curved)))
});
pub static THROW: Action =
    tool(icons::ARROW_ARC_RIGHT, "Throw tool", |studio| choose(studio, Tool::Throw)).keys(&[plain(Key::W)]);
pub static BOUNCE: Action =
    tool(icons::TENNIS_BALL, "Bounce tool", |studio| choose(studio, Tool::Bounce)).keys(&[plain(Key::B)]);
pub static POSE: Action =
    tool(icons::PERSON_SIMPLE_RUN, "Pose tool", |studio| choose(studio, Tool::Pose)).keys(&[plain(Key::P)]);
pub static ROD: Action =
    tool(icons::LINK_SIMPLE, "Link with a rod", |studio| choose(studio, Tool::Link(Tie::Rod))).keys(&[plain(Key::J)]);
pub static ROPE: Action =
    tool(icons::WAVE_SINE, "Link with a rope", |studio| choose(studio, Tool::Link(Tie::Rope))).keys(&[shift(Key::J)]);
pub static HINGE: Action = tool(icons::RECORD, "Link with a hinge", |studio| choose(studio, Tool::Link(Tie::Hinge)));
pub static PIN: Action = tool(icons::PUSH_PIN, "Pin a shape", |studio| choose(studio, Tool::Link(Tie::Pin)));
pub static PICTURE: Action =
    tool(icons::IMAGE, "Picture…", |studio| studio.panels.viewport.ask_for_picture()).keys(&[plain(Key::I)]);
pub static TABLE: Action =
    tool(icons::TABLE, "Table", |studio| studio.panels.viewport.add_table(3, 3, &mut studio.workspace));
pub static SET_KEY: Action =
    on_shapes(icons::DIAMOND, "Set a key at the playhead", |studio| _ = set_key(studio)).keys(&[plain(Key::K)]);

pub static EDIT_TEXT: Action =
    on_shapes(icons::CURSOR_TEXT, "Edit the text", |studio| _ = studio.panels.viewport.enter(&mut studio.workspace));
pub static BOLD: Action = on_shapes(icons::TEXT_B, "Bold", |studio| emphasise(studio, Emphasis::Bold))
    .keys(&[command(Key::B)])
    .even_while_typing();
pub static ITALIC: Action = on_shapes(icons::TEXT_ITALIC, "Italic", |studio| emphasise(studio, Emphasis::Italic))
    .keys(&[command(Key::I)])
    .even_while_typing();
pub static UNDERLINE: Action =
    on_shapes(icons::TEXT_UNDERLINE, "Underline", |studio| emphasise(studio, Emphasis::Underline))
        .keys(&[command(Key::U)])
        .even_while_typing();

pub static TO_FRONT: Action = on_shapes(icons::ARROW_LINE_UP, "Bring to front", |studio| order(studio, true, true))
    .keys(&[command_shift(Key::CloseBracket), command_shift(Key::CloseCurlyBracket)]);
pub static FORWARD: Action = on_shapes(icons::ARROW_UP, "Bring forward", |studio| order(studio, true, false))
    .keys(&[command(Key::CloseBracket)]);
pub static BACKWARD: Action = on_shapes(icons::ARROW_DOWN, "Send backward", |studio| order(studio, false, false))
    .keys(&[command(Key::OpenBracket)]);
pub static TO_BACK: Action = on_shapes(icons::ARROW_LINE_DOWN, "Send to back", |studio| order(studio, false, true))
    .keys(&[command_shift(Key::OpenBracket), command_shift(Key::OpenCurlyBracket)]);
pub static LEFT: Action = on_shapes(icons::ALIGN_LEFT, "Align left", |studio| align(studio, Edge::Left));
pub static CENTER: Action =
    on_shapes(icons::ALIGN_CENTER_HORIZONTAL, "Align centres", |studio| align(studio, Edge::Center));
pub static RIGHT: Action = on_shapes(icons::ALIGN_RIGHT, "Align right", |studio| align(studio, Edge::Right));
pub static TOP: Action = on_shapes(icons::ALIGN_TOP, "Align tops", |studio| align(studio, Edge::Top));
pub static MIDDLE: Action =
    on_shapes(icons::ALIGN_CENTER_VERTICAL, "Align middles", |studio| align(studio, Edge::Middle));
pub static BOTTOM: Action = on_shapes(icons::ALIGN_BOTTOM, "Align bottoms", |studio| align(studio, Edge::Bottom));
pub static ACROSS: Action =
    on_shapes(icons::COLUMNS, "Distribute across", |studio| arrange(studio, Arrangement::Distribute { down: false }));
pub static DOWN: Action =
    on_shapes(icons::ROWS, "Distribute down", |studio| arrange(studio, Arrangement::Distribute { down: true }));
pub static TURN_RIGHT: Action =
    on_shapes(icons::ARROW_CLOCKWISE, "Turn right 90°", |studio| arrange(studio, Arrangement::Turn(90.0)));
pub static TURN_LEFT: Action =
    on_shapes(icons::ARROW_COUNTER_CLOCKWISE, "Turn left 90°", |studio| arrange(studio, Arrangement::Turn(-90.0)));
pub static FLIP_ACROSS: Action = on_shapes(icons::FLIP_HORIZONTAL, "Flip left to right", |studio| {
    arrange(studio, Arrangement::Flip { down: false })
});
pub static FLIP_DOWN: Action =
    on_shapes(icons::FLIP_VERTICAL, "Flip top to bottom", |studio| arrange(studio, Arrangement::Flip { down: true }));
pub static GROUP: Action = Action::new(icons::BOUNDING_BOX, "Group", |studio| arrange(studio, Arrangement::Group))
    .keys(&[command(Key::G)])
    .when(|workspace| workspace.document.selection().shapes.len() > 1);
pub static UNGROUP: Action =
    Action::new(icons::SELECTION_SLASH, "Ungroup", |studio| arrange(studio, Arrangement::Ungroup))
        .keys(&[command_shift(Key::G)])
        .when(has_group);
pub static LOCK: Action = on_shapes(icons::LOCK_SIMPLE, "Lock", lock).keys(&[command(Key::L)]);
pub static UNLOCK: Action = Action::new(icons::LOCK_SIMPLE_OPEN, "Unlock all on the slide", |studio| {
    let slide = studio.workspace.document.slide_id();
    studio.workspace.locked.retain(|(own, _)| Some(*own) != slide);
})
.keys(&[command_shift(Key::L)])
.when(|workspace| workspace.locked.iter().any(|(slide, _)| Some(*slide) == workspace.document.slide_id()));

pub static ZOOM_IN: Action = tool(icons::MAGNIFYING_GLASS_PLUS, "Zoom in", |studio| zoom(studio, true))
    .keys(&[command(Key::Plus), command(Key::Equals)])
    .even_while_typing();
pub static ZOOM_OUT: Action = tool(icons::MAGNIFYING_GLASS_MINUS, "Zoom out", |studio| zoom(studio, false))
    .keys(&[command(Key::Minus)])
    .even_while_typing();
pub static FIT: Action = tool(icons::CORNERS_OUT, "Fit the slide", |studio| studio.panels.viewport.camera.fit())
    .keys(&[command(Key::Num0)])
    .even_while_typing();
pub static ACTUAL_SIZE: Action =
    tool(icons::NUMBER_SQUARE_ONE, "Actual size", |studio| studio.panels.viewport.camera.set_zoom(1.0, None))
        .keys(&[command(Key::Num1)]);
pub static FIT_SELECTION: Action = on_shapes(icons::CORNERS_IN, "Zoom to the selection", |studio| {
    selected_area(studio).into_iter().for_each(|area| studio.panels.viewport.camera.fit_to(area));
})
.keys(&[command(Key::Num2)]);
pub static SNAP: Action =
    Action::new(icons::MAGNET, "Snap to guides", |studio| studio.panels.viewport.ignores_guides ^= true)
        .ticked(|studio| !studio.panels.viewport.ignores_guides);
pub static PATHS: Action =
    Action::new(icons::PATH, "Show paths and links", |studio| studio.panels.viewport.hides_motion ^= true)
        .ticked(|studio| !studio.panels.viewport.hides_motion);
pub static COLLIDERS: Action = Action::new(icons::POLYGON, "Show colliders", |studio| {
    let colliders = &mut studio.panels.viewport.colliders;
    *colliders = colliders.is_none().then(Default::default);
})
.ticked(|studio| studio.panels.viewport.colliders.is_some());

fn has_group(workspace: &Workspace) -> bool {
    let (document, Some(slide)) = (&workspace.document, workspace.document.slide_id()) else { return false };
    let members = |shape: &_| kinedeck::edit::view::shapes(document.deck(), slide, Some(*shape)).map_or(0, <[_]>::len);
    document.selection().shapes.iter().any(|shape| members(shape) > 0)
}

fn lock(Studio { workspace, .. }: &mut Studio) {
    let selection = workspace.document.selection();
    workspace.locked.extend(selection.shapes.iter().filter_map(|shape| Some((selection.slide?, *shape))));
    workspace.document.select_shapes(Vec::new());
}

/// Holds the first selected shape as it stands, and takes the Pose tool to change it with.
fn set_key(studio: &mut Studio) -> Option<()> {
    studio.workspace.playhead.stop();
    choose(studio, Tool::Pose);
    let (viewport, workspace) = (&mut studio.panels.viewport, &mut studio.workspace);
    let (board, id) = (viewport.boards.current(workspace)?, NodeId(workspace.document.fresh_id()));
    let item = *board.roots(&workspace.document.selection().shapes).first()?;
    let keying = Keying::new(&board, item.id, false, id);
    workspace.document.perform("Set a key", keying.hold_still(item)).then_some(())?;
    viewport.turn_to(Outcome::Keyed(keying.effect, keying.key.time), workspace)
}
