use kinedeck_h264::Motion::{Moving, Passing, Resting};
use kinedeck_h264::{Area, Change, Yuv};

use crate::footage::{Recording, USUAL, luma_decibels, mix, paint, slide, until};

fn picture(seed: u64, dx: usize) -> Yuv {
    paint(320, 128, |x, y, plane| slide(seed, (x + dx) as f64, y as f64, plane))
}

#[test]
fn what_did_not_change_costs_a_few_bytes() {
    let mut recording = Recording::start(&picture(1, 0), USUAL);
    assert!(recording.repeat() <= 14);
    assert!(recording.whole(&picture(1, 0), None, Resting) <= 14);
}

#[test]
fn nothing_outside_the_damage_is_read() {
    let mut recording = Recording::start(&picture(1, 0), USUAL);
    let before = recording.last().clone();
    let areas = [Area { left: 0, top: 0, right: 320, bottom: 16 }];
    recording.change(&picture(2, 0), Change { areas: &areas, ..Change::default() });
    assert!(recording.last().luma[..320 * 16] != before.luma[..320 * 16]);
    assert!(recording.last().luma[320 * 16..] == before.luma[320 * 16..]);
}

#[test]
fn a_hinted_push_costs_little_more_than_what_comes_into_view() {
    let mut recording = Recording::start(&picture(1, 0), USUAL);
    let size = recording.whole(&picture(1, 30), Some((-30.0, 0.0)), Moving);
    assert!(size < recording.frames[0].len() / 5, "{size} bytes");
}

#[test]
fn a_fade_costs_a_few_key_frames_and_ends_sharp() {
    let (from, to) = (picture(1, 0), picture(2, 0));
    let mut recording = Recording::start(&from, USUAL);
    recording.repeat();
    let steps = (1..=20).map(|step| recording.whole(&mix(&from, &to, f64::from(step) / 20.0), None, until(step, 20)));
    let size: usize = steps.sum();
    assert!(size < 5 * recording.frames[0].len(), "{size} bytes after {}", recording.frames[0].len());
    assert!(luma_decibels(recording.last(), &to) > 40.0);
}

#[test]
fn what_comes_to_rest_is_refined_while_other_things_move() {
    let mut recording = Recording::start(&picture(1, 0), USUAL);
    recording.whole(&picture(2, 0), None, Moving);
    let coarse = luma_decibels(recording.last(), &picture(2, 0));
    (0..5).for_each(|_| _ = recording.whole(&picture(2, 0), None, Moving));
    assert!(luma_decibels(recording.last(), &picture(2, 0)) > 40f64.max(coarse + 3.0));
}

#[test]
fn what_passes_is_cheaper_and_is_left_for_the_key_frame_to_refine() {
    let [moving, passing] = [Moving, Passing].map(|motion| {
        let mut recording = Recording::start(&picture(1, 0), USUAL);
        [(); 6].map(|()| recording.whole(&picture(2, 0), None, motion))
    });
    assert!(passing[0] < moving[0], "{passing:?} against {moving:?}");
    assert!(passing[1..].iter().all(|size| *size <= 14), "{passing:?}");
}
