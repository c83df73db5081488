//! Containers, conditions, values and filters.

use std::sync::Arc;

use kinedeck_motion::Input;

use crate::fixture::*;

#[test]
fn a_sequence_plays_its_children_in_turn() {
    let inner = node("seq", "", &(cross("dur=1s") + &cross("begin=1s dur=2s")));
    assert_xs(&clip(&at_once(&inner)), &[(0.5, 500.0), (1.5, 150.0), (2.5, 250.0)]);
}

#[test]
fn a_container_repeats_and_reverses_all_that_is_in_it() {
    let clip = clip(&group("0s", &effect("repeatCount=2 autoReverse=true", &cross("begin=1s dur=1s"))));
    assert_xs(&clip, &[(0.5, 150.0), (1.25, 250.0), (2.25, 750.0), (3.5, 150.0), (5.5, 500.0)]);
    assert_eq!(clip.pace().length, seconds(9.0));
}

#[test]
fn a_container_cuts_its_children_short() {
    for attributes in ["dur=1s", "end=1s"] {
        let cut = effect(&format!("{attributes} fill=hold"), &cross("dur=4s fill=hold"));
        assert_xs(&clip(&group("0s", &cut)), &[(1.9, 250.0)]);
    }
    let leaves = cross("dur=4s fill=hold") + &leaf("animate", "on=b of=x to=0 dur=2s");
    assert_xs(&clip(&group("0s", &effect("endsync=first", &leaves))), &[(2.9, 500.0)]);
}

#[test]
fn nodes_begin_and_end_on_each_other() {
    let leaves = leaf("animate", "id=lead on=b of=x to=0 begin=1s dur=2s")
        + &cross("begin=lead.begin+1s end=lead.end dur=4s fill=hold");
    assert_xs(&clip(&at_once(&leaves)), &[(1.9, 150.0), (2.5, 125.0), (3.9, 250.0)]);
}

#[test]
fn restart_rules_decide_what_a_second_trigger_does() {
    let on_b = Input::Click { x: 450.0, y: 125.0 };
    for (rule, expected) in [("always", [250.0, 250.0]), ("whenNotActive", [750.0, 250.0]), ("never", [750.0, 150.0])] {
        let deck = deck_of(&[&cross(&format!("begin=b.click dur=2s restart={rule}"))]);
        let mut player = player(&deck, &[(1.0, on_b), (2.0, on_b), (5.0, on_b)]);
        for (time, x) in [2.5, 5.5].into_iter().zip(expected) {
            assert_near(sheet(&mut player, time).layers[2].bounds().unwrap().center().x, x);
        }
    }
}

#[test]
fn keys_follow_their_times_modes_and_formulas() {
    let keyed = |attributes: &str| clip(&at_once(&leaf("animate", &format!("on=a of=x dur=1s {attributes}"))));
    assert_xs(&keyed("values=0;0.2;1 keyTimes=0;0.8;1"), &[(0.4, 100.0), (0.9, 600.0)]);
    assert_xs(&keyed("values=0;0.2;1 calcMode=paced"), &[(0.1, 100.0), (0.6, 600.0)]);
    assert_xs(&keyed("values=0;0.2 calcMode=discrete"), &[(0.4, 0.0), (0.6, 200.0)]);
    assert_xs(&keyed("values=2;4 formula=x+width*$"), &[(0.5, 150.0 + 300.0)]);
    assert_xs(&keyed("values=0;0.1 repeatCount=3 accumulate=sum"), &[(2.5, 250.0)]);
}

#[test]
fn paths_go_by_arc_length_from_the_authored_place() {
    // 300 pt across, and then 100 pt down.
    let path =
        |attributes: &str| leaf("animateMotion", &format!("on=a path=M0_0_h0.3_v0.2 dur=1s fill=hold {attributes}"));
    let clip = clip(&at_once(&(path("") + &path("begin=1s") + &path("begin=2s additive=sum"))));
    assert_xs(&clip, &[(0.5, 350.0), (1.5, 350.0), (2.5, 650.0)]);
    assert_near(pose(&clip, "a", 0.875).center.y, 175.0);
}

#[test]
fn colours_mix_in_rgb_or_go_round_the_hues() {
    let halfway = |attributes: &str| {
        let clip = clip(&at_once(&leaf("animateColor", &format!("on=a of=fill-color dur=2s {attributes}"))));
        color_at(&clip.sheet(seconds(1.0)), 150, 125)
    };
    assert_eq!(halfway("to=#0100fe"), [128, 0, 127]);
    assert_eq!(halfway("to=#0000ff color-interpolation=hsl"), [0, 255, 0]);
    assert_eq!(
        halfway("to=#0000ff color-interpolation=hsl color-interpolation-direction=counter-clockwise"),
        [255, 0, 255]
    );
    assert_eq!(halfway("by=hsl(120,0%,-20%) color-interpolation=hsl"), [204, 204, 0]);
}

#[test]
fn shapes_turn_stretch_and_skew_about_their_centres() {
    let size = |attributes: &str| {
        let clip = clip(&at_once(&leaf("set", &format!("on=a {attributes}"))));
        let bounds = clip.sheet(seconds(0.5)).layers[2].bounds().unwrap();
        assert_near(bounds.center().distance((150.0, 125.0).into()), 0.0);
        (bounds.width().round(), bounds.height().round())
    };
    assert_eq!(
        ["of=rotate to=90", "of=width to=0.3", "of=skewX to=1"].map(size),
        [(50.0, 100.0), (300.0, 50.0), (150.0, 50.0)]
    );
}

#[test]
fn an_exit_wipe_starts_where_the_entrance_does() {
    for (mode, expected) in [("in", [RED, WHITE]), ("out", [WHITE, RED])] {
        let clip = clip(&at_once(&leaf(
            "transitionFilter",
            &format!("on=a type=barWipe subtype=leftToRight mode={mode} dur=4s"),
        )));
        assert_eq!([115, 135].map(|x| color_at(&clip.sheet(seconds(1.0)), x, 125)), expected);
    }
}

#[test]
fn impress_plays_an_exit_by_a_figure_as_its_entrance_backwards() {
    let exit = leaf("transitionFilter", "on=a type=irisWipe subtype=rectangle direction=reverse mode=out dur=2s");
    let sheet = clip(&at_once(&exit)).sheet(seconds(1.0));
    assert_eq!([105, 150].map(|x| color_at(&sheet, x, 125)), [RED, WHITE]);
}

#[test]
fn the_background_and_the_text_are_separate_targets() {
    let layers = |part: &str| {
        let sheet =
            clip(&at_once(&leaf("set", &format!("on=b of=visibility to=hidden sub-item={part}")))).sheet(seconds(0.5));
        (sheet.layers.len(), color_at(&sheet, 490, 140))
    };
    assert_eq!(["whole", "background", "text"].map(layers), [(8, WHITE), (9, WHITE), (9, RED)]);
}

#[test]
fn paragraphs_wait_for_their_own_entrances_and_leave_with_their_shape() {
    let clip = clip(&[show("text"), show("p1"), hide("text"), show("p2")].map(|leaves| click(&leaves)).concat());
    assert_eq!([0.5, 1.5, 2.5, 3.5, 4.5].map(|time| text_layers(&clip, time)), [0, 2, 3, 0, 1]);
}

#[test]
fn what_has_not_changed_keeps_its_pictures() {
    let leaves = leaf("transitionFilter", "on=b type=fade dur=4s") + &leaf("set", "on=m of=fill-color to=#00ff00");
    let clip = clip(&at_once(&(leaves + &cross("dur=4s"))));
    let (first, second) = (clip.sheet(seconds(1.0)), clip.sheet(seconds(2.0)));
    assert!(first.layers.iter().zip(&second.layers).all(|(old, new)| Arc::ptr_eq(&old.picture, &new.picture)));
    assert_eq!(first.layers.iter().zip(&second.layers).filter(|(old, new)| old != new).count(), 2);
}
