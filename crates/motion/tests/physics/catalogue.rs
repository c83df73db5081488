//! Each simulated entry, with no tuning.

use kinedeck_model::ShapeId;
use kinedeck_motion::Clip;
use kinedeck_picture::kurbo::Rect;

use super::scene::{Scene, assert_at, pose, seconds};

fn on_block(name: &str) -> (Clip, ShapeId) {
    let mut scene = Scene::default();
    let block = scene.block(300.0, 300.0, 60.0, 160.0);
    scene.animate(block, name, &[]);
    (scene.clip(), block)
}

fn on_title(name: &str) -> Scene {
    let mut scene = Scene::default();
    let title = scene.text(480.0, 200.0, "Falling apart", 54.0);
    scene.animate(title, name, &[]);
    scene
}

fn boxes(clip: &Clip, time: f64) -> Vec<Rect> {
    clip.sheet(seconds(time)).layers[2..].iter().filter_map(|layer| layer.bounds()).collect()
}

#[test]
fn fall_shoot_and_topple_end_at_rest_on_the_floor() {
    let (clip, block) = on_block("fall");
    assert_at(&clip, block, 20.0, 300.0, 460.0);
    for name in ["shoot", "topple"] {
        let (clip, block) = on_block(name);
        let end = pose(&clip, block, 20.0);
        assert!(end.center.x > 380.0 && (boxes(&clip, 20.0)[0].y1 - 540.0).abs() < 1.0, "{name}: {end:?}");
        assert!(clip.pace().length.seconds() < 5.0, "{name}: {:?}", clip.pace());
    }
}

#[test]
fn crumble_leaves_every_letter_on_the_floor() {
    let clip = on_title("crumble").clip();
    let letters = boxes(&clip, 20.0);
    assert!(letters.len() == 12 && letters.iter().all(|letter| letter.y1 > 480.0), "{letters:?}");
    assert!(clip.pace().length.seconds() < 6.0, "{:?}", clip.pace());
}

#[test]
fn swing_reaches_its_angle_and_hangs_as_before() {
    let (clip, block) = on_block("swing");
    let furthest = (0..100).map(|step| pose(&clip, block, f64::from(step) / 100.0).angle).fold(0.0, f64::min);
    assert!((furthest + 14.0).abs() < 2.5, "{furthest}");
    assert_at(&clip, block, 20.0, 300.0, 300.0);
    assert!(pose(&clip, block, 20.0).angle.abs() < 0.3);
}

#[test]
fn scatter_leaves_nothing_and_assemble_ends_exactly_on_the_layout() {
    let clip = on_title("scatter").clip();
    assert_eq!((boxes(&clip, 0.4).len(), boxes(&clip, 1.0).len()), (12, 0));

    let deck = on_title("assemble").deck();
    let clip = super::scene::clip_of(&deck);
    assert_eq!((boxes(&clip, -1.0).len(), boxes(&clip, 0.6).len()), (0, 12));
    assert_eq!(*clip.sheet(seconds(1.2)), clip.stage().sheet());
}
