//! Where a player of SMIL goes wrong on slides. Each expected value is worked out from the rule in the test's name.

use kinedeck_motion::Input;
use kinedeck_picture::Frame;

use crate::fixture::*;

#[test]
fn a_shape_starts_hidden_only_if_its_first_effect_shows_it() {
    let main = main_sequence(&[click(&show("a")), click(&hide("b")), click(&show("b")), click(&show("p1"))].concat());
    let clip = clip_of(&deck_of(&[&(main + &triggered("b", &[&show("m")]))]));
    assert_eq!(["a", "b", "m", "n"].map(|name| pose(&clip, name, 0.0).opacity), [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(clip.steps().iter().map(|sheet| sheet.layers.len()).collect::<Vec<_>>(), [7, 8, 6, 8, 9]);
}

#[test]
fn transitions_join_the_final_state_to_the_initial_one() {
    let (leaving, entering) = (clip(&click(&hide("b"))), clip(&at_once(&show("a"))));
    let entrance = entering.entrance(Some(&leaving));
    let (Frame::Sheet(from), Frame::Sheet(to)) = (entrance.frame(0.0), entrance.frame(1.0)) else { panic!() };
    assert_eq!([color_at(&from, 110, 110), color_at(&from, 490, 140)], [RED, WHITE]);
    assert_eq!([color_at(&to, 110, 110), color_at(&to, 490, 140)], [WHITE, RED]);
}

#[test]
fn fill_is_inherited_and_then_automatic() {
    let after =
        |effect_attributes, leaf: &str| pose(&clip(&group("0s", &effect(effect_attributes, leaf))), "a", 1.5).center.x;
    assert_near(after("", &cross("dur=1s")), 150.0);
    assert_near(after("", &leaf("set", "on=a of=x to=0.5")), 500.0);
    assert_near(after("fillDefault=hold", &cross("dur=1s")), 1000.0);
    for fill in ["hold", "freeze", "transition"] {
        assert_near(after("", &cross(&format!("dur=1s fill={fill}"))), 1000.0);
    }
    assert_near(after("fill=remove", &cross("dur=1s fill=hold")), 150.0);

    let flash = clip(&click(&leaf("set", "on=a of=visibility to=visible dur=1s")));
    assert_eq!([0.5, 1.5, 2.5].map(|time| pose(&flash, "a", time).opacity), [0.0, 1.0, 0.0]);
}

#[test]
fn the_latest_start_wins_and_sums_leave_out_the_authored_value() {
    let set = |attributes: &str| leaf("animate", &format!("on=a of=x dur=2s {attributes}"));
    let late_but_first = set("begin=1s values=0.2;0.2") + &set("values=0.7;0.7");
    assert_xs(&clip(&at_once(&late_but_first)), &[(0.5, 700.0), (1.5, 200.0)]);
    let sum = set("values=0.1;0.1 additive=sum") + &set("begin=1s values=0.3;0.3 additive=sum");
    assert_xs(&clip(&at_once(&sum)), &[(0.5, 100.0), (1.5, 400.0), (2.5, 300.0)]);
    for (additive, x) in [("multiply", 400.0), ("base", 500.0), ("none", 500.0), ("replace", 500.0)] {
        let leaves = set("values=0.8;0.8") + &set(&format!("values=0.5;0.5 additive={additive}"));
        assert_xs(&clip(&at_once(&leaves)), &[(1.0, x)]);
    }
}

#[test]
fn by_starts_from_the_current_value_and_to_from_the_live_one() {
    let over = |attributes: &str| {
        clip(&at_once(&(cross("dur=10s") + &leaf("animate", &format!("on=a of=x begin=2s dur=2s {attributes}")))))
    };
    assert_xs(&over("by=0.5"), &[(3.0, 200.0 + 250.0)]);
    assert_xs(&over("to=0.9"), &[(3.0, (300.0 + 900.0) / 2.0)]);
    assert_xs(&over("to=0.9 by=0.5 values=0;0.1"), &[(3.0, 50.0)]);
}

#[test]
fn scale_by_adds_in_odp() {
    let clip = clip(&at_once(&leaf("animateTransform", "on=a transform=scale by=1.5,1.5 dur=1s fill=hold")));
    assert_near(clip.sheet(seconds(2.0)).layers[2].bounds().unwrap().width(), 250.0);
}

#[test]
fn easing_is_a_trapezoid_that_impress_hands_to_each_leaf() {
    // The peak speed is 1 / (1 - 0.1 - 0.2) = 10/7.
    let expected = [(0.1, 250.0 / 7.0), (0.5, 4000.0 / 7.0), (0.8, 1000.0 - 500.0 / 7.0)];
    assert_xs(&clip(&at_once(&cross("dur=1s accelerate=0.2 decelerate=0.4"))), &expected);
    assert_xs(&clip(&at_once(&cross("dur=1s accelerate=0.7 decelerate=0.6"))), &[(0.1, 100.0)]);
    let leaves = cross("dur=1s accelerate=0.1 decelerate=0.4") + &leaf("animate", "on=b of=x to=0 dur=9s");
    assert_xs(&clip(&group("0s", &effect("accelerate=0.2 decelerate=0.1", &leaves))), &expected);
}

#[test]
fn key_splines_are_pairs_of_time_and_progress() {
    assert_xs(
        &clip(&at_once(&cross("dur=2s keySplines=0,0;0.5,1;1,1"))),
        &[(0.5, 500.0), (1.0, 1000.0), (1.5, 1000.0)],
    );
}

#[test]
fn auto_reverse_doubles_each_repeat_but_not_a_repeat_duration() {
    let counted = clip(&at_once(&cross("dur=1s autoReverse=true repeatCount=1.25 fill=hold")));
    assert_xs(&counted, &[(0.25, 250.0), (1.25, 750.0), (2.25, 250.0), (3.0, 500.0)]);
    assert_eq!(counted.pace().length, seconds(2.5 + 1.0));
    assert_eq!(clip(&at_once(&cross("dur=1s autoReverse=true repeatDur=3s"))).pace().length, seconds(3.0 + 1.0));
    assert_eq!(clip(&at_once(&cross("dur=0s"))).pace().length, seconds(1.001));

    let until_click = clip(&(at_once(&cross("dur=0.4s repeatCount=indefinite end=next")) + &click(&show("b"))));
    assert_xs(&until_click, &[(0.9, 250.0), (1.1, 150.0)]);
}

#[test]
fn impress_gives_the_body_the_first_turn() {
    let iterate = |target: &str, unit| {
        let attributes = format!("on={target} iterate-type={unit} iterate-interval=PT1S fill=hold");
        clip(&group("0s", &node("iterate", &attributes, &leaf("set", "of=visibility to=visible"))))
    };
    let letters = iterate("text", "by-letter");
    // Four letters make their paragraph one picture again.
    assert_eq!([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5].map(|time| text_layers(&letters, time)), [0, 1, 2, 3, 1, 2, 3]);
    assert_eq!([1.5, 2.5].map(|time| text_layers(&iterate("text", "by-word"), time)), [2, 1]);
    assert_eq!([0.5, 1.5, 3.5].map(|time| text_layers(&iterate("text", "by-paragraph"), time)), [0, 1, 3]);
    assert_eq!(color_at(&iterate("b", "by-letter").sheet(seconds(0.5)), 490, 140), RED);
}

#[test]
fn a_click_during_an_effect_ends_it_and_starts_the_next() {
    let deck =
        deck(&(click(&cross("dur=10s fill=hold")) + &click(&leaf("animate", "on=a of=x to=0 dur=10s fill=hold"))));
    let mut player = player(&deck, &[(1.0, Input::Next), (2.0, Input::Next), (9.0, Input::Next)]);
    let mut x = |time| sheet(&mut player, time).layers[2].bounds().unwrap().center().x;
    assert_near(x(1.5), 50.0);
    assert_near(x(2.0), 1000.0);
    assert_near(x(7.0), 500.0);
    assert_near(x(9.0), 0.0);
    assert!(!player.position(seconds(9.0)).unwrap().ended);
}

#[test]
fn rewinding_replays_the_clicks_but_not_the_triggers() {
    let root = main_sequence(&(click(&show("a")) + &click(&hide("a")))) + &triggered("b", &[&hide("m")]);
    let on_b = Input::Click { x: 450.0, y: 125.0 };
    let inputs = [Input::NextSlide, Input::Next, on_b, Input::Next, Input::Previous, Input::Previous, Input::Previous];
    let timed: Vec<_> = (1..).map(f64::from).zip(inputs).collect();
    let mut player = player(&deck_of(&[&main_sequence(&click(&hide("m"))), &root]), &timed);
    let mut state = |time| {
        let sheet = sheet(&mut player, time);
        (player.position(seconds(time)).unwrap().slide, color_at(&sheet, 150, 125), color_at(&sheet, 725, 325))
    };
    assert_eq!(
        [4.5, 5.5, 6.5, 7.5].map(&mut state),
        [(1, WHITE, WHITE), (1, RED, RED), (1, WHITE, RED), (0, RED, WHITE)]
    );
}

#[test]
fn members_of_groups_move_with_their_group_and_on_their_own() {
    let leaves = leaf("animateMotion", "on=m path=M0_0_L0_0.1 dur=1s fill=hold")
        + &leaf("animateMotion", "on=group path=M0_0_L-0.2_0 dur=1s fill=hold");
    let clip = clip(&at_once(&leaves));
    for (name, x, y) in [("m", 525.0, 375.0), ("n", 625.0, 325.0)] {
        assert_near(pose(&clip, name, 2.0).center.distance((x, y).into()), 0.0);
        assert_eq!(color_at(&clip.sheet(seconds(2.0)), x as usize, y as usize), RED);
    }
}

#[test]
fn the_clock_never_waits_for_frames() {
    let short: String = (0..100).map(|at| cross(&format!("begin={}ms dur=10ms", at * 10))).collect();
    let clip = clip(&at_once(&short));
    assert_eq!(clip.pace().length, seconds(2.0));
    assert_xs(&clip, &[(0.9975, 750.0), (1.0, 150.0)]);
}
