use kinedeck_model::{Advance, Ticks};
use kinedeck_motion::{Clip, Cue, Pacing, effect_length};

use crate::fixture::*;

/// The clicks and the length of a slide with two clicks of one second each.
fn times(advance: Advance, pacing: &Pacing) -> Vec<f64> {
    let mut deck = deck(&click(&cross("dur=1s")).repeat(2));
    change(&mut deck, 0, |slide| slide.advance = advance);
    let pace = paced(&deck, pacing).pace().clone();
    assert_eq!(pace, Clip::pace_of(&deck, deck.slides[0].get(), pacing));
    pace.clicks.iter().chain([&pace.length]).map(|time| time.seconds()).collect()
}

#[test]
fn spare_hold_time_lengthens_the_pauses_evenly() {
    assert_eq!(times(Advance::default(), &Pacing { hold: seconds(1.0), ..Pacing::default() }), [1.0, 3.0, 5.0]);
    assert_eq!(times(Advance::default(), &Pacing { hold: seconds(11.0), ..Pacing::default() }), [3.0, 7.0, 11.0]);
}

#[test]
fn a_slide_keeps_its_own_timing_unless_told_not_to() {
    let timed = Advance { after: Some(seconds(3.5)), ..Advance::default() };
    assert_eq!(times(timed.clone(), &Pacing::default()), [0.5, 2.0, 3.5]);
    assert_eq!(times(Advance { counts_from_effects: true, ..timed.clone() }, &Pacing::default()), [1.0, 3.0, 7.5]);
    let recorded = Advance { recorded_clicks: vec![seconds(2.5), seconds(0.25)], ..timed };
    assert_eq!(times(recorded.clone(), &Pacing::default()), [2.5, 2.75, 3.75]);
    assert_eq!(times(recorded, &Pacing { ignore_timings: true, ..Pacing::default() }), [1.0, 3.0, 5.0]);
}

#[test]
fn a_video_leaves_triggers_alone_and_runs_endless_effects_to_the_end() {
    let root = main_sequence(&at_once(&cross("dur=2s repeatCount=indefinite"))) + &triggered("a", &[&show("b")]);
    let clip = paced(&deck_of(&[&root]), &Pacing::default());
    assert_eq!((clip.pace().length, clip.pace().clicks.len()), (seconds(5.0), 0));
    assert_xs(&clip, &[(4.5, 250.0)]);
    assert_eq!((pose(&clip, "b", 5.0).opacity, clip.still_until(seconds(4.5))), (0.0, seconds(4.5)));
}

#[test]
fn still_spans_are_exact() {
    let clip = clip(&(click(&show("b")) + &click(&cross("begin=0.5s dur=1s"))));
    let until = [0.0, 1.0, 2.6, 3.501].map(|time| clip.still_until(seconds(time)));
    assert_eq!(until, [seconds(1.0), seconds(2.501), seconds(2.6), Ticks::MAX]);
}

#[test]
fn an_effects_length_counts_its_delay_turns_and_repeats() {
    let attributes = "on=text begin=0.5s iterate-type=by-word iterate-interval=PT0.25S repeatCount=2";
    let deck = deck_of(&[&node("iterate", attributes, &leaf("animate", "of=x to=0 dur=1s"))]);
    let slide = deck.slides[0].get();
    assert_eq!(
        effect_length(&slide.timing.as_ref().unwrap().children[0], slide),
        seconds(0.5 + 2.0 * (4.0 * 0.25 + 1.0))
    );
    assert_eq!(clip_of(&deck).pace().length, seconds(5.5));
}

#[test]
fn a_walkthrough_clicks_and_then_fires_triggers_and_knows_when_each_effect_plays() {
    let late = group("next", &effect("begin=0.25s fill=hold", &cross("dur=1s repeatCount=2")));
    let endless = click(&leaf("animate", "on=b of=y from=0 to=1 dur=2s repeatCount=indefinite"));
    let deck = deck_of(&[&(main_sequence(&(late + &endless)) + &triggered("b", &[&cross("dur=3s")]))]);
    let clip = Clip::walkthrough(&deck, clip_of(&deck).stage().clone(), seconds(0.5));
    let cues: Vec<_> = clip.cues().iter().map(|(time, cue)| (time.seconds(), *cue == Cue::Next)).collect();
    assert_eq!((cues, clip.pace().length), (vec![(0.5, true), (3.25, true), (5.75, false)], seconds(9.25)));
    let mut spans: Vec<_> = clip.effect_spans().values().map(|span| (span.begin, span.end)).collect();
    spans.sort();
    assert_eq!(spans, [(seconds(0.75), seconds(2.75)), (seconds(3.25), Ticks::MAX), (seconds(5.75), seconds(8.75))]);
    assert_near(clip.stance(id_of(&clip.stage().slide, "a"), seconds(7.25)).unwrap()[0], 500.0);
}

#[test]
fn an_effect_has_its_span_although_its_containers_claim_its_role() {
    let own = node("par", "node-type=on-click preset-class=entrance", &cross("dur=1s"));
    let own = own.replace("anim:preset", "presentation:preset");
    let deck = deck(&node("par", "begin=next node-type=on-click", &node("par", "node-type=with-previous", &own)));
    let effect = &deck.slides[0].get().timing.as_ref().unwrap().children[0].children[0].children[0].children[0];
    assert_eq!(clip_of(&deck).effect_spans().keys().collect::<Vec<_>>(), [&effect.id]);
}
