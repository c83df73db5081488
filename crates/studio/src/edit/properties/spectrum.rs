//! Mixing any colour: a square of saturation and brightness, and strips of hue and opacity.

use egui::color_picker::show_color_at;
use egui::ecolor::{Hsva, HsvaGamma};
use egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, vec2};

/// Cells along a side. Enough that blending their corners shows no bands.
const STEPS: u32 = 18;

/// Takes and gives red, green, blue and alpha.
pub fn spectrum(ui: &mut Ui, current: [u8; 4]) -> Option<[u8; 4]> {
    let bytes = |mix: HsvaGamma| Hsva::from(mix).to_srgba_unmultiplied();
    // A grey has no hue, so the last mix is kept for as long as it gives the colour. Files round the opacity.
    let is_near = |mix: &HsvaGamma| bytes(*mix).iter().zip(current).all(|(own, other)| own.abs_diff(other) <= 2);
    let memory = ui.id().with("mix");
    let old = ui.data(|data| data.get_temp(memory)).filter(is_near);
    let old = old.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(current).into());
    let (mut mix, opaque) = (old, HsvaGamma { a: 1.0, ..old });
    let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..opaque };
    if let Some(at) = area(ui, "Shade", 120.0, vec2(old.s, 1.0 - old.v), shade) {
        (mix.s, mix.v) = (at.x, 1.0 - at.y);
    }
    let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    mix.h = area(ui, "Hue", 12.0, vec2(old.h, 0.5), hue).map_or(old.h, |at| at.x);
    mix.a = area(ui, "Opacity", 12.0, vec2(old.a, 0.5), |at| HsvaGamma { a: at.x, ..old }).map_or(old.a, |at| at.x);
    ui.data_mut(|data| data.insert_temp(memory, mix));
    (bytes(mix) != bytes(old)).then(|| bytes(mix))
}

/// Places are fractions of it. Returns the one that the pointer holds.
fn area(ui: &mut Ui, name: &str, height: f32, knob: Vec2, color_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    ui.add_space(3.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, name));
    if color_at(Vec2::ZERO).a < 1.0 {
        show_color_at(ui.painter(), Color32::from_black_alpha(1), rect);
    }
    ui.painter().add(shaded(rect, &color_at));
    let place = rect.lerp_inside(knob);
    ui.painter().circle_stroke(place, 7.0, Stroke::new(1.0, Color32::from_black_alpha(120)));
    ui.painter().circle(place, 5.0, HsvaGamma { a: 1.0, ..color_at(knob) }, Stroke::new(2.0, Color32::WHITE));
    Some((rect.clamp(response.interact_pointer_pos()?) - rect.min) / rect.size())
}

fn shaded(rect: Rect, color_at: impl Fn(Vec2) -> HsvaGamma) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (at, own) = (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), color_at(at).into());
        if row < STEPS && column < STEPS {
            mesh.add_triangle(own, own + 1, own + STEPS + 1);
            mesh.add_triangle(own + 1, own + STEPS + 1, own + STEPS + 2);
        }
    }
    mesh
}
