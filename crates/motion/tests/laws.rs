//! What holds for any timing tree.

use fastrand::Rng;
use kinedeck_model::{Deck, Ticks};
use kinedeck_motion::{Input, Pacing, Player};
use kinedeck_picture::{Frame, Sheet};
use kinedeck_render::Renderer;

use crate::fixture::*;

const TREES: u64 = 40;

fn pick<'a>(random: &mut Rng, choices: &'a str) -> &'a str {
    random.choice(choices.split('|').collect::<Vec<_>>()).unwrap()
}

fn random_timing(random: &mut Rng) -> String {
    let parts = [
        "|begin=0.3s|begin=1s",
        "fill=hold|fill=hold|fill=remove|",
        "|||repeatCount=1.5|autoReverse=true|repeatDur=1.2s",
        "||accelerate=0.4|keySplines=0,0;0.3,0.8;1,1",
    ];
    parts.map(|choices| pick(random, choices)).join(" ")
}

fn random_leaf(random: &mut Rng, target: &str) -> String {
    let (name, values) = pick(
        random,
        "set of=visibility to=visible|set of=visibility to=hidden|set of=font-weight to=bold|animate of=x by=0.1|\
         animate of=y to=0.6|animate of=width values=0;width|animate of=opacity to=0.4|animate of=x values=0;0.1 additive=sum|\
         animateTransform transform=rotate by=50|animateTransform transform=scale by=0.3,0.2|\
         animateMotion path=M0_0_Q0.1_0.3_0.2_0|animateColor of=fill-color by=hsl(70,0%,5%) color-interpolation=hsl|\
         animateColor of=color to=#0044ff|transitionFilter type=fade|transitionFilter type=clockWipe mode=out",
    )
    .split_once(' ')
    .unwrap();
    leaf(name, &format!("on={target} {values} {} {}", pick(random, "dur=0.4s|dur=1s"), random_timing(random)))
}

fn random_effect(random: &mut Rng) -> String {
    let target = pick(random, "a|b|text|p0|p1|group|m");
    let leaves: String = (0..random.usize(1..4)).map(|_| random_leaf(random, target)).collect();
    let name = pick(random, "par|par|seq|iterate");
    let attributes = format!("iterate-type={} iterate-interval=PT0.1S", pick(random, "by-letter|by-word"));
    node(name, &format!("node-type=with-previous {attributes} {}", random_timing(random)), &leaves)
}

/// The slide under test, with one to four clicks, and then another.
fn random_deck(random: &mut Rng) -> (Deck, usize) {
    let clicks = random.usize(1..5);
    let mut random_group =
        |begin| group(begin, &(0..random.usize(1..4)).map(|_| random_effect(random)).collect::<String>());
    let groups = random_group("0s") + &(0..clicks).map(|_| random_group("next")).collect::<String>();
    let root = main_sequence(&groups) + &triggered("n", &[&random_effect(random)]);
    (deck_of(&[&root, &main_sequence(&click(&random_effect(random)))]), clicks)
}

fn for_each_tree(mut check: impl FnMut(&mut Rng, Deck, usize)) {
    for seed in 0..TREES {
        let mut random = Rng::with_seed(seed);
        let (deck, clicks) = random_deck(&mut random);
        println!("seed {seed}");
        check(&mut random, deck, clicks);
    }
}

fn drawn(sheet: &Sheet) -> Vec<u8> {
    pixels(sheet).bytes().to_vec()
}

#[test]
fn seeking_equals_playing() {
    for_each_tree(|random, deck, _| {
        let inputs = [Input::Next, Input::Next, Input::Previous, Input::Finish, Input::Click { x: 825.0, y: 325.0 }];
        let (mut live, mut seen) = (player(&deck, &[]), Vec::new());
        for time in (0..24).map(|frame| f64::from(frame) * 0.37) {
            if random.bool() {
                live.input(seconds(time), random.choice(inputs).unwrap());
            }
            seen.push((time, drawn(&sheet(&mut live, time))));
        }
        let mut seeking = Player::new(deck, FONTS.clone(), &Pacing::default(), live.log().clone());
        random.shuffle(&mut seen);
        for (time, frame) in &seen[..8] {
            assert!(drawn(&sheet(&mut seeking, *time)) == *frame, "at {time}");
        }
    });
}

#[test]
fn from_rest_next_then_previous_restores_the_frame() {
    for_each_tree(|random, deck, clicks| {
        let mut player = player(&deck, &[]);
        for rest in (0..=clicks).map(|step| 100.0 + 200.0 * step as f64) {
            let before = drawn(&sheet(&mut player, rest));
            player.input(seconds(rest), Input::Next);
            let back = rest + random.choice([0.0, 0.5, 90.0]).unwrap();
            player.input(seconds(back), Input::Previous);
            assert!(drawn(&sheet(&mut player, back)) == before, "at {rest}");
            player.input(seconds(rest + 100.0), Input::Next);
        }
    });
}

#[test]
fn every_click_shows_its_step_however_fast_they_come() {
    for_each_tree(|random, deck, clicks| {
        let steps = clip_of(&deck).steps();
        assert_eq!(steps.len(), clicks + 1);
        for (count, step) in steps.iter().enumerate() {
            let gap = random.choice([0.0, 0.01, 0.45]).unwrap();
            let inputs: Vec<_> = (0..count).map(|click| (gap * click as f64, Input::Next)).collect();
            let mut player = player(&deck, &inputs);
            assert_eq!(player.position(seconds(99.0)).map(|at| (at.slide, at.clicks)), Some((0, count)));
            assert!(drawn(&sheet(&mut player, 99.0)) == drawn(step), "after {count} clicks");
        }
    });
}

#[test]
fn a_partial_repaint_equals_a_full_one() {
    for_each_tree(|_, deck, _| {
        let (clip, mut renderer) = (clip_of(&deck), Renderer::new(200, 100));
        for frame in 0..30 {
            let sheet = clip.sheet(clip.pace().length.scaled(f64::from(frame) / 30.0));
            renderer.draw(&Frame::Sheet(sheet.clone())).unwrap();
            assert!(renderer.pixels().bytes() == drawn(&sheet), "in frame {frame}");
        }
    });
}

#[test]
fn nothing_changes_within_a_still_span() {
    for_each_tree(|random, deck, _| {
        let clip = clip_of(&deck);
        assert_eq!(clip.warnings(), []);
        for _ in 0..30 {
            let time = clip.pace().length.scaled(random.f64());
            let until = clip.still_until(time).min(seconds(1000.0));
            assert!(until == time || clip.sheet(time) == clip.sheet(until - Ticks(1)), "from {time:?} to {until:?}");
        }
    });
}
