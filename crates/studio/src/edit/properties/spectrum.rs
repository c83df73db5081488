//! Mixing any colour: a square of saturation and brightness, and strips of hue and opacity.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};

/// Cells along a side. Enough that blending their corners shows no bands.
const STEPS: u32 = 18;

/// Hue, saturation, value and alpha, each from 0 to 1.
type Mix = [f32; 4];

/// Takes and gives red, green, blue and alpha.
pub fn spectrum(ui: &mut Ui, current: [u8; 4]) -> Option<[u8; 4]> {
    // A grey has no hue, so the last mix is kept for as long as it gives the colour. Files round the opacity.
    let is_near = |mix: &Mix| bytes(*mix).iter().zip(current).all(|(own, other)| own.abs_diff(other) <= 2);
    let (memory, [red, green, blue, alpha]) = (ui.id().with("mix"), current.map(|byte| f32::from(byte) / 255.0));
    let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
    let old = ui.data(|data| data.get_temp(memory)).filter(is_near).unwrap_or([hue, saturation, value, alpha]);
    let (mut mix, [hue, saturation, value, alpha]) = (old, old);
    if let Some(at) = area(ui, "Shade", 120.0, vec2(saturation, 1.0 - value), |at| [hue, at.x, 1.0 - at.y, 1.0]) {
        (mix[1], mix[2]) = (at.x, 1.0 - at.y);
    }
    mix[0] = area(ui, "Hue", 12.0, vec2(hue, 0.5), |at| [at.x, 1.0, 1.0, 1.0]).map_or(hue, |at| at.x);
    mix[3] = area(ui, "Opacity", 12.0, vec2(alpha, 0.5), |at| [hue, saturation, value, at.x]).map_or(alpha, |at| at.x);
    ui.data_mut(|data| data.insert_temp(memory, mix));
    (bytes(mix) != bytes(old)).then(|| bytes(mix))
}

fn bytes([hue, saturation, value, alpha]: Mix) -> [u8; 4] {
    let [red, green, blue] = rgb_from_hsv((hue, saturation, value));
    [red, green, blue, alpha].map(|share| (share * 255.0).round() as u8)
}

pub fn from_bytes([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// What shows through a colour that is not opaque.
pub fn checkers(ui: &Ui, rect: Rect) {
    let (painter, side) = (ui.painter().with_clip_rect(rect), rect.height() / 2.0);
    painter.rect_filled(rect, 0, Color32::WHITE);
    for column in 0..(rect.width() / side).ceil() as u16 {
        let corner = rect.min + vec2(column.into(), (column % 2).into()) * side;
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(side)), 0, Color32::from_gray(200));
    }
}

/// Places are fractions of it. Returns the one that the pointer holds.
fn area(ui: &mut Ui, name: &str, height: f32, knob: Vec2, color_at: impl Fn(Vec2) -> Mix) -> Option<Vec2> {
    ui.add_space(3.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, name));
    if color_at(Vec2::ZERO)[3] < 1.0 {
        checkers(ui, rect);
    }
    ui.painter().add(shaded(rect, &color_at));
    let place = rect.lerp_inside(knob);
    ui.painter().circle_stroke(place, 7.0, Stroke::new(1.0, Color32::from_black_alpha(120)));
    ui.painter().circle(place, 5.0, from_bytes(bytes(color_at(knob))), Stroke::new(2.0, Color32::WHITE));
    Some((rect.clamp(response.interact_pointer_pos()?) - rect.min) / rect.size())
}

fn shaded(rect: Rect, color_at: impl Fn(Vec2) -> Mix) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (at, own) = (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), from_bytes(bytes(color_at(at))));
        if row < STEPS && column < STEPS {
            mesh.add_triangle(own, own + 1, own + STEPS + 1);
            mesh.add_triangle(own + 1, own + STEPS + 1, own + STEPS + 2);
        }
    }
    mesh
}
