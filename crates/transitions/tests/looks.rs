use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_picture::kurbo::{Rect, Shape, Size};
use kinedeck_picture::{Frame, Sheet};
use kinedeck_render::{Pixels, Renderer};
use kinedeck_transitions::{Family, Passage, Side, catalogue, lookup, mask};

use crate::slides::{difference, frame, passage, slide};

fn renderer() -> Renderer {
    Renderer::new(96, 54)
}

/// Every option of every transition that this crate draws, by its full name.
fn effects() -> impl Iterator<Item = (String, Family, &'static Effect)> {
    let all = catalogue().iter().flat_map(|entry| {
        entry.options.iter().map(|variant| (entry.full_name(variant), entry.family, &variant.effect))
    });
    all.filter(|(.., effect)| !matches!(effect, Effect::Morph(_) | Effect::Random))
}

fn named(name: &str, progress: f64) -> Pixels {
    frame(&mut renderer(), &passage(&lookup(name).unwrap().effect, 1), progress)
}

#[test]
fn each_leaves_the_old_slide_and_reaches_the_new_one_without_a_jump() {
    let (old, new) = (named("fade", 0.0), named("fade", 1.0));
    let mut jumps = Vec::new();
    for (name, _, effect) in effects() {
        let (passage, mut renderer) = (passage(effect, 1), renderer());
        assert!(frame(&mut renderer, &passage, 0.0) == old && frame(&mut renderer, &passage, 1.0) == new, "{name}");
        let [first, last] = [(0.001, &old), (0.999, &new)]
            .map(|(progress, end)| difference(&frame(&mut renderer, &passage, progress), end));
        if first.max(last) > 1.5 && *effect != Effect::Cut {
            jumps.push(format!("{name}: {first:.1} and {last:.1}"));
        }
    }
    assert!(jumps.is_empty(), "{jumps:#?}");
}

#[test]
fn each_has_its_own_look_and_none_is_a_fade() {
    let strip = |effect| {
        let (passage, mut renderer) = (passage(effect, 1), Renderer::new(48, 27));
        let data = [0.2, 0.4, 0.6, 0.8]
            .into_iter()
            .flat_map(|progress| frame(&mut renderer, &passage, progress).data)
            .collect();
        Pixels { width: 48, height: 4 * 27, data }
    };
    let strips: Vec<_> = effects()
        .filter(|(_, family, _)| *family != Family::Wipe)
        .map(|(name, _, effect)| (name, strip(effect)))
        .collect();
    let mut twins = Vec::new();
    for (index, (name, strip)) in strips.iter().enumerate() {
        let alike = strips[..index]
            .iter()
            .filter(|(other, earlier)| difference(strip, earlier) < if other == "fade:smooth" { 12.0 } else { 1.0 });
        twins.extend(alike.map(|(other, _)| format!("{name} and {other}")));
    }
    assert!(twins.is_empty(), "{twins:#?}");
}

#[test]
fn the_new_slide_comes_from_behind_the_direction_of_travel() {
    let is_new = |pixels: &Pixels, (x, y): (u32, u32)| pixels.at(x, y)[2] > pixels.at(x, y)[0];
    let (left, right, top, bottom) = ((14, 27), (81, 27), (48, 8), (48, 45));
    for name in ["push", "cover", "uncover", "wipe", "cube-outside", "cube-inside", "glitter"] {
        for (way, behind, ahead) in
            [("left", right, left), ("right", left, right), ("up", bottom, top), ("down", top, bottom)]
        {
            let pixels = named(&format!("{name}:{way}"), 0.5);
            assert!(is_new(&pixels, behind) && !is_new(&pixels, ahead), "{name}:{way}");
        }
    }
}

#[test]
fn content_transitions_leave_the_backdrop_in_view() {
    let has_black = |name| named(name, 0.5).data.iter().any(|pixel| pixel[..3].iter().all(|channel| *channel < 4));
    assert!(has_black("cube-outside"));
    for name in ["rotate", "orbit", "pan", "ferris", "conveyor", "window", "fly-through"] {
        assert!(!has_black(name), "{name}");
    }
}

#[test]
fn chance_follows_the_seed() {
    for name in ["random", "dissolve", "vortex", "glitter", "fracture", "crush", "static", "fine-dissolve", "circles"] {
        let seeded = |seed| frame(&mut renderer(), &passage(&lookup(name).unwrap().effect, seed), 0.45);
        assert!(seeded(7) == seeded(7) && seeded(7) != seeded(8), "{name}");
    }
}

#[test]
fn odd_slides_and_frames_are_drawn() {
    for size in [Size::new(1.0, 5000.0), Size::new(5000.0, 1.0), Size::ZERO] {
        let side = || Side { sheet: Arc::new(Sheet { size, layers: Vec::new() }), backdrop_layers: 2 };
        for entry in catalogue() {
            let transition = Transition { effect: entry.options[0].effect.clone(), duration: Ticks::ZERO };
            let passage = Passage::new(&transition, side(), side(), 0);
            for (progress, width, height) in [(0.15, 1, 1), (0.6, 3, 9), (f64::NAN, 2, 2)] {
                assert!(
                    frame(&mut Renderer::new(width, height), &passage, progress)
                        .data
                        .iter()
                        .all(|pixel| pixel[3] == 255)
                );
            }
        }
    }
}

#[test]
fn receding_lines_do_not_shimmer() {
    use kinedeck_picture::{Color, Item, Layer, Paint, Picture};
    // Lines one pixel wide would alias to black and white; averaged, they stay grey from frame to frame.
    let line = |index: u8| {
        Item::fill(&Rect::from_origin_size((2.0 * f64::from(index), 0.0), (1.0, 108.0)), Paint::Solid(Color::BLACK))
    };
    let sheet = Arc::new(Sheet {
        size: Size::new(192.0, 108.0),
        layers: vec![Layer::new(Picture::new((0..96).map(line).collect()))],
    });
    let passage = Passage::new(&lookup("zoom:in").unwrap(), slide(false), Side { sheet, backdrop_layers: 0 }, 0);
    for progress in [0.36, 0.37, 0.38] {
        assert!(matches!(passage.frame(progress), Frame::Scene(_)));
        let pixels = frame(&mut Renderer::new(192, 108), &passage, progress);
        assert!(
            (76..116).all(|x| (70..190).contains(&pixels.at(x, 54)[1])),
            "{:?}",
            (76..116).map(|x| pixels.at(x, 54)[1]).collect::<Vec<_>>()
        );
    }
}

#[test]
fn masks_grow_from_nothing_to_everything() {
    let area = Rect::new(10.0, 20.0, 170.0, 110.0);
    for (name, _, effect) in effects() {
        let Effect::Wipe(wipe) = effect else { continue };
        let shares = [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|progress| mask(wipe, area, progress, 3).unwrap().path.area().abs() / area.area());
        assert!(
            shares[0] == 0.0 && (shares[4] - 1.0).abs() < 1e-4 && shares.is_sorted_by(|a, b| *a < b + 1e-4),
            "{name}: {shares:?}"
        );
        assert!(shares[2] > 0.02 && shares[2] < 0.98, "{name}: {shares:?}");
    }
}
