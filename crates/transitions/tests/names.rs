use kinedeck_model::transition::{Direction, Effect, Wipe};
use kinedeck_transitions::{Family, catalogue, lookup, name_of};

#[test]
fn every_name_finds_its_effect_and_back() {
    for entry in catalogue() {
        for variant in &entry.options {
            assert_eq!(lookup(&entry.full_name(variant)).unwrap().effect, variant.effect);
            assert_eq!(lookup(&name_of(&variant.effect)).unwrap().effect, variant.effect);
        }
    }
    assert_eq!(catalogue().iter().filter(|entry| entry.family == Family::Impress).count(), 19);
    assert_eq!(lookup("Cover:Up Left").unwrap().effect, Effect::Cover(Direction::UpLeft));
}

#[test]
fn every_kind_of_wipe_has_a_name() {
    let effects = || catalogue().iter().map(|entry| &entry.options[0].effect);
    for kind in Wipe::KINDS.split(' ') {
        assert!(effects().any(|effect| matches!(effect, Effect::Wipe(wipe) if wipe.kind == kind)), "{kind}");
    }
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let message = |name| lookup(name).unwrap_err().to_string();
    assert!(message("vortx").contains("nearest are vortex"));
    assert!(message("cube").contains("cube-outside") && message("cube").contains("cube-inside"));
    assert!(message("push:sideways").contains("left, right, up, down"));
}
