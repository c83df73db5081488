//! Colours, fonts and spacing, for light and dark.

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

/// Of a row in a list, and of a button or a field.
pub const ROW_HEIGHT: f32 = 24.0;
pub const RADIUS: u8 = 5;
const STRONG_FAMILY: &str = "strong";

#[derive(Clone, Copy, Debug)]
pub struct Colors {
    /// Behind the slide, the tracks and the graph.
    pub canvas: Color32,
    /// Of the menu bar, tab bars and status bar.
    pub chrome: Color32,
    pub panel: Color32,
    /// Of menus, windows and nodes.
    pub raised: Color32,
    /// Of buttons and fields.
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak_text: Color32,
    pub faint_text: Color32,
    /// Of selection outlines, handles and the main button.
    pub accent: Color32,
    /// Behind what is selected in a list.
    pub selected: Color32,
    /// Of the playhead, trajectories and keys.
    pub motion: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn rgb(color: u32) -> Color32 {
    let [_, red, green, blue] = color.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Colors = Colors {
    canvas: rgb(0x141519),
    chrome: rgb(0x18191e),
    panel: rgb(0x202228),
    raised: rgb(0x282a32),
    control: rgb(0x30333c),
    hover: rgb(0x3c404b),
    line: rgb(0x343741),
    text: rgb(0xe4e6eb),
    weak_text: rgb(0x9ba1ae),
    faint_text: rgb(0x676d7a),
    accent: rgb(0x4c8dff),
    selected: rgb(0x2b4474),
    motion: rgb(0xff9f43),
    good: rgb(0x4cc38a),
    warning: rgb(0xf0c052),
    error: rgb(0xff6b6b),
};

pub const LIGHT: Colors = Colors {
    canvas: rgb(0xe3e5ea),
    chrome: rgb(0xeceef2),
    panel: rgb(0xfafbfc),
    raised: rgb(0xffffff),
    control: rgb(0xeaecf0),
    hover: rgb(0xdcdfe6),
    line: rgb(0xd5d8e0),
    text: rgb(0x1d2027),
    weak_text: rgb(0x5c6370),
    faint_text: rgb(0x969caa),
    accent: rgb(0x2569e6),
    selected: rgb(0xcfe0ff),
    motion: rgb(0xe8710a),
    good: rgb(0x1a8f56),
    warning: rgb(0xa86f00),
    error: rgb(0xd33a3a),
};

impl Colors {
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { DARK } else { LIGHT }
    }

    pub fn of_context(context: &Context) -> Self {
        if context.theme() == Theme::Dark { DARK } else { LIGHT }
    }
}

/// For headings. `RichText::strong` changes only the colour.
pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG_FAMILY.into()))
}

/// Fonts take effect on the next frame.
pub(super) fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| restyle(style, DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, LIGHT));
    // The shortcuts for this zoom the slide instead.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let icons = egui_phosphor::Variant::Regular.font_bytes();
    fonts.font_data.insert("icons".into(), FontData::from_static(icons).into());
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces = oxml_layout::bundled_fonts::bundled_font_data().into_iter().filter(|(family, _)| *family == "Selawik");
    // They are listed as regular, then bold.
    for (family, (_, bytes)) in [FontFamily::Proportional, strong_font(0.0).family].into_iter().zip(faces) {
        fonts.font_data.insert(family.to_string(), FontData::from_static(bytes).into());
        let names = [family.to_string(), "icons".into()].into_iter().chain(fallbacks.clone()).collect();
        fonts.families.insert(family, names);
    }
    fonts
}

fn restyle(style: &mut Style, colors: Colors) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, strong_font(16.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.animation_time = 0.1;

    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(8.0, 3.0));
    (spacing.interact_size, spacing.indent) = (vec2(40.0, ROW_HEIGHT), 14.0);
    (spacing.window_margin, spacing.menu_margin) = (Margin::same(14), Margin::same(5));
    spacing.scroll = ScrollStyle { dormant_handle_opacity: 0.35, foreground_color: true, ..ScrollStyle::floating() };

    let visuals = &mut style.visuals;
    let widget = |fill, border| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, border),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.2, colors.text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(colors.panel, colors.line);
    visuals.widgets.inactive = widget(colors.control, colors.hover);
    visuals.widgets.hovered = widget(colors.hover, colors.hover);
    visuals.widgets.active = widget(colors.hover, colors.accent);
    visuals.widgets.open = widget(colors.hover, colors.hover);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colors.selected, Stroke::new(1.0, colors.text));
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (colors.panel, colors.raised, colors.chrome);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (colors.canvas, Some(colors.control));
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(colors.weak_text), colors.accent);
    (visuals.warn_fg_color, visuals.error_fg_color) = (colors.warning, colors.error);
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(8));
    let color = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color };
    visuals.window_shadow = Shadow { offset: [0, 10], blur: 32, spread: 0, color };
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, HandleShape::Circle);
    // A blinking caret would wake an idle editor twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, colors.accent);
}
