use std::sync::Arc;

use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Action, Advance, Deck, Ticks};
use kinedeck_motion::{Input, InputLog, Pacing, Player, Request};
use kinedeck_picture::Frame;

use crate::fixture::*;

const ON_A: Input = Input::Click { x: 150.0, y: 125.0 };
const ON_B: Input = Input::Click { x: 450.0, y: 125.0 };

/// The slide after each input, or 9 for the end.
fn slides(deck: &Deck, inputs: &[Input]) -> Vec<usize> {
    let timed: Vec<_> = (1..).map(f64::from).zip(inputs.iter().copied()).collect();
    let mut player = player(deck, &timed);
    let positions = timed.iter().filter_map(|(time, _)| player.position(seconds(*time)));
    positions.map(|position| if position.ended { 9 } else { position.slide }).collect()
}

fn link(deck: &mut Deck, slide: usize, action: Action) {
    change(deck, slide, |slide| Arc::make_mut(&mut slide.page.shapes[0]).action = Some(action));
}

#[test]
fn hidden_slides_are_passed_over_unless_gone_to() {
    use Input::{GoTo, Next, Previous};
    let mut deck = deck_of(&[""; 3]);
    change(&mut deck, 1, |slide| slide.hidden = true);
    assert_eq!(
        slides(&deck, &[Next, Next, Previous, Previous, GoTo { slide: 1 }, GoTo { slide: 7 }]),
        [2, 9, 2, 0, 1, 1]
    );
    deck.show.looping = true;
    assert_eq!(slides(&deck, &[Next, Next, Previous]), [2, 0, 2]);
}

#[test]
fn links_lead_to_slides_custom_shows_and_safe_addresses() {
    let mut deck = deck_of(&[""; 4]);
    deck.show.custom_shows = vec![("short".into(), vec![deck.slides[3].id(), deck.slides[1].id()])];
    link(&mut deck, 0, Action::CustomShow { name: "short".into(), then_return: true });
    link(&mut deck, 1, Action::LastViewedSlide);
    assert_eq!(slides(&deck, &[ON_A, ON_B, ON_A, ON_B, ON_B, ON_B]), [3, 1, 3, 1, 0, 1]);

    for (url, request) in
        [("https://example.org", Some(Request::Open("https://example.org".into()))), ("file:///x", None)]
    {
        link(&mut deck, 0, Action::Url(url.into()));
        assert_eq!(player(&deck, &[]).input(Ticks::ZERO, ON_A), request);
    }
}

#[test]
fn a_trigger_goes_round_its_steps_and_follows_its_shape() {
    let root = main_sequence(&click(&leaf("set", "on=b of=y to=0.1"))) + &triggered("b", &[&show("a"), &hide("a")]);
    let moved = Input::Click { x: 450.0, y: 50.0 };
    let mut player =
        player(&deck_of(&[&root]), &[(1.0, ON_B), (2.0, Input::Next), (3.0, moved), (4.0, moved), (5.0, ON_B)]);
    let shown = [0.5, 1.5, 2.5, 3.5, 4.5].map(|time| color_at(&sheet(&mut player, time), 150, 125));
    assert_eq!(shown, [WHITE, RED, RED, WHITE, RED]);
    assert!(player.position(seconds(5.0)).unwrap().ended);
}

#[test]
fn the_pointer_starts_effects_as_it_enters_and_leaves() {
    let root = leaf("set", "on=a of=visibility to=visible begin=b.mouseover end=b.mouseout");
    let point = |x| Input::Point { x, y: 125.0 };
    let mut player =
        player(&deck_of(&[&root]), &[(1.0, point(300.0)), (2.0, point(450.0)), (3.0, point(460.0)), (4.0, point(0.0))]);
    assert_eq!([1.5, 3.5, 4.5].map(|time| color_at(&sheet(&mut player, time), 150, 125)), [WHITE, RED, WHITE]);
    assert_eq!(player.log().inputs.len(), 2);
}

#[test]
fn timed_slides_click_and_leave_by_themselves() {
    let mut deck = deck_of(&[&main_sequence(&click(&cross("dur=1s"))), ""]);
    change(&mut deck, 0, |slide| {
        slide.advance = Advance { after: Some(seconds(3.0)), ignores_click: true, ..Advance::default() }
    });
    change(&mut deck, 1, |slide| slide.transition = Some(Transition { effect: Effect::Fade, duration: seconds(1.0) }));
    let mut player = player(&deck, &[(2.5, ON_A)]);
    let positions =
        [0.9, 1.1, 2.9, 3.1].map(|time| player.position(seconds(time)).map(|at| (at.slide, at.clicks)).unwrap());
    assert_eq!(positions, [(0, 0), (0, 1), (0, 1), (1, 0)]);
    assert!(matches!(player.frame(seconds(3.5)), Frame::Scene(_)));
    assert_eq!([0.0, 2.6, 4.0].map(|time| player.still_until(seconds(time))), [seconds(1.0), seconds(3.0), Ticks::MAX]);

    let log = InputLog { ignore_timings: true, ..InputLog::default() };
    assert_eq!(Player::new(deck, FONTS.clone(), &Pacing::default(), log).position(seconds(60.0)).unwrap().slide, 0);
}

#[test]
fn a_saved_log_paces_a_video() {
    let deck = deck_of(&[&(main_sequence(&click(&cross("dur=4s fill=hold"))) + &triggered("b", &[&hide("m")]))]);
    let inputs = [
        (0.3, ON_B),
        (1.0, Input::Next),
        (2.0, Input::Previous),
        (3.0, Input::Next),
        (4.0, Input::Finish),
        (6.0, Input::Next),
    ];
    let mut live = player(&deck, &inputs);
    let log = serde_json::from_str(&serde_json::to_string(live.log()).unwrap()).unwrap();
    let rehearsed = Player::new(deck.clone(), FONTS.clone(), &Pacing::default(), log).rehearsal(seconds(9.0));
    let clip = paced(&deck, &Pacing { rehearsed, ..Pacing::default() });
    assert_eq!(clip.pace().length, seconds(6.0));
    assert_xs(&clip, &[(1.5, 125.0), (2.5, 150.0), (3.5, 125.0), (4.0, 1000.0)]);
    for time in [0.2, 0.4, 1.5, 2.5, 5.0] {
        assert_eq!(pixels(&clip.sheet(seconds(time))).bytes(), pixels(&sheet(&mut live, time)).bytes());
    }
}

#[test]
fn the_upcoming_step_is_what_the_next_click_shows() {
    let mut player =
        player(&deck_of(&[&main_sequence(&click(&hide("a"))), ""]), &[(1.0, Input::Next), (2.0, Input::Next)]);
    let next = [0.5, 1.5, 2.5].map(|time| player.upcoming(seconds(time)).map(|sheet| color_at(&sheet, 150, 125)));
    assert_eq!(next, [Some(WHITE), Some(RED), None]);
}
