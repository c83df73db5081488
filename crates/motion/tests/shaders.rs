//! A shader that a deck holds runs only by leave.

use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_motion::Pacing;
use kinedeck_picture::Frame;

use crate::fixture::{change, deck, paced};

#[test]
fn a_decks_shader_plays_its_fallback_with_a_warning_unless_allowed() {
    let effect = Effect::Shader { file: "own.wgsl".into(), source: "".into(), fallback: Box::new(Effect::Tiles) };
    let transition = Some(Transition { effect, duration: Ticks::from_millis(1000) });
    let (plain, mut holding) = (deck(""), deck(""));
    change(&mut holding, 0, |slide| slide.transition = transition.clone());
    let runs_and_warns = |deck, pacing| {
        let clip = paced(deck, &pacing);
        let Frame::Scene(scene) = clip.entrance(None).frame(0.5) else { panic!("a transition plays") };
        (scene.shader.is_some(), clip.warnings().iter().any(|warning| warning.code == "shader-not-allowed"))
    };
    assert_eq!(runs_and_warns(&holding, Pacing::default()), (false, true));
    assert_eq!(runs_and_warns(&holding, Pacing { allow_shaders: true, ..Pacing::default() }), (true, false));
    // One that the user names needs no leave.
    assert_eq!(runs_and_warns(&plain, Pacing { transition, ..Pacing::default() }), (true, false));
}
