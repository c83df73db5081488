//! Choosing a colour or a fill.

use egui::{
    Button, Color32, Popup, PopupCloseBehavior, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icons;
use kinedeck::edit::{ColorName, Paint, view};
use kinedeck::model::Slide;

use super::form::{Several, scope};
use super::spectrum::{checkers, from_bytes, spectrum};
use crate::edit::fields::{self, Number, Shown};
use crate::edit::theme::{Colors, ROW_HEIGHT};
use crate::edit::widgets;

const STANDARD: [&str; 11] = [
    "#000000", "#7f7f7f", "#ffffff", "#e5484d", "#f76b15", "#ffc53d", "#30a46c", "#12a594", "#0a84ff", "#6e56cf",
    "#d6409f",
];
const POPUP_WIDTH: f32 = 238.0;
const MOST_STOPS: usize = 10;

fn resolved(slide: &Slide, name: &str) -> Option<Color32> {
    view::rgba(slide, name).ok().map(from_bytes)
}

/// `accent1` becomes `Accent 1`.
fn spoken(name: &str) -> String {
    match name.find(|letter: char| letter.is_ascii_digit()) {
        _ if name.starts_with('#') => name.to_uppercase(),
        Some(digit) => format!("{} {}", widgets::title(&name[..digit]), &name[digit..]),
        None => widgets::title(name),
    }
}

fn paint_swatch(ui: &Ui, rect: Rect, color: Option<Color32>) {
    match color {
        Some(color) => {
            checkers(ui, rect.shrink(1.0));
            ui.painter().rect_filled(rect, 3, color);
        }
        None => _ = ui.painter().line_segment([rect.left_bottom(), rect.right_top()], ui.visuals().window_stroke),
    }
    ui.painter().rect_stroke(
        rect,
        3,
        Stroke::new(1.0, Colors::of(ui).faint_text.gamma_multiply(0.6)),
        StrokeKind::Inside,
    );
}

/// The theme's colours stay references to it.
pub fn color(ui: &mut Ui, slide: &Slide, name: &str, shown: Shown<ColorName>) -> Option<ColorName> {
    let text = shown.common().map_or(shown.absence().into(), |color| spoken(color));
    let face = (egui::Atom::custom(ui.id().with("swatch"), vec2(16.0, 16.0)), text.as_str(), egui::Atom::grow());
    let button = ui.add(Button::new(face).gap(6.0).truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    button.widget_info(|| WidgetInfo {
        current_text_value: Some(text.clone()),
        ..WidgetInfo::labeled(WidgetType::ColorButton, true, name)
    });
    let swatch = Rect::from_center_size(button.rect.left_center() + vec2(14.0, 0.0), vec2(16.0, 16.0));
    paint_swatch(ui, swatch, shown.common().and_then(|color| resolved(slide, color)));
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.style(egui::style::StyleModifier::default()).show(|ui| picker(ui, slide, &shown))?.inner
}

fn picker(ui: &mut Ui, slide: &Slide, shown: &Shown<ColorName>) -> Option<ColorName> {
    ui.set_width(POPUP_WIDTH);
    let mut chosen = None;
    for (title, names) in [("Theme", view::theme_color_names().collect()), ("Standard", STANDARD.to_vec())] {
        ui.label(egui::RichText::new(title).small().weak());
        fields::cells(ui, names.len(), |ui, index| {
            let (rect, name) = (Rect::from_center_size(ui.max_rect().center(), vec2(18.0, 18.0)), names[index]);
            let swatch = ui.interact(rect, ui.id().with(name), Sense::click());
            swatch.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, spoken(name)));
            paint_swatch(ui, rect, resolved(slide, name));
            if shown.common().is_some_and(|current| current == name) || swatch.hovered() {
                ui.painter().rect_stroke(
                    rect.expand(1.0),
                    4,
                    Stroke::new(1.5, Colors::of(ui).accent),
                    StrokeKind::Outside,
                );
            }
            if swatch.on_hover_text(spoken(name)).clicked() {
                chosen = Some(name.to_owned());
                ui.close();
            }
        });
    }
    let current = shown.first.as_deref().and_then(|name| view::rgba(slide, name).ok());
    chosen = chosen.or(spectrum(ui, current.unwrap_or([128, 128, 128, 255])).map(hex));
    ui.add_space(3.0);
    let typed = fields::text(ui, "Colour code", "#0a84ff, or a name", 1, shown.clone());
    let with_sign = |text: String| {
        Some(format!("#{}", text.trim())).filter(|code| resolved(slide, code).is_some()).unwrap_or(text.trim().into())
    };
    chosen.or(typed.map(with_sign))
}

pub fn hex([red, green, blue, alpha]: [u8; 4]) -> ColorName {
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}

pub fn color_row(ui: &mut Ui, slide: &Slide, name: &str, shown: Shown<ColorName>) -> Option<ColorName> {
    fields::row(ui, "Colour", |ui| color(ui, slide, name, shown))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    None,
    Solid,
    Gradient,
    Picture,
}

pub enum FillChange {
    /// One for each fill that was shown.
    To(Vec<Paint>),
    WantsPicture,
}

/// `None` among `fills` is one that cannot be edited here, such as a pattern.
pub fn fill(ui: &mut Ui, slide: &Slide, fills: &[Option<Paint>]) -> Option<FillChange> {
    let kind = Shown::of_known(fills.iter().map(|fill| {
        fill.as_ref().map(|fill| match fill {
            Paint::None => Kind::None,
            Paint::Solid(_) => Kind::Solid,
            Paint::Gradient { .. } => Kind::Gradient,
            Paint::Picture(_) => Kind::Picture,
        })
    }));
    let kinds = [
        (Kind::None, "None", "No fill"),
        (Kind::Solid, "Solid", "Solid fill"),
        (Kind::Gradient, "Gradient", "Gradient fill"),
        (Kind::Picture, "Picture", "Picture fill"),
    ];
    match fields::one_of(ui, &kinds, kind.clone()) {
        Some(Kind::Picture) => return Some(FillChange::WantsPicture),
        Some(kind) => return Some(FillChange::To(fills.iter().map(|fill| converted(fill.as_ref(), kind)).collect())),
        None => {}
    }
    let mut all = Several::new(fills.iter().map(|fill| fill.clone().unwrap_or(Paint::None)));
    match kind.common() {
        Some(Kind::Picture) => {
            return fields::button(ui, icons::IMAGE, "Choose a picture").clicked().then_some(FillChange::WantsPicture);
        }
        Some(Kind::Gradient) => gradient(ui, slide, &mut all),
        Some(Kind::None) => {}
        _ => {
            let solid = |fill: &Paint| if let Paint::Solid(color) = fill { Some(color.clone()) } else { None };
            let shown = Shown { is_mixed: Shown::of(fills).is_mixed, ..Shown::of_known(all.values.iter().map(solid)) };
            all.field("Fill", |fill| fill, |_| color_row(ui, slide, "Fill colour", shown).map(Paint::Solid));
        }
    }
    all.changed.map(|_| FillChange::To(all.values))
}

fn converted(fill: Option<&Paint>, kind: Kind) -> Paint {
    let first = match fill {
        Some(gradient @ Paint::Gradient { .. }) if kind == Kind::Gradient => return gradient.clone(),
        Some(Paint::Solid(color)) => Some(color),
        Some(Paint::Gradient { colors, .. }) => colors.first(),
        _ => None,
    };
    let first = first.map_or("accent1", String::as_str);
    let second = if first == "accent2" { "accent1" } else { "accent2" };
    match kind {
        Kind::Solid => first.into(),
        Kind::Gradient => Paint::Gradient { colors: vec![first.into(), second.into()], angle: Some(90.0) },
        Kind::None | Kind::Picture => Paint::None,
    }
}

fn gradient(ui: &mut Ui, slide: &Slide, all: &mut Several<Paint>) {
    all.part(
        |fill| if let Paint::Gradient { colors, .. } = fill { Some(colors) } else { None },
        |stops| {
            let count = stops.values.iter().map(Vec::len).min().unwrap_or_default();
            let mut resized = None;
            for index in 0..count {
                let name = format!("Stop {}", index + 1);
                scope(ui, index, |ui| {
                    fields::row(ui, &name, |ui| {
                        let control = |shown| fields::before_buttons(ui, 2, |ui| color(ui, slide, &name, shown));
                        stops.field("Fill", |colors| &mut colors[index], control);
                        for (icon, tip, grows) in
                            [(icons::PLUS, "Add a stop", true), (icons::MINUS, "Remove the stop", false)]
                        {
                            let is_allowed = if grows { count < MOST_STOPS } else { count > 2 };
                            let button = ui.add_enabled_ui(is_allowed, |ui| widgets::icon_button(ui, icon, tip)).inner;
                            resized = resized.or(button.clicked().then_some((index, grows)));
                        }
                    });
                });
            }
            if let Some((index, grows)) = resized {
                for colors in &mut stops.values {
                    if grows { colors.insert(index, colors[index].clone()) } else { drop(colors.remove(index)) }
                }
                stops.changed = Some("Fill");
            }
        },
    );
    all.part(
        |fill| if let Paint::Gradient { angle, .. } = fill { Some(angle) } else { None },
        |angles| {
            let forms = [(true, "Linear", "Linear"), (false, "Radial", "Radial")];
            let shown = Shown::of(angles.values.iter().map(Option::is_some));
            let form = fields::row(ui, "Form", |ui| fields::one_of(ui, &forms, shown));
            angles.field(
                "Fill",
                |angle| angle,
                |old| form.map(|is_linear| old.first.flatten().or(Some(90.0)).filter(|_| is_linear)),
            );
            angles.part(Option::as_mut, |angles| {
                angles.number(ui, Number::degrees("Angle").within(-360.0, 360.0), |angle| angle)
            });
        },
    );
}
