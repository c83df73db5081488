use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::timing::{Behavior, Node, NodeKind, Part, PresetClass, Target};
use kinedeck_motion::catalogue::{self, EffectError, ParameterKind, Setting};
use kinedeck_motion::{Clip, effect_length};

use crate::fixture::*;

type Options<'a> = &'a [(&'a str, Setting)];

fn expand(name: &str, options: Options) -> Result<Node, EffectError> {
    let deck = deck("");
    let options = options.iter().map(|(name, setting)| (name.to_string(), setting.clone())).collect();
    catalogue::effect(name, &options, Target { shape: id_of(deck.slides[0].get(), "b"), part: Part::Whole }, &deck)
}

/// Effects on `b`, one after the other from the start of the slide.
fn play(effects: Vec<Node>) -> Clip {
    let mut deck = deck("");
    let root = Node { kind: NodeKind::Sequence, children: effects, ..Node::default() };
    change(&mut deck, 0, |slide| slide.timing = Some(Arc::new(root)));
    clip_of(&deck)
}

#[test]
fn every_effect_does_what_its_class_says_with_every_choice() {
    let is_plain = |node: &Node| {
        node.children.iter().all(|child| matches!(&child.kind, NodeKind::Leaf(leaf) if is_ordinary(&leaf.behavior)))
    };
    let entries: Vec<_> =
        catalogue::entries().filter(|entry| expand(entry.name, &[]).is_ok_and(|node| is_plain(&node))).collect();
    assert!(
        entries.iter().map(|entry| entry.name).collect::<BTreeSet<_>>().len() == entries.len() && entries.len() >= 40
    );
    let authored = pixels(&play(Vec::new()).sheet(Ticks::ZERO));
    let empty = pixels(&clip(&at_once(&hide("b"))).sheet(Ticks::ZERO));
    for entry in entries {
        let choices = entry.parameters.iter().flat_map(|parameter| match parameter.kind {
            ParameterKind::Choice(choices) => {
                choices.iter().map(|(name, _)| (parameter.name, (*name).into())).collect()
            }
            _ => Vec::new(),
        });
        let mut looks = BTreeSet::new();
        for (index, choice) in [("delay", 0.0.into())].into_iter().chain(choices).enumerate() {
            let clip = play(vec![expand(entry.name, &[("duration", 1.0.into()), choice.clone()]).unwrap()]);
            let [before, during, after] = [-1.0, 0.33, 9.0].map(|time| pixels(&clip.sheet(seconds(time))));
            let ends =
                [&before, &after].map(|frame| (frame.bytes() == authored.bytes(), frame.bytes() == empty.bytes()));
            let label = format!("{} {choice:?}", entry.name);
            assert_eq!(clip.warnings(), [], "{label}");
            match entry.class {
                PresetClass::Entrance => assert_eq!(ends, [(false, true), (true, false)], "{label}"),
                PresetClass::Exit => assert_eq!(ends, [(true, false), (false, true)], "{label}"),
                _ => assert!(ends[0].0 && !ends[1].1, "{label}"),
            }
            let is_instant = entry.seconds < 0.01 && entry.class != PresetClass::Emphasis;
            assert!(is_instant || during.bytes() != before.bytes(), "{label} does not move");
            assert!(index == 0 || choice.0 == "by" || looks.insert(during.bytes().to_vec()), "{label} is like another");
        }
    }
}

#[test]
fn moves_and_exits_go_on_from_where_the_shape_is() {
    let step = || expand("move", &[("offset", (100.0, 50.0).into())]).unwrap();
    let clip = play(vec![
        step(),
        step(),
        expand("fly-out", &[("direction", "right".into()), ("duration", 2.0.into())]).unwrap(),
    ]);
    assert!(pose(&clip, "b", 2.0).center.distance((650.0, 225.0).into()) < 1e-3);
    assert!(pose(&clip, "b", 3.0).center.distance((850.0, 225.0).into()) < 1e-3);
}

#[test]
fn common_options_shape_the_timing() {
    let options =
        [("delay", 0.5.into()), ("repeat", 3.0.into()), ("auto_reverse", true.into()), ("then", "hide".into())];
    let spin = expand("spin", &options).unwrap();
    assert_eq!(effect_length(&spin, deck("").slides[0].get()), seconds(6.5));
    let clip = play(vec![spin]);
    assert_near(pose(&clip, "b", 1.75).angle, 270.0);
    assert_eq!([6.4, 6.6].map(|time| pose(&clip, "b", time).opacity), [1.0, 0.0]);
}

#[test]
fn a_color_is_named_as_in_commands() {
    let recolors = |name: &str| expand("fill-color", &[("color", name.into())]).map(|effect| effect.children);
    assert_eq!(recolors("Text1").unwrap(), recolors("text1").unwrap());
    assert_ne!(recolors("#ff000080").unwrap(), recolors("#ff0000").unwrap());
    assert!(recolors("text").unwrap_err().to_string().contains("text1"));
}

#[test]
fn mistakes_are_explained() {
    let message = |name, options: Options| expand(name, options).unwrap_err().to_string();
    assert!(message("fadein", &[]).contains("did you mean fade-in"));
    assert!(message("spin", &[("degrees", 1.0.into())]).contains("it has angle, start"));
    assert!(message("fly-in", &[("direction", "up".into())]).contains("bottom | left"));
    for duration in [0.0, f64::NAN, f64::INFINITY] {
        assert!(message("fade-in", &[("duration", duration.into())]).contains("from 0.001 to 3600"));
    }
}

fn is_ordinary(behavior: &Behavior) -> bool {
    matches!(
        behavior,
        Behavior::Set { .. } | Behavior::Animate { .. } | Behavior::Motion { .. } | Behavior::Filter { .. }
    )
}
