//! A broken effect costs that effect and a warning, and hides nothing for good.

use kinedeck_model::Ticks;

use crate::fixture::*;

#[track_caller]
fn assert_costs(groups: &str, code: &str) {
    let clip = clip(&(groups.to_owned() + &click(&show("b"))));
    let warnings = clip.warnings();
    assert!(
        warnings.iter().any(|warning| warning.code == code && warning.shape.as_deref() == Some("a")),
        "{warnings:?}"
    );
    let end = clip.pace().length;
    assert!(end < seconds(10.0));
    assert_eq!(clip.still_until(end), Ticks::MAX);
    assert_eq!(pixels(&clip.sheet(end)).bytes(), pixels(&clip.stage().sheet()).bytes());
}

#[test]
fn broken_leaves_leave_the_rest_of_their_effect() {
    for (name, attributes, code) in [
        ("animate", "on=gone of=x to=0", "missing-target"),
        ("animate", "on=a of=x values=0;1 formula=sin($", "broken-effect"),
        ("animate", "on=a of=x to=wdith", "broken-effect"),
        ("animate", "on=a of=x to=log(0)", "broken-effect"),
        ("animate", "on=a of=x", "broken-effect"),
        ("animate", "on=a of=smell to=1", "unknown-attribute"),
        ("animateColor", "on=a of=fill-color to=sandy", "broken-effect"),
        ("animateMotion", "on=a path=M0_0_L1", "broken-path"),
        ("animateMotion", "on=a path=M0_0_C1e300_0_0_1e300_1_1", "broken-path"),
        ("transitionFilter", "on=a type=teleport", "unknown-filter"),
    ] {
        assert_costs(&click(&(show("a") + &leaf(name, &format!("{attributes} dur=1s fill=hold")))), code);
    }
}

#[test]
fn absurd_times_are_ignored() {
    for timing in ["dur=1e9s", "dur=1e300s", "dur=1s repeatCount=1e15", "dur=1s begin=1e12s", "dur=1s repeatDur=1e8s"] {
        assert_costs(
            &click(&(show("a") + &leaf("transitionFilter", &format!("on=a type=fade {timing}")))),
            "absurd-time",
        );
    }
    assert_costs(&group("next", &effect("repeatCount=1e15 fill=hold", &show("a"))), "absurd-time");
}

#[test]
fn cycles_of_conditions_end() {
    let pair = |first: &str| {
        let effects =
            effect(&format!("id=one begin={first}"), &show("a")) + &effect("id=two begin=one.end", &cross("dur=1s"));
        group("next", &effects)
    };
    assert_costs(&pair("two.end"), "unreachable-effect");
    assert_costs(&pair("0s;two.end"), "cyclic-effect");
    assert_costs(&group("next", &effect("id=own begin=0s;own.begin", &show("a"))), "cyclic-effect");
    assert_costs(&group("next", &effect("begin=indefinite", &show("a"))), "unreachable-effect");
}

#[test]
fn thousands_of_relative_moves_in_a_row_add_up() {
    let step = |at| leaf("animate", &format!("on=a of=x by=0.0001 begin={at}ms dur=1ms fill=hold"));
    assert_xs(&clip(&at_once(&(0..5000).map(step).collect::<String>())), &[(6.0, 650.0)]);
}
