use kinedeck_edit::*;
use kinedeck_model::timing::Event;
use kinedeck_motion::catalogue::{self, ParameterKind, Setting};

use crate::harness::Harness;

/// For each click of the main sequence: whether it waits, and the start and size of each of its groups.
fn clicks(harness: &Harness) -> Vec<(bool, Vec<(f64, usize)>)> {
    let slide = harness.current();
    let clicks = slide.timing.iter().flat_map(|root| &root.children[0].children).map(|click| {
        let groups = click.children.iter().map(|group| (group.timing.begin[0].delay.seconds(), group.children.len()));
        (click.timing.begin[0].event == Event::Next, groups.collect())
    });
    clicks.collect()
}

#[test]
fn after_previous_offsets_follow_every_retiming_and_reordering() {
    let mut harness = Harness::new();
    let square = harness.square(0.0, 0.0);
    let starts = [Start::OnClick, Start::WithPrevious, Start::AfterPrevious, Start::OnClick];
    let effects = starts.map(|start| harness.animate(square, "spin", start, None));
    effects.into_iter().for_each(|effect| harness.on_effect(effect, EffectCommand::SetDuration(1.0)));
    assert_eq!(clicks(&harness), [(true, vec![(0.0, 2), (1.0, 1)]), (true, vec![(0.0, 1)])]);
    harness.on_effect(effects[1], EffectCommand::SetDelay(0.5));
    harness.on_effect(effects[3], EffectCommand::SetStart(Start::AfterPrevious));
    assert_eq!(clicks(&harness), [(true, vec![(0.0, 2), (1.5, 1), (2.5, 1)])]);
    harness.on_effect(effects[2], EffectCommand::Reorder { to: 0 });
    assert_eq!(clicks(&harness), [(false, vec![(0.0, 1)]), (true, vec![(0.0, 2), (1.5, 1)])]);
}

#[test]
fn a_retimed_exit_still_hides_its_shape_at_its_end() {
    let mut harness = Harness::new();
    let square = harness.square(0.0, 0.0);
    let effect = harness.animate(square, "fade-out", Start::OnClick, None);
    harness.on_effect(effect, EffectCommand::SetDuration(3.0));
    let slide = harness.current();
    let leaves =
        &slide.timing.as_ref().expect("it has an effect").children[0].children[0].children[0].children[0].children;
    let last_start =
        leaves.iter().flat_map(|leaf| &leaf.timing.begin).map(|begin| begin.delay.seconds()).fold(0.0, f64::max);
    assert_eq!((harness.effects()[0].duration, last_start), (3.0, 2.999));
}

#[test]
fn a_deleted_shape_takes_its_effects_and_those_it_triggers() {
    let mut harness = Harness::new();
    let [button, target, other] = [0.0, 200.0, 400.0].map(|x| harness.square(x, 0.0));
    harness.animate(button, "fade-in", Start::OnClick, None);
    let kept = harness.animate(other, "spin", Start::WithPrevious, None);
    let triggered = harness.animate(target, "spin", Start::AfterPrevious, None);
    harness.on_effect(triggered, EffectCommand::SetTrigger(Some(button)));
    assert_eq!(
        harness.effects().last().map(|effect| (effect.trigger, effect.start)),
        Some((Some(button), Start::OnClick))
    );
    harness.on_shape(button, ShapeCommand::Delete);
    assert_eq!(harness.effects().iter().map(|effect| effect.id).collect::<Vec<_>>(), [kept]);
    harness.on_effect(kept, EffectCommand::Remove);
    assert!(harness.current().timing.is_none());
}

#[test]
fn every_effect_tells_its_name_and_reads_back_each_option_that_is_set() {
    let mut harness = Harness::new();
    let square = harness.square(100.0, 100.0);
    for entry in catalogue::entries() {
        harness.editor.begin(entry.name);
        let effect = harness.animate(square, entry.name, Start::OnClick, None);
        assert_eq!(harness.effects()[0].name, entry.name);
        let options =
            |harness: &Harness| view::effect_options(&harness.deck(), harness.slide, effect).expect("it is there");
        let duration = harness.effects()[0].duration;
        for parameter in options(&harness).0 {
            let setting = match parameter.kind {
                ParameterKind::Flag(_) => true.into(),
                ParameterKind::Number { least, .. } if least >= 1.0 => 80.0.into(),
                ParameterKind::Number { .. } => 0.25.into(),
                ParameterKind::Pair(_) => (30.0, -40.0).into(),
                ParameterKind::Choice(choices) => choices[choices.len() - 1].0.into(),
                ParameterKind::Color(_) => "#123456".into(),
                ParameterKind::Path(_) => "M0,0 L10,20".into(),
                ParameterKind::Repeat => "until-click".into(),
            };
            let mut wanted = options(&harness).1;
            wanted.insert(parameter.name.into(), Setting::clone(&setting));
            harness.on_effect(effect, EffectCommand::SetOptions([(parameter.name.into(), setting)].into()));
            let mut found = options(&harness).1;
            found.retain(|name, _| wanted.contains_key(name));
            assert_eq!((found, harness.effects()[0].duration), (wanted, duration), "{} {}", entry.name, parameter.name);
        }
        harness.editor.cancel();
    }
}
