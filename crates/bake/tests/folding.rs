//! Reading a baked slide gives back what was authored, unless another application has changed it.

use std::sync::Arc;

use kinedeck_bake::{bake, fold};
use kinedeck_formats::Format;
use kinedeck_model::physics::{Joint, JointKind, PhysicsEffect, ShapeRole};
use kinedeck_model::timing::{Attribute, Behavior, Node, NodeKind, Value, Values};
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Deck, Slide, Ticks};

use crate::scene::{FONTS, Scene, clip_of, seconds};
use crate::{FORMATS, on_blank, read, saved, slide_of, with_slide};

/// What the samples of version 1 were saved from.
fn sample() -> Deck {
    let mut scene = Scene::default();
    let (title, sign, pin) = (
        scene.text(480.0, 150.0, "Hi!", 48.0),
        scene.block(700.0, 300.0, 120.0, 30.0),
        scene.block(900.0, 500.0, 20.0, 80.0),
    );
    scene.edit(pin).physics.role = ShapeRole::WokenByHit;
    scene.slide.physics.gravity = Some(1500.0);
    scene.slide.physics.open_edges.top = true;
    let rope = JointKind::Rope { length: Some(120.0) };
    scene.slide.physics.joints.push(Joint {
        kind: rope,
        shape: sign,
        at: (640.0, 300.0),
        other: None,
        other_at: (640.0, 220.0),
    });
    let effect = Effect::Shader {
        file: "wipe.wgsl".into(),
        source: "// <&\"\u{1}\u{ffff}]]>\n".into(),
        fallback: Box::new(Effect::Fade),
    };
    scene.slide.transition = Some(Transition { effect, duration: Ticks::from_millis(700) });
    scene.animate(title, "assemble", &[]);
    scene.click();
    scene.animate(sign, "fall", &[("duration", 1.0.into()), ("bounce", 0.5.into())]);
    on_blank(&scene.deck())
}

fn leaves(node: &Node, found: &mut Vec<(PhysicsEffect, kinedeck_model::timing::Timing)>) -> usize {
    if let NodeKind::Leaf(leaf) = &node.kind
        && let Behavior::Physics(effect) = &leaf.behavior
    {
        found.push((effect.clone(), node.timing.clone()));
    }
    1 + node.children.iter().map(|child| leaves(child, found)).sum::<usize>()
}

/// The number of its nodes, and its physics leaves.
fn effects(slide: &Slide) -> (usize, Vec<(PhysicsEffect, kinedeck_model::timing::Timing)>) {
    let mut found = Vec::new();
    (leaves(slide.timing.as_ref().unwrap(), &mut found), found)
}

fn codes(slide: &Slide) -> Vec<&str> {
    slide.warnings.iter().map(|warning| warning.code).collect()
}

#[track_caller]
fn assert_is_the_sample(saved: &Deck) {
    let (authored, mut folded) = (slide_of(&sample()), fold(slide_of(saved)));
    assert_eq!(codes(&folded), [""; 0]);
    assert_eq!(effects(&folded), effects(&authored));
    assert_eq!(folded.transition.clone().unwrap().effect, authored.transition.clone().unwrap().effect);
    assert_eq!(folded.extension, None);
    let settings = |slide: &Slide| {
        slide.page.shapes.iter().map(|shape| (shape.physics.clone(), shape.extension.clone())).collect::<Vec<_>>()
    };
    assert_eq!(settings(&folded), settings(&authored));
    assert_eq!(folded.physics.joints[0].shape, folded.page.shapes[1].id);
    let shown = clip_of(&with_slide(saved, folded.clone())).poses(seconds(2.5))[1].center;
    assert!(shown.distance(clip_of(&sample()).poses(seconds(2.5))[1].center) < 0.25);
    folded.physics.joints[0].shape = authored.physics.joints[0].shape;
    assert_eq!(folded.physics, authored.physics);
}

#[test]
fn a_slide_with_nothing_of_ours_is_neither_laid_out_nor_changed() {
    let mut scene = Scene::default();
    let block = scene.block(100.0, 100.0, 40.0, 40.0);
    scene.animate(block, "fade-in", &[]);
    let deck = scene.deck();
    assert!(bake(&deck, 0, || panic!("nothing needs laying out"), false).is_none());
    assert!(Arc::ptr_eq(&fold(slide_of(&deck)).page.shapes[0], &deck.slides[0].get().page.shapes[0]));
}

#[test]
fn folding_undoes_baking_exactly() {
    let deck = sample();
    let baked = bake(&deck, 0, || FONTS.clone(), false).unwrap().slide;
    assert_eq!(baked.page.shapes.len(), 6);
    assert_eq!(fold(baked), slide_of(&deck));
}

#[test]
fn both_formats_give_back_what_was_authored() {
    for format in FORMATS {
        assert_is_the_sample(&saved(&sample(), format));
    }
}

#[test]
fn files_of_version_1_still_open() {
    for bytes in [&include_bytes!("version-1.pptx")[..], include_bytes!("version-1.odp")] {
        assert_is_the_sample(&read(bytes.into()));
    }
}

/// Changes the keys of the last leaf that turns something, which is the sign's.
fn with_turn_changed(change: impl Fn(&mut Values)) -> Slide {
    fn last_turn(node: &mut Node) -> Option<&mut Values> {
        match &mut node.kind {
            NodeKind::Leaf(leaf) => match &mut leaf.behavior {
                Behavior::Animate { attribute: Attribute::Rotation, values, .. } => Some(values),
                _ => None,
            },
            _ => node.children.iter_mut().rev().find_map(last_turn),
        }
    }
    let mut slide = slide_of(&saved(&sample(), Format::Pptx));
    change(last_turn(Arc::make_mut(slide.timing.as_mut().unwrap())).unwrap());
    fold(slide)
}

#[test]
fn another_applications_change_wins_but_its_rounding_does_not() {
    let rounded = with_turn_changed(|values| {
        for key in &mut values.keys {
            let Value::Number(angle) = key.value else { panic!("it is not a number") };
            (key.time, key.value) = ((key.time * 1000.0).round() / 1000.0, Value::Number(f64::from(angle as f32)));
        }
    });
    assert_eq!((effects(&rounded).1.len(), codes(&rounded)), (2, vec![]));
    let changed = with_turn_changed(|values| values.keys[0].value = Value::Number(1.0));
    assert_eq!((effects(&changed).1.len(), codes(&changed)), (1, vec!["baked-effect-changed"]));
    assert_eq!(changed.page.shapes.len(), 3, "the title still folds back");

    let mut slide = slide_of(&saved(&sample(), Format::Odp));
    slide.page.shapes.remove(2);
    slide.transition.as_mut().unwrap().effect = Effect::Flash;
    let changed = fold(slide);
    assert_eq!((changed.page.shapes.len(), effects(&changed).1.len()), (5, 1));
    assert_eq!(changed.transition.unwrap().effect, Effect::Flash);
}

#[test]
fn what_is_not_understood_is_kept() {
    let deck = saved(&sample(), Format::Pptx);
    let text = slide_of(&deck).extension.unwrap();
    for (extension, code) in
        [(text.replace("\"version\":1", "\"version\":2"), "newer-format"), ("{\"vers".into(), "broken-extension")]
    {
        let slide = Slide { extension: Some(extension.into()), ..slide_of(&deck) };
        let mut opened = fold(slide.clone());
        assert_eq!(codes(&opened), [code]);
        assert_eq!(Slide { warnings: Vec::new(), ..opened.clone() }, slide);
        opened.physics.gravity = Some(1.0);
        let baked = bake(&with_slide(&deck, opened), 0, || FONTS.clone(), false).unwrap();
        assert_eq!((baked.slide.extension, baked.losses.len()), (slide.extension, 1));
    }

    let extension = Some(text.replace("\"version\":1", "\"version\":1,\"magnets\":[2]").into());
    let opened = fold(Slide { extension, ..slide_of(&deck) });
    assert_eq!(effects(&opened).1.len(), 2);
    let baked = bake(&with_slide(&deck, opened), 0, || FONTS.clone(), false).unwrap().slide;
    assert!(baked.extension.unwrap().contains("\"magnets\":[2]"));
}
